//! The pages of a column chunk, decompressed and made safe for the `parquet` crate's decoders.
//!
//! Those decoders panic, or allocate without bound, on some lengths that a damaged page can hold.

use std::iter::Peekable;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;
use parquet::basic::{CompressionCodec, Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{ByteArray, DataType};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::{Decoded, codec, damage, encrypted};

/// How many bytes pages have expanded to since that was last asked, and how many they may.
#[derive(Clone)]
pub struct Expansion {
    bytes: Arc<AtomicUsize>,
    most: usize,
}

impl Expansion {
    pub fn new(most: usize) -> Self {
        Self { bytes: Arc::default(), most }
    }

    /// Counts more bytes, and fails if they are too many.
    pub fn add(&self, bytes: usize) -> Decoded<()> {
        let before = self.bytes.fetch_add(bytes, Relaxed);
        codec::refuse_past(before.saturating_add(bytes), self.most)
    }

    /// The bytes so far. The count starts again.
    pub fn take(&self) -> usize {
        self.bytes.swap(0, Relaxed)
    }
}

/// A reader of the values in `chunk`, which holds the bytes that `metadata` describes.
pub fn column_reader<T: DataType>(
    metadata: &ColumnChunkMetaData,
    chunk: Bytes,
    expansion: &Expansion,
) -> Decoded<ColumnReaderImpl<T>> {
    Ok(ColumnReaderImpl::new(metadata.column_descr_ptr(), Box::new(Pages::new(metadata, chunk, expansion.clone())?)))
}

struct Pages {
    /// The pages as they are stored: the crate is told that they are not compressed.
    stored: Peekable<SerializedPageReader<Bytes>>,
    codec: CompressionCodec,
    column: ColumnDescPtr,
    expansion: Expansion,
}

impl Pages {
    fn new(metadata: &ColumnChunkMetaData, chunk: Bytes, expansion: Expansion) -> Decoded<Self> {
        if is_encrypted(&chunk) {
            return Err(encrypted());
        }
        let column = metadata.column_descr_ptr();
        if column.physical_type() == Type::FIXED_LEN_BYTE_ARRAY && column.type_length() < 1 {
            return Err(damage("a column's values have no length"));
        }
        let plain =
            ColumnChunkMetaData::builder(column.clone()).set_total_compressed_size(chunk.len() as i64).build()?;
        let stored = SerializedPageReader::new(Arc::new(chunk), &plain, 0, None)?.peekable();
        Ok(Self { stored, codec: metadata.compression_codec(), column, expansion })
    }

    fn prepare(&self, mut page: Page) -> Decoded<Page> {
        let inconsistent = || damage("a page's lengths do not add up");
        let (mut encoding, count) = (page.encoding(), page.num_values() as usize);
        // A page of version 2 has its levels in front, never compressed.
        let (levels, codec) = match page {
            Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, is_compressed, .. } => (
                def_levels_byte_len as usize + rep_levels_byte_len as usize,
                if is_compressed { self.codec } else { CompressionCodec::UNCOMPRESSED },
            ),
            _ => (0, self.codec),
        };
        let (levels, compressed) = page.buffer().split_at_checked(levels).ok_or_else(inconsistent)?;
        let mut bytes = levels.to_vec();
        codec::decompress(codec, compressed, &mut bytes, self.expansion.most)?;
        self.expansion.add(bytes.len())?;
        if self.column.max_rep_level() > 0 {
            // One row may hold all the page's values, and a few bytes can stand for any number of them.
            self.expansion.add(count.saturating_mul(size_of::<ByteArray>()))?;
        }

        let start = match page {
            Page::DataPage { rep_level_encoding, def_level_encoding, .. } => {
                let repetitions = after_levels(&bytes, 0, self.column.max_rep_level(), rep_level_encoding, count);
                repetitions
                    .and_then(|at| after_levels(&bytes, at, self.column.max_def_level(), def_level_encoding, count))
            }
            Page::DataPageV2 { .. } => Some(levels.len()),
            Page::DictionaryPage { .. } => (count <= bytes.len() * 8 / self.least_bits()).then_some(0),
        };
        let start = start.ok_or_else(inconsistent)?;
        let is_plain = encoding == Encoding::PLAIN || page.is_dictionary_page();
        if is_plain && self.column.physical_type() == Type::BYTE_ARRAY {
            end_byte_arrays(&mut bytes, start);
        } else if encoding == Encoding::DELTA_BINARY_PACKED {
            // Its decoder gives a first value even where there is none.
            if start == bytes.len() || skip_deltas(&mut &bytes[start..], count).ok_or_else(inconsistent)? == 0 {
                bytes.truncate(start);
                encoding = Encoding::PLAIN;
            }
        } else {
            // The decoders keep four bytes for each length.
            check_lengths(&bytes[start..], encoding, count.min(self.expansion.most / 4)).ok_or_else(inconsistent)?;
        }

        let (Page::DataPage { buf, encoding: own, .. }
        | Page::DataPageV2 { buf, encoding: own, .. }
        | Page::DictionaryPage { buf, encoding: own, .. }) = &mut page;
        (*buf, *own) = (bytes.into(), encoding);
        Ok(page)
    }

    /// The fewest bits that a plain value takes.
    fn least_bits(&self) -> usize {
        match self.column.physical_type() {
            Type::BOOLEAN => 1,
            Type::FIXED_LEN_BYTE_ARRAY => (self.column.type_length() as usize).saturating_mul(8),
            _ => 32,
        }
    }
}

impl Iterator for Pages {
    type Item = Decoded<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.stored.next().map(|page| self.prepare(page?))
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Decoded<Option<Page>> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> Decoded<Option<PageMetadata>> {
        let describe = |page: &Decoded<Page>| {
            let page = page.as_ref().map_err(damage)?;
            let (is_dict, levels) = (page.is_dictionary_page(), page.num_values() as usize);
            Ok(PageMetadata { num_rows: None, num_levels: (!is_dict).then_some(levels), is_dict })
        };
        self.stored.peek().map(describe).transpose()
    }

    fn skip_next_page(&mut self) -> Decoded<()> {
        self.stored.next().transpose().map(drop)
    }
}

/// What follows a value that has its length in front, in four bytes.
fn after_prefixed(bytes: &[u8]) -> Option<&[u8]> {
    let (&length, rest) = bytes.split_first_chunk()?;
    rest.get(u32::from_le_bytes(length) as usize..)
}

/// How many bytes are left over after all the whole values that have their lengths in front.
fn left_over(bytes: &[u8]) -> usize {
    std::iter::successors(Some(bytes), |rest| after_prefixed(rest)).last().map_or(0, <[u8]>::len)
}

/// A file may have a plain footer and encrypted columns. Such a chunk is a row of modules, each after its length.
fn is_encrypted(chunk: &[u8]) -> bool {
    chunk.first_chunk().is_some_and(|length| *length != [0; 4]) && left_over(chunk) == 0
}

/// Where the `count` levels of at most `max` that start `at` a place in a page of version 1 end.
fn after_levels(page: &[u8], at: usize, max: i16, encoding: Encoding, count: usize) -> Option<usize> {
    let rest = match encoding {
        _ if max == 0 => &page[at..],
        Encoding::RLE => after_prefixed(&page[at..])?,
        _ => page[at..].get(count.checked_mul(max.ilog2() as usize + 1)?.div_ceil(8)..)?,
    };
    Some(page.len() - rest.len())
}

/// Ends plain byte arrays with a length that no value can have, so that reading past the last is an error.
fn end_byte_arrays(page: &mut Vec<u8>, start: usize) {
    page.truncate(page.len() - left_over(&page[start..]));
    page.extend(i32::MAX.to_le_bytes());
}

/// `None` unless the delta-encoded lengths that start `values`, if there are any, are whole and at `most` so many.
fn check_lengths(mut values: &[u8], encoding: Encoding, most: usize) -> Option<()> {
    match encoding {
        Encoding::DELTA_LENGTH_BYTE_ARRAY => skip_deltas(&mut values, most).map(drop),
        // The lengths of the prefixes, then those of the suffixes.
        Encoding::DELTA_BYTE_ARRAY => {
            (skip_deltas(&mut values, most)? == skip_deltas(&mut values, most)?).then_some(())
        }
        _ => Some(()),
    }
}

/// Moves past one run of delta-encoded integers, and gives their number.
fn skip_deltas(bytes: &mut &[u8], most: usize) -> Option<usize> {
    let mut size = || usize::try_from(varint(bytes)?).ok();
    let (block, miniblocks, count) = (size()?, size()?, size().filter(|&count| count <= most)?);
    let per_miniblock = block.checked_div(miniblocks).filter(|&values| values > 0)?;
    varint(bytes)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        varint(bytes)?;
        for &width in bytes.split_off(..miniblocks)? {
            if left > 0 {
                bytes.split_off(..per_miniblock.checked_mul(width.into())? / 8)?;
            }
            left = left.saturating_sub(per_miniblock);
        }
    }
    Some(count)
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(10).position(|&byte| byte < 0x80)?;
    Some(bytes.split_off(..=last)?.iter().rfold(0, |value, &byte| value << 7 | u64::from(byte & 0x7f)))
}
