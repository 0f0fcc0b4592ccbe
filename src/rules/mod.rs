//! The rules, by family.
//!
//! A family's file has each rule's row of the table and the typed arguments of its diagnostic. Where a rule is about
//! a file or a column, its detection is there too, as a function of plain facts, so that it can also be asked of a
//! file that Rowcall is about to write. The sentences are in [`messages`](crate::messages).

mod code;
mod diagnostic;
mod table;

pub mod baseline;
pub mod date_columns;
pub mod files;
pub mod guesses;
pub mod headers;
pub mod json;
pub mod keys;
pub mod mojibake;
pub mod non_data;
pub mod numbers;
pub mod records;
pub mod returned;
pub mod schema;
pub mod text;
pub mod typed;
pub mod user;
pub mod values;

pub use code::Code;
pub use diagnostic::{Diagnostic, RootCause, RowRef};
pub use table::{Args, Rule, RuleSpec, Severity};
