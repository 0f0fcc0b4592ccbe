//! The list as a workbook.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::{HEADER, Line};
use crate::words::number;
use crate::{Error, Result};

/// The most findings in a workbook, which is built in memory. A sheet has room for four times as many.
pub const MAX_WORKBOOK_FINDINGS: usize = 250_000;

/// The most bytes of text in all its cells.
const MAX_BYTES: usize = 256 << 20;

/// The most UTF-16 units that a spreadsheet takes in a cell.
const MAX_CELL: usize = 32_767;

/// The width of each column under [`HEADER`], in characters.
const WIDTHS: [u8; HEADER.len()] = [22, 9, 22, 20, 26, 64, 48, 34];

pub(super) struct Sheet {
    sheet: Worksheet,
    /// Keeps a value text even after it is edited.
    text: Format,
    findings: usize,
    bytes: usize,
}

impl Sheet {
    /// A sheet with its header, for `at_least` so many findings.
    pub fn new(at_least: usize) -> Result<Self> {
        refuse_past_limits(at_least, 0)?;
        let mut sheet = Worksheet::new();
        sheet.set_name("Findings").and_then(|sheet| sheet.set_freeze_panes(1, 0)).map_err(failure)?;
        sheet.write_row_with_format(0, 0, HEADER, &Format::new().set_bold()).map_err(failure)?;
        for (column, width) in (0..).zip(WIDTHS) {
            sheet.set_column_width(column, width).map_err(failure)?;
        }
        Ok(Self { sheet, text: Format::new().set_num_format("@").set_align(FormatAlign::Left), findings: 0, bytes: 0 })
    }

    pub fn push(&mut self, line: &Line) -> Result<()> {
        self.findings += 1;
        self.bytes += line.details().map(str::len).iter().sum::<usize>();
        refuse_past_limits(self.findings, self.bytes)?;
        let row = self.findings as u32;
        if let Some(number) = line.row {
            self.sheet.write_number(row, 1, number as f64).map_err(failure)?;
        }
        for (column, text) in [(0, line.file)].into_iter().chain((2..).zip(line.details())) {
            self.sheet.write_string_with_format(row, column, fit(text), &self.text).map_err(failure)?;
        }
        Ok(())
    }

    pub fn save(mut self, out: &mut dyn Write) -> Result<()> {
        self.sheet.autofilter(0, 0, self.findings as u32, HEADER.len() as u16 - 1).map_err(failure)?;
        let mut workbook = Workbook::new();
        workbook.push_worksheet(self.sheet);
        Ok(out.write_all(&workbook.save_to_buffer().map_err(failure)?)?)
    }
}

fn refuse_past_limits(findings: usize, bytes: usize) -> Result<()> {
    if findings <= MAX_WORKBOOK_FINDINGS && bytes <= MAX_BYTES {
        return Ok(());
    }
    let (findings, megabytes) = (number(MAX_WORKBOOK_FINDINGS as u64), MAX_BYTES >> 20);
    Err(Error::Refused(format!(
        "A workbook takes at most {findings} findings and {megabytes} MB of text, and this list has more. Save it as \
         CSV, which has no limit."
    )))
}

/// The text, ending in `…` if a cell cannot hold all of it.
fn fit(text: &str) -> String {
    if text.len() <= MAX_CELL || text.encode_utf16().count() <= MAX_CELL {
        return text.to_owned();
    }
    let mut units = 0;
    let fits = |c: &char| {
        units += c.len_utf16();
        units < MAX_CELL
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

fn failure(error: XlsxError) -> Error {
    Error::Write(io::Error::other(error))
}
