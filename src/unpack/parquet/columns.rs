//! The values of one flat column as cells of CSV, a batch of rows at a time.

use bytes::Bytes;
use memchr::{memchr, memchr3};
use parquet::basic::Encoding;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{AsBytes, DataType};
use parquet::file::metadata::ColumnChunkMetaData;

use super::Decoded;
use super::buffer::Buffer;
use super::pages::{Expansion, column_reader};
use super::values::{Meaning, Spell};

/// The text of some values, end to end. A null is empty.
#[derive(Default)]
pub struct Cells {
    text: Buffer,
    /// Where each starts, and where the last ends.
    bounds: Vec<usize>,
}

impl Cells {
    /// Adds the cell of `row` to a line, and then `end`.
    #[inline(always)]
    pub fn write(&self, row: usize, end: u8, line: &mut Buffer) {
        let start = self.bounds[row];
        line.push_start(&self.text.as_bytes()[start..], self.bounds[row + 1] - start, end);
    }

    /// The first that is not UTF-8.
    pub fn first_undecoded(&self) -> Option<usize> {
        match simdutf8::basic::from_utf8(self.text.as_bytes()) {
            Ok(text) if text.is_ascii() || self.bounds.iter().all(|&at| text.is_char_boundary(at)) => None,
            _ => self.iter().position(|cell| str::from_utf8(cell).is_err()),
        }
    }

    /// Quotes those that need it. An empty cell does if it is `alone` in its row, since an empty line is no record.
    pub fn quote(&mut self, alone: bool, spare: &mut Self) {
        let has_special = |text: &[u8]| memchr3(b',', b'"', b'\n', text).or_else(|| memchr(b'\r', text)).is_some();
        if !alone && !has_special(self.text.as_bytes()) {
            return;
        }
        spare.clear();
        for cell in self.iter() {
            if alone && cell.is_empty() || has_special(cell) {
                spare.text.push(b"\"");
                for piece in cell.split_inclusive(|&byte| byte == b'"') {
                    spare.text.push(piece);
                    spare.text.push(if piece.ends_with(b"\"") { b"\"" } else { b"" });
                }
                spare.text.push(b"\"");
            } else {
                spare.text.push(cell);
            }
            spare.end_cell();
        }
        std::mem::swap(self, spare);
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.bounds.windows(2).map(|bounds| &self.text.as_bytes()[bounds[0]..bounds[1]])
    }

    fn clear(&mut self) {
        self.text.clear();
        self.bounds.clear();
        self.end_cell();
    }

    #[inline(always)]
    fn end_cell(&mut self) {
        self.bounds.push(self.text.len());
    }
}

/// A flat column of one row group, of any physical type.
pub trait Column {
    /// Decodes up to `rows` more rows in place of the last batch, and says how many there were.
    fn decode(&mut self, rows: usize) -> Decoded<usize>;
    /// The stored size of the batch's longest value.
    fn longest(&self) -> usize;
    /// Replaces `cells` with the batch's next `rows` rows.
    fn spell(&mut self, rows: usize, cells: &mut Cells);
}

/// Opens the column in `chunk`.
pub fn open(metadata: &ColumnChunkMetaData, chunk: Bytes, expansion: &Expansion) -> Decoded<Box<dyn Column>> {
    with_data_type!(metadata.column_type(), T => Ok(Box::new(Values::<T> {
        reader: column_reader(metadata, chunk, expansion)?,
        meaning: Meaning::of(metadata.column_descr()),
        prefixed: metadata.encodings_mask().is_set(Encoding::DELTA_BYTE_ARRAY).then(|| expansion.clone()),
        levels: Vec::new(),
        values: Vec::new(),
        next: (0, 0),
    })))
}

struct Values<T: DataType> {
    reader: ColumnReaderImpl<T>,
    meaning: Meaning,
    /// If each value repeats a prefix of the last, they can be far larger than their pages, and are counted here one by one.
    prefixed: Option<Expansion>,
    /// For each row of the batch, 0 if it is null. Empty if the column is required.
    levels: Vec<i16>,
    /// Those that are not null.
    values: Vec<T::T>,
    /// The first level and the first value that are yet to be spelt.
    next: (usize, usize),
}

impl<T: DataType<T: Spell>> Column for Values<T> {
    fn decode(&mut self, rows: usize) -> Decoded<usize> {
        self.levels.clear();
        self.values.clear();
        self.next = (0, 0);
        let Some(expansion) = &self.prefixed else {
            return Ok(self.reader.read_records(rows, Some(&mut self.levels), None, &mut self.values)?.0);
        };
        let mut decoded = 0;
        for _ in 0..rows {
            let known = self.values.len();
            decoded += self.reader.read_records(1, Some(&mut self.levels), None, &mut self.values)?.0;
            expansion.add(self.values.get(known).map_or(0, |value| value.as_bytes().len()))?;
        }
        Ok(decoded)
    }

    fn longest(&self) -> usize {
        self.values.iter().map(|value| value.as_bytes().len()).max().unwrap_or(0)
    }

    fn spell(&mut self, rows: usize, cells: &mut Cells) {
        cells.clear();
        let ((first, mut next), meaning) = (self.next, self.meaning);
        for row in first..first + rows {
            if self.levels.get(row) != Some(&0) {
                self.values[next].spell(meaning, &mut cells.text);
                next += 1;
            }
            cells.end_cell();
        }
        self.next = (first + rows, next);
    }
}
