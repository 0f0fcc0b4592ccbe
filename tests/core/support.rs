//! Makes a test of the core one or two lines long.

pub use pollster::block_on;
use proptest::test_runner::{Config, RngSeed};
use rowcall::check::{Check, CheckResult, Job};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::Downloads;
use rowcall::report::Report;
use rowcall::report::{Filter, ReadyOptions, Row};
use rowcall::stream::Stream;
use rowcall::value::Instant;
pub use serde_json::{Value, json};

pub fn now() -> Instant {
    Instant::from_millis(1_800_000_000_000)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() }
}

pub fn input(name: &str, bytes: impl AsRef<[u8]>) -> Input {
    Input::plain(name, Memory::new(bytes.as_ref()))
}

/// A stream keyed on `id`, with `settings` on top.
pub fn stream(settings: Value) -> Stream {
    let mut file = json!({ "version": 1, "primaryKey": "id" });
    file.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    Stream::from_json(&file.to_string()).unwrap()
}

/// A stream keyed on `id`, whose column `v` has this type and pattern.
pub fn typed(kind: &str, format: Option<&str>) -> Stream {
    stream(json!({ "fields": [{ "name": "v", "type": kind, "format": format }] }))
}

/// A file with the columns `id` and `v`, and a row for each value.
pub fn column(values: &[&str]) -> String {
    let rows = values.iter().enumerate().map(|(id, value)| format!("{id},\"{}\"\n", value.replace('"', "\"\"")));
    "id,v\n".to_owned() + &rows.collect::<String>()
}

pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    format!("{header}\n{}", (0..rows).map(|n| row(n) + "\n").collect::<String>())
}

pub fn try_batch(inputs: &[Input], stream: &Stream) -> rowcall::Result<Check> {
    block_on(rowcall::check::check(Job { inputs, stream, earlier: &[], now: now() }, &NoProgress))
}

pub fn batch(inputs: &[Input], stream: &Stream) -> Check {
    try_batch(inputs, stream).unwrap()
}

/// The file as the stream's rewrites, if it has any, leave it.
pub fn check(file: impl AsRef<[u8]>, stream: &Stream) -> CheckResult {
    let Check { original, fixed } = batch(&[input("in.csv", file)], stream);
    fixed.unwrap_or(original)
}

pub fn refusal(file: impl AsRef<[u8]>, stream: &Stream) -> String {
    try_batch(&[input("in.csv", file)], stream).err().expect("the check should be refused").to_string()
}

pub fn infer(file: impl AsRef<[u8]>) -> Stream {
    block_on(rowcall::stream::infer(&[input("in.csv", file)], &Default::default(), &NoProgress)).unwrap()
}

pub fn rows(checked: &CheckResult) -> Vec<Row> {
    let indexes = Report::new(checked).select(&Filter::default()).indexes(0..u32::MAX);
    block_on(Report::new(checked).grid_rows(&indexes)).unwrap().into_iter().map(|row| row.verdict).collect()
}

/// `3 partial bad-date`, for each row that has a finding.
pub fn findings(checked: &CheckResult) -> Vec<String> {
    let line = |row: Row| {
        let rules: Vec<&str> = row.findings.iter().map(|finding| finding.rule.info().id).collect();
        format!("{} {} {}", row.row, row.outcome.name(), rules.join(" "))
    };
    rows(checked).into_iter().filter(|row| !row.findings.is_empty()).map(line).collect()
}

pub fn notices(checked: &CheckResult) -> Vec<&'static str> {
    Report::new(checked).overview().notices.iter().map(|notice| notice.rule.info().id).collect()
}

pub fn json_report(check: &Check) -> Value {
    let mut out = Vec::new();
    block_on(rowcall::report::write_json(check, &mut out, &NoProgress)).unwrap();
    serde_json::from_slice(&out).unwrap()
}

pub fn try_ready(checked: &CheckResult, options: ReadyOptions) -> rowcall::Result<String> {
    let mut out = Vec::new();
    block_on(Downloads::new(checked).write_ready(options, &mut out, &NoProgress))?;
    Ok(String::from_utf8(out).unwrap())
}

pub fn terms(checked: &CheckResult, options: ReadyOptions) -> rowcall::report::ReadyTerms {
    block_on(Downloads::new(checked).ready_terms(options, &NoProgress)).unwrap()
}

pub fn ready(checked: &CheckResult) -> String {
    try_ready(checked, ReadyOptions::default()).unwrap()
}

pub fn problems(checked: &CheckResult) -> String {
    let mut out = Vec::new();
    block_on(Downloads::new(checked).write_problems(ReadyOptions::default(), &mut out, &NoProgress)).unwrap();
    String::from_utf8(out).unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{text:?} should say {words:?}");
}
