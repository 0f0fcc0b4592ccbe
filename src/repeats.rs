//! Finds the repeats among millions of hashes without a hash table, whose every probe would miss the cache.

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
    let mut sieve = Sieve::new(hashes.rows());
    for block in &hashes.blocks {
        sieve.add(block);
        progress.report(1, 1).await?;
    }
    let mut parts = [const { Vec::new() }; 1 << PART_BITS];
    for (block, first) in hashes.blocks.iter().zip((0_u32..).step_by(BLOCK)) {
        sieve.pass(block, first, &mut parts);
        progress.report(1, 1).await?;
    }
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        find_among(part, hashes, each);
        progress.report(1, 1).await?;
    }
    Ok(())
}

#[inline(never)]
fn find_among(mut rows: Vec<u32>, hashes: &Blocks<u64>, each: &mut dyn FnMut(&mut [u32])) {
    let entry = |&row: &u32| u128::from(hashes.get(row).unwrap_or(0)) << 32 | u128::from(row);
    let mut sorted: Vec<u128> = rows.iter().map(entry).collect();
    sorted.sort_unstable();
    for run in sorted.chunk_by(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
        rows.clear();
        rows.extend(run.iter().map(|&entry| entry as u32));
        each(&mut rows);
    }
}

/// Eight or more cells a row. Each word holds 32 cells: "seen" in its low half, "seen again" in its high half.
/// A hash has two cells in one word, and counts as seen again only if both were seen.
struct Sieve(Vec<u64>);

impl Sieve {
    fn new(rows: usize) -> Self {
        Self(vec![0; (rows / 4).next_power_of_two()])
    }

    #[inline]
    fn cells(&self, hash: u64) -> (usize, u64) {
        ((hash >> 11) as usize & (self.0.len() - 1), 1 << (hash >> 1 & 31) | 1 << (hash >> 6 & 31))
    }

    // These two stand apart from their caller so that a browser's optimising compiler has only a loop to work on.
    #[inline(never)]
    fn add(&mut self, hashes: &[u64]) {
        for &hash in hashes {
            let (word, cells) = self.cells(hash);
            self.0[word] |= if self.0[word] & cells == cells { cells << 32 } else { cells };
        }
    }

    /// Puts each row that may repeat in its part. The rows are numbered from `first`.
    #[inline(never)]
    fn pass(&self, hashes: &[u64], first: u32, parts: &mut [Vec<u32>; 1 << PART_BITS]) {
        for (&hash, row) in hashes.iter().zip(first..) {
            let (word, cells) = self.cells(hash);
            if self.0[word] >> 32 & cells == cells && hash != 0 {
                parts[(hash >> (64 - PART_BITS)) as usize].push(row);
            }
        }
    }
}
