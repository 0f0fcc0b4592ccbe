//! The error codes of the Problem Records object.

use serde::{Deserialize, Serialize};

/// An error code. A row gets the first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Code {
    /// The row is malformed.
    #[serde(rename = "UNHANDLED_ERROR")]
    Unhandled,
    /// The key or a required field is null.
    #[serde(rename = "NOT_NULL_CONSTRAINT_VIOLATION")]
    NotNull,
    /// Another row has the key.
    #[serde(rename = "DUPLICATE_ROW")]
    Duplicate,
    /// A value does not convert, or a formula fails.
    #[serde(rename = "TRANSFORM_EVALUATION_ERROR")]
    Transform,
}

impl Code {
    /// Every code, in order of precedence.
    pub const ALL: [Self; 4] = [Self::Unhandled, Self::NotNull, Self::Duplicate, Self::Transform];

    /// The code as Data 360 spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unhandled => "UNHANDLED_ERROR",
            Self::NotNull => "NOT_NULL_CONSTRAINT_VIOLATION",
            Self::Duplicate => "DUPLICATE_ROW",
            Self::Transform => "TRANSFORM_EVALUATION_ERROR",
        }
    }
}
