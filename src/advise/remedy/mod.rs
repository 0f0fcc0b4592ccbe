//! Remedies for a cause or a notice. Each is a whole new stream, so to apply one is to check again with it, and to
//! undo it is to go back. What it repairs and what it harms are measured by that check, never estimated.

mod comparison;
mod effects;
pub(super) mod formulas;
mod proposals;
mod values;

use serde::Serialize;

use comparison::{Comparison, Scope};
pub use effects::{Effect, EffectExample, EffectKind, RewriteEffects, rewrite_effects};
use proposals::{Proposal, Subject};

use crate::Result;
use crate::check::{CheckResult, RowSet, RowValidator, Rule, Visit};
use crate::read::{FileFormat, Input, Progress};
use crate::report::Report;
use crate::stream::Stream;

/// How many of a cause's values suggest its remedies.
const STUDIED: usize = 200;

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
    /// A change to how Rowcall reads the file.
    Reading,
    /// A rule of the user's own, which only Rowcall checks.
    Rule,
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
    /// All that it does to the batch, the benefits first.
    pub effects: Vec<Effect>,
    /// The headline of the check with it. There is none for another encoding, which makes another text.
    pub headline: Option<String>,
    /// The stream with the remedy applied.
    pub stream: Stream,
}

/// The remedy for a file that has probably renamed its key. Without the key there is no check to measure it against.
pub async fn renamed_key(stream: &Stream, inputs: &[Input]) -> Result<Option<Remedy>> {
    let tables = stream.open(inputs).await?;
    let mut renamable = tables.iter().filter(|table| table.input.packing.format() != FileFormat::Parquet);
    let rewrite = renamable.find_map(|table| stream.key_rename(&table.layout.headers));
    Ok(rewrite.map(|rewrite| Proposal::of_rewrite(stream, rewrite).into()))
}

impl From<Proposal> for Remedy {
    /// With nothing measured yet.
    fn from(Proposal { title, how, paste, stream, .. }: Proposal) -> Self {
        Self { title, how, paste, repairs: (0, 0), effects: Vec::new(), headline: None, stream }
    }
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

    /// The remedies for the cause or notice with this rule and field, the least harmful first. There may be none.
    pub async fn find(&self, rule: Rule, field: Option<&str>, progress: &dyn Progress) -> Result<Vec<Remedy>> {
        let checked = self.checked;
        let column = field.and_then(|name| checked.plan().field_named(name));
        let row_rule = if rule == Rule::WrongDateOrder { Rule::BadDate } else { rule };
        let rows =
            checked.findings().rows(|tally| tally.rule == row_rule && (column.is_none() || tally.field == column));
        let values = self.sample(&rows, column, progress).await?;
        let subject = Subject { checked, rule, row_rule, column, rows, values };

        let mut remedies = Vec::new();
        let is_possible =
            |Proposal { stream, .. }: &Proposal| stream.validate().is_ok() && checked.takes_rewrites_of(stream);
        for proposal in subject.proposals(progress).await?.into_iter().filter(is_possible) {
            remedies.push((proposal.leads, self.measure(proposal, Some(&subject), progress).await?));
        }
        remedies.retain(|(_, remedy)| !matches!(remedy.repairs, (0, 1..)));
        remedies.sort_by_key(|(leads, remedy)| (!leads, effects::harm(&remedy.effects)));
        Ok(remedies.into_iter().map(|(_, remedy)| remedy).collect())
    }

    /// The obvious rules that the stream lacks. The effects of each are the rows that break it.
    pub async fn suggest_rules(&self, progress: &dyn Progress) -> Result<Vec<Remedy>> {
        let mut suggestions = Vec::new();
        for proposal in proposals::own_rules::suggest(self.checked.stream()) {
            suggestions.push(self.measure(proposal, None, progress).await?);
        }
        Ok(suggestions)
    }

    async fn measure(
        &self,
        proposal: Proposal,
        subject: Option<&Subject<'_>>,
        progress: &dyn Progress,
    ) -> Result<Remedy> {
        let remedy = Remedy::from(proposal);
        // Only the caller holds the file's bytes, and can decode them in another way.
        if remedy.how == How::Reading {
            return Ok(remedy);
        }
        let earlier = self.checked.earlier().map(CheckResult::inputs).unwrap_or_default();
        let after = self.checked.recheck(&remedy.stream, &earlier, progress).await?;
        let comparison = Comparison::new(self.checked, &after, progress).await?;

        let repairs = |subject: &Subject| {
            let mut repaired = subject.rows.clone();
            repaired.remove_all(&match subject.column.and_then(|column| comparison.successor(column)) {
                Some(field) => values::remaining(&after, subject.row_rule, field),
                None => after.findings().rows(|tally| tally.rule == subject.row_rule),
            });
            repaired.remove_all(&comparison.broken);
            (repaired.count(), subject.rows.count())
        };
        Ok(Remedy {
            repairs: subject.map(repairs).unwrap_or_default(),
            effects: comparison.effects(Scope::All, progress).await?,
            headline: Some(Report::new(&after).overview().headline),
            ..remedy
        })
    }

    /// The date pattern that best fits the values of a column, going by some from all through the batch.
    pub async fn guess_pattern(&self, column: &str, progress: &dyn Progress) -> Result<Option<String>> {
        let rows = (0..self.checked.batch().records()).collect();
        let values = self.sample(&rows, self.checked.plan().field_named(column), progress).await?;
        let filled: Vec<&str> = values.iter().map(|value| value.trim()).filter(|value| !value.is_empty()).collect();
        Ok(crate::stream::guess_pattern(&filled))
    }

    /// A column's cells in up to [`STUDIED`] of `rows`, evenly spread.
    async fn sample(&self, rows: &RowSet, column: Option<usize>, progress: &dyn Progress) -> Result<Vec<String>> {
        let Some(column) = column else { return Ok(Vec::new()) };
        let rows: Vec<u32> = rows.iter().step_by((rows.count() as usize).div_ceil(STUDIED).max(1)).collect();
        let (mut validator, mut cells) = (RowValidator::new(self.checked.plan()), Vec::new());
        let mut keep = |visit: Visit| {
            cells.push(validator.columns(visit).get(column).to_owned());
            Ok(())
        };
        self.checked.batch().visit(&rows, progress, &mut keep).await?;
        Ok(cells)
    }
}
