//! The stream's multiple-choice settings.

use serde::{Deserialize, Serialize};

use crate::formula::ConcatNull;

/// What kind of data a stream holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    /// People or accounts.
    Profile,
    /// Events, each with an event time.
    Engagement,
    /// Anything else.
    #[default]
    Other,
}

/// How a load treats the rows that are already stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Refresh {
    /// Adds new keys and overwrites stored ones.
    Upsert,
    /// Replaces everything.
    Full,
}

/// Rowcall's answers to five things that Salesforce has not published.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Assumptions {
    /// Which of several rows with one key survives, where Record Modified does not decide.
    pub duplicates: Duplicates,
    /// What becomes of a row with a value that does not convert.
    pub failed_conversion: FailedConversion,
    /// Whether a date that misses its pattern may be read in a common one.
    pub date_fallback: DateFallback,
    /// What joining a null to text gives.
    pub concat_null: ConcatNull,
    /// Whether the rows that lose their key to another are problem records. The default is not written, so that a
    /// release that lacks this setting still opens the file.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub duplicate_log: DuplicateLog,
}

/// Which of several rows with one key survives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Duplicates {
    /// The last in the batch.
    #[default]
    KeepLast,
    /// The first in the batch.
    KeepFirst,
    /// None of them.
    RejectAll,
}

/// Whether the rows that lose their key to another are problem records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum DuplicateLog {
    /// They are, under `DUPLICATE_ROW`.
    #[default]
    Logged,
    /// They vanish.
    Silent,
}

/// What becomes of a row with a value that does not convert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum FailedConversion {
    /// It loads with that field null.
    #[default]
    NullField,
    /// It does not load.
    RejectRow,
}

/// Whether a date that misses its pattern may be read in a common one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum DateFallback {
    /// As ISO 8601, `yyyy/M/d` or `M/d/yyyy`.
    #[default]
    Common,
    /// Not at all.
    None,
}

impl Assumptions {
    /// Every answer by its name in the stream file, also those that the file would leave out.
    pub fn in_full(self) -> serde_json::Value {
        let mut answers = serde_json::json!(self);
        answers["duplicateLog"] = serde_json::json!(self.duplicate_log);
        answers
    }

    /// Each assumption's name in the stream file, with its present answer in plain words.
    pub fn in_words(self) -> [(&'static str, &'static str); 5] {
        let duplicates = match self.duplicates {
            Duplicates::KeepLast => "Of rows with one key, the last survives, unless Record Modified decides.",
            Duplicates::KeepFirst => "Of rows with one key, the first survives, unless Record Modified decides.",
            Duplicates::RejectAll => "Of rows with one key, none survives, unless Record Modified decides.",
        };
        let failed_conversion = match self.failed_conversion {
            FailedConversion::NullField => "A row with a value that does not convert loads with that field null.",
            FailedConversion::RejectRow => "A row with a value that does not convert does not load.",
        };
        let date_fallback = match self.date_fallback {
            DateFallback::Common => "A date that misses its pattern loads if it is ISO 8601, yyyy/M/d or M/d/yyyy.",
            DateFallback::None => "A date that misses its pattern fails.",
        };
        let concat_null = match self.concat_null {
            ConcatNull::Empty => "A null joins as empty text.",
            ConcatNull::Null => "Joining a null gives null.",
            ConcatNull::Word => "A null joins as the word “null”.",
        };
        let duplicate_log = match self.duplicate_log {
            DuplicateLog::Logged => "A row that loses its key to another is logged as DUPLICATE_ROW.",
            DuplicateLog::Silent => "A row that loses its key to another vanishes, and is not logged.",
        };
        [
            ("duplicates", duplicates),
            ("failedConversion", failed_conversion),
            ("dateFallback", date_fallback),
            ("concatNull", concat_null),
            ("duplicateLog", duplicate_log),
        ]
    }
}
