//! One record of the ready file: its own text, except for the keys and values that a fix or an edit changes.

use hashbrown::HashMap;

use crate::check::{CheckResult, PlannedField};
use crate::read::Cells;
use crate::read::json::{Annotation, JsonType, Object};
use crate::stream::Action;

/// Writes the records of one file, which is JSON or a returned problem file.
pub(super) struct RecordWriter<'a> {
    columns: Vec<Column<'a>>,
    /// Each column's place, by its key in the file.
    places: HashMap<&'a str, usize>,
    is_json: bool,
    /// Whether every value is to have its field's type.
    retypes: bool,
}

struct Column<'a> {
    field: &'a PlannedField,
    /// Its key in the ready file.
    key: &'a str,
    is_renamed: bool,
    /// Whether it holds the JSON of arrays or objects.
    is_nested: bool,
}

impl<'a> RecordWriter<'a> {
    pub fn new(checked: &'a CheckResult, file: usize) -> Self {
        let (plan, tables) = (checked.plan(), &checked.batch().tables);
        let (headers, file) = (&tables[file].layout.headers, &plan.files[file]);
        let nested = || tables.iter().filter_map(|table| table.input.packing.typed.as_ref()).flat_map(|it| &it.nested);
        let column = |(header, &column): (&'a String, &usize)| {
            let field = &plan.fields[column];
            let key = plan.header_after_rewrites(header, &field.name);
            Column { field, key, is_renamed: key != header, is_nested: nested().any(|name| name == header) }
        };
        Self {
            columns: headers.iter().zip(&file.columns).map(column).collect(),
            places: headers.iter().map(String::as_str).zip(0..).collect(),
            is_json: file.json.is_some(),
            retypes: plan.rewrites_with(Action::JsonTypes),
        }
    }

    /// The JSON of a record that has these `cells`, which the stream's rewrites make `rewritten`.
    pub fn write(&self, cells: Cells, rewritten: Cells) -> String {
        let annotation = Annotation::parse(if self.is_json { cells.get(self.columns.len()) } else { "" });
        let source = if self.is_json { annotation.source() } else { "{}".into() };
        let mut types = annotation.types();
        let new_value = |(place, column): (usize, &Column)| {
            let (kind, cell) = (types.next().unwrap_or(JsonType::Edited), rewritten.get(place));
            let is_mistyped = matches!(kind, JsonType::String | JsonType::Number | JsonType::Boolean)
                && kind != JsonType::of(column.field.kind);
            let is_new = kind == JsonType::Edited || cell != cells.get(place) || self.retypes && is_mistyped;
            is_new.then(|| column.value(cell))
        };
        let values = Vec::from_iter(self.columns.iter().enumerate().map(new_value));
        if values.iter().all(Option::is_none) && !self.columns.iter().any(|column| column.is_renamed) {
            return source;
        }
        self.splice(&source, values)
    }

    /// `source` with new keys and `values` in place of its own. A value that it lacks is added last.
    fn splice(&self, source: &str, mut values: Vec<Option<String>>) -> String {
        let (Object(members), _) = Object::parse(source).expect("only a record that was read is ready");
        let (mut record, mut copied) = (String::new(), 0);
        let end_of = |part: &str| part.as_ptr().addr() - source.as_ptr().addr() + part.len();
        let mut replace = |old: &str, new: &str| {
            record.extend([&source[copied..end_of(old) - old.len()], new]);
            copied = end_of(old);
        };
        for member in &members {
            let place = self.places.get(&*member.name()).copied();
            if let Some(column) = place.map(|place| &self.columns[place]).filter(|column| column.is_renamed) {
                replace(member.key, &string(column.key));
            }
            replace(member.value, place.and_then(|place| values[place].take()).as_deref().unwrap_or(member.value));
        }
        if members.is_empty() {
            copied = source.len() - source.trim_ascii_start().len() + 1;
            record.push_str(&source[..copied]);
        }
        let added = self.columns.iter().zip(values).filter_map(|(column, value)| Some((column.key, value?)));
        for (count, (key, value)) in (members.len()..).zip(added) {
            record.extend([if count > 0 { "," } else { "" }, &string(key), ":", &value]);
        }
        record + &source[copied..]
    }
}

impl Column<'_> {
    /// A cell as a value of the field's type. One that does not convert keeps its text.
    fn value(&self, cell: &str) -> String {
        let parses = || cell.trim() == cell && serde_json::from_str::<serde::de::IgnoredAny>(cell).is_ok();
        match JsonType::of(self.field.kind) {
            _ if cell.is_empty() => "null".into(),
            _ if self.is_nested && cell.starts_with(['{', '[']) && parses() => cell.into(),
            JsonType::String => string(cell),
            JsonType::Number if cell.ends_with(|last: char| last.is_ascii_digit()) && parses() => cell.into(),
            _ => self
                .field
                .convert(cell)
                .ok()
                .filter(|value| !value.is_null())
                .map_or_else(|| string(cell), |value| value.to_string()),
        }
    }
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
