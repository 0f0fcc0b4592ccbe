//! Writes a file's flat columns as CSV, with one row group in memory at a time.

use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;

use bytes::Bytes;
use parquet::file::metadata::RowGroupMetaData;
use parquet::schema::types::SchemaDescriptor;

use super::buffer::Buffer;
use super::columns::{self, Cells, Column};
use super::pages::Expansion;
use super::values::Meaning;
use super::{BATCH, attempt, footer, joining};
use crate::read::{CsvLine, Delimiter, FileFormat, MAX_COLUMNS, MAX_RECORD_BYTES, Packing, Typed, Unreadable};
use crate::unpack::{Meter, Unpacked, damaged, refusal, unreadable};
use crate::words::{list, number, quoted};
use crate::{Error, Result};

/// About how many bytes of values are turned into text at a time.
const TEXT_BYTES: usize = 4 << 20;

/// Writes the text of the Parquet file called `name` to `out`.
pub fn read<W: Write>(name: &str, mut file: impl Read + Seek, meter: &Meter, mut out: W) -> Result<Unpacked<W>> {
    let size = file.seek(SeekFrom::End(0)).map_err(|error| unreadable(name, error))?;
    let mut file = StoredFile { name, bytes: &mut file, size, meter };
    let tail = file.fetch(footer::tail(size))?;
    let footer = file.fetch(attempt(name, || footer::locate(&tail, size))?)?;
    let metadata = attempt(name, || footer::parse(&footer))?;

    let schema = metadata.file_metadata().schema_descr();
    let (flat, nested) = flat_and_nested(schema);
    if flat.is_empty() {
        let only = if nested.is_empty() { "" } else { ", only lists or objects in " };
        let nested = list(nested.iter().map(|name| quoted(name)));
        return Err(refusal(name, format!("has no column of plain values{only}{nested}")));
    }
    if flat.len() > MAX_COLUMNS {
        let why = Unreadable::TooManyColumns { found: flat.len(), most: MAX_COLUMNS };
        return Err(Error::File { name: name.into(), why });
    }

    let mut header = CsvLine::new(Delimiter::Comma);
    flat.iter().for_each(|column| header.push(&column.name, true));
    header.finish(b"\n", &mut out)?;
    let mut writer = RowWriter::new(name, &flat, meter, &mut out);
    for group in metadata.row_groups().iter().filter(|group| group.num_rows() != 0) {
        writer.write_group(group, &mut file)?;
    }
    out.flush()?;

    let typed = Typed {
        json: None,
        format: FileFormat::Parquet,
        types: flat.iter().map(|column| Some(column.meaning.field_type())).collect(),
        nested,
        bytes: size,
        schema: joining::schema_hash(metadata.file_metadata()),
    };
    Ok(Unpacked { name: name.into(), text: out, packing: Packing { typed: Some(typed), ..Packing::default() } })
}

/// A column that has one plain value, or a null, in each row.
struct FlatColumn {
    name: String,
    /// Its place among the schema's leaves.
    leaf: usize,
    meaning: Meaning,
}

/// The flat columns, and the names of the others.
fn flat_and_nested(schema: &SchemaDescriptor) -> (Vec<FlatColumn>, Vec<String>) {
    let (mut flat, mut nested) = (Vec::new(), Vec::new());
    for (leaf, column) in schema.columns().iter().enumerate() {
        let root = schema.get_column_root(leaf);
        if root.is_primitive() && column.max_rep_level() == 0 {
            flat.push(FlatColumn { name: root.name().into(), leaf, meaning: Meaning::of(column) });
        } else if leaf == 0 || schema.get_column_root_idx(leaf - 1) != schema.get_column_root_idx(leaf) {
            nested.push(root.name().into());
        }
    }
    (flat, nested)
}

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

struct StoredFile<'a> {
    name: &'a str,
    bytes: &'a mut dyn ReadSeek,
    size: u64,
    meter: &'a Meter<'a>,
}

impl StoredFile<'_> {
    fn fetch(&mut self, range: Range<u64>) -> Result<Bytes> {
        self.refuse_large(range.end - range.start)?;
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let read = self.bytes.seek(SeekFrom::Start(range.start)).and_then(|_| self.bytes.read_exact(&mut bytes));
        read.map_err(|error| unreadable(self.name, error))?;
        Ok(bytes.into())
    }

    /// Opens some columns of a row group.
    fn open(
        &mut self,
        group: &RowGroupMetaData,
        flat: &[FlatColumn],
        expansion: &Expansion,
    ) -> Result<Vec<Box<dyn Column>>> {
        let chunks = || flat.iter().map(|column| group.column(column.leaf));
        let ranges: Vec<_> = attempt(self.name, || chunks().map(|chunk| footer::chunk(chunk, self.size)).collect())?;
        let total = ranges.iter().map(|range| range.end - range.start).sum();
        if total > self.size {
            return Err(damaged(self.name, "its columns overlap"));
        }
        self.refuse_large(total)?;
        let open = |(metadata, range)| {
            let chunk = self.fetch(range)?;
            attempt(self.name, || columns::open(metadata, chunk, expansion))
        };
        chunks().zip(ranges).map(open).collect()
    }

    fn refuse_large(&self, bytes: u64) -> Result<()> {
        let most = self.meter.limits.row_group;
        if bytes <= most {
            return Ok(());
        }
        let (most, advice) = (number(most >> 20), "Export it again with smaller row groups");
        Err(refusal(
            self.name,
            format!("has a row group of more than {most} MB, the most that Rowcall reads. {advice}"),
        ))
    }
}

/// Turns columns into lines.
struct RowWriter<'a> {
    name: &'a str,
    flat: &'a [FlatColumn],
    meter: &'a Meter<'a>,
    out: &'a mut dyn Write,
    /// How many rows have been written.
    rows: u64,
    /// For each column.
    cells: Vec<Cells>,
    spare: Cells,
    lines: Buffer,
}

impl<'a> RowWriter<'a> {
    fn new(name: &'a str, flat: &'a [FlatColumn], meter: &'a Meter<'a>, out: &'a mut dyn Write) -> Self {
        let cells = flat.iter().map(|_| Cells::default()).collect();
        Self { name, flat, meter, out, rows: 0, cells, spare: Cells::default(), lines: Buffer::default() }
    }

    fn write_group(&mut self, group: &RowGroupMetaData, file: &mut StoredFile) -> Result<()> {
        let expansion = Expansion::new(self.meter.limits.pages);
        let mut columns = file.open(group, self.flat, &expansion)?;
        let mut left = group.num_rows().cast_unsigned();
        // The last turn finds that no column has a row to spare, which would go unchecked.
        loop {
            let rows = left.min(BATCH as u64) as usize;
            for column in &mut columns {
                if attempt(self.name, || column.decode(BATCH))? != rows {
                    return Err(damaged(self.name, "a column has another number of rows than its row group"));
                }
                self.meter.add(expansion.take())?;
            }
            if rows == 0 {
                return Ok(());
            }
            // One long value of a dictionary may stand in every row.
            let widest: u64 = columns.iter().map(|column| column.longest() as u64).sum();
            let step = (TEXT_BYTES as u64 / widest.max(1)).max(1) as usize;
            for first in (0..rows).step_by(step) {
                self.write_rows(&mut columns, step.min(rows - first))?;
            }
            left -= rows as u64;
        }
    }

    fn write_rows(&mut self, columns: &mut [Box<dyn Column>], rows: usize) -> Result<()> {
        for ((column, cells), flat) in columns.iter_mut().zip(&mut self.cells).zip(self.flat) {
            column.spell(rows, cells);
            let is_free_text = matches!(flat.meaning, Meaning::Text | Meaning::Binary);
            if is_free_text && let Some(row) = cells.first_undecoded() {
                let (column, row) = (quoted(&flat.name), number(self.rows + row as u64 + 1));
                let advice = "Export it again with its text as UTF-8";
                return Err(refusal(
                    self.name,
                    format!("has text that is not UTF-8 in {column}, first in row {row}. {advice}"),
                ));
            }
            if is_free_text || self.flat.len() == 1 {
                cells.quote(self.flat.len() == 1, &mut self.spare);
            }
        }
        self.lines.clear();
        let Some((last, others)) = self.cells.split_last() else { return Ok(()) };
        for row in 0..rows {
            let start = self.lines.len();
            for cells in others {
                cells.write(row, b',', &mut self.lines);
            }
            last.write(row, b'\n', &mut self.lines);
            if self.lines.len() - start > MAX_RECORD_BYTES {
                let (most, row) = (MAX_RECORD_BYTES >> 20, number(self.rows + row as u64 + 1));
                return Err(refusal(
                    self.name,
                    format!("has more than {most} MB in row {row}, the most that Rowcall reads"),
                ));
            }
        }
        self.rows += rows as u64;
        self.meter.write(self.lines.as_bytes(), &mut self.out)
    }
}
