//! Salesforce's definitions to a stream, and a stream to a schema or a set-up sheet.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::{File, FileReaderSync};

use super::Extras;
use crate::definitions::SetupSheet;
use crate::definitions::import::{self, Answers, DefinitionFile, Import, ImportedStreams};
use crate::stream::Stream;
use crate::wasm::ToJs;
use crate::wasm::error::unreadable;
use crate::{Error, Result};

#[wasm_bindgen]
impl Extras {
    /// The stream that definition files give, or the next question. This needs a worker's `FileReaderSync`.
    #[wasm_bindgen(js_name = importDefinitions)]
    pub fn import_definitions(&self, files: Vec<File>, answers: Ts<Answers>) -> Result<Ts<Import>> {
        let paths: Vec<String> = files.iter().map(File::name).collect();
        self.import_definitions_at(files, paths, answers)
    }

    /// The same for files that have `paths`, as those of a dropped folder do.
    #[wasm_bindgen(js_name = importDefinitionsAt)]
    pub fn import_definitions_at(
        &self,
        files: Vec<File>,
        paths: Vec<String>,
        answers: Ts<Answers>,
    ) -> Result<Ts<Import>> {
        import::import(&read_files(&files, &paths)?, &answers.to_rust()?)?.to_js()
    }

    /// Every stream that the files at `paths` define. This needs a worker's `FileReaderSync`.
    #[wasm_bindgen(js_name = importAllDefinitions)]
    pub fn import_all_definitions(&self, files: Vec<File>, paths: Vec<String>) -> Result<Ts<ImportedStreams>> {
        import::import_all(&read_files(&files, &paths)?)?.to_js()
    }

    /// A stream's Ingestion API schema, unless its names break the platform's rules.
    pub fn schema(&self, stream: Ts<Stream>) -> Result<String> {
        stream.to_rust()?.schema()
    }

    /// What to enter in the new-stream wizard.
    #[wasm_bindgen(js_name = setupSheet)]
    pub fn setup_sheet(&self, stream: Ts<Stream>) -> Result<Ts<SetupSheet>> {
        stream.to_rust()?.setup_sheet().to_js()
    }

    /// The same, as a text file.
    #[wasm_bindgen(js_name = setupText)]
    pub fn setup_text(&self, stream: Ts<Stream>) -> Result<String> {
        Ok(stream.to_rust()?.setup_sheet().to_string())
    }
}

/// The text of each file, under its path. Of those in a folder, only the ones that may hold definitions are read.
pub(super) fn read_files(files: &[File], paths: &[String]) -> Result<Vec<DefinitionFile>> {
    let is_wanted = |path: &str| path.split_once('/').is_none_or(|(_, below)| import::may_hold_definitions(below));
    let wanted: Vec<(&File, &String)> = files.iter().zip(paths).filter(|(_, path)| is_wanted(path)).collect();
    import::check_sizes(wanted.iter().map(|(file, _)| file.size() as u64))?;
    let read = |(file, path): (&File, &String)| match FileReaderSync::new().and_then(|reader| reader.read_as_text(file))
    {
        Ok(text) => Ok(DefinitionFile { name: path.clone(), text }),
        Err(thrown) => Err(Error::File { name: path.clone(), why: unreadable(&thrown) }),
    };
    wanted.into_iter().map(read).collect()
}
