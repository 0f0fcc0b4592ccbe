//! The late module's one class. Its calls do not pause, so run it in a worker of its own and end that to cancel.

mod advice;
mod definitions;
mod findings_list;
mod formulas;
mod json;
mod loads;
mod project;
mod reader;
mod ready;
mod sharing;
mod sql;

use js_sys::{Function, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::job::Pacer;
use super::sink::BlobSink;
use super::text_file::{TextFile, inputs};
use super::{from_js, now};
use crate::Result;
use crate::check::{self, Check};
use crate::stream::{FileOptions, Stream};
use crate::unpack::{self, Limits};
use crate::wasm::ToJs;
use reader::BlobReader;

/// What most checks never need.
#[wasm_bindgen]
#[derive(Default)]
pub struct Extras;

/// The check that `Engine.handOver` gave for these files, or else a new one.
async fn checked(
    files: &[Ts<TextFile>],
    stream: &Ts<Stream>,
    earlier: Option<Vec<Ts<TextFile>>>,
    handed: Option<Vec<u8>>,
    pacer: &Pacer,
) -> Result<Check> {
    let (files, earlier) = (inputs(files)?, inputs(&earlier.unwrap_or_default())?);
    let job = check::Job { inputs: &files, stream: &from_js(stream)?, earlier: &earlier, now: now() };
    match handed {
        Some(bytes) => Check::take_over(&bytes, job, pacer).await,
        None => check::check(job, pacer).await,
    }
}

#[wasm_bindgen]
impl Extras {
    /// The last study and the last comparison are kept for the whole worker, not for one instance.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self
    }

    /// The texts in a file that is not plain UTF-8 text. This needs a worker's `FileReaderSync`, unless the file's
    /// `bytes` are given too.
    pub fn unpack(
        &self,
        name: &str,
        file: Blob,
        options: Ts<FileOptions>,
        #[wasm_bindgen(js_name = onProgress, unchecked_param_type = "(done: number) => void")] on_progress: Function,
        bytes: Option<Uint8Array>,
    ) -> Result<Vec<Ts<TextFile>>> {
        let reader = BlobReader::new(file.clone(), on_progress).with_bytes(bytes);
        let texts = unpack::unpack(name, reader, &options.to_rust()?, &Limits::default(), || Ok(BlobSink::default()))?;
        texts.into_iter().map(|text| TextFile::unpacked(text, &file)?.to_js()).collect()
    }
}
