//! The streaming API's rules.

use super::*;

#[test]
fn each_field_type_takes_one_json_type_and_blanks() {
    let values = ["\"1\"", "1", "true", "[]", "null", "\"\""];
    for (kind, own) in [("text", 0), ("date", 0), ("number", 1), ("percent", 1), ("boolean", 2)] {
        let lines = Vec::from_iter(values.iter().enumerate().map(|(id, v)| format!(r#"{{"id":"k{id}","v":{v}}}"#)));
        let checked =
            check_with(lines.join("\n"), json!({ "fields": [{ "name": "id" }, { "name": "v", "type": kind }] }));
        let refused = Vec::from_iter(
            rows(&checked).iter().map(|row| row.code.is_some_and(|code| code.name() == "UNHANDLED_ERROR")),
        );
        assert_eq!(refused, Vec::from_iter((0..6).map(|place| place < 4 && place != own)), "{kind}");
    }
}

#[test]
fn a_refused_record_takes_no_part_in_duplicates() {
    let checked = checked(r#"[{"id":"a","n":1},{"id":"a","n":"2"},{"id":"a"}]"#);
    assert_eq!(findings(&checked), ["2 rejected json-type", "3 rejected missing-field"]);
    assert_says(&messages(&checked), &["“2” is sent as a string, and the field takes a number."]);
}

#[test]
fn one_fault_is_one_cause() {
    let checked = checked(r#"[{"id":"a","n":"tbc"},{"n":1},{"id":"c","n":1}]"#);
    let causes = rowcall::report::Report::new(&checked).overview().causes;
    assert_eq!(Vec::from_iter(causes.iter().map(|cause| cause.rule.info().id)), ["json-type", "missing-field"]);
}

#[test]
fn the_schema_is_the_streams_columns_or_else_every_key() {
    let text = r#"[{"id":"a","n":1,"extra":1},{"id":"b","n":2}]"#;
    assert!(findings(&checked(text)).is_empty());
    let unlisted = check_with(
        text.replace("\"extra\":1", "\"extra\":\"x\""),
        json!({ "fields": [{ "name": "n", "type": "number" }] }),
    );
    assert_eq!(findings(&unlisted), ["2 rejected missing-field"]);
    assert_eq!(findings(&checked(r#"[{"id":"a"}]"#)), ["1 rejected missing-field"]);
}

#[test]
fn api_names_are_named_as_the_cause() {
    let inputs = open(r#"{"data":[{"id__c":"a","n__c":1}]}"#);
    let refusal = try_batch(&inputs, &streaming(json!({}))).err().unwrap().to_string();
    assert_says(&refusal, &["“id__c”", "API name", "“id”"]);
}

#[test]
fn dates_are_as_in_the_bulk_api() {
    let fields = json!({ "fields": [{ "name": "at", "type": "datetime" }] });
    let text = r#"[{"id":"a","at":"2026-01-05T10:00:00.000Z"},{"id":"b","at":"2026-01-05 10:00:00"}]"#;
    assert_eq!(findings(&check_with(text, fields)), ["2 partial bad-date"]);
}

#[test]
fn both_sides_of_the_limit_on_a_request_and_a_record() {
    let record = |bytes: usize| format!("{{\"id\":\"a\",{}\"n\":1}}", " ".repeat(bytes - 16));
    for (request, is_over) in [(200_000, false), (200_001, true)] {
        let record = record(request - 11);
        let checked = checked(format!("{{\"data\":[{record}]}}\n{{\"data\":[{{\"id\":\"b\",\"n\":2}}]}}\n"));
        assert_eq!(notices(&checked).contains(&"connector-limit"), is_over);
        assert_eq!(findings(&checked) == ["1 rejected oversized-record"], is_over);
    }
    let loose = Vec::from_iter((0..3).map(|id| record(100_000).replace("\"a\"", &format!("\"{id}\""))));
    assert!(notices(&checked(format!("[{}]", loose.join(",")))).is_empty(), "an array is no request");
}

#[test]
fn another_connector_takes_no_json_and_has_no_schema() {
    let text = "{\"id\":\"a\",\"n\":\"1\"}\n{\"id\":\"b\"}\n{\"id\":";
    for (connector, blockers) in [("bulk-api", vec!["connector-limit"]), ("accelerated", vec![])] {
        let checked = check_with(text, json!({ "connector": connector }));
        assert_eq!((notices(&checked), findings(&checked)), (blockers, vec!["3 rejected bad-json".into()]));
    }
    let bulk = check_with(text, json!({ "connector": "bulk-api" }));
    let remedies = rowcall::advise::Remedies::new(&bulk);
    let offered = block_on(remedies.find(rowcall::rules::Rule::ConnectorLimit, None, &NoProgress)).unwrap();
    assert_eq!(offered[0].stream, streaming(json!({})));
    assert_says(&messages(&check("id,n\na,1\n", &streaming(json!({})))), &["does not take CSV"]);
}

#[test]
fn a_record_must_be_flat_under_any_key() {
    let checked = checked(r#"[{"id":"a","n":1,"x":[1]},{"id":"b","n":1,"x":{}},{"id":"c","n":1,"x":"flat"}]"#);
    assert_eq!(findings(&checked), ["1 rejected json-type", "2 rejected json-type"]);

    let guessed = json!({ "fields": [{ "name": "id" }, { "name": "x", "guessed": true }] });
    assert_eq!(findings(&check_with(r#"[{"id":"a","x":[1]},{"id":"b"}]"#, guessed)), ["1 rejected json-type"]);
}

#[test]
fn the_verdict_says_what_is_no_request_and_what_a_refusal_may_cost() {
    let remarks = |text: &str| {
        let remarks = rowcall::report::Report::new(&checked(text)).overview().remarks;
        String::from_iter(remarks.into_iter().map(|remark| remark.message))
    };
    assert_eq!(remarks(r#"{"data":[{"id":"a","n":1}]}"#), "");
    assert_says(&remarks(r#"[{"id":"a","n":"1"}]"#), &["not one request", "may be lost too"]);
}
