//! From the fields of a row to its verdict among the other rows, and the three queries that report on it.

use std::ops::RangeInclusive;

use super::fields::{self, FieldSql};
use super::quote::comment;
use super::steps::{Steps, chain};
use super::term::{Kind, Term};
use super::{Listing, SqlRequest};
use crate::check::{Code, Outcome, Plan, Verdict};
use crate::stream::{Connector, Duplicates, Stream};
use crate::words::quoted;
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

pub fn write(stream: &Stream, request: &SqlRequest) -> Result<String> {
    let (sql, steps) = (request.dialect, Steps::new(request.dialect));
    let table = sql.table(&request.table)?;
    let plan = fields::plan(stream, sql)?;
    let key = plan.key.ok_or_else(|| Error::setup("The stream has no primary key. Choose one first."))?;
    let order = request.order_by.as_deref().map(|name| sql.name(name)).transpose()?;
    let order = order.map(|column| steps.keep("row_order", format!("t.{column}")));
    let fields = fields::translate(&plan, &steps)?;

    steps.begin("");
    let query = Query { plan: &plan, steps: &steps, fields: &fields, key, order };
    let row = query.row()?;
    let select = match request.listing {
        Listing::Counts => query.counts(&row)?,
        Listing::Rows => query.rows(&row)?,
        Listing::Duplicates => query.duplicates(&row),
    };
    let mut heading = query.heading(request);
    if !stream.rewrites.is_empty() {
        heading.push("The stream's rewrites change only downloads. The table is checked as it is.".into());
    }
    let heading: String = heading.iter().map(|line| comment(line) + "\n").collect();
    Ok(heading + &steps.finish(&table, &select))
}

struct Query<'a> {
    plan: &'a Plan,
    steps: &'a Steps,
    fields: &'a [FieldSql],
    key: usize,
    order: Option<String>,
}

/// What is known of a row on its own.
struct RowColumns {
    /// Each field that rejects the row by being null, with whether it is.
    nulls: Vec<(usize, String)>,
    has_null: Option<String>,
    has_failure: Option<String>,
    /// The key, if the row competes for one.
    key: String,
}

impl Query<'_> {
    /// A field's value, which has to be exact.
    fn value(&self, field: usize) -> Result<&Term> {
        let refuse = |why| fields::refusal(&self.plan.fields[field].name, self.steps.dialect, why);
        self.fields[field].value.exact().map_err(refuse)
    }

    fn row(&self) -> Result<RowColumns> {
        let (steps, sql) = (self.steps, self.steps.dialect);
        let (key, is_blank) = match self.value(self.key)?.cases.first() {
            Some((Kind::Text, text)) => (sql.comparable(text), sql.has_only(text, &WHITE_SPACE)),
            Some((_, value)) => (value.clone(), format!("{value} IS NULL")),
            None => (sql.digits("NULL"), "TRUE".into()),
        };
        let is_blank = steps.keep("key_is_blank", is_blank);
        let required = (0..self.fields.len()).filter(|&field| self.plan.fields[field].required.is_some());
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

    /// That an accelerated stream keeps one row is documented, so no assumption overrides it.
    fn rejects_ties(&self) -> bool {
        let stream = &self.plan.stream;
        stream.assume.duplicates == Duplicates::RejectAll && stream.connector != Connector::Accelerated
    }

    /// Whether the row loses its key to another, if a key is enforced.
    fn loses(&self, row: &RowColumns) -> Result<Option<String>> {
        if !self.plan.enforces_key() {
            return Ok(None);
        }
        let modified = self.plan.record_modified.map(|field| self.value(field)).transpose()?;
        let modified =
            modified.and_then(|term| term.cases.first()).map(|(_, sql)| self.steps.keep("row_modified", sql));
        let newest = modified.iter().map(|modified| format!("{modified} DESC NULLS LAST"));
        let key = &row.key;
        let rank = |by: Vec<String>| {
            let by = if by.is_empty() { key.clone() } else { by.join(", ") };
            self.steps.keep("key_rank", format!("ROW_NUMBER() OVER (PARTITION BY {key} ORDER BY {by})"))
        };
        if self.rejects_ties() {
            let tied = modified.iter().fold(key.clone(), |key, modified| format!("{key}, {modified}"));
            let tied = self.steps.keep("rows_tied", format!("COUNT(*) OVER (PARTITION BY {tied})"));
            let beaten = modified.as_ref().map(|_| format!(" OR {} > 1", rank(newest.collect()))).unwrap_or_default();
            return Ok(Some(format!("{tied} > 1{beaten}")));
        }
        let keeps_first = self.plan.stream.assume.duplicates == Duplicates::KeepFirst;
        let direction = if keeps_first { "ASC NULLS FIRST" } else { "DESC NULLS LAST" };
        let in_order = self.order.iter().map(|order| format!("{order} {direction}"));
        // Where nothing else decides, the worst case: a count may then be too high, but is never a false all-clear.
        let failed_first = row.has_failure.iter().map(|failed| format!("CASE WHEN {failed} THEN 0 ELSE 1 END"));
        Ok(Some(format!("{} > 1", rank(newest.chain(in_order).chain(failed_first).collect()))))
    }

    /// The verdicts that a row can get, worst first, each with when it does.
    fn verdicts(&self, row: &RowColumns) -> Result<Vec<(Verdict, String)>> {
        let vanishes = self.plan.stream.connector == Connector::Accelerated;
        let verdicts = [
            (Verdict::Null, row.has_null.clone()),
            (if vanishes { Verdict::Dropped } else { Verdict::Duplicate }, self.loses(row)?),
            (Verdict::Failed, row.has_failure.clone()),
        ];
        Ok(verdicts.into_iter().filter_map(|(verdict, when)| Some((verdict, when?))).collect())
    }

    /// A column that names each row's verdict.
    fn label(
        &self,
        role: &'static str,
        verdicts: &[(Verdict, String)],
        name: impl Fn(Verdict) -> Option<&'static str>,
    ) -> String {
        let null = self.steps.dialect.digits("NULL");
        let case = |(verdict, when): &(Verdict, String)| {
            format!("\n      WHEN {when} THEN {}", name(*verdict).map_or(null.clone(), |name| format!("'{name}'")))
        };
        let cases: String = verdicts.iter().map(case).collect();
        self.steps.keep(role, if cases.is_empty() { null } else { format!("CASE{cases}\n    END") })
    }

    fn error_code(&self, verdicts: &[(Verdict, String)]) -> String {
        self.label("error_code", verdicts, |verdict| verdict.code().map(Code::name))
    }

    // The last SELECTs filter only after a window or an aggregate. An optimiser would push a plain WHERE down through
    // the steps, writing each one out wherever it is used.

    fn counts(&self, row: &RowColumns) -> Result<String> {
        let code = self.error_code(&self.verdicts(row)?);
        Ok(format!(
            "SELECT {code}, COUNT(*) AS problem_count\nFROM judged\nGROUP BY {code}\n\
             HAVING COUNT({code}) > 0\nORDER BY {code};\n"
        ))
    }

    fn rows(&self, row: &RowColumns) -> Result<String> {
        let (steps, verdicts) = (self.steps, self.verdicts(row)?);
        let failed_conversion = self.plan.stream.assume.failed_conversion;
        let outcome =
            self.label("row_outcome", &verdicts, |verdict| Some(Outcome::name(verdict.outcome(failed_conversion))));
        let mut columns = vec![outcome.clone(), self.error_code(&verdicts)];

        let mut at_fault = Vec::new();
        for (index, (planned, field)) in self.plan.fields.iter().zip(self.fields).enumerate() {
            let null = row.nulls.iter().filter(|null| null.0 == index).map(|null| null.1.clone());
            let name = steps.dialect.literal(&format!(", {}", planned.name));
            let faulty = steps.any("at_fault", null.chain(field.failed.clone()));
            at_fault.extend(faulty.map(|faulty| format!("CASE WHEN {faulty} THEN {name} ELSE '' END")));
        }
        at_fault.push("''".into());
        columns.push(steps.keep("error_fields", format!("SUBSTRING({}, 3)", chain(&at_fault, "\n      || "))));
        columns.push(self.printed_key());
        columns.push(steps.keep("rows_with_key", format!("COUNT({0}) OVER (PARTITION BY {0})", row.key)));
        columns.extend(self.order.iter().chain(self.fields.iter().filter_map(|field| field.cell.as_ref())).cloned());
        let order = self.order.iter().map(|order| format!("\nORDER BY {order}")).collect::<String>();
        Ok(format!("SELECT\n  {}\nFROM judged\nWHERE {outcome} IS NOT NULL{order};\n", columns.join(",\n  ")))
    }

    fn duplicates(&self, row: &RowColumns) -> String {
        let (key, printed) = (&row.key, self.printed_key());
        format!(
            "SELECT MIN({printed}) AS duplicate_key, COUNT(*) AS row_count\nFROM judged\nGROUP BY {key}\n\
             HAVING COUNT({key}) > 1\nORDER BY row_count DESC, duplicate_key;\n"
        )
    }

    fn printed_key(&self) -> String {
        self.steps.begin(&self.plan.fields[self.key].name);
        let text = self.steps.text(&self.fields[self.key].value);
        self.steps.begin("");
        self.steps.keep("key_value", text.unwrap_or_else(|| self.steps.dialect.digits("NULL")))
    }

    /// What the query returns, and all that it takes for granted.
    fn heading(&self, request: &SqlRequest) -> Vec<String> {
        let stream = &self.plan.stream;
        let (name, engine) = (stream.name.as_deref().map_or("a stream".into(), quoted), request.dialect.label());
        let returns = match request.listing {
            Listing::Counts => "Returns how many rows would get each error code. No rows means no problem records.",
            Listing::Rows => "Returns each row that would not load whole, with the fields at fault.",
            Listing::Duplicates => {
                "Returns each key that several rows have, leaving out rows with a null that rejects them."
            }
        };
        let mut lines = vec![
            format!(
                "Rowcall's checks of {name} for {engine}, with the key {}.",
                quoted(&self.plan.fields[self.key].name)
            ),
            returns.into(),
            "Columns are read as text. Numbers are kept as whole 10^-18ths, and dates as microseconds in UTC.".into(),
        ];
        lines.extend(match stream.connector {
            Connector::Accelerated => {
                Some("An accelerated stream keeps one row a key. The rest vanish, with no error code.".into())
            }
            Connector::DirectAccess => {
                Some("A direct-access stream enforces no key, so null and repeated keys load.".into())
            }
            _ => None,
        });
        let decides = self.plan.enforces_key() && !self.rejects_ties() && request.listing != Listing::Duplicates;
        if decides {
            let order = request.order_by.as_deref().map(quoted);
            lines.push(order.map_or("No column gives the rows an order.".into(), |order| {
                format!("The rows are in the order of {order}, nulls first.")
            }));
            lines.push(
                "Where rows with one key tie, one with a failed value survives: TRANSFORM_EVALUATION_ERROR is then the"
                    .into(),
            );
            lines.push("most that any order could give. No other count depends on the order.".into());
        }
        lines.push("Assumed, since Salesforce does not say:".into());
        lines.extend(stream.assume.in_words().map(|(_, words)| format!("  {words}")));
        lines
    }
}
