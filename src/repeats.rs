//! Finds the repeats among millions of hashes without a hash table, whose every probe would miss the cache.

use std::hint::black_box;

use crate::Result;
use crate::read::Progress;

const BLOCK: usize = 1 << 16;
/// How many of a hash's highest bits choose the part that it is sorted in.
const PART_BITS: u32 = 6;

/// A value for each row, in blocks. A `Vec` that doubles needs three times its size while it moves, and WebAssembly
/// never gives memory back.
pub struct Blocks<T> {
    blocks: Vec<Vec<T>>,
}

impl<T> Default for Blocks<T> {
    fn default() -> Self {
        Self { blocks: Vec::new() }
    }
}

impl<T: Copy> Blocks<T> {
    /// Adds the next row's value.
    #[inline]
    pub fn push(&mut self, value: T) {
        match self.blocks.last_mut() {
            Some(block) if block.len() < BLOCK => block.push(value),
            _ => self.push_block(value),
        }
    }

    #[cold]
    fn push_block(&mut self, value: T) {
        let mut block = Vec::with_capacity(if self.blocks.is_empty() { 0 } else { BLOCK });
        block.push(value);
        self.blocks.push(block);
    }

    /// Adds the values of the next rows.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, later: &Self) {
        for mut values in later.blocks.iter().map(Vec::as_slice) {
            while let Some((&first, rest)) = values.split_first() {
                self.push(first);
                let block = self.blocks.last_mut().expect("a value was just added");
                let fitting;
                (fitting, values) = rest.split_at(rest.len().min(BLOCK - block.len()));
                block.extend_from_slice(fitting);
            }
        }
    }

    /// A row's value, if there are that many.
    #[inline]
    pub fn get(&self, row: u32) -> Option<T> {
        self.blocks.get(row as usize / BLOCK)?.get(row as usize % BLOCK).copied()
    }

    /// Replaces a row's value, if there are that many.
    pub fn set(&mut self, row: u32, value: T) {
        if let Some(place) =
            self.blocks.get_mut(row as usize / BLOCK).and_then(|block| block.get_mut(row as usize % BLOCK))
        {
            *place = value;
        }
    }

    /// The values in one of the blocks that [`Self::refill`] counts.
    pub fn block(&self, block: usize) -> &[T] {
        &self.blocks[block]
    }

    /// Gives `rows` rows the value `start`, in the memory that it has, and lets `edit` work on each block in turn.
    pub fn refill(&mut self, rows: usize, start: T, mut edit: impl FnMut(usize, &mut [T])) {
        self.blocks.resize_with(self.blocks.len().max(rows.div_ceil(BLOCK)), Vec::new);
        for (block, values) in self.blocks.iter_mut().enumerate() {
            values.clear();
            values.resize(rows.saturating_sub(block * BLOCK).min(BLOCK), start);
            if !values.is_empty() {
                edit(block, values);
            }
        }
    }

    fn rows(&self) -> usize {
        self.blocks.iter().map(Vec::len).sum()
    }
}

/// Calls `each` with every set of two or more rows, in ascending order, that have the same hash. Zero is no hash.
///
/// A sieve of a few bits a row, small enough for the cache, passes the real repeats and a few in a hundred of the rest.
/// Only those are sorted, a part at a time so that progress is reported and a cancel is noticed.
pub async fn find(hashes: &Blocks<u64>, progress: &dyn Progress, each: &mut dyn FnMut(&mut [u32])) -> Result<()> {
    for part in sift(hashes, Share::ALL, progress).await?.into_iter().filter(|part| !part.is_empty()) {
        visit_repeats(&sorted(&part, hashes), each);
        progress.report(1, 1).await?;
    }
    Ok(())
}

/// As [`find`], on several threads. Each reads every hash and sifts a share of them, so more than a few gain nothing.
#[cfg(feature = "cli")]
pub fn find_on(threads: usize, hashes: &Blocks<u64>, each: &mut dyn FnMut(&mut [u32])) -> Result<()> {
    let bits = threads.min(8).ilog2();
    let search = |number| -> Result<Vec<_>> {
        let parts = pollster::block_on(sift(hashes, Share { bits, number }, &crate::read::NoProgress))?;
        Ok(parts.into_iter().map(|part| sorted(&part, hashes)).collect())
    };
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..1 << bits).map(|number| scope.spawn(move || search(number))).collect();
        for parts in
            [search(0)].into_iter().chain(others.into_iter().map(|other| other.join().expect("no search panics")))
        {
            parts?.iter().for_each(|part| visit_repeats(part, each));
        }
        Ok(())
    })
}

/// The hashes whose highest `bits` are `number`.
#[derive(Clone, Copy)]
struct Share {
    bits: u32,
    number: u64,
}

impl Share {
    const ALL: Self = Self { bits: 0, number: 0 };

    /// A hash of its own as it is, and any other as zero.
    #[inline(always)]
    fn filter(self, hash: u64) -> u64 {
        // Which it is cannot be guessed, so there must be no branch.
        std::hint::select_unpredictable(hash >> 1 >> (63 - self.bits) == self.number, hash, 0)
    }
}

type Parts = [Vec<u32>; 1 << PART_BITS];

/// The rows of a share that may repeat.
async fn sift(hashes: &Blocks<u64>, share: Share, progress: &dyn Progress) -> Result<Parts> {
    let mut sieve = Sieve::new(hashes.rows(), share);
    for block in &hashes.blocks {
        sieve.add(block);
        progress.report(1, 1).await?;
    }
    let mut parts = [const { Vec::new() }; _];
    for (block, first) in hashes.blocks.iter().zip((0_u32..).step_by(BLOCK)) {
        sieve.pass(block, first, &mut parts);
        progress.report(1, 1).await?;
    }
    Ok(parts)
}

/// Each row's hash, with the row in the lowest bits, in order.
#[inline(never)]
fn sorted(rows: &[u32], hashes: &Blocks<u64>) -> Vec<u128> {
    let entry = |&row: &u32| u128::from(hashes.get(row).unwrap_or(0)) << 32 | u128::from(row);
    let mut sorted: Vec<u128> = rows.iter().map(entry).collect();
    sorted.sort_unstable();
    sorted
}

#[inline(never)]
fn visit_repeats(sorted: &[u128], each: &mut dyn FnMut(&mut [u32])) {
    let mut rows = Vec::new();
    for run in sorted.chunk_by(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
        rows.clear();
        rows.extend(run.iter().map(|&entry| entry as u32));
        each(&mut rows);
    }
}

/// Eight or more cells for each row of a share. Each word holds 32 cells: "seen" in its low half, "seen again" in its
/// high half. A hash has two cells in one word, and counts as seen again only if both were seen.
struct Sieve {
    words: Vec<u64>,
    share: Share,
}

impl Sieve {
    fn new(rows: usize, share: Share) -> Self {
        // Memory that is read before it is written takes two page faults, and the second stalls every thread.
        let words = std::iter::repeat_n(black_box(0), ((rows / 4) >> share.bits).next_power_of_two()).collect();
        Self { words, share }
    }

    #[inline]
    fn cells(&self, hash: u64) -> (usize, u64) {
        ((hash >> 11) as usize & (self.words.len() - 1), 1 << (hash >> 1 & 31) | 1 << (hash >> 6 & 31))
    }

    // These two stand apart from their caller so that a browser's optimising compiler has only a loop to work on.
    #[inline(never)]
    fn add(&mut self, hashes: &[u64]) {
        for &hash in hashes {
            let (word, cells) = self.cells(self.share.filter(hash));
            self.words[word] |= if self.words[word] & cells == cells { cells << 32 } else { cells };
        }
    }

    /// Puts each row that may repeat in its part. The rows are numbered from `first`.
    #[inline(never)]
    fn pass(&self, hashes: &[u64], first: u32, parts: &mut Parts) {
        for (&hash, row) in hashes.iter().zip(first..) {
            let (word, cells) = self.cells(hash);
            if self.words[word] >> 32 & cells == cells && self.share.filter(hash) != 0 {
                parts[(hash >> (64 - PART_BITS)) as usize].push(row);
            }
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::read::NoProgress;

    #[test]
    fn any_number_of_threads_finds_every_repeat() {
        for rows in [0, 1, BLOCK as u32, 3 * BLOCK as u32 + 5] {
            let (mut hashes, mut by_hash) = (Blocks::default(), BTreeMap::<u64, Vec<u32>>::new());
            for row in 0..rows {
                // Every seventh row repeats one that is far away, and every fiftieth has no hash.
                let key = if row % 7 == 0 { row / 3 } else { row };
                let hash = if row % 50 == 0 { 0 } else { xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes()) };
                hashes.push(hash);
                by_hash.entry(hash).or_default().push(row);
            }
            by_hash.retain(|&hash, rows| hash != 0 && rows.len() > 1);
            let wanted: Vec<_> = by_hash.into_values().collect();
            for threads in [1, 2, 3, 9] {
                let mut found = Vec::new();
                let mut each = |rows: &mut [u32]| found.push(rows.to_vec());
                match threads {
                    1 => pollster::block_on(find(&hashes, &NoProgress, &mut each)).unwrap(),
                    _ => find_on(threads, &hashes, &mut each).unwrap(),
                }
                assert!(found == wanted, "{rows} rows on {threads} threads");
            }
        }
    }
}
