//! Picks out, as a file goes by, the rows that may not be data.

use hashbrown::HashSet;

use super::prefilter::Prefilter;
use super::second_table::{SecondTable, TableFinder};
use super::shape::{SAMPLE_ROWS, Shape};
use super::totals::Totals;
use crate::check::{RecordBatch, RowSet};
use crate::read::{CellBuffer, Cells, Layout};
use crate::stream::rewrite::non_data::{RowKind, filled, is_dashes};
use crate::value::heuristics;

/// How many rows between the header and the data may hold units, labels or a total.
const PREAMBLE_ROWS: usize = 3;

/// What has been seen of one file.
pub(super) struct FileScan {
    headers: Vec<String>,
    pub prefilter: Prefilter,
    pub finder: TableFinder,
    /// How many records have gone by, and how many of them followed an empty line.
    pub records: u32,
    pub after_empty_lines: u32,
    /// The row number of a record that would follow the last with no empty line between.
    pub next_row: u64,
    /// Rows before the first plain row of data. They can be classified only once the shape of the data is known.
    pub preamble: Vec<(u32, RowKind, CellBuffer)>,
    pub in_preamble: bool,
    pub shape: Shape,
    pub totals: Totals,
    pub repeated_headers: RowSet,
    pub rulers: RowSet,
    pub units: RowSet,
    pub second_table: Option<SecondTable>,
}

impl FileScan {
    pub fn new(layout: &Layout, prefilter: Prefilter) -> Self {
        Self {
            headers: layout.headers.clone(),
            prefilter,
            finder: TableFinder::new(layout),
            records: 0,
            after_empty_lines: 0,
            next_row: layout.body.row,
            preamble: Vec::new(),
            in_preamble: true,
            shape: Shape::new(layout.headers.len()),
            totals: Totals::default(),
            repeated_headers: RowSet::default(),
            rulers: RowSet::default(),
            units: RowSet::default(),
            second_table: None,
        }
    }

    #[inline]
    pub fn observe(&mut self, RecordBatch { first, run, .. }: RecordBatch) {
        let grid = &run.grid;
        if run.at.row > self.next_row {
            self.after_empty_lines += 1;
            // In a double-spaced file, an empty line does not separate tables.
            if 2 * self.after_empty_lines <= self.records {
                self.finder.note_empty_line();
            }
        }
        let is_unusual = self.records < 2 * SAMPLE_ROWS || grid.width != self.headers.len();
        let mut is_wanted = is_unusual || self.finder.is_waiting();
        let suspects = self.prefilter.suspects(grid);
        let first_wanted = if is_wanted { 0 } else { suspects.trailing_zeros() as usize };
        for row in first_wanted..grid.rows {
            if is_wanted || suspects >> row & 1 == 1 {
                self.classify(first + row as u32, grid.row(row));
                is_wanted = is_unusual || self.finder.is_waiting();
            }
        }
        self.records += grid.rows as u32;
        self.next_row = run.at.row + grid.rows as u64;
    }

    #[inline(never)]
    fn classify(&mut self, index: u32, cells: Cells) {
        if self.second_table.is_some() {
            return;
        }
        let kind = RowKind::of(&self.headers, cells);
        self.second_table = self.finder.push(index, kind, cells, &self.shape);
        self.in_preamble &= kind != RowKind::Data && self.preamble.len() < PREAMBLE_ROWS;
        match kind {
            _ if self.second_table.is_some() => {}
            RowKind::RepeatedHeader => self.repeated_headers.insert(index),
            RowKind::Ruler => self.rulers.insert(index),
            RowKind::Blank | RowKind::Note | RowKind::Footer => {}
            _ if self.in_preamble => {
                let mut copy = CellBuffer::default();
                cells.iter().for_each(|cell| copy.push(cell));
                self.preamble.push((index, kind, copy));
            }
            RowKind::Total { .. } | RowKind::BareAmounts => {
                self.totals.consider(index, kind, cells, &self.shape, false)
            }
            RowKind::Data | RowKind::Words | RowKind::Units if self.finder.is_waiting() => {}
            RowKind::Data | RowKind::Words | RowKind::Units => self.shape.learn(cells),
        }
    }

    /// Classifies the rows that stand before the data, now that its shape is known.
    pub fn finish(&mut self) {
        let preamble = std::mem::take(&mut self.preamble);
        for (index, kind, cells) in &preamble {
            let cells = cells.cells();
            match kind {
                RowKind::Units | RowKind::Words if self.describes_columns(*kind, cells) => self.units.insert(*index),
                RowKind::Units | RowKind::Words => self.shape.learn(cells),
                _ => self.totals.consider(*index, *kind, cells, &self.shape, *index == preamble[0].0),
            }
        }
    }

    /// Whether a row has units above numeric columns, or a distinct label above each of at least three.
    fn describes_columns(&self, kind: RowKind, cells: Cells) -> bool {
        let over_figures = filled(cells).filter(|&(place, cell)| self.shape.holds_figures(place) && !is_dashes(cell));
        let words: HashSet<&str> = over_figures.map(|(_, cell)| cell).collect();
        if kind == RowKind::Units {
            return !words.is_empty();
        }
        words.len() >= self.shape.figure_columns().count().max(3)
            && !words.into_iter().any(heuristics::like_placeholder)
    }
}
