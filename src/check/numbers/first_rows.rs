//! Signs of decimal commas that no failing number gives, from the layout and the first rows.

use super::ColumnSpellings;
use crate::Result;
use crate::check::{Batch, Plan, Visit};
use crate::names::Language;
use crate::read::{Delimiter, Progress};
use crate::rules::numbers::Clue;
use crate::stream::rewrite::{DecimalMark, Spelling};

/// How many rows are looked at.
const ROWS: u32 = 64;

/// What the first cells of a column hold.
#[derive(Default)]
struct Seen {
    has_text: bool,
    has_decimal_point: bool,
    has_whole_number: bool,
    /// A value such as `1.200`, whose last zero a format that writes `850` would have dropped from a fraction.
    has_round_thousands: bool,
    /// A value such as `12,50`. `1,2` may be a list, and cents are surer.
    with_cents: Option<String>,
}

/// Gives an amount with a decimal comma from a text column, and a sign that the `numeric` columns group by dots.
pub(super) async fn read(
    plan: &Plan,
    batch: &Batch,
    numeric: &[ColumnSpellings],
    progress: &dyn Progress,
) -> Result<(Option<String>, Option<Clue<'static>>)> {
    let mut seen: Vec<Seen> = plan.columns().iter().map(|_| Seen::default()).collect();
    let mut scratch = String::new();
    let mut look = |Visit { file, record, .. }: Visit| {
        for (&column, cell) in plan.files[file].columns.iter().zip(record.cells.iter()) {
            seen[column].add(cell, &mut scratch);
        }
        Ok(())
    };
    batch.visit(&(0..batch.records().min(ROWS)).collect::<Vec<_>>(), progress, &mut look).await?;

    let numbers = || numeric.iter().map(|spellings| &seen[spellings.column]);
    let hint = match () {
        () if numbers().any(|seen| seen.has_decimal_point) => None,
        () if numbers().any(|seen| seen.has_whole_number && seen.has_round_thousands) => Some(Clue::WholeNumbers),
        () if batch.tables.iter().any(|table| table.layout.delimiter == Delimiter::Semicolon) => Some(Clue::Semicolons),
        () => has_decimal_commas(Language::of(plan.columns().iter().map(|field| field.name.as_str())))
            .then_some(Clue::Language),
    };
    let texts = plan.columns().iter().zip(seen).filter(|(field, _)| field.kind.is_text());
    let mut amounts = texts.filter(|(_, seen)| !seen.has_text && !seen.has_decimal_point);
    Ok((amounts.find_map(|(_, seen)| seen.with_cents), hint))
}

fn has_decimal_commas(language: Language) -> bool {
    use Language::*;
    matches!(language, German | French | Spanish | Portuguese | Italian | Dutch)
}

impl Seen {
    fn add(&mut self, cell: &str, scratch: &mut String) {
        match Spelling::of(cell, scratch) {
            None => self.has_text |= !cell.is_empty(),
            Some(Spelling::Neutral) => self.has_whole_number |= cell != "0",
            Some(Spelling::Ambiguous(mark)) => {
                self.has_round_thousands |= mark == DecimalMark::Point && cell.ends_with('0')
            }
            Some(Spelling::Proves(DecimalMark::Point)) => self.has_decimal_point = true,
            Some(Spelling::Proves(DecimalMark::Comma)) => {
                let decimals = cell.split_once(',').map(|(_, rest)| rest.bytes().filter(u8::is_ascii_digit).count());
                if decimals == Some(2) {
                    self.with_cents.get_or_insert_with(|| cell.to_owned());
                }
            }
        }
    }
}
