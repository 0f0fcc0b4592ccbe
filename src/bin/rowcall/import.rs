//! `rowcall import`.

use std::io::Write;
use std::path::PathBuf;

use rowcall::definitions::import::{Answers, DefinitionFile, MAX_DEFINITION_BYTES, NextStep, Question, Topic, import};
use rowcall::words::quoted;
use rowcall::{Error, Result};

use crate::{Exit, Format, inputs};

#[derive(clap::Args)]
pub struct Arguments {
    /// An Ingestion API schema, Metadata API files, or a Connect API request or reply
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
    let (mut files, mut room) = (Vec::new(), MAX_DEFINITION_BYTES);
    for path in &paths {
        let text = inputs::read_text(path, room)?;
        room = room.saturating_sub(text.len());
        files.push(DefinitionFile { name: inputs::name_of(path), text });
    }
    let import = import(&files, &Answers { object, key, event_time })?;
    import.notes.iter().for_each(|note| crate::complain(note));
    match import.step {
        NextStep::Done(stream) => out.write_all(stream.to_json().as_bytes())?,
        NextStep::Ask(question) => return Err(unanswered(&question)),
    }
    Ok(Exit::Passed)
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
