//! A stream that outlives its file: sent as a link, or saved in the browser with a history of its checks.
//!
//! These are the rules about what is kept and what it means. Storage, compression and addresses are the page's.
//! `docs/sharing.md` describes both for users.

mod history;
mod link;
mod recognise;

pub use history::{PastCheck, alerts, fingerprint};
pub use link::{Contents, ExpectedColumn, Link};
pub use recognise::{Offer, Recognition, recognise};

use crate::stream::Stream;
use crate::words::quoted;
use crate::{Error, Result};

/// The stream file to keep, unless it could not be read back or would keep cells of the user's file.
pub fn for_keeping(stream: &Stream) -> Result<String> {
    if stream.primary_key.is_none() {
        return Err(Error::setup("The stream has no primary key yet. Choose one first."));
    }
    if let Some(name) = stream.column_named_by_a_value() {
        return Err(Error::Refused(format!(
            "The column name {} looks like a value, so the file may have no header row, and Rowcall keeps no values. \
             Add a header row to the file or, if this is the header, confirm the column's guessed type.",
            quoted(name)
        )));
    }
    let json = stream.to_json();
    Stream::from_json(&json).map(|_| json)
}
