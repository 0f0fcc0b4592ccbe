//! The stream's own `expect`, `checks`, `rules` and `limits`, and the decision that follows.

use rowcall::report::{Overview, Report};

use crate::support::*;

/// The values that break `expect`.
fn unexpected(kind: &str, expect: Value, values: &[&str]) -> Vec<String> {
    let checked =
        check(column(values), &stream(json!({ "fields": [{ "name": "v", "type": kind, "expect": expect }] })));
    let findings = rows(&checked).into_iter().flat_map(|row| row.findings);
    findings
        .filter(|finding| finding.rule.info().id == "unexpected-value")
        .filter_map(|finding| finding.value)
        .collect()
}

fn overview(file: &str, settings: Value) -> Overview {
    Report::new(&check(file, &stream(settings))).overview()
}

#[test]
fn expectations_compare_converted_values_and_let_an_empty_one_pass() {
    assert_eq!(unexpected("text", json!({ "oneOf": ["US", "DE"] }), &["US", "us", ""]), ["us"]);
    assert_eq!(unexpected("number", json!({ "oneOf": ["1.0"] }), &["1", "2", "x"]), ["2"]);
    assert_eq!(
        unexpected("number", json!({ "min": "0", "max": "100" }), &["0", "-0.1", "100", "100.5", ""]),
        ["-0.1", "100.5"]
    );
    assert_eq!(
        unexpected("text", json!({ "pattern": "\\d{5}|n/a" }), &["12345", "123456", "n/a", "n/a\n"]),
        ["123456", "n/a\n"]
    );
    assert_eq!(unexpected("date", json!({ "filled": true }), &["2026-01-05", "", "soon"]), [""]);
}

#[test]
fn today_lasts_until_its_end() {
    let times = ["2027-01-15T23:59:59Z", "2027-01-16T00:00:00Z"];
    assert_eq!(unexpected("datetime", json!({ "max": "today" }), &times), times[1..]);
    assert_eq!(unexpected("date", json!({ "min": "today" }), &["2027-01-14", "2027-01-15"]), ["2027-01-14"]);
}

#[test]
fn an_expectation_on_the_key_is_not_passed_over_by_the_fast_path() {
    let keyed = stream(json!({ "fields": [{ "name": "id", "expect": { "pattern": "\\d" } }] }));
    assert_eq!(findings(&check(table("id", 11, |id| id.to_string()), &keyed)), ["12 loads unexpected-value"]);
}

#[test]
fn a_check_fails_on_false_or_an_error_and_not_on_the_order_of_a_null() {
    let failing = |formula: &str| {
        let fields = json!([{ "name": "a", "type": "number" }, { "name": "b", "type": "number" }]);
        let checked = check(
            "id,a,b\n1,1,2\n2,2,1\n3,,0\n",
            &stream(json!({ "fields": fields, "checks": [{ "name": "C", "formula": formula }] })),
        );
        rows(&checked).iter().filter(|row| !row.findings.is_empty()).map(|row| row.row).collect::<Vec<_>>()
    };
    assert_eq!(failing("a <= b"), [3]);
    assert_eq!(failing("!(a > b)"), [3]);
    assert_eq!(failing("a > 0 && b > 0"), [4]);
    assert_eq!(failing("1 / b > 0"), [4]);
}

#[test]
fn rules_that_cannot_be_used_are_refused_by_name() {
    let expecting = |kind, expect| json!({ "fields": [{ "name": "v", "type": kind, "expect": expect }] });
    for (settings, words) in [
        (json!({ "rules": { "null-key": "off" } }), "“null-key” is a problem"),
        (json!({ "rules": { "lost-zero": "off" } }), "Did you mean “lost-zeros”"),
        (json!({ "checks": [{ "name": "C", "formula": "1 +" }] }), "The check “C”"),
        (expecting("text", json!({ "min": "1" })), "Only numbers and dates"),
        (expecting("number", json!({ "max": "today" })), "“today” is not a value"),
        (expecting("text", json!({ "pattern": "a)(b" })), "“expect” of “v”"),
    ] {
        assert_says(&refusal("id,v\n1,1\n", &stream(settings)), &[words]);
    }
}

#[test]
fn a_warning_can_be_off_or_fail_and_limits_travel_with_the_stream() {
    let zeros = |setting: Value| {
        let settings = json!({ "fields": [{ "name": "v", "type": "number" }], "rules": setting });
        let (overview, checked) =
            (overview("id,v\n1,007\n", settings.clone()), check("id,v\n1,007\n", &stream(settings)));
        (overview.passes, overview.causes.len(), findings(&checked).len())
    };
    assert_eq!(
        [json!({}), json!({ "lost-zeros": "off" }), json!({ "lost-zeros": "fail" })].map(zeros),
        [(true, 1, 1), (true, 0, 0), (false, 1, 1)]
    );

    let passes = |limits| overview("id,v\n1,a\n2,a\n3,a\n,a\n", json!({ "limits": limits })).passes;
    assert_eq!([json!({ "maxProblems": "25%" }), json!({ "maxProblems": "24%" })].map(passes), [true, false]);
    assert_eq!([4, 5].map(|rows| passes(json!({ "maxProblems": 1, "minRows": rows }))), [true, false]);
}

#[test]
fn the_first_line_is_a_decision() {
    let decision = |file| overview(file, json!({ "fields": [{ "name": "v", "type": "number" }] })).decision;
    assert_eq!(decision("id,v\n1,1\n"), "Ready to upload");
    assert_eq!(decision("id,v\n1,01\n"), "Ready to upload, with 1 thing to look at first");
    assert_eq!(decision("id,v\n1,x\n,1\n,2\n"), "2 rows would be lost, and 1 would load with a value missing");
    assert_eq!(decision("Title\n\nid,v\n1,x\n"), "Remove the rows above the header first");
    assert_eq!(
        Report::new(&check("a\n1\n", &Default::default())).overview().decision,
        "Choose a key to finish the check"
    );
}

#[test]
fn one_fault_is_one_cause() {
    let causes =
        |file, settings| overview(file, settings).causes.into_iter().map(|cause| cause.message).collect::<Vec<_>>();
    let events = json!({ "category": "engagement", "eventTime": "v", "fields": [{ "name": "v", "type": "date", "format": "yyyyMMdd" }] });
    assert_eq!(
        causes("id,v\n1,0\n2,0\n3,\n", events),
        [
            "2 values like “0” cannot be read as yyyyMMdd. The value is required, so 2 rows would be lost",
            "1 row lacks this required value, so it would be lost"
        ]
    );
    assert_eq!(
        causes("id\n1\n1\n1\n2\n2\n", json!({})),
        ["5 rows share 2 keys. One row stays for each, so 3 would be lost"]
    );
    let prefixed =
        json!({ "primaryKey": "Key", "fields": [{ "name": "Key", "formula": "CONCAT('CRM_', sourceField['id'])" }] });
    assert_eq!(causes("id,v\n,a\n", prefixed), ["1 row has no “id”, so its key is just “CRM_”"]);
}
