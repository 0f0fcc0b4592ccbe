//! The ready file, read back by the crate's own record reader.

use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::{Downloads, ReadyOptions, RowChange, RowEditor, RowPlace};
use rowcall::unpack::Limits;

use crate::support::{Values::*, *};
use crate::values::every_layout;

fn reader(file: &[u8]) -> impl FileReader + use<> {
    SerializedFileReader::new(bytes::Bytes::copy_from_slice(file)).unwrap()
}

fn records(file: &[u8]) -> Vec<String> {
    reader(file).get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect()
}

fn ids(ids: &[&str]) -> Vec<u8> {
    file("required binary id (STRING);", [texts(ids)])
}

#[test]
fn it_holds_exactly_the_kept_rows_in_every_layout() {
    for file in every_layout(1_500) {
        // Every third `n` is null.
        let ready = try_ready(&check(&file, json!({ "primaryKey": "n" }))).unwrap();
        let kept = records(&file).into_iter().enumerate().filter(|(row, _)| row % 3 > 0).map(|(_, record)| record);
        assert!(records(&ready) == Vec::from_iter(kept));
    }
}

#[test]
fn schema_metadata_nulls_and_nested_values_are_kept() {
    let fields = "optional binary id (STRING) = 7; optional binary note (STRING); \
                  optional group tags (LIST) { repeated group list { optional int32 element; } }";
    // [1, null], null, [], [2, 3]
    let tags = Leaf {
        values: I32(vec![1, 2, 3]),
        definitions: Some(vec![3, 2, 0, 1, 3, 3]),
        repetitions: Some(vec![0, 1, 0, 0, 0, 1]),
    };
    let group = |ids| vec![optional_texts(ids), optional_texts(&[Some(""), None, None, Some("x")]), tags.clone()];
    let groups =
        [group(&[Some("a"), Some("b"), Some("c"), None]), group(&[None; 4]), group(&[None, None, None, Some("d")])];
    let owner = Some(vec![KeyValue::new("owner".into(), "sales".to_owned())]);
    let file = file_with(fields, WriterProperties::builder().set_key_value_metadata(owner.clone()), &groups);

    let ready = try_ready(&check(&file, json!({}))).unwrap();
    assert_eq!(records(&ready), [0, 1, 2, 11].map(|row| records(&file)[row].clone()));
    let [before, after] = [&file, &ready].map(|file| reader(file).metadata().file_metadata().clone());
    assert_eq!((after.schema(), after.key_value_metadata()), (before.schema(), owner.as_ref()));
}

#[test]
fn rows_can_be_left_out_by_hand_and_by_a_rewrite() {
    let (file, stream) = (ids(&["a", "b", "b", "c"]), stream(json!({ "rewrites": [{ "do": "drop-copies" }] })));
    let mut editor = block_on(RowEditor::of(&try_check(&[open(&file)], &stream).unwrap().original)).unwrap();
    block_on(editor.change(RowPlace { file: 0, row: 1, offset: "\"id\"\n".len() as u64 }, &RowChange::LeaveOut))
        .unwrap();
    let edited = open(&file).with_edits(editor.finish().remove(0)).unwrap();
    assert_eq!(text(&try_ready(&try_check(&[edited], &stream).unwrap()).unwrap()), "\"id\"\nb\nc\n");
}

#[test]
fn files_of_one_schema_become_one_file() {
    let named = |name, file: Vec<u8>| try_open(name, &file, &Limits::default()).unwrap();
    let first = named("a.snappy.parquet", ids(&["a", "b"]));
    let checked = try_check(&[first.clone(), named("b.parquet", ids(&["", "c"]))], &stream(json!({}))).unwrap();
    assert_eq!(text(&try_ready(&checked).unwrap()), "\"id\"\na\nb\nc\n");
    let terms = block_on(Downloads::new(checked.latest()).ready_terms(ReadyOptions::default(), &NoProgress)).unwrap();
    assert_eq!((terms.ready_name.as_str(), terms.blockers.len()), ("a-ready.parquet", 0));

    let numbers = named("b.parquet", file("required int32 id;", [I32(vec![1]).into()]));
    let refusal = try_ready(&try_check(&[first, numbers], &stream(json!({}))).unwrap()).unwrap_err().to_string();
    assert!(refusal.starts_with("a.snappy.parquet and b.parquet are in different partitions, or differ"), "{refusal}");
}

fn described(name: &str, pairs: &[(&str, &str)]) -> Input {
    let pairs = pairs.iter().map(|&(key, value)| KeyValue::new(key.into(), value.to_owned())).collect();
    let properties = WriterProperties::builder().set_key_value_metadata(Some(pairs));
    let file = file_with("required binary id (STRING);", properties, &[vec![texts(&[name])]]);
    try_open(name, &file, &Limits::default()).unwrap()
}

#[test]
fn joined_files_keep_only_the_metadata_that_they_share() {
    let join = |types: [&str; 2]| {
        let pandas = types.map(|name| json!({ "columns": [{ "numpy_type": name }] }).to_string());
        let inputs = [0, 1].map(|n| described(["a", "b"][n], &[("pandas", &pandas[n]), ("owner", "sales")]));
        try_ready(&try_check(&inputs, &stream(json!({}))).unwrap())
    };
    let ready = reader(&join(["int8", "int16"]).unwrap());
    assert_eq!(
        ready.metadata().file_metadata().key_value_metadata().unwrap(),
        &[KeyValue::new("owner".into(), "sales".to_owned())]
    );
    assert!(join(["timedelta64[s]", "timedelta64[ns]"]).unwrap_err().to_string().contains("units"));
}

#[test]
fn partitions_are_named_and_not_joined() {
    let at = |path: &str| try_open(path, &ids(&[path]), &Limits::default()).unwrap();
    let join = |paths: [&str; 2]| try_ready(&try_check(&paths.map(at), &stream(json!({}))).unwrap());
    assert!(join(["out/region=EU/a.parquet", "out/region=EU/b.parquet"]).is_ok());
    let refusal = join(["out/region=EU/a.parquet", "out/region=US/b.parquet"]).unwrap_err().to_string();
    assert!(
        refusal.starts_with("region=EU/a.parquet and region=US/b.parquet are in different partitions"),
        "{refusal}"
    );
    assert!(join(["EU/a.parquet", "US/a.parquet"]).is_err());
}

#[test]
fn a_problem_file_is_checked_but_not_written_back() {
    let (file, mut problems) = (ids(&["a", " "]), Vec::new());
    let checked = check(&file, json!({}));
    block_on(Downloads::new(checked.latest()).write_problems(ReadyOptions::default(), &mut problems, &NoProgress))
        .unwrap();
    let corrected = String::from_utf8(problems).unwrap().replace("\n ,", "\nb,");
    let again =
        try_check(&[open(&file), Input::plain("problems.csv", Memory::new(corrected))], &stream(json!({}))).unwrap();
    assert_eq!((again.original.summary().records, again.original.summary().loads), (2, 2));
    assert!(try_ready(&again).unwrap_err().to_string().contains("cannot be written back"));
}
