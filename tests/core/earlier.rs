//! A batch against an earlier load: the files that were sent, or an export of the lake object.

use rowcall::report::Report;
use std::collections::BTreeMap;

use proptest::prelude::*;
use rowcall::check::{Change, Check, CheckResult, Job};
use rowcall::read::NoProgress;
use rowcall::report::{Filter, ReadyOptions, Status};
use rowcall::stream::Stream;

use crate::support::*;

const REPAIRED: ReadyOptions = ReadyOptions { include_partial: true, repaired_only: true };

fn try_after(earlier: &[&[u8]], file: &str, stream: &Stream) -> rowcall::Result<Check> {
    let earlier: Vec<_> = earlier.iter().map(|text| input("old.csv", text)).collect();
    let job = Job { inputs: &[input("in.csv", file)], stream, earlier: &earlier, now: now() };
    block_on(rowcall::check::check(job, &NoProgress))
}

fn after(earlier: &str, file: &str, stream: &Stream) -> CheckResult {
    try_after(&[earlier.as_bytes()], file, stream).unwrap().original
}

fn refused(earlier: &[u8], file: &str, stream: &Stream) -> String {
    try_after(&[earlier], file, stream).err().expect("the earlier load should be refused").to_string()
}

/// Each row's change, or `-`.
fn changes(checked: &CheckResult) -> String {
    let name = |change: Option<Change>| change.map_or("-".into(), |change| format!("{change:?}").to_lowercase());
    rows(checked).into_iter().map(|row| name(row.change)).collect::<Vec<_>>().join(" ")
}

fn remarks(checked: &CheckResult) -> String {
    Report::new(checked).overview().remarks.into_iter().map(|remark| remark.message).collect()
}

/// An upsert whose Record Modified `m` is written day first.
fn dated(more: Value) -> Stream {
    let field = json!({ "name": "m", "type": "datetime", "format": "dd/MM/yyyy HH:mm X" });
    let mut settings = json!({ "refresh": "upsert", "recordModified": "m", "fields": [field] });
    settings.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    stream(settings)
}

fn events() -> Stream {
    dated(json!({ "recordModified": null, "category": "engagement", "eventTime": "m" }))
}

fn upsert() -> Stream {
    stream(json!({ "refresh": "upsert", "fields": [{ "name": "n", "type": "number" }] }))
}

const THREE: &str = "id,m\na,02/03/2026 10:01 Z\nb,02/03/2026 10:00 Z\nc,02/03/2026 10:00 Z\n";

#[test]
fn only_a_newer_record_modified_lands() {
    let old = table("id,m", 5, |n| format!("{n},{}", if n == 4 { "" } else { "02/03/2026 10:00 Z" }));
    let new =
        "id,m\n0,02/03/2026 10:01 Z\n1,02/03/2026 11:00 +01\n2,01/03/2026 23:00 Z\n3,\n4,01/01/2020 00:00 Z\n5,\n";
    let checked = after(&old, new, &dated(json!({})));
    assert_eq!(changes(&checked), "updated stale stale updated updated new");
    let expected =
        ["3 dropped stale-update", "4 dropped stale-update", "5 loads undated-update", "6 loads undated-update"];
    assert_eq!(findings(&checked), expected);
    assert_eq!((checked.summary().dropped, checked.summary().problem_records), (2, 0));
    assert_eq!(
        Report::new(&checked).select(&Filter { change: Some(Change::Stale), ..Filter::default() }).indexes(0..9),
        [1, 2]
    );
}

#[test]
fn only_the_rows_that_loaded_are_stored() {
    let old = "id,m\na,02/03/2026 10:05 Z\na,02/03/2026 09:00 Z\nb,02/03/2026 11:00 Z,extra\n";
    let checked = after(old, THREE, &dated(json!({})));
    let against = Report::new(&checked).overview().earlier.unwrap();
    assert_eq!((against.stored, against.stale, against.new), (1, 1, 2));
}

#[test]
fn exports_are_read_in_every_spelling() {
    let headers = [
        "id__c,m__c,x",
        "ID__C,M__C,x",
        "id__c,m__c,KQ_id__c",
        "Id,M,Data Source Object",
        "id,m,cdp_sys_SourceVersion",
    ];
    let times = [
        "2026-03-02T10:00:00.000Z",
        "2026-03-02 10:00:00.000 UTC",
        "2026-03-02T10:00:00.000+0000",
        "2026-03-02T11:00:00+01:00",
        "2026-03-02 10:00:00+00",
        "2026-03-02 10:00:00",
    ];
    for (header, time) in headers.into_iter().flat_map(|header| times.map(|time| (header, time))) {
        let checked = after(&format!("\u{feff}{header}\r\n\"a\",{time},\r\nb,{time},\r\n"), THREE, &dated(json!({})));
        assert_eq!(changes(&checked), "updated stale new", "{header} {time}");
        assert_says(&remarks(&checked), &["2 rows must be the whole lake object"]);
    }
}

#[test]
fn an_export_ignores_the_sources_layout() {
    let stream = dated(json!({ "file": { "delimiter": ";", "headerRow": 2 } }));
    let checked =
        after("id__c,m__c\nb,2026-03-02T10:00:00Z\n", &format!("Title\n{}", THREE.replace(',', ";")), &stream);
    assert_eq!(changes(&checked), "new stale new");
}

#[test]
fn a_source_with_api_names_is_told_from_its_export() {
    let stream = dated(json!({ "primaryKey": "Id__c" }));
    let file = THREE.replace("id,", "Id__c,");
    assert_eq!(changes(&after("Id__c,m\nb,02/03/2026 10:00 Z\n", &file, &stream)), "new stale new");
    assert_eq!(changes(&after("Id__c,m__c\nb,2026-03-02T10:00:00Z\n", &file, &stream)), "new stale new");
}

#[test]
fn an_export_that_cannot_be_read_is_refused() {
    let cases: [(&[u8], &str); 8] = [
        (b"id__c,m__c\nb,3/2/2026 10:00\n", "“3/2/2026 10:00” in “m__c” is not a date"),
        (b"id__c,m__c\nb,1772445600000\n", "is not a date"),
        (b"id__c,m__c\na,\nb,2026-03-02,x\n", "Row 3 of the export old.csv"),
        (b"id__c,m__c\nb,\"2026-03-02\n", "broken quote"),
        (b"id__c,m__c\n,2026-03-02\n", "“id__c” is empty"),
        (b"id__c,m__c\n\xe9,2026-03-02\n", "is not UTF-8"),
        (b"id__c,other__c\nb,1\n", "has no column “m__c”"),
        (b"key__c,m__c\n", "has no column “id__c”"),
    ];
    for (export, words) in cases {
        assert_says(&refused(export, THREE, &dated(json!({}))), &[words]);
    }
    assert_says(&refused(b"id__c,m__c\nb,\n", THREE, &events()), &["“m__c” is empty"]);
    let second_lacks_it = try_after(&[b"id__c,m__c\na,\n", b"id__c,x__c\nb,\n"], THREE, &dated(json!({})));
    assert_says(&second_lacks_it.err().unwrap().to_string(), &["has no column “m__c”"]);
}

#[test]
fn an_earlier_file_that_cannot_tell_is_refused_or_flagged() {
    assert_says(&refused(b"id,x\nb,1\n", THREE, &dated(json!({}))), &["old.csv has no column “m”"]);
    let problem_file = problems(&check("id,n\na,1\na,2\n", &upsert()));
    assert_says(&refused(problem_file.as_bytes(), "id,n\na,1\n", &upsert()), &["problem file"]);
    assert_says(&refused(b"id\na\n", "id\na\n", &stream(json!({ "connector": "direct-access" }))), &["enforced key"]);
    for nothing in ["id,m\n", "id__c,m__c\n", "id,m\na,yesterday\n"] {
        let checked = after(nothing, THREE, &events());
        assert_eq!(
            (notices(&checked), Report::new(&checked).overview().status),
            (vec!["empty-earlier"], Status::Warnings)
        );
    }
}

#[test]
fn an_export_has_no_microseconds_to_lose_to() {
    let stream = dated(json!({ "fields": [{ "name": "m", "type": "datetime" }] }));
    let old = "id__c,m__c\na,2026-03-02 10:00:00.123 UTC\nb,2026-03-02 10:00:00.123 UTC\n";
    let new = "id,m\na,2026-03-02T10:00:00.123456Z\nb,2026-03-02T10:00:00.124Z\n";
    assert_eq!(changes(&after(old, new, &stream)), "stale updated");
}

#[test]
fn keys_match_as_values() {
    let keyed =
        |kind, format: Option<&str>| stream(json!({ "fields": [{ "name": "id", "type": kind, "format": format }] }));
    let numbers = "id__c\n7.000000000000000000\n1.2E1\n9007199254740993\n";
    assert_eq!(
        changes(&after(numbers, "id\n007\n12\n9007199254740992\n", &keyed("number", None))),
        "updated updated new"
    );
    let days = keyed("date", Some("dd.MM.yyyy"));
    assert_eq!(
        changes(&after("id__c\n2026-03-02 00:00:00.000 UTC\n", "id\n02.03.2026\n03.02.2026\n", &days)),
        "updated new"
    );
    assert_eq!(changes(&after("id__c\na\n7\n", "id\nA\n07\n7\n", &keyed("text", None))), "new new updated");
}

#[test]
fn a_formula_key_is_worked_out_for_a_file_and_read_from_an_export() {
    let key = json!({ "name": "Order Key", "formula": "CONCAT(sourceField['r'], '-', sourceField['n'])" });
    let stream = stream(json!({ "primaryKey": "Order Key", "fields": [key, { "name": "r" }] }));
    let file = "r,n\neu,1\nus,1\n";
    assert_eq!(changes(&after("n,r\n1,us\n", file, &stream)), "new updated");
    assert_eq!(changes(&after("r__c,Order_Key__c\nxx,eu-1\n", file, &stream)), "updated new");
    assert_says(&refused(b"n,region\n1,us\n", file, &stream), &["has no column “r”"]);
}

#[test]
fn the_earlier_load_had_an_earlier_clock() {
    let stream = dated(json!({ "fields": [{ "name": "m", "type": "datetime", "formula": "NOW()" }] }));
    assert_eq!(changes(&after("id\na\n", "id\na\nb\n", &stream)), "updated new");
}

#[test]
fn an_event_on_another_utc_day_is_doubled() {
    let new = "id,m\na,02/03/2026 23:30 -01\nb,03/03/2026 00:30 +01\nc,04/03/2026 10:00 Z\n";
    let checked = after(THREE, new, &events());
    assert_eq!(changes(&checked), "doubled updated doubled");
    assert_eq!(findings(&checked), ["2 loads second-event-row", "4 loads second-event-row"]);

    let export = "id__c,m__c\nc,2026-03-02 10:00:00.000 UTC\nc,2026-03-04 01:00:00.000 UTC\na,2026-03-02T01:00:00Z\n";
    let checked = after(export, new, &events());
    assert_eq!(
        (Report::new(&checked).overview().earlier.unwrap().stored, changes(&checked).as_str()),
        (3, "doubled new updated")
    );
}

#[test]
fn a_full_refresh_erases_what_does_not_load_again() {
    let stream = dated(json!({ "refresh": "full", "category": "engagement", "eventTime": "m" }));
    let new = "id,m\na,01/01/2020 00:00 Z\nb,\nd,01/01/2020 00:00 Z\n";
    // The export needs no dates, and its rows are not validated: one key twice is no duplicate there.
    for (old, erased) in [(THREE, vec![3, 4]), ("id__c\nb\nb\na\nc\n", vec![2, 3, 5])] {
        let check = try_after(&[old.as_bytes()], new, &stream).unwrap();
        assert_eq!(
            (changes(&check.original).as_str(), notices(&check.original)),
            ("updated - new", vec!["erased-rows"])
        );
        let report = json_report(&check);
        let listed = report["disappearing"].as_array().unwrap();
        assert_eq!(listed.iter().map(|row| row["row"].as_u64().unwrap()).collect::<Vec<_>>(), erased);
        assert!(listed.iter().all(|row| row["outcome"] == "loads"));
        assert_eq!(report["earlier"]["disappearing"], erased.len());
    }
}

#[test]
fn an_unknown_mode_says_what_a_full_refresh_would_cost() {
    let checked = after("id\na\nb\nc\n", "id\na\n", &stream(json!({})));
    assert_says(&remarks(&checked), &["If it is a full refresh, it erases 2 stored rows"]);
    assert_eq!(remarks(&after("id,n\na,1\nb,1\n", "id,n\na,1\n", &upsert())), "");
}

#[test]
fn the_same_bytes_are_noticed() {
    assert_eq!(notices(&after("id,n\na,1\n", "id,n\na,1\n", &upsert())), ["same-file"]);
    assert_eq!(notices(&after("id,n\na,1\n", "id,n\na,2\n", &upsert())), [""; 0]);
}

#[test]
fn repaired_rows() {
    let cases = [
        ("a value", "a,x,p\nb,1,q", "a,1,p\nb,1,q", "repaired updated"),
        ("a blank key, among new rows", ",1,p\nb,1,q", "c,1,r\na,1,p\nd,1,p\nb,1,q", "new repaired new updated"),
        ("a malformed row", "a,1,p,p\nb,1,q", "a,1,\"p,p\"\nb,1,q", "repaired updated"),
        ("a loser with a key of its own", "a,1,p\na,1,q", "z,1,p\na,1,q\ny,1,r", "repaired repaired new"),
        ("a loser whose rival is gone", "a,1,p\na,2,q", "a,1,p", "repaired"),
        ("nothing", "a,1,p\na,2,q\nb,x,r\n,1,s", "a,1,p\na,2,q\nb,x,r\n,1,s\nc,1,s", "- updated updated - new"),
        ("the next day's rows", ",1,p\n,1,q\nb,1,r", "c,1,s", "new"),
    ];
    for (what, old, new, expected) in cases {
        let [old, new] = [old, new].map(|rows| format!("id,n,note\n{rows}\n"));
        assert_eq!(changes(&after(&old, &new, &upsert())), expected, "{what}");
    }
}

#[test]
fn a_repair_with_the_old_record_modified_is_ignored() {
    let fields = json!([{ "name": "n", "type": "number" }, { "name": "m", "type": "number" }]);
    let stream = dated(json!({ "fields": fields }));
    assert_eq!(changes(&after("id,n,m\na,x,1\nb,x,1\n", "id,n,m\na,1,1\nb,1,2\n", &stream)), "stale repaired");
}

#[test]
fn repaired_rows_are_handed_out_only_for_an_upsert() {
    let (old, new) = ("id,n\r\na,x\r\nb,1\r\n", "id,n\r\n\"a\",1\r\nb,1\r\nc,1\r\n");
    let checked = after(old, new, &upsert());
    assert_eq!(try_ready(&checked, REPAIRED).unwrap(), "id,n\r\n\"a\",1\r\n");
    assert_says(&terms(&checked, REPAIRED).notes[0], &["leaves out 1 new row and 1 update"]);

    let refusal = |old, stream: &Stream| try_ready(&after(old, new, stream), REPAIRED).unwrap_err().to_string();
    for refresh in [None, Some(rowcall::stream::Refresh::Full)] {
        assert_says(&refusal(old, &Stream { refresh, ..upsert() }), &["known to be an upsert"]);
    }
    assert_says(&refusal("id__c\nb\n", &upsert()), &["earlier file itself"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    /// A map from key and day to Record Modified is all that the lake object is.
    #[test]
    fn an_upsert_is_a_map(
        old in prop::collection::btree_map((0..6u8, 1..4u8), prop::option::of(0..3u8), 1..12),
        new in prop::collection::btree_map(0..8u8, (1..4u8, prop::option::of(0..3u8)), 1..8),
    ) {
        let line = |key, day, stamp: Option<u8>| format!("{key},2026-03-0{day},{}\n", stamp.map_or(String::new(), |n| n.to_string()));
        let export: String = old.iter().map(|(&(key, day), &stamp)| line(key, day, stamp)).collect();
        let file: String = new.iter().map(|(&key, &(day, stamp))| line(key, day, stamp)).collect();
        let fields = json!([{ "name": "e", "type": "date" }, { "name": "m", "type": "number" }]);
        let stream = dated(json!({ "category": "engagement", "eventTime": "e", "fields": fields }));

        let keys: BTreeMap<u8, u8> = old.keys().copied().collect();
        let expected: Vec<&str> = new.iter().map(|(key, &(day, stamp))| match (old.get(&(*key, day)), stamp) {
            (Some(&Some(stored)), Some(stamp)) if stamp <= stored => "stale",
            (Some(_), _) => "updated",
            (None, _) if keys.contains_key(key) => "doubled",
            (None, _) => "new",
        }).collect();
        let checked = after(&format!("id__c,e__c,m__c\n{export}"), &format!("id,e,m\n{file}"), &stream);
        prop_assert_eq!(changes(&checked), expected.join(" "));
    }
}

#[test]
fn a_full_refresh_may_erase_a_tenth_or_ten_rows_unless_a_limit_says_otherwise() {
    let ids = |rows| table("id", rows, |id| id.to_string());
    let rule = |stored, kept, limits: Value| {
        notices(&after(&ids(stored), &ids(kept), &stream(json!({ "refresh": "full", "limits": limits }))))
    };
    for (stored, erased, limits) in [
        (200, 20, json!({})),
        (20, 10, json!({})),
        (200, 3, json!({ "maxErased": 3 })),
        (200, 190, json!({ "maxErased": "95%" })),
    ] {
        assert_eq!(
            [rule(stored, stored - erased, limits.clone()), rule(stored, stored - erased - 1, limits)],
            [["erased-rows"], ["mass-erasure"]]
        );
    }
    let cut_short = after(&ids(995), &ids(10), &stream(json!({ "refresh": "full" })));
    assert_says(&Report::new(&cut_short).overview().decision, &["erase 985 of 995"]);
    assert_says(&Report::new(&cut_short).overview().headline, &["erase 985 stored rows"]);
    assert_says(&terms(&cut_short, Default::default()).blockers[0], &["erase 985 of 995"]);
}

#[test]
fn partial_rows_that_are_held_back_count_as_erased() {
    let full = stream(json!({ "refresh": "full", "fields": [{ "name": "v", "type": "number" }] }));
    let checked = after(
        &table("id,v", 20, |id| format!("{id},1")),
        &table("id,v", 20, |id| format!("{id},{}", if id < 15 { "x" } else { "1" })),
        &full,
    );
    assert!(terms(&checked, Default::default()).blockers.is_empty());
    assert_says(
        &terms(&checked, ReadyOptions { include_partial: false, ..Default::default() }).blockers[0],
        &["15 of 20"],
    );
}

#[test]
fn rewrites_and_layout_apply_to_an_earlier_source_and_not_to_a_file_as_it_was_sent() {
    let trimming = stream(json!({ "file": { "headerRow": 2 }, "rewrites": [{ "do": "trim", "field": "id" }] }));
    let against = |earlier: &str, is_source| {
        let earlier = [rowcall::read::Input { is_source, ..input("old.csv", earlier) }];
        let job =
            Job { inputs: &[input("in.csv", "Title\nid\n1 \n2\n")], stream: &trimming, earlier: &earlier, now: now() };
        changes(block_on(rowcall::check::check(job, &NoProgress)).unwrap().latest())
    };
    assert_eq!(against("id\n1 \n2\n", false), "new updated");
    assert_eq!(against("Title\nid\n1 \n2\n", true), "updated updated");
    assert_says(&refused(b"id\nZo\xeb\n", "id\nZoë\n", &stream(json!({}))), &["not UTF-8", "--earlier-source"]);
}

#[test]
fn an_export_is_never_read_from_the_wrong_one_of_two_columns_with_one_api_name() {
    let orders = stream(json!({ "primaryKey": "注文ID" }));
    let file = "顧客ID,注文ID\nC1,O1\n";
    assert_eq!(changes(&after("顧客ID,注文ID,DataSourceObject__c\nC1,O1,x\n", file, &orders)), "updated");
    assert_says(&refused(b"ID__c,ID1__c,DataSourceObject__c\nC1,O1,x\n", file, &orders), &["“注文ID” or “顧客ID”"]);
    assert_says(&refused(b"ID__c,id__c,DataSourceObject__c\nC1,O1,x\n", file, &orders), &["Several columns"]);
}
