//! One field of every row, dictionary-encoded: five bytes a row, and a digest for each different value.
//!
//! The values are one run of bytes, which passes between workers as it is and is read in place.

use std::cell::OnceCell;

use hashbrown::HashTable;

use super::digest::Digest;

/// A value's number in its field's dictionary. Codes count from 0 in the order that values first appear.
pub type ValueCode = u32;

/// The code of a row that is empty in the field.
pub const BLANK: ValueCode = ValueCode::MAX;
/// The code of a row whose value does not convert.
pub const FAILED: ValueCode = ValueCode::MAX - 1;

/// A row's code, then 1 if it reaches the lake object.
const ROW_BYTES: usize = 5;

/// The digests in order of code, then each row, then the number of digests. Numbers are little-endian.
pub fn encode(digests: &[Digest], rows: impl ExactSizeIterator<Item = (ValueCode, bool)>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(digests.len() * Digest::BYTES + rows.len() * ROW_BYTES + size_of::<u32>());
    digests.iter().for_each(|digest| bytes.extend_from_slice(&digest.to_bytes()));
    for (code, reaches_lake) in rows {
        let [a, b, c, d] = code.to_le_bytes();
        bytes.extend_from_slice(&[a, b, c, d, reaches_lake.into()]);
    }
    bytes.extend_from_slice(&(digests.len() as u32).to_le_bytes());
    bytes
}

/// The values of one field in every row of a check.
pub struct FieldValues {
    /// As [`encode`] writes them, without the number at the end.
    bytes: Vec<u8>,
    /// Finds a digest's code. Only the side of a link that is referred to needs it.
    index: OnceCell<HashTable<ValueCode>>,
    /// By code, how many rows with that value reach the lake object.
    pub loaded: Vec<u32>,
    /// How many rows that reach the lake object are [`BLANK`].
    pub blank: u64,
    /// How many of them are [`FAILED`].
    pub failed: u64,
}

impl FieldValues {
    /// Takes over what [`encode`] wrote.
    #[inline(never)]
    pub fn new(mut bytes: Vec<u8>) -> Self {
        let different = bytes.last_chunk().map_or(0, |&count| u32::from_le_bytes(count) as usize);
        bytes.truncate(bytes.len().saturating_sub(size_of::<u32>()));
        let (mut loaded, mut blank, mut failed) = (vec![0; different], 0, 0);
        for (_, code, _) in rows(&bytes, different).filter(|&(.., reaches_lake)| reaches_lake) {
            match code {
                BLANK => blank += 1,
                FAILED => failed += 1,
                code => loaded[code as usize] += 1,
            }
        }
        Self { bytes, index: OnceCell::new(), loaded, blank, failed }
    }

    /// Each row's index and code.
    pub fn rows(&self) -> impl Iterator<Item = (u32, ValueCode)> {
        rows(&self.bytes, self.loaded.len()).map(|(row, code, _)| (row, code))
    }

    /// The same for the rows that reach the lake object.
    pub fn loaded_rows(&self) -> impl Iterator<Item = (u32, ValueCode)> {
        rows(&self.bytes, self.loaded.len()).filter_map(|(row, code, reaches_lake)| reaches_lake.then_some((row, code)))
    }

    /// The values that some row takes to the lake object, in order of code.
    pub fn loaded_values(&self) -> impl Iterator<Item = (ValueCode, Digest)> {
        self.codes().filter(|&code| self.is_loaded(code)).map(|code| (code, self.digest(code)))
    }

    /// Whether some row takes this value to the lake object.
    #[inline]
    pub fn is_loaded(&self, code: ValueCode) -> bool {
        self.loaded[code as usize] > 0
    }

    /// The value with this code.
    #[inline]
    pub fn digest(&self, code: ValueCode) -> Digest {
        Digest::from_bytes(self.bytes.as_chunks().0[code as usize])
    }

    /// The code of a value, if any row has it.
    #[inline]
    pub fn code(&self, digest: Digest) -> Option<ValueCode> {
        self.index
            .get_or_init(|| self.indexed())
            .find(digest.table_hash(), |&code| self.digest(code) == digest)
            .copied()
    }

    #[inline(never)]
    fn indexed(&self) -> HashTable<ValueCode> {
        let hash = |&code: &ValueCode| self.digest(code).table_hash();
        let mut index = HashTable::with_capacity(self.loaded.len());
        for code in self.codes() {
            index.insert_unique(hash(&code), code, hash);
        }
        index
    }

    fn codes(&self) -> std::ops::Range<ValueCode> {
        0..self.loaded.len() as ValueCode
    }
}

/// Each row's index, its code and whether it reaches the lake object, from bytes that start with so many digests.
fn rows(bytes: &[u8], digests: usize) -> impl Iterator<Item = (u32, ValueCode, bool)> {
    let (rows, _) = bytes[digests * Digest::BYTES..].as_chunks::<ROW_BYTES>();
    (0..).zip(rows).map(|(row, &[a, b, c, d, reaches_lake])| (row, u32::from_le_bytes([a, b, c, d]), reaches_lake == 1))
}
