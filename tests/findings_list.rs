//! The list of findings for the source's owner.
#![cfg(feature = "extras")]

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use pollster::block_on;
use rowcall::check::{Job, check};
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::{FindingsList, ListFormat, MAX_WORKBOOK_FINDINGS};
use rowcall::value::Instant;
use serde_json::{Value, json};

fn list(file: &str, mut stream: Value, format: ListFormat) -> Result<Vec<u8>, String> {
    stream["version"] = 1.into();
    let (inputs, stream) = ([Input::plain("in.csv", Memory::new(file))], serde_json::from_value(stream).unwrap());
    let job = Job { inputs: &inputs, stream: &stream, earlier: &[], now: Instant::from_millis(0) };
    let (check, mut out) = (block_on(check(job, &NoProgress)).unwrap(), Vec::new());
    block_on(FindingsList::new(&check.original).write(format, &mut out, &NoProgress))
        .map_err(|error| error.to_string())?;
    Ok(out)
}

/// The cells below the workbook's header. Each must be text, but for the row's number.
fn cells(file: &str, stream: Value) -> Vec<Vec<String>> {
    let mut workbook = Xlsx::new(Cursor::new(list(file, stream, ListFormat::Xlsx).unwrap())).unwrap();
    assert!(workbook.worksheet_formula("Findings").unwrap().is_empty());
    let text = |(column, cell): (usize, &Data)| {
        assert!(column == 1 || matches!(cell, Data::String(_) | Data::Empty), "{cell:?}");
        cell.to_string()
    };
    let sheet = workbook.worksheet_range("Findings").unwrap();
    sheet.rows().skip(1).map(|row| row.iter().enumerate().map(text).collect()).collect()
}

/// Every column but the file and the sentence that says what is wrong.
fn brief(lines: &[Vec<String>]) -> Vec<String> {
    lines.iter().map(|line| [&line[1..5], &line[6..]].concat().join(" | ")).collect()
}

#[test]
fn each_fault_is_one_line_with_its_record() {
    let stream = json!({"primaryKey": "no", "fields": [
        {"name": "placed", "type": "date", "format": "dd.MM.yyyy", "required": true}, {"name": "paid", "type": "boolean"}
    ]});
    let lines = cells("no,placed,paid\nA,05.01.2026,true\nB,soon,Y\nC,06.01.2026,N\n,07.01.2026,true\n", stream);
    let wanted = [
        "3 | B | placed | soon | A real date, written like 31.01.2026. | The row does not load",
        "3 | B | paid | Y | The word true or false. | The row does not load",
        "4 | C | paid | N | The word true or false. | The row loads with a value missing",
        "5 |  | no |  | A value in every row. | The row does not load",
    ];
    assert_eq!(brief(&lines), wanted);
    assert!(lines[0][0] == "in.csv" && lines[0][5].contains("“soon”"), "{:?}", lines[0]);
}

#[test]
fn fields_go_by_the_files_own_headers() {
    let key = "CONCAT(sourceField['shop'], '-', sourceField['no'])";
    let lines =
        cells("Shop,no\nEU,7\nEU,7\nUS,7\n", json!({"primaryKey": "Key", "fields": [{"name": "Key", "formula": key}]}));
    assert_eq!((&lines[0][1][..], &lines[0][7][..]), ("", "The file cannot be uploaded as it is"));
    let shared = "Shop: EU, no: 7 | Shop, no | Shop: EU, no: 7 | One row for each key.";
    assert_eq!(
        brief(&lines[1..]),
        [format!("2 | {shared} | The row does not load"), format!("3 | {shared} | The row loads")]
    );
}

#[test]
fn the_streams_set_up_is_no_finding_for_the_owner() {
    assert_eq!(cells("a,b\n1,2\n1,2\n", json!({})), Vec::<Vec<String>>::new());
}

#[test]
fn values_stay_text() {
    let stream = json!({"primaryKey": "id", "fields": [{"name": "=n", "type": "number"}]});
    let long = "😀".repeat(20_000);
    let file = format!("id;=n\n007;=1+1\n2;_x0041_\n3;{long}\n");
    let lines = cells(&file, stream.clone());
    assert_eq!(lines[0][2..5], ["007", "=n", "=1+1"]);
    assert_eq!([&lines[1][4], &lines[2][4]], ["_x0041_", &("😀".repeat(16_383) + "…")]);

    let csv = String::from_utf8(list(&file, stream, ListFormat::Csv).unwrap()).unwrap();
    assert!(csv.starts_with(
        "\u{feff}File;Row;Key;Column;Value;What is wrong;What is expected;Effect\r\nin.csv;2;'007;'=n;'=1+1;"
    ));
    assert!(csv.contains(&long));
}

#[test]
fn a_workbook_that_would_be_too_long_is_refused() {
    let file = format!("id,v\n{}", ",a\n".repeat(MAX_WORKBOOK_FINDINGS + 1));
    assert!(
        list(&file, json!({"primaryKey": "id"}), ListFormat::Xlsx).unwrap_err().contains("at most 250,000 findings")
    );
}

#[test]
fn the_streams_own_rules_say_what_they_expect() {
    let stream = json!({"primaryKey": "id", "fields": [{"name": "age", "type": "number", "expect": {"min": "0", "max": "120"}}]});
    assert_eq!(
        brief(&cells("id,age\n1,30\n2,300\n", stream)),
        ["3 | 2 | age | 300 | At least 0. At most 120. | The row loads"]
    );
}
