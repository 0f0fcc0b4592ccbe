//! The last cell of a record that was JSON, which says what its other cells cannot.

use super::JsonType;

/// The characters that would take a row off the reader's fast path, and what stands for each after a `~`.
/// A double quote, which is far more common, is written as a single one.
const ESCAPES: [(char, char); 5] = [('~', '~'), ('\'', 'q'), ('\n', 'n'), ('\r', 'r'), ('|', 'p')];

/// It is written as its parts in order, with `|` between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Annotation<'a> {
    /// The code of each column's [`JsonType`].
    pub types: &'a str,
    /// Why the record cannot be read, escaped. It is empty if the record can.
    pub error: &'a str,
    line: &'a str,
    request: &'a str,
    source: &'a str,
}

impl<'a> Annotation<'a> {
    pub fn parse(cell: &'a str) -> Self {
        let mut parts = cell.splitn(5, '|');
        let [types, error, line, request, source] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Self { types, error, line, request, source }
    }

    /// The type of each column's value.
    pub fn types(self) -> impl Iterator<Item = JsonType> {
        self.types.bytes().map(JsonType::from_code)
    }

    /// The line of the JSON file where the record starts.
    pub fn line(self) -> u64 {
        self.line.parse().unwrap_or_default()
    }

    /// How many requests start before the record.
    #[cfg_attr(not(feature = "extras"), expect(dead_code, reason = "only the ready file needs it"))]
    pub fn request(self) -> u64 {
        self.request.parse().unwrap_or_default()
    }

    /// The record as it stands in the JSON file. In an array, the white space before it is included.
    pub fn source(self) -> String {
        Self::unescape(self.source)
    }

    /// The text that an escaped part stands for.
    pub fn unescape(part: &str) -> String {
        let (mut text, mut characters) = (String::with_capacity(part.len()), part.chars());
        while let Some(character) = characters.next() {
            text.extend(match character {
                '\'' => Some('"'),
                '~' => characters.next().and_then(|code| ESCAPES.iter().find(|pair| pair.1 == code)).map(|pair| pair.0),
                other => Some(other),
            });
        }
        text
    }

    /// Marks the value at `place` of an annotation's `cell` as edited.
    pub fn mark_edited(cell: &mut String, place: usize) {
        if place < Annotation::parse(cell).types.len() && cell.is_char_boundary(place + 1) {
            cell.replace_range(place..=place, char::from(JsonType::Edited.code()).encode_utf8(&mut [0; 4]));
        }
    }

    /// Appends an annotation to `out`. It holds no double quote and no line break.
    #[cfg(feature = "extras")]
    pub fn write(types: &[u8], error: &str, line: u64, request: u64, source: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(types);
        out.push(b'|');
        escape(error, out);
        for number in [line, request] {
            out.push(b'|');
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        out.push(b'|');
        escape(source, out);
    }
}

#[cfg(feature = "extras")]
fn escape(text: &str, out: &mut Vec<u8>) {
    let escaped = |byte: u8| ESCAPES.iter().find(|pair| pair.0 as u8 == byte).map(|pair| pair.1 as u8);
    let plain = |byte: u8| if byte == b'"' { b'\'' } else { byte };
    // Nearly every record has nothing to escape, and both of these loops are vectorised.
    if !text.bytes().fold(false, |found, byte| found | matches!(byte, b'~' | b'\'' | b'\n' | b'\r' | b'|')) {
        return out.extend(text.bytes().map(plain));
    }
    for byte in text.bytes() {
        match escaped(byte) {
            Some(code) => out.extend([b'~', code]),
            None => out.push(plain(byte)),
        }
    }
}

#[cfg(all(test, feature = "extras"))]
mod tests {
    use super::*;

    #[test]
    fn every_part_comes_back_as_it_was() {
        let singles = ESCAPES.map(|(character, _)| character.to_string());
        for text in singles.iter().map(String::as_str).chain(["{\"a\":\r\n\"it's ~n|é\"}", ""]) {
            let mut cell = Vec::new();
            Annotation::write(b"125", text, 12, 3, text, &mut cell);
            let cell = String::from_utf8(cell).unwrap();
            assert!(!cell.contains(['"', '\r', '\n']), "{cell}");
            let read = Annotation::parse(&cell);
            assert!(read.types().eq([JsonType::String, JsonType::Number, JsonType::Absent]));
            assert_eq!((read.line(), read.request()), (12, 3));
            assert_eq!([Annotation::unescape(read.error), read.source()], [text, text]);
        }
    }
}
