//! Both sides of each limit, and files made to be slow. The caps on memory and processor time are far above what
//! linear work needs and far below what quadratic work would, so they test the growth and not the speed.

use rowcall::read::{MAX_COLUMNS, MAX_RECORD_BYTES};

use crate::{Folder, Ran};

fn capped(file: impl AsRef<[u8]>) -> Ran {
    // macOS has no cap on address space, so there only the one on time holds.
    Folder::with(&[("in.csv", file.as_ref())])
        .shell("ulimit -v 800000; ulimit -t 60 && exec \"$0\" check in.csv --key id")
}

#[test]
fn the_longest_record() {
    let file = |length: usize| format!("id,v\r\n1,{}\r\n2,b\r\n", "x".repeat(length - 2));
    capped(file(MAX_RECORD_BYTES)).expect(0, "2 rows: all load");
    capped(file(MAX_RECORD_BYTES + 1)).expect(2, "on line 2 that is longer than 16 MB");
}

#[test]
fn a_quote_that_stays_open_past_the_limit_spoils_one_row() {
    let rows: String = (0..17_000).map(|id| format!("{id},{:1000}\n", "x")).collect();
    capped(format!("id,v\nfirst,\"open\n{rows}")).expect(1, "17,001 rows: 17,000 load");
}

#[test]
fn the_most_columns() {
    let file = |columns: usize| {
        format!("id{}\n1{}\n", (1..columns).map(|n| format!(",c{n}")).collect::<String>(), ",5".repeat(columns - 1))
    };
    capped(file(MAX_COLUMNS)).expect(1, "at most 1,050 columns, and this file has 10,000");
    capped(file(MAX_COLUMNS + 1)).expect(2, "reads at most 10,000");
}

#[test]
fn one_endless_line() {
    capped("id,".repeat(8 << 20)).expect(2, "no complete header line");
    capped(format!("id,v\n{}", ",".repeat(40 << 20))).expect(2, "longer than 16 MB");
}

#[test]
fn nothing_but_quotes() {
    capped(format!("id,v\n{}", "\"".repeat(4 << 20))).expect(1, "1 row");
    capped(format!("id,v\n{}", "1,\"a\n".repeat(300_000))).expect(1, "300,000 rows have a broken quote");
}

#[test]
fn quotes_that_each_run_over_thousands_of_lines() {
    let header: String = (1..5_000).map(|n| format!(",c{n}")).collect();
    capped(format!("id{header}\n{}", format!("{}\",\"b\n", "a".repeat(100)).repeat(50_000)))
        .expect(2, "so many quotes left open");
}

#[test]
fn one_key_a_million_times() {
    capped(format!("id,v\n{}", "1,a\n".repeat(1_000_000))).expect(1, "1,000,000 identical rows have the key");
}

#[test]
fn the_longest_record_of_nothing_but_separators_or_escapes() {
    capped(format!("id,v\n{}\n2,b\n", ",".repeat(MAX_RECORD_BYTES))).expect(1, "2 rows: 1 loads");
    capped(format!("id,v\n1,{}\n2,b\n", "\"".repeat(MAX_RECORD_BYTES - 2))).expect(0, "2 rows: all load");
}

#[test]
fn no_two_neighbouring_lines_alike() {
    let rows: String = (0..100_000).map(|id| format!("{id},a\n-{id},b\r\n\n{id}\n")).collect();
    capped(format!("id,v\n{rows}")).expect(1, "300,000 rows: 200,000 load");
}
