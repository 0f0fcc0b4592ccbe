//! What differs between connectors: their limits, their names and dates, and what they log.

use rowcall::check::{CheckResult, Severity};
use rowcall::evidence::Evidence;
use rowcall::read::Input;
use rowcall::report::{Overview, Report};

use crate::support::*;

fn overview(checked: &CheckResult) -> Overview {
    Report::new(checked).overview()
}

fn messages(checked: &CheckResult) -> String {
    overview(checked).notices.iter().map(|notice| notice.message.as_str()).collect()
}

/// The notices for so many text columns, number columns and formula fields, the key among the first.
fn notices_of_width(connector: &str, [texts, numbers, formulas]: [usize; 3]) -> String {
    let names = |letter, count| (0..count).map(move |n| format!("{letter}{n}"));
    let header = Vec::from_iter(["id".into()].into_iter().chain(names('t', texts - 1)).chain(names('n', numbers)));
    let fields = names('n', numbers)
        .map(|name| json!({ "name": name, "type": "number" }))
        .chain(names('f', formulas).map(|name| json!({ "name": name, "type": "boolean", "formula": "true" })));
    let file = format!("{}\n{}\n", header.join(","), vec!["1"; header.len()].join(","));
    messages(&check(file, &stream(json!({ "connector": connector, "fields": Vec::from_iter(fields) }))))
}

#[test]
fn the_limit_on_fields_holds_for_every_connector_and_counts_formulas() {
    for connector in ["file-upload", "cloud-storage", "bulk-api", "accelerated", "direct-access"] {
        assert_eq!(notices_of_width(connector, [800, 200, 50]), "");
        assert_says(&notices_of_width(connector, [800, 200, 51]), &["at most 1,050 fields", "has 1,051"]);
        assert_says(&notices_of_width(connector, [801, 0, 0]), &["800 fields of one type", "801 text fields"]);
    }
    assert_says(&notices_of_width("bulk-api", [800, 201, 0]), &["at most 1,000 columns"]);
    assert_eq!(notices_of_width("cloud-storage", [800, 201, 0]), "");
}

#[test]
fn a_bulk_job_takes_a_hundred_files() {
    let files: Vec<Input> = (0..101).map(|n| input(&format!("{n}.csv"), format!("id\n{n}\n"))).collect();
    let under = |connector, files| batch(files, &stream(json!({ "connector": connector }))).original;
    assert_says(&messages(&under("bulk-api", &files)), &["at most 100 files a job", "has 101"]);
    assert_eq!(messages(&under("bulk-api", &files[..100])) + &messages(&under("cloud-storage", &files)), "");
    assert!(terms(&under("bulk-api", &files), Default::default()).blockers.is_empty(), "the ready file is one file");
}

#[test]
fn the_ingestion_api_takes_only_names_that_a_schema_can_hold() {
    let under = |connector, name: &str| check(format!("id,{name}\n1,a\n"), &stream(json!({ "connector": connector })));
    let long = "n".repeat(81);
    for (name, words) in [
        ("First Name", "only A to Z"),
        ("Größe", "only A to Z"),
        (&long, "more than 80"),
        ("Version", "reserved"),
        ("a__b", "with __"),
        ("name__c", "not the lake object's API name"),
    ] {
        let checked = under("bulk-api", name);
        assert_eq!(notices(&checked), ["schema-name"], "{name}");
        assert_says(&terms(&checked, Default::default()).blockers[0], &[words]);
        assert!(notices(&under("streaming-api", name)).contains(&"schema-name"));
        assert_eq!(messages(&under("cloud-storage", name)), "");
    }
    for name in ["First_Name", "e-mail", "versions", &long[1..]] {
        assert_eq!(messages(&under("bulk-api", name)), "");
    }
}

#[test]
fn many_such_names_are_summed_up() {
    let header = Vec::from_iter((0..30).map(|n| format!("c {n}"))).join(",");
    let checked = check(format!("id,{header}\n1{}\n", ",".repeat(30)), &stream(json!({ "connector": "bulk-api" })));
    assert_eq!(notices(&checked).len(), 8);
    assert_says(&messages(&checked), &["“c 7” and 22 more"]);
}

#[test]
fn that_a_zero_offset_fails_on_the_bulk_api_is_only_assumed() {
    let bulk = stream(json!({ "connector": "bulk-api", "fields": [{ "name": "v", "type": "datetime" }] }));
    let finding = |zone| rows(&check(column(&[&format!("2026-01-05T10:00:00{zone}")]), &bulk))[0].findings[0].clone();
    for zone in ["+00:00", "+0000", "-00"] {
        assert_eq!(finding(zone).evidence, Evidence::Assumed);
        assert_says(&finding(zone).message, &["not published"]);
    }
    assert_eq!(["+01:00", ""].map(|zone| finding(zone).evidence), [Evidence::Documented; 2]);
    let mixed = check(column(&["2026-01-05T10:00:00+00:00", "2026-01-05 10:00:00 CST"]), &bulk);
    assert_says(&overview(&mixed).causes[0].message, &["in UTC, ending in Z"]);
}

fn events(connector: &str) -> rowcall::stream::Stream {
    stream(json!({
        "name": "Visits", "connector": connector, "category": "engagement", "eventTime": "at",
        "fields": [{ "name": "at", "type": "datetime" }],
    }))
}

#[test]
fn under_direct_access_a_null_event_time_loads_with_a_warning() {
    let file = "id,at\n1,2026-01-01T00:00:00Z\n2,\n";
    let checked = check(file, &events("direct-access"));
    assert_eq!(findings(&checked), ["3 loads null-required"]);
    let cause = &overview(&checked).causes[0];
    assert_eq!((cause.severity, cause.code), (Severity::Warning, None));
    assert_eq!(cause.message, "1 row lacks this required value");
    assert_eq!(findings(&check(file, &events("accelerated"))), ["3 rejected null-required"]);
}

#[test]
fn direct_access_has_no_problem_records_and_no_refresh_history() {
    let files = [input("in.csv", "id,at\n1,2026-01-01T00:00:00Z\n2,never\n3,a,b\n3,\n3,\n")];
    let everything = |connector| {
        let check = batch(&files, &events(connector));
        let terms = json!(terms(&check.original, Default::default()));
        format!("{} {terms} {}", json_report(&check), block_on(rowcall::report::html(&check, true)).unwrap())
    };
    for words in
        ["PR_", "Problem records", "Processed", "DUPLICATE_ROW", "Refresh mode", "would be lost", "lake object"]
    {
        assert!(everything("cloud-storage").contains(words) && !everything("direct-access").contains(words), "{words}");
    }

    let report = json_report(&batch(&files, &events("direct-access")));
    assert_eq!(report["decision"], "2 rows cannot be read whole");
    assert_eq!(report["headline"], "5 rows: 3 load, 2 have faults that nothing logs");
    assert_eq!([&report["summary"]["problemRecords"], &report["summary"]["rejected"]], [0, 1]);
    assert_eq!([&report["rows"][1]["outcome"], &report["rows"][1]["code"]], ["rejected", "UNHANDLED_ERROR"]);
    assert_eq!([&report["ingests"], &report["passes"]], [false, false]);
}

#[test]
fn duplicates_that_are_not_logged_are_dropped() {
    let under = |connector, duplicates| {
        let assume = json!({ "duplicateLog": "silent", "duplicates": duplicates });
        check("id\n1\n1\n2\n", &stream(json!({ "connector": connector, "assume": assume })))
    };
    let checked = under("cloud-storage", "keep-last");
    assert_eq!(findings(&checked), ["2 dropped duplicate-key", "3 loads contested-key"]);
    let Overview { summary, causes, .. } = overview(&checked);
    assert_eq!([summary.added, summary.dropped, summary.problem_records], [2, 1, 0]);
    assert_eq!((causes[0].code, causes[0].evidence), (None, Evidence::Assumed));

    assert_eq!(under("cloud-storage", "reject-all").summary().dropped, 2);
    assert_eq!(under("direct-access", "keep-last").summary().loads, 3);
    assert_eq!(overview(&under("accelerated", "keep-last")).causes[0].evidence, Evidence::Documented);
}

#[test]
fn the_summary_does_not_suppose_that_no_row_survives() {
    let checked = check("id\n1\n1\n", &stream(json!({ "connector": "cloud-storage" })));
    assert_eq!(json!(overview(&checked).remarks), json!([]));
}

#[test]
fn a_line_break_is_one_cause_whether_it_blocks_or_not() {
    let under = |connector| check(column(&["a\nb"]), &stream(json!({ "connector": connector })));
    let counts = |checked| [overview(checked).notices.len(), overview(checked).causes.len()];
    let (blocked, warned) = (under("file-upload"), under("bulk-api"));
    assert_eq!([counts(&blocked), counts(&warned)], [[1, 0], [0, 1]]);
    assert_says(&messages(&blocked), &["row 2, column “v”"]);
    assert_eq!(findings(&blocked), ["2 loads multiline-value"]);
}
