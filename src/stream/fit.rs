//! Whether a file holds the table that a stream was made for.

use hashbrown::HashSet;
use serde::Serialize;

use super::Stream;
use crate::names::{api_name, fold};
use crate::read::Input;

/// Misspelt headers are looked for among at most this many, since each is compared with every missing column.
const MAX_COMPARED: usize = 100;

/// A file whose columns are those of another table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mismatch {
    /// The file's name.
    pub file: String,
    /// Its headers.
    pub headers: Vec<String>,
    /// The columns that the stream expects.
    pub expected: Vec<String>,
    /// How many of those the file has.
    pub found: usize,
}

impl Stream {
    /// The first of `inputs` that is plainly another table. One that cannot be read is left for the check to refuse.
    pub async fn mismatch(&self, inputs: &[Input]) -> Option<Mismatch> {
        let expected: Vec<String> = self.columns().into_iter().map(|column| column.name).collect();
        self.open(inputs).await.ok()?.into_iter().find_map(|table| {
            let found = self.columns_found_in_other_table(&expected, &table.layout.headers)?;
            let (file, headers) = (table.input.name.clone(), table.layout.headers.clone());
            Some(Mismatch { file, headers, expected: expected.clone(), found })
        })
    }

    /// How many of the `expected` columns are among `headers`, if that is too few for one table.
    fn columns_found_in_other_table(&self, expected: &[String], headers: &[String]) -> Option<usize> {
        // Headers that could not be decoded say nothing, and the check names their real fault.
        if headers.iter().any(|header| header.contains(char::REPLACEMENT_CHARACTER)) {
            return None;
        }
        let comparable = |name: &String| fold(&api_name(name));
        let mut unknown: HashSet<String> = headers.iter().map(comparable).collect();
        let missing: Vec<String> = expected.iter().map(comparable).filter(|name| !unknown.remove(name)).collect();
        let is_misspelt = |name: &&String| unknown.iter().any(|header| strsim::osa_distance(name, header) == 1);
        let misspelt = if unknown.len() <= MAX_COMPARED { missing.iter().filter(is_misspelt).count() } else { 0 };
        let (lost, gained) = (missing.len() - misspelt, unknown.len().saturating_sub(misspelt));
        let found = expected.len() - lost;
        // A table may only lose columns, or only gain them, or swap a few. Unrelated tables often share an id or a name.
        let is_other =
            if self.lists_every_column() { lost.min(gained) > 0 && lost.max(gained) > found } else { lost > found };
        is_other.then_some(found)
    }
}
