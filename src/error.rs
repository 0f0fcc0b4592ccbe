//! Why a job could not be done. A bad row is never one of these: it is a finding.

use crate::words::{number, quoted};

/// The result of a job that reads files or depends on a stream.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why nothing could be checked or written. Each message is meant for the user as it stands.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user stopped the job.
    #[error("Cancelled.")]
    Cancelled,
    /// A file cannot be read as rows.
    #[error("{name} {why}.")]
    File {
        /// The file's name.
        name: String,
        /// What is wrong with it.
        why: Unreadable,
    },
    /// The stream is wrong in itself, or does not fit the files.
    #[error("{message}")]
    Setup {
        /// What is wrong, and what would be right.
        message: String,
        /// The field whose settings are at fault, if it is one field.
        field: Option<String>,
    },
    /// Doing this would lose or corrupt the user's data, or is past a stated limit.
    #[error("{0}")]
    Refused(String),
    /// An output could not be written.
    #[error("The output could not be written: {0}.")]
    Write(#[from] std::io::Error),
}

impl Error {
    /// A fault of the stream as a whole.
    pub fn setup(message: impl Into<String>) -> Self {
        Self::Setup { message: message.into(), field: None }
    }

    /// A fault in one field's settings.
    pub fn in_field(field: &str, message: impl Into<String>) -> Self {
        Self::Setup { message: message.into(), field: Some(field.to_owned()) }
    }
}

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
    /// A web page, or a table that some tool saved as one.
    #[error(
        "is HTML (a web page), not a delimited text file. If it is a sign-in or error page, download the export again. \
         If it shows your table, open it in a spreadsheet and save it as CSV UTF-8"
    )]
    Html,
    /// An XML document.
    #[error(
        "is XML, not a delimited text file. If it is an error message, download the export again. If it holds your \
         data, export that as CSV UTF-8"
    )]
    Xml,
    /// JSON that is named like another format, or that holds no objects.
    #[error(
        "is JSON, not delimited text. If it is an error message, download the export again. If it holds your records, \
         as objects, give it a name that ends in .json"
    )]
    Json,
    /// The stream names a header row that the file lacks.
    #[error("has no header on row {0}, where the stream says that it is")]
    NoHeaderAt(u32),
    /// The header's own quoting is broken, so no column can be trusted.
    #[error("has a broken quote in its header, on line {0}")]
    BrokenHeader(u64),
    /// Its quoted values are separated by a character that is no delimiter, so the quotes read as broken.
    #[error(
        "has its values separated by {}, which Data 360 does not split at. Export it again with commas",
        quoted(&.0.to_string())
    )]
    OtherDelimiter(char),
    /// No line ends within the part that is searched for the header.
    #[error("has no complete header line in its first {} MB", .searched >> 20)]
    EndlessHeader {
        /// How many bytes were searched.
        searched: usize,
    },
    /// Past the limit on columns.
    #[error("has {} columns, and Rowcall reads at most {}", number(*.found as u64), number(*.most as u64))]
    TooManyColumns {
        /// How many the header has.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// Past the limit on the length of a record.
    #[error("has a record on line {} that is longer than {} MB, the most that Rowcall reads", number(*.line), .most >> 20)]
    RecordTooLong {
        /// The line where it starts.
        line: u64,
        /// The limit, in bytes.
        most: usize,
    },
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
