//! The ready file, the problem file and the HTML report.

use rowcall::report::Report;
use rowcall::report::{ReadyOptions, Status};

use crate::support::*;

fn rewriting(rewrites: Value) -> rowcall::stream::Stream {
    stream(json!({ "fields": [{ "name": "v", "type": "number" }], "rewrites": rewrites }))
}

#[test]
fn the_ready_file_keeps_its_rows_byte_for_byte() {
    let file = "\u{feff}Title\r\n\r\n\"id\"¦v¦note\r\n\"1\"¦ 5¦=1+1\n¦6¦x\r\n3¦x¦y\r\n4¦7¦\"a¦\"\"b\"";
    let checked = check(file, &typed("number", None));
    assert_eq!(ready(&checked), "\u{feff}\"id\"¦v¦note\r\n\"1\"¦ 5¦=1+1\n3¦x¦y\r\n4¦7¦\"a¦\"\"b\"");
    let held_back = try_ready(&checked, ReadyOptions { include_partial: false, ..Default::default() }).unwrap();
    assert_eq!(held_back, ready(&checked).replace("3¦x¦y\r\n", ""));
}

#[test]
fn a_rewrite_changes_only_its_own_values() {
    let checked = check(
        "id,v,note\n\"1\",\"1,200\",\"say \"\"hi\"\"\"\n2,$5,5\" disk\n",
        &rewriting(json!([{ "do": "decimal-point", "field": "v" }])),
    );
    assert_eq!(ready(&checked), "id,v,note\n\"1\",\"1200\",\"say \"\"hi\"\"\"\n2,5,5\" disk\n");
}

#[test]
fn a_fixed_file_that_comes_back_is_not_fixed_twice() {
    let stream = rewriting(json!([{ "do": "decimal-comma", "field": "v" }]));
    let once = ready(&check("id;v\n1;1,234\n2;1.234\n", &stream));
    assert_eq!(once, "id;v\n1;1.2340\n2;1234\n");
    assert_eq!(ready(&check(&once, &stream)), once);
}

#[test]
fn with_rewrites_both_versions_are_counted() {
    let check = batch(
        &[input("in.csv", "id,v\n1,$5\n1,$5\n,\n")],
        &rewriting(
            json!([{ "do": "decimal-point", "field": "v" }, { "do": "drop-copies" }, { "do": "drop-blank-rows" }]),
        ),
    );
    let (original, fixed) = (check.original.summary(), check.latest().summary());
    assert_eq!([original.records, original.loads, fixed.records, fixed.loads, fixed.removed], [3, 0, 1, 1, 2]);
    assert_eq!(problems(check.latest()).matches(",removed,").count(), 2);
    assert_eq!(json_report(&check)["fixed"]["summary"]["loads"], 1);
}

#[test]
fn a_batch_becomes_one_file_in_the_first_ones_shape() {
    let files = [input("a.csv", "id,v\n1,a"), input("b.csv", "id,v\n\"2\",b"), input("c.csv", "w;v;id\nx;c,d;3\n")];
    assert_eq!(ready(&batch(&files[..2], &stream(json!({}))).original), "id,v\n1,a\n\"2\",b");
    assert_eq!(ready(&batch(&files, &stream(json!({}))).original), "id,v,w\n1,a,\n2,b,\n3,\"c,d\",x\n");
}

#[test]
fn nothing_is_written_while_a_byte_is_undecoded() {
    for file in [&b"id,v\n1,\xa3\n"[..], b"id,\xa3\n1,2\n", b"id,v\n1,2\n,\xa3,3\n"] {
        assert_says(
            &try_ready(&check(file, &stream(json!({}))), Default::default()).unwrap_err().to_string(),
            &["not UTF-8", "encoding"],
        );
    }
}

#[test]
fn a_removed_rows_undecoded_bytes_still_count() {
    let checked = check(b"id,v,w\n1,2,3\nTotal \xa3,,3\n", &rewriting(json!([{ "do": "drop-totals" }])));
    assert_eq!((checked.summary().removed, notices(&checked)), (1, vec!["not-utf8"]));
}

#[test]
fn leaving_rows_out_comes_with_what_it_costs() {
    let terms = |file: &str, refresh: Value| {
        crate::support::terms(&check(file, &stream(json!({ "refresh": refresh }))), Default::default())
    };
    let unknown = terms("id\n1\n1\n", Value::Null);
    assert!(unknown.asks_refresh);
    assert_says(&unknown.notes.join(" "), &["leaves out 1 row", "1 contested key", "the last survives"]);
    assert_says(&terms("id\n1\n1\n", json!("full")).caution.unwrap(), &["full refresh", "vanishes"]);
    assert_eq!([terms("id\n1\n1\n", json!("upsert")).caution, terms("id\n1\n", Value::Null).caution], [None, None]);
    assert_says(&terms("id,v\n1,\"a\nb\"\n", Value::Null).blockers[0], &["line break"]);
}

#[test]
fn the_problem_file_has_the_fields_of_the_problem_records_object() {
    let stream = stream(json!({ "fields": [{ "name": "Check-in Date", "type": "date", "format": "yyyy-MM-dd" }] }));
    let problems = problems(&check("id,Check-in Date\n1,2026-01-05\n2,soon\n", &stream));
    let lines: Vec<&str> = problems.lines().collect();
    assert_eq!(
        lines[0],
        "\u{feff}id,Check-in Date,rowcall_file,rowcall_row,rowcall_outcome,error_code__c,error_fields__c,detailed_error__c,rowcall_malformed_line,rowcall_fingerprint"
    );
    assert!(
        lines[1].starts_with("2,soon,in.csv,3,partial,TRANSFORM_EVALUATION_ERROR,check_in_date__c,"),
        "{}",
        lines[1]
    );
    assert_says(
        lines[1],
        &[r#"""transformationErrors"":[{""fieldName"":""check_in_date__c"",""errorMessage"":""INVALID_DATE_FORMAT"#],
    );
}

#[test]
fn no_cell_of_the_problem_file_can_run_and_each_comes_back_intact() {
    let values =
        ["=1+1", "+1", "-5", "@SUM(A1)", "\t=1", " =1", "'=1", "''-1", "'plain", "00501", "1234567890123456", "a;=1"];
    let rows: String = values.iter().map(|value| format!(",\"{value}\"\n")).collect();
    let (stream, file) = (stream(json!({ "refresh": "upsert" })), format!("id,=v\n0,ok\n{rows}"));
    let checked = check(file, &stream);
    let (ready_file, problem_file) = (ready(&checked), problems(&checked));
    for line in problem_file.lines() {
        let second = line.split(',').nth(1).unwrap().trim_start_matches('"');
        assert!(!second.trim_start().starts_with(['=', '+', '-', '@', '0', '1']), "{line}");
    }

    let corrected: String = problem_file
        .lines()
        .enumerate()
        .map(|(n, line)| if n == 0 { format!("{line}\n") } else { format!("{n}{line}\n") })
        .collect();
    let together = batch(&[input("ready.csv", ready_file), input("problems.csv", corrected)], &stream).original;
    let expected: String = values.iter().zip(1..).map(|(value, id)| format!("{id},{value}\n")).collect();
    assert_eq!(ready(&together), format!("id,=v\n0,ok\n{expected}"));
}

#[test]
fn a_problem_file_alone_is_not_ready_and_never_overwrites_a_survivor() {
    let stream = stream(json!({ "file": { "delimiter": "|", "headerRow": 2 } }));
    let checked = check("Title\nid|v\n1|old\n1|new\n2|a|b\n", &stream);
    let files = [input("ready.csv", ready(&checked)), input("problems.csv", problems(&checked))];

    let alone = batch(&files[1..], &stream).original;
    assert_eq!((Report::new(&alone).overview().status, notices(&alone)), (Status::Blocked, vec!["problem-file"]));
    assert_says(&try_ready(&alone, Default::default()).unwrap_err().to_string(), &["together with the ready file"]);

    let together = batch(&files, &stream).original;
    assert_eq!(findings(&together), ["2 loads contested-key", "2 rejected duplicate-key", "3 rejected field-count"]);
    assert_eq!(ready(&together), "id|v\n1|new\n");
    assert_says(&problems(&together), &[",2|a|b,s"]);
}

#[test]
fn the_html_report_keeps_text_as_text_and_can_leave_values_out() {
    let file = "Secret title\nid,<b>v</b>,d\n<script>secret1</script>,secret2,01/02/2026\n<script>secret1</script>,3,12/28/2025\n";
    let fields =
        json!([{ "name": "<b>v</b>", "type": "number" }, { "name": "d", "type": "date", "format": "dd/MM/yyyy" }]);
    let check = batch(&[input("<i>.csv", file)], &stream(json!({ "fields": fields })));
    let [with, without] = [true, false].map(|values| block_on(rowcall::report::html(&check, values)).unwrap());
    assert_says(
        &with,
        &["&#60;script&#62;secret1", "secret2", "DUPLICATE_ROW", "dd/MM/yyyy", "the last survives", "not affiliated"],
    );
    assert!(!["<script", "<b>v", "<i>.csv"].iter().any(|markup| with.contains(markup)));
    assert_says(&without, &["Number cannot be read (1 row)", "row 3"]);
    assert!(!["ecret", "01/02", "12/28", "January"].iter().any(|value| without.contains(value)), "{without}");
}

#[test]
fn a_report_without_values_has_none_from_a_rewrite() {
    let rewrites = json!([{ "do": "map", "field": "v", "values": { "SECRET": "A" } }]);
    let check = batch(&[input("in.csv", column(&["SECRET"]))], &stream(json!({ "rewrites": rewrites })));
    let reports = [true, false].map(|values| block_on(rowcall::report::html(&check, values)).unwrap());
    assert_eq!(reports.map(|html| html.contains("SECRET")), [true, false]);
}

#[test]
fn a_report_without_values_does_not_show_a_first_row_as_names() {
    let file = "ann@example.com,Ann Secret,10\nbob@example.com,Bob,20\ncy@example.com,Cy,x\ndi@example.com,Di,40\n";
    let html = block_on(rowcall::report::html(&batch(&[input("in.csv", file)], &infer(file)), false)).unwrap();
    assert!(html.contains("Column 3: ") && !html.contains("ann@") && !html.contains("Secret"), "{html}");
}

#[test]
fn partial_rows_are_in_both_files_and_each_choice_states_its_cost() {
    let checked = check("id,v\n1,5\n2,x\n,7\n", &typed("number", None));
    let sent = terms(&checked, ReadyOptions::default());
    let held = terms(&checked, ReadyOptions { include_partial: false, ..Default::default() });
    assert_eq!(
        [sent.rows, sent.left_out, sent.problem_rows, held.rows, held.left_out, held.problem_rows],
        [2, 1, 2, 1, 2, 2]
    );
    let partial = sent.partial.unwrap();
    assert_says(&format!("{} {}", partial.if_sent, partial.if_held_back), &["empty", "Record Modified", "missing"]);
}

#[test]
fn there_is_no_ready_file_with_no_rows() {
    let checked = check("id,v\n,1\n", &stream(json!({})));
    assert_says(&try_ready(&checked, Default::default()).unwrap_err().to_string(), &["no rows"]);
    assert_eq!(problems(&checked).lines().count(), 2);
}

#[test]
fn the_ready_file_is_judged_as_it_will_be_written() {
    let bulk = stream(json!({ "connector": "bulk-api" }));
    let blockers = |files: &[(&str, &str)], stream: &rowcall::stream::Stream| {
        let inputs: Vec<_> = files.iter().map(|(name, text)| input(name, text)).collect();
        terms(&batch(&inputs, stream).original, Default::default()).blockers.join(" ")
    };
    let (commas, tabs) = (("a.csv", "id,v\n1,a\n"), ("b.tsv", "ID\tv\n2\t5\" disk\n"));
    assert_eq!(blockers(&[commas, tabs, ("c.csv", "id,v\n")], &bulk), "");
    assert_says(&blockers(&[tabs, commas], &bulk), &["only commas", "RFC 4180", "should be “id”"]);
    assert_eq!(blockers(&[("a.csv", "id,v\n1,a\n,\"a\nb\"\n")], &stream(json!({}))), "", "that row is left out");

    let megabytes = |ids: std::ops::Range<usize>| {
        table("id,v", ids.len(), |n| format!("{},{}", ids.start + n, "x".repeat(999_990)))
    };
    let (first, second) = (megabytes(0..76), megabytes(76..152));
    assert_says(&blockers(&[("a.csv", &first), ("b.csv", &second)], &bulk), &["150 MB", "152 MB"]);
}

#[test]
fn the_terms_name_the_formula_fields_that_the_file_needs() {
    let keyed =
        stream(json!({ "primaryKey": "Key", "fields": [{ "name": "Key", "formula": "TRIM(sourceField['id'])" }] }));
    let formulas = terms(&check("id\n1\n", &keyed), Default::default()).formulas;
    assert_eq!(formulas.iter().map(|field| (field.name.as_str(), field.is_key)).collect::<Vec<_>>(), [("Key", true)]);
}

#[test]
fn names_tell_sources_and_rounds_apart() {
    let names = |files: &[&str]| {
        let inputs: Vec<_> = files.iter().map(|name| input(name, "id\n1\n")).collect();
        let terms = terms(&batch(&inputs, &stream(json!({}))).original, Default::default());
        [terms.ready_name, terms.problems_name]
    };
    assert_eq!(names(&["export.2026.03.01.CSV.gz"]), ["export.2026.03.01-ready.csv", "export.2026.03.01-problems.csv"]);
    assert_eq!(names(&["q-1.csv", "q-1-problems (1).csv"]), ["q-1-ready-2.csv", "q-1-problems-2.csv"]);
    assert_eq!(names(&["q-1-ready-2.csv", "q-1-problems-2.csv"])[0], "q-1-ready-3.csv");
    let [[customers, problems], [orders, _]] = [names(&["顧客リスト.csv"]), names(&["注文リスト.csv"])];
    assert!(customers.is_ascii() && customers != orders && problems == "顧客リスト-problems.csv", "{customers}");
}

#[test]
fn rows_that_break_a_rule_set_to_fail_hold_the_ready_file_up() {
    let blockers = |file, setting| {
        let stream = stream(json!({ "fields": [{ "name": "v", "expect": { "oneOf": ["a"] } }], "rules": setting }));
        terms(&check(file, &stream), ReadyOptions::default()).blockers
    };
    let fail = json!({ "unexpected-value": "fail" });
    assert_says(&blockers("id,v\n1,a\n2,b\n", fail.clone())[0], &["1 row", "fail the check"]);
    assert!(blockers("id,v\n1,a\n,b\n", fail).is_empty());
    assert!(blockers("id,v\n1,a\n2,b\n", json!({})).is_empty());
}
