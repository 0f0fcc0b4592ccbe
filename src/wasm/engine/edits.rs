//! Edits by hand. Each call takes the files with their edits so far, and gives all the edits that they then have.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::job::{Job, Pacer};
use super::{Engine, TextFile, Version, inputs, now};
use crate::read::RowEdit;
use crate::report::{Filter, GridRow, Report, RowChange, RowEditor, RowPlace};
use crate::stream::Stream;
use crate::wasm::{ToJs, from_js};
use crate::{Result, check};

/// How many of the changed rows are checked at once. A window shows no more.
const PREVIEWED: usize = 40;

/// A change, and the row to make it in.
#[derive(Deserialize, Tsify)]
pub struct PlacedChange {
    place: RowPlace,
    change: RowChange,
}

/// The result of some changes.
#[derive(Serialize, Tsify)]
pub struct EditedRows {
    /// For each file, all its edits: its next `TextFile.edits`.
    edits: Vec<Vec<RowEdit>>,
    /// The first of the changed rows, each checked on its own. Whether one shares its key takes the next check.
    rows: Vec<GridRow>,
}

/// One value to replace in all the rows that pass a filter.
#[derive(Deserialize, Tsify)]
pub struct Replacement {
    version: Version,
    filter: Filter,
    column: String,
    from: String,
    to: String,
}

async fn open(files: &[Ts<TextFile>], stream: &Ts<Stream>) -> Result<RowEditor> {
    RowEditor::open(check::Job { inputs: &inputs(files)?, stream: &from_js(stream)?, earlier: &[], now: now() }).await
}

#[wasm_bindgen]
impl Engine {
    /// Makes all the changes, or none. It needs no finished check, so it answers while one is running.
    #[wasm_bindgen(js_name = editRows)]
    pub async fn edit_rows(
        &self,
        files: Vec<Ts<TextFile>>,
        stream: Ts<Stream>,
        version: Ts<Version>,
        changes: Vec<Ts<PlacedChange>>,
    ) -> Result<Ts<EditedRows>> {
        let (mut editor, mut places) = (open(&files, &stream).await?, Vec::new());
        for change in &changes {
            let PlacedChange { place, change } = change.to_rust()?;
            editor.change(place, &change).await?;
            places.push(place);
        }
        places.dedup();
        let mut rows = Vec::new();
        for &place in places.iter().take(PREVIEWED) {
            rows.extend(editor.preview(place, version.to_rust()? == Version::Fixed).await?);
        }
        EditedRows { edits: editor.finish(), rows }.to_js()
    }

    /// A row's whole line, to be repaired as text.
    #[wasm_bindgen(js_name = lineText)]
    pub async fn line_text(&self, files: Vec<Ts<TextFile>>, stream: Ts<Stream>, place: Ts<RowPlace>) -> Result<String> {
        open(&files, &stream).await?.line_text(place.to_rust()?).await
    }

    /// Replaces a value in the rows of the last check.
    #[wasm_bindgen(js_name = replaceValue)]
    pub async fn replace_value(&self, replacement: Ts<Replacement>, job: Option<Job>) -> Result<Ts<EditedRows>> {
        let (check, Replacement { version, filter, column, from, to }) = (self.finished()?, replacement.to_rust()?);
        let checked = version.of(&check);
        let (rows, mut editor) =
            (Report::new(checked).select(&filter).indexes(0..u32::MAX), RowEditor::of(checked).await?);
        editor.replace_value(checked, &rows, &column, [&from, &to], &Pacer::from(job)).await?;
        EditedRows { edits: editor.finish(), rows: Vec::new() }.to_js()
    }

    /// Keeps one row of a group of the last check, and leaves the others out.
    #[wasm_bindgen(js_name = keepOnly)]
    pub async fn keep_only(&self, version: Ts<Version>, group: u32, kept: Ts<RowPlace>) -> Result<Ts<EditedRows>> {
        let check = self.finished()?;
        let checked = version.to_rust()?.of(&check);
        let mut editor = RowEditor::of(checked).await?;
        editor.keep_only(checked, group, kept.to_rust()?).await?;
        EditedRows { edits: editor.finish(), rows: Vec::new() }.to_js()
    }
}
