//! Finds where another table, with a header of its own, starts further down a file.

use hashbrown::HashSet;

use super::shape::Shape;
use crate::read::Cells;
use crate::stream::rewrite::non_data::{RowKind, filled, header_name, is_figure};
use crate::value::heuristics;

/// A table under a file's first. It runs to the end of the file.
pub struct SecondTable {
    /// Its first row: its title if it has one, or else its header.
    pub first: u32,
    pub header: u32,
    pub headers: Vec<String>,
}

/// Is shown the rows that may belong to the start of a table, in order.
pub(super) struct TableFinder {
    /// The names in the file's own header.
    names: HashSet<String>,
    width: usize,
    /// Whether an empty line or a blank row has come since the last row of data.
    after_gap: bool,
    /// The first lone line of text since the last row of data.
    title: Option<u32>,
    candidate: Option<Candidate>,
}

/// A row that looks like a header. The row under it decides.
struct Candidate {
    table: SecondTable,
    /// Whether it needs no figure under it to prove it a header.
    is_plain: bool,
}

impl TableFinder {
    pub fn new(headers: &[String]) -> Self {
        let names = headers.iter().map(|header| header_name(header)).collect();
        Self { names, width: headers.len(), after_gap: false, title: None, candidate: None }
    }

    pub fn note_empty_line(&mut self) {
        self.after_gap = true;
    }

    /// Whether it must be shown the next row, whatever that looks like.
    pub fn is_waiting(&self) -> bool {
        self.after_gap || self.title.is_some() || self.candidate.is_some()
    }

    /// Takes in a row. Gives the second table, once this row has shown that there is one.
    pub fn push(&mut self, index: u32, kind: RowKind, cells: Cells, shape: &Shape) -> Option<SecondTable> {
        if kind == RowKind::Ruler {
            return None;
        }
        if let Some(candidate) = self.candidate.take().filter(|candidate| candidate.heads(cells)) {
            return Some(candidate.table);
        }
        match kind {
            RowKind::Blank => self.after_gap = true,
            RowKind::Note | RowKind::Footer if self.after_gap || cells.count() < self.width => {
                self.title.get_or_insert(index);
            }
            _ => {
                // `Total cost` is as good a name for a column as any.
                let may_be_header = matches!(kind, RowKind::Words | RowKind::Total { .. });
                self.candidate = if may_be_header { self.as_header(index, cells, shape) } else { None };
                (self.after_gap, self.title) = (false, None);
            }
        }
        None
    }

    fn as_header(&self, index: u32, cells: Cells, shape: &Shape) -> Option<Candidate> {
        let mut names = HashSet::new();
        let mut is_name =
            |cell| !is_figure(cell) && !heuristics::like_placeholder(cell) && names.insert(header_name(cell));
        if !filled(cells).all(|(_, cell)| is_name(cell)) || names.len() < 2 {
            return None;
        }
        let shared = names.intersection(&self.names).count();
        let in_figure_columns = filled(cells).filter(|&(place, _)| shape.holds_figures(place)).count();
        let (has_title, has_other_width) = (self.title.is_some(), cells.count() != self.width);
        let is_set_apart = self.after_gap || has_title;

        // Two exports of nearly the same columns were joined.
        let is_joined = shared >= 2 && 2 * shared >= names.len().min(self.width);
        let is_plain = is_joined || is_set_apart && has_other_width;
        let is_likely = match in_figure_columns {
            _ if is_set_apart && shape.has_gaps(cells) => true,
            0 => false,
            1 => has_title || is_set_apart && shared > 0,
            _ => is_set_apart || has_other_width,
        };
        let headers = cells.iter().map(|cell| cell.trim().to_owned()).collect();
        let table = SecondTable { first: self.title.unwrap_or(index), header: index, headers };
        (is_plain || is_likely).then_some(Candidate { table, is_plain })
    }
}

impl Candidate {
    /// Whether `cells` could be the first row under this header.
    fn heads(&self, cells: Cells) -> bool {
        let headers = &self.table.headers;
        let last_named = headers.iter().rposition(|header| !header.is_empty());
        let fits = filled(cells).last().is_some_and(|(place, _)| Some(place) <= last_named);
        let has_figure = || filled(cells).any(|(place, cell)| is_figure(cell) && !headers[place].is_empty());
        cells.count() == headers.len() && fits && (self.is_plain || has_figure())
    }
}
