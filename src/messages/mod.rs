//! Diagnostics as whole sentences.
//!
//! Each family of [`rules`](crate::rules) has a file here with three exhaustive matches: the reference text of a rule,
//! the sentence of one diagnostic and, for rules about rows, the sentence of a whole cause.

mod baseline;
mod date_columns;
pub mod downloads;
mod files;
mod guesses;
mod headers;
mod json;
mod keys;
mod non_data;
mod numbers;
mod records;
mod reference;
mod returned;
mod root_causes;
mod summary;
mod text;
mod typed;
mod user;
mod values;

use std::fmt;

pub use headers::name_fault;
pub use reference::{RuleInfo, rule_reference};
pub use summary::{DecisionFacts, RemarkArgs, decision, headline, remark};

use crate::rules::{Args, RootCause, RowRef, Rule};
use crate::stream::KeyPolicy;
use crate::value::{DatePattern, Instant, Value};
use crate::words::{count, number, quoted};

/// Picks the template that goes with a count.
macro_rules! plural {
    ($count:expr, $one:literal, $many:literal $(,)?) => {
        if $count == 1 { format!($one) } else { format!($many) }
    };
}
pub(crate) use plural;

/// The reference text of a rule.
#[derive(Clone, Copy, Debug)]
pub struct Help {
    /// A few words that name the fault.
    pub title: &'static str,
    /// What happens, and who says so.
    pub what: &'static str,
    /// How to put it right.
    pub fix: &'static str,
}

/// What the sentence of a cause is made from: all the findings of one rule in one field.
#[derive(Clone, Copy, Debug)]
pub struct CauseFacts<'a> {
    /// How many rows have it.
    pub count: u64,
    /// Its first value that is not empty.
    pub example: Option<&'a str>,
    /// The field's date pattern.
    pub pattern: Option<&'a str>,
    /// How many keys several rows share.
    pub groups: u64,
    /// How many of those keys keep a row.
    pub survivors: u64,
    /// The root cause that all its findings have, if they have one.
    pub root_cause: Option<RootCause>,
    /// The names of its findings' subjects: the checks that fail, or the parts of a key that are empty.
    pub subjects: &'a [&'a str],
    /// How many of its rows are lost, since the field is the key or is required.
    pub lost: u64,
    /// What the connector does about null and repeated keys.
    pub keys: KeyPolicy,
}

/// The reference text of a rule.
pub fn help(rule: Rule) -> Help {
    match rule {
        Rule::Record(rule) => records::help(rule),
        Rule::Json(rule) => json::help(rule),
        Rule::Key(rule) => keys::help(rule),
        Rule::Value(rule) => values::help(rule),
        Rule::Number(rule) => numbers::help(rule),
        Rule::NonData(rule) => non_data::help(rule),
        Rule::Baseline(rule) => baseline::help(rule),
        Rule::Returned(rule) => returned::help(rule),
        Rule::Text(rule) => text::help(rule),
        Rule::File(rule) => files::help(rule),
        Rule::Header(rule) => headers::help(rule),
        Rule::Typed(rule) => typed::help(rule),
        Rule::Column(rule) => date_columns::help(rule),
        Rule::Guess(rule) => guesses::help(rule),
        Rule::User(rule) => user::help(rule),
    }
}

/// What is wrong with one row, column or file.
pub fn sentence(args: &Args) -> String {
    match args {
        Args::Record(args) => records::sentence(args),
        Args::Json(args) => json::sentence(args),
        Args::Key(args) => keys::sentence(args),
        Args::Value(args) => values::sentence(args),
        Args::Number(args) => numbers::sentence(args),
        Args::NonData(args) => non_data::sentence(args),
        Args::Baseline(args) => baseline::sentence(args),
        Args::Returned(args) => returned::sentence(args),
        Args::Text(args) => text::sentence(args),
        Args::File(args) => files::sentence(args),
        Args::Header(args) => headers::sentence(args),
        Args::Typed(args) => typed::sentence(args),
        Args::Column(args) => date_columns::sentence(args),
        Args::Guess(args) => guesses::sentence(args),
        Args::User(args) => user::sentence(args),
    }
}

/// What is wrong with all the rows of a cause. A rule that is only about files or columns has no such sentence.
pub fn cause(rule: Rule, facts: &CauseFacts) -> Option<String> {
    match rule {
        Rule::Record(rule) => Some(records::cause(rule, facts)),
        Rule::Json(rule) => Some(json::cause(rule, facts)),
        Rule::Key(rule) => keys::cause(rule, facts),
        Rule::Value(rule) => Some(values::cause(rule, facts)),
        Rule::Number(rule) => Some(numbers::cause(rule, facts)),
        Rule::NonData(rule) => Some(non_data::cause(rule, facts)),
        Rule::Baseline(rule) => baseline::cause(rule, facts),
        Rule::Returned(rule) => Some(returned::cause(rule, facts)),
        Rule::Text(rule) => Some(text::cause(rule, facts)),
        Rule::User(rule) => user::cause(rule, facts),
        Rule::File(_) | Rule::Header(_) | Rule::Typed(_) | Rule::Column(_) | Rule::Guess(_) => None,
    }
}

/// How to put a fault right: by its root cause if that is known, or else as its rule says.
pub fn fix(rule: Rule, root_cause: Option<RootCause>) -> &'static str {
    root_cause.map_or_else(|| help(rule).fix, root_causes::fix)
}

impl CauseFacts<'_> {
    /// `3 rows`.
    fn rows(&self) -> String {
        count(self.count, "row")
    }

    /// `1 value, “x”,` or `3 values like “x”`, with `noun` for value.
    fn with_example(&self, noun: &str) -> String {
        let counted = count(self.count, noun);
        match self.example.map(quoted) {
            Some(example) => plural!(self.count, "{counted}, {example},", "{counted} like {example}"),
            None => counted,
        }
    }
}

/// `row 12`, or `row 12 of b.csv`.
impl fmt::Display for RowRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = number(self.row);
        match self.file {
            Some(file) => write!(f, "row {row} of {file}"),
            None => write!(f, "row {row}"),
        }
    }
}

/// A day in a way that cannot be read two ways: `2 January 2026`.
pub fn day(instant: Instant) -> String {
    let mut text = String::new();
    match DatePattern::new("d MMMM yyyy").map(|pattern| pattern.format(instant, &mut text)) {
        Ok(Ok(())) => text,
        _ => Value::Date(instant).to_string(),
    }
}

/// The [`day`] of a date or a datetime.
fn day_of(value: Value) -> String {
    if let Value::Date(at) | Value::Datetime(at) = value { day(at) } else { value.to_string() }
}
