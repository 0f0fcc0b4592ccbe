use serde_json::{Value, json};

use super::*;
use crate::value::FieldType;

const COLUMNS: [&str; 5] = ["id", "region", "amount", "paid", "placed"];

fn columns() -> Vec<String> {
    COLUMNS.map(String::from).into()
}

fn orders(formulas: &[(&str, &str)]) -> Stream {
    let kinds = [FieldType::Text, FieldType::Text, FieldType::Currency, FieldType::Boolean, FieldType::Date];
    let mut stream =
        Stream { fields: COLUMNS.into_iter().zip(kinds).map(|(n, k)| Field::new(n, k)).collect(), ..Stream::default() };
    for (label, formula) in formulas {
        stream.add_formula(label, FieldType::Text, (*formula).to_owned(), &[]);
    }
    stream.set_key("id");
    stream
}

fn try_edit(stream: &Stream, edit: Value) -> Result<Edited> {
    stream.edited(serde_json::from_value(edit).unwrap(), &columns())
}

fn edit(stream: &Stream, edit: Value) -> Stream {
    try_edit(stream, edit).unwrap().stream
}

fn formulas(stream: &Stream) -> Vec<(&str, &str)> {
    stream.fields.iter().filter_map(|field| Some((field.name.as_str(), field.formula.as_deref()?))).collect()
}

#[test]
fn a_new_label_reaches_every_form_of_reference_and_no_text() {
    let reader = "CONCAT('é𝄞 Area', formulaField['Area__c'], Area, Area__c, sourceField['id'])";
    let mut stream = orders(&[("Area", "UPPER(region)"), ("Code", reader)]);
    stream.set_key("Area");
    let field = json!({"name": " Sales zone ", "formula": "UPPER(region)"});
    let renamed = edit(&stream, json!({"formula": {"previous": "Area", "field": field}}));

    let zone = "formulaField['Sales_zone__c']";
    let expected = format!("CONCAT('é𝄞 Area', {zone}, {zone}, {zone}, sourceField['id'])");
    assert_eq!(formulas(&renamed), [("Sales zone", "UPPER(region)"), ("Code", &expected)]);
    assert_eq!(renamed.primary_key.as_deref(), Some("Sales zone"));
}

#[test]
fn a_column_is_renamed_even_if_the_stream_only_mentions_it() {
    let mut stream = Stream::default();
    stream.add_formula("Code", FieldType::Text, r#"CONCAT(sourceField["old"], old)"#.into(), &[]);
    stream.set_key("old");
    stream.rename_field("old", "new");
    assert_eq!(formulas(&stream), [("Code", "CONCAT(sourceField['new'], sourceField['new'])")]);
    assert_eq!(stream.primary_key.as_deref(), Some("new"));
}

#[test]
fn removing_a_formula_says_what_goes_with_it() {
    let mut stream = orders(&[("A", "region"), ("B", "UPPER(A)"), ("C", "LOWER(B)"), ("D", "id")]);
    stream.set_key("C");
    let edited = try_edit(&stream, json!({"removeFormula": "A"})).unwrap();
    assert_eq!(formulas(&edited.stream), [("D", "id")]);
    assert_eq!(
        edited.side_effects,
        [
            "“B” needs “A”, so it is removed too.",
            "“C” needs “A”, so it is removed too.",
            "“C” is the primary key, so the stream is left without one."
        ]
    );
    assert_eq!(try_edit(&stream, json!({"removeFormula": "D"})).unwrap().side_effects, [""; 0]);
}

#[test]
fn removing_a_remedy_gives_the_column_its_type_and_roles_back() {
    let placed = json!({"name": "placed", "type": "date", "format": "dd.MM.yyyy", "required": true});
    let original = edit(&edit(&orders(&[]), json!({"column": placed})), json!({"engagement": "placed"}));
    let mut remedied = original.clone();
    let label = remedied.replace_with_formula("placed", "TRIM(sourceField['placed'])".into(), &columns());
    assert_eq!(remedied.field("placed"), Some(&Field::new("placed", FieldType::Text)));
    assert_eq!(remedied.event_time.as_ref(), Some(&label));
    assert_eq!(edit(&remedied, json!({"removeFormula": label})), original);

    // It is still known after a new label and a save, and its readers then read the column.
    remedied.add_formula("Day", FieldType::Text, "placed_clean".into(), &[]);
    remedied.rename_field(&label, "When");
    let restored = edit(&Stream::from_json(&remedied.to_json()).unwrap(), json!({"removeFormula": "When"}));
    assert_eq!(restored.field("placed"), original.field("placed"));
    assert_eq!(formulas(&restored), [("Day", "sourceField['placed']")]);
}

#[test]
fn what_could_not_be_checked_or_saved_is_refused() {
    let stream = orders(&[("A", "region"), ("B", "UPPER(A)")]);
    let formula = |previous: Option<&str>, field: Value| json!({"formula": {"previous": previous, "field": field}});
    let currency_key = Stream { primary_key: Some("amount".into()), ..stream.clone() };
    for (edit, reason) in [
        (json!({"primaryKey": "paid"}), "no boolean or currency field"),
        (json!({"replace": currency_key}), "no boolean or currency field"),
        (json!({"column": {"name": "id", "type": "boolean"}}), "no boolean or currency field"),
        (
            json!({"formula": {"field": {"name": "F", "type": "boolean", "formula": "true"}, "asKey": true}}),
            "no boolean",
        ),
        (json!({"column": {"name": "placed", "type": "date", "format": "qq"}}), "The pattern “qq”"),
        (json!({"column": {"name": "placed", "type": "date", "format": "dd/mm/yyyy"}}), "Use “dd/MM/yyyy”"),
        (json!({"column": {"name": "A"}}), "not a column"),
        (json!({"category": "engagement"}), "needs an event time"),
        (json!({"engagement": "region"}), "must be a datetime or a date"),
        (formula(Some("A"), json!({"name": "A", "formula": "B"})), "its own result"),
        (formula(Some("A"), json!({"name": "Z", "formula": "LOWER(A)"})), "its own result"),
        (formula(Some("A"), json!({"name": "B", "formula": "id"})), "Another field has the label"),
        (formula(None, json!({"name": "id", "formula": "region"})), "Another field has the label"),
        (formula(None, json!({"name": "F", "formula": "nowhere"})), "No field is named"),
        (formula(None, json!({"name": "F", "formula": "UPPER("})), "cannot be used"),
        (json!({"removeFormula": "id"}), "No formula field"),
        (json!({"removeRewrite": 0}), "no such rewrite"),
    ] {
        let message = try_edit(&stream, edit.clone()).unwrap_err().to_string();
        assert!(message.contains(reason), "{edit}: {message}");
    }
}

#[test]
fn a_stream_that_came_with_a_fault_can_still_be_edited() {
    let stream = orders(&[("Sound", "SOUNDEX(region)")]);
    assert_eq!(edit(&stream, json!({"refresh": "full"})).refresh, Some(Refresh::Full));
    assert_eq!(edit(&stream, json!({"removeFormula": "Sound"})), orders(&[]));
}

#[test]
fn trying_keys_leaves_one_behind() {
    let mut stream = orders(&[]);
    for formula in ["CONCAT(id, region)", "CONCAT(id, placed)", "CONCAT(region, placed)"] {
        let mut tried = stream.clone();
        let label = tried.add_formula("Key", FieldType::Text, formula.into(), &[]);
        tried.set_key(label);
        stream = edit(&stream, json!({"replace": tried}));
        assert_eq!((formulas(&stream), stream.primary_key.as_deref()), (vec![("Key", formula)], Some("Key")));
    }
    let edited = try_edit(&stream, json!({"primaryKey": "id"})).unwrap();
    assert_eq!((edited.stream, edited.side_effects.len()), (orders(&[]), 1));
}

#[test]
fn a_former_key_stays_if_it_was_named_or_is_read() {
    for kept in [&[("Order code", "UPPER(id)")][..], &[("Key", "UPPER(id)"), ("Short", "LEFT(Key, 2)")]] {
        let mut stream = orders(kept);
        stream.set_key(kept[0].0);
        assert_eq!(edit(&stream, json!({"primaryKey": "id"})), orders(kept));
    }
}

#[test]
fn the_limit_on_erasure_is_read_from_text() {
    let limited = edit(&orders(&[]), json!({"maxErased": " 25% "}));
    assert_eq!(serde_json::to_value(&limited).unwrap()["limits"], json!({"maxErased": "25%"}));
    assert!(try_edit(&limited, json!({"maxErased": "most"})).is_err());
    assert_eq!(edit(&limited, json!({"maxErased": null})), orders(&[]));
}

#[test]
fn a_check_follows_the_fields_that_it_reads() {
    let check = json!({"name": " Has an area ", "formula": "Area != ''"});
    let stream = edit(&orders(&[("Area", "UPPER(region)")]), json!({"check": {"check": check}}));
    assert!(try_edit(&stream, json!({"check": {"check": check}})).unwrap_err().to_string().contains("Another check"));
    let unknown = json!({"index": 0, "check": {"name": "Typo", "formula": "nowhere != ''"}});
    assert!(try_edit(&stream, json!({"check": unknown})).unwrap_err().to_string().contains("No field is named"));

    let field = json!({"name": "Zone", "formula": "UPPER(region)"});
    let renamed = edit(&stream, json!({"formula": {"previous": "Area", "field": field}}));
    assert_eq!(renamed.checks[0].formula, "formulaField['Zone__c'] != ''");
    let removed = try_edit(&renamed, json!({"removeFormula": "Zone"})).unwrap();
    assert_eq!(removed.stream, orders(&[]));
    assert_eq!(removed.side_effects, ["“Has an area” needs “Zone”, so it is removed too."]);
}

#[test]
fn an_expectation_moves_with_a_remedy_and_leaves_no_trace_when_removed() {
    let expecting = edit(&orders(&[]), json!({"expect": {"field": "amount", "expect": {"min": "0"}}}));
    let mut remedied = expecting.clone();
    let label = remedied.replace_with_formula("amount", "TRIM(amount)".into(), &columns());
    assert_eq!(remedied.field(&label).unwrap().expect, expecting.field("amount").unwrap().expect);
    assert_eq!(edit(&remedied, json!({"removeFormula": label})), expecting);

    let sparse = edit(&Stream::default(), json!({"expect": {"field": "region", "expect": {"filled": true}}}));
    assert_eq!(edit(&sparse, json!({"expect": {"field": "region", "expect": {}}})), Stream::default());
}
