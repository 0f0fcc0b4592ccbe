//! The counts of a check.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CheckResult, Code, Outcome, Verdict};

/// The counts. `records = loads + partial + rejected + dropped`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// Refresh History's "processed".
    pub records: u64,
    /// Rows that load whole.
    pub loads: u64,
    /// Rows that load with a failed field null, and are problem records too.
    pub partial: u64,
    /// Rows that are only problem records.
    pub rejected: u64,
    /// Rows that vanish.
    pub dropped: u64,
    /// Partial and rejected rows by code. A code with none is left out.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<Code, number>>"))]
    pub codes: BTreeMap<Code, u64>,
    /// Refresh History's "added": `loads + partial`.
    pub added: u64,
    /// Refresh History's "problem records": `partial + rejected`, or none under direct access, which logs nothing.
    pub problem_records: u64,
    /// Rows that load whole but have a warning.
    pub warned: u64,
    /// Keys that more than one row has.
    pub duplicate_groups: u64,
    /// All the rows that have those keys.
    pub colliding_rows: u64,
    /// Empty lines among the rows, which are skipped.
    pub empty_lines: u64,
    /// Rows that a rewrite left out, or that a problem file marks as removed. They are not among the records.
    pub removed: u64,
    /// Rows whose place was taken by a row of a returned problem file. They are not among the records either.
    pub replaced: u64,
}

impl CheckResult {
    /// The counts.
    pub fn summary(&self) -> Summary {
        let (mut by_verdict, flagged) = ([0; Verdict::ALL.len()], self.findings.rows(|_| true));
        let mut warned = flagged.count();
        self.findings.for_each_problem(|row, verdict| {
            by_verdict[verdict as usize] += 1;
            warned -= u64::from(flagged.contains(row));
        });
        by_verdict[Verdict::Loads as usize] = self.findings.verdicts().len() as u64 - by_verdict.iter().sum::<u64>();

        let mut summary = Summary { empty_lines: self.batch.empty_lines, ..Summary::default() };
        for (verdict, rows) in Verdict::ALL.into_iter().zip(by_verdict).filter(|&(_, rows)| rows > 0) {
            *match verdict.outcome(self.stream().assume.failed_conversion) {
                Outcome::Loads => &mut summary.loads,
                Outcome::Partial => &mut summary.partial,
                Outcome::Rejected => &mut summary.rejected,
                Outcome::Dropped => &mut summary.dropped,
                Outcome::Removed => &mut summary.removed,
            } += rows;
            summary.codes.extend(verdict.code().map(|code| (code, rows)));
        }
        Summary {
            records: u64::from(self.batch.records()) - summary.removed,
            removed: summary.removed - self.replaced().count(),
            replaced: self.replaced().count(),
            added: summary.loads + summary.partial,
            problem_records: if self.stream().connector.rules().ingests {
                summary.partial + summary.rejected
            } else {
                0
            },
            warned,
            duplicate_groups: self.collisions.groups.len() as u64,
            colliding_rows: self
                .collisions
                .groups
                .iter()
                .map(|group| self.collisions.members(group).len() as u64)
                .sum(),
            ..summary
        }
    }
}
