//! Lists rows by what a column holds, which takes a pass over the files.

use hashbrown::HashSet;
use serde::Deserialize;

use super::{Filter, Selection, SpellingIndex};
use crate::Result;
use crate::check::{RowSet, Spans, WellFormedRows};
use crate::read::Progress;
use crate::report::Report;

/// Which well-formed rows to list, by their cell in one column.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CellFilter {
    /// The column's name.
    pub column: String,
    /// What must hold of the cell.
    pub test: CellTest,
}

/// What a [`CellFilter`] asks of a cell. Each matches a count of the column's profile.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum CellTest {
    /// It is empty.
    Empty,
    /// It does not convert to the field's type.
    Failing,
    /// It is a rarer spelling of a value, or an email, phone number or URL that is written unlike most.
    OddSpelling,
    /// It is exactly one of these.
    OneOf {
        /// The values.
        values: Vec<String>,
    },
    /// It falls in a bin of the column's histogram.
    InBin {
        /// The bin's `start`.
        start: f64,
        /// The bin's `end`.
        end: f64,
    },
}

impl Report<'_> {
    /// The rows that pass both `filter` and `cell`, in file order.
    pub async fn select_by_cell(
        &self,
        filter: &Filter,
        cell: &CellFilter,
        progress: &dyn Progress,
    ) -> Result<Selection> {
        let found = self.rows_with(cell, progress).await?;
        let rows: Vec<u32> = self.passing(filter).into_iter().filter(|&row| found.contains(row)).collect();
        Ok(Selection { listed: rows.len() as u32, matching: rows.len() as u32, rows: Some(rows) })
    }

    async fn rows_with(&self, filter: &CellFilter, progress: &dyn Progress) -> Result<RowSet> {
        let mut found = RowSet::default();
        let Some(column) = self.checked.plan().column_named(&filter.column) else { return Ok(found) };
        let converter = &self.checked.plan().columns()[column].converter;
        let test: Box<dyn Fn(&str) -> bool> = match &filter.test {
            CellTest::OddSpelling => return self.oddly_spelt(column, progress).await,
            CellTest::Empty => Box::new(str::is_empty),
            CellTest::Failing => Box::new(|cell| converter.check(cell).is_err()),
            CellTest::OneOf { values } => {
                let values: HashSet<&str> = values.iter().map(String::as_str).collect();
                Box::new(move |cell| values.contains(cell))
            }
            &CellTest::InBin { start, end } => Box::new(move |cell| {
                let ordinal = converter.convert(cell).ok().and_then(|(value, _)| value.ordinal());
                ordinal.is_some_and(|ordinal| (start..end).contains(&(ordinal as f64)))
            }),
        };
        let mut look = |rows: WellFormedRows| {
            rows.column(column).zip(rows.first..).filter(|(cell, _)| test(cell)).for_each(|(_, row)| found.insert(row));
        };
        self.checked.visit_well_formed(progress, &mut look).await?;
        Ok(found)
    }

    async fn oddly_spelt(&self, column: usize, progress: &dyn Progress) -> Result<RowSet> {
        let (mut index, mut seen) = (SpellingIndex::new(self.checked.plan().columns()[column].kind), Spans::default());
        let mut add = |rows: WellFormedRows| {
            seen.push(rows.first, rows.count());
            rows.column(column).for_each(|cell| index.add(cell));
        };
        self.checked.visit_well_formed(progress, &mut add).await?;
        let (mut odd, mut found) = (index.unusual_styles(), RowSet::default());
        index.repeated(progress, &mut |spellings| SpellingIndex::add_rarer(spellings, &mut odd)).await?;
        seen.iter().zip(0..).filter(|&(_, place)| odd.contains(place)).for_each(|(row, _)| found.insert(row));
        Ok(found)
    }
}
