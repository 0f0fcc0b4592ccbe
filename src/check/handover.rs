//! A finished check as bytes, so that another worker can have it without reading the rows again.
//!
//! The bytes are for the same build of Rowcall, and are never stored.

use serde::Deserialize;

use super::date_columns::Observed;
use super::non_data::NonData;
use super::{Batch, Check, CheckResult, Collisions, ColumnFacts, FindingIndex, Job, Plan, Rule};
use super::{collisions, guesses, non_data, numbers, pass};
use crate::read::Progress;
use crate::value::Instant;
use crate::{Error, Result};

/// What the pass and the search for duplicates leave of a batch that has no problem file.
#[derive(Deserialize)]
pub(super) struct Settled {
    pub batch: Batch,
    pub findings: FindingIndex,
    pub collisions: Collisions,
    pub non_data: NonData,
    pub doubts_numbers: bool,
}

/// One version of a batch.
#[derive(Deserialize)]
struct Handed {
    now_millis: i64,
    settled: Settled,
    columns: Vec<Observed>,
}

impl Settled {
    /// Adds what is decided after the pass, which reads the rows again only where a sample raises a doubt.
    pub async fn complete(self, plan: Plan, columns: Vec<ColumnFacts>, progress: &dyn Progress) -> Result<CheckResult> {
        let Self { batch, mut findings, collisions, non_data, doubts_numbers } = self;
        findings.forget(|rule| rule == Rule::AmbiguousNumber);
        let numbers = numbers::flag_ambiguous(&plan, &batch, &mut findings, doubts_numbers, progress).await?;
        findings.forget(|rule| plan.rule_settings.is_off(rule));
        let (changes, doubts, returned) = Default::default();
        let checked = CheckResult {
            plan,
            batch,
            findings,
            collisions,
            columns,
            changes,
            doubts,
            doubts_numbers,
            non_data,
            numbers,
            returned,
        };
        Ok(CheckResult { doubts: guesses::Doubts::find(&checked, progress).await?, ..checked })
    }
}

impl Check {
    /// Its bytes, unless it was checked against an earlier load or has a problem file.
    pub fn hand_over(&self) -> Option<Vec<u8>> {
        let version = |checked: &CheckResult| {
            let CheckResult { plan, batch, findings, collisions, non_data, doubts_numbers, .. } = checked;
            let columns: Vec<Observed> = checked.columns.iter().map(ColumnFacts::observed).collect();
            // A tuple is written as the struct with the same fields is, and spares a copy of each.
            let version = (plan.now.micros() / 1000, (batch, findings, collisions, non_data, doubts_numbers), columns);
            let is_alone = checked.changes.is_none() && !plan.files.iter().any(|file| file.is_problem_file);
            is_alone.then(|| postcard::to_allocvec(&version).ok())?
        };
        let mut bytes = version(&self.original)?;
        if let Some(fixed) = &self.fixed {
            bytes.append(&mut version(fixed)?);
        }
        Some(bytes)
    }

    /// The check that [handed over](Self::hand_over) these bytes. `job` must be the one that it was made from.
    pub async fn take_over(bytes: &[u8], job: Job<'_>, progress: &dyn Progress) -> Result<Self> {
        let rest = std::cell::Cell::new(bytes);
        let version = async |fixed| {
            let (Handed { now_millis, mut settled, columns }, after) = postcard::take_from_bytes(rest.get())
                .map_err(|error| Error::Refused(format!("The check could not be handed over: {error}.")))?;
            rest.set(after);
            let (plan, tables) =
                pass::prepare(Job { now: Instant::from_millis(now_millis), ..job }, fixed, progress).await?;
            settled.batch.tables = tables;
            settled.findings.explain_by(|rule| collisions::explanation(rule).or(non_data::explanation(rule)));
            let observed = ColumnFacts::for_plan(&plan).into_iter().zip(columns);
            let columns = observed.map(|(facts, observed)| facts.with_observed(observed)).collect();
            settled.complete(plan, columns, progress).await
        };
        Self::of(job, version).await
    }
}
