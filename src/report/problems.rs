//! The problem file: every row that the ready file leaves out, for a steward to correct in a spreadsheet.

use std::io::Write;

use hashbrown::HashSet;
use serde::Serialize;

use super::{Downloads, Finding, ReadyOptions, Report, Row};
use crate::check::{Code, Rule, Severity, ValidatedRow, Verdict, Visit};
use crate::names::api_name;
use crate::read::CsvLine;
use crate::read::{Delimiter, Progress, problem_file, split_ending};
use crate::{Error, Result};

/// The shape of the Problem Records object's `detailed_error__c`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DetailedError {
    error_message: String,
    additional_info: AdditionalInfo,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AdditionalInfo {
    transformation_errors: Vec<FieldError>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FieldError {
    field_name: String,
    error_message: String,
}

impl Downloads<'_> {
    /// Writes the problem file. Its values are the file's own, before any rewrite.
    pub async fn write_problems(
        &self,
        options: ReadyOptions,
        out: &mut dyn Write,
        progress: &dyn Progress,
    ) -> Result<()> {
        if let Some(reason) = self.undecoded_refusal() {
            return Err(Error::Refused(reason));
        }
        // A file with semicolons comes from a spreadsheet that expects them. The byte-order mark tells it the encoding.
        let semicolons = self.checked.batch().tables[self.model_file()].layout.delimiter == Delimiter::Semicolon;
        let mut line = CsvLine::new(if semicolons { Delimiter::Semicolon } else { Delimiter::Comma });
        out.write_all("\u{feff}".as_bytes())?;
        let columns = self.download_columns();
        columns
            .iter()
            .map(|(_, header)| *header)
            .chain(problem_file::COLUMNS)
            .for_each(|header| line.push_guarded(header));
        line.finish(b"\r\n", out)?;

        let mut write = |row: Row, visit: Visit, _: &ValidatedRow| {
            let (file, record) = (&self.checked.plan().files[visit.file], visit.record);
            let original = |place: usize| {
                if file.is_problem_file {
                    problem_file::unguard(record.cells.get(place))
                } else {
                    record.cells.get(place)
                }
            };
            columns.iter().for_each(|&(column, _)| line.push_guarded(file.places[column].map_or("", original)));

            let malformed_line = match file.malformed_line.map(original) {
                _ if self.checked.findings().verdict(visit.index) != Verdict::Malformed => "".into(),
                Some(kept) if !kept.is_empty() && record.cells.count() == file.width => kept.into(),
                _ => String::from_utf8_lossy(split_ending(record.raw).0),
            };
            let (number, code) = (row.row.to_string(), row.code.map_or("", Code::name));
            let (fields, detail) = explain(&row)?;
            [&row.file, &number, row.outcome.name(), code, &fields, &detail, &malformed_line]
                .into_iter()
                .for_each(|value| line.push_guarded(value));
            Ok(line.finish(b"\r\n", out)?)
        };
        let rows: Vec<u32> = (0..self.checked.batch().records()).filter(|&row| !self.is_ready(row, options)).collect();
        Report::new(self.checked).describe(&rows, progress, &mut write).await
    }
}

/// A row's `error_fields__c` and `detailed_error__c`.
fn explain(row: &Row) -> std::io::Result<(String, String)> {
    let problems = || row.findings.iter().filter(|finding| finding.severity == Severity::Problem);
    let field_name = |finding: &Finding| finding.field.as_ref().map(|name| api_name(name).to_lowercase());
    let mut named = HashSet::new();
    let fields: Vec<String> = problems().filter_map(field_name).filter(|name| named.insert(name.clone())).collect();

    let field_error = |finding: &Finding| {
        let prefix = if finding.rule == Rule::BadDate { "INVALID_DATE_FORMAT: " } else { "" };
        Some(FieldError { field_name: field_name(finding)?, error_message: format!("{prefix}{}", finding.message) })
    };
    let transformation_errors = problems()
        .filter(|finding| finding.rule.info().code == Some(Code::Transform))
        .filter_map(field_error)
        .collect();
    let messages: Vec<&str> = problems().map(|finding| finding.message.as_str()).collect();
    let error_message = if messages.is_empty() {
        "One of the stream's rewrites leaves this row out.".into()
    } else {
        messages.join(" ")
    };
    Ok((
        fields.join(","),
        serde_json::to_string(&DetailedError {
            error_message,
            additional_info: AdditionalInfo { transformation_errors },
        })?,
    ))
}
