//! The list for whoever owns the source: a line for each finding, in the file's own column names.

mod expected;
mod workbook;

use std::io::Write;

use serde::Deserialize;

use super::{Finding, Notice, Report, Row, refuse_garbled};
use crate::Result;
use crate::check::{CheckResult, Outcome, Rule, Severity, ValidatedRow, Visit};
use crate::read::{CsvLine, Delimiter, Progress};
use crate::rules::keys::KeyRule;
pub use workbook::MAX_WORKBOOK_FINDINGS;
use workbook::Sheet;

const HEADER: [&str; 8] = ["File", "Row", "Key", "Column", "Value", "What is wrong", "What is expected", "Effect"];

/// The kind of file that the list is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ListFormat {
    /// UTF-8 with a byte-order mark. A value that a spreadsheet would run or change gets an apostrophe in front.
    Csv,
    /// A workbook in which every value is text.
    Xlsx,
}

impl ListFormat {
    /// A workbook for a name that ends in `.xlsx`, and otherwise CSV.
    pub fn for_name(name: &str) -> Self {
        if name.to_ascii_lowercase().ends_with(".xlsx") { Self::Xlsx } else { Self::Csv }
    }
}

/// One finding, under [`HEADER`].
#[derive(Default)]
struct Line<'a> {
    file: &'a str,
    /// `None` for a finding about the whole file.
    row: Option<u64>,
    key: &'a str,
    column: &'a str,
    value: &'a str,
    fault: &'a str,
    expected: &'a str,
    effect: &'a str,
}

impl Line<'_> {
    /// The cells after the row's number.
    fn details(&self) -> [&str; 6] {
        [self.key, self.column, self.value, self.fault, self.expected, self.effect]
    }
}

/// The findings of a check, for someone who knows the file and has never seen the stream.
pub struct FindingsList<'a> {
    checked: &'a CheckResult,
}

impl<'a> FindingsList<'a> {
    /// Give it the check of the files as they are: rewrites would hide faults that the source still has.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    /// Writes every finding. A workbook is refused past [`MAX_WORKBOOK_FINDINGS`], and is never cut short.
    pub async fn write(&self, format: ListFormat, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        refuse_garbled(self.checked)?;
        let mut rows = self.checked.findings().rows(|_| true);
        rows.remove_all(self.checked.replaced());
        let rows: Vec<u32> = rows.iter().collect();
        match format {
            ListFormat::Csv => self.write_csv(&rows, out, progress).await,
            ListFormat::Xlsx => {
                let mut sheet = Sheet::new(rows.len())?;
                self.each_line(&rows, progress, &mut |line| sheet.push(line)).await?;
                sheet.save(out)
            }
        }
    }

    async fn write_csv(&self, rows: &[u32], out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        // A file with semicolons comes from a spreadsheet that expects them.
        let semicolons = self.checked.plan().files.iter().all(|file| file.delimiter == Delimiter::Semicolon);
        let mut csv = CsvLine::new(if semicolons { Delimiter::Semicolon } else { Delimiter::Comma });
        out.write_all("\u{feff}".as_bytes())?;
        HEADER.into_iter().for_each(|header| csv.push(header, false));
        csv.finish(b"\r\n", out)?;
        let mut write = |line: &Line| {
            let row = line.row.map(|row| row.to_string()).unwrap_or_default();
            [line.file, &row].into_iter().chain(line.details()).for_each(|cell| csv.push_guarded(cell));
            Ok(csv.finish(b"\r\n", out)?)
        };
        self.each_line(rows, progress, &mut write).await
    }

    /// The faults of whole files, and then those of `rows`.
    async fn each_line(
        &self,
        rows: &[u32],
        progress: &dyn Progress,
        each: &mut dyn FnMut(&Line) -> Result<()>,
    ) -> Result<()> {
        let (report, plan) = (Report::new(self.checked), self.checked.plan());
        for notice in report.notices().iter().filter(|notice| is_about_the_source(notice)) {
            each(&Line {
                file: notice.file.as_deref().unwrap_or_default(),
                column: notice.field.as_deref().unwrap_or_default(),
                fault: &notice.message,
                expected: &notice.fix,
                effect: "The file cannot be uploaded as it is",
                ..Line::default()
            })?;
        }

        let sources: Vec<Vec<usize>> = (0..plan.fields.len()).map(|field| plan.sources([field])).collect();
        let places: hashbrown::HashMap<&str, usize> =
            plan.fields.iter().map(|field| field.name.as_str()).zip(0..).collect();
        let mut describe = |row: Row, visit: Visit, validated: &ValidatedRow| {
            let cells = |field: usize| self.cells(&sources[field], visit.file, validated);
            let key = plan.key.map(|key| cells(key).1).unwrap_or_default();
            for finding in row.findings.iter().filter(|finding| !follows_from_another(finding, &row.findings)) {
                let field = finding.field.as_deref().and_then(|name| places.get(name)).copied();
                let (column, value) = field.map(cells).unwrap_or_default();
                each(&Line {
                    file: &row.file,
                    row: Some(row.row),
                    key: &key,
                    column: &column,
                    value: &value,
                    fault: &finding.message,
                    expected: &self.expected(finding, field),
                    effect: effect(row.outcome),
                })?;
            }
            Ok(())
        };
        report.describe(rows, progress, &mut describe).await
    }

    /// The headers that a file has for some columns, and their cells. Of several, each cell follows its header.
    /// A formula field is shown as the columns that it reads, since only those are in the source.
    fn cells(&self, columns: &[usize], file: usize, row: &ValidatedRow) -> (String, String) {
        let (plan, layout) = (self.checked.plan(), &self.checked.batch().tables[file].layout);
        let header = |column: usize| {
            let own = plan.files[file].places[column].and_then(|place| layout.headers.get(place));
            own.filter(|header| !header.is_empty()).unwrap_or(&plan.fields[column].name).as_str()
        };
        if let [only] = *columns {
            return (header(only).into(), row.columns.get(only).into());
        }
        let (headers, cells): (Vec<&str>, Vec<String>) = columns
            .iter()
            .map(|&column| (header(column), format!("{}: {}", header(column), row.columns.get(column))))
            .unzip();
        (headers.join(", "), cells.join(", "))
    }

    /// What the value should have been, or failing that how to put it right.
    fn expected(&self, finding: &Finding, field: Option<usize>) -> String {
        let column = field.and_then(|field| self.checked.plan().columns().get(field));
        let listed = finding.field.as_deref().filter(|_| matches!(finding.rule, Rule::User(_)));
        let expect = listed.and_then(|name| self.checked.stream().field(name)?.expect.as_ref());
        expected::expected(finding.rule, column, expect).unwrap_or_else(|| finding.fix.to_string())
    }
}

/// Whether a notice is a fault of the file, and not of the stream's set-up or of how the file is loaded.
fn is_about_the_source(notice: &Notice) -> bool {
    let is_about_set_up = matches!(notice.rule, Rule::Key(_) | Rule::Guess(_) | Rule::Baseline(_) | Rule::Returned(_));
    notice.severity == Severity::Blocker && !is_about_set_up
}

/// Whether a finding only says that a value is missing, where another says why it cannot be read.
fn follows_from_another(finding: &Finding, all: &[Finding]) -> bool {
    let is_cause = |other: &Finding| {
        matches!(other.rule, Rule::Value(_)) && other.severity == Severity::Problem && other.field == finding.field
    };
    matches!(finding.rule, Rule::Key(KeyRule::NullKey | KeyRule::NullRequired)) && all.iter().any(is_cause)
}

fn effect(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Loads => "The row loads",
        Outcome::Partial => "The row loads with a value missing",
        Outcome::Rejected | Outcome::Dropped | Outcome::Removed => "The row does not load",
    }
}
