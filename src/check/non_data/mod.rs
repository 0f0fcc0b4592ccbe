//! Finds the rows that are not data: totals and footers, repeated headers, rulers, units, and a second table.
//!
//! During the pass, a prefilter picks the few rows that are worth classifying. Afterwards the end of each file is read
//! again, and its columns are added up only if a row may be their total. All of it goes by the cells as they are in the
//! file, so a rewrite leaves out exactly the rows that were flagged without it.

mod prefilter;
#[cfg(feature = "cli")]
mod ranges;
mod scan;
mod second_table;
mod shape;
mod totals;

use prefilter::Prefilter;
#[cfg(feature = "cli")]
pub(super) use ranges::Seed;
use scan::FileScan;
use second_table::SecondTable;

use serde::{Deserialize, Serialize};

use super::keys::Keys;
use super::{Batch, CheckResult, Explain, FindingIndex, Plan, RecordBatch, RowSet, Verdict};
use crate::Result;
use crate::evidence::Evidence;
use crate::read::{Progress, Table};
use crate::rules::non_data::{NonDataArgs, NotData};
use crate::rules::{Diagnostic, Rule};
use crate::stream::Action;

/// Each rule of this family, and the rewrite that leaves its rows out.
pub const REMOVALS: [(Rule, Action); 3] = [
    (Rule::SecondTable, Action::DropSecondTable),
    (Rule::TotalRow, Action::DropTotals),
    (Rule::NotData, Action::DropNonData),
];

/// The explanation of each of those rules.
const EXPLANATIONS: [Explain; 3] = [explain_second_table, explain_total, explain_not_data];

/// The explanation of a finding of this family.
pub(super) fn explanation(rule: Rule) -> Option<Explain> {
    REMOVALS.iter().position(|&(own, _)| own == rule).map(|place| EXPLANATIONS[place])
}

/// What the pass has seen of each file. A problem file or a typed file has no such rows, and is not looked at.
pub(super) struct NonDataScan(Vec<Option<FileScan>>);

/// What must be kept to explain the findings.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct NonData {
    /// Each with its file.
    second_tables: Vec<(usize, SecondTable)>,
    rulers: RowSet,
    units: RowSet,
}

impl NonDataScan {
    pub fn new(tables: &[Table]) -> Self {
        let is_scanned = |table: &Table| !table.layout.is_problem_file && table.input.packing.typed.is_none();
        let scan = |Table { layout, .. }: &Table| FileScan::new(layout, Prefilter::new(&layout.headers));
        Self(tables.iter().map(|table| is_scanned(table).then(|| scan(table))).collect())
    }

    #[inline]
    pub fn observe(&mut self, records: RecordBatch) {
        if let Some(scan) = &mut self.0[records.file] {
            scan.observe(records);
        }
    }

    /// Flags the rows that are not data or, where a rewrite says so, removes them.
    pub async fn finish(
        self,
        plan: &Plan,
        batch: &Batch,
        findings: &mut FindingIndex,
        keys: &mut Keys,
        progress: &dyn Progress,
    ) -> Result<NonData> {
        let mut found = NonData::default();
        let [mut later_rows, mut totals, mut not_data] = <[RowSet; 3]>::default();
        for (file, scan) in self.0.into_iter().enumerate() {
            let (Some(mut scan), span) = (scan, &batch.spans[file]) else { continue };
            let end = scan.second_table.as_ref().map_or(span.end, |table| table.first);
            scan.finish();
            scan.totals.read_tail(batch, span.start..end, &scan.shape, progress).await?;
            scan.totals.prove(batch, span.start..end, progress).await?;

            totals.add_all(&scan.totals.found);
            [&scan.repeated_headers, &scan.rulers, &scan.units].into_iter().for_each(|rows| not_data.add_all(rows));
            found.rulers.add_all(&scan.rulers);
            found.units.add_all(&scan.units);
            (end..span.end).for_each(|row| later_rows.insert(row));
            found.second_tables.extend(scan.second_table.map(|table| (file, table)));
        }
        totals.remove_all(&later_rows);
        not_data.remove_all(&later_rows);

        for (((rule, action), rows), explain) in
            REMOVALS.into_iter().zip([later_rows, totals, not_data]).zip(EXPLANATIONS)
        {
            if plan.rewrites_with(action) {
                findings.remove(&rows);
                rows.iter().for_each(|row| keys.forget(row));
                continue;
            }
            for row in rows.iter() {
                if findings.verdict(row) != Verdict::Removed {
                    findings.note_in_context(row, rule, None, Evidence::Assumed, explain);
                }
            }
        }
        Ok(found)
    }
}

impl NonData {
    /// A blocker for each file that still has a second table.
    pub fn notices<'a>(&'a self, checked: &'a CheckResult) -> impl Iterator<Item = Diagnostic<'a>> {
        let files = self.second_tables.iter().filter(|_| !checked.plan.rewrites_with(Action::DropSecondTable));
        files.map(|&(file, _)| second_table(checked, file).in_file(file))
    }
}

fn second_table(checked: &CheckResult, file: usize) -> Diagnostic<'_> {
    let (_, table) = checked.non_data.second_tables.iter().find(|(own, _)| *own == file).expect("the file has one");
    Diagnostic::new(NonDataArgs::SecondTable {
        header_row: checked.batch.row_number(table.header),
        headers: &table.headers,
        rows: (checked.batch.spans[file].end - table.first).into(),
    })
}

fn explain_second_table<'a>(checked: &'a CheckResult, row: u32, _: &'a str) -> Diagnostic<'a> {
    second_table(checked, checked.batch.file_of(row))
}

fn explain_total<'a>(_: &'a CheckResult, _: u32, _: &'a str) -> Diagnostic<'a> {
    Diagnostic::new(NonDataArgs::TotalRow {})
}

fn explain_not_data<'a>(checked: &'a CheckResult, row: u32, _: &'a str) -> Diagnostic<'a> {
    let kind = match () {
        () if checked.non_data.rulers.contains(row) => NotData::Ruler,
        () if checked.non_data.units.contains(row) => NotData::Units,
        () => NotData::RepeatedHeader,
    };
    Diagnostic::new(NonDataArgs::NotData { kind })
}
