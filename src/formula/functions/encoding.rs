//! Hashes, Base64 and ids.

use std::fmt::{self, Write as _};

use base64::Engine;
use base64::display::Base64Display;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use md5::Md5;
use sha2::{Digest, Sha256};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use super::{Basis, Body, Call, DOCUMENTED, Evidence, Function, FunctionId, NAME_DOCUMENTED, Outcome, REPORTED};
use crate::formula::call::{Builder, Prepared};
use crate::formula::failure::Cause;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        id: FunctionId::Md5,
        name: "MD5",
        parameters: &["text"],
        basis: NAME_DOCUMENTED,
        help: "The MD5 hash of the text's UTF-8 bytes, as 32 lower-case hex digits.",
        examples: &[("MD5('message digest')", "'f96b697d7cb7938d525a2f31aaf161d0'")],
        body: Body::Strict(|call| call.build(|out| hex(out, &Md5::digest(call.text(0))))),
    },
    Function {
        id: FunctionId::Sha256,
        name: "SHA256",
        parameters: &["text"],
        basis: REPORTED,
        help: "The SHA-256 hash of the text's UTF-8 bytes, as 64 lower-case hex digits.",
        examples: &[("LEFT(SHA256('abc'), 16)", "'ba7816bf8f01cfea'"), ("LEN(SHA256(''))", "64")],
        body: Body::Strict(|call| call.build(|out| hex(out, &Sha256::digest(call.text(0))))),
    },
    Function {
        id: FunctionId::EncodeBase64,
        name: "ENCODE_BASE64",
        parameters: &["text"],
        basis: DOCUMENTED,
        help: "The text's UTF-8 bytes in Base64.",
        examples: &[("ENCODE_BASE64('café')", "'Y2Fmw6k='")],
        body: Body::Strict(|call| call.build(|out| base64(out, call.text(0).as_bytes()))),
    },
    Function {
        id: FunctionId::DecodeBase64,
        name: "DECODE_BASE64",
        parameters: &["text"],
        basis: DOCUMENTED,
        help: "The text that Base64 stands for. It fails on anything else, and on bytes that are not UTF-8.",
        examples: &[("DECODE_BASE64('Y2Fmw6k=')", "'café'"), ("DECODE_BASE64('Y2Fmw6k')", "'café'")],
        body: Body::Strict(decode),
    },
    Function {
        id: FunctionId::Compress,
        name: "COMPRESS",
        parameters: &["text"],
        basis: Basis(Evidence::Documented, "Salesforce documents it. Its gzip may pack the same text differently."),
        help: "COMPRESSED~ and then the gzip of the text, in Base64.",
        examples: &[("LEFT(COMPRESS('a long note'), 15)", "'COMPRESSED~H4sI'")],
        body: Body::Strict(|call| {
            call.build(|out| {
                out.write_str("COMPRESSED~")?;
                base64(out, &gzip(call.text(0).as_bytes()))
            })
        }),
    },
    Function {
        id: FunctionId::Uuid,
        name: "UUID",
        parameters: &[],
        basis: NAME_DOCUMENTED,
        help: "An id that is new for each row and each load. In a key, it makes each upsert add new rows.",
        examples: &[("LEN(UUID())", "36"), ("UUID() == UUID()", "false")],
        body: Body::PerRow(uuid),
    },
];

/// flate2's compressor depends on the features of a build, and every build must give a row the same value.
fn gzip(bytes: &[u8]) -> Vec<u8> {
    const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
    static CRC_32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let crc = CRC_32.checksum(bytes);
    let deflated = miniz_oxide::deflate::compress_to_vec(bytes, 6);
    [&HEADER[..], &deflated, &crc.to_le_bytes(), &(bytes.len() as u32).to_le_bytes()].concat()
}

fn hex(out: &mut Builder, bytes: &[u8]) -> fmt::Result {
    let mut digits = [0; 64];
    for (pair, byte) in digits.chunks_exact_mut(2).zip(bytes) {
        pair.copy_from_slice(&[byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
    }
    out.write_str(str::from_utf8(&digits[..bytes.len() * 2]).map_err(|_| fmt::Error)?)
}

fn base64(out: &mut Builder, bytes: &[u8]) -> fmt::Result {
    write!(out, "{}", Base64Display::new(bytes, &STANDARD))
}

fn decode<'a>(call: &Call<'_, 'a>) -> Outcome<'a> {
    let encoded = call.text(0);
    let bytes = call.run.row.arena.alloc_slice_fill_copy(base64::decoded_len_estimate(encoded.len()), 0);
    let fail = |why| call.fail(0, Cause::Value(why));
    let length = STANDARD_PAD_INDIFFERENT.decode_slice(encoded, bytes).map_err(|_| fail("is not Base64"))?;
    let text = str::from_utf8(&bytes[..length]).map_err(|_| fail("is Base64 of something other than UTF-8 text"))?;
    call.build(|out| out.write_str(text))
}

/// Shaped like a random UUID, but derived from the check, the row and the call, so that a row read again repeats it.
fn uuid<'a>(call: &Call<'_, 'a>) -> Outcome<'a> {
    let (row, now) = (call.run.row, call.run.program.now);
    let site = if let Prepared::Site(site) = call.prepared { *site } else { 0 };
    let identity = [now.micros() as u64, row.number, site].map(u64::to_le_bytes);
    let mut id = xxh3_128_with_seed(identity.as_flattened(), xxh3_64(row.filename.as_bytes())).to_le_bytes();
    // Version 4, variant 1.
    (id[6], id[8]) = (id[6] & 0x0f | 0x40, id[8] & 0x3f | 0x80);
    call.build(|out| {
        hex(out, &id[..4])?;
        [4..6, 6..8, 8..10, 10..16].into_iter().try_for_each(|group| out.write_str("-").and(hex(out, &id[group])))
    })
}
