//! The counts, and the sentences that go with them.

use super::Report;
use super::{Column, FileInfo, Overview, Remark, Status};
use crate::check::{Severity, Summary};
use crate::formula::unadvised_character;
use crate::messages::{self, DecisionFacts, RemarkArgs};
use crate::read::json::JsonForm;
use crate::rules::Rule;
use crate::stream::Allowance;
use crate::value::FieldType;

impl Overview {
    /// Whether any notice or cause is a warning.
    pub fn has_warnings(&self) -> bool {
        let severities =
            self.notices.iter().map(|notice| notice.severity).chain(self.causes.iter().map(|cause| cause.severity));
        severities.into_iter().any(|severity| severity == Severity::Warning)
    }
}

impl Report<'_> {
    /// Everything about the check but its rows.
    pub fn overview(&self) -> Overview {
        let (summary, notices, mut causes) = (self.checked.summary(), self.notices(), self.causes());
        // Where line breaks block the upload, that notice stands for their rows.
        if notices.iter().any(|notice| notice.rule == Rule::MultilineValue) {
            causes.retain(|cause| cause.rule != Rule::MultilineValue);
        }
        let status = match () {
            () if notices.iter().any(|notice| notice.severity == Severity::Blocker) => Status::Blocked,
            () if summary.loads < summary.records => Status::Problems,
            () if !notices.is_empty() || !causes.is_empty() => Status::Warnings,
            () => Status::Clean,
        };
        let files = self.checked.batch().tables.iter().zip(&self.checked.batch().spans).map(|(table, span)| FileInfo {
            name: table.input.name.clone(),
            bytes: table.size(),
            records: span.len() as u64,
            delimiter: table.layout.delimiter,
            header_row: table.layout.header_row,
            packing: table.input.packing.clone(),
            is_problem_file: table.layout.is_problem_file,
        });
        let columns = self.checked.plan().fields.iter().enumerate().map(|(index, field)| Column {
            name: field.name.clone(),
            kind: field.kind,
            is_formula: field.program.is_some(),
            is_typed_date: field.stored_as.is_some_and(FieldType::is_temporal),
            is_key: self.checked.plan().key == Some(index),
        });
        let blockers = notices.iter().filter(|notice| notice.severity == Severity::Blocker);
        let warnings = (notices.iter().map(|notice| (notice.severity, notice.fails)))
            .chain(causes.iter().map(|cause| (cause.severity, cause.fails)))
            .filter(|&(severity, _)| severity == Severity::Warning);
        let ingests = self.checked.stream().connector.rules().ingests;
        let facts = DecisionFacts {
            summary: &summary,
            ingests,
            blockers: blockers.map(|notice| (notice.rule, notice.message.as_str())).collect(),
            warnings: warnings.clone().count() as u64,
            failing: warnings.filter(|&(_, fails)| fails).count() as u64,
        };
        let earlier = self.against();
        let is_mass_erasure = notices.iter().any(|notice| notice.rule == Rule::MassErasure);
        let erased = earlier.as_ref().filter(|_| is_mass_erasure).map_or(0, |against| against.disappearing);
        Overview {
            status,
            decision: messages::decision(&facts),
            passes: self.passes(status, &summary, facts.failing),
            headline: messages::headline(&summary, self.checked.stream().problem_object().as_deref(), erased),
            remarks: self.remarks(&summary),
            ingests,
            summary,
            earlier,
            notices,
            causes,
            files: files.collect(),
            columns: columns.collect(),
        }
    }

    fn passes(&self, status: Status, summary: &Summary, failing: u64) -> bool {
        let allowed = self.checked.stream().limits.max_problems.unwrap_or(Allowance::Rows(0));
        status != Status::Blocked && failing == 0 && allowed.covers(summary.records - summary.loads, summary.records)
    }

    fn remarks(&self, summary: &Summary) -> Vec<Remark> {
        let (stream, changes) = (self.checked.stream(), self.checked.changes());
        let some = |rows: u64| (rows > 0).then_some(rows);
        let odd_formula = stream.fields.iter().find_map(|field| {
            Some(RemarkArgs::FormulaCharacter(&field.name, unadvised_character(field.formula.as_ref()?)?.0))
        });
        let edits = || self.checked.batch().tables.iter().flat_map(|table| table.input.edits());
        let left_out = self.checked.batch().left_out_by_hand();
        let is_streamed = stream.connector.rules().max_request_bytes.is_some();
        let mut forms = self.checked.batch().tables.iter().filter_map(|table| Some(table.input.packing.json()?.form));
        let breaks = |rule| self.checked.findings().tallies().any(|tally| tally.rule == rule);
        let is_guessed = !stream.lists_every_column() || stream.fields.iter().any(|field| field.guessed);
        let remarks = [
            (is_streamed && forms.any(|form| form != JsonForm::Request)).then_some(RemarkArgs::NoRequest),
            (breaks(Rule::JsonType) || breaks(Rule::MissingField)).then_some(RemarkArgs::WholeRequests),
            (breaks(Rule::MissingField) && is_guessed).then_some(RemarkArgs::GuessedSchema),
            some(edits().count() as u64).map(RemarkArgs::Edited),
            stream.primary_key.as_deref().filter(|_| stream.key_guessed).map(RemarkArgs::GuessedKey),
            odd_formula,
            (!stream.connector.rules().ingests && summary.loads < summary.records).then_some(RemarkArgs::NotIngested),
            (summary.problem_records > 0 && stream.connector.rules().may_not_log).then_some(RemarkArgs::MayNotBeLogged),
            some(summary.empty_lines.saturating_sub(left_out)).map(RemarkArgs::EmptyLines),
            some(summary.removed).map(RemarkArgs::Removed),
            some(summary.replaced).map(RemarkArgs::Replaced),
            changes.filter(|changes| changes.is_export).map(|changes| RemarkArgs::WholeExport(changes.stored)),
            changes
                .filter(|_| stream.refresh.is_none())
                .and_then(|changes| some(changes.absent))
                .map(RemarkArgs::UnknownRefresh),
        ];
        remarks
            .into_iter()
            .flatten()
            .map(messages::remark)
            .map(|(message, evidence)| Remark { message, evidence })
            .collect()
    }
}
