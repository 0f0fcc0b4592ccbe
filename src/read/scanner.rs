//! Finds the records in a run of bytes, and counts rows and lines. It does no I/O.

use memchr::{memchr2, memrchr2};

use super::record::line_breaks;
use super::record_reader::{Beyond, Reach, RecordReader};
use super::simd_scan::{SimdScanner, Split};
use super::{BrokenQuote, Delimiter, MAX_RECORD_BYTES, Position, Run, Unreadable};

/// After a broken quote, the lines that it ran over are read again. A file can be made in which every line does that,
/// so the bytes read twice may be this many times the bytes of the file up to there, beyond a few records of the longest
/// kind. A read that starts part-way therefore passes wherever the read of the whole file did.
const REREADING: u64 = 16;

fn rereading_limit(offset: u64) -> u64 {
    REREADING * offset + 4 * MAX_RECORD_BYTES as u64
}

/// Where a read stopped. Another that starts here goes on as that one would have.
#[derive(Clone, Copy)]
pub struct Bookmark {
    /// Where the next line starts.
    pub at: Position,
    /// How many bytes broken quotes have run over.
    reread: u64,
}

impl From<Position> for Bookmark {
    fn from(at: Position) -> Self {
        Self { at, reread: 0 }
    }
}

impl Bookmark {
    /// Where a read from here would have stopped, given the `end` of one that started at this offset, on row and line
    /// zero. `None` if that read might have been refused.
    pub fn followed_by(self, end: Self) -> Option<Self> {
        let reread = self.reread + end.reread;
        (reread <= rereading_limit(self.at.offset)).then(|| Self { at: end.at.counted_from(self.at), reread })
    }
}

/// The bytes at hand.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    bytes: &'a [u8],
    /// Its whole lines, if they are all UTF-8. Checking that once is far cheaper than checking each.
    text: &'a str,
    /// Whether nothing follows it in the file.
    at_end: bool,
}

impl<'a> Chunk<'a> {
    pub fn new(bytes: &'a [u8], at_end: bool) -> Self {
        // An LF may yet follow a CR at the very end.
        let settled = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        let lines = &bytes[..memrchr2(b'\n', b'\r', settled).map_or(0, |last| last + 1)];
        Self { bytes, text: simdutf8::basic::from_utf8(lines).unwrap_or_default(), at_end }
    }
}

/// What [`Scanner::next`] found.
#[allow(clippy::large_enum_variant, reason = "it is matched at once, and never stored")]
pub(super) enum Next<'a> {
    Run(Run<'a>),
    /// An empty line of this many bytes.
    Empty(usize),
    /// The bytes at hand hold no whole line.
    Exhausted,
}

pub(super) struct Scanner {
    /// Where the next line starts.
    pub at: Position,
    /// The delimiter, unless only csv-core may be used.
    delimiter: Option<u8>,
    simd: SimdScanner,
    fallback: Fallback,
}

/// Takes the records that the vector scan will not.
struct Fallback {
    /// Made when it is first needed, since csv-core is slow to set up and most files never need it.
    reader: Option<RecordReader>,
    delimiter: Delimiter,
    width: Option<usize>,
    /// How many bytes broken quotes have run over.
    reread: u64,
}

impl Scanner {
    /// A scanner for records `from` a place on, which should have `width` values if that is known yet.
    pub fn new(delimiter: Delimiter, width: Option<usize>, from: impl Into<Bookmark>) -> Self {
        let Bookmark { at, reread } = from.into();
        let fallback = Fallback { reader: None, delimiter, width, reread };
        Self { at, delimiter: delimiter.byte(), simd: SimdScanner::default(), fallback }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { at: self.at, reread: self.fallback.reread }
    }

    /// Reads from the line that starts `from` bytes into `chunk`.
    #[inline]
    pub fn next<'a>(&'a mut self, chunk: Chunk<'a>, from: usize) -> Result<Next<'a>, Unreadable> {
        let input = &chunk.bytes[from..];
        if matches!(input.first(), None | Some(b'\n' | b'\r')) {
            let Some(raw) = with_ending(input, 0, chunk.at_end).filter(|raw| !raw.is_empty()) else {
                return Ok(Next::Exhausted);
            };
            self.at = self.at.after(raw, 1, 1);
            return Ok(Next::Empty(raw.len()));
        }
        let lines = chunk.text.get(from..).zip(self.delimiter);
        let split = lines.and_then(|(text, delimiter)| self.simd.read(text, delimiter, self.fallback.width));
        let Some(Split { written, values: grid, breaks }) = split else {
            return self.fallback.next(input, chunk.at_end, &mut self.at);
        };
        let (at, raw, rows) = (self.at, &input[..written.span(grid.rows - 1).end], grid.rows as u64);
        self.at = at.after(raw, rows, rows + breaks.map_or(0, |breaks| breaks.before(grid.rows)));
        Ok(Next::Run(Run { at, raw, written: Some(written), grid, broken: None, marks: &[], breaks }))
    }
}

impl Fallback {
    /// Reads the record at the start of `input`, and moves `at` past it.
    #[inline(never)]
    fn next<'a>(&'a mut self, input: &'a [u8], at_end: bool, at: &mut Position) -> Result<Next<'a>, Unreadable> {
        let within_limit = &input[..input.len().min(MAX_RECORD_BYTES + 1)];
        let beyond = match at_end {
            _ if within_limit.len() > MAX_RECORD_BYTES => Beyond::Limit,
            true => Beyond::End,
            false => Beyond::More,
        };
        if beyond == Beyond::More && memchr2(b'\n', b'\r', input).is_none() {
            return Ok(Next::Exhausted);
        }
        let reader = self.reader.get_or_insert_with(|| RecordReader::new(self.delimiter, self.width));
        let reach = reader.read(within_limit, beyond);
        let length = match reach {
            Reach::WellFormed(length) => Some(length),
            Reach::Broken { opens, .. } => memchr2(b'\n', b'\r', &within_limit[opens..])
                .map(|to_end| opens + to_end)
                .or((beyond == Beyond::End).then_some(input.len())),
            Reach::Unknown => None,
        };
        let Some(length) = length else {
            return if beyond == Beyond::Limit {
                Err(Unreadable::RecordTooLong { line: at.line, most: MAX_RECORD_BYTES })
            } else {
                Ok(Next::Exhausted)
            };
        };
        let Some(raw) = with_ending(input, length, at_end) else { return Ok(Next::Exhausted) };

        let mut broken = None;
        if let Reach::Broken { cell, opens, fault, looked } = reach {
            let line = at.line + line_breaks(&input[..opens]);
            self.reread += looked as u64;
            if self.reread > rereading_limit(at.offset) {
                return Err(Unreadable::TangledQuotes(line));
            }
            reader.salvage(&input[..length]);
            broken = Some(BrokenQuote { cell, line, fault });
        }
        let run = Run {
            at: *at,
            raw,
            written: None,
            grid: reader.cells.cells().grid(),
            broken,
            marks: &reader.marks,
            breaks: None,
        };
        *at = run.record(0).end();
        Ok(Next::Run(run))
    }
}

/// The first `length` bytes and the line ending after them, once it is known whether an LF follows a CR.
#[inline]
fn with_ending(input: &[u8], length: usize, at_end: bool) -> Option<&[u8]> {
    match input[length..] {
        [b'\r', b'\n', ..] => Some(&input[..length + 2]),
        [] | [b'\r'] => at_end.then_some(input),
        _ => Some(&input[..length + 1]),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const START: Position = Position { offset: 0, row: 1, line: 1 };

    fn describe(mut scanner: Scanner, input: &[u8]) -> Vec<String> {
        let mut records = Vec::new();
        loop {
            match scanner.next(Chunk::new(input, true), scanner.at.offset as usize).unwrap() {
                Next::Run(run) => records.extend(run.records().map(|record| {
                    let mut text =
                        format!("{}:{} {:?}", record.at.row, record.at.line, record.cells.iter().collect::<Vec<_>>());
                    text.extend(record.broken.map(|quote| format!(" {:?} {}@{}", quote.fault, quote.cell, quote.line)));
                    text.extend(record.marks.iter().map(|(cell, mark)| format!(" {mark:?} {cell}")));
                    assert_eq!(record.raw, &input[record.at.offset as usize..][..record.raw.len()]);
                    assert!(record.raw.ends_with(b"\n") || record.raw.ends_with(b"\r") || input.ends_with(record.raw));
                    text
                })),
                Next::Empty(_) => {}
                Next::Exhausted => return records,
            }
        }
    }

    fn read(input: impl AsRef<[u8]>) -> Vec<String> {
        describe(Scanner::new(Delimiter::Comma, Some(2), START), input.as_ref())
    }

    #[test]
    fn rows_and_lines_are_the_same_for_every_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let records = read("1,\"a\nb\"\n\n2,".replace('\n', ending));
            assert_eq!(
                records,
                [format!(r#"1:1 ["1", {:?}] LineBreak 1"#, format!("a{ending}b")), r#"3:4 ["2", ""]"#.into()]
            );
        }
    }

    #[test]
    fn a_broken_quote_ends_with_the_line_where_it_opened() {
        assert_eq!(read("1,\"a\n2,\"b\"\n"), [r#"1:1 ["1", "a"] Unclosed 1@1"#, r#"2:2 ["2", "b"]"#]);
        assert_eq!(read("\"a\"x,\"b\n2,c\n"), [r#"1:1 ["ax", "b"] TextFollows 0@1"#, r#"2:2 ["2", "c"]"#]);
        assert_eq!(read("1,\"a\n2\",c\n"), [r#"1:1 ["1", "a"] RunsOn 1@1"#, r#"2:2 ["2\"", "c"] StrayQuote 0"#]);
        assert_eq!(read("\"a\nb\",\"c\n2,d"), [r#"1:1 ["a\nb", "c"] Unclosed 1@2"#, r#"2:3 ["2", "d"]"#]);
        assert_eq!(read("1,\"a\"\""), [r#"1:1 ["1", "a\""] Unclosed 1@1"#]);
    }

    #[test]
    fn different_undecoded_bytes_stay_different() {
        assert_eq!(read(b"Zo\xeb,Zo\xe9\n"), [r#"1:1 ["Zo�EB", "Zo�E9"] Undecoded 0 Undecoded 1"#]);
    }

    #[test]
    fn a_byte_order_mark_inside_the_file_is_text() {
        assert_eq!(read("\u{feff}1,\"a\"\"\""), [r#"1:1 ["\u{feff}1", "a\""]"#]);
    }

    fn text() -> impl Strategy<Value = String> {
        let pieces =
            ["\"", "\"\"", ",", ",", "\n", "\r", "a", "æ£", ",\"x,y\",", "\",\"", "0123456789012345678901234567890"];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..40).prop_map(|pieces| pieces.concat())
    }

    /// Lines that are mostly alike, so that runs are long and end for every reason and at every place in a block.
    fn lines() -> impl Strategy<Value = String> {
        let value = prop_oneof![20 => "[a-c]{0,9}", 5 => "\"(a|,|\"\"){0,5}\"", 3 => "\"(a|,|\"\"|\r|\n){0,9}\"", 1 => "[a,\"\r\n]{1,3}"];
        let rows = prop::collection::vec((value.clone(), value, 0..40), 1..150);
        (rows, prop::sample::select(vec!["\n", "\r\n", "\r"])).prop_map(|(rows, usual)| {
            let ending = |odds: usize| *["\n", "\r\n", "\r"].get(odds).unwrap_or(&usual);
            rows.into_iter().map(|(a, b, odds)| format!("{a},{b}{}", ending(odds as usize))).collect()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_vector_scan_equals_csv_core(text in prop_oneof![7 => text(), 1 => lines()]) {
            let reader = Scanner { delimiter: None, ..Scanner::new(Delimiter::Comma, Some(2), START) };
            prop_assert_eq!(read(&text), describe(reader, text.as_bytes()));
        }

        #[test]
        fn a_broken_bar_reads_like_a_comma(text in text()) {
            let bars = describe(Scanner::new(Delimiter::BrokenBar, Some(2), START), text.replace(',', "¦").as_bytes());
            prop_assert_eq!(bars.join("\n").replace('¦', ","), read(&text).join("\n"));
        }
    }
}
