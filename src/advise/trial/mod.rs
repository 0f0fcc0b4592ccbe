//! Tries a formula: on values typed by hand, or on every row of a batch.

mod by_hand;
mod type_notes;

use serde::Serialize;

pub use by_hand::{Evaluation, InputReading, evaluate, label_clash};
pub use type_notes::TypeNote;

use crate::check::{CheckResult, Code, RowSet, Rule, ValidatedRow, Verdict, Visit};
use crate::read::Progress;
use crate::report::{Report, Row, cut};
use crate::stream::Field;
use crate::words::{count, number, quoted};
use crate::{Error, Result};

/// How many real rows a trial shows.
const SHOWN: usize = 40;

/// A formula tried on every row. `rows = skipped + errors + nulls + distinct + duplicates`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// All the records.
    pub rows: u64,
    /// Rows that are set aside whatever the formula gives: malformed ones, and those that lack a required value.
    pub skipped: u64,
    /// Rows on which it fails.
    pub errors: u64,
    /// Rows for which it gives null or only white space.
    pub nulls: u64,
    /// How many different results it gives.
    pub distinct: u64,
    /// Rows beyond the first with each result.
    pub duplicates: u64,
    /// What making it the key would change: `29 duplicates become 0`.
    pub as_key: String,
    /// Why it would be a poor key, or cannot be one.
    pub key_warnings: Vec<String>,
    /// The names of the fields that it reads.
    pub inputs: Vec<String>,
    /// Real rows: failures first, then nulls, then duplicates in their groups, then the rest.
    pub examples: Vec<TrialRow>,
}

/// A real row in a trial.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TrialRow {
    /// `row 12`, with its file's name if there are several.
    pub place: String,
    /// A value for each of [`Trial::inputs`].
    pub inputs: Vec<String>,
    /// The result, unless it is null.
    pub result: Option<String>,
    /// Why the formula failed.
    pub failure: Option<String>,
    /// Whether another row has the same result.
    pub repeated: bool,
}

/// Tries formulas on every row of a batch.
#[derive(Clone, Copy)]
pub struct FormulaTester<'a> {
    checked: &'a CheckResult,
}

impl<'a> FormulaTester<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    /// Tries a formula field on every row. It takes the place of any formula field of the same name.
    pub async fn try_formula(&self, field: &Field, progress: &dyn Progress) -> Result<Trial> {
        let mut stream = self.checked.stream().clone();
        if self.checked.plan().column_named(&field.name).is_some() {
            return Err(Error::in_field(
                &field.name,
                format!("{} is the name of a column. Give the formula a label of its own.", quoted(&field.name)),
            ));
        }
        *stream.field_mut(&field.name) = Field { required: false, ..field.clone() };
        stream.set_key(&field.name);
        let tried = self.checked.recheck(&stream, &[], progress).await?;
        let key = tried.plan().key.unwrap_or_default();

        let of_key = |rule| tried.findings().rows(|tally| tally.rule == rule && tally.field == Some(key));
        let (errors, mut nulls) = (of_key(Rule::FormulaError), of_key(Rule::NullKey));
        let sets_aside = |rule| match tried.plan().effect(rule).1 {
            Some(Code::NotNull) => rule == Rule::NullRequired,
            code => code == Some(Code::Unhandled),
        };
        let mut skipped = tried.findings().rows(|tally| sets_aside(tally.rule));
        skipped.remove_all(&nulls);
        nulls.remove_all(&errors);
        let (rows, duplicates) = (tried.summary().records, FormulaTester::new(&tried).repeated_rows());

        let (before, after) = (self.key_faults(), FormulaTester::new(&tried).key_faults());
        let mut as_key = match self.checked.plan().key {
            Some(_) => format!(
                "{} {} {}",
                count(before.0, "duplicate"),
                if before.0 == 1 { "becomes" } else { "become" },
                number(after.0)
            ),
            None => count(after.0, "duplicate"),
        };
        if before.1 + after.1 > 0 {
            as_key += &format!("; rows with no key go from {} to {}", number(before.1), number(after.1));
        }
        let overview = Report::new(&tried).overview();
        let notices = overview
            .notices
            .iter()
            .filter(|notice| notice.rule == Rule::UnstableKey)
            .map(|notice| notice.message.clone());
        let causes = overview.causes.iter().filter(|cause| matches!(cause.rule, Rule::AmbiguousKey | Rule::PartialKey));
        let refusal = stream.validate().err().map(|error| error.to_string());
        let key_warnings = refusal
            .into_iter()
            .chain(notices)
            .chain(causes.map(|cause| format!("{}. {}", cause.message, cause.fix)))
            .collect();

        let repeated = tried
            .collisions()
            .groups
            .iter()
            .flat_map(|group| tried.collisions().members(group).iter().copied().take(4));
        let well_formed =
            (0..tried.batch().records()).filter(|&row| tried.findings().verdict(row) < Verdict::Malformed);
        let mut listed = RowSet::default();
        let candidates = errors
            .iter()
            .take(SHOWN / 2)
            .chain(nulls.iter().take(SHOWN / 4))
            .chain(repeated.take(SHOWN / 2))
            .chain(well_formed);
        let shown: Vec<u32> = candidates
            .filter(|&row| {
                !listed.contains(row) && {
                    listed.insert(row);
                    true
                }
            })
            .take(SHOWN)
            .collect();

        let (skipped, errors, nulls) = (skipped.count(), errors.count(), nulls.count());
        let inputs =
            tried.plan().fields[key].reads().iter().map(|&read| tried.plan().fields[read].name.clone()).collect();
        let examples = FormulaTester::new(&tried).trial_rows(key, &shown, progress).await?;
        Ok(Trial {
            rows,
            skipped,
            errors,
            nulls,
            distinct: rows - skipped - errors - nulls - duplicates,
            duplicates,
            as_key,
            key_warnings,
            inputs,
            examples,
        })
    }

    fn repeated_rows(&self) -> u64 {
        self.checked
            .collisions()
            .groups
            .iter()
            .map(|group| self.checked.collisions().members(group).len() as u64 - 1)
            .sum()
    }

    /// How many rows lose their key to another, and how many have none.
    fn key_faults(&self) -> (u64, u64) {
        let rows =
            |rule| self.checked.findings().tally(rule, self.checked.plan().key).map_or(0, |tally| tally.rows.count());
        (rows(Rule::DuplicateKey), rows(Rule::NullKey))
    }

    async fn trial_rows(&self, key: usize, shown: &[u32], progress: &dyn Progress) -> Result<Vec<TrialRow>> {
        let mut sorted = shown.to_vec();
        sorted.sort_unstable();
        let (field, mut examples) = (&self.checked.plan().fields[key], Vec::new());
        let mut keep = |row: Row, visit: Visit, validated: &ValidatedRow| {
            let failed = row
                .findings
                .into_iter()
                .find(|finding| finding.rule == Rule::FormulaError && finding.field.as_ref() == Some(&field.name));
            let example = TrialRow {
                place: self.checked.batch().row_ref(visit.index).to_string(),
                inputs: field.reads().iter().map(|&read| cut(&validated.text(read))).collect(),
                result: (!validated.value(key).is_null()).then(|| cut(&validated.text(key))),
                failure: failed.map(|finding| finding.message),
                repeated: row.group.is_some(),
            };
            examples.push((shown.iter().position(|&index| index == visit.index), example));
            Ok(())
        };
        Report::new(self.checked).describe(&sorted, progress, &mut keep).await?;
        examples.sort_by_key(|(place, _)| *place);
        Ok(examples.into_iter().map(|(_, example)| example).collect())
    }
}
