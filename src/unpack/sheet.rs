//! One sheet of a workbook as CSV, row for row. Cells are streamed, so empty space costs nothing.

use std::collections::{BTreeMap, HashSet};
use std::io::{Read, Seek};

use calamine::{DataRef, Dimensions, Xlsx, XlsxError};
use roaring::RoaringBitmap;

use super::number_format::NumberFormat;
use super::{cell, damaged, refusal, unreadable};
use crate::read::{CsvLine, Delimiter, MAX_COLUMNS, MAX_RECORD_BYTES, MergedCells, Unreadable};
use crate::words::quoted;
use crate::{Error, Result};

/// A row and a column, from 0.
type Place = (u32, u32);

/// XFD1048576, where every sheet ends.
const LAST_CELL: Place = (1_048_575, 16_383);

/// Whether the sheet has a value, or a formula that may yet give one.
pub(super) fn has_data(name: &str, workbook: &mut Xlsx<impl Read + Seek>, sheet: &str) -> Result<bool> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| failure(name, error))?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|error| failure(name, error))? {
        if !is_blank(&cell.value) || cell.value == DataRef::Empty && cell.formula.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What a first pass over a sheet finds.
pub(super) struct Survey {
    /// The number of columns that every row is filled to.
    pub width: u32,
    pub merged_cells: Option<MergedCells>,
}

/// Checks that the sheet can be written in one pass, and that its formulas have results.
///
/// A library cannot calculate. Some save a formula with no result. XlsxWriter saves 0 unless it is given the result,
/// so in a workbook that `needs_calculation`, a column whose formulas all hold 0 counts as never calculated.
pub(super) fn survey(
    name: &str,
    workbook: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    needs_calculation: bool,
) -> Result<Survey> {
    let mut merges = Merges::new(workbook.merge_cells_by_sheet_name(sheet).map_err(|error| failure(name, error))?);
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| failure(name, error))?;
    let (mut width, mut previous) = (0, None);
    // For each column with formulas, the first of them, until one has a result other than 0.
    let mut all_zero: BTreeMap<u32, Option<Place>> = BTreeMap::new();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|error| failure(name, error))? {
        let place @ (row, column) = cell.pos;
        if cell.formula.is_some() {
            if cell.value == DataRef::Empty {
                return Err(never_calculated(name, place));
            }
            let first = all_zero.entry(column.min(LAST_CELL.1)).or_insert(Some(place));
            *first = first.filter(|_| is_zero(&cell.value));
        }
        if is_blank(&cell.value) {
            continue;
        }
        if previous.replace(place) >= Some(place) || row > LAST_CELL.0 || column > LAST_CELL.1 {
            return Err(damaged(name, format!("the cell {} is out of place", reference(place))));
        }
        merges.add_value(place);
        // A stray value further out than any header can reach spoils its own row, and not the whole sheet.
        width = width.max(if (column as usize) < MAX_COLUMNS { column + 1 } else { 1 });
    }
    if needs_calculation && let Some(place) = all_zero.into_values().flatten().min() {
        return Err(never_calculated(name, place));
    }
    if width == 0 {
        return Err(refusal(name, format!("has nothing on the sheet {}. Choose another sheet", quoted(sheet))));
    }
    Ok(Survey { width, merged_cells: merges.in_data() })
}

fn never_calculated(name: &str, place: Place) -> Error {
    let advice = "Open the workbook in a spreadsheet, have it recalculate, and save it again";
    refusal(name, format!("has a formula in {} that was never calculated. {advice}", reference(place)))
}

/// A sheet's merged ranges, and where its values are in relation to them.
struct Merges {
    ranges: Vec<Dimensions>,
    /// The first cells of ranges in which no value has been seen.
    blank_starts: HashSet<Place>,
    rows_with_a_value: RoaringBitmap,
    rows_with_several: RoaringBitmap,
}

impl Merges {
    fn new(mut ranges: Vec<Dimensions>) -> Self {
        ranges.retain(|range| range.start < range.end);
        let blank_starts = ranges.iter().map(|range| range.start).collect();
        Self { ranges, blank_starts, rows_with_a_value: RoaringBitmap::new(), rows_with_several: RoaringBitmap::new() }
    }

    fn add_value(&mut self, place @ (row, _): Place) {
        if !self.ranges.is_empty() {
            self.blank_starts.remove(&place);
            if !self.rows_with_a_value.insert(row) {
                self.rows_with_several.insert(row);
            }
        }
    }

    /// The ranges that have a value and share a row with other values. A title that spans the table is not one.
    fn in_data(&self) -> Option<MergedCells> {
        let in_data = self.ranges.iter().filter(|Dimensions { start, end }| {
            let spans_other_rows = self.rows_with_a_value.range_cardinality(start.0..=end.0) > 1;
            !self.blank_starts.contains(start) && (spans_other_rows || self.rows_with_several.contains(start.0))
        });
        let first = in_data.clone().min_by_key(|range| range.start)?;
        let first = format!("{}:{}", reference(first.start), reference(first.end));
        Some(MergedCells { count: in_data.count() as u64, first })
    }
}

/// Writes the sheet as CSV, with every row filled to `width` columns.
pub(super) fn write(
    name: &str,
    workbook: &mut Xlsx<impl Read + Seek>,
    sheet: &str,
    width: u32,
    write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let is_1904 = workbook.has_1904_epoch();
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|error| failure(name, error))?;
    let codes = cells.styles().iter().map(|style| style.number_format.as_ref().map(|format| &format.format_code));
    let formats: Vec<NumberFormat> =
        codes.map(|code| code.map(|code| NumberFormat::parse(code)).unwrap_or_default()).collect();
    let general = NumberFormat::default();
    let mut csv = Csv { line: CsvLine::new(Delimiter::Comma), next: (0, 0), width, bytes: 0, write };
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|error| failure(name, error))? {
        if !is_blank(cell.get_value()) {
            let text = cell::text(cell.get_value(), formats.get(style).unwrap_or(&general), is_1904);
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

fn is_zero(value: &DataRef) -> bool {
    match value {
        DataRef::DateTime(serial) => serial.as_f64() == 0.0,
        other => matches!(other, DataRef::Int(0) | DataRef::Float(0.0)),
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

pub(super) fn failure(name: &str, error: XlsxError) -> Error {
    match error {
        XlsxError::Io(error) => unreadable(name, error),
        error => damaged(name, error),
    }
}
