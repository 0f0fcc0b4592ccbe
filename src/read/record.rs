//! Records as the reader hands them out. Everything in them is borrowed, so the row loop allocates nothing.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::line_breaks::LineBreaks;
use super::{Cells, Grid};

/// Where a record starts. Reading can resume from any record's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// Bytes from the start of the text.
    pub offset: u64,
    /// The row that a spreadsheet shows: from 1, empty lines count, a record over several lines counts once.
    pub row: u64,
    /// The physical line, from 1.
    pub line: u64,
}

impl Position {
    /// The position after the bytes `raw`, which hold so many rows on so many lines.
    pub(super) fn after(self, raw: &[u8], rows: u64, lines: u64) -> Self {
        Self { offset: self.offset + raw.len() as u64, row: self.row + rows, line: self.line + lines }
    }

    /// This position of a read that started on row and line zero, once it is known that it really started at `start`.
    pub fn counted_from(self, start: Self) -> Self {
        Self { row: start.row + self.row, line: start.line + self.line, ..self }
    }
}

/// A record, well formed or not.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Where it starts.
    pub at: Position,
    /// Its bytes as they stand in the file, with its line ending.
    pub raw: &'a [u8],
    /// Its values. After a broken quote they are a best effort, for showing only.
    pub cells: Cells<'a>,
    /// The quote that spoils it, if one does.
    pub broken: Option<BrokenQuote>,
    /// Oddities of single cells, by the cell's place.
    pub marks: &'a [(usize, Mark)],
}

impl Record<'_> {
    /// Where the next row starts.
    pub(super) fn end(&self) -> Position {
        self.at.after(self.raw, 1, 1 + line_breaks(split_ending(self.raw).0))
    }
}

/// All that a record can be made from again, without its file.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "they are the record's")]
pub struct RecordCopy<'a> {
    pub at: Position,
    pub raw: &'a [u8],
    pub broken: Option<BrokenQuote>,
}

/// Records that follow each other with no empty line between, and have equally many values. An odd record is a run of its own.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Where its first record starts.
    pub at: Position,
    /// Its bytes as they stand in the file.
    pub raw: &'a [u8],
    /// Its values.
    pub grid: Grid<'a>,
    /// Its values as they stand in `raw`, unless it is one odd record.
    pub(super) written: Option<Grid<'a>>,
    pub(super) broken: Option<BrokenQuote>,
    /// The marks of that odd record.
    pub(super) marks: &'a [(usize, Mark)],
    /// The line breaks inside the values of other records.
    pub(super) breaks: Option<&'a LineBreaks>,
}

impl<'a> Run<'a> {
    /// Whether no quote is broken and no cell is odd, but for the line breaks of [`Self::multiline_rows`].
    pub fn is_plain(&self) -> bool {
        self.broken.is_none() && self.marks.is_empty()
    }

    /// A bit for each row of a plain run that has a line break inside a value, the first row lowest.
    #[inline]
    pub fn multiline_rows(&self) -> u64 {
        self.breaks.map_or(0, |breaks| breaks.rows)
    }

    /// The oddities of one row's cells.
    #[inline]
    pub fn marks(&self, row: usize) -> &'a [(usize, Mark)] {
        self.breaks.map_or(self.marks, |breaks| breaks.marks(row))
    }

    /// The bytes of some of its rows, as they stand in the file.
    pub fn bytes(&self, rows: Range<usize>) -> &'a [u8] {
        &self.raw[self.span(rows.start).start..self.span(rows.end - 1).end]
    }

    /// One of its records, counted from 0.
    #[inline]
    pub fn record(&self, row: usize) -> Record<'a> {
        let bytes = self.span(row);
        let breaks = self.breaks.map_or(0, |breaks| breaks.before(row));
        let at = self.at.after(&self.raw[..bytes.start], row as u64, row as u64 + breaks);
        Record { at, raw: &self.raw[bytes], cells: self.grid.row(row), broken: self.broken, marks: self.marks(row) }
    }

    /// The first of its records that starts at or after `offset`.
    pub fn first_from(&self, offset: u64) -> Option<usize> {
        let skipped =
            usize::try_from(offset.saturating_sub(self.at.offset)).ok().filter(|&bytes| bytes < self.raw.len())?;
        (0..self.grid.rows).find(|&row| self.span(row).start >= skipped)
    }

    #[inline]
    fn span(&self, row: usize) -> Range<usize> {
        self.written.map_or(0..self.raw.len(), |written| written.span(row))
    }

    /// Its records in order.
    pub fn records(self) -> impl Iterator<Item = Record<'a>> {
        (0..self.grid.rows).map(move |row| self.record(row))
    }
}

/// A record's bytes without its line ending, and that ending, which the last record of a file may lack.
pub fn split_ending(raw: &[u8]) -> (&[u8], &[u8]) {
    let ending = match raw {
        [.., b'\r', b'\n'] => 2,
        [.., b'\r' | b'\n'] => 1,
        _ => 0,
    };
    raw.split_at(raw.len() - ending)
}

pub(super) fn line_breaks(bytes: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u64
}

/// A quote that spoils its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrokenQuote {
    /// The place of the cell that it opens.
    pub cell: usize,
    /// The physical line where it opens.
    pub line: u64,
    /// What is wrong with it.
    pub fault: QuoteFault,
}

/// How a quote is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuoteFault {
    /// It does not close on its line, and nothing later closes it properly.
    Unclosed,
    /// It closes, and more text follows in the same value.
    TextFollows,
    /// It runs on into later lines, and the record that this makes has the wrong number of values.
    RunsOn,
}

/// Something odd about a cell that could still be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A quote inside an unquoted value.
    StrayQuote,
    /// A line break inside a quoted value.
    LineBreak,
    /// Bytes that are not UTF-8. Each shows as `�` and its number, so that different values stay different.
    Undecoded,
}
