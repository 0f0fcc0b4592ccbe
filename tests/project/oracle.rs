//! Links and unions against a naive count, which shares no code with the project's.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rowcall::project::{LinkRowKind, NearMissCause};

use crate::support::*;

/// A row: its key, the field of the link, and whether its required field is empty.
type Row = (String, String, bool);

/// Ids from a small pool, in each spelling that a near miss knows, short enough to be kept and long enough to be hashed.
fn id() -> impl Strategy<Value = String> {
    let stem = prop::sample::select(&["", "k", "kkkkkkkkkkkkkkkkkkkk"][..]);
    (stem, 1..6_u8, 0..12_u8).prop_map(|(stem, n, spelling)| match spelling {
        0 => String::new(),
        1 => format!("{stem}{n}").to_uppercase(),
        2 => format!("{stem}{n} "),
        3 => format!("0{stem}{n}"),
        4 => format!("{stem}-{n}"),
        5 => format!("x{stem}{n}"),
        6 => format!("{stem}{n}y"),
        _ => format!("{stem}{n}"),
    })
}

fn rows(key: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = Vec<Row>> {
    prop::collection::vec((key, id(), prop::bool::weighted(0.2)), 1..most)
}

fn csv(rows: &[Row]) -> String {
    table("id,ref,must", rows.len(), |n| format!("{},{},{}", rows[n].0, rows[n].1, if rows[n].2 { "" } else { "x" }))
}

/// The rows that reach the lake object: of those with a key and the required field, the last with each key.
fn loaded(rows: &[Row]) -> Vec<usize> {
    let competes = |row: &Row| !row.0.trim().is_empty() && !row.2;
    let is_last = |n: usize| !rows[n + 1..].iter().any(|later| competes(later) && later.0 == rows[n].0);
    (0..rows.len()).filter(|&n| competes(&rows[n]) && is_last(n)).collect()
}

/// A cell's value: `None` if it does not convert.
fn value(cell: &str, is_number: bool) -> Option<String> {
    if is_number && !cell.is_empty() {
        cell.trim().parse::<i64>().ok().map(|n| n.to_string())
    } else {
        Some(cell.to_owned())
    }
}

/// The first cause that would match the most orphans, with that number. An affix of digits alone is left out.
fn near_miss(orphans: &[String], parents: &[String]) -> Option<(NearMissCause, u64)> {
    let count = |near: &dyn Fn(&str, &str) -> bool| {
        orphans.iter().filter(|o| parents.iter().any(|p| near(o, p))).count() as u64
    };
    let by = |form: &dyn Fn(&str) -> String| count(&|o, p| form(o) == form(p));
    let by_affix = |rest: &dyn Fn(&str, &str) -> Option<String>| {
        let pairs = || orphans.iter().flat_map(|o| parents.iter().map(move |p| (o, p)));
        let affixes: BTreeSet<String> = pairs().flat_map(|(o, p)| [rest(o, p), rest(p, o)]).flatten().collect();
        let each_side = |affix: &String| {
            count(&|o, p| rest(o, p).as_ref() == Some(affix)).max(count(&|o, p| rest(p, o).as_ref() == Some(affix)))
        };
        affixes.iter().filter(|affix| affix.parse::<u8>().is_err()).map(each_side).max().unwrap_or(0)
    };
    let causes = [
        (NearMissCause::Case, by(&|id| id.to_lowercase())),
        (NearMissCause::Padding, by(&|id| id.trim().into())),
        (NearMissCause::LeadingZeros, by(&|id| id.trim_start_matches('0').into())),
        (NearMissCause::Punctuation, by(&|id| id.replace(['-', ' '], ""))),
        (NearMissCause::Prefix, by_affix(&|long, short| long.strip_suffix(short).map(String::from))),
        (NearMissCause::Suffix, by_affix(&|long, short| long.strip_prefix(short).map(String::from))),
    ];
    causes.into_iter().rev().filter(|&(_, rows)| rows > 0).max_by_key(|&(_, rows)| rows)
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() })]

    #[test]
    fn counts_rows_and_near_misses_agree(
        parents in rows(id(), 12),
        children in rows((0..200_u8).prop_map(|n| n.to_string()), 150),
        to_key: bool,
        from_number in prop::bool::weighted(0.3),
    ) {
        let fields = |kind: &str| json!({
            "fields": [{ "name": "must", "required": true }, { "name": "ref", "type": kind }],
            "file": { "delimiter": ",", "headerRow": 1 },
        });
        let project = project(json!({
            "streams": [entry("P", fields("text")), entry("C", fields(if from_number { "number" } else { "text" }))],
            "links": [link("C.ref", if to_key { "P.id" } else { "P.ref" })],
            "unions": [{ "streams": ["P", "C"] }],
        }));
        let check = Dropped::new(&[("p.csv", csv(&parents)), ("c.csv", csv(&children))]).check(&project);

        let to = |n: usize| if to_key { parents[n].0.clone() } else { parents[n].1.clone() };
        let standing: Vec<String> = loaded(&parents).into_iter().map(to).filter(|id| !id.is_empty()).collect();
        let (mut expected, mut orphans, mut missed) = ([const { Vec::new() }; 4], Vec::new(), BTreeSet::new());
        for n in loaded(&children) {
            let count = match value(&children[n].1, from_number) {
                Some(id) if id.is_empty() => 1,
                Some(id) if standing.contains(&id) => 0,
                Some(id) if (0..parents.len()).any(|parent| to(parent) == id) => {
                    missed.extend((0..parents.len()).filter(|&parent| to(parent) == id).map(|parent| parent as u64 + 2));
                    2
                }
                other => {
                    orphans.extend(other);
                    3
                }
            };
            expected[count].push(n as u64 + 2);
        }
        use LinkRowKind::*;
        prop_assert_eq!(counts(&check, 0), expected.each_ref().map(|rows| rows.len() as u64));
        prop_assert_eq!([Matched, Blank, ParentLost, Orphans].map(|kind| listed(&check, kind)), expected);
        prop_assert_eq!(listed(&check, LostParents), Vec::from_iter(missed));

        let report = check.report();
        let found = report.links[0].counts.as_ref().unwrap().near_miss.as_ref().map(|near| (near.cause, near.matched));
        prop_assert_eq!(found, near_miss(&orphans, &standing));

        let keys = |rows: &[Row]| loaded(rows).into_iter().map(|n| rows[n].0.clone()).collect::<BTreeSet<_>>();
        prop_assert_eq!(report.unions[0].shared_keys, Some(keys(&parents).intersection(&keys(&children)).count() as u64));
    }
}
