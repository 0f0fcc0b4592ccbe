//! The fast path for the commonest keys: one text column, or text columns and constants joined.
//!
//! It only ever says that a row's key is ordinary, and what it is. Any other row goes to the validator.

use super::file_plan::FilePlan;
use super::keys::Shape;
use super::{Plan, PlannedField};
use crate::formula::{Piece, append, limits};
use crate::read::Grid;
use crate::rules::text::{self, TextField};
use crate::value::{FieldType, heuristics};

/// A plain key, as it is made from the cells of one file.
pub(super) struct PlainKey<'p> {
    /// Each input is a place in the record.
    pieces: Vec<Piece<'p>>,
    has_parts: bool,
    joined: String,
}

impl<'p> PlainKey<'p> {
    /// The plan's key, if it is plain and the plan needs no other value of a row.
    pub fn of(plan: &'p Plan, file: &FilePlan) -> Option<Self> {
        let is_text = |field: &PlannedField| field.kind == FieldType::Text;
        let key = plan.key.filter(|&key| is_text(&plan.fields[key]))?;
        let reads = plan.fields[key].reads();
        let keeps_other_values = plan.slots > 1 + reads.len() || !plan.user_rules.is_empty();
        if keeps_other_values || plan.record_modified.or(plan.event_time).is_some() {
            return None;
        }
        let place = |field: usize| (*file.places.get(field)?).filter(|_| is_text(&plan.fields[field]));
        let placed = |piece| match piece {
            Piece::Input(input) => place(reads[input]).map(Piece::Input),
            constant => Some(constant),
        };
        let pieces = match &plan.fields[key].program {
            Some(program) => program.pieces()?.into_iter().map(placed).collect::<Option<_>>()?,
            None => vec![Piece::Input(place(key)?)],
        };
        Some(Self { pieces, has_parts: reads.len() > 1, joined: String::new() })
    }

    /// The key of a row, and its shape if it has parts, unless something may be found in it or in them.
    #[inline(always)]
    pub fn ordinary<'a>(&'a mut self, grid: &Grid<'a>, row: usize) -> Option<(&'a str, Option<Shape>)> {
        let (key, shape) = match self.pieces[..] {
            [Piece::Input(place)] => (part(grid, row, place)?, None),
            _ => self.join(grid, row)?,
        };
        (!heuristics::padded(key) && !heuristics::like_placeholder(key)).then_some((key, shape))
    }

    #[inline(never)]
    fn join(&mut self, grid: &Grid, row: usize) -> Option<(&str, Option<Shape>)> {
        let mut shape = Shape::default();
        self.joined.clear();
        for &piece in &self.pieces {
            let text = match piece {
                Piece::Text(text) => text,
                Piece::Input(place) => part(grid, row, place).inspect(|text| shape = shape.and(text))?,
            };
            append(&mut self.joined, text).ok()?;
        }
        (1..=limits::TEXT).contains(&self.joined.len()).then_some((&self.joined, self.has_parts.then_some(shape)))
    }
}

#[inline(always)]
fn part<'a>(grid: &Grid<'a>, row: usize, place: usize) -> Option<&'a str> {
    Some(grid.get(row, place))
        .filter(|cell| !cell.is_empty() && text::cell_warning(cell, TextField { is_id: true, is_key: false }).is_none())
}
