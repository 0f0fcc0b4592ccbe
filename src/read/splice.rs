//! A grid with some of its text replaced. What stays is copied in long spans, not value by value.

use std::ops::Range;

use super::Grid;
use crate::value::simd::transpose::Transposed;

/// The buffers of a spliced grid. Reused from run to run.
#[derive(Default)]
pub struct SpliceBuffer {
    text: String,
    starts: Vec<u32>,
}

/// Takes replacements in the order that they stand in the grid.
pub struct Splice<'a> {
    source: Grid<'a>,
    buffer: &'a mut SpliceBuffer,
    /// How far the source's text has been dealt with.
    done: usize,
}

impl<'a> Splice<'a> {
    /// Starts with nothing replaced.
    pub fn new(source: Grid<'a>, buffer: &'a mut SpliceBuffer) -> Self {
        buffer.text.clear();
        buffer.starts.clear();
        Self { source, buffer, done: source.starts[0] as usize }
    }

    /// Gives a row another value at `place`.
    pub fn set(&mut self, row: usize, place: usize, value: &str) {
        let starts = &self.source.starts[row * self.source.stride + place..];
        self.cut(starts[0] as usize..starts[1] as usize - 1);
        let quote = if self.source.quoted && value.starts_with('"') { "\"" } else { "" };
        self.buffer.text.extend([quote, value, quote]);
    }

    /// Leaves out some bytes of one value.
    pub(super) fn cut(&mut self, bytes: Range<usize>) {
        let SpliceBuffer { text, starts } = self.buffer;
        // The new text may be the shorter, so the shift is taken modulo 2³².
        let shift = text.len().wrapping_sub(self.done) as u32;
        let passed = self.source.starts[starts.len()..].iter().take_while(|&&start| start as usize <= bytes.start);
        starts.extend(passed.map(|start| start.wrapping_add(shift)));
        text.push_str(&self.source.text[self.done..bytes.start]);
        self.done = bytes.end;
    }

    /// The grid as it now is.
    pub fn finish(mut self) -> Grid<'a> {
        let nothing_cut = self.buffer.starts.is_empty();
        if nothing_cut {
            return self.source;
        }
        let end = self.source.starts[self.source.starts.len() - 1] as usize;
        // A cut copies all that comes before it.
        self.cut(end..end);
        // So that the last rows can be loaded into vectors too.
        self.buffer.text.extend([' '; Transposed::REACH]);
        Grid { text: &self.buffer.text, starts: &self.buffer.starts, ..self.source }
    }
}
