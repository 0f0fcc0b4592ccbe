//! Builds lines of CSV.

use memchr::memchr3;

use super::{Delimiter, Record, problem_file};

/// One line, reused from row to row.
pub(crate) struct CsvLine {
    delimiter: &'static str,
    bytes: Vec<u8>,
    values: usize,
}

impl CsvLine {
    pub fn new(delimiter: Delimiter) -> Self {
        Self { delimiter: delimiter.as_str(), bytes: Vec::new(), values: 0 }
    }

    /// Adds a value that is already written as CSV.
    pub fn push_raw(&mut self, raw: &[u8]) {
        if self.values > 0 {
            self.bytes.extend_from_slice(self.delimiter.as_bytes());
        }
        self.values += 1;
        self.bytes.extend_from_slice(raw);
    }

    /// Adds a value, in quotes if it needs them or if `quoted`.
    pub fn push(&mut self, value: &str, quoted: bool) {
        let has_delimiter =
            || value.as_bytes().contains(&self.delimiter.as_bytes()[0]) && value.contains(self.delimiter);
        if !quoted && memchr3(b'"', b'\r', b'\n', value.as_bytes()).is_none() && !has_delimiter() {
            return self.push_raw(value.as_bytes());
        }
        self.push_raw(b"\"");
        for piece in value.split_inclusive('"') {
            self.bytes.extend_from_slice(piece.as_bytes());
            self.bytes.extend(piece.ends_with('"').then_some(b'"'));
        }
        self.bytes.push(b'"');
    }

    /// Adds a well-formed record byte for byte, except where `values` differ from its own.
    pub fn push_changed<'a>(&mut self, record: &Record, values: impl Iterator<Item = &'a str>) {
        let mut at = 0;
        for (old, new) in record.cells.iter().zip(values) {
            let quoted = record.raw.get(at) == Some(&b'"');
            let length = old.len() + if quoted { 2 + old.matches('"').count() } else { 0 };
            if old == new {
                self.push_raw(&record.raw[at..at + length])
            } else {
                self.push(new, quoted)
            }
            at += length + self.delimiter.len();
        }
    }

    /// Adds a value so that a spreadsheet will neither run it nor drop its digits.
    pub fn push_guarded(&mut self, value: &str) {
        self.push_with_guard(value, problem_file::needs_guard(value));
    }

    /// The same, and so that a spreadsheet will not restyle it as a number or a date either.
    pub fn push_guarded_text(&mut self, value: &str) {
        self.push_with_guard(value, problem_file::may_be_guarded(value));
    }

    fn push_with_guard(&mut self, value: &str, guarded: bool) {
        // A spreadsheet may split at another delimiter than the file's, and what follows would then start a cell.
        let quoted = memchr3(b',', b';', b'\t', value.as_bytes()).is_some();
        if guarded { self.push(&format!("'{value}"), quoted) } else { self.push(value, quoted) }
    }

    /// Writes the line and starts the next.
    pub fn finish(&mut self, ending: &[u8], out: &mut dyn std::io::Write) -> std::io::Result<()> {
        // One empty value would otherwise be an empty line, which is no record.
        if self.bytes.is_empty() {
            self.bytes.extend_from_slice(b"\"\"");
        }
        self.bytes.extend_from_slice(ending);
        out.write_all(&self.bytes)?;
        self.bytes.clear();
        self.values = 0;
        Ok(())
    }
}
