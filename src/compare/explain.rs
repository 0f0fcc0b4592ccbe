//! Looks for the assumptions that would explain a difference, by checking the files again under each.

use super::export::Export;
use super::{Counts, Explanation, Switch, Trial};
use crate::Result;
use crate::check::{CheckResult, Job, Rule};
use crate::formula::ConcatNull;
use crate::read::Progress;
use crate::stream::{Assumptions, DateFallback, DuplicateLog, Duplicates, FailedConversion, KeyPolicy, Stream};

impl Assumptions {
    /// All 72 ways to answer the five.
    pub fn every() -> impl Iterator<Item = Self> {
        let duplicates = [Duplicates::KeepLast, Duplicates::KeepFirst, Duplicates::RejectAll];
        let failed_conversion = [FailedConversion::NullField, FailedConversion::RejectRow];
        let date_fallback = [DateFallback::Common, DateFallback::None];
        let concat_null = [ConcatNull::Empty, ConcatNull::Null, ConcatNull::Word];
        let duplicate_log = [DuplicateLog::Logged, DuplicateLog::Silent];
        (0..72).map(move |n| Self {
            duplicates: duplicates[n % 3],
            failed_conversion: failed_conversion[n / 3 % 2],
            date_fallback: date_fallback[n / 6 % 2],
            concat_null: concat_null[n / 12 % 3],
            duplicate_log: duplicate_log[n / 36],
        })
    }

    /// The five answers.
    pub fn answers(self) -> [Switch; 5] {
        let json = self.in_full();
        self.in_words().map(|(name, words)| Switch {
            name,
            value: json[name].as_str().unwrap_or_default().into(),
            words,
        })
    }

    /// The answers that differ from those of `other`.
    pub fn switches_from(self, other: Self) -> Vec<Switch> {
        let others = other.answers();
        self.answers().into_iter().filter(|answer| !others.contains(answer)).collect()
    }
}

/// The fewest switches that leave the fewest differences, if any leave fewer than there are.
pub(super) async fn search(
    job: Job<'_>,
    present: &Trial,
    counts: Counts,
    export: Option<&Export>,
    progress: &dyn Progress,
) -> Result<Vec<Explanation>> {
    let mut candidates: Vec<(Assumptions, Vec<Switch>)> = Assumptions::every()
        .filter(|&assume| could_matter(assume, &present.checked, counts))
        .map(|assume| (assume, assume.switches_from(job.stream.assume)))
        .filter(|(_, switches)| !switches.is_empty())
        .collect();
    candidates.sort_by_key(|(_, switches)| switches.len());

    let (mut best, mut least) = (Vec::new(), (present.differences(), 0));
    for (assume, switches) in candidates {
        if least < (0, switches.len()) {
            break;
        }
        let stream = Stream { assume, ..job.stream.clone() };
        let checked = CheckResult::new(Job { stream: &stream, ..job }, false, progress).await?;
        let remaining = Trial::new(checked, counts, export, progress).await?.differences();
        let score = (remaining, switches.len());
        if score < least {
            (best, least) = (Vec::new(), score);
        }
        best.extend((score == least).then_some(Explanation { assume, switches, remaining }));
    }
    Ok(best)
}

/// Whether each switch in `other` has something to act on. Every candidate costs two passes over the files.
fn could_matter(other: Assumptions, checked: &CheckResult, counts: Counts) -> bool {
    let (plan, own) = (checked.plan(), checked.stream().assume);
    let has_formulas = !plan.formulas.is_empty();
    let has = |rule| checked.findings().tallies().any(|tally| tally.rule == rule);
    let odd_dates = has_formulas || has(Rule::OffPatternDate) || has(Rule::BadDate);
    // The other switches can change keys, and so make collisions where there are none.
    let collisions = has(Rule::DuplicateKey) || has_formulas || odd_dates && own.date_fallback == DateFallback::None;
    let may_log_duplicates = checked.stream().connector.rules().keys == KeyPolicy::Reject;
    (other.duplicates == own.duplicates || collisions)
        && (other.duplicate_log == own.duplicate_log || collisions && may_log_duplicates)
        && (other.failed_conversion == own.failed_conversion || counts.added.is_some())
        && (other.date_fallback == own.date_fallback || odd_dates)
        && (other.concat_null == own.concat_null || has_formulas)
}
