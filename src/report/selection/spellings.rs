//! Finds the rows of a column that share a value, or a value but for its spelling.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64;

use crate::Result;
use crate::check::RowSet;
use crate::read::Progress;
use crate::repeats::{self, Blocks};
use crate::sort;
use crate::value::{FieldType, spelling};

/// Two hashes for each cell of a column, and none of its text. A cell is known by its place among those added.
pub(crate) struct SpellingIndex {
    kind: FieldType,
    cells: u32,
    /// Zero for an empty cell.
    folded: Blocks<u64>,
    /// Only for text: other types have one spelling of each value.
    exact: Blocks<u64>,
    /// Only for emails, phone numbers and URLs.
    styles: Vec<Option<u8>>,
    scratch: String,
}

impl SpellingIndex {
    pub fn new(kind: FieldType) -> Self {
        let (folded, exact) = Default::default();
        Self { kind, cells: 0, folded, exact, styles: Vec::new(), scratch: String::new() }
    }

    pub fn add(&mut self, cell: &str) {
        let hash = |text: &str| if text.is_empty() { 0 } else { xxh3_64(text.as_bytes()) | 1 };
        self.scratch.clear();
        spelling::fold(cell, self.kind, &mut self.scratch);
        self.cells += 1;
        self.folded.push(hash(if self.scratch.is_empty() { cell } else { &self.scratch }));
        if self.kind.is_text() {
            self.exact.push(hash(cell));
        }
        if self.kind.is_contact() {
            self.styles.push((!cell.is_empty()).then(|| spelling::style(cell, self.kind)));
        }
    }

    /// Calls `each` for every value that several cells have, with the cells of each of its spellings.
    /// The commonest spelling, and then the earliest, comes first.
    pub async fn repeated(&self, progress: &dyn Progress, each: &mut dyn FnMut(&[&[u32]])) -> Result<()> {
        let mut split = |alike: &mut [u32]| {
            sort::by_key(alike, |&cell| self.exact.get(cell));
            let mut spellings: Vec<&[u32]> = alike.chunk_by(|&a, &b| self.exact.get(a) == self.exact.get(b)).collect();
            sort::by_key(&mut spellings, |cells| (Reverse(cells.len()), cells[0]));
            each(&spellings);
        };
        repeats::find(&self.folded, progress, &mut split).await
    }

    /// The emails, phone numbers or URLs that are written unlike three in four of the others.
    pub fn unusual_styles(&self) -> RowSet {
        let mut counts = [0_u64; 256];
        self.styles.iter().flatten().for_each(|&style| counts[usize::from(style)] += 1);
        let filled: u64 = counts.iter().sum();
        let mut unusual = RowSet::default();
        if let Some(usual) = (0..=u8::MAX).find(|&style| 4 * counts[usize::from(style)] >= 3 * filled) {
            let differing = self.styles.iter().zip(0..).filter(|(style, _)| style.is_some_and(|style| style != usual));
            differing.for_each(|(_, cell)| unusual.insert(cell));
        }
        unusual
    }

    /// Adds to `odd` the cells of a repeated value that do not have its commonest spelling.
    pub fn add_rarer(spellings: &[&[u32]], odd: &mut RowSet) {
        spellings[1..].iter().copied().flatten().for_each(|&cell| odd.insert(cell));
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = u32> {
        (0..self.cells).filter(|&cell| self.folded.get(cell) != Some(0))
    }
}
