//! A sheet of an `.xlsx` workbook as CSV, row for row. Cells are streamed, so empty space costs nothing.

use std::io::{Read, Seek, Write};

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxError};
use zip::ZipArchive;

use super::cell::Format;
use super::{CHUNK, Meter, Unpacked, damaged, other_format, refusal, unreadable, unzippable};
use crate::read::CsvLine;
use crate::read::{Archive, Delimiter, MAX_COLUMNS, MAX_RECORD_BYTES, Packing, Unreadable};
use crate::words::{list, number, quoted, suggestion};
use crate::{Error, Result};

/// A row and a column, from 0.
type Place = (u32, u32);

/// XFD1048576, where every sheet ends.
const LAST_CELL: Place = (1_048_575, 16_383);

/// Writes the sheet called `wanted`, or else the first visible one.
pub(super) fn read<W: Write>(
    name: &str,
    mut archive: ZipArchive<impl Read + Seek>,
    wanted: Option<&str>,
    meter: &Meter,
    mut out: W,
) -> Result<Unpacked<W>> {
    let has = |part| archive.index_for_name(part).is_some();
    if has("xl/workbook.bin") {
        return Err(other_format(name, "a binary workbook"));
    }
    if has("word/document.xml") || has("ppt/presentation.xml") {
        return Err(other_format(name, "a Word or PowerPoint file"));
    }
    weigh(name, &mut archive, meter)?;
    let mut workbook = Xlsx::new(archive.into_inner()).map_err(|error| failure(name, error))?;
    let sheets: Vec<&Sheet> = workbook.sheets_metadata().iter().filter(|s| s.typ == SheetType::WorkSheet).collect();
    let sheet = choose(name, &sheets, wanted)?;
    let sheets = sheets.iter().map(|sheet| sheet.name.clone()).collect();

    let width = survey(name, &mut workbook, &sheet)?;
    write(name, &mut workbook, &sheet, width, |text| meter.write(text, &mut out))?;
    out.flush()?;
    let packing = Packing { archive: Some(Archive::Workbook), encoding: None, sheet: Some(sheet), sheets };
    Ok(Unpacked { name: name.into(), text: out, packing })
}

/// Inflates every part once, against the limits, because calamine sets none.
fn weigh(name: &str, archive: &mut ZipArchive<impl Read + Seek>, meter: &Meter) -> Result<()> {
    let (mut buffer, mut held) = (vec![0; CHUNK], 0);
    for index in 0..archive.len() {
        let path = archive.name_for_index(index).and_then(|path| Some(path.ok()?.to_lowercase())).unwrap_or_default();
        let is_held =
            ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"].iter().any(|end| path.ends_with(end));
        let mut part = archive.by_index(index).map_err(|error| unzippable(name, error))?;
        while let read @ 1.. = part.read(&mut buffer).map_err(|error| unreadable(name, error))? {
            meter.add(read)?;
            held += if is_held { read as u64 } else { 0 };
            if held > meter.limits.workbook_memory {
                let most = number(meter.limits.workbook_memory >> 20);
                let why =
                    format!("has more than {most} MB of text and styles, the most that Rowcall reads from a workbook");
                return Err(refusal(name, why + ". Save the sheet as CSV UTF-8"));
            }
        }
    }
    Ok(())
}

fn choose(name: &str, sheets: &[&Sheet], wanted: Option<&str>) -> Result<String> {
    let names = || sheets.iter().map(|sheet| sheet.name.as_str());
    let first = sheets.iter().find(|sheet| sheet.visible == SheetVisible::Visible).or(sheets.first());
    match (first, wanted) {
        (None, _) => Err(refusal(name, "has no sheet with cells")),
        (Some(first), None) => Ok(first.name.clone()),
        (_, Some(wanted)) => names().find(|&name| name == wanted).map(str::to_owned).ok_or_else(|| {
            let (nearest, all) = (suggestion(wanted, names()), list(names().map(quoted)));
            Error::setup(format!("{name} has no sheet {}.{nearest} It has {all}.", quoted(wanted)))
        }),
    }
}

/// Checks that the sheet can be written in one sweep, and gives the number of columns that every row is filled to.
fn survey(name: &str, workbook: &mut Xlsx<impl Read + Seek>, sheet: &str) -> Result<u32> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| failure(name, error))?;
    let (mut width, mut previous) = (0, None);
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|error| failure(name, error))? {
        let place @ (row, column) = cell.pos;
        if cell.value == DataRef::Empty && cell.formula.is_some() {
            let why = format!("has a formula in {} that was never calculated", reference(place));
            return Err(refusal(name, why + ". Open the workbook in a spreadsheet, and save it again"));
        }
        if is_blank(&cell.value) {
            continue;
        }
        if previous.replace(place) >= Some(place) || row > LAST_CELL.0 || column > LAST_CELL.1 {
            return Err(damaged(name, format!("the cell {} is out of place", reference(place))));
        }
        // A stray value further out than any header can reach spoils its own row, and not the whole sheet.
        width = width.max(if (column as usize) < MAX_COLUMNS { column + 1 } else { 1 });
    }
    if width == 0 {
        return Err(refusal(name, format!("has nothing on the sheet {}. Choose another sheet", quoted(sheet))));
    }
    Ok(width)
}

fn write(
    name: &str,
    workbook: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    width: u32,
    write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let is_1904 = workbook.has_1904_epoch();
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| failure(name, error))?;
    let codes = cells.styles().iter().map(|style| style.number_format.as_ref().map(|format| &format.format_code));
    let formats: Vec<Format> = codes.map(|code| code.map(|code| Format::new(code)).unwrap_or_default()).collect();
    let general = Format::default();
    let mut csv = Csv { line: CsvLine::new(Delimiter::Comma), next: (0, 0), width, bytes: 0, write };
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|error| failure(name, error))? {
        if !is_blank(cell.get_value()) {
            let text = formats.get(style).unwrap_or(&general).text(cell.get_value(), is_1904);
            csv.put(name, cell.get_position(), &text)?;
        }
    }
    csv.end_row()
}

/// Lines made from cells that come in reading order.
struct Csv<F> {
    line: CsvLine,
    next: Place,
    width: u32,
    /// The length of the values in `line`.
    bytes: usize,
    write: F,
}

impl<F: FnMut(&[u8]) -> Result<()>> Csv<F> {
    fn put(&mut self, name: &str, (row, column): Place, text: &str) -> Result<()> {
        while self.next.0 < row {
            self.end_row()?;
        }
        // One long shared string in every cell would fill the memory before the row was ever written.
        self.bytes += text.len();
        if self.bytes > MAX_RECORD_BYTES {
            return Err(Error::File {
                name: name.into(),
                why: Unreadable::RecordTooLong { line: u64::from(row) + 1, most: MAX_RECORD_BYTES },
            });
        }
        (self.next.1..column).for_each(|_| self.line.push_raw(b""));
        self.line.push(text, false);
        self.next.1 = column + 1;
        Ok(())
    }

    /// A row with no value becomes an empty line, which keeps its number and is no record.
    fn end_row(&mut self) -> Result<()> {
        let (row, filled) = self.next;
        (self.next, self.bytes) = ((row + 1, 0), 0);
        if filled == 0 {
            return (self.write)(b"\n");
        }
        (filled..self.width).for_each(|_| self.line.push_raw(b""));
        let mut text = Vec::new();
        self.line.finish(b"\n", &mut text)?;
        (self.write)(&text)
    }
}

fn is_blank(value: &DataRef) -> bool {
    match value {
        DataRef::String(text) => text.is_empty(),
        DataRef::SharedString(text) => text.is_empty(),
        other => *other == DataRef::Empty,
    }
}

/// A place as a spreadsheet names it: `AB12`.
fn reference((row, column): Place) -> String {
    let mut reference = (u64::from(row) + 1).to_string();
    for left in std::iter::successors(Some(column), |left| (left / 26).checked_sub(1)) {
        reference.insert(0, char::from(b'A' + (left % 26) as u8));
    }
    reference
}

fn failure(name: &str, error: XlsxError) -> Error {
    match error {
        XlsxError::Io(error) => unreadable(name, error),
        error => damaged(name, error),
    }
}
