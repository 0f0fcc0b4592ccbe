//! A message names the real cause of a fault, and gives advice that fits it.

use rowcall::report::Report;
use rowcall::stream::Stream;

use crate::support::*;

/// The first finding's message, then the first cause's message and fix.
fn advice(file: &str, stream: &Stream) -> String {
    let checked = check(file, stream);
    let finding = rows(&checked).into_iter().flat_map(|row| row.findings).next().expect("something should be found");
    let cause = Report::new(&checked).overview().causes.remove(0);
    format!("{} {}. {}", finding.message, cause.message, cause.fix)
}

#[test]
fn a_wrong_count_of_values_is_not_always_blamed_on_quotes() {
    for (file, words) in [
        ("id,a,b\n1,x,y\nPage 1 of 1\n", "like a footer"),
        ("id,a,b\n1,x,y,\n2,x,y,\n", "end with a delimiter that the header lacks"),
        ("id,a,b,\n1,x,y\n2,x,y\n", "Remove the delimiter at the end of the header"),
        ("id,a,b\r\n1,x\r,y\r\n", "carriage return"),
        ("id,a,b\n1,x\\,z,y\n", "backslash"),
        ("id,a,b\n1,x\n", "one value for each column"),
    ] {
        let advice = advice(file, &stream(json!({})));
        assert!(advice.contains(words) && !advice.contains("Put quotes around"), "{advice}");
    }
    assert_says(&advice("id,a,b\n1,x,z,y\n", &stream(json!({}))), &["Put quotes around"]);
    assert!(!advice("id,a,b\r1,x\r2,x,y\r", &stream(json!({}))).contains("carriage return"));
}

#[test]
fn a_broken_quote_shows_its_raw_text() {
    let plain = stream(json!({}));
    assert_says(&advice("id,a,b,c\n1,\"q\"\"\",\"Big\" Shop,Rome\n", &plain), &["“\"Big\" Shop”"]);
    assert_says(&advice("id,a\n1,\"said \\\"hi\\\" twice\"\n", &plain), &["backslash", "said \\\"hi\\\" twice"]);
}

#[test]
fn a_word_for_no_value_is_not_blamed_on_the_pattern() {
    for (kind, word) in [("date", "NULL"), ("number", "nan"), ("boolean", "#N/A")] {
        let advice = advice(&column(&[word]), &typed(kind, None));
        assert!(advice.contains("means empty") && !advice.contains("pattern"), "{advice}");
    }
    assert_says(&advice(&column(&["soon", "NULL"]), &typed("date", None)), &["Set the field's pattern", "means empty"]);
}

#[test]
fn the_bulk_api_is_said_to_override_the_pattern() {
    let bulk = |format| {
        stream(json!({ "connector": "bulk-api", "fields": [{ "name": "v", "type": "date", "format": format }] }))
    };
    let file = column(&["25/01/2026"]);
    assert_says(&advice(&file, &bulk("dd/MM/yyyy")), &["dd/MM/yyyy is overridden", "does not help"]);
    assert!(!advice(&file, &bulk("yyyy-MM-dd")).contains("overridden"));
}

#[test]
fn a_renamed_column_is_recognised_by_its_words_or_its_place() {
    let listed = stream(json!({ "fields": [{ "name": "id" }, { "name": "amount" }, { "name": "city" }] }));
    let renamed = |header: &str| {
        let notices = Report::new(&check(format!("{header}\n1,2,3\n"), &listed)).notices();
        notices[0].args["renamedTo"].as_str().map(String::from)
    };
    assert_eq!(renamed("id,city,order_amount").as_deref(), Some("order_amount"));
    assert_eq!(renamed("id,Betrag,city").as_deref(), Some("Betrag"));
    assert_eq!(renamed("id,city,colour"), None);
}

#[test]
fn times_are_said_to_lack_a_zone_only_when_they_do() {
    let said = |name: &str, format: &str, value: &str| {
        let fields = json!([{ "name": name, "type": "datetime", "format": format }]);
        let notices =
            Report::new(&check(format!("id,{name}\n1,{value}\n"), &stream(json!({ "fields": fields })))).notices();
        notices.first().map(|notice| notice.message.clone()).unwrap_or_default()
    };
    assert_eq!(said("at", "yyyy-MM-dd HH:mm 'UTC'", "2026-01-05 10:00 UTC"), "");
    assert_eq!(said("at", "yyyy-MM-dd HH:mmXXX", "2026-01-05 10:00+09:00"), "");
    assert_eq!(said("Created (UTC)", "yyyy-MM-dd HH:mm", "2026-01-05 10:00"), "");
    assert_says(&said("Created (UTC+9)", "yyyy-MM-dd HH:mm", "2026-01-05 10:00"), &["no zone"]);
    assert_says(&said("at", "yyyy-MM-dd HH:mm'+09:00'", "2026-01-05 10:00+09:00"), &["takes the offset"]);
}

#[test]
fn a_pattern_that_is_right_is_not_blamed_for_the_value() {
    for (value, words) in
        [("45731", "format the column as dates"), ("31/02/2025", "no such day"), ("00/00/0000", "means empty")]
    {
        let advice = advice(&column(&[value]), &typed("date", Some("dd/MM/yyyy")));
        assert!(advice.contains(words) && !advice.contains("Set the field's pattern"), "{advice}");
    }
}

#[test]
fn a_number_that_fails_is_told_why() {
    for (value, words) in [
        (" --", "means empty"),
        ("#DIV/0!", "means empty"),
        ("12,5", "decimal commas"),
        ("1.234,567", "decimal commas"),
        ("1,234", "plain digits"),
        ("tbc", "Put in the number"),
    ] {
        assert_says(&advice(&column(&[value]), &typed("number", None)), &[words]);
    }
}

#[test]
fn padding_is_told_to_go() {
    assert_says(&advice(&column(&[" false"]), &typed("boolean", None)), &["Strip the spaces"]);
}

#[test]
fn empty_rows_and_shortened_ids_are_not_told_to_fill_or_remove_keys() {
    assert_says(&advice("id,v\n1,a\n,\n,\n", &stream(json!({}))), &["2 rows are wholly empty", "No data is lost"]);
    assert!(!advice("id,v\n1.2E+15,a\n1.2E+15,b\n", &stream(json!({}))).contains("remove all but one"));
}

#[test]
fn a_row_that_is_not_data_is_one_cause_and_its_cells_are_not_blamed() {
    let checked = check("id,v\n--,----\n1,2026-01-05\n2,soon\n3,2026-01-06\n", &typed("date", None));
    let causes = Report::new(&checked).overview().causes;
    let listed: Vec<_> =
        causes.iter().map(|cause| (cause.rule.info().id, cause.severity.name(), cause.count)).collect();
    assert_eq!(listed, [("bad-date", "problem", 1), ("not-data", "problem", 1)]);
    assert_says(&causes[0].message, &["“soon”"]);
    assert!(rows(&checked)[0].findings.iter().all(|finding| finding.fix == causes[1].fix));
}
