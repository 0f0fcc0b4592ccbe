//! The ready file in Parquet or JSON, whose writers the engine lacks.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Extras;
use crate::report::ReadyOptions;
use crate::stream::Stream;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::sink::BlobSink;
use crate::wasm::text_file::{TextFile, inputs};
use crate::wasm::{from_js, now};
use crate::{Result, check, unpack};

#[wasm_bindgen]
impl Extras {
    /// Checks the files, and writes the rows that Data 360 would store.
    #[wasm_bindgen(js_name = readyFile)]
    pub async fn ready_file(
        &self,
        files: Vec<Ts<TextFile>>,
        stream: Ts<Stream>,
        options: Ts<ReadyOptions>,
        job: Option<Job>,
        earlier: Option<Vec<Ts<TextFile>>>,
    ) -> Result<Blob> {
        let (files, earlier, pacer) = (inputs(&files)?, inputs(&earlier.unwrap_or_default())?, Pacer::from(job));
        let work = check::Job { inputs: &files, stream: &from_js(&stream)?, earlier: &earlier, now: now() };
        let (check, mut out) = (check::check(work, &pacer).await?, BlobSink::default());
        unpack::write_ready(check.latest(), options.to_rust()?, &mut out, &pacer).await?;
        Ok(out.finish()?)
    }
}
