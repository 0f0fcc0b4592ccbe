//! A word as a set of up to 64 places.

/// The places of the bits that are set, the lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The places of each unbroken series of bits that are set, the lowest first.
#[inline]
pub fn ranges_of_ones(mut word: u64) -> impl Iterator<Item = std::ops::Range<usize>> {
    std::iter::from_fn(move || {
        let start = ones(word).next()?;
        let end = start + (word >> start).trailing_ones() as usize;
        word &= !lowest(end);
        Some(start..end)
    })
}

/// The lowest bits, from 1 to 64 of them.
#[inline]
pub fn lowest(count: usize) -> u64 {
    u64::MAX >> (u64::BITS as usize - count)
}

/// The bits below the lowest that is set, or all if none is.
#[inline(always)]
pub fn before_first(bits: u64) -> u64 {
    bits.wrapping_sub(1) & !bits
}

/// Sets each bit that has an odd number of set bits at or below it: from an opening quote up to its closing one.
#[inline(always)]
pub fn prefix_xor(bits: u64) -> u64 {
    let spread = |bits: u64, by: u32| bits ^ bits << by;
    spread(spread(spread(spread(spread(spread(bits, 1), 2), 4), 8), 16), 32)
}
