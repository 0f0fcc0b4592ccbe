//! The key finder.

use rowcall::advise::KeyFinder;
use std::collections::HashSet;

use proptest::prelude::*;
use rowcall::advise::KeyReport;
use rowcall::read::NoProgress;
use rowcall::stream::{Action, Stream};

use crate::support::*;

fn find(file: &str) -> KeyReport {
    block_on(KeyFinder::new(&check(file, &Stream { primary_key: None, ..infer(file) })).find_keys(&NoProgress)).unwrap()
}

fn listed(report: &KeyReport) -> Vec<String> {
    report.candidates.iter().map(|key| format!("{} {}/{}", key.columns.join("+"), key.nulls, key.duplicates)).collect()
}

#[test]
fn steady_columns_come_before_amounts_and_modified_times() {
    let report = find(&table("amount,updated,store,receipt_no", 60, |n| {
        format!("{n}.5,2026-01-05T10:{n:02}:00Z,S{},{}", n / 10, n % 10)
    }));
    assert_eq!(listed(&report), ["store+receipt_no 0/0", "amount 0/0", "updated 0/0"]);
    assert_eq!(report.candidates.iter().map(|key| key.caution.is_some()).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_collision_outside_the_sample_makes_a_near_miss() {
    let report = find(&table("id,line", 20_000, |n| format!("{},{}", if n == 19_000 { 700 } else { n }, n % 7)));
    assert_eq!(listed(&report), ["id+line 0/0", "id 0/1"]);
    assert_eq!(report.candidates[1].collisions, ["row 702 and row 19,002"]);
}

#[test]
fn the_finder_puts_the_guessed_key_first() {
    for header in ["Booked,Payee Name,Beleg-Nr.", "Booked,Account Name,Status", "Booked,Token,trace_id"] {
        let file = table(header, 28, |n| format!("2026-01-{:02},x{} y,z{n}", n + 1, n));
        assert_eq!(find(&file).candidates[0].columns, [infer(&file).primary_key.unwrap()], "{header}");
    }
}

#[test]
fn weak_keys_and_few_rows_are_said_to_be_so() {
    let report = find("date,clicks\n2026-01-05,7\n2026-01-06,7\n");
    assert_says(&report.message, &["few rows"]);
    assert_says(report.candidates[0].caution.as_ref().unwrap(), &["a day or a time"]);
    let report = find(&table("id,v", 20, |n| format!("{n},a")));
    assert_eq!((report.message.contains("few"), &report.candidates[0].caution), (false, &None));
}

#[test]
fn a_column_whose_decimal_commas_fail_is_proposed_with_the_number_fix() {
    let file = "Text;Betrag\nBrot;-3,50\nBrot;-4,50\nMiete;-3,50\nMiete;-1.700,00\n";
    let report = find(file);
    let best = &report.candidates[0];
    assert_eq!(listed(&report)[0], "Text+Betrag 0/0");
    let mut keyed = KeyFinder::new(&check(file, &infer(file))).keyed_by(&["Text", "Betrag"], &best.formula);
    keyed.rewrites.extend(best.rewrites.clone());
    assert_eq!(check(file, &keyed).summary().loads, 4);
}

#[test]
fn other_columns_settle_the_decimal_mark_of_a_keys_fix() {
    let fix = |price| find(&format!("Menge;Preis\n1,200;{price}\n1,500;{price}\n")).candidates[0].rewrites[0].action;
    assert_eq!([fix("3,50"), fix("3.50")], [Action::DecimalComma, Action::DecimalPoint]);
}

#[test]
fn totals_hide_no_key() {
    let report = find("Campaign,Network,Clicks\nA,x,1\nA,y,1\nB,x,1\nB,y,1\nTotal: Account,,4\n");
    assert_eq!(
        (listed(&report)[0].as_str(), report.candidates[0].rewrites[0].action),
        ("Campaign+Network 0/0", Action::DropTotals)
    );
    assert_says(&report.message, &["leaves out 1 row of totals"]);
}

#[test]
fn a_type_that_cannot_be_the_key_is_not_offered_alone() {
    assert_eq!(listed(&find("paid,price\ntrue,$1\nfalse,$2\n")), ["paid+price 0/0"]);
}

#[test]
fn exact_copies_leave_no_key() {
    let report = find("id,v\n1,a\n2,a\n2,a\n3,b\n3,b\n");
    assert_says(&report.message, &["No key exists", "2 rows are exact copies"]);
    assert_eq!((report.exact_copies, listed(&report)[0].as_str()), (2, "id 0/2"));
}

#[test]
fn values_are_compared_as_the_key_would_compare_them() {
    assert_eq!(listed(&find("n\n7\n7.0\n8\n9\n")), ["n 0/1"]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_finder_agrees_with_trying_every_set_and_its_formulas_hold(
        table in prop::collection::vec(prop::collection::vec(prop::sample::select(vec!["a", "b", "a|", "|a", "a|~^", "~^|a", "|", ""]), 4), 2..9),
    ) {
        let file = format!("p,q,r,s\n{}", table.iter().map(|row| row.join(",") + "\n").collect::<String>());
        let is_key = |set: &u32| {
            let parts = |row: &Vec<&'static str>| (0..4).filter(|column| set >> column & 1 == 1).map(|column| row[column]).collect::<Vec<_>>();
            table.iter().all(|row| !parts(row).contains(&"")) && table.iter().map(parts).collect::<HashSet<_>>().len() == table.len()
        };
        let checked = check(&file, &Stream { file: serde_json::from_value(json!({ "delimiter": ",", "headerRow": 1 })).unwrap(), ..Stream::default() });
        let report = block_on(KeyFinder::new(&checked).find_keys(&NoProgress)).unwrap();
        let keys: Vec<_> = report.candidates.iter().filter(|key| key.nulls + key.duplicates == 0).collect();
        prop_assert_eq!(keys.first().map(|key| key.columns.len() as u32), (1..16).filter(is_key).map(u32::count_ones).min());
        for key in keys {
            let summary = check(&file, &KeyFinder::new(&checked).keyed_by(&key.columns.iter().map(String::as_str).collect::<Vec<_>>(), &key.formula)).summary();
            prop_assert_eq!(summary.loads, summary.records, "{}", key.formula);
        }
    }
}
