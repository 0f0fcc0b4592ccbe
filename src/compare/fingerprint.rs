//! Hashes that are equal for a row of the file and for its problem record, which has no line number.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Likeness;
use super::export::LoggedRow;
use crate::check::{Plan, ValidatedRow};
use crate::names::api_name;
use crate::value::Value;

/// The likenesses that have a hash, in the order that they are tried.
pub const HASHED: [Likeness; 4] = [Likeness::Values, Likeness::KeyAndText, Likeness::Key, Likeness::Text];

/// A hash for each of [`HASHED`] that applies.
pub type Fingerprints = [Option<u64>; 4];

/// Knows which fields both sides have.
pub struct Fingerprinter {
    /// Each with its name in a logged row. Of the formula fields only the key is here: the rest follow from the columns.
    fields: Vec<(usize, String)>,
}

impl Fingerprinter {
    /// `logged` is every name that the logged rows have.
    pub fn new(plan: &Plan, logged: &BTreeSet<String>) -> Self {
        let fields = (0..plan.columns().len()).chain(plan.key.filter(|&key| key >= plan.columns().len()));
        let named = fields.map(|field| (field, api_name(&plan.fields[field].name).to_lowercase()));
        // Where two fields give one API name, nothing says whose value was logged under it.
        let (named, mut uses): (Vec<_>, _) = (named.collect(), HashMap::new());
        named.iter().for_each(|(_, name)| *uses.entry(name.clone()).or_insert(0) += 1);
        Self { fields: named.into_iter().filter(|(_, name)| logged.contains(name) && uses[name] == 1).collect() }
    }

    /// The key of a logged row, as text.
    pub fn key<'a>(&self, plan: &Plan, row: &'a LoggedRow) -> &'a str {
        let name = self.fields.iter().find(|&&(field, _)| Some(field) == plan.key).map(|(_, name)| name);
        name.and_then(|name| row.get(name)).map_or("", String::as_str)
    }

    /// The hashes of a row of the file.
    pub fn of_row(&self, plan: &Plan, row: &ValidatedRow) -> Fingerprints {
        self.fingerprints(plan, &|field, _| match &plan.fields[field] {
            formula if formula.program.is_some() => row.value(field),
            column => column.converter.convert(row.columns.get(field)).map_or(Value::Null, |(value, _)| value),
        })
    }

    /// The hashes of a logged row, unless it is empty.
    pub fn of_logged(&self, plan: &Plan, row: &LoggedRow) -> Option<Fingerprints> {
        if !self.fields.iter().any(|(_, name)| row.contains_key(name)) {
            return (!row.is_empty()).then_some([None; 4]);
        }
        let mut fingerprints = self.fingerprints(plan, &|field, name| {
            let (field, text) = (&plan.fields[field], row.get(name).map_or("", String::as_str));
            // How a logged row spells a date is not published, so the file's own spelling is tried too.
            let as_sent = |_| field.converter.convert(text).map(|(value, _)| value);
            Value::exported(field.kind, text).or_else(as_sent).unwrap_or_default()
        });
        // A key that is in no row of the file belongs to another file, whatever text the two share.
        if fingerprints[Likeness::Key as usize].is_some() {
            fingerprints[Likeness::Text as usize] = None;
        }
        Some(fingerprints)
    }

    fn fingerprints<'a>(&self, plan: &Plan, value: &dyn Fn(usize, &str) -> Value<'a>) -> Fingerprints {
        let mut fingerprints = [None; 4];
        let mut has_key_columns = false;
        for (index, name) in &self.fields {
            let (field, exact) = (&plan.fields[*index], value(*index, name));
            let bare = match exact {
                Value::Text(text) if text.trim().is_empty() => Value::Null,
                Value::Text(text) => Value::Text(text.trim()),
                other => other,
            };
            let (is_column, is_text) = (field.program.is_none(), field.kind.is_text());
            has_key_columns |= is_column && field.feeds_key;
            let parts = [
                // Where the columns of a formula key are logged, they stand for it, whatever a null joins as.
                (is_column || !has_key_columns, exact),
                (if is_column { is_text || field.feeds_key } else { !has_key_columns }, bare),
                (plan.key == Some(*index) && !bare.is_null(), bare),
                (is_column && is_text && !field.feeds_key, bare),
            ];
            for (fingerprint, (_, value)) in
                fingerprints.iter_mut().zip(parts).filter(|(_, (takes_part, _))| *takes_part)
            {
                *fingerprint = Some(hash(value, fingerprint.unwrap_or_default()));
            }
        }
        fingerprints
    }
}

fn hash(value: Value, seed: u64) -> u64 {
    match (value, value.ordinal()) {
        (Value::Text(text), _) => xxh3_64_with_seed(text.as_bytes(), seed),
        (_, Some(ordinal)) => xxh3_64_with_seed(&ordinal.to_le_bytes(), seed),
        (_, None) => xxh3_64_with_seed(&[], seed),
    }
}
