//! Whether the rows that share a key are the same in every column.

use xxhash_rust::xxh3::xxh3_128;

use super::validator::Columns;
use super::{Batch, CheckResult, Collision, Collisions, Plan, RowValidator, Visit};
use crate::Result;
use crate::read::Progress;

/// A hash of all the columns of some rows.
#[derive(Default)]
pub struct RowHashes {
    rows: Vec<u32>,
    hashes: Vec<u128>,
    bytes: Vec<u8>,
}

impl RowHashes {
    pub(super) async fn take(plan: &Plan, batch: &Batch, mut rows: Vec<u32>, progress: &dyn Progress) -> Result<Self> {
        rows.sort_unstable();
        let (mut validator, mut hashes) = (RowValidator::new(plan), Self::default());
        let mut hash = |visit: Visit| {
            hashes.push(visit.index, validator.columns(visit));
            Ok(())
        };
        batch.visit(&rows, progress, &mut hash).await?;
        Ok(hashes)
    }

    /// Adds a row, which comes after those that it has.
    pub fn push(&mut self, row: u32, columns: Columns) {
        self.bytes.clear();
        for cell in columns.iter() {
            self.bytes.extend_from_slice(cell.as_bytes());
            // No text holds this byte, so values cannot run together.
            self.bytes.push(0xff);
        }
        self.rows.push(row);
        self.hashes.push(xxh3_128(&self.bytes));
    }

    /// Whether two rows are identical, if it has both.
    pub fn same(&self, one: u32, other: u32) -> Option<bool> {
        Some(self.of(one)? == self.of(other)?)
    }

    pub(super) fn of(&self, row: u32) -> Option<u128> {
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
                self.collisions.compare(group, &|one, other| hashes.same(one, other));
            }
        }
        Ok(())
    }
}
