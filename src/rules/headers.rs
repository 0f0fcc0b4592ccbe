//! A file's header against the stream's columns.

use hashbrown::HashMap;

use super::Diagnostic;
use super::schema::NameFault;
use super::table::family;
use crate::names::{fold, nearest, words};

family! {
    Header(HeaderRule, HeaderArgs<'a>):
    HeaderMismatch "header-mismatch", Blocker, Assumed { header: &'a str, expected: &'a str }
    MissingColumn "missing-column", Blocker, Assumed {
        column: &'a str,
        /// The column that has probably taken its place.
        renamed_to: Option<&'a str>,
        /// For the notice that sums up the rest, how many more columns are missing.
        #[serde(skip_serializing_if = "Option::is_none")]
        more: Option<u64>,
    }
    DuplicateHeader "duplicate-header", Blocker, Assumed { header: &'a str, positions: [usize; 2] }
    SchemaName "schema-name", Blocker, Documented {
        name: &'a str,
        reason: NameFault,
        /// How many more names have that fault.
        more: u64,
    }
    UnnamedColumn "unnamed-column", Warning, Assumed { position: usize }
    NewColumn "new-column", Warning, Assumed { column: &'a str }
}

/// How many of a file's missing columns get a notice each. A file that lacks more is simply another file.
const MISSING_NAMED: usize = 50;
/// How many new columns are compared with each missing one.
const COMPARED: usize = 200;

/// A column of the batch.
#[derive(Clone, Copy)]
pub struct ColumnName<'a> {
    /// Its place among the fields.
    pub field: usize,
    /// Its name, as the stream spells it.
    pub name: &'a str,
    /// Whether the stream lists or mentions it.
    pub expected: bool,
    /// Its place in the header or, if the header lacks it, in a stream that lists every column.
    pub position: Option<usize>,
}

/// A header, matched to the stream.
pub struct HeaderFacts<'a> {
    /// Each header as Data 360 would see it, and the column that it stands for.
    pub present: Vec<(&'a str, ColumnName<'a>)>,
    /// The columns of the batch that the header lacks.
    pub absent: Vec<ColumnName<'a>>,
    /// Whether the stream is meant to list every column.
    pub lists_every_column: bool,
}

/// The notices about a header.
pub fn detect<'a>(facts: &HeaderFacts<'a>) -> Vec<Diagnostic<'a>> {
    let (mut notices, mut new, mut first_use) = (Vec::new(), Vec::new(), HashMap::new());
    for (&(header, column), position) in facts.present.iter().zip(1..) {
        let first = *first_use.entry(fold(header)).or_insert(position);
        let args = if header.trim().is_empty() {
            HeaderArgs::UnnamedColumn { position }
        } else if first < position {
            HeaderArgs::DuplicateHeader { header, positions: [first, position] }
        } else if column.name != header {
            HeaderArgs::HeaderMismatch { header, expected: column.name }
        } else {
            new.extend((!column.expected).then_some(column));
            continue;
        };
        notices.push(Diagnostic::new(args).in_field(column.field));
    }

    let mut missing = facts.absent.iter().filter(|column| column.expected || !facts.lists_every_column);
    for column in missing.by_ref().take(MISSING_NAMED) {
        let renamed_to = renamed_to(column, &new, facts.absent.len() == 1);
        let args = HeaderArgs::MissingColumn { column: column.name, renamed_to, more: None };
        notices.push(Diagnostic::new(args).in_field(column.field));
    }
    if let Some(next) = missing.next() {
        let more = Some(1 + missing.count() as u64);
        notices.push(Diagnostic::new(HeaderArgs::MissingColumn { column: next.name, renamed_to: None, more }));
    }
    for column in new.iter().filter(|_| facts.lists_every_column) {
        notices.push(Diagnostic::new(HeaderArgs::NewColumn { column: column.name }).in_field(column.field));
    }
    notices
}

/// The `new` column that has probably taken the place of a `missing` one: spelt nearly the same, or with all its words
/// and more, or else standing where it stood.
fn renamed_to<'a>(missing: &ColumnName, new: &[ColumnName<'a>], is_alone: bool) -> Option<&'a str> {
    let (new, own) = (&new[..new.len().min(COMPARED)], words(missing.name));
    let in_place = |column: &&ColumnName| missing.position.is_some() && column.position == missing.position;
    let shares_words = |column: &&ColumnName| {
        let other = words(column.name);
        let within = |few: &[String], many: &[String]| !few.is_empty() && few.iter().all(|word| many.contains(word));
        within(&own, &other) || within(&other, &own)
    };
    let alike: Vec<&ColumnName> = new.iter().filter(shares_words).collect();
    let by_words = alike.iter().copied().find(in_place).or(alike.first().copied().filter(|_| alike.len() == 1));
    let by_place = new.iter().find(in_place).filter(|_| is_alone || new.len() == 1);
    nearest(missing.name, new.iter().map(|column| column.name)).or(by_words.or(by_place).map(|column| column.name))
}
