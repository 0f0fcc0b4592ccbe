//! A set of rows. It takes a bit a row at most, so that a file where every row fails costs no more than a clean one,
//! and far less where its rows are few, so that each of a wide file's thousands of causes can have one.

use roaring::RoaringBitmap;
use serde::{Deserialize, Serialize};

/// A set of row indexes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RowSet(RoaringBitmap);

impl RowSet {
    /// Adds a row.
    pub fn insert(&mut self, row: u32) {
        self.0.insert(row);
    }

    /// Whether it has this row.
    pub fn contains(&self, row: u32) -> bool {
        self.0.contains(row)
    }

    /// How many rows it has.
    pub fn count(&self) -> u64 {
        self.0.len()
    }

    /// How many rows it has that `other` has too.
    pub fn count_shared(&self, other: &Self) -> u64 {
        self.0.intersection_len(&other.0)
    }

    /// Its rows in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.iter()
    }

    /// Its first row that is not before `row`.
    pub fn first_from(&self, row: u32) -> Option<u32> {
        self.0.range(row..).next()
    }

    /// Adds every row of `other`.
    pub fn add_all(&mut self, other: &Self) {
        self.0 |= &other.0;
    }

    /// Takes out every row of `other`.
    pub fn remove_all(&mut self, other: &Self) {
        self.0 -= &other.0;
    }
}

impl FromIterator<u32> for RowSet {
    fn from_iter<I: IntoIterator<Item = u32>>(rows: I) -> Self {
        let mut set = Self::default();
        rows.into_iter().for_each(|row| set.insert(row));
        set
    }
}
