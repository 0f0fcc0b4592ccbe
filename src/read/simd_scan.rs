//! The vector scan: splits a run of plainly well-formed records 64 bytes at a time, without copying them.
//!
//! It stops at anything irregular (a stray or broken quote, another number of values), and
//! [`record_reader`](super::record_reader) takes that record. The tests hold the two equal wherever this one answers.

use super::line_breaks::LineBreaks;
use super::masks::{BLOCK, Block, Quoting, classify};
use super::{Grid, MAX_RECORD_BYTES, Splice, SpliceBuffer};
use crate::bits::{before_first, ones};
use crate::value::simd::transpose::Transposed;

/// How many blocks go through each step together. What lies past the end of a run is scanned for nothing.
const WINDOW: usize = 16;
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
    blocks: [Block; WINDOW],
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
        let (Rows { count: rows @ 1.., width: own_width, stride, .. }, quoted) = self.split(text.as_bytes(), delimiter)
        else {
            return None;
        };
        let mut written = Grid { text, starts: &self.starts[..=rows * stride], quoted, rows, width: own_width, stride };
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

    /// Finds the rows of a run and the starts of their values. Also gives whether any may be quoted.
    #[inline(never)]
    fn split(&mut self, input: &[u8], delimiter: u8) -> (Rows, bool) {
        let (mut rows, mut quoting, mut quoted) = (Rows::default(), Quoting::START, false);
        // How many separators have been passed.
        let mut passed = 0;
        for (window, bytes) in input[..input.len().min(MAX_RECORD_BYTES + 1)].chunks(WINDOW * BLOCK).enumerate() {
            let (base, count) = (window * WINDOW * BLOCK, bytes.len().div_ceil(BLOCK));
            let has_quotes = classify(&mut self.blocks, bytes, delimiter);
            let resolved = quoting.resolve(&mut self.blocks[..count], has_quotes);
            let blocks = &self.blocks[..resolved.fault.map_or(count, |last| last + 1)];
            quoted |= has_quotes;
            if resolved.has_marks {
                note_marks(&mut self.breaks.found, &mut self.escapes, blocks, input, base, passed);
            }
            if self.starts.len() < passed + SPARE_STARTS {
                self.starts.resize(2 * passed + SPARE_STARTS, 0);
            }
            passed += note_starts(&mut self.starts[passed + 1..], blocks, base as u32);
            if !rows.extend(blocks, base, input, &self.starts[..=passed]) || resolved.fault.is_some() {
                break;
            }
        }
        if rows.count > 0 {
            // The LF of the last CRLF may lie in a window that was not scanned.
            self.starts[rows.count * rows.stride] = rows.end as u32;
        }
        (rows, quoted)
    }
}

/// Room for all that is written for one window.
const SPARE_STARTS: usize = (WINDOW + 1) * BLOCK;

/// Writes the place after each separator, and gives how many there were. What follows them is left undefined:
/// writing several at a time costs less than asking after each whether it was the last.
#[inline(never)]
fn note_starts(starts: &mut [u32], blocks: &[Block], base: u32) -> usize {
    let (mut count, mut after_first) = (0, base + 1);
    for &Block { mut separators, .. } in blocks {
        let mut at = count;
        count += separators.count_ones() as usize;
        while separators != 0 {
            let mut next = || {
                let start = after_first + separators.trailing_zeros();
                separators &= separators.wrapping_sub(1);
                start
            };
            let Some(group) = starts.get_mut(at..).and_then(<[u32]>::first_chunk_mut) else { unreachable!() };
            *group = [next(), next(), next(), next(), next(), next(), next(), next()];
            at += group.len();
        }
        after_first += BLOCK as u32;
    }
    count
}

/// Notes the value that each inner line break is in, and where each escape is. `passed` separators lie before `base`.
#[inline(never)]
fn note_marks(
    breaks: &mut Vec<u32>,
    escapes: &mut Vec<u32>,
    blocks: &[Block],
    input: &[u8],
    mut base: usize,
    mut passed: usize,
) {
    for block in blocks {
        for bit in ones(block.inner_breaks) {
            if !matches!(input[base + bit..], [b'\r', b'\n', ..]) {
                breaks.push(passed as u32 + (block.separators & before_first(1 << bit)).count_ones());
            }
        }
        for bit in ones(block.escapes) {
            escapes.push((base + bit) as u32);
        }
        (base, passed) = (base + BLOCK, passed + block.separators.count_ones() as usize);
    }
}

/// The rows of a run so far.
#[derive(Default)]
struct Rows {
    count: usize,
    /// As in [`Grid`].
    width: usize,
    stride: usize,
    /// Where the last of them ends, after its line ending.
    end: usize,
}

impl Rows {
    /// Adds the rows that end in the next blocks, which start at `base`. Gives whether more may follow.
    #[inline(never)]
    fn extend(&mut self, blocks: &[Block], mut base: usize, input: &[u8], starts: &[u32]) -> bool {
        for block in blocks {
            for at in ones(block.breaks).map(|bit| base + bit) {
                // The LF of a CRLF has been dealt with.
                if at >= self.end && !self.push(at, input, starts) {
                    return false;
                }
            }
            base += BLOCK;
        }
        true
    }

    /// Adds the row whose line ending is `at` a place, if it is like the first. Gives whether more may follow.
    #[inline(always)]
    fn push(&mut self, at: usize, input: &[u8], starts: &[u32]) -> bool {
        let ending = if matches!(input[at..], [b'\r', b'\n', ..]) { 2 } else { 1 };
        if self.count == 0 {
            self.width = starts.iter().take_while(|&&start| start as usize <= at).count();
            self.stride = self.width + ending - 1;
        }
        let last = self.count * self.stride + self.width;
        let is_empty_line = at == self.end;
        if is_empty_line || self.width + ending - 1 != self.stride || starts.get(last) != Some(&(at as u32 + 1)) {
            return false;
        }
        (self.count, self.end) = (self.count + 1, at + ending);
        self.count < Grid::MAX_ROWS && (at < RUN_BYTES || !self.count.is_multiple_of(Transposed::CELLS))
    }
}
