//! A project of every stream in Salesforce's definitions.

use serde::Serialize;

use super::{Pattern, Project, ProjectStream};
use crate::Result;
use crate::definitions::import::{DefinitionFile, ImportedStream, ImportedStreams, import_all};

/// A project made from definitions. It has no links, since they say nothing of them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImportedProject {
    /// The project.
    pub project: Project,
    /// What was not understood, left out or assumed.
    pub notes: Vec<String>,
}

impl Project {
    /// Imports every stream that `files` define. One that cannot be read costs only itself.
    pub fn import(files: &[DefinitionFile]) -> Result<ImportedProject> {
        let ImportedStreams { streams, mut notes } = import_all(files)?;
        let patterns: Vec<String> = streams.iter().filter_map(|stream| stream.file_pattern.clone()).collect();
        // In the org, a stream's folder may be all that tells its `*.csv` from another's.
        let is_telling = |pattern: &String| {
            Pattern::is_telling(pattern)
                && Pattern::validate(pattern).is_ok()
                && patterns.iter().filter(|other| *other == pattern).count() == 1
        };
        let mut project = Self::default();
        for ImportedStream { stream, file_pattern, notes: own } in streams {
            let name = stream.name.clone().unwrap_or_default();
            notes.extend(own.iter().map(|note| format!("{name}: {note}")));
            let files =
                vec![file_pattern.filter(is_telling).unwrap_or_else(|| Pattern::escape(&format!("{name}.csv")))];
            let alone = Self { streams: vec![ProjectStream::new(stream, files)], ..Self::default() };
            match alone.validate().and_then(|()| alone.streams[0].stream.validate()) {
                Ok(()) => project.streams.extend(alone.streams),
                Err(error) => notes.push(format!("{name} is left out. {error}")),
            }
        }
        project.validate().map(|()| ImportedProject { project, notes })
    }
}
