//! Random records in every form, against serde_json's own reading of them.

use proptest::prelude::*;

use super::*;

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        4 => any::<i32>().prop_map(Value::from),
        4 => "[a\"',{}\\[\\]\\\\~|\n é😀]{0,6}".prop_map(Value::from),
        1 => any::<bool>().prop_map(Value::from),
        1 => Just(Value::Null),
        1 => Just(json!([{ "data": [] }, "},{\""])),
    ]
}

/// Records with distinct keys, most of which have a text `s` and a number `n`.
fn records() -> impl Strategy<Value = Vec<Value>> {
    let field = |usual: Value| prop::option::weighted(0.95, prop_oneof![4 => Just(usual), 1 => value()]);
    prop::collection::vec((field(json!("x")), field(json!(1))), 2..90).prop_map(|fields| {
        let record = |(id, (s, n))| {
            let members = [("id", Some(json!(format!("k{id}")))), ("s", s), ("n", n)];
            Value::from_iter(members.into_iter().filter_map(|(key, value)| Some((key, value?))))
        };
        fields.into_iter().enumerate().map(record).collect()
    })
}

fn written(records: &[Value], form: usize, is_pretty: bool) -> String {
    let documents = match form {
        0 => vec![json!({ "data": records })],
        1 => records.chunks(7).map(|data| json!({ "data": data })).collect(),
        2 => vec![json!(records)],
        _ => records.to_vec(),
    };
    documents.iter().map(|value| if is_pretty { format!("{value:#}\n") } else { format!("{value}\n") }).collect()
}

fn records_in(text: &str) -> Vec<Value> {
    let documents = serde_json::Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap);
    documents.flat_map(|value| value.get("data").unwrap_or(&value).as_array().cloned().unwrap_or(vec![value])).collect()
}

fn is_taken(record: &Value) -> bool {
    let fits = |key, test: fn(&Value) -> bool| record.get(key).is_some_and(|it| it.is_null() || it == "" || test(it));
    fits("s", Value::is_string) && fits("n", Value::is_number)
}

fn check_records(inputs: &[Input]) -> rowcall::Result<CheckResult> {
    let fields = json!([{ "name": "id" }, { "name": "s" }, { "name": "n", "type": "number" }]);
    Ok(try_batch(inputs, &streaming(json!({ "fields": fields })))?.original)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn outcomes_values_and_the_ready_file_agree(records in records(), form in 0..4usize, is_pretty: bool) {
        let checked = check_records(&open(written(&records, form, is_pretty))).unwrap();
        let stored = Vec::from_iter((0..records.len() as u32).map(|row| checked.outcome(row).is_stored()));
        prop_assert_eq!(stored, Vec::from_iter(records.iter().map(is_taken)));

        let names = checked.column_names();
        for (record, cells) in records.iter().zip(cells(&checked)).filter(|(record, _)| is_taken(record)) {
            let text = |value: &Value| value.as_number().map_or(value.as_str().unwrap_or("").into(), |n| n.to_string());
            prop_assert_eq!(cells, Vec::from_iter(names.iter().map(|name| text(&record[name]))).join("|"));
        }
        let taken = Vec::from_iter(records.into_iter().filter(is_taken));
        if !taken.is_empty() {
            prop_assert_eq!(records_in(&ready_json(&checked)), taken);
        }
    }

    #[test]
    fn text_that_serde_json_refuses_never_passes(
        records in records(),
        (form, is_pretty) in (0..4usize, any::<bool>()),
        (at, cut, inserted) in (any::<prop::sample::Index>(), 0..3usize, "[\",:{}\\[\\]x\n]?"),
    ) {
        let records = Vec::from_iter(records.into_iter().filter(is_taken).take(4));
        let mut characters = Vec::from_iter(written(&records, form, is_pretty).chars().chain(['\n']));
        let at = at.index(characters.len());
        characters.splice(at..if cut == 2 { characters.len() } else { at + cut }, inserted.chars());
        let text = String::from_iter(characters);
        let is_valid = serde_json::Deserializer::from_str(&text).into_iter::<Value>().all(|value| value.is_ok());
        if let Ok(checked) = try_open("in.json", &text).and_then(|inputs| check_records(&inputs)) {
            prop_assert!(is_valid || !rowcall::report::Report::new(&checked).overview().passes, "{}", text);
        }
    }
}
