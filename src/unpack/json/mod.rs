//! JSON records as CSV: a request body, an array, or one record or request a line.
//!
//! The header needs every key, so the file is read twice. Memory holds the keys and a few megabytes of text.

mod columns;
mod recovery;
mod sniff;
mod splitter;
mod window;
mod wrapper;
mod writer;

use std::io::Write;

pub use sniff::{HEAD_BYTES, JsonContent, sniff};

use super::text::Decoded;
use super::{Meter, refusal};
use crate::read::json::JsonFile;
use crate::read::{FileFormat, Typed, Unreadable};
use crate::{Error, Result};
use columns::Columns;
use splitter::{Outline, Record, Splitter};
use window::Window;
use writer::CsvWriter;

/// The longest record, in bytes: twenty times what a request may hold.
const MAX_RECORD_BYTES: usize = 4 << 20;
/// JSON's white space. ASCII's has the form feed too.
const WHITE_SPACE: [char; 4] = [' ', '\t', '\n', '\r'];

/// Receives a file's text in pieces. It is UTF-8, apart from any bytes that could not be decoded.
pub(super) type Sink<'a> = dyn FnMut(&[u8]) -> Result<()> + 'a;

/// Writes the records of the file called `name` to `out`. Each call of `read` gives the whole file to a sink.
pub(super) fn to_csv(
    name: &str,
    content: JsonContent,
    read: &mut dyn FnMut(&mut Sink) -> Result<Decoded>,
    meter: &Meter,
    out: &mut impl Write,
) -> Result<(Decoded, Typed)> {
    refuse_other_uses(name, content)?;
    let (mut columns, mut bytes) = (Columns::default(), 0);
    let mut read_first = |sink: &mut Sink| {
        read(&mut |text| {
            bytes += text.len() as u64;
            meter.add(text.len()).and_then(|()| sink(text))
        })
    };
    let (decoded, outline) =
        split(name, &mut read_first, |record| columns.survey(record).map_err(|why| refusal(name, why)))?;
    columns.refuse_none().map_err(|why| refusal(name, why))?;

    let mut writer = CsvWriter::new(&columns, &outline);
    meter.write(writer.header()?, out)?;
    let changed = || Error::File { name: name.into(), why: Unreadable::Changed };
    split(name, read, |record| meter.write(writer.row(record).ok_or_else(changed)?, out))?;

    let json =
        JsonFile { form: outline.form(), request_bytes: outline.request_bytes, syntax_error: outline.syntax_error };
    let (types, nested) = (columns.types(), columns.nested());
    Ok((decoded, Typed { format: FileFormat::Json, types, nested, bytes, json: Some(json), ..Typed::default() }))
}

/// One pass over the records.
fn split(
    name: &str,
    read: &mut dyn FnMut(&mut Sink) -> Result<Decoded>,
    mut each: impl FnMut(&Record) -> Result<()>,
) -> Result<(Decoded, Outline)> {
    let (mut window, mut splitter) = (Window::default(), Splitter::new(name));
    let decoded = read(&mut |bytes| {
        window.push(bytes);
        if window.is_full() {
            window.discard(splitter.split(window.text(), false, &mut each)?);
        }
        Ok(())
    })?;
    window.close();
    splitter.split(window.text(), true, &mut each)?;
    Ok((decoded, Outline { has_undecoded: window.has_undecoded, ..splitter.finish() }))
}

/// Refuses JSON that was not meant as records. A failed export often leaves its error under the export's name.
fn refuse_other_uses(name: &str, content: JsonContent) -> Result<()> {
    let lower = name.to_lowercase();
    let extension = lower.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension);
    match (extension, content) {
        (Some("csv" | "tsv" | "xls" | "xlsx" | "parquet" | "zip"), _) | (Some("txt") | None, JsonContent::Object) => {
            Err(Error::File { name: name.into(), why: Unreadable::Json })
        }
        (_, JsonContent::Setup) => Err(refusal(
            name,
            "looks like a stream file, a project file or a definition, and not like records. If it is one record, put \
             it in a request: {\"data\": [...]}",
        )),
        _ => Ok(()),
    }
}
