//! Remedies for a cause or a notice. Each is a whole new stream, so to apply one is to check again with it, and to
//! undo it is to go back. What it repairs is measured by that very check, never estimated.

use serde::Serialize;

use super::proposals::{Proposal, Subject};
use crate::Result;
use crate::check::{CheckResult, Outcome, RowSet, RowValidator, Rule, Severity, Tally, Visit};
use crate::read::Progress;
use crate::report::cut;
use crate::stream::{Stream, guess_pattern};

/// How many of a cause's values are looked at to think of remedies, and how many are previewed.
const STUDIED: usize = 200;
const PREVIEWED: usize = 4;

/// Where a remedy takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum How {
    /// A setting to change in Data 360. The file stays as it is.
    Setting,
    /// A formula field to add in Data 360. The file stays as it is.
    Formula,
    /// A change to the download.
    Rewrite,
}

/// A way to put a cause or a notice right.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Remedy {
    /// What it does, as a short instruction.
    pub title: String,
    /// Where it takes effect.
    pub how: How,
    /// The pattern or formula to paste into Data 360.
    pub paste: Option<String>,
    /// How many of the cause's rows it repairs, and how many there are. Both are zero for a notice with no rows.
    pub repairs: (u64, u64),
    /// How many rows load whole now and would not afterwards.
    pub breaks: u64,
    /// A few repaired values.
    pub preview: Vec<Preview>,
    /// The stream with the remedy applied.
    pub stream: Stream,
}

/// A value before and after a remedy.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Preview {
    /// `row 12`, with its file's name if there are several.
    pub place: String,
    /// The cell as it is.
    pub before: String,
    /// The value that would load. `None` if the row is left out.
    pub after: Option<String>,
}

/// Finds remedies for what a check found, and measures each.
#[derive(Clone, Copy)]
pub struct Remedies<'a> {
    checked: &'a CheckResult,
}

impl<'a> Remedies<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    /// The remedies for the cause or notice with this rule and field, the best first. There may be none.
    pub async fn find(&self, rule: Rule, field: Option<&str>, progress: &dyn Progress) -> Result<Vec<Remedy>> {
        let column = field.and_then(|name| self.checked.plan().field_named(name));
        let row_rule = if rule == Rule::WrongDateOrder { Rule::BadDate } else { rule };
        let rows =
            self.checked.findings().rows(|tally| tally.rule == row_rule && (column.is_none() || tally.field == column));
        let studied: Vec<u32> = rows.iter().step_by((rows.count() as usize).div_ceil(STUDIED).max(1)).collect();
        let values = self.texts(&studied, column, false, progress).await?;

        let mut remedies = Vec::new();
        for Proposal { title, how, paste, stream, result } in
            (Subject { checked: self.checked, rule, column, rows: &rows, values: &values }).proposals()
        {
            let mut remedy =
                Remedy { title, how, paste, repairs: (0, rows.count()), breaks: 0, preview: Vec::new(), stream };
            if remedy.stream.validate().is_err() {
                continue;
            }
            // Another encoding is another text, which only whoever holds the file's bytes can make.
            if remedy.stream.file != self.checked.stream().file {
                remedies.push(Remedy { repairs: (0, 0), ..remedy });
                continue;
            }
            let earlier = self.checked.earlier().map(CheckResult::inputs).unwrap_or_default();
            let after = self.checked.recheck(&remedy.stream, &earlier, progress).await?;
            let result = result.as_deref().or(field).and_then(|name| after.plan().field_named(name));

            let converts = |tally: &Tally| {
                tally.rule.info().severity == Severity::Problem
                    && !matches!(tally.rule, Rule::DuplicateKey | Rule::StaleUpdate)
            };
            let remains = |tally: &Tally| {
                (column.is_none() || tally.field == result)
                    && (tally.rule == row_rule || column.is_some() && converts(tally))
            };
            let mut repaired: RowSet = rows.clone();
            repaired.remove_all(&after.findings().rows(remains));
            remedy.repairs.0 = repaired.count();
            let breaks = |&row: &u32| {
                self.checked.outcome(row) == Outcome::Loads
                    && !matches!(after.outcome(row), Outcome::Loads | Outcome::Removed)
            };
            remedy.breaks = (0..self.checked.batch().records()).filter(breaks).count() as u64;

            let shown: Vec<u32> = repaired.iter().take(PREVIEWED).collect();
            let (befores, afters) = (
                self.texts(&shown, column, false, progress).await?,
                Remedies::new(&after).texts(&shown, result, true, progress).await?,
            );
            for ((row, before), text) in shown.into_iter().zip(befores).zip(afters) {
                remedy.preview.push(Preview {
                    place: self.checked.batch().name_row(row),
                    before,
                    after: (after.outcome(row) != Outcome::Removed).then_some(text),
                });
            }
            if remedy.repairs.0 > 0 || remedy.repairs.1 == 0 {
                remedies.push(remedy);
            }
        }
        Ok(remedies)
    }

    /// The date pattern that best fits the values of a column, going by some from all through the batch.
    pub async fn guess_pattern(&self, column: &str, progress: &dyn Progress) -> Result<Option<String>> {
        let Some(field) = self.checked.plan().field_named(column) else { return Ok(None) };
        let records = self.checked.batch().records();
        let rows: Vec<u32> = (0..records).step_by((records as usize).div_ceil(STUDIED).max(1)).collect();
        let values = self.texts(&rows, Some(field), false, progress).await?;
        Ok(guess_pattern(
            &values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()).collect::<Vec<_>>(),
        ))
    }

    /// A field's text in each of `rows`, or with no field the whole row's. If `converted`, as it would load.
    async fn texts(
        &self,
        rows: &[u32],
        field: Option<usize>,
        converted: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<String>> {
        let (mut validator, mut texts) = (RowValidator::new(self.checked.plan()), Vec::new());
        let mut keep = |visit: Visit| {
            let row = validator.row(visit, &mut |_| {})?;
            let text =
                field.map_or_else(|| row.columns.cells.iter().collect::<Vec<_>>().join(", "), |field| row.text(field));
            let column = field.and_then(|field| self.checked.plan().columns().get(field)).filter(|_| converted);
            let value =
                column.and_then(|column| column.converter.convert(&text).ok()).map(|(value, _)| value.to_string());
            texts.push(cut(value.as_deref().unwrap_or(&text)));
            Ok(())
        };
        self.checked.batch().visit(rows, progress, &mut keep).await?;
        Ok(texts)
    }
}
