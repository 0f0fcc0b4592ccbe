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
        let retyped = match plan.rewrites_with(Action::JsonTypes) {
            true => JsonType::String.bit() | JsonType::Number.bit() | JsonType::Boolean.bit(),
            false => 0,
        };
        let mut schema = Self { columns: Vec::new(), absent: Vec::new(), max_request_bytes };
        for (&column, header) in columns.iter().zip(&table.layout.headers) {
            let field = &plan.fields[column];
            // No schema has a nested field, so such a column is in it only if the user says so.
            let is_passed_over = typed.nested.contains(header) && stream.field(&field.name).is_none_or(|it| it.guessed);
            let expected = JsonType::of(field.kind);
            let passes = match std::mem::take(&mut in_schema[column]) && !is_passed_over {
                true => expected.bit() | retyped | JsonType::Blank.bit() | JsonType::Edited.bit(),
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

    /// Whether [`Self::check`] would certainly find nothing.
    pub fn is_ordinary(&self, cells: Cells) -> bool {
        let annotation = self.annotation(cells);
        self.absent.is_empty()
            && annotation.error.is_empty()
            && !self.may_be_oversized(cells)
            && self.columns.iter().zip(annotation.types()).all(|(column, kind)| column.passes & kind.bit() != 0)
    }

    /// Tells `found` why a record is refused, and gives its verdict if it is. A value that differs in the `rewritten`
    /// cells will be written in its field's type.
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
            let value = cells.get(place);
            match kind {
                _ if passes & kind.bit() != 0 || value != rewritten.get(place) => {}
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
