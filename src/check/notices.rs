//! Gathers the facts about each file and column, and asks the rules about them.

use hashbrown::HashSet;

use super::CheckResult;
use crate::names::fold;
use crate::read::Delimiter;
use crate::rules::baseline::{self, BaselineArgs, BaselineFacts};
use crate::rules::files::{self, FileArgs, FileFacts};
use crate::rules::headers::{self, ColumnName, HeaderFacts};
use crate::rules::keys::KeyArgs;
use crate::rules::text::{self, BytePlace, LineBreaks, TextArgs};
use crate::rules::{Diagnostic, Rule};
use crate::stream::Action;

impl CheckResult {
    /// What is wrong with whole files and columns, blockers first.
    pub fn notices(&self) -> Vec<Diagnostic<'_>> {
        self.notices_as(self.plan.fixed)
    }

    /// The notices for the files themselves or, if `downloaded`, for Rowcall's copy: plain UTF-8 with no titles.
    pub(crate) fn notices_as(&self, downloaded: bool) -> Vec<Diagnostic<'_>> {
        let connector = self.stream().connector;
        let mut notices = Vec::new();
        for file in 0..self.plan.files.len() {
            let facts = self.file_facts(file);
            let facts = if downloaded { FileFacts { name: "", packing: None, titles: &[], ..facts } } else { facts };
            let of_file = (text::detect(&facts, connector.rules()).into_iter())
                .chain(files::titles(&facts, connector))
                .chain(self.role_notices(file))
                .chain(self.header_notices(file))
                .chain(files::limits(&facts, connector));
            notices.extend(of_file.map(|notice| notice.in_file(file)));
        }
        notices.extend(self.columns.iter().flat_map(|facts| facts.notices(&self.plan)));
        notices.extend(self.batch_notices());
        notices.extend(self.doubts.notices(self));
        notices.sort_by_key(|notice| notice.severity);
        notices
    }

    fn file_facts(&self, file: usize) -> FileFacts<'_> {
        let (table, span) = (&self.batch.tables[file], &self.batch.spans[file]);
        FileFacts {
            name: &table.input.name,
            bytes: table.size(),
            records: span.len() as u64,
            columns: table.layout.headers.len(),
            delimiter: if self.plan.rewrites_with(Action::Commas) { Delimiter::Comma } else { table.layout.delimiter },
            header_row: table.layout.header_row,
            titles: &table.layout.titles,
            packing: Some(&table.input.packing),
            undecoded: self.undecoded(file),
            stray_quotes: self.first_finding(Rule::StrayQuote, file).is_some(),
        }
    }

    /// The row and field of a file's first finding under `rule`.
    fn first_finding(&self, rule: Rule, file: usize) -> Option<(u32, Option<usize>)> {
        let span = &self.batch.spans[file];
        let tallies = self.findings.tallies().filter(|tally| tally.rule == rule);
        let firsts = tallies.filter_map(|tally| Some((tally.rows.first_from(span.start)?, tally.field)));
        firsts.min().filter(|(row, _)| span.contains(row))
    }

    /// Where a file first has bytes that could not be decoded, if it has any.
    pub(crate) fn undecoded(&self, file: usize) -> Option<BytePlace<'_>> {
        let layout = &self.batch.tables[file].layout;
        if std::str::from_utf8(&layout.raw_header).is_err() {
            return Some(BytePlace::Header { row: layout.header_row });
        }
        if layout.titles.iter().any(|title| title.contains(char::REPLACEMENT_CHARACTER)) {
            return Some(BytePlace::Titles);
        }
        let (row, field) = self.first_finding(Rule::NotUtf8, file)?;
        let column = field.map(|field| self.plan.fields[field].name.as_str());
        Some(BytePlace::Row { row: self.batch.row_number(row), column })
    }

    /// Whether a file is empty, a problem file, or the same as an earlier one.
    fn role_notices(&self, file: usize) -> impl Iterator<Item = Diagnostic<'_>> {
        let has_problem_file = self.plan.files.iter().any(|file| file.is_problem_file);
        let is_empty = self.batch.spans[file].is_empty() && !has_problem_file || self.batch.records() == 0;
        let is_same = self.changes.as_ref().is_some_and(|changes| changes.same_files.contains(&file));
        [
            is_empty.then(|| Diagnostic::new(FileArgs::NoRecords {})),
            self.plan.files[file].is_problem_file.then(|| files::problem_file(self.plan.has_only_problem_files())),
            is_same.then(|| Diagnostic::new(BaselineArgs::SameFile {})),
        ]
        .into_iter()
        .flatten()
    }

    fn header_notices(&self, file: usize) -> Vec<Diagnostic<'_>> {
        let (plan, headers) = (&self.plan.files[file], &self.batch.tables[file].layout.headers);
        let expected: HashSet<String> = self.stream().column_names().into_iter().collect();
        let named = |field: usize| {
            let name = self.plan.fields[field].name.as_str();
            ColumnName { field, name, expected: expected.contains(name) }
        };
        let respells = self.plan.rewrites_with(Action::MatchHeaders);
        let present = headers.iter().zip(&plan.columns).map(|(header, &field)| {
            let column = named(field);
            (if respells && fold(header) == fold(column.name) { column.name } else { header.as_str() }, column)
        });
        let absent = (0..plan.places.len()).filter(|&field| plan.places[field].is_none()).map(named);
        let lists_every_column = self.stream().lists_every_column();
        headers::detect(&HeaderFacts { present: present.collect(), absent: absent.collect(), lists_every_column })
    }

    fn batch_notices(&self) -> Vec<Diagnostic<'_>> {
        let mut notices = Vec::from_iter(self.plan.key.is_none().then(|| Diagnostic::new(KeyArgs::NoKey {})));
        for (place, field) in self.plan.fields.iter().enumerate() {
            if field.feeds_key && field.program.as_ref().is_some_and(|program| program.is_unstable()) {
                notices.push(Diagnostic::new(KeyArgs::UnstableKey { field: &field.name }).in_field(place));
            }
        }
        let multiline = self.findings.rows(|tally| tally.rule == Rule::MultilineValue);
        if let Some(first) = multiline.first_from(0).filter(|_| self.stream().connector.rules().refuses_line_breaks) {
            let breaks = LineBreaks::InBatch { rows: multiline.count(), first: self.batch.row_ref(first) };
            notices.push(Diagnostic::new(TextArgs::MultilineValue { breaks }));
        }
        if let Some((changes, earlier)) = self.changes.as_ref().zip(self.earlier()) {
            let erased = if self.stream().upserts() { 0 } else { changes.absent };
            let records = earlier.batch.records().into();
            notices.extend(baseline::detect(BaselineFacts { records, stored: changes.stored, erased }));
        }
        notices
    }
}
