//! Revising a check after a change to the stream gives exactly the result of checking afresh.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rowcall::check::{Check, Job, check_again};
use rowcall::read::{Input, NoProgress, Pending, Progress};
use rowcall::stream::Stream;

use crate::support::*;

const COLUMNS: [&str; 3] = ["a", "b", "c"];
const VALUES: [&str; 14] = [
    "1",
    "2.5",
    "",
    "1,5",
    "1.200",
    "007",
    " 4",
    "NULL",
    "yes",
    "03/04/2026",
    "23/04/2026",
    "2026-01-05",
    "x\ny",
    "a@b",
];
const TYPES: [(&str, Option<&str>); 7] = [
    ("text", None),
    ("number", None),
    ("boolean", None),
    ("email", None),
    ("date", None),
    ("date", Some("dd/MM/yyyy")),
    ("date", Some("MM/dd/yyyy")),
];

fn file() -> impl Strategy<Value = String> {
    let row = (0..40_usize, [select(&VALUES[..]), select(&VALUES[..]), select(&VALUES[..])]);
    prop::collection::vec(row, 1..60).prop_map(|rows| {
        table("id,a,b,c", rows.len(), |n| match rows[n] {
            (0, _) => ",NULL,,".into(),
            (1, _) => "short,1".into(),
            (2, _) => "Total,9,,".into(),
            (id, values) => format!("K{id},\"{}\"", values.join("\",\"")),
        })
    })
}

fn settings() -> Vec<Value> {
    vec![
        json!({}),
        json!({ "assume": { "failedConversion": "reject-row" }, "rules": { "null-word": "off" } }),
        json!({ "connector": "direct-access" }),
        json!({ "primaryKey": "Key" }),
        json!({ "checks": [{ "name": "Filled", "formula": "!ISEMPTY(sourceField['b'])" }] }),
    ]
}

/// Two streams that differ in some of their columns' types and in their rewrites.
fn streams() -> impl Strategy<Value = [Stream; 2]> {
    let value_rewrites = vec![
        json!({ "do": "blank", "field": "a", "values": ["NULL"] }),
        json!({ "do": "map", "field": "a", "values": { "1,5": "1.5" } }),
        json!({ "do": "trim", "field": "b" }),
        json!({ "do": "decimal-comma", "field": "a" }),
        json!({ "do": "join-lines", "field": "c" }),
        json!({ "do": "trim", "field": "id" }),
    ];
    let removals = ["drop-totals", "drop-copies", "drop-blank-rows"].map(|action| json!({ "do": action }));
    let types = [0; 3].map(|_| (select(&TYPES[..]), prop::option::of(select(&TYPES[..]))));
    let rewrites = [0; 2].map(|_| subsequence(value_rewrites.clone(), 0..2));
    (select(settings()), types, rewrites, subsequence(removals.to_vec(), 0..2)).prop_map(
        |(settings, types, rewrites, removals)| {
            [0, 1].map(|version| {
                let field = |(name, (before, after)): (&str, (_, Option<_>))| {
                    let (kind, format): (&str, Option<&str>) = after.filter(|_| version == 1).unwrap_or(before);
                    json!({ "name": name, "type": kind, "format": format, "guessed": version == 0 })
                };
                let key = json!({ "name": "Key", "formula": "CONCAT(sourceField['id'], sourceField['c'])" });
                let key = Some(key).filter(|_| settings["primaryKey"] == "Key");
                let mut settings = settings.clone();
                settings["fields"] = COLUMNS.into_iter().zip(types).map(field).chain(key).collect();
                settings["rewrites"] = rewrites[version].iter().chain(&removals).cloned().collect();
                stream(settings)
            })
        },
    )
}

fn revise(before: &Check, inputs: &[Input], stream: &Stream, progress: &dyn Progress) -> Check {
    block_on(check_again(Some(before), Job { inputs, stream, earlier: &[], now: now() }, progress)).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_report_is_that_of_a_fresh_check(file in file(), [first, second] in streams()) {
        let inputs = [input("in.csv", file)];
        let before = batch(&inputs, &first);
        // A report settles which duplicates are identical, and that must not outlive a rewrite.
        json_report(&before);
        prop_assert_eq!(json_report(&revise(&before, &inputs, &second, &NoProgress)), json_report(&batch(&inputs, &second)));
    }
}

/// Counts the reports of the search for duplicates, which alone gives its total as 1.
#[derive(Default)]
struct DuplicateSearches(Cell<u32>);

impl Progress for DuplicateSearches {
    fn report(&self, _: u64, total: u64) -> Pending<'_, rowcall::Result<()>> {
        self.0.set(self.0.get() + u32::from(total == 1));
        Box::pin(async { Ok(()) })
    }
}

#[test]
fn only_a_change_to_the_key_looks_for_duplicates_again() {
    let inputs = [input("in.csv", "id,v\n1,5\n1,x\n")];
    let with = |id, v| stream(json!({ "fields": [{ "name": "id", "type": id }, { "name": "v", "type": v }] }));
    let searches = |after: Stream| {
        let progress = DuplicateSearches::default();
        revise(&batch(&inputs, &with("text", "text")), &inputs, &after, &progress);
        progress.0.get()
    };
    assert_eq!(searches(with("text", "number")), 0);
    assert!(searches(with("number", "text")) > 0);
}

#[test]
fn a_later_day_is_checked_afresh() {
    let inputs = [input("in.csv", "id,v\n1,2027-01-16\n")];
    let stream = stream(json!({ "fields": [{ "name": "v", "type": "date", "expect": { "max": "today" } }] }));
    let before = batch(&inputs, &stream);
    let tomorrow =
        Job { inputs: &inputs, stream: &stream, earlier: &[], now: now().add_micros(86_400_000_000).unwrap() };
    let after = block_on(check_again(Some(&before), tomorrow, &NoProgress)).unwrap();
    assert_eq!([before.original.summary().warned, after.original.summary().warned], [1, 0]);
}
