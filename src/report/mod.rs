//! What a check found, put into words and files.

mod causes;
mod connector;
mod context;
mod earlier;
mod examples;
mod html;
mod json;
mod notices;
mod overview;
mod problems;
mod ready;
mod reference;
mod rows;
mod selection;
mod view;
mod wording;

#[cfg(feature = "extras")]
pub(crate) use notices::day;
pub use ready::{Downloads, ReadyOptions, ReadyTerms};
pub use reference::rule_reference;
pub(crate) use rows::cut;
pub use selection::Selection;
pub use view::*;
pub use {html::html, json::write_json};

use crate::check::CheckResult;

/// What a check found, for people: the overview, and pages of rows.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    checked: &'a CheckResult,
}

impl<'a> Report<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }
}
