//! What a file's first rows of data look like, for telling other rows from them.

use crate::read::Cells;
use crate::stream::rewrite::non_data::{is_dashes, is_figure};
use crate::value::heuristics;

/// How many rows it is learnt from.
pub(super) const SAMPLE_ROWS: u32 = 32;

#[derive(Clone)]
pub(super) struct Shape {
    /// How many rows it has learnt from so far.
    pub rows: u32,
    columns: Vec<ColumnCounts>,
}

#[derive(Clone, Copy, Default)]
struct ColumnCounts {
    filled: u32,
    figures: u32,
    with_digits: u32,
}

/// Whether a row has a cell for each of `width` columns, and nothing after them but perhaps a delimiter.
pub(super) fn fills_columns(cells: Cells, width: usize) -> bool {
    cells.count() == width || cells.count() == width + 1 && cells.get(width).is_empty()
}

fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
}

impl Shape {
    pub fn new(width: usize) -> Self {
        Self { rows: 0, columns: vec![ColumnCounts::default(); width] }
    }

    /// Records a row of data, unless it has seen enough.
    pub fn learn(&mut self, cells: Cells) {
        if self.rows < SAMPLE_ROWS && fills_columns(cells, self.columns.len()) {
            self.rows += 1;
            for (column, cell) in self.columns.iter_mut().zip(cells.iter()) {
                column.filled += u32::from(!is_dashes(cell));
                column.figures += u32::from(is_figure(cell));
                column.with_digits += u32::from(has_digit(cell));
            }
        }
    }

    /// Whether a column mostly holds numbers, dates or ids.
    pub fn holds_figures(&self, place: usize) -> bool {
        self.columns.get(place).is_some_and(|column| column.figures > 0 && 4 * column.figures >= 3 * column.filled)
    }

    /// The places of those columns.
    pub fn figure_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&place| self.holds_figures(place))
    }

    /// Whether a row has digits in a column that never has any, or none in one that always has.
    pub fn differs_from(&self, cells: Cells) -> bool {
        let differs = |(column, cell): (&ColumnCounts, &str)| {
            let is_unheard_of = column.with_digits == if has_digit(cell) { 0 } else { column.filled };
            column.filled > 1 && is_unheard_of && !is_dashes(cell) && !heuristics::like_placeholder(cell.trim())
        };
        self.columns.iter().zip(cells.iter()).any(differs)
    }

    /// Whether a row leaves empty a column that every row of data fills.
    pub fn has_gaps(&self, cells: Cells) -> bool {
        let is_gap =
            |(place, column): (usize, &ColumnCounts)| column.filled == self.rows && is_dashes(cells.get(place));
        self.rows > 0 && self.columns.iter().enumerate().any(is_gap)
    }
}
