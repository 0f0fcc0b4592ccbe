//! The forms in which a query's result can leave Data 360.

use rowcall::calibrate::{calibrate, kit};
use rowcall::check::Job;
use rowcall::compare::{Actual, compare};
use rowcall::read::NoProgress;

use crate::org::Org;
use crate::support::*;

const AGREES: &str = "The load agrees with the prediction: 2 problem records predicted and seen";
const NAMES: [&str; 2] = ["error_code__c", "error_row__c"];
const ROWS: [[&str; 2]; 2] = [
    ["DUPLICATE_ROW", r#"{"id__c":"1","v__c":"a, \"b\""}"#],
    ["NOT_NULL_CONSTRAINT_VIOLATION", r#"{"id__c":null,"v__c":""}"#],
];

/// The headline of the comparison with `result`, or why that is refused.
fn outcome(result: impl ToString) -> String {
    let inputs = [input("in.csv", "id,v\n1,\"a, \"\"b\"\"\"\n1,c\n,\n")];
    let job = Job { inputs: &inputs, stream: &stream(json!({})), earlier: &[], now: now() };
    let actual = Actual { exports: &[input("result", result.to_string())], ..Actual::default() };
    block_on(compare(job, actual, &NoProgress)).map_or_else(|error| error.to_string(), |it| it.report.headline)
}

fn places() -> Value {
    json!({ "error_row__c": { "placeInOrder": 0 }, "error_code__c": { "placeInOrder": 1 } })
}

#[test]
fn each_version_of_the_query_apis_reply_is_read() {
    let (columns, swapped) = (NAMES.map(|name| json!({ "name": name })), ROWS.map(|[code, row]| [row, code]));
    let replies = [
        json!({ "data": ROWS.map(|[code, row]| json!({ NAMES[0]: code, NAMES[1]: row })), "metadata": places() }),
        json!({ "data": swapped, "metadata": places(), "done": true }),
        json!({ "data": swapped.map(|row| json!({ "rowData": row })), "metadata": places() }),
        json!({ "data": ROWS, "metadata": columns, "status": { "completionStatus": "ResultsProduced", "rowCount": 2 } }),
        json!({ "data": ROWS, "metadata": { "columns": columns } }),
    ];
    for reply in replies {
        assert_eq!(outcome(format!("\u{feff}\n{reply:#}")), AGREES, "{reply}");
    }
}

#[test]
fn a_reply_must_hold_the_whole_result() {
    let first = json!({ "data": [[ROWS[0][1], ROWS[0][0]]], "metadata": places(), "done": false });
    let second = json!({ "data": [[ROWS[1][1], ROWS[1][0]]], "done": true });
    assert_eq!(outcome(format!("{first}\n{second}")), AGREES);
    let columns = NAMES.map(|name| json!({ "name": name }));
    for (reply, words) in [
        (first.to_string(), "only the first 1 row"),
        (
            json!({ "data": ROWS, "metadata": columns, "status": { "rowCount": 3 } }).to_string(),
            "only the first 2 rows",
        ),
        (format!("{first}{}", json!({ "data": ROWS, "metadata": columns })), "different queries"),
        (json!({ "data": [["DUPLICATE_ROW"]], "metadata": columns }).to_string(), "row 1 does not fit"),
        (
            json!({ "data": [], "metadata": columns, "status": { "completionStatus": "Running", "rowCount": 0 } })
                .to_string(),
            "had not finished",
        ),
        (second.to_string(), "no “metadata”"),
        (first.to_string()[..40].into(), "not a reply of the Query API"),
    ] {
        assert_says(&outcome(reply), &[words]);
    }
}

#[test]
fn rows_copied_from_a_screen_or_a_spreadsheet_are_read() {
    let copied = |cell: fn(&str) -> String| {
        let rows = ROWS.map(|[code, row]| format!("{code}\t{}", cell(row)));
        format!("{}\r\n{}", NAMES.join("\t"), rows.join("\r\n"))
    };
    assert_eq!(outcome(copied(str::to_owned)), AGREES);
    assert_eq!(outcome(copied(|row| format!("\"{}\"", row.replace('"', "\"\"")))), AGREES);
    assert_says(&outcome("error_code__c\terror_row__c\ta\nDUPLICATE_ROW\t{}"), &["row 2 has 2 values", "header has 3"]);
}

#[test]
fn the_kit_reads_the_same_from_each_form() {
    let mut org = Org::new(&json!({ "duplicates": "keep-first" }), &[]);
    kit().files[..2].iter().for_each(|file| _ = org.load(file.name, &file.text));
    let read =
        |lake: String| block_on(calibrate(&[input("lake", lake), input("log", org.log_export())])).unwrap().summary;
    let rows = org.lake_rows();
    let columns = Vec::from_iter(rows[0].iter().map(|name| json!({ "name": name })));
    let copied = Vec::from_iter(rows.iter().map(|row| row.join("\t"))).join("\n");
    assert!(copied.contains("one\ntwo"));
    assert_says(&read(org.lake_export()), &["40 held, 1 switched"]);
    assert_eq!(read(json!({ "data": rows[1..], "metadata": columns }).to_string()), read(org.lake_export()));
    assert_eq!(read(copied.replace("true\t\t", "true\tnull\t")), read(org.lake_export()));
    assert_eq!(read(copied), read(org.lake_export()));
}
