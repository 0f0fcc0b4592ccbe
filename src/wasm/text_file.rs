//! A file as it passes between the two modules: `Extras` gives these, and `Engine` takes them.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use web_sys::Blob;

use super::blob::BlobSource;
use crate::read::{Input, Packing, RowEdit};
use crate::{Error, Result};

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
    /// Edits by hand, which are laid over the content.
    #[serde(default)]
    pub edits: Vec<RowEdit>,
}

#[cfg(feature = "extras")]
impl TextFile {
    pub fn new(name: String, text: Blob, packing: Packing) -> Self {
        Self { name, text, packing, is_source: false, edits: Vec::new() }
    }
}

impl TryFrom<TextFile> for Input {
    type Error = Error;

    fn try_from(TextFile { name, text, packing, is_source, edits }: TextFile) -> Result<Self> {
        Self { packing, is_source, ..Self::plain(name, BlobSource(text)) }.with_edits(edits)
    }
}

/// The files as the core reads them.
pub fn inputs(files: &[Ts<TextFile>]) -> Result<Vec<Input>> {
    files.iter().map(|file| file.to_rust()?.try_into()).collect()
}
