//! Runs a formula in one line.

use bumpalo::Bump;
use proptest::test_runner::{Config, RngSeed};
use rowcall::formula::{ConcatNull, Diagnostic, Formula, Program, RowInputs, Scope, Slot, quote};
use rowcall::value::{Instant, Value};

/// Columns by header, each with its value.
pub type Cells<'a> = [(&'a str, Value<'a>)];

/// A scope whose clock stands at 2026-03-09T12:30:00Z.
pub fn scope<'a>(slots: &'a [Slot<'a>], concat_null: ConcatNull) -> Scope<'a> {
    Scope { slots, now: Instant::from_millis(1_773_059_400_000), concat_null }
}

pub fn columns<'a>(cells: &Cells<'a>) -> Vec<Slot<'a>> {
    cells.iter().map(|&(name, _)| Slot { name, is_formula: false }).collect()
}

pub fn bind(formula: &str, cells: &Cells, concat_null: ConcatNull) -> Result<Program, Diagnostic> {
    Formula::parse(formula)?.bind(&scope(&columns(cells), concat_null))
}

/// A value as the help writes it: text in quotes, null as `null`.
pub fn show(value: Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Text(text) => quote(text),
        _ => value.to_string(),
    }
}

/// The result for one row, or a message after `fails:` or `limit:`; and whether a null was joined.
pub fn run_row(program: &Program, cells: &Cells, number: u64) -> (String, bool) {
    let (arena, inputs) = (Bump::new(), program.reads().iter().map(|&slot| cells[slot].1).collect::<Vec<_>>());
    match program.eval(&RowInputs { inputs: &inputs, filename: "orders.csv", number, arena: &arena }) {
        Ok(result) => (show(result.value), result.joined_null),
        Err(failure) => (format!("{}: {failure}", if failure.is_limit() { "limit" } else { "fails" }), false),
    }
}

/// The result, or a message after `error:`, `fails:` or `limit:`.
pub fn run_with(formula: &str, cells: &Cells) -> String {
    match bind(formula, cells, ConcatNull::Empty) {
        Ok(program) => run_row(&program, cells, 2).0,
        Err(error) => format!("error: {error}"),
    }
}

pub fn run(formula: &str) -> String {
    run_with(formula, &[])
}

/// Checks formulas against their results.
#[track_caller]
pub fn expect(cells: &Cells, table: &[(&str, &str)]) {
    let results = table.iter().map(|&(formula, wanted)| (formula, run_with(formula, cells), wanted));
    let wrong: Vec<_> = results.filter(|(_, got, wanted)| got != wanted).collect();
    assert!(wrong.is_empty(), "formula, result, expected: {wrong:#?}");
}

/// So many cases of a property, the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() }
}
