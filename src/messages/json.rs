//! The sentences of [`rules::json`](crate::rules::json).

use super::{CauseFacts, Help, plural};
use crate::rules::json::{JsonArgs, JsonRule};
use crate::words::quoted;

pub(super) fn help(rule: JsonRule) -> Help {
    match rule {
        JsonRule::JsonType => Help {
            title: "Wrong JSON type",
            what: "The streaming API holds each value to its field's JSON type, so \"1\" is no number. Rowcall assumes \
                   that the record is rejected.",
            fix: "Send the value in its field's JSON type.",
        },
        JsonRule::MissingField => Help {
            title: "Field not sent",
            what: "The streaming API needs every field of the schema in every record. Rowcall assumes that a record \
                   without one is rejected.",
            fix: "Send the field, as an empty string or null if it has no value.",
        },
    }
}

pub(super) fn sentence(args: &JsonArgs) -> String {
    match *args {
        JsonArgs::JsonType { value } => format!("{} has another JSON type than its field.", quoted(value)),
        JsonArgs::MissingField { field } => format!("The record has no field {}.", quoted(field)),
    }
}

pub(super) fn cause(rule: JsonRule, facts: &CauseFacts) -> String {
    let (n, rows, values) = (facts.count, facts.rows(), facts.with_example("value"));
    match rule {
        JsonRule::JsonType => plural!(n, "{values} has the wrong JSON type", "{values} have the wrong JSON type"),
        JsonRule::MissingField => plural!(n, "{rows} lacks this field", "{rows} lack this field"),
    }
}
