//! Recognises a stream that was guessed from a file with no header, and so holds that file's first row.

use super::{Field, Stream};
use crate::value::{Converter, heuristics};

impl Stream {
    /// A guessed column whose name looks like a value, as when a file has no header and its first row was taken for one.
    /// Such a stream must not be stored, since Rowcall stores no values.
    pub fn column_named_by_a_value(&self) -> Option<&str> {
        self.fields.iter().find(|field| is_named_by_a_value(field)).map(|field| field.name.as_str())
    }
}

fn is_named_by_a_value(field: &Field) -> bool {
    let name = field.name.trim();
    let is_year = name.len() == 4 && name.parse().is_ok_and(|year: u16| (1990..2100).contains(&year));
    let is_figures = name.contains(|c: char| c.is_ascii_digit()) && !name.contains(char::is_alphabetic);
    let fits_its_type = !field.kind.is_text()
        && Converter::new(field.kind, field.format.as_deref(), false).is_ok_and(|column| column.check(name).is_ok());
    field.guessed && !is_year && (is_figures || fits_its_type || heuristics::like_email(name) || name.contains("://"))
}
