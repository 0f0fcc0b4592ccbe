//! A windows-1252 file as UTF-8 text, decoded as it is read.
//!
//! It is what Excel saves as plain CSV in much of the world, so it is spared the copy that unpacking makes. One quick
//! pass measures its blocks, and any offset of the text can then be found.

use std::rc::Rc;

use yore::code_pages::CP1252;

use super::{Cursor, Input, Pending, Progress, Source, Unreadable};
use crate::Result;

const BLOCK: usize = 64 << 10;

/// Windows-1252 bytes, as a [`Source`] of UTF-8.
pub struct Windows1252 {
    bytes: Rc<dyn Source>,
    /// Where each block starts in the text, and last the text's size.
    starts: Vec<u64>,
}

impl Windows1252 {
    /// Its name, as [`Packing`](super::Packing) gives it.
    pub const NAME: &str = "windows-1252";

    /// Whether `label` is one of its usual names. On the web, Latin-1 is one.
    pub fn is_named(label: &str) -> bool {
        [Self::NAME, "cp1252", "iso-8859-1", "latin1"].iter().any(|name| name.eq_ignore_ascii_case(label))
    }

    /// The length of each block of `input` as text. `None` unless its bytes are plainly not UTF-8: what such a file
    /// deserves is for unpacking to say.
    pub async fn measure(input: &Input, progress: &dyn Progress) -> Result<Option<Vec<u32>>> {
        let (size, mut cursor) = (input.text.size(), input.text.cursor(0));
        cursor.expect(size);
        let (mut lengths, mut bytes, mut read, mut is_not_utf8) = (Vec::new(), Vec::new(), 0, false);
        while read < size {
            match cursor.read(&mut bytes, 4 * BLOCK).await.map_err(|why| input.error(why))? {
                0 => return Err(input.error(Unreadable::Changed)),
                more => read += more as u64,
            }
            let whole = if read < size { bytes.len() / BLOCK * BLOCK } else { bytes.len() };
            for block in bytes[..whole].chunks(BLOCK) {
                // A byte-order mark overrules the declared encoding.
                if lengths.is_empty() && block.starts_with("\u{feff}".as_bytes()) {
                    return Ok(None);
                }
                is_not_utf8 = is_not_utf8 || cannot_be_utf8(block);
                lengths.push(CP1252.decode(block).len() as u32);
            }
            bytes.drain(..whole);
            progress.report(read, size).await?;
        }
        Ok(is_not_utf8.then_some(lengths))
    }

    /// The text of `bytes`, whose blocks were [measured](Self::measure) to have these `lengths`.
    pub fn new(bytes: Rc<dyn Source>, lengths: &[u32]) -> Self {
        let mut starts = vec![0];
        lengths.iter().enumerate().for_each(|(block, &length)| starts.push(starts[block] + u64::from(length)));
        Self { bytes, starts }
    }
}

/// Whether a block has bytes that UTF-8 could not hold, whatever came before and after it.
fn cannot_be_utf8(block: &[u8]) -> bool {
    let continued = block.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count();
    simdutf8::compat::from_utf8(&block[continued..]).is_err_and(|error| error.error_len().is_some())
}

impl Source for Windows1252 {
    fn size(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        let block = self.starts.partition_point(|&start| start <= offset) - 1;
        let bytes = self.bytes.cursor(block as u64 * BLOCK as u64);
        Box::new(DecodingCursor { bytes, skip: (offset - self.starts[block]) as usize, piece: Vec::new() })
    }
}

struct DecodingCursor<'a> {
    bytes: Box<dyn Cursor + 'a>,
    /// How much text lies between the start of the block and the offset that was asked for.
    skip: usize,
    piece: Vec<u8>,
}

impl Cursor for DecodingCursor<'_> {
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>> {
        Box::pin(async move {
            let length = buffer.len();
            while buffer.len() == length {
                self.piece.clear();
                if self.bytes.read(&mut self.piece, self.skip + want).await? == 0 {
                    break;
                }
                let text = CP1252.decode(&self.piece);
                let skipped = self.skip.min(text.len());
                buffer.extend_from_slice(&text.as_bytes()[skipped..]);
                self.skip -= skipped;
            }
            Ok(buffer.len() - length)
        })
    }

    fn expect(&mut self, bytes: u64) {
        self.bytes.expect(self.skip as u64 + bytes);
    }
}

#[cfg(all(test, feature = "extras"))]
mod tests {
    use pollster::block_on;

    use super::*;
    use crate::read::{Memory, NoProgress};

    fn open(bytes: &[u8], chunk: usize) -> Option<Input> {
        let input = Input::plain("in.csv", Memory::in_chunks(bytes, chunk));
        let lengths = block_on(Windows1252::measure(&input, &NoProgress)).unwrap()?;
        Some(Input::plain("in.csv", Windows1252::new(input.text, &lengths)))
    }

    #[test]
    fn every_offset_gives_what_unpacking_would() {
        let bytes: Vec<u8> = (0..=255).cycle().take(3 * BLOCK + 77).collect();
        let text = encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned().into_bytes();
        for chunk in [1_000, BLOCK, usize::MAX] {
            let input = open(&bytes, chunk).unwrap();
            assert_eq!(input.text.size(), text.len() as u64);
            for offset in (0..text.len()).step_by(9_973).chain([text.len() - 1, text.len()]) {
                let wanted = &text[offset..text.len().min(offset + 70_000)];
                assert!(block_on(input.bytes(offset as u64, 70_000)).unwrap() == wanted, "{offset}");
            }
        }
    }

    #[test]
    fn utf8_is_left_to_unpacking_wherever_a_block_cuts_it() {
        for padding in 0..4 {
            assert!(open(("a".repeat(padding) + &"😀".repeat(BLOCK)).as_bytes(), usize::MAX).is_none());
        }
        assert!(open(b"\xef\xbb\xbfid\nZo\xeb,", usize::MAX).is_none());
        assert!(open(b"id\nZo\xeb,", usize::MAX).is_some());
    }
}
