//! Bytes to records, each with its place in the file.
//!
//! [`Layout::find`] looks at the head of an [`Input`] for the delimiter and the header. [`Table::read`] then streams
//! its records. Lines that are plainly well formed are split by a vector scan; every other goes to csv-core.
//!
//! Where this departs from RFC 4180:
//! - LF, CRLF and a lone CR all end a line, and empty lines are skipped.
//! - A quote inside an unquoted value is text.
//! - A broken quote spoils one record, which ends with the line where that quote opened.

mod cells;
mod delimiter;
mod export;
mod header;
mod layout;
pub mod problem_file;
mod record;
mod record_reader;
mod scanner;
mod simd_scan;
mod source;
mod splice;
mod table;

pub use cells::{CellBuffer, Cells, Grid};
pub use delimiter::Delimiter;
pub use layout::{Hints, Layout};
pub use record::{BrokenQuote, Mark, Position, QuoteFault, Record, Run, split_ending};
pub use source::{Archive, Cursor, Input, Memory, NoProgress, Packing, Pending, Progress, Source, needs_unpacking};
pub use splice::{Splice, SpliceBuffer};
pub use table::{Flow, Table, TableReader};

use crate::words::number;

/// The longest record, in bytes. A quote that stays open for longer counts as never closed.
pub const MAX_RECORD_BYTES: usize = 16 << 20;
/// The most columns in a header. File Upload takes 1,050.
pub const MAX_COLUMNS: usize = 10_000;

/// Why a file cannot be read as rows. Each message completes a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// No header, let alone rows.
    #[error("is empty")]
    Empty,
    /// Not text.
    #[error(
        "is not a text file: it holds binary data. Save it as CSV UTF-8. If it is UTF-16 with no byte-order mark, \
         choose that encoding"
    )]
    Binary,
    /// A well-known format that is not delimited text.
    #[error("is {0}, not a delimited text file. Save it as CSV UTF-8")]
    OtherFormat(&'static str),
    /// The stream names a header row that the file lacks.
    #[error("has no header on row {0}, where the stream says that it is")]
    NoHeaderAt(u32),
    /// The header's own quoting is broken, so no column can be trusted.
    #[error("has a broken quote in its header, on line {0}")]
    BrokenHeader(u64),
    /// No line ends within the part that is searched for the header.
    #[error("has no complete header line in its first {} MB", layout::HEAD_BYTES >> 20)]
    EndlessHeader,
    /// Past [`MAX_COLUMNS`].
    #[error("has {} columns, and Rowcall reads at most {}", number(*.0 as u64), number(MAX_COLUMNS as u64))]
    TooManyColumns(usize),
    /// Past [`MAX_RECORD_BYTES`].
    #[error("has a record on line {} that is longer than {} MB, the most that Rowcall reads", number(*.0), MAX_RECORD_BYTES >> 20)]
    RecordTooLong(u64),
    /// So many quotes run on over so many lines that reading would take far longer than the file's size warrants.
    #[error("has so many quotes left open, by line {}, that its rows cannot be told apart", number(*.0))]
    TangledQuotes(u64),
    /// An archive or workbook that cannot be unpacked, and why.
    #[error("{0}")]
    Packed(String),
    /// It no longer holds the rows that were checked.
    #[error("has changed since it was checked. Check it again")]
    Changed,
    /// The system's or a decoder's own reason.
    #[error("could not be read: {0}")]
    Io(String),
}
