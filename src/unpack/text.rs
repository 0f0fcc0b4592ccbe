//! Text in the encoding that the stream names, as UTF-8.

use std::io::Read;

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use super::{CHUNK, unreadable};
use crate::words::{quoted, suggestion};
use crate::{Error, Result};

/// Stands for bytes that could not be decoded. UTF-8 never has it, so the check says where it is.
const UNDECODED: u8 = 0xff;

const USUAL_LABELS: [&str; 13] = [
    "utf-8",
    "utf-16le",
    "utf-16be",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "iso-8859-1",
    "iso-8859-15",
    "macintosh",
    "shift_jis",
    "gb18030",
    "big5",
    "euc-kr",
];

/// The encoding with this WHATWG label.
pub(super) fn encoding(label: Option<&str>) -> Result<&'static Encoding> {
    let Some(label) = label else { return Ok(UTF_8) };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let (nearest, usual) = (suggestion(label, USUAL_LABELS), USUAL_LABELS.join(", "));
        Error::setup(format!("Rowcall knows no encoding {}.{nearest} The usual ones are {usual}.", quoted(label)))
    })
}

/// What decoding showed about a file's bytes.
pub(super) struct Decoded {
    /// The text differs from the bytes.
    pub changed: bool,
    /// They were decoded from another encoding, though they are valid UTF-8 and not all ASCII.
    pub was_utf8: bool,
}

/// Passes `bytes` to `write` as UTF-8.
pub(super) fn to_utf8(
    name: &str,
    mut bytes: impl Read,
    encoding: &'static Encoding,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<Decoded> {
    let (mut decoder, mut validator) = (encoding.new_decoder_with_bom_removal(), Utf8Validator::default());
    let (mut chunk, mut text, mut changed) = (Vec::with_capacity(CHUNK), vec![0; CHUNK + 1], false);
    loop {
        chunk.clear();
        let read = bytes.by_ref().take(CHUNK as u64).read_to_end(&mut chunk);
        let last = read.map_err(|error| unreadable(name, error))? < CHUNK;
        if encoding == UTF_8 {
            // The ready file is promised byte for byte, and the check finds invalid bytes by itself.
            write(&chunk)?;
        } else {
            validator.push(&chunk);
            let mut rest = &chunk[..];
            loop {
                let (result, read, mut written) =
                    decoder.decode_to_utf8_without_replacement(rest, &mut text[..CHUNK], last);
                changed |= text[..written] != rest[..read];
                if let DecoderResult::Malformed(..) = result {
                    (text[written], changed) = (UNDECODED, true);
                    written += 1;
                }
                write(&text[..written])?;
                rest = &rest[read..];
                if result == DecoderResult::InputEmpty {
                    break;
                }
            }
        }
        if last {
            return Ok(Decoded { changed, was_utf8: validator.is_valid() && validator.has_non_ascii });
        }
    }
}

/// Validates UTF-8 that arrives in chunks.
#[derive(Default)]
struct Utf8Validator {
    /// The start of a character that the last chunk cut short.
    pending: Vec<u8>,
    has_error: bool,
    has_non_ascii: bool,
}

impl Utf8Validator {
    fn push(&mut self, chunk: &[u8]) {
        if self.has_error {
            return;
        }
        self.has_non_ascii |= !chunk.is_ascii();
        self.pending.extend_from_slice(chunk);
        match simdutf8::compat::from_utf8(&self.pending) {
            Ok(_) => self.pending.clear(),
            Err(error) if error.error_len().is_none() => drop(self.pending.drain(..error.valid_up_to())),
            Err(_) => self.has_error = true,
        }
    }

    fn is_valid(&self) -> bool {
        !self.has_error && self.pending.is_empty()
    }
}
