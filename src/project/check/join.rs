//! Counts a link: which values of one field are among those of another.

use serde::Serialize;

use super::near_miss::{self, Diagnosis, NearMiss};
use super::stream::Side;
use super::values::{BLANK, FAILED, ValueCode};
use crate::Result;
use crate::read::{NoProgress, Progress};
use crate::report::cut;

/// How many values of each side are shown.
pub const SAMPLES: usize = 5;

/// What becomes of the `from` rows that reach the lake object. `rows = matched + blank + parent_lost + orphans`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LinkCounts {
    /// All of them.
    pub rows: u64,
    /// Those whose value is in a `to` row that reaches the lake object.
    pub matched: u64,
    /// Those that are empty in the field.
    pub blank: u64,
    /// Those whose value is only in `to` rows that do not reach it.
    pub parent_lost: u64,
    /// Those whose value is in no `to` row, or does not convert.
    pub orphans: u64,
    /// How many `to` rows the `parent_lost` rows refer to.
    pub lost_parents: u64,
    /// The difference that keeps the most orphans from matching, if one does.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "NearMiss | undefined"))]
    pub near_miss: Option<NearMiss>,
}

impl LinkCounts {
    /// The rows that refer to something and find nothing.
    pub fn unmatched(&self) -> u64 {
        self.parent_lost + self.orphans
    }
}

/// A few values of each side. Where there is a near miss, those at the same place nearly match.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LinkSamples {
    /// Values of orphans.
    pub from: Vec<String>,
    /// Values of `to` rows that reach the lake object.
    pub to: Vec<String>,
}

/// Which count a row is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Match {
    Matched,
    Blank,
    ParentLost,
    Orphan,
}

/// The fields that a link joins.
#[derive(Clone, PartialEq)]
pub struct JoinSides {
    pub from: Side,
    pub to: Side,
    /// The `to` field of the rows that are stored already.
    pub stored: Option<Side>,
}

impl JoinSides {
    /// The sides whose loaded values are there to be matched.
    pub fn parents(&self) -> impl Iterator<Item = &Side> {
        [&self.to].into_iter().chain(&self.stored)
    }
}

/// A link, counted on one version of its two streams.
pub struct Join {
    pub sides: JoinSides,
    pub counts: LinkCounts,
    pub samples: LinkSamples,
    pub diagnosis: Option<Diagnosis>,
    /// By the code of a `from` value. One that no loaded row has counts as matched.
    matches: Vec<Match>,
    /// The rows of `to` that do not reach the lake object and are missed.
    pub lost_parents: Vec<u32>,
}

impl Join {
    pub async fn new(sides: JoinSides, progress: &dyn Progress) -> Result<Self> {
        let mut join = Self::count(sides);
        if join.counts.orphans > 0 {
            let orphans: Vec<ValueCode> = join.codes(Match::Orphan).collect();
            join.diagnosis = near_miss::diagnose(&join.sides, &orphans, join.counts.matched, progress).await?;
            join.counts.near_miss = join.diagnosis.as_ref().map(|diagnosis| diagnosis.near_miss.clone());
            join.samples = match &join.diagnosis {
                Some(diagnosis) => diagnosis.samples.clone(),
                None => LinkSamples {
                    from: first_texts(&join.sides.from, orphans.into_iter()).await?,
                    to: first_texts(&join.sides.to, join.sides.to.values.loaded_values().map(|(code, _)| code)).await?,
                },
            };
        }
        Ok(join)
    }

    #[inline(never)]
    fn count(sides: JoinSides) -> Self {
        let (from, to) = (&sides.from.values, &sides.to.values);
        let mut counts = LinkCounts { blank: from.blank, orphans: from.failed, ..LinkCounts::default() };
        let (mut matches, mut missed) = (vec![Match::Matched; from.loaded.len()], vec![false; to.loaded.len()]);
        for (code, digest) in from.loaded_values() {
            let is_stored =
                |stored: &Side| stored.values.code(digest).is_some_and(|code| stored.values.is_loaded(code));
            let (found, count) = match to.code(digest) {
                Some(parent) if to.is_loaded(parent) => (Match::Matched, &mut counts.matched),
                _ if sides.stored.as_ref().is_some_and(is_stored) => (Match::Matched, &mut counts.matched),
                Some(parent) => {
                    missed[parent as usize] = true;
                    (Match::ParentLost, &mut counts.parent_lost)
                }
                None => (Match::Orphan, &mut counts.orphans),
            };
            matches[code as usize] = found;
            *count += u64::from(from.loaded[code as usize]);
        }
        let is_missed = |&(_, code): &(u32, ValueCode)| missed.get(code as usize) == Some(&true);
        let lost_parents: Vec<u32> = to.rows().filter(is_missed).map(|(row, _)| row).collect();
        counts.lost_parents = lost_parents.len() as u64;
        counts.rows = counts.matched + counts.blank + counts.unmatched();
        Self { sides, counts, samples: LinkSamples::default(), diagnosis: None, matches, lost_parents }
    }

    fn codes(&self, wanted: Match) -> impl Iterator<Item = ValueCode> {
        (0..).zip(&self.matches).filter(move |(_, found)| **found == wanted).map(|(code, _)| code)
    }

    /// The `from` rows that are in one of the `wanted` counts.
    pub fn rows(&self, wanted: &[Match]) -> Vec<u32> {
        let found = |code| match code {
            BLANK => Match::Blank,
            FAILED => Match::Orphan,
            code => self.matches[code as usize],
        };
        let rows = self.sides.from.values.loaded_rows();
        rows.filter(|&(_, code)| wanted.contains(&found(code))).map(|(row, _)| row).collect()
    }
}

/// The text of the first few of `codes`, which are in ascending order.
pub async fn first_texts(side: &Side, codes: impl Iterator<Item = ValueCode>) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    side.visit_texts(codes.take(SAMPLES), &NoProgress, &mut |code, text| texts.push((code, cut(text)))).await?;
    texts.sort();
    Ok(texts.into_iter().map(|(_, text)| text).collect())
}
