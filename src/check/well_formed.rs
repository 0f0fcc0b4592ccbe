//! A second pass over the rows whose values can be trusted to stand under their headers.

use super::rewrite::Rewriter;
use super::{CheckResult, RecordBatch, Verdict};
use crate::Result;
use crate::read::{Grid, Progress};

/// Rows that follow each other and are neither malformed nor removed, after any rewrites.
#[derive(Clone, Copy)]
pub struct WellFormedRows<'a> {
    /// The index of the first.
    pub first: u32,
    grid: Grid<'a>,
    places: &'a [Option<usize>],
}

impl<'a> WellFormedRows<'a> {
    pub fn count(&self) -> usize {
        self.grid.rows
    }

    /// A column's cells: empty ones if the file lacks the column.
    #[inline]
    pub fn column(self, column: usize) -> impl Iterator<Item = &'a str> {
        let place = self.places[column].unwrap_or(self.grid.width);
        (0..self.grid.rows).map(move |row| self.grid.get(row, place))
    }

    /// Text that holds every cell, among other things.
    pub fn text(&self) -> &'a str {
        self.grid.text()
    }
}

impl CheckResult {
    /// Reads every row that is neither malformed nor removed, several at a time.
    pub(crate) async fn visit_well_formed(
        &self,
        progress: &dyn Progress,
        each: &mut dyn FnMut(WellFormedRows),
    ) -> Result<()> {
        let mut rewriter = Rewriter::default();
        let mut visit = |RecordBatch { file, first, run }: RecordBatch| {
            let (file, verdicts) =
                (&self.plan.files[file], &self.findings.verdicts()[first as usize..][..run.grid.rows]);
            let well_formed = |row: &usize| verdicts[*row] < Verdict::Malformed;
            let mut give = |row: usize, grid: Grid| {
                each(WellFormedRows {
                    first: first + row as u32,
                    grid: rewriter.grid(file, grid),
                    places: &file.places,
                })
            };
            if (0..verdicts.len()).all(|row| well_formed(&row)) {
                give(0, run.grid);
            } else {
                (0..verdicts.len()).filter(well_formed).for_each(|row| give(row, run.grid.row(row).grid()));
            }
            Ok(())
        };
        self.batch.visit_record_batches(progress, &mut visit).await
    }
}
