//! What only a whole column of dates can show: the order of its days and months, and its zones.

use serde::Serialize;

use super::Diagnostic;
use super::diagnostic::as_text;
use super::table::family;
use crate::value::{DatePattern, Value};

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
    ZonelessTimes "zoneless-times", Warning, Documented { column: &'a str, example: &'a str }
}

/// The values that are a different day in each order.
#[derive(Debug, Serialize)]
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

/// How a column fits its pattern, and that pattern with day and month swapped.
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

    /// The notice for a column in which no value has proved its own order.
    pub fn detect<'a>(&'a self, column: &'a str, pattern: &'a str, guessed: bool) -> Option<Diagnostic<'a>> {
        let two_way = self.two_way.as_ref();
        Some(Diagnostic::new(match &self.contrary {
            Some((failing, example)) => {
                ColumnArgs::WrongDateOrder { column, pattern, failing: *failing, example, swapped: two_way }
            }
            None => ColumnArgs::AmbiguousDates { column, pattern, dates: two_way.filter(|_| guessed)? },
        }))
    }
}
