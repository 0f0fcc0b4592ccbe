//! Reads one field of a row as a link sees it: the text of its converted value.

use bumpalo::Bump;

use crate::Result;
use crate::check::{CheckResult, Plan};
use crate::formula::RowInputs;
use crate::read::Cells;
use crate::value::{Converter, FieldType, Value};

/// What a row holds in a field.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    Blank,
    /// It does not convert, or its formula fails.
    Failed,
    /// Its value as text. Equal values have equal text, so a number meets the text of its plain digits.
    Text(&'a str),
}

/// Reads a field of the rows of one check.
#[derive(Clone)]
pub enum FieldReader {
    /// A column, with its place in each file.
    Column { places: Vec<Option<usize>>, converter: Converter },
    /// A column of an export of the lake object, whose values are written as Data 360 writes them.
    Exported { places: Vec<usize>, kind: FieldType },
    /// The last of `formulas`. The others, and `columns`, are what it is worked out from.
    Formula { columns: Vec<usize>, formulas: Vec<usize> },
}

/// A row's cells after any rewrites, and its place in the batch.
#[derive(Clone, Copy)]
pub struct RowCells<'a> {
    pub file: usize,
    pub index: u32,
    pub cells: Cells<'a>,
}

impl FieldReader {
    /// A reader of the field called `name`, if the plan has one.
    pub fn new(plan: &Plan, name: &str) -> Option<Self> {
        let field = plan.field_named(name)?;
        if plan.fields[field].program.is_none() {
            let places = plan.files.iter().map(|file| file.places[field]).collect();
            return Some(Self::Column { places, converter: plan.fields[field].converter.clone() });
        }
        let mut needed = vec![false; plan.fields.len()];
        needed[field] = true;
        for &formula in plan.formulas.iter().rev() {
            let is_needed = needed[formula];
            plan.fields[formula].reads().iter().for_each(|&read| needed[read] |= is_needed);
        }
        let formulas = plan.formulas.iter().copied().filter(|&formula| needed[formula]).collect();
        Some(Self::Formula { columns: plan.sources([field]), formulas })
    }

    /// A reader of the field called `name` in an export.
    pub fn exported(export: &CheckResult, name: &str, kind: FieldType) -> Result<Self> {
        let places = export.batch().tables.iter().map(|table| table.require_exported(name));
        Ok(Self::Exported { places: places.collect::<Result<_>>()?, kind })
    }

    #[inline]
    pub fn read<'a>(&self, plan: &'a Plan, row: RowCells<'a>, arena: &'a Bump) -> Reading<'a> {
        let value = match self {
            Self::Column { places, converter } => {
                let cell = places[row.file].map_or("", |place| row.cells.get(place));
                if !cell.is_empty() && prints_as_written(converter.kind(), cell) {
                    return Reading::Text(cell);
                }
                converter.convert(cell).ok().map(|(value, _)| value)
            }
            Self::Exported { places, kind } => Value::exported(*kind, row.cells.get(places[row.file])).ok(),
            Self::Formula { columns, formulas } => evaluate(plan, columns, formulas, row, arena),
        };
        match value {
            None => Reading::Failed,
            Some(Value::Null) => Reading::Blank,
            Some(value) => Reading::Text(value.to_text(arena)),
        }
    }
}

/// Whether converting a cell that is not empty, and printing its value, is sure to give the cell again.
#[inline(always)]
fn prints_as_written(kind: FieldType, cell: &str) -> bool {
    const MOST_DIGITS: usize = 20;
    let is_plain_integer =
        || cell.len() <= MOST_DIGITS && !cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit());
    kind.is_text() || kind.is_numeric() && is_plain_integer()
}

/// The value of the last of `formulas`. `None` if it is null and something failed on the way.
#[inline(never)]
fn evaluate<'a>(
    plan: &'a Plan,
    columns: &[usize],
    formulas: &[usize],
    row: RowCells<'a>,
    arena: &'a Bump,
) -> Option<Value<'a>> {
    let (file, values) = (&plan.files[row.file], arena.alloc_slice_fill_copy(plan.slots, Value::Null));
    let (mut last, mut failed) = (Value::Null, false);
    for &index in columns.iter().chain(formulas) {
        let field = &plan.fields[index];
        let converted = match &field.program {
            None => field.converter.convert(file.places[index].map_or("", |place| row.cells.get(place))).ok(),
            Some(program) => {
                let input = |&read: &usize| plan.fields[read].slot.map_or(Value::Null, |slot| values[slot]);
                let inputs = arena.alloc_slice_fill_iter(program.reads().iter().map(input));
                let result = program.eval(&RowInputs { inputs, filename: &file.name, number: row.index.into(), arena });
                result.ok().and_then(|result| field.converter.coerce(result.value, arena).ok())
            }
        };
        failed |= converted.is_none();
        last = converted.map_or(Value::Null, |(value, _)| value);
        values[field.slot?] = last;
    }
    (!last.is_null() || !failed).then_some(last)
}
