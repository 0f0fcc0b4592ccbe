//! Changes that Rowcall makes to the download, for what Data 360 cannot repair as it ingests a file.
//!
//! They are a closed list and hold no code, since a stream may come from a stranger's link.

mod decimal_marks;
mod hour;
pub(crate) mod non_data;
mod rename;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use decimal_marks::{DecimalMark, Spelling};
pub(crate) use hour::HourPlace;

use crate::words::{list, quoted};

/// One change to the download. The user's own file is never changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Rewrite {
    /// What to do.
    #[serde(rename = "do")]
    pub action: Action,
    /// The column, for an action on values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The pattern to read, for `date-pattern`. The header in the file, for `rename`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// Which values it may change, for `decimal-point` and `decimal-comma`. Left out, all that it recognises.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only: Option<Only>,
    /// The values to empty, for `blank`. The values to replace, each with its replacement, for `map`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub values: Option<Values>,
}

/// Whole values that a [`Rewrite`] looks for. They must match exactly, in case and padding too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged, expecting = "it should be a list of texts, or an object whose values are texts")]
pub enum Values {
    /// For `blank`.
    List(Vec<String>),
    /// For `map`.
    Map(#[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, string>"))] BTreeMap<String, String>),
}

impl Values {
    /// Each value, and what it becomes.
    pub fn replacements(&self) -> Vec<(&str, &str)> {
        match self {
            Self::List(values) => values.iter().map(|value| (value.as_str(), "")).collect(),
            Self::Map(values) => values.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect(),
        }
    }
}

/// The values that a [`Rewrite`] is limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Only {
    /// Those that do not convert as they are.
    Failing,
}

/// What a [`Rewrite`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Strips white space from both ends of a value.
    Trim,
    /// Turns line breaks in a value into a space.
    JoinLines,
    /// Turns `1.00`, `Y`, `no` and the like into `true` and `false`.
    Flags,
    /// Turns `$1,234.50` into `1234.50`.
    DecimalPoint,
    /// Turns `1.234,50 €` into `1234.50`.
    DecimalComma,
    /// Turns 24:00 into 00:00 of the next day.
    Midnight,
    /// Writes dates that miss the field's pattern, and fit another, in the field's.
    DatePattern,
    /// Turns the id `1001.0` into `1001`.
    WholeIds,
    /// Strips NUL and the like from a value.
    StripControls,
    /// Strips the apostrophe that a problem file puts before a value such as `-5` or `007`.
    StripGuards,
    /// Empties the listed values.
    Blank,
    /// Replaces the listed values with others, once.
    Map,
    /// Takes the column with another header for this one, and gives the download the stream's header.
    Rename,
    /// Keeps one of each set of rows that are the same in every column.
    DropCopies,
    /// Leaves out totals and report footers.
    DropTotals,
    /// Leaves out repeated headers, rulers and rows of units.
    DropNonData,
    /// Leaves out a second table, with its title and header.
    DropSecondTable,
    /// Leaves out rows of bare delimiters.
    DropBlankRows,
    /// Leaves out the delimiter that ends each row of a file, and not its header.
    DropTrailingDelimiter,
    /// Leaves out what stands above the header.
    DropTitles,
    /// Spells the headers as the stream does.
    MatchHeaders,
    /// Separates values by commas, and quotes as RFC 4180 says.
    Commas,
    /// Writes the strings, numbers and booleans of JSON records in the JSON types of their fields.
    JsonTypes,
}

impl Action {
    /// Whether it changes the values of one column.
    pub fn changes_values(self) -> bool {
        use Action::*;
        matches!(
            self,
            Trim | JoinLines
                | Flags
                | DecimalPoint
                | DecimalComma
                | Midnight
                | DatePattern
                | WholeIds
                | StripControls
                | StripGuards
                | Blank
                | Map
        )
    }

    /// Whether it is about one column, and so needs a `field`.
    pub(super) fn needs_field(self) -> bool {
        self.changes_values() || self == Self::Rename
    }

    /// The decimal mark that it reads numbers with, if it reads numbers.
    pub(crate) fn decimal_mark(self) -> Option<DecimalMark> {
        match self {
            Self::DecimalPoint => Some(DecimalMark::Point),
            Self::DecimalComma => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

impl Rewrite {
    /// A rewrite of whole rows, or of the file's shape.
    pub fn of_file(action: Action) -> Self {
        Self { action, field: None, from: None, only: None, values: None }
    }

    /// A rewrite of one column's values.
    pub fn of_field(action: Action, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..Self::of_file(action) }
    }

    /// The rewrite that empties these values of a column.
    pub fn blank(field: &str, values: Vec<String>) -> Self {
        Self { values: Some(Values::List(values)), ..Self::of_field(Action::Blank, field) }
    }

    /// The rewrite that replaces these values of a column.
    pub fn map(field: &str, values: BTreeMap<String, String>) -> Self {
        Self { values: Some(Values::Map(values)), ..Self::of_field(Action::Map, field) }
    }

    /// The rewrite that takes the column headed `header` for the stream's `field`.
    pub fn rename(header: &str, field: &str) -> Self {
        Self { from: Some(header.to_owned()), ..Self::of_field(Action::Rename, field) }
    }

    /// The rewrite that reads a column's numbers with this decimal mark.
    pub(crate) fn of_numbers(mark: DecimalMark, field: &str) -> Self {
        Self::of_field(if mark == DecimalMark::Point { Action::DecimalPoint } else { Action::DecimalComma }, field)
    }

    /// The same rewrite, for only the values that do not convert as they are.
    pub fn only_failing(self) -> Self {
        Self { only: Some(Only::Failing), ..self }
    }

    /// What it does, as a short instruction.
    pub fn describe(&self) -> String {
        let field = quoted(self.field.as_deref().unwrap_or_default());
        let from = self.from.as_deref().unwrap_or_default();
        let replacements = self.values.iter().flat_map(Values::replacements);
        let values = if self.only.is_some() { format!("only the failing values of {field}") } else { field.clone() };
        match self.action {
            Action::Trim => format!("Strip the spaces around {field}"),
            Action::JoinLines => format!("Turn line breaks in {field} into spaces"),
            Action::Flags => format!("Write {field} as true and false"),
            Action::DecimalPoint => format!("Write {values} as plain numbers, reading 1,234.50 as 1234.50"),
            Action::DecimalComma => format!("Write {values} as plain numbers, reading 1.234,50 as 1234.50"),
            Action::Midnight => format!("Write 24:00 in {field} as 00:00 of the next day"),
            Action::DatePattern => format!("Convert dates in {field} that are written {from}"),
            Action::WholeIds => format!("Write ids in {field} such as 1001.0 as 1001"),
            Action::StripControls => format!("Strip control characters from {field}"),
            Action::StripGuards => format!("Strip the guard apostrophes from {field}"),
            Action::Blank => {
                format!("Write {} in {field} as empty", list(replacements.map(|(value, _)| quoted(value))))
            }
            Action::Map => {
                let pairs = replacements.map(|(from, to)| format!("{} as {}", quoted(from), quoted(to)));
                format!("In {field}, write {}", list(pairs))
            }
            Action::Rename => format!("Take the column {} for {field}, and give it that header", quoted(from)),
            Action::DropCopies => "Keep one of each set of identical rows".into(),
            Action::DropTotals => "Leave out totals and report footers".into(),
            Action::DropNonData => "Leave out repeated headers, rulers and rows of units".into(),
            Action::DropSecondTable => "Leave out the second table".into(),
            Action::DropBlankRows => "Leave out rows with no values".into(),
            Action::DropTrailingDelimiter => "Leave out the delimiter at the end of every row".into(),
            Action::DropTitles => "Leave out the rows above the header".into(),
            Action::MatchHeaders => "Spell the headers as the stream does".into(),
            Action::Commas => "Separate values by commas, quoted as RFC 4180 says".into(),
            Action::JsonTypes => "Write every value in the JSON type of its field".into(),
        }
    }
}
