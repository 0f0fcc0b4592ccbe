//! What the checker knows of a file that was JSON.
//!
//! `unpack` writes the records as CSV, with a column for each key and then one of Rowcall's own: the record's
//! [`Annotation`]. The layout's headers leave that column out.

mod annotation;
#[cfg(feature = "extras")]
mod members;
mod start;

use serde::{Deserialize, Serialize};

pub(crate) use annotation::Annotation;
#[cfg(feature = "extras")]
pub(crate) use members::{Member, Object, string};
#[cfg(feature = "extras")]
pub(crate) use start::after;
pub use start::starts;

/// A request with no records.
pub(crate) const EMPTY_REQUEST: &str = r#"{"data":[]}"#;

/// Valid JSON on one line. No string holds a line break, so only white space is lost.
pub(crate) fn one_line(json: &str) -> String {
    json.split(['\r', '\n']).map(str::trim_ascii).collect()
}

/// The facts about a whole JSON file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct JsonFile {
    /// What stands around its records.
    pub form: JsonForm,
    /// The size of its largest request in bytes, or 0.
    pub request_bytes: u64,
    /// What is wrong with the punctuation around its records, in a sentence.
    pub syntax_error: Option<String>,
}

/// What stands around the records of a JSON file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum JsonForm {
    /// One request body: `{"data": [...]}`.
    Request,
    /// Several of those, one after another.
    Requests,
    /// An array.
    Array,
    /// Nothing: the records follow each other, usually one a line.
    Lines,
    /// Nothing, and there is only one record.
    Object,
}

/// What a record has under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JsonType {
    /// `null` or `""`, which any field takes.
    Blank,
    /// Any other string.
    String,
    /// A number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// An array or an object.
    Nested,
    /// The record lacks the key.
    Absent,
    /// A value that was edited by hand, and so takes its field's type.
    Edited,
}

impl JsonType {
    /// Every type, in the order of their codes.
    pub const ALL: [Self; 7] =
        [Self::Blank, Self::String, Self::Number, Self::Boolean, Self::Nested, Self::Absent, Self::Edited];

    /// The digit that stands for it.
    pub(crate) fn code(self) -> u8 {
        b'0' + self as u8
    }

    #[inline]
    pub(crate) fn from_code(code: u8) -> Self {
        Self::ALL.get(usize::from(code.wrapping_sub(b'0'))).copied().unwrap_or(Self::Absent)
    }
}
