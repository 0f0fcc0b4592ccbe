//! Earlier loads, real loads, calibration and scheduled jobs.

use crate::Folder;

const STREAM: &[u8] =
    br#"{ "version": 1, "name": "Orders", "primaryKey": "id", "refresh": "upsert", "connector": "cloud-storage",
    "fields": [{ "name": "n", "type": "number" }] }"#;

#[test]
fn repaired_rows_are_written() {
    let folder = Folder::with(&[("s.json", STREAM), ("old.csv", b"id,n\na,x\nb,1\n"), ("in.csv", b"id,n\na,1\nb,1\n")]);
    let ran = folder.run("check in.csv --stream s.json --earlier old.csv --repaired out.csv").expect(0, "1 repaired");
    assert!(ran.err.contains("out.csv: It holds only repaired rows"));
    assert_eq!(folder.read("out.csv"), "id,n\na,1\n");
    folder.run("check in.csv --key id --earlier old.csv --repaired no.csv").expect(2, "known to be an upsert");
    assert!(!folder.path("no.csv").exists());
}

#[test]
fn an_export_or_a_file_that_was_sent_is_utf8_whatever_the_source_is() {
    let folder = Folder::with(&[
        ("in.csv", b"id,n\ncaf\xe9,2\n"),
        ("old.csv", b"id,n\ncaf\xe9,1\n"),
        ("ready.csv", "id,n\ncafé,1\n".as_bytes()),
        ("export.csv", "id__c,n__c\ncafé,1\n".as_bytes()),
    ]);
    for earlier in ["--earlier-source old.csv", "--earlier export.csv", "--earlier ready.csv"] {
        folder.run(&format!("check in.csv --key id --encoding windows-1252 {earlier}")).expect(1, "0 new, 1 updated");
    }
}

#[test]
fn a_utf8_file_is_never_written_or_compared_as_another_encoding() {
    let folder = Folder::with(&[("in.csv", b"id,v\n1,Zo\xeb\n,Malm\xf6\n")]);
    let options = "--key id --encoding windows-1252";
    folder.run(&format!("check in.csv {options} --ready ready.csv --problems problems.csv")).expect(1, "");
    folder.run(&format!("check ready.csv {options} --ready again.csv")).expect(2, "--encoding utf-8");
    folder.run(&format!("compare ready.csv {options} --processed 1")).expect(2, "--encoding utf-8");
    assert!(!folder.path("again.csv").exists());
    for base in ["ready.csv", "in.csv"] {
        folder.run(&format!("check {base} problems.csv {options} --ready again.csv")).expect(1, "2 rows");
        assert_eq!(std::fs::read_to_string(folder.path("again.csv")).unwrap(), "id,v\n1,Zoë\n");
    }
}

#[test]
fn with_no_row_to_send_only_the_problem_file_is_written() {
    let folder = Folder::with(&[("in.csv", b"id,v\n,1\n")]);
    folder.run("check in.csv --key id --ready ready.csv --problems problems.csv").expect(2, "no rows");
    assert!(!folder.path("ready.csv").exists() && folder.path("problems.csv").exists());
}

#[test]
fn compare_exits_by_agreement() {
    let export =
        |n| format!("error_code__c,error_row__c\nDUPLICATE_ROW,\"{{\"\"id__c\"\":\"\"a\"\",\"\"n__c\"\":{n}}}\"\n");
    let folder = Folder::with(&[
        ("s.json", STREAM),
        ("in.csv", b"id,n\na,1\na,2\n"),
        ("first.csv", export(1).as_bytes()),
        ("last.csv", export(2).as_bytes()),
    ]);
    let run = |more: &str| folder.run(&format!("compare in.csv --stream s.json{more}"));
    run(" --actual first.csv").expect(0, "agrees");
    insta::assert_snapshot!(run(" --actual last.csv --added 1").expect(1, "differs").out);
    assert_eq!(run(" --actual last.csv --format json").expect(1, "").json()["seenOnly"][0]["row"], 3);
    run(" --processed 2 --added 1 --problem-records 1 --loaded 2020-01-01").expect(0, "ran out on 31 January 2020");
    run(" --problem-records 2").expect(1, "\"duplicates\": \"reject-all\"");
    run(" --queries").expect(0, "FROM PR_Orders__dll");
    run(" --actual in.csv").expect(2, "no column “error_code__c”");
    run("").expect(2, "--actual");
}

#[test]
fn a_calibration_sets_the_stream() {
    let folder = Folder::with(&[("s.json", STREAM)]);
    folder.run("calibrate kit kit").expect(0, "rowcall-kit.txt");
    // An org that stored the valid rows and the first of the three with one key, and nothing else.
    let rows = folder.read("kit/rowcall-kit-1.csv").replace("14/03/2026", "2026-03-14");
    let lines: Vec<&str> = rows.lines().collect();
    let valid_values = lines[1].strip_prefix("probe-000,key-000").unwrap();
    let valid = lines.iter().copied().filter(|line| line.contains(",key-") && line.ends_with(valid_values));
    let stored: Vec<&str> = [lines[0], lines[3]].into_iter().chain(valid).collect();
    std::fs::write(folder.path("lake.csv"), stored.join("\n")).unwrap();

    folder.run("calibrate read lake.csv --set s.json --summary out.md").expect(1, "did not hold");
    assert!(
        folder.read("s.json").contains("\"duplicates\": \"keep-first\"") && folder.read("s.json").contains("Orders")
    );
    assert!(folder.read("out.md").contains("- `failedConversion`: `reject-row`"));
    folder.run("calibrate read lake.csv --summary lake.csv").expect(2, "is an input");
}

/// The lines that `docs/loads.md` gives for scheduled jobs, run as they stand.
#[cfg(unix)]
#[test]
fn the_documented_jobs_tell_someone() {
    let manual = include_str!("../../docs/loads.md");
    let cron = manual.lines().find_map(|line| line.strip_prefix("30 5 * * * ")).unwrap();
    // Cron ends a command at a bare percent sign.
    assert!(!cron.replace("\\%", "").contains('%'));
    let cron = cron.replace("\\%", "%").replace("/srv/orders", ".");
    let step = manual.split("  run: |\n").nth(1).unwrap().split("```").next().unwrap();

    let sound = (0..200).fold("id,n\n".to_owned(), |file, id| format!("{file}{id},1\n"));
    let nights = [
        (Some(sound.clone() + ",1\n"), None),
        (Some(sound + ",1\n,1\n"), Some("2 go to PR_Orders")),
        (Some("id,n\n".into()), Some("No rows")),
        (Some(String::new()), Some("is empty")),
        (None, Some("could not be read")),
    ];
    for (file, complaint) in nights {
        let folder = Folder::with(&[("orders.json", STREAM)]);
        file.iter().for_each(|file| std::fs::write(folder.path("orders.csv"), file).unwrap());
        let stand_ins =
            "set -e; PATH=$(dirname \"$0\"):$PATH; mail() { cat; }; curl() { cat; }; jq() { cat report.txt; }";
        let (mailed, posted) =
            (folder.shell(&format!("{stand_ins}\n{cron}")), folder.shell(&format!("{stand_ins}\n{step}")));
        match complaint {
            Some(words) => _ = (mailed.expect(0, words), posted.expect(1, words)),
            None => assert_eq!((mailed.out.as_str(), posted.exit), ("", 0)),
        }
    }
}

#[test]
fn compare_takes_the_query_apis_reply() {
    let reply = serde_json::json!({
        "data": [["DUPLICATE_ROW", r#"{"id__c":"a","n__c":1}"#]],
        "metadata": [{ "name": "error_code__c" }, { "name": "error_row__c" }],
    });
    let reply = reply.to_string();
    let folder = Folder::with(&[("s.json", STREAM), ("in.csv", b"id,n\na,1\na,2\n"), ("pr.json", reply.as_bytes())]);
    folder.run("compare in.csv --stream s.json --actual pr.json").expect(0, "1 problem record predicted and seen");
    folder.run("calibrate read pr.json").expect(2, "stored rows is needed");
}

#[test]
fn direct_access_is_shown_no_refresh_history() {
    let stream = br#"{ "version": 1, "name": "Orders", "primaryKey": "id", "connector": "direct-access" }"#;
    let folder = Folder::with(&[("s.json", stream), ("in.csv", b"id,n\na,1\nb,2,3\n")]);
    let ran = folder.run("check in.csv --stream s.json").expect(1, "UNHANDLED_ERROR");
    assert!(!ran.out.contains("Refresh History") && !ran.out.contains("PR_"), "{}", ran.out);
    folder.run("compare in.csv --stream s.json --queries").expect(2, "ingests nothing");
}
