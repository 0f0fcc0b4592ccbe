//! Tells a header from the titles above it, and says how well a delimiter fits.

use hashbrown::HashSet;

use super::{Hints, Position, Record, headerless};
use crate::names::{Purpose, fold};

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
    /// Its bytes, in the `head` of its file.
    pub fn raw<'a>(&self, head: &'a [u8]) -> &'a [u8] {
        &head[self.at.offset as usize..self.next.offset as usize]
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.cells.iter().map(|cell| fold(cell)).filter(|name| !name.is_empty())
    }

    /// Whether it holds the names that a tool makes up for a table with no header: `Column1`, `Column2` and so on.
    fn is_numbering(&self) -> bool {
        const STEMS: [&str; 14] = [
            "column", "col", "field", "spalte", "colonne", "columna", "coluna", "colonna", "kolom", "列", "unnamed",
            "f", "c", "v",
        ];
        let is_made_up = |cell: &String| {
            let stem = cell.trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
            let word = stem.trim_matches([' ', '_', ':', '.']).to_lowercase();
            stem.len() < cell.trim_end().len() && STEMS.contains(&word.as_str())
        };
        // The first name may be a title, which the tool took for a header.
        self.cells.len() > 1
            && self.cells[1..].iter().all(is_made_up)
            && (self.cells.len() > 2 || is_made_up(&self.cells[0]))
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    /// Whether it holds a number, a date or the like. Several years side by side are the columns of a pivot table.
    fn has_data(&self) -> bool {
        let data = || self.cells.iter().filter(|cell| is_data(cell));
        data().count() == 1 || !data().all(|cell| headerless::is_year(cell))
    }

    /// Whether it is a label and its value, as in `From:;01.01.2026`.
    fn is_labelled_value(&self) -> bool {
        self.filled() == 2 && self.cells[0].ends_with([':', '：']) && !self.cells[1].ends_with([':', '：'])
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
    let names: HashSet<String> = hints.names.iter().map(|name| fold(name)).collect();
    let known = |line: &Line| {
        if names.is_empty() { 0 } else { line.cells.iter().filter(|cell| names.contains(&fold(cell))).count() }
    };

    let header = match hints.header_row {
        Some(row) => lines.iter().position(|line| line.at.row == u64::from(row))?,
        None => {
            let searched = lines.get(skip..).filter(|lines| !lines.is_empty())?;
            let by_shape = skip
                + under_numbering(searched).or_else(|| under_settings(searched)).unwrap_or_else(|| by_shape(searched));
            // A value further down may happen to spell one column's name, so one name alone does not move the header.
            let credible = |&index: &usize| index <= by_shape || follows_gap(lines, index) || known(&lines[index]) > 1;
            let rank = |&index: &usize| (known(&lines[index]), index == by_shape, std::cmp::Reverse(index));
            let best = if 2 * known(&lines[by_shape]) > names.len() {
                by_shape
            } else {
                (skip..lines.len()).filter(credible).max_by_key(rank)?
            };
            // Where two exports were joined, the rows of the first are no titles.
            let may_be_meant = |index: usize| known(&lines[index]) > 0 || known(&lines[best]) == 0;
            (skip..best).find(|&index| heads_table(&lines[index..=best]) && may_be_meant(index)).unwrap_or(best)
        }
    };
    let width = lines[header].cells.len();
    let regular = lines[header..].iter().filter(|line| line.cells.len() == width && !line.broken).count();
    // A delimiter that needs titles to explain the first rows must be clearly better than one that does not.
    let regularity = (100 * regular / lines.len()) as isize - if header > skip { 25 } else { 0 };
    Some(Fit {
        header,
        score: (known(&lines[header]), width > 1 && !splits_decimals(&lines[header + 1..]), regularity, width),
    })
}

/// Whether `rows` were split at decimal commas: each holds a semicolon or a tab, and every split lies between digits.
fn splits_decimals(rows: &[Line]) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_split = |row: &Line| {
        row.cells.iter().any(|cell| cell.contains([';', '\t']))
            && row.cells.windows(2).all(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
    };
    !rows.is_empty() && rows.iter().all(is_split)
}

/// The real header, where a row of made-up names stands above it.
fn under_numbering(lines: &[Line]) -> Option<usize> {
    let rest = lines.split_first().filter(|(first, rest)| first.is_numbering() && !rest.is_empty())?.1;
    let index = by_shape(rest);
    let (header, rows) = (&rest[index], &rest[index + 1..]);
    let is_named = !header.has_data() && headerless::is_names(header, rows);
    is_named.then_some(1 + index)
}

/// The header under a first line of settings, such as DATEV's, which is as full as a row but of another width.
fn under_settings(lines: &[Line]) -> Option<usize> {
    let [settings, header, rows @ ..] = lines else { return None };
    let is_regular = |line: &Line| line.cells.len() == header.cells.len();
    let is_named = !header.has_data() && headerless::is_names(header, rows);
    (settings.has_data() && !is_regular(settings) && rows.first().is_some_and(is_regular) && is_named).then_some(1)
}

/// Whether all but the last of `lines`, which is a later header, start with a header and rows of their own.
/// The labelled values and short summaries that banks put above a statement do not.
fn heads_table(lines: &[Line]) -> bool {
    let [header, below @ .., later] = lines else { return false };
    let width = header.filled();
    if width < 2 || header.has_data() || header.is_numbering() || header.is_labelled_value() {
        return false;
    }
    let is_row = |line: &&Line| line.cells.len() == header.cells.len() && line.filled() > 1;
    let rows: Vec<&Line> = below.iter().take_while(is_row).collect();
    let later: HashSet<String> = later.names().collect();
    let shared = header.names().filter(|name| later.contains(name)).count();

    let is_id = |cell: &str| !cell.contains(' ') && cell.contains(|c: char| c.is_ascii_digit());
    let have_ids = rows.iter().all(|row| is_id(&row.cells[0]));
    let are_full = width > 2 && rows.iter().all(|row| row.filled() + 1 >= width) && headerless::is_names(header, below);
    let run_into_later = rows.len() == below.len()
        && !follows_gap(lines, lines.len() - 1)
        && header.names().all(|name| Purpose::of(&name) != Purpose::Unknown);
    match rows.len() {
        0 => false,
        _ if shared > 1 && 2 * shared >= width => true,
        1 => false,
        2 => have_ids || run_into_later,
        _ => have_ids || run_into_later || are_full,
    }
}

/// The first line that is as full as the rows under it, if all above it look like titles; otherwise the first line.
fn by_shape(lines: &[Line]) -> usize {
    let mut fills: Vec<usize> = lines.iter().map(Line::filled).collect();
    fills.sort_unstable();
    let usual = fills[fills.len() * 2 / 3];
    let Some(index) = lines.iter().position(|line| {
        line.filled() * 4 >= usual * 3 && line.filled() >= usual.clamp(1, 2) && !line.is_labelled_value()
    }) else {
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
