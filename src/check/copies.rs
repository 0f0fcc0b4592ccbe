//! Copies of a few scattered records, which spare whoever needs them next a read through the whole batch.

use super::{Batch, Visit};
use crate::Result;
use crate::read::{BrokenQuote, Position, Progress, RecordCopy};

/// The most memory that copies may take. Any more, and the files are read again.
const MOST_BYTES: u64 = 64 << 20;
/// Records between reports of progress.
const TURN: usize = 256;

/// Copies of records, in order.
#[derive(Default)]
pub struct Copies {
    entries: Vec<Entry>,
    bytes: Vec<u8>,
}

struct Entry {
    index: u32,
    /// Where its bytes end.
    end: usize,
    at: Position,
    broken: Option<Box<BrokenQuote>>,
}

impl Copies {
    /// Room for so many of the records of `batch`, unless they would probably take too much.
    pub fn for_rows(batch: &Batch, rows: usize) -> Option<Self> {
        let bytes = batch.size() / u64::from(batch.records().max(1)) * rows as u64;
        (bytes + (rows * size_of::<Entry>()) as u64 <= MOST_BYTES).then(|| Self {
            entries: Vec::with_capacity(rows),
            bytes: Vec::with_capacity((bytes + bytes / 8) as usize),
        })
    }

    /// Copies a record that comes after all the others, unless that would take too much.
    pub fn push(&mut self, Visit { index, record, .. }: Visit) {
        if (self.bytes.len() + record.raw.len()) as u64 <= MOST_BYTES {
            self.bytes.extend_from_slice(record.raw);
            self.entries.push(Entry {
                index,
                end: self.bytes.len(),
                at: record.at,
                broken: record.broken.map(Box::new),
            });
        }
    }

    /// Whether it has every one of `rows`.
    pub fn has_all(&self, rows: &[u32]) -> bool {
        rows.len() <= self.entries.len() && rows.iter().all(|&row| self.get(row).is_some())
    }

    fn get(&self, row: u32) -> Option<RecordCopy<'_>> {
        let place = self.entries.binary_search_by_key(&row, |entry| entry.index).ok()?;
        let (start, Entry { end, at, broken, .. }) =
            (self.entries[..place].last().map_or(0, |before| before.end), &self.entries[place]);
        Some(RecordCopy { at: *at, raw: &self.bytes[start..*end], broken: broken.as_deref().copied() })
    }

    /// As [`Batch::visit`], for `rows` that it has.
    pub async fn visit(
        &self,
        batch: &Batch,
        rows: &[u32],
        progress: &dyn Progress,
        each: &mut dyn FnMut(Visit) -> Result<()>,
    ) -> Result<()> {
        // No download may come from a file that has changed since its check, and any read fails once it has.
        for table in &batch.tables {
            table.input.bytes(0, 1).await?;
        }
        let mut rest = rows;
        while let Some(&first) = rest.first() {
            let file = batch.file_of(first);
            let turn;
            (turn, rest) = rest.split_at(rest.partition_point(|&row| row < batch.spans[file].end).min(TURN));
            let (copies, mut indexes) = (turn.iter().filter_map(|&row| self.get(row)), turn.iter());
            batch.tables[file].read_copies(copies, &mut |record| {
                indexes.next().map_or(Ok(()), |&index| each(Visit { file, index, record }))
            })?;
            progress.report((rows.len() - rest.len()) as u64, rows.len() as u64).await?;
        }
        Ok(())
    }
}
