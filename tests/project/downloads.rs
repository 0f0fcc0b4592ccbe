//! A project's zip and its HTML report.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use rowcall::check::Job;
use rowcall::project::ProjectCheck;
use rowcall::read::{Input, Memory, NoProgress};
use rowcall::report::{Downloads, ReadyOptions};
use rowcall::value::Instant;

use crate::support::*;

fn unzipped(check: &ProjectCheck) -> BTreeMap<String, String> {
    let mut bytes = Vec::new();
    block_on(check.write_archive(ReadyOptions::default(), &mut bytes, &NoProgress)).unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entries = 0..zip.len();
    let entry = |index| {
        let name = zip.file_names().nth(index).unwrap().unwrap().to_string();
        (name, io::read_to_string(zip.by_index(index).unwrap()).unwrap())
    };
    entries.map(entry).collect()
}

#[test]
fn the_zip_has_each_streams_own_downloads_after_its_rewrites() {
    let project = shop(json!({}), json!({ "rewrites": [{ "do": "trim", "field": "customer" }] }));
    let check = shop_files(&["A", "", "B"], &["A "]).check(&project);
    let files = unzipped(&check);
    let names = [
        "README.txt",
        "problems/Customers-problems.csv",
        "project.json",
        "ready/Customers-ready.csv",
        "ready/Orders-ready.csv",
        "setup/Customers-setup.txt",
        "setup/Orders-setup.txt",
    ];
    assert_eq!(Vec::from_iter(files.keys()), names);
    assert_eq!(files["ready/Customers-ready.csv"], "id,name\n\"A\",x\n\"B\",x\n");
    assert!(!files["ready/Orders-ready.csv"].contains("A "));

    let inputs = [Input::plain("customers.csv", Memory::new("id,name\n\"A\",x\n\"\",x\n\"B\",x\n"))];
    let job = Job { inputs: &inputs, stream: &project.streams[0].stream, earlier: &[], now: Instant::from_millis(0) };
    let (alone, mut problems) = (block_on(rowcall::check::check(job, &NoProgress)).unwrap(), Vec::new());
    block_on(Downloads::new(alone.latest()).write_problems(ReadyOptions::default(), &mut problems, &NoProgress))
        .unwrap();
    assert_eq!(files["problems/Customers-problems.csv"].as_bytes(), problems);
    assert_eq!(files["project.json"], project.to_json());
}

#[test]
fn a_refusal_is_said_and_costs_only_its_stream() {
    let streams = [
        entry("Good", json!({})),
        entry("Keyless", json!({ "primaryKey": null })),
        entry("Gone", json!({})),
        entry("Latin", json!({})),
        entry("Half", json!({})),
    ];
    let mut project = project(json!({ "streams": streams }));
    project.streams[4].files.push("rest.csv".into());
    let files: [(&str, &[u8]); 4] = [
        ("good.csv", b"id\n1\n"),
        ("keyless.csv", b"id\n1\n"),
        ("latin.csv", b"id,v\n1,caf\xe9\n,x\n"),
        ("half.csv", b"id\n1\n"),
    ];
    let check = Dropped::new(&files).check(&project);
    let files = unzipped(&check);
    assert_eq!(Vec::from_iter(files.keys().filter(|name| name.ends_with(".csv"))), ["ready/Good-ready.csv"]);
    assert_eq!(files["README.txt"].matches("It has no ready file").count(), 4);
    assert_says(&files["README.txt"], &["key", "gone.csv", "not UTF-8", "no problem file", "rest.csv"]);
    let refused = block_on(check.archive_plan(ReadyOptions::default(), &NoProgress))
        .unwrap()
        .streams
        .into_iter()
        .map(|entry| entry.refusal.is_some());
    assert_eq!(Vec::from_iter(refused), [false, true, true, true, true]);
}

#[test]
fn a_streams_name_cannot_choose_a_folder_or_replace_another_file() {
    let streams = ["../../a", "A", "/", "顧客"]
        .map(|name| json!({ "files": ["a.csv"], "stream": entry(name, json!({}))["stream"] }));
    let files = unzipped(&Dropped::new(&[("a.csv", "id\n1\n")]).check(&project(json!({ "streams": streams }))));
    let ready = files.keys().filter_map(|name| name.strip_prefix("ready/")?.strip_suffix("-ready.csv"));
    assert_eq!(Vec::from_iter(ready), ["A-2", "a", "stream-2", "stream"]);
}

#[test]
fn users_text_stays_text_in_the_report() {
    let markup = "<img src=x>";
    let mut project = project(json!({
        "name": markup,
        "streams": [entry("A", typed(markup, "number")), { "files": [markup], "stream": entry(markup, json!({}))["stream"] }],
        "links": [link(&format!("A.{markup}"), "A.id"), link("A.v", "A.id"), link("A.v", &format!("{markup}.id"))],
        "unions": [{ "streams": ["A", markup] }],
    }));
    project.streams[0].files = vec!["<b>.csv".into()];
    let html = Dropped::new(&[("<b>.csv", format!("id,v,{markup}\n1,{markup},{markup}\n"))]).check(&project).html(true);
    assert!(!html.contains("<img") && !html.contains("<b>.csv"));
    assert_says(html, &["&#60;img src=x&#62;", "default-src 'none'", "neither key qualifiers nor identity resolution"]);
}

#[test]
fn a_report_without_values_has_none() {
    let check = shop_files(&["XSECRET1"], &["SECRET1"]).check(&shop(json!({}), json!({})));
    assert_eq!([true, false].map(|values| check.html(values).contains("SECRET")), [true, false]);
    let check = shop_files(&["A"], &["SECRET1"]).check(&shop(json!({}), typed("customer", "number")));
    assert_eq!([true, false].map(|values| check.html(values).contains("SECRET")), [true, false]);
}

#[test]
fn what_still_blocks_a_ready_file_is_said() {
    let project = project(json!({ "streams": [entry("A", typed("absent", "number"))] }));
    let files = unzipped(&Dropped::new(&[("a.csv", "id\n1\n")]).check(&project));
    assert_says(&files["README.txt"], &["Do not upload it yet", "absent"]);
}

#[test]
fn a_report_without_values_has_none_from_a_rewrite_or_a_first_row() {
    let mapped =
        shop(json!({}), json!({ "rewrites": [{ "do": "map", "field": "customer", "values": { "SECRET": "A" } }] }));
    let check = shop_files(&["A"], &["SECRET"]).check(&mapped);
    assert_eq!([true, false].map(|values| check.html(values).contains("SECRET")), [true, false]);

    let rows = table("secret@example.org,17,2026-01-15", 9, |n| format!("u{n}@example.org,{n},2026-01-16"));
    let dropped = Dropped::new(&[("people.csv", rows)]);
    let mut headless = dropped.guess();
    headless.links.push(
        serde_json::from_str(
            r#"{ "from": { "stream": "People", "field": "17" },
        "to": { "stream": "People", "field": "secret@example.org" } }"#,
        )
        .unwrap(),
    );
    let check = dropped.check(&headless);
    assert_eq!([true, false].map(|values| check.html(values).contains("secret")), [true, false]);
    assert_says(check.report().remarks.concat(), &["The key of People is Rowcall's guess"]);
}
