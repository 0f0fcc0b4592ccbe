//! Findings gathered by rule and field, so that a steward reads a few causes and not thousands of errors.

use std::cmp::Reverse;

use super::Cause;
use super::Report;
use crate::check::{Rule, Tally};
use crate::words::{agree, count, number};

impl Report<'_> {
    pub(super) fn causes(&self) -> Vec<Cause> {
        let cause = |tally: &Tally| {
            let (severity, code) = self.checked.plan().effect(tally.rule);
            let (rows, field) =
                (tally.rows.count(), tally.field.map(|field| self.checked.plan().fields[field].name.clone()));
            let (message, fix) = (self.cause_message(tally, rows), tally.rule.info().fix);
            Cause { rule: tally.rule, field, severity, code, count: rows, message, evidence: tally.evidence, fix }
        };
        let mut causes: Vec<Cause> =
            self.checked.findings().tallies().map(cause).filter(|cause| cause.count > 0).collect();
        causes.sort_by_key(|cause| (cause.severity, Reverse(cause.count), cause.rule));
        causes
    }

    fn cause_message(&self, tally: &Tally, n: u64) -> String {
        let like = match &tally.example {
            Some(example) if n == 1 => format!(", {example},"),
            Some(example) => format!(" like {example}"),
            None => String::new(),
        };
        let rows = |one, many| format!("{} {}", count(n, "row"), agree(n, one, many));
        let values = |one, many| format!("{}{like} {}", count(n, "value"), agree(n, one, many));
        let pattern =
            tally.field.and_then(|field| self.checked.plan().fields[field].format.as_deref()).unwrap_or("ISO 8601");
        match tally.rule {
            Rule::FieldCount => rows("has", "have") + " more or fewer values than the header",
            Rule::BadQuoting => rows("has", "have") + " a broken quote",
            Rule::NullKey => rows("has", "have") + " no key",
            Rule::NullRequired => rows("lacks", "lack") + " this required value",
            Rule::DuplicateKey => {
                let groups = count(self.checked.collisions().groups.len() as u64, "group");
                format!("{} the key of another row, in {groups}", rows("has", "have"))
            }
            Rule::BadDate => format!("{} be read as {pattern}", values("cannot", "cannot")),
            Rule::BadNumber => values("is not a plain number", "are not plain numbers"),
            Rule::BadBoolean => values("is", "are") + " not true or false",
            Rule::FormulaError => format!("The formula fails on {}", count(n, "row")),
            Rule::StaleUpdate => rows("is no newer than the stored one", "are no newer than the stored ones"),
            Rule::ContestedKey => {
                rows("is expected to win its key", "are expected to win their keys") + " from other rows"
            }
            Rule::PartialKey => format!("{}{like} {} a blank part", count(n, "key"), agree(n, "joins", "join")),
            Rule::AmbiguousKey => format!("{} rows get one key from different parts", number(n)),
            Rule::PlaceholderKey => values("is a placeholder, not a key", "are placeholders, not keys"),
            Rule::ExponentId => values("has", "have") + " lost digits in a spreadsheet",
            Rule::NearDuplicateKey => format!(
                "{} from another only in case or padding",
                rows("has a key that differs", "have keys that differ")
            ),
            Rule::PaddedValue => values("has spaces around it", "have spaces around them"),
            Rule::LostZeros => values("loses its", "lose their") + " leading zeros",
            Rule::OffPatternDate => format!("{} the pattern {pattern}, and may not load", values("misses", "miss")),
            Rule::OddYear => values("falls", "fall") + " before the year 1000",
            Rule::OddEmail | Rule::OddPhone | Rule::OddUrl => {
                rows("has a value that is", "have values that are") + " missing, malformed or written unlike the rest"
            }
            Rule::StrayQuote => values("has a quote inside it", "have a quote inside them"),
            Rule::TotalRow => rows("looks like a total or a footer", "look like totals or a footer"),
            Rule::SecondEventRow => rows("is", "are") + " already stored on another day, and will be stored twice",
            Rule::UndatedUpdate => rows("overwrites", "overwrite") + " with no Record Modified to compare",
            Rule::MultilineValue => values("holds", "hold") + " a line break",
            Rule::NotUtf8 => values("holds", "hold") + " bytes that are not UTF-8",
            rule => format!("{}: {}", count(n, "row"), rule.info().title),
        }
    }
}
