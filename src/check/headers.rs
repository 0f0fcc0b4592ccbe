//! Matches each file's headers to the stream's names, and to the other files'.

use hashbrown::{HashMap, HashSet};

use super::Plan;
use crate::names::fold;
use crate::read::{MAX_COLUMNS, Table};
use crate::stream::{Action, Stream};
use crate::words::number;
use crate::{Error, Result};

/// The columns of a batch.
pub struct Matched {
    /// Their names: those in the files, in order, then those that the stream lists and no file has.
    pub names: Vec<String>,
    /// For each file, the column that each of its headers stands for.
    pub files: Vec<Vec<usize>>,
}

/// A header takes the stream's spelling where only case or padding differs, or where a `rename` rewrite says so.
/// Rows are then checked as they will be once the header is corrected.
pub fn match_headers(stream: &Stream, tables: &[Table]) -> Result<Matched> {
    let mut known = Spellings::default();
    stream.column_names().iter().for_each(|name| known.add(name));
    let mut columns: HashMap<String, usize> = HashMap::new();
    let mut matched = Matched { names: Vec::new(), files: Vec::new() };
    let mut column_of = |name: String, names: &mut Vec<String>| {
        *columns.entry(name).or_insert_with_key(|name| {
            names.push(name.clone());
            names.len() - 1
        })
    };

    for table in tables {
        let names = known.respell(&renamed(stream, table.layout.column_names()));
        names.iter().for_each(|name| known.add(name));
        let file = names.into_iter().map(|name| column_of(name, &mut matched.names)).collect();
        matched.files.push(file);
        if matched.names.len() > MAX_COLUMNS {
            let (name, most) = (&table.input.name, number(MAX_COLUMNS as u64));
            return Err(Error::Refused(format!(
                "With {name}, the files have more than {most} different columns, which is the most that Rowcall checks \
                 at once. Check files with other headers apart."
            )));
        }
    }
    for field in stream.fields.iter().filter(|field| field.formula.is_none()) {
        column_of(field.name.clone(), &mut matched.names);
    }
    Ok(matched)
}

/// `headers` with the stream's name in place of each that was renamed. A file that has the old name too is left alone.
fn renamed(stream: &Stream, mut headers: Vec<String>) -> Vec<String> {
    for (from, field) in stream.renamed_columns() {
        let [new, old] = [from, field].map(|name| headers.iter().position(|header| fold(header) == fold(name)));
        if let (Some(place), None) = (new, old) {
            field.clone_into(&mut headers[place]);
        }
    }
    headers
}

impl Plan {
    /// The header that this version of the batch has for the column `name`, whose header in the file is `header`.
    pub fn header_after_rewrites<'a>(&self, header: &'a str, name: &'a str) -> &'a str {
        let is_respelt = self.rewrites_with(Action::MatchHeaders) && fold(header) == fold(name);
        if is_respelt || self.fixed && self.stream.renames(header, name) { name } else { header }
    }
}

/// The names that the stream and the files so far have, by what they fold to, the earliest first.
#[derive(Default)]
struct Spellings(HashMap<String, Vec<String>>);

impl Spellings {
    fn add(&mut self, name: &String) {
        let spellings = self.0.entry(fold(name)).or_default();
        if !spellings.contains(name) {
            spellings.push(name.clone());
        }
    }

    /// The name that each of a file's headers stands for. No two get the same.
    fn respell(&self, headers: &[String]) -> Vec<String> {
        let (present, mut claimed): (HashSet<&String>, _) = (headers.iter().collect(), HashSet::new());
        let name_for = |header: &String| {
            let others = self.0.get(&fold(header)).filter(|spellings| !spellings.contains(header));
            let absent = others.and_then(|spellings| spellings.iter().find(|name| !present.contains(name)));
            absent.filter(|&name| claimed.insert(name)).unwrap_or(header).clone()
        };
        headers.iter().map(name_for).collect()
    }
}
