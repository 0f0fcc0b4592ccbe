//! The three queries that report on one table.

use super::quote::comment;
use super::steps::chain;
use super::table_check::{RowColumns, TableCheck};
use super::{Listing, SqlRequest};
use crate::Result;
use crate::check::{Code, Outcome, Verdict};
use crate::stream::{KeyPolicy, Stream};
use crate::words::{list, quoted};

pub fn write(stream: &Stream, request: &SqlRequest) -> Result<String> {
    let table = request.dialect.table(&request.table)?;
    let query = TableCheck::new(stream, request.dialect, request.order_by.as_deref())?;
    let row = query.row()?;
    let select = match request.listing {
        Listing::Counts => query.counts(&row)?,
        Listing::Rows => query.rows(&row)?,
        Listing::Duplicates => query.duplicates(&row),
    };
    let mut heading = query.heading(request);
    heading.extend(left_out(stream));
    let heading: String = heading.iter().map(|line| comment(line) + "\n").collect();
    let (ctes, select) = query.steps.finish(&table, "", &select)?;
    Ok(format!("{heading}WITH {}\n{select}", ctes.join(",\n")))
}

/// A line for each part of the stream that the query does not cover.
fn left_out(stream: &Stream) -> impl Iterator<Item = String> {
    let expecting = list(stream.fields.iter().filter(|field| field.expect.is_some()).map(|field| quoted(&field.name)));
    let checks = list(stream.checks.iter().map(|check| quoted(&check.name)));
    let has_settings = !stream.rules.is_empty() || stream.limits != Default::default();
    let lines = [
        (!stream.rewrites.is_empty())
            .then(|| "The stream's rewrites change only downloads. The table is checked as it is.".into()),
        (!expecting.is_empty()).then(|| format!("Left out: what the stream expects of the values of {expecting}.")),
        (!checks.is_empty()).then(|| format!("Left out: the stream's own checks, {checks}.")),
        has_settings.then(|| "Left out: the stream's “rules” and “limits”. The query only counts.".into()),
    ];
    lines.into_iter().flatten()
}

impl TableCheck {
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
            "SELECT {code}, COUNT(*) AS problem_count\nFROM checked\nGROUP BY {code}\n\
             HAVING COUNT({code}) > 0\nORDER BY {code};\n"
        ))
    }

    fn rows(&self, row: &RowColumns) -> Result<String> {
        let (steps, verdicts) = (&self.steps, self.verdicts(row)?);
        let failed_conversion = self.plan.stream.assume.failed_conversion;
        let outcome =
            self.label("row_outcome", &verdicts, |verdict| Some(Outcome::name(verdict.outcome(failed_conversion))));
        let mut columns = vec![outcome.clone(), self.error_code(&verdicts)];

        let mut at_fault = Vec::new();
        for (index, (planned, field)) in self.plan.fields.iter().zip(&self.fields).enumerate() {
            let null = row.nulls.iter().filter(|null| null.0 == index).map(|null| null.1.clone());
            let name = steps.dialect.literal(&format!(", {}", planned.name));
            let faulty = steps.any("at_fault", null.chain(field.failed.clone()));
            at_fault.extend(faulty.map(|faulty| format!("CASE WHEN {faulty} THEN {name} ELSE '' END")));
        }
        at_fault.push("''".into());
        columns.push(steps.keep("error_fields", steps.dialect.substring_from(&chain(&at_fault, "\n      || "), "3")));
        columns.push(self.printed_key());
        columns.push(steps.keep("rows_with_key", format!("COUNT({0}) OVER (PARTITION BY {0})", row.key)));
        columns.extend(self.order.iter().chain(self.fields.iter().filter_map(|field| field.cell.as_ref())).cloned());
        let order = self.order.iter().map(|order| format!("\nORDER BY {order}")).collect::<String>();
        Ok(format!("SELECT\n  {}\nFROM checked\nWHERE {outcome} IS NOT NULL{order};\n", columns.join(",\n  ")))
    }

    fn duplicates(&self, row: &RowColumns) -> String {
        let (key, printed) = (&row.key, self.printed_key());
        format!(
            "SELECT MIN({printed}) AS duplicate_key, COUNT(*) AS row_count\nFROM checked\nGROUP BY {key}\n\
             HAVING COUNT({key}) > 1\nORDER BY row_count DESC, duplicate_key;\n"
        )
    }

    fn printed_key(&self) -> String {
        self.steps.begin(&self.plan.fields[self.key].name);
        let text = self.steps.text(&self.fields[self.key].value);
        self.steps.begin("");
        self.steps.keep("key_value", text.unwrap_or_else(|| self.steps.dialect.digits("NULL")))
    }

    /// What the query returns, and what it assumes.
    fn heading(&self, request: &SqlRequest) -> Vec<String> {
        let stream = &self.plan.stream;
        let (name, engine) = (stream.name.as_deref().map_or("a stream".into(), quoted), request.dialect.label());
        let returns = match request.listing {
            Listing::Counts => "Returns how many rows would get each error code. No rows means that none would.",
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
        lines.extend(match stream.connector.rules().keys {
            KeyPolicy::Drop => {
                Some("An accelerated stream keeps one row a key. The rest vanish, with no error code.".into())
            }
            KeyPolicy::Ignore => {
                Some("A direct-access stream logs nothing, and null values and repeated keys load.".into())
            }
            KeyPolicy::Reject => None,
        });
        let decides = self.plan.enforces_key() && !stream.rejects_ties() && request.listing != Listing::Duplicates;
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
        lines.extend(stream.assumptions_in_force().map(|words| format!("  {words}")));
        lines
    }
}
