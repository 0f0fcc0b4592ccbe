//! The sentences of [`rules::non_data`](crate::rules::non_data).

use super::{CauseFacts, Help, plural};
use crate::rules::non_data::{NonDataArgs, NonDataRule, NotData};
use crate::words::{count, list, number, quoted};

pub(super) fn help(rule: NonDataRule) -> Help {
    match rule {
        NonDataRule::TotalRow => Help {
            title: "Total or footer",
            what: "Rowcall assumes that a total, a subtotal or a report's footer is a record like any other to Data \
                   360. A row counts as a total if it is labelled as one and is unlike the data, or if its numbers are \
                   the sums of other rows.",
            fix: "Leave it out of the file.",
        },
        NonDataRule::NotData => Help {
            title: "Row is not data",
            what: "Rowcall assumes that a repeated header, a ruler of dashes or a row of units is a record like any \
                   other to Data 360.",
            fix: "Leave it out of the file.",
        },
        NonDataRule::SecondTable => Help {
            title: "Second table",
            what: "Another table, with a header of its own, starts further down the file. Rowcall assumes that Data \
                   360 reads its rows under the first header, so that their values land in the wrong fields.",
            fix: "Save each table as a file of its own.",
        },
    }
}

pub(super) fn sentence(args: &NonDataArgs) -> String {
    match *args {
        NonDataArgs::TotalRow {} => "The row looks like a total or a report's footer, not like data.".into(),
        NonDataArgs::NotData { kind: NotData::RepeatedHeader } => "The row repeats the header.".into(),
        NonDataArgs::NotData { kind: NotData::Ruler } => "The row is a ruler, not data.".into(),
        NonDataArgs::NotData { kind: NotData::Units } => "The row gives the columns' units or labels, not data.".into(),
        NonDataArgs::SecondTable { header_row, headers, rows } => {
            let headers = list(headers.iter().filter(|header| !header.is_empty()).map(|header| quoted(header)));
            let (row, rows) = (number(header_row), count(rows, "row"));
            format!("A second table has its header on row {row}: {headers}. It takes the last {rows} of the file.")
        }
    }
}

pub(super) fn cause(rule: NonDataRule, facts: &CauseFacts) -> String {
    let (n, rows) = (facts.count, facts.rows());
    match rule {
        NonDataRule::TotalRow => {
            plural!(n, "{rows} looks like a total or a footer", "{rows} look like totals or a footer")
        }
        NonDataRule::NotData => plural!(
            n,
            "{rows} is a repeated header, a ruler or a row of units",
            "{rows} are repeated headers, rulers or rows of units",
        ),
        NonDataRule::SecondTable => plural!(n, "{rows} belongs to a second table", "{rows} belong to a second table"),
    }
}
