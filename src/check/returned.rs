//! Lets each row of a returned problem file replace the row that it came from, in the ready file or in the source.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::fingerprint::{Fingerprint, RowHasher};
use super::keys::Keys;
use super::{Batch, FindingIndex, Outcome, Plan, RowSet, Visit};
use crate::Result;
use crate::evidence::Evidence;
use crate::read::{Progress, Table};
use crate::rules::returned::ReturnedArgs;
use crate::rules::{Diagnostic, Rule};
use crate::stream::Duplicates;

/// What the problem files of a batch do to its other files.
#[derive(Default)]
pub struct Returned {
    /// The rows that returned rows replace. They are not among the batch's records.
    pub replaced: RowSet,
    /// Whether the other files are certainly the source, and not a ready file that has had the rewrites already.
    pub is_beside_source: bool,
    /// The returned rows that are marked as removed.
    removed: RowSet,
    /// The returned rows that were partial, and so survived their keys.
    partial: RowSet,
    /// Those of them that should have replaced a row, and found none.
    unmatched: RowSet,
    /// The row of the other files that each of them replaces.
    origins: HashMap<u32, u32>,
}

/// A row of a problem file, with its fingerprint.
type ReturnedRow = (u32, Fingerprint);

impl Returned {
    /// Reads the whole batch if it has a problem file, and otherwise nothing.
    pub async fn find(plan: &Plan, tables: &[Table], progress: &dyn Progress) -> Result<Self> {
        let mut found = Self::default();
        if !tables.iter().any(|table| table.layout.is_problem_file) {
            return Ok(found);
        }
        let (hasher, mut returned, mut hashes) = (RowHasher::new(plan), Vec::new(), Vec::new());
        let mut take = |Visit { file, index, record }: Visit| {
            let layout = &tables[file].layout;
            match layout.own_columns {
                None => hashes.push((hasher.whole(file, record.cells), index)),
                // The values of a malformed row may stand under the wrong headers.
                Some(_) if record.cells.count() != layout.width => {}
                Some(own) => {
                    let cell = |place: Option<usize>| place.map_or("", |place| record.cells.get(place));
                    let fingerprint = Fingerprint::parse(cell(own.fingerprint));
                    found.read_marks(index, cell(own.outcome).trim(), fingerprint);
                    if let Some(fingerprint) = fingerprint {
                        returned.push((index, fingerprint));
                        hashes.push((fingerprint.identify(hasher.returned(file, record.cells, own.first)), index));
                    }
                }
            }
            Ok(())
        };
        Batch::scan(tables.to_vec(), progress, &mut |records| records.visit_all(&mut take)).await?;
        if plan.has_only_problem_files() {
            found.unmatched = RowSet::default();
        } else {
            found.pair(&returned, Candidates::new(&returned, hashes, plan.stream.assume.duplicates));
        }
        Ok(found)
    }

    fn read_marks(&mut self, row: u32, outcome: &str, fingerprint: Option<Fingerprint>) {
        let is_marked = |mark: Outcome| outcome.eq_ignore_ascii_case(mark.name());
        if is_marked(Outcome::Removed) {
            self.removed.insert(row);
        }
        if fingerprint.map_or(is_marked(Outcome::Partial), |fingerprint| fingerprint.partial.is_some()) {
            self.partial.insert(row);
            if fingerprint.and_then(|fingerprint| fingerprint.partial).is_none_or(|partial| !partial.held_back) {
                self.unmatched.insert(row);
            }
        }
    }

    /// Lets each returned row replace at most one row: of an earlier problem file if that is here, else of the others.
    fn pair(&mut self, returned: &[ReturnedRow], mut candidates: Candidates) {
        let mut matches: HashMap<u32, u32> = returned
            .iter()
            .filter_map(|&(row, fingerprint)| Some((row, candidates.take(fingerprint.previous?)?)))
            .collect();
        let first_round: Vec<ReturnedRow> =
            returned.iter().copied().filter(|(row, _)| !matches.contains_key(row)).collect();
        self.is_beside_source = match_sources(&first_round, &mut candidates, &mut matches);

        self.replaced = matches.values().copied().collect();
        self.unmatched.remove_all(&matches.keys().copied().collect());
        self.unmatched.remove_all(&self.replaced);
        self.removed.remove_all(&self.replaced);
        let origin = |row| std::iter::successors(matches.get(&row), |row| matches.get(*row)).take(matches.len()).last();
        self.origins = self.partial.iter().filter_map(|row| Some((row, *origin(row)?))).collect();
    }

    /// Adds its findings to the index, after the pass.
    pub fn enter(&self, findings: &mut FindingIndex, keys: &mut Keys) {
        for row in self.unmatched.iter() {
            findings.note_in_context(row, Rule::UnmatchedCorrection, None, Evidence::Assumed, |_, _, _| {
                Diagnostic::new(ReturnedArgs::UnmatchedCorrection {})
            });
        }
        findings.remove(&self.removed);
        self.removed.iter().for_each(|row| keys.forget(row));
    }

    /// The row that a returned partial row replaces. It takes that row's place in a collision.
    pub fn origin(&self, row: u32) -> Option<u32> {
        self.origins.get(&row).copied()
    }

    /// Whether a row of a problem file was partial, and so the survivor of its key.
    pub fn was_partial(&self, row: u32) -> bool {
        self.partial.contains(row)
    }
}

/// Matches rows with the source or the ready file, and says whether that shows it to be the source.
///
/// Partial rows are matched first, since they were the survivors of their keys. Then a row is reserved for the survivor
/// of each identical duplicate, and the rest are matched last.
fn match_sources(returned: &[ReturnedRow], candidates: &mut Candidates, matches: &mut HashMap<u32, u32>) -> bool {
    let (mut settled, mut by_source, mut rest) = (HashSet::new(), 0, Vec::new());
    for &(row, fingerprint @ Fingerprint { source, partial, twin, .. }) in returned {
        let in_source = partial.filter(|_| twin.is_none()).and_then(|_| candidates.take(source));
        // A row that no rewrite changes looks the same in both.
        by_source += usize::from(in_source.is_some() && partial.is_some_and(|partial| partial.ready != source));
        settled.extend(partial.filter(|_| twin.is_none()).map(|_| source));
        match in_source.or_else(|| candidates.take(partial?.ready)) {
            Some(origin) => _ = matches.insert(row, origin),
            None => rest.push((row, fingerprint)),
        }
    }
    for &(_, Fingerprint { source, twin, .. }) in &rest {
        if let Some(twin) = twin.filter(|&twin| settled.insert(twin)) {
            candidates.take(twin).or_else(|| candidates.take(source));
        }
    }
    let before = matches.len();
    matches.extend(rest.iter().filter_map(|&(row, fingerprint)| Some((row, candidates.take(fingerprint.source)?))));
    by_source + matches.len() - before > 0
}

/// The rows that some fingerprint names, by their hash. Of rows that are alike, the one that would survive is first.
struct Candidates(HashMap<u64, VecDeque<u32>>);

impl Candidates {
    fn new(returned: &[ReturnedRow], hashes: Vec<(u64, u32)>, duplicates: Duplicates) -> Self {
        let named = returned
            .iter()
            .flat_map(|(_, row)| [Some(row.source), row.partial.map(|row| row.ready), row.twin, row.previous]);
        let mut by_hash: HashMap<u64, VecDeque<u32>> = named.flatten().map(|hash| (hash, VecDeque::new())).collect();
        for (hash, row) in hashes {
            match by_hash.get_mut(&hash) {
                Some(rows) if duplicates == Duplicates::KeepFirst => rows.push_back(row),
                Some(rows) => rows.push_front(row),
                None => {}
            }
        }
        Self(by_hash)
    }

    fn take(&mut self, hash: u64) -> Option<u32> {
        self.0.get_mut(&hash)?.pop_front()
    }
}
