//! What a batch does to the rows that an earlier load stored.

use super::Diagnostic;
use super::table::family;

family! {
    Baseline(BaselineRule, BaselineArgs<'a>):
    StaleUpdate "stale-update", Problem, Reported { value: &'a str }
    SecondEventRow "second-event-row", Warning, Documented { value: &'a str }
    UndatedUpdate "undated-update", Warning, Assumed {}
    ErasedRows "erased-rows", Warning, Documented { erased: u64 }
    EmptyEarlier "empty-earlier", Warning, Assumed { records: u64 }
    SameFile "same-file", Warning, Reported {}
}

/// An earlier load, and what a batch would erase of it.
#[derive(Clone, Copy)]
pub struct BaselineFacts {
    /// How many records the earlier load has.
    pub records: u64,
    /// How many rows it left in the lake object.
    pub stored: u64,
    /// How many of those a full refresh would erase.
    pub erased: u64,
}

/// The notice about an earlier load, if it deserves one.
pub fn detect(BaselineFacts { records, stored, erased }: BaselineFacts) -> Option<Diagnostic<'static>> {
    match (stored, erased) {
        (0, _) => Some(Diagnostic::new(BaselineArgs::EmptyEarlier { records })),
        (_, 0) => None,
        _ => Some(Diagnostic::new(BaselineArgs::ErasedRows { erased })),
    }
}
