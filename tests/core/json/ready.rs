//! The ready file, with fixes, edits and returned rows.

use rowcall::report::{Report, RowChange, RowEditor};

use super::*;

fn name(checked: &CheckResult) -> String {
    terms(checked, Default::default()).ready_name
}

#[test]
fn it_has_the_inputs_form_and_each_records_own_bytes() {
    const GOOD: &str = r#"{ "n" : 1.50e0, "id" : "it's \u00e9 ~n|" }"#;
    let forms = [
        ("{\"data\":[BAD,GOOD]}\n", "{\"data\":[GOOD]}\n", "json"),
        ("{\"data\": [\n  GOOD,\n  BAD\n]}", "{\"data\":[\n  GOOD\n]}\n", "json"),
        ("[\r\n\tBAD,\r\n\tGOOD\r\n]", "[\r\n\tGOOD\n]\n", "json"),
        ("BAD\nGOOD", "GOOD\n", "jsonl"),
        (
            "{\"data\":[GOOD]}\n{\"data\":[BAD]}\n{\"data\":[{\"id\":\"z\",\"n\":1}]}",
            "{\"data\":[GOOD]}\n{\"data\":[{\"id\":\"z\",\"n\":1}]}\n",
            "jsonl",
        ),
    ];
    for (text, ready, extension) in forms {
        let checked = checked(text.replace("GOOD", GOOD).replace("BAD", r#"{"id":"","n":2}"#));
        assert_eq!(
            (ready_json(&checked), name(&checked)),
            (ready.replace("GOOD", GOOD), format!("in-ready.{extension}"))
        );
    }
}

#[test]
fn a_large_request_is_split_into_requests_that_fit() {
    let records = Vec::from_iter((0..500).map(|n| json!({ "id": format!("{n}{}", "x".repeat(1_000)), "n": n })));
    let checked = checked(serde_json::to_string_pretty(&json!({ "data": records })).unwrap());
    let ready = ready_json(&checked);
    assert_eq!(Vec::from_iter(ready.lines().map(|line| line.len().div_ceil(2_000))), [100, 100, 57]);
    let data = |line: &str| serde_json::from_str::<Value>(line).unwrap()["data"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(ready.lines().flat_map(data)), records);
    assert_eq!((name(&checked), terms(&checked, Default::default()).blockers), ("in-ready.jsonl".into(), vec![]));
    assert!(notices(&super::checked(ready)).is_empty());
}

#[test]
fn rewrites_change_only_their_own_keys_and_values() {
    let rewrites = json!({ "rewrites": [
        { "do": "rename", "from": "id__c", "field": "id" },
        { "do": "trim", "field": "id" },
        { "do": "decimal-comma", "field": "n" },
    ] });
    let checked = check_with("{ \"n\": \"1,5\", \"id__c\": \" a\\\"\" }\n{\"id__c\":\"\\u0062\",\"n\":2}", rewrites);
    assert_eq!(ready_json(&checked), "{ \"n\": 1.5, \"id\": \"a\\\"\" }\n{\"id\":\"\\u0062\",\"n\":2}\n");
}

#[test]
fn the_rewrite_of_json_types_is_offered_and_adds_no_field() {
    let text = r#"[{"id":1.0,"n":"007"},{"id":"b","n":"1.50"},{"id":"c","n":"tbc"},{"id":"d"}]"#;
    let original = checked(text);
    let remedies = rowcall::advise::Remedies::new(&original);
    let offered = block_on(remedies.find(rowcall::rules::Rule::JsonType, Some("n"), &NoProgress)).unwrap();
    let fixed = batch(&open(text), &offered[0].stream).fixed.unwrap();
    assert_eq!(ready_json(&fixed), "[{\"id\":\"1.0\",\"n\":7},{\"id\":\"b\",\"n\":1.50}]\n");
}

#[test]
fn an_edited_cell_takes_its_fields_type() {
    let inputs = open("{\"id\":\"a\",\"n\":\"1\"}\n{\"id\":\"b\"}\n{\"id\": }\n{}");
    let before = batch(&inputs, &streaming(json!({}))).original;
    let places =
        Vec::from_iter(block_on(Report::new(&before).grid_rows(&[0, 1, 2, 3])).unwrap().iter().map(|row| row.place));
    let mut editor = block_on(RowEditor::of(&before)).unwrap();
    let cell = |column: &str, value: &str| RowChange::Cell { column: column.into(), value: value.into() };
    for (row, change) in [(0, cell("n", "1")), (1, cell("n", "")), (3, cell("id", "4")), (3, cell("n", "4"))] {
        block_on(editor.change(places[row], &change)).unwrap();
    }
    assert_eq!(block_on(editor.preview(places[0], false)).unwrap().unwrap().verdict.findings.len(), 0);
    assert_eq!(block_on(editor.line_text(places[2])).unwrap(), "{\"id\": }");
    for change in [cell("n", "1"), RowChange::Line("{}".into())] {
        assert_says(&block_on(editor.change(places[2], &change)).unwrap_err().to_string(), &["JSON"]);
    }
    block_on(editor.change(places[2], &RowChange::LeaveOut)).unwrap();

    let edits = editor.finish().remove(0);
    assert_eq!(edits[2].changes[0].before, "{\"id\": }");
    let after = batch(&[inputs[0].clone().with_edits(edits).unwrap()], &streaming(json!({}))).original;
    assert_eq!(ready_json(&after), "{\"id\":\"a\",\"n\":1}\n{\"id\":\"b\",\"n\":null}\n{\"id\":\"4\",\"n\":4}\n");
}

#[test]
fn a_corrected_problem_file_comes_back_as_records() {
    let text = r#"{"data":[{"id":"a","n":1},{"id":"b","n":"two"},{"id":"c","n":}]}"#;
    let first = checked(text);
    let problems = problems(&first);
    assert_says(&problems, &[r#"{""id"":""c"",""n"":}"#]);
    assert!(!problems.contains("|'") && !problems.contains("{'id'"), "{problems}");
    for beside in [text.to_owned(), ready_json(&first)] {
        let inputs = [open(beside).remove(0), input("in-problems.csv", problems.replacen("b,two", "b,2", 1))];
        let second = batch(&inputs, &streaming(json!({}))).original;
        assert_eq!((second.summary().records, second.summary().rejected), (3, 1));
        assert_eq!(ready_json(&second), "{\"data\":[{\"id\":\"a\",\"n\":1},{\"id\":\"b\",\"n\":2}]}\n");
    }
}

#[test]
fn a_changed_value_that_cannot_take_its_type_stays_refused() {
    let text = "{\"id\":\"a\",\"n\":\" 1,234.50 \"}\n{\"id\":\"b\",\"n\":\" 2 \"}";
    let trimmed = check_with(text, json!({ "rewrites": [{ "do": "trim", "field": "n" }] }));
    assert_eq!(ready_json(&trimmed), "{\"id\":\"b\",\"n\":2}\n");

    let text = r#"[{"id":"a","n":1},{"id":"b","n":"two"},{"id":{"k":1},"n":3}]"#;
    let inputs = [open(text).remove(0), input("in-problems.csv", problems(&checked(text)))];
    let returned = batch(&inputs, &streaming(json!({}))).original;
    assert_eq!(ready_json(&returned), "[{\"id\":\"a\",\"n\":1}]\n");
}

#[test]
fn a_form_feed_is_never_white_space() {
    let request = r#"{"data":[ {"id":"a","n":1} , {"id":"b","n":2} ] }"#;
    for at in request.match_indices(' ').map(|(at, _)| at).chain([0, request.len()]) {
        let text = format!("{}\u{c}{}", &request[..at], &request[at..]);
        let checked = checked(&text);
        assert!(notices(&checked).contains(&"json-syntax"), "{text:?}");
        let ready: Value = serde_json::from_str(&ready_json(&checked)).unwrap();
        assert_eq!(ready, serde_json::from_str::<Value>(request).unwrap(), "{text:?}");
    }
    assert_says(&messages(&checked(request.replace(" , ", ",\u{c}"))), &["Line 1 has a form feed"]);
}
