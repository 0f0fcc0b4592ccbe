//! Numbers that may mean something else under the file's own convention.

use serde::Serialize;

use super::diagnostic::as_text;
use super::table::family;
use crate::value::Decimal;

family! {
    Number(NumberRule, NumberArgs<'a>):
    AmbiguousNumber "ambiguous-number", Warning, Assumed {
        value: &'a str,
        /// What it means if its mark is the decimal mark.
        #[serde(serialize_with = "as_text")]
        as_fraction: Decimal,
        /// What it means if its mark groups thousands.
        #[serde(serialize_with = "as_text")]
        as_thousands: Decimal,
        /// Why it is in doubt.
        #[serde(flatten)]
        clue: Clue<'a>,
    }
}

/// What suggests that a value's mark groups thousands.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "clue", content = "evidence", rename_all = "kebab-case")]
pub enum Clue<'a> {
    /// This value can be read only with a decimal comma.
    DecimalComma(&'a str),
    /// This value can be read only with a decimal point.
    DecimalPoint(&'a str),
    /// Semicolons separate the values, as they do where the comma is the decimal mark.
    Semicolons,
    /// The headers are in a language that is written with decimal commas.
    Language,
    /// A column has whole numbers with no point beside values such as `1.200`, which no format for decimals writes.
    WholeNumbers,
}
