//! Links, saved streams and their histories. Streams come in as JSON, and are read as strictly as a stream file.

use js_sys::Function;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Extras;
use super::reader::BlobReader;
use crate::Result;
use crate::read::{Input, Memory};
use crate::sharing::{self, Link, PastCheck, Recognition};
use crate::stream::Stream;
use crate::wasm::ToJs;

#[wasm_bindgen]
impl Extras {
    /// What a link to this stream would hold.
    #[wasm_bindgen(js_name = makeLink)]
    pub fn make_link(&self, stream: &str) -> Result<Ts<Link>> {
        Link::to(Stream::draft_from_json(stream)?)?.to_js()
    }

    /// Reads the stream file that a link held.
    #[wasm_bindgen(js_name = readLink)]
    pub fn read_link(&self, stream: &str) -> Result<Ts<Link>> {
        Link::read(stream)?.to_js()
    }

    /// The stream file to save in the browser.
    #[wasm_bindgen(js_name = forKeeping)]
    pub fn for_keeping(&self, stream: &str) -> Result<String> {
        sharing::for_keeping(&Stream::draft_from_json(stream)?)
    }

    /// Finds the stream of a check among the saved ones, and those that fit the text that starts with `head`.
    pub async fn recognise(&self, head: Vec<u8>, current: String, saved: Vec<String>) -> Result<Ts<Recognition>> {
        let (file, current) = (Input::plain("The file", Memory::new(head)), Stream::draft_from_json(&current)?);
        sharing::recognise(&file, &current, &saved).await.to_js()
    }

    /// Tells one batch from another by its bytes. This needs a worker's `FileReaderSync`.
    pub fn fingerprint(
        &self,
        files: Vec<Blob>,
        #[wasm_bindgen(js_name = onProgress, unchecked_param_type = "(done: number) => void")] on_progress: Function,
    ) -> Result<String> {
        let readers = files.into_iter().map(|file| BlobReader::new(file, on_progress.clone()));
        Ok(sharing::fingerprint(Vec::from_iter(readers))?)
    }

    /// How the last of a stream's checks, oldest first, is worse than those before it.
    pub fn alerts(&self, checks: Vec<Ts<PastCheck>>) -> Result<Vec<String>> {
        Ok(sharing::alerts(&checks.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?))
    }
}
