//! Makes a stream from the definitions that Salesforce's own tools write. `docs/definitions.md` is its manual.
//!
//! Every format is parsed to one kind of [`tree`]. A reader for each turns that into [`Definition`]s, and the one that
//! is chosen becomes the stream. Whatever is left out or changed on the way is said in a note.

mod connect;
mod definition;
mod metadata;
mod openapi;
mod parse;
mod roles;
mod terms;
mod tree;

use serde::{Deserialize, Serialize};

use crate::names::fold;
use crate::stream::Stream;
use crate::words::{list, number, quoted, suggestion};
use crate::{Error, Result};
use definition::Definition;

/// The most bytes in all the files of one import.
pub const MAX_DEFINITION_BYTES: usize = 16 << 20;
/// The most files in one import.
pub const MAX_DEFINITION_FILES: usize = 1_000;
/// The most values in all of them. A field takes about fifteen.
const MAX_VALUES: usize = 500_000;

/// A file that holds definitions.
#[derive(Clone, Debug)]
pub struct DefinitionFile {
    /// Its name, without its folder. A metadata template finds its object by this.
    pub name: String,
    /// Its content.
    pub text: String,
}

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
    /// The answers that would do. There is at least one.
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

/// Imports Ingestion API schemas, Metadata API files and Connect API requests or replies, told apart by their content.
pub fn import(files: &[DefinitionFile], answers: &Answers) -> Result<Import> {
    let mut notes = Vec::new();
    let mut definitions = read(files, &mut notes)?;
    let ids = distinct_ids(&definitions);
    let chosen = match &answers.object {
        Some(wanted) => find(wanted, &ids, &definitions)?,
        None if ids.len() == 1 => 0,
        None => {
            let text = format!("There are {} objects. Which one is the file for?", number(ids.len() as u64));
            return Ok(Import { step: NextStep::Ask(Question { topic: Topic::Object, text, choices: ids }), notes });
        }
    };
    let step = definitions.swap_remove(chosen).finish(answers, &mut notes)?;
    Ok(Import { step, notes })
}

/// Refuses files of these sizes if they are past the limits, so that they need not be read to find that out.
pub fn check_sizes(sizes: impl ExactSizeIterator<Item = u64>) -> Result<()> {
    if sizes.len() <= MAX_DEFINITION_FILES && sizes.sum::<u64>() <= MAX_DEFINITION_BYTES as u64 {
        return Ok(());
    }
    let (megabytes, files) = (MAX_DEFINITION_BYTES >> 20, number(MAX_DEFINITION_FILES as u64));
    Err(Error::Refused(format!("Rowcall imports at most {megabytes} MB of definitions, in {files} files.")))
}

/// Every definition in the files. There is at least one.
fn read(files: &[DefinitionFile], notes: &mut Vec<String>) -> Result<Vec<Definition>> {
    check_sizes(files.iter().map(|file| file.text.len() as u64))?;
    let (mut definitions, mut kit, mut values) = (Vec::new(), metadata::Kit::default(), 0);
    for DefinitionFile { name, text } in files {
        let root = parse::parse(text).map_err(|why| Error::setup(format!("{name} {why}.")))?;
        values += root.size().0;
        if values > MAX_VALUES {
            let most = number(MAX_VALUES as u64);
            return Err(Error::Refused(format!(
                "Rowcall imports at most {most} values at a time. Pick one stream's files."
            )));
        }
        let found = [openapi::read(&root), connect::read(name, &root)];
        if !kit.add(name, &root) && found.iter().all(Vec::is_empty) {
            return Err(Error::setup(format!(
                "{name} defines no stream. Rowcall imports an Ingestion API schema (YAML), a dataSourceObject with its \
                 dataStreamTemplate (XML), or a data stream of the Connect API (JSON)."
            )));
        }
        definitions.extend(found.into_iter().flatten());
    }
    definitions.extend(kit.definitions(notes));
    if definitions.is_empty() {
        notes.push("Add the .dataSourceObject-meta.xml file, which lists the fields.".into());
        return Err(Error::setup(notes.join(" ")));
    }
    Ok(definitions)
}

/// What each definition is called in a question. Two files may well define objects of one name.
fn distinct_ids(definitions: &[Definition]) -> Vec<String> {
    let mut seen = hashbrown::HashMap::new();
    let id = |definition: &Definition| match *seen.entry(definition.id.clone()).and_modify(|n| *n += 1).or_insert(1) {
        1 => definition.id.clone(),
        nth => format!("{} ({nth})", definition.id),
    };
    definitions.iter().map(id).collect()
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
