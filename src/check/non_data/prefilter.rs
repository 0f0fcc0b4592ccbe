//! A quick test that rules out nearly every row of data, by the first and last bytes of its first two cells.

use crate::read::Grid;
use crate::stream::rewrite::non_data::TotalLabel;

/// How many bytes at each end of a cell are looked up.
const END_BYTES: usize = 4;
/// Log2 of the table's size in words. It fits the first-level cache.
const INDEX_BITS: u32 = 10;

/// A Bloom filter of how headers, rulers and the labels of totals start or end.
#[derive(Clone)]
pub(super) struct Prefilter(Box<[u64; 1 << INDEX_BITS]>);

impl Prefilter {
    pub fn new(headers: &[String]) -> Self {
        let mut filter = Self(Box::new([0; _]));
        for word in TotalLabel::words() {
            let capitalised: String =
                word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
            for word in [word.to_owned(), word.to_uppercase(), capitalised] {
                ["", " ", ":"].iter().for_each(|after| filter.insert(start(format!("{word}{after}").as_bytes())));
                filter.insert(end(format!(" {word}").as_bytes()));
            }
        }
        let rulers =
            ["-", "=", "_"].into_iter().flat_map(|mark| (1..=END_BYTES).map(move |length| mark.repeat(length)));
        let marked = headers.iter().take(1).map(|header| format!("\u{feff}{header}")).chain(["\u{feff}\"".into()]);
        for text in headers.iter().cloned().chain(marked).chain(rulers) {
            filter.insert(start(text.trim().as_bytes()));
        }
        filter
    }

    /// A bit for each row that may be something other than data.
    #[inline(never)]
    pub fn suspects(&self, grid: &Grid) -> u64 {
        let starts_in_words =
            |rows| grid.select(rows, 0, |cell| !matches!(cell, [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9']));
        // Where the first row starts with a word, so do most, and only the suspects among them need to be asked.
        let rows = if starts_in_words(1) == 0 { starts_in_words(grid.all()) } else { grid.all() };
        starts_in_words(self.known(grid, rows, 0) | self.known(grid, rows, 1))
    }

    /// Those of `rows` whose cell at `place` it knows. An empty first cell counts too.
    #[inline(never)]
    fn known(&self, grid: &Grid, rows: u64, place: usize) -> u64 {
        grid.select(
            rows,
            place,
            #[inline(always)]
            |cell| if cell.is_empty() { place == 0 } else { self.knows(cell) },
        )
    }

    #[inline(always)]
    fn knows(&self, cell: &[u8]) -> bool {
        let cell = match cell {
            [b'!'..=u8::MAX, .., b'0'..=b'9' | b'A'..=u8::MAX] => cell,
            _ => without_padding(cell),
        };
        // Only words are known by their end.
        matches!(cell, [.., last] if self.contains(start(cell)) || !last.is_ascii_digit() && self.contains(end(cell)))
    }

    #[inline(always)]
    fn contains(&self, hash: Hash) -> bool {
        let word = self.0[hash.word()];
        word >> hash.bit(0) & 1 == 1 && word >> hash.bit(1) & 1 == 1 && word >> hash.bit(2) & 1 == 1
    }

    fn insert(&mut self, hash: Hash) {
        (0..3).for_each(|which| self.0[hash.word()] |= 1 << hash.bit(which));
    }
}

/// Chooses the three bits that stand for a text. They share a word, so a lookup is one read.
#[derive(Clone, Copy)]
struct Hash(u32);

impl Hash {
    /// Ignores the case of ASCII letters.
    #[inline(always)]
    fn of(bytes: u32) -> Self {
        Self((u64::from(bytes | 0x2020_2020).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }

    #[inline(always)]
    fn word(self) -> usize {
        (self.0 >> (u32::BITS - INDEX_BITS)) as usize
    }

    #[inline(always)]
    fn bit(self, which: u32) -> u32 {
        self.0 >> (6 * which) & 63
    }
}

#[inline(always)]
fn without_padding(cell: &[u8]) -> &[u8] {
    match cell.trim_ascii() {
        [label @ .., b':'] => label,
        cell => cell,
    }
}

#[inline(always)]
fn start(text: &[u8]) -> Hash {
    Hash::of(u32::from_le_bytes(match text.first_chunk() {
        Some(&bytes) => bytes,
        None => padded(text),
    }))
}

#[inline(always)]
fn end(text: &[u8]) -> Hash {
    // Reversed, so that a cell which ends as a header starts is no match.
    Hash::of(u32::from_be_bytes(match text.last_chunk() {
        Some(&bytes) => bytes,
        None => padded(text),
    }))
}

#[inline(always)]
fn padded(text: &[u8]) -> [u8; END_BYTES] {
    match *text {
        [] => [0; _],
        [a] => [a, 0, 0, 0],
        [a, b] => [a, b, 0, 0],
        [a, b, c, ..] => [a, b, c, 0],
    }
}
