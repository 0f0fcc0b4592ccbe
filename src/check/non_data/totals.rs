//! Decides which rows are totals or footers.
//!
//! A label alone makes no total, since a company may be called Total and a share SUM. The row must also be unlike the
//! data, or its numbers must be the sums of other rows.

use std::collections::VecDeque;
use std::ops::Range;

use super::shape::{Shape, fills_columns};
use crate::Result;
use crate::check::{Batch, RowSet, Visit};
use crate::read::{Cells, Progress};
use crate::stream::rewrite::DecimalMark;
use crate::stream::rewrite::non_data::{RowKind, TotalLabel, filled};

/// How many records at the end of a file may be its totals and footer.
const TAIL_ROWS: u32 = 24;
/// How many earlier totals a subtotal may reach back over, to the start of its own group.
const NESTING: usize = 16;

/// The rows of one file that are totals, and those that may be.
#[derive(Default)]
pub(super) struct Totals {
    pub found: RowSet,
    /// Totals only if their numbers are sums.
    pub unproven: RowSet,
}

impl Totals {
    /// Classifies a row. `at_edge` says that no data stands above it, or none below it.
    pub fn consider(&mut self, index: u32, kind: RowKind, cells: Cells, shape: &Shape, at_edge: bool) {
        let (is_plain, is_possible) = match kind {
            RowKind::Total { label, place } => {
                let (has_gaps, replaces_figure) = (shape.has_gaps(cells), shape.holds_figures(place));
                let is_plain = match label {
                    TotalLabel::Certain => has_gaps || replaces_figure || at_edge,
                    TotalLabel::Likely => has_gaps || replaces_figure,
                    TotalLabel::Possible => replaces_figure && has_gaps,
                };
                (is_plain, has_gaps || at_edge || label == TotalLabel::Certain)
            }
            RowKind::BareAmounts => (false, (at_edge || filled(cells).nth(1).is_some()) && shape.has_gaps(cells)),
            _ => (false, false),
        };
        if is_plain {
            self.found.insert(index);
        } else if is_possible {
            self.unproven.insert(index);
        }
    }

    /// Classifies the rows that follow the last row of data among `rows`. The first of `rows` is taken for data.
    pub async fn read_tail(
        &mut self,
        batch: &Batch,
        rows: Range<u32>,
        shape: &Shape,
        progress: &dyn Progress,
    ) -> Result<()> {
        let tail: Vec<u32> = (rows.end.saturating_sub(TAIL_ROWS).max(rows.start + 1)..rows.end).collect();
        let mut trailing: Vec<(u32, RowKind)> = Vec::new();
        let mut at_edge = Self::default();
        let mut classify = |Visit { file, index, record }: Visit| {
            let (headers, cells) = (&batch.tables[file].layout.headers, record.cells);
            let follows_empty_line = batch.row_number(index - 1) + 1 < record.at.row;
            match RowKind::of(headers, cells) {
                RowKind::Note if follows_empty_line && cells.count() < headers.len() && cells.get(0).contains(' ') => {
                    trailing.push((index, RowKind::Footer));
                }
                RowKind::Note if at_edge.found.count() > 0 => trailing.push((index, RowKind::Footer)),
                RowKind::Data | RowKind::Words | RowKind::Units => (trailing, at_edge) = Default::default(),
                kind => {
                    at_edge.consider(index, kind, cells, shape, true);
                    trailing.push((index, kind));
                }
            }
            Ok(())
        };
        batch.visit(&tail, progress, &mut classify).await?;
        // A run that fills the whole tail is how this file's rows look, not a footer.
        if trailing.len() < TAIL_ROWS as usize {
            self.found.add_all(&at_edge.found);
            self.unproven.add_all(&at_edge.unproven);
            if trailing.iter().any(|&(_, kind)| kind == RowKind::Footer) {
                let lines = trailing.iter().filter(|(_, kind)| matches!(kind, RowKind::Footer | RowKind::Note));
                lines.for_each(|&(index, _)| self.found.insert(index));
            }
        }
        Ok(())
    }

    /// Adds up `rows` of a file, if any row's status depends on that.
    pub async fn prove(&mut self, batch: &Batch, rows: Range<u32>, progress: &dyn Progress) -> Result<()> {
        self.unproven.remove_all(&self.found);
        if self.unproven.first_from(rows.start).is_none_or(|row| row >= rows.end) {
            return Ok(());
        }
        let headers = &batch.tables[batch.file_of(rows.start)].layout.headers;
        let (zero, mut scratch) = (Sums::new(headers.len()), String::new());
        let (mut running, mut at_totals, mut top) = (zero.clone(), VecDeque::new(), None);
        let mut add = |Visit { index, record, .. }: Visit| {
            if self.unproven.contains(index) {
                let claim = Claim::new(RowKind::of(headers, record.cells), record.cells, &mut scratch);
                if index == rows.start {
                    top = Some(claim);
                    return Ok(());
                }
                if at_totals.iter().chain([&zero]).any(|start| claim.sums(start, &running)) {
                    self.found.insert(index);
                }
            }
            if self.found.contains(index) {
                at_totals.truncate(NESTING);
                at_totals.push_front(running.clone());
            } else if fills_columns(record.cells, headers.len()) {
                running.add(record.cells, &mut scratch);
            }
            Ok(())
        };
        batch.visit(&rows.clone().collect::<Vec<_>>(), progress, &mut add).await?;
        if top.is_some_and(|claim| claim.sums(&zero, &running)) {
            self.found.insert(rows.start);
        }
        Ok(())
    }
}

/// A cell's number with each decimal mark, or zero. The file's own mark is not known, so both are tried.
fn readings(cell: &str, scratch: &mut String) -> [f64; 2] {
    DecimalMark::BOTH.map(|mark| mark.read(cell, scratch).map_or(0.0, |number| number.scaled() as f64 / 1e18))
}

/// Each column's sum over some rows of data.
#[derive(Clone)]
struct Sums {
    rows: u32,
    columns: Vec<[f64; 2]>,
}

impl Sums {
    fn new(width: usize) -> Self {
        Self { rows: 0, columns: vec![[0.0; 2]; width] }
    }

    fn add(&mut self, cells: Cells, scratch: &mut String) {
        self.rows += 1;
        for (sums, cell) in self.columns.iter_mut().zip(cells.iter()) {
            sums.iter_mut().zip(readings(cell, scratch)).for_each(|(sum, number)| *sum += number);
        }
    }
}

/// The numbers of a row that may be a total. Zeros are left out, since they prove nothing.
struct Claim {
    numbers: Vec<(usize, [f64; 2])>,
    /// Whether it has a total's label, in which case one matching sum is enough.
    is_likely: bool,
}

impl Claim {
    fn new(kind: RowKind, cells: Cells, scratch: &mut String) -> Self {
        let numbers = filled(cells).map(|(place, cell)| (place, readings(cell, scratch)));
        Self {
            numbers: numbers.filter(|(_, readings)| *readings != [0.0; 2]).collect(),
            is_likely: matches!(kind, RowKind::Total { label, .. } if label > TotalLabel::Possible),
        }
    }

    /// Whether enough of its numbers are the sums of the rows between `start` and `end`. The rest may be averages.
    fn sums(&self, start: &Sums, end: &Sums) -> bool {
        let rows = end.rows - start.rows;
        let is_sum = |&&(place, claimed): &&(usize, [f64; 2])| {
            let Some((start, end)) = start.columns.get(place).zip(end.columns.get(place)) else { return false };
            (0..2).any(|mark| {
                // A report adds exact values, and prints each rounded to cents.
                let rounding = if claimed[mark].fract() == 0.0 { 0.0 } else { 0.01 * f64::from(rows).sqrt() };
                let error = (end[mark] - start[mark] - claimed[mark]).abs();
                claimed[mark] != 0.0 && error <= rounding + 1e-11 * end[mark].abs()
            })
        };
        let needed = match rows {
            // One matching sum of a single row proves nothing.
            0 | 1 => self.numbers.len(),
            _ if self.is_likely => 1,
            _ => self.numbers.len().div_ceil(2),
        };
        (rows > 1 || self.is_likely) && self.numbers.iter().filter(is_sum).count() >= needed.max(1)
    }
}
