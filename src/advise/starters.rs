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
    let parts = [id, by_purpose.get(1).copied().unwrap_or(if columns.is_empty() { "line" } else { id })];
    let composite = join(&parts, Held::default());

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

    let prefixed = format!("CONCAT('CRM_', {})", source_field(id));
    // Any other word passes through and fails. It is never taken for a no.
    let flag = format!("IF(UPPER({flag}) == 'Y', true, IF(UPPER({flag}) == 'N', false, {flag}))");

    let starter = |title, label, kind, formula| Starter { title, label, kind, formula };
    vec![
        starter("A constant", "Source", FieldType::Text, quote("CRM")),
        starter("Source prefix plus id", "Key", FieldType::Text, unless_blank(&[id], &prefixed)),
        starter("A composite key", "Key", FieldType::Text, unless_blank(&parts, &composite)),
        starter("A hashed key", "Key", FieldType::Text, unless_blank(&parts, &format!("SHA256({composite})"))),
        // `yy` reads both 26 and 2026 as 2026, where `yyyy` would load the year 26.
        starter("Text to date", "Parsed date", FieldType::Date, format!("PARSEDATE({date}, 'dd/MM/yy')")),
        starter("Flag to boolean", "Is set", FieldType::Boolean, flag),
    ]
}

/// `key`, or null if any of its parts is blank, so that a row with no id is rejected and never gets a made-up key.
fn unless_blank(parts: &[&str], key: &str) -> String {
    let blank: Vec<String> = parts.iter().map(|part| format!("ISEMPTY(TRIM({}))", source_field(part))).collect();
    format!("IF({}, null, {key})", blank.join(" || "))
}
