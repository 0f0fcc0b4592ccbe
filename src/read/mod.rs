//! Bytes to records, each with its place in the file.
//!
//! [`Layout::find`] looks at the head of an [`Input`] for the delimiter and the header. [`Table::read`] then streams
//! its records. Records that are plainly well formed are split by a vector scan; every other goes to csv-core.
//!
//! Where this departs from RFC 4180:
//! - LF, CRLF and a lone CR all end a line, and empty lines are skipped.
//! - A quote inside an unquoted value is text.
//! - A broken quote spoils one record, which ends with the line where that quote opened.

mod cells;
mod csv_line;
mod delimiter;
mod export;
mod header;
mod headerless;
pub mod json;
mod layout;
mod line_breaks;
mod masks;
mod other_delimiter;
mod other_formats;
mod overlay;
pub mod problem_file;
mod record;
mod record_reader;
mod scanner;
mod simd_scan;
mod source;
mod splice;
mod table;
mod typed;
mod windows_1252;

pub use cells::{CellBuffer, Cells, Grid};
pub(crate) use csv_line::CsvLine;
pub use delimiter::Delimiter;
pub use layout::{Hints, Layout};
pub use overlay::{EditedValue, Overlay, RowEdit};
pub use record::{BrokenQuote, Mark, Position, QuoteFault, Record, RecordCopy, Run, split_ending};
pub use scanner::Bookmark;
pub use source::{
    Archive, Cursor, Input, Memory, MergedCells, NoProgress, Packing, Pending, Progress, Source, needs_unpacking,
};
pub use splice::{Splice, SpliceBuffer};
pub use table::{Flow, Table, TableReader};
pub use typed::{FileFormat, Typed, is_parquet};
pub use windows_1252::Windows1252;

pub use crate::error::Unreadable;

/// The longest record, in bytes. A quote that stays open for longer counts as never closed.
pub const MAX_RECORD_BYTES: usize = 16 << 20;
/// The most columns in a header. File Upload takes 1,050.
pub const MAX_COLUMNS: usize = 10_000;
