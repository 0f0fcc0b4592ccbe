//! Checks a batch again after a change to a few columns, by going through those alone.
//!
//! That is enough if nothing else reads them: no key, formula or rule of the user's, and no rewrite that removes rows.
//! Their cells can then only make a row partial, which changes nothing for any other row.

use super::columnar::{ColumnarPass, Gathered};
use super::handover::Settled;
use super::{
    CheckResult, Code, FindingIndex, Job, Plan, RecordBatch, Rewriter, RowSet, RowValidator, Rule, Verdict, rewrite,
};
use crate::Result;
use crate::read::{FileFormat, Progress};
use crate::rules::Diagnostic;
use crate::stream::{Action, Field, Rewrite, Stream};

impl CheckResult {
    /// As [`Self::new`], for the same files. It keeps what it can of this result.
    pub(crate) async fn revise(&self, job: Job<'_>, fixed: bool, progress: &dyn Progress) -> Result<Self> {
        let (then, now) = (self.plan.now, job.now);
        let is_same_time = then == now || then.day() == now.day() && !self.plan.is_unstable();
        if job.earlier.is_empty()
            && self.changes.is_none()
            && is_same_time
            && self.plan.stream.without_column_settings() == job.stream.without_column_settings()
        {
            if fixed {
                rewrite::check_patterns(job.stream)?;
            }
            let plan = Plan::new(job.stream, &self.batch.tables, fixed, job.now)?;
            if let Some(changed) = self.plan.changed_columns(&plan) {
                return self.revise_columns(plan, &changed, progress).await;
            }
        }
        Self::new(job, fixed, progress).await
    }

    async fn revise_columns(&self, plan: Plan, changed: &[usize], progress: &dyn Progress) -> Result<Self> {
        let (batch, mut findings) = (self.batch.clone(), self.findings.clone());
        let (mut columns, mut doubts_numbers) = (self.columns.clone(), self.doubts_numbers);
        if !changed.is_empty() {
            let removed = (0..batch.records()).filter(|&row| self.findings.verdict(row) == Verdict::Removed).collect();
            let gathered = self.gather(&plan, changed, &removed, progress).await?;
            findings.replace(gathered.findings, |rule, field| {
                rule == Rule::NullKey || field.is_some_and(|field| changed.contains(&field))
            });
            findings.remove(&removed);
            findings.set_failed(&findings.rows(|tally| plan.effect(tally.rule).1 == Some(Code::Transform)));
            (columns, doubts_numbers) = (gathered.columns, doubts_numbers || gathered.doubts_numbers);
        }
        let (collisions, non_data) = (self.collisions.for_other_values(), self.non_data.clone());
        Settled { batch, findings, collisions, non_data, doubts_numbers }.complete(plan, columns, progress).await
    }

    /// The findings of the `changed` columns under `plan`, and of the null keys.
    async fn gather(
        &self,
        plan: &Plan,
        changed: &[usize],
        removed: &RowSet,
        progress: &dyn Progress,
    ) -> Result<Gathered> {
        let mut narrow = Plan::new(&plan.stream, &self.batch.tables, plan.fixed, plan.now)?;
        narrow.check_only(changed);
        let (mut pass, mut rewriter, mut validator) =
            (ColumnarPass::new(&narrow), Rewriter::default(), RowValidator::new(plan));
        // The key may be a formula field, which the narrow plan lacks.
        pass.gathered.findings = FindingIndex::new(plan.fields.len());
        // A null key is explained by whether the whole row is empty, which a rewrite can change.
        let mut null_keys: RowSet = self.findings.rows(|tally| tally.rule == Rule::NullKey);
        null_keys.add_all(removed);
        let mut null_keys = null_keys.iter().peekable();

        let mut take = |records: RecordBatch| {
            pass.take(records, &mut rewriter)?;
            while let Some(row) = null_keys.next_if(|row| row - records.first < records.run.grid.rows as u32) {
                let mut note = |finding: Diagnostic| {
                    if finding.rule() == Rule::NullKey {
                        pass.gathered.findings.note(row, &finding);
                    }
                };
                records.visit((row - records.first) as usize, |visit| validator.row(visit, &mut note).map(drop))?;
            }
            Ok(())
        };
        self.batch.visit_record_batches(progress, &mut take).await?;
        Ok(pass.gathered)
    }
}

impl Stream {
    /// Without its columns' types, patterns and rewrites of values, and without the marks of what was guessed.
    fn without_column_settings(&self) -> Self {
        let bare = |field: &Field| Field { kind: Default::default(), format: None, guessed: false, ..field.clone() };
        Self {
            fields: self.fields.iter().map(bare).collect(),
            rewrites: self.rewrites.iter().filter(|rewrite| !changes_values(rewrite)).cloned().collect(),
            name_guessed: false,
            key_guessed: false,
            ..self.clone()
        }
    }
}

fn changes_values(rewrite: &Rewrite) -> bool {
    rewrite.field.is_some() && rewrite.action != Action::Rename
}

impl Plan {
    /// The fields that `other` converts or rewrites otherwise, unless that could affect more than their own cells.
    fn changed_columns(&self, other: &Self) -> Option<Vec<usize>> {
        let differs = |&place: &usize| {
            let (own, others) = (&self.fields[place], &other.fields[place]);
            (own.kind, &own.format, &own.overridden) != (others.kind, &others.format, &others.overridden)
                || !self.rewrites_of(&own.name).eq(other.rewrites_of(&own.name))
        };
        let changed: Vec<usize> = (0..self.fields.len()).filter(differs).collect();
        let stands_alone = |&place: &usize| self.fields[place].slot.is_none() && self.fields[place].required.is_none();
        let applies_same = self.fixed == other.fixed || self.stream.rewrites.iter().all(changes_values);
        let removes_by_value =
            [Action::DropBlankRows, Action::DropCopies].into_iter().any(|action| self.rewrites_with(action));
        let is_plain = self.format == FileFormat::Csv && !self.files.iter().any(|file| file.is_problem_file);
        (changed.iter().all(stands_alone) && applies_same && !removes_by_value && is_plain).then_some(changed)
    }

    /// The rewrites that this version applies to a column's values.
    pub(super) fn rewrites_of(&self, column: &str) -> impl Iterator<Item = &Rewrite> {
        self.stream
            .rewrites
            .iter()
            .filter(move |rewrite| self.fixed && changes_values(rewrite) && rewrite.field.as_deref() == Some(column))
    }

    /// Leaves nothing to work out but the cells of `columns`.
    fn check_only(&mut self, columns: &[usize]) {
        self.fields.truncate(self.columns().len());
        self.formulas.clear();
        (self.key, self.slots, self.user_rules) = (None, 0, Default::default());
        for file in &mut self.files {
            file.kept.clear();
            file.cell_checks.retain(|check| columns.contains(&check.column));
        }
    }
}
