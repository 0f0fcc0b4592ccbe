//! A problem file that comes back, beside its ready file or beside its source.

use proptest::prelude::*;
use rowcall::check::CheckResult;
use rowcall::report::{Downloads, ReadyOptions};
use rowcall::stream::Stream;

use crate::support::*;

const SOURCE: &str = "id,v\n1,5\n2,x\n,7\n3,8\n3,8\n4,9,9\n";

fn numbers() -> Stream {
    typed("number", None)
}

fn together(base: &str, problem_file: &str, stream: &Stream) -> CheckResult {
    let check = batch(&[input("base.csv", base), input("problems.csv", problem_file)], stream);
    check.fixed.unwrap_or(check.original)
}

fn sorted(file: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = file.lines().skip(1).collect();
    lines.sort_unstable();
    lines
}

#[test]
fn corrected_rows_replace_theirs_even_under_new_keys_and_in_a_resorted_source() {
    let checked = check(SOURCE, &numbers());
    let corrected =
        problems(&checked).replace("\n2,x,", "\n20,6,").replace("\n,7,", "\n5,7,").replace("\n3,8,", "\n6,8,");
    let corrected = corrected.replace("\"4,9,9\"", "");
    let resorted = "v;id\n9;4;9\n8;3\n7;\n8;3\nx;2\n5;1\n";
    for base in [&ready(&checked), SOURCE] {
        let second = together(base, &corrected, &numbers());
        assert_eq!(sorted(&ready(&second)), ["1,5", "20,6", "3,8", "4,9", "5,7", "6,8"], "{base}");
        assert_eq!((second.summary().records, second.summary().loads, rows(&second).len()), (6, 6, 6));
        assert!(findings(&second).is_empty() && problems(&second).lines().count() == 1);
    }
    assert_eq!(
        sorted(&ready(&together(resorted, &corrected, &numbers()))),
        ["5;1", "6;20", "7;5", "8;3", "8;6", "9;4"]
    );
}

#[test]
fn a_returned_duplicate_never_replaces_its_survivor() {
    let stream = stream(
        json!({ "fields": [{ "name": "v", "type": "number" }], "rewrites": [{ "do": "decimal-point", "field": "v" }] }),
    );
    // The loser is spelt as the ready file spells the survivor.
    let source = "id,v\n1,5\n1,$5\n";
    let checked = check(source, &stream);
    for base in [&ready(&checked), source] {
        assert_eq!(
            sorted(&ready(&together(base, &problems(&checked).replace("\n1,5,", "\n2,6,"), &stream))),
            ["1,5", "2,6"]
        );
    }
}

#[test]
fn a_corrected_partial_row_keeps_its_place_in_a_collision() {
    let source = "id,v\n1,1\n1,x\n";
    let only_partial: String =
        problems(&check(source, &numbers())).split_inclusive('\n').filter(|line| !line.contains("rejected")).collect();
    assert_eq!(ready(&together(source, &only_partial.replace("\n1,x,", "\n1,2,"), &numbers())), "id,v\n1,2\n");
}

#[test]
fn a_partial_row_that_finds_no_match_is_named_unless_it_was_held_back() {
    let checked = check("id,v\n1,5\n2,x\n", &numbers());
    let corrected = |options| {
        let mut out = Vec::new();
        block_on(Downloads::new(&checked).write_problems(options, &mut out, &rowcall::read::NoProgress)).unwrap();
        String::from_utf8(out).unwrap().replace("\n2,x,", "\n3,6,")
    };
    let changed = together("id,v\n1,5\n2,X\n", &corrected(ReadyOptions::default()), &numbers());
    assert_eq!(findings(&changed), ["3 partial bad-number", "2 loads unmatched-correction"]);
    let held_back = ReadyOptions { include_partial: false, ..Default::default() };
    assert!(findings(&together("id,v\n1,5\n", &corrected(held_back), &numbers())).is_empty());
}

#[test]
fn a_row_marked_removed_stays_out() {
    let dropping = stream(json!({ "rewrites": [{ "do": "drop-copies" }] }));
    let source = "id,v\n1,a\n1,a\n";
    let problem_file = problems(&check(source, &dropping));
    for base in ["id,v\n1,a\n", source] {
        let second = together(base, &problem_file, &stream(json!({})));
        assert_eq!(
            (ready(&second).as_str(), second.summary().records, second.summary().removed),
            ("id,v\n1,a\n", 1, 1)
        );
    }
    let checked = check("id,v\n1,5\n2,x\n", &numbers());
    assert_eq!(
        ready(&together(&ready(&checked), &problems(&checked).replace(",partial,", ",removed,"), &numbers())),
        "id,v\n1,5\n"
    );
}

#[test]
fn a_problem_file_with_no_fingerprints_still_comes_back() {
    let old = "id,v,rowcall_file,rowcall_row,rowcall_outcome\n2,'007,in.csv,3,partial\n";
    let second = together("id,v\n1,5\n", old, &stream(json!({})));
    assert_eq!(
        (ready(&second).as_str(), findings(&second).concat()),
        ("id,v\n1,5\n2,007\n", "2 loads unmatched-correction".into())
    );
    assert_eq!(ready(&together("id,v\n1,5\n2,x\n", &old.replace("'007", "7"), &numbers())), "id,v\n1,5\n2,7\n");
    assert_eq!(ready(&together("id,v\n2,5\n", &old.replace("'007", "7"), &numbers())), "id,v\n2,5\n");
}

#[test]
fn apostrophes_are_noticed_once_the_rowcall_columns_are_gone() {
    let fields = json!([{ "name": "phone", "type": "phone" }]);
    let file = "id,zip,phone,name\n1,'00501,'+1 555 010 0199,'t Hart\n2,00501,+1 555 010 0198,O'Neil\n";
    assert_eq!(
        findings(&check(file, &stream(json!({ "fields": fields })))),
        ["2 loads guard-apostrophe guard-apostrophe"]
    );
}

#[test]
fn a_duplicate_that_became_a_partial_row_leaves_its_survivor_alone_in_the_next_round() {
    let source = "id,v\n4,5\n4,5\n";
    let first = check(source, &numbers());
    let second = together(&ready(&first), &problems(&first).replace("\n4,5,", "\n44,x,"), &numbers());
    for base in [&ready(&second), source] {
        let third = together(base, &problems(&second).replace("\n44,x,", "\n44,6,"), &numbers());
        assert_eq!((ready(&third).as_str(), findings(&third).len()), ("id,v\n4,5\n44,6\n", 0));
    }
}

#[test]
fn a_later_round_replaces_the_rows_of_an_earlier_one() {
    let source = "id,v\n1,5\n2,x\n,7\n,8\n";
    let first = check(source, &numbers());
    let once = problems(&first).replace("\n2,x,", "\n22,y,").replace("\n,8,", "\n8,8,");
    let twice =
        problems(&together(&ready(&first), &once, &numbers())).replace("\n22,y,", "\n22,6,").replace("\n,7,", "\n7,7,");
    for base in [&ready(&first), source] {
        let all = batch(&[input("base.csv", base), input("twice.csv", &twice), input("once.csv", &once)], &numbers())
            .original;
        assert_eq!((sorted(&ready(&all)), findings(&all).len()), (vec!["1,5", "22,6", "7,7", "8,8"], 0));
    }
}

#[test]
fn a_partial_row_that_was_held_back_still_beats_its_duplicates_after_a_sort() {
    let (checked, mut out) = (check("id,v\n1,5\n1,x\n2,2\n", &numbers()), Vec::new());
    let held_back = ReadyOptions { include_partial: false, ..Default::default() };
    block_on(Downloads::new(&checked).write_problems(held_back, &mut out, &rowcall::read::NoProgress)).unwrap();
    let corrected = String::from_utf8(out).unwrap().replace("\n1,x,", "\n1,6,");
    let mut lines: Vec<&str> = corrected.lines().collect();
    lines[1..].reverse();
    assert_eq!(ready(&together("id,v\n2,2\n", &lines.join("\n"), &numbers())), "id,v\n2,2\n1,6\n");
}

#[test]
fn a_map_never_runs_twice_on_a_value() {
    let swap = json!([{ "do": "map", "field": "t", "values": { "M": "F", "F": "M" } }]);
    let (stream, source) =
        (stream(json!({ "fields": [{ "name": "v", "type": "number" }], "rewrites": swap })), "id,t,v\n1,M,1\n2,M,x\n");
    let first = check(source, &stream);
    let corrected = problems(&first).replace(",x,", ",2,");
    assert_eq!(ready(&together(source, &corrected, &stream)), "id,t,v\n1,F,1\n2,F,2\n");
    let refusal = try_ready(&together(&ready(&first), &corrected, &stream), Default::default()).unwrap_err();
    assert_says(&refusal.to_string(), &["“t”", "with the original file"]);
}

#[test]
fn text_that_a_spreadsheet_would_restyle_is_guarded_and_comes_back_exact() {
    let source = "id,a,b,c,d,e,f,v\n1,1.20,MAR1,3-4,1E5,'1/2,Marta 1,x\n";
    let problem_file = problems(&check(source, &numbers()));
    assert_says(&problem_file, &["\n1,'1.20,'MAR1,'3-4,'1E5,''1/2,Marta 1,x,"]);
    assert_eq!(ready(&together(source, &problem_file, &numbers())), source);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn returning_a_problem_file_unchanged_changes_nothing(
        cells in prop::collection::vec((prop::sample::select(vec!["1", "2", "3", ""]), prop::sample::select(vec!["5", "$5", "x", "", "5,5"])), 1..12),
        keeps in prop::sample::select(vec!["keep-first", "keep-last", "reject-all"]),
        rewrites: bool,
    ) {
        let source = table("id,v", cells.len(), |row| format!("{},{}", cells[row].0, cells[row].1)) + "9,9\n";
        let rewrites = if rewrites { json!([{ "do": "decimal-point", "field": "v" }, { "do": "drop-copies" }]) } else { json!([]) };
        let fields = json!([{ "name": "v", "type": "number" }]);
        let stream = stream(json!({ "fields": fields, "rewrites": rewrites, "assume": { "duplicates": keeps } }));
        let first = check(&source, &stream);
        let counts = |checked: &CheckResult| {
            let summary = checked.summary();
            (summary.loads, summary.partial, summary.rejected + summary.removed)
        };
        let (first_ready, first_problems) = (ready(&first), problems(&first));
        for base in [&first_ready, &source] {
            let second = together(base, &first_problems, &stream);
            prop_assert_eq!(counts(&second), counts(&first));
            let third = together(&ready(&second), &problems(&second), &stream);
            let third_ready = ready(&third);
            prop_assert_eq!((counts(&third), sorted(&third_ready)), (counts(&first), sorted(&first_ready)));
        }
    }
}
