//! A file as it passes between the two modules: `Extras` gives these, and `Engine` takes them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use web_sys::Blob;

use super::blob::BlobSource;
use crate::Result;
use crate::read::{Input, Packing};

/// A file to check, as UTF-8 text.
#[derive(Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TextFile {
    /// Its name, without its folder.
    pub name: String,
    /// Its content.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Blob")]
    pub text: Blob,
    /// What had to be undone to get that text.
    #[serde(default)]
    pub packing: Packing,
    /// For an earlier load: whether this is the source of the ready file that was sent, and not that file itself.
    #[serde(default)]
    pub is_source: bool,
}

#[cfg(feature = "extras")]
impl TextFile {
    pub fn new(name: String, text: Blob, packing: Packing) -> Self {
        Self { name, text, packing, is_source: false }
    }
}

impl From<TextFile> for Input {
    fn from(TextFile { name, text, packing, is_source }: TextFile) -> Self {
        Self { name, text: Rc::new(BlobSource(text)), packing, is_source }
    }
}

/// The files as the core reads them.
pub fn inputs(files: &[Ts<TextFile>]) -> Result<Vec<Input>> {
    files.iter().map(|file| Ok(file.to_rust()?.into())).collect()
}
