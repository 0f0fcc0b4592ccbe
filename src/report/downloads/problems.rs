//! The problem file: every row that does not load whole, for a steward to correct in a spreadsheet.

use std::io::Write;

use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use super::{Downloads, ReadyOptions};
use crate::Result;
use crate::check::{
    Fingerprint, Outcome, Partial, ReadyShape, RowHasher, RowHashes, RowSet, RowValidator, ValidatedRow, Verdict, Visit,
};
use crate::messages::downloads::REMOVED_ROW;
use crate::names::api_name;
use crate::read::{Cells, CsvLine, Delimiter, Progress, problem_file, split_ending};
use crate::report::{Finding, Report, Row};
use crate::rules::{Code, Rule, Severity};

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
        self.refuse_damaged()?;
        let (checked, shape) = (self.checked, ReadyShape::of(self.checked));
        // A file with semicolons comes from a spreadsheet that expects them. The byte-order mark tells it the encoding.
        let semicolons = shape.layout.delimiter == Delimiter::Semicolon;
        let mut line = CsvLine::new(if semicolons { Delimiter::Semicolon } else { Delimiter::Comma });
        out.write_all("\u{feff}".as_bytes())?;
        let headers = shape.columns.iter().map(|(_, header)| *header);
        headers.chain(problem_file::COLUMNS).for_each(|header| line.push_guarded(header));
        line.finish(b"\r\n", out)?;

        let needed = self.rows_for_problems();
        checked.batch().copy(&needed, progress).await?;
        let hasher = RowHasher::new(checked.plan());
        let twins = self.twins(&hasher, &needed, progress).await?;
        let mut write = |row: Row, visit: Visit, validated: &ValidatedRow| {
            let (file, record) = (&checked.plan().files[visit.file], visit.record);
            let original = |place: usize| {
                let cell = record.cells.get(place);
                if file.is_problem_file { problem_file::unguard(cell) } else { cell }
            };
            for &(column, _) in &shape.columns {
                let value = file.places[column].map_or("", original);
                if checked.plan().fields[column].kind.is_text() {
                    line.push_guarded_text(value)
                } else {
                    line.push_guarded(value)
                }
            }

            let malformed_line = match file.malformed_line.map(original) {
                _ if checked.findings().verdict(visit.index) != Verdict::Malformed => "".into(),
                Some(kept) if !kept.is_empty() && record.cells.count() == file.width => kept.into(),
                _ => match &file.json {
                    Some(json) => json.annotation(record.cells).source().trim_start().to_owned().into(),
                    None => String::from_utf8_lossy(split_ending(record.raw).0),
                },
            };
            let mut fingerprint = self.source_fingerprint(&hasher, visit);
            fingerprint.partial = (row.outcome == Outcome::Partial).then(|| Partial {
                ready: self.ready_hash(&hasher, visit, validated.columns.cells),
                held_back: !options.include_partial,
            });
            let twin = twins.get(&fingerprint.source).filter(|_| !row.outcome.is_stored());
            fingerprint.twin = twin.copied().or(fingerprint.twin);

            let (number, code) = (row.row.to_string(), row.code.map_or("", Code::name));
            let (fields, detail) = explain(&row)?;
            [&row.file, &number, row.outcome.name(), code, &fields, &detail, &malformed_line, &fingerprint.to_string()]
                .into_iter()
                .for_each(|value| line.push_guarded(value));
            Ok(line.finish(b"\r\n", out)?)
        };
        let is_problem = |&row: &u32| checked.outcome(row) != Outcome::Loads && !checked.replaced().contains(row);
        let rows: Vec<u32> = needed.into_iter().filter(is_problem).collect();
        let written = Report::new(checked).describe(&rows, progress, &mut write).await;
        checked.batch().drop_copies();
        written
    }

    /// The rows that the problem file is made from, in order: those that do not load whole, and their rivals for a key.
    pub(super) fn rows_for_problems(&self) -> Vec<u32> {
        let (findings, collisions) = (self.checked.findings(), self.checked.collisions());
        let mut rows: RowSet = collisions.groups.iter().flat_map(|group| collisions.members(group)).copied().collect();
        findings.for_each_problem(|row, _| rows.insert(row));
        rows.iter().collect()
    }

    /// Where a row came from. One that has been returned before keeps what it says of its source.
    fn source_fingerprint(&self, hasher: &RowHasher, Visit { file, record, .. }: Visit) -> Fingerprint {
        let own = self.checked.batch().tables[file].layout.own_columns;
        let Some(own) = own else {
            return Fingerprint { source: hasher.whole(file, record.cells), ..Fingerprint::default() };
        };
        let values = hasher.returned(file, record.cells, own.first);
        match own.fingerprint.and_then(|place| Fingerprint::parse(record.cells.get(place))) {
            Some(own) => Fingerprint { previous: Some(own.identify(values)), ..own },
            None => Fingerprint { source: values, ..Fingerprint::default() },
        }
    }

    /// The hash of a row as the ready file has it, given its `rewritten` cells.
    fn ready_hash(&self, hasher: &RowHasher, visit: Visit, rewritten: Cells) -> u64 {
        hasher.values(visit.file, rewritten.iter().take(self.checked.plan().files[visit.file].columns.len()))
    }

    /// Maps the source hash of each row that is not stored to that of an identical row that is, before or after rewrites.
    /// Only duplicates and removed rows can have such a twin.
    ///
    /// The same read settles which groups of duplicates are identical, which would otherwise take two more.
    async fn twins(&self, hasher: &RowHasher, needed: &[u32], progress: &dyn Progress) -> Result<HashMap<u64, u64>> {
        let (checked, collisions) = (self.checked, self.checked.collisions());
        let mut rows: Vec<u32> = match checked.summary().removed {
            0 => needed.iter().copied().filter(|&row| collisions.of(row).is_some()).collect(),
            _ => (0..checked.batch().records()).collect(),
        };
        rows.retain(|&row| !checked.replaced().contains(row));

        let (mut validator, mut members) = (RowValidator::new(checked.plan()), RowHashes::default());
        let (mut stored, mut lost) = (Vec::new(), HashSet::new());
        let mut hash = |visit: Visit| {
            let (source, columns) = (self.source_fingerprint(hasher, visit).source, validator.columns(visit));
            if collisions.of(visit.index).is_some() {
                members.push(visit.index, columns);
            }
            match checked.outcome(visit.index).is_stored() {
                true => stored.push([source, self.ready_hash(hasher, visit, columns.cells)]),
                false => _ = lost.insert(source),
            }
            Ok(())
        };
        checked.batch().visit(&rows, progress, &mut hash).await?;
        collisions.groups.iter().for_each(|group| collisions.compare(group, &|one, other| members.same(one, other)));

        let mut twins = HashMap::new();
        for hashes @ [source, _] in stored {
            twins.extend(hashes.into_iter().filter(|hash| lost.contains(hash)).map(|hash| (hash, source)));
        }
        Ok(twins)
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
    let error_message = if messages.is_empty() { REMOVED_ROW.into() } else { messages.join(" ") };
    Ok((
        fields.join(","),
        serde_json::to_string(&DetailedError {
            error_message,
            additional_info: AdditionalInfo { transformation_errors },
        })?,
    ))
}
