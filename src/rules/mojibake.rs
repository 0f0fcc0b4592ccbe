//! Recognises UTF-8 text that was once read as Windows-1252 and saved again: `HÃ©lÃ¨ne` for `Hélène`.

use yore::code_pages::CP1252;

use crate::bits::ones;
use crate::value::simd::transpose::{Lanes, every};

/// Marks that may follow a word in capitals, such as `IRMÃ`.
const CLOSING_MARKS: &str = "\u{a0}…’”»®™–—";

/// The first byte of every character that can start a garbled one.
const FIRST_BYTE: u8 = 0xc3;

/// Whether some records, as they are in the file, may hold such text.
pub fn may_occur_in(raw: &[u8]) -> bool {
    /// The most bytes that the four characters of a garbled one can take.
    const LONGEST: usize = 11;
    let starts_one = |at: usize| {
        let window = &raw[at..raw.len().min(at + LONGEST)];
        window.utf8_chunks().next().is_some_and(|chunk| first_garbled(chunk.valid()).is_some())
    };
    // Its first character takes two bytes, and the next is beyond ASCII too. Few words have two such letters in a row.
    let (blocks, first) = (raw.get(2..).unwrap_or_default().as_chunks().0, every(FIRST_BYTE));
    for (block, (&own, &later)) in raw.as_chunks().0.iter().zip(blocks).enumerate() {
        let found = (Lanes::from_array(own).simd_eq(first) & Lanes::from_array(later)).to_bitmask();
        if found != 0 && ones(found.into()).any(|lane| starts_one(16 * block + lane)) {
            return true;
        }
    }
    (16 * blocks.len()..raw.len()).any(|at| raw[at] == FIRST_BYTE && starts_one(at))
}

/// The text that `cell` was made from, if every character beyond ASCII is part of a garbled one and that is no accident.
pub fn original(cell: &str) -> Option<String> {
    memchr::memchr(FIRST_BYTE, cell.as_bytes())?;
    let (mut original, mut rest, mut is_certain) = (String::new(), cell, false);
    while let Some(start) = rest.find(|c: char| !c.is_ascii()) {
        original.push_str(&rest[..start]);
        let (character, after) = first_garbled(&rest[start..])?;
        is_certain |= is_unnatural(original.chars().next_back(), &rest[start..]);
        original.push(character);
        rest = after;
    }
    is_certain.then(|| original + rest)
}

/// The character whose bytes start `text`, and what follows them.
fn first_garbled(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    let mut bytes = [byte_of(chars.next()?)?, 0, 0, 0];
    let length = bytes[0].leading_ones() as usize;
    for byte in bytes.get_mut(1..length)? {
        *byte = byte_of(chars.next()?)?;
    }
    Some((std::str::from_utf8(&bytes[..length]).ok()?.chars().next()?, chars.as_str()))
}

fn byte_of(c: char) -> Option<u8> {
    u8::try_from(c).ok().or_else(|| CP1252.encode_char(c))
}

/// Whether no language would write the garbled character that starts `text`. `Gruß…` and `VÝŠKA` decode too.
fn is_unnatural(before: Option<char>, text: &str) -> bool {
    let mut chars = text.chars();
    let (Some(first), Some(second)) = (chars.next(), chars.next()) else { return false };
    match first {
        'Â' => true,
        'Ã' => !(before.is_some_and(char::is_uppercase) && CLOSING_MARKS.contains(second)),
        'â' if !second.is_alphabetic() => true,
        'ð' if second == 'Ÿ' => true,
        _ => before.is_some_and(|before| !before.is_ascii() || before.is_lowercase() && first.is_uppercase()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn garble(text: &str) -> String {
        CP1252.decode(text.as_bytes()).into_owned()
    }

    #[test]
    fn garbled_text_is_restored() {
        assert_eq!(garble("Hélène’s"), "HÃ©lÃ¨neâ€™s");
        let texts = ["Hélène", "JOSÉ", "École", "voilà", "it’s", "£5", "5 €", "Wałęsa", "Москва", "東京", "hi 😀"];
        for text in texts {
            assert_eq!(original(&garble(text)).as_deref(), Some(text));
            for (before, after) in (0..40).flat_map(|before| [(before, 0), (before, 30)]) {
                let record = format!("{},{},{}", "1".repeat(before), garble(text), "2".repeat(after));
                assert!(may_occur_in(record.as_bytes()), "{record}");
            }
        }
    }

    #[test]
    fn real_text_is_left_alone() {
        let texts =
            ["Hélène", "SÃO PAULO", "IRMÃ”", "château", "Gruß…", "NESCAFÉ®", "VÝŠKA", "« café\u{a0}»", "Ångström", "Ã"];
        assert_eq!(texts.map(original), [const { None }; 10]);
        assert!(!may_occur_in("Hélène,SÃO PAULO,château,váš,東京\n".as_bytes()));
    }
}
