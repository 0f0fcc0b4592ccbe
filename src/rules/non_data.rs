//! Rows that are not data.

use super::table::family;

family! {
    NonData(NonDataRule, NonDataArgs<'a>):
    TotalRow "total-row", Warning, Assumed { #[serde(skip)] text: &'a str }
}
