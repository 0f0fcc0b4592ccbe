//! Formulas to start from, written with the stream's own columns where it has any.

use serde::Serialize;

use super::key_formula::{Held, join};
use crate::formula::{quote, source_field};
use crate::names::Purpose;
use crate::stream::Stream;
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

/// The starters for a file with these `columns`, which may be none.
pub fn starters(stream: &Stream, columns: &[String]) -> Vec<Starter> {
    let mut by_purpose: Vec<&str> = columns.iter().map(String::as_str).collect();
    by_purpose.sort_by_key(|name| Purpose::of(name));
    let id = by_purpose.first().copied().unwrap_or("id");
    let composite = join(
        &[id, by_purpose.get(1).copied().unwrap_or(if columns.is_empty() { "line" } else { id })],
        Held::default(),
    );

    let listed = stream.fields_by_name();
    // Both convert text, so they are best shown on a column that is still text.
    let text_column = |words: &[&str], stand_in| {
        let is_text = |name: &&str| listed.get(name).is_none_or(|field| field.kind.is_text());
        let named = by_purpose
            .iter()
            .copied()
            .filter(is_text)
            .find(|name| crate::names::words(name).iter().any(|word| words.contains(&word.as_str())));
        source_field(named.or(by_purpose.last().copied()).unwrap_or(stand_in))
    };
    let (date, flag) =
        (text_column(&["date", "day", "time"], "date"), text_column(&["flag", "is", "active", "opt"], "flag"));

    let starter = |title, label, kind, formula| Starter { title, label, kind, formula };
    vec![
        starter("A constant", "Source", FieldType::Text, quote("CRM")),
        starter("Source prefix plus id", "Key", FieldType::Text, format!("CONCAT('CRM_', {})", source_field(id))),
        starter("A composite key", "Key", FieldType::Text, composite.clone()),
        starter("A hashed key", "Key", FieldType::Text, format!("SHA256({composite})")),
        starter("Text to date", "Parsed date", FieldType::Date, format!("PARSEDATE({date}, 'dd/MM/yyyy')")),
        starter(
            "Flag to boolean",
            "Is set",
            FieldType::Boolean,
            format!("IF(ISEMPTY({flag}), null, UPPER({flag}) == 'Y')"),
        ),
    ]
}
