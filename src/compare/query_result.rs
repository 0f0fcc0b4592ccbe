//! Opens the result of a query, however it left Data 360: as a table, as the Query API's reply, or copied from a screen.

use super::query_reply;
use crate::read::{CsvLine, Delimiter, Input, Memory, Table};
use crate::words::{count, number};
use crate::{Error, Result};

/// The most bytes of a reply or of copied rows, which are held in memory. The API gives at most 20 MB at a time.
const MAX_REPLY_BYTES: u64 = 100_000_000;

/// How much of a result shows what form it has.
const HEAD_BYTES: usize = 4_096;

/// Whether a result that starts with `head` is JSON. It must then be given as it is, and not unpacked as records.
pub fn is_reply(head: &[u8]) -> bool {
    head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start().starts_with(b"{")
}

/// Whether it is rows with tabs between their values and no quoting, as a browser copies them.
fn is_copied(head: &[u8]) -> bool {
    let header = head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    header.contains(&b'\t') && !header.contains(&b'"') && memchr::memmem::find(head, b"\"{\"\"").is_none()
}

/// Opens a result that should have a column for each of the fields `names`.
pub(crate) async fn open_result(input: &Input, names: &[&str]) -> Result<Table> {
    let (head, size) = (input.bytes(0, HEAD_BYTES).await?, input.text.size());
    let refusal = |why: &str| Error::Refused(format!("The export {} cannot be read: {why}.", input.name));
    if is_reply(&head) && size > MAX_REPLY_BYTES {
        return Err(refusal(&format!("a reply may have at most {} MB", MAX_REPLY_BYTES / 1_000_000)));
    }
    if !is_reply(&head) && !is_copied(&head) || size > MAX_REPLY_BYTES {
        return Table::open_export(input, names).await;
    }

    let bytes = input.bytes(0, size as usize).await?;
    let text = str::from_utf8(&bytes).map_err(|_| refusal("it is not UTF-8"))?.trim_start_matches('\u{feff}');
    let rows =
        if is_reply(&head) { query_reply::rows(text) } else { copied_rows(text) }.map_err(|why| refusal(&why))?;
    let (mut line, mut csv) = (CsvLine::new(Delimiter::Comma), Vec::new());
    for row in rows {
        row.iter().for_each(|cell| line.push(cell, true));
        line.finish(b"\n", &mut csv)?;
    }
    Table::open_export(&Input::plain(&input.name, Memory::new(csv)), names).await
}

/// Splits copied rows at their tabs. A line goes on with the row before it where both fit the header together, since
/// a value may hold a line break. The error is a clause.
fn copied_rows(text: &str) -> Result<Vec<Vec<String>>, String> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let width = rows.first().map_or(0, Vec::len);
        let mut cells = line.split('\t').map(String::from);
        match rows.get_mut(1..).and_then(<[_]>::last_mut).filter(|row| row.len() + line.matches('\t').count() <= width)
        {
            Some(row) => {
                let last = row.len() - 1;
                row[last].extend(["\n".to_owned()].into_iter().chain(cells.next()));
                row.extend(cells);
            }
            None => rows.push(cells.collect()),
        }
    }
    if let Some((row, place)) = rows.iter().zip(1..).find(|(row, _)| row.len() != rows[0].len()) {
        let (place, values, width) = (number(place), count(row.len() as u64, "value"), rows[0].len());
        return Err(format!(
            "row {place} has {values} between tabs, and the header has {width}. Copy whole rows, with their empty \
             values and no row numbers"
        ));
    }
    rows.iter_mut().flatten().for_each(unquote);
    Ok(rows)
}

/// Takes off the quotes that a spreadsheet puts around a value when it copies one.
fn unquote(cell: &mut String) {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    if let Some(inner) = inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
        *cell = inner.replace("\"\"", "\"");
    }
}
