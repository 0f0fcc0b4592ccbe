//! Reads dates as [`DatePattern`] and the date fallback do: regexes take the text apart, and its parts are checked.

use super::calendar::{DAY, Day};
use super::steps::Steps;
use super::term::Converted;
use super::{Exact, inexact};
use crate::value::{DatePattern, Item, MONTHS, Part, WEEKDAYS, ZONES};

/// Which forms are read without a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Common {
    Iso,
    /// ISO 8601 and `yyyy/M/d`.
    YearFirst,
    /// Those and `M/d/yyyy`.
    MonthFirstToo,
}

/// A part of a pattern, its width, and its text in a row.
type Piece = (Part, usize, String);

/// The parts of a date as integers, each short enough that no sum of them overflows.
struct ParsedParts {
    day: Day,
    hour: Option<String>,
    minute: Option<String>,
    second: Option<String>,
    micros: Option<String>,
    /// Minutes east of UTC.
    offset: Option<String>,
    /// What must hold, besides that each part is in its range.
    conditions: Vec<String>,
}

impl Steps {
    /// Reads a date in a common form.
    pub fn read_common(&self, text: &str, common: Common) -> Converted {
        let sql = self.dialect;
        let time = |twelve_hours: &str| {
            let clock = "[T ][0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.][0-9]{1,9})?)?";
            format!("(?:{clock}{twelve_hours}(?:Z|[+-][0-9]{{2}}(?::?[0-5][0-9])?)?)?")
        };
        let (iso, slashed) = (format!("[0-9]{{4}}-[0-9]{{1,2}}-[0-9]{{1,2}}{}", time("")), time("(?: ?[AaPp][Mm])?"));
        let (year_first, month_first) = ("[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}", "[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}");
        let form = match common {
            Common::Iso => iso,
            Common::YearFirst => format!("(?:{iso}|{year_first}{slashed})"),
            Common::MonthFirstToo => format!("(?:{iso}|(?:{year_first}|{month_first}){slashed})"),
        };
        let text = self.bind("common_form", format!("CASE WHEN {} THEN {text} END", sql.matches(text, &form)));
        let part = |role, before: &str, piece| self.name(role, integer(&sql.extract(&text, before, piece)));
        let optional = |role, before, piece| {
            self.name(role, format!("COALESCE({}, 0)", integer(&sql.extract(&text, before, piece))))
        };

        let (mut hour, mut conditions) = (optional("common_hour", "[T ]", "[0-9]{1,2}"), Vec::new());
        if common != Common::Iso {
            let half = self.bind("common_am_pm", format!("UPPER({})", sql.extract(&text, "", "[AaPp][Mm]")));
            conditions.push(format!("({half} IS NULL OR {hour} BETWEEN 1 AND 12)"));
            let cases = format!("WHEN 'AM' THEN MOD({hour}, 12) WHEN 'PM' THEN MOD({hour}, 12) + 12 ELSE {hour}");
            hour = self.bind("common_hour_of_day", format!("CASE {half} {cases} END"));
        }
        let zone = self.bind("common_zone", sql.extract(&text, ":[^+-]*", "[+-].*"));
        self.settle(
            "is_common_date",
            ParsedParts {
                day: Day {
                    year: part("common_year", "", "[0-9]{4}"),
                    month: part("common_month", "^(?:[0-9]{4}[-/])?", "[0-9]{1,2}"),
                    day: part("common_day", "^(?:[0-9]{4}[-/])?[0-9]{1,2}[-/]", "[0-9]{1,2}"),
                },
                hour: Some(hour),
                minute: Some(optional("common_minute", ":", "[0-9]{2}")),
                second: Some(optional("common_second", ":[0-9]{2}:", "[0-9]{2}")),
                micros: Some(
                    self.bind("micros", format!("COALESCE({}, 0)", micros(&sql.extract(&text, "[.]", "[0-9]+")))),
                ),
                offset: Some(self.offset(&zone)),
                conditions,
            },
        )
    }

    /// Reads a date by a pattern.
    pub fn read_pattern(&self, text: &str, pattern: &DatePattern) -> Exact<Converted> {
        let (pieces, fits) = self.take_apart(text, pattern.items())?;
        let mut conditions = vec![fits];
        let piece = |part| pieces.iter().find(|piece| piece.0 == part).map(|(_, width, sql)| (sql, *width));
        let number = |role, part| piece(part).map(|(digits, _)| self.name(role, integer(digits)));
        let named = |role, part, names: &[&str], first: usize| {
            let word = self.bind("word", format!("LOWER({})", piece(part)?.0));
            let case = |(name, index): (&&str, usize)| {
                let name = name.to_lowercase();
                format!(" WHEN {word} IN ('{}', '{name}') THEN {index}", &name[..3])
            };
            Some(self.name(role, format!("CASE{} END", names.iter().zip(first..).map(case).collect::<String>())))
        };

        let year = match piece(Part::Year) {
            Some((digits, 1 | 2)) => {
                let year = self.bind("short_year", integer(digits));
                let century = format!("WHEN LENGTH({digits}) <> 2 THEN 0 WHEN {year} < 50 THEN 2000 ELSE 1900");
                Some(self.bind("year", format!("{year} + CASE {century} END")))
            }
            _ => number("year", Part::Year),
        };
        let month = number("month", Part::Month).or_else(|| named("month", Part::MonthName, &MONTHS, 1));
        let or = |part: Option<String>, default: &str| part.unwrap_or_else(|| default.to_owned());
        let day = Day { year: or(year, "1970"), month: or(month, "1"), day: or(number("day", Part::Day), "1") };
        if let Some(said) = named("named_weekday", Part::Weekday, &WEEKDAYS, 0) {
            conditions.push(format!("{said} = {}", self.weekday(&self.day_number(&day))));
        }

        let twelve = number("clock_hour", Part::Hour12);
        let half = piece(Part::AmPm)
            .map(|(word, _)| self.bind("am_pm", format!("CASE UPPER({word}) WHEN 'AM' THEN 0 WHEN 'PM' THEN 12 END")));
        let hour = number("hour", Part::Hour).or_else(|| {
            let terms: Vec<String> = twelve.iter().map(|hour| format!("MOD({hour}, 12)")).chain(half.clone()).collect();
            (!terms.is_empty()).then(|| self.bind("hour", terms.join(" + ")))
        });
        if let Some(hour) = &hour {
            conditions.extend(twelve.map(|said| format!("{said} = MOD({hour} + 11, 12) + 1")));
            conditions.extend(half.map(|said| format!("{said} = {hour} - MOD({hour}, 12)")));
        }

        let micros = number("millis", Part::Millis)
            .map(|millis| format!("{millis} * 1000"))
            .or_else(|| piece(Part::Fraction).map(|(digits, _)| micros(digits)))
            .map(|micros| self.bind("micros", micros));
        conditions.extend(micros.iter().map(|micros| format!("{micros} < 1000000")));
        let offset = piece(Part::IsoZone).map(|(zone, _)| self.offset(zone)).or_else(|| {
            let (zone, _) = piece(Part::Zone)?;
            let names: String =
                ZONES.iter().map(|(name, hours)| format!(" WHEN '{name}' THEN {}", hours * 60)).collect();
            let (offset, signed) = (self.offset(zone), self.dialect.contains(zone, "[+-]"));
            let by_name = format!("CASE UPPER({zone}) WHEN 'GMT' THEN 0{names} END");
            Some(self.bind("offset", format!("CASE WHEN {signed} THEN {offset} ELSE {by_name} END")))
        });
        let (minute, second) = (number("minute", Part::Minute), number("second", Part::Second));
        Ok(self.settle("fits_pattern", ParsedParts { day, hour, minute, second, micros, offset, conditions }))
    }

    /// The text of each part, and whether the whole has the pattern's shape.
    fn take_apart(&self, text: &str, items: &[Item]) -> Exact<(Vec<Piece>, String)> {
        let sql = self.dialect;
        let blank = sql.class(&['\t'..='\t', ' '..=' ']);
        let (mut pieces, mut rest, mut shape) = (Vec::new(), text.to_owned(), String::new());
        refuse_ambiguous(items)?;
        for &item in items {
            let Item::Field { part, width, packed } = item else {
                shape.extend(item.literal().map(|c| sql.escape(c)));
                continue;
            };
            if packed && part.is_numeric() {
                // Rowcall's reader never gives digits back, as a regex would, so the text is cut after such a number.
                let choices = (0..width).map(|blanks| format!("{}[0-9]{{1,{}}}", blank.repeat(blanks), width - blanks));
                let (before, form) = (format!("{}{shape}", sql.start()), choices.collect::<Vec<_>>().join("|"));
                let digits = sql.extract(&sql.extract(&rest, &before, &form), "", "[0-9]+");
                pieces.push((part, width, self.bind("piece", digits)));
                rest = self.bind("rest", sql.replace(&rest, &format!("{before}(?:{form})"), ""));
                shape.clear();
                continue;
            }
            let form = match (part, width) {
                (Part::MonthName | Part::Weekday, _) => "[A-Za-z]+".to_owned(),
                (Part::AmPm, _) => "[AaPp][Mm]".into(),
                (Part::Fraction, _) => format!("[0-9]{{1,{}}}", width.max(9)),
                (Part::Zone, _) => "[+-][0-9]{2}[0-5][0-9]|[Gg][Mm][Tt][+-][0-9]{1,2}:[0-5][0-9]|[A-Za-z]{3}".into(),
                (Part::IsoZone, 1) => "Z|[+-][0-9]{2}".into(),
                (Part::IsoZone, 2) => "Z|[+-][0-9]{2}[0-5][0-9]".into(),
                (Part::IsoZone, _) => "Z|[+-][0-9]{2}:[0-5][0-9]".into(),
                _ => "0*[0-9]{1,4}".into(),
            };
            if !matches!(part, Part::MonthName | Part::Weekday | Part::AmPm) {
                shape += &format!("{blank}*");
            }
            pieces.push((
                part,
                width,
                self.bind("piece", sql.extract(&rest, &format!("{}{shape}", sql.start()), &form)),
            ));
            shape += &if form.contains('|') { format!("(?:{form})") } else { form };
        }
        Ok((pieces, self.name("has_shape", sql.matches(&rest, &shape))))
    }

    /// The minutes in a zone such as `+01`, `-0130` or `GMT+1:30`, and none if it has no sign.
    fn offset(&self, zone: &str) -> String {
        let part = |before, piece| format!("COALESCE({}, 0)", integer(&self.dialect.extract(zone, before, piece)));
        let (hours, minutes) = (part("[+-]", "[0-9]{1,2}"), part("[+-][0-9]{1,2}:?", "[0-9]{2}"));
        self.bind("offset", format!("({hours} * 60 + {minutes}) * CASE WHEN {zone} LIKE '%-%' THEN -1 ELSE 1 END"))
    }

    fn settle(
        &self,
        role: &'static str,
        ParsedParts { day, hour, minute, second, micros, offset, mut conditions }: ParsedParts,
    ) -> Converted {
        conditions.push(self.is_real(&day));
        let mut terms = vec![format!("{} * {DAY}", self.day_number(&day))];
        for (part, unit, most) in [(hour, 3_600_000_000_i64, 23), (minute, 60_000_000, 59), (second, 1_000_000, 59)] {
            conditions.extend(part.iter().map(|part| format!("{part} <= {most}")));
            terms.extend(part.map(|part| format!("{part} * {unit}")));
        }
        terms.extend(micros);
        conditions.extend(offset.iter().map(|offset| format!("{offset} BETWEEN -780 AND 840")));
        let to_utc = offset.map(|offset| format!(" - {offset} * 60000000")).unwrap_or_default();
        let ok = self.name(role, format!("COALESCE({}, FALSE)", conditions.join(" AND ")));
        Converted { value: self.bind("instant", format!("CASE WHEN {ok} THEN {}{to_utc} END", terms.join(" + "))), ok }
    }
}

fn integer(digits: &str) -> String {
    format!("CAST({digits} AS BIGINT)")
}

/// The digits of a fraction of a second, as whole microseconds.
fn micros(digits: &str) -> String {
    integer(&format!("RPAD({digits}, 6, '0')"))
}

/// Refuses the patterns that a regex could split otherwise than Rowcall's reader.
fn refuse_ambiguous(items: &[Item]) -> Exact<()> {
    let mut seen = Vec::new();
    for (at, &item) in items.iter().enumerate() {
        let Item::Field { part, width, packed } = item else { continue };
        let meaning = match part {
            Part::MonthName => Part::Month,
            Part::Fraction => Part::Millis,
            Part::IsoZone => Part::Zone,
            _ => part,
        };
        if seen.contains(&meaning) {
            return inexact("a date pattern that gives one part twice");
        }
        seen.push(meaning);
        let is_word = matches!(part, Part::MonthName | Part::Weekday);
        let runs_on = match items.get(at + 1) {
            Some(Item::Literal('0'..='9')) => part.is_numeric(),
            Some(Item::Literal('+' | '-')) => part == Part::Zone,
            Some(Item::Literal(c)) => is_word && c.is_ascii_alphabetic(),
            Some(Item::Field { part: next, .. }) if part == Part::Zone => !next.is_numeric(),
            Some(Item::Field { part: next, .. }) => is_word && !next.is_numeric(),
            None => false,
        };
        if runs_on || packed && part.is_numeric() && width > if part == Part::Fraction { 9 } else { 4 } {
            return inexact("a date pattern in which one part runs into the next");
        }
    }
    Ok(())
}
