//! What a batch does to the rows that an earlier load stored.

use super::Diagnostic;
use super::table::family;
use crate::stream::Allowance;

family! {
    Baseline(BaselineRule, BaselineArgs<'a>):
    StaleUpdate "stale-update", Problem, Reported { value: &'a str }
    SecondEventRow "second-event-row", Warning, Documented { value: &'a str }
    UndatedUpdate "undated-update", Warning, Assumed {}
    MassErasure "mass-erasure", Blocker, Documented { erased: u64, stored: u64, allowed: Option<Allowance> }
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
pub fn detect(
    BaselineFacts { records, stored, erased }: BaselineFacts,
    allowed: Option<Allowance>,
) -> Option<Diagnostic<'static>> {
    let is_ordinary = allowed.map_or(erased <= 10 || erased * 10 <= stored, |allowed| allowed.covers(erased, stored));
    match (stored, erased) {
        (0, _) => Some(Diagnostic::new(BaselineArgs::EmptyEarlier { records })),
        (_, 0) => None,
        _ if is_ordinary => Some(Diagnostic::new(BaselineArgs::ErasedRows { erased })),
        _ => Some(Diagnostic::new(BaselineArgs::MassErasure { erased, stored, allowed })),
    }
}
