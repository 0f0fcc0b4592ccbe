//! Record to outcome.
//!
//! [`check`] makes one pass over a batch and keeps a verdict for each row, the rows of each cause and a few offsets.
//! It keeps no cell and builds no message: to show a row, the report reads and validates it again.

mod baseline;
mod batch;
mod collisions;
mod columnar;
mod copies;
mod date_columns;
mod file_plan;
mod finding_index;
mod fingerprint;
mod guesses;
mod handover;
mod headers;
mod identical;
mod json;
mod keys;
mod non_data;
mod notices;
mod numbers;
mod outcome;
mod pass;
mod plain_rows;
mod plan;
mod ready_shape;
mod record_index;
mod returned;
mod revise;
mod rewrite;
mod row_map;
mod row_set;
mod row_state;
mod spans;
mod summary;
#[cfg(feature = "cli")]
mod threads;
mod typed;
mod user_rules;
mod validator;
mod well_formed;

pub use baseline::Change;
pub(crate) use baseline::Changes;
pub(crate) use batch::{Batch, RecordBatch, Visit};
pub(crate) use collisions::{Collision, Collisions};
pub(crate) use copies::Copies;
pub(crate) use date_columns::ColumnFacts;
pub(crate) use finding_index::{Explain, FindingIndex, Tally};
pub(crate) use fingerprint::{Fingerprint, Partial, RowHasher};
pub(crate) use identical::RowHashes;
pub(crate) use non_data::REMOVALS;
pub(crate) use notices::ReadyFacts;
pub(crate) use numbers::{ColumnSpellings, NumberSurvey};
pub use outcome::{Outcome, Verdict};
pub(crate) use plan::{Plan, PlannedField};
pub(crate) use ready_shape::ReadyShape;
pub(crate) use rewrite::{Rewriter, ValueRewrite};
pub use row_set::RowSet;
pub(crate) use spans::Spans;
pub use summary::Summary;
#[cfg(feature = "cli")]
pub use threads::Threads;
pub(crate) use validator::{RowValidator, ValidatedRow};
pub(crate) use well_formed::WellFormedRows;

pub use crate::rules::{Code, Rule, Severity};

use crate::Result;
use crate::read::{Input, Progress};
use crate::stream::Stream;
use crate::value::Instant;
use pass::Reading;

/// The most records in a batch. Cloud storage takes 100 million a file.
pub const MAX_RECORDS: u32 = 1_000_000_000;

/// What to check.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The files, as one batch.
    pub inputs: &'a [Input],
    /// The stream that they are for.
    pub stream: &'a Stream,
    /// A load that the lake object already holds: its files, or an export of the object. Usually empty.
    pub earlier: &'a [Input],
    /// What `NOW()` gives.
    pub now: Instant,
}

/// The result of a [`Job`].
pub struct Check {
    /// The files as they are.
    pub original: CheckResult,
    /// The files as the stream's rewrites would leave them, if it has any.
    pub fixed: Option<CheckResult>,
}

impl Check {
    /// Has `version` check the files as they are and, if there are rewrites, as they would be fixed.
    async fn of(job: Job<'_>, version: impl AsyncFn(bool) -> Result<CheckResult>) -> Result<Self> {
        job.stream.validate()?;
        let original = version(false).await?;
        let fixed = if job.stream.rewrites.is_empty() { None } else { Some(version(true).await?) };
        Ok(Self { original, fixed })
    }

    /// The version that downloads are made from.
    pub fn latest(&self) -> &CheckResult {
        self.fixed.as_ref().unwrap_or(&self.original)
    }
}

/// Checks every row.
pub async fn check(job: Job<'_>, progress: &dyn Progress) -> Result<Check> {
    check_again(None, job, progress).await
}

/// As [`check`], given any check of the same files `before`. A change to a few columns then costs a pass over those alone.
pub async fn check_again(before: Option<&Check>, job: Job<'_>, progress: &dyn Progress) -> Result<Check> {
    let version = async |fixed| match before {
        Some(before) => if fixed { before.latest() } else { &before.original }.revise(job, fixed, progress).await,
        None => CheckResult::new(job, fixed, progress).await,
    };
    Check::of(job, version).await
}

/// As [`check`], on several threads. The result is the same.
#[cfg(feature = "cli")]
pub async fn check_on(threads: Threads, job: Job<'_>, progress: &dyn Progress) -> Result<Check> {
    Check::of(job, async |fixed| CheckResult::read(job, fixed, progress, Reading::InRanges(threads)).await).await
}

/// One version of a batch, checked. The [`report`](crate::report) module puts it into words.
///
/// A row is known by its index: its place among all the records of the batch, from 0.
pub struct CheckResult {
    plan: Plan,
    batch: Batch,
    findings: FindingIndex,
    collisions: Collisions,
    columns: Vec<ColumnFacts>,
    changes: Option<Changes>,
    doubts: guesses::Doubts,
    /// Whether a failing number may have a decimal comma.
    doubts_numbers: bool,
    non_data: non_data::NonData,
    numbers: NumberSurvey,
    returned: returned::Returned,
}

impl CheckResult {
    /// Checks the files as they are or, if `fixed`, as the stream's rewrites would leave them.
    pub(crate) async fn new(job: Job<'_>, fixed: bool, progress: &dyn Progress) -> Result<Self> {
        Self::observed(job, fixed, progress, &mut |_, _| {}).await
    }

    /// As [`Self::new`], and shows `observer` every run of records, as it is in the file, during the one pass.
    pub(crate) async fn observed(
        job: Job<'_>,
        fixed: bool,
        progress: &dyn Progress,
        observer: &mut dyn FnMut(&Plan, RecordBatch),
    ) -> Result<Self> {
        Self::read(job, fixed, progress, Reading::InOrder(observer)).await
    }

    async fn read(job: Job<'_>, fixed: bool, progress: &dyn Progress, reading: Reading<'_>) -> Result<Self> {
        let (mut checked, keys) = pass::run(job, fixed, progress, reading).await?;
        checked.doubts = guesses::Doubts::find(&checked, progress).await?;
        if !job.earlier.is_empty() {
            checked.changes = Some(baseline::compare(&mut checked, &keys, job, progress).await?);
        }
        checked.findings.forget(|rule| checked.plan.rule_settings.is_off(rule));
        Ok(checked)
    }

    /// The stream, bound to the files' headers.
    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The files, for reading rows again.
    pub(crate) fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Each row's verdict, and the rows of each cause.
    pub(crate) fn findings(&self) -> &FindingIndex {
        &self.findings
    }

    /// The groups of rows that share a key.
    pub(crate) fn collisions(&self) -> &Collisions {
        &self.collisions
    }

    /// What the rows do to an earlier load, if there is one.
    pub(crate) fn changes(&self) -> Option<&Changes> {
        self.changes.as_ref()
    }

    /// The stream that was checked against.
    pub fn stream(&self) -> &Stream {
        &self.plan.stream
    }

    /// The files that were checked.
    pub fn inputs(&self) -> Vec<Input> {
        self.batch.tables.iter().map(|table| table.input.clone()).collect()
    }

    /// The names of the files' columns, as the stream spells them.
    pub fn column_names(&self) -> Vec<String> {
        self.plan.columns().iter().map(|column| column.name.clone()).collect()
    }

    /// Where a row ends up.
    pub fn outcome(&self, index: u32) -> Outcome {
        self.findings.verdict(index).outcome(self.plan.stream.assume.failed_conversion)
    }

    /// The rows that returned problem rows replace. Their outcome is `removed`, but they count for nothing.
    pub(crate) fn replaced(&self) -> &RowSet {
        &self.returned.replaced
    }

    /// A column whose `map` may be about to run a second time, on a ready file beside its problem file, and would then
    /// change values again.
    pub(crate) fn mapped_twice(&self) -> Option<&str> {
        let is_at_risk = self.plan.files.iter().any(|file| file.is_problem_file) && !self.returned.is_beside_source;
        self.stream().chained_map().filter(|_| is_at_risk && self.plan.fixed)
    }

    /// The earlier load that this was compared with. Its rows that would disappear have [`Change::Disappears`].
    pub fn earlier(&self) -> Option<&Self> {
        self.changes.as_ref()?.earlier.as_deref()
    }

    /// Checks the same files against another stream, with its rewrites.
    pub(crate) async fn recheck(&self, stream: &Stream, earlier: &[Input], progress: &dyn Progress) -> Result<Self> {
        let job = Job { inputs: &self.inputs(), stream, earlier, now: self.plan.now };
        self.revise(job, !stream.rewrites.is_empty(), progress).await
    }
}
