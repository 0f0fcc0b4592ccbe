//! Settles each key that several rows have.

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::identical::RowHashes;
use super::keys::Keys;
use super::returned::Returned;
use super::row_map::RowMap;
use super::{Batch, CheckResult, Explain, FindingIndex, Plan, RowSet, Rule, Verdict};
use crate::Result;
use crate::evidence::Evidence;
use crate::read::Progress;
use crate::rules::Diagnostic;
use crate::rules::keys::{Decided, KeyArgs, SharedKey};
use crate::sort;
use crate::stream::{Action, Duplicates, KeyPolicy};

/// The rows that share one key.
#[derive(Clone, Serialize, Deserialize)]
pub struct Collision {
    members: Range<u32>,
    /// The earliest of them.
    pub first: u32,
    pub decided: Decided,
    /// Whether they are the same in every column. That takes reading them again, so it waits until someone asks.
    pub identical: Cell<Option<bool>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Collisions {
    /// In the order of their first rows.
    pub groups: Vec<Collision>,
    /// The rows of every group: its survivor, then the others in order.
    members: Vec<u32>,
    /// The group of each row that is in one, from 1.
    group_of: RowMap,
    /// Rows whose key nearly equals another's, each with such a row, in order.
    near: Vec<(u32, u32)>,
}

impl Collision {
    pub fn has_survivor(&self) -> bool {
        !matches!(self.decided, Decided::NoneSurvives | Decided::AllLoad)
    }
}

impl Collisions {
    /// Finds and settles every collision, and enters the results in `findings`.
    pub(super) async fn settle(
        plan: &Plan,
        batch: &Batch,
        keys: &Keys,
        returned: &Returned,
        findings: &mut FindingIndex,
        threads: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut all = Self::default();
        let mut sets = Vec::new();
        let mut gather = |alike: &[u32]| {
            let (first, last) = (alike[0], alike[alike.len() - 1]);
            for rows in alike.chunk_by(|&a, &b| keys.get(a) == keys.get(b)) {
                if rows.len() < alike.len() {
                    all.near.extend(rows.iter().map(|&row| (row, if rows[0] == first { last } else { first })));
                }
                if rows.len() > 1 {
                    sets.push(all.members.len() as u32..(all.members.len() + rows.len()) as u32);
                    all.members.extend(rows);
                }
            }
        };
        keys.alike(threads, progress, &mut gather).await?;

        let contest = Contest { plan, batch, keys, returned };
        if plan.rewrites_with(Action::DropCopies) {
            let copies = all.copies(&sets, &contest, progress).await?;
            for set in &mut sets {
                let rows = &mut all.members[set.start as usize..set.end as usize];
                sort::by_key(rows, |&row| copies.contains(row));
                set.end = set.start + rows.partition_point(|&row| !copies.contains(row)) as u32;
            }
            all.near.retain(|&(row, _)| !copies.contains(row));
            findings.remove(&copies);
        }
        for (done, members) in sets.into_iter().filter(|set| set.len() > 1).enumerate() {
            let rows = &mut all.members[members.start as usize..members.end as usize];
            let first = rows[0];
            let decided = contest.decide(rows, findings);
            all.groups.push(Collision { members, first, decided, identical: Cell::new(None) });
            contest.enter(rows, &all.groups[done], findings);
            if done % (1 << 16) == 0 {
                progress.report(1, 1).await?;
            }
        }
        all.index();
        for &(row, other) in &all.near {
            let evidence = near_evidence(plan, findings, [row, other]);
            findings.note_in_context(row, Rule::NearDuplicateKey, plan.key, evidence, explain_near);
        }
        Ok(all)
    }

    /// The same groups, for rows whose other values may have changed.
    pub(super) fn for_other_values(&self) -> Self {
        let same = self.clone();
        same.groups.iter().for_each(|group| group.identical.set(None));
        same
    }

    fn index(&mut self) {
        sort::by_key(&mut self.near, |&(row, _)| row);
        sort::by_key(&mut self.groups, |group| group.first);
        let groups = self.groups.iter().zip(1..);
        self.group_of =
            RowMap::new(groups.flat_map(|(group, id)| self.members(group).iter().map(move |&row| (row, id))));
    }

    /// The rows that a stronger row of the same set repeats in every column.
    async fn copies(&self, sets: &[Range<u32>], contest: &Contest<'_>, progress: &dyn Progress) -> Result<RowSet> {
        let hashes = RowHashes::take(contest.plan, contest.batch, self.members.clone(), progress).await?;
        let mut copies = RowSet::default();
        for set in sets {
            let mut rows = self.members[set.start as usize..set.end as usize].to_vec();
            sort::by_key(&mut rows, |&row| (hashes.of(row), Reverse(contest.rank(row))));
            rows.windows(2)
                .filter(|pair| hashes.of(pair[0]) == hashes.of(pair[1]))
                .for_each(|pair| copies.insert(pair[1]));
        }
        Ok(copies)
    }

    /// A group's rows: its survivor, if it has one, then the others in order.
    pub fn members(&self, group: &Collision) -> &[u32] {
        &self.members[group.members.start as usize..group.members.end as usize]
    }

    /// The group that a row is in, and its number.
    pub fn of(&self, row: u32) -> Option<(&Collision, u32)> {
        self.group_of.get(row).map(|id| (&self.groups[id as usize - 1], id))
    }

    /// The groups that `rows` are in, each once.
    pub fn among(&self, rows: &[u32]) -> Vec<&Collision> {
        let ids: RowSet = rows.iter().filter_map(|&row| self.group_of.get(row)).collect();
        ids.iter().map(|id| &self.groups[id as usize - 1]).collect()
    }

    /// A row whose key differs from this one's only in case or padding.
    fn near(&self, row: u32) -> Option<u32> {
        self.near.binary_search_by_key(&row, |&(row, _)| row).ok().map(|place| self.near[place].1)
    }
}

/// The rules by which rows compete for a key.
struct Contest<'a> {
    plan: &'a Plan,
    batch: &'a Batch,
    keys: &'a Keys,
    returned: &'a Returned,
}

/// What decides a tie between rows from a problem file and the rest. The greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// It has lost, or failed, once already.
    Returned,
    /// It was a survivor, and has replaced no row.
    ReturnedPartial,
    /// It is in one of the user's own files, or has replaced such a row.
    Own,
    /// It was a survivor, and its only rivals are partial rows: probably itself, uncorrected.
    Correction,
}

impl Contest<'_> {
    /// The greatest wins.
    fn rank(&self, row: u32) -> (Option<i128>, Standing, u32) {
        let place = self.returned.origin(row).unwrap_or(row);
        let order = if self.plan.stream.assume.duplicates == Duplicates::KeepFirst { !place } else { place };
        let standing = match self.is_returned(place) {
            false => Standing::Own,
            true if self.returned.was_partial(row) => Standing::ReturnedPartial,
            true => Standing::Returned,
        };
        (self.keys.stamp(row), standing, order)
    }

    fn is_returned(&self, row: u32) -> bool {
        self.plan.files[self.batch.file_of(row)].is_problem_file
    }

    /// Moves the survivor to the front of `rows`, which are in order.
    fn decide(&self, rows: &mut [u32], findings: &FindingIndex) -> Decided {
        if !self.plan.enforces_key() {
            return Decided::AllLoad;
        }
        let rivals_are_partial =
            || rows.iter().all(|&row| self.is_returned(row) || findings.verdict(row) == Verdict::Failed);
        let corrects = rows.iter().any(|&row| self.returned.was_partial(row)) && rivals_are_partial();
        let rank = |row| match self.rank(row) {
            (stamp, Standing::ReturnedPartial, order) if corrects => (stamp, Standing::Correction, order),
            rank => rank,
        };
        let best_but = |left_out| {
            rows.iter()
                .enumerate()
                .filter(|&(place, _)| Some(place) != left_out)
                .map(|(place, &row)| (rank(row), place))
                .max()
        };
        let Some((best, place)) = best_but(None) else { return Decided::NoneSurvives };
        let Some((second, _)) = best_but(Some(place)) else { return Decided::NoneSurvives };
        let decided = match () {
            () if best.0 > second.0 => Decided::ByRecordModified,
            () if best.1 > second.1 && best.1 == Standing::Own => Decided::AlreadyReady,
            () if best.1 > second.1 => Decided::Corrected,
            () if self.plan.stream.rejects_ties() => return Decided::NoneSurvives,
            () if self.plan.stream.assume.duplicates == Duplicates::KeepFirst => Decided::ComesFirst,
            () => Decided::ComesLast,
        };
        rows[..=place].rotate_right(1);
        decided
    }

    fn enter(&self, rows: &[u32], group: &Collision, findings: &mut FindingIndex) {
        let (verdict, evidence) = verdict_of_losers(self.plan, group);
        let (survivor, losers) = rows.split_at(group.has_survivor().into());
        for &row in survivor {
            findings.note_in_context(row, Rule::ContestedKey, self.plan.key, Evidence::Assumed, explain_shared);
        }
        for &row in losers {
            findings.worsen(row, verdict);
            findings.note_in_context(row, Rule::DuplicateKey, self.plan.key, evidence, explain_shared);
        }
        let Some(shape) = self.keys.shape(rows[0]) else { return };
        for &row in rows.iter().filter(|&&row| {
            self.keys.shape(row).is_some_and(|other| other.total == shape.total && other.each != shape.each)
        }) {
            for row in [rows[0], row] {
                findings.note_in_context(row, Rule::AmbiguousKey, self.plan.key, Evidence::Assumed, explain_ambiguous);
            }
        }
    }
}

/// What becomes of the rows of a group that do not survive, and who says so.
fn verdict_of_losers(plan: &Plan, group: &Collision) -> (Verdict, Evidence) {
    match plan.stream.key_policy() {
        KeyPolicy::Ignore => (Verdict::Loads, Evidence::Documented),
        KeyPolicy::Drop if plan.stream.connector.rules().keys == KeyPolicy::Drop => {
            (Verdict::Dropped, Evidence::Documented)
        }
        KeyPolicy::Drop => (Verdict::Dropped, Evidence::Assumed),
        KeyPolicy::Reject if group.has_survivor() => (Verdict::Duplicate, Evidence::Reported),
        KeyPolicy::Reject => (Verdict::Duplicate, Evidence::Assumed),
    }
}

/// The explanation of a finding that [`Collisions::settle`] makes.
pub(super) fn explanation(rule: Rule) -> Option<Explain> {
    match rule {
        Rule::ContestedKey | Rule::DuplicateKey => Some(explain_shared),
        Rule::NearDuplicateKey => Some(explain_near),
        Rule::AmbiguousKey => Some(explain_ambiguous),
        _ => None,
    }
}

fn explain_ambiguous<'a>(_: &'a CheckResult, _: u32, key: &'a str) -> Diagnostic<'a> {
    Diagnostic::new(KeyArgs::AmbiguousKey { key })
}

fn explain_shared<'a>(checked: &'a CheckResult, row: u32, key: &'a str) -> Diagnostic<'a> {
    let (group, _) = checked.collisions.of(row).expect("only the rows of a group are noted");
    let members = checked.collisions.members(group);
    let survivor = group.has_survivor().then_some(members[0]);
    let shared = SharedKey {
        key,
        rows: members.len() as u64,
        identical: group.identical.get() == Some(true),
        survivor: survivor.filter(|&survivor| survivor != row).map(|survivor| checked.batch.row_ref(survivor)),
        decided: group.decided,
    };
    if survivor == Some(row) {
        return Diagnostic::new(KeyArgs::ContestedKey { shared });
    }
    Diagnostic::new(KeyArgs::DuplicateKey { shared }).with_evidence(verdict_of_losers(&checked.plan, group).1)
}

fn explain_near<'a>(checked: &'a CheckResult, row: u32, key: &'a str) -> Diagnostic<'a> {
    let other = checked.collisions.near(row).expect("only the rows that have a near one are noted");
    Diagnostic::new(KeyArgs::NearDuplicateKey { key, other: checked.batch.row_ref(other) })
        .with_evidence(near_evidence(&checked.plan, &checked.findings, [row, other]))
}

/// Who says that the nearly equal keys of two rows are different: Salesforce documents it of case, but not of padding.
fn near_evidence(plan: &Plan, findings: &FindingIndex, rows: [u32; 2]) -> Evidence {
    let padded = findings.tally(Rule::PaddedValue, plan.key);
    let may_be_padded = plan.rule_settings.is_off(Rule::PaddedValue)
        || padded.is_some_and(|padded| rows.iter().any(|&row| padded.rows.contains(row)));
    if may_be_padded { Evidence::Assumed } else { Evidence::Documented }
}
