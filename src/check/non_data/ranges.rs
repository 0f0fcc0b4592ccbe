//! Scans a range of a file before the rows above it have been seen.
//!
//! After a file's first rows, the scan nearly always rests in one state. A range is scanned from that state, and its
//! result stands only if the scan really was in it at both ends.

use super::NonDataScan;
use super::prefilter::Prefilter;
use super::scan::FileScan;
use super::shape::{SAMPLE_ROWS, Shape};
use crate::read::{Layout, Position};

/// What decides how the next rows are classified.
#[derive(Clone, Copy, Default, PartialEq)]
struct State {
    shape_rows: u32,
    has_rows: bool,
    in_preamble: bool,
}

/// What a file's first rows have taught the scan, for its later ranges to start from.
pub struct Seed {
    file: usize,
    /// `None` for a file that is not scanned, or no longer.
    start: Option<Start>,
}

struct Start {
    prefilter: Prefilter,
    shape: Shape,
    state: Option<State>,
    records: u32,
}

impl FileScan {
    /// `None` while a row waits to be classified, or the next would be classified whatever it looked like.
    fn state(&self) -> Option<State> {
        let is_waiting = self.finder.is_waiting() || self.in_preamble && !self.preamble.is_empty();
        let rests = self.records >= 2 * SAMPLE_ROWS && !is_waiting && self.second_table.is_none();
        rests.then_some(State {
            shape_rows: self.shape.rows,
            has_rows: self.finder.has_rows,
            in_preamble: self.in_preamble,
        })
    }
}

impl Seed {
    /// A scan for one range, whose first line is on row zero.
    pub fn scan(&self, layout: &Layout) -> NonDataScan {
        let scan = self.start.as_ref().map(|Start { prefilter, shape, state, records }| {
            let mut scan = FileScan::new(layout, prefilter.clone());
            (scan.shape, scan.records, scan.next_row) = (shape.clone(), *records, 0);
            let State { has_rows, in_preamble, .. } = state.unwrap_or_default();
            (scan.finder.has_rows, scan.in_preamble) = (has_rows, in_preamble);
            scan
        });
        NonDataScan(std::iter::repeat_with(|| None).take(self.file).chain([scan]).collect())
    }
}

impl NonDataScan {
    fn open_scan(&mut self, file: usize) -> Option<&mut FileScan> {
        self.0[file].as_mut().filter(|scan| scan.second_table.is_none())
    }

    /// The state that the later ranges of `file` will probably start in.
    pub fn seed(&mut self, file: usize) -> Seed {
        let start = |scan: &mut FileScan| Start {
            prefilter: scan.prefilter.clone(),
            shape: scan.shape.clone(),
            state: scan.state(),
            records: scan.records,
        };
        Seed { file, start: self.open_scan(file).map(start) }
    }

    /// Adds the scan of a range that begins `at` a line with the record `first`, or says that it must be done again.
    #[must_use]
    pub fn append(&mut self, seed: &Seed, range: &Self, first: u32, at: Position) -> bool {
        let (Some(scan), Some(range), Some(start)) = (self.open_scan(seed.file), &range.0[seed.file], &seed.start)
        else {
            return true;
        };
        let rests =
            start.state.is_some() && [scan.state(), range.state()] == [start.state; 2] && scan.next_row == at.row;
        // An empty line separates tables only if few rows follow one. That must hold by either count.
        let gaps = range.after_empty_lines;
        let agrees_on_gaps =
            gaps == 0 || 2 * gaps <= start.records && 2 * (scan.after_empty_lines + gaps) <= scan.records;
        if !rests || !agrees_on_gaps {
            return false;
        }
        scan.records += range.records - start.records;
        scan.after_empty_lines += gaps;
        scan.next_row = at.row + range.next_row;
        for (rows, later) in [
            (&mut scan.totals.found, &range.totals.found),
            (&mut scan.totals.unproven, &range.totals.unproven),
            (&mut scan.repeated_headers, &range.repeated_headers),
            (&mut scan.rulers, &range.rulers),
        ] {
            later.iter().for_each(|row| rows.insert(first + row));
        }
        true
    }
}
