//! A stream's checks as one SQL query, for a table that is too big to export. `docs/sql.md` is its manual.
//!
//! The query gives the verdicts of [`check`](crate::check), or it is not written at all. Engines disagree on what a
//! number or a date is, so none of their lenient casts is trusted: text is taken apart by exact patterns, and the rest
//! is integer arithmetic. Nothing that can throw is given a bad argument, even in a branch that no row takes, since an
//! optimiser may hoist it out.

mod calendar;
mod dates;
mod dialect;
mod fields;
mod formula;
mod numbers;
mod query;
mod quote;
mod relations;
mod steps;
mod table_check;
mod term;

use serde::Deserialize;

pub use dialect::Dialect;
pub use relations::{Relations, SqlField, SqlLink, SqlTable, write_relations};

use crate::Result;
use crate::stream::Stream;

/// What a query returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Listing {
    /// `(error_code, problem_count)`, for each code that has rows.
    #[default]
    Counts,
    /// Each row that does not load whole.
    Rows,
    /// Each key that several rows have.
    Duplicates,
}

/// Which query to write.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SqlRequest {
    /// The engine that will run it.
    pub dialect: Dialect,
    /// The table or view, such as `sales.orders` or `sales."Orders 2.0"`.
    pub table: String,
    /// The column that stands for a file's order of rows.
    #[serde(default)]
    pub order_by: Option<String>,
    /// What it returns.
    #[serde(default)]
    pub listing: Listing,
}

/// Writes the query, or refuses by name what it cannot translate exactly.
pub fn write(stream: &Stream, request: &SqlRequest) -> Result<String> {
    query::write(stream, request)
}

/// Something that SQL cannot do as Rowcall does, as a phrase: `PROPER`, `a regex with look-around`.
#[derive(Clone, Debug)]
struct Inexact(String);

type Exact<T> = Result<T, Inexact>;

fn inexact<T>(what: impl Into<String>) -> Exact<T> {
    Err(Inexact(what.into()))
}
