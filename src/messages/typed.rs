//! The sentences of [`rules::typed`](crate::rules::typed).

use super::Help;
use crate::read::FileFormat;
use crate::rules::typed::{TypedArgs, TypedRule};
use crate::words::quoted;

pub(super) fn help(rule: TypedRule) -> Help {
    match rule {
        TypedRule::NestedColumn => Help {
            title: "Column of lists or objects",
            what: "Salesforce documents that data federation ignores arrays and structs, and Rowcall assumes the same \
                   of a file.",
            fix: "Flatten the column at the source, or write it as text.",
        },
    }
}

pub(super) fn sentence(args: &TypedArgs) -> String {
    match *args {
        TypedArgs::NestedColumn { column, format: FileFormat::Json } => {
            format!("{} holds lists or objects, and the streaming API takes only flat records.", quoted(column))
        }
        TypedArgs::NestedColumn { column, .. } => {
            format!(
                "{} holds lists or objects, and is not checked or compared. Data 360 probably leaves it out.",
                quoted(column)
            )
        }
    }
}
