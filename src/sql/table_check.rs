//! One stream's check of one table: from the fields of a row to its verdict among the other rows.

use std::ops::RangeInclusive;

use super::Dialect;
use super::fields::{self, FieldSql};
use super::steps::{Steps, chain};
use super::term::{Kind, Term};
use crate::check::{Plan, Verdict};
use crate::stream::{Duplicates, KeyPolicy, Stream};
use crate::{Error, Result};

/// What [`str::trim`] strips.
const WHITE_SPACE: [RangeInclusive<char>; 10] = [
    '\t'..='\r',
    ' '..=' ',
    '\u{85}'..='\u{85}',
    '\u{a0}'..='\u{a0}',
    '\u{1680}'..='\u{1680}',
    '\u{2000}'..='\u{200a}',
    '\u{2028}'..='\u{2029}',
    '\u{202f}'..='\u{202f}',
    '\u{205f}'..='\u{205f}',
    '\u{3000}'..='\u{3000}',
];

/// A stream's fields in SQL, and the steps that a query adds to them.
pub struct TableCheck {
    pub plan: Plan,
    pub steps: Steps,
    /// In the plan's order.
    pub fields: Vec<FieldSql>,
    /// The key's index among them.
    pub key: usize,
    /// The column that puts the rows in order.
    pub order: Option<String>,
}

/// What is known of a row on its own.
pub struct RowColumns {
    /// Each field that rejects the row by being null, with whether it is.
    pub nulls: Vec<(usize, String)>,
    has_null: Option<String>,
    has_failure: Option<String>,
    /// The key, if the row competes for one.
    pub key: String,
}

impl TableCheck {
    pub fn new(stream: &Stream, dialect: Dialect, order_by: Option<&str>) -> Result<Self> {
        stream.validate()?;
        let (plan, steps) = (fields::plan(stream, dialect)?, Steps::new(dialect));
        let key = plan.key.ok_or_else(|| Error::setup("The stream has no primary key. Choose one first."))?;
        let order = order_by.map(|name| dialect.name(name)).transpose()?;
        let order = order.map(|column| steps.keep("row_order", format!("t.{column}")));
        let fields = fields::translate(&plan, &steps)?;
        steps.begin("");
        Ok(Self { plan, steps, fields, key, order })
    }

    /// A field's value, which has to be exact.
    pub fn value(&self, field: usize) -> Result<&Term> {
        let refuse = |why| fields::refusal(&self.plan.fields[field].name, self.steps.dialect, why);
        self.fields[field].value.exact().map_err(refuse)
    }

    pub fn row(&self) -> Result<RowColumns> {
        let (steps, sql) = (&self.steps, self.steps.dialect);
        let (key, is_blank) = match self.value(self.key)?.cases.first() {
            Some((Kind::Text, text)) => (sql.comparable(text), sql.has_only(text, &WHITE_SPACE)),
            Some((_, value)) => (value.clone(), format!("{value} IS NULL")),
            None => (sql.digits("NULL"), "TRUE".into()),
        };
        let is_blank = steps.keep("key_is_blank", is_blank);
        let required = (0..self.fields.len())
            .filter(|&field| self.plan.fields[field].required.is_some() && self.plan.enforces_key());
        let mut nulls: Vec<_> = required.map(|field| (field, self.fields[field].is_null.clone())).collect();
        let set_aside: Vec<String> = nulls.iter().map(|null| null.1.clone()).chain([is_blank.clone()]).collect();
        if self.plan.enforces_key() {
            nulls.insert(0, (self.key, is_blank));
        }
        let any = |role, conditions: Vec<String>| {
            (!conditions.is_empty()).then(|| steps.keep(role, chain(&conditions, " OR ")))
        };
        Ok(RowColumns {
            has_null: any("has_null", nulls.iter().map(|null| null.1.clone()).collect()),
            has_failure: any("has_failure", self.fields.iter().filter_map(|field| field.failed.clone()).collect()),
            key: steps.keep("row_key", format!("CASE WHEN NOT ({}) THEN {key} END", chain(&set_aside, " OR "))),
            nulls,
        })
    }

    /// Whether the row loses its key to another.
    fn loses(&self, row: &RowColumns) -> Result<String> {
        let modified = self.plan.record_modified.map(|field| self.value(field)).transpose()?;
        let modified =
            modified.and_then(|term| term.cases.first()).map(|(_, sql)| self.steps.keep("row_modified", sql));
        let newest = modified.iter().map(|modified| format!("{modified} DESC NULLS LAST"));
        let key = &row.key;
        let rank = |by: Vec<String>| {
            let by = if by.is_empty() { key.clone() } else { by.join(", ") };
            self.steps.keep("key_rank", format!("ROW_NUMBER() OVER (PARTITION BY {key} ORDER BY {by})"))
        };
        if self.plan.stream.rejects_ties() {
            let tied = modified.iter().fold(key.clone(), |key, modified| format!("{key}, {modified}"));
            let tied = self.steps.keep("rows_tied", format!("COUNT(*) OVER (PARTITION BY {tied})"));
            let beaten = modified.as_ref().map(|_| format!(" OR {} > 1", rank(newest.collect()))).unwrap_or_default();
            return Ok(format!("{tied} > 1{beaten}"));
        }
        let keeps_first = self.plan.stream.assume.duplicates == Duplicates::KeepFirst;
        let direction = if keeps_first { "ASC NULLS FIRST" } else { "DESC NULLS LAST" };
        let in_order = self.order.iter().map(|order| format!("{order} {direction}"));
        // Where nothing else decides, the worst case: a count may then be too high, but is never a false all-clear.
        let failed_first = row.has_failure.iter().map(|failed| format!("CASE WHEN {failed} THEN 0 ELSE 1 END"));
        Ok(format!("{} > 1", rank(newest.chain(in_order).chain(failed_first).collect())))
    }

    /// The verdicts that a row can get, worst first, each with when it does.
    pub fn verdicts(&self, row: &RowColumns) -> Result<Vec<(Verdict, String)>> {
        let lost = match self.plan.stream.key_policy() {
            KeyPolicy::Reject => Some((Verdict::Duplicate, self.loses(row)?)),
            KeyPolicy::Drop => Some((Verdict::Dropped, self.loses(row)?)),
            KeyPolicy::Ignore => None,
        };
        let null = row.has_null.clone().map(|when| (Verdict::Null, when));
        let failed = row.has_failure.clone().map(|when| (Verdict::Failed, when));
        Ok([null, lost, failed].into_iter().flatten().collect())
    }
}
