//! Tells JSON records from the JSON files that describe streams.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::Extras;
use crate::Result;
use crate::read::Input;
use crate::unpack::json::{HEAD_BYTES, JsonContent, sniff};
use crate::wasm::ToJs;
use crate::wasm::blob::BlobSource;

#[wasm_bindgen]
impl Extras {
    /// What a file holds, if it is JSON objects.
    #[wasm_bindgen(js_name = jsonContent)]
    pub async fn json_content(&self, name: &str, file: Blob) -> Result<Option<Ts<JsonContent>>> {
        let head = Input::plain(name, BlobSource(file)).bytes(0, HEAD_BYTES).await?;
        sniff(&head).as_ref().map(ToJs::to_js).transpose()
    }
}
