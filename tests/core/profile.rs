//! Column profiles.

use rowcall::advise::Profiler;
use rowcall::advise::{Profile, ValueCount};
use rowcall::read::NoProgress;

use crate::support::*;

fn profile(kind: &str, values: &[&str]) -> Profile {
    let file = column(values).replacen('\n', "\nmalformed\n", 1);
    block_on(Profiler::new(&check(file, &typed(kind, None))).profile(&["v".into()], &NoProgress)).unwrap().remove(0)
}

fn counted(values: &[ValueCount]) -> Vec<(&str, u64)> {
    values.iter().map(|value| (value.value.as_str(), value.count)).collect()
}

#[test]
fn spellings_that_differ_in_case_spacing_or_punctuation_stand_together() {
    let profile = profile(
        "text",
        &[
            "Turf",
            "TURF",
            "TURF",
            "turf.",
            "",
            "Grass",
            "Grass",
            "Grass",
            "555-0101",
            "555 0101",
            "001Ab000003xLCV",
            "001Ab000003xLCv",
        ],
    );
    assert_eq!([profile.rows, profile.nulls, profile.distinct, profile.spelt_differently], [12, 1, 8, 2]);
    assert_eq!(counted(&profile.top), [("Grass", 3), ("TURF", 2)]);
    let spellings: Vec<_> = profile.spellings.iter().map(|set| counted(set)).collect();
    assert_eq!(spellings, [vec![("TURF", 2), ("Turf", 1), ("turf.", 1)], vec![("555-0101", 1), ("555 0101", 1)]]);
}

#[test]
fn the_range_follows_the_type() {
    let numbers = profile("number", &["9", "15", "1.5", "-2", "x"]);
    assert_eq!((numbers.range, numbers.failed, numbers.spelt_differently), (Some(("-2".into(), "15".into())), 1, 0));
    assert_eq!(profile("text", &["9", "15"]).range, Some(("15".into(), "9".into())));
}

#[test]
fn malformed_rows_between_do_not_shift_the_values_that_are_named() {
    let checked = check("id,v\nx\n1,a\n2,b\nx\nx\n3,b\n4,C\nx\n5,c\n6,b\n", &stream(json!({})));
    let profile = block_on(Profiler::new(&checked).profile(&["v".into()], &NoProgress)).unwrap().remove(0);
    let counts = |values: &[ValueCount]| values.iter().map(|top| (top.value.clone(), top.count)).collect::<Vec<_>>();
    assert_eq!(counts(&profile.top), [("b".into(), 3)]);
    assert_eq!(counts(&profile.spellings[0]), [("C".into(), 1), ("c".into(), 1)]);
}

#[test]
fn columns_that_share_a_pass_each_name_their_own_values() {
    let checked = check("id,v,w\n1,a,P\nx\n2,b,q\n3,b,p\n4,c,q\n", &stream(json!({})));
    let profiles =
        block_on(Profiler::new(&checked).profile(&["w", "unknown", "v"].map(String::from), &NoProgress)).unwrap();
    let tops: Vec<_> = profiles.iter().map(|profile| (profile.name.as_str(), counted(&profile.top))).collect();
    assert_eq!(tops, [("w", vec![("q", 2)]), ("v", vec![("b", 2)])]);
    assert_eq!(counted(&profiles[0].spellings[0]), [("P", 1), ("p", 1)]);
}
