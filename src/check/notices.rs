//! Gathers the facts about each file and column, and asks the rules about them.

use hashbrown::HashMap;

use super::{Change, CheckResult, ColumnFacts, ReadyShape, RowSet};
use crate::rules::baseline::{self, BaselineArgs, BaselineFacts};
use crate::rules::files::{self, FileArgs, FileFacts};
use crate::rules::headers::{self, ColumnName, HeaderFacts};
use crate::rules::keys::KeyArgs;
use crate::rules::text::{self, BytePlace, LineBreaks, TextArgs};
use crate::rules::{Diagnostic, Rule, json, schema, user};
use crate::sort;

/// What depends on the choice of the ready file's rows.
pub struct ReadyFacts<'a> {
    /// Whether a row is in it.
    pub has: &'a dyn Fn(u32) -> bool,
    pub records: u64,
    pub bytes: u64,
}

impl CheckResult {
    /// What is wrong with whole files and columns, blockers first. The fixed version is checked as its ready file.
    pub fn notices(&self) -> Vec<Diagnostic<'_>> {
        if self.plan.fixed {
            let (records, all) = (self.summary().added, u64::from(self.batch.records()));
            let size: u64 = self.batch.tables.iter().map(|table| table.input.saved_size()).sum();
            let bytes = (u128::from(size) * u128::from(records) / u128::from(all.max(1))) as u64;
            return self.ready_notices(&ReadyFacts { has: &|row| self.outcome(row).is_stored(), records, bytes });
        }
        let (connector, mut notices) = (self.stream().connector, Vec::new());
        for file in 0..self.plan.files.len() {
            let facts = self.file_facts(file);
            let of_file = (text::encoding_notice(&facts, connector.rules()).into_iter())
                .chain(files::titles(&facts, connector))
                .chain(facts.packing.and_then(json::syntax))
                .chain(facts.packing.into_iter().flat_map(files::left_unread))
                .chain(self.role_notices(file))
                .chain(self.header_notices(file))
                .chain(files::limits(&facts, connector));
            notices.extend(of_file.map(|notice| notice.in_file(file)));
        }
        notices.extend(files::too_many_files(self.plan.files.len() as u64, connector));
        self.with_batch_notices(notices, None)
    }

    /// The notices for the ready file: one file in plain UTF-8, with no titles, under a name that any connector takes.
    pub(crate) fn ready_notices(&self, ready: &ReadyFacts) -> Vec<Diagnostic<'_>> {
        let (connector, shape, mut notices) = (self.stream().connector, ReadyShape::of(self), Vec::new());
        for file in 0..self.plan.files.len() {
            // Only the model file's header is written, and a file with no rows adds nothing.
            let carries_over = |notice: &Diagnostic| match notice.rule() {
                Rule::HeaderMismatch => file == shape.model,
                Rule::NoRecords => self.batch.records() == 0,
                _ => true,
            };
            let of_file = (text::damage_notice(&self.file_facts(file), connector.rules()).into_iter())
                .chain(files::left_unread(&self.batch.tables[file].input.packing))
                .chain(self.role_notices(file))
                .chain(self.header_notices(file));
            notices.extend(of_file.filter(carries_over).map(|notice| notice.in_file(file)));
        }
        let is_copied = |row: u32| (ready.has)(row) && shape.copies[self.batch.file_of(row)];
        let facts = FileFacts {
            bytes: ready.bytes,
            records: ready.records,
            format: self.format(),
            delimiter: shape.delimiter,
            stray_quotes: self.findings.rows(|tally| tally.rule == Rule::StrayQuote).iter().any(is_copied),
            ..FileFacts::default()
        };
        notices.extend(files::limits(&facts, connector));
        self.with_batch_notices(notices, Some(ready.has))
    }

    /// Adds the notices about columns and about the batch, and sorts. If only some rows are `sent`, only they count.
    fn with_batch_notices<'a>(
        &'a self,
        mut notices: Vec<Diagnostic<'a>>,
        sent: Option<&dyn Fn(u32) -> bool>,
    ) -> Vec<Diagnostic<'a>> {
        notices.extend(self.field_notices());
        notices.extend(ColumnFacts::notices(&self.columns, &self.plan));
        notices
            .extend(self.stream().limits.min_rows.and_then(|least| user::too_few_rows(self.summary().records, least)));
        notices.extend(self.key_notices());
        notices.extend(self.line_break_notice(sent));
        notices.extend(self.baseline_notice(sent.unwrap_or(&|_| true)));
        notices.extend(self.non_data.notices(self));
        notices.extend(self.doubts.notices(self));
        notices.retain(|notice| !self.plan.rule_settings.is_off(notice.rule()));
        sort::by_key(&mut notices, |notice| notice.severity);
        notices
    }

    fn file_facts(&self, file: usize) -> FileFacts<'_> {
        let (table, span) = (&self.batch.tables[file], &self.batch.spans[file]);
        FileFacts {
            name: &table.input.name,
            bytes: table.input.saved_size(),
            records: span.len() as u64,
            format: table.input.packing.format(),
            request_bytes: table.input.packing.json().map_or(0, |json| json.request_bytes),
            delimiter: table.layout.delimiter,
            header_row: table.layout.header_row,
            titles: &table.layout.titles,
            packing: Some(&table.input.packing),
            undecoded: self.undecoded(file),
            stray_quotes: self.first_finding(Rule::StrayQuote, file).is_some(),
        }
    }

    /// The notice about the first file whose text is not what its bytes mean. Nothing may be written from such a file.
    pub(crate) fn damaged_text(&self) -> Option<Diagnostic<'_>> {
        let damage =
            |file| Some(text::damage_notice(&self.file_facts(file), self.stream().connector.rules())?.in_file(file));
        (0..self.plan.files.len()).find_map(damage)
    }

    /// The row and field of a file's first finding under `rule`.
    fn first_finding(&self, rule: Rule, file: usize) -> Option<(u32, Option<usize>)> {
        let span = &self.batch.spans[file];
        let tallies = self.findings.tallies().filter(|tally| tally.rule == rule);
        let firsts = tallies.filter_map(|tally| Some((tally.rows.first_from(span.start)?, tally.field)));
        firsts.min().filter(|(row, _)| span.contains(row))
    }

    /// Where a file first has bytes that could not be decoded, if it has any.
    fn undecoded(&self, file: usize) -> Option<BytePlace<'_>> {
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
            self.plan.files[file]
                .is_problem_file
                .then(|| files::problem_file(self.plan.has_only_problem_files(), self.format())),
            is_same.then(|| Diagnostic::new(BaselineArgs::SameFile {})),
        ]
        .into_iter()
        .flatten()
    }

    fn header_notices(&self, file: usize) -> Vec<Diagnostic<'_>> {
        let (plan, headers) = (&self.plan.files[file], &self.batch.tables[file].layout.headers);
        let lists_every_column = self.stream().lists_every_column();
        let expected: HashMap<String, usize> = self.stream().column_names().into_iter().zip(0..).collect();
        let named = |field: usize| {
            let name = self.plan.fields[field].name.as_str();
            let listed = expected.get(name).copied();
            let position = plan.places[field].or(listed.filter(|_| lists_every_column));
            ColumnName { field, name, expected: listed.is_some(), position }
        };
        let present = headers.iter().zip(&plan.columns).map(|(header, &field)| {
            (self.plan.header_after_rewrites(header, &self.plan.fields[field].name), named(field))
        });
        let absent = (0..plan.places.len()).filter(|&field| plan.places[field].is_none()).map(named);
        headers::detect(&HeaderFacts { present: present.collect(), absent: absent.collect(), lists_every_column })
    }

    /// Whether the stream can have so many fields, and its schema their names.
    fn field_notices(&self) -> Vec<Diagnostic<'_>> {
        let (connector, columns) = (self.stream().connector, self.plan.columns());
        let types = Vec::from_iter(self.plan.fields.iter().map(|field| field.kind));
        let mut notices = Vec::from_iter(files::too_many_fields(&types, columns.len(), connector));
        if connector.rules().has_schema {
            let names = Vec::from_iter(columns.iter().map(|column| column.name.as_str()));
            notices.extend(schema::faults(&names).into_iter().map(Diagnostic::new));
        }
        notices
    }

    fn key_notices(&self) -> Vec<Diagnostic<'_>> {
        let mut notices = Vec::from_iter(self.plan.key.is_none().then(|| Diagnostic::new(KeyArgs::NoKey {})));
        // A full refresh keeps no stored row for the key to miss.
        for (place, field) in self.plan.fields.iter().enumerate().filter(|_| self.stream().upserts()) {
            if field.feeds_key && field.program.as_ref().is_some_and(|program| program.is_unstable()) {
                notices.push(Diagnostic::new(KeyArgs::UnstableKey { field: &field.name }).in_field(place));
            }
        }
        notices
    }

    fn line_break_notice(&self, sent: Option<&dyn Fn(u32) -> bool>) -> Option<Diagnostic<'_>> {
        let marked = self.findings.rows(|tally| tally.rule == Rule::MultilineValue);
        let sent_rows = |sent: &dyn Fn(u32) -> bool| marked.iter().filter(|&row| sent(row)).collect();
        let rows: RowSet = sent.map(sent_rows).unwrap_or(marked);
        let first = rows.first_from(0).filter(|_| self.stream().connector.rules().refuses_line_breaks)?;
        let mut tallies = self.findings.tallies().filter(|tally| tally.rule == Rule::MultilineValue);
        let field = tallies.find(|tally| tally.rows.contains(first)).and_then(|tally| tally.field);
        let column = field.map(|field| self.plan.fields[field].name.as_str());
        let breaks = LineBreaks::InBatch { rows: rows.count(), first: self.batch.row_ref(first), column };
        Some(Diagnostic::new(TextArgs::MultilineValue { breaks }))
    }

    fn baseline_notice(&self, sent: &dyn Fn(u32) -> bool) -> Option<Diagnostic<'_>> {
        let (changes, records) = (self.changes.as_ref()?, self.earlier()?.batch.records().into());
        let held_back = || changes.rows(Change::Updated).iter().filter(|&row| !sent(row)).count() as u64;
        let erased = if self.stream().upserts() { 0 } else { changes.absent + held_back() };
        baseline::detect(BaselineFacts { records, stored: changes.stored, erased }, self.stream().limits.max_erased)
    }
}
