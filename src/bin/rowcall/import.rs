//! `rowcall import`.

use std::io::Write;
use std::path::{Path, PathBuf};

use rowcall::definitions::import::{
    self, Answers, DefinitionFile, MAX_DEFINITION_FILE_BYTES, NextStep, Question, Topic,
};
use rowcall::words::quoted;
use rowcall::{Error, Result};
use walkdir::WalkDir;

use crate::{Exit, Format, inputs};

#[derive(clap::Args)]
pub struct Arguments {
    /// An Ingestion API schema, a Connect API request or reply, or Metadata API files or their folder
    #[arg(required = true, value_name = "DEFINITION")]
    files: Vec<PathBuf>,
    /// Which object to import, where there are several
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    /// The key column. Give several to join them with CONCAT
    #[arg(long, value_name = "HEADER")]
    key: Vec<String>,
    /// The event time, which makes it an Engagement stream
    #[arg(long, value_name = "HEADER")]
    event_time: Option<String>,
    /// A stream file is JSON either way
    #[arg(long, value_enum, default_value_t, hide = true)]
    format: Format,
}

pub fn run(Arguments { files: paths, object, key, event_time, .. }: Arguments, out: &mut dyn Write) -> Result<Exit> {
    let import = import::import(&read_definitions(&paths)?, &Answers { object, key, event_time })?;
    import.notes.iter().for_each(|note| crate::complain(note));
    match import.step {
        NextStep::Done(stream) => out.write_all(stream.to_json().as_bytes())?,
        NextStep::Ask(question) => return Err(unanswered(&question)),
    }
    Ok(Exit::Passed)
}

/// Reads the files that are named, and those that may hold definitions in the folders that are.
pub fn read_definitions(paths: &[PathBuf]) -> Result<Vec<DefinitionFile>> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(if path.is_dir() { find_in(path)? } else { vec![path.clone()] });
    }
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len().min(MAX_DEFINITION_FILE_BYTES as u64));
    import::check_sizes(found.iter().map(size))?;

    let mut files = Vec::new();
    for path in &found {
        match inputs::read_text(path, MAX_DEFINITION_FILE_BYTES) {
            Ok(text) => files.push(DefinitionFile { name: path.display().to_string(), text }),
            Err(error) if paths.contains(path) => return Err(error),
            Err(error) => crate::complain(&error.to_string()),
        }
    }
    Ok(files)
}

/// The files below `folder` that may hold definitions, in the order of their names. Links are not followed.
fn find_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|entry| !import::is_ignored(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| inputs::unreadable(folder, &error.into()))?;
        let below = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        if entry.file_type().is_file() && import::may_hold_definitions(&below.to_string_lossy()) {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

fn unanswered(Question { topic, text, choices }: &Question) -> Error {
    let option = match topic {
        Topic::Object => "--object",
        Topic::Key => "--key, once for each column",
        Topic::EventTime => "--event-time",
    };
    let choices: Vec<String> = choices.iter().map(|choice| quoted(choice)).collect();
    Error::setup(format!("{text} Name it with {option}. The choices are {}.", choices.join(", ")))
}
