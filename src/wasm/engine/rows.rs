//! Pages of rows.

use crate::report::Report;
use crate::wasm::ToJs;
use std::rc::Rc;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Engine, Version, all_to_js};
use crate::Result;
use crate::check::Check;
use crate::report::{Filter, GridRow, Selection};

/// The list that was last paged through. The next request is nearly always for the same one.
pub struct Listing {
    of: (Version, Filter),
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
    pub async fn rows(&self, version: Ts<Version>, filter: Ts<Filter>, start: u32, count: u32) -> Result<Ts<Page>> {
        let (check, version) = (self.finished()?, version.to_rust()?);
        let selection = self.select(&check, version, filter.to_rust()?);
        let rows =
            Report::new(version.of(&check)).grid_rows(&selection.indexes(start..start.saturating_add(count))).await?;
        Ok(Page { listed: selection.listed, matching: selection.matching, rows }.to_js()?)
    }

    /// Up to `most` of the rows that share a key, the survivor first.
    pub async fn group(&self, version: Ts<Version>, id: u32, most: usize) -> Result<Vec<Ts<GridRow>>> {
        let check = self.finished()?;
        let report = Report::new(version.to_rust()?.of(&check));
        let members = report.group_indexes(id);
        all_to_js(&report.grid_rows(&members[..members.len().min(most)]).await?)
    }

    /// The place in a list of the row with this spreadsheet number in the batch's `file`, or else of the next one.
    pub fn locate(&self, version: Ts<Version>, filter: Ts<Filter>, file: usize, row: f64) -> Result<Option<u32>> {
        let (check, version) = (self.finished()?, version.to_rust()?);
        let selection = self.select(&check, version, filter.to_rust()?);
        Ok(Report::new(version.of(&check)).locate(&selection, file, row as u64))
    }
}

impl Engine {
    fn select(&self, check: &Check, version: Version, filter: Filter) -> Rc<Selection> {
        let (mut listing, of) = (self.listing.borrow_mut(), (version, filter));
        listing.take_if(|listing| listing.of != of);
        let select = || Listing { selection: Rc::new(Report::new(version.of(check)).select(&of.1)), of };
        Rc::clone(&listing.get_or_insert_with(select).selection)
    }
}
