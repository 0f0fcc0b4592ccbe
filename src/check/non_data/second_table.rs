//! Finds where another table, with a header of its own, starts further down a file.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use crate::names::Purpose;
use crate::read::{Cells, Layout};
use crate::stream::rewrite::non_data::{RowKind, filled, header_name, is_figure};
use crate::value::heuristics;

/// A table under a file's first. It runs to the end of the file.
#[derive(Clone, Serialize, Deserialize)]
pub struct SecondTable {
    /// Its first row: its title if it has one, or else its header.
    pub first: u32,
    pub header: u32,
    pub headers: Vec<String>,
}

/// Detects a second table's header from candidate rows, in order.
pub(super) struct TableFinder {
    /// The names in the file's own header.
    names: HashSet<String>,
    width: usize,
    /// Whether the first table has had a row.
    pub has_rows: bool,
    /// Whether an empty line or a blank row has come since the last row of data.
    after_gap: bool,
    /// The first lone line of text since the last row of data.
    title: Option<u32>,
    candidate: Option<Candidate>,
}

/// A row that looks like a header. The row under it decides.
struct Candidate {
    table: SecondTable,
    needs: Needs,
}

/// What the row under a [`Candidate`] must show.
#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    /// None of the first header's names. If it has one, they are values, and the file has no header at all.
    NoNames,
    Figure,
    /// That it is unlike the first table's rows.
    OtherShape,
}

impl TableFinder {
    pub fn new(layout: &Layout) -> Self {
        let names =
            layout.headers.iter().filter(|_| !layout.header_is_data).map(|header| header_name(header)).collect();
        Self { names, width: layout.headers.len(), has_rows: false, after_gap: false, title: None, candidate: None }
    }

    pub fn note_empty_line(&mut self) {
        self.after_gap = true;
    }

    /// Whether it needs the next row, whatever that looks like.
    pub fn is_waiting(&self) -> bool {
        self.after_gap || self.title.is_some() || self.candidate.is_some()
    }

    /// Examines a row. Gives the second table, once this row has shown that there is one.
    pub fn push(&mut self, index: u32, kind: RowKind, cells: Cells, shape: &Shape) -> Option<SecondTable> {
        if kind == RowKind::Ruler {
            return None;
        }
        if let Some(candidate) = self.candidate.take().filter(|candidate| self.heads(candidate, cells, shape)) {
            return Some(candidate.table);
        }
        match kind {
            RowKind::Blank => self.after_gap = true,
            RowKind::Note | RowKind::Footer if self.after_gap || cells.count() < self.width => {
                self.title.get_or_insert(index);
            }
            _ => {
                // A header may contain a total's word, as in `Total cost`.
                let may_be_header = matches!(kind, RowKind::Words | RowKind::Total { .. });
                self.candidate =
                    if may_be_header && self.has_rows { self.as_header(index, cells, shape) } else { None };
                (self.has_rows, self.after_gap, self.title) = (true, false, None);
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
        let over_figures: Vec<&str> =
            filled(cells).filter(|&(place, _)| shape.holds_figures(place)).map(|(_, cell)| cell).collect();
        let (has_title, has_other_width) = (self.title.is_some(), cells.count() != self.width);
        let is_set_apart = self.after_gap || has_title;

        let needs = match over_figures[..] {
            // Two exports of nearly the same columns were joined.
            _ if shared >= 2 && 2 * shared >= names.len().min(self.width) => Needs::NoNames,
            [_, _, ..] if has_other_width && !is_set_apart => Needs::Figure,
            _ if !is_set_apart => return None,
            _ if has_other_width => Needs::Nothing,
            _ if shape.has_gaps(cells) => Needs::Figure,
            [_, _, ..] => Needs::Figure,
            [word] if has_title || shared > 0 || Purpose::of(word) == Purpose::Measure => Needs::Figure,
            // It may as well be a row with a bad value, after a stray empty line.
            _ if shape.differs_from(cells) => Needs::OtherShape,
            _ => return None,
        };
        let headers = cells.iter().map(|cell| cell.trim().to_owned()).collect();
        Some(Candidate { table: SecondTable { first: self.title.unwrap_or(index), header: index, headers }, needs })
    }

    /// Whether `cells` could be the first row under a candidate.
    fn heads(&self, candidate: &Candidate, cells: Cells, shape: &Shape) -> bool {
        let headers = &candidate.table.headers;
        let last_named = headers.iter().rposition(|header| !header.is_empty());
        if cells.count() != headers.len() || filled(cells).last().is_none_or(|(place, _)| Some(place) > last_named) {
            return false;
        }
        match candidate.needs {
            Needs::Nothing => true,
            Needs::NoNames => filled(cells).all(|(_, cell)| !self.names.contains(&header_name(cell))),
            Needs::Figure => filled(cells).any(|(place, cell)| is_figure(cell) && !headers[place].is_empty()),
            Needs::OtherShape => shape.differs_from(cells),
        }
    }
}
