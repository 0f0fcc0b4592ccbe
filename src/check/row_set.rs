//! A set of rows at one bit each, so that a file where every row fails costs no more than a clean one.

use crate::bits::ones;

/// A set of row indexes.
#[derive(Clone, Debug, Default)]
pub struct RowSet {
    words: Vec<u64>,
}

impl RowSet {
    /// Adds a row.
    #[inline]
    pub fn insert(&mut self, row: u32) {
        let word = row as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (row % 64);
    }

    /// Whether it has this row.
    #[inline]
    pub fn contains(&self, row: u32) -> bool {
        self.words.get(row as usize / 64).is_some_and(|word| word >> (row % 64) & 1 == 1)
    }

    /// How many rows it has.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Its rows in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.words.iter().zip((0..).step_by(64)).flat_map(|(&word, base)| ones(word).map(move |bit| base + bit as u32))
    }

    /// Adds every row of `other`.
    pub fn add_all(&mut self, other: &Self) {
        self.words.resize(self.words.len().max(other.words.len()), 0);
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Takes out every row of `other`.
    pub fn remove_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }
}

impl FromIterator<u32> for RowSet {
    fn from_iter<I: IntoIterator<Item = u32>>(rows: I) -> Self {
        let mut set = Self::default();
        rows.into_iter().for_each(|row| set.insert(row));
        set
    }
}

/// A number for each row of a set, in little more room than the numbers take.
#[derive(Default)]
pub(super) struct RowMap {
    rows: RowSet,
    /// How many rows come before each word of `rows`.
    before: Vec<u32>,
    values: Vec<u32>,
}

impl RowMap {
    /// From pairs of a row and its number, in any order.
    pub fn new(pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let rows: RowSet = pairs.clone().map(|(row, _)| row).collect();
        let count = |so_far: &mut u32, word: &u64| Some(std::mem::replace(so_far, *so_far + word.count_ones()));
        let (before, values) = (rows.words.iter().scan(0, count).collect(), vec![0; rows.count() as usize]);
        let mut map = Self { rows, before, values };
        for (row, value) in pairs {
            let place = map.place(row);
            map.values[place] = value;
        }
        map
    }

    #[inline]
    pub fn get(&self, row: u32) -> Option<u32> {
        self.rows.contains(row).then(|| self.values[self.place(row)])
    }

    #[inline]
    fn place(&self, row: u32) -> usize {
        let word = row as usize / 64;
        (self.before[word] + (self.rows.words[word] & ((1 << (row % 64)) - 1)).count_ones()) as usize
    }
}
