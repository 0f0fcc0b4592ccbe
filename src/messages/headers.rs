//! The sentences of [`rules::headers`](crate::rules::headers).

use super::Help;
use crate::rules::headers::{HeaderArgs, HeaderRule};
use crate::words::{count, quoted};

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
        HeaderArgs::UnnamedColumn { position } => format!("Column {position} has no header."),
        HeaderArgs::NewColumn { column } => format!("The stream has no field for the column {}.", quoted(column)),
    }
}
