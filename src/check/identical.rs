//! Whether the rows that share a key are the same in every column.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Batch, CheckResult, Collision, Collisions, Plan, RowValidator, Visit};
use crate::Result;
use crate::read::Progress;

/// A hash of all the columns of some rows.
pub(super) struct RowHashes {
    rows: Vec<u32>,
    hashes: Vec<u128>,
}

impl RowHashes {
    pub async fn take(plan: &Plan, batch: &Batch, mut rows: Vec<u32>, progress: &dyn Progress) -> Result<Self> {
        rows.sort_unstable();
        let (mut validator, mut hasher, mut hashes) =
            (RowValidator::new(plan), Xxh3Default::new(), Vec::with_capacity(rows.len()));
        let mut hash = |visit: Visit| {
            hasher.reset();
            // No text holds the byte 0xFF, so values cannot run together.
            validator
                .columns(visit)
                .iter()
                .flat_map(|cell| [cell.as_bytes(), &[0xff]])
                .for_each(|bytes| hasher.update(bytes));
            hashes.push(hasher.digest128());
            Ok(())
        };
        batch.visit(&rows, progress, &mut hash).await?;
        Ok(Self { rows, hashes })
    }

    pub fn of(&self, row: u32) -> Option<u128> {
        self.rows.binary_search(&row).ok().map(|place| self.hashes[place])
    }
}

impl Collisions {
    /// Settles whether a group's rows are identical, if `same` can compare enough of its first ones to tell.
    pub fn compare(&self, group: &Collision, same: &dyn Fn(u32, u32) -> Option<bool>) {
        let members = self.members(group);
        let mut answers = members[1..].iter().map(|&row| same(members[0], row));
        match answers.find(|&answer| answer != Some(true)) {
            None => group.identical.set(Some(true)),
            Some(Some(_)) => group.identical.set(Some(false)),
            // The rows that were read are equal, and the rest have not been read.
            Some(None) => {}
        }
    }
}

impl CheckResult {
    /// Finds out, for each group that `rows` are in, whether its rows are identical.
    pub(crate) async fn compare_groups(&self, rows: &[u32], progress: &dyn Progress) -> Result<()> {
        let mut open = self.collisions.among(rows);
        // Rows that conflict nearly always show it at once, so a large group is read whole only if its first few agree.
        for most in [4, usize::MAX] {
            open.retain(|group| group.identical.get().is_none());
            let compared = open.iter().flat_map(|group| self.collisions.members(group).iter().copied().take(most));
            let hashes = RowHashes::take(&self.plan, &self.batch, compared.collect(), progress).await?;
            for group in &open {
                self.collisions.compare(group, &|one, other| Some(hashes.of(one)? == hashes.of(other)?));
            }
        }
        Ok(())
    }
}
