//! Characters that Data 360 may not take, and text that is not what it seems.

use serde::Serialize;

use super::files::FileFacts;
use super::keys::KeyArgs;
use super::returned::ReturnedArgs;
use super::table::family;
use super::{Args, Diagnostic, RootCause, RowRef, mojibake};
use crate::evidence::Evidence;
use crate::read::{Delimiter, problem_file};
use crate::stream::ConnectorRules;
use crate::value::heuristics;
use crate::value::simd::transpose::{Lanes, every};

family! {
    Text(TextRule, TextArgs<'a>):
    NullWord "null-word", Warning, Assumed { value: &'a str }
    ControlCharacter "control-character", Warning, Assumed { value: &'a str, code: u8 }
    GarbledText "garbled-text", Warning, Assumed { value: &'a str }
    LongText "long-text", Warning, Reported { characters: u64, most: u64 }
    MultilineValue "multiline-value", Blocker, Documented { #[serde(flatten)] breaks: LineBreaks<'a> }
    NotUtf8 "not-utf8", Blocker, Assumed { #[serde(flatten)] fault: EncodingFault<'a> }
}

/// The soft limit on the characters of a text value (reported).
const MAX_TEXT: usize = 31_072;

/// Line breaks inside values.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names say it")]
pub enum LineBreaks<'a> {
    InValue { value: &'a str },
    InBatch { rows: u64, first: RowRef<'a>, column: Option<&'a str> },
}

/// How text differs from UTF-8.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names of the fields say it")]
pub enum EncodingFault<'a> {
    /// A value has bytes that could not be decoded.
    UndecodedValue { value: &'a str },
    /// A file has such bytes.
    UndecodedFile { encoding: &'a str, first: BytePlace<'a> },
    /// A file was decoded from another encoding.
    OtherEncoding { encoding: &'a str },
    /// A file was decoded from the encoding that was declared, though it is valid UTF-8.
    AlreadyUtf8 { encoding: &'a str },
}

/// Where a file first has bytes that could not be decoded.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "in", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum BytePlace<'a> {
    Titles,
    Header { row: u64 },
    Row { row: u64, column: Option<&'a str> },
}

/// Who says that a connector takes only UTF-8.
#[inline]
pub fn utf8_evidence(connector: &ConnectorRules) -> Evidence {
    if connector.needs_rfc_4180 { Evidence::Documented } else { Evidence::Assumed }
}

/// The notice about a file's encoding, if it deserves one.
pub fn encoding_notice<'a>(file: &FileFacts<'a>, connector: &ConnectorRules) -> Option<Diagnostic<'a>> {
    damage_notice(file, connector).or_else(|| {
        let packing = file.packing.filter(|_| connector.takes_files)?;
        Some(
            notice(EncodingFault::OtherEncoding { encoding: packing.encoding.as_deref()? }, connector)
                .caused_by(RootCause::SavedOtherwise),
        )
    })
}

/// The notice about a file whose text has lost or garbled characters, which no download could restore.
pub fn damage_notice<'a>(file: &FileFacts<'a>, connector: &ConnectorRules) -> Option<Diagnostic<'a>> {
    let encoding = file.packing.and_then(|packing| packing.encoding.as_deref()).unwrap_or("UTF-8");
    if file.packing.is_some_and(|packing| packing.misdecoded_utf8) {
        return Some(
            Diagnostic::new(TextArgs::NotUtf8 { fault: EncodingFault::AlreadyUtf8 { encoding } })
                .caused_by(RootCause::AlreadyUtf8),
        );
    }
    Some(notice(EncodingFault::UndecodedFile { encoding, first: file.undecoded? }, connector))
}

fn notice<'a>(fault: EncodingFault<'a>, connector: &ConnectorRules) -> Diagnostic<'a> {
    Diagnostic::new(TextArgs::NotUtf8 { fault }).with_evidence(utf8_evidence(connector))
}

/// Whether a cell of text may deserve a warning. The fast path asks only this, and [`cell_warning`] asks it first.
#[inline(always)]
pub fn may_be_odd(cell: &[u8]) -> bool {
    static STARTS_ODD_TEXT: [bool; 256] = {
        let mut starts = [false; 256];
        (starts[b'N' as usize], starts[b'n' as usize], starts[b'#' as usize]) = (true, true, true);
        (starts[b'\\' as usize], starts[b'\'' as usize]) = (true, true);
        starts
    };
    let [first, ..] = *cell else { return false };
    STARTS_ODD_TEXT[usize::from(first)] && (cell.len() <= 4 || first == b'\'') || cell.len() > MAX_TEXT
}

/// The first bytes that rule out a warning about a cell. `None` if a cell of `longest` bytes could be too long.
#[inline]
pub fn ordinary_starts(field: TextField, longest: usize) -> Option<&'static [bool; 256]> {
    const fn starts(with_digits: bool) -> [bool; 256] {
        let (mut starts, mut byte) = ([true; 256], 0_u8);
        while byte.is_ascii() {
            starts[byte as usize] =
                byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'n') || with_digits && byte.is_ascii_digit();
            byte += 1;
        }
        starts
    }
    static OF_TEXT: [bool; 256] = starts(true);
    static OF_IDS: [bool; 256] = starts(false);
    (longest <= MAX_TEXT).then_some(if field.is_id { &OF_IDS } else { &OF_TEXT })
}

/// As [`may_be_odd`], for the warnings that only an id can get.
#[inline(always)]
pub fn may_be_odd_id(cell: &[u8]) -> bool {
    matches!(cell, [.., b'.', _] | [.., b'+', _, _])
}

/// The warning that a cell of text deserves for its spelling.
#[inline(always)]
pub fn cell_warning(cell: &str, field: TextField) -> Option<Args<'_>> {
    let is_suspect = may_be_odd(cell.as_bytes()) || field.is_id && may_be_odd_id(cell.as_bytes());
    if is_suspect { spelling_warning(cell, field) } else { None }
}

fn spelling_warning(cell: &str, field: TextField) -> Option<Args<'_>> {
    match cell.as_bytes() {
        [b'\'', ..] if problem_file::unguard(cell).len() < cell.len() => {
            Some(ReturnedArgs::GuardApostrophe { value: cell }.into())
        }
        [b'N' | b'n' | b'#' | b'\\', rest @ ..] if rest.len() < 4 && !field.is_key && is_null_word(cell) => {
            Some(TextArgs::NullWord { value: cell }.into())
        }
        [.., b'.', b'0'] if field.is_id && is_float_id(cell) => Some(KeyArgs::FloatId { value: cell }.into()),
        _ if field.is_id && heuristics::like_exponent_id(cell) => Some(KeyArgs::ExponentId { value: cell }.into()),
        _ if cell.len() > MAX_TEXT => long_text(cell),
        _ => None,
    }
}

#[cold]
fn long_text(cell: &str) -> Option<Args<'_>> {
    let (characters, most) = (cell.chars().count() as u64, MAX_TEXT as u64);
    (characters > most).then(|| TextArgs::LongText { characters, most }.into())
}

/// What [`cell_warning`] needs to know of a column.
#[derive(Clone, Copy, Default)]
pub struct TextField {
    /// Whether it feeds the key or is named like an id.
    pub is_id: bool,
    /// Whether it is the key, which has a rule of its own for placeholders.
    pub is_key: bool,
}

/// The words that databases, spreadsheets and data frames write for no value, in the case that they write them in.
/// `Null` and `Nan` are names, and `NA` is Namibia.
fn is_null_word(cell: &str) -> bool {
    matches!(cell, "NULL" | "null" | "#N/A" | "nan" | "NaN" | "\\N")
}

/// A whole number that ends in `.0`. `1.0` to `9.0` are exempt, since they may be versions.
fn is_float_id(cell: &str) -> bool {
    cell.strip_suffix(".0").is_some_and(|whole| whole.len() > 1 && whole.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a byte is a control character that has no place in text. Tabs and line breaks are not.
#[inline(always)]
fn is_control(byte: u8) -> bool {
    (byte < 0x20) & (byte != b'\t') & (byte != b'\n') & (byte != b'\r')
}

/// The warnings about a cell's first control character, and about its text if that is garbled.
pub fn odd_characters(value: &str) -> impl Iterator<Item = TextArgs<'_>> {
    let control = value.bytes().find(|&byte| is_control(byte)).map(|code| TextArgs::ControlCharacter { value, code });
    control.into_iter().chain(mojibake::original(value).map(|_| TextArgs::GarbledText { value }))
}

/// Whether some records, as they are in the file, hold a control character other than their `delimiter`, or may hold
/// garbled text.
#[inline(never)]
pub fn has_odd_characters(raw: &[u8], delimiter: Delimiter) -> bool {
    let allowed = delimiter.as_str().as_bytes()[0];
    let (space, tab, one, cr, own) = (every(b' '), every(b'\t'), every(1), every(b'\r'), every(allowed));
    let (mut controls, mut all_bits) = (Lanes::ZERO, Lanes::ZERO);
    let (pairs, rest) = raw.as_chunks::<32>();
    for pair in pairs {
        let (first, second) = (Lanes::from_array(pair.as_chunks().0[0]), Lanes::from_array(pair.as_chunks().0[1]));
        // The terms are zero from the space on, for the tab and the LF, for the CR, and for the delimiter.
        let control = |bytes: Lanes| {
            space.saturating_sub(bytes).min((bytes - tab).saturating_sub(one)).min(bytes ^ cr).min(bytes ^ own)
        };
        controls |= control(first) | control(second);
        all_bits |= first | second;
    }
    controls != Lanes::ZERO
        || rest.iter().any(|&byte| is_control(byte) && byte != allowed)
        || (all_bits.to_bitmask() != 0 || !rest.is_ascii()) && mojibake::may_occur_in(raw)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_character_is_found_wherever_it_stands() {
        for delimiter in Delimiter::ALL {
            for (byte, at) in (0..128).flat_map(|byte| (0..83).map(move |at| (byte, at))) {
                let mut raw = [b'a'; 83];
                raw[at] = byte;
                let is_odd = is_control(byte) && [byte] != delimiter.as_str().as_bytes();
                assert_eq!(has_odd_characters(&raw, delimiter), is_odd, "{byte} at {at}");
            }
        }
    }

    #[test]
    fn no_cell_with_an_ordinary_start_has_a_warning() {
        for field in [false, true].map(|is_id| TextField { is_id, is_key: false }) {
            let ordinary = ordinary_starts(field, MAX_TEXT).unwrap();
            for first in (0..128).filter(|&byte| ordinary[usize::from(byte)]).map(char::from) {
                for rest in ["", "N", "ull", "ULL", "aN", "N/A", "=1", "2.0", "E+17", ".0002E+17"] {
                    assert!(cell_warning(&format!("{first}{rest}"), field).is_none(), "{first}{rest}");
                }
            }
            assert!(
                Delimiter::ALL
                    .iter()
                    .map(|delimiter| delimiter.as_str())
                    .chain(["\r", "\n", "\""])
                    .all(|mark| !mark.is_ascii() || !ordinary[usize::from(mark.as_bytes()[0])])
            );
            assert!(ordinary_starts(field, MAX_TEXT + 1).is_none());
        }
    }
}
