//! What a check found, put into words and files. All of it hangs on [`CheckResult`](crate::check::CheckResult).

mod causes;
mod connector;
mod context;
mod csv;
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

pub(crate) use csv::Line;
#[cfg(feature = "extras")]
pub(crate) use notices::day;
pub use ready::{ReadyOptions, ReadyTerms};
pub use reference::rule_reference;
pub(crate) use rows::cut;
pub use selection::Selection;
pub use view::*;

/// Stands on every report that may be sent on.
pub const DISCLAIMER: &str = "Rowcall is not affiliated with Salesforce and has not been checked against a live org.";
