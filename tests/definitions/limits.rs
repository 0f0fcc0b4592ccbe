use rowcall::definitions::import::{
    MAX_DEFINITION_BYTES, MAX_DEFINITION_FILE_BYTES, MAX_DEFINITION_FILES, check_sizes,
};

use super::*;

const SMALL: &str = "components: {schemas: {a: {properties: {id: {type: string}}}}}\n";

fn outcome(text: &str) -> Result<Import, String> {
    try_import(&[("d", text)], &keyed(&["id"]))
}

#[track_caller]
fn assert_limit(make: impl Fn(usize) -> String, most: usize, refusal: &str) {
    outcome(&make(most)).unwrap();
    assert_says(&outcome(&make(most + 1)).unwrap_err(), &[refusal]);
}

#[test]
fn what_is_no_definition_says_so() {
    for (text, phrase) in [
        (" \n", "d is empty"),
        ("id,name\n1,a\n", "d defines no stream"),
        (r#"{"version": 1, "primaryKey": "id"}"#, "d defines no stream"),
        ("<Package/>", "d defines no stream"),
        ("<DataSourceObject/>", "lists no fields"),
        ("{\"a\": \n", "not valid JSON"),
        ("a: [\n", "not valid YAML"),
        ("a: {<<: {}}", "merge key"),
        ("<a>\n<b></a>", "on line 2"),
        ("<a><b>", "ends inside an element"),
        ("<a>&secret;</a>", "not valid XML"),
    ] {
        assert_says(&outcome(text).unwrap_err(), &[phrase]);
    }
}

#[test]
fn bombs() {
    let aliases: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    assert_says(&outcome(&format!("a0: &a0 x\n{aliases}")).unwrap_err(), &["through YAML aliases"]);
    assert_says(&outcome("a: &a [*a]").unwrap_err(), &["holds itself"]);
    assert_says(&outcome("<!DOCTYPE a [<!ENTITY b \"c\">]><a>&b;</a>").unwrap_err(), &["has a DOCTYPE"]);
    for (start, level) in [("", "<a>"), ("", "["), ("a: ", "["), ("", "- ")] {
        let error = outcome(&format!("{start}{}", level.repeat(200_000))).unwrap_err();
        assert!(error.contains("levels deep") || error.contains("limit"), "{error}");
    }
}

#[test]
fn both_sides_of_each_limit() {
    assert_limit(|depth| format!("{SMALL}x: {}{}", "[".repeat(depth - 1), "]".repeat(depth - 1)), 64, "64 levels");

    let stream = |extra: &str| format!(r#"{{"sourceFields": [{{"name": "id"}}{extra}]}}"#);
    assert_limit(|bytes| stream(&" ".repeat(bytes - stream("").len())), MAX_DEFINITION_FILE_BYTES, "at most 16 MB");
    assert_limit(|values| stream(&format!("], \"x\": [0{}", ",0".repeat(values - 6))), 2_000_000, "2,000,000 values");
    let columns = |count| (1..count).map(|n| format!(r#", {{"name": "c{n}"}}"#)).collect::<String>();
    assert_limit(|count| stream(&columns(count)), 2_000, "has 2,001 fields");
    let formula = |bytes| format!(r#"], "mappings": [{{"targetFieldName": "f", "formula": "{}"}}"#, "x".repeat(bytes));
    assert_limit(|bytes| stream(&formula(bytes)), 200_000, "bytes of formulas");

    let files =
        |count| try_import(&[vec![("d", SMALL)], vec![("p", "<Package/>"); count - 1]].concat(), &keyed(&["id"]));
    assert!(files(MAX_DEFINITION_FILES).is_ok() && files(MAX_DEFINITION_FILES + 1).is_err());
    let total = |extra: u64| check_sizes([MAX_DEFINITION_BYTES as u64, extra].into_iter());
    assert!(total(0).is_ok() && total(1).is_err());
}
