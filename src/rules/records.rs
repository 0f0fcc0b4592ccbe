//! Records whose values cannot be placed under their headers.

use serde::Serialize;

use super::table::family;
use super::{Diagnostic, RootCause};
use crate::read::{BrokenQuote, Delimiter, Layout, QuoteFault, Record, split_ending};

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
    /// It is one piece of text, as a footer is.
    LineOfText,
    /// It has one empty value too many, at its end.
    RowEndsWithDelimiter,
    /// It lacks only the last column, which has no name.
    HeaderEndsWithDelimiter,
    /// It ends with a carriage return, where the header ends otherwise.
    CarriageReturn,
    /// It has too many values, and a backslash before a delimiter.
    Backslash,
}

/// How a quote is broken.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum QuoteReason {
    /// It does not close on its line.
    Unclosed,
    /// More text follows it in the same value.
    TextFollows,
    /// A quote inside the value is escaped with a backslash.
    Backslash,
}

/// What the header says that a record should look like.
#[derive(Clone, Copy)]
pub struct RecordShape {
    width: usize,
    delimiter: Delimiter,
    /// Whether the header ends with a delimiter.
    last_is_unnamed: bool,
    /// Whether lines end in a carriage return alone.
    ends_in_cr: bool,
}

impl RecordShape {
    /// For the records of a file.
    pub fn of(layout: &Layout) -> Self {
        Self {
            width: layout.width,
            delimiter: layout.delimiter,
            last_is_unnamed: layout.headers.last().is_some_and(|header| header.trim().is_empty()),
            ends_in_cr: layout.raw_header.ends_with(b"\r"),
        }
    }
}

/// Tells `found` what is wrong with a record that is known to be malformed. `columns` is the field at each place.
pub fn diagnose(record: &Record, columns: &[usize], shape: RecordShape, found: &mut dyn FnMut(Diagnostic)) {
    let count =
        |reason| Diagnostic::new(RecordArgs::FieldCount { found: record.cells.count(), expected: shape.width, reason });
    let Some(BrokenQuote { cell, line, fault }) = record.broken else {
        let reason = count_reason(record, shape);
        return found(count(reason).caused_by(root_cause(reason, record.cells.count() < shape.width)));
    };
    if fault == QuoteFault::RunsOn {
        found(count(CountReason::RunsOn));
    }
    let raw = String::from_utf8_lossy(split_ending(record.raw).0);
    let text = raw_value(record, &raw, cell, shape.delimiter);
    let reason = match fault {
        _ if text.contains("\\\"") => QuoteReason::Backslash,
        QuoteFault::TextFollows => QuoteReason::TextFollows,
        QuoteFault::Unclosed | QuoteFault::RunsOn => QuoteReason::Unclosed,
    };
    let finding = Diagnostic::new(RecordArgs::BadQuoting { text, position: cell + 1, line, reason });
    let root_cause = matches!(reason, QuoteReason::Backslash).then_some(RootCause::Backslash);
    found(finding.in_cell(columns.get(cell).copied(), text).caused_by(root_cause));
}

fn count_reason(record: &Record, shape: RecordShape) -> CountReason {
    let (found, width) = (record.cells.count(), shape.width);
    let last = record.cells.get(found - 1);
    if found == width {
        CountReason::StillMarked
    } else if found == 1 && record.raw.trim_ascii().is_empty() {
        CountReason::OnlySpaces
    } else if found < width && record.raw.ends_with(b"\r") && !shape.ends_in_cr {
        CountReason::CarriageReturn
    } else if found + 1 == width && shape.last_is_unnamed {
        CountReason::HeaderEndsWithDelimiter
    } else if found == 1 && last.trim().contains(' ') {
        CountReason::LineOfText
    } else if found > width && record.cells.iter().take(found - 1).any(|cell| cell.ends_with('\\')) {
        CountReason::Backslash
    } else if found == width + 1 && last.trim().is_empty() {
        CountReason::RowEndsWithDelimiter
    } else {
        CountReason::Unknown
    }
}

fn root_cause(reason: CountReason, is_short: bool) -> Option<RootCause> {
    match reason {
        CountReason::Unknown => is_short.then_some(RootCause::MissingValues),
        CountReason::RunsOn => None,
        CountReason::OnlySpaces | CountReason::LineOfText => Some(RootCause::LineOfText),
        CountReason::StillMarked => Some(RootCause::StillMarked),
        CountReason::RowEndsWithDelimiter => Some(RootCause::RowEndsWithDelimiter),
        CountReason::HeaderEndsWithDelimiter => Some(RootCause::HeaderEndsWithDelimiter),
        CountReason::CarriageReturn => Some(RootCause::CarriageReturn),
        CountReason::Backslash => Some(RootCause::Backslash),
    }
}

/// The value at `place` as it is written in `raw`, up to the first delimiter after a quote that might close it.
/// The values before it are well formed, so their lengths are known.
fn raw_value<'a>(record: &Record, raw: &'a str, place: usize, delimiter: Delimiter) -> &'a str {
    let rest = record.cells.iter().take(place).try_fold(raw, |rest, cell| {
        let quoting = if rest.starts_with('"') { 2 + cell.matches('"').count() } else { 0 };
        rest.get(cell.len() + quoting + delimiter.as_str().len()..)
    });
    let rest = rest.unwrap_or(raw);
    let closes = rest.match_indices('"').nth(1).map_or(rest.len(), |(at, _)| at);
    &rest[..rest[closes..].find(delimiter.as_str()).map_or(rest.len(), |end| closes + end)]
}
