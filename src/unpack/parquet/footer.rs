//! The metadata at the end of a file, and the places that it points to.

use std::ops::Range;

use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataOptions, ParquetMetaDataReader, ParquetStatisticsPolicy,
};

use super::{Decoded, damage, encrypted};

/// A file ends with the length of its metadata, and four magic bytes.
const TAIL: u64 = 8;

/// Where the tail is in a file of `size` bytes.
pub fn tail(size: u64) -> Range<u64> {
    size.saturating_sub(TAIL)..size
}

/// Where the metadata is, by the file's `tail`.
pub fn locate(tail: &[u8], size: u64) -> Decoded<Range<u64>> {
    match tail.split_first_chunk() {
        Some((&length, b"PAR1")) => {
            let start = (size - TAIL).checked_sub(u32::from_le_bytes(length).into());
            Ok(start.ok_or_else(|| damage("its footer is longer than the file"))?..size - TAIL)
        }
        Some((_, b"PARE")) => Err(encrypted()),
        _ => Err(damage("it lacks the footer that ends a Parquet file")),
    }
}

/// The metadata, less the statistics, which nothing here needs.
pub fn parse(bytes: &[u8]) -> Decoded<ParquetMetaData> {
    let options = ParquetMetaDataOptions::new()
        .with_column_stats_policy(ParquetStatisticsPolicy::SkipAll)
        .with_encoding_stats_policy(ParquetStatisticsPolicy::SkipAll)
        .with_size_stats_policy(ParquetStatisticsPolicy::SkipAll);
    ParquetMetaDataReader::decode_metadata_with_options(bytes, Some(&options))
}

/// Where a column chunk is in a file of `size` bytes.
pub fn chunk(column: &ColumnChunkMetaData, size: u64) -> Decoded<Range<u64>> {
    // Some writers give 0 for a dictionary that there is not.
    let start = column.dictionary_page_offset().filter(|&offset| offset > 0).unwrap_or(column.data_page_offset());
    match (u64::try_from(start), u64::try_from(column.compressed_size())) {
        (Ok(start), Ok(length)) if start + length <= size => Ok(start..start + length),
        _ => Err(damage("a column lies outside the file")),
    }
}
