//! The line breaks inside the quoted values of a run, by row.

use super::{Grid, Mark};

/// Reused from run to run.
#[derive(Debug, Default)]
pub(super) struct LineBreaks {
    /// For each line break, the place of its value among the grid's starts. A CRLF is one.
    pub found: Vec<u32>,
    /// A mark for each value that has any.
    marks: Vec<(usize, Mark)>,
    /// How many line breaks and how many marks come before each row, and last how many there are in all.
    before: Vec<(usize, usize)>,
    /// A bit for each row that has any.
    pub rows: u64,
}

impl LineBreaks {
    /// Sorts those that were found into the rows of `grid`. Any that lie past it are ignored.
    pub fn index(&mut self, grid: &Grid) {
        self.marks.clear();
        self.before.clear();
        self.rows = 0;
        let mut next = 0;
        for row in 0..grid.rows {
            self.before.push((next, self.marks.len()));
            while let Some(&value) = self.found.get(next).filter(|&&value| (value as usize) < (row + 1) * grid.stride) {
                if next == 0 || self.found[next - 1] != value {
                    self.marks.push((value as usize - row * grid.stride, Mark::LineBreak));
                }
                self.rows |= 1 << row;
                next += 1;
            }
        }
        self.before.push((next, self.marks.len()));
    }

    /// How many there are in the rows before `row`.
    #[inline]
    pub fn before(&self, row: usize) -> u64 {
        self.before[row].0 as u64
    }

    /// The marks of a row.
    #[inline]
    pub fn marks(&self, row: usize) -> &[(usize, Mark)] {
        &self.marks[self.before[row].1..self.before[row + 1].1]
    }
}
