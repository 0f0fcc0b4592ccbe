//! What a report says, as data. The JSON report, the text report and the page all show these.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::check::{Change, Code, Outcome, Rule, Severity, Summary};
use crate::evidence::Evidence;
use crate::read::{Delimiter, Packing};
use crate::value::FieldType;

/// Everything about a check but its rows.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    /// Whether anything needs a look.
    pub status: Status,
    /// What to do, in one sentence: `12 rows would be lost, and 23 would load with a value missing`.
    pub decision: String,
    /// Whether `rowcall check` with no options would exit 0: nothing blocks, and the stream's limits and rules hold.
    pub passes: bool,
    /// The counts as one sentence: `48,184 rows: 48,155 load, 29 go to PR_Runways`.
    pub headline: String,
    /// Sentences that qualify the headline, each with its evidence.
    pub remarks: Vec<Remark>,
    /// Whether the stream has a Refresh History and a Problem Records object. A direct-access stream has neither.
    pub ingests: bool,
    /// The counts.
    pub summary: Summary,
    /// What the batch does to an earlier load, if it was compared with one.
    pub earlier: Option<Against>,
    /// What is wrong with a whole file or column, blockers first.
    pub notices: Vec<Notice>,
    /// What is wrong with rows, problems first and then by size.
    pub causes: Vec<Cause>,
    /// How each file was read.
    pub files: Vec<FileInfo>,
    /// The columns of the files, then the formula fields. A row's cells are in this order.
    pub columns: Vec<Column>,
}

/// Whether anything needs a look, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every row loads, and there is no warning or notice. Only this is shown in green.
    Clean,
    /// Every row loads, but something looks wrong.
    Warnings,
    /// Some row does not load whole.
    Problems,
    /// The file must change before upload.
    Blocked,
}

/// A sentence about the counts.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remark {
    /// The sentence.
    pub message: String,
    /// How sure it is.
    pub evidence: Evidence,
}

/// What a batch does to the rows that an earlier load stored.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Against {
    /// Rows that the lake object holds.
    pub stored: u64,
    /// Whether that is known from an export of the lake object, which does not tell of repaired rows.
    pub exported: bool,
    /// Rows whose key is not stored.
    pub new: u64,
    /// Rows that replace a stored one.
    pub updated: u64,
    /// Rows that are ignored, since their Record Modified is not newer.
    pub stale: u64,
    /// Rows that are stored a second time, since their event moved to another day.
    pub doubled: u64,
    /// Rows among the above that were problem rows in the earlier file and now load whole.
    pub repaired: u64,
    /// Stored rows that a full refresh would erase.
    pub disappearing: u64,
}

/// Something about a whole file or column.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    /// The rule.
    pub rule: Rule,
    /// `blocker` or `warning`.
    pub severity: Severity,
    /// What is wrong. It may quote cells.
    pub message: String,
    /// How sure the rule is here.
    pub evidence: Evidence,
    /// How to put it right.
    pub fix: Cow<'static, str>,
    /// The file, if it is about one.
    pub file: Option<String>,
    /// The field, if it is about one.
    pub field: Option<String>,
    /// Whether it is the stream's own rule, and says nothing of Data 360. Its evidence then means nothing.
    pub is_own_rule: bool,
    /// Whether the stream's `rules` make this warning fail the check.
    pub fails: bool,
    /// The facts that the message was made from.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, unknown>"))]
    pub args: serde_json::Value,
}

/// All the findings of one rule in one field.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    /// The rule. With `field`, it makes the [`Filter`] for these rows.
    pub rule: Rule,
    /// The field, unless the rule is about whole rows.
    pub field: Option<String>,
    /// `problem` or `warning`.
    pub severity: Severity,
    /// The code that the rule gives under this stream.
    pub code: Option<Code>,
    /// How many rows have it. A row can have several causes.
    pub count: u64,
    /// What is wrong, without the field's name: `2,922 values like “0.00” are not true or false`.
    pub message: String,
    /// The least sure evidence among its findings.
    pub evidence: Evidence,
    /// Whether it is the stream's own rule, and says nothing of Data 360. Its evidence then means nothing.
    pub is_own_rule: bool,
    /// Whether the stream's `rules` make this warning fail the check.
    pub fails: bool,
    /// How to put it right.
    pub fix: String,
}

/// How a file was read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FileInfo {
    /// Its name.
    pub name: String,
    /// The size of its text.
    pub bytes: u64,
    /// How many records it has.
    pub records: u64,
    /// What separates its values.
    pub delimiter: Delimiter,
    /// Its header's row.
    pub header_row: u64,
    /// What had to be undone to read it.
    pub packing: Packing,
    /// Whether it is one of Rowcall's problem files.
    pub is_problem_file: bool,
}

/// A column or a formula field.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Column {
    /// Its name in the stream.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// Whether a formula makes it.
    pub is_formula: bool,
    /// Whether it is the key.
    pub is_key: bool,
    /// Whether the file stores it as a date or a time, so that no pattern applies.
    pub is_typed_date: bool,
}

/// One row and its findings.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// Its file's name.
    pub file: String,
    /// Its number in a spreadsheet.
    pub row: u64,
    /// The physical line where it starts.
    pub line: u64,
    /// Where it ends up.
    pub outcome: Outcome,
    /// Its code in the Problem Records object.
    pub code: Option<Code>,
    /// Everything found, the most severe first.
    pub findings: Vec<Finding>,
    /// The rows that share its key, if any do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// What it does to an earlier load.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
}

/// One thing that is wrong with a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The rule.
    pub rule: Rule,
    /// `problem` or `warning`.
    pub severity: Severity,
    /// The field, unless the finding is about the whole row.
    pub field: Option<String>,
    /// The value at fault.
    pub value: Option<String>,
    /// What is wrong, as a plain sentence.
    pub message: String,
    /// How to put it right.
    pub fix: Cow<'static, str>,
    /// How sure the rule is in this case.
    pub evidence: Evidence,
    /// The facts that the message was made from. Only the JSON report has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, unknown>"))]
    pub args: Option<serde_json::Value>,
}

/// The rows that share one key.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Group {
    /// The group's number, from 1, in the order of first rows.
    pub id: u32,
    /// How many rows it has.
    pub size: u32,
    /// Whether its rows are the same in every column. Otherwise they conflict.
    pub identical: bool,
    /// Whether this row is the one that survives.
    pub survives: bool,
}

/// A row that illustrates a cause.
#[derive(Clone, Debug)]
pub struct Example {
    /// `row 12`, with its file's name if there are several.
    pub place: String,
    /// Its key, unless that is null.
    pub key: Option<String>,
    /// Its finding.
    pub message: String,
}

/// A row as the grid shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct GridRow {
    /// Its outcome and findings.
    pub verdict: Row,
    /// A value for each of [`Overview::columns`]. Very long ones are cut short, and end in `…`.
    pub cells: Vec<String>,
    /// The values of a malformed row that have no column.
    pub surplus: Vec<String>,
    /// The columns in which it differs from the survivor of its group; in the survivor, from the runner-up.
    pub differs: Vec<usize>,
    /// Where it is, for editing it.
    pub place: super::RowPlace,
    /// The columns that were edited by hand, if the row was.
    pub edited: Option<Vec<usize>>,
}
