//! Lets each row of a returned problem file replace the row that it came from, in the ready file or in the source.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::fingerprint::{Fingerprint, RowHasher};
use super::keys::Keys;
use super::{Batch, FindingIndex, Outcome, Plan, RecordBatch, RowSet, Visit};
use crate::Result;
use crate::evidence::Evidence;
use crate::read::{Progress, Table};
use crate::rules::returned::ReturnedArgs;
use crate::rules::{Diagnostic, Rule};
use crate::stream::Duplicates;

/// What the problem files of a batch do to its other files.
#[derive(Default)]
pub struct Returned {
    /// The rows of the other files that returned rows replace. They are not among the batch's records.
    pub replaced: RowSet,
    /// The returned rows that are marked as removed.
    removed: RowSet,
    /// The returned partial rows that should have replaced a row, and found none.
    unmatched: RowSet,
    /// The row that each returned partial row replaces.
    origins: HashMap<u32, u32>,
}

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
                    if cell(own.outcome).trim().eq_ignore_ascii_case(Outcome::Removed.name()) {
                        found.removed.insert(index);
                    }
                    returned.extend(Fingerprint::parse(cell(own.fingerprint)).map(|fingerprint| (index, fingerprint)));
                }
            }
            Ok(())
        };
        Batch::scan(tables.to_vec(), progress, &mut |records: RecordBatch| records.visit_all(&mut take)).await?;
        if !plan.has_only_problem_files() {
            found.pair(&returned, Candidates::new(&returned, hashes, plan.stream.assume.duplicates));
        }
        Ok(found)
    }

    /// Each returned row replaces at most one row. Partial rows choose first, since they were the survivors of their
    /// keys. Then a row is kept back for each survivor that a duplicate looks like, and the rest choose.
    fn pair(&mut self, returned: &[(u32, Fingerprint)], mut candidates: Candidates) {
        let mut settled = HashSet::new();
        for &(row, Fingerprint { source, partial, .. }) in returned {
            let Some(partial) = partial else { continue };
            settled.insert(source);
            match candidates.take(source).or_else(|| candidates.take(partial.ready)) {
                Some(origin) => {
                    self.replaced.insert(origin);
                    self.origins.insert(row, origin);
                }
                None if partial.held_back => {}
                None => self.unmatched.insert(row),
            }
        }
        let others = || returned.iter().map(|(_, fingerprint)| fingerprint).filter(|row| row.partial.is_none());
        for &Fingerprint { source, twin, .. } in others() {
            if let Some(twin) = twin.filter(|&twin| settled.insert(twin)) {
                candidates.take(twin).or_else(|| candidates.take(source));
            }
        }
        others().filter_map(|row| candidates.take(row.source)).for_each(|origin| self.replaced.insert(origin));
    }

    /// Enters what it found, once the pass has seen every row.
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

    /// Whether any of `records` is replaced.
    #[inline]
    pub fn replaces_any(&self, records: RecordBatch) -> bool {
        self.replaced.first_from(records.first).is_some_and(|row| row - records.first < records.run.grid.rows as u32)
    }
}

/// The rows that some fingerprint names, by their hash. Of rows that are alike, the one that would survive is first.
struct Candidates(HashMap<u64, VecDeque<u32>>);

impl Candidates {
    fn new(returned: &[(u32, Fingerprint)], hashes: Vec<(u64, u32)>, duplicates: Duplicates) -> Self {
        let named = returned.iter().flat_map(|(_, row)| [Some(row.source), row.partial.map(|row| row.ready), row.twin]);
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
