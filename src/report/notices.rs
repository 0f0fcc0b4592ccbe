//! What is wrong with a whole file or column.

use hashbrown::{HashMap, HashSet};

use super::Report;
use super::{Notice, connector};
use crate::check::{ColumnFacts, Rule, Severity};
use crate::evidence::Evidence;
use crate::names::{fold, nearest};
use crate::stream::{Action, Connector};
use crate::value::{Instant, Value, heuristics};
use crate::words::{agree, count, list, number, quoted};

/// How many of a file's missing columns get a notice each. A file that lacks more is simply another file.
const MISSING_NAMED: usize = 50;

impl Notice {
    pub(super) fn new(rule: Rule, message: String) -> Self {
        let info = rule.info();
        Self { rule, severity: info.severity, message, evidence: info.evidence, fix: info.fix, file: None, field: None }
    }

    fn about(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }
}

impl Report<'_> {
    pub(crate) fn notices(&self) -> Vec<Notice> {
        self.notices_as(self.checked.plan().fixed)
    }

    /// The notices for the files themselves or, if `downloaded`, for Rowcall's copy: plain UTF-8 with no titles.
    pub(super) fn notices_as(&self, downloaded: bool) -> Vec<Notice> {
        let mut notices = Vec::new();
        for (file, table) in self.checked.batch().tables.iter().enumerate() {
            let mut of_file = self.shape_notices(file, downloaded);
            of_file.extend(self.header_notices(file));
            of_file.extend(connector::limits(self.checked, file, downloaded));
            notices.extend(of_file.into_iter().map(|notice| Notice { file: Some(table.input.name.clone()), ..notice }));
        }
        notices.extend(self.checked.column_facts().iter().flat_map(|facts| self.column_notices(facts)));
        notices.extend(self.batch_notices());
        notices.sort_by_key(|notice| notice.severity);
        notices
    }

    /// Where a file first has bytes that are not UTF-8, if it has any.
    pub(super) fn undecoded(&self, file: usize) -> Option<String> {
        let (span, layout) = (&self.checked.batch().spans[file], &self.checked.batch().tables[file].layout);
        let tallies = self.checked.findings().tallies().filter(|tally| tally.rule == Rule::NotUtf8);
        let first =
            tallies.filter_map(|tally| Some((tally.rows.iter().find(|row| span.contains(row))?, tally.field))).min();
        match first {
            _ if std::str::from_utf8(&layout.raw_header).is_err() => {
                Some(format!("the header, on row {}", layout.header_row))
            }
            _ if layout.titles.iter().any(|title| title.contains('\u{fffd}')) => {
                Some("the rows above the header".into())
            }
            Some((row, Some(field))) => Some(format!(
                "row {}, column {}",
                number(self.checked.batch().row_number(row)),
                quoted(&self.checked.plan().fields[field].name)
            )),
            Some((row, None)) => Some(format!("row {}", number(self.checked.batch().row_number(row)))),
            None => None,
        }
    }

    /// A file's encoding, titles and emptiness.
    fn shape_notices(&self, file: usize, downloaded: bool) -> Vec<Notice> {
        let (table, span) = (&self.checked.batch().tables[file], &self.checked.batch().spans[file]);
        let (layout, connector) = (&table.layout, self.checked.stream().connector);
        let sent_as_it_is = !downloaded && connector.rules().takes_files;
        let mut notices = Vec::new();

        let encoding = table.input.packing.encoding.as_ref();
        let not_utf8 = match self.undecoded(file) {
            Some(place) => Some(format!(
                "The file has bytes that are not {}, first in {place}.",
                encoding.map_or("UTF-8", String::as_str)
            )),
            None => encoding
                .filter(|_| sent_as_it_is)
                .map(|encoding| format!("The file was read as {encoding}, and Data 360 expects UTF-8. If é shows as Ã©, it is UTF-8 already: choose that.")),
        };
        let evidence = if connector == Connector::BulkApi { Evidence::Documented } else { Evidence::Assumed };
        notices.extend(not_utf8.map(|message| Notice { evidence, ..Notice::new(Rule::NotUtf8, message) }));

        if let Some(title) = layout.titles.first().filter(|_| sent_as_it_is) {
            let (titles, row) = (layout.titles.len() as u64, layout.header_row);
            let message = format!(
                "The header is on row {row}, under {}, starting with {}.",
                count(titles, "other row"),
                quoted(title)
            );
            notices.push(Notice::new(Rule::TitleRows, message));
        }
        if span.is_empty() && !self.checked.plan().files.iter().any(|file| file.is_problem_file)
            || self.checked.batch().records() == 0
        {
            notices.push(Notice::new(Rule::NoRecords, "The file has a header and no rows.".into()));
        }
        if layout.is_problem_file {
            notices.push(if self.only_problem_files() {
                Notice::new(
                    Rule::ProblemFile,
                    "This is a Rowcall problem file, which holds only part of a load.".into(),
                )
            } else {
                let message =
                    "This is a Rowcall problem file. Its rows are checked with the rest; do not upload it as it is.";
                Notice {
                    severity: Severity::Warning,
                    fix: "Upload the ready file made from this check.",
                    ..Notice::new(Rule::ProblemFile, message.into())
                }
            });
        }
        if self.checked.changes().is_some_and(|changes| changes.same_files.contains(&file)) {
            notices.push(Notice::new(Rule::SameFile, "The file is byte for byte the same as the earlier one.".into()));
        }
        notices
    }

    pub(super) fn only_problem_files(&self) -> bool {
        self.checked.plan().files.iter().all(|file| file.is_problem_file)
    }

    fn header_notices(&self, file: usize) -> Vec<Notice> {
        let (plan, layout) = (&self.checked.plan().files[file], &self.checked.batch().tables[file].layout);
        let name_of = |column: usize| self.checked.plan().fields[column].name.as_str();
        let expected: HashSet<String> = self.checked.stream().column_names().into_iter().collect();
        let (mut notices, mut unexpected, mut first_use) = (Vec::new(), Vec::new(), HashMap::new());

        for (place, (header, &column)) in layout.headers.iter().zip(&plan.columns).enumerate() {
            let (name, first) = (name_of(column), *first_use.entry(fold(header)).or_insert(place));
            let notice = if header.trim().is_empty() {
                Notice::new(Rule::UnnamedColumn, format!("Column {} has no header.", place + 1))
            } else if first < place {
                Notice::new(
                    Rule::DuplicateHeader,
                    format!("Columns {} and {} are both named {}.", first + 1, place + 1, quoted(header)),
                )
            } else if name != header && !self.checked.plan().rewrites_with(Action::MatchHeaders) {
                Notice::new(Rule::HeaderMismatch, format!("The header {} should be {}.", quoted(header), quoted(name)))
            } else {
                unexpected.extend((!expected.contains(name)).then_some(name));
                continue;
            };
            notices.push(notice.about(name));
        }

        let lists_all = self.checked.stream().lists_every_column();
        let absent = plan.places.iter().enumerate().filter(|(_, place)| place.is_none());
        let mut missing =
            absent.map(|(column, _)| name_of(column)).filter(|name| !lists_all || expected.contains(*name));
        for name in missing.by_ref().take(MISSING_NAMED) {
            let renamed = nearest(name, unexpected.iter().copied().take(200));
            let hint = renamed.map(|other| format!(" Was it renamed to {}?", quoted(other))).unwrap_or_default();
            notices.push(
                Notice::new(Rule::MissingColumn, format!("The file has no column {}.{hint}", quoted(name))).about(name),
            );
        }
        if let Some(next) = missing.next() {
            let (more, next) = (count(1 + missing.count() as u64, "more column"), quoted(next));
            notices.push(Notice::new(Rule::MissingColumn, format!("The file lacks {more}, starting with {next}.")));
        }
        if lists_all {
            let new = |name: &&str| {
                Notice::new(Rule::NewColumn, format!("The stream has no field for the column {}.", quoted(name)))
                    .about(name)
            };
            notices.extend(unexpected.iter().map(new));
        }

        let mut typed = layout
            .headers
            .iter()
            .zip(&plan.columns)
            .map(|(header, &column)| (header, &self.checked.plan().fields[column]))
            .filter(|(_, field)| !field.kind.is_text())
            .peekable();
        let fits = typed.peek().is_some()
            && typed.all(|(header, field)| !header.is_empty() && field.converter.check(header).is_ok());
        let names_a_year = |header: &String| header.len() == 4 && header.starts_with("20");
        if fits
            && !layout
                .headers
                .iter()
                .all(|header| names_a_year(header) || !header.starts_with(|c: char| c.is_ascii_digit()))
            || layout.headers.iter().any(|header| heuristics::like_email(header))
        {
            let values = list(layout.headers.iter().map(|header| quoted(header)));
            notices.push(Notice::new(Rule::NoHeader, format!("The header looks like a row of data: {values}.")));
        }
        notices
    }

    fn column_notices(&self, facts: &ColumnFacts) -> Vec<Notice> {
        let field = &self.checked.plan().fields[facts.column];
        let (name, pattern) = (quoted(&field.name), field.format.as_deref().unwrap_or_default());
        let mut notices = Vec::new();

        match facts.order.as_ref().map(|order| (&order.contrary, &order.two_way)) {
            Some((Some((failing, proof)), two_way)) => {
                let (failing, proof) = (count(*failing, "value"), quoted(proof));
                let swapped = two_way.as_ref().map(|(rows, value, [own, opposite])| {
                    let (pass, value) = (agree(*rows, "passes", "pass"), quoted(value));
                    format!(
                        " {} that {pass} would be silently swapped: {value} would load as {}, not {}.",
                        count(*rows, "row"),
                        day(*own),
                        day(*opposite)
                    )
                });
                let message = format!(
                    "{name} is set to {pattern}, but the column fits the opposite order, as {failing} like {proof} show."
                );
                notices.push(Notice::new(Rule::WrongDateOrder, message + &swapped.unwrap_or_default()));
            }
            Some((None, Some((_, value, [own, opposite])))) if field.guessed => {
                let (value, own, opposite) = (quoted(value), day(*own), day(*opposite));
                let message = format!(
                    "In {name}, is {value} {own} or {opposite}? No value in the file tells. Rowcall guessed {pattern}, which is {own}."
                );
                notices.push(Notice::new(Rule::AmbiguousDates, message));
            }
            _ => {}
        }
        if let Some(value) = &facts.zoneless {
            notices.push(Notice::new(
                Rule::ZonelessTimes,
                format!("Times in {name}, like {}, have no zone and will be stored as UTC.", quoted(value)),
            ));
        }
        notices.into_iter().map(|notice| notice.about(&field.name)).collect()
    }

    fn batch_notices(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        if self.checked.plan().key.is_none() {
            notices.push(Notice::new(
                Rule::NoKey,
                "No single column can be the key. Which columns identify a row?".into(),
            ));
        }
        for field in self
            .checked
            .plan()
            .fields
            .iter()
            .filter(|field| field.feeds_key && field.program.as_ref().is_some_and(|program| program.is_unstable()))
        {
            let message = format!(
                "The key depends on NOW, TODAY or UUID in {}, so every load will add its rows again.",
                quoted(&field.name)
            );
            notices.push(Notice::new(Rule::UnstableKey, message).about(&field.name));
        }
        let multiline = self.checked.findings().rows(|tally| tally.rule == Rule::MultilineValue);
        if let (Some(first), Connector::FileUpload | Connector::CloudStorage) =
            (multiline.iter().next(), self.checked.stream().connector)
        {
            let (rows, first) = (multiline.count(), self.checked.batch().name_row(first));
            let message = format!(
                "{} {} a line break inside a value, first {first}. Data 360 does not support that.",
                count(rows, "row"),
                agree(rows, "has", "have")
            );
            notices.push(Notice::new(Rule::MultilineValue, message));
        }
        notices.extend(self.earlier_notices());
        notices
    }
}

/// A day in a way that cannot be read two ways: `2 January 2026`.
pub(crate) fn day(instant: Instant) -> String {
    let mut text = String::new();
    match crate::value::DatePattern::new("d MMMM yyyy").map(|pattern| pattern.format(instant, &mut text)) {
        Ok(Ok(())) => text,
        _ => Value::Date(instant).to_string(),
    }
}
