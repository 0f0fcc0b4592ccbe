//! What a check found, put into words and files.

mod context;
mod diagnostics;
mod downloads;
mod earlier;
mod edits;
mod examples;
#[cfg(feature = "extras")]
mod findings_list;
pub(crate) mod html;
mod json;
mod overview;
mod rows;
mod selection;
mod view;

#[cfg(feature = "extras")]
pub use downloads::KeptRows;
#[cfg(feature = "extras")]
pub(crate) use downloads::refuse_garbled;
pub use downloads::{Downloads, FormulaToAdd, PartialRows, ReadyOptions, ReadyTerms};
pub use edits::{MAX_EDITED_ROWS, RowChange, RowEditor, RowPlace};
#[cfg(feature = "extras")]
pub use findings_list::{FindingsList, ListFormat, MAX_WORKBOOK_FINDINGS};
pub(crate) use rows::cut;
pub use selection::*;
pub use view::*;
pub use {html::html, json::write_json};

use crate::check::CheckResult;

/// What a check found, for people: the overview, and pages of rows.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    checked: &'a CheckResult,
    /// Whether findings get their `args`, which only the JSON report needs.
    with_args: bool,
}

impl<'a> Report<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked, with_args: false }
    }
}
