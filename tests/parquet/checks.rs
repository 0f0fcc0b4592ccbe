//! What a typed file changes about a check.

use rowcall::advise::{How, KeyFinder, Remedies};
use rowcall::check::{Check, Rule};
use rowcall::read::{Input, Memory, NoProgress, needs_unpacking};
use rowcall::report::{Report, RowChange, RowEditor, RowPlace, write_json};
use rowcall::stream::{Connector, infer};
use rowcall::value::FieldType;

use crate::support::{Values::*, *};

/// The ids of the rules that fire, on the file or on any row.
fn rules(check: &Check) -> Vec<&'static str> {
    let overview = Report::new(&check.original).overview();
    let rules = overview.notices.iter().map(|notice| notice.rule).chain(overview.causes.iter().map(|cause| cause.rule));
    rules.map(|rule| rule.info().id).collect()
}

fn with_ids(field: &str, ids: &[&str], values: impl Into<Leaf>) -> Vec<u8> {
    file(&format!("required binary id (STRING); {field};"), [texts(ids), values.into()])
}

#[test]
fn types_come_from_the_schema_and_are_no_guess() {
    let file = file(
        "required int64 id; required binary amount (STRING); required int32 day (DATE);",
        [I64(vec![1, 2]).into(), texts(&["1.5", "2.5"]), I32(vec![0, 1]).into()],
    );
    let stream = block_on(infer(&[open(&file)], &Default::default(), &NoProgress)).unwrap();
    let fields = Vec::from_iter(stream.fields.iter().map(|field| (field.kind, field.guessed, field.format.is_some())));
    assert_eq!(fields, [FieldType::Number, FieldType::Text, FieldType::Date].map(|kind| (kind, false, false)));
    assert_eq!((stream.connector, stream.primary_key.as_deref()), (Connector::CloudStorage, Some("id")));
    assert_eq!(rules(&try_check(&[open(&file)], &stream).unwrap()), [""; 0]);
}

#[test]
fn a_pattern_applies_to_strings_and_not_to_typed_dates() {
    let settings = json!({
        "fields": [{ "name": "v", "type": "date", "format": "MM/dd/yyyy" }],
        "assume": { "dateFallback": "none" },
    });
    assert_eq!(rules(&check(&with_ids("required int32 v (DATE)", &["a"], I32(vec![1])), settings.clone())), [""; 0]);
    assert_eq!(
        rules(&check(&with_ids("required binary v (STRING)", &["a"], texts(&["1970-01-02"])), settings)),
        ["bad-date"]
    );
}

#[test]
fn values_that_data_360_cannot_hold_fail() {
    let typed = |kind| json!({ "fields": [{ "name": "v", "type": kind }] });
    let floats = with_ids("required double v", &["a", "b", "c", "d"], F64(vec![f64::NAN, f64::INFINITY, 1e20, 1e-30]));
    assert_eq!(check(&floats, typed("number")).original.summary().partial, 3);
    let days = with_ids("required int32 v (DATE)", &["a", "b"], I32(vec![2_932_897, 2_932_896]));
    assert_eq!(check(&days, typed("date")).original.summary().partial, 1);
    let times = |is_utc| with_ids(&format!("required int64 v (TIMESTAMP(NANOS,{is_utc}))"), &["a"], I64(vec![1]));
    assert_eq!(rules(&check(&times(false), typed("datetime"))), ["zoneless-times"]);
    assert_eq!(rules(&check(&times(true), typed("datetime"))), [""; 0]);
}

#[test]
fn the_rules_of_delimited_text_do_not_apply() {
    let file = file(
        "required binary id (STRING); required binary note (STRING); required int32 n (DECIMAL(9,3));",
        [
            texts(&["a", "b", "id", "Total"]),
            texts(&["two\nlines", "1,50", "note", ""]),
            I32(vec![1200, 1000, 0, 2200]).into(),
        ],
    );
    let fields = json!([{ "name": "n", "type": "number" }]);
    let reading = json!({ "delimiter": ";", "headerRow": 3, "encoding": "windows-1252" });
    let checked = check(&file, json!({ "fields": fields, "file": reading }));
    assert_eq!((rules(&checked), checked.original.summary().loads), (vec![], 4));

    let as_csv =
        try_check(&[Input::plain("in.csv", Memory::new(text(&file)))], &stream(json!({ "fields": fields }))).unwrap();
    assert!(["multiline-value", "total-row"].iter().all(|rule| rules(&as_csv).contains(rule)), "{:?}", rules(&as_csv));
}

#[test]
fn the_first_record_is_row_one() {
    let file = with_ids("required binary v (STRING)", &["", "a", ""], texts(&["x\ny", "z", "z"]));
    let mut json = Vec::new();
    block_on(write_json(&check(&file, json!({})), &mut json, &NoProgress)).unwrap();
    let report: Value = serde_json::from_slice(&json).unwrap();
    let places = report["rows"].as_array().unwrap().iter().map(|row| json!([row["row"], row["line"]]));
    assert_eq!(Value::from_iter(places), json!([[1, 1], [3, 3]]));
}

#[test]
fn only_cloud_storage_is_known_to_take_parquet() {
    let file = with_ids("required int32 v", &["a"], I32(vec![1]));
    for (connector, is_blocked) in
        [("file-upload", true), ("bulk-api", true), ("streaming-api", true), ("cloud-storage", false)]
    {
        assert_eq!(
            rules(&check(&file, json!({ "connector": connector }))) == ["connector-limit"],
            is_blocked,
            "{connector}"
        );
    }
}

#[test]
fn nested_columns_are_named_once_and_passed_over() {
    let list = Leaf { values: I32(vec![7]), definitions: Some(vec![1]), repetitions: Some(vec![0]) };
    let file = file(
        "required group at { required int32 x; required int32 y; } required binary id (STRING); repeated int32 tags;",
        [I32(vec![1]).into(), I32(vec![2]).into(), texts(&["a"]), list],
    );
    assert_eq!(open(&file).packing.typed.unwrap().nested, ["at", "tags"]);
    let checked = check(&file, json!({}));
    assert_eq!((rules(&checked), checked.original.column_names()), (vec!["nested-column"; 2], vec!["id".into()]));
}

#[test]
fn no_rows_and_repeated_names_are_blockers() {
    let empty = file_with("required binary id (STRING);", Default::default(), &[]);
    assert_eq!(rules(&check(&empty, json!({}))), ["no-records"]);
    assert_eq!(rules(&check(&with_ids("required int32 id", &["a"], I32(vec![1])), json!({}))), ["duplicate-header"]);
}

#[test]
fn nothing_that_changes_a_value_is_offered_or_taken() {
    let file = with_ids("required binary v (STRING)", &[" a", "b"], texts(&["1,5", "2,5"]));
    let checked = check(&file, json!({ "fields": [{ "name": "v", "type": "number" }] })).original;
    let remedies = block_on(Remedies::new(&checked).find(Rule::PaddedValue, Some("id"), &NoProgress)).unwrap();
    assert_eq!(Vec::from_iter(remedies.iter().map(|remedy| remedy.how)), [How::Formula]);
    let keys = block_on(KeyFinder::new(&checked).find_keys(&NoProgress)).unwrap().candidates;
    assert!(!keys.is_empty() && keys.iter().all(|key| key.rewrites.is_empty()));

    let trims = stream(json!({ "rewrites": [{ "do": "trim", "field": "id" }] }));
    let refusal = try_check(&[open(&file)], &trims).err().unwrap().to_string();
    assert!(refusal.contains("Parquet") && refusal.contains("Strip the spaces around “id”"), "{refusal}");

    let place = RowPlace { file: 0, row: 1, offset: "\"id\",\"v\"\n".len() as u64 };
    let mut editor = block_on(RowEditor::of(&checked)).unwrap();
    for change in [RowChange::Cell { column: "id".into(), value: "a".into() }, RowChange::Line("a,1".into())] {
        assert!(block_on(editor.change(place, &change)).unwrap_err().to_string().contains("Parquet"));
    }
}

#[test]
fn rows_that_may_differ_in_a_nested_column_are_no_copies() {
    let offers = |file: Vec<u8>| {
        let checked = check(&file, json!({})).original;
        block_on(Remedies::new(&checked).find(Rule::DuplicateKey, Some("id"), &NoProgress)).unwrap().len()
    };
    assert_eq!(offers(with_ids("required int32 v", &["a", "a"], I32(vec![1, 1]))), 1);
    let lists = Leaf { values: I32(vec![1, 2]), definitions: Some(vec![1, 1]), repetitions: Some(vec![0, 0]) };
    assert_eq!(offers(with_ids("repeated int32 v", &["a", "a"], lists)), 0);
}

#[test]
fn a_pattern_cannot_serve_typed_dates_and_strings_at_once() {
    let files = [
        with_ids("required int32 v (DATE)", &["a"], I32(vec![1])),
        with_ids("required binary v (STRING)", &["b"], texts(&["01/02/2026"])),
    ];
    let stream = stream(json!({ "fields": [{ "name": "v", "type": "date", "format": "dd/MM/yyyy" }] }));
    let refusal = try_check(&files.map(|file| open(&file)), &stream).err().unwrap().to_string();
    assert!(refusal.contains("typed dates in only one"), "{refusal}");
}

#[test]
fn formats_do_not_mix_in_a_batch() {
    let inputs =
        [open(&with_ids("required int32 v", &["a"], I32(vec![1]))), Input::plain("b.csv", Memory::new("id,v\nb,2\n"))];
    let refusal = try_check(&inputs, &stream(json!({}))).err().unwrap().to_string();
    assert!(refusal.starts_with("in.parquet is Parquet and b.csv is CSV"), "{refusal}");
}

#[test]
fn a_header_that_starts_like_parquet_is_text() {
    assert!(!needs_unpacking(b"PARENT_ID,NAME\n", None) && !needs_unpacking(b"PAR1,PAR2\n", None));
}
