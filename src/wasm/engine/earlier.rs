//! The earlier load that a batch is checked against.

use crate::report::Report;
use crate::wasm::ToJs;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Engine, Version};
use crate::check::Change;
use crate::report::{Filter, GridRow};
use crate::{Error, Result};

/// Some rows of the earlier load, under its own columns.
#[derive(Serialize, Tsify)]
pub struct StoredRows {
    /// The names of their cells.
    columns: Vec<String>,
    /// The rows that were asked for.
    rows: Vec<GridRow>,
}

#[wasm_bindgen]
impl Engine {
    /// Up to `count` of the stored rows that a full refresh would erase, from place `start` in their list.
    #[wasm_bindgen(js_name = erasedRows)]
    pub async fn erased_rows(&self, version: Ts<Version>, start: u32, count: u32) -> Result<Ts<StoredRows>> {
        let check = self.finished()?;
        let earlier = version.to_rust()?.of(&check).earlier();
        let earlier = earlier.ok_or_else(|| Error::Refused("There is no earlier load.".into()))?;
        let erased = Report::new(earlier).select(&Filter { change: Some(Change::Disappears), ..Filter::default() });
        let rows = Report::new(earlier).grid_rows(&erased.indexes(start..start.saturating_add(count))).await?;
        let columns = earlier.plan().fields.iter().map(|field| field.name.clone()).collect();
        StoredRows { columns, rows }.to_js()
    }
}
