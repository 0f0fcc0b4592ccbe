//! The part of a file's text that is in memory.
//!
//! The parser takes only valid UTF-8. A byte that is not is parsed as a private-use character and then put back, so
//! that the check finds it and asks for the encoding, as it does in a CSV file.

use super::MAX_RECORD_BYTES;

/// The character that stands for the byte 0. Only those from 0x80 up are used.
const UNDECODED: u32 = 0x10_ff00;

#[derive(Default)]
pub(super) struct Window {
    text: String,
    /// The start of a character that the last piece cut short.
    pending: Vec<u8>,
    pub has_undecoded: bool,
}

impl Window {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it holds enough for most of it to be split, with the longest record still in view.
    pub fn is_full(&self) -> bool {
        self.text.len() >= 3 * MAX_RECORD_BYTES
    }

    pub fn discard(&mut self, bytes: usize) {
        self.text.drain(..bytes);
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.pending.extend_from_slice(bytes);
        // The last character may be incomplete, so it waits for the next piece.
        let last = self.pending.iter().rev().take(4).position(|&byte| byte & 0xc0 != 0x80);
        self.take(self.pending.len() - last.map_or(0, |before| before + 1));
    }

    /// Says that no more bytes follow.
    pub fn close(&mut self) {
        self.take(self.pending.len());
    }

    fn take(&mut self, length: usize) {
        match simdutf8::basic::from_utf8(&self.pending[..length]) {
            Ok(text) => self.text.push_str(text),
            Err(_) => {
                self.has_undecoded = true;
                for chunk in self.pending[..length].utf8_chunks() {
                    self.text.push_str(chunk.valid());
                    self.text
                        .extend(chunk.invalid().iter().filter_map(|&byte| char::from_u32(UNDECODED + u32::from(byte))));
                }
            }
        }
        self.pending.drain(..length);
    }
}

/// `text` with the bytes that could not be decoded put back.
pub(super) fn restore_undecoded(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match u32::from(character).checked_sub(UNDECODED) {
            Some(byte @ 0x80..) => bytes.push(byte as u8),
            _ => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_come_back_however_they_are_cut() {
        let valid = "aé€😀z".as_bytes();
        for (bytes, has_undecoded) in [(valid, false), (b"Zo\xeb \xf0\x9f\x98 \x80\x80\x80\x80\x80\xc3", true)] {
            for size in 1..=bytes.len() {
                let mut window = Window::default();
                bytes.chunks(size).for_each(|piece| window.push(piece));
                window.close();
                assert_eq!((&restore_undecoded(window.text())[..], window.has_undecoded), (bytes, has_undecoded));
            }
        }
    }
}
