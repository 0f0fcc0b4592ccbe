//! JSON that does not parse, and records that the streaming API refuses.

use super::Diagnostic;
use super::table::family;
use crate::read::Packing;
use crate::read::json::JsonType;

family! {
    Json(JsonRule, JsonArgs<'a>):
    BadJson "bad-json", Problem(Unhandled), Assumed { line: u64, reason: &'a str }
    JsonType "json-type", Problem(Unhandled), Assumed { value: &'a str, found: JsonType, expected: JsonType }
    MissingField "missing-field", Problem(Unhandled), Assumed { field: &'a str }
    OversizedRecord "oversized-record", Problem(Unhandled), Assumed { found: u64, most: u64 }
    JsonSyntax "json-syntax", Blocker, Assumed { error: &'a str }
}

/// The notice about the punctuation around a file's records, if that is not JSON.
pub fn syntax(packing: &Packing) -> Option<Diagnostic<'_>> {
    Some(Diagnostic::new(JsonArgs::JsonSyntax { error: packing.json()?.syntax_error.as_ref()? }))
}
