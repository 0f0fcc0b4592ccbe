//! Reads rows again and describes them.

use hashbrown::HashMap;

use super::Report;
use super::context::Context;
use super::edits::edited_columns;
use super::{Finding, GridRow, Group, Row, RowPlace};
use crate::Result;
use crate::check::{Outcome, RowValidator, Rule, Tally, ValidatedRow, Visit};
use crate::read::{FileFormat, NoProgress, Position, Progress};
use crate::rules::Diagnostic;
use crate::sort;

/// The most characters of a value that the grid is sent.
const SHOWN: usize = 2_000;

/// What a record says by itself, before the other rows are taken into account.
#[derive(Clone)]
struct Alone<'c> {
    index: u32,
    at: Position,
    findings: Vec<Finding>,
    /// Its cross-row tallies. `None` where `findings` has that rule and field already.
    unworded: Vec<Option<&'c Tally>>,
}

/// A row that has been read for the grid.
struct Held<'c> {
    alone: Alone<'c>,
    /// By field, uncut.
    cells: Vec<String>,
    surplus: Vec<String>,
    place: RowPlace,
}

impl Report<'_> {
    /// Describes `rows`, which are in ascending order with no repeats.
    pub(crate) async fn describe(
        &self,
        rows: &[u32],
        progress: &dyn Progress,
        each: &mut dyn FnMut(Row, Visit, &ValidatedRow) -> Result<()>,
    ) -> Result<()> {
        self.checked.compare_groups(rows, progress).await?;
        let (mut validator, mut context) =
            (RowValidator::new(self.checked.plan()), Context::new(self.checked.findings().tallies()));
        let mut describe = |visit: Visit| {
            let (alone, validated) = self.alone(&mut validator, &mut context, visit)?;
            each(self.in_context(alone, &|field| validated.text(field)), visit, &validated)
        };
        self.checked.batch().visit(rows, progress, &mut describe).await
    }

    /// Rows must come in ascending order, as `context` needs.
    fn alone<'a, 'c>(
        &self,
        validator: &'a mut RowValidator,
        context: &mut Context<'c>,
        visit: Visit<'a>,
    ) -> Result<(Alone<'c>, ValidatedRow<'a>)> {
        let tallies = context.of(visit.index);
        let (mut findings, mut unworded) = (Vec::new(), tallies.iter().copied().map(Some).collect::<Vec<_>>());
        let mut found = |finding: Diagnostic| {
            let cause = (finding.field, finding.rule());
            if let Ok(place) = tallies.binary_search_by_key(&cause, |tally| (tally.field, tally.rule)) {
                unworded[place] = None;
            }
            if !self.checked.plan().rule_settings.is_off(finding.rule()) {
                findings.push(self.finding(&finding));
            }
        };
        let validated = validator.row(visit, &mut found)?;
        let at = visit.record.at;
        // The lines of the text that Rowcall writes from a typed file are not the user's.
        let line = match &self.checked.plan().files[visit.file].json {
            Some(json) => json.annotation(visit.record.cells).line(),
            None if self.checked.format() == FileFormat::Parquet => at.row,
            None => at.line,
        };
        Ok((Alone { index: visit.index, at: Position { line, ..at }, findings, unworded }, validated))
    }

    /// Completes a row whose group, if it has one, has been compared. `text` gives its fields.
    fn in_context(&self, alone: Alone, text: &dyn Fn(usize) -> String) -> Row {
        let Alone { index, at, mut findings, unworded } = alone;
        for tally in unworded.into_iter().flatten() {
            let value = tally.field.map(text).unwrap_or_default();
            let finding =
                tally.explain.map(|explain| explain(self.checked, index, &value).in_cell(tally.field, &value));
            findings.extend(finding.map(|finding| self.finding(&finding)));
        }
        let outcome = self.checked.outcome(index);
        findings.retain(|finding| outcome != Outcome::Removed || finding.rule == Rule::NotUtf8);
        if let Some(fix) = self.not_data_fix(index) {
            findings.iter_mut().for_each(|finding| finding.fix = fix.into());
        }
        sort::by_key(&mut findings, |finding| (finding.severity, finding.rule));

        let group = self.checked.collisions().of(index).map(|(group, id)| {
            let members = self.checked.collisions().members(group);
            let (identical, survives) =
                (group.identical.get() == Some(true), group.has_survivor() && members[0] == index);
            Group { id, size: members.len() as u32, identical, survives }
        });
        let (file, code) = (
            self.checked.plan().files[self.checked.batch().file_of(index)].name.clone(),
            self.checked.findings().verdict(index).code(),
        );
        let change = self.checked.changes().and_then(|changes| changes.of(index));
        Row { file, row: at.row, line: at.line, outcome, code, findings, group, change }
    }

    fn edited(&self, place: RowPlace) -> Option<Vec<usize>> {
        let table = &self.checked.batch().tables[place.file];
        let edits = table.input.edits();
        let edit = &edits[edits.binary_search_by_key(&place.offset, |edit| edit.offset).ok()?];
        Some(edited_columns(edit, self.checked.plan(), table, place.file))
    }

    /// The rows at `indexes`, in that order, as the grid shows them.
    pub async fn grid_rows(&self, indexes: &[u32]) -> Result<Vec<GridRow>> {
        let counterpart = |row: u32| {
            self.checked.collisions().of(row).and_then(|(group, _)| {
                self.checked.collisions().members(group).iter().copied().find(|&other| other != row)
            })
        };
        let mut wanted: Vec<u32> = indexes.iter().flat_map(|&row| [Some(row), counterpart(row)]).flatten().collect();
        wanted.sort_unstable();
        wanted.dedup();

        let (mut validator, mut context) =
            (RowValidator::new(self.checked.plan()), Context::new(self.checked.findings().tallies()));
        let mut read = HashMap::new();
        let mut keep = |visit: Visit| {
            let (alone, validated) = self.alone(&mut validator, &mut context, visit)?;
            let cells = (0..self.checked.plan().fields.len()).map(|field| validated.text(field)).collect();
            let surplus = validated.columns.cells.iter().skip(self.checked.plan().files[visit.file].width).take(SHOWN);
            read.insert(
                visit.index,
                Held {
                    alone,
                    cells,
                    surplus: surplus.map(cut).collect(),
                    place: RowPlace::of(visit, &self.checked.batch().tables[visit.file]),
                },
            );
            Ok(())
        };
        self.checked.batch().visit(&wanted, &NoProgress, &mut keep).await?;

        // A page of scattered rows is slow to read, and the rows in hand settle nearly every group with no second read.
        let columns = |row: u32| read.get(&row).map(|held| &held.cells[..self.checked.plan().columns().len()]);
        for group in self.checked.collisions().among(indexes) {
            self.checked.collisions().compare(group, &|one, other| Some(columns(one)? == columns(other)?));
        }
        self.checked.compare_groups(indexes, &NoProgress).await?;

        let finish = |index: &u32| {
            let Held { alone, cells, surplus, place } = &read[index];
            let other = counterpart(*index).map(|other| &read[&other].cells);
            let differs =
                (0..cells.len()).filter(|&column| other.is_some_and(|other| other[column] != cells[column])).collect();
            let mut verdict = self.in_context(alone.clone(), &|field| cells[field].clone());
            verdict.findings.iter_mut().for_each(|finding| finding.value = finding.value.as_deref().map(cut));
            GridRow {
                verdict,
                cells: cells.iter().map(|cell| cut(cell)).collect(),
                surplus: surplus.clone(),
                differs,
                place: *place,
                edited: self.edited(*place),
            }
        };
        Ok(indexes.iter().map(finish).collect())
    }
}

pub(crate) fn cut(text: &str) -> String {
    text.char_indices().nth(SHOWN).map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}
