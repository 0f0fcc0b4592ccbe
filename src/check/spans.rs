//! Rows that were seen in ascending order, mostly one after another.

use std::mem::replace;
use std::ops::Range;

/// Maps a position among the visited rows to the row's index, so that what is kept for each visited row needs no space
/// for the rows between.
#[derive(Default)]
pub struct Spans(Vec<Range<u32>>);

impl Spans {
    /// Adds `count` rows from `first` on.
    pub fn push(&mut self, first: u32, count: usize) {
        let end = first + count as u32;
        match self.0.last_mut() {
            Some(last) if last.end == first => last.end = end,
            _ => self.0.push(first..end),
        }
    }

    /// The rows, in order.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.iter().cloned().flatten()
    }

    /// The rows at `places`, which are in ascending order with no repeats.
    pub fn at(&self, places: &[u32]) -> Vec<u32> {
        let (mut rows, mut passed) = (self.iter(), 0);
        places.iter().filter_map(|&place| rows.nth((place - replace(&mut passed, place + 1)) as usize)).collect()
    }
}
