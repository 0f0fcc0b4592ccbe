//! Filters, pages of rows and go-to-row.

use rowcall::report::Report;
use std::cell::Cell;
use std::rc::Rc;

use rowcall::check::CheckResult;
use rowcall::read::{Cursor, Input, Memory, Source};
use rowcall::report::Filter;

use crate::support::*;

const FILE: &str = "id,v\nA,1\nB,x\n\nA,2\n,3\nC,4\nA,1\n";

fn filter(filter: Value) -> Filter {
    serde_json::from_value(filter).unwrap()
}

fn listed(checked: &CheckResult, by: Value) -> Vec<u64> {
    let indexes = Report::new(checked).select(&filter(by)).indexes(0..100);
    block_on(Report::new(checked).grid_rows(&indexes)).unwrap().iter().map(|row| row.verdict.row).collect()
}

#[test]
fn duplicates_stand_together_under_their_survivor() {
    let checked = check(FILE, &typed("number", None));
    assert_eq!(listed(&checked, json!({})), [2, 3, 5, 6, 7, 8]);
    assert_eq!(listed(&checked, json!({ "flagged": true })), [8, 2, 5, 3, 6]);
    assert_eq!(listed(&checked, json!({ "code": "DUPLICATE_ROW" })), [8, 2, 5]);
    assert_eq!(listed(&checked, json!({ "outcome": "loads" })), [7, 8]);
    assert_eq!(listed(&checked, json!({ "field": "v" })), [3]);
    assert_eq!(listed(&checked, json!({ "rule": "null-key", "field": "id" })), [6]);

    let duplicates = Report::new(&checked).select(&filter(json!({ "code": "DUPLICATE_ROW" })));
    assert_eq!((duplicates.listed, duplicates.matching), (3, 2));
    let differs: Vec<_> = block_on(Report::new(&checked).grid_rows(&duplicates.indexes(1..3)))
        .unwrap()
        .into_iter()
        .map(|row| row.differs)
        .collect();
    assert_eq!(differs, [vec![], vec![1]]);
}

#[test]
fn go_to_row_finds_the_row_or_the_next_that_is_listed() {
    let checked = check(FILE, &typed("number", None));
    let place = |by, row| Report::new(&checked).locate(&Report::new(&checked).select(&filter(by)), 0, row);
    assert_eq!([1, 3, 4, 8, 9].map(|row| place(json!({}), row)), [Some(0), Some(1), Some(2), Some(5), None]);
    assert_eq!([2, 7].map(|row| place(json!({ "flagged": true }), row)), [Some(1), Some(0)]);
}

#[test]
fn scattered_rows_of_a_long_file_are_read_again_in_place() {
    let line = |n: u32| {
        format!(
            "{n},{}\n{}",
            if n.is_multiple_of(9_001) { "x" } else { "1000000" },
            if n % 777 == 776 { "\n" } else { "" }
        )
    };
    let checked = check(format!("id,v\n{}", (0..40_000).map(line).collect::<String>()), &typed("number", None));
    let rows = block_on(
        Report::new(&checked)
            .grid_rows(&Report::new(&checked).select(&filter(json!({ "flagged": true }))).indexes(0..100)),
    )
    .unwrap();
    let found: Vec<(String, u64)> = rows.into_iter().map(|row| (row.cells[0].clone(), row.verdict.row)).collect();
    assert_eq!(found, (0..5).map(|n| n * 9_001).map(|n| (n.to_string(), n + 2 + n / 777)).collect::<Vec<_>>());
}

/// Counts the reads that are started, since in a browser each is a wait.
struct Counted(Memory, Rc<Cell<usize>>);

impl Source for Counted {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        self.1.update(|reads| reads + 1);
        self.0.cursor(offset)
    }
}

#[test]
fn a_page_of_scattered_duplicates_reads_each_row_once() {
    let file = table("id,v", 2_000, |n| format!("{},{}", if n % 200 == 0 { n % 1_000 } else { n }, "x".repeat(2_000)));
    let reads = Rc::new(Cell::new(0));
    let source = Counted(Memory::new(file), Rc::clone(&reads));
    let checked = batch(&[Input::plain("in.csv", source)], &stream(json!({}))).original;
    reads.set(0);
    assert_eq!(listed(&checked, json!({ "code": "DUPLICATE_ROW" })).len(), 10);
    assert_eq!(reads.get(), 10);
}
