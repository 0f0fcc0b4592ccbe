//! What becomes of a row.

use serde::{Deserialize, Serialize};

use crate::rules::Code;
use crate::stream::FailedConversion;

/// Where a row ends up. Every record has exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// In the lake object.
    Loads,
    /// In the lake object with its failed fields null, and in the Problem Records object.
    Partial,
    /// Only in the Problem Records object.
    Rejected,
    /// In neither: it vanishes.
    Dropped,
    /// Left out of the fixed file by a rewrite, and so not one of that file's records.
    Removed,
}

impl Outcome {
    /// Whether the row reaches the lake object.
    pub fn is_stored(self) -> bool {
        matches!(self, Self::Loads | Self::Partial)
    }

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loads => "loads",
            Self::Partial => "partial",
            Self::Rejected => "rejected",
            Self::Dropped => "dropped",
            Self::Removed => "removed",
        }
    }
}

/// The one byte that is kept of each row. Of two verdicts on a row, the greater stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    /// Nothing is wrong that changes the outcome.
    Loads,
    /// A value did not convert, or a formula failed.
    Failed,
    /// It is ignored with no problem record: a stale update, or a duplicate that is not logged.
    Dropped,
    /// It lost to another row with its key.
    Duplicate,
    /// Its key or a required field is null.
    Null,
    /// The streaming API refuses it, though its values can be read.
    Refused,
    /// Its values cannot be placed.
    Malformed,
    /// A rewrite leaves it out.
    Removed,
}

impl Verdict {
    /// Every verdict, in order.
    pub const ALL: [Self; 8] = [
        Self::Loads,
        Self::Failed,
        Self::Dropped,
        Self::Duplicate,
        Self::Null,
        Self::Refused,
        Self::Malformed,
        Self::Removed,
    ];

    /// Where the row ends up.
    pub fn outcome(self, failed: FailedConversion) -> Outcome {
        match self {
            Self::Loads => Outcome::Loads,
            Self::Failed if failed == FailedConversion::NullField => Outcome::Partial,
            Self::Failed | Self::Duplicate | Self::Null | Self::Refused | Self::Malformed => Outcome::Rejected,
            Self::Dropped => Outcome::Dropped,
            Self::Removed => Outcome::Removed,
        }
    }

    /// Its code in the Problem Records object, if it goes there.
    pub fn code(self) -> Option<Code> {
        match self {
            Self::Refused | Self::Malformed => Some(Code::Unhandled),
            Self::Null => Some(Code::NotNull),
            Self::Duplicate => Some(Code::Duplicate),
            Self::Failed => Some(Code::Transform),
            Self::Loads | Self::Dropped | Self::Removed => None,
        }
    }
}
