//! The one pass over a batch, and what follows from it once every row has been seen.

use super::columnar::ColumnarPass;
use super::keys::Keys;
use super::non_data::NonDataScan;
use super::returned::Returned;
use super::{Batch, CheckResult, Collisions, Job, Plan, RecordBatch, Rewriter, numbers, rewrite};
use crate::read::Progress;
use crate::stream::Action;
use crate::{Error, Result};

/// Checks a batch on its own. The key index is returned separately: it is large, and needed only against an earlier load.
pub(super) async fn run(
    job: Job<'_>,
    fixed: bool,
    progress: &dyn Progress,
    observer: &mut dyn FnMut(&Plan, RecordBatch),
) -> Result<(CheckResult, Keys)> {
    if job.inputs.is_empty() {
        return Err(Error::Refused("There is no file to check.".into()));
    }
    if fixed {
        rewrite::check_patterns(job.stream)?;
    }
    let mut tables = job.stream.open(job.inputs).await?;
    if fixed && job.stream.rewrites_with(Action::DropTrailingDelimiter) {
        for table in &mut tables {
            rewrite::trailing_delimiter::allow(table, progress).await?;
        }
    }
    let plan = Plan::new(job.stream, &tables, fixed, job.now)?;

    let returned = Returned::find(&plan, &tables, progress).await?;

    let (mut pass, mut rewriter) = (ColumnarPass::new(&plan), Rewriter::default());
    let mut non_data = NonDataScan::new(&tables);
    let mut take = |records: RecordBatch| {
        observer(&plan, records);
        non_data.observe(records);
        if returned.replaces_any(records) {
            pass.take_except(records, &returned.replaced)
        } else {
            pass.take(records, &mut rewriter)
        }
    };
    let batch = Batch::scan(tables, progress, &mut take).await?;
    let ColumnarPass { mut findings, mut keys, columns, doubts_numbers, .. } = pass;

    returned.enter(&mut findings, &mut keys);
    let non_data = non_data.finish(&plan, &batch, &mut findings, &mut keys, progress).await?;
    let numbers = numbers::flag_ambiguous(&plan, &batch, &mut findings, doubts_numbers, progress).await?;
    let collisions = Collisions::settle(&plan, &batch, &keys, &returned, &mut findings, progress).await?;
    Ok((
        CheckResult {
            plan,
            batch,
            findings,
            collisions,
            columns,
            changes: None,
            doubts: Default::default(),
            non_data,
            numbers,
            returned,
        },
        keys,
    ))
}
