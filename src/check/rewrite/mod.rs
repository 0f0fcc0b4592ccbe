//! Applies the stream's rewrites to the values of records.

pub(super) mod trailing_delimiter;
mod value;

pub use value::ValueRewrite;

use super::file_plan::FilePlan;
use super::{Plan, PlannedField, ValidatedRow};
use crate::read::{Cells, Grid, Record, Splice, SpliceBuffer, problem_file};
use crate::stream::{Action, Stream};
use crate::value::{ConvertError, DateError, DatePattern, Value};
use crate::{Error, Result};

/// Refuses a `from` pattern that would misread dates. A stored stream may hold one, so it is refused only when it is used.
pub(super) fn check_patterns(stream: &Stream) -> Result<()> {
    let conversions = stream.rewrites.iter().filter(|rewrite| rewrite.action == Action::DatePattern);
    for from in conversions.filter_map(|rewrite| rewrite.from.as_deref()) {
        DatePattern::for_reading(from)
            .map_err(|error| Error::setup(format!("A rewrite's “from” cannot be used. {error}")))?;
    }
    Ok(())
}

impl Plan {
    /// What the lake object would get for a field of a well-formed row, after any rewrites. Null if it fails.
    pub fn stored_value<'a>(&self, row: &ValidatedRow<'a>, index: usize) -> Value<'a> {
        let field = &self.fields[index];
        if field.program.is_some() {
            return row.value(index);
        }
        field.convert(row.columns.get(index)).unwrap_or_default()
    }
}

impl PlannedField {
    /// The value of a cell, as the connector reads it.
    pub fn convert<'a>(&self, cell: &'a str) -> Result<Value<'a>, ConvertError> {
        let (value, _) = self.converter.convert(cell)?;
        let lacks_zone = self.utc_only && !cell.is_empty() && !cell.ends_with('Z');
        if lacks_zone { Err(DateError::Mismatch.into()) } else { Ok(value) }
    }
}

/// Gives the cells of records after any rewrites.
#[derive(Default)]
pub struct Rewriter {
    buffer: SpliceBuffer,
    value: String,
    next: String,
}

impl Rewriter {
    #[inline]
    pub fn cells<'a>(&'a mut self, file: &FilePlan, record: &Record<'a>) -> Cells<'a> {
        // The values of a malformed row may stand under the wrong headers.
        let well_formed = record.broken.is_none() && record.cells.count() == file.width;
        self.rewrite(file, if well_formed { &file.rewrites } else { &[] }, record.cells.grid()).row(0)
    }

    /// For records that are well formed.
    #[inline]
    pub fn grid<'a>(&'a mut self, file: &FilePlan, grid: Grid<'a>) -> Grid<'a> {
        self.rewrite(file, &file.rewrites, grid)
    }

    #[inline]
    fn rewrite<'a>(&'a mut self, file: &FilePlan, rewrites: &[(usize, ValueRewrite)], grid: Grid<'a>) -> Grid<'a> {
        if rewrites.is_empty() && !file.is_problem_file {
            grid
        } else {
            self.splice(file.is_problem_file, rewrites, grid)
        }
    }

    fn splice<'a>(&'a mut self, guarded: bool, rewrites: &[(usize, ValueRewrite)], grid: Grid<'a>) -> Grid<'a> {
        let mut rewritten = Splice::new(grid, &mut self.buffer);
        for row in 0..grid.rows {
            let mut rewrites = rewrites.iter().peekable();
            for place in 0..grid.width {
                if !guarded && rewrites.peek().is_none_or(|(at, _)| *at != place) {
                    continue;
                }
                let cell = grid.get(row, place);
                self.value.clear();
                self.value.push_str(if guarded { problem_file::unguard(cell) } else { cell });
                while let Some((_, rewrite)) = rewrites.next_if(|(at, _)| *at == place) {
                    self.next.clear();
                    if rewrite.apply(&self.value, &mut self.next).is_some() {
                        std::mem::swap(&mut self.value, &mut self.next);
                    }
                }
                if self.value != cell {
                    rewritten.set(row, place, &self.value);
                }
            }
        }
        rewritten.finish()
    }
}
