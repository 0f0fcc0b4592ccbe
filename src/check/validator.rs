//! Validates one record without looking at any other. After the first rows it allocates nothing.

use bumpalo::Bump;

use super::file_plan::{CellCheck, FilePlan};
use super::row_state::RowState;
use super::user_rules::RowValues;
use super::{Plan, PlannedField, Verdict, Visit, rewrite::Rewriter};
use crate::Result;
use crate::read::Cells;
use crate::rules::{Diagnostic, text};
use crate::value::{FieldType, Value};

/// Validates records under a plan.
pub struct RowValidator<'p> {
    plan: &'p Plan,
    arena: Bump,
    rewriter: Rewriter,
}

/// A record's cells by column, after any rewrites.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    pub cells: Cells<'a>,
    places: &'a [Option<usize>],
}

/// A record with its verdict and values.
pub struct ValidatedRow<'a> {
    pub verdict: Verdict,
    pub columns: Columns<'a>,
    /// The key, if the row competes for one.
    pub key: Option<Value<'a>>,
    fields: &'a [PlannedField],
    /// By slot. Empty for a malformed row.
    values: &'a [Value<'a>],
}

impl<'a> Columns<'a> {
    /// A column's cell: empty if the file lacks the column.
    #[inline]
    pub fn get(&self, column: usize) -> &'a str {
        self.places.get(column).copied().flatten().map_or("", |place| self.cells.get(place))
    }

    pub fn iter(self) -> impl Iterator<Item = &'a str> {
        (0..self.places.len()).map(move |column| self.get(column))
    }
}

impl<'a> ValidatedRow<'a> {
    /// A row with no key and no values.
    #[inline]
    fn new(plan: &'a Plan, file: &'a FilePlan, cells: Cells<'a>, verdict: Verdict) -> Self {
        Self { verdict, columns: Columns { cells, places: &file.places }, key: None, fields: &plan.fields, values: &[] }
    }

    /// The value of a field that has a slot.
    #[inline]
    pub fn value(&self, field: usize) -> Value<'a> {
        self.fields[field].slot.and_then(|slot| self.values.get(slot)).copied().unwrap_or_default()
    }

    /// A column's cell, or a formula's result as text.
    pub fn text(&self, field: usize) -> String {
        if self.fields[field].program.is_some() {
            self.value(field).to_string()
        } else {
            self.columns.get(field).to_owned()
        }
    }
}

impl<'p> RowValidator<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self { plan, arena: Bump::new(), rewriter: Rewriter::default() }
    }

    /// A record's cells, without validating them.
    pub fn columns<'a>(&'a mut self, visit: Visit<'a>) -> Columns<'a> {
        let file = &self.plan.files[visit.file];
        Columns { cells: self.rewriter.cells(file, visit.record), places: &file.places }
    }

    /// A record that is left out without being validated.
    pub(super) fn skipped<'a>(&'a self, visit: Visit<'a>) -> ValidatedRow<'a> {
        ValidatedRow::new(self.plan, &self.plan.files[visit.file], visit.record.cells, Verdict::Removed)
    }

    /// Tells `found` of each fault in a record. It fails only where Rowcall cannot work a formula out.
    pub fn row<'a>(&'a mut self, visit: Visit<'a>, found: &mut dyn FnMut(Diagnostic)) -> Result<ValidatedRow<'a>> {
        self.arena.reset();
        let (plan, file, record) = (self.plan, &self.plan.files[visit.file], visit.record);
        let cells = self.rewriter.cells(file, record);
        let mut row = RowState::new(plan, &self.arena, found, Verdict::Loads);
        if record.broken.is_none() && file.drops(cells) {
            return Ok(ValidatedRow::new(plan, file, cells, Verdict::Removed));
        }
        row.marks(file, record, cells);
        if record.broken.is_some() || record.cells.count() != file.width || file.stays_malformed(cells) {
            row.malformed(file, record);
            return Ok(ValidatedRow::new(plan, file, cells, Verdict::Malformed));
        }
        let refusal = match &file.json {
            Some(json) => json.check(plan, record.cells, cells, row.found),
            None if file.returns_records => super::json::check_returned(plan, &file.columns, cells, row.found),
            None => None,
        };
        if refusal == Some(Verdict::Malformed) {
            return Ok(ValidatedRow::new(plan, file, cells, Verdict::Malformed));
        }
        row.odd_characters(file, record, cells);
        let row = work_out(row, visit, cells, &file.cell_checks)?;
        Ok(if let Some(verdict) = refusal { ValidatedRow { verdict, key: None, ..row } } else { row })
    }

    /// For a record that is well formed and stays in the file, tells `found` what the reader noticed of its `cells`.
    pub(super) fn marks(&self, visit: Visit, cells: Cells, found: &mut dyn FnMut(Diagnostic)) {
        RowState::new(self.plan, &self.arena, found, Verdict::Loads).marks(
            &self.plan.files[visit.file],
            visit.record,
            cells,
        );
    }

    /// For such a record, the verdict on one cell.
    #[inline]
    pub(super) fn cell_check(&self, cell_check: &CellCheck, cell: &str, found: &mut dyn FnMut(Diagnostic)) -> Verdict {
        let mut row = RowState::new(self.plan, &self.arena, found, Verdict::Loads);
        row.cell(cell_check.column, cell, &mut []);
        row.verdict
    }

    /// For such a record, validates the rest of its `cells`, once its cell checks have given `verdict`.
    #[inline]
    pub(super) fn rest<'a>(
        &'a mut self,
        visit: Visit,
        cells: Cells<'a>,
        verdict: Verdict,
        found: &mut dyn FnMut(Diagnostic),
    ) -> Result<ValidatedRow<'a>> {
        self.arena.reset();
        work_out(RowState::new(self.plan, &self.arena, found, verdict), visit, cells, &[])
    }
}

/// Validates the cells of a well-formed record that have a slot or are among `cell_checks`, then its formulas and its key.
#[inline(always)]
fn work_out<'a>(
    mut row: RowState<'a, '_>,
    visit: Visit,
    cells: Cells<'a>,
    cell_checks: &[CellCheck],
) -> Result<ValidatedRow<'a>> {
    let (plan, file) = (row.plan, &row.plan.files[visit.file]);
    let values = row.arena.alloc_slice_fill_copy(plan.slots, Value::Null);
    for &CellCheck { column, place, .. } in &file.kept {
        let (field, cell) = (&plan.fields[column], cells.get(place));
        match field.slot {
            Some(slot)
                if field.kind == FieldType::Text
                    && !cell.is_empty()
                    && text::cell_warning(cell, field.text).is_none() =>
            {
                values[slot] = Value::Text(cell)
            }
            _ => row.cell(column, cell, values),
        }
    }
    for cell_check in cell_checks {
        row.cell(cell_check.column, cells.get(cell_check.place), values);
    }
    for &field in &plan.formulas {
        row.formula(field, visit, values)?;
    }
    if !plan.user_rules.is_empty() {
        let cell = |field: usize| Some(file.places.get(field)?.map_or("", |place| cells.get(place)));
        plan.user_rules.run(&RowValues { plan, visit, arena: row.arena, values, cell: &cell }, row.found)?;
    }
    let key = plan.key.and_then(|key| row.key(key, values, cells)).filter(|_| row.verdict < Verdict::Null);
    Ok(ValidatedRow { key, values, ..ValidatedRow::new(plan, file, cells, row.verdict) })
}
