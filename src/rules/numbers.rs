//! Numbers that may mean something else under the file's own convention.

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
        /// The decimal mark of other values in the file: `.` or `,`.
        decimal_mark: char,
        /// One of those values.
        evidence: &'a str,
    }
}
