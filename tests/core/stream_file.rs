//! The stream file: what it takes, and how it refuses.

use rowcall::stream::{MAX_STREAM_BYTES, Stream};

use crate::support::*;

fn error(settings: &str) -> String {
    Stream::from_json(&format!(r#"{{"version": 1, "primaryKey": "id", {settings}}}"#)).unwrap_err().to_string()
}

#[test]
fn a_version_1_file_opens_whole() {
    let text = include_str!("../fixtures/stream-v1.json");
    let saved: Value = serde_json::from_str(&Stream::from_json(text).unwrap().to_json()).unwrap();
    assert_eq!(saved, serde_json::from_str::<Value>(text).unwrap());
    assert_eq!(Stream::from_json(&format!("\u{feff}{text}")).unwrap(), Stream::from_json(text).unwrap());
}

#[test]
fn a_misspelling_is_named_with_the_right_spelling() {
    assert_says(&error(r#""recordModifed": "m""#), &["“recordModifed”", "Did you mean “recordModified”"]);
    assert_says(
        &error(r#""assume": {"duplicates": "keep_last"}"#),
        &["“keep_last”", "assume.duplicates", "Did you mean “keep-last”"],
    );
    assert_says(&error(r#""fields": [{"name": "d", "type": "Date"}]"#), &["fields[0].type", "Did you mean “date”"]);
    assert_says(&error(r#""fields": [{"name": "d", "required": "yes"}]"#), &["fields[0].required"]);
}

#[test]
fn settings_that_cannot_work() {
    for (settings, words) in [
        (r#""category": "engagement""#, "needs an event time"),
        (r#""eventTime": "t""#, "must be a datetime or a date"),
        (r#""fields": [{"name": "id", "type": "currency"}]"#, "no boolean or currency field as the primary key"),
        (r#""recordModified": "m", "fields": [{"name": "m", "type": "boolean"}]"#, "as Record Modified"),
        (r#""fields": [{"name": "a"}, {"name": "a"}]"#, "Two fields are named “a”"),
        (r#""fields": [{"name": "d", "type": "date", "format": "YYYY-MM-dd"}]"#, "“YYYY-MM-dd”"),
        (r#""fields": [{"name": "d", "type": "date", "format": "DD/MM/YYYY"}]"#, "Use “dd/MM/yyyy”"),
        (r#""fields": [{"name": "d", "format": "yyyy"}]"#, "Only a date or datetime"),
        (r#""file": {"headerRow": 0}"#, "count from 1"),
        (r#""rewrites": [{"do": "trim"}]"#, "needs a “field”"),
        (r#""rewrites": [{"do": "trim", "field": "a", "only": "failing"}]"#, "takes no “only”"),
        (r#""rewrites": [{"do": "rename", "field": "a"}]"#, "header in “from”"),
        (r#""rewrites": [{"do": "blank", "field": "a", "values": {"x": "y"}}]"#, "needs a list in “values”"),
        (r#""rewrites": [{"do": "map", "field": "a"}]"#, "needs an object in “values”"),
        (r#""rewrites": [{"do": "blank", "field": "a", "values": [0]}]"#, "a list of texts"),
    ] {
        assert_says(&error(settings), &[words]);
    }
}

#[test]
fn files_that_are_no_stream() {
    let error = |text: &str| Stream::from_json(text).unwrap_err().to_string();
    assert_says(&error(r#"{"version": 2, "somethingNew": 1}"#), &["is 2", "newer Rowcall"]);
    assert_says(&error(r#"{"version": 1}"#), &["primaryKey"]);
    assert_says(&error(r#"{"name": "x"}"#), &["not a Rowcall stream file", "version"]);
    assert_says(&error("{\"version\": 1,\n}"), &["not valid JSON", "line 2"]);
    assert_says(&error(&"[".repeat(10_000)), &["stream file"]);
}

#[test]
fn both_sides_of_the_size_limit() {
    let small = r#"{"version": 1, "primaryKey": "id"}"#;
    let padded = |length: usize| Stream::from_json(&(small.to_owned() + &" ".repeat(length - small.len())));
    assert!(padded(MAX_STREAM_BYTES).is_ok());
    assert_says(&padded(MAX_STREAM_BYTES + 1).unwrap_err().to_string(), &["at most 4 MB"]);
}
