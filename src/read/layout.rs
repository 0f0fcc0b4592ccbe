//! Finds a file's delimiter and header from its first bytes.

use std::ops::Range;

use super::header::{self, Line};
use super::scanner::{Chunk, Next, Scanner};
use super::{
    Delimiter, Input, MAX_COLUMNS, Position, Unreadable, headerless, other_delimiter, other_formats, problem_file,
};
use crate::Result;

/// How much of a file is searched for its header.
const HEAD_BYTES: usize = 2 << 20;
/// How much is tried first. It nearly always holds [`ROWS`] rows.
const FIRST_BYTES: usize = 64 << 10;
/// How many rows are weighed, from the header row that the stream gives or from the top.
const ROWS: usize = 60;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// What the stream already knows about a file.
#[derive(Default)]
pub struct Hints<'a> {
    /// The delimiter, if it is not to be found.
    pub delimiter: Option<Delimiter>,
    /// The header's row, if it is not to be found.
    pub header_row: Option<u32>,
    /// Names that the header should hold.
    pub names: &'a [String],
    /// Whether the stream's ready file has commas, whatever `delimiter` says.
    pub ready_has_commas: bool,
}

impl Hints<'_> {
    /// How many rows to read.
    fn rows(&self) -> usize {
        ROWS.saturating_add(self.header_row.unwrap_or(0) as usize)
    }

    /// The delimiters that the stream's ready file may have.
    fn ready_delimiters(&self) -> impl Iterator<Item = Delimiter> {
        let written = if self.ready_has_commas { Some(Delimiter::Comma) } else { self.delimiter };
        Delimiter::ALL.into_iter().filter(move |&delimiter| written.is_none_or(|written| written == delimiter))
    }
}

/// How a file is laid out.
#[derive(Clone, Debug)]
pub struct Layout {
    /// What separates values.
    pub delimiter: Delimiter,
    /// The names of the data columns, as written.
    pub headers: Vec<String>,
    /// How many values a record should have: the headers, and any columns of Rowcall's own after them.
    pub width: usize,
    /// The header's row number. It is 0 in a typed file, whose names are no row.
    pub header_row: u64,
    /// The header as it stands in the file, with its line ending.
    pub raw_header: Vec<u8>,
    /// Whether the text starts with a byte-order mark.
    pub bom: bool,
    /// The text of each row above the header that is not an empty line.
    pub titles: Vec<String>,
    /// Whether the header looks like a row of data.
    pub header_is_data: bool,
    /// In a file that reads as one column, another character that splits its lines evenly.
    pub other_delimiter: Option<char>,
    /// Where the records start.
    pub body: Position,
    /// Whether this is one of Rowcall's own problem files.
    pub is_problem_file: bool,
    /// The places of a problem file's own columns.
    pub own_columns: Option<problem_file::OwnColumns>,
}

impl Layout {
    /// Finds whatever `hints` leaves open. Where they do not lead to the stream's names and the layout of its ready
    /// file does, that is taken.
    pub async fn find(input: &Input, hints: &Hints<'_>) -> Result<Self> {
        let mut head = input.bytes(0, FIRST_BYTES).await?;
        if memchr::memchr2_iter(b'\n', b'\r', &head).count() < hints.rows().saturating_mul(2) {
            head.extend(input.bytes(head.len() as u64, HEAD_BYTES - FIRST_BYTES).await?);
        }
        let whole = head.len() as u64 == input.text.size();
        let layout = match input.packing.typed {
            Some(_) => Self::of_typed(&head, whole, input.packing.json().is_some()),
            None => Self::in_head(&head, whole, hints),
        };
        layout.map_err(|why| input.error(why))
    }

    /// A distinct name for each column: its header, `Column 9` if it has none, `name (2)` if that is taken.
    pub fn column_names(&self) -> Vec<String> {
        let mut uses = hashbrown::HashMap::new();
        let name = |(place, header): (usize, &String)| {
            let mut name = if header.trim().is_empty() { format!("Column {}", place + 1) } else { header.clone() };
            while let count @ 2.. = *uses.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                name = format!("{name} ({count})");
            }
            name
        };
        self.headers.iter().enumerate().map(name).collect()
    }

    /// The layout of the text that Rowcall writes from a typed file, which leaves nothing to find.
    /// The column of annotations, if it `has_annotations`, is not among the headers.
    fn of_typed(head: &[u8], whole: bool, has_annotations: bool) -> Result<Self, Unreadable> {
        let lines = lines(head, 0..head.len(), whole, Delimiter::Comma, 1)?;
        if lines.is_empty() {
            return Err(if whole { Unreadable::Empty } else { Unreadable::EndlessHeader { searched: HEAD_BYTES } });
        }
        let mut layout = Self::new(head, Delimiter::Comma, &lines, 0)?;
        layout.headers.truncate(layout.width - usize::from(has_annotations));
        let body = Position { row: 1, line: 1, ..layout.body };
        Ok(Self { header_row: 0, header_is_data: false, other_delimiter: None, body, ..layout })
    }

    fn in_head(head: &[u8], whole: bool, hints: &Hints) -> Result<Self, Unreadable> {
        let start = if head.starts_with(BOM) { BOM.len() } else { 0 };
        if head[start..].iter().all(u8::is_ascii_whitespace) && whole {
            return Err(Unreadable::Empty);
        }
        other_formats::refuse(&head[start..], whole)?;
        let read = |delimiter, rows| lines(head, start..head.len(), whole, delimiter, rows);

        // A problem file has its own layout, whatever the stream says of the files that it was made from.
        for delimiter in [Delimiter::Comma, Delimiter::Semicolon, Delimiter::Tab] {
            let lines = read(delimiter, 1)?;
            if let Some(own) = lines.first().and_then(|line| problem_file::OwnColumns::find(&line.cells)) {
                let mut layout = Self::new(head, delimiter, &lines, 0)?;
                layout.headers =
                    layout.headers[..own.first].iter().map(|name| problem_file::unguard(name).into()).collect();
                return Ok(Self { is_problem_file: true, own_columns: Some(own), ..layout });
            }
        }

        let declared = declared_delimiter(&head[start..]);
        let mut best: Option<(header::Fit, Delimiter, Vec<Line>)> = None;
        for delimiter in hints.delimiter.or(declared).map_or(Delimiter::ALL.to_vec(), |known| vec![known]) {
            if best.is_some() && !occurs(delimiter, head) {
                continue;
            }
            let lines = read(delimiter, hints.rows())?;
            if let Some(fit) = header::fit(&lines, usize::from(declared.is_some()), hints)
                && best.as_ref().is_none_or(|(best, ..)| fit.score > best.score)
            {
                best = Some((fit, delimiter, lines));
            }
        }

        // The stream's own ready file has its header on row 1, whatever the stream says of the source. That header may
        // also be repeated on the stated row.
        if hints.header_row.is_some() || hints.delimiter.is_some() {
            let mut most = best.as_ref().map_or(0, |(fit, ..)| fit.known_names());
            for delimiter in hints.ready_delimiters() {
                let lines = read(delimiter, ROWS)?;
                if let Some(fit) = header::fit(&lines, 0, &Hints { header_row: Some(1), ..*hints })
                    && (fit.known_names() > most.max(hints.names.len() / 2)
                        || best.as_ref().is_some_and(|(stated, _, rows)| {
                            rows[stated.header].cells == lines[0].cells && lines[0].cells.len() > 1
                        }))
                {
                    most = fit.known_names();
                    best = Some((fit, delimiter, lines));
                }
            }
        }
        match (best, hints.header_row) {
            // Commas inside the values of `a~b~c` do not make a title of its header.
            (Some((fit, delimiter, lines)), None)
                if fit.known_names() == 0 && other_delimiter_in(head, &lines) == Some('~') =>
            {
                Self::new(head, delimiter, &lines, 0)
            }
            (Some((fit, delimiter, lines)), _) => Self::new(head, delimiter, &lines, fit.header),
            (None, Some(row)) => Err(Unreadable::NoHeaderAt(row)),
            (None, None) if whole => Err(Unreadable::Empty),
            (None, None) => Err(Unreadable::EndlessHeader { searched: HEAD_BYTES }),
        }
    }

    fn new(head: &[u8], delimiter: Delimiter, lines: &[Line], header: usize) -> Result<Self, Unreadable> {
        let (titles, table) = lines.split_at(header);
        let (header, other_delimiter) = (&table[0], other_delimiter_in(head, table));
        if header.broken {
            let line = header.at.line;
            return Err(other_delimiter.map_or(Unreadable::BrokenHeader(line), Unreadable::OtherDelimiter));
        }
        if header.cells.len() > MAX_COLUMNS {
            return Err(Unreadable::TooManyColumns { found: header.cells.len(), most: MAX_COLUMNS });
        }
        Ok(Self {
            delimiter,
            headers: header.cells.clone(),
            width: header.cells.len(),
            header_row: header.at.row,
            raw_header: header.raw(head).to_vec(),
            bom: head.starts_with(BOM),
            titles: titles.iter().map(|line| String::from_utf8_lossy(line.raw(head)).trim_end().to_owned()).collect(),
            header_is_data: headerless::is_data(header, &table[1..]),
            other_delimiter,
            body: header.next,
            is_problem_file: false,
            own_columns: None,
        })
    }
}

/// It stands apart, or a browser would take its long caller for a hot loop, and optimise that while the check runs.
#[inline(never)]
fn occurs(delimiter: Delimiter, head: &[u8]) -> bool {
    memchr::memmem::find(head, delimiter.as_str().as_bytes()).is_some()
}

/// What else separates the values of `lines`, if the first of them reads as one column.
fn other_delimiter_in(head: &[u8], lines: &[Line]) -> Option<char> {
    let header = lines.first().filter(|header| header.cells.len() == 1)?;
    // Spaces inside quotes belong to the value.
    let is_quoted = |line: &Line| !line.broken && line.cells.len() == 1 && line.raw(head).starts_with(b"\"");
    let texts: Vec<_> = lines.iter().map(|line| String::from_utf8_lossy(line.raw(head))).collect();
    let texts: Vec<&str> = texts.iter().map(|text| text.trim_end_matches(['\r', '\n'])).collect();
    other_delimiter::find(&texts).filter(|&separator| separator != ' ' || !is_quoted(header))
}

/// Up to `most` records of `head[range]`.
fn lines(
    head: &[u8],
    range: Range<usize>,
    whole: bool,
    delimiter: Delimiter,
    most: usize,
) -> Result<Vec<Line>, Unreadable> {
    let mut scanner = Scanner::new(delimiter, None, Position { offset: range.start as u64, row: 1, line: 1 });
    let mut lines = Vec::new();
    // A quote that is still open where the head ends must not hide the rows under it, so stop at the last whole line.
    let end = if whole {
        range.end
    } else {
        memchr::memrchr(b'\n', head).or(memchr::memrchr(b'\r', head)).map_or(range.start, |at| at + 1)
    };
    let chunk = Chunk::new(&head[..end], true);
    while lines.len() < most {
        match scanner.next(chunk, scanner.at.offset as usize)? {
            Next::Run(run) => lines.extend(run.records().take(most - lines.len()).map(Line::from)),
            Next::Empty(_) => {}
            Next::Exhausted => break,
        }
    }
    Ok(lines)
}

/// The delimiter that Excel's `sep=;` line declares.
fn declared_delimiter(head: &[u8]) -> Option<Delimiter> {
    let (word, rest) = head.strip_prefix(b"\"").unwrap_or(head).split_at_checked(4)?;
    let declares = |delimiter: &Delimiter| rest.starts_with(delimiter.as_str().as_bytes());
    Delimiter::ALL.into_iter().find(declares).filter(|_| word.eq_ignore_ascii_case(b"sep="))
}
