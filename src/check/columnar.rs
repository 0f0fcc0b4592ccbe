//! Validates the records of the pass, a run at a time.
//!
//! Most runs are gone through by column, each in a tight loop that only picks out the cells that must be validated in full.

use super::keys::Keys;
use super::plain_rows::PlainRows;
use super::rewrite::Rewriter;
use super::{ColumnFacts, FindingIndex, Plan, RecordBatch, RowSet, RowValidator, Verdict, Visit, numbers};
use crate::Result;
use crate::bits::ones;
use crate::read::Grid;
use crate::rules::{Diagnostic, Rule, text};
use crate::value::simd::transpose::Transposed;

pub(super) struct ColumnarPass<'p> {
    pub plan: &'p Plan,
    validator: RowValidator<'p>,
    /// By file.
    plain_rows: Vec<Option<PlainRows<'p>>>,
    transposed: Transposed,
    pub gathered: Gathered,
}

/// What has been learnt of the rows so far.
pub(super) struct Gathered {
    pub findings: FindingIndex,
    pub keys: Keys,
    pub columns: Vec<ColumnFacts>,
    /// Whether a failing number may have a decimal comma.
    pub doubts_numbers: bool,
}

impl<'p> ColumnarPass<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self {
            plan,
            validator: RowValidator::new(plan),
            plain_rows: plan.files.iter().map(|file| PlainRows::of(plan, file)).collect(),
            transposed: Transposed::default(),
            gathered: Gathered {
                findings: FindingIndex::new(plan.fields.len()),
                keys: Keys::default(),
                columns: ColumnFacts::for_plan(plan),
                doubts_numbers: false,
            },
        }
    }

    /// Validates the next records. `rewriter` holds their cells once they are rewritten.
    #[inline(never)]
    pub fn take(&mut self, records: RecordBatch, rewriter: &mut Rewriter) -> Result<()> {
        let (file, run) = (&self.plan.files[records.file], records.run);
        if run.is_plain() && run.grid.width == file.width && !text::has_odd_characters(run.raw, file.delimiter) {
            let grid = rewriter.grid(file, run.grid);
            if !file.sets_aside_any(&grid) {
                return self.by_column(records, &grid);
            }
        }
        records.visit_all(|visit| self.by_row(visit))
    }

    /// Validates the next records, and passes over those that are `replaced`.
    pub fn take_except(&mut self, records: RecordBatch, replaced: &RowSet) -> Result<()> {
        records.visit_all(|visit| {
            if !replaced.contains(visit.index) {
                return self.by_row(visit);
            }
            self.gathered.findings.extend(&[Verdict::Removed]);
            self.gathered.keys.push(self.plan, &self.validator.skipped(visit));
            Ok(())
        })
    }

    fn by_row(&mut self, visit: Visit) -> Result<()> {
        let row = self.validator.row(visit, &mut self.gathered.noting(visit.index))?;
        self.gathered.findings.extend(&[row.verdict]);
        self.gathered.keys.push(self.plan, &row);
        if row.verdict < Verdict::Malformed {
            self.gathered
                .columns
                .iter_mut()
                .for_each(|facts| facts.observe(self.plan, visit.file, &row.columns.cells.grid()));
        }
        Ok(())
    }

    fn by_column(&mut self, records: RecordBatch, grid: &Grid) -> Result<()> {
        let (plan, RecordBatch { file, first, .. }) = (self.plan, records);
        let verdicts = &mut [Verdict::Loads; Grid::MAX_ROWS][..grid.rows];
        if records.run.multiline_rows() != 0 {
            self.line_breaks(records, grid);
        }
        // A bit for each row that the validator must finish.
        let mut unusual = 0;
        for cell_check in &plan.files[file].cell_checks {
            for row in ones(cell_check.suspects(grid, &mut self.transposed)) {
                let mut note = self.gathered.noting(first + row as u32);
                let verdict = self.validator.cell_check(cell_check, grid.get(row, cell_check.place), &mut note);
                verdicts[row] = verdicts[row].max(verdict);
                unusual |= u64::from(verdict >= Verdict::Null) << row;
            }
        }
        if plan.slots > 0 || !plan.user_rules.is_empty() {
            unusual |=
                self.plain_rows[file].as_ref().map_or(grid.all(), |plain| plain.suspects(grid, &mut self.transposed));
            let mut row = 0;
            while row < grid.rows {
                let plain_rows = row..grid.rows.min(row + (unusual >> row).trailing_zeros() as usize);
                if let Some(plain) = &mut self.plain_rows[file] {
                    row = plain.record_all(grid, plain_rows, &mut self.gathered.keys);
                }
                if let Some(verdict) = verdicts.get_mut(row) {
                    *verdict = self.rest(records, grid, row, *verdict)?;
                }
                row += 1;
            }
        }
        self.gathered.findings.extend(verdicts);
        self.gathered.columns.iter_mut().for_each(|facts| facts.observe(plan, file, grid));
        Ok(())
    }

    /// Notes the line breaks inside values. In a column of notes that is every few rows, so once a column's cause has
    /// its examples, and no rewrite could remove a break, only the row is added.
    #[inline(never)]
    fn line_breaks(&mut self, records: RecordBatch, grid: &Grid) {
        let file = &self.plan.files[records.file];
        for row in ones(records.run.multiline_rows()) {
            let index = records.first + row as u32;
            if let &[(place, _)] = records.run.marks(row)
                && file.rewrites.is_empty()
                && !file.is_problem_file
                && let Some(rows) =
                    self.gathered.findings.settled_rows(Rule::MultilineValue, file.columns.get(place).copied())
            {
                rows.insert(index);
            } else {
                records
                    .visit(row, |visit| self.validator.marks(visit, grid.row(row), &mut self.gathered.noting(index)));
            }
        }
    }

    /// Works out the values, formulas and key of a row whose other cells have given `verdict`.
    #[inline(never)]
    fn rest(&mut self, records: RecordBatch, grid: &Grid, row: usize, verdict: Verdict) -> Result<Verdict> {
        records.visit(row, |visit| {
            let row = self.validator.rest(visit, grid.row(row), verdict, &mut self.gathered.noting(visit.index))?;
            self.gathered.keys.push(self.plan, &row);
            Ok(row.verdict)
        })
    }
}

impl Gathered {
    /// Records the findings of a row.
    #[inline]
    fn noting(&mut self, row: u32) -> impl FnMut(Diagnostic) {
        move |finding| {
            self.doubts_numbers = self.doubts_numbers || numbers::suggests_decimal_commas(&finding);
            self.findings.note(row, &finding);
        }
    }

    /// Adds what was learnt of the next rows, which were numbered from zero.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, Self { findings, keys, columns, doubts_numbers }: Self) {
        self.findings.append(findings);
        self.keys.append(&keys);
        self.columns.iter_mut().zip(columns).for_each(|(facts, later)| facts.append(later));
        self.doubts_numbers |= doubts_numbers;
    }
}
