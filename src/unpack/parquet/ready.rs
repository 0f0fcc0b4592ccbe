//! Copies the kept rows of Parquet files into one, value for value and with their nested columns.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::writer::ColumnWriterImpl;
use parquet::data_type::DataType;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;

use super::pages::{Expansion, column_reader};
use super::{BATCH, Decoded, attempt, damage, footer, joining};
use crate::Result;
use crate::read::{Input, Progress};
use crate::report::KeptRows;
use crate::unpack::Limits;

/// The crate's writer must own its output, so each row group is gathered in memory and then handed on.
type Writer = SerializedFileWriter<Vec<u8>>;

/// Writes the rows of `files`, which have one schema. The key-value metadata is that which they all have.
pub async fn write_ready(files: &[KeptRows], out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
    let Some(KeptRows { input: first, .. }) = files.first() else { return Ok(()) };
    let model = metadata(first).await?;
    let mut pairs = model.file_metadata().key_value_metadata().cloned().unwrap_or_default();
    for other in &files[1..] {
        joining::keep_shared(&mut pairs, metadata(&other.input).await?.file_metadata());
    }
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_key_value_metadata((!pairs.is_empty()).then_some(pairs));
    let schema = model.file_metadata().schema_descr().root_schema_ptr();
    let mut writer = attempt(&first.name, || Writer::new(Vec::new(), schema, Arc::new(properties.build())))?;

    let (mut done, total) = (0, files.iter().map(|file| file.input.text.size()).sum());
    for KeptRows { input, rows } in files {
        let (name, mut rows, mut first_row) = (&input.name, &rows[..], 0);
        for group in metadata(input).await?.row_groups() {
            let span = first_row..first_row + group.num_rows() as u32;
            let kept;
            (kept, rows) = rows.split_at(rows.partition_point(|row| span.contains(row)));
            first_row = span.end;
            if kept.is_empty() {
                continue;
            }
            let mut copy = attempt(name, || writer.next_row_group())?;
            for column in group.columns() {
                let chunk = fetch(input, attempt(name, || footer::chunk(column, input.text.size()))?).await?;
                done += chunk.len() as u64;
                attempt(name, || {
                    let mut target = copy.next_column()?.ok_or_else(|| damage("its schema has changed"))?;
                    with_data_type!(column.column_type(), T => copy_rows::<T>(column, chunk, span.clone(), kept, target.typed())?);
                    target.close()
                })?;
                progress.report(done, total).await?;
            }
            attempt(name, || copy.close())?;
            out.write_all(&std::mem::take(writer.inner_mut()))?;
        }
    }
    Ok(out.write_all(&attempt(&first.name, || writer.into_inner())?)?)
}

async fn fetch(input: &Input, range: Range<u64>) -> Result<Bytes> {
    Ok(input.bytes(range.start, (range.end - range.start) as usize).await?.into())
}

async fn metadata(input: &Input) -> Result<ParquetMetaData> {
    let (name, size) = (&input.name, input.text.size());
    let tail = fetch(input, footer::tail(size)).await?;
    let footer = fetch(input, attempt(name, || footer::locate(&tail, size))?).await?;
    attempt(name, || footer::parse(&footer))
}

/// Copies the rows that are `kept`, of a chunk that holds the rows in `span`.
fn copy_rows<T: DataType>(
    metadata: &ColumnChunkMetaData,
    chunk: Bytes,
    span: Range<u32>,
    kept: &[u32],
    target: &mut ColumnWriterImpl<T>,
) -> Decoded<()> {
    let (column, expansion) = (metadata.column_descr(), Expansion::new(Limits::default().pages));
    let mut reader = column_reader::<T>(metadata, chunk, &expansion)?;
    let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let (mut kept, mut next_row) = (kept.iter().peekable(), span.start);
    while kept.peek().is_some() {
        let (rows, _, levels) =
            reader.read_records(BATCH, Some(&mut definitions), Some(&mut repetitions), &mut values)?;
        expansion.take();
        let are_within = |levels: &[i16], max| levels.iter().all(|&level| level <= max);
        if rows == 0
            || !are_within(&definitions, column.max_def_level())
            || !are_within(&repetitions, column.max_rep_level())
        {
            return Err(damage("a nested column does not match its rows"));
        }
        // A row of a nested column has many levels. All but its first have a repetition level above 0.
        let mut is_kept = false;
        let keeps = Vec::from_iter((0..levels).map(|level| {
            if repetitions.get(level).is_none_or(|&repetition| repetition == 0) {
                is_kept = kept.next_if_eq(&&next_row).is_some();
                next_row += 1;
            }
            is_kept
        }));
        let has_value = |level: usize| definitions.get(level).is_none_or(|&defined| defined == column.max_def_level());
        retain(&mut values, (0..levels).filter(|&level| has_value(level)).map(|level| keeps[level]));
        retain(&mut definitions, keeps.iter().copied());
        retain(&mut repetitions, keeps.iter().copied());
        if keeps.contains(&true) {
            target.write_batch(&values, unless_empty(&definitions), unless_empty(&repetitions))?;
        }
        values.clear();
        definitions.clear();
        repetitions.clear();
    }
    Ok(())
}

fn retain<T>(items: &mut Vec<T>, mut keeps: impl Iterator<Item = bool>) {
    items.retain(|_| keeps.next() == Some(true));
}

/// A column that cannot be null, or cannot repeat, has no such levels.
fn unless_empty(levels: &[i16]) -> Option<&[i16]> {
    Some(levels).filter(|levels| !levels.is_empty())
}
