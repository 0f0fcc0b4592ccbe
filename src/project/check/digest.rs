//! A value's text in 128 bits.
//!
//! Text of up to 15 bytes is its own digest. Longer text is hashed to 120 bits: among a billion different values, the
//! chance that any two share a digest is below 10⁻¹⁸.

use xxhash_rust::xxh3::xxh3_128;

/// The highest byte holds a short text's length, or this.
const HASHED: u8 = 0xff;

/// Stands for a text. Equal texts have equal digests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest {
    low: u64,
    high: u64,
}

impl Digest {
    pub const BYTES: usize = 16;

    #[inline(always)]
    pub fn of(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (low, high, tag) = match (bytes.len(), bytes.first_chunk(), bytes.last_chunk()) {
            (16.., ..) => {
                let hash = xxh3_128(bytes);
                (hash as u64, (hash >> 72) as u64, HASHED)
            }
            // The last eight bytes overlap the first eight. Shifting takes out those that both have.
            (length, Some(&head), Some(&tail)) => {
                (u64::from_le_bytes(head), u64::from_le_bytes(tail) >> 8 >> (8 * (15 - length)), length as u8)
            }
            (length, ..) => (bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)), 0, length as u8),
        };
        Self { low, high: high | u64::from(tag) << 56 }
    }

    #[inline]
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        (u128::from(self.high) << 64 | u128::from(self.low)).to_le_bytes()
    }

    #[inline]
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let both = u128::from_le_bytes(bytes);
        Self { low: both as u64, high: (both >> 64) as u64 }
    }

    /// Calls `each` with the text, if it was short enough to be kept. Says whether it was.
    pub fn with_text(self, each: impl FnOnce(&str)) -> bool {
        let bytes = self.to_bytes();
        bytes.get(..usize::from(bytes[15])).and_then(|text| str::from_utf8(text).ok()).map(each).is_some()
    }

    /// A hash for a table, with every bit mixed into the low half, which is all that a 32-bit target uses.
    #[inline(always)]
    pub fn table_hash(self) -> u64 {
        let mix = |word: u64| (word ^ word >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let hash = mix(mix(self.low) ^ self.high);
        let hash = mix(hash);
        hash ^ hash >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_text_comes_back_and_long_text_does_not() {
        let alphabet = "é\0cdefghijklmnopqrstuvwxyz";
        for length in (0..=20).filter(|&length| alphabet.is_char_boundary(length)) {
            let mut back = None;
            Digest::of(&alphabet[..length]).with_text(|text| back = Some(text.to_owned()));
            assert_eq!(back.as_deref(), (length < 16).then(|| &alphabet[..length]));
        }
    }
}
