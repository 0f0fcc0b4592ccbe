//! Rows that are not data. The check finds them, since that takes the rows around them.

use serde::Serialize;

use super::table::family;

family! {
    NonData(NonDataRule, NonDataArgs<'a>):
    TotalRow "total-row", Warning, Assumed {}
    NotData "not-data", Warning, Assumed { kind: NotData }
    SecondTable "second-table", Blocker, Assumed {
        header_row: u64,
        headers: &'a [String],
        /// How many records belong to it, with its title and header.
        rows: u64,
    }
}

/// What a row is, in place of data.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NotData {
    /// The header again.
    RepeatedHeader,
    /// A line of dashes.
    Ruler,
    /// Units or labels under the header.
    Units,
}
