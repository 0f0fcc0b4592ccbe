//! Column profiles.

use proptest::prelude::*;
use rowcall::advise::{Merge, Profile, Profiler, ValueCount, ValuePage, ValueQuery};
use rowcall::check::CheckResult;
use rowcall::read::NoProgress;
use rowcall::report::{CellFilter, CellTest, Filter, Report};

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
            "B55-0101",
            "B55 0101",
            "001Ab000003xLCV",
            "001Ab000003xLCv",
        ],
    );
    assert_eq!([profile.rows, profile.nulls, profile.distinct, profile.spelt_differently], [12, 1, 8, 2]);
    assert_eq!([profile.malformed, profile.odd_spellings], [1, 3]);
    assert_eq!(counted(&profile.top), [("Grass", 3), ("TURF", 2)]);
    let spellings: Vec<_> = profile.spellings.iter().map(|set| counted(set)).collect();
    assert_eq!(spellings, [vec![("TURF", 2), ("Turf", 1), ("turf.", 1)], vec![("B55-0101", 1), ("B55 0101", 1)]]);
}

#[test]
fn numbers_have_a_range_and_text_has_none() {
    let numbers = profile("number", &["9", "15", "1.5", "-2", "x"]);
    assert_eq!((numbers.range, numbers.failed, numbers.spelt_differently), (Some(("-2".into(), "15".into())), 1, 0));
    assert_eq!(profile("text", &["9", "15"]).range, None);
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

#[test]
fn contact_details_written_unlike_most_are_odd_spellings() {
    assert_eq!(profile("email", &["a@b.co", "c@b.co", "d@b.co", "", "E@b.co"]).odd_spellings, 1);
    assert_eq!(profile("phone", &["555-010-0101", "555.010.0102"]).odd_spellings, 0);
}

fn bins(kind: &str, values: &[&str]) -> Vec<String> {
    let filled = profile(kind, values).histogram.into_iter().filter(|bin| bin.count > 0);
    filled.map(|bin| format!("{}..{} ×{}", bin.from, bin.below.unwrap_or_default(), bin.count)).collect()
}

#[test]
fn histograms_have_round_edges() {
    assert_eq!(bins("number", &["1", "3", "3.0", "x"]), ["1.. ×1", "3.. ×2"]);
    assert_eq!(bins("number", &["-0.1", "0.3", "2.99"]), ["-0.1..0 ×1", "0.3..0.4 ×1", "2.9..3 ×1"]);
    assert_eq!(bins("number", &["-99999999999999999999", "95000000000000000000"]).len(), 2);
    assert_eq!(bins("number", &["5", "5"]), [""; 0]);
    assert_eq!(
        bins("datetime", &["2026-01-05T09:30Z", "2026-01-05T11:00Z"]),
        ["2026-01-05 09:00.. ×1", "2026-01-05 11:00.. ×1"]
    );
    assert_eq!(bins("date", &["2026-01-31", "2026-02-01"]), ["2026-01-31.. ×1", "2026-02-01.. ×1"]);
    assert_eq!(bins("date", &["2025-12-31", "2026-03-01", "2026-03-31"]), ["2025-12.. ×1", "2026-03.. ×2"]);
    assert_eq!(bins("date", &["0001-01-01", "9999-12-31"]), ["0000..0500 ×1", "9500..10000 ×1"]);
}

fn values(checked: &CheckResult, search: &str, several_spellings: bool, start: usize, count: usize) -> ValuePage {
    let query = ValueQuery { column: "v".into(), search: search.into(), several_spellings, start, count };
    block_on(Profiler::new(checked).values(&query, &NoProgress)).unwrap()
}

fn listed(page: &ValuePage) -> Vec<String> {
    let spell = |value: &ValueCount| format!("{}×{}", value.value, value.count);
    page.groups.iter().map(|group| group.iter().map(spell).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn every_value_is_listed_and_can_be_searched_for() {
    let checked = check(column(&["Lyon", "Köln", "", "KOLN", "Köln", "Rome", "Bern", "Bern"]), &stream(json!({})));
    assert_eq!(listed(&values(&checked, "", false, 0, 9)), ["Köln×2 KOLN×1", "Bern×2", "Lyon×1", "Rome×1"]);
    let page = values(&checked, "", false, 1, 2);
    assert_eq!((listed(&page).join(", "), page.total_groups, page.total_values), ("Bern×2, Lyon×1".into(), 4, 5));
    assert_eq!(listed(&values(&checked, "ö", false, 0, 9)), ["Köln×2 KOLN×1", "Lyon×1", "Rome×1"]);
    assert_eq!(listed(&values(&checked, "", true, 0, 9)), ["Köln×2 KOLN×1"]);
}

#[test]
fn a_second_merge_goes_into_the_same_map() {
    let file = column(&["US", "USA", "United States", "DE"]);
    let merge = |checked: &CheckResult, values: [&str; 2], into: &str| {
        let merges = [Merge { values: values.map(String::from).into(), into: into.into() }];
        check(&file, &Profiler::new(checked).merged("v", &merges).unwrap())
    };
    let once = merge(&check(&file, &stream(json!({}))), ["US", "USA"], "US");
    assert_eq!(listed(&values(&once, "", false, 0, 9)), ["US×2", "United States×1", "DE×1"]);
    let twice = merge(&once, ["US", "United States"], "USA");
    assert_eq!(listed(&values(&twice, "", false, 0, 9)), ["USA×3", "DE×1"]);
    assert_eq!(twice.stream().rewrites.len(), 1);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_count_of_a_profile_lists_as_many_rows(
        kind in prop::sample::select(vec!["text", "number", "email", "date"]),
        cells in prop::collection::vec("|[aAá]\\.?|-?[0-9]{1,3}(\\.[0-9])?|[aA]@b\\.co|20[0-9]{2}-0[1-9]-1[0-9]", 1..30),
    ) {
        let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
        let checked = check(column(&cells).replacen("\n1,", "\nmalformed\n1,", 1), &typed(kind, None));
        let profile = block_on(Profiler::new(&checked).profile(&["v".into()], &NoProgress)).unwrap().remove(0);
        let rows = |test| {
            let cell = CellFilter { column: "v".into(), test };
            u64::from(block_on(Report::new(&checked).select_by_cell(&Filter::default(), &cell, &NoProgress)).unwrap().listed)
        };
        let counts = [CellTest::Empty, CellTest::Failing, CellTest::OddSpelling].map(rows);
        prop_assert_eq!(counts, [profile.nulls, profile.failed, profile.odd_spellings]);
        for bin in &profile.histogram {
            prop_assert_eq!(rows(CellTest::InBin { start: bin.start, end: bin.end }), bin.count);
        }
        let all = values(&checked, "", false, 0, usize::MAX).groups.concat();
        prop_assert_eq!(all.len() as u64, profile.distinct);
        for ValueCount { value, count } in all {
            prop_assert_eq!(cells.iter().filter(|&&cell| cell == value).count() as u64, count);
            prop_assert_eq!(rows(CellTest::OneOf { values: vec![value] }), count);
        }
    }
}
