//! What is kept of the rows: a verdict each, and for each cause the set of rows that have it.

use super::{RowSet, Rule, Verdict};
use crate::evidence::Evidence;
use crate::words::quoted;

/// The rows that break one rule in one field.
pub struct Tally {
    pub rule: Rule,
    pub field: Option<usize>,
    pub rows: RowSet,
    /// The least sure evidence among its findings.
    pub evidence: Evidence,
    /// Its first value that is not empty, in quotes.
    pub example: Option<String>,
    /// Whether some of its rows were found only by looking at others, so that judging one again would not find it.
    pub contextual: bool,
}

pub struct FindingIndex {
    verdicts: Vec<Verdict>,
    /// A place for each pair of field and rule.
    tallies: Vec<Option<Box<Tally>>>,
}

impl FindingIndex {
    pub fn new(fields: usize) -> Self {
        let tallies = std::iter::repeat_with(|| None).take((fields + 1) * Rule::ALL.len()).collect();
        Self { verdicts: Vec::new(), tallies }
    }

    /// By field, then by rule.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.iter().filter_map(Option::as_deref)
    }

    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    #[inline]
    pub fn verdict(&self, row: u32) -> Verdict {
        self.verdicts[row as usize]
    }

    /// Records the verdicts of the next rows.
    #[inline]
    pub fn extend(&mut self, verdicts: &[Verdict]) {
        self.verdicts.extend_from_slice(verdicts);
    }

    /// Makes a row's verdict at least as grave as `verdict`.
    pub fn worsen(&mut self, row: u32, verdict: Verdict) {
        self.verdicts[row as usize] = self.verdict(row).max(verdict);
    }

    /// Records a finding of the judge.
    #[inline]
    pub fn note(&mut self, row: u32, rule: Rule, field: Option<usize>, evidence: Evidence, value: &str) -> &mut Tally {
        let tally = self.tallies[Self::place(rule, field)].get_or_insert_with(|| {
            Box::new(Tally { rule, field, rows: RowSet::default(), evidence, example: None, contextual: false })
        });
        tally.rows.insert(row);
        tally.evidence = tally.evidence.max(evidence);
        if tally.example.is_none() && !value.is_empty() {
            tally.example = Some(quoted(value));
        }
        tally
    }

    /// Records a finding that took other rows to make.
    pub fn note_in_context(&mut self, row: u32, rule: Rule, field: Option<usize>, evidence: Evidence) {
        self.note(row, rule, field, evidence, "").contextual = true;
    }

    /// Takes rows out of the fixed file, and their findings with them, but for undecoded bytes: those would still be
    /// lost, in the problem file.
    pub fn remove(&mut self, rows: &RowSet) {
        rows.iter().for_each(|row| self.worsen(row, Verdict::Removed));
        self.tallies
            .iter_mut()
            .flatten()
            .filter(|tally| tally.rule != Rule::NotUtf8)
            .for_each(|tally| tally.rows.remove_all(rows));
    }

    pub fn tally(&self, rule: Rule, field: Option<usize>) -> Option<&Tally> {
        self.tallies[Self::place(rule, field)].as_deref()
    }

    /// The rows of every tally that passes `test`.
    pub fn rows(&self, test: impl Fn(&Tally) -> bool) -> RowSet {
        let mut rows = RowSet::default();
        self.tallies().filter(|tally| test(tally)).for_each(|tally| rows.add_all(&tally.rows));
        rows
    }

    fn place(rule: Rule, field: Option<usize>) -> usize {
        field.map_or(0, |field| field + 1) * Rule::ALL.len() + rule as usize
    }
}
