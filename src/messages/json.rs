//! The sentences of [`rules::json`](crate::rules::json).

use super::{CauseFacts, Help, plural};
use crate::read::json::JsonType;
use crate::rules::json::{JsonArgs, JsonRule};
use crate::words::{number, quoted};

pub(super) fn help(rule: JsonRule) -> Help {
    match rule {
        JsonRule::BadJson => Help {
            title: "Record that cannot be read",
            what: "The record is not a valid JSON object, or has a key twice. Rowcall assumes that it is rejected, and \
                   reads on from the next.",
            fix: "Correct the JSON where it is written.",
        },
        JsonRule::JsonType => Help {
            title: "Wrong JSON type",
            what: "Salesforce documents that JSON types count, so \"1\" is no number, and that a request that fails \
                   validation is not processed. Rowcall assumes that the record is rejected. The rest of its request \
                   may be lost too.",
            fix: "Send numbers and booleans without quotes, and all else as strings.",
        },
        JsonRule::MissingField => Help {
            title: "Field not sent",
            what: "Salesforce documents that every record needs every field of the schema, except in the Partial \
                   refresh mode, which Rowcall does not model. Rowcall assumes that the record is rejected. The rest \
                   of its request may be lost too.",
            fix: "Send the field, as an empty string or null if it has no value.",
        },
        JsonRule::OversizedRecord => Help {
            title: "Record too large",
            what: "Alone in a request, the record would still be past the documented limit. Rowcall assumes that it \
                   is rejected.",
            fix: "Shorten its longest values, or send it with the bulk API.",
        },
        JsonRule::JsonSyntax => Help {
            title: "Not valid JSON",
            what: "A request or array is broken, so Rowcall assumes that it is refused whole. Its records are still \
                   checked.",
            fix: "Correct the JSON where it is written. The ready file is valid JSON.",
        },
    }
}

pub(super) fn sentence(args: &JsonArgs) -> String {
    match *args {
        JsonArgs::BadJson { line, reason } => format!("The record on line {} cannot be read: {reason}.", number(line)),
        JsonArgs::JsonType { value, found, expected } => {
            format!("{} is sent as {}, and the field takes {}.", quoted(value), name(found), name(expected))
        }
        JsonArgs::MissingField { field } => format!("The record has no field {}.", quoted(field)),
        JsonArgs::OversizedRecord { found, most } => {
            format!("A request of this record alone has {} bytes, and the limit is {}.", number(found), number(most))
        }
        JsonArgs::JsonSyntax { error } => error.into(),
    }
}

pub(super) fn cause(rule: JsonRule, facts: &CauseFacts) -> String {
    let (n, rows, values) = (facts.count, facts.rows(), facts.with_example("value"));
    match rule {
        JsonRule::BadJson | JsonRule::JsonSyntax => format!("{rows} cannot be read as JSON"),
        JsonRule::JsonType => plural!(n, "{values} has the wrong JSON type", "{values} have the wrong JSON type"),
        JsonRule::MissingField => plural!(n, "{rows} lacks this field", "{rows} lack this field"),
        JsonRule::OversizedRecord => format!("{rows} cannot fit in a request"),
    }
}

fn name(kind: JsonType) -> &'static str {
    match kind {
        JsonType::Number => "a number",
        JsonType::Boolean => "a boolean",
        JsonType::Nested => "an array or an object",
        JsonType::String | JsonType::Blank | JsonType::Absent | JsonType::Edited => "a string",
    }
}
