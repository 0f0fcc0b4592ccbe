//! The ready file and the problem file.

#[cfg(feature = "extras")]
mod json;
mod names;
mod parquet;
mod problems;
mod ready;
mod size;
mod terms;

use serde::{Deserialize, Serialize};

#[cfg(feature = "extras")]
pub use parquet::KeptRows;
pub use terms::{FormulaToAdd, PartialRows, ReadyTerms};

use crate::check::{Change, CheckResult, Outcome};
use crate::read::FileFormat;
use crate::rules::Diagnostic;
use crate::{Error, Result, messages};

/// Which rows go in the ready file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct ReadyOptions {
    /// Whether it has the rows that Data 360 would store with a failed field null. It has, unless this is false.
    pub include_partial: bool,
    /// Only the rows that were problems in the earlier file. The problem file is the same with it or without.
    pub repaired_only: bool,
}

impl Default for ReadyOptions {
    fn default() -> Self {
        Self { include_partial: true, repaired_only: false }
    }
}

/// The ready file and the problem file of a check.
#[derive(Clone, Copy)]
pub struct Downloads<'a> {
    checked: &'a CheckResult,
}

impl<'a> Downloads<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    /// The format of the ready file.
    pub fn ready_format(&self) -> FileFormat {
        self.checked.format()
    }

    /// Whether a row would be sent, if the whole load were.
    fn is_sent(&self, row: u32, options: ReadyOptions) -> bool {
        let outcome = self.checked.outcome(row);
        outcome == Outcome::Loads || options.include_partial && outcome == Outcome::Partial
    }

    fn is_ready(&self, row: u32, options: ReadyOptions) -> bool {
        let is_repaired = || self.checked.changes().is_some_and(|changes| changes.rows(Change::Repaired).contains(row));
        self.is_sent(row, options) && (!options.repaired_only || is_repaired())
    }

    fn ready_rows(&self, options: ReadyOptions) -> impl Iterator<Item = u32> {
        (0..self.checked.batch().records()).filter(move |&row| self.is_ready(row, options))
    }

    /// Refuses to write anything from text that has lost or garbled characters.
    fn refuse_damaged(&self) -> Result<()> {
        self.checked.damaged_text().map_or(Ok(()), |notice| Err(refusal(self.checked, &notice)))
    }
}

/// Refuses a check of a UTF-8 file that was decoded as something else.
#[cfg(feature = "extras")]
pub(crate) fn refuse_garbled(checked: &CheckResult) -> Result<()> {
    let garbled = checked.damaged_text().filter(|notice| notice.root_cause.is_some());
    garbled.map_or(Ok(()), |notice| Err(refusal(checked, &notice)))
}

fn refusal(checked: &CheckResult, notice: &Diagnostic) -> Error {
    let name = notice.file.map_or("", |file| &checked.plan().files[file].name);
    let fix = match notice.root_cause {
        Some(_) => messages::fix(notice.rule(), notice.root_cause),
        None => messages::downloads::CHOOSE_ENCODING,
    };
    Error::Refused(format!("{name}: {} {fix}", messages::sentence(&notice.args)))
}
