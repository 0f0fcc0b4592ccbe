//! The one pass over a batch, and what follows from it once every row has been seen.

use super::keys::Keys;
use super::mend::Mender;
use super::sweep::Sweep;
use super::{Batch, Checked, Collisions, Job, Plan, Rule, totals};
use crate::evidence::Evidence;
use crate::read::Watch;
use crate::stream::Action;
use crate::{Error, Result};

/// Checks a batch on its own. The keys are given apart: they are large, and needed only against an earlier load.
pub(super) async fn run(job: Job<'_>, fixed: bool, watch: &dyn Watch) -> Result<(Checked, Keys)> {
    if job.inputs.is_empty() {
        return Err(Error::Refused("There is no file to check.".into()));
    }
    let tables = job.stream.open(job.inputs).await?;
    let plan = Plan::new(job.stream, &tables, fixed, job.now)?;

    let (mut sweep, mut mender) = (Sweep::new(&plan), Mender::default());
    let batch = Batch::survey(tables, watch, &mut |stretch| sweep.take(stretch, &mut mender)).await?;
    let Sweep { mut ledger, mut keys, mut columns, .. } = sweep;

    columns.iter_mut().for_each(|facts| facts.finish(&plan, &mut ledger));
    let totals = totals::find(&batch, watch).await?;
    if plan.rewrites_with(Action::DropTotals) {
        ledger.remove(&totals);
        totals.iter().for_each(|row| keys.forget(row));
    } else {
        totals.iter().for_each(|row| ledger.note_in_context(row, Rule::TotalRow, None, Evidence::Assumed));
    }
    let collisions = Collisions::settle(&plan, &batch, &keys, &mut ledger, watch).await?;
    Ok((Checked { plan, batch, ledger, collisions, columns, changes: None }, keys))
}
