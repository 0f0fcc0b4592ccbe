//! The calibration kit, against exports of a simulated org.

use rowcall::calibrate::{Calibration, Standing, calibrate, kit};
use rowcall::report::Report;
use rowcall::stream::{Assumptions, Duplicates, Stream};

use crate::org::{Org, combinations};
use crate::support::*;

/// An org that has loaded the kit's first `files`.
fn loaded(assume: &Value, quirks: &[&'static str], files: usize) -> Org {
    let mut org = Org::new(assume, quirks);
    kit().files[..files].iter().for_each(|file| _ = org.load(file.name, &file.text));
    org
}

fn try_read(exports: &[&str]) -> rowcall::Result<Calibration> {
    block_on(calibrate(&exports.iter().map(|text| input("export.csv", text)).collect::<Vec<_>>()))
}

fn read(org: &Org) -> Calibration {
    try_read(&[&org.log_export(), &org.lake_export()]).unwrap()
}

fn probes(calibration: &Calibration, standing: Standing) -> String {
    let readings = calibration.readings.iter().filter(|reading| reading.standing == standing);
    readings.map(|reading| reading.id).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_combination_is_recovered() {
    let default = Assumptions::default().in_full();
    for assume in combinations() {
        let org = loaded(&assume, &[], 2);
        let names = ["failedConversion", "duplicates", "duplicateLog", "dateFallback", "concatNull"];
        // The stored rows alone cannot show what is logged.
        for (calibration, unshown) in [(read(&org), ""), (try_read(&[&org.lake_export()]).unwrap(), "duplicateLog")] {
            let switched = names.into_iter().filter(|&name| assume[name] != default[name] && name != unshown);
            let applied = calibration.apply(Assumptions::default()).in_full();
            assert!(names.iter().all(|&name| applied[name] == assume[name] || name == unshown), "{applied}");
            assert_eq!(probes(&calibration, Standing::Switched), Vec::from_iter(switched).join(" "));
            let others = [Standing::Differs, Standing::NotShown].map(|standing| probes(&calibration, standing));
            assert_eq!(others, ["", unshown], "{}", calibration.summary);
        }
    }
}

#[test]
fn the_kits_stream_fits_its_files() {
    let kit = kit();
    let stream = Stream::from_json(&kit.files[2].text).unwrap();
    let first = check(&kit.files[0].text, &stream);
    assert_eq!(Report::new(&first).overview().summary.codes.len(), 3, "no row of the first file is malformed");
    assert!(!notices(&first).iter().any(|rule| rule.contains("column") || rule.contains("header")));
    assert_says(&kit.files[3].text, &["Primary key: row_key", "FROM PR_Rowcall_Kit__dll", "FROM Rowcall_Kit__dll"]);
}

#[test]
fn what_no_switch_gives_is_reported() {
    let calibration = read(&loaded(&json!({}), &["yes", "caseless"], 2));
    assert_eq!(probes(&calibration, Standing::Differs), "key-case boolean-words");
    assert_says(&calibration.headline, &["2 did not hold"]);
    assert_says(&calibration.summary, &["| did not hold | stored; stored | not stored, DUPLICATE_ROW; stored |"]);
}

#[test]
fn an_answer_that_is_not_shown_stays_the_users() {
    let org = loaded(&json!({ "dateFallback": "none" }), &[], 2);
    // The middle one of the three rows with one key survives.
    let lake = org.lake_export().replace("probe-004", "probe-003");
    let calibration = try_read(&[&lake]).unwrap();
    assert_eq!(probes(&calibration, Standing::Differs), "duplicates");
    let own = Assumptions { duplicates: Duplicates::KeepFirst, ..Assumptions::default() };
    let set = json!(calibration.apply(own));
    assert_eq!([&set["duplicates"], &set["dateFallback"]], ["keep-first", "none"]);
}

#[test]
fn rows_after_a_spoiled_one_prove_nothing() {
    let calibration = read(&loaded(&json!({}), &["gives-up"], 2));
    assert_eq!(probes(&calibration, Standing::Differs), "extra-value");
    assert_eq!(
        probes(&calibration, Standing::NotShown),
        "missing-value line-break stray-quote text-after-quote open-quote"
    );
}

#[test]
fn records_with_no_row_are_put_down_to_the_missing_rows_only_if_they_tally() {
    assert_eq!(read(&loaded(&json!({}), &["anonymous"], 2)).headline, "41 assumptions: 41 held");
    let silent = read(&loaded(&json!({ "duplicateLog": "silent" }), &["anonymous"], 2));
    assert_eq!(silent.headline, "41 assumptions: 40 held, 1 switched");
    let calibration = read(&loaded(&json!({}), &["anonymous", "gives-up"], 2));
    assert_eq!(probes(&calibration, Standing::Differs), "");
    assert_says(&probes(&calibration, Standing::NotShown), &["extra-value missing-value"]);
}

#[test]
fn the_second_file_may_fail_whole() {
    let calibration = read(&loaded(&json!({}), &[], 1));
    assert_eq!(calibration.headline, "41 assumptions: 32 held, 9 not shown");
    assert_says(&calibration.notes[0], &["second file"]);
}

#[test]
fn the_summary_repeats_nothing_of_the_org() {
    let org = loaded(&json!({}), &[], 2);
    let lake = org.lake_export().replace("\"NULL\"", "secret@acme.test") + "acme,acme,acme,1,true,,,,acme,acme\n";
    let log = org.log_export().replace("DUPLICATE_ROW", "ACME_CODE");
    let everything = json!(try_read(&[&lake, &log]).unwrap()).to_string().to_lowercase();
    assert_says(&everything, &["stored as other text", "another code"]);
    assert!(!everything.contains("acme") && !everything.contains("job-"));
}

#[test]
fn wrong_exports_are_refused() {
    let org = loaded(&json!({}), &[], 2);
    let (lake, log) = (org.lake_export(), org.log_export());
    let cases = [
        (log, "stored rows is needed"),
        ("id__c\n1\n".into(), "no column “probe__c”"),
        (lake.replace("probe-000", "other"), "lack the kit's first row"),
        (lake.replace("2026-03-25 00:00:00.000 UTC", "25 Mar"), "is not a date"),
        (lake.lines().take(20).collect::<Vec<_>>().join("\n"), "not one page of it"),
        (lake.replace("\"twin\"", "\"key-006\""), "another release's kit"),
        (lake + "cut,short\n", "wrong number of values"),
    ];
    for (export, words) in cases {
        assert_says(&try_read(&[&export]).unwrap_err().to_string(), &[words]);
    }
}

#[test]
fn without_the_formula_field_only_its_claim_is_not_shown() {
    assert_says(&kit().files[3].text, &["Add a text formula field labelled joined", "joined: text, CONCAT("]);
    let org = loaded(&json!({ "concatNull": "word" }), &[], 2);
    let calibration = try_read(&[&org.log_export(), &org.lake_export().replace("joined__c", "other__c")]).unwrap();
    assert_eq!(calibration.headline, "41 assumptions: 40 held, 1 not shown");
    assert_eq!(probes(&calibration, Standing::NotShown), "concatNull");
    assert_says(&calibration.notes[0], &["joined__c"]);
}
