//! The files that a check gives. Each is made from the fixed version, if there is one.

use crate::report::Downloads;
use crate::wasm::ToJs;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Engine;
use super::job::{Job, Pacer};
use crate::Result;
use crate::read::FileFormat;
use crate::report::{self, ReadyOptions, ReadyTerms};
use crate::wasm::sink::BlobSink;

#[wasm_bindgen]
impl Engine {
    /// What the ready file would hold, and what its upload could cost.
    #[wasm_bindgen(js_name = readyTerms)]
    pub async fn ready_terms(&self, options: Ts<ReadyOptions>, job: Option<Job>) -> Result<Ts<ReadyTerms>> {
        Downloads::new(self.finished()?.latest()).ready_terms(options.to_rust()?, &Pacer::from(job)).await?.to_js()
    }

    /// The ready file's format. All but CSV are written by `Extras.readyFile`.
    #[wasm_bindgen(js_name = readyFormat)]
    pub fn ready_format(&self) -> Result<Ts<FileFormat>> {
        Downloads::new(self.finished()?.latest()).ready_format().to_js()
    }

    /// The header and the rows that Data 360 would store.
    #[wasm_bindgen(js_name = readyFile)]
    pub async fn ready_file(&self, options: Ts<ReadyOptions>, job: Option<Job>) -> Result<Blob> {
        let mut out = BlobSink::default();
        Downloads::new(self.finished()?.latest()).write_ready(options.to_rust()?, &mut out, &Pacer::from(job)).await?;
        Ok(out.finish()?)
    }

    /// Every row that does not load whole, with its reasons.
    #[wasm_bindgen(js_name = problemFile)]
    pub async fn problem_file(&self, options: Ts<ReadyOptions>, job: Option<Job>) -> Result<Blob> {
        let mut out = BlobSink::default();
        Downloads::new(self.finished()?.latest())
            .write_problems(options.to_rust()?, &mut out, &Pacer::from(job))
            .await?;
        Ok(out.finish()?)
    }

    /// The report that `rowcall check --format json` prints.
    #[wasm_bindgen(js_name = jsonReport)]
    pub async fn json_report(&self, job: Option<Job>) -> Result<Blob> {
        let mut out = BlobSink::default();
        report::write_json(&*self.finished()?, &mut out, &Pacer::from(job)).await?;
        Ok(out.finish()?)
    }
}
