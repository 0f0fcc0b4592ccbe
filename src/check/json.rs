//! Holds the records of a JSON file to the streaming API's schema, by their annotations.

use super::{Plan, Verdict};
use crate::read::json::{Annotation, EMPTY_REQUEST, JsonType, one_line};
use crate::read::{Cells, Table};
use crate::rules::Diagnostic;
use crate::rules::json::JsonArgs;
use crate::stream::Action;
use crate::value::FieldType;

/// The schema, bound to one JSON file. Under another connector it takes every record that can be read.
pub struct JsonSchema {
    /// The column at each place in a record.
    columns: Vec<SchemaColumn>,
    /// The schema's columns that no record of the file has.
    absent: Vec<usize>,
    max_request_bytes: Option<u64>,
    /// Whether a rewrite gives every value its field's type.
    retypes: bool,
}

struct SchemaColumn {
    column: usize,
    expected: JsonType,
    /// A bit for each [`JsonType`] that passes.
    passes: u8,
}

impl JsonType {
    /// The type that a field's values are sent in.
    pub(crate) fn of(kind: FieldType) -> Self {
        match kind {
            FieldType::Boolean => Self::Boolean,
            kind if kind.is_numeric() => Self::Number,
            _ => Self::String,
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl JsonSchema {
    /// For a file that has `columns` at the places of its records, if it is JSON.
    pub fn of(plan: &Plan, table: &Table, columns: &[usize]) -> Option<Self> {
        let typed = table.input.packing.typed.as_ref().filter(|typed| typed.json.is_some())?;
        let (stream, max_request_bytes) = (&plan.stream, plan.stream.connector.rules().max_request_bytes);
        // Unless the stream lists every column, the schema is taken to be all that the files have.
        let mut in_schema = vec![max_request_bytes.is_some() && !stream.lists_every_column(); plan.columns().len()];
        for column in stream.column_names().iter().filter_map(|name| plan.column_named(name)) {
            in_schema[column] = max_request_bytes.is_some();
        }
        let retypes = plan.rewrites_with(Action::JsonTypes);
        let mut schema = Self { columns: Vec::new(), absent: Vec::new(), max_request_bytes, retypes };
        for (&column, header) in columns.iter().zip(&table.layout.headers) {
            // No schema has a nested field, so a record may lack a key that was only guessed to be one.
            in_schema[column] &= !(plan.fields[column].guessed && typed.nested.contains(header));
            let expected = JsonType::of(plan.fields[column].kind);
            let passes = match std::mem::take(&mut in_schema[column]) {
                true => expected.bit() | JsonType::Blank.bit(),
                // A record must be flat, whatever its keys.
                false if max_request_bytes.is_some() => !JsonType::Nested.bit(),
                false => u8::MAX,
            };
            schema.columns.push(SchemaColumn { column, expected, passes });
        }
        schema.absent.extend((0..in_schema.len()).filter(|&column| in_schema[column]));
        Some(schema)
    }

    /// The annotation among a record's cells.
    pub fn annotation<'a>(&self, cells: Cells<'a>) -> Annotation<'a> {
        Annotation::parse(cells.get(self.columns.len()))
    }

    /// Whether [`Self::check`] would certainly find nothing, if no value is rewritten.
    pub fn is_ordinary(&self, cells: Cells) -> bool {
        let annotation = self.annotation(cells);
        self.absent.is_empty()
            && annotation.error.is_empty()
            && !self.may_be_oversized(cells)
            && self.columns.iter().zip(annotation.types()).all(|(column, kind)| column.passes & kind.bit() != 0)
    }

    /// Tells `found` why a record is refused, and gives its verdict if it is. A value that differs in the `rewritten`
    /// cells will be written in its field's type, if it can be.
    pub fn check(
        &self,
        plan: &Plan,
        cells: Cells,
        rewritten: Cells,
        found: &mut dyn FnMut(Diagnostic),
    ) -> Option<Verdict> {
        let annotation = self.annotation(cells);
        if !annotation.error.is_empty() {
            let reason = &Annotation::unescape(annotation.error);
            found(Diagnostic::new(JsonArgs::BadJson { line: annotation.line(), reason }));
            return Some(Verdict::Malformed);
        }
        let mut verdict = None;
        let mut refuse = |finding: Diagnostic| {
            verdict = Some(Verdict::Refused);
            found(finding);
        };
        let missing = |column: usize| {
            Diagnostic::new(JsonArgs::MissingField { field: &plan.fields[column].name }).in_field(column)
        };
        for (place, (&SchemaColumn { column, expected, passes }, kind)) in
            self.columns.iter().zip(annotation.types()).enumerate()
        {
            let (value, new) = (cells.get(place), rewritten.get(place));
            let is_scalar = matches!(kind, JsonType::String | JsonType::Number | JsonType::Boolean);
            let is_written_anew =
                kind == JsonType::Edited || value != new || self.retypes && is_scalar && kind != expected;
            match kind {
                _ if is_written_anew && self.max_request_bytes.is_some() => {
                    untypable(plan, column, new).into_iter().for_each(&mut refuse)
                }
                _ if passes & kind.bit() != 0 => {}
                JsonType::Absent => refuse(missing(column)),
                found => refuse(Diagnostic::new(JsonArgs::JsonType { value, found, expected }).in_cell(column, value)),
            }
        }
        self.absent.iter().for_each(|&column| refuse(missing(column)));
        if let Some(most) = self.max_request_bytes.filter(|_| self.may_be_oversized(cells)) {
            let found = (one_line(&annotation.source()).len() + EMPTY_REQUEST.len()) as u64;
            if found > most {
                refuse(Diagnostic::new(JsonArgs::OversizedRecord { found, most }));
            }
        }
        verdict
    }

    /// An annotation is longer than its record.
    fn may_be_oversized(&self, cells: Cells) -> bool {
        let bytes = cells.get(self.columns.len()).len() + EMPTY_REQUEST.len();
        self.max_request_bytes.is_some_and(|most| bytes as u64 > most)
    }
}

/// As [`JsonSchema::check`], for a row of a problem file that is to become a record again. `columns` are its cells'.
pub fn check_returned(
    plan: &Plan,
    columns: &[usize],
    cells: Cells,
    found: &mut dyn FnMut(Diagnostic),
) -> Option<Verdict> {
    let mut verdict = None;
    for (&column, value) in columns.iter().zip(cells.iter()) {
        // The problem file shows a nested value as its JSON, which must not come back as a string.
        let is_nested = value.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(value).is_ok();
        let nested =
            JsonArgs::JsonType { value, found: JsonType::Nested, expected: JsonType::of(plan.fields[column].kind) };
        let nested = is_nested.then(|| Diagnostic::new(nested).in_cell(column, value));
        if let Some(finding) = nested.or_else(|| untypable(plan, column, value)) {
            verdict = Some(Verdict::Refused);
            found(finding);
        }
    }
    verdict
}

/// The finding about text that is no number or boolean, where its field needs one. It could only be sent as a string.
fn untypable<'a>(plan: &Plan, column: usize, value: &'a str) -> Option<Diagnostic<'a>> {
    let (field, found) = (&plan.fields[column], JsonType::String);
    let expected = JsonType::of(field.kind);
    (expected != found && !value.is_empty() && field.convert(value).is_err())
        .then(|| Diagnostic::new(JsonArgs::JsonType { value, found, expected }).in_cell(column, value))
}
