//! The rows that pass a filter, in the order that the grid lists them.

mod cells;
mod spellings;

use std::ops::Range;

use serde::Deserialize;

pub use cells::{CellFilter, CellTest};
pub(crate) use spellings::SpellingIndex;

use super::Report;
use crate::check::{Change, Code, Outcome, RowSet, Rule, Tally, Verdict};

/// Which rows to list. Every part that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Filter {
    /// Only rows with a finding, warnings included.
    pub flagged: bool,
    /// Only rows that are partial, rejected or dropped.
    pub problems: bool,
    /// Only rows with this outcome.
    pub outcome: Option<Outcome>,
    /// Only rows with this code.
    pub code: Option<Code>,
    /// Only the rows that count under this rule's causes.
    pub rule: Option<Rule>,
    /// Only rows with a finding in this field: of `rule`, if that is given too.
    pub field: Option<String>,
    /// Only rows that do this to an earlier load.
    pub change: Option<Change>,
}

/// A list of rows. Making it scans the verdicts and paging is cheap, so keep one for each filter.
pub struct Selection {
    /// `None` lists every row.
    rows: Option<Vec<u32>>,
    /// How many rows it lists.
    pub listed: u32,
    /// How many of those pass the filter. The rest are listed because they share a key with one that does.
    pub matching: u32,
}

impl Selection {
    /// The indexes of the rows at these places in the list, for [`Report::grid_rows`].
    pub fn indexes(&self, places: Range<u32>) -> Vec<u32> {
        (places.start..places.end.min(self.listed)).map(|place| self.index(place)).collect()
    }

    fn index(&self, place: u32) -> u32 {
        self.rows.as_ref().map_or(place, |rows| rows[place as usize])
    }
}

impl Report<'_> {
    /// The rows that pass `filter`, in file order. If the filter lets duplicates through, each group stands together
    /// at the place of its first row, with its survivor on top.
    pub fn select(&self, filter: &Filter) -> Selection {
        let records = self.checked.batch().records();
        if *filter == Filter::default() && self.checked.replaced().count() == 0 {
            return Selection { rows: None, listed: records, matching: records };
        }
        let field = filter.field.as_ref().map(|name| self.checked.plan().field_named(name));
        let mut rows = self.passing(filter);
        let matching = rows.len() as u32;
        let about_duplicates =
            matches!(filter.rule, None | Some(Rule::DuplicateKey | Rule::ContestedKey | Rule::AmbiguousKey))
                && matches!(filter.code, None | Some(Code::Duplicate))
                && matches!(filter.outcome, None | Some(Outcome::Rejected | Outcome::Dropped))
                && field.is_none_or(|field| field == self.checked.plan().key)
                && filter.change.is_none()
                && *filter != Filter::default();
        if about_duplicates && !self.checked.collisions().groups.is_empty() {
            rows = self.with_groups(&rows);
        }
        Selection { listed: rows.len() as u32, rows: Some(rows), matching }
    }

    /// The rows that pass `filter`, in file order.
    fn passing(&self, filter: &Filter) -> Vec<u32> {
        let field = filter.field.as_ref().map(|name| self.checked.plan().field_named(name));
        let wanted = Verdict::ALL.map(|verdict| {
            let outcome = verdict.outcome(self.checked.stream().assume.failed_conversion);
            !(filter.problems && matches!(outcome, Outcome::Loads | Outcome::Removed))
                && filter.outcome.is_none_or(|wanted| wanted == outcome)
                && filter.code.is_none_or(|code| Some(code) == verdict.code())
        });
        // A row with any other verdict has a finding, and those rows are usually few.
        let only_faulty = !wanted[Verdict::Loads as usize] && !wanted[Verdict::Removed as usize];
        let by_finding = only_faulty || filter.flagged || filter.rule.is_some() || field.is_some();
        let found = by_finding.then(|| {
            let in_field = |tally: &Tally| field.is_none_or(|field| field.is_some() && field == tally.field);
            let Some(rule) = filter.rule else { return self.checked.findings().rows(in_field) };
            let mut rows = RowSet::default();
            for tally in self.checked.findings().tallies().filter(|tally| tally.rule == rule && in_field(tally)) {
                rows.add_all(&self.cause_rows(tally));
            }
            rows
        });
        let passes = |&row: &u32| {
            wanted[self.checked.findings().verdict(row) as usize]
                && !self.checked.replaced().contains(row)
                && filter.change.is_none_or(|change| {
                    self.checked.changes().is_some_and(|changes| changes.rows(change).contains(row))
                })
        };
        match found {
            Some(found) => found.iter().filter(passes).collect(),
            None => (0..self.checked.batch().records()).filter(passes).collect(),
        }
    }

    fn with_groups(&self, rows: &[u32]) -> Vec<u32> {
        let (mut listed, mut groups) = (Vec::with_capacity(rows.len()), RowSet::default());
        for &row in rows {
            match self.checked.collisions().of(row) {
                None => listed.push(row),
                Some((_, id)) if groups.contains(id) => {}
                Some((group, id)) => {
                    groups.insert(id);
                    listed.extend(self.checked.collisions().members(group));
                }
            }
        }
        listed
    }

    /// The indexes of the rows in the [`Group`](super::Group) with this number, its survivor first.
    pub fn group_indexes(&self, id: u32) -> &[u32] {
        let group = id.checked_sub(1).and_then(|index| self.checked.collisions().groups.get(index as usize));
        group.map(|group| self.checked.collisions().members(group)).unwrap_or_default()
    }

    /// The place in `selection` of the row with this spreadsheet number in the batch's `file`, or of the next row after
    /// it that is listed. `None` if no such row is listed.
    pub fn locate(&self, selection: &Selection, file: usize, row: u64) -> Option<u32> {
        let Range { start: mut low, end: mut high } = self.checked.batch().spans.get(file)?.clone();
        while low < high {
            let middle = low + (high - low) / 2;
            if self.checked.batch().row_number(middle) < row { low = middle + 1 } else { high = middle }
        }
        match &selection.rows {
            None => (low < selection.listed).then_some(low),
            Some(rows) => rows.iter().zip(0..).filter(|&(&index, _)| index >= low).min().map(|(_, place)| place),
        }
    }
}
