//! Writes what stands around and between records.

use std::io::Write;

use crate::read::json::{EMPTY_REQUEST, JsonForm, one_line};
use crate::words::number;
use crate::{Error, Result};

/// Takes records in order. In an array, each comes with the white space before it, so the layout survives.
pub(super) struct Frame<'a> {
    form: JsonForm,
    /// The most bytes in a request.
    most: usize,
    out: &'a mut dyn Write,
    /// The records of the request at hand, with commas between them.
    pending: String,
    /// Where each of them ends.
    ends: Vec<usize>,
    /// Whether an array has been opened, and whether its records have lines of their own.
    array: Option<bool>,
}

impl<'a> Frame<'a> {
    pub fn new(form: JsonForm, most: usize, out: &'a mut dyn Write) -> Self {
        Self { form, most, out, pending: String::new(), ends: Vec::new(), array: None }
    }

    /// Adds a record. `name` says which it is, in case it fits in no request.
    pub fn push(&mut self, record: String, name: impl FnOnce() -> String) -> Result<()> {
        match self.form {
            JsonForm::Lines | JsonForm::Object => writeln!(self.out, "{}", record.trim_ascii_start())?,
            JsonForm::Array => {
                write!(self.out, "{}{record}", if self.array.is_some() { ',' } else { '[' })?;
                self.array.get_or_insert(starts_line(&record));
            }
            JsonForm::Request if self.fits(&record) => self.append(&record),
            JsonForm::Request | JsonForm::Requests => {
                let record = one_line(&record);
                if record.len() + EMPTY_REQUEST.len() > self.most {
                    let (row, most) = (name(), number(self.most as u64));
                    return Err(Error::Refused(format!("With its changes, {row} fits in no request of {most} bytes.")));
                }
                self.split()?;
                self.pack(&record)?;
            }
        }
        Ok(())
    }

    /// Makes the next record the first of a request, if the file is made of requests.
    pub fn end_request(&mut self) -> Result<()> {
        self.split()?;
        self.flush()
    }

    pub fn finish(mut self) -> Result<()> {
        match self.array {
            Some(has_lines) => Ok(writeln!(self.out, "{}]", if has_lines { "\n" } else { "" })?),
            None => self.flush(),
        }
    }

    /// Turns the one request into a request a line.
    fn split(&mut self) -> Result<()> {
        if self.form == JsonForm::Request {
            self.form = JsonForm::Requests;
            let (records, mut start) = (std::mem::take(&mut self.pending), 0);
            for end in std::mem::take(&mut self.ends) {
                self.pack(&one_line(&records[start..end]))?;
                start = end + 1;
            }
        }
        Ok(())
    }

    fn pack(&mut self, record: &str) -> Result<()> {
        if !self.fits(record) {
            self.flush()?;
        }
        self.append(record);
        Ok(())
    }

    fn fits(&self, record: &str) -> bool {
        let comma = usize::from(!self.ends.is_empty());
        EMPTY_REQUEST.len() + self.pending.len() + comma + record.len() <= self.most
    }

    fn append(&mut self, record: &str) {
        self.pending.extend((!self.ends.is_empty()).then_some(','));
        self.pending.push_str(record);
        self.ends.push(self.pending.len());
    }

    fn flush(&mut self) -> Result<()> {
        if !self.ends.is_empty() {
            let (opening, closing) = EMPTY_REQUEST.split_at(EMPTY_REQUEST.len() - "]}".len());
            let has_room = EMPTY_REQUEST.len() + self.pending.len() < self.most;
            let line_break = if starts_line(&self.pending) && has_room { "\n" } else { "" };
            // A file of one request is sent whole, so even its last line break counts.
            let is_full = EMPTY_REQUEST.len() + self.pending.len() + line_break.len() == self.most;
            let ending = if is_full && self.form == JsonForm::Request { "" } else { "\n" };
            write!(self.out, "{opening}{}{line_break}{closing}{ending}", self.pending)?;
        }
        self.pending.clear();
        self.ends.clear();
        Ok(())
    }
}

fn starts_line(record: &str) -> bool {
    record.starts_with(['\r', '\n'])
}
