//! Formulas to start from, written with the stream's own columns where it has any.

use serde::Serialize;

use super::key_formula::{Held, join};
use crate::formula::{quote, source_field};
use crate::names::{Purpose, words};
use crate::sort;
use crate::stream::{Field, Stream};
use crate::value::FieldType;

/// A formula to start from.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Starter {
    /// What it is for.
    pub title: &'static str,
    /// A label for its field.
    pub label: &'static str,
    /// Its return type.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// The formula.
    pub formula: String,
}

/// The starters for a file with these `columns`. One that no column suits is left out. With no columns, as when there
/// is no file, they all have stand-in names.
pub fn starters(stream: &Stream, columns: &[String]) -> Vec<Starter> {
    let listed = stream.fields_by_name();
    let column = |name: &String| {
        listed.get(name.as_str()).map_or_else(|| Field::new(name, FieldType::Text), |&field| field.clone())
    };
    let mut columns: Vec<Field> = columns.iter().map(column).collect();
    if columns.is_empty() {
        columns = ["id", "line", "date", "flag"].map(|name| Field::new(name, FieldType::Text)).into();
    }
    sort::by_key(&mut columns, |field| (stream.primary_key.as_ref() != Some(&field.name), Purpose::of(&field.name)));
    let parts: Vec<&str> =
        columns.iter().filter(|field| may_be_key_part(field)).map(|field| field.name.as_str()).take(2).collect();
    let composite = (parts.len() == 2).then(|| join(&parts, Held::default()));

    let starter = |title, label, kind, formula: Option<String>| Some(Starter { title, label, kind, formula: formula? });
    let key = |title, formula| starter(title, "Key", FieldType::Text, formula);
    let prefixed = |&id: &&str| unless_blank(&[id], &format!("CONCAT('CRM_', {})", source_field(id)));
    let starters = [
        starter("A constant", "Source", FieldType::Text, Some(quote("CRM"))),
        key("Source prefix plus id", parts.first().map(prefixed)),
        key("A composite key", composite.as_ref().map(|joined| unless_blank(&parts, joined))),
        key("A hashed key", composite.map(|joined| unless_blank(&parts, &format!("SHA256({joined})")))),
        starter("Text to date", "Parsed date", FieldType::Date, parse_date(&columns)),
        starter("Flag to boolean", "Is set", FieldType::Boolean, parse_flag(&columns)),
    ];
    starters.into_iter().flatten().collect()
}

fn may_be_key_part(field: &Field) -> bool {
    !matches!(field.kind, FieldType::Boolean | FieldType::Currency | FieldType::Percent)
        && Purpose::of(&field.name) < Purpose::Status
}

/// For a text column that is named like a date or, failing that, a date column in its own pattern.
fn parse_date(columns: &[Field]) -> Option<String> {
    let is_named = |field: &&Field| matches!(Purpose::of(&field.name), Purpose::Date | Purpose::Modified);
    let text = columns.iter().filter(|field| field.kind == FieldType::Text).find(is_named);
    let field = text.or_else(|| columns.iter().find(|field| field.kind.is_temporal()))?;
    // `yy` reads both 26 and 2026 as 2026, where `yyyy` would load the year 26.
    let pattern = field.format.as_deref().unwrap_or(if text.is_some() { "dd/MM/yy" } else { field.kind.iso_pattern() });
    Some(format!("PARSEDATE({}, {})", source_field(&field.name), quote(pattern)))
}

/// For a text column that is named like a flag or, failing that, a boolean column.
fn parse_flag(columns: &[Field]) -> Option<String> {
    const WORDS: [&str; 6] = ["flag", "is", "has", "active", "opt", "enabled"];
    let is_named = |field: &&Field| words(&field.name).iter().any(|word| WORDS.contains(&word.as_str()));
    let text = columns.iter().filter(|field| field.kind == FieldType::Text).find(is_named);
    let cell = source_field(&text.or_else(|| columns.iter().find(|field| field.kind == FieldType::Boolean))?.name);
    // Any other word passes through and fails. It is never taken for a no.
    Some(format!("IF(UPPER({cell}) == 'Y', true, IF(UPPER({cell}) == 'N', false, {cell}))"))
}

/// `key`, or null if any of its parts is blank, so that a row with no id is rejected and never gets a made-up key.
fn unless_blank(parts: &[&str], key: &str) -> String {
    let blank: Vec<String> = parts.iter().map(|part| format!("ISEMPTY(TRIM({}))", source_field(part))).collect();
    format!("IF({}, null, {key})", blank.join(" || "))
}
