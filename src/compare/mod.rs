//! Compares the prediction with what a real load did: Refresh History's counts, or an export of the PR_ object.

mod explain;
mod export;
mod fingerprint;
mod lists;
mod pairing;
mod queries;
mod query_reply;
mod query_result;
mod view;
mod wording;

use std::collections::BTreeMap;

pub(crate) use queries::queries_of;
pub use queries::{Query, queries};
pub use query_result::is_reply;
pub(crate) use query_result::open_result;
pub use view::*;

use crate::check::{CheckResult, Job};
use crate::read::{Input, Progress};
use crate::report::refuse_garbled;
use crate::stream::Stream;
use crate::value::Instant;
use crate::{Error, Result};
use export::Export;
use pairing::Pair;

/// What is known of the real load.
#[derive(Clone, Copy, Default)]
pub struct Actual<'a> {
    /// What Refresh History shows.
    pub counts: Counts,
    /// An export of the Problem Records object, or nothing. More than one, as an archive may hold, is refused.
    pub exports: &'a [Input],
    /// The job id of the run to compare with, if the export holds several. Otherwise it is the files' newest.
    pub run: Option<&'a str>,
    /// When the load ran, if no export says so.
    pub loaded: Option<Instant>,
}

/// A prediction laid beside a real load.
pub struct Comparison {
    /// Everything but the rows.
    pub report: Report,
    trial: Trial,
    export: Option<Export>,
}

/// Checks the files as they are, which is how they were sent, and compares.
pub async fn compare(job: Job<'_>, actual: Actual<'_>, progress: &dyn Progress) -> Result<Comparison> {
    job.stream.validate()?;
    require_loads(job.stream)?;
    if actual.exports.is_empty() && actual.counts == Counts::default() {
        return Err(Error::Refused("Give an export of the PR_ object, or a count from Refresh History.".into()));
    }
    let checked = CheckResult::new(job, false, progress).await?;
    refuse_garbled(&checked)?;
    let export = match actual.exports {
        [] => None,
        [input] => Some(Export::read(input, actual.run, checked.plan(), progress).await?),
        _ => return Err(Error::Refused("The export of the PR_ object must be one file.".into())),
    };
    let trial = Trial::new(checked, actual.counts, export.as_ref(), progress).await?;
    let explanations = explain::search(job, &trial, actual.counts, export.as_ref(), progress).await?;

    let codes = export.as_ref().map(|export| trial.by_code(export)).unwrap_or_default();
    let loaded = export.as_ref().and_then(Export::logged).or(actual.loaded);
    let report = Report {
        agrees: trial.differences() == 0,
        headline: wording::headline(&trial, export.as_ref().map(|_| &codes[..])),
        notes: wording::notes(&trial, export.as_ref(), actual.counts, !explanations.is_empty()),
        counts: trial.counts.clone(),
        codes,
        explanations,
        runs: export.as_ref().map(Export::runs).unwrap_or_default(),
        retention: wording::retention(loaded, job.now),
    };
    Ok(Comparison { report, trial, export })
}

/// Refuses a stream that has no loads to compare with.
fn require_loads(stream: &Stream) -> Result<()> {
    if stream.connector.rules().ingests {
        return Ok(());
    }
    Err(Error::Refused("A direct-access stream ingests nothing, so it has no load to compare with.".into()))
}

/// The prediction under one set of assumptions, against the real load.
struct Trial {
    checked: CheckResult,
    counts: Vec<Count>,
    /// Those of predicted rows in file order, then the seen-only ones in the export's.
    pairs: Vec<Pair>,
}

impl Trial {
    async fn new(checked: CheckResult, seen: Counts, export: Option<&Export>, progress: &dyn Progress) -> Result<Self> {
        let summary = checked.summary();
        let counts = [
            ("Records Processed", summary.records, seen.processed),
            ("Records Added", summary.added, seen.added),
            ("Problem Records", summary.problem_records, seen.problem_records),
        ];
        let counts =
            counts.into_iter().filter_map(|(name, predicted, seen)| Some(Count { name, predicted, seen: seen? }));
        let pairs = match export {
            Some(export) => pairing::pair(&checked, export, progress).await?,
            None => Vec::new(),
        };
        Ok(Self { counts: counts.collect(), checked, pairs })
    }

    /// How far apart the two are: zero if they agree.
    fn differences(&self) -> u64 {
        let unpaired = self.pairs.iter().filter(|pair| pair.side != Side::Both).count() as u64;
        self.counts.iter().map(|count| count.predicted.abs_diff(count.seen)).fold(unpaired, u64::saturating_add)
    }

    fn by_code(&self, export: &Export) -> Vec<CodeCount> {
        let mut by_code: BTreeMap<usize, [u64; 3]> = BTreeMap::new();
        self.pairs.iter().for_each(|pair| by_code.entry(pair.code).or_default()[pair.side as usize] += 1);
        let count = |(code, [both, predicted_only, seen_only]): (usize, [u64; 3])| CodeCount {
            code: export.codes[code].clone(),
            both,
            predicted_only,
            seen_only,
        };
        by_code.into_iter().map(count).collect()
    }
}
