//! Outcomes, and what is said of them.

use rowcall::evidence::Evidence;
use rowcall::report::Report;
use rowcall::report::{Row, Status};

use crate::support::*;

fn keyed_by(formula: &str, settings: Value) -> rowcall::stream::Stream {
    let mut settings = settings;
    settings["primaryKey"] = json!("Key");
    settings["fields"] = json!([{ "name": "Key", "type": "text", "formula": formula }]);
    stream(settings)
}

#[test]
fn the_reference_page_is_up_to_date() {
    let (path, page) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md"), rowcall::messages::rule_reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "docs/rules.md is stale: run UPDATE_DOCS=1 cargo test");
}

#[test]
fn every_finding_is_a_plain_sentence() {
    let file = "id,day,n,ok,mail\n\
        1,30/02/2026,\"1,5\",Y,nobody\n\
        ,2026-01-05,007,true, a@b.co\n\
        NULL,25/01/26,1,true,\n\
        4,\"open\n\
        5,1\n\
        6,25/01/2026,0,true,a@b.co\n\
        6,25/01/2026,2,true,a@b.co\n";
    let stream = stream(json!({ "name": "Open orders", "fields": [
        { "name": "day", "type": "date", "format": "dd/MM/yyyy" },
        { "name": "n", "type": "number", "required": true },
        { "name": "ok", "type": "boolean" },
        { "name": "mail", "type": "email" },
        { "name": "share", "type": "number", "formula": "1 / sourceField['n']" },
    ] }));
    let checked = check(file, &stream);
    let overview = Report::new(&checked).overview();
    let mut lines = vec![overview.headline];
    lines.extend(overview.remarks.iter().map(|remark| format!("{} [{}]", remark.message, remark.evidence)));
    lines.extend(
        overview
            .causes
            .iter()
            .map(|cause| format!("{}: {} [{}]", cause.field.as_deref().unwrap_or("-"), cause.message, cause.evidence)),
    );
    for row in rows(&checked) {
        lines.extend(
            row.findings.iter().map(|finding| format!("row {}: {} [{}]", row.row, finding.message, finding.evidence)),
        );
    }
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_guess_is_never_labelled_as_salesforces_rule() {
    let evidence = |file: &str, settings| rows(&check(file, &stream(settings)))[0].findings[0].evidence;
    assert_eq!(evidence("id,v\n,a", json!({})), Evidence::Reported);
    assert_eq!(evidence("id,v\n ,a", json!({})), Evidence::Assumed);
    assert_eq!(evidence("id\n1\n1", json!({})), Evidence::Reported);
    assert_eq!(evidence("id\n1\n1", json!({ "assume": { "duplicates": "reject-all" } })), Evidence::Assumed);
    let day = json!([{ "name": "v", "type": "date" }]);
    assert_eq!(evidence("id,v\n1,soon", json!({ "fields": day })), Evidence::Documented);
    assert_eq!(evidence("id,v\n1,2026-02-30", json!({ "fields": day })), Evidence::Assumed);
    assert_eq!(evidence("id,v\n1,2026-02-30", json!({ "fields": day, "connector": "bulk-api" })), Evidence::Documented);
    assert_eq!(
        evidence("id,v\n1,", json!({ "fields": day, "category": "engagement", "eventTime": "v" })),
        Evidence::Assumed
    );
}

#[test]
fn only_a_file_with_nothing_to_look_at_is_clean() {
    let status = |file: &str| Report::new(&check(file, &stream(json!({})))).overview().status;
    assert_eq!(
        ["id\n1", "id\nNULL", "id\n1\n1", "id\n"].map(status),
        [Status::Clean, Status::Warnings, Status::Problems, Status::Blocked]
    );
    assert_eq!(Report::new(&check("a,b\n1,1\n1,1", &Default::default())).overview().status, Status::Blocked);
}

#[test]
fn a_group_says_whether_its_rows_are_identical() {
    let many = "3,same\n".repeat(9);
    let file = format!("id,v\n1,a\n\"1\",\"a\"\n2,a\n2,b\n{many}3,other\n{}", many.replace('3', "4"));
    let fresh = || check(&file, &stream(json!({})));
    let groups = |rows: Vec<Row>| {
        let mut groups: Vec<_> =
            rows.into_iter().filter_map(|row| row.group).map(|g| (g.id, g.size, g.identical)).collect();
        groups.dedup();
        groups
    };
    let expected = [(1, 2, true), (2, 2, false), (3, 10, false), (4, 9, true)];
    let checked = fresh();
    assert_eq!(groups(rows(&checked)), expected);
    // The answer is kept once it is known, so each row is asked for alone, of a new check.
    let alone = |row| block_on(Report::new(&fresh()).grid_rows(&[row])).unwrap().remove(0).verdict;
    assert_eq!(groups((0..23).map(alone).collect()), expected);
    assert_eq!((checked.summary().duplicate_groups, checked.summary().colliding_rows), (4, 23));
}

#[test]
fn a_joined_null_follows_the_assumption() {
    let outcomes = |choice| {
        findings(&check(
            "a,b\nx,\nx,null\n",
            &keyed_by("CONCAT(sourceField['a'], sourceField['b'])", json!({ "assume": { "concatNull": choice } })),
        ))
    };
    assert_eq!(outcomes("empty"), ["2 loads partial-key", "3 loads null-word"]);
    assert_eq!(outcomes("null"), ["2 rejected null-key", "3 loads null-word"]);
    assert_eq!(outcomes("word"), ["2 rejected duplicate-key partial-key", "3 loads contested-key null-word"]);
}

#[test]
fn formula_fields_may_read_each_other_in_any_order_but_not_in_a_cycle() {
    let fields = |first: &str| {
        stream(json!({ "primaryKey": "Key", "fields": [
            { "name": "Key", "type": "text", "formula": "CONCAT('K', formulaField['Twice__c'])" },
            { "name": "Twice", "type": "number", "formula": first },
        ] }))
    };
    assert_eq!(
        findings(&check("n\n1\n1.0\n", &fields("NUMBER(sourceField['n']) * 2"))),
        ["2 rejected duplicate-key", "3 loads contested-key"]
    );
    assert_says(&refusal("n\n1\n", &fields("formulaField['Key']")), &["cycle", "“Key”", "“Twice”"]);
}

#[test]
fn a_formula_that_cannot_be_previewed_gives_no_verdict() {
    assert_says(&refusal("a\n1\n", &keyed_by("concat(sourceField['a'])", json!({}))), &["“Key”", "CONCAT"]);
    assert_says(&refusal("amount\n1\n", &keyed_by("sourceField['amout']", json!({}))), &["amout", "amount"]);
    let endless = keyed_by("SELECT(sourceField['a'], '(a*)*(a*)*\\1\\2b')", json!({}));
    assert_says(&refusal(format!("a\n{}\n", "a".repeat(200)), &endless), &["cannot work out", "row 2"]);
}

#[test]
fn the_bulk_api_has_its_own_dates() {
    let fields = json!([{ "name": "d", "type": "date", "format": "dd/MM/yyyy" }, { "name": "t", "type": "datetime" }]);
    let file = "id,d,t\n1,2026-01-25,2026-01-05T10:00:00Z\n2,25/01/2026,\n3,,2026-01-05T10:00:00+02:00\n4,1/5/2026,\n";
    let checked = check(file, &stream(json!({ "connector": "bulk-api", "fields": fields })));
    assert_eq!(findings(&checked), ["3 partial bad-date", "4 partial bad-date", "5 partial bad-date"]);
}

#[test]
fn a_batch_matches_columns_by_name_and_names_each_file() {
    let files = [input("a.csv", "id,v\n1,5\n2,6\n"), input("b.csv", "v;id\nx;3\n7;1\n")];
    let rows = rows(&batch(&files, &typed("number", None)).original);
    let places: Vec<_> = rows.iter().map(|row| (row.file.as_str(), row.row, row.outcome.name())).collect();
    assert_eq!(
        places,
        [("a.csv", 2, "rejected"), ("a.csv", 3, "loads"), ("b.csv", 2, "partial"), ("b.csv", 3, "loads")]
    );
    assert_says(&rows[0].findings[0].message, &["row 3 of b.csv"]);

    let keyless = try_batch(&[files[0].clone(), input("c.csv", "key,v\n1,2\n")], &typed("number", None));
    assert_says(&keyless.err().unwrap().to_string(), &["“id”", "c.csv"]);
}

#[test]
fn a_cancelled_check_gives_no_result() {
    struct Cancel;
    impl rowcall::read::Progress for Cancel {
        fn report(&self, _: u64, _: u64) -> rowcall::read::Pending<'_, rowcall::Result<()>> {
            Box::pin(async { Err(rowcall::Error::Cancelled) })
        }
    }
    let job = rowcall::check::Job {
        inputs: &[input("in.csv", "id\n1\n")],
        stream: &stream(json!({})),
        earlier: &[],
        now: now(),
    };
    assert!(matches!(block_on(rowcall::check::check(job, &Cancel)), Err(rowcall::Error::Cancelled)));
}
