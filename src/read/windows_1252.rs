//! A windows-1252 file as UTF-8 text, decoded as it is read.
//!
//! It is what Excel saves as plain CSV in much of the world, so it is spared the copy that unpacking makes. Its blocks
//! are measured as they are first read, and any offset of the text can then be found.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use yore::code_pages::CP1252;

use super::{Cursor, Input, Pending, Progress, Source, Unreadable, needs_unpacking};
use crate::Result;

const BLOCK: u64 = 64 << 10;
/// How many bytes are asked for at once.
const PIECE: usize = 256 << 10;

/// Windows-1252 bytes, as a [`Source`] of UTF-8. Until it [is measured](Self::is_measured), its size is understated.
pub struct Windows1252 {
    bytes: Rc<dyn Source>,
    /// Where each block that has been measured starts in the text, and last where they end.
    starts: RefCell<Vec<u64>>,
    /// How much longer the text is than its bytes, as far as they have been read.
    growth: Cell<u64>,
}

impl Windows1252 {
    /// Its name, as [`Packing`](super::Packing) gives it.
    pub const NAME: &str = "windows-1252";

    /// Whether `label` is one of its usual names. On the web, Latin-1 is one.
    pub fn is_named(label: &str) -> bool {
        [Self::NAME, "cp1252", "iso-8859-1", "latin1"].iter().any(|name| name.eq_ignore_ascii_case(label))
    }

    /// Whether `input` is plain text that is certainly not UTF-8. What any other file deserves is for unpacking to say.
    pub async fn suits(input: &Input, progress: &dyn Progress) -> Result<bool> {
        let mut bytes = input.bytes(0, BLOCK as usize).await?;
        // A byte-order mark overrules the declared encoding.
        if needs_unpacking(&bytes, None) || bytes.starts_with("\u{feff}".as_bytes()) {
            return Ok(false);
        }
        let (size, mut read) = (input.text.size(), bytes.len() as u64);
        let mut cursor = input.text.cursor(read);
        cursor.expect(if cannot_be_utf8(&bytes) { 0 } else { size - read });
        while !cannot_be_utf8(&bytes) {
            bytes.clear();
            if cursor.read(&mut bytes, PIECE).await.map_err(|why| input.error(why))? == 0 {
                return Ok(false);
            }
            read += bytes.len() as u64;
            progress.report(read, size).await?;
        }
        Ok(true)
    }

    /// The text of `bytes`, whose first blocks are known to have these `lengths` once they are decoded.
    pub fn new(bytes: Rc<dyn Source>, lengths: &[u32]) -> Self {
        let mut starts = vec![0];
        lengths.iter().enumerate().for_each(|(block, &length)| starts.push(starts[block] + u64::from(length)));
        let growth = starts[lengths.len()].saturating_sub(bytes.size().min(lengths.len() as u64 * BLOCK));
        Self { bytes, starts: starts.into(), growth: growth.into() }
    }

    /// The length as text of each block that has been measured.
    pub fn lengths(&self) -> Vec<u32> {
        self.starts.borrow().windows(2).map(|pair| (pair[1] - pair[0]) as u32).collect()
    }

    /// Whether every block has been read.
    pub fn is_measured(&self) -> bool {
        self.starts.borrow().len() as u64 > self.bytes.size().div_ceil(BLOCK)
    }

    /// Reads the blocks that have not been measured.
    pub async fn measure(&self, input: &Input, progress: &dyn Progress) -> Result<()> {
        let (mut cursor, mut text) = (self.decode_from(u64::MAX), Vec::new());
        cursor.bytes.expect(self.bytes.size() - cursor.read);
        while !self.is_measured() {
            if cursor.decode(&mut text, PIECE).await.map_err(|why| input.error(why))? == 0 {
                return Err(input.error(Unreadable::Changed));
            }
            progress.report(cursor.read, self.bytes.size()).await?;
        }
        Ok(())
    }

    fn decode_from(&self, offset: u64) -> DecodingCursor<'_> {
        let starts = self.starts.borrow();
        let block = starts.partition_point(|&start| start <= offset) - 1;
        let read = self.bytes.size().min(block as u64 * BLOCK);
        DecodingCursor {
            text: self,
            bytes: self.bytes.cursor(read),
            read,
            decoded: starts[block],
            offset,
            piece: Vec::new(),
        }
    }

    /// Notes that the first `read` bytes give `decoded` bytes of text.
    fn note(&self, read: u64, decoded: u64) {
        self.growth.set(self.growth.get().max(decoded.saturating_sub(read)));
        let mut starts = self.starts.borrow_mut();
        if read == self.bytes.size().min(starts.len() as u64 * BLOCK) && starts.len() as u64 == read.div_ceil(BLOCK) {
            starts.push(decoded);
        }
    }
}

/// It stands apart because a loop inside an `async fn` keeps its variables in memory.
#[inline(never)]
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    CP1252.decode(bytes)
}

/// Whether a block has bytes that UTF-8 could not hold, whatever came before and after it.
fn cannot_be_utf8(block: &[u8]) -> bool {
    let continued = block.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80).count();
    simdutf8::compat::from_utf8(&block[continued..]).is_err_and(|error| error.error_len().is_some())
}

impl Source for Windows1252 {
    fn size(&self) -> u64 {
        self.bytes.size() + self.growth.get()
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        Box::new(self.decode_from(offset))
    }
}

struct DecodingCursor<'a> {
    text: &'a Windows1252,
    bytes: Box<dyn Cursor + 'a>,
    /// How far it has come in the bytes, and in the text.
    read: u64,
    decoded: u64,
    /// The offset that was asked for. Reading starts at a block, and any text before this is dropped.
    offset: u64,
    piece: Vec<u8>,
}

impl DecodingCursor<'_> {
    /// Decodes about `want` more bytes, and says how many it read.
    async fn decode(&mut self, buffer: &mut Vec<u8>, want: usize) -> Result<usize, Unreadable> {
        self.piece.clear();
        let length = self.bytes.read(&mut self.piece, want).await?;
        let mut rest = &self.piece[..];
        while !rest.is_empty() {
            let in_block;
            (in_block, rest) = rest.split_at(rest.len().min((BLOCK - self.read % BLOCK) as usize));
            let text = decode(in_block);
            let dropped = self.still_to_drop().min(text.len() as u64);
            buffer.extend_from_slice(&text.as_bytes()[dropped as usize..]);
            self.read += in_block.len() as u64;
            self.decoded += text.len() as u64;
            self.text.note(self.read, self.decoded);
        }
        Ok(length)
    }

    fn still_to_drop(&self) -> u64 {
        self.offset.saturating_sub(self.decoded)
    }
}

impl Cursor for DecodingCursor<'_> {
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>> {
        Box::pin(async move {
            let length = buffer.len();
            while buffer.len() == length {
                if self.decode(buffer, want + self.still_to_drop().min(PIECE as u64) as usize).await? == 0 {
                    break;
                }
            }
            Ok(buffer.len() - length)
        })
    }

    fn expect(&mut self, bytes: u64) {
        self.bytes.expect(self.still_to_drop().saturating_add(bytes));
    }
}

#[cfg(all(test, feature = "extras"))]
mod tests {
    use std::ops::ControlFlow;

    use pollster::block_on;

    use super::*;
    use crate::read::{Hints, Memory, NoProgress, Record, Table};

    const BLOCK: usize = super::BLOCK as usize;

    fn open(bytes: &[u8], chunk: usize, lengths: &[u32]) -> (Rc<Windows1252>, Input) {
        let input = Input::plain("in.csv", Memory::in_chunks(bytes, chunk));
        let text = Rc::new(Windows1252::new(input.text.clone(), lengths));
        (text.clone(), Input { text, ..input })
    }

    fn unpacked(bytes: &[u8]) -> Vec<u8> {
        encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned().into_bytes()
    }

    #[test]
    fn every_offset_gives_what_unpacking_would() {
        let bytes: Vec<u8> = (0..=255).cycle().take(3 * BLOCK + 77).collect();
        let text = unpacked(&bytes);
        for chunk in [1_000, BLOCK, usize::MAX] {
            let (first, input) = open(&bytes, chunk, &[]);
            block_on(first.measure(&input, &NoProgress)).unwrap();
            let (_, input) = open(&bytes, chunk, &first.lengths());
            assert_eq!(input.text.size(), text.len() as u64);
            for offset in (0..text.len()).step_by(9_973).chain([text.len() - 1, text.len()]) {
                let wanted = &text[offset..text.len().min(offset + 70_000)];
                assert!(block_on(input.bytes(offset as u64, 70_000)).unwrap() == wanted, "{offset}");
            }
        }
    }

    fn records(input: &Input) -> Vec<(u64, Vec<u8>)> {
        let (table, mut records) = (block_on(Table::open(input, &Hints::default())).unwrap(), Vec::new());
        let mut keep = |record: &Record| {
            records.push((record.at.offset, record.raw.to_vec()));
            Ok(ControlFlow::Continue(()))
        };
        block_on(table.read_all().records(&NoProgress, 0..0, &mut keep)).unwrap();
        records
    }

    #[test]
    fn the_first_read_reaches_every_record_however_much_the_text_grows() {
        let rows = b"id,note\n".iter().chain(b"1,\x80\x80\x80\x80\xe9\n".iter().cycle());
        for length in [9, 16, 4_001, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 5 * BLOCK + 903] {
            let bytes: Vec<u8> = rows.clone().take(length).copied().collect();
            let wanted = records(&Input::plain("in.csv", Memory::new(unpacked(&bytes))));
            for chunk in [900, BLOCK, usize::MAX] {
                let (text, input) = open(&bytes, chunk, &[]);
                assert!(records(&input) == wanted, "{length} bytes in chunks of {chunk}");
                assert!(text.is_measured());
                assert_eq!(open(&bytes, chunk, &text.lengths()).0.size(), unpacked(&bytes).len() as u64);
            }
        }
    }

    #[test]
    fn utf8_is_left_to_unpacking_wherever_a_read_cuts_it() {
        let suits = |bytes: &[u8]| {
            block_on(Windows1252::suits(&Input::plain("in.csv", Memory::new(bytes)), &NoProgress)).unwrap()
        };
        for padding in 0..4 {
            assert!(!suits(("a".repeat(padding) + &"😀".repeat(2 * BLOCK)).as_bytes()));
        }
        assert!(!suits(b"\xef\xbb\xbfid\nZo\xeb,"));
        assert!(suits(b"id\nZo\xeb,"));
        assert!(suits(&[&[b'a'; 9 * BLOCK][..], b"Zo\xeb,"].concat()));
    }
}
