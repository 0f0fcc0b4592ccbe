//! Values as places in a text, so that none is copied.

use std::ops::Range;

use crate::bits::lowest;
use crate::value::simd::transpose::{Lanes, Transposed, window};

/// The values of a record.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    /// The values, each followed by one byte that is not part of it. Later records may follow.
    pub(super) text: &'a str,
    /// Where each value starts, and where one more would.
    pub(super) starts: &'a [u32],
    /// Whether a value that starts with a quote still wears its pair of them.
    pub(super) quoted: bool,
}

impl<'a> Cells<'a> {
    /// How many values there are.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The value at `place`, or an empty one past the end.
    #[inline(always)]
    pub fn get(&self, place: usize) -> &'a str {
        let Some(&[start, next]) = self.starts.get(place..place + 2) else { return "" };
        let (start, end) = (start as usize, next as usize - 1);
        let quotes = usize::from(self.quoted && self.text.as_bytes().get(start) == Some(&b'"'));
        &self.text[start + quotes..end - quotes]
    }

    /// The values in order.
    pub fn iter(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.count()).map(move |place| self.get(place))
    }

    /// These values as a grid of one row.
    #[inline]
    pub fn grid(self) -> Grid<'a> {
        let Self { text, starts, quoted } = self;
        Grid { text, starts, quoted, rows: 1, width: self.count(), stride: self.count() }
    }
}

/// The values of several records that have equally many, to be gone through by row or by column.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a> {
    pub(super) text: &'a str,
    /// As in [`Cells`], for each row in turn.
    pub(super) starts: &'a [u32],
    pub(super) quoted: bool,
    /// From 1 to [`Self::MAX_ROWS`].
    pub rows: usize,
    /// How many values each row has.
    pub width: usize,
    /// How many `starts` each row has to itself: the width, and one more after a CRLF.
    pub(super) stride: usize,
}

impl<'a> Grid<'a> {
    /// So that one word has a bit for each row.
    pub const MAX_ROWS: usize = u64::BITS as usize;

    /// The values of a row, counted from 0.
    #[inline]
    pub fn row(&self, row: usize) -> Cells<'a> {
        Cells { text: self.text, starts: &self.starts[row * self.stride..][..=self.width], quoted: self.quoted }
    }

    /// A row's value at `place`, or an empty one past its end.
    #[inline(always)]
    pub fn get(&self, row: usize, place: usize) -> &'a str {
        let all = Cells { text: self.text, starts: self.starts, quoted: self.quoted };
        if place < self.width { all.get(row * self.stride + place) } else { "" }
    }

    /// Those of some `rows`, each a bit with the first lowest, whose value at `place` passes `test`.
    #[inline(always)]
    pub fn select(&self, mut rows: u64, place: usize, test: impl Fn(&[u8]) -> bool) -> u64 {
        if place >= self.width {
            return if test(&[]) { rows } else { 0 };
        }
        let (text, starts, quote) = (self.text.as_bytes(), &self.starts[place..], self.quoted.then_some(b'"'));
        let mut selected = 0;
        while rows != 0
            && let Some(&[start, next]) = window(starts, rows.trailing_zeros() as usize * self.stride)
        {
            let value = match &text[start as usize..next as usize - 1] {
                [first, value @ .., _] if Some(*first) == quote => value,
                value => value,
            };
            if test(value) {
                selected |= 1 << rows.trailing_zeros();
            }
            rows &= rows - 1;
        }
        selected
    }

    /// A bit for each row, the first lowest, whose value at `place` is empty or starts with an unusual byte. `ordinary`
    /// marks the others, and must not mark a separator or a quote. This costs a third of what [`Self::select`] does.
    #[inline(never)]
    pub fn select_by_start(&self, place: usize, ordinary: &[bool; 256]) -> u64 {
        if place >= self.width {
            return self.all();
        }
        let (text, starts) = (self.text.as_bytes(), &self.starts[..self.rows * self.stride]);
        let is_ordinary = |at: usize| matches!(text.get(at), Some(&byte) if ordinary[usize::from(byte)]);
        let (mut at, mut bit, mut selected) = (place, 1, 0);
        while let Some(&start) = starts.get(at) {
            let start = start as usize;
            if !(is_ordinary(start) || self.quoted && text.get(start) == Some(&b'"') && is_ordinary(start + 1)) {
                selected |= bit;
            }
            (at, bit) = (at + self.stride, bit << 1);
        }
        selected
    }

    /// The values, with whatever stands between them.
    pub fn text(&self) -> &'a str {
        &self.text[self.starts[0] as usize..self.starts[self.starts.len() - 1] as usize]
    }

    /// The length of that text.
    #[inline]
    pub fn bytes(&self) -> usize {
        (self.starts[self.starts.len() - 1] - self.starts[0]) as usize
    }

    /// At most so many of its rows, unless that is none.
    pub(super) fn first_rows(self, most: usize) -> Option<Self> {
        let rows = self.rows.min(most);
        (rows > 0).then(|| Self { starts: &self.starts[..=rows * self.stride], rows, ..self })
    }

    /// Where a row lies in the text, with its line ending.
    #[inline]
    pub(super) fn span(&self, row: usize) -> Range<usize> {
        self.starts[row * self.stride] as usize..self.starts[(row + 1) * self.stride] as usize
    }

    /// A bit for each row, the first lowest, that is set unless its value at `place` `passes`.
    /// `cells` is a buffer for the transposed values.
    pub fn screen(&self, place: usize, cells: &mut Transposed, passes: &dyn Fn(&Transposed) -> Lanes) -> u64 {
        /// For fewer rows than this, validating each costs less.
        const FEWEST: usize = 3;
        // The last rows of a text have too few bytes after them.
        let in_reach = |rows: &usize| self.starts[rows * self.stride] as usize + Transposed::REACH <= self.text.len();
        let Some(rows) = (FEWEST..=self.rows).rev().find(in_reach).filter(|_| place < self.width) else {
            return self.all();
        };
        let mut passed = 0;
        let starts = &self.starts[..(rows - 1) * self.stride + place + 2];
        for first in (0..rows).step_by(Transposed::CELLS) {
            cells.fill(self.text.as_bytes(), &starts[first * self.stride + place..], self.stride, self.quoted);
            passed |= u64::from(passes(cells).to_bitmask()) << first;
        }
        self.all() & !(passed & lowest(rows))
    }

    /// A bit for each row.
    #[inline]
    pub fn all(&self) -> u64 {
        lowest(self.rows)
    }
}

/// Values that do not stand in the file as they are, such as those that csv-core has read. Reused from row to row.
#[derive(Debug)]
pub struct CellBuffer {
    text: String,
    starts: Vec<u32>,
}

impl Default for CellBuffer {
    fn default() -> Self {
        Self { text: String::new(), starts: vec![0] }
    }
}

impl CellBuffer {
    /// Forgets every value.
    pub fn clear(&mut self) {
        self.text.clear();
        self.starts.truncate(1);
    }

    /// Adds a value.
    pub fn push(&mut self, value: &str) {
        self.push_with(|text| text.push_str(value));
    }

    /// Adds the value that `write` appends.
    pub fn push_with(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.text);
        self.text.push(',');
        self.starts.push(self.text.len() as u32);
    }

    /// The values so far.
    pub fn cells(&self) -> Cells<'_> {
        Cells { text: &self.text, starts: &self.starts, quoted: false }
    }
}
