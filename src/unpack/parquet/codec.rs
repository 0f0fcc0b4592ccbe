//! Decompresses pages. The sizes that a file declares are not trusted, so the output has a limit.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use lz4_flex::block::DecompressError;
use parquet::basic::CompressionCodec;
use parquet::errors::ParquetError;
use ruzstd::decoding::StreamingDecoder;

use super::{Decoded, damage, unsupported};
use crate::words::number;

/// Appends what `input` expands to, unless `out` would then have more than `most` bytes.
pub fn decompress(codec: CompressionCodec, mut input: &[u8], out: &mut Vec<u8>, most: usize) -> Decoded<()> {
    match codec {
        _ if input.is_empty() => {}
        CompressionCodec::UNCOMPRESSED => out.extend_from_slice(input),
        CompressionCodec::SNAPPY => snappy(input, out, most)?,
        CompressionCodec::GZIP => stream(MultiGzDecoder::new(input), out, most)?,
        CompressionCodec::ZSTD => {
            while !input.is_empty() {
                stream(StreamingDecoder::new(&mut input).map_err(damage)?, out, most)?;
            }
        }
        CompressionCodec::LZ4_RAW => lz4(input, out, most)?,
        // Writers disagree on whether this older codec has Hadoop's framing.
        CompressionCodec::LZ4 => hadoop_blocks(input)
            .unwrap_or_else(|| vec![input])
            .into_iter()
            .try_for_each(|block| lz4(block, out, most))?,
        CompressionCodec::BROTLI => return Err(other_codec("Brotli")),
        CompressionCodec::LZO => return Err(other_codec("LZO")),
    }
    Ok(())
}

fn other_codec(name: &str) -> ParquetError {
    unsupported(format!(
        "is compressed with {name}, which Rowcall does not read. Export it again with Snappy, gzip, zstd or LZ4"
    ))
}

/// Refuses a `length` of more than `most` bytes.
pub fn refuse_past(length: usize, most: usize) -> Decoded<()> {
    if length <= most {
        return Ok(());
    }
    Err(unsupported(format!(
        "has a column that expands to more than {} MB at once, the most that Rowcall unpacks",
        number(most.div_ceil(1 << 20) as u64)
    )))
}

fn stream(decoder: impl Read, out: &mut Vec<u8>, most: usize) -> Decoded<()> {
    decoder.take(most.saturating_sub(out.len()) as u64 + 1).read_to_end(out)?;
    refuse_past(out.len(), most)
}

fn snappy(input: &[u8], out: &mut Vec<u8>, most: usize) -> Decoded<()> {
    let (start, length) = (out.len(), snap::raw::decompress_len(input).map_err(damage)?);
    refuse_past(start.saturating_add(length), most)?;
    out.resize(start + length, 0);
    snap::raw::Decoder::new().decompress(input, &mut out[start..]).map(drop).map_err(damage)
}

/// An LZ4 block does not say how long its output is, so the room for it doubles until that fits.
fn lz4(input: &[u8], out: &mut Vec<u8>, most: usize) -> Decoded<()> {
    let (start, mut room) = (out.len(), input.len().saturating_mul(4));
    loop {
        out.resize(start + room.min(most.saturating_sub(start)), 0);
        match lz4_flex::block::decompress_into(input, &mut out[start..]) {
            Ok(length) => {
                out.truncate(start + length);
                return Ok(());
            }
            Err(DecompressError::OutputTooSmall { .. }) => refuse_past(out.len() + 1, most)?,
            Err(error) => return Err(damage(error)),
        }
        room = room.saturating_mul(2);
    }
}

/// The blocks of `input`, if all of it is framed as Hadoop does: each after its expanded and its own length.
fn hadoop_blocks(mut input: &[u8]) -> Option<Vec<&[u8]>> {
    let mut blocks = Vec::new();
    while !input.is_empty() {
        let (&length, rest) = input.get(4..)?.split_first_chunk()?;
        let block;
        (block, input) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
        blocks.push(block);
    }
    Some(blocks)
}
