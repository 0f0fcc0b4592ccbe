//! Tries a formula on values typed by hand.

use bumpalo::Bump;
use serde::Serialize;

use super::type_notes::{self, TypeNote};
use crate::check::{PlannedField, ValueRewrite};
use crate::formula::{self, Copied, Diagnostic, Formula, Scope, Slot};
use crate::names::api_name;
use crate::stream::{DateFallback, Field, Stream};
use crate::value::{Converter, FieldType, Instant, Value};
use crate::words::quoted;

/// A formula's result for values typed by hand.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    /// The result's type.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// The result as text, unless it is null or the formula failed.
    pub value: Option<String>,
    /// Why the formula failed on these values.
    pub failure: Option<String>,
    /// Whether that failure is one of Rowcall's own limits, and says nothing of Data 360.
    pub past_limit: bool,
    /// Remarks that do not stop it, such as a bare name that Data 360's editor would refuse.
    pub advice: Vec<Diagnostic>,
    /// The formula in the platform's own syntax.
    pub copied: Copied,
    /// The names of the values that it reads.
    pub inputs: Vec<String>,
    /// How each of those values was read.
    pub readings: Vec<InputReading>,
    /// The columns that it treats as text, though they are not.
    pub type_notes: Vec<TypeNote>,
}

/// How a typed value becomes a formula's input: as a cell would, through the stream's rewrites and the field's type.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InputReading {
    /// The field.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// The pattern in force, for a date or datetime.
    pub format: Option<String>,
    /// What the formula gets, if that is neither null nor the typed text itself.
    pub value: Option<String>,
    /// Why the formula gets null for text that is not empty.
    pub failure: Option<String>,
}

/// A typed value after the rewrites of its column.
struct Cell {
    field: Option<PlannedField>,
    text: String,
}

impl Cell {
    fn new(name: &str, typed: &str, stream: &Stream) -> Self {
        let unlisted = Field::new(name, FieldType::Text);
        let field = PlannedField::new(stream.field(name).unwrap_or(&unlisted), stream).ok();
        let mut text = typed.to_owned();
        for rewrite in stream.rewrites.iter().filter(|rewrite| rewrite.field.as_deref() == Some(name)) {
            let mut rewritten = String::new();
            let compiled = field.as_ref().and_then(|field| ValueRewrite::new(rewrite, field));
            if compiled.is_some_and(|compiled| compiled.apply(&text, &mut rewritten).is_some()) {
                text = rewritten;
            }
        }
        Self { field, text }
    }

    fn convert(&self) -> Result<Value<'_>, String> {
        let Some(field) = &self.field else {
            return Err("The field's date pattern cannot be used, so the formula gets null.".into());
        };
        field.convert(&self.text).map_err(|error| format!("{} {error}, so the formula gets null.", quoted(&self.text)))
    }

    fn reading(&self, name: &str, typed: &str, stream: &Stream) -> InputReading {
        let converted = self.convert();
        let is_news = |value: &String| value != typed && !value.is_empty();
        InputReading {
            name: name.to_owned(),
            kind: stream.field(name).map(|field| field.kind).unwrap_or_default(),
            format: self.field.as_ref().and_then(|field| field.format.clone()),
            value: converted.as_ref().ok().map(Value::to_string).filter(is_news),
            failure: converted.err(),
        }
    }
}

/// Why `label` is a poor one for a formula field, if Data 360 would give it the API name of one of the `others`.
pub fn label_clash(label: &str, others: &[String]) -> Option<String> {
    let name = api_name(label);
    let other = others.iter().find(|other| api_name(other).eq_ignore_ascii_case(&name))?;
    Some(format!(
        "{} would get the API name {name}, which {} already has. Choose another label.",
        quoted(label),
        quoted(other)
    ))
}

/// Runs a formula on `values`, given by header. Each goes through the rewrites and the type of its column.
/// With a `kind`, the result converts to that type as a field's would.
pub fn evaluate(
    text: &str,
    values: &[(String, String)],
    kind: Option<FieldType>,
    stream: &Stream,
    now: Instant,
) -> Result<Evaluation, Diagnostic> {
    let listed = stream.fields_by_name();
    let slots: Vec<Slot> = values
        .iter()
        .map(|(name, _)| Slot {
            name,
            is_formula: listed.get(name.as_str()).is_some_and(|field| field.formula.is_some()),
        })
        .collect();
    let scope = Scope { slots: &slots, now, concat_null: stream.assume.concat_null };
    let formula = Formula::parse(text)?;
    let program = formula.bind(&scope)?;

    let typed = || program.reads().iter().map(|&slot| &values[slot]);
    let cells: Vec<Cell> = typed().map(|(name, text)| Cell::new(name, text, stream)).collect();
    let inputs: Vec<Value> = cells.iter().map(|cell| cell.convert().unwrap_or_default()).collect();
    let (arena, fallback) = (Bump::new(), stream.assume.date_fallback == DateFallback::Common);
    let evaluated =
        program.eval(&formula::RowInputs { inputs: &inputs, filename: "file.csv", number: 0, arena: &arena });
    let past_limit = evaluated.as_ref().is_err_and(|failure| failure.is_limit());
    let result = evaluated.map_err(|failure| failure.to_string()).and_then(|result| {
        match kind.and_then(|kind| Converter::new(kind, None, fallback).ok()) {
            Some(converter) => converter
                .coerce(result.value, &arena)
                .map(|(value, _)| value)
                .map_err(|error| format!("The formula gives {}, which {error}.", quoted(&result.value.to_string()))),
            None => Ok(result.value),
        }
    });
    let value = result.as_ref().copied().unwrap_or_default();
    let character_note = formula::unadvised_character(text).map(|(_, span)| Diagnostic {
        message: formula::CHARACTER_ADVICE.into(),
        span,
        fix: None,
    });
    Ok(Evaluation {
        kind: value.type_name(),
        value: (!value.is_null()).then(|| value.to_string()),
        failure: result.err(),
        past_limit,
        advice: program.advice().iter().cloned().chain(character_note).collect(),
        copied: formula.for_data360(&scope)?,
        inputs: typed().map(|(name, _)| name.clone()).collect(),
        readings: typed().zip(&cells).map(|((name, text), cell)| cell.reading(name, text, stream)).collect(),
        type_notes: type_notes::find(formula.root(), &scope, stream),
    })
}
