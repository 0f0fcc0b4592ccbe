//! Records whose values cannot be placed under their headers.

use serde::Serialize;

use super::Diagnostic;
use super::table::family;
use crate::read::{BrokenQuote, QuoteFault, Record};

family! {
    Record(RecordRule, RecordArgs<'a>):
    FieldCount "field-count", Problem(Unhandled), Assumed { found: usize, expected: usize, reason: CountReason }
    BadQuoting "bad-quoting", Problem(Unhandled), Assumed { text: &'a str, position: usize, line: u64, reason: QuoteReason }
}

/// Why a record has the wrong number of values.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CountReason {
    /// Nothing more is known.
    Unknown,
    /// The line is only white space.
    OnlySpaces,
    /// Read across lines, the record has the wrong number of values.
    RunsOn,
    /// A problem file's row is still marked as malformed.
    StillMarked,
}

/// How a quote is broken.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum QuoteReason {
    /// It does not close on its line.
    Unclosed,
    /// More text follows it in the same value.
    TextFollows,
}

/// What a record is compared with.
#[derive(Clone, Copy)]
pub struct RecordFacts<'a> {
    /// The field at each place.
    pub columns: &'a [usize],
    /// How many values a record should have.
    pub width: usize,
}

/// Tells `found` what is wrong with a record that is known to be malformed.
pub fn diagnose(record: &Record, file: RecordFacts, found: &mut dyn FnMut(Diagnostic)) {
    let count =
        |reason| Diagnostic::new(RecordArgs::FieldCount { found: record.cells.count(), expected: file.width, reason });
    let Some(BrokenQuote { cell, line, fault }) = record.broken else {
        return found(count(count_reason(record, file)));
    };
    if fault == QuoteFault::RunsOn {
        found(count(CountReason::RunsOn));
    }
    let reason = match fault {
        QuoteFault::TextFollows => QuoteReason::TextFollows,
        QuoteFault::Unclosed | QuoteFault::RunsOn => QuoteReason::Unclosed,
    };
    let text = record.cells.get(cell);
    let args = RecordArgs::BadQuoting { text, position: cell + 1, line, reason };
    found(Diagnostic::new(args).in_cell(file.columns.get(cell).copied(), text));
}

fn count_reason(record: &Record, file: RecordFacts) -> CountReason {
    match record.cells.count() {
        found if found == file.width => CountReason::StillMarked,
        1 if record.raw.trim_ascii().is_empty() => CountReason::OnlySpaces,
        _ => CountReason::Unknown,
    }
}
