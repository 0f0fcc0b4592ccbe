//! Sixteen short cells side by side, one in each lane of a vector, so that one step reads a byte of them all.

use std::hint::black_box;

use wide::u8x16;

/// A byte for each cell. As an answer, all ones is yes and zero is no.
pub type Lanes = u8x16;

/// Up to [`Self::CELLS`] cells.
#[derive(Default)]
pub struct Transposed {
    /// The first byte of every cell, then the second, and so on. Past a cell's end its lane is undefined.
    places: [[Lanes; 16]; 2],
    lengths: [u8; Self::CELLS],
    /// The length of the longest cell that can be seen whole.
    longest: usize,
}

impl Transposed {
    /// How many cells it holds.
    pub const CELLS: usize = 16;
    /// The longest cell that can be seen whole. With an opening quote, it takes two vectors.
    pub const LONGEST: u8 = 31;
    /// How many bytes are loaded from the start of a cell, however short it is.
    pub const REACH: usize = 32;

    /// Takes in the cells of `text` that start at `starts[0]`, `starts[stride]` and so on. Each ends one byte before
    /// the start that follows its own. If they may be `quoted`, one that starts with a quote loses its pair of them.
    ///
    /// Panics unless `text` goes on for [`Self::REACH`] bytes from each start.
    pub fn fill(&mut self, text: &[u8], starts: &[u32], stride: usize, quoted: bool) {
        self.lengths = [0; Self::CELLS];
        load(&mut self.places[0], &mut self.lengths, text, starts, stride);
        if self.lengths().simd_gt(16).any() {
            load(&mut self.places[1], &mut self.lengths, &text[16..], starts, stride);
        }
        let quotes = self.at(0).simd_eq(b'"');
        let unquotes = quoted && quotes.any();
        if unquotes {
            // A yes is all ones, or −1, so this takes two from each quoted cell.
            self.lengths = (self.lengths() + quotes + quotes).into();
        }
        self.longest = (self.lengths() & self.is_whole()).reduce_max().into();
        if unquotes {
            let places = self.places.as_flattened_mut();
            for place in 0..self.longest {
                places[place] = quotes.select(places[place + 1], places[place]);
            }
        }
    }

    /// The length of each cell. That of one which is not [whole](Self::is_whole) may be understated.
    #[inline(always)]
    pub fn lengths(&self) -> Lanes {
        self.lengths.into()
    }

    /// Whether each cell can be seen whole.
    #[inline(always)]
    pub fn is_whole(&self) -> Lanes {
        self.lengths().simd_le(Self::LONGEST)
    }

    /// The byte at one place in each cell.
    #[inline(always)]
    pub fn at(&self, place: usize) -> Lanes {
        self.places.as_flattened()[place % 32]
    }

    /// The bytes at each place in turn, and whether each cell has ended before them.
    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = (Lanes, Lanes)> {
        let (mut left, one) = (self.lengths(), every(1));
        self.places.as_flattened()[..self.longest].iter().map(move |&bytes| {
            let ended = left.simd_eq(Lanes::ZERO);
            left = left.saturating_sub(one);
            (bytes, ended)
        })
    }
}

/// `byte` in every lane, for use in a loop. Chromium would build a constant that it could see anew on every turn.
#[inline(always)]
pub fn every(byte: u8) -> Lanes {
    Lanes::splat(black_box(byte))
}

/// Loads sixteen bytes of each cell, and turns a vector for each cell into a vector for each place.
#[inline(never)]
fn load(places: &mut [Lanes; 16], lengths: &mut [u8; 16], text: &[u8], starts: &[u32], stride: usize) {
    let mut at = 0;
    for cell in 0..Transposed::CELLS {
        let Some(&[start, next]) = window(starts, at) else { break };
        places[cell] = Lanes::from_array(*window(text, start as usize).expect("the text is too short"));
        lengths[cell] = (next - start - 1).min(u8::MAX.into()) as u8;
        at += stride;
    }
    transpose(places);
}

/// So many items from `start` on. No place in a slice has its highest bit set, and saying so spares a check.
#[inline(always)]
pub fn window<T, const N: usize>(items: &[T], start: usize) -> Option<&[T; N]> {
    let start = start & isize::MAX as usize;
    items.get(start..start + N)?.try_into().ok()
}

/// Each zip moves one bit of a byte's row number into its column number, and one the other way. Four move them all.
#[inline(never)]
fn transpose(rows: &mut [Lanes; 16]) {
    *rows = zip(zip(zip(zip(*rows))));
}

/// Interleaves the bytes of the first eight rows with those of the last eight.
#[inline(always)]
#[rustfmt::skip]
fn zip([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: [Lanes; 16]) -> [Lanes; 16] {
    [
        a.interleave_low(i), a.interleave_high(i), b.interleave_low(j), b.interleave_high(j),
        c.interleave_low(k), c.interleave_high(k), d.interleave_low(l), d.interleave_high(l),
        e.interleave_low(m), e.interleave_high(m), f.interleave_low(n), f.interleave_high(n),
        g.interleave_low(o), g.interleave_high(o), h.interleave_low(p), h.interleave_high(p),
    ]
}
