//! The sentences of [`rules::headers`](crate::rules::headers).

use super::Help;
use crate::rules::headers::{HeaderArgs, HeaderRule};
use crate::rules::schema::{MAX_NAME, NameFault};
use crate::words::{count, number, quoted};

pub(super) fn help(rule: HeaderRule) -> Help {
    match rule {
        HeaderRule::HeaderMismatch => Help {
            title: "Header spelt differently",
            what: "A header differs from the stream's in its capitals or spaces. Salesforce documents that the \
                   Ingestion API needs exact names, and Rowcall assumes it everywhere.",
            fix: "Spell the header as the stream does.",
        },
        HeaderRule::MissingColumn => Help {
            title: "Column missing",
            what: "The stream expects a column that the file lacks. Rowcall judges the rows as if it were empty.",
            fix: "Add the column to the file, restore its old name, or remove it from the stream.",
        },
        HeaderRule::DuplicateHeader => Help {
            title: "Header used twice",
            what: "Two columns have one name, so only one of them can reach its field.",
            fix: "Rename or remove one of them.",
        },
        HeaderRule::SchemaName => Help {
            title: "Name that no API schema can hold",
            what: "The Ingestion API takes only the fields of its schema, by their exact names. Such a name has up to \
                   80 of A to Z, digits, _ and -, has no __, and is none of eight reserved words such as version.",
            fix: "Give the column the name that it has in the schema, both in the file and in the stream.",
        },
        HeaderRule::UnnamedColumn => Help {
            title: "Column with no header",
            what: "A column has no name, often because every line ends with a delimiter.",
            fix: "Name the column or remove it.",
        },
        HeaderRule::NewColumn => Help {
            title: "Column that the stream lacks",
            what: "The file has a column that the stream does not list. Rowcall assumes that it is not loaded until \
                   it is added to the stream.",
            fix: "Add it to the stream, or remove it from the file.",
        },
    }
}

pub(super) fn sentence(args: &HeaderArgs) -> String {
    match *args {
        HeaderArgs::HeaderMismatch { header, expected } => {
            format!("The header {} should be {}.", quoted(header), quoted(expected))
        }
        HeaderArgs::MissingColumn { column, more: Some(more), .. } => {
            format!("The file lacks {}, starting with {}.", count(more, "more column"), quoted(column))
        }
        HeaderArgs::MissingColumn { column, renamed_to: Some(new), .. } => {
            format!("The file has no column {}. Was it renamed to {}?", quoted(column), quoted(new))
        }
        HeaderArgs::MissingColumn { column, .. } => format!("The file has no column {}.", quoted(column)),
        HeaderArgs::DuplicateHeader { header, positions: [first, second] } => {
            format!("Columns {first} and {second} are both named {}.", quoted(header))
        }
        HeaderArgs::SchemaName { name, reason, more: 0 } => name_fault(reason, &quoted(name)),
        HeaderArgs::SchemaName { name, reason, more } => {
            name_fault(reason, &format!("{} and {} more", quoted(name), number(more)))
        }
        HeaderArgs::UnnamedColumn { position } => format!("Column {position} has no header."),
        HeaderArgs::NewColumn { column } => format!("The stream has no field for the column {}.", quoted(column)),
    }
}

/// The sentence about some `names` that have one fault.
pub fn name_fault(fault: NameFault, names: &str) -> String {
    match fault {
        NameFault::Characters => format!("The Ingestion API takes only A to Z, digits, _ and - in a name: {names}."),
        NameFault::TooLong => format!("The Ingestion API takes no name of more than {MAX_NAME} characters: {names}."),
        NameFault::ApiName => format!(
            "The Ingestion API takes no field with __ in its name: {names}. Send the schema's name, and not the lake \
             object's API name."
        ),
        NameFault::DoubleUnderscore => format!("The Ingestion API takes no field with __ in its name: {names}."),
        NameFault::Reserved => format!("The Ingestion API takes no field with a reserved name: {names}."),
    }
}
