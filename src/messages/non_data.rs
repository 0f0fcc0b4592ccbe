//! The sentences of [`rules::non_data`](crate::rules::non_data).

use super::{CauseFacts, Help, plural};
use crate::rules::non_data::{NonDataArgs, NonDataRule};

pub(super) fn help(rule: NonDataRule) -> Help {
    match rule {
        NonDataRule::TotalRow => Help {
            title: "Total or footer",
            what: "Rowcall assumes that a total or a report's footer after the data is a record like any other to \
                   Data 360.",
            fix: "Leave it out of the file.",
        },
    }
}

pub(super) fn sentence(args: &NonDataArgs) -> String {
    match *args {
        NonDataArgs::TotalRow { .. } => "The row looks like a total or a report's footer, not like data.".into(),
    }
}

pub(super) fn cause(rule: NonDataRule, facts: &CauseFacts) -> String {
    let (n, rows) = (facts.count, facts.rows());
    match rule {
        NonDataRule::TotalRow => {
            plural!(n, "{rows} looks like a total or a footer", "{rows} look like totals or a footer")
        }
    }
}
