//! Turns what a steward does to rows into edits of their files.
//!
//! An edited file is read like any other, so its verdict, downloads and links need nothing of their own.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::{GridRow, Report};
use crate::check::{self, CheckResult, Job, Plan, RowValidator, Verdict, Visit};
use crate::read::json::Annotation;
use crate::read::{
    CsvLine, EditedValue, FileFormat, Input, Memory, NoProgress, Packing, Position, Progress, Record, RowEdit, Table,
    problem_file, split_ending,
};
use crate::sort;
use crate::stream::{FileOptions, Stream};
use crate::words::{number, quoted};
use crate::{Error, Result};

/// The most rows of a batch that may have edits. Each is held in memory twice.
pub const MAX_EDITED_ROWS: usize = 100_000;

/// Where a row is. It stays the same through edits and changes of the stream, for as long as its file is read one way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowPlace {
    /// Its file's place in the batch.
    pub file: usize,
    /// Its number in a spreadsheet.
    pub row: u64,
    /// Where it starts in the unedited text.
    pub offset: u64,
}

/// What to do to a row.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum RowChange {
    /// Gives one cell of a well-formed row another value.
    Cell {
        /// The column, as the stream spells it.
        column: String,
        /// Its new text.
        value: String,
    },
    /// Replaces the whole line, which is how a malformed one is repaired.
    Line(String),
    /// Leaves the row out of the ready file.
    LeaveOut,
}

/// Gathers changes to the rows of a batch, on top of the edits that its files have.
pub struct RowEditor {
    plan: Plan,
    tables: Vec<Table>,
    /// For each file, by offset.
    edits: Vec<HashMap<u64, RowEdit>>,
}

impl RowPlace {
    pub(super) fn of(Visit { file, record, .. }: Visit, table: &Table) -> Self {
        let offset =
            table.input.overlay.as_ref().map_or(record.at.offset, |overlay| overlay.unedited(record.at.offset));
        Self { file, row: record.at.row, offset }
    }
}

impl RowEditor {
    /// Reads only the headers, so it needs no finished check.
    pub async fn open(job: Job<'_>) -> Result<Self> {
        let tables = job.stream.open(job.inputs).await?;
        let by_offset = |input: &Input| input.edits().iter().map(|edit| (edit.offset, edit.clone())).collect();
        let edits = job.inputs.iter().map(by_offset).collect();
        Ok(Self { plan: Plan::new(job.stream, &tables, false, job.now)?, tables, edits })
    }

    /// For the files of a finished check.
    pub async fn of(checked: &CheckResult) -> Result<Self> {
        Self::open(Job { inputs: &checked.inputs(), stream: checked.stream(), earlier: &[], now: checked.plan().now })
            .await
    }

    /// Changes one row.
    pub async fn change(&mut self, place: RowPlace, change: &RowChange) -> Result<()> {
        let line = self.line(place).await?;
        self.change_line(place, line, change)
    }

    /// Gives `column` the value `to` in every row of `rows` where it is `from`, as the check shows it.
    pub async fn replace_value(
        &mut self,
        checked: &CheckResult,
        rows: &[u32],
        column: &str,
        [from, to]: [&str; 2],
        progress: &dyn Progress,
    ) -> Result<()> {
        let field = checked.plan().column_named(column).ok_or_else(|| no_column(column))?;
        let mut validator = RowValidator::new(checked.plan());
        let mut has_value = |visit: Visit| {
            checked.findings().verdict(visit.index) < Verdict::Malformed && validator.columns(visit).get(field) == from
        };
        let change = RowChange::Cell { column: column.into(), value: to.into() };
        self.change_all(checked, rows, &mut has_value, &change, progress).await
    }

    /// Leaves out the other rows of a group that shares a key.
    pub async fn keep_only(&mut self, checked: &CheckResult, group: u32, kept: RowPlace) -> Result<()> {
        let report = Report::new(checked);
        let mut is_other = |visit: Visit| (visit.file, visit.record.at.row) != (kept.file, kept.row);
        self.change_all(checked, report.group_indexes(group), &mut is_other, &RowChange::LeaveOut, &NoProgress).await
    }

    /// A row's text as it now is, without its line ending.
    pub async fn line_text(&self, place: RowPlace) -> Result<String> {
        shown(&self.tables[place.file], &self.line(place).await?)
    }

    /// A row as it now is, checked on its own: with the stream's rewrites if `fixed`, and with no other row to share its
    /// key. `None` if it is left out.
    pub async fn preview(&self, place: RowPlace, fixed: bool) -> Result<Option<GridRow>> {
        let (table, line) = (&self.tables[place.file], self.line(place).await?);
        let text = [&table.layout.raw_header, line.as_bytes()].concat();
        let file =
            FileOptions { delimiter: Some(table.layout.delimiter), header_row: Some(1), ..FileOptions::default() };
        let packing = Packing { typed: table.input.packing.typed.clone(), ..Packing::default() };
        let (inputs, stream) = (
            [Input { packing, ..Input::plain(&table.input.name, Memory::new(text)) }],
            Stream { file, ..self.plan.stream.clone() },
        );
        let alone =
            check::check(Job { inputs: &inputs, stream: &stream, earlier: &[], now: self.plan.now }, &NoProgress)
                .await?;
        let checked = if fixed { alone.latest() } else { &alone.original };
        let Some(mut row) =
            Report::new(checked).grid_rows(&[0][..checked.batch().records().min(1) as usize]).await?.pop()
        else {
            return Ok(None);
        };
        // Another file of the batch may have other columns, or the same in another order.
        let cell =
            |name: &str| checked.plan().field_named(name).map(|field| row.cells[field].clone()).unwrap_or_default();
        row.cells = self.plan.fields.iter().map(|field| cell(&field.name)).collect();
        let line = if table.input.packing.json().is_some() { row.verdict.line } else { place.row };
        (row.place, row.verdict.row, row.verdict.line) = (place, place.row, line);
        row.edited =
            self.edits[place.file].get(&place.offset).map(|edit| edited_columns(edit, &self.plan, table, place.file));
        Ok(Some(row))
    }

    /// All the edits of each file.
    pub fn finish(self) -> Vec<Vec<RowEdit>> {
        let mut files: Vec<Vec<RowEdit>> = self.edits.into_iter().map(|edits| edits.into_values().collect()).collect();
        files.iter_mut().for_each(|edits| sort::by_key(edits, |edit| edit.offset));
        files
    }

    async fn change_all(
        &mut self,
        checked: &CheckResult,
        rows: &[u32],
        is_chosen: &mut dyn FnMut(Visit) -> bool,
        change: &RowChange,
        progress: &dyn Progress,
    ) -> Result<()> {
        let (mut rows, mut lines) = (rows.to_vec(), Vec::new());
        rows.sort_unstable();
        let mut keep = |visit: Visit| {
            if is_chosen(visit) {
                lines.push((RowPlace::of(visit, &checked.batch().tables[visit.file]), text_of(visit.record)?));
            }
            refuse_too_many(lines.len())
        };
        checked.batch().visit(&rows, progress, &mut keep).await?;
        for (place, line) in lines {
            self.change_line(place, line, change)?;
        }
        Ok(())
    }

    /// A row as it now is, with its line ending.
    async fn line(&self, place: RowPlace) -> Result<String> {
        let unknown =
            || Error::Refused(format!("Row {} is no longer where it was. Check the file again.", number(place.row)));
        let table =
            self.tables.get(place.file).filter(|table| place.offset >= table.layout.body.offset).ok_or_else(unknown)?;
        if let Some(edit) = self.edits[place.file].get(&place.offset) {
            return Ok(edit.after.clone());
        }
        let offset = table.input.overlay.as_ref().map_or(place.offset, |overlay| overlay.edited(place.offset));
        let mut line = None;
        let mut first = |record: &Record| {
            line = Some(text_of(record)?);
            Ok(ControlFlow::Break(()))
        };
        table
            .read(Position { offset, row: place.row, line: place.row }, offset)
            .records(&NoProgress, 0..1, &mut first)
            .await?;
        line.ok_or_else(unknown)
    }

    fn change_line(&mut self, place: RowPlace, line: String, change: &RowChange) -> Result<()> {
        let (table, known) = (&self.tables[place.file], self.edits[place.file].get(&place.offset));
        if table.input.packing.format() == FileFormat::Parquet && !matches!(change, RowChange::LeaveOut) {
            return Err(Error::Refused(
                "Rowcall does not change the values in a Parquet file. Leave the row out, or correct it at the source."
                    .into(),
            ));
        }
        let before = known.map_or_else(|| line.clone(), |edit| edit.before.clone());
        let ending = &before[split_ending(before.as_bytes()).0.len()..];
        let after = match change {
            RowChange::LeaveOut => String::new(),
            RowChange::Line(_) if table.input.packing.json().is_some() => return Err(unreadable_json()),
            RowChange::Line(text) if table.split(text)?.len() > 1 => {
                return Err(Error::Refused(
                    "That text is more than one row. Put a value with a line break in quotes.".into(),
                ));
            }
            RowChange::Line(text) => text.trim_matches(['\r', '\n']).to_owned(),
            RowChange::Cell { column, value } => self.with_cell(place, [&before, &line], column, value)?,
        } + ending;

        let changes = differences(table, &before, &after)?;
        match before == after {
            true => self.edits[place.file].remove(&place.offset),
            false => self.edits[place.file]
                .insert(place.offset, RowEdit { row: place.row, offset: place.offset, before, after, changes }),
        };
        refuse_too_many(self.edits.iter().map(HashMap::len).sum())
    }

    /// The row as it now is, with another value in one cell and less its line ending. Every value that is still the
    /// file's own keeps the bytes that it had `before`.
    fn with_cell(&self, place: RowPlace, [before, now]: [&str; 2], column: &str, value: &str) -> Result<String> {
        let (table, file) = (&self.tables[place.file], &self.plan.files[place.file]);
        let cell =
            self.plan.column_named(column).and_then(|column| file.places[column]).ok_or_else(|| no_column(column))?;
        let Some(Some(mut values)) = table.split(now)?.pop() else {
            let row = number(place.row);
            return Err(Error::Refused(format!(
                "The values of row {row} may stand under the wrong headers. Repair its line first."
            )));
        };
        if let Some(annotation) = values.last_mut().filter(|_| file.json.is_some()) {
            if !Annotation::parse(annotation).error.is_empty() {
                return Err(unreadable_json());
            }
            Annotation::mark_edited(annotation, cell);
        }
        values[cell] =
            if file.is_problem_file && problem_file::needs_guard(value) { format!("'{value}") } else { value.into() };

        let (mut line, mut written) = (CsvLine::new(table.layout.delimiter), Vec::new());
        let model = if matches!(table.split(before)?[..], [Some(_)]) { before } else { now };
        table.read_text(model, &mut |record| {
            line.push_changed(record, values.iter().map(String::as_str));
            Ok(ControlFlow::Break(()))
        })?;
        line.finish(b"", &mut written)?;
        Ok(String::from_utf8_lossy(&written).into_owned())
    }
}

/// The columns in which an edit changes a value, or all of them if it replaces the line.
pub(super) fn edited_columns(edit: &RowEdit, plan: &Plan, table: &Table, file: usize) -> Vec<usize> {
    let is_changed = |header: &String| {
        edit.changes.iter().any(|change| change.column.as_ref().is_none_or(|column| column == header))
    };
    table
        .layout
        .column_names()
        .iter()
        .zip(&plan.files[file].columns)
        .filter(|(header, _)| is_changed(header))
        .map(|(_, &column)| column)
        .collect()
}

/// The values that differ if both lines are well formed, and otherwise the lines themselves.
fn differences(table: &Table, before: &str, after: &str) -> Result<Vec<EditedValue>> {
    if let ([Some(old)], [Some(new)]) = (&table.split(before)?[..], &table.split(after)?[..]) {
        let columns =
            table.layout.column_names().into_iter().zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
        return Ok(columns
            .map(|(column, (old, new))| EditedValue {
                column: Some(column),
                before: old.clone(),
                after: Some(new.clone()),
            })
            .collect());
    }
    let [before, after] = [shown(table, before)?, shown(table, after)?];
    Ok(vec![EditedValue { column: None, before, after: Some(after).filter(|after| !after.is_empty()) }])
}

/// A line as the user knows it: without its ending, or the record's JSON.
fn shown(table: &Table, line: &str) -> Result<String> {
    let values = if table.input.packing.json().is_some() { table.split(line)?.pop().flatten() } else { None };
    Ok(match values.as_ref().and_then(|values| values.last()) {
        Some(annotation) => Annotation::parse(annotation).source().trim_start().to_owned(),
        None => line[..split_ending(line.as_bytes()).0.len()].to_owned(),
    })
}

fn unreadable_json() -> Error {
    Error::Refused(
        "The text of a JSON record cannot be edited here. Correct it at the source, or leave the row out.".into(),
    )
}

fn text_of(record: &Record) -> Result<String> {
    String::from_utf8(record.raw.to_vec()).map_err(|_| {
        Error::Refused(format!(
            "Row {} has bytes that are not UTF-8. Choose the file's encoding before you edit it.",
            number(record.at.row)
        ))
    })
}

fn no_column(column: &str) -> Error {
    Error::Refused(format!("{} is not a column of this row's file, so it cannot be edited.", quoted(column)))
}

fn refuse_too_many(rows: usize) -> Result<()> {
    if rows <= MAX_EDITED_ROWS {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "At most {} rows can be edited by hand. For more, use a fix, which changes the value in every row.",
        number(MAX_EDITED_ROWS as u64)
    )))
}
