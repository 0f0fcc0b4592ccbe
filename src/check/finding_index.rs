//! What is kept of the rows: a verdict each, and for each cause the set of rows that have it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{CheckResult, RowSet, Verdict};
use crate::evidence::Evidence;
use crate::rules::{Diagnostic, RootCause, Rule};

/// How many characters of an example are kept: more than any sentence shows.
const EXAMPLE_CHARS: usize = 100;

const EXAMPLES: usize = 4;

/// Makes the diagnostic of a cross-row finding, given its row and the text of its field.
pub type Explain = for<'a> fn(&'a CheckResult, u32, &'a str) -> Diagnostic<'a>;

/// The rows that break one rule in one field.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    #[serde(serialize_with = "write_rule", deserialize_with = "read_rule")]
    pub rule: Rule,
    pub field: Option<usize>,
    pub rows: RowSet,
    /// The least sure evidence among its findings.
    pub evidence: Evidence,
    /// Its first few values that are not empty, each with its row. Some of those rows may turn out not to be data.
    examples: Vec<(u32, String)>,
    /// The root causes of its findings, each once. `None` stands for those that have none.
    pub root_causes: Vec<Option<RootCause>>,
    /// The subjects of its findings, each once.
    pub subjects: Vec<usize>,
    /// Set if some of its rows were found by comparing them with others, so that validating one again finds nothing.
    #[serde(skip)]
    pub explain: Option<Explain>,
}

impl Tally {
    pub fn new(rule: Rule, field: Option<usize>, evidence: Evidence) -> Self {
        Self {
            rule,
            field,
            rows: RowSet::default(),
            evidence,
            examples: Vec::new(),
            root_causes: Vec::new(),
            subjects: Vec::new(),
            explain: None,
        }
    }

    /// Keeps a row's `value` as an example, if it is among the first that are not empty.
    #[inline]
    pub fn offer_example(&mut self, row: u32, value: &str) {
        if self.examples.len() < EXAMPLES && !value.is_empty() {
            self.examples.push((row, value.chars().take(EXAMPLE_CHARS).collect()));
        }
    }

    /// Adds the findings of later rows, which were numbered from zero and start at `first`.
    #[cfg(feature = "cli")]
    fn append(&mut self, later: Self, first: u32) {
        let Self { rule: _, field: _, rows, evidence, examples, root_causes, subjects, explain } = later;
        rows.iter().for_each(|row| self.rows.insert(first + row));
        self.evidence = self.evidence.max(evidence);
        examples.iter().for_each(|(row, value)| self.offer_example(first + row, value));
        root_causes.into_iter().for_each(|root_cause| push_new(&mut self.root_causes, root_cause));
        subjects.into_iter().for_each(|subject| push_new(&mut self.subjects, subject));
        self.explain = self.explain.or(explain);
    }

    /// The first example from one of `rows`.
    pub fn example(&self, rows: &RowSet) -> Option<&str> {
        self.examples.iter().find(|(row, _)| rows.contains(*row)).map(|(_, value)| value.as_str())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FindingIndex {
    verdicts: Vec<Verdict>,
    /// A place for each pair of field and rule.
    tallies: Vec<Option<Box<Tally>>>,
}

impl FindingIndex {
    pub fn new(fields: usize) -> Self {
        let tallies = std::iter::repeat_with(|| None).take((fields + 1) * Rule::COUNT).collect();
        Self { verdicts: Vec::new(), tallies }
    }

    /// By field, then by rule.
    pub fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.iter().filter_map(Option::as_deref)
    }

    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// Calls `each` with every row that has another verdict than [`Verdict::Loads`], in order.
    pub fn for_each_problem(&self, mut each: impl FnMut(u32, Verdict)) {
        let mut row = 0;
        while let Some(skipped) = first_problem(&self.verdicts[row..]) {
            each((row + skipped) as u32, self.verdicts[row + skipped]);
            row += skipped + 1;
        }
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

    /// Adds the verdicts and findings of the next rows, which were numbered from zero.
    #[cfg(feature = "cli")]
    pub fn append(&mut self, later: Self) {
        let first = self.verdicts.len() as u32;
        self.extend(&later.verdicts);
        for (place, later) in self.tallies.iter_mut().zip(later.tallies) {
            let Some(later) = later else { continue };
            place
                .get_or_insert_with(|| Box::new(Tally::new(later.rule, later.field, later.evidence)))
                .append(*later, first);
        }
    }

    /// Makes a row's verdict at least as severe as `verdict`.
    pub fn worsen(&mut self, row: u32, verdict: Verdict) {
        self.verdicts[row as usize] = self.verdict(row).max(verdict);
    }

    /// Records a finding of the validator.
    #[inline]
    pub fn note(&mut self, row: u32, finding: &Diagnostic) {
        let tally = self.enter(row, finding.rule(), finding.field, finding.evidence, finding.root_cause);
        tally.offer_example(row, finding.value);
        if let Some(subject) = finding.subject {
            push_new(&mut tally.subjects, subject);
        }
    }

    /// The rows of a cause that has all its examples. A finding that is like those in all else needs only its row added.
    #[inline]
    pub fn settled_rows(&mut self, rule: Rule, field: Option<usize>) -> Option<&mut RowSet> {
        let tally = self.tallies[Self::place(rule, field)].as_mut()?;
        (tally.examples.len() == EXAMPLES).then_some(&mut tally.rows)
    }

    /// Records a cross-row finding, and how to explain it when its row is shown.
    pub fn note_in_context(
        &mut self,
        row: u32,
        rule: Rule,
        field: Option<usize>,
        evidence: Evidence,
        explain: Explain,
    ) -> &mut Tally {
        let tally = self.enter(row, rule, field, evidence, None);
        tally.explain = Some(explain);
        tally
    }

    #[inline]
    fn enter(
        &mut self,
        row: u32,
        rule: Rule,
        field: Option<usize>,
        evidence: Evidence,
        root_cause: Option<RootCause>,
    ) -> &mut Tally {
        let tally =
            self.tallies[Self::place(rule, field)].get_or_insert_with(|| Box::new(Tally::new(rule, field, evidence)));
        tally.rows.insert(row);
        tally.evidence = tally.evidence.max(evidence);
        push_new(&mut tally.root_causes, root_cause);
        tally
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

    /// Takes from `other` the findings of each rule and field that passes `test`, in place of its own.
    pub fn replace(&mut self, other: Self, test: impl Fn(Rule, Option<usize>) -> bool) {
        self.tallies.iter_mut().for_each(|place| _ = place.take_if(|tally| test(tally.rule, tally.field)));
        for tally in other.tallies.into_iter().flatten().filter(|tally| test(tally.rule, tally.field)) {
            let place = Self::place(tally.rule, tally.field);
            self.tallies[place] = Some(tally);
        }
    }

    /// Makes `rows` the ones with a failed value. A more severe verdict stands.
    pub fn set_failed(&mut self, rows: &RowSet) {
        self.verdicts
            .iter_mut()
            .filter(|verdict| **verdict == Verdict::Failed)
            .for_each(|verdict| *verdict = Verdict::Loads);
        rows.iter().for_each(|row| self.worsen(row, Verdict::Failed));
    }

    /// Gives each tally the explanation that `of` has for its rule.
    pub fn explain_by(&mut self, of: fn(Rule) -> Option<Explain>) {
        self.tallies.iter_mut().flatten().for_each(|tally| tally.explain = of(tally.rule));
    }

    /// Forgets every finding of the rules that pass `test`.
    pub fn forget(&mut self, test: impl Fn(Rule) -> bool) {
        self.tallies.iter_mut().for_each(|place| _ = place.take_if(|tally| test(tally.rule)));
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
        field.map_or(0, |field| field + 1) * Rule::COUNT + rule.index()
    }
}

/// It stands apart so that a browser has long since optimised it, whoever calls.
#[inline(never)]
fn first_problem(verdicts: &[Verdict]) -> Option<usize> {
    verdicts.iter().position(|&verdict| verdict != Verdict::Loads)
}

#[inline]
fn push_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// By its index, since a format that does not describe itself cannot read a rule's id.
fn write_rule<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    rule.index().serialize(serializer)
}

fn read_rule<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
    let index = usize::deserialize(deserializer)?;
    Rule::all().find(|rule| rule.index() == index).ok_or_else(|| serde::de::Error::custom("no such rule"))
}
