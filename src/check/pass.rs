//! The one pass over a batch, and what follows from it once every row has been seen.

use super::columnar::ColumnarPass;
use super::keys::Keys;
use super::{Batch, CheckResult, Collisions, Job, Plan, RecordBatch, Rewriter, Rule, totals};
use crate::evidence::Evidence;
use crate::read::Progress;
use crate::rules::Diagnostic;
use crate::rules::non_data::NonDataArgs;
use crate::stream::Action;
use crate::{Error, Result};

/// Checks a batch on its own. The keys are given apart: they are large, and needed only against an earlier load.
pub(super) async fn run(
    job: Job<'_>,
    fixed: bool,
    progress: &dyn Progress,
    observer: &mut dyn FnMut(&Plan, RecordBatch),
) -> Result<(CheckResult, Keys)> {
    if job.inputs.is_empty() {
        return Err(Error::Refused("There is no file to check.".into()));
    }
    let tables = job.stream.open(job.inputs).await?;
    let plan = Plan::new(job.stream, &tables, fixed, job.now)?;

    let (mut pass, mut rewriter) = (ColumnarPass::new(&plan), Rewriter::default());
    let mut take = |records: RecordBatch| {
        observer(&plan, records);
        pass.take(records, &mut rewriter)
    };
    let batch = Batch::scan(tables, progress, &mut take).await?;
    let ColumnarPass { mut findings, mut keys, mut columns, .. } = pass;

    columns.iter_mut().for_each(|facts| facts.finish(&plan, &mut findings));
    let totals = totals::find(&batch, progress).await?;
    if plan.rewrites_with(Action::DropTotals) {
        findings.remove(&totals);
        totals.iter().for_each(|row| keys.forget(row));
    } else {
        for row in totals.iter() {
            findings.note_in_context(row, Rule::TotalRow, None, Evidence::Assumed, |_, _, text| {
                Diagnostic::new(NonDataArgs::TotalRow { text })
            });
        }
    }
    let collisions = Collisions::settle(&plan, &batch, &keys, &mut findings, progress).await?;
    Ok((CheckResult { plan, batch, findings, collisions, columns, changes: None, doubts: Default::default() }, keys))
}
