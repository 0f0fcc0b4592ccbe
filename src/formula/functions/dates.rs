//! Dates and times, all in UTC.

use super::{
    ASSUMED, Basis, Body, Call, DOCUMENTED, Evidence, Function, FunctionId, NAME_DOCUMENTED, Outcome, REPORTED,
};
use crate::formula::failure::Cause;
use crate::value::{DateError, Instant, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        id: FunctionId::ParseDate,
        name: "PARSEDATE",
        parameters: &["text", "pattern"],
        basis: NAME_DOCUMENTED,
        help: "The date that the text stands for. It fails unless all of the text fits the pattern.",
        examples: &[
            ("PARSEDATE('9.3.2026', 'dd.MM.yyyy')", "2026-03-09"),
            ("PARSEDATE('Mar 9 2026 1:30 PM +0200', 'MMM d yyyy h:mm a Z')", "2026-03-09T11:30:00Z"),
        ],
        body: Body::Strict(|call| {
            let pattern = call.pattern(1)?;
            let instant = pattern.parse(call.text(0)).map_err(|why| call.fail(0, Cause::Date(why)))?;
            Ok(if pattern.has_time() || pattern.has_zone() { Value::Datetime(instant) } else { Value::Date(instant) })
        }),
    },
    Function {
        id: FunctionId::FormatDate,
        name: "FORMATDATE",
        parameters: &["date", "pattern"],
        basis: DOCUMENTED,
        help: "The date as text, in UTC and with English names.",
        examples: &[(
            "FORMATDATE('2026-03-09T23:30:00-02:00', 'EEE d MMMM yyyy, HH:mm')",
            "'Tue 10 March 2026, 01:30'",
        )],
        body: Body::Strict(|call| {
            let (instant, pattern) = (instant(call, 0)?, call.pattern(1)?);
            call.build(|out| pattern.format(instant, out))
        }),
    },
    Function {
        id: FunctionId::Date,
        name: "DATE",
        parameters: &["year", "month", "day"],
        basis: NAME_DOCUMENTED,
        help: "That day. It fails if the calendar has none such.",
        examples: &[("DATE(2028, 2, 29)", "2028-02-29")],
        body: Body::Strict(|call| {
            let (year, month, day) = (call.whole(0)?, call.whole(1)?, call.whole(2)?);
            Instant::from_day(year, month, day).map(Value::Date).map_err(|why| {
                let written = bumpalo::format!(in call.run.row.arena, "{}-{:02}-{:02}", year, month, day);
                Cause::Date(why).of("DATE", Value::Text(written.into_bump_str()))
            })
        }),
    },
    Function {
        id: FunctionId::DayPrecision,
        name: "DAYPRECISION",
        parameters: &["date"],
        basis: REPORTED,
        help: "Midnight UTC at the start of that day.",
        examples: &[("DAYPRECISION('2026-03-09T17:45:00Z')", "2026-03-09T00:00:00Z")],
        body: Body::Strict(|call| Ok(Value::Datetime(instant(call, 0)?.midnight()))),
    },
    Function {
        id: FunctionId::DateAdd,
        name: "DATEADD",
        parameters: &["unit", "count", "date"],
        basis: Basis(Evidence::Assumed, "Others report it with the unit h; the rest is assumed."),
        help: "The date moved by so many units: yyyy years, m months, d days, h hours, n minutes or s seconds. \
               A month that is too short gives its last day.",
        examples: &[
            ("DATEADD('h', -5, '2026-03-09T02:00:00Z')", "2026-03-08T21:00:00Z"),
            ("DATEADD('m', 1, DATE(2026, 1, 31))", "2026-02-28"),
        ],
        body: Body::Strict(add),
    },
    Function {
        id: FunctionId::DateDiff,
        name: "DATEDIFF",
        parameters: &["unit", "from", "to"],
        basis: NAME_DOCUMENTED,
        help: "The whole units from one date to another, negative if the second is earlier. The units are DATEADD's.",
        examples: &[
            ("DATEDIFF('yyyy', '2000-06-15', '2026-06-14')", "25"),
            ("DATEDIFF('n', '2026-03-09T10:00:00Z', '2026-03-09T08:29:30Z')", "-90"),
        ],
        body: Body::Strict(|call| Ok(unit(call)?.between(instant(call, 1)?, instant(call, 2)?))),
    },
    Function {
        id: FunctionId::DaysBetween,
        name: "DAYSBETWEEN",
        parameters: &["from", "to"],
        basis: NAME_DOCUMENTED,
        help: "The whole days of 24 hours from one date to another, negative if the second is earlier.",
        examples: &[("DAYSBETWEEN('2026-12-24', '2027-01-06')", "13")],
        body: Body::Strict(|call| Ok(Unit::DAY.between(instant(call, 0)?, instant(call, 1)?))),
    },
    Function {
        id: FunctionId::Now,
        name: "NOW",
        parameters: &[],
        basis: DOCUMENTED,
        help: "The time of the check, the same for every row. In a key, it makes each load add new rows.",
        examples: &[("NOW() >= TODAY()", "true")],
        body: Body::PerLoad(|call| Ok(Value::Datetime(call.run.program.now))),
    },
    Function {
        id: FunctionId::Today,
        name: "TODAY",
        parameters: &[],
        basis: ASSUMED,
        help: "The day of the check, in UTC. In a key, it makes each day's load add new rows.",
        examples: &[("TODAY() == DAYPRECISION(NOW())", "true")],
        body: Body::PerLoad(|call| Ok(Value::Date(call.run.program.now.midnight()))),
    },
];

/// A length of time. Months vary, so they are not counted in microseconds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    Months(i64),
    Micros(i64),
}

impl Unit {
    const DAY: Self = Self::Micros(86_400_000_000);

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "yyyy" => Self::Months(12),
            "m" => Self::Months(1),
            "d" => Self::DAY,
            "h" => Self::Micros(3_600_000_000),
            "n" => Self::Micros(60_000_000),
            "s" => Self::Micros(1_000_000),
            _ => return None,
        })
    }

    fn between(self, from: Instant, to: Instant) -> Value<'static> {
        let count = match self {
            Self::Months(months) => from.months_until(to) / months,
            Self::Micros(micros) => (to.micros() - from.micros()) / micros,
        };
        Value::Number(count.into())
    }
}

fn unit<'a>(call: &Call<'_, 'a>) -> Outcome<'a, Unit> {
    Unit::named(call.text(0)).ok_or(call.fail(0, Cause::Unit))
}

fn instant<'a>(call: &Call<'_, 'a>, index: usize) -> Outcome<'a, Instant> {
    if let Value::Date(instant) | Value::Datetime(instant) = call.values[index] {
        return Ok(instant);
    }
    Instant::from_iso(call.text(index)).map_err(|why| match why {
        DateError::Mismatch => call.fail(index, Cause::Value("is not an ISO 8601 date; PARSEDATE reads other forms")),
        _ => call.fail(index, Cause::Date(why)),
    })
}

fn add<'a>(call: &Call<'_, 'a>) -> Outcome<'a> {
    let (unit, count, start) = (unit(call)?, call.whole(1)?, instant(call, 2)?);
    let moved = match unit {
        Unit::Months(months) => start.add_months(count.saturating_mul(months)),
        Unit::Micros(micros) => start.add_micros(count.saturating_mul(micros)),
    };
    let moved = moved.ok_or(call.fail(2, Cause::DateOverflow))?;
    let has_time = match call.values[2] {
        Value::Text(text) => text.contains(':'),
        value => matches!(value, Value::Datetime(_)),
    };
    let by_days = unit == Unit::DAY || matches!(unit, Unit::Months(_));
    Ok(if by_days && !has_time { Value::Date(moved) } else { Value::Datetime(moved) })
}
