//! Writes each record as a line of CSV, with its annotation last.

use std::borrow::Cow;
use std::io;

use super::columns::Columns;
use super::splitter::{Outline, Record};
use super::window::restore_undecoded;
use crate::read::json::{Annotation, JsonForm, JsonType, Member, one_line, string};
use crate::read::{CsvLine, Delimiter};
use crate::words::quoted;

/// The header of the annotations. No user sees it.
const OWN_HEADER: &str = "json";

pub(super) struct CsvWriter<'a> {
    columns: &'a Columns,
    has_undecoded: bool,
    /// If each record has a line to itself, the last line that was written. Empty lines are then kept, so that a
    /// record's row is its line.
    last_line: Option<u64>,
    /// The code of each column's type in the record at hand.
    types: Vec<u8>,
    line: CsvLine,
    out: Vec<u8>,
}

impl<'a> CsvWriter<'a> {
    pub fn new(columns: &'a Columns, outline: &Outline) -> Self {
        let is_line_by_line = outline.form() == JsonForm::Lines && outline.arrays == 0 && !outline.has_irregular_lines;
        Self {
            columns,
            has_undecoded: outline.has_undecoded,
            last_line: is_line_by_line.then_some(0),
            types: vec![0; columns.names().len()],
            line: CsvLine::new(Delimiter::Comma),
            out: Vec::new(),
        }
    }

    pub fn header(&mut self) -> io::Result<&[u8]> {
        self.columns.names().chain([OWN_HEADER]).for_each(|name| self.line.push(name, true));
        self.finish_values(b"\n")?;
        Ok(&self.out)
    }

    /// A record's line. `None` if it has a key that the survey did not see.
    pub fn row(&mut self, record: &Record) -> Option<&[u8]> {
        self.out.clear();
        if let Some(last) = &mut self.last_line {
            self.out.resize(record.line.saturating_sub(*last + 1) as usize, b'\n');
            *last = record.line;
        }
        let (mut values, mut error) = (vec![Cow::Borrowed(""); self.types.len()], record.members.clone().err());
        self.types.fill(JsonType::Absent.code());
        let mut likely = 0;
        for member in record.members.as_deref().unwrap_or_default() {
            let place = self.columns.place(member, likely)?;
            if self.types[place] != JsonType::Absent.code() {
                error = Some(format!("it has the key {} twice", quoted(&member.name())));
            }
            match cell(member) {
                Some(cell) => values[place] = cell,
                None => error = Some(format!("{} has a \\u escape for half a character", quoted(&member.name()))),
            }
            (self.types[place], likely) = (member.json_type().code(), place + 1);
        }
        values.iter().for_each(|value| self.line.push(value, false));
        self.finish_values(b",\"").ok()?;
        let error = error.unwrap_or_default();
        Annotation::write(&self.types, &error, record.line, record.request, record.source, &mut self.out);
        self.out.extend_from_slice(b"\"\n");
        Some(&self.out)
    }

    /// Moves the line's values to the output, with `ending` after them.
    fn finish_values(&mut self, ending: &[u8]) -> io::Result<()> {
        self.line.finish(ending, &mut self.out)?;
        if self.has_undecoded {
            self.out = restore_undecoded(&String::from_utf8_lossy(&self.out));
        }
        Ok(())
    }
}

/// A member's value as the text of a cell. A number keeps its digits, and a nested value its JSON.
fn cell<'a>(member: &Member<'a>) -> Option<Cow<'a, str>> {
    match member.json_type() {
        JsonType::Blank => Some(Cow::Borrowed("")),
        JsonType::String => string(member.value),
        JsonType::Nested => Some(one_line(member.value).into()),
        _ => Some(member.value.into()),
    }
}
