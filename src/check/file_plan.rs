//! A plan bound to one file: how each of its cells is checked.

use super::json::JsonSchema;
use super::{Plan, ValueRewrite};
use crate::read::{Cells, Delimiter, Grid, Table};
use crate::rules::records::RecordShape;
use crate::rules::text::{self, TextField};
use crate::sort;
use crate::stream::Action;
use crate::value::simd::prefilter::Prefilter;
use crate::value::simd::transpose::Transposed;
use crate::words::suggestion;
use crate::{Error, Result};

/// How one file's cells reach the columns.
pub struct FilePlan {
    pub name: String,
    pub width: usize,
    pub delimiter: Delimiter,
    pub shape: RecordShape,
    /// The column at each place in a record.
    pub columns: Vec<usize>,
    /// The place of each column, unless the file lacks it.
    pub places: Vec<Option<usize>>,
    /// The cells whose value is needed.
    pub kept: Vec<CellCheck>,
    /// The other cells, which only have to be checked.
    pub cell_checks: Vec<CellCheck>,
    /// The rewrites of values, in order of place.
    pub rewrites: Vec<(usize, ValueRewrite)>,
    pub is_problem_file: bool,
    /// In a problem file, the place of the cell that keeps a row malformed.
    pub malformed_line: Option<usize>,
    /// For a JSON file, what its records are held to.
    pub json: Option<JsonSchema>,
    /// Whether it is a problem file whose rows go back to the streaming API as JSON.
    pub returns_records: bool,
    drops_blank_rows: bool,
}

/// Where a column's cell is, and how the fast path screens it.
pub struct CellCheck {
    pub column: usize,
    pub place: usize,
    screen: Screen,
    /// Whether nothing is wrong with an empty one.
    may_be_empty: bool,
}

/// How the fast path picks out the cells of a column that may have a finding.
enum Screen {
    Vector(Prefilter),
    Text(TextField),
}

impl FilePlan {
    /// The plan for a file that has `columns` at the places of its records.
    pub fn new(plan: &Plan, table: &Table, columns: Vec<usize>) -> Result<Self> {
        let layout = &table.layout;
        let mut places = vec![None; plan.columns().len()];
        for (place, &column) in columns.iter().enumerate() {
            places[column] = Some(place);
        }
        let (mut kept, mut cell_checks) = (Vec::new(), Vec::new());
        for (column, field) in plan.columns().iter().enumerate() {
            // A column that the file lacks is read from past the end of the record, where every cell is empty.
            let Some(place) = places[column].or(field.required.map(|_| layout.width)) else { continue };
            let screen = Prefilter::of(&field.converter).map_or(Screen::Text(field.text), Screen::Vector);
            let list = if field.slot.is_some() { &mut kept } else { &mut cell_checks };
            list.push(CellCheck { column, place, screen, may_be_empty: field.required.is_none() });
        }

        let mut rewrites = Vec::new();
        for rewrite in plan.stream.rewrites.iter().filter(|_| plan.fixed) {
            let Some(name) = &rewrite.field else { continue };
            let Some(column) = plan.field_named(name) else {
                let nearest = suggestion(name, plan.fields.iter().map(|field| field.name.as_str()));
                return Err(Error::setup(format!(
                    "The rewrite “{}” is for a column that is not there.{nearest}",
                    rewrite.describe()
                )));
            };
            rewrites.extend(places[column].zip(ValueRewrite::new(rewrite, &plan.fields[column])));
        }
        sort::by_key(&mut rewrites, |&(place, _)| place);

        let (name, width) = (table.input.name.clone(), layout.width);
        Ok(Self {
            name,
            width,
            delimiter: layout.delimiter,
            shape: RecordShape::of(layout),
            returns_records: layout.is_problem_file && plan.stream.connector.rules().max_request_bytes.is_some(),
            json: JsonSchema::of(plan, table, &columns),
            columns,
            places,
            kept,
            cell_checks,
            rewrites,
            is_problem_file: layout.is_problem_file,
            malformed_line: layout.own_columns.and_then(|own| own.malformed_line),
            drops_blank_rows: plan.rewrites_with(Action::DropBlankRows),
        })
    }

    /// Whether a rewrite leaves this row out.
    pub fn drops(&self, cells: Cells) -> bool {
        self.drops_blank_rows
            && cells.iter().take(self.columns.len()).all(|cell| cell.trim().is_empty())
            && self.json.as_ref().is_none_or(|json| json.annotation(cells).error.is_empty())
    }

    /// Whether this row of a problem file stands for a malformed line that nobody has put right.
    pub fn stays_malformed(&self, cells: Cells) -> bool {
        self.malformed_line.is_some_and(|place| !cells.get(place).is_empty())
    }

    /// Whether either of those is true of any row, or a JSON record may be refused.
    pub fn sets_aside_any(&self, grid: &Grid) -> bool {
        let is_refused =
            |cells| self.json.as_ref().is_some_and(|json| !self.rewrites.is_empty() || !json.is_ordinary(cells));
        self.returns_records
            || (self.drops_blank_rows || self.malformed_line.is_some() || self.json.is_some())
                && (0..grid.rows)
                    .map(|row| grid.row(row))
                    .any(|cells| self.drops(cells) || self.stays_malformed(cells) || is_refused(cells))
    }
}

impl CellCheck {
    /// A bit for each row whose cell must be validated. The others certainly have no finding.
    pub fn suspects(&self, grid: &Grid, buffer: &mut Transposed) -> u64 {
        match &self.screen {
            Screen::Vector(prefilter) => {
                grid.screen(self.place, buffer, &|cells| prefilter.passes(cells, self.may_be_empty))
            }
            Screen::Text(field) => {
                let ordinary = text::ordinary_starts(*field, grid.bytes());
                let unsure = ordinary.map_or(grid.all(), |ordinary| grid.select_by_start(self.place, ordinary));
                match field.is_id {
                    true => {
                        self.text_suspects(grid, unsure, |cell| text::may_be_odd(cell) || text::may_be_odd_id(cell))
                    }
                    false => self.text_suspects(grid, unsure, text::may_be_odd),
                }
            }
        }
    }

    #[inline(never)]
    fn text_suspects(&self, grid: &Grid, rows: u64, may_be_odd: impl Fn(&[u8]) -> bool) -> u64 {
        grid.select(rows, self.place, |cell| if cell.is_empty() { !self.may_be_empty } else { may_be_odd(cell) })
    }
}
