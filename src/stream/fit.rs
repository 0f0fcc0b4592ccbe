//! Whether a file holds the table that a stream was made for.

use hashbrown::HashSet;
use serde::Serialize;

use super::{Field, Stream};
use crate::names::{api_name, fold};
use crate::read::Input;
use crate::value::{Converter, heuristics};

/// A file whose columns are those of another table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mismatch {
    /// The file's name.
    pub file: String,
    /// Its headers.
    pub headers: Vec<String>,
    /// The columns that the stream expects.
    pub expected: Vec<String>,
    /// How many of those the file has.
    pub found: usize,
}

impl Stream {
    /// The first of `inputs` that is plainly another table. One that cannot be read is left for the check to refuse.
    pub async fn mismatch(&self, inputs: &[Input]) -> Option<Mismatch> {
        let expected: Vec<String> = self.columns().into_iter().map(|column| column.name).collect();
        self.open(inputs).await.ok()?.into_iter().find_map(|table| {
            let found = self.columns_found_in_other_table(&expected, &table.layout.headers)?;
            let (file, headers) = (table.input.name.clone(), table.layout.headers.clone());
            Some(Mismatch { file, headers, expected: expected.clone(), found })
        })
    }

    /// How many of the `expected` columns are among `headers`, if that is too few for one table.
    fn columns_found_in_other_table(&self, expected: &[String], headers: &[String]) -> Option<usize> {
        // Headers that could not be decoded say nothing, and the check names their real fault.
        if headers.iter().any(|header| header.contains(char::REPLACEMENT_CHARACTER)) {
            return None;
        }
        let comparable = |name: &String| fold(&api_name(name));
        let present: HashSet<String> = headers.iter().map(comparable).collect();
        let found = expected.iter().filter(|name| present.contains(&comparable(name))).count();
        // A table may lose or gain many columns, but hardly both. Unrelated tables often share an id or a name.
        let lost_most = 2 * found < expected.len();
        let gained_most = 2 * found < headers.len();
        let is_other = if self.lists_every_column() { lost_most && gained_most } else { lost_most };
        is_other.then_some(found)
    }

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
