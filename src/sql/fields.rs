//! Each field's value in a row, and whether it fails: what [`RowValidator`](crate::check::RowValidator) works out.

use super::dates::Common;
use super::formula::Translator;
use super::steps::Steps;
use super::term::{Converted, Kind, Term};
use super::{Dialect, Exact, Inexact};
use crate::check::{Plan, PlannedField};
use crate::formula::tree::{ExprKind, FieldForm};
use crate::formula::{Formula, Scope, Slot};
use crate::stream::{Field, Stream};
use crate::value::{FieldType, Instant};
use crate::words::quoted;
use crate::{Error, Result};

/// A field in SQL.
#[derive(Clone, Default)]
pub struct FieldSql {
    /// A column's text, or null if it is empty.
    pub cell: Option<String>,
    /// Its value in its own type. It has one case, unless it is always null.
    pub value: Term,
    /// Whether it is null. Never null itself, and cheaper than the value.
    pub is_null: String,
    /// Whether its conversion or formula fails, if it can.
    pub failed: Option<String>,
}

/// The plan for a table that has every column that the stream mentions.
pub fn plan(stream: &Stream, dialect: Dialect) -> Result<Plan> {
    let mut stream = Stream { rewrites: Vec::new(), checks: Vec::new(), ..stream.clone() };
    stream.fields.iter_mut().for_each(|field| field.expect = None);
    let roles = [&stream.primary_key, &stream.event_time, &stream.record_modified];
    let (mut headers, mut others): (Vec<String>, _) = (roles.into_iter().flatten().cloned().collect(), Vec::new());
    for formula in stream.fields.iter().filter_map(|field| Formula::parse(field.formula.as_ref()?).ok()) {
        for expr in formula.root().walk() {
            match &expr.kind {
                ExprKind::Field(field) if field.form == FieldForm::Source => headers.push(field.name.clone()),
                // There is no header to match an API name with, so such a name has to mean a field that is known.
                ExprKind::Field(field) if !field.name.ends_with("__c") => others.push((field.clone(), expr.span)),
                _ => {}
            }
        }
    }
    headers.iter().for_each(|header| _ = stream.field_mut(header));
    let slots = slots(&stream.fields);
    let scope = scope(&slots, &stream);
    others.retain(|(field, span)| scope.resolve(field, *span).is_err());
    others.iter().for_each(|(field, _)| _ = stream.field_mut(&field.name));

    let plan = Plan::new(&stream, &[], false, Instant::default())?;
    let mut seen = hashbrown::HashMap::new();
    for PlannedField { name, .. } in plan.columns().iter().filter(|_| dialect != Dialect::Snowflake) {
        if let Some(other) = seen.insert(name.to_lowercase(), name.clone()) {
            let (engine, a, b) = (dialect.label(), quoted(&other), quoted(name));
            return Err(Error::in_field(name, format!("{engine} cannot tell the columns {a} and {b} apart.")));
        }
    }
    Ok(plan)
}

fn slots(fields: &[Field]) -> Vec<Slot<'_>> {
    fields.iter().map(|field| Slot { name: &field.name, is_formula: field.formula.is_some() }).collect()
}

fn scope<'a>(slots: &'a [Slot], stream: &Stream) -> Scope<'a> {
    Scope { slots, now: Instant::default(), concat_null: stream.assume.concat_null }
}

/// The refusal of a field.
pub fn refusal(field: &str, dialect: Dialect, Inexact(what): Inexact) -> Error {
    let (name, engine) = (quoted(field), dialect.label());
    Error::in_field(field, format!("{name} cannot be checked in {engine}: Rowcall has no exact SQL for {what}."))
}

/// The plan's fields, in its order.
pub fn translate(plan: &Plan, steps: &Steps) -> Result<Vec<FieldSql>> {
    let sql = steps.dialect;
    let mut fields = vec![FieldSql::default(); plan.fields.len()];
    for (field, column) in fields.iter_mut().zip(plan.columns()) {
        steps.begin(&column.name);
        let cell = steps.keep("text", sql.filled(&sql.cell(&format!("t.{}", sql.name(&column.name)?))));
        *field = convert_cell(steps, column, cell).map_err(|why| refusal(&column.name, sql, why))?;
    }

    let slots: Vec<Slot> =
        plan.fields.iter().map(|field| Slot { name: &field.name, is_formula: field.program.is_some() }).collect();
    let scope = scope(&slots, &plan.stream);
    let mut values: Vec<Term> = fields.iter().map(|field| field.value.clone()).collect();
    for &index in &plan.formulas {
        let field = &plan.fields[index];
        let source = plan.stream.field(&field.name).and_then(|field| field.formula.as_deref()).unwrap_or_default();
        let formula = Formula::parse(source).map_err(|error| Error::in_field(&field.name, error.to_string()))?;
        steps.begin(&field.name);
        let result = Translator { steps, scope: &scope, fields: &values }.term(formula.root());
        fields[index] =
            result.and_then(|result| coerce(steps, field, &result)).map_err(|why| refusal(&field.name, sql, why))?;
        values[index] = fields[index].value.clone();
    }
    Ok(fields)
}

pub fn kind_of(field: &PlannedField) -> Kind {
    match field.kind {
        FieldType::Text | FieldType::Email | FieldType::Phone | FieldType::Url => Kind::Text,
        FieldType::Number | FieldType::Percent | FieldType::Currency => Kind::Number,
        FieldType::Boolean => Kind::Boolean,
        FieldType::Date => Kind::Date,
        FieldType::Datetime => Kind::Datetime,
    }
}

fn convert_cell(steps: &Steps, field: &PlannedField, cell: String) -> Exact<FieldSql> {
    let (value, is_null, failed) = match convert(steps, field, &cell)? {
        None => (cell.clone(), format!("{cell} IS NULL"), None),
        Some(Converted { ok, value }) => {
            (value, format!("NOT {ok}"), Some(steps.keep("failed", format!("{cell} IS NOT NULL AND NOT {ok}"))))
        }
    };
    Ok(FieldSql { cell: Some(cell), value: Term::of(kind_of(field), value), is_null, failed })
}

/// Text in a field's type, unless that is text.
fn convert(steps: &Steps, field: &PlannedField, text: &str) -> Exact<Option<Converted>> {
    match kind_of(field) {
        Kind::Text => return Ok(None),
        Kind::Integer | Kind::Number => return Ok(Some(steps.read_number(text))),
        Kind::Boolean => return Ok(Some(steps.read_boolean(text))),
        Kind::Date | Kind::Datetime => {}
    }
    let in_utc = || steps.bind("in_utc", format!("CASE WHEN {text} LIKE '%Z' THEN {text} END"));
    let without_zone_name = || {
        let is_named = steps.dialect.contains(text, "[CEMPcemp][DSds][Tt]");
        steps.bind("without_zone_name", format!("CASE WHEN NOT ({is_named}) THEN {text} END"))
    };
    let text = match field.converter.refuses_zone_names() {
        _ if field.utc_only => in_utc(),
        true => without_zone_name(),
        false => text.to_owned(),
    };
    let fallback = field.converter.fallback().map(|month_first| match month_first {
        true => Common::MonthFirstToo,
        false => Common::YearFirst,
    });
    let Converted { ok, value } = match (field.converter.pattern(), fallback) {
        (None, _) => steps.read_common(&text, fallback.unwrap_or(Common::Iso)),
        (Some(pattern), None) => steps.read_pattern(&text, pattern)?,
        (Some(pattern), Some(common)) => {
            let (own, other) = (steps.read_pattern(&text, pattern)?, steps.read_common(&text, common));
            Converted {
                ok: steps.bind("converts", format!("{} OR {}", own.ok, other.ok)),
                value: steps.bind("instant", format!("COALESCE({}, {})", own.value, other.value)),
            }
        }
    };
    Ok(Some(Converted { ok, value: if field.kind == FieldType::Date { steps.midnight(&value) } else { value } }))
}

/// A formula's result in its field's type. One of another type converts as a cell holding its text would.
fn coerce(steps: &Steps, field: &PlannedField, result: &Term) -> Exact<FieldSql> {
    let kind = kind_of(field);
    let fits = |other: Kind| other.is_numeric() && kind.is_numeric() || other.is_temporal() && kind.is_temporal();
    let as_it_is = |(other, sql): (Kind, String)| match (other, kind) {
        (Kind::Integer, _) => steps.scale(&sql),
        (Kind::Datetime, Kind::Date) => steps.midnight(&sql),
        (Kind::Text | Kind::Number | Kind::Boolean | Kind::Date | Kind::Datetime, _) => sql,
    };
    let mut values: Vec<String> = result.only(fits).cases.into_iter().map(as_it_is).collect();
    let mut failures: Vec<String> = result.fails.iter().cloned().collect();

    let others = result.only(|other| !fits(other));
    if let Some(text) = steps.text(&others).filter(|_| !others.cases.is_empty()) {
        let text = steps.bind("result", steps.dialect.filled(&text));
        match convert(steps, field, &text)? {
            None => values.push(text),
            Some(Converted { ok, value }) => {
                result.exact()?;
                failures.push(format!("{text} IS NOT NULL AND NOT {ok}"));
                values.push(value);
            }
        }
    }
    let unless_failed = |value| match &result.fails {
        Some(fails) => format!("CASE WHEN NOT {fails} THEN {value} END"),
        None => value,
    };
    let value = steps.first("result", values).map(|value| steps.keep("value", unless_failed(value)));
    Ok(FieldSql {
        cell: None,
        is_null: value.as_ref().map_or("TRUE".into(), |value| format!("{value} IS NULL")),
        value: Term {
            cases: value.into_iter().map(|value| (kind, value)).collect(),
            inexact: result.inexact.clone(),
            ..Term::default()
        },
        failed: steps.any("fails", failures).map(|failed| steps.keep("failed", failed)),
    })
}
