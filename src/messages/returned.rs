//! The sentences of [`rules::returned`](crate::rules::returned).

use super::{CauseFacts, Help, plural};
use crate::rules::returned::{ReturnedArgs, ReturnedRule};
use crate::words::quoted;

pub(super) fn help(rule: ReturnedRule) -> Help {
    match rule {
        ReturnedRule::UnmatchedCorrection => Help {
            title: "Corrected row replaces nothing",
            what: "A partial row is in both the ready file and the problem file. When it comes back, it replaces the row \
                   that its rowcall_fingerprint names. No row of the other files is that row, so the uncorrected one may \
                   still be there.",
            fix: "Keep the rowcall_fingerprint column, and check the problem file with the ready file or the source that it \
                  was made from, as they were saved.",
        },
        ReturnedRule::GuardApostrophe => Help {
            title: "Apostrophe in front of a value",
            what: "Some exports, and Rowcall's problem file, put an apostrophe before a value that a spreadsheet \
                   would run or change. Data 360 would store it with the value. Rowcall takes it off by itself only \
                   in a problem file that still has its rowcall_ columns.",
            fix: "Remove the apostrophes, at the source or with the rewrite strip-guards. If the rows come from a \
                  problem file, keep its rowcall_ columns instead.",
        },
    }
}

pub(super) fn sentence(args: &ReturnedArgs) -> String {
    match *args {
        ReturnedArgs::UnmatchedCorrection {} => {
            "This row was partial, and its rowcall_fingerprint is missing or names no row of the other files, so it \
             replaces none."
                .into()
        }
        ReturnedArgs::GuardApostrophe { value } => {
            format!(
                "{} starts with an apostrophe that was meant for a spreadsheet, and is not part of the value.",
                quoted(value)
            )
        }
    }
}

pub(super) fn cause(rule: ReturnedRule, facts: &CauseFacts) -> String {
    let (n, rows, values) = (facts.count, facts.rows(), facts.with_example("value"));
    match rule {
        ReturnedRule::UnmatchedCorrection => plural!(
            n,
            "{rows} of the problem file does not find the row that it came from",
            "{rows} of the problem file do not find the rows that they came from",
        ),
        ReturnedRule::GuardApostrophe => plural!(
            n,
            "{values} starts with a spreadsheet's apostrophe",
            "{values} start with a spreadsheet's apostrophe",
        ),
    }
}
