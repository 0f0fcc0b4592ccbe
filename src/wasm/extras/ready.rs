//! The ready file in Parquet or JSON, whose writers the engine lacks.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::{Extras, checked};
use crate::report::ReadyOptions;
use crate::stream::Stream;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::sink::BlobSink;
use crate::wasm::text_file::TextFile;
use crate::{Result, unpack};

#[wasm_bindgen]
impl Extras {
    /// Writes the rows that Data 360 would store, by the check that `Engine.handOver` gave or else by a new one.
    #[wasm_bindgen(js_name = readyFile)]
    pub async fn ready_file(
        &self,
        files: Vec<Ts<TextFile>>,
        stream: Ts<Stream>,
        options: Ts<ReadyOptions>,
        job: Option<Job>,
        earlier: Option<Vec<Ts<TextFile>>>,
        handed: Option<Vec<u8>>,
    ) -> Result<Blob> {
        let (pacer, mut out) = (Pacer::from(job), BlobSink::default());
        let check = checked(&files, &stream, earlier, handed, &pacer).await?;
        unpack::write_ready(check.latest(), options.to_rust()?, &mut out, &pacer).await?;
        Ok(out.finish()?)
    }
}
