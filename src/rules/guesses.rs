//! Doubts about what Rowcall guessed: how a file is laid out, its key, and its columns' types.

use serde::Serialize;

use super::Diagnostic;
use super::table::family;
use crate::read::Layout;
use crate::value::FieldType;

family! {
    Guess(GuessRule, GuessArgs<'a>):
    OtherDelimiter "other-delimiter", Blocker, Documented {
        /// The character that splits the lines evenly.
        separator: char,
        header: &'a str,
    }
    NoHeader "no-header", Warning, Assumed { headers: &'a [String] }
    DoubtfulKey "doubtful-key", Warning, Assumed {
        key: &'a str,
        /// How many rows there are.
        rows: u64,
        /// What the key holds, if that makes a weak key.
        weakness: Option<Weakness>,
        likelier: Option<&'a LikelierKey>,
    }
    MixedColumn "mixed-column", Warning, Assumed { column: &'a str, other: &'a OtherReading }
}

/// What a key holds that makes it weak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Weakness {
    /// Names of people, companies or things.
    Names,
    /// Days or times.
    Times,
    /// Something else that describes a row and does not identify it.
    Details,
    /// An id that many rows lack or share, as the lines of an order do.
    Shared,
}

/// A column that looks more like the key than the guessed one, and what it would give as the key.
#[derive(Debug, Serialize)]
pub struct LikelierKey {
    /// Its name.
    pub column: String,
    /// How many well-formed rows have no value in it.
    pub blanks: u64,
    /// Of the other rows, how many repeat an earlier row's value.
    pub duplicates: u64,
}

/// The type that a text column may really have, and what it would give.
#[derive(Debug, Serialize)]
pub struct OtherReading {
    /// The type.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// The pattern of a date or datetime, if any reads some of the values.
    pub format: Option<String>,
    /// How many well-formed rows have a value in the column.
    pub values: u64,
    /// How many of those values would not convert.
    pub failing: u64,
    /// The first of them.
    pub example: Option<String>,
}

/// What a file's layout casts doubt on. `is_confirmed` tells whether a user has named a column.
pub fn detect_layout<'a>(layout: &'a Layout, is_confirmed: impl Fn(&str) -> bool) -> Option<Diagnostic<'a>> {
    match (layout.other_delimiter, &layout.headers[..]) {
        (Some(separator), [header]) if !is_confirmed(header) => {
            Some(Diagnostic::new(GuessArgs::OtherDelimiter { separator, header }))
        }
        (_, headers) => layout.header_is_data.then(|| Diagnostic::new(GuessArgs::NoHeader { headers })),
    }
}
