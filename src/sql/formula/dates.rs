//! The functions of dates and times.

use super::Translator;
use crate::formula::Unit;
use crate::sql::calendar::{DAY, Day};
use crate::sql::term::{Kind, Term};
use crate::sql::{Exact, inexact};
use crate::value::DatePattern;

fn constant_pattern(function: &str, term: &Term) -> Exact<DatePattern> {
    match term.constant_text().map(|text| DatePattern::new(&text)) {
        Some(Ok(pattern)) => Ok(pattern),
        _ => inexact(format!("{function} with a pattern that is not written out")),
    }
}

fn constant_unit(function: &str, term: &Term) -> Exact<Unit> {
    match term.constant_text().and_then(|text| Unit::named(&text)) {
        Some(unit) => Ok(unit),
        None => inexact(format!("{function} with a unit that is not written out")),
    }
}

impl Translator<'_> {
    pub(super) fn parse_date(&self, text: &str, pattern: &Term) -> Exact<Term> {
        let pattern = constant_pattern("PARSEDATE", pattern)?;
        let kind = if pattern.has_time() || pattern.has_zone() { Kind::Datetime } else { Kind::Date };
        Ok(Term::of(kind, self.steps.read_pattern(text, &pattern)?.value))
    }

    pub(super) fn format_date(&self, date: &Term, pattern: &Term) -> Exact<Term> {
        let pattern = constant_pattern("FORMATDATE", pattern)?;
        Ok(Term::of(Kind::Text, self.steps.format(&self.steps.instant(date), &pattern)))
    }

    /// The date of a year, a month and a day.
    pub(super) fn date(&self, parts: &[Term]) -> Term {
        let steps = self.steps;
        let [year, month, day] = [0, 1, 2].map(|index| steps.integer(&parts[index]));
        let day = Day { year, month, day };
        let number = format!("CASE WHEN {} THEN {} END", steps.is_real(&day), steps.day_number(&day));
        Term::of(Kind::Date, steps.bind("instant", format!("{number} * {DAY}")))
    }

    pub(super) fn date_add(&self, unit: &Term, count: &Term, start: &Term) -> Exact<Term> {
        Ok(self.add_to_date(constant_unit("DATEADD", unit)?, &self.steps.integer(count), start))
    }

    pub(super) fn date_diff(&self, unit: &Term, from: &Term, to: &Term) -> Exact<Term> {
        Ok(self.difference(constant_unit("DATEDIFF", unit)?, from, to))
    }

    pub(super) fn days_between(&self, from: &Term, to: &Term) -> Term {
        self.difference(Unit::Micros(DAY), from, to)
    }

    fn difference(&self, unit: Unit, from: &Term, to: &Term) -> Term {
        let steps = self.steps;
        let (from, to) = (steps.instant(from), steps.instant(to));
        let count = match unit {
            Unit::Months(months) => steps.dialect.div(&steps.months_between(&from, &to), months),
            Unit::Micros(micros) => steps.dialect.div(&format!("{to} - {from}"), micros),
        };
        Term::of(Kind::Integer, steps.bind("difference", count))
    }

    /// A day that moves by whole days stays a day.
    fn add_to_date(&self, unit: Unit, count: &str, start: &Term) -> Term {
        let steps = self.steps;
        let moved = match unit {
            Unit::Months(months) => steps.add_months(&steps.instant(start), &format!("{count} * {months}")),
            Unit::Micros(micros) => steps.add_micros(&steps.instant(start), count, micros),
        };
        if matches!(unit, Unit::Micros(..DAY)) || start.is_always(|kind| !matches!(kind, Kind::Date | Kind::Text)) {
            return Term::of(Kind::Datetime, moved);
        }
        let in_text = start.case(Kind::Text).map(|text| format!("COALESCE({text} LIKE '%:%', FALSE)"));
        let in_type = start.case(Kind::Datetime).map(|instant| format!("{instant} IS NOT NULL"));
        let Some(has_time) = steps.any("has_time", in_text.into_iter().chain(in_type)) else {
            return Term::of(Kind::Date, moved);
        };
        let case = |not| steps.bind("instant", format!("CASE WHEN {not}{has_time} THEN {moved} END"));
        Term { cases: vec![(Kind::Datetime, case("")), (Kind::Date, case("NOT "))], ..Term::default() }
    }
}
