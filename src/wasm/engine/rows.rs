//! Pages of rows.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Engine, Version, all_to_js};
use crate::Result;
use crate::check::Check;
use crate::report::{CellFilter, Filter, GridRow, Report, Selection};
use crate::wasm::ToJs;
use crate::wasm::job::Pacer;

/// Which rows to list: by their findings and outcome, and by a column's value.
#[derive(PartialEq, Deserialize, Tsify)]
pub struct RowFilter {
    #[serde(flatten)]
    findings: Filter,
    #[serde(default)]
    cell: Option<CellFilter>,
}

/// The list that was last paged through. The next request is nearly always for the same one.
pub struct Listing {
    of: (Version, RowFilter),
    selection: Rc<Selection>,
}

/// Some rows of a list.
#[derive(Serialize, Tsify)]
pub struct Page {
    /// How many rows the whole list has.
    listed: u32,
    /// How many of those pass the filter. The rest share a key with one that does.
    matching: u32,
    /// The rows that were asked for.
    rows: Vec<GridRow>,
}

#[wasm_bindgen]
impl Engine {
    /// Up to `count` of the rows that pass `filter`, from place `start` in their list.
    pub async fn rows(&self, version: Ts<Version>, filter: Ts<RowFilter>, start: u32, count: u32) -> Result<Ts<Page>> {
        let (check, version) = (self.finished()?, version.to_rust()?);
        let selection = self.select(&check, version, filter.to_rust()?).await?;
        let rows =
            Report::new(version.of(&check)).grid_rows(&selection.indexes(start..start.saturating_add(count))).await?;
        Page { listed: selection.listed, matching: selection.matching, rows }.to_js()
    }

    /// Up to `most` of the rows that share a key, the survivor first.
    pub async fn group(&self, version: Ts<Version>, id: u32, most: usize) -> Result<Vec<Ts<GridRow>>> {
        let check = self.finished()?;
        let report = Report::new(version.to_rust()?.of(&check));
        let members = report.group_indexes(id);
        all_to_js(&report.grid_rows(&members[..members.len().min(most)]).await?)
    }

    /// The place in a list of the row with this spreadsheet number in the batch's `file`, or else of the next one.
    pub async fn locate(
        &self,
        version: Ts<Version>,
        filter: Ts<RowFilter>,
        file: usize,
        row: f64,
    ) -> Result<Option<u32>> {
        let (check, version) = (self.finished()?, version.to_rust()?);
        let selection = self.select(&check, version, filter.to_rust()?).await?;
        Ok(Report::new(version.of(&check)).locate(&selection, file, row as u64))
    }
}

impl Engine {
    async fn select(&self, check: &Rc<Check>, version: Version, filter: RowFilter) -> Result<Rc<Selection>> {
        let of = (version, filter);
        if let Some(listing) = self.listing.borrow().as_ref().filter(|listing| listing.of == of) {
            return Ok(Rc::clone(&listing.selection));
        }
        let (report, RowFilter { findings, cell }) = (Report::new(version.of(check)), &of.1);
        let selection = Rc::new(match cell {
            Some(cell) => report.select_by_cell(findings, cell, &Pacer::from(None)).await?,
            None => report.select(findings),
        });
        // Another check may have finished during the pass.
        if self.finished().is_ok_and(|finished| Rc::ptr_eq(&finished, check)) {
            self.listing.replace(Some(Listing { of, selection: Rc::clone(&selection) }));
        }
        Ok(selection)
    }
}
