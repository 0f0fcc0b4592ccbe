//! Reads rows again and describes them.

use hashbrown::HashMap;

use super::{Cause, Example, Finding, GridRow, Group, Row};
use crate::Result;
use crate::check::{Checked, Judge, Judged, Outcome, RowSet, Rule, Tally, Visit};
use crate::order::OrderBy;
use crate::read::{Position, Unwatched, Watch};

/// The most characters of a value that the grid is sent.
const SHOWN: usize = 2_000;

/// What a record says by itself, before the other rows are taken into account.
#[derive(Clone)]
struct Alone {
    index: u32,
    at: Position,
    findings: Vec<Finding>,
}

/// A row that has been read for the grid.
struct Held {
    alone: Alone,
    /// By field, uncut.
    cells: Vec<String>,
    surplus: Vec<String>,
}

impl Checked {
    /// Describes `rows`, which are in ascending order with no repeats.
    pub(crate) async fn describe(
        &self,
        rows: &[u32],
        watch: &dyn Watch,
        each: &mut dyn FnMut(Row, Visit, &Judged) -> Result<()>,
    ) -> Result<()> {
        self.compare_groups(rows, watch).await?;
        let (mut judge, contextual) = (Judge::new(&self.plan), self.contextual());
        let mut describe = |visit: Visit| {
            let (alone, judged) = self.alone(&mut judge, visit)?;
            each(self.in_context(alone, &contextual, &|field| judged.text(field)), visit, &judged)
        };
        self.batch.visit(rows, watch, &mut describe).await
    }

    fn alone<'a>(&self, judge: &'a mut Judge, visit: Visit<'a>) -> Result<(Alone, Judged<'a>)> {
        let mut findings = Vec::new();
        let judged = judge.row(visit, &mut |fault| findings.push(self.word_fault(fault)))?;
        Ok((Alone { index: visit.index, at: visit.record.at, findings }, judged))
    }

    /// The findings that took other rows to make.
    fn contextual(&self) -> Vec<&Tally> {
        self.ledger.tallies().filter(|tally| tally.contextual).collect()
    }

    /// Completes a row whose group, if it has one, has been compared. `text` gives its fields.
    fn in_context(&self, alone: Alone, contextual: &[&Tally], text: &dyn Fn(usize) -> String) -> Row {
        let Alone { index, at, mut findings } = alone;
        let own = findings.len();
        for tally in contextual.iter().filter(|tally| tally.rows.contains(index)) {
            let finding = self.word_in_context(index, tally, &tally.field.map(text).unwrap_or_default());
            if !findings[..own].iter().any(|known| known.rule == finding.rule && known.field == finding.field) {
                findings.push(finding);
            }
        }
        let outcome = self.outcome(index);
        findings.retain(|finding| outcome != Outcome::Removed || finding.rule == Rule::NotUtf8);
        findings.order_by(|finding| (finding.severity, finding.rule));

        let group = self.collisions.of(index).map(|(group, id)| {
            let members = self.collisions.members(group);
            let (identical, survives) =
                (group.identical.get() == Some(true), group.has_survivor() && members[0] == index);
            Group { id, size: members.len() as u32, identical, survives }
        });
        let (file, code) = (self.plan.files[self.batch.file_of(index)].name.clone(), self.ledger.verdict(index).code());
        let change = self.changes.as_ref().and_then(|changes| changes.of(index));
        Row { file, row: at.row, line: at.line, outcome, code, findings, group, change }
    }

    /// Up to `most` rows that show each of `causes`.
    pub async fn examples(&self, causes: &[Cause], most: usize) -> Result<Vec<Vec<Example>>> {
        let first_rows = |cause: &Cause| {
            let tally =
                self.ledger.tally(cause.rule, cause.field.as_ref().and_then(|name| self.plan.field_named(name)));
            tally.into_iter().flat_map(|tally| tally.rows.iter()).take(most).collect::<Vec<u32>>()
        };
        let wanted: Vec<Vec<u32>> = causes.iter().map(first_rows).collect();
        let rows: Vec<u32> = wanted.iter().flatten().copied().collect::<RowSet>().iter().collect();
        let mut examples = vec![Vec::new(); causes.len()];
        let mut keep = |row: Row, visit: Visit, _: &Judged| {
            for ((cause, _), examples) in
                causes.iter().zip(&wanted).zip(&mut examples).filter(|((_, rows), _)| rows.contains(&visit.index))
            {
                let finding =
                    row.findings.iter().find(|finding| finding.rule == cause.rule && finding.field == cause.field);
                examples.extend(finding.map(|finding| Example {
                    place: self.batch.name_row(visit.index),
                    message: finding.message.clone(),
                }));
            }
            Ok(())
        };
        self.describe(&rows, &Unwatched, &mut keep).await?;
        Ok(examples)
    }

    /// The rows at `indexes`, in that order, as the grid shows them.
    pub async fn grid_rows(&self, indexes: &[u32]) -> Result<Vec<GridRow>> {
        let counterpart = |row: u32| {
            self.collisions
                .of(row)
                .and_then(|(group, _)| self.collisions.members(group).iter().copied().find(|&other| other != row))
        };
        let mut wanted: Vec<u32> = indexes.iter().flat_map(|&row| [Some(row), counterpart(row)]).flatten().collect();
        wanted.sort_unstable();
        wanted.dedup();

        let (mut judge, mut read) = (Judge::new(&self.plan), HashMap::new());
        let mut keep = |visit: Visit| {
            let (alone, judged) = self.alone(&mut judge, visit)?;
            let cells = (0..self.plan.fields.len()).map(|field| judged.text(field)).collect();
            let surplus = judged.columns.cells.iter().skip(self.plan.files[visit.file].width).take(SHOWN);
            read.insert(visit.index, Held { alone, cells, surplus: surplus.map(cut).collect() });
            Ok(())
        };
        self.batch.visit(&wanted, &Unwatched, &mut keep).await?;

        // A page of scattered rows is slow to read, and the rows in hand settle nearly every group with no second read.
        let columns = |row: u32| read.get(&row).map(|held| &held.cells[..self.plan.columns().len()]);
        for group in self.collisions.among(indexes) {
            self.collisions.compare(group, &|one, other| Some(columns(one)? == columns(other)?));
        }
        self.compare_groups(indexes, &Unwatched).await?;

        let contextual = self.contextual();
        let finish = |index: &u32| {
            let Held { alone, cells, surplus } = &read[index];
            let other = counterpart(*index).map(|other| &read[&other].cells);
            let differs =
                (0..cells.len()).filter(|&column| other.is_some_and(|other| other[column] != cells[column])).collect();
            let mut verdict = self.in_context(alone.clone(), &contextual, &|field| cells[field].clone());
            verdict.findings.iter_mut().for_each(|finding| finding.value = finding.value.as_deref().map(cut));
            GridRow { verdict, cells: cells.iter().map(|cell| cut(cell)).collect(), surplus: surplus.clone(), differs }
        };
        Ok(indexes.iter().map(finish).collect())
    }
}

pub(crate) fn cut(text: &str) -> String {
    text.char_indices().nth(SHOWN).map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}
