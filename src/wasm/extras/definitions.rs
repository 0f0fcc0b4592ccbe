//! Salesforce's definitions to a stream, and a stream to a schema or a set-up sheet.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{File, FileReaderSync};

use super::Extras;
use crate::definitions::SetupSheet;
use crate::definitions::import::{self, Answers, DefinitionFile, Import};
use crate::stream::Stream;
use crate::wasm::error::unreadable;
use crate::{Error, Result};

#[wasm_bindgen]
impl Extras {
    /// The stream that definition files give, or the next question. This needs a worker's `FileReaderSync`.
    #[wasm_bindgen(js_name = importDefinitions)]
    pub fn import_definitions(&self, files: Vec<File>, answers: Ts<Answers>) -> Result<Ts<Import>> {
        import::check_sizes(files.iter().map(|file| file.size() as u64))?;
        let read = |file: &File| match FileReaderSync::new().and_then(|reader| reader.read_as_text(file)) {
            Ok(text) => Ok(DefinitionFile { name: file.name(), text }),
            Err(thrown) => Err(Error::File { name: file.name(), why: unreadable(&thrown) }),
        };
        let files: Vec<DefinitionFile> = files.iter().map(read).collect::<Result<_>>()?;
        Ok(import::import(&files, &answers.to_rust()?)?.into_ts()?)
    }

    /// A stream's Ingestion API schema, unless its names break the platform's rules.
    pub fn schema(&self, stream: Ts<Stream>) -> Result<String> {
        stream.to_rust()?.schema()
    }

    /// What to enter in the new-stream wizard.
    #[wasm_bindgen(js_name = setupSheet)]
    pub fn setup_sheet(&self, stream: Ts<Stream>) -> Result<Ts<SetupSheet>> {
        Ok(stream.to_rust()?.setup_sheet().into_ts()?)
    }

    /// The same, as a text file.
    #[wasm_bindgen(js_name = setupText)]
    pub fn setup_text(&self, stream: Ts<Stream>) -> Result<String> {
        Ok(stream.to_rust()?.setup_sheet().to_string())
    }
}
