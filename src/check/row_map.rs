//! A number for some of the rows, in little more room than the numbers take.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct RowMap {
    /// A bit for each row that has a number.
    words: Vec<u64>,
    /// How many such rows come before each word.
    before: Vec<u32>,
    values: Vec<u32>,
}

impl RowMap {
    /// From pairs of a row and its number, in any order, with no row twice.
    pub fn new(pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut words = Vec::new();
        for (row, _) in pairs.clone() {
            words.resize(words.len().max(row as usize / 64 + 1), 0_u64);
            words[row as usize / 64] |= 1 << (row % 64);
        }
        let (mut before, mut count) = (Vec::with_capacity(words.len()), 0);
        for word in &words {
            before.push(count);
            count += word.count_ones();
        }
        let mut map = Self { words, before, values: vec![0; count as usize] };
        for (row, value) in pairs {
            let place = map.place(row);
            map.values[place] = value;
        }
        map
    }

    #[inline]
    pub fn get(&self, row: u32) -> Option<u32> {
        let word = self.words.get(row as usize / 64)?;
        (word >> (row % 64) & 1 == 1).then(|| self.values[self.place(row)])
    }

    #[inline]
    fn place(&self, row: u32) -> usize {
        let word = row as usize / 64;
        (self.before[word] + (self.words[word] & ((1 << (row % 64)) - 1)).count_ones()) as usize
    }
}
