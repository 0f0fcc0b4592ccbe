//! The fast path for the commonest streams: a key of text, formulas that only clean up and join text, and columns
//! for Record Modified and the event time.
//!
//! It only ever says that a row is ordinary, and what its key is. Any other row goes to the validator.

use std::ops::Range;

use super::file_plan::FilePlan;
use super::keys::{Keys, PartLengths};
use super::{Plan, PlannedField};
use crate::formula::{Piece, Program, append, limits};
use crate::read::Grid;
use crate::value::simd::transpose::Transposed;
use crate::value::{Converter, heuristics};

/// A plain stream, bound to one file.
pub(super) struct PlainRows<'p> {
    file: &'p FilePlan,
    has_formulas: bool,
    /// What the key is joined from, unless there is no key. Each input is a place in the record.
    key: Option<Vec<Piece<'p>>>,
    key_has_parts: bool,
    record_modified: Option<(usize, &'p Converter)>,
    event_time: Option<(usize, &'p Converter)>,
    joined: String,
}

impl<'p> PlainRows<'p> {
    /// `None` unless the plan is plain.
    pub fn of(plan: &'p Plan, file: &'p FilePlan) -> Option<Self> {
        let place = |field: usize| *file.places.get(field)?;
        let text_place = |field: usize| place(field).filter(|_| plan.fields[field].kind.is_text());
        let pieces = |field: &'p PlannedField| {
            let placed = |piece| match piece {
                Piece::Input(input, cleanup) => Some(Piece::Input(text_place(field.reads()[input])?, cleanup)),
                constant => Some(constant),
            };
            let pieces = field.program.as_ref().and_then(Program::pieces)?;
            pieces.into_iter().map(placed).collect::<Option<Vec<_>>>().filter(|_| field.kind.is_text())
        };
        // No finding can come of such a formula, so it is worked out only if it is the key.
        let cannot_fail =
            |&field: &usize| plan.fields[field].required.is_none() && pieces(&plan.fields[field]).is_some();
        if !plan.user_rules.is_empty() || !plan.formulas.iter().all(cannot_fail) {
            return None;
        }
        let key = match plan.key {
            Some(key) if plan.fields[key].program.is_some() => Some(pieces(&plan.fields[key])?),
            Some(key) => Some(vec![Piece::Input(text_place(key)?, Default::default())]),
            None => None,
        };
        let column = |role: Option<usize>| {
            role.map_or(Some(None), |field| Some(Some((place(field)?, &plan.fields[field].converter))))
        };
        Some(Self {
            file,
            has_formulas: !plan.formulas.is_empty(),
            key,
            key_has_parts: plan.key.is_some_and(|key| plan.fields[key].reads().len() > 1),
            record_modified: column(plan.record_modified)?,
            event_time: column(plan.event_day)?,
            joined: String::new(),
        })
    }

    /// A bit for each row in which the cells that are kept as values may have a finding, or pass a limit on formulas.
    pub fn suspects(&self, grid: &Grid, buffer: &mut Transposed) -> u64 {
        // A change of case can triple a text's bytes.
        if self.has_formulas && grid.bytes() > limits::TEXT / 4 {
            return grid.all();
        }
        self.file.kept.iter().fold(0, |suspects, cell| suspects | cell.suspects(grid, buffer))
    }

    /// Records the keys of some `rows` that are no suspects, up to the first in whose key something may be found.
    /// Gives the row that it stopped at.
    #[inline(never)]
    pub fn record_all(&mut self, grid: &Grid, rows: Range<usize>, keys: &mut Keys) -> usize {
        for row in rows.clone() {
            if self.record(grid, row, keys).is_none() {
                return row;
            }
        }
        rows.end
    }

    #[inline(always)]
    fn record(&mut self, grid: &Grid, row: usize, keys: &mut Keys) -> Option<()> {
        let (key, shape) = match self.key.as_deref() {
            None => return Some(()),
            Some(&[Piece::Input(place, cleanup)]) if cleanup.is_none() => (grid.get(row, place), None),
            Some(pieces) => {
                let shape = join(pieces, grid, row, &mut self.joined)?;
                (self.joined.as_str(), self.key_has_parts.then_some(shape))
            }
        };
        if key.is_empty() || heuristics::padded(key) || heuristics::like_placeholder(key) {
            return None;
        }
        keys.push_text(key, shape);
        if self.record_modified.is_some() || self.event_time.is_some() {
            self.record_times(grid, row, keys);
        }
        Some(())
    }

    #[inline(never)]
    fn record_times(&self, grid: &Grid, row: usize, keys: &mut Keys) {
        let value = |(place, converter): (usize, &Converter)| {
            converter.convert(grid.get(row, place)).map_or_else(|_| Default::default(), |(value, _)| value)
        };
        keys.push_times(self.record_modified.map(value), self.event_time.map(value));
    }
}

/// Makes a key in `joined`, and gives its shape. `None` if a part is blank.
#[inline(never)]
fn join(pieces: &[Piece], grid: &Grid, row: usize, joined: &mut String) -> Option<PartLengths> {
    let mut shape = PartLengths::default();
    joined.clear();
    for &piece in pieces {
        match piece {
            Piece::Text(text) => append(joined, text).ok()?,
            Piece::Input(place, cleanup) => {
                let cell = Some(grid.get(row, place)).filter(|cell| !cell.is_empty())?;
                shape = shape.and(cell);
                cleanup.append(cell, joined)?;
            }
        }
    }
    Some(shape)
}
