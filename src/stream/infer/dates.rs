//! Guesses the date pattern of a column.

use std::ops::ControlFlow;

use super::date_shapes::{is_number, patterns_of, runs};
use super::{Reading, Sample};
use crate::Result;
use crate::names::Language;
use crate::read::{Progress, Record, Table};
use crate::stream::Field;
use crate::value::{DatePattern, FieldType};

/// How many values, spread over those given, suggest patterns.
const SUGGESTING: usize = 16;

/// The best reading of `values` as dates, and how many of them are dates in some pattern or other.
pub(super) fn guess(values: &[&str], language: Language) -> Option<(Reading, usize)> {
    let candidates = candidates(values, language);
    let (text, pattern) = best(&candidates, values)?;
    // SAP and MySQL write a missing date as zeros. It fails, but speaks for dates and not against them.
    let is_zeros = |value: &str| value.len() >= 8 && !value.contains(|c: char| c.is_alphanumeric() && c != '0');
    let is_date = |value: &&&str| {
        reads(pattern, value) || is_zeros(value) || candidates.iter().any(|(_, other)| reads(other, value))
    };
    let has_time =
        values.iter().filter_map(|value| pattern.parse(value).ok()).any(|instant| instant != instant.midnight());
    // Exports often write a day as its midnight. With a zone, midnight is a real time.
    let kind = if has_time || pattern.has_time() && pattern.has_zone() { FieldType::Datetime } else { FieldType::Date };
    Some((Reading { kind, format: Some(text.clone()) }, values.iter().filter(is_date).count()))
}

/// Whether a person would take `value` for a date, though perhaps no pattern reads it: `13 mars 2024`.
pub(super) fn like_date(value: &str) -> bool {
    let runs = runs(value);
    let numbers = || runs.iter().filter(|run| is_number(run));
    let years = numbers().filter(|run| run.len() == 4 && (run.starts_with("19") || run.starts_with("20"))).count();
    let has_month_name = runs.iter().any(|run| run.chars().filter(|c| c.is_alphabetic()).count() >= 3);
    value.len() <= 64 && years == 1 && numbers().count() + usize::from(has_month_name) >= 3
        || value.contains('年') && value.contains('日')
}

/// Whether `value` can only be a date, whatever its column's name: it has a month's name, or a day and a time.
pub(super) fn is_plainly_date(value: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec january february march april june july august \
        september october november december januar februar märz mär mai juni juli okt oktober dez dezember janv janvier \
        févr février mars avr avril juin juil juillet août sept septembre octobre novembre déc décembre ene enero febrero \
        marzo abr abril mayo junio julio ago agosto septiembre octubre noviembre dic diciembre janeiro fev fevereiro \
        março maio junho julho set setembro out outubro novembro dezembro";
    let runs = runs(value);
    let is_month =
        |run: &&str| MONTHS.split(' ').any(|month| run.chars().flat_map(char::to_lowercase).eq(month.chars()));
    let starts_with_day = || runs.get(..5).is_some_and(|day| !patterns_of(&day.concat(), Language::English).is_empty());
    like_date(value) && (runs.iter().take(5).any(is_month) || value.contains(':') && starts_with_day())
}

/// The pattern that reads the most of `values`, if any reads one.
pub fn guess_pattern(values: &[&str]) -> Option<String> {
    best(&candidates(values, Language::English), values).map(|(text, _)| text.clone())
}

type Candidate = (String, DatePattern);

fn candidates(values: &[&str], language: Language) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let spread = values.iter().step_by(values.len().div_ceil(SUGGESTING).max(1));
    for text in spread.flat_map(|value| patterns_of(value, language)) {
        if candidates.iter().all(|(known, _)| *known != text) {
            candidates.extend(DatePattern::new(&text).ok().map(|pattern| (text, pattern)));
        }
    }
    candidates
}

/// Whether `pattern` reads `value` as a plausible date. Nothing but the year tells a run of digits from a number.
fn reads(pattern: &DatePattern, value: &str) -> bool {
    let is_compact = value.bytes().all(|byte| byte.is_ascii_digit());
    pattern
        .parse(value)
        .is_ok_and(|at| if is_compact { matches!(at.year(), 1900..2200 | 9999) } else { at.year() >= 1000 })
}

/// Of candidates that read equally many values, the earliest wins.
fn best<'a>(candidates: &'a [Candidate], values: &[&str]) -> Option<&'a Candidate> {
    let count = |pattern: &DatePattern| values.iter().filter(|value| reads(pattern, value)).count();
    let scored = candidates.iter().rev().map(|candidate| (count(&candidate.1), candidate));
    scored.filter(|&(read, _)| read > 0).max_by_key(|&(read, _)| read).map(|(_, candidate)| candidate)
}

/// A column whose sample fits day-first and month-first alike.
struct Undecided {
    column: usize,
    /// Its pattern, and that pattern with day and month swapped.
    orders: [DatePattern; 2],
    swapped: String,
}

/// Where the sample fits day-first and month-first alike, reads on until a value in the file tells them apart.
/// A column in which none does takes the order of the file's other columns, if they agree.
pub(super) async fn settle_order(
    fields: &mut [Field],
    sample: &Sample,
    table: &Table,
    progress: &dyn Progress,
) -> Result<()> {
    let undecided = |(column, field): (usize, &Field)| {
        let swapped = DatePattern::swap_day_and_month(field.format.as_ref()?)?;
        let orders = [DatePattern::new(field.format.as_ref()?).ok()?, DatePattern::new(&swapped).ok()?];
        let decided =
            sample.column(column).any(|(_, value)| orders[0].parse(value).is_ok() != orders[1].parse(value).is_ok());
        (!decided).then_some(Undecided { column, orders, swapped })
    };
    let mut open: Vec<_> = fields.iter().enumerate().filter_map(undecided).collect();
    if !open.is_empty() && !sample.is_whole() {
        let mut look = |record: &Record| {
            open.retain(|Undecided { column, orders, swapped }| {
                let [own, other] = orders.each_ref().map(|order| order.parse(record.cells.get(*column)).is_ok());
                if other && !own {
                    fields[*column].format = Some(swapped.clone());
                }
                own == other
            });
            Ok(if open.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        table.read_all().records(progress, 0..table.size(), &mut look).await?;
    }

    let is_decided = |column: &usize| open.binary_search_by_key(column, |open| open.column).is_err();
    let day_first = |column: usize| DatePattern::new(fields[column].format.as_ref()?).ok()?.day_first();
    let decided: Vec<bool> = (0..fields.len()).filter(is_decided).filter_map(day_first).collect();
    if let [order, others @ ..] = &decided[..]
        && others.iter().all(|other| other == order)
    {
        for undecided in open.into_iter().filter(|open| open.orders[0].day_first() != Some(*order)) {
            fields[undecided.column].format = Some(undecided.swapped);
        }
    }
    Ok(())
}
