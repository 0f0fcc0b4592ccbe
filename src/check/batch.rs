//! The files of a check, and the few offsets that lead back to any of their rows.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Copies;
use super::record_index::{CHECKPOINT_BYTES, Checkpoint, RecordIndex};
use crate::Result;
use crate::read::{Bookmark, Progress, Record, Run, Table, TableReader, Unreadable};
use crate::rules::RowRef;

/// Reading through a gap of this many bytes is cheaper than starting a new read.
const BRIDGED_BYTES: u64 = 256 << 10;
/// In a browser each read is a wait of about a millisecond, and a page of scattered rows takes a hundred reads.
const READS_AT_ONCE: usize = 32;

/// A record and its place in the batch.
#[derive(Clone, Copy)]
pub struct Visit<'a> {
    pub file: usize,
    pub index: u32,
    pub record: &'a Record<'a>,
}

/// A run of records and its place in the batch.
#[derive(Clone, Copy)]
pub struct RecordBatch<'a> {
    pub file: usize,
    /// The index of its first record.
    pub first: u32,
    pub run: &'a Run<'a>,
}

impl RecordBatch<'_> {
    /// Visits one of its records, counted from 0.
    #[inline]
    pub fn visit<T>(&self, row: usize, each: impl FnOnce(Visit) -> T) -> T {
        each(Visit { file: self.file, index: self.first + row as u32, record: &self.run.record(row) })
    }

    /// Visits each of its records.
    pub fn visit_all(&self, mut each: impl FnMut(Visit) -> Result<()>) -> Result<()> {
        (0..self.run.grid.rows).try_for_each(|row| self.visit(row, &mut each))
    }
}

/// A read that has started at the record `index`, to reach some `rows` that lie close together in one file.
struct Reread<'a> {
    rows: &'a [u32],
    file: usize,
    index: u32,
    reader: TableReader<'a>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    #[serde(skip)]
    pub tables: Vec<Table>,
    /// The indexes of each file's records.
    pub spans: Vec<Range<u32>>,
    pub empty_lines: u64,
    checkpoints: Vec<Checkpoint>,
    /// How many bytes come before each file, and last how many there are in all.
    bytes_before: Vec<u64>,
    /// Records that need not be read again.
    #[serde(skip)]
    copies: RefCell<Rc<Copies>>,
}

impl Batch {
    /// Reads every record for the first time.
    pub async fn scan(
        tables: Vec<Table>,
        progress: &dyn Progress,
        each: &mut dyn FnMut(RecordBatch) -> Result<()>,
    ) -> Result<Self> {
        Self::scan_by(tables, async |index, file, table, bytes| {
            index.read(file, table.read_all(), progress, bytes, each).await
        })
        .await
    }

    /// Has `read` go through each file for the first time. It is given the file's number and its bytes in the batch.
    pub(super) async fn scan_by(
        tables: Vec<Table>,
        mut read: impl AsyncFnMut(&mut RecordIndex, usize, &Table, Range<u64>) -> Result<Bookmark>,
    ) -> Result<Self> {
        let (spans, empty_lines, checkpoints, copies) = Default::default();
        let mut batch = Self { bytes_before: bytes_before(&tables), tables, spans, empty_lines, checkpoints, copies };
        let mut index = RecordIndex::default();
        for (file, table) in batch.tables.iter().enumerate() {
            let start = index.records;
            let end = read(&mut index, file, table, batch.byte_range(file)).await?.at;
            batch.empty_lines += end.row - table.layout.body.row - u64::from(index.records - start);
            batch.spans.push(start..index.records);
        }
        // The size of a text may have grown while it was read.
        Ok(Self { checkpoints: index.checkpoints, bytes_before: bytes_before(&batch.tables), ..batch })
    }

    /// How many bytes its files have.
    pub fn size(&self) -> u64 {
        self.bytes_before[self.tables.len()]
    }

    /// Takes copies of some of its records, in place of any that it had. [`Self::visit`] reads those from memory.
    pub fn keep(&self, copies: Copies) {
        self.copies.replace(Rc::new(copies));
    }

    /// Frees its copies.
    pub fn drop_copies(&self) {
        self.copies.take();
    }

    /// Makes copies of `rows`, unless it has them or they are too many.
    pub async fn copy(&self, rows: &[u32], progress: &dyn Progress) -> Result<()> {
        let has_all = self.copies.borrow().has_all(rows);
        if !has_all && let Some(mut copies) = Copies::for_rows(self, rows.len()) {
            let mut copy = |visit: Visit| {
                copies.push(visit);
                Ok(())
            };
            self.visit(rows, progress, &mut copy).await?;
            self.keep(copies);
        }
        Ok(())
    }

    /// How many rows are left out by edits.
    pub fn left_out_by_hand(&self) -> u64 {
        self.tables.iter().flat_map(|table| table.input.edits()).filter(|edit| edit.leaves_out()).count() as u64
    }

    /// How many records there are.
    pub fn records(&self) -> u32 {
        self.spans.last().map_or(0, |span| span.end)
    }

    /// The file that a row is in.
    pub fn file_of(&self, index: u32) -> usize {
        self.spans.partition_point(|span| span.end <= index)
    }

    /// The number that a spreadsheet shows for a row.
    pub fn row_number(&self, index: u32) -> u64 {
        let checkpoint = &self.checkpoints[self.checkpoint_of(index)];
        checkpoint.at.row + u64::from(index - checkpoint.index)
    }

    /// A row as users are told of it.
    pub fn row_ref(&self, index: u32) -> RowRef<'_> {
        let file = (self.tables.len() > 1).then(|| self.tables[self.file_of(index)].input.name.as_str());
        RowRef { file, row: self.row_number(index) }
    }

    /// Reads every record again.
    pub async fn visit_all(&self, progress: &dyn Progress, each: &mut dyn FnMut(Visit) -> Result<()>) -> Result<()> {
        self.visit_record_batches(progress, &mut |records| records.visit_all(&mut *each)).await
    }

    /// Reads every record again, a run at a time.
    pub async fn visit_record_batches(
        &self,
        progress: &dyn Progress,
        each: &mut dyn FnMut(RecordBatch) -> Result<()>,
    ) -> Result<()> {
        for (file, (table, span)) in self.tables.iter().zip(&self.spans).enumerate() {
            let (mut left, changed) = (span.clone(), || table.input.error(Unreadable::Changed));
            let mut visit = |run: &Run| {
                let first = left.start;
                left.nth(run.grid.rows - 1).ok_or_else(changed)?;
                each(RecordBatch { file, first, run }).map(ControlFlow::Continue)
            };
            table.read_all().runs(progress, self.byte_range(file), &mut visit).await?;
            if !left.is_empty() {
                return Err(changed());
            }
        }
        Ok(())
    }

    /// Reads the records at `rows`, which are in ascending order with no repeats.
    pub async fn visit(
        &self,
        mut rows: &[u32],
        progress: &dyn Progress,
        each: &mut dyn FnMut(Visit) -> Result<()>,
    ) -> Result<()> {
        let copies = self.copies.borrow().clone();
        if !rows.is_empty() && copies.has_all(rows) {
            return copies.visit(self, rows, progress, each).await;
        }
        let mut started = VecDeque::new();
        loop {
            while started.len() < READS_AT_ONCE && !rows.is_empty() {
                let (near, rest) = rows.split_at(self.count_near(rows));
                started.push_back(self.start(near));
                rows = rest;
            }
            let Some(reread) = started.pop_front() else { return Ok(()) };
            self.follow(reread, progress, each).await?;
        }
    }

    /// How many of `rows` lie close enough together to be read in one go.
    fn count_near(&self, rows: &[u32]) -> usize {
        let end_of_file = self.spans[self.file_of(rows[0])].end;
        let mut length = 0;
        let mut reach = u64::MAX;
        while let Some(&row) = rows.get(length).filter(|&&row| row < end_of_file) {
            let checkpoint = self.checkpoint_of(row);
            if self.checkpoints[checkpoint].at.offset > reach {
                break;
            }
            reach = self.checkpoints[checkpoint].at.offset + CHECKPOINT_BYTES + BRIDGED_BYTES;
            let next = self.checkpoints.get(checkpoint + 1).map_or(end_of_file, |next| next.index);
            length += rows[length..].partition_point(|&row| row < next);
        }
        length
    }

    /// Starts reading from the last checkpoint that is not past the first of `rows`.
    fn start<'a>(&'a self, rows: &'a [u32]) -> Reread<'a> {
        let (file, checkpoint) = (self.file_of(rows[0]), &self.checkpoints[self.checkpoint_of(rows[0])]);
        let expected_end = self.checkpoints[self.checkpoint_of(rows[rows.len() - 1])].at.offset + CHECKPOINT_BYTES;
        Reread { rows, file, index: checkpoint.index, reader: self.tables[file].read(checkpoint.at, expected_end) }
    }

    async fn follow(
        &self,
        reread: Reread<'_>,
        progress: &dyn Progress,
        each: &mut dyn FnMut(Visit) -> Result<()>,
    ) -> Result<()> {
        let Reread { mut rows, file, mut index, reader } = reread;
        let mut visit = |run: &Run| {
            let records = RecordBatch { file, first: index, run };
            index += run.grid.rows as u32;
            while let Some((&row, rest)) = rows.split_first().filter(|(row, _)| **row < index) {
                records.visit((row - records.first) as usize, &mut *each)?;
                rows = rest;
            }
            Ok(if rows.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        reader.runs(progress, self.byte_range(file), &mut visit).await?;
        if rows.is_empty() { Ok(()) } else { Err(self.tables[file].input.error(Unreadable::Changed)) }
    }

    fn checkpoint_of(&self, index: u32) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.index <= index) - 1
    }

    /// The bytes before a file, and the bytes of all.
    fn byte_range(&self, file: usize) -> Range<u64> {
        self.bytes_before[file]..self.size()
    }
}

fn bytes_before(tables: &[Table]) -> Vec<u64> {
    let mut before = vec![0];
    tables.iter().enumerate().for_each(|(file, table)| before.push(before[file] + table.size()));
    before
}
