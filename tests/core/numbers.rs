//! The decimal mark of a whole file, and the fixes that follow from it.

use rowcall::advise::{EffectKind, How};
use rowcall::check::Rule;
use rowcall::stream::Stream;

use crate::remedies::{counted, examples, remedies};
use crate::support::*;

fn numbers() -> Stream {
    stream(json!({ "fields": [{ "name": "a", "type": "number" }, { "name": "b", "type": "number" }] }))
}

fn file(rows: &[&str]) -> String {
    table("id;a;b", rows.len(), |row| format!("{row};{}", rows[row]))
}

/// The values that are flagged as ambiguous.
fn ambiguous(file: &str, stream: &Stream) -> Vec<String> {
    let findings = rows(&check(file, stream)).into_iter().flat_map(|row| row.findings);
    findings.filter(|finding| finding.rule == Rule::AmbiguousNumber).filter_map(|finding| finding.value).collect()
}

#[test]
fn other_columns_put_a_number_in_doubt() {
    let flagged = |rows: &[&str]| ambiguous(&file(rows), &numbers());
    assert_eq!(flagged(&["950;12,50", "1.200;13", "12.000;14"]), ["1.200", "12.000"]);
    assert_eq!(flagged(&["950;12.50", "1,200;13"]), ["1,200"]);
    for innocent in
        [["1.200;3.50", "12.000;4"], ["1.200;1,234.50", "2;3"], ["1.200;12,50", "51.5074;3"], ["1,200;1", "1,234.50;2"]]
    {
        assert!(flagged(&innocent).is_empty(), "{innocent:?}");
    }
}

#[test]
fn amounts_in_a_text_column_are_evidence_but_lists_are_not() {
    let stream = stream(json!({ "fields": [{ "name": "a", "type": "number" }] }));
    assert_eq!(ambiguous(&file(&["1.200;12,50 €", "3;4"]), &stream), ["1.200"]);
    assert!(ambiguous("id,a,b\n1,1.234,\"10,20\"\n2,3,\"1,2,3\"\n", &stream).is_empty());
}

#[test]
fn dots_may_group_thousands_in_a_file_with_no_decimal_comma() {
    for file in [
        "id,a,b\n1,1.234,1\n2,1.250.000,1\n",
        "id;a;b\n1;1.234;1\n",
        "id,a,b,Kundennummer\n1,1.234,1,7\n",
        "id,a,b\n1,1.200,1\n2,850,1\n",
    ] {
        assert_eq!(ambiguous(file, &numbers()).len(), 1, "{file}");
        assert!(ambiguous(file, &remedies(file, &numbers(), Rule::AmbiguousNumber, Some("a"))[0].stream).is_empty());
    }
    let late_point = table("id;a;b", 100, |n| format!("{n};1.200;{}", if n == 99 { "3.5" } else { "1" }));
    for file in ["id,a,b\n1,1.200,1\n2,12.000,1\n", "id,a,b\n1,1.234,1\n2,850,1\n", &late_point] {
        assert!(ambiguous(file, &numbers()).is_empty(), "{file}");
    }
}

#[test]
fn one_remedy_reads_the_whole_file() {
    let file = file(&["950;12,50", "1.200;1.014,50"]);
    let offered = remedies(&file, &numbers(), Rule::AmbiguousNumber, Some("a"));
    assert_eq!((offered.len(), offered[0].repairs, counted(&offered[0], EffectKind::Changed)), (1, (1, 1), 1));
    let fixed = check(&file, &offered[0].stream);
    assert_eq!((ready(&fixed).as_str(), findings(&fixed).len()), ("id;a;b\n0;950;12.50\n1;1200;1014.50\n", 0));
}

#[test]
fn repairing_one_column_keeps_the_doubt_about_another() {
    let file = file(&["950;12,50", "1.200;13,50"]);
    let offered = remedies(&file, &numbers(), Rule::BadNumber, Some("b"));
    assert_says(&offered[0].title, &["whole file", "“a” and “b”"]);
    for remedy in &offered[1..3] {
        assert_eq!(ambiguous(&file, &remedy.stream), ["1.200"], "{}", remedy.title);
    }
}

#[test]
fn two_typed_commas_do_not_turn_kilograms_into_grams() {
    let file = file(&["1.250;1", "12.500;1", "0.750;1", "3.5;1", "2,5;1", "2,5;1"]);
    let offered = remedies(&file, &numbers(), Rule::BadNumber, Some("a"));
    assert_eq!(offered.iter().map(|remedy| remedy.how).collect::<Vec<_>>(), [How::Formula, How::Rewrite, How::Setting]);
    for remedy in &offered[..2] {
        assert_eq!(examples(remedy), ["2,5 → 2.5"; 2]);
        assert_eq!(ambiguous(&file, &remedy.stream), ["1.250", "12.500"]);
    }
    assert!(remedies(&file, &numbers(), Rule::AmbiguousNumber, Some("a")).is_empty());
}

#[test]
fn where_nothing_settles_the_dots_the_harmless_reading_comes_first() {
    let offered = remedies(&file(&["1.250;1", "2,5;1"]), &numbers(), Rule::BadNumber, Some("a"));
    let changed: Vec<u64> = offered.iter().map(|remedy| counted(remedy, EffectKind::Changed)).collect();
    assert_eq!(changed[..4], [0, 0, 1, 1]);
    assert_eq!(examples(&offered[3]), ["2,5 → 2.5", "1.25 → 1250"]);
}

#[test]
fn mapping_away_the_only_decimal_comma_keeps_the_doubt_about_another_column() {
    let file = table("id,a,b", 3_000, |n| format!("K{n},5,1.200")) + "Z,\"1,5\",7\n";
    let fields = json!([{ "name": "a", "type": "number" }, { "name": "b", "type": "number" }]);
    let rewrites = json!([{ "do": "map", "field": "a", "values": { "1,5": "1.5" } }]);
    assert_eq!(check(file, &stream(json!({ "fields": fields, "rewrites": rewrites }))).summary().warned, 3_000);
}
