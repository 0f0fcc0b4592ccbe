//! What only a whole column of dates can show: the order of its days and months, and its zones.

use serde::Serialize;

use super::diagnostic::as_text;
use super::table::family;
use super::{Diagnostic, RootCause};
use crate::evidence::Evidence;
use crate::names;
use crate::value::{DatePattern, PatternZone, Value};

family! {
    Column(ColumnRule, ColumnArgs<'a>):
    WrongDateOrder "wrong-date-order", Blocker, Documented {
        column: &'a str,
        pattern: &'a str,
        /// How many values fit only the opposite order.
        failing: u64,
        example: &'a str,
        swapped: Option<&'a TwoWayDates>,
    }
    AmbiguousDates "ambiguous-dates", Warning, Documented { column: &'a str, pattern: &'a str, dates: &'a TwoWayDates }
    ZonelessTimes "zoneless-times", Warning, Documented {
        column: &'a str,
        example: &'a str,
        /// Whether the values have an offset, which the pattern skips as text.
        skips_offset: bool,
    }
}

/// The values that are a different day in each order.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TwoWayDates {
    /// How many there are.
    pub rows: u64,
    /// The first of them.
    pub example: String,
    /// Its day by the field's pattern.
    #[serde(serialize_with = "as_text")]
    pub loads_as: Value<'static>,
    /// Its day in the opposite order.
    #[serde(serialize_with = "as_text")]
    pub opposite: Value<'static>,
}

/// What [`DateOrder::counts`] gives.
pub type OrderCounts = [Option<(u64, String)>; 2];

/// How a column fits its pattern, and that pattern with day and month swapped.
#[derive(Clone)]
pub struct DateOrder {
    own: DatePattern,
    opposite: DatePattern,
    /// How many values fit only the opposite order, and the first of them.
    contrary: Option<(u64, String)>,
    two_way: Option<TwoWayDates>,
}

impl DateOrder {
    /// For a pattern in which day and month could be swapped.
    pub fn new(pattern: &str) -> Option<Self> {
        let opposite = DatePattern::new(&DatePattern::swap_day_and_month(pattern)?).ok()?;
        Some(Self { own: DatePattern::new(pattern).ok()?, opposite, contrary: None, two_way: None })
    }

    /// Takes in a cell, and says whether it fits only the field's own order, which settles the question.
    pub fn proves_own(&mut self, cell: &str) -> bool {
        match (self.own.parse(cell), self.opposite.parse(cell)) {
            (Ok(_), Err(_)) => return true,
            (Err(_), Ok(_)) => self.contrary.get_or_insert_with(|| (0, cell.to_owned())).0 += 1,
            (Ok(own), Ok(opposite)) if own != opposite => {
                let (loads_as, opposite) = (Value::Date(own), Value::Date(opposite));
                let first = || TwoWayDates { rows: 0, example: cell.to_owned(), loads_as, opposite };
                self.two_way.get_or_insert_with(first).rows += 1;
            }
            _ => {}
        }
        false
    }

    /// How many values fit only the opposite order, and how many are another day in it, each with the first.
    pub fn counts(&self) -> OrderCounts {
        [self.contrary.clone(), self.two_way.as_ref().map(|dates| (dates.rows, dates.example.clone()))]
    }

    /// As it would be after the cells that gave these [counts](Self::counts).
    pub fn with_counts(mut self, [contrary, two_way]: OrderCounts) -> Self {
        if let Some((rows, example)) = two_way {
            self.proves_own(&example);
            self.two_way.iter_mut().for_each(|dates| dates.rows = rows);
        }
        Self { contrary, ..self }
    }

    /// What these cells and `later` ones show together.
    pub fn followed_by(mut self, later: Self) -> Self {
        if let Some((count, example)) = later.contrary {
            self.contrary.get_or_insert((0, example)).0 += count;
        }
        if let Some(dates @ TwoWayDates { rows, .. }) = later.two_way {
            self.two_way.get_or_insert(TwoWayDates { rows: 0, ..dates }).rows += rows;
        }
        self
    }

    /// The notice for a column in which no value has proved its own order.
    pub fn detect<'a>(&'a self, column: &'a str, pattern: &'a str, is_doubted: bool) -> Option<Diagnostic<'a>> {
        // Dates with dots are written day first everywhere.
        let (two_way, is_doubted) =
            (self.two_way.as_ref(), is_doubted && !pattern.starts_with("dd.") && !pattern.starts_with("d."));
        Some(Diagnostic::new(match &self.contrary {
            Some((failing, example)) => {
                ColumnArgs::WrongDateOrder { column, pattern, failing: *failing, example, swapped: two_way }
            }
            None => ColumnArgs::AmbiguousDates { column, pattern, dates: two_way.filter(|_| is_doubted)? },
        }))
    }
}

/// Whether times in a column may be local times that will be stored as UTC.
pub fn may_be_local(column: &str, pattern: Option<&DatePattern>) -> bool {
    let named_utc = names::words(column).iter().any(|word| matches!(word.as_str(), "utc" | "gmt" | "zulu"));
    let has_offset = column.contains(['+', '−'])
        || column.split('-').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    match pattern.map(|pattern| (pattern.has_time(), pattern.zone())) {
        None | Some((true, None)) => !named_utc || has_offset,
        Some((_, zone)) => zone == Some(PatternZone::LiteralOffset),
    }
}

/// The notice about such a column, given one of its times.
pub fn zoneless<'a>(column: &'a str, pattern: Option<&DatePattern>, example: &'a str) -> Diagnostic<'a> {
    let skips_offset = pattern.and_then(DatePattern::zone).is_some();
    let notice = Diagnostic::new(ColumnArgs::ZonelessTimes { column, example, skips_offset });
    if skips_offset { notice.with_evidence(Evidence::Assumed).caused_by(RootCause::LiteralOffset) } else { notice }
}
