//! The ready file: the header and the rows that load, byte for byte except for the chosen fixes.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Report;
use crate::check::{Change, CheckResult, Outcome, RowValidator, Severity, Visit};
use crate::read::CsvLine;
use crate::read::{Cells, Delimiter, Progress, Record, split_ending};
use crate::stream::{Action, Refresh};
use crate::words::{agree, count, list, number};
use crate::{Error, Result};

/// Which rows go in the ready file. The problem file takes all the others.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct ReadyOptions {
    /// Also the rows that Data 360 would load with a failed field null.
    pub include_partial: bool,
    /// Only the rows that were problems in the earlier file. The problem file is the same with it or without.
    pub repaired_only: bool,
}

/// What to say beside the download buttons.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReadyTerms {
    /// How many rows the ready file has.
    pub rows: u64,
    /// How many rows the problem file has.
    pub left_out: u64,
    /// What the ready file leaves out, how it settles contested keys, and what would still stop its upload.
    pub notes: Vec<String>,
    /// What the upload may cost the user, if anything.
    pub caution: Option<String>,
    /// Whether that depends on the refresh mode, which is unknown. Ask for it before the download.
    pub asks_refresh: bool,
    /// Why the ready file cannot be made, if it cannot.
    pub refusal: Option<String>,
    /// A name for the ready file that every connector takes.
    pub ready_name: String,
    /// A name for the problem file.
    pub problems_name: String,
}

/// The ready file and the problem file of a check.
#[derive(Clone, Copy)]
pub struct Downloads<'a> {
    pub(super) checked: &'a CheckResult,
}

impl<'a> Downloads<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    pub(super) fn is_ready(&self, row: u32, options: ReadyOptions) -> bool {
        self.checked.outcome(row) == Outcome::Loads
            || options.include_partial && self.checked.outcome(row) == Outcome::Partial
    }

    fn ready_rows(&self, options: ReadyOptions) -> impl Iterator<Item = u32> {
        let repaired =
            move |row| self.checked.changes().is_some_and(|changes| changes.rows(Change::Repaired).contains(row));
        (0..self.checked.batch().records())
            .filter(move |&row| self.is_ready(row, options) && (!options.repaired_only || repaired(row)))
    }

    /// What the ready file would hold and cost.
    pub fn ready_terms(&self, options: ReadyOptions) -> ReadyTerms {
        let summary = self.checked.summary();
        let partial = if options.include_partial { 0 } else { summary.partial };
        let kinds = [
            (summary.rejected, "rejected"),
            (partial, "partial"),
            (summary.dropped, "dropped"),
            (summary.removed, "removed by a rewrite"),
        ];
        let left_out: u64 = kinds.iter().map(|(rows, _)| rows).sum();

        let mut notes = Vec::from_iter(Report::new(self.checked).unrepaired_note().filter(|_| options.repaired_only));
        if left_out > 0 {
            let kinds = list(
                kinds.iter().filter(|(rows, _)| *rows > 0).map(|(rows, kind)| format!("{} {kind}", number(*rows))),
            );
            notes.push(format!(
                "It leaves out {}: {kinds}. The problem file has {}.",
                count(left_out, "row"),
                agree(left_out, "it", "them")
            ));
        }
        if summary.duplicate_groups > 0 && self.checked.plan().enforces_key() {
            notes.push(format!(
                "It settles {} by Rowcall's assumption. {}",
                count(summary.duplicate_groups, "contested key"),
                self.checked.stream().assume.in_words()[0].1
            ));
        }
        let blockers = self.checked.notices_as(true).into_iter().filter(|notice| notice.severity == Severity::Blocker);
        notes.extend(blockers.map(|notice| format!("Still to be mended: {}", crate::messages::sentence(&notice.args))));

        let lost = "any row stored earlier under their keys vanishes from the lake object";
        let caution = match self.checked.stream().refresh {
            _ if left_out == 0 => None,
            Some(Refresh::Upsert) => None,
            Some(Refresh::Full) => {
                Some(format!("This is a full refresh: the rows left out are not loaded, and {lost}."))
            }
            None => Some(format!(
                "The refresh mode is not set. In a full refresh, the rows left out are not loaded, and {lost}. An upsert keeps what is stored."
            )),
        };
        let stem = self.file_stem();
        ReadyTerms {
            rows: self.ready_rows(options).count() as u64,
            left_out,
            notes,
            asks_refresh: caution.is_some() && self.checked.stream().refresh.is_none(),
            caution,
            refusal: self.ready_refusal(options),
            ready_name: format!("{stem}-{}.csv", if options.repaired_only { "repaired" } else { "ready" }),
            problems_name: format!("{stem}-problems.csv"),
        }
    }

    fn ready_refusal(&self, options: ReadyOptions) -> Option<String> {
        let reason = match () {
            () if self.checked.plan().key.is_none() => {
                "Choose the key first: until then, blank and repeated keys are unchecked."
            }
            () if self.checked.plan().has_only_problem_files() => {
                "A problem file alone makes no ready file: its former duplicates would overwrite their survivors, and a full \
                 refresh would erase every other row. Check it together with the ready file."
            }
            () if options.repaired_only && self.checked.changes().is_none_or(|changes| changes.is_export) => {
                "Repaired rows are known only against the earlier file itself. The lake object does not hold its problem rows."
            }
            () if options.repaired_only && self.checked.stream().refresh != Some(Refresh::Upsert) => {
                "The repaired rows alone are safe only for a stream that is known to be an upsert. A full refresh would erase the rest."
            }
            () => return self.undecoded_refusal(),
        };
        Some(reason.into())
    }

    pub(crate) fn has_undecoded(&self) -> bool {
        self.undecoded_refusal().is_some()
    }

    pub(super) fn undecoded_refusal(&self) -> Option<String> {
        let (name, place) = self
            .checked
            .plan()
            .files
            .iter()
            .enumerate()
            .find_map(|(index, file)| Some((&file.name, self.checked.undecoded(index)?)))?;
        Some(format!(
            "{name} has bytes that are not UTF-8, first in {place}. Choose its encoding first, so that no character is lost."
        ))
    }

    /// The first file's name in ASCII, without its endings.
    fn file_stem(&self) -> String {
        let stem = self.checked.plan().files[self.model_file()]
            .name
            .split('.')
            .next()
            .unwrap_or_default()
            .trim_end_matches("-ready");
        let stem: String =
            stem.chars().map(|c| if c.is_ascii_alphanumeric() || "-_ ".contains(c) { c } else { '_' }).collect();
        if stem.is_empty() { "rows".into() } else { stem }
    }

    /// The file whose header, delimiter and line ending the downloads follow.
    pub(super) fn model_file(&self) -> usize {
        self.checked.plan().files.iter().position(|file| !file.is_problem_file).unwrap_or(0)
    }

    /// The columns of the downloads with their headers: the model file's, then any that only other files have.
    pub(super) fn download_columns(&self) -> Vec<(usize, &str)> {
        let (model, layout) =
            (&self.checked.plan().files[self.model_file()], &self.checked.batch().tables[self.model_file()].layout);
        let respelt = |header: &str, name: &str| {
            self.checked.plan().rewrites_with(Action::MatchHeaders)
                && crate::names::fold(header) == crate::names::fold(name)
        };
        let own = model.columns.iter().zip(&layout.headers).map(|(&column, header)| {
            let name = &self.checked.plan().fields[column].name;
            (column, if respelt(header, name) { name.as_str() } else { header.as_str() })
        });
        let elsewhere = |&column: &usize| {
            model.places[column].is_none() && self.checked.plan().files.iter().any(|file| file.places[column].is_some())
        };
        own.chain(
            (0..model.places.len())
                .filter(elsewhere)
                .map(|column| (column, self.checked.plan().fields[column].name.as_str())),
        )
        .collect()
    }

    /// Writes the ready file.
    pub async fn write_ready(&self, options: ReadyOptions, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        if let Some(reason) = self.ready_refusal(options) {
            return Err(Error::Refused(reason));
        }
        let (layout, columns) = (&self.checked.batch().tables[self.model_file()].layout, self.download_columns());
        let requoted = self.checked.plan().rewrites_with(Action::Commas);
        let delimiter = if requoted { Delimiter::Comma } else { layout.delimiter };
        let ending = Some(split_ending(&layout.raw_header).1).filter(|ending| !ending.is_empty()).unwrap_or(b"\n");
        // Whether each file's records can be copied, or must be written anew.
        let same_shape = |file: usize| {
            let (plan, layout) = (&self.checked.plan().files[file], &self.checked.batch().tables[file].layout);
            !requoted
                && !plan.is_problem_file
                && layout.delimiter == delimiter
                && plan.columns.iter().eq(columns.iter().map(|(column, _)| column))
        };
        let copied: Vec<bool> = (0..self.checked.plan().files.len()).map(same_shape).collect();

        let mut line = CsvLine::new(delimiter);
        out.write_all(if layout.bom { "\u{feff}" } else { "" }.as_bytes())?;
        if copied[self.model_file()] && columns.iter().map(|(_, header)| header).eq(&layout.headers) {
            line.push_raw(split_ending(&layout.raw_header).0);
        } else {
            columns.iter().for_each(|(_, header)| line.push(header, false));
        }
        line.finish(ending, out)?;

        let rows: Vec<u32> = self.ready_rows(options).collect();
        let mut validator = RowValidator::new(self.checked.plan());
        let mut write = |visit: Visit| {
            let (cells, (raw, own_ending)) = (validator.columns(visit), split_ending(visit.record.raw));
            if !copied[visit.file] {
                columns.iter().for_each(|&(column, _)| line.push(cells.get(column), false));
                return Ok(line.finish(ending, out)?);
            }
            if self.checked.plan().files[visit.file].rewrites.is_empty() {
                line.push_raw(raw);
            } else {
                splice(visit.record, cells.cells, delimiter, &mut line);
            }
            let more_follow = own_ending.is_empty() && rows.last() != Some(&visit.index);
            Ok(line.finish(if more_follow { ending } else { own_ending }, out)?)
        };
        self.checked.batch().visit(&rows, progress, &mut write).await
    }
}

/// Copies a sound record, changing only the values that a rewrite changed.
fn splice(record: &Record, rewritten: Cells, delimiter: Delimiter, line: &mut CsvLine) {
    let mut at = 0;
    for (old, new) in record.cells.iter().zip(rewritten.iter()) {
        let quoted = record.raw.get(at) == Some(&b'"');
        let length = old.len() + if quoted { 2 + old.matches('"').count() } else { 0 };
        if old == new {
            line.push_raw(&record.raw[at..at + length])
        } else {
            line.push(new, quoted)
        }
        at += length + delimiter.as_str().len();
    }
}
