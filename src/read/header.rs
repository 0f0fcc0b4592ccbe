//! Tells a header from the titles above it, and says how well a delimiter fits.

use super::{Hints, Position, Record};
use crate::names::fold;

/// One of the first records of a file, split by the delimiter on trial.
pub(super) struct Line {
    pub at: Position,
    pub next: Position,
    pub cells: Vec<String>,
    pub broken: bool,
}

impl From<Record<'_>> for Line {
    fn from(record: Record) -> Self {
        let cells = record.cells.iter().map(String::from).collect();
        Self { at: record.at, next: record.end(), cells, broken: record.broken.is_some() }
    }
}

impl Line {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    fn has_data(&self) -> bool {
        self.cells.iter().any(|cell| is_data(cell))
    }
}

/// Whether a cell is a number, a date or the like, which a header seldom is.
fn is_data(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}

/// Where the header is under one delimiter, and how much that looks like a table.
pub(super) struct Fit {
    /// The header's index among the lines.
    pub header: usize,
    /// In order of weight: the stream's names found, more than one column, rows as wide as the header, columns.
    pub score: (usize, bool, isize, usize),
}

impl Fit {
    /// How many of the stream's names the header holds.
    pub fn known_names(&self) -> usize {
        self.score.0
    }
}

/// Finds the header among `lines`, of which the first `skip` are known not to be it.
pub(super) fn fit(lines: &[Line], skip: usize, hints: &Hints) -> Option<Fit> {
    let names: hashbrown::HashSet<String> = hints.names.iter().map(|name| fold(name)).collect();
    let known = |line: &Line| {
        if names.is_empty() { 0 } else { line.cells.iter().filter(|cell| names.contains(&fold(cell))).count() }
    };

    let header = match hints.header_row {
        Some(row) => lines.iter().position(|line| line.at.row == u64::from(row))?,
        None => {
            let by_shape = skip + by_shape(lines.get(skip..).filter(|lines| !lines.is_empty())?);
            // A value further down may happen to spell one column's name, so one name alone does not move the header.
            let credible = |&index: &usize| index <= by_shape || follows_gap(lines, index) || known(&lines[index]) > 1;
            let rank = |&index: &usize| (known(&lines[index]), index == by_shape, std::cmp::Reverse(index));
            if 2 * known(&lines[by_shape]) > names.len() {
                by_shape
            } else {
                (skip..lines.len()).filter(credible).max_by_key(rank)?
            }
        }
    };
    let width = lines[header].cells.len();
    let regular = lines[header..].iter().filter(|line| line.cells.len() == width && !line.broken).count();
    // A delimiter that needs titles to explain the first rows must be clearly better than one that does not.
    let regularity = (100 * regular / lines.len()) as isize - if header > skip { 25 } else { 0 };
    Some(Fit { header, score: (known(&lines[header]), width > 1, regularity, width) })
}

/// The first line that is as full as the rows under it, if all above it look like titles; otherwise the first line.
fn by_shape(lines: &[Line]) -> usize {
    let mut fills: Vec<usize> = lines.iter().map(Line::filled).collect();
    fills.sort_unstable();
    let usual = fills[fills.len() * 2 / 3];
    let Some(index) =
        lines.iter().position(|line| line.filled() * 4 >= usual * 3 && line.filled() >= usual.clamp(1, 2))
    else {
        return 0;
    };
    let header = &lines[index];
    let set_apart = follows_gap(lines, index) || lines.get(index + 1).is_some_and(Line::has_data);
    let is_title = |line: &Line| match line.filled() {
        0 => true,
        // `name,2025,2026` is a header. `0,a` under `,name` is not.
        1 if header.has_data() && header.filled() > 2 && !is_data(&header.cells[0]) => true,
        _ if header.has_data() => follows_gap(lines, index),
        filled => {
            let padded_out = line.cells.len() == header.cells.len();
            set_apart || filled * 2 <= header.filled() && (filled == 1 || padded_out || line.has_data())
        }
    };
    if lines[..index].iter().all(is_title) { index } else { 0 }
}

/// Whether an empty line, or a row of bare delimiters, comes just before this one.
fn follows_gap(lines: &[Line], index: usize) -> bool {
    index.checked_sub(1).is_some_and(|above| lines[above].filled() == 0 || lines[above].next.row < lines[index].at.row)
}
