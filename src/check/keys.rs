//! The key index: 24 bytes a row, in row order, so that the pass only ever appends.
//!
//! Numbers, dates and short text are kept whole in 128 bits. Longer text is hashed to 128 bits: among a billion rows,
//! the chance that any two different keys share such a hash is below 10⁻²⁰.

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::{Plan, ValidatedRow};
use crate::Result;
use crate::read::Progress;
use crate::repeats::{self, Blocks};
use crate::sort;
use crate::value::{Value, heuristics};

#[derive(Default)]
pub struct Keys {
    exact: Blocks<u128>,
    /// A hash without case and padding, which brings equal keys and nearly equal ones together. Zero for no key.
    folded: Blocks<u64>,
    /// Record Modified, if the plan has it. Null is the least.
    stamps: Blocks<i128>,
    /// The event time's day, if the plan keeps it.
    days: Blocks<i32>,
    /// The lengths of the key's parts, if it has several.
    shapes: Blocks<PartLengths>,
    scratch: String,
}

/// The lengths of the parts of a key. Equal keys whose parts differ in length were joined from different values.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PartLengths {
    pub total: u16,
    pub each: u16,
}

impl PartLengths {
    /// With one more part.
    #[inline(always)]
    pub fn and(self, part: &str) -> Self {
        let length = part.len() as u16;
        Self { total: self.total.wrapping_add(length), each: self.each.wrapping_mul(251).wrapping_add(length) }
    }
}

impl Keys {
    /// Records the next row.
    #[inline]
    pub fn push(&mut self, plan: &Plan, row: &ValidatedRow) {
        let Some(key) = plan.key else { return };
        let (exact, folded) = row.key.map_or((0, 0), |key| self.hash(key));
        self.exact.push(exact);
        self.folded.push(folded);
        let value = |field| row.value(field);
        self.push_times(plan.record_modified.map(value), plan.event_day.map(value));
        if let parts @ [_, _, ..] = plan.fields[key].reads() {
            self.shapes
                .push(parts.iter().fold(PartLengths::default(), |shape, &part| shape.and(row.columns.get(part))));
        }
    }

    /// Records a row's Record Modified and event time, each if the plan keeps it.
    #[inline]
    pub fn push_times(&mut self, record_modified: Option<Value>, event_time: Option<Value>) {
        if let Some(stamp) = record_modified {
            self.stamps.push(stamp.ordinal().unwrap_or(i128::MIN));
        }
        if let Some(event) = event_time {
            self.days.push(if let Value::Date(at) | Value::Datetime(at) = event { at.day() as i32 } else { 0 });
        }
    }

    /// Records the next row by a key with no padding. Its times must follow.
    #[inline(always)]
    pub fn push_text(&mut self, key: &str, shape: Option<PartLengths>) {
        let folded = self.fold(key);
        self.exact.push(identify(key.as_bytes()));
        self.folded.push(folded);
        if let Some(shape) = shape {
            self.shapes.push(shape);
        }
    }

    /// Records the next rows.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, Self { exact, folded, stamps, days, shapes, scratch: _ }: &Self) {
        self.exact.append(exact);
        self.folded.append(folded);
        self.stamps.append(stamps);
        self.days.append(days);
        self.shapes.append(shapes);
    }

    /// Records the next row of an export of the lake object.
    pub fn push_stored(&mut self, key: Value, stamp: Value, event: Value) {
        let (exact, folded) = self.hash(key);
        self.exact.push(exact);
        self.folded.push(folded);
        self.stamps.push(stamp.ordinal().unwrap_or(i128::MIN));
        if let Value::Date(at) | Value::Datetime(at) = event {
            self.days.push(at.day() as i32);
        }
    }

    #[inline]
    fn hash(&mut self, key: Value) -> (u128, u64) {
        let Value::Text(text) = key else {
            let exact = key.ordinal().unwrap_or_default() as u128;
            return (exact, scramble(scramble((exact >> 64) as u64) ^ exact as u64) | 1);
        };
        (identify(text.as_bytes()), self.fold(if heuristics::padded(text) { text.trim() } else { text }))
    }

    /// A hash of a key with no padding, never zero, that takes no notice of case unless the key is a Salesforce id.
    #[inline(always)]
    fn fold(&mut self, key: &str) -> u64 {
        if heuristics::like_salesforce_id(key) {
            return xxh3_64(key.as_bytes()) | 1;
        }
        let (hash, is_ascii) = hash_caseless(key.as_bytes());
        if is_ascii { hash } else { self.fold_beyond_ascii(key) }
    }

    #[inline(never)]
    fn fold_beyond_ascii(&mut self, key: &str) -> u64 {
        self.scratch.clear();
        self.scratch.extend(key.chars().flat_map(char::to_lowercase));
        hash_caseless(self.scratch.as_bytes()).0
    }

    /// The hash of a row's key, if it competes for one.
    pub fn get(&self, row: u32) -> Option<u128> {
        self.folded.get(row).filter(|&folded| folded != 0).and(self.exact.get(row))
    }

    /// A row's Record Modified, unless that is null or plays no part.
    pub fn stamp(&self, row: u32) -> Option<i128> {
        self.stamps.get(row).filter(|&stamp| stamp != i128::MIN)
    }

    pub fn day(&self, row: u32) -> Option<i32> {
        self.days.get(row)
    }

    pub fn shape(&self, row: u32) -> Option<PartLengths> {
        self.shapes.get(row)
    }

    /// Leaves a row out of the search for duplicates.
    pub fn forget(&mut self, row: u32) {
        self.folded.set(row, 0);
    }

    /// Calls `each` with every set of rows whose keys are equal but for case and padding, equal keys side by side.
    pub async fn alike(&self, threads: usize, progress: &dyn Progress, each: &mut dyn FnMut(&[u32])) -> Result<()> {
        let mut by_key = |rows: &mut [u32]| {
            if rows.iter().any(|&row| self.exact.get(row) != self.exact.get(rows[0])) {
                sort::by_key(rows, |&row| self.exact.get(row));
            }
            each(rows);
        };
        match threads {
            #[cfg(feature = "cli")]
            2.. => repeats::find_on(threads, &self.folded, &mut by_key),
            _ => repeats::find(&self.folded, progress, &mut by_key).await,
        }
    }
}

/// A key of fewer bytes fits in 128 bits with its length.
const SHORT: usize = 16;

/// A short key's own bytes and length, or a longer one's hash.
#[inline(always)]
fn identify(key: &[u8]) -> u128 {
    if key.len() >= SHORT {
        return xxh3_128(key);
    }
    // Two overlapping loads cover every byte. The length overwrites one byte that both have.
    let (head, tail) = match (key.first_chunk(), key.last_chunk()) {
        (Some(&head), Some(&tail)) => (u64::from_le_bytes(head), u64::from_le_bytes(tail) & !0xff),
        _ => (pack(key), 0),
    };
    u128::from(head) << 64 | u128::from(tail | key.len() as u64)
}

/// The lowest and the highest bit of every byte.
const ONES: u64 = u64::MAX / 0xff;
const HIGH_BITS: u64 = ONES * 0x80;

/// A hash, never zero, that takes no notice of the case of ASCII letters, and whether every byte is ASCII.
#[inline(always)]
fn hash_caseless(key: &[u8]) -> (u64, bool) {
    let last = key.last_chunk().map_or_else(|| pack(key), |&last| u64::from_le_bytes(last));
    let (mut hash, mut seen) = ((key.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15), last);
    for &word in key.as_chunks().0 {
        let word = u64::from_le_bytes(word);
        (hash, seen) = (scramble(hash ^ lower_case(word)), seen | word);
    }
    (scramble(hash ^ lower_case(last)) | 1, seen & HIGH_BITS == 0)
}

/// Eight bytes with their ASCII capitals made small.
#[inline(always)]
fn lower_case(word: u64) -> u64 {
    let at_least = |letter: u8| (word & !HIGH_BITS) + ONES * u64::from(0x80 - letter);
    word | (at_least(b'A') & !at_least(b'Z' + 1) & !word & HIGH_BITS) >> 2
}

/// Up to eight bytes as one number.
#[inline(always)]
fn pack(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Spreads every bit over the whole word, and loses none: MurmurHash3's finaliser.
#[inline(always)]
fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 33).wrapping_mul(0xff51_afd7_ed55_8ccd);
    let word = (word ^ word >> 33).wrapping_mul(0xc4ce_b9fe_1a85_ec53);
    word ^ word >> 33
}
