//! Files as people save them.

use std::io::Write;

use rowcall::value::FieldType;

use super::*;

const A: &str = r#"{"id":"a","n":1.50}"#;
const B: &str = r#"{"id":"b\u00e9,\"","n":12345678901234567890.5}"#;
const C: &str = r#"{"id":"c","n":3}"#;
const CELLS: [&str; 2] = ["a|1.50", "bé,\"|12345678901234567890.5"];

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    try_open(name, bytes).err().expect("the file should be refused").to_string()
}

fn pretty(record: &str) -> String {
    record.replacen('{', "{\n  ", 1).replace(",\"n\"", ",\n  \"n\"").replace('}', "\n}")
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_form_and_encoding_gives_the_same_rows() {
    let (a, b) = (pretty(A), pretty(B));
    let forms = [
        format!(r#"{{"data":[{A},{B}]}}"#),
        format!("{{\n \"total\": 2,\n \"data\": [\n{a},\n{b}\n],\n \"next\": [null]\n}}\n"),
        format!("{{\"data\":[{A}]}}\n{{\"data\":[]}}\n\u{feff}{{\"data\":[{B}]}}"),
        format!("[{A}, {B}]"),
        format!("\n\n{A}\n\n \n{B}\n\n"),
        format!("{a}\n{b}"),
        format!("{A}{B}"),
        format!("{A}\n{}", r#"{"n":12345678901234567890.5,"\u0069d":"bé,\""}"#),
    ];
    for text in forms {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(text.as_bytes()).unwrap();
        let files = [
            ("in.json", text.clone().into_bytes()),
            ("in.ndjson", marked.clone().into_bytes()),
            ("in.json", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("in.json", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("in.jsonl.gz", gzip.finish().unwrap()),
            ("in.zip", zip(&[("in.json", &text), ("stream.json", r#"{"version":1}"#)])),
        ];
        for (name, bytes) in files {
            let checked = batch(&try_open(name, bytes).unwrap(), &streaming(json!({}))).original;
            assert_eq!(cells(&checked), CELLS, "{name}: {text}");
            assert!(findings(&checked).is_empty() && !notices(&checked).contains(&"json-syntax"), "{name}: {text}");
        }
    }
}

#[test]
fn json_beside_tables_in_a_zip_is_passed_over() {
    let inputs = try_open("in.zip", zip(&[("a.csv", "id\n1\n"), ("schema.json", &format!("[{A}]"))])).unwrap();
    assert_eq!((inputs.len(), &inputs[0].packing.skipped_members[..]), (1, &["schema.json".to_owned()][..]));
}

#[test]
fn a_broken_record_spoils_no_other_in_any_form() {
    let faults = [
        (r#"{"id":"b","n":2,}"#, "trailing comma"),
        (r#"{"id":"b","n":NaN}"#, "expected value"),
        (r#"{'id':'b'}"#, "key must be a string"),
        (r#"{"id":"b,"n":2}"#, "expected `,` or `}`"),
        (r#"{"id":"b","n":2"#, ""),
        (r#"{"id":"b","tags":[{"a":1},{"a":2}],"n":02}"#, "invalid number"),
        (r#"{"id":"b","id":"x","n":2}"#, "the key “id” twice"),
        (r#"{"id":"\ud83d","n":2}"#, "half a character"),
        ("null", "“null” is not an object"),
    ];
    for (broken, reason) in faults {
        let (a, b, c) = (pretty(A), pretty(broken), pretty(C));
        let forms = [
            format!("{A}\n{broken}\n{C}\n"),
            format!("{a}\n{b}\n{c}\n"),
            format!("[{A},{broken},{C}]"),
            format!("{{\"data\":[{A},{broken}]}}\n{{\"data\":[{C}]}}\n"),
            format!("{{\"data\":[\n{a},\n{b},\n{c}\n]}}").replace('\n', "\n  "),
        ];
        for text in forms.iter().filter(|text| !(broken.contains("tags") && text.starts_with("{\n"))) {
            let checked = checked(text);
            assert_eq!(findings(&checked), ["2 rejected bad-json"], "{text}");
            assert_eq!(checked.summary().loads, 2, "{text}");
            assert_eq!(cells(&checked)[2], "c|3", "{text}");
            assert_says(&messages(&checked), &[if text.contains("\n ") { "" } else { reason }]);
        }
    }
}

#[test]
fn a_broken_first_line_is_a_row_too() {
    for first in [r#"{"id":"b","n":"#, r#"d":"b","n":2}"#, "# exported today"] {
        assert_eq!(findings(&checked(format!("{first}\n{A}\n{C}"))), ["1 rejected bad-json"], "{first}");
    }
}

#[test]
fn broken_punctuation_blocks_and_is_named() {
    let cases = [
        (format!("[{A},\n{C},\n]"), "A comma follows the last record of the array that closes on line 3."),
        (format!("{{\"data\":[{A}\n {C}]}}"), "A comma is missing before the record on line 2."),
        (format!("{A},\n{C},\n"), "Line 1 has a stray “,”."),
        (format!("{{\"data\":[{A},{C}],}}"), "does not close properly"),
        (format!("{{\"data\":[{A},{C}"), "The request that opens on line 1 never closes."),
        (format!("{{\"data\":[{A},\n{{\"data\":[{C}]}}"), "The request that opens on line 1 never closes."),
        (format!("[{A},{C},{{\"id\":\"d"), "The array that opens on line 1 never closes."),
    ];
    for (text, sentence) in cases {
        let checked = checked(&text);
        assert_eq!((notices(&checked), checked.summary().loads), (vec!["json-syntax"], 2), "{text}");
        assert_says(&messages(&checked), &[sentence]);
        assert!(terms(&checked, Default::default()).blockers.is_empty());
        assert!(notices(&super::checked(ready_json(&checked))).is_empty());
    }
}

#[test]
fn a_row_is_its_line_or_its_record_and_knows_its_line() {
    let places = |text: String| Vec::from_iter(rows(&checked(text)).iter().map(|row| (row.row, row.line)));
    assert_eq!(places(format!("\n{A}\n\n{{\"id\":\"b\\nb\",\"n\":2}}\n{C}")), [(2, 2), (4, 4), (5, 5)]);
    assert_eq!(places(format!("[\n{},\n{}]", pretty(A), pretty(C))), [(1, 2), (2, 6)]);
}

#[test]
fn what_holds_no_records_is_refused_by_name() {
    let cases = [
        ("in.json", "[]", "holds no records"),
        ("in.json", r#"{"data": []}"#, "holds no records"),
        ("in.json", r#"{"size":1,"records":[{"id":1}]}"#, "an array under “records”"),
        ("in.json", r#"{"data":{"id":1}}"#, "one object under “data”"),
        ("in.json", r#"{"data":[[1,2]]}"#, "“[1,2]” is not an object"),
        ("in.json", r#"[{"data":[{"id":1}]},{"data":[{"id":2}]}]"#, "an array of requests"),
        ("in.json", "{'id': 1}", "key must be a string"),
        ("in.json", r#"{"version":1,"primaryKey":"id"}"#, "looks like a stream file"),
        ("in.csv", r#"[{"errorCode":"INVALID_SESSION_ID"}]"#, "error message"),
    ];
    for (name, text, words) in cases {
        assert_says(&refusal(name, text), &[words]);
    }
}

#[test]
fn a_record_with_its_own_data_array_is_no_request() {
    let checked = checked("{\"data\":[],\"id\":\"a\",\"n\":1}\n{\"data\":[{\"x\":1}],\"id\":\"b\",\"n\":2}");
    assert_eq!(cells(&checked), ["[]|a|1", r#"[{"x":1}]|b|2"#]);
}

#[test]
fn bytes_that_are_not_utf8_ask_for_the_encoding() {
    let checked = checked(b"{\"id\":\"Zo\xeb\",\"n\":1}\n{\"id\":\"Zo\xe9\",\"n\":2}");
    assert_eq!(
        (notices(&checked), findings(&checked).join(", ")),
        (vec!["not-utf8"], "1 loads not-utf8, 2 loads not-utf8".into())
    );
}

#[test]
fn deep_nesting_is_read() {
    let deep = format!("{A}\n{{\"id\":\"b\",\"n\":{}{}}}", "[".repeat(50_000), "]".repeat(50_000));
    assert_says(&findings(&checked(deep))[0], &["2 rejected json-type"]);
}

#[test]
fn both_sides_of_each_limit() {
    let keys =
        |count: usize| format!("[{{{}}}]", Vec::from_iter((0..count).map(|key| format!("\"k{key}\":1"))).join(","));
    assert!(try_open("in.json", keys(9_999)).is_ok());
    assert_says(&refusal("in.json", keys(10_000)), &["too many different keys"]);

    let long = |bytes: usize| format!("{A}\n{{\"id\":\"{}\"}}", "x".repeat(bytes - 9));
    assert!(try_open("in.json", long(4 << 20)).is_ok());
    assert_says(&refusal("in.json", long((4 << 20) + 1)), &["line 2", "4 MB"]);

    let unclosed = format!("{A}\n{}", format!("{{\"a\":[{}\n", " ".repeat(2_000)).repeat(500));
    assert_says(&refusal("in.json", unclosed), &["brackets open"]);
}

#[test]
fn a_request_longer_than_the_window_is_read_whole() {
    let records = Vec::from_iter((0..140).map(|id| format!("{{\"id\":\"k{id}\",{}\"n\":1}}", " ".repeat(100_000))));
    let checked = checked(format!("{{\"data\":[{}]}}", records.join(",")));
    assert_eq!((checked.summary().loads, notices(&checked)), (140, vec!["connector-limit"]));
}

#[test]
fn the_guess_follows_the_json_types() {
    let record = |id, n| format!(r#"{{"id":{id},"zip":"12345","n":{n},"gift":true,"day":"2026-01-05","x":null}}"#);
    let inputs = open([record(1, "1"), record(2, "\"2\""), record(3, "null")].join("\n"));
    let stream = block_on(rowcall::stream::infer(&inputs, &Default::default(), &NoProgress)).unwrap();
    use FieldType::*;
    assert_eq!(
        Vec::from_iter(stream.fields.iter().map(|field| field.kind)),
        [Number, Text, Number, Boolean, Date, Text]
    );
    let checked = batch(&inputs, &stream).original;
    assert_eq!((notices(&checked), findings(&checked)), (vec![], vec!["2 rejected json-type".into()]));
}
