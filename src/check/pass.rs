//! The one pass over a batch, and what follows from it once every row has been seen.

use super::columnar::{ColumnarPass, Gathered};
use super::keys::Keys;
use super::non_data::NonDataScan;
use super::record_index::RecordIndex;
use super::returned::Returned;
use super::{Batch, CheckResult, Collisions, Job, Plan, RecordBatch, Rewriter, RowSet, numbers, rewrite};
use crate::read::{Progress, Table};
use crate::stream::Action;
use crate::{Error, Result};

/// How the pass goes through the records.
pub(super) enum Reading<'a> {
    /// From first to last, showing an observer every run as it is in the file.
    InOrder(&'a mut dyn FnMut(&Plan, RecordBatch)),
    /// In ranges, on several threads.
    #[cfg(feature = "cli")]
    InRanges(super::Threads),
}

impl Reading<'_> {
    fn threads(&self) -> usize {
        match self {
            Self::InOrder(_) => 1,
            #[cfg(feature = "cli")]
            Self::InRanges(threads) => threads.count.get(),
        }
    }
}

/// All that looks at the records during the pass.
pub(super) struct Pass<'p> {
    pub rows: ColumnarPass<'p>,
    pub non_data: NonDataScan,
    /// The rows that returned rows replace.
    replaced: &'p RowSet,
    rewriter: Rewriter,
}

impl<'p> Pass<'p> {
    pub fn new(plan: &'p Plan, non_data: NonDataScan, replaced: &'p RowSet) -> Self {
        Self { rows: ColumnarPass::new(plan), non_data, replaced, rewriter: Rewriter::default() }
    }

    /// Takes in the next records.
    #[inline]
    pub fn take(&mut self, records: RecordBatch) -> Result<()> {
        self.non_data.observe(records);
        if self.replaced.first_from(records.first).is_some_and(|row| row - records.first < records.run.grid.rows as u32)
        {
            self.rows.take_except(records, self.replaced)
        } else {
            self.rows.take(records, &mut self.rewriter)
        }
    }
}

/// Checks a batch on its own. The key index is returned separately: it is large, and needed only against an earlier load.
pub(super) async fn run(
    job: Job<'_>,
    fixed: bool,
    progress: &dyn Progress,
    mut reading: Reading<'_>,
) -> Result<(CheckResult, Keys)> {
    let (plan, tables) = prepare(job, fixed, progress).await?;
    let returned = Returned::find(&plan, &tables, progress).await?;

    let mut pass = Pass::new(&plan, NonDataScan::new(&tables), &returned.replaced);
    let read = async |index: &mut RecordIndex, file, table: &Table, bytes| match &mut reading {
        Reading::InOrder(observer) => {
            let mut take = |records: RecordBatch| {
                observer(&plan, records);
                pass.take(records)
            };
            index.read(file, table.read_all(), progress, bytes, &mut take).await
        }
        #[cfg(feature = "cli")]
        Reading::InRanges(threads) => threads.read(&mut pass, index, file, table, progress, bytes),
    };
    let batch = Batch::scan_by(tables, read).await?;
    let Pass { rows: ColumnarPass { gathered, .. }, non_data, .. } = pass;
    let Gathered { mut findings, mut keys, columns, doubts_numbers } = gathered;

    returned.enter(&mut findings, &mut keys);
    let non_data = non_data.finish(&plan, &batch, &mut findings, &mut keys, progress).await?;
    let numbers = numbers::flag_ambiguous(&plan, &batch, &mut findings, doubts_numbers, progress).await?;
    let collisions =
        Collisions::settle(&plan, &batch, &keys, &returned, &mut findings, reading.threads(), progress).await?;
    Ok((
        CheckResult {
            plan,
            batch,
            findings,
            collisions,
            columns,
            changes: None,
            doubts: Default::default(),
            doubts_numbers,
            non_data,
            numbers,
            returned,
        },
        keys,
    ))
}

/// Opens the files, and binds the stream to them.
pub(super) async fn prepare(job: Job<'_>, fixed: bool, progress: &dyn Progress) -> Result<(Plan, Vec<Table>)> {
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
    let mut plan = Plan::new(job.stream, &tables, fixed, job.now)?;
    plan.event_day = plan.event_time.filter(|_| !job.earlier.is_empty());
    Ok((plan, tables))
}
