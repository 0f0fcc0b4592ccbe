//! Checking a file in ranges, and handing a check to another worker, each give exactly the result of one pass.

use std::cell::RefCell;
use std::num::NonZero;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use rowcall::check::{Check, Job, Threads, check_on};
use rowcall::read::{Cursor, Input, Memory, NoProgress, Source};
use rowcall::stream::Stream;

use crate::support::*;

const HEADER: &str = "id,amount,day,at,note";

/// Lines that are seldom in a file. `#` stands for the row's number.
const RARE: [&str; 22] = [
    "",
    "K1,2,03/04/2026,2026-01-05T10:00:00Z,twin",
    "k1 ,2,03/04/2026,2026-01-06T10:00:00Z,near",
    ",2,03/04/2026,,blank key",
    ",,,,",
    "K#,\"1,5\",03/04/2026,2026-01-05T10:00:00Z,comma",
    "K#,1.200,03/04/2026,2026-01-05T10:00:00,zoneless",
    "K#,2,04/23/2026,2026-01-05T10:00:00Z,other order",
    "K#,2,23/04/2026,2026-01-05T10:00:00Z,own order",
    "K#,2,03/04/2026,2026-01-05T10:00:00Z,\"never closed",
    "K#,2,03/04/2026,2026-01-05T10:00:00Z,5\" disk",
    "K#,2,03/04/2026",
    "K#,2,03/04/2026,2026-01-05T10:00:00Z,\"two\nlines\"",
    "K#,2,03/04/2026,2026-01-05T10:00:00Z,\"a table\nA#,1,,,a\nB#,1,,,b\nC#,1,,,c\nD#,1,,,d\nE#,1,,,e\n\"",
    "K#,2,03/04/2026,2026-01-05T10:00:00Z,NULL",
    HEADER,
    "---,---,---,---,---",
    "Total,123,,,",
    "Subtotal,4,,,",
    "Printed by the report",
    "\nsku,weight\nA,1",
    "\n\n",
];

fn file() -> impl Strategy<Value = String> {
    let kinds = prop::sample::subsequence((0..RARE.len()).collect::<Vec<_>>(), 1..8);
    let rows = prop::collection::vec(0..60_usize, 150..500);
    (kinds, rows, select(vec!["\n", "\r\n", "\r", "\n\n"]), 0..200_usize).prop_map(|(kinds, rows, ending, clean)| {
        let line = |row: usize| {
            let rare = kinds.get(rows[row]).filter(|_| row >= clean).map(|&kind| RARE[kind]);
            rare.unwrap_or("K#,#.50,03/04/2026,2026-01-05T10:00:00Z,plain").replace('#', &row.to_string())
        };
        table(HEADER, rows.len(), line).replace('\n', ending)
    })
}

fn orders(settings: Value) -> Stream {
    let mut stream = json!({ "fields": [
        { "name": "amount", "type": "number" },
        { "name": "day", "type": "date", "format": "dd/MM/yyyy", "guessed": true },
        { "name": "at", "type": "datetime" },
        { "name": "Pair", "formula": "CONCAT(sourceField['id'], sourceField['note'])" },
    ] });
    stream.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    crate::support::stream(stream)
}

fn settings() -> Vec<Value> {
    vec![
        json!({}),
        json!({ "primaryKey": "Pair", "rewrites": [{ "do": "drop-totals" }, { "do": "join-lines", "field": "note" }] }),
        json!({ "category": "engagement", "refresh": "upsert", "eventTime": "day", "recordModified": "at" }),
        json!({ "rewrites": [{ "do": "drop-copies" }, { "do": "decimal-comma", "field": "amount" }], "rules": { "null-word": "off" } }),
        json!({ "checks": [{ "name": "Small", "formula": "sourceField['amount'] < 100" }] }),
    ]
}

fn on_threads(count: usize, range_bytes: u64, inputs: &[Input], stream: &Stream) -> rowcall::Result<Check> {
    let threads = Threads { count: NonZero::new(count).unwrap(), range_bytes };
    block_on(check_on(threads, Job { inputs, stream, earlier: &[], now: now() }, &NoProgress))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_report_and_the_downloads_are_the_same(
        files in prop::collection::vec(file(), 1..3),
        settings in select(settings()),
        count in 2..4_usize,
        range_bytes in select(vec![300, 2_000, 7_000]),
    ) {
        let inputs: Vec<Input> = files.iter().enumerate().map(|(n, file)| input(&format!("{n}.csv"), file)).collect();
        let stream = orders(settings);
        let (one, several) = (batch(&inputs, &stream), on_threads(count, range_bytes, &inputs, &stream).unwrap());
        prop_assert_eq!(json_report(&several), json_report(&one));
        let ready = |check: &Check| try_ready(check.latest(), Default::default()).ok();
        prop_assert_eq!(ready(&several), ready(&one));
        prop_assert_eq!(problems(several.latest()), problems(one.latest()));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_check_that_is_handed_over_is_the_same(file in file(), settings in select(settings())) {
        let (inputs, stream) = ([input("in.csv", file)], orders(settings));
        let (own, job) = (batch(&inputs, &stream), Job { inputs: &inputs, stream: &stream, earlier: &[], now: now() });
        let taken = block_on(Check::take_over(&own.hand_over().unwrap(), job, &NoProgress)).unwrap();
        prop_assert_eq!(json_report(&taken), json_report(&own));
    }
}

#[test]
fn a_formula_that_passes_a_limit_names_its_row_in_the_file() {
    let file = table("id,v", 900, |n| format!("K{n},{}", if n == 800 { "x".repeat(60_000) } else { "a".into() }));
    let formula = "SUBSTITUTE(sourceField['v'], 'x', sourceField['v'])";
    let stream = stream(json!({ "fields": [{ "name": "Long", "formula": formula }] }));
    let refusal = on_threads(2, 1_000, &[input("in.csv", file)], &stream).err().unwrap().to_string();
    assert_says(&refusal, &["row 802"]);
}

#[test]
fn uuids_differ_between_ranges() {
    let stream = stream(json!({ "primaryKey": "Key", "fields": [{ "name": "Key", "formula": "UUID()" }] }));
    let checked = on_threads(2, 1_000, &[input("in.csv", table("id,v", 900, |n| format!("K{n},a")))], &stream).unwrap();
    assert_eq!(checked.original.summary().loads, 900);
}

/// Notes where the calling thread starts to read. What other threads read goes unnoted.
struct Watched(Memory, Rc<RefCell<Vec<u64>>>);

impl Source for Watched {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        self.1.borrow_mut().push(offset);
        self.0.cursor(offset)
    }

    fn share(&self) -> Option<Box<dyn Source + Send>> {
        self.0.share()
    }
}

#[test]
fn no_range_of_an_ordinary_file_is_read_again_though_its_values_span_lines() {
    let file = table("id,v", 3_000, |n| format!("K{n},\"two\nlines\""));
    let reads = |count| {
        let offsets = Rc::default();
        let input = Input::plain("in.csv", Watched(Memory::new(file.clone()), Rc::clone(&offsets)));
        on_threads(count, 10_000, &[input], &stream(json!({}))).unwrap();
        offsets.take().len()
    };
    // With threads, the calling one also looks once for the start of each of the four ranges.
    assert_eq!(reads(2), reads(1) + 4);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_problem_file_is_the_same_after_the_ready_file(files in prop::collection::vec(file(), 1..3), settings in select(settings())) {
        let inputs: Vec<Input> = files.iter().enumerate().map(|(n, file)| input(&format!("{n}.csv"), file)).collect();
        let (first, second) = (batch(&inputs, &orders(settings.clone())), batch(&inputs, &orders(settings)));
        drop(try_ready(second.latest(), Default::default()));
        prop_assert_eq!(json_report(&second), json_report(&first));
        prop_assert_eq!(problems(second.latest()), problems(first.latest()));
    }
}

#[test]
fn both_downloads_take_one_read() {
    let row = |n: usize| format!("K{},{}", n % 9_900, if n % 100 == 7 { "x" } else { "1" });
    let starts = Rc::default();
    let inputs = [Input::plain("in.csv", Watched(Memory::new(table("id,amount", 10_000, row)), Rc::clone(&starts)))];
    let checked = batch(&inputs, &stream(json!({ "fields": [{ "name": "amount", "type": "number" }] }))).original;
    starts.borrow_mut().clear();
    assert_eq!(ready(&checked).lines().count(), 1 + 9_900);
    assert_eq!(problems(&checked).lines().count(), 1 + 100 + 99);
    // A read of the file's first byte only shows that it has not changed.
    assert_eq!(starts.borrow().iter().filter(|&&start| start > 0).count(), 1);
}
