//! The keys of a file's records, in the order that they first appear.

use hashbrown::HashMap;

use super::splitter::Record;
use super::wrapper::DATA;
use crate::read::MAX_COLUMNS;
use crate::read::json::{JsonType, Member};
use crate::value::FieldType;
use crate::words::number;

/// The annotation takes one column.
const MAX_KEYS: usize = MAX_COLUMNS - 1;
/// The most bytes in all the keys, so that the header lies within what the reader searches.
const MAX_KEY_BYTES: usize = 512 << 10;

#[derive(Default)]
pub(super) struct Columns {
    columns: Vec<Column>,
    places: HashMap<String, usize>,
    key_bytes: usize,
    /// The line of the first record that cannot be read, and the reason.
    first_error: Option<(u64, String)>,
}

struct Column {
    name: String,
    /// Its key as it was first written.
    key: String,
    /// How many of its values have each type.
    counts: [u64; JsonType::ALL.len()],
}

impl Columns {
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// A member's column. Keys are nearly always in one order, so the `likely` place is tried first.
    pub fn place(&self, member: &Member, likely: usize) -> Option<usize> {
        if self.columns.get(likely).is_some_and(|column| column.key == member.key) {
            return Some(likely);
        }
        self.places.get(&*member.name()).copied()
    }

    /// Takes in a record's keys and types. An error completes a sentence that starts with the file's name.
    pub fn survey(&mut self, record: &Record) -> Result<(), String> {
        if let Err(reason) = &record.members {
            self.first_error.get_or_insert_with(|| (record.line, reason.clone()));
        }
        let mut likely = 0;
        for member in record.members.as_deref().unwrap_or_default() {
            let place = self.place(member, likely).map_or_else(|| self.add(member, record.line), Ok)?;
            self.columns[place].counts[member.json_type() as usize] += 1;
            likely = place + 1;
        }
        Ok(())
    }

    fn add(&mut self, member: &Member, line: u64) -> Result<usize, String> {
        let (place, name) = (self.columns.len(), member.name().into_owned());
        self.key_bytes += member.key.len();
        if place == MAX_KEYS || self.key_bytes > MAX_KEY_BYTES {
            let (line, keys, kilobytes) = (number(line), number(MAX_KEYS as u64), MAX_KEY_BYTES >> 10);
            return Err(format!(
                "has too many different keys by line {line}: Rowcall reads at most {keys}, of {kilobytes} KB in all. \
                 Each key must be the name of a field, and never a value"
            ));
        }
        self.places.insert(name.clone(), place);
        self.columns.push(Column { name, key: member.key.into(), counts: Default::default() });
        Ok(place)
    }

    /// Fails if there is nothing to make a table of.
    pub fn refuse_none(&self) -> Result<(), String> {
        match &self.first_error {
            _ if self.names().eq([DATA]) && !self.nested().is_empty() => {
                Err("is an array of requests. Write one request a line, or put all their records in one array".into())
            }
            _ if !self.columns.is_empty() => Ok(()),
            Some((line, reason)) => Err(format!("has no record that can be read. On line {}: {reason}", number(*line))),
            None => Err("holds no records, or only empty ones".into()),
        }
    }

    /// The type of each column whose values are mostly numbers or booleans.
    pub fn types(&self) -> Vec<Option<FieldType>> {
        let kind = |column: &Column| match column.usual_type() {
            JsonType::Number => Some(FieldType::Number),
            JsonType::Boolean => Some(FieldType::Boolean),
            _ => None,
        };
        self.columns.iter().map(kind).collect()
    }

    /// The names of the columns whose values are mostly arrays or objects.
    pub fn nested(&self) -> Vec<String> {
        let nested = self.columns.iter().filter(|column| column.usual_type() == JsonType::Nested);
        nested.map(|column| column.name.clone()).collect()
    }
}

impl Column {
    /// Blanks do not count. In a tie a number or boolean wins, since quotes around one are the usual mistake.
    fn usual_type(&self) -> JsonType {
        let types = [JsonType::Nested, JsonType::String, JsonType::Boolean, JsonType::Number].into_iter();
        let present = types.filter(|&kind| self.counts[kind as usize] > 0);
        present.max_by_key(|&kind| self.counts[kind as usize]).unwrap_or(JsonType::Blank)
    }
}
