//! Rows from the start, the end and evenly between, since files are often sorted. Totals and the like are left out.

use std::ops::ControlFlow;

use crate::Result;
use crate::read::{CellBuffer, Layout, Record, Table, problem_file};
use crate::stream::rewrite::non_data::{RowKind, is_non_data};
use crate::value::heuristics;

const WINDOWS: u64 = 8;
const WINDOW_BYTES: u64 = 32 << 10;
/// A window is widened to hold about this many rows of a very wide file, at eight bytes a value.
const LEAST_ROWS: u64 = 16;

pub(crate) struct Sample {
    rows: Vec<SampledRow>,
    /// The share of the file's bytes that was looked at.
    pub share: f64,
}

struct SampledRow {
    window: u64,
    cells: CellBuffer,
}

impl Sample {
    /// Samples the well-formed rows. If there are none, as when a delimiter ends every row or only the header, it
    /// samples those with one value more or less.
    pub async fn take(table: &Table) -> Result<Self> {
        let mut sample = Self::of_width(table).await?;
        for width in [table.layout.width + 1, table.layout.width.max(2) - 1] {
            if sample.rows.is_empty() {
                let layout = Layout { width, ..table.layout.clone() };
                sample = Self::of_width(&Table { layout, ..table.clone() }).await?;
            }
        }
        Ok(sample)
    }

    /// Samples the rows that have as many values as the layout says.
    async fn of_width(table: &Table) -> Result<Self> {
        let (start, size) = (table.layout.body.offset, table.size() - table.layout.body.offset);
        let length = WINDOW_BYTES.max(LEAST_ROWS * 8 * table.layout.width as u64);
        let (windows, length) = if size <= 2 * WINDOWS * length { (1, size) } else { (WINDOWS, length) };

        let offsets = (0..windows).map(|window| start + (size - length) * window / (WINDOWS - 1));
        let reads: Vec<_> = offsets.map(|offset| (offset, table.input.bytes(offset, length as usize))).collect();
        let (headers, mut rows) = (&table.layout.headers, Vec::new());
        // Every record of a typed file is data.
        let is_delimited = table.input.packing.typed.is_none();
        for (window, (offset, bytes)) in (0..).zip(reads) {
            // The last row's number, and whether every row so far has had figures.
            let (mut last_row, mut all_figures) = (None, true);
            let mut keep = |record: &Record| {
                let is_words = is_delimited && all_figures && RowKind::of(headers, record.cells) == RowKind::Words;
                let follows_gap = last_row.replace(record.at.row).is_some_and(|last| last + 1 < record.at.row);
                if is_words && follows_gap && !record.cells.iter().any(|cell| cell.contains(char::is_numeric)) {
                    // This is the header of a second table.
                    return Ok(ControlFlow::Break(()));
                }
                all_figures &= !is_words;
                if !is_delimited || !is_non_data(headers, record.cells) {
                    let mut cells = CellBuffer::default();
                    for cell in record.cells.iter() {
                        cells.push(if table.layout.is_problem_file { problem_file::unguard(cell) } else { cell });
                    }
                    rows.push(SampledRow { window, cells });
                }
                Ok(ControlFlow::Continue(()))
            };
            table.glimpse(offset, &bytes.await?, &mut keep)?;
        }
        // A row of bare delimiters says nothing about any column.
        rows.retain(|row| row.cells.cells().iter().any(|cell| !cell.is_empty()));
        Ok(Self { rows, share: (windows * length) as f64 / size.max(1) as f64 })
    }

    /// Whether it holds every row.
    pub fn is_whole(&self) -> bool {
        self.share >= 1.0
    }

    /// Every value of a column, with the window that it came from.
    pub fn column(&self, column: usize) -> impl Iterator<Item = (u64, &str)> {
        self.rows.iter().map(move |row| (row.window, row.cells.cells().get(column)))
    }

    /// The values of a column that say something about its type, without their padding.
    pub fn filled(&self, column: usize) -> Vec<&str> {
        let values = self.column(column).map(|(_, value)| value.trim());
        values.filter(|value| !stands_for_nothing(value)).collect()
    }
}

/// Whether `value` is blank, or what some tool writes for a blank. `NA` may be Namibia, but says nothing of a type.
fn stands_for_nothing(value: &str) -> bool {
    const WORDS: [&str; 7] = ["NA", "N/D", "k.A.", "NaT", "#DIV/0!", "#NV", "(not set)"];
    value.chars().all(|c| matches!(c, '-' | '–' | '—' | '?' | '.'))
        || heuristics::like_placeholder(value)
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(value))
}
