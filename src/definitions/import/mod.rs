//! Makes streams from the definitions that Salesforce's own tools write. `docs/definitions.md` is its manual.
//!
//! Every format is parsed to one kind of [`tree`]. A reader for each turns that into [`Definition`]s, and those become
//! streams. Whatever is left out or changed on the way is said in a note.

mod connect;
mod definition;
mod files;
mod kit;
mod openapi;
mod org;
mod parse;
mod roles;
mod terms;
mod tree;

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::names::fold;
use crate::stream::{Category, Stream};
use crate::words::{list, number, quoted, suggestion};
use crate::{Error, Result};
use definition::Definition;

pub use files::{
    DefinitionFile, MAX_DEFINITION_BYTES, MAX_DEFINITION_FILE_BYTES, MAX_DEFINITION_FILES, check_sizes, is_ignored,
    may_hold_definitions,
};

/// What the user has said so far. An answer wins over the definition.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Answers {
    /// Which of several objects or streams to import.
    pub object: Option<String>,
    /// The key. Several fields are joined with `CONCAT`.
    pub key: Vec<String>,
    /// The event time, which makes it an Engagement stream.
    pub event_time: Option<String>,
}

/// How far an import got.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Import {
    /// The stream, or what must be known first.
    pub step: NextStep,
    /// What was not understood, left out or assumed, in whole sentences.
    pub notes: Vec<String>,
}

/// The end of an import, or its next question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum NextStep {
    /// A valid stream with a key.
    Done(Box<Stream>),
    /// Import again with this answered.
    Ask(Question),
}

/// Something that the definitions do not say.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Question {
    /// Which of the [`Answers`] is wanted.
    pub topic: Topic,
    /// The question in words.
    pub text: String,
    /// The possible answers. There is at least one.
    pub choices: Vec<String>,
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    /// [`Answers::object`].
    Object,
    /// [`Answers::key`].
    Key,
    /// [`Answers::event_time`].
    EventTime,
}

/// Every stream of some definition files.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImportedStreams {
    /// There is at least one, and no two have the same name.
    pub streams: Vec<ImportedStream>,
    /// The files and streams that were left out and why, in whole sentences.
    pub notes: Vec<String>,
}

/// One of [`ImportedStreams`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ImportedStream {
    /// It has a name, and a key unless the definition gives none.
    pub stream: Stream,
    /// The name of the file that the org's stream reads, which may hold `*`.
    pub file_pattern: Option<String>,
    /// What was not understood, left out or assumed, in whole sentences.
    pub notes: Vec<String>,
}

/// Imports one stream from Ingestion API schemas, Metadata API files or Connect API requests and replies.
pub fn import(files: &[DefinitionFile], answers: &Answers) -> Result<Import> {
    let mut notes = Vec::new();
    let mut definitions = files::read(files, &mut notes)?;
    let ids = distinct(definitions.iter().map(|definition| definition.id.as_str()), |id, nth| format!("{id} ({nth})"));
    let chosen = match &answers.object {
        Some(wanted) => find(wanted, &ids, &definitions)?,
        None if ids.len() == 1 => 0,
        None => {
            let text = format!("There are {} objects. Which one is the file for?", number(ids.len() as u64));
            return Ok(Import { step: NextStep::Ask(Question { topic: Topic::Object, text, choices: ids }), notes });
        }
    };
    let (stream, question) = definitions.swap_remove(chosen).finish(answers, &mut notes)?;
    let step = match question {
        None => NextStep::Done(Box::new(stream)),
        Some(Question { text, choices, .. }) if choices.is_empty() => {
            return Err(Error::setup(format!("{text} No field has a suitable type.")));
        }
        Some(question) => NextStep::Ask(question),
    };
    Ok(Import { step, notes })
}

/// Imports every stream that the files define, and asks nothing. One that cannot be imported is left out, with a note.
pub fn import_all(files: &[DefinitionFile]) -> Result<ImportedStreams> {
    let (mut streams, mut notes) = (Vec::new(), Vec::new());
    for definition in files::read(files, &mut notes)? {
        let id = quoted(&definition.id);
        match import_unanswered(definition) {
            Ok(stream) => streams.push(stream),
            Err(error) => notes.push(format!("{id} is left out. {error}")),
        }
    }
    if streams.is_empty() {
        return Err(Error::setup(notes.join(" ")));
    }
    let names = streams.iter().map(|imported| imported.stream.name.as_deref().unwrap_or_default());
    let names = distinct(names, |name, nth| format!("{name} {nth}"));
    for (ImportedStream { stream, notes, .. }, name) in streams.iter_mut().zip(names) {
        if stream.name.as_ref() != Some(&name) {
            notes.push(format!("It is called {} here, as another stream has its name.", quoted(&name)));
            stream.name = Some(name);
        }
    }
    Ok(ImportedStreams { streams, notes })
}

/// A stream with whatever roles its definition gives.
fn import_unanswered(definition: Definition) -> Result<ImportedStream> {
    let (file_pattern, mut notes) = (definition.file_pattern.clone(), Vec::new());
    let (mut stream, _) = definition.finish(&Answers::default(), &mut notes)?;
    if stream.primary_key.is_none() {
        notes.push("The definition gives no primary key. Choose one.".into());
    }
    if stream.category == Category::Engagement && stream.event_time.is_none() {
        stream.category = Category::Other;
        notes.push(
            "It is an Engagement stream with no known event time, and is checked as Other until it has one.".into(),
        );
    }
    if stream.primary_key.is_some() {
        stream.validate()?;
    }
    Ok(ImportedStream { stream, file_pattern, notes })
}

/// The names, with each repeat `numbered` from 2 on. Two files may well define objects of one name.
fn distinct<'a>(names: impl Iterator<Item = &'a str>, numbered: fn(&str, usize) -> String) -> Vec<String> {
    let (mut taken, mut counts) = (HashSet::new(), HashMap::new());
    let distinct = |name: &'a str| {
        let (mut candidate, count) = (name.to_owned(), counts.entry(name).or_insert(1));
        while !taken.insert(candidate.to_lowercase()) {
            *count += 1;
            candidate = numbered(name, *count);
        }
        candidate
    };
    names.map(distinct).collect()
}

fn find(wanted: &str, ids: &[String], definitions: &[Definition]) -> Result<usize> {
    let folded = fold(wanted);
    let mut alike = definitions.iter().enumerate().filter(|(_, definition)| {
        [Some(&definition.id), definition.stream.name.as_ref()].into_iter().flatten().any(|name| fold(name) == folded)
    });
    let only_alike = alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index);
    ids.iter().position(|id| id == wanted).or(only_alike).ok_or_else(|| {
        let (nearest, all) =
            (suggestion(wanted, ids.iter().map(String::as_str)), list(ids.iter().map(|id| quoted(id))));
        Error::setup(format!("No one object is named {}.{nearest} The choices are {all}.", quoted(wanted)))
    })
}
