//! Keys and required values.

use serde::{Deserialize, Serialize};

use super::RowRef;
use super::table::family;

family! {
    Key(KeyRule, KeyArgs<'a>):
    NullKey "null-key", Problem(NotNull), Reported { reason: NullReason, enforced: bool }
    NullRequired "null-required", Problem(NotNull), Reported { is_event_time: bool, enforced: bool }
    DuplicateKey "duplicate-key", Problem(Duplicate), Reported { #[serde(flatten)] shared: SharedKey<'a> }
    ContestedKey "contested-key", Warning, Assumed { #[serde(flatten)] shared: SharedKey<'a> }
    PartialKey "partial-key", Warning, Assumed { key: &'a str, empty: Option<&'a str> }
    AmbiguousKey "ambiguous-key", Warning, Assumed { key: &'a str }
    PlaceholderKey "placeholder-key", Warning, Reported { key: &'a str }
    ExponentId "exponent-id", Warning, Assumed { value: &'a str }
    FloatId "float-id", Warning, Assumed { value: &'a str }
    NearDuplicateKey "near-duplicate-key", Warning, Documented { key: &'a str, other: RowRef<'a> }
    NoKey "no-key", Blocker, Assumed {}
    UnstableKey "unstable-key", Warning, Assumed { field: &'a str }
}

/// Why a key is null.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NullReason {
    /// Its cell is empty.
    Empty,
    /// So is every other cell of its row.
    EmptyRow,
    /// It is only white space.
    Spaces,
    /// Its conversion or formula failed.
    Failed,
    /// Its formula gave null.
    FormulaResult,
}

/// A key that several rows have.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SharedKey<'a> {
    /// The key.
    pub key: &'a str,
    /// How many rows have it.
    pub rows: u64,
    /// Whether they are the same in every column.
    pub identical: bool,
    /// The surviving row. `None` if it is this row, or no row survives.
    pub survivor: Option<RowRef<'a>>,
    /// What picked the survivor.
    pub decided: Decided,
}

/// What picked the survivor of a collision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decided {
    /// It has the newest Record Modified.
    ByRecordModified,
    /// Its rivals come from a problem file, so they have lost to it once already.
    AlreadyReady,
    /// It is a partial row that has come back from a problem file.
    Corrected,
    /// It is the first in the batch.
    ComesFirst,
    /// It is the last in the batch.
    ComesLast,
    /// There is no survivor.
    NoneSurvives,
    /// No key is enforced.
    AllLoad,
}
