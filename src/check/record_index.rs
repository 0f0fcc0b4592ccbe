//! Numbers the records of a batch as they are first read, and keeps the few offsets that lead back to them.

use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};

use super::{MAX_RECORDS, RecordBatch};
use crate::read::{Bookmark, Position, Progress, Run, TableReader};
use crate::words::number;
use crate::{Error, Result};

/// A checkpoint is set at least every this many bytes, which is what must be read to show one row.
pub(super) const CHECKPOINT_BYTES: u64 = 16 << 10;

/// Where a record starts. The records up to the next checkpoint follow it row by row, with no empty line between.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub index: u32,
    pub at: Position,
}

#[derive(Default)]
pub(super) struct RecordIndex {
    /// How many records have been read.
    pub records: u32,
    pub checkpoints: Vec<Checkpoint>,
}

impl RecordIndex {
    /// Follows `reader` through a `file`, and gives the place reached. `progress` and `bytes` are as it takes them.
    pub async fn read(
        &mut self,
        file: usize,
        reader: TableReader<'_>,
        progress: &dyn Progress,
        bytes: Range<u64>,
        each: &mut dyn FnMut(RecordBatch) -> Result<()>,
    ) -> Result<Bookmark> {
        let (mut next_row, mut next_checkpoint) = (0, 0);
        let mut visit = |run: &Run| {
            let (first, rows) = (self.records, run.grid.rows);
            self.records = count_on(first, rows)?;
            if run.at.row != next_row {
                next_checkpoint = 0;
            }
            while let Some(row) = run.first_from(next_checkpoint) {
                let at = run.record(row).at;
                self.checkpoints.push(Checkpoint { index: first + row as u32, at });
                next_checkpoint = at.offset + CHECKPOINT_BYTES;
            }
            next_row = run.at.row + rows as u64;
            each(RecordBatch { file, first, run }).map(ControlFlow::Continue)
        };
        reader.runs(progress, bytes, &mut visit).await
    }

    /// Adds the records of a range that was read on its own, and really begins at `start`.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, range: Self, start: Position) -> Result<()> {
        let first = self.records;
        self.records = count_on(first, range.records as usize)?;
        let moved = |Checkpoint { index, at }| Checkpoint { index: first + index, at: at.counted_from(start) };
        self.checkpoints.extend(range.checkpoints.into_iter().map(moved));
        Ok(())
    }
}

/// How many records there are with `more` of them, unless that is too many.
fn count_on(records: u32, more: usize) -> Result<u32> {
    match records + more as u32 {
        records @ ..=MAX_RECORDS => Ok(records),
        _ => Err(Error::Refused(format!("Rowcall checks at most {} rows at once.", number(MAX_RECORDS.into())))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_on_rows_holds_to_the_row() {
        assert_eq!(count_on(MAX_RECORDS - 64, 64).unwrap(), MAX_RECORDS);
        let refusal = count_on(MAX_RECORDS - 63, 64).unwrap_err();
        assert_eq!(refusal.to_string(), "Rowcall checks at most 1,000,000,000 rows at once.");
    }
}
