//! Searches sets of columns for keys, on hashes of their values.
//!
//! A set whose hashes differ in every row is a key for certain. Two rows that share a hash are taken to share the
//! value, which for 64 bits and ten million rows is wrong about once in 300,000 searches, and then hides a key.

use crate::Result;
use crate::read::Progress;
use crate::repeats::{self, Blocks};

/// The most columns in a key.
pub(super) const MOST_PARTS: u32 = 4;
/// How many keys are sought among steady columns, and then among all.
const KEYS: [usize; 2] = [4, 2];
/// How many near misses are counted on every row.
const MISSES: usize = 6;
/// A set that is unique in the sample is next tried on this many rows, before all of them.
const FIRST_ROWS: usize = 1 << 16;

/// Some of the searched columns, one bit each.
pub(super) type Set = u32;

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> + Clone {
    (0..Set::BITS as usize).filter(move |column| set >> column & 1 == 1)
}

/// A searched column. Zero stands for a blank.
pub(super) struct Hashed {
    pub all: Blocks<u64>,
    pub sample: Vec<u64>,
    pub blanks: u64,
    /// Lower is fitter for a key.
    pub rank: u32,
    /// Whether a row is likely to keep its value.
    pub steady: bool,
    /// Whether Data 360 takes a field of its type as the key.
    pub stands_alone: bool,
}

/// How a set fares on every row.
#[derive(Default)]
pub(super) struct Score {
    pub set: Set,
    /// Rows with a blank part.
    pub nulls: u64,
    /// Of the other rows, those beyond the first with each key.
    pub duplicates: u64,
    /// The earliest groups of rows that collide.
    pub collisions: Vec<Vec<u32>>,
}

pub(super) struct Search<'a> {
    pub columns: &'a [Hashed],
    /// How many rows each column has hashes for.
    pub rows: usize,
    pub progress: &'a dyn Progress,
    /// Sets in which two different rows are known to agree. No part of one can be a key.
    pub agreeing: Vec<Set>,
    /// Whether the second row is an exact copy of the first. Such a pair says nothing of which columns make a key.
    pub is_copy: &'a dyn Fn(u32, u32) -> bool,
    /// Room for the hashes of the set being scored.
    pub keys: Blocks<u64>,
}

impl Search<'_> {
    /// The best minimal sets that tell all different rows apart and are never blank, then the nearest misses.
    pub async fn run(mut self) -> Result<Vec<Score>> {
        let (mut keys, mut misses): (Vec<Score>, Vec<(bool, usize, Set)>) = (Vec::new(), Vec::new());
        let mut sample_faults = hashbrown::HashMap::new();
        let mut table = Vec::new();
        for (tried, set) in self.sets().into_iter().enumerate() {
            let steady = self.is_steady(set);
            let enough =
                keys.iter().filter(|key| self.is_steady(key.set) == steady).count() == KEYS[usize::from(!steady)];
            if enough || keys.iter().any(|key| key.set & !set == 0) {
                continue;
            }
            let faults = self.faults_in_sample(set, &mut table);
            sample_faults.insert(set, faults);
            if faults == 0
                && let Some(key) = self.confirm(set).await?
            {
                keys.push(key);
                continue;
            }
            // A miss is worth showing only if each of its columns halves its faults.
            let halves_faults = |column: usize| {
                sample_faults.get(&(set ^ (1_u32 << column))).is_none_or(|&without| faults * 2 < without)
            };
            if members(set).all(halves_faults) {
                misses.push((steady, faults, set));
            }
            if tried % 256 == 0 {
                self.progress.report(1, 1).await?;
            }
        }

        // A set that is both unsteady and faulty is shown only for want of anything better.
        let steady_only = !keys.is_empty() || misses.iter().any(|&(steady, ..)| steady);
        misses.retain(|&(steady, ..)| steady || !steady_only);
        misses.sort_by_key(|&(_, faults, _)| faults);
        let mut scored = Vec::new();
        for (.., set) in misses.into_iter().take(MISSES) {
            scored.push(self.score(set, self.rows).await?.0);
        }
        scored.sort_by_key(|miss| miss.nulls + miss.duplicates);
        keys.extend(scored);
        Ok(keys)
    }

    fn is_steady(&self, set: Set) -> bool {
        members(set).all(|column| self.columns[column].steady)
    }

    /// Every set: steady ones first, then by size, then by rank. So a set comes after all its parts.
    fn sets(&self) -> Vec<Set> {
        let mut sets = vec![0];
        for column in 0..self.columns.len() {
            let grown: Vec<Set> =
                sets.iter().filter(|set: &&Set| set.count_ones() < MOST_PARTS).map(|set| set | 1 << column).collect();
            sets.extend(grown);
        }
        sets.retain(|&set| set.count_ones() > 1 || members(set).any(|column| self.columns[column].stands_alone));
        sets.sort_by_key(|&set| {
            (
                !self.is_steady(set),
                set.count_ones(),
                members(set).map(|column| self.columns[column].rank).sum::<u32>(),
                set,
            )
        });
        sets
    }

    /// How many rows of the sample have a blank part or repeat an earlier row's key.
    fn faults_in_sample(&self, set: Set, table: &mut Vec<u64>) -> usize {
        let parts: Vec<&[u64]> = members(set).map(|column| &self.columns[column].sample[..]).collect();
        let rows = parts[0].len();
        table.clear();
        table.resize((rows * 4).next_power_of_two(), 0);
        let is_fault = |&row: &usize| {
            let key = parts.iter().fold(NO_PARTS, |key, part| and(key, part[row]));
            let mut place = (key >> 32) as usize & (table.len() - 1);
            while table[place] != 0 && table[place] != key {
                place = (place + 1) & (table.len() - 1);
            }
            std::mem::replace(&mut table[place], key) == key
        };
        (0..rows).filter(is_fault).count()
    }

    async fn confirm(&mut self, set: Set) -> Result<Option<Score>> {
        if members(set).any(|column| self.columns[column].blanks > 0)
            || self.agreeing.iter().any(|agreeing| set & !agreeing == 0)
        {
            return Ok(None);
        }
        if self.rows > 2 * FIRST_ROWS && !self.score(set, FIRST_ROWS).await?.1 {
            return Ok(None);
        }
        let (score, tells_apart) = self.score(set, self.rows).await?;
        Ok(tells_apart.then_some(score))
    }

    /// Scores a set on the first `rows` rows, and says whether the only rows that collide are exact copies.
    async fn score(&mut self, set: Set, rows: usize) -> Result<(Score, bool)> {
        const SHOWN: usize = 3;
        const AGREEMENTS: usize = 64;
        let mut score = Score { set, ..Score::default() };
        self.keys.refill(rows, NO_PARTS, |block, keys| {
            for column in members(set) {
                let parts = self.columns[column].all.block(block);
                keys.iter_mut().zip(parts).for_each(|(key, &part)| *key = and(*key, part));
            }
            score.nulls += keys.iter().filter(|&&key| key == 0).count() as u64;
        });

        let mut agreements = Vec::new();
        let mut collide = |rows: &mut [u32]| {
            score.duplicates += rows.len() as u64 - 1;
            if let Some(&other) =
                rows[1..].iter().find(|&&other| agreements.len() < AGREEMENTS && !(self.is_copy)(rows[0], other))
            {
                let agrees = |(_, column): &(usize, &Hashed)| column.all.get(rows[0]) == column.all.get(other);
                agreements.push(
                    self.columns.iter().enumerate().filter(agrees).fold(0, |set: Set, (column, _)| set | 1 << column),
                );
            }
            let place = score.collisions.partition_point(|group| group[0] < rows[0]);
            if place < SHOWN {
                score.collisions.insert(place, rows.iter().copied().take(SHOWN + 1).collect());
                score.collisions.truncate(SHOWN);
            }
        };
        repeats::find(&self.keys, self.progress, &mut collide).await?;
        let tells_apart = agreements.is_empty();
        self.agreeing.extend(agreements);
        Ok((score, tells_apart))
    }
}

/// The hash of a key before its first part.
const NO_PARTS: u64 = 1;

/// The hash of a key with one more part. Zero if either is.
#[inline]
fn and(key: u64, part: u64) -> u64 {
    if key == 0 || part == 0 { 0 } else { mix(key, part) | 1 }
}

#[inline]
pub(super) fn mix(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(29) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
