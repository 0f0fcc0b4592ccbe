//! A second pass over the rows whose values can be trusted to stand under their headers.

use super::mend::Mender;
use super::{Checked, Stretch, Verdict};
use crate::Result;
use crate::read::{Grid, Watch};

/// Rows that follow each other and are neither malformed nor removed, after any rewrites.
#[derive(Clone, Copy)]
pub struct SoundRows<'a> {
    /// The index of the first.
    pub first: u32,
    grid: Grid<'a>,
    places: &'a [Option<usize>],
}

impl<'a> SoundRows<'a> {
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

impl Checked {
    /// Reads every row that is neither malformed nor removed, several at a time.
    pub(crate) async fn visit_sound(&self, watch: &dyn Watch, each: &mut dyn FnMut(SoundRows)) -> Result<()> {
        let mut mender = Mender::default();
        let mut visit = |Stretch { file, first, run }: Stretch| {
            let (file, verdicts) = (&self.plan.files[file], &self.ledger.verdicts()[first as usize..][..run.grid.rows]);
            let sound = |row: &usize| verdicts[*row] < Verdict::Malformed;
            let mut give = |row: usize, grid: Grid| {
                each(SoundRows { first: first + row as u32, grid: mender.grid(file, grid), places: &file.places })
            };
            if (0..verdicts.len()).all(|row| sound(&row)) {
                give(0, run.grid);
            } else {
                (0..verdicts.len()).filter(sound).for_each(|row| give(row, run.grid.row(row).grid()));
            }
            Ok(())
        };
        self.batch.visit_stretches(watch, &mut visit).await
    }
}
