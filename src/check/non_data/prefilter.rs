//! A quick test that rules out nearly every row of data, by the first and last bytes of its first two cells.

use crate::read::Grid;
use crate::stream::rewrite::non_data::TotalLabel;

/// How many bytes at each end of a cell are looked up.
const END_BYTES: usize = 4;
/// Log2 of the table's size in bits. It fits the first-level cache.
const HASH_BITS: u32 = 16;

/// A Bloom filter of how headers, rulers and the labels of totals start or end.
pub(super) struct Prefilter(Box<[u64; 1 << (HASH_BITS - 6)]>);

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

    /// Whether a row may be something other than data.
    #[inline]
    pub fn may_match(&self, grid: &Grid, row: usize) -> bool {
        match grid.get(row, 0).as_bytes() {
            [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9'] => false,
            [] => true,
            first => self.knows(first) || self.knows(grid.get(row, 1).as_bytes()),
        }
    }

    #[inline]
    fn knows(&self, cell: &[u8]) -> bool {
        let cell = cell.trim_ascii();
        let cell = cell.strip_suffix(b":").unwrap_or(cell);
        !cell.is_empty() && (self.contains(start(cell)) || self.contains(end(cell)))
    }

    #[inline]
    fn contains(&self, hash: usize) -> bool {
        self.0[hash / 64] >> (hash % 64) & 1 == 1
    }

    fn insert(&mut self, hash: usize) {
        self.0[hash / 64] |= 1 << (hash % 64);
    }
}

#[inline]
fn start(text: &[u8]) -> usize {
    hash(text.first_chunk().copied().unwrap_or_else(|| padded(text)))
}

#[inline]
fn end(text: &[u8]) -> usize {
    // Reversed, so that a cell which ends as a header starts is no match.
    let mut bytes = text.last_chunk().copied().unwrap_or_else(|| padded(text));
    bytes.reverse();
    hash(bytes)
}

fn padded(text: &[u8]) -> [u8; END_BYTES] {
    std::array::from_fn(|at| text.get(at).copied().unwrap_or_default())
}

/// Ignores the case of ASCII letters.
#[inline]
fn hash(bytes: [u8; END_BYTES]) -> usize {
    ((u32::from_le_bytes(bytes) | 0x2020_2020).wrapping_mul(0x9e37_79b1) >> (u32::BITS - HASH_BITS)) as usize
}
