//! What each command prints, and how it exits.

use serde_json::json;

use crate::Folder;

const FAULTY: &[u8] =
    b"id,day\n1,2026-01-05\n,2026-01-06\n3,2026-02-30\n4,2026-01-07,extra\n5,2026-01-08\n5,2026-01-09\n6,\n7,\n";

#[test]
fn the_text_report() {
    let report = Folder::with(&[("orders.csv", FAULTY)]).run("check orders.csv").expect(1, "").out;
    insta::assert_snapshot!(report);
}

#[test]
fn the_json_report() {
    let report = Folder::with(&[("in.csv", FAULTY)]).run("check in.csv --format json").expect(1, "").json();
    let codes = json!({ "UNHANDLED_ERROR": 1, "NOT_NULL_CONSTRAINT_VIOLATION": 1, "DUPLICATE_ROW": 1, "TRANSFORM_EVALUATION_ERROR": 1 });
    assert_eq!((&report["summary"]["records"], &report["summary"]["codes"]), (&json!(8), &codes));
    let (row, survivor) = (&report["rows"][1], &report["rows"][4]);
    assert_eq!(
        [&row["row"], &row["line"], &row["outcome"], &row["findings"][0]["value"]],
        [&json!(4), &json!(4), &json!("partial"), &json!("2026-02-30")]
    );
    assert_eq!((survivor.get("code"), &survivor["findings"][0]["rule"]), (Some(&json!(null)), &json!("contested-key")));
}

#[test]
fn warnings_lead_the_report_and_fail_only_when_strict() {
    let folder = Folder::with(&[("clean.csv", b"id\n1\n"), ("odd.csv", b"id\nNULL\n")]);
    folder.run("check clean.csv --strict").expect(0, "1 row: 1 loads");
    assert!(
        folder
            .run("check odd.csv")
            .expect(0, "placeholder-key")
            .out
            .starts_with("Ready to upload, with 1 thing to look at")
    );
    folder.run("check odd.csv --strict").expect(1, "placeholder-key");
}

#[test]
fn the_threshold_forgives_rows_but_no_blocker() {
    let folder = Folder::with(&[("in.csv", FAULTY), ("none.csv", b"id\n")]);
    for (allowance, exit) in [("4", 0), ("3", 1), ("50%", 0), ("49.99%", 1), ("101%", 2), ("few", 2)] {
        folder.run(&format!("check in.csv --max-problems {allowance}")).expect(exit, "");
    }
    folder.run("check none.csv --max-problems 100%").expect(1, "no-records");
}

#[test]
fn what_cannot_be_checked_exits_2_and_names_the_cause() {
    let folder = Folder::with(&[
        ("in.csv", b"a,b\nx y,1.5\nx y,1.5\nx y,1.5\n"),
        ("empty.csv", b""),
        ("s.json", b"{\"version\": 1, \"primarykey\": \"a\"}"),
    ]);
    folder.run("check missing.csv").expect(2, "missing.csv could not be read");
    folder.run("check .").expect(2, "could not be read");
    folder.run("check empty.csv").expect(2, "empty.csv is empty");
    folder.run("check in.csv --stream s.json").expect(2, "Did you mean “primaryKey”");
    folder.run("check in.csv").expect(1, "[no-key, assumed]");
    folder.run("check in.csv --ready ready.csv").expect(2, "Choose the key first");
    folder.run("check in.csv --key a --key c").expect(2, "“c” is not a column");
}

#[test]
fn several_keys_are_joined_so_that_they_cannot_collide() {
    let folder = Folder::with(&[("in.csv", b"a,b\nx|y,z\nx,y|z\nx-y,z\nx,y-z\n")]);
    folder.run("check in.csv --key a --key b --strict").expect(0, "4 rows: all load");
    let stream = folder.run("infer in.csv --key a --key b").expect(0, "").json();
    assert_eq!(stream["fields"][2]["formula"], "CONCAT(sourceField['a'], '~', sourceField['b'])");
}

#[test]
fn an_inferred_stream_gives_the_same_report_as_none() {
    let folder = Folder::with(&[("in.csv", b"Sales\nid;day\n1;01/02/2026\n1;03/04/2026\n")]);
    let inferred = folder.run("infer in.csv").expect(0, "2 January 2026 or 1 February 2026");
    assert_eq!(inferred.json()["file"], json!({ "delimiter": ";", "headerRow": 2 }));
    std::fs::write(folder.path("s.json"), inferred.out).unwrap();
    assert_eq!(
        folder.run("check in.csv --stream s.json --format json").json(),
        folder.run("check in.csv --format json").json()
    );
}

#[test]
fn eval() {
    let folder = Folder::with(&[]);
    assert_eq!(
        folder.run("eval -NUMBER(sourceField['n']) --set n=2 --format json").expect(0, "").json(),
        json!({ "type": "number", "value": "-2" })
    );
    assert_eq!(folder.run("eval sourceField['n'] --set n= --format json").json()["value"], json!(null));
    assert_eq!(folder.run("eval UPPER(sourceField['n']) --set n=a=b").out, "A=B\n");
    folder.run("eval 1/sourceField['n'] --set n=0").expect(1, "zero");
    folder.run("eval upper('a')").expect(2, "UPPER");
}

#[test]
fn keys_and_profile() {
    let folder = Folder::with(&[("in.csv", b"store,receipt\nA,1\nA,2\nB,1\na,1\n"), ("copies.csv", b"id\n1\n1\n")]);
    assert_eq!(
        folder.run("keys in.csv --format json").expect(0, "").json()["candidates"][0]["columns"],
        json!(["store", "receipt"])
    );
    folder.run("keys copies.csv").expect(1, "1 row is an exact copy");
    folder.run("profile in.csv").expect(0, "Spelt several ways: “A” × 2, “a” × 1");
}

#[test]
fn cells_cannot_drive_the_terminal() {
    let folder = Folder::with(&[("in.csv", "id\u{1b}[1m,n\u{1b}[2J\n1,1\n2,2\n3,\u{1b}]0;x\u{7}\n".as_bytes())]);
    for command in ["check in.csv --key id\u{1b}[1m", "keys in.csv", "profile in.csv", "check in.csv --key nothing"] {
        let ran = folder.run(command);
        let said = ran.out + &ran.err;
        assert!(said.contains("\\u{1b}") && !said.contains('\u{1b}'), "{command}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn pipes_work_at_both_ends() {
    let folder = Folder::with(&[("in.csv", format!("id,v\n{}", ",x\n".repeat(5_000)).as_bytes())]);
    folder.shell("cat in.csv | \"$0\" check - --key id").expect(1, "5,000 rows");
    assert_eq!(folder.shell("{ \"$0\" check in.csv --key id --format json; echo $? >&2; } | true").err, "1\n");
}

#[test]
fn sql_is_written_for_a_stream_alone() {
    let folder = Folder::with(&[
        ("s.json", br#"{"version": 1, "primaryKey": "id"}"#),
        ("proper.json", br#"{"version": 1, "primaryKey": "k", "fields": [{"name": "k", "formula": "PROPER(id)"}]}"#),
    ]);
    let run = |options: &str| folder.run(&format!("sql --table sales.orders --dialect {options}"));
    let counts = run("bigquery --stream s.json").expect(0, "FROM `sales`.`orders`");
    assert_eq!(run("bigquery --stream s.json --format json").expect(0, "problem_count").out, counts.out);
    run("duckdb --stream s.json --rows --order-by at").expect(0, "t.\"at\" AS row_order").expect(0, "error_fields");
    run("spark --stream s.json --duplicates").expect(0, "duplicate_key");
    run("oracle --stream s.json").expect(2, "snowflake, bigquery, redshift, spark and duckdb");
    assert_eq!(run("duckdb --stream proper.json").expect(2, "no exact SQL for PROPER").out, "");
}
