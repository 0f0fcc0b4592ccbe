//! Guessing, reading, writing and describing streams.

use crate::advise::Remedies;
use crate::wasm::{ToJs, json_of};
use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use js_sys::{Array, Object};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::blob::BlobSource;
use super::job::{Job, Pacer};
use super::{Engine, TextFile, inputs, now};
use crate::formula::{FunctionHelp, functions};
use crate::messages::RuleInfo;
use crate::read::{Delimiter, Input, Memory, NoProgress};
use crate::report::RowEditor;
use crate::rules::Rule;
use crate::stream::{self, Assumptions, Edit, Edited, FileOptions, MAX_STREAM_BYTES, Mismatch, Rewrite, Stream};
use crate::value::DatePattern;
pub(super) use crate::wasm::from_js;
use crate::{Result, check};

/// The tables that the page's help is made from.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Reference {
    /// Every rule.
    rules: Vec<RuleInfo>,
    /// Every function of the formula language.
    functions: Vec<FunctionHelp>,
    /// What is assumed unless a stream says otherwise.
    #[tsify(type = "Required<Assumptions>")]
    assumptions: serde_json::Value,
}

/// A stream's settings in plain words.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Wording {
    /// What each assumption is set to.
    #[tsify(type = "Record<keyof Assumptions, string>")]
    assumptions: BTreeMap<&'static str, &'static str>,
    /// What each rewrite does, in order.
    rewrites: Vec<String>,
    /// Each field that has an expectation, and what that is.
    expectations: Vec<(String, String)>,
}

#[wasm_bindgen]
impl Engine {
    /// The rules and the functions.
    pub fn reference(&self) -> Result<Ts<Reference>> {
        let rules = Rule::all().map(RuleInfo::from).collect();
        Reference { rules, functions: functions().collect(), assumptions: Assumptions::default().in_full() }.to_js()
    }

    /// Guesses the stream for a batch. `base` says how to read the files, and its fields keep their settings.
    pub async fn infer(
        &self,
        files: Vec<Ts<TextFile>>,
        base: Option<Ts<Stream>>,
        job: Option<Job>,
    ) -> Result<Ts<Stream>> {
        let base = base.as_ref().map(from_js).transpose()?.unwrap_or_default();
        let guess = stream::infer(&inputs(&files)?, &base.file, &Pacer::from(job)).await?;
        base.with_guesses(guess).to_js()
    }

    /// Applies an edit, or refuses it. `columns` are the headers of the open files.
    pub fn edit(&self, stream: Ts<Stream>, edit: Ts<Edit>, columns: Vec<String>) -> Result<Ts<Edited>> {
        let before = from_js(&stream)?;
        let edited = before.edited(edit_from_js(&edit)?, &columns)?;
        match bind_own_rules(&edited.stream, &columns) {
            Err(fault) if bind_own_rules(&before, &columns).is_ok() => Err(fault),
            _ => edited.to_js(),
        }
    }

    /// The date pattern that was probably meant by one that cannot be used, such as `dd/mm/yyyy`.
    #[wasm_bindgen(js_name = suggestPattern)]
    pub fn suggest_pattern(&self, pattern: &str) -> Option<String> {
        DatePattern::suggestion(pattern)
    }

    /// The first file whose columns are those of another table than the stream's.
    pub async fn mismatch(&self, files: Vec<Ts<TextFile>>, stream: Ts<Stream>) -> Result<Option<Ts<Mismatch>>> {
        let mismatch = from_js(&stream)?.mismatch(&inputs(&files)?).await;
        mismatch.map(|mismatch| mismatch.to_js()).transpose()
    }

    /// Whether a stream may hold values from a file that has no header, and so must not be stored.
    #[wasm_bindgen(js_name = mayHoldValues)]
    pub fn may_hold_values(&self, stream: Ts<Stream>) -> Result<bool> {
        Ok(from_js(&stream)?.column_named_by_a_value().is_some())
    }

    /// The date pattern that best fits a column of the last check.
    #[wasm_bindgen(js_name = guessPattern)]
    pub async fn guess_pattern(&self, column: String) -> Result<Option<String>> {
        Remedies::new(self.finished()?.latest()).guess_pattern(&column, &NoProgress).await
    }

    /// Reads a stream file.
    #[wasm_bindgen(js_name = readStream)]
    pub async fn read_stream(&self, file: Blob) -> Result<Ts<Stream>> {
        // One byte more than is allowed is enough to be refused.
        let bytes = Input::plain("The stream file", BlobSource(file)).bytes(0, MAX_STREAM_BYTES + 1).await?;
        Stream::from_json(&String::from_utf8_lossy(&bytes))?.to_js()
    }

    /// Writes a stream file, unless it could not be read back.
    #[wasm_bindgen(js_name = writeStream)]
    pub fn write_stream(&self, stream: Ts<Stream>) -> Result<String> {
        let json = from_js(&stream)?.to_json();
        Stream::from_json(&json).map(|_| json)
    }

    /// A CSV file with a stream's header and no rows.
    pub fn template(&self, stream: Ts<Stream>) -> Result<String> {
        Ok(from_js(&stream)?.template())
    }

    /// Says what a stream assumes and rewrites.
    pub fn wording(&self, stream: Ts<Stream>) -> Result<Ts<Wording>> {
        let stream = from_js(&stream)?;
        let rewrites = stream.rewrites.iter().map(Rewrite::describe).collect();
        Wording {
            assumptions: stream.assume.in_words().into_iter().collect(),
            rewrites,
            expectations: stream.expectations_in_words(),
        }
        .to_js()
    }
}

/// Takes an edit by way of JSON, as a stream is. Its one member may be `undefined`, which `JSON.stringify` would drop.
fn edit_from_js(edit: &Ts<Edit>) -> Result<Edit> {
    let member = Array::from(&Object::entries(edit.js_value().unchecked_ref::<Object>()).get(0));
    Edit::from_json(&format!("{{{}:{}}}", json_of(&member.get(0)), json_of(&member.get(1))))
}

/// Fails if a check could not use the stream's own rules, as with a bound that is no date. It binds them to a file that
/// has only a header, since only a check knows how to read them.
fn bind_own_rules(stream: &Stream, columns: &[String]) -> Result<()> {
    if stream.rules.is_empty() && stream.checks.is_empty() && stream.fields.iter().all(|field| field.expect.is_none()) {
        return Ok(());
    }
    let file = FileOptions { delimiter: Some(Delimiter::Comma), header_row: Some(1), ..FileOptions::default() };
    let mut stream = Stream { file, ..stream.clone() };
    for column in columns {
        stream.field_mut(column);
    }
    let inputs = [Input::plain("the file", Memory::new(stream.template().into_bytes()))];
    let opening = pin!(RowEditor::open(check::Job { inputs: &inputs, stream: &stream, earlier: &[], now: now() }));
    match opening.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(opened) => opened.map(drop),
        Poll::Pending => unreachable!("reading from memory never waits"),
    }
}
