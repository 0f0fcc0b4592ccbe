//! Streams the records of a file whose layout is known.

use std::ops::{ControlFlow, Range};

use super::scanner::{Chunk, Next, Scanner};
use super::{Bookmark, Cursor, Hints, Input, Layout, Position, Progress, Record, RecordCopy, Run, Unreadable};
use crate::Result;

/// The most bytes asked for at once: few enough to stay in the processor's cache between being read and validated.
const CHUNK: u64 = 256 << 10;
/// The fewest bytes asked for at once.
const PAGE: u64 = 4 << 10;

/// Records between reports of progress. Formulas can make a row a million times slower, and a cancel must be noticed.
const TURN: u64 = 256;

/// Why a run of visits ended.
enum Halt {
    Paused,
    Exhausted,
    Satisfied,
}

/// Whether a visitor wants more records.
pub type Flow = Result<ControlFlow<()>>;

/// A file and its layout.
#[derive(Clone)]
pub struct Table {
    /// The file.
    pub input: Input,
    /// Its delimiter and header.
    pub layout: Layout,
}

impl Table {
    /// Finds the layout of `input`.
    pub async fn open(input: &Input, hints: &Hints<'_>) -> Result<Self> {
        Ok(Self { layout: Layout::find(input, hints).await?, input: input.clone() })
    }

    /// The size of the text in bytes.
    pub fn size(&self) -> u64 {
        self.input.text.size()
    }

    /// Starts reading at `from`. `expected_end` is where the reader will probably stop; it only sizes the reads.
    pub fn read(&self, from: Position, expected_end: u64) -> TableReader<'_> {
        self.start(from.into(), expected_end, u64::MAX)
    }

    /// Starts reading the lines that end before the byte at `end`. It stops early at one whose end needs later bytes.
    pub fn read_range(&self, from: Bookmark, end: u64) -> TableReader<'_> {
        // One more byte shows whether an LF follows a CR.
        self.start(from, end, end.saturating_add(1))
    }

    fn start(&self, from: Bookmark, expected_end: u64, end: u64) -> TableReader<'_> {
        let mut cursor = self.input.text.cursor(from.at.offset);
        cursor.expect(expected_end.min(end).min(self.size()).saturating_sub(from.at.offset));
        TableReader { table: self, cursor, from, expected_end, end }
    }

    /// An offset soon after `offset` where a record probably starts. Only reading all that comes before can prove it.
    pub async fn likely_record_start(&self, offset: u64) -> Result<Option<u64>> {
        match self.record_start_within(offset, PAGE as usize).await? {
            None => self.record_start_within(offset, 64 << 10).await,
            found => Ok(found),
        }
    }

    async fn record_start_within(&self, offset: u64, reach: usize) -> Result<Option<u64>> {
        let bytes = self.input.bytes(offset, reach).await?;
        let Some(line_start) = memchr::memchr2(b'\n', b'\r', &bytes) else { return Ok(None) };
        let from = Position { offset: offset + line_start as u64, row: 0, line: 0 };
        let mut scanner = Scanner::new(self.layout.delimiter, Some(self.layout.width), from);
        // A read that starts inside a quoted value meets its closing quote as a fault, and is in step after that.
        let mut seek = |run: &Run| {
            let is_in_step = run.is_plain() && run.grid.width == self.layout.width;
            Ok(if is_in_step { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let halt = self.visit_some(&mut scanner, Chunk::new(&bytes[line_start..], false), &mut 0, &mut seek);
        Ok(matches!(halt, Ok(Halt::Satisfied)).then_some(scanner.at.offset))
    }

    /// Starts reading every record.
    pub fn read_all(&self) -> TableReader<'_> {
        self.read(self.layout.body, u64::MAX)
    }

    /// Visits the records of `text`, as if it stood in this file.
    pub fn read_text(&self, text: &str, visit: &mut dyn FnMut(&Record) -> Flow) -> Result<()> {
        let mut scanner = Scanner::new(self.layout.delimiter, Some(self.layout.width), self.layout.body);
        let (chunk, mut used) = (Chunk::new(text.as_bytes(), true), 0);
        while let Halt::Paused = self.visit_some(&mut scanner, chunk, &mut used, &mut |run| one_by_one(run, visit))? {}
        Ok(())
    }

    /// Visits records of this file from copies of them.
    pub fn read_copies<'a>(
        &self,
        copies: impl Iterator<Item = RecordCopy<'a>>,
        visit: &mut dyn FnMut(&Record) -> Result<()>,
    ) -> Result<()> {
        let mut scanner = Scanner::new(self.layout.delimiter, Some(self.layout.width), self.layout.body);
        for RecordCopy { at, raw, broken } in copies {
            scanner.at = at;
            match scanner.next(Chunk::new(raw, true), 0).map_err(|why| self.input.error(why))? {
                // How a quote is broken depends on the lines after it.
                Next::Run(run) => visit(&Record { broken, ..run.record(0) })?,
                Next::Empty(_) | Next::Exhausted => return Err(self.input.error(Unreadable::Changed)),
            }
        }
        Ok(())
    }

    /// The values of each record of `text`, or `None` for one that is malformed.
    pub fn split(&self, text: &str) -> Result<Vec<Option<Vec<String>>>> {
        let mut records = Vec::new();
        let mut keep = |record: &Record| {
            let is_well_formed = record.broken.is_none() && record.cells.count() == self.layout.width;
            records.push(is_well_formed.then(|| record.cells.iter().map(String::from).collect()));
            Ok(ControlFlow::Continue(()))
        };
        self.read_text(text, &mut keep)?;
        Ok(records)
    }

    /// Visits about a [`TURN`] of the rows that follow the `used` bytes of `chunk`.
    #[inline(never)]
    fn visit_some(
        &self,
        scanner: &mut Scanner,
        chunk: Chunk,
        used: &mut usize,
        visit: &mut dyn FnMut(&Run) -> Flow,
    ) -> Result<Halt> {
        let pause_at = scanner.at.row + TURN;
        while scanner.at.row < pause_at {
            match scanner.next(chunk, *used).map_err(|why| self.input.error(why))? {
                Next::Run(run) if visit(&run)?.is_break() => return Ok(Halt::Satisfied),
                Next::Run(run) => *used += run.raw.len(),
                Next::Empty(length) => *used += length,
                Next::Exhausted => return Ok(Halt::Exhausted),
            }
        }
        Ok(Halt::Paused)
    }

    /// Visits the whole records in `bytes`, which start at `offset`, perhaps inside a record, for a guess.
    /// Their positions mean nothing, and records that look cut or malformed are passed over.
    pub fn glimpse(&self, offset: u64, bytes: &[u8], visit: &mut dyn FnMut(&Record) -> Flow) -> Result<()> {
        let at_end = offset + bytes.len() as u64 >= self.size();
        let line_start = match memchr::memchr2(b'\n', b'\r', bytes) {
            _ if offset == self.layout.body.offset => 0,
            found => found.unwrap_or(bytes.len()),
        };
        let mut scanner = Scanner::new(self.layout.delimiter, Some(self.layout.width), self.layout.body);
        let mut visit_well_formed = |run: &Run| match run.broken {
            None if run.grid.width == self.layout.width => one_by_one(run, visit),
            _ => Ok(ControlFlow::Continue(())),
        };
        let (chunk, mut used) = (Chunk::new(&bytes[line_start..], at_end), 0);
        while let Halt::Paused = self.visit_some(&mut scanner, chunk, &mut used, &mut visit_well_formed)? {}
        Ok(())
    }
}

/// A read through a table, which has started and is yet to be followed.
pub struct TableReader<'a> {
    table: &'a Table,
    cursor: Box<dyn Cursor + 'a>,
    from: Bookmark,
    expected_end: u64,
    /// No byte is read from here on.
    end: u64,
}

impl TableReader<'_> {
    /// The size of a text may grow while it is first read.
    fn end(&self) -> u64 {
        self.end.min(self.table.size())
    }

    /// Visits the records, until `visit` has had enough or the file ends.
    /// `progress` is reported as if this file lay at `batch.start` in a pass over `batch.end` bytes.
    pub async fn records(
        self,
        progress: &dyn Progress,
        batch: Range<u64>,
        visit: &mut dyn FnMut(&Record) -> Flow,
    ) -> Result<()> {
        self.runs(progress, batch, &mut |run| one_by_one(run, visit)).await.map(drop)
    }

    /// As [`Self::records`], but a run at a time. Gives the place reached.
    pub async fn runs(
        mut self,
        progress: &dyn Progress,
        batch: Range<u64>,
        visit: &mut dyn FnMut(&Run) -> Flow,
    ) -> Result<Bookmark> {
        let table = self.table;
        let mut scanner = Scanner::new(table.layout.delimiter, Some(table.layout.width), self.from);
        let (mut buffer, mut fetched) = (Vec::new(), self.from.at.offset);
        loop {
            // An unfinished record is scanned again from its start, so the buffer must double for that to stay linear.
            let enough = (buffer.len() * 2).max(1);
            while buffer.len() < enough && fetched < self.end() {
                let expected = self.expected_end.saturating_sub(fetched).clamp(PAGE, CHUNK);
                let want = expected.max(buffer.len() as u64).min(self.end() - fetched) as usize;
                match self.cursor.read(&mut buffer, want).await.map_err(|why| table.input.error(why))? {
                    0 => return Err(table.input.error(Unreadable::Changed)),
                    read => fetched += read as u64,
                }
            }
            let (at_end, has_more) = (fetched >= table.size(), fetched < self.end());
            let (chunk, mut used) = (Chunk::new(&buffer, at_end), 0);
            loop {
                match table.visit_some(&mut scanner, chunk, &mut used, visit)? {
                    Halt::Paused => progress.report(batch.start + scanner.at.offset, batch.end).await?,
                    Halt::Exhausted if has_more => break,
                    Halt::Exhausted | Halt::Satisfied => return Ok(scanner.bookmark()),
                }
            }
            buffer.drain(..used);
            progress.report(batch.start + scanner.at.offset, batch.end).await?;
        }
    }
}

fn one_by_one(run: &Run, visit: &mut dyn FnMut(&Record) -> Flow) -> Flow {
    for record in run.records() {
        if visit(&record)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

#[cfg(test)]
mod tests {
    use pollster::block_on;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::read::{Delimiter, Memory, NoProgress};

    fn describe(Record { at, raw, cells, broken, marks }: &Record) -> String {
        format!("{at:?} {raw:?} {:?} {broken:?} {marks:?}", cells.iter().collect::<Vec<_>>())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_copy_of_a_record_reads_as_the_record_did(
            pieces in prop::collection::vec(prop::sample::select(vec![&b"\""[..], b"\"\"", b",", b",", b"\n", b"\n", b"\r", b"a", b"\xeb", b",\"x\ny\"", b"\xef\xbb\xbf"]), 0..40),
        ) {
            let input = Input::plain("in.csv", Memory::new([b"id,note\n", &pieces.concat()[..]].concat()));
            let hints = Hints { delimiter: Some(Delimiter::Comma), header_row: Some(1), ..Hints::default() };
            let table = block_on(Table::open(&input, &hints)).unwrap();
            let (mut read, mut copies, mut reread) = (Vec::new(), Vec::new(), Vec::new());
            block_on(table.read_all().records(&NoProgress, 0..0, &mut |record| {
                read.push(describe(record));
                copies.push((record.at, record.raw.to_vec(), record.broken));
                Ok(ControlFlow::Continue(()))
            })).unwrap();
            let copies = copies.iter().map(|(at, raw, broken)| RecordCopy { at: *at, raw, broken: *broken });
            table.read_copies(copies, &mut |record| {
                reread.push(describe(record));
                Ok(())
            }).unwrap();
            prop_assert_eq!(reread, read);
        }
    }
}
