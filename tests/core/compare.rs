//! The prediction against a real load's counts and problem records.

use proptest::prelude::*;
use rowcall::check::Job;
use rowcall::compare::{Actual, Comparison, Counts, Side, compare, queries};
use rowcall::read::NoProgress;
use rowcall::stream::Stream;
use rowcall::value::Instant;

use crate::org::{COLUMNS, Org, combinations, csv_line};
use crate::support::*;

const DUPLICATE: &str = "DUPLICATE_ROW";
const NULL: &str = "NOT_NULL_CONSTRAINT_VIOLATION";
const TRANSFORM: &str = "TRANSFORM_EVALUATION_ERROR";
const UNHANDLED: &str = "UNHANDLED_ERROR";
const HEADER: &str = "error_code__c,error_row__c,error_context__c,error_timestamp__c\n";

fn record(code: &str, row: &str, (job, file, day): (&str, &str, u8)) -> String {
    let context = json!({ "dataStreamJobId": job, "sourceFile": file }).to_string();
    csv_line([code, row, &context, &format!("2027-01-{day:02}T09:00:00.000Z")])
}

/// An export of one run.
fn export(records: &[(&str, Value)]) -> String {
    let lines = records.iter().map(|(code, row)| record(code, &row.to_string(), ("j", "in.csv", 10)));
    HEADER.to_owned() + &lines.collect::<String>()
}

fn try_compare(file: &str, stream: &Stream, export: Option<&str>, actual: Actual) -> rowcall::Result<Comparison> {
    let (inputs, export) = ([input("in.csv", file)], export.map(|text| input("pr.csv", text)));
    let job = Job { inputs: &inputs, stream, earlier: &[], now: now() };
    block_on(compare(job, Actual { exports: export.as_slice(), ..actual }, &NoProgress))
}

fn against(file: &str, stream: &Stream, export: &str) -> Comparison {
    try_compare(file, stream, Some(export), Actual::default()).unwrap()
}

fn counted([processed, added, problem_records]: [u64; 3]) -> Actual<'static> {
    let counts = Counts { processed: Some(processed), added: Some(added), problem_records: Some(problem_records) };
    Actual { counts, ..Actual::default() }
}

/// The file's rows in each list: both, predicted only and seen only. Zero is no row.
fn lists(comparison: &Comparison) -> [Vec<u64>; 3] {
    [Side::Both, Side::PredictedOnly, Side::SeenOnly].map(|side| {
        let entries = block_on(comparison.entries(side, None, 0..usize::MAX)).unwrap();
        entries.into_iter().map(|entry| entry.row.unwrap_or(0)).collect()
    })
}

fn switches(comparison: &Comparison) -> Vec<String> {
    let explanations = comparison.report.explanations.iter().map(|explanation| {
        let switches: Vec<&str> = explanation.switches.iter().map(|switch| switch.value.as_str()).collect();
        format!("{} leaves {}", switches.join(" and "), explanation.remaining)
    });
    explanations.collect()
}

fn notes(comparison: &Comparison) -> String {
    comparison.report.notes.iter().map(|note| note.message.as_str()).collect()
}

fn numbers() -> Stream {
    typed("number", None)
}

#[test]
fn records_are_matched_by_their_converted_values() {
    let fields = json!([
        { "name": "Paid On", "type": "date", "format": "dd/MM/yyyy" }, { "name": "n", "type": "number" }, { "name": "ok", "type": "boolean" },
    ]);
    let file =
        "id,Paid On,n,ok\na,never,01.50,TRUE\n,02/03/2026,,false\nc,02/03/2026,1,true\nc,03/03/2026,1,true\nd,,,,\n";
    let export = export(&[
        (
            DUPLICATE,
            json!({ "id__c": "c", "paid_on__c": "2026-03-02T00:00:00.000Z", "n__c": "1.000", "ok__c": "true" }),
        ),
        (UNHANDLED, Value::Null),
        (NULL, json!({ "paid_on__c": "02/03/2026", "ok__c": false, "datasource__c": "x" })),
        (TRANSFORM, json!({ "id__c": "a", "paid_on__c": null, "n__c": 1.5, "ok__c": true })),
    ]);
    let comparison = against(file, &stream(json!({ "fields": fields })), &export);
    assert_eq!(lists(&comparison), [vec![2, 3, 4, 6], vec![], vec![]]);
    assert_eq!(comparison.report.headline, "The load agrees with the prediction: 4 problem records predicted and seen");
    assert_eq!(notes(&comparison), "1 record was matched by code alone, with no row to go by.");
}

#[test]
fn the_wrong_survivor_shows_even_in_the_last_digit() {
    let file = "id,v\na,9007199254740992\na,9007199254740993\n";
    let export =
        HEADER.to_owned() + &record(DUPLICATE, r#"{"id__c":"a","v__c":9007199254740993.0}"#, ("j", "in.csv", 10));
    let comparison = against(file, &numbers(), &export);
    assert_eq!(lists(&comparison), [vec![], vec![2], vec![3]]);
    assert_eq!((comparison.report.agrees, switches(&comparison)), (false, vec!["keep-first leaves 0".to_owned()]));
}

#[test]
fn identical_rows_are_counted() {
    let file = "id,v\na,1\na,1\na,1\n";
    let seen =
        |times| against(file, &numbers(), &export(&vec![(DUPLICATE, json!({ "id__c": "a", "v__c": 1 })); times]));
    assert_eq!(lists(&seen(1)), [vec![2], vec![3], vec![]]);
    assert_eq!(lists(&seen(2)), [vec![2, 3], vec![], vec![]]);
    assert_eq!(lists(&seen(4)), [vec![2, 3], vec![], vec![4, 0]]);
    assert_eq!(switches(&seen(3)), ["reject-all leaves 0"]);
    assert_eq!(switches(&seen(4)), ["reject-all leaves 1"]);
}

#[test]
fn a_failure_that_was_not_predicted_finds_its_row() {
    let detail = json!({ "errorMessage": "Outer", "additionalInfo": { "transformationErrors": [{ "errorMessage": "No such date" }] } });
    let line = csv_line([TRANSFORM, r#"{"id__c":"b","v__c":null}"#, "v__c", &detail.to_string()]);
    let export = format!("Error Code,ERROR_ROW__C,error_fields__c,detailed_error__c\n{line}");
    let comparison = against("id,v\na,2026-03-04\nb,2026/3/4\n", &typed("date", Some("yyyy-MM-dd")), &export);
    let expected = json!([{
        "code": TRANSFORM, "file": "in.csv", "row": 3, "outcome": "loads", "exportRow": 2, "matchedBy": "key-and-text",
        "key": "b", "message": "v__c: No such date",
    }]);
    assert_eq!(json!(block_on(comparison.entries(Side::SeenOnly, Some(TRANSFORM), 0..9)).unwrap()), expected);
    assert!(block_on(comparison.entries(Side::SeenOnly, Some(NULL), 0..9)).unwrap().is_empty());
    assert_eq!(switches(&comparison), ["none leaves 0"]);
}

#[test]
fn another_code_is_a_difference_under_each() {
    let comparison =
        against("id,v\na,x\n", &numbers(), &export(&[("NEW_CODE", json!({ "id__c": "a", "v__c": null }))]));
    let expected = json!([
        { "code": TRANSFORM, "both": 0, "predictedOnly": 1, "seenOnly": 0 },
        { "code": "NEW_CODE", "both": 0, "predictedOnly": 0, "seenOnly": 1 },
    ]);
    assert_eq!((json!(comparison.report.codes), lists(&comparison)), (expected, [vec![], vec![2], vec![2]]));
    assert_says(&notes(&comparison), &["No switch"]);
}

#[test]
fn another_files_records_never_agree() {
    let file = "id,v,status\na,x,open\n";
    for row in [json!({ "id__c": "z", "v__c": null, "status__c": "open" }), json!({ "other__c": "a" })] {
        assert_eq!(lists(&against(file, &numbers(), &export(&[(TRANSFORM, row)]))), [vec![], vec![2], vec![0]]);
    }
}

#[test]
fn a_formula_key_is_matched_by_its_parts() {
    let key = json!({ "name": "Row Key", "formula": "CONCAT(sourceField['a'], '-', sourceField['b'])" });
    let stream = stream(json!({ "primaryKey": "Row Key", "fields": [key] }));
    let comparison = against(
        "a,b\nx,1\ny,\n",
        &stream,
        &export(&[(NULL, json!({ "a__c": "y", "b__c": null, "row_key__c": null }))]),
    );
    assert_eq!(
        (lists(&comparison), switches(&comparison)),
        ([vec![], vec![], vec![3]], vec!["null leaves 0".to_owned()])
    );
    let only_the_key = export(&[(DUPLICATE, json!({ "row_key__c": "x-1" }))]);
    assert_eq!(lists(&against("a,b\ny,1\nx,1\nx,1\n", &stream, &only_the_key)), [vec![3], vec![], vec![]]);
}

#[test]
fn the_files_newest_run_is_compared() {
    let runs = [("old", "in.csv", 1), ("mine", "s3://bucket/in.csv", 9), ("mine", "b.csv", 10), ("other", "b.csv", 12)];
    let lines =
        runs.map(|run| record(TRANSFORM, if run.2 == 9 { r#"{"id__c":"a"}"# } else { r#"{"id__c":"z"}"# }, run));
    let (file, export) = ("id,v\na,x\n", HEADER.to_owned() + &lines.concat());
    let comparison = against(file, &numbers(), &export);
    let listed: Vec<_> =
        comparison.report.runs.iter().map(|run| (run.id.as_str(), run.records, run.compared)).collect();
    assert_eq!(
        (comparison.report.agrees, listed),
        (true, vec![("other", 1, false), ("mine", 2, true), ("old", 1, false)])
    );
    assert_says(&notes(&comparison), &["3 runs", "1 record from the run's other files"]);

    let run = |id| try_compare(file, &numbers(), Some(&export), Actual { run: Some(id), ..Actual::default() });
    assert!(!run("old").unwrap().report.agrees);
    assert_says(&notes(&run("other").unwrap()), &["names another file: “b.csv”"]);
    assert_says(&run("nope").err().unwrap().to_string(), &["no run “nope”", "“mine”"]);
    let untimed = try_compare(file, &numbers(), Some(&export.replace("error_timestamp__c", "x")), Actual::default());
    assert_says(&untimed.err().unwrap().to_string(), &["which is the newest"]);
}

#[test]
fn counts_alone() {
    let file = "id,v\na,x\nb,1\nb,2\n";
    let with = |counts| try_compare(file, &numbers(), None, counted(counts)).unwrap();
    assert!(with([3, 2, 2]).report.agrees);
    assert_eq!(with([3, 1, 2]).report.headline, "The load differs from the prediction: Records Added is 1 against 2");
    assert_eq!(switches(&with([3, 1, 2])), ["reject-row leaves 0"]);
    assert_eq!(switches(&with([3, 0, 3])), ["reject-all and reject-row leaves 0"]);
    assert_says(&notes(&with([4, 2, 2])), &["Is this the file that was loaded"]);
    assert_says(&notes(&with([3, 2, 0])), &["File Upload logs no problem records"]);
    assert!(!with([u64::MAX; 3]).report.agrees);
    let cut_short =
        try_compare(file, &numbers(), Some(&export(&[(TRANSFORM, json!({ "id__c": "a" }))])), counted([3, 2, 2]));
    assert_says(&notes(&cut_short.unwrap()), &["cut short"]);
}

#[test]
fn retention_runs_from_the_load() {
    // Now is 2027-01-15T08:00:00Z.
    let retention =
        against("id,v\na,x\n", &numbers(), &export(&[(TRANSFORM, json!({ "id__c": "a" }))])).report.retention;
    assert_eq!((retention.ends.as_deref(), retention.days_left), (Some("2027-02-09T09:00:00Z"), Some(25)));
    let loaded = |at: Option<&str>| {
        let actual = Actual { loaded: at.map(|at| Instant::from_iso(at).unwrap()), ..counted([1; 3]) };
        try_compare("id,v\na,x\n", &numbers(), None, actual).unwrap().report.retention.message
    };
    assert_says(&loaded(Some("2026-12-16T08:01")), &["less than a day"]);
    assert_says(&loaded(Some("2026-12-16T07:59")), &["ran out on 15 January 2027"]);
    assert_says(&loaded(None), &["30 days after the load"]);
}

#[test]
fn unusable_exports_are_refused() {
    let cases = [
        ("id__c\na\n".to_owned(), "no column “error_code__c”"),
        (format!("{HEADER}{DUPLICATE},{{\"a\":1,\"b\":2}},,\n"), "Row 2 of the export pr.csv"),
        (format!("{HEADER},{{}},,\n"), "no error code"),
        (problems(&check("id,v\na,x\n", &numbers())), "Rowcall's own problem file"),
        (String::new(), "pr.csv is empty"),
    ];
    for (export, words) in cases {
        assert_says(
            &try_compare("id,v\na,1\n", &numbers(), Some(&export), Actual::default()).err().unwrap().to_string(),
            &[words],
        );
    }
    assert_says(&notes(&against("id,v\na,1\n", &numbers(), HEADER)), &["The export has no rows"]);
    assert!(!against("id,v\na,x\n", &numbers(), HEADER).report.agrees);
}

#[test]
fn the_json_report_lists_every_record() {
    let file = table("id,v", 20_000, |_| "same,1".into());
    let comparison =
        against(&file, &numbers(), &export(&vec![(DUPLICATE, json!({ "id__c": "same", "v__c": 1 })); 15_000]));
    let mut out = Vec::new();
    block_on(comparison.write_json(&mut out, &NoProgress)).unwrap();
    let report: Value = serde_json::from_slice(&out).unwrap();
    assert_eq!(
        ["both", "predictedOnly", "seenOnly"].map(|list| report[list].as_array().unwrap().len()),
        [15_000, 4_999, 0]
    );
}

#[test]
fn a_streams_name_stays_a_name_in_queries() {
    let from =
        |name: &str| queries(&stream(json!({ "name": name }))).unwrap()[1].sql.lines().nth(1).unwrap().to_owned();
    assert_eq!(from("Web orders; DROP"), "FROM PR_Web_orders_DROP__dll");
    assert_eq!(from("Orders__dll"), "FROM PR_Orders__dll");
    for impossible in ["\"名\"; --", "2026 orders", &"a".repeat(41)] {
        assert_eq!(from(impossible), "FROM PR_Your_Object__dll");
    }
}

#[test]
fn duplicates_that_were_not_logged_are_explained() {
    let comparison = try_compare("id\n1\n1\n2\n", &stream(json!({})), None, counted([3, 2, 0])).unwrap();
    assert_eq!(switches(&comparison), ["silent leaves 0"]);
}

#[test]
fn direct_access_has_no_load_to_compare_with() {
    let direct = stream(json!({ "connector": "direct-access" }));
    let refusal = try_compare("id\n1\n", &direct, None, counted([1, 1, 0])).err().unwrap();
    assert_says(&refusal.to_string(), &["ingests nothing"]);
    assert!(queries(&direct).is_err());
}

fn kit_row() -> impl Strategy<Value = String> {
    let pick = |values: &'static [&'static str]| prop::sample::select(values);
    let cells = [
        pick(&["p", "q"]),
        pick(&["a", "b", "c", "d", "e", "f", "", " "]),
        pick(&["1", "2.50", "", "$5"]),
        pick(&["true", "FALSE", "Y"]),
        pick(&["2026-03-04", "2026/3/5", "2026-02-30"]),
        pick(&["14/03/2026"]),
        pick(&["2026-03-04 10:00:00", "2026-03-04 10:00:00", "2026-03-05 10:00:00", ""]),
        pick(&["plain", "plain", "", "one,two"]),
    ];
    cells.prop_map(|cells| cells.join(","))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_simulated_load_agrees_or_is_explained(
        rows in prop::collection::vec(kit_row(), 1..14),
        assume in prop::sample::select(combinations()),
    ) {
        let file = table(&COLUMNS[..8].join(","), rows.len(), |row| rows[row].clone());
        let mut org = Org::new(&assume, &[]);
        let (actual, export) = (counted(org.load("in.csv", &file)), org.log_export());
        let kit = Stream::from_json(&rowcall::calibrate::kit().files[2].text).unwrap();
        let under = |assume| try_compare(&file, &Stream { assume, ..kit.clone() }, Some(&export), actual).unwrap().report;

        prop_assert!(under(serde_json::from_value(assume).unwrap()).agrees);
        let report = under(kit.assume);
        prop_assert_eq!(report.explanations.is_empty(), report.agrees);
        for explanation in report.explanations {
            prop_assert!(explanation.remaining == 0 && under(explanation.assume).agrees);
        }
    }
}
