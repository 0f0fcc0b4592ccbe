//! Finds the records of a JSON file. Each is parsed by serde_json, and only the punctuation between them is read here.

use super::{MAX_RECORD_BYTES, WHITE_SPACE, recovery, wrapper};
use crate::read::json::{JsonForm, Member, Object};
use crate::unpack::refusal;
use crate::words::{number, quoted};
use crate::{Error, Result};

/// The most white space that is kept with the record after it.
const MAX_INDENT: usize = 4 << 10;
/// Unless the file ends sooner, this much text is in view at every step.
const LOOKAHEAD: usize = MAX_RECORD_BYTES + 2 * MAX_INDENT;
/// The parser may run far past the end of a broken record. In all, it may read this many times the file's bytes.
const REREADING: u64 = 16;

/// A record, or the text that stands in the place of one.
pub(super) struct Record<'a> {
    /// Its members, or why it cannot be read.
    pub members: Result<&'a [Member<'a>], String>,
    /// Its text. In an array, the white space before it is included.
    pub source: &'a str,
    pub line: u64,
    /// How many requests have started.
    pub request: u64,
}

/// What stands around the records of a file.
#[derive(Default)]
pub(super) struct Outline {
    pub requests: u64,
    pub arrays: u64,
    /// How many records stand in no array, of those that can be read.
    pub loose_records: u64,
    /// Whether some record is spread over several lines, or shares one.
    pub has_irregular_lines: bool,
    pub has_undecoded: bool,
    pub request_bytes: u64,
    pub syntax_error: Option<String>,
}

impl Outline {
    pub fn form(&self) -> JsonForm {
        match (self.requests, self.arrays, self.loose_records) {
            (1, 0, 0) => JsonForm::Request,
            (1.., ..) => JsonForm::Requests,
            (_, 1.., 0) => JsonForm::Array,
            (_, 0, 1) => JsonForm::Object,
            _ => JsonForm::Lines,
        }
    }
}

/// What came last in an array.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Bracket,
    Comma,
    Record,
    /// A broken record, which may have taken its comma with it.
    Unknown,
}

/// An array of records that has not closed yet.
#[derive(Clone, Copy)]
struct OpenArray {
    line: u64,
    /// Where its request starts in the file, if it is in one.
    request: Option<u64>,
    last: Last,
}

pub(super) struct Splitter<'a> {
    name: &'a str,
    /// The place in the file of the next step.
    offset: u64,
    line: u64,
    array: Option<OpenArray>,
    /// The line where the last record started, or 0.
    last_record_line: u64,
    /// How many bytes the parser has read in vain.
    reread: u64,
    outline: Outline,
}

type Visitor<'a> = dyn FnMut(&Record) -> Result<()> + 'a;

/// The text of one step.
#[derive(Clone, Copy)]
struct View<'a> {
    /// From the first character that is not white space.
    text: &'a str,
    /// The same with the white space before it.
    indented: &'a str,
    /// Whether the file ends where the text does.
    is_whole: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, offset: 0, line: 1, array: None, last_record_line: 0, reread: 0, outline: Outline::default() }
    }

    /// Visits the records of `text`, which follows what was used before, and says how much of it is used.
    pub fn split(&mut self, text: &str, is_whole: bool, each: &mut Visitor) -> Result<usize> {
        let mut rest = text;
        while rest.len() >= LOOKAHEAD || is_whole && !rest.is_empty() {
            let (indented, text) = (rest, rest.trim_start_matches(WHITE_SPACE));
            rest = self.advance(rest, rest.len() - text.len());
            if !text.is_empty() && indented.len() - text.len() <= MAX_INDENT {
                let view = View { text, indented, is_whole };
                let length = match self.array {
                    _ if text.starts_with('\u{c}') => {
                        self.note(|line| format!("Line {line} has a form feed, which JSON does not allow."));
                        1
                    }
                    None => self.step_at_top(view, each)?,
                    Some(array) => self.step_in_array(array, view, each)?,
                };
                rest = self.advance(rest, length);
            }
        }
        Ok(text.len() - rest.len())
    }

    pub fn finish(mut self) -> Outline {
        self.cut_array();
        self.outline
    }

    fn advance<'t>(&mut self, text: &'t str, length: usize) -> &'t str {
        self.line += memchr::memchr_iter(b'\n', &text.as_bytes()[..length]).count() as u64;
        self.offset += length as u64;
        &text[length..]
    }

    /// Reads one thing outside any array, and gives its length.
    fn step_at_top(&mut self, view: View, each: &mut Visitor) -> Result<usize> {
        let text = view.text;
        match text.as_bytes()[0] {
            // Files that were joined keep their byte-order marks.
            _ if text.starts_with('\u{feff}') => Ok('\u{feff}'.len_utf8()),
            b',' | b']' | b'}' => {
                self.note(|line| format!("Line {line} has a stray {}.", quoted(&text[..1])));
                Ok(1)
            }
            b'[' if text[1..].trim_ascii_start().starts_with(['{', ']']) => {
                self.outline.arrays += 1;
                self.array = Some(OpenArray { line: self.line, request: None, last: Last::Bracket });
                Ok(1)
            }
            _ => self.object_at_top(view, each),
        }
    }

    /// Reads the opening of a request, or a record. An object that has other keys beside `data` is a request only if
    /// it is alone in its file or follows a request. Otherwise it is a record with a nested value.
    fn object_at_top(&mut self, view: View, each: &mut Visitor) -> Result<usize> {
        let text = view.text;
        if self.outline.requests > 0
            && let Some(start) = wrapper::records_start(text)
        {
            return Ok(self.open_request(start));
        }
        let parsed = Object::parse(text);
        let is_first = self.last_record_line == 0 && self.outline.requests + self.outline.arrays == 0;
        let (is_alone, may_be_request) = match &parsed {
            Ok((Object(members), end)) => {
                let is_alone = is_first && text[*end..].trim_ascii_start().is_empty();
                let has_only_data = matches!(members[..], [only] if only.name() == wrapper::DATA);
                if is_alone && has_only_data && members[0].value.starts_with('{') {
                    return Err(refusal(
                        self.name,
                        "has one object under “data”. A request has an array there: put it in [ ]",
                    ));
                }
                (is_alone, is_alone || has_only_data)
            }
            Err(error) => (is_first && error.is_eof() && !view.is_whole, self.outline.loose_records == 0),
        };
        if may_be_request && let Some(start) = wrapper::records_start(text) {
            return Ok(self.open_request(start));
        }
        if is_alone && let Some(key) = wrapper::other_key(text) {
            let why = format!(
                "has an array under {}, and a request has its records under “data”. Rename that key, or if the whole \
                 object is one record, put it in [ ]",
                quoted(&key)
            );
            return Err(refusal(self.name, why));
        }
        self.outline.loose_records += u64::from(parsed.is_ok());
        self.record(parsed, View { indented: text, ..view }, each)
    }

    fn open_request(&mut self, records_start: usize) -> usize {
        self.outline.requests += 1;
        self.array = Some(OpenArray { line: self.line, request: Some(self.offset), last: Last::Bracket });
        records_start
    }

    /// Reads one thing in an array, and gives its length.
    fn step_in_array(&mut self, array: OpenArray, view: View, each: &mut Visitor) -> Result<usize> {
        let (text, first) = (view.text, view.text.as_bytes()[0]);
        let starts_line = view.indented[..view.indented.len() - text.len()].ends_with('\n');
        let (last, length) = match (first, array.last) {
            (b']', _) => return Ok(self.close_array(array, text)),
            (b',', Last::Bracket | Last::Comma) => {
                self.note(|line| format!("Line {line} has a comma with no record before it."));
                (Last::Comma, 1)
            }
            (b',', _) => (Last::Comma, 1),
            // The request's own brace has come too soon.
            (b'}', _) => {
                self.note(|line| format!("Line {line} has a stray “}}”."));
                (Last::Unknown, 1)
            }
            _ if starts_line && array.request.is_some() && is_next_request(array, self.line, text) => {
                self.cut_array();
                return Ok(0);
            }
            _ => {
                let parsed = Object::parse(text);
                match (parsed.is_ok(), array.last) {
                    (true, Last::Record) => {
                        self.note(|line| format!("A comma is missing before the record on line {line}."))
                    }
                    (false, _) if array.request.is_some() => {
                        self.note(|line| format!("The record on line {line} breaks the request that it is in."));
                    }
                    _ => {}
                }
                (if parsed.is_ok() { Last::Record } else { Last::Unknown }, self.record(parsed, view, each)?)
            }
        };
        self.array = Some(OpenArray { last, ..array });
        Ok(length)
    }

    /// Reads the bracket that `text` starts with, and the rest of the request if the array is in one.
    fn close_array(&mut self, array: OpenArray, text: &str) -> usize {
        self.array = None;
        if array.last == Last::Comma {
            self.note(|line| format!("A comma follows the last record of the array that closes on line {line}."));
        }
        let Some(start) = array.request else { return 1 };
        let rest = wrapper::end(&text[1..]);
        if rest.is_none() {
            self.note(|line| format!("The request does not close properly after its array, on line {line}."));
        }
        let length = 1 + rest.unwrap_or(0);
        self.outline.request_bytes = self.outline.request_bytes.max(self.offset + length as u64 - start);
        length
    }

    /// Gives up on the open array. That matters more than any other error, since records may have been lost.
    fn cut_array(&mut self) {
        let Some(OpenArray { line, request, .. }) = self.array.take() else { return };
        let (what, line) = (if request.is_some() { "request" } else { "array" }, number(line));
        self.outline.syntax_error = Some(format!(
            "The {what} that opens on line {line} never closes. It may have been cut short, and lost records."
        ));
    }

    /// Keeps the file's first error. `sentence` is given the line.
    fn note(&mut self, sentence: impl FnOnce(String) -> String) {
        self.outline.syntax_error.get_or_insert_with(|| sentence(number(self.line)));
    }

    /// Visits the record that the view starts with, and gives its length.
    fn record(&mut self, parsed: serde_json::Result<(Object, usize)>, view: View, each: &mut Visitor) -> Result<usize> {
        let text = view.text;
        let (members, length) = match &parsed {
            Ok((Object(members), length)) => (Ok(&members[..]), *length),
            Err(error) => {
                let length =
                    if self.array.is_some() { recovery::length_in_array(text) } else { recovery::length_at_top(text) };
                let (record, offset) = (text[..length].trim_ascii_end(), recovery::offset(text, error));
                self.reread += offset as u64;
                (Err(recovery::reason(record, self.line, error, offset)), record.len())
            }
        };
        if length > MAX_RECORD_BYTES {
            let why = crate::read::Unreadable::RecordTooLong { line: self.line, most: MAX_RECORD_BYTES };
            return Err(Error::File { name: self.name.into(), why });
        }
        if self.reread > REREADING * (self.offset + MAX_RECORD_BYTES as u64) {
            let line = number(self.line);
            return Err(refusal(
                self.name,
                format!("leaves so many brackets open, by line {line}, that its records cannot be told apart"),
            ));
        }
        self.outline.has_irregular_lines |= self.line == self.last_record_line || text[..length].contains('\n');
        self.last_record_line = self.line;
        let source = &view.indented[..view.indented.len() - text.len() + length];
        each(&Record { members, source, line: self.line, request: self.outline.requests })?;
        Ok(length)
    }
}

/// Whether `text`, which starts a line inside a request, is the next request, so that the open one was cut short.
fn is_next_request(array: OpenArray, line: u64, text: &str) -> bool {
    (array.last != Last::Comma || line == array.line + 1) && wrapper::records_start(text).is_some()
}
