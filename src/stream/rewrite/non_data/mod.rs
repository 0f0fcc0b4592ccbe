//! What a row looks like by itself: data, or one of the other things that exports put among their rows.
//!
//! One row alone is little evidence. The check weighs it against the rows around it before it says anything.

mod words;

pub use words::TotalLabel;

use crate::names::fold;
use crate::read::Cells;
use crate::value::heuristics;

/// What a row looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// No cell holds anything.
    Blank,
    /// The file's header again.
    RepeatedHeader,
    /// Only dashes or the like.
    Ruler,
    /// Only names of units.
    Units,
    /// A word for a total, in the cell at `place`, with no figure before it.
    Total { label: TotalLabel, place: usize },
    /// Only amounts, after an empty first cell.
    BareAmounts,
    /// A lone line that ends a report.
    Footer,
    /// Any other lone line of text.
    Note,
    /// Several cells and no figure among them, as in a header or a table of text.
    Words,
    /// Anything else.
    Data,
}

impl RowKind {
    /// The kind of a row under these headers.
    pub fn of(headers: &[String], cells: Cells) -> Self {
        let filled = filled(cells);
        let texts = filled.clone().map(|(_, cell)| cell);
        let Some((first_place, first)) = filled.clone().next() else { return Self::Blank };
        if repeats_header(headers, cells) {
            return Self::RepeatedHeader;
        }
        if cells.iter().all(|cell| cell.chars().all(|c| "-=_+| ".contains(c)))
            && texts.clone().any(|cell| cell.len() > 2)
        {
            return Self::Ruler;
        }
        // A figure before the label would be the row's id.
        let mut leading = filled.clone().take(3).take_while(|(_, cell)| !heuristics::like_amount(cell));
        let labelled = leading.find_map(|(place, cell)| Some((place, TotalLabel::of(cell)?)));
        if let Some((place, label)) = labelled.filter(|_| headers.len() > 1) {
            return Self::Total { label: if place == first_place { label } else { TotalLabel::Possible }, place };
        }
        let is_lone = first_place == 0 && texts.clone().nth(1).is_none();
        match () {
            () if is_lone && words::is_footer(first) => Self::Footer,
            () if is_lone && (cells.count() < headers.len() || headers.len() > 1 && first.contains(' ')) => Self::Note,
            () if first_place > 0 && texts.clone().all(heuristics::like_amount) => Self::BareAmounts,
            () if is_lone || texts.clone().any(|cell| is_figure(cell) || heuristics::like_email(cell)) => Self::Data,
            () if texts.clone().all(|cell| words::is_unit(cell) || is_dashes(cell)) => Self::Units,
            () if texts.count() > 1 => Self::Words,
            () => Self::Data,
        }
    }
}

/// Whether a row may well be something other than data, so that no guess should rest on it.
/// It sees one row alone, and so errs towards yes.
pub fn is_non_data(headers: &[String], cells: Cells) -> bool {
    match RowKind::of(headers, cells) {
        RowKind::RepeatedHeader | RowKind::Ruler | RowKind::Units | RowKind::Footer => true,
        RowKind::Total { label, .. } => label > TotalLabel::Possible || cells.iter().any(|cell| cell.trim().is_empty()),
        RowKind::Blank | RowKind::BareAmounts | RowKind::Note | RowKind::Words | RowKind::Data => false,
    }
}

/// The cells that hold anything, trimmed, each with its place.
pub fn filled(cells: Cells<'_>) -> impl Iterator<Item = (usize, &str)> + Clone {
    cells.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty())
}

/// Whether a cell is mostly digits, as numbers, dates and most ids are.
pub fn is_figure(cell: &str) -> bool {
    cell.bytes().filter(u8::is_ascii_digit).count() > cell.chars().filter(|c| c.is_alphabetic()).count()
}

/// Whether a cell is empty, or holds only the dashes that reports put for no value.
pub fn is_dashes(cell: &str) -> bool {
    cell.chars().all(|c| c.is_whitespace() || "-–—".contains(c))
}

/// A header's name without what joining two files leaves on it: a byte-order mark, and the quotes behind that.
pub fn header_name(cell: &str) -> String {
    fold(cell).trim_matches('"').to_owned()
}

fn repeats_header(headers: &[String], cells: Cells) -> bool {
    let expected = |place: usize| headers.get(place).map_or("", String::as_str);
    (0..cells.count().max(headers.len())).all(|place| header_name(cells.get(place)) == header_name(expected(place)))
}
