//! The sentences of [`rules::records`](crate::rules::records).

use super::{CauseFacts, Help, plural};
use crate::read::problem_file::RAW_LINE;
use crate::rules::RootCause;
use crate::rules::records::{CountReason, QuoteReason, RecordArgs, RecordRule};
use crate::words::{count, number, quoted};

pub(super) fn help(rule: RecordRule) -> Help {
    match rule {
        RecordRule::FieldCount => Help {
            title: "Wrong number of values",
            what: "The row has more or fewer values than the header has columns, so they cannot be placed. Rowcall \
                   assumes that the row is rejected.",
            fix: "Put quotes around any value that holds the delimiter, and give every row one value for each \
                  column.",
        },
        RecordRule::BadQuoting => Help {
            title: "Broken quote",
            what: "A quote never closes, or text follows a closing quote. Rowcall assumes that this row alone is \
                   rejected, and reads on from the next line. A real load may lose the rows after it too.",
            fix: "Close the quote, and write a quote inside a quoted value twice.",
        },
    }
}

pub(super) fn sentence(args: &RecordArgs) -> String {
    match *args {
        RecordArgs::FieldCount { found, expected, reason } => {
            let (values, expected) = (count(found as u64, "value"), number(expected as u64));
            match reason {
                CountReason::Unknown => format!("The row has {values}, and the header has {expected}."),
                CountReason::LineOfText => {
                    format!(
                        "The line is one piece of text, like a footer or a note, and the header has {expected} columns."
                    )
                }
                CountReason::RowEndsWithDelimiter => format!(
                    "The row has {values}, and the header has {expected}. It ends with a delimiter that the header lacks, \
                     unless an earlier value holds one."
                ),
                CountReason::HeaderEndsWithDelimiter => {
                    format!(
                        "The row has {values}, and the header has {expected}, since the header ends with a delimiter."
                    )
                }
                CountReason::CarriageReturn => {
                    format!(
                        "A carriage return on its own ends the row after {values} of {expected}, and splits it in two."
                    )
                }
                CountReason::Backslash => format!(
                    "The row has {values}, and the header has {expected}. A backslash stands before a delimiter, and does \
                     not escape it in a CSV file."
                ),
                CountReason::OnlySpaces => {
                    "The line holds only white space, so it is a row with one value and not an empty line.".into()
                }
                CountReason::RunsOn => {
                    "Read together with the lines after it, the row would have the wrong number of values.".into()
                }
                CountReason::StillMarked => {
                    format!(
                        "The row was malformed. Once each value stands under its header, clear its {RAW_LINE} cell."
                    )
                }
            }
        }
        RecordArgs::BadQuoting { text, position, line, reason } => {
            let (line, text) = (number(line), quoted(text));
            match reason {
                QuoteReason::Unclosed => {
                    format!("The quote that opens value {position} on line {line} does not close on that line: {text}.")
                }
                QuoteReason::TextFollows => {
                    format!(
                        "The quote that opens value {position} on line {line} closes before the value ends: {text}."
                    )
                }
                QuoteReason::Backslash => {
                    format!(
                        "Value {position} on line {line} escapes a quote with a backslash, which CSV does not allow: {text}."
                    )
                }
            }
        }
    }
}

pub(super) fn cause(rule: RecordRule, facts: &CauseFacts) -> String {
    let (n, rows) = (facts.count, facts.rows());
    match rule {
        RecordRule::FieldCount if facts.root_cause == Some(RootCause::RowEndsWithDelimiter) => plural!(
            n,
            "{rows} ends with a delimiter that the header lacks",
            "{rows} end with a delimiter that the header lacks",
        ),
        RecordRule::FieldCount if facts.root_cause == Some(RootCause::HeaderEndsWithDelimiter) => plural!(
            n,
            "{rows} lacks the delimiter that the header ends with",
            "{rows} lack the delimiter that the header ends with",
        ),
        RecordRule::FieldCount if facts.root_cause == Some(RootCause::LineOfText) => {
            plural!(
                n,
                "{rows} is a loose line, like a footer or a spacer",
                "{rows} are loose lines, like a footer or a spacer"
            )
        }
        RecordRule::FieldCount => {
            plural!(
                n,
                "{rows} has more or fewer values than the header",
                "{rows} have more or fewer values than the header"
            )
        }
        RecordRule::BadQuoting => plural!(n, "{rows} has a broken quote", "{rows} have a broken quote"),
    }
}
