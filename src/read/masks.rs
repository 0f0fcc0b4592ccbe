//! A stretch of text as bit masks: where its separators, line endings and quotes stand, 64 bytes to a word.
//!
//! Each step is a short loop of its own with no call in it. A browser keeps such a loop's variables in registers.

use wide::u8x16;

use crate::bits::{before_first, prefix_xor};
use crate::value::simd::transpose::every;

/// How many bytes a [`Block`] stands for.
pub(super) const BLOCK: usize = 64;

/// A bit for each byte of a kind, the first byte lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// The bytes that end a value: delimiters and `breaks`.
    pub separators: u64,
    /// Each CR and LF of a line ending.
    pub breaks: u64,
    quotes: u64,
    /// Each CR and LF inside a quoted value.
    pub inner_breaks: u64,
    /// The second quote of each `""`.
    pub escapes: u64,
}

/// Fills in a block for each 64 bytes of `input`, as if quotes meant nothing. Gives whether there are any.
#[inline]
pub(super) fn classify(blocks: &mut [Block], input: &[u8], delimiter: u8) -> bool {
    let (whole, rest) = input.as_chunks();
    let mut has_quotes = classify_whole(blocks, whole, delimiter);
    if !rest.is_empty() {
        // A zero matches nothing.
        let mut padded = [0; BLOCK];
        padded[..rest.len()].copy_from_slice(rest);
        has_quotes |= classify_whole(&mut blocks[whole.len()..], &[padded], delimiter);
    }
    has_quotes
}

#[inline(never)]
fn classify_whole(blocks: &mut [Block], input: &[[u8; BLOCK]], delimiter: u8) -> bool {
    let (lf, cr, quote, delimiter) = (every(b'\n'), every(b'\r'), every(b'"'), every(delimiter));
    let mut any_quotes = 0;
    for (block, bytes) in blocks.iter_mut().zip(input) {
        block.breaks = mask(bytes, |lane| lane.simd_eq(lf) | lane.simd_eq(cr));
        block.separators = mask(bytes, |lane| lane.simd_eq(delimiter)) | block.breaks;
        block.quotes = mask(bytes, |lane| lane.simd_eq(quote));
        any_quotes |= block.quotes;
    }
    any_quotes != 0
}

#[inline(always)]
fn mask(bytes: &[u8; BLOCK], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let bits = |lane: usize| u64::from(test(u8x16::from_array(bytes.as_chunks().0[lane])).to_bitmask());
    bits(0) | bits(1) << 16 | bits(2) << 32 | bits(3) << 48
}

/// What the last byte before some blocks was.
#[derive(Clone, Copy)]
pub(super) struct Quoting {
    /// All ones if it was inside quotes.
    open: u64,
    /// One if it was a closing quote.
    closed: u64,
    /// One if it was a separator.
    separated: u64,
}

/// What [`Quoting::resolve`] found.
#[derive(Default)]
pub(super) struct Resolved {
    /// Whether any block has `inner_breaks` or `escapes`. If not, neither is to be read.
    pub has_marks: bool,
    /// The block with the first misplaced quote. Its `breaks` stop there, and later blocks mean nothing.
    pub fault: Option<usize>,
}

impl Quoting {
    /// At the start of a record.
    pub const START: Self = Self { open: 0, closed: 0, separated: 1 };

    /// Takes what stands inside quotes out of the next blocks' separators and breaks.
    #[inline(never)]
    pub fn resolve(&mut self, blocks: &mut [Block], has_quotes: bool) -> Resolved {
        let Self { mut open, mut closed, mut separated } = *self;
        if !has_quotes && open | closed == 0 {
            self.separated = blocks.last().map_or(separated, |block| block.separators >> 63);
            return Resolved::default();
        }
        let mut marks = 0;
        for (place, block) in blocks.iter_mut().enumerate() {
            let inside = prefix_xor(block.quotes) ^ open;
            let (opens, closes) = (block.quotes & inside, block.quotes & !inside);
            let (separators, after_closes) = (block.separators & !inside, closes << 1 | closed);
            (block.inner_breaks, block.escapes) = (block.breaks & inside, opens & after_closes);
            (block.separators, block.breaks) = (separators, block.breaks & !inside);
            marks |= block.inner_breaks | block.escapes;

            let misplaced_opens = opens & !(separators << 1 | separated | after_closes);
            let faults = misplaced_opens | after_closes & !(separators | opens);
            if faults != 0 {
                block.breaks &= before_first(faults);
                return Resolved { has_marks: marks != 0, fault: Some(place) };
            }
            (open, closed, separated) = ((inside >> 63).wrapping_neg(), closes >> 63, separators >> 63);
        }
        *self = Self { open, closed, separated };
        Resolved { has_marks: marks != 0, fault: None }
    }
}
