//! Guesses date patterns from the shape of values.

use std::ops::ControlFlow;

use super::sample::Sample;
use crate::Result;
use crate::read::{Progress, Record, Table};
use crate::stream::Field;
use crate::value::{DatePattern, FieldType};

/// How many values, spread over those given, suggest patterns.
const SUGGESTING: usize = 16;

/// The type and pattern of a column, if at least half of its values are dates in some pattern or other.
pub(super) fn guess(values: &[&str]) -> Option<(FieldType, String)> {
    let candidates = candidates(values);
    let (text, pattern) = best(&candidates, values)?;
    let dates = values
        .iter()
        .filter(|value| pattern.parse(value).is_ok() || candidates.iter().any(|(_, other)| other.parse(value).is_ok()));
    let has_time =
        values.iter().filter_map(|value| pattern.parse(value).ok()).any(|instant| instant != instant.midnight());
    // Exports often write a day as its midnight. With a zone, midnight is a real time.
    let kind = if has_time || pattern.has_time() && pattern.has_zone() { FieldType::Datetime } else { FieldType::Date };
    (2 * dates.count() >= values.len()).then(|| (kind, text.clone()))
}

/// The pattern that reads the most of `values`, if any reads one.
pub fn guess_pattern(values: &[&str]) -> Option<String> {
    best(&candidates(values), values).map(|(text, _)| text.clone())
}

type Candidate = (String, DatePattern);

fn candidates(values: &[&str]) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for text in values.iter().step_by(values.len().div_ceil(SUGGESTING).max(1)).flat_map(|value| patterns_of(value)) {
        if candidates.iter().all(|(known, _)| *known != text) {
            candidates.extend(DatePattern::new(&text).ok().map(|pattern| (text, pattern)));
        }
    }
    candidates
}

/// Of candidates that read equally many values, the earliest wins.
fn best<'a>(candidates: &'a [Candidate], values: &[&str]) -> Option<&'a Candidate> {
    let reads = |pattern: &DatePattern| {
        values.iter().filter(|value| pattern.parse(value).is_ok_and(|at| at.year() >= 1000)).count()
    };
    let scored = candidates.iter().rev().map(|candidate| (reads(&candidate.1), candidate));
    scored.filter(|&(reads, _)| reads > 0).max_by_key(|&(reads, _)| reads).map(|(_, candidate)| candidate)
}

/// The patterns that could have written `value`, the likelier first.
fn patterns_of(value: &str) -> Vec<String> {
    const LONGEST: usize = 64;
    if value.len() > LONGEST || !value.is_ascii() {
        return Vec::new();
    }
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs: Vec<&str> = value
        .as_bytes()
        .chunk_by(|a, b| class(a) == class(b))
        .filter_map(|run| std::str::from_utf8(run).ok())
        .collect();
    let Some((days, rest)) = day_patterns(&runs) else { return Vec::new() };
    let times = time_patterns(rest);
    days.iter().flat_map(|day| times.iter().map(move |time| format!("{day}{time}"))).collect()
}

fn is_number(run: &str) -> bool {
    run.starts_with(|c: char| c.is_ascii_digit())
}

fn is_word(run: &str) -> bool {
    run.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// Patterns for the day at the start of `runs`, and the runs after it.
fn day_patterns<'a>(runs: &'a [&'a str]) -> Option<(Vec<String>, &'a [&'a str])> {
    let year = |run: &str| match run.len() {
        2 if is_number(run) => Some("yy"),
        4 if is_number(run) => Some("yyyy"),
        _ => None,
    };
    let month = |name: &str| if name.len() > 3 { "MMMM" } else { "MMM" };
    Some(match *runs {
        [compact, ..] if is_number(compact) && compact.len() == 8 => (vec!["yyyyMMdd".into()], &runs[1..]),
        [compact, ..] if is_number(compact) && compact.len() == 14 => (vec!["yyyyMMddHHmmss".into()], &runs[1..]),
        [weekday, gap @ ", ", ..] if is_word(weekday) => {
            let (days, rest) = day_patterns(&runs[2..])?;
            (days.iter().map(|day| format!("EEE{gap}{day}")).collect(), rest)
        }
        [a, s, b, t, c, ..] if ![s, t].iter().any(|gap| is_number(gap) || is_word(gap) || gap.contains('\'')) => {
            let patterns = match (is_word(a), is_word(b)) {
                (true, false) => vec![format!("{}{s}d{t}{}", month(a), year(c)?)],
                (false, true) if a.len() == 4 => vec![format!("yyyy{s}{}{t}dd", month(b))],
                (false, true) => vec![format!("d{s}{}{t}{}", month(b), year(c)?)],
                _ if s != t || !matches!(s, "-" | "/" | "." | ". ") => return None,
                _ if a.len() == 4 => vec![format!("yyyy{s}MM{s}dd")],
                // 1.2.10 is a version far more often than a day.
                _ if s == "." && c.len() == 2 && a.len() + b.len() < 4 => return None,
                _ => {
                    let mut both = vec![format!("MM{s}dd{s}{}", year(c)?), format!("dd{s}MM{s}{}", year(c)?)];
                    // Where dates are written with dots or dashes, the day nearly always comes first.
                    both.rotate_left(usize::from(s != "/"));
                    both
                }
            };
            (patterns, &runs[5..])
        }
        _ => return None,
    })
}

/// Patterns for all that follows the day: none if it is not a time.
fn time_patterns(runs: &[&str]) -> Vec<String> {
    let (gap, runs) = match runs {
        [] => return vec![String::new()],
        ["T", rest @ ..] => ("'T'", rest),
        [gap @ (" " | ", "), rest @ ..] => (*gap, rest),
        _ => return Vec::new(),
    };
    let (clock, runs) = match runs {
        [_, ":", _, ":", _, point @ ("." | ","), fraction, rest @ ..] => {
            (format!("HH:mm:ss{point}{}", "S".repeat(fraction.len().max(3))), rest)
        }
        [_, ":", _, ":", _, rest @ ..] => ("HH:mm:ss".into(), rest),
        [_, ":", _, rest @ ..] => ("HH:mm".into(), rest),
        [compact, rest @ ..] if compact.len() == 4 => ("HHmm".into(), rest),
        [compact, rest @ ..] if compact.len() == 6 => ("HHmmss".into(), rest),
        _ => return Vec::new(),
    };
    let space = |run: &str| if run.starts_with(' ') { " " } else { "" };
    let is_half = |run: &str| run.eq_ignore_ascii_case("am") || run.eq_ignore_ascii_case("pm");
    let (clock, runs) = match runs {
        [half, rest @ ..] | [" ", half, rest @ ..] if is_half(half) => {
            (format!("{}{}a", clock.replace("HH", "h"), space(runs[0])), rest)
        }
        _ => (clock, runs),
    };
    let zones = match runs {
        [] => vec![String::new()],
        ["Z"] => vec!["'Z'".into(), "XXX".into()],
        [" ", name @ ("UTC" | "GMT")] => vec![format!(" '{name}'")],
        [sign, _, ":", _] => vec![format!("{}XXX", space(sign))],
        [sign, offset] => vec![format!("{}{}", space(sign), if offset.len() == 2 { "X" } else { "Z" })],
        _ => Vec::new(),
    };
    zones.iter().map(|zone| format!("{gap}{clock}{zone}")).collect()
}

/// Where the sample fits day-first and month-first alike, reads on until a value in the file tells them apart.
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
        (!decided).then_some((column, orders, swapped))
    };
    let mut open: Vec<_> = fields.iter().enumerate().filter_map(undecided).collect();
    if open.is_empty() || sample.is_whole() {
        return Ok(());
    }
    let mut look = |record: &Record| {
        open.retain(|(column, orders, swapped)| {
            let [own, other] = orders.each_ref().map(|order| order.parse(record.cells.get(*column)).is_ok());
            if other && !own {
                fields[*column].format = Some(swapped.clone());
            }
            own == other
        });
        Ok(if open.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    table.read_all().records(progress, 0..table.size(), &mut look).await
}
