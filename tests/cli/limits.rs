//! Both sides of each limit, and files made to be slow. The caps on memory and processor time are far above what
//! linear work needs and far below what quadratic work would, so they test the growth and not the speed.

use std::ops::Range;

use rowcall::read::{MAX_COLUMNS, MAX_RECORD_BYTES};

use crate::{Folder, Ran};

fn capped(file: impl AsRef<[u8]>) -> Ran {
    run_capped(&Folder::with(&[("in.csv", file.as_ref())]), "check in.csv --key id")
}

fn run_capped(folder: &Folder, arguments: &str) -> Ran {
    // macOS has no cap on address space, so there only the one on time holds.
    folder.shell(&format!("ulimit -v 800000; ulimit -t 60 && exec \"$0\" {arguments}"))
}

/// A header of `id` and so many more columns, whose names start with `stem`.
fn header(stem: &str, more: usize) -> String {
    format!("id{}\n", (0..more).map(|n| format!(",{stem}{n}")).collect::<String>())
}

fn batch(files: impl Iterator<Item = String>) -> Ran {
    let files: Vec<_> = files.enumerate().map(|(n, text)| (format!("{n}.csv"), text)).collect();
    let mut files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    files.push(("s.json", br#"{"version":1,"primaryKey":"id"}"#));
    run_capped(&Folder::with(&files), "check *.csv --stream s.json")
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
    let file = |columns: usize| format!("{}1{}\n", header("c", columns - 1), ",5".repeat(columns - 1));
    capped(file(MAX_COLUMNS)).expect(1, "at most 1,050 fields, formula fields included, and this one has 10,000");
    capped(file(MAX_COLUMNS + 1)).expect(2, "reads at most 10,000");
}

#[test]
fn the_most_columns_of_a_batch() {
    let file = |stem: &str, more: usize| format!("{}{stem}{}\n", header(stem, more), ",5".repeat(more));
    let pair = |columns: usize| batch([file("a", 5_000), file("b", columns - 5_001)].into_iter());
    pair(MAX_COLUMNS).expect(1, "lacks 4,949 more columns, starting with “b50”");
    pair(MAX_COLUMNS + 1).expect(2, "With 1.csv, the files have more than 10,000 different columns");
}

#[test]
fn many_files_that_each_have_a_column_of_their_own() {
    batch((0..900).map(|n| format!("id,a{n},b{n},c{n}\n{n},a,b,c\n"))).expect(1, "900 rows");
}

/// Runs a command on `rows`, under a header and a stream of `id` and so many more columns of one type.
fn typed(kind: &str, more: usize, rows: &str, command: &str) -> Ran {
    let fields: Vec<_> = (0..more).map(|n| format!(r#"{{"name":"c{n}","type":"{kind}"}}"#)).collect();
    let stream = format!(r#"{{"version":1,"primaryKey":"id","fields":[{}]}}"#, fields.join(","));
    let file = header("c", more) + rows;
    let folder = Folder::with(&[("in.csv", file.as_bytes()), ("s.json", stream.as_bytes())]);
    run_capped(&folder, &format!("{command} in.csv --stream s.json"))
}

/// A row for each id, of that id and then `more` times the same value.
fn filled(ids: Range<usize>, more: usize, value: impl Fn(usize) -> &'static str) -> String {
    ids.map(|id| format!("{id}{}\n", format!(",{}", value(id)).repeat(more))).collect()
}

#[test]
fn short_lines_among_thousands_of_columns_with_a_warning() {
    let more = MAX_COLUMNS - 1;
    let rows = filled(0..4, more, |id| if id == 0 { "a.b.co" } else { "a@b.co" }) + &"x\n".repeat(400_000);
    typed("email", more, &rows, "check --format json").expect(1, "odd-email");
}

#[test]
fn a_profile_of_the_most_columns() {
    let more = MAX_COLUMNS - 1;
    typed("text", more, &filled(0..700, more, |_| "x"), "profile").expect(0, "c9998: 1 distinct");
}

#[test]
fn a_million_short_lines_between_two_wide_rows() {
    let wide = |id: usize| filled(id..id + 1, 3_000, |_| " a@b.co");
    let rows = wide(1) + &"x\n".repeat(1_000_000) + &wide(2);
    typed("email", 3_000, &rows, "check").expect(1, "1,000,002 rows: 2 load");
}

#[test]
fn millions_of_marked_values_past_the_header() {
    let file = [&b"id,v\n1,a\n"[..], &b"a\"\xff,".repeat(2_000_000), b"\n"].concat();
    capped(file).expect(1, "2 rows: 1 loads");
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
    let tangle = |lines: usize| format!("{}\",\"b\n", "a".repeat(100)).repeat(lines);
    capped(header("c", 5_000) + &tangle(50_000)).expect(2, "so many quotes left open");

    // The rows before a tangle earn it room, which a later read that starts among them must have too.
    let sound: String = (0..1_000).map(|id| format!("{id}{}\n", ",1234567".repeat(500))).collect();
    let file = header("c", 500) + &sound + &tangle(2_000);
    run_capped(&Folder::with(&[("in.csv", file.as_bytes())]), "check in.csv --key id --problems out.csv")
        .expect(1, "1,000 load");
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
