//! The vector scan: splits a run of plainly well-formed records 64 bytes at a time, without copying them.
//!
//! It stops at anything irregular (a stray or broken quote, another number of values), and
//! [`record_reader`](super::record_reader) takes that record. The tests hold the two equal wherever this one answers.

use wide::u8x16;

use super::line_breaks::LineBreaks;
use super::{Grid, MAX_RECORD_BYTES, Splice, SpliceBuffer};
use crate::bits::{before_first, ones, prefix_xor};
use crate::value::simd::transpose::{Transposed, every};

const BLOCK: usize = 64;
/// A run ends once it is this long, so that it stays in the processor's cache while its columns are gone through.
const RUN_BYTES: usize = 64 << 10;

/// What the scan reuses from run to run.
#[derive(Default)]
pub(super) struct SimdScanner {
    /// Where each value starts. The first is never written, and stays zero.
    starts: Vec<u32>,
    /// Where the second quote of each `""` stands.
    escapes: Vec<u32>,
    unescaped: SpliceBuffer,
    breaks: LineBreaks,
}

/// The records that one scan has split.
pub(super) struct Split<'a> {
    /// Their values as they are written.
    pub written: Grid<'a>,
    /// Their values with each `""` made one quote.
    pub values: Grid<'a>,
    /// The line breaks inside their values, if there are any.
    pub breaks: Option<&'a LineBreaks>,
}

impl SimdScanner {
    /// The records at the start of `text` that have as many values as the first, and as long a line ending. One that
    /// spans lines must have `width` values, if that is known. `text` must not stop between a CR and its LF.
    pub fn read<'a>(&'a mut self, text: &'a str, delimiter: u8, width: Option<usize>) -> Option<Split<'a>> {
        self.escapes.clear();
        self.breaks.found.clear();
        let mut written = split(text, delimiter, &mut self.starts, &mut self.escapes, &mut self.breaks.found)?;
        let mut breaks = None;
        if let Some(&first) = self.breaks.found.first() {
            if width.is_none_or(|width| width == written.width) {
                self.breaks.index(&written);
                breaks = Some(&self.breaks);
            } else {
                written = written.first_rows(first as usize / written.stride)?;
            }
        }
        let (end, mut values) = (written.span(written.rows - 1).end, Splice::new(written, &mut self.unescaped));
        self.escapes.iter().map(|&at| at as usize).take_while(|&at| at < end).for_each(|at| values.cut(at..at + 1));
        Some(Split { written, values: values.finish(), breaks })
    }
}

#[inline(never)]
fn split<'a>(
    text: &'a str,
    delimiter: u8,
    starts: &'a mut Vec<u32>,
    escapes: &mut Vec<u32>,
    inner_breaks: &mut Vec<u32>,
) -> Option<Grid<'a>> {
    let input = text.as_bytes();
    let (mut rows, mut width, mut stride, mut quoted) = (0, 0, 0, false);
    // How many separators have been passed. Each byte of a line ending is one.
    let mut passed = 0;
    // What the last byte of the block before was, as bit 0; `open` is all ones while a quote is open.
    let (mut after_separator, mut after_break, mut after_close, mut open) = (1_u64, 1_u64, 0_u64, 0_u64);

    let [lf, cr, quote, delimiter] = [b'\n', b'\r', b'"', delimiter].map(every);

    'scan: for base in (0..input.len().min(MAX_RECORD_BYTES + 2)).step_by(BLOCK) {
        let block = Block::load(&input[base..]);
        let mut breaks = block.mask(|lane| lane.simd_eq(lf) | lane.simd_eq(cr));
        let (quotes, mut separators) = (block.find(quote), block.find(delimiter) | breaks);
        let mut faults = 0;
        if quotes | open | after_close != 0 {
            let inside = prefix_xor(quotes) ^ open;
            let (opens, closes) = (quotes & inside, quotes & !inside);
            separators &= !inside;
            let after_closes = closes << 1 | after_close;
            let misplaced_opens = opens & !(separators << 1 | after_separator | after_closes);
            faults = misplaced_opens | after_closes & !(separators | opens);
            if inside & breaks != 0 {
                note_breaks(inner_breaks, &input[base..], inside & breaks, passed, separators);
                breaks &= !inside;
            }
            if opens & after_closes != 0 {
                note_escapes(escapes, base, opens & after_closes);
            }
            (quoted, open, after_close) = (true, (inside >> 63).wrapping_neg(), closes >> 63);
        }
        note_starts(starts, passed + 1, base, separators);

        let mut ends = breaks & !(breaks << 1 | after_break) & before_first(faults);
        while ends != 0 {
            let end = base + ends.trailing_zeros() as usize;
            let values = passed + (separators & before_first(ends)).count_ones() as usize + 1 - rows * stride;
            let ending = if input[end..].starts_with(b"\r\n") { 2 } else { 1 };
            if rows == 0 {
                (width, stride) = (values, values + ending - 1);
            }
            if (values, values + ending - 1) != (width, stride) || end > MAX_RECORD_BYTES {
                break 'scan;
            }
            rows += 1;
            let is_full = rows == Grid::MAX_ROWS || end >= RUN_BYTES && rows % Transposed::CELLS == 0;
            if is_full || matches!(input.get(end + ending), Some(b'\n' | b'\r')) {
                // The LF of a CRLF may lie in the next block.
                starts[rows * stride] = (end + ending) as u32;
                break 'scan;
            }
            ends &= ends - 1;
        }
        if faults != 0 {
            break;
        }
        passed += separators.count_ones() as usize;
        (after_separator, after_break) = (separators >> 63, breaks >> 63);
    }
    (rows > 0).then(|| Grid { text, starts: &starts[..=rows * stride], quoted, rows, width, stride })
}

/// Writes the place after each of a block's separators, from `starts[from]` on. What follows them is left undefined:
/// writing several at a time costs less than asking after each whether it was the last.
#[inline(always)]
fn note_starts(starts: &mut Vec<u32>, from: usize, base: usize, mut separators: u64) {
    if starts.len() <= from + BLOCK {
        starts.resize(2 * (from + BLOCK), 0);
    }
    for group in starts[from..from + BLOCK].as_chunks_mut().0 {
        let mut next = || {
            let start = base as u32 + 1 + separators.trailing_zeros();
            separators &= separators.wrapping_sub(1);
            start
        };
        *group = [next(), next(), next(), next()];
        if separators == 0 {
            break;
        }
    }
}

#[cold]
fn note_escapes(escapes: &mut Vec<u32>, base: usize, found: u64) {
    escapes.extend(ones(found).map(|bit| (base + bit) as u32));
}

/// Notes the value that each line break of a block is in, given how many separators were `passed` before the block.
#[inline(never)]
fn note_breaks(breaks: &mut Vec<u32>, block: &[u8], found: u64, passed: usize, separators: u64) {
    for bit in ones(found).filter(|&bit| !block[bit..].starts_with(b"\r\n")) {
        breaks.push(passed as u32 + (separators & before_first(1 << bit)).count_ones());
    }
}

struct Block([u8x16; 4]);

impl Block {
    /// The first 64 bytes of `input`, padded with zeros, which match nothing.
    #[inline(always)]
    fn load(input: &[u8]) -> Self {
        let lanes = |bytes: &[u8; BLOCK]| {
            let lane = |lane: usize| u8x16::from_array(bytes.as_chunks().0[lane]);
            Self([lane(0), lane(1), lane(2), lane(3)])
        };
        input.first_chunk().map(lanes).unwrap_or_else(|| {
            let mut padded = [0; BLOCK];
            padded[..input.len()].copy_from_slice(input);
            lanes(&padded)
        })
    }

    #[inline(always)]
    fn find(&self, byte: u8x16) -> u64 {
        self.mask(|lane| lane.simd_eq(byte))
    }

    /// One bit for each byte that passes `test`, the first byte lowest.
    #[inline(always)]
    fn mask(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let [a, b, c, d] = self.0;
        let bits = |lane| u64::from(test(lane).to_bitmask());
        bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48
    }
}
