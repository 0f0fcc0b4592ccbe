//! JSON for the streaming API.

mod properties;
mod reading;
mod ready;
mod rules;

use rowcall::check::{Check, CheckResult};
use rowcall::read::{Input, NoProgress};
use rowcall::stream::Stream;
use rowcall::unpack::{self, Limits};

use crate::support::*;

/// The texts in a file as it was saved.
pub fn try_open(name: &str, bytes: impl AsRef<[u8]>) -> rowcall::Result<Vec<Input>> {
    let file = std::io::Cursor::new(bytes.as_ref());
    let texts = unpack::unpack(name, file, &Default::default(), &Limits::default(), || Ok(Vec::new()))?;
    Ok(texts.into_iter().map(|text| Input { packing: text.packing, ..input(&text.name, text.text) }).collect())
}

pub fn open(bytes: impl AsRef<[u8]>) -> Vec<Input> {
    try_open("in.json", bytes).unwrap()
}

/// A streaming stream with the text key `id` and the number `n`, and `settings` on top.
fn streaming(settings: Value) -> Stream {
    let mut all =
        json!({ "connector": "streaming-api", "fields": [{ "name": "id" }, { "name": "n", "type": "number" }] });
    all.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    stream(all)
}

fn check_with(bytes: impl AsRef<[u8]>, settings: Value) -> CheckResult {
    let Check { original, fixed } = batch(&open(bytes), &streaming(settings));
    fixed.unwrap_or(original)
}

fn checked(bytes: impl AsRef<[u8]>) -> CheckResult {
    check_with(bytes, json!({}))
}

fn ready_json(checked: &CheckResult) -> String {
    let mut out = Vec::new();
    block_on(unpack::write_ready(checked, Default::default(), &mut out, &NoProgress)).unwrap();
    String::from_utf8(out).unwrap()
}

/// The cells of every row, each row's joined by `|`.
fn cells(checked: &CheckResult) -> Vec<String> {
    let indexes = Vec::from_iter(0..checked.summary().records as u32);
    let rows = block_on(rowcall::report::Report::new(checked).grid_rows(&indexes)).unwrap();
    rows.into_iter().map(|row| [row.cells, row.surplus].concat().join("|")).collect()
}

/// Every message of the findings and notices.
fn messages(checked: &CheckResult) -> String {
    let findings = rows(checked).into_iter().flat_map(|row| row.findings).map(|finding| finding.message);
    let notices = rowcall::report::Report::new(checked).notices().into_iter().map(|notice| notice.message);
    Vec::from_iter(notices.chain(findings)).join("\n")
}
