//! Reads any record with csv-core, and checks its quoting.
//!
//! csv-core accepts everything and reports nothing, so each value is compared with the bytes that it came from.

use std::fmt::Write;

use csv_core::ReadFieldResult;
use memchr::{memchr, memchr_iter, memchr2};

use super::{CellBuffer, Delimiter, Mark, QuoteFault};

/// Stands in for the two bytes of `¦`, since csv-core takes a one-byte delimiter. UTF-8 never holds it.
const STAND_IN: u8 = 0xfe;

/// How far a record reaches.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// It is well formed, and this long without its line ending.
    WellFormed(usize),
    /// A quote spoils it.
    Broken {
        /// The place of the cell that the quote opens.
        cell: usize,
        /// The quote's offset.
        opens: usize,
        fault: QuoteFault,
        /// How many bytes were read to learn this.
        looked: usize,
    },
    /// The input ends before that can be told.
    Unknown,
}

/// What lies beyond the bytes at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beyond {
    /// More bytes, which can be had.
    More,
    /// The end of the file.
    End,
    /// More bytes, past the limit on a record's length.
    Limit,
}

pub(super) struct RecordReader {
    csv: csv_core::Reader,
    delimiter: Delimiter,
    /// How many values a record should have, if that is known.
    width: Option<usize>,
    /// A buffer for one value as csv-core writes it.
    value: Vec<u8>,
    pub cells: CellBuffer,
    pub marks: Vec<(usize, Mark)>,
}

/// One value, as csv-core left it in [`RecordReader::value`].
struct Field {
    /// Its length in the file, without the delimiter or line ending.
    raw: usize,
    /// Its length once unquoted.
    length: usize,
    ends: Ends,
}

#[derive(PartialEq, Eq)]
enum Ends {
    Delimiter,
    Line,
    Input,
}

impl RecordReader {
    pub fn new(delimiter: Delimiter, width: Option<usize>) -> Self {
        let csv = csv_core::ReaderBuilder::new().delimiter(delimiter.byte().unwrap_or(STAND_IN)).build();
        Self { csv, delimiter, width, value: vec![0; 1024], cells: CellBuffer::default(), marks: Vec::new() }
    }

    /// Reads the record at the start of `input`, which is not an empty line, as far as its first fault.
    /// One that spans lines must have the right number of values.
    pub fn read(&mut self, input: &[u8], beyond: Beyond) -> Reach {
        self.start();
        let mut at = 0;
        // The cell and offset of the first quote that runs past its line.
        let mut runs_on = None;
        loop {
            let cell = self.cells.cells().count();
            let field = self.field(&input[at..]);
            let raw = &input[at..at + field.raw];
            let looked = at + field.raw;
            let broken = |(cell, opens), fault| Reach::Broken { cell, opens, fault, looked };
            let spans_lines = memchr2(b'\n', b'\r', raw).is_some();
            if spans_lines {
                runs_on.get_or_insert((cell, at));
            }
            match (&field.ends, beyond, runs_on) {
                (Ends::Input, Beyond::Limit, Some(quote)) => return broken(quote, QuoteFault::Unclosed),
                (Ends::Input, Beyond::More | Beyond::Limit, _) => return Reach::Unknown,
                _ => {}
            }

            match memchr(b'"', raw) {
                Some(0) => {
                    if let Some(fault) = quote_fault(raw, spans_lines) {
                        return broken((cell, at), fault);
                    }
                }
                Some(_) => self.mark(Mark::StrayQuote),
                None => {}
            }
            if spans_lines {
                self.mark(Mark::LineBreak);
            }
            self.keep(field.length);

            let last = field.ends != Ends::Delimiter;
            let wrong_count = self.width.is_some_and(|width| if last { cell + 1 != width } else { cell + 1 >= width });
            match runs_on {
                Some(quote) if wrong_count => return broken(quote, QuoteFault::RunsOn),
                _ if last => return Reach::WellFormed(looked),
                _ => at = looked + self.delimiter.as_str().len(),
            }
        }
    }

    /// Takes what values it can from all of a broken record, so that the user can recognise the row.
    pub fn salvage(&mut self, mut record: &[u8]) {
        self.start();
        loop {
            let field = self.field(record);
            self.keep(field.length);
            if field.ends != Ends::Delimiter {
                return;
            }
            record = &record[field.raw + self.delimiter.as_str().len()..];
        }
    }

    fn start(&mut self) {
        self.cells.clear();
        self.marks.clear();
        self.csv.reset();
        // csv-core would strip a byte-order mark from the first bytes that it sees, wherever in the file they are.
        self.csv.read_field(b"\n", &mut self.value);
    }

    fn field(&mut self, input: &[u8]) -> Field {
        let (mut raw, mut length) = (0, 0);
        while raw < input.len() {
            if self.value.len() < length + 2 {
                self.value.resize(length * 2, 0);
            }
            let (piece, stands_for) = self.piece(&input[raw..]);
            let (result, read, written) = self.csv.read_field(piece, &mut self.value[length..]);
            match result {
                ReadFieldResult::Field { record_end } => {
                    let ends = if record_end { Ends::Line } else { Ends::Delimiter };
                    return Field { raw: raw + read - 1, length: length + written, ends };
                }
                _ if !stands_for.is_empty() => {
                    self.value[length..length + stands_for.len()].copy_from_slice(stands_for);
                    (raw, length) = (raw + stands_for.len(), length + stands_for.len());
                }
                _ => (raw, length) = (raw + read, length + written),
            }
        }
        Field { raw, length, ends: Ends::Input }
    }

    /// The next bytes to give csv-core and, if that is one byte in the place of others, those others.
    fn piece<'a>(&self, input: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        match input {
            _ if self.delimiter != Delimiter::BrokenBar => (input, &[]),
            [0xc2, 0xa6, ..] => (&[STAND_IN], &input[..2]),
            [STAND_IN, ..] => (b"?", &input[..1]),
            _ => {
                let near = &input[..input.len().min(256)];
                (&near[..memchr2(0xc2, STAND_IN, &near[1..]).map_or(near.len(), |at| at + 1)], &[])
            }
        }
    }

    /// Marks the value that was just read. Millions may follow the header's last, so those get one mark of each kind.
    fn mark(&mut self, mark: Mark) {
        let mut surplus =
            self.marks.iter().rev().take_while(|&&(cell, _)| self.width.is_some_and(|width| cell >= width));
        if !surplus.any(|&(_, known)| known == mark) {
            self.marks.push((self.cells.cells().count(), mark));
        }
    }

    /// Adds the value that was just read to the cells.
    fn keep(&mut self, length: usize) {
        if let Ok(text) = std::str::from_utf8(&self.value[..length]) {
            return self.cells.push(text);
        }
        self.mark(Mark::Undecoded);
        self.cells.push_with(|text| {
            for chunk in self.value[..length].utf8_chunks() {
                text.push_str(chunk.valid());
                for byte in chunk.invalid() {
                    let _ = write!(text, "\u{fffd}{byte:02X}");
                }
            }
        });
    }
}

/// What is wrong, if anything, with a value that starts with a quote.
fn quote_fault(raw: &[u8], spans_lines: bool) -> Option<QuoteFault> {
    let mut quotes = memchr_iter(b'"', raw).skip(1);
    while let Some(quote) = quotes.next() {
        match raw.get(quote + 1) {
            None => return None,
            Some(b'"') => _ = quotes.next(),
            // A quote on a later line most likely opens a value of its own.
            Some(_) if spans_lines => break,
            Some(_) => return Some(QuoteFault::TextFollows),
        }
    }
    Some(QuoteFault::Unclosed)
}
