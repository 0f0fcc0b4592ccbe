//! Salesforce's definitions to a stream, and a stream to what Salesforce and its users take.
#![cfg(feature = "extras")]

mod connect;
mod export;
mod kit;
mod limits;
mod openapi;
mod org;

use rowcall::definitions::import::{Answers, DefinitionFile, Import, NextStep, Topic, import};
use rowcall::stream::Stream;

fn try_import(files: &[(&str, &str)], answers: &Answers) -> Result<Import, String> {
    let files: Vec<_> =
        files.iter().map(|&(name, text)| DefinitionFile { name: name.into(), text: text.into() }).collect();
    import(&files, answers).map_err(|error| error.to_string())
}

fn keyed(key: &[&str]) -> Answers {
    Answers { key: key.iter().map(|&name| name.into()).collect(), ..Answers::default() }
}

/// The stream, which must survive being saved, and the notes on one line.
#[track_caller]
fn done(files: &[(&str, &str)], answers: &Answers) -> (Stream, String) {
    let Import { step, notes } = try_import(files, answers).unwrap();
    let NextStep::Done(stream) = step else { panic!("{step:?} {notes:?}") };
    assert_eq!(Stream::from_json(&stream.to_json()).unwrap(), *stream);
    (*stream, notes.join(" "))
}

/// The question's topic and choices, and the notes on one line.
#[track_caller]
fn asked(files: &[(&str, &str)], answers: &Answers) -> (Topic, String, String) {
    let Import { step, notes } = try_import(files, answers).unwrap();
    let NextStep::Ask(question) = step else { panic!("{step:?}") };
    (question.topic, question.choices.join(", "), notes.join(" "))
}

/// Each field as `name: type pattern = formula`, with `!` if it is required and `?` if it is a guess.
fn fields(stream: &Stream) -> Vec<String> {
    let describe = |field: &rowcall::stream::Field| {
        let marks = format!("{}{}", if field.required { "!" } else { "" }, if field.guessed { "?" } else { "" });
        let pattern = field.format.as_ref().map(|pattern| format!(" {pattern}")).unwrap_or_default();
        let formula = field.formula.as_ref().map(|formula| format!(" = {formula}")).unwrap_or_default();
        format!("{}: {}{marks}{pattern}{formula}", field.name, field.kind)
    };
    stream.fields.iter().map(describe).collect()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in: {text}");
    }
}

/// Elements from `name=text` pairs between semicolons.
fn elements(pairs: &str) -> String {
    let pairs = pairs.split("; ").filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, text)| format!("\n  <{name}>{text}</{name}>")).collect()
}
