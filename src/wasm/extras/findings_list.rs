//! The list of findings for the source's owner.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::{Extras, checked};
use crate::Result;
use crate::report::{FindingsList, ListFormat};
use crate::stream::Stream;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::sink::BlobSink;
use crate::wasm::text_file::TextFile;

#[wasm_bindgen]
impl Extras {
    /// Checks the files as they are, and lists every finding. Ending the worker gives back a workbook's memory.
    #[wasm_bindgen(js_name = findingsList)]
    pub async fn findings_list(
        &self,
        files: Vec<Ts<TextFile>>,
        stream: Ts<Stream>,
        format: Ts<ListFormat>,
        job: Option<Job>,
        earlier: Option<Vec<Ts<TextFile>>>,
    ) -> Result<Blob> {
        let (pacer, mut out) = (Pacer::from(job), BlobSink::default());
        let check = checked(&files, &stream, earlier, None, &pacer).await?;
        FindingsList::new(&check.original).write(format.to_rust()?, &mut out, &pacer).await?;
        Ok(out.finish()?)
    }
}
