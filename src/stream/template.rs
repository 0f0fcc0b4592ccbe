//! A blank file for a stream.

use hashbrown::HashSet;

use super::{Field, Stream};
use crate::names::api_name;
use crate::read::CsvLine;
use crate::value::FieldType;

/// A template has at most this many empty lines above its header, whatever the stream says.
const MAX_TITLE_ROWS: u32 = 1_000;

impl Stream {
    /// A CSV file with the header and no rows, for a steward to fill in. No header can run as a spreadsheet formula.
    pub fn template(&self) -> String {
        let (mut line, columns) = (CsvLine::new(self.file.delimiter.unwrap_or_default()), self.columns());
        columns.iter().for_each(|column| line.push_guarded(&column.name));
        let title_rows = self.file.header_row.map_or(0, |row| row.saturating_sub(1).min(MAX_TITLE_ROWS));
        let mut text = Vec::new();
        line.finish(b"\r\n", &mut text).expect("a vector takes any bytes");
        // Excel reads a file as UTF-8 only if it has a byte-order mark.
        let mark = if text.is_ascii() { "" } else { "\u{feff}" };
        format!("{mark}{}{}", "\r\n".repeat(title_rows as usize), String::from_utf8_lossy(&text))
    }

    /// The columns that the stream lists, and then as text those that it only mentions.
    pub(crate) fn columns(&self) -> Vec<Field> {
        let mut columns: Vec<Field> = self.fields.iter().filter(|field| field.formula.is_none()).cloned().collect();
        // A formula may name a listed field by its API name, which is no header.
        let listed: HashSet<String> = self.fields.iter().map(|field| api_name(&field.name)).collect();
        let mentioned = self.column_names().into_iter().skip(columns.len());
        let is_header = |name: &String| !listed.contains(name) && !listed.contains(&format!("{name}__c"));
        columns.extend(mentioned.filter(is_header).map(|name| Field::new(name, FieldType::Text)));
        columns
    }
}
