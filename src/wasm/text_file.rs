//! A file as it passes between the two modules: `Extras` gives these, and `Engine` takes them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::blob::BlobSource;
use crate::read::{Input, Packing, RowEdit, Source, Windows1252};
use crate::{Error, Result};
#[cfg(feature = "extras")]
use {super::sink::BlobSink, crate::read::FileFormat, crate::unpack::Unpacked};

/// A file to check, as UTF-8 text.
#[derive(Clone, Deserialize, Serialize, Tsify)]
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
    /// A Parquet file as it was saved, which its ready file is made from.
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Blob")]
    pub original: JsValue,
    /// Set if the content is still in windows-1252: the length of each block that has been measured, once it is decoded.
    #[serde(default)]
    pub windows_1252_blocks: Option<Vec<u32>>,
}

#[cfg(feature = "extras")]
impl TextFile {
    pub fn new(name: String, text: Blob, packing: Packing) -> Self {
        Self {
            name,
            text,
            packing,
            is_source: false,
            edits: Vec::new(),
            original: JsValue::UNDEFINED,
            windows_1252_blocks: None,
        }
    }

    /// A text that came out of `file`.
    pub fn unpacked(Unpacked { name, text, packing }: Unpacked<BlobSink>, file: &Blob) -> Result<Self> {
        let original = if packing.format() == FileFormat::Parquet { file.into() } else { JsValue::UNDEFINED };
        Ok(Self { original, ..Self::new(name, text.finish()?, packing) })
    }
}

impl TextFile {
    /// The file as the core reads it, and its decoder if it has one.
    pub fn open(self) -> Result<(Input, Option<Rc<Windows1252>>)> {
        let Self { name, text, packing, is_source, edits, original, windows_1252_blocks } = self;
        let original = original.is_object().then(|| Rc::new(BlobSource(original.into())) as Rc<dyn Source>);
        let mut input = Input { packing, is_source, original, ..Input::plain(name, BlobSource(text)) };
        let decoder = windows_1252_blocks.map(|blocks| Rc::new(Windows1252::new(input.text.clone(), &blocks)));
        if let Some(decoder) = &decoder {
            input.text = decoder.clone();
        }
        Ok((input.with_edits(edits)?, decoder))
    }
}

impl TryFrom<TextFile> for Input {
    type Error = Error;

    fn try_from(file: TextFile) -> Result<Self> {
        Ok(file.open()?.0)
    }
}

/// The files as the core reads them.
pub fn inputs(files: &[Ts<TextFile>]) -> Result<Vec<Input>> {
    files.iter().map(|file| file.to_rust()?.try_into()).collect()
}
