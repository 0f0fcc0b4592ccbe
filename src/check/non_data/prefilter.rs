//! A quick test that rules out nearly every row of data, by the first and last bytes of its first two cells.

use crate::read::Grid;
use crate::stream::rewrite::non_data::TotalLabel;

/// How many bytes at each end of a cell are looked up.
const END_BYTES: usize = 4;
/// Log2 of the table's size in words. It fits the first-level cache.
const INDEX_BITS: u32 = 10;

/// A Bloom filter of how headers, rulers and the labels of totals start or end.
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
        let worded = grid.select(0, |cell| !matches!(cell, [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9']));
        if worded == 0 {
            return 0;
        }
        worded
            & (grid.select(
                0,
                #[inline(always)]
                |cell| cell.is_empty() || self.knows(cell),
            ) | grid.select(
                1,
                #[inline(always)]
                |cell| self.knows(cell),
            ))
    }

    #[inline(always)]
    fn knows(&self, cell: &[u8]) -> bool {
        let cell = match cell {
            [b'!'..=u8::MAX, .., b'0'..=b'9' | b'A'..=u8::MAX] => cell,
            _ => without_padding(cell),
        };
        // Only words are known by their end.
        cell.last().is_some_and(|last| self.contains(start(cell)) || !last.is_ascii_digit() && self.contains(end(cell)))
    }

    #[inline(always)]
    fn contains(&self, Bits { word, mask }: Bits) -> bool {
        self.0[word] & mask == mask
    }

    fn insert(&mut self, Bits { word, mask }: Bits) {
        self.0[word] |= mask;
    }
}

/// The three bits that stand for a text. They share a word, so a lookup is one read.
struct Bits {
    word: usize,
    mask: u64,
}

fn without_padding(cell: &[u8]) -> &[u8] {
    let cell = cell.trim_ascii();
    cell.strip_suffix(b":").unwrap_or(cell)
}

#[inline(always)]
fn start(text: &[u8]) -> Bits {
    hash(u32::from_le_bytes(text.first_chunk().copied().unwrap_or_else(|| padded(text))))
}

#[inline(always)]
fn end(text: &[u8]) -> Bits {
    // Reversed, so that a cell which ends as a header starts is no match.
    hash(u32::from_be_bytes(text.last_chunk().copied().unwrap_or_else(|| padded(text))))
}

fn padded(text: &[u8]) -> [u8; END_BYTES] {
    std::array::from_fn(|at| text.get(at).copied().unwrap_or_default())
}

/// Ignores the case of ASCII letters.
#[inline(always)]
fn hash(bytes: u32) -> Bits {
    let hash = u64::from(bytes | 0x2020_2020).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Bits {
        word: (hash >> (u64::BITS - INDEX_BITS)) as usize,
        mask: 1 << (hash >> 48 & 63) | 1 << (hash >> 42 & 63) | 1 << (hash >> 36 & 63),
    }
}
