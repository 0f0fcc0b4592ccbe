//! Counts numbers and dates in bins with round edges.

use serde::Serialize;

use crate::repeats::Blocks;
use crate::value::{Decimal, FieldType, Instant, Value};

/// The most bins in a histogram.
const MOST_BINS: i128 = 32;
/// The ordinal of the number 1.
const ONE: i128 = 10_i128.pow(18);

/// One bar of a histogram.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bin {
    /// Its least value: `10`, `2026-03`.
    pub from: String,
    /// The value that it stops short of, unless `from` names the whole bin, as a month or a whole number does.
    pub below: Option<String>,
    /// How many rows it holds.
    pub count: u64,
    /// Its lower edge, for [`CellTest::InBin`](crate::report::CellTest::InBin).
    pub start: f64,
    /// Its upper edge, likewise.
    pub end: f64,
}

/// The numbers or dates of a column, as their [ordinals](Value::ordinal).
#[derive(Default)]
pub(super) struct Ordinals {
    values: Blocks<f64>,
    count: u32,
    has_fractions: bool,
}

impl Ordinals {
    pub fn add(&mut self, ordinal: i128, cell: &str) {
        self.values.push(ordinal as f64);
        self.count += 1;
        self.has_fractions = self.has_fractions || cell.contains(['.', 'e', 'E']) && ordinal % ONE != 0;
    }

    /// The bins from `least` to `greatest`, empty ones included. There are none if all values are equal.
    pub fn histogram(&self, kind: FieldType, least: i128, greatest: i128) -> Vec<Bin> {
        let mut bins = match kind {
            _ if least == greatest => None,
            FieldType::Date | FieldType::Datetime => date_bins(kind, least as i64, greatest as i64),
            _ if kind.is_numeric() => number_bins(least, greatest, self.has_fractions),
            _ => None,
        }
        .unwrap_or_default();
        // Values that differ only after their sixteenth digit have no edges between them as floats.
        if bins.iter().any(|bin| bin.start >= bin.end) || bins.last().is_none_or(|last| last.end <= greatest as f64) {
            return Vec::new();
        }
        for value in (0..self.count).filter_map(|place| self.values.get(place)) {
            let bin = bins.partition_point(|bin| bin.end <= value);
            bins[bin].count += 1;
        }
        bins
    }
}

/// Bins whose width is 1, 2 or 5 times a power of ten.
fn number_bins(least: i128, greatest: i128, has_fractions: bool) -> Option<Vec<Bin>> {
    let powers = std::iter::successors(Some(if has_fractions { 1 } else { ONE }), |power: &i128| power.checked_mul(10));
    let mut widths = powers.flat_map(|power| [1, 2, 5].map(|times| power.saturating_mul(times)));
    let steps = |width: i128| greatest.div_euclid(width).saturating_sub(least.div_euclid(width));
    let width = widths.find(|&width| steps(width) < MOST_BINS)?;
    let text = |ordinal| Value::Number(Decimal::from_scaled(ordinal)).to_string();
    let bin = |step: i128| {
        let (start, end) = (step * width, (step + 1) * width);
        let below = (has_fractions || width > ONE).then(|| text(end));
        Bin { from: text(start), below, count: 0, start: start as f64, end: end as f64 }
    };
    Some((least.div_euclid(width)..=greatest.div_euclid(width)).map(bin).collect())
}

/// Bins of hours, days, months or years, whichever are the shortest that are few enough.
fn date_bins(kind: FieldType, least: i64, greatest: i64) -> Option<Vec<Bin>> {
    const HOUR: i64 = 3_600_000_000;
    const DAY: i64 = 24 * HOUR;
    let at = |micros: i64| Instant::from_millis(micros.div_euclid(1000));
    // The start of its ISO 8601 text names an hour, a day, a month or a year.
    let text = |micros: i64, length: usize| Value::Datetime(at(micros)).to_string()[..length].replace('T', " ");
    let bin = |from, below, start: i64, end: i64| Bin { from, below, count: 0, start: start as f64, end: end as f64 };

    for (width, length) in [(HOUR, "2026-01-31T09:00".len()), (DAY, "2026-01-31".len())] {
        let steps = least.div_euclid(width)..=greatest.div_euclid(width);
        if i128::from(steps.end() - steps.start()) < MOST_BINS && (width == DAY || kind == FieldType::Datetime) {
            return Some(
                steps.map(|step| bin(text(step * width, length), None, step * width, (step + 1) * width)).collect(),
            );
        }
    }

    let month_of = |micros: i64| {
        let year = i64::from(at(micros).year());
        Some(12 * year + Instant::from_day(year, 1, 1).ok()?.months_until(at(micros)))
    };
    let (first, last) = (month_of(least)?, month_of(greatest)?);
    let widths = [1, 3, 12, 60, 120, 600, 1200, 6000];
    let width = widths.into_iter().find(|width| i128::from(last / width - first / width) < MOST_BINS)?;
    // The outermost edges may lie in the years 0 and 10000, which no instant does.
    let edge = |month: i64| Instant::from_day(month / 12, month % 12 + 1, 1).ok().map(Instant::micros);
    let name = |month: i64| {
        if width < 12 { format!("{:04}-{:02}", month / 12, month % 12 + 1) } else { format!("{:04}", month / 12) }
    };
    let months = |step: i64| {
        let (start, end) = (step * width, (step + 1) * width);
        let below = (!matches!(width, 1 | 12)).then(|| name(end));
        bin(name(start), below, edge(start).unwrap_or(least), edge(end).unwrap_or(greatest + DAY))
    };
    Some((first / width..=last / width).map(months).collect())
}
