//! Files whose values have types of their own. Rowcall checks the text that it writes from one.

use serde::{Deserialize, Serialize};

use super::json::JsonFile;
use crate::value::FieldType;

/// How a file's rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    /// Delimited text.
    #[default]
    Csv,
    /// Apache Parquet.
    Parquet,
    /// A request body, an array of records, or JSON Lines.
    Json,
}

impl FileFormat {
    /// What the name of such a file usually ends in.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Parquet => "parquet",
            Self::Json => "json",
        }
    }

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "CSV",
            Self::Parquet => "Parquet",
            Self::Json => "JSON",
        }
    }
}

/// Whether a file that starts with `head` is Parquet. Eight bytes are enough.
pub fn is_parquet(head: &[u8]) -> bool {
    // A Thrift header follows, or the length of an encrypted one. The CSV header `PARENT_ID` has neither.
    matches!(head, [b'P', b'A', b'R', b'1' | b'E', rest @ ..] if matches!(rest, [0x15, ..] | [_, _, _, 0, ..]))
}

/// What the text of a typed file does not show.
///
/// That text has commas, and a header that counts as no row: the first record is row 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Typed {
    /// The format that it was saved in.
    pub format: FileFormat,
    /// The type of each column of the text. A column without one holds strings, which may spell dates or contacts.
    pub types: Vec<Option<FieldType>>,
    /// The columns of lists or objects. The text of a Parquet file lacks them.
    pub nested: Vec<String>,
    /// The size of the file as it was saved.
    pub bytes: u64,
    /// Equal for files whose records can stand in one ready file.
    pub schema: String,
    /// What else is known, if it is JSON.
    pub json: Option<JsonFile>,
}
