//! The counts of links and unions, their near misses and their rows.

use rowcall::project::NearMissCause::{self, *};
use rowcall::project::{LinkNoteKind, LinkReport, LinkRowKind, Project};
use rowcall::report::Status;

use crate::support::*;

fn plain() -> Project {
    shop(json!({}), json!({}))
}

fn report(project: &Project, ids: &[&str], references: &[&str]) -> LinkReport {
    shop_files(ids, references).check(project).report().links.remove(0)
}

fn near_miss(ids: &[&str], references: &[&str]) -> Option<(NearMissCause, u64)> {
    report(&plain(), ids, references).counts.unwrap().near_miss.map(|near| (near.cause, near.matched))
}

fn notes(link: &LinkReport) -> Vec<LinkNoteKind> {
    link.notes.iter().map(|note| note.kind).collect()
}

#[test]
fn each_row_is_in_one_count_and_each_count_lists_its_rows() {
    let dropped = Dropped::new(&[
        ("customers.csv", "id,name\nC1,Ann\nC2,\nC2,\nC3,Cy,extra\nC4,\n"),
        ("orders.csv", "id,customer\n1,C1\n2,\n3,C2\n4,C3\n5,C9\n,C9\n7,C2\n8, \n"),
    ]);
    let check = dropped.check(&shop(json!({ "fields": [{ "name": "name", "required": true }] }), json!({})));
    assert_eq!(counts(&check, 0), [1, 1, 3, 2]);
    use LinkRowKind::*;
    let lists = [Matched, Blank, ParentLost, Orphans, Unmatched, LostParents].map(|kind| listed(&check, kind));
    assert_eq!(lists, [vec![2], vec![3], vec![4, 5, 8], vec![6, 9], vec![4, 5, 6, 8, 9], vec![3, 4, 5]]);

    let link = check.report().links.remove(0);
    assert_eq!(link.headline, "1 of 6 rows matches (16.6%), and 1 more is blank");
    assert_eq!(link.notes[1].message, "3 rows of Orders lose their match, because 3 rows of Customers would not load.");
    assert_eq!((link.samples.from, link.samples.to), (vec!["C9".to_owned(), " ".into()], vec!["C1".to_owned()]));
}

#[test]
fn both_sides_of_an_allowance() {
    for (most, passes) in [("", false), ("0", false), ("1", true), ("24.9%", false), ("25%", true)] {
        let project = edit(&plain(), json!({ "do": "allow-unmatched", "link": 0, "most": most }));
        let link = report(&project, &["A"], &["A", "A", "", "B"]);
        assert_eq!(
            (link.passes, link.status),
            (passes, if passes { Status::Warnings } else { Status::Problems }),
            "{most}"
        );
    }
}

#[test]
fn a_rate_reads_as_all_or_none_only_if_it_is() {
    let rate = |matching: usize| {
        let references = Vec::from_iter((0..3_000).map(|row| if row < matching { "A" } else { "B" }));
        report(&plain(), &["A"], &references).rate.unwrap()
    };
    assert_eq!([0, 1, 2_999, 3_000].map(rate), ["0%", "<0.1%", "99.9%", "100%"]);
}

#[test]
fn values_are_compared_as_converted() {
    let numbers = shop(typed("id", "number"), typed("customer", "number"));
    let link = report(&numbers, &["007", "8", "1e2", "0"], &["7", "8.0", "100", "-0", "x", "9", ""]);
    assert_eq!(four(link.counts.as_ref().unwrap()), [4, 1, 0, 2]);
    assert!(!notes(&link).contains(&LinkNoteKind::TypeMismatch));

    let date = |field, format| json!({ "fields": [{ "name": field, "type": "date", "format": format }] });
    let dates = shop(date("id", "dd.MM.yyyy"), date("customer", "yyyy-MM-dd"));
    assert_eq!(report(&dates, &["31.01.2026"], &["2026-01-31"]).status, Status::Clean);
}

#[test]
fn a_number_meets_the_text_of_its_plain_digits_with_a_warning() {
    let project = shop(typed("id", "number"), json!({}));
    let link = report(&project, &["007", "8.50"], &["7", "8.5"]);
    assert_eq!((link.status, notes(&link)), (Status::Warnings, vec![LinkNoteKind::TypeMismatch]));
    assert_eq!(four(&report(&project, &["007"], &["007"]).counts.unwrap()), [0, 0, 0, 1]);
    assert_eq!(report(&shop(typed("id", "email"), json!({})), &["a@b.co"], &["a@b.co"]).status, Status::Clean);
}

#[test]
fn a_formulas_null_is_blank_and_its_failure_an_orphan() {
    let fields = json!([
        { "name": "customer", "type": "number" },
        { "name": "Doubled", "type": "number", "formula": "IF(ISEMPTY(sourceField['customer']), null, 12 / sourceField['customer'])" },
        { "name": "Ref", "formula": "IF(ISEMPTY(Doubled), null, CONCAT('C', Doubled))" },
    ]);
    let mut project = shop(json!({}), json!({ "fields": fields }));
    project.links[0].from.field = "Ref".into();
    assert_eq!(counts(&shop_files(&["C6"], &["2", "", "0", "x", "3"]).check(&project), 0), [1, 1, 0, 3]);
}

#[test]
fn a_link_with_nothing_to_compare_is_no_all_clear() {
    let link = report(&plain(), &["A"], &["", ""]);
    assert_eq!((link.status, notes(&link)), (Status::Warnings, vec![LinkNoteKind::AllBlank]));
    assert!(!Dropped::new(&[("a.csv", "")]).check(&Project::default()).report().passes);
}

#[test]
fn rewrites_give_counts_of_their_own() {
    let project = shop(json!({}), json!({ "rewrites": [{ "do": "trim", "field": "customer" }] }));
    let link = report(&project, &["A"], &["A ", " ", "A"]);
    assert_eq!((link.passes, four(&link.counts.unwrap())), (false, [1, 0, 0, 2]));
    assert_eq!(four(&link.fixed.unwrap().counts), [2, 1, 0, 0]);
    assert!(report(&plain(), &["A"], &["A"]).fixed.is_none());
}

#[test]
fn stored_rows_are_parents_in_an_upsert_only() {
    let with = |refresh: &str, earlier: Option<&str>| {
        let mut project =
            shop(json!({ "refresh": refresh, "fields": [{ "name": "name", "required": true }] }), json!({}));
        project.streams[0].earlier.extend(earlier.map(|_| "sent.csv".into()));
        let orders = "id,customer\n1,new\n2,old\n3,lost now\n4,lost then\n";
        let files = [
            ("customers.csv", "id,name\nnew,x\nlost now,\n"),
            ("orders.csv", orders),
            ("sent.csv", earlier.unwrap_or_default()),
        ];
        let link = Dropped::new(&files).check(&project).report().links.remove(0);
        (notes(&link).contains(&LinkNoteKind::NoEarlierLoad), four(&link.counts.unwrap()))
    };
    let (sent, export) = ("id,name\nold,x\nlost now,x\nlost then,\n", "id__c,DataSourceObject__c\nold,s\nlost now,s\n");
    assert_eq!(with("upsert", None), (true, [1, 0, 1, 2]));
    assert_eq!(with("upsert", Some(sent)), (false, [3, 0, 0, 1]));
    assert_eq!(with("upsert", Some(export)), (false, [3, 0, 0, 1]));
    assert_eq!(with("full", Some(sent)), (false, [1, 0, 1, 2]));
}

#[test]
fn each_near_miss_is_found_whichever_side_has_it() {
    let long = "a-customer-id-that-is-too-long-to-keep";
    for (cause, one, other) in [
        (Case, "ÄB1", "äb1"),
        (Case, &long.to_uppercase(), long),
        (Padding, "A1", " A1\u{a0}"),
        (LeadingZeros, "17", "00017"),
        (SalesforceId, "0015g00000AbCd1", "0015g00000AbCd1AAF"),
        (Punctuation, "KD100", "KD-1.00"),
        (Prefix, "100", "ERP_100"),
        (Prefix, long, &format!("é{long}")),
        (Suffix, "100", "100.0"),
    ] {
        assert_eq!(near_miss(&[one, "other"], &[other, other, "none"]), Some((cause, 2)), "{other}");
        assert_eq!(near_miss(&[other, "other"], &[one, one, "none"]), Some((cause, 2)), "{one}");
    }
}

#[test]
fn the_cause_that_explains_the_most_rows_wins_and_then_the_first() {
    assert_eq!(near_miss(&["A1", "B1"], &["a1", "X_B1", "X_B1"]), Some((Prefix, 2)));
    assert_eq!(near_miss(&["A1", "B1"], &["X_B1", "a1"]), Some((Case, 1)));
    assert_eq!(near_miss(&["A1", "B1", "C1"], &["X_A1", "Y_B1", "Y_C1"]), Some((Prefix, 2)));
}

#[test]
fn both_sides_of_the_limits_on_near_misses() {
    let long = |bytes| near_miss(&[&"A".repeat(bytes)], &[&"a".repeat(bytes)]);
    assert_eq!([255, 256].map(long), [Some((Case, 1)), None]);
    let prefixed = |bytes| near_miss(&["1"], &[&("x".repeat(bytes) + "1")]);
    assert_eq!([32, 33].map(prefixed), [Some((Prefix, 1)), None]);
}

#[test]
fn an_earlier_load_is_not_suggested_where_a_near_miss_explains_all() {
    use LinkNoteKind::*;
    let link = report(&plain(), &["A"], &["a", "a"]);
    assert_eq!(
        (notes(&link), &link.notes[1].message[..]),
        (vec![Orphans, NearMiss], "All of them would match but for letter case.")
    );
    assert_eq!(notes(&report(&plain(), &["A"], &["a", "b"])), [Orphans, NearMiss, NoEarlierLoad]);
}

#[test]
fn plain_orphans_are_no_near_miss() {
    assert_eq!(near_miss(&["C1", "C2"], &["C1", "C9", "C19", "C21"]), None);
    assert_eq!(near_miss(&["1", "2", "3"], &["1", "101", "102", "103"]), None);
    assert_eq!(near_miss(&["O1", "O2"], &["C1", "C2"]), None);
    assert_eq!(near_miss(&["1", "2", "3"], &["901", "902", "903"]), Some((Prefix, 3)));
}

#[test]
fn a_near_miss_needs_a_parent_that_loads() {
    let dropped = Dropped::new(&[("customers.csv", "id,name\nA1,\nB,x\n"), ("orders.csv", "id,customer\n1,a1\n")]);
    let check = dropped.check(&shop(json!({ "fields": [{ "name": "name", "required": true }] }), json!({})));
    assert_eq!(check.report().links[0].counts.as_ref().unwrap().near_miss, None);
}

#[test]
fn a_field_that_is_not_there_costs_only_its_link() {
    let project = edit(
        &plain(),
        json!({ "do": "add-link", "from": { "stream": "Orders", "field": "custmer" }, "to": { "stream": "Customers", "field": "id" } }),
    );
    let check = shop_files(&["A"], &["A"]).check(&project);
    assert_eq!(Vec::from_iter(check.report().links.iter().map(|link| link.status)), [Status::Clean, Status::Blocked]);
    assert_says(check.setup_errors().concat(), &["“custmer”", "Did you mean “customer”?"]);
}

#[test]
fn a_union_shows_each_shared_key_once_with_the_rows_that_load() {
    let streams = [
        entry("A", json!({})),
        entry("B", typed("id", "number")),
        entry("C", json!({ "fields": [{ "name": "v", "required": true }] })),
    ];
    let project = project(json!({ "streams": streams, "unions": [{ "streams": ["A", "B", "C"] }] }));
    let files =
        [("a.csv", "id,v\n1,a\n2,lost\n2,a\n3,a\n"), ("b.csv", "id,v\n04,b\n2,b\n"), ("c.csv", "id,v\n2,c\n3,\n4,c\n")];
    let check = Dropped::new(&files).check(&project);
    let union = check.report().unions.remove(0);
    assert_eq!((union.passes, union.shared_keys), (false, Some(2)));

    let page =
        |places| {
            let keys = block_on(check.shared_keys(0, false, places)).unwrap().keys;
            Vec::from_iter(keys.iter().map(|key| {
                key.rows.iter().map(|row| row.as_ref().map_or("-", |row| &row.cells[1])).collect::<String>()
            }))
        };
    assert_eq!([page(0..9), page(1..2), page(5..9)], [vec!["abc", "-bc"], vec!["-bc"], vec![]]);
}

#[test]
fn an_earlier_source_gets_the_streams_rewrites_and_a_sent_file_does_not() {
    let dropped =
        Dropped::new(&[("customers.csv", "id\nA\n"), ("orders.csv", "id,customer\n1,B\n"), ("old[1].csv", "id\nB \n")]);
    let project = shop(json!({ "rewrites": [{ "do": "trim", "field": "id" }] }), json!({}));
    let matched = |is_source: bool| {
        let change = json!({
            "do": "use-files", "stream": "Customers", "files": ["customers.csv"], "earlier": ["old[1].csv"], "earlierIsSource": is_source,
        });
        counts(&dropped.check(&edit(&project, change)), 0)[0]
    };
    assert_eq!([true, false].map(matched), [1, 0]);
}
