//! Why a job could not be done. A bad row is never one of these: it is a finding.

use crate::read::Unreadable;

/// The result of a job that reads files or depends on a stream.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why nothing could be checked or written. Each message is meant for the user as it stands.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The job's [`Progress`](crate::read::Progress) asked it to stop.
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
