//! A set of rows at a few bits each, so that a file where every row fails costs no more than a clean one.

use hashbrown::HashMap;

use crate::bits::ones;

/// A set of row indexes.
#[derive(Clone, Debug, Default)]
pub struct RowSet {
    /// A bit for each of 64 rows, only where it has had some: a wide file may have thousands of sets with few rows each.
    words: HashMap<u32, u64>,
}

impl RowSet {
    /// Adds a row.
    #[inline]
    pub fn insert(&mut self, row: u32) {
        self.add_word(row / 64, 1 << (row % 64));
    }

    /// Whether it has this row.
    pub fn contains(&self, row: u32) -> bool {
        self.word(row / 64) >> (row % 64) & 1 == 1
    }

    /// How many rows it has.
    pub fn count(&self) -> u64 {
        self.words.values().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Its rows in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.places().into_iter().flat_map(|place| ones(self.word(place)).map(move |bit| place * 64 + bit as u32))
    }

    /// Adds every row of `other`.
    pub fn add_all(&mut self, other: &Self) {
        other.words.iter().for_each(|(&place, &word)| self.add_word(place, word));
    }

    /// Takes out every row of `other`.
    pub fn remove_all(&mut self, other: &Self) {
        self.words.iter_mut().for_each(|(&place, word)| *word &= !other.word(place));
    }

    fn add_word(&mut self, place: u32, word: u64) {
        *self.words.entry(place).or_default() |= word;
    }

    fn word(&self, place: u32) -> u64 {
        self.words.get(&place).copied().unwrap_or_default()
    }

    fn places(&self) -> Vec<u32> {
        let mut places: Vec<u32> = self.words.keys().copied().collect();
        places.sort_unstable();
        places
    }
}

impl FromIterator<u32> for RowSet {
    fn from_iter<I: IntoIterator<Item = u32>>(rows: I) -> Self {
        let mut set = Self::default();
        rows.into_iter().for_each(|row| set.insert(row));
        set
    }
}
