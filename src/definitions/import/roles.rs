//! Settles the key, the event time and Record Modified: from the user's answers, then the definition, or else by asking.

use hashbrown::{HashMap, HashSet};

use super::definition::{Definition, target_key};
use super::{Answers, Question, Topic};
use crate::stream::{Category, Field, Stream};
use crate::value::FieldType;
use crate::words::{list, quoted, suggestion};
use crate::{Error, Result};

/// The stream with the roles that are known, and a question for the first that is not.
/// `targets` gives the field behind each API name.
pub(super) fn assign(
    definition: Definition,
    targets: &HashMap<String, String>,
    answers: &Answers,
    notes: &mut Vec<String>,
) -> Result<(Stream, Option<Question>)> {
    let Definition { id, mut stream, key, event_time, record_modified, .. } = definition;
    let fields = stream.fields.clone();
    let named = |name: &str| fields.iter().find(|field| field.name == name);
    let behind = |api: &str| named(targets.get(&target_key(api))?);
    let answered = |name: &String| {
        named(name).or_else(|| behind(name)).ok_or_else(|| {
            let nearest = suggestion(name, fields.iter().map(|field| field.name.as_str()));
            Error::setup(format!("{} has no field {}.{nearest}", quoted(&id), quoted(name)))
        })
    };
    let mut declared = |role: &str, api: &String, fits: fn(FieldType) -> bool| {
        let why = match behind(api).or_else(|| named(api)) {
            Some(field) if fits(field.kind) => return Some(field),
            Some(field) => format!("Rowcall cannot use a {} field for that", field.kind),
            None => "no column or formula fills that field".into(),
        };
        notes.push(format!("The definition's {role} is {}, but {why}.", quoted(api)));
        None
    };
    let ask = |topic, text: &str, fits: fn(FieldType) -> bool| {
        let choices: Vec<String> = fields.iter().filter(|f| fits(f.kind)).map(|field| field.name.clone()).collect();
        Question { topic, text: format!("{} {text}", quoted(&id)), choices }
    };

    let orderable = |kind: FieldType| can_be_key(kind) && !kind.is_text();
    let record_modified = record_modified.and_then(|api| declared("Record Modified field", &api, orderable));
    stream.record_modified = record_modified.map(|field| field.name.clone());

    let mut parts: Vec<&Field> = match &answers.key[..] {
        [] => key.iter().map(|api| declared("key", api, can_be_key)).collect::<Option<_>>().unwrap_or_default(),
        names => names.iter().map(answered).collect::<Result<_>>()?,
    };
    let mut seen = HashSet::new();
    parts.retain(|field| seen.insert(&field.name));
    let event_time = match &answers.event_time {
        Some(name) => {
            stream.category = Category::Engagement;
            Some(answered(name)?)
        }
        None if stream.category != Category::Engagement => None,
        None => event_time.and_then(|api| declared("event time", &api, FieldType::is_temporal)),
    };
    stream.event_time = event_time.map(|field| field.name.clone());

    if parts.is_empty() {
        return Ok((stream, Some(ask(Topic::Key, "needs a primary key. Which field identifies a row?", can_be_key))));
    }
    if parts.len() > 1 && answers.key.is_empty() {
        let names = list(parts.iter().map(|field| quoted(&field.name)));
        notes.push(format!("The key is made of {names}. Rowcall joins them in a formula field, with | between them."));
    }
    set_key(&mut stream, &parts);
    if stream.category == Category::Engagement && stream.event_time.is_none() {
        let text = "is an Engagement stream, and needs an event time. Which field says when a row happened?";
        return Ok((stream, Some(ask(Topic::EventTime, text, FieldType::is_temporal))));
    }
    stream.validate()?;
    Ok((stream, None))
}

fn can_be_key(kind: FieldType) -> bool {
    !matches!(kind, FieldType::Boolean | FieldType::Currency)
}

fn set_key(stream: &mut Stream, parts: &[&Field]) {
    let key = match parts {
        [only] => only.name.clone(),
        _ => {
            let references: Vec<String> = parts.iter().map(|field| field.slot().reference()).collect();
            stream.add_formula("Key", FieldType::Text, format!("CONCAT({})", references.join(", '|', ")), &[])
        }
    };
    stream.set_key(key);
}
