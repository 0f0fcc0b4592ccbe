//! Reads text by a date pattern, as a non-lenient `SimpleDateFormat` that must consume all of it would.
//!
//! `docs/formulas.md` lists the departures.

use super::cursor::Cursor;
use super::instant::{Civil, DateError, full_year};
use super::pattern::{Item, MONTHS, Part, WEEKDAYS};

/// The zone names of RFC 822, and UTC, with their hours east of it.
pub(crate) const ZONES: [(&str, i32); 9] = [
    ("UTC", 0),
    ("EST", -5),
    ("EDT", -4),
    ("CST", -6),
    ("CDT", -5),
    ("MST", -7),
    ("MDT", -6),
    ("PST", -8),
    ("PDT", -7),
];

/// What has been read. The optional parts have to agree with each other and with the date.
struct ParsedParts {
    civil: Civil,
    hour: Option<u32>,
    hour12: Option<u32>,
    afternoon: Option<bool>,
    weekday: Option<usize>,
}

pub(super) fn read(items: &[Item], text: &[u8]) -> Result<Civil, DateError> {
    let mut text = Cursor(text);
    let mut reading = ParsedParts { civil: Civil::EPOCH, hour: None, hour12: None, afternoon: None, weekday: None };
    for &item in items {
        let step = match item {
            Item::Literal(c) if c.is_ascii() => text.expect(c as u8),
            Item::Literal(c) => c.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| text.expect(byte)),
            Item::Field { part, width, packed } => reading.field(&mut text, part, width, packed),
        };
        step.ok_or(DateError::Mismatch)?;
    }
    if text.0.is_empty() { reading.finish() } else { Err(DateError::Mismatch) }
}

impl ParsedParts {
    #[inline(always)]
    fn field(&mut self, text: &mut Cursor, part: Part, width: usize, packed: bool) -> Option<()> {
        // Java skips blanks before a number or a zone, and counts them towards a packed number's width.
        let mut most = if packed { width } else { usize::MAX };
        while let [b' ' | b'\t', rest @ ..] = text.0
            && !matches!(part, Part::MonthName | Part::Weekday | Part::AmPm)
        {
            text.0 = rest;
            most = most.saturating_sub(1);
        }
        let civil = &mut self.civil;
        match part {
            Part::Year => {
                let before = text.0.len();
                let year = text.number(1, most)?;
                civil.year = if width <= 2 && before - text.0.len() == 2 { full_year(year) } else { year };
            }
            Part::Month => civil.month = text.number(1, most)?,
            Part::MonthName => civil.month = name(text, &MONTHS)? as u32 + 1,
            Part::Day => civil.day = text.number(1, most)?,
            Part::Weekday => self.weekday = Some(name(text, &WEEKDAYS)?),
            Part::Hour => self.hour = Some(text.number(1, most)?),
            Part::Hour12 => self.hour12 = Some(text.number(1, most)?),
            Part::AmPm => self.afternoon = Some(text.afternoon()?),
            Part::Minute => civil.minute = text.number(1, most)?,
            Part::Second => civil.second = text.number(1, most)?,
            Part::Millis => civil.micros = text.number(1, most).filter(|&millis| millis < 1000)? * 1000,
            Part::Fraction => civil.micros = text.fraction(most.min(width.max(9)))?,
            Part::Zone | Part::IsoZone => civil.offset = zone(text, part, width)?,
        }
        Some(())
    }

    fn finish(self) -> Result<Civil, DateError> {
        let hour = self.hour.unwrap_or(self.hour12.unwrap_or(0) % 12 + 12 * u32::from(self.afternoon == Some(true)));
        let civil = Civil { hour, ..self.civil }.checked()?;
        if self.hour12.is_some_and(|said| said != (hour + 11) % 12 + 1)
            || self.afternoon.is_some_and(|said| said != (hour >= 12))
        {
            Err(DateError::NoSuchTime)
        } else if self.weekday.is_some_and(|said| said != civil.weekday()) {
            Err(DateError::WrongWeekday)
        } else {
            Ok(civil)
        }
    }
}

/// Which of `names` comes next, whole or as its first three letters.
fn name(text: &mut Cursor, names: &[&str]) -> Option<usize> {
    let index = names.iter().position(|name| text.eat_word(&name[..3]))?;
    text.eat_word(&names[index][3..]);
    Some(index)
}

/// The offset in minutes that a run of `Z` or of `X` reads.
pub(super) fn zone(text: &mut Cursor, part: Part, width: usize) -> Option<i32> {
    if part == Part::Zone { general_zone(text) } else { iso_zone(text, width) }
}

/// `+0100`, `GMT`, `GMT+1:00` or a name.
fn general_zone(text: &mut Cursor) -> Option<i32> {
    if let Some(sign) = text.sign() {
        return Some(sign * (text.number(2, 2)? * 60 + text.offset_minutes()?) as i32);
    }
    if !text.eat_word("GMT") {
        return ZONES.iter().find(|(name, _)| text.eat_word(name)).map(|(_, hours)| hours * 60);
    }
    let Some(sign) = text.sign() else { return Some(0) };
    let hours = text.number(1, 2)?;
    text.expect(b':')?;
    Some(sign * (hours * 60 + text.offset_minutes()?) as i32)
}

/// `Z`, or by the pattern's width `+01`, `+0100` or `+01:00`.
fn iso_zone(text: &mut Cursor, width: usize) -> Option<i32> {
    if text.eat(b'Z') {
        return Some(0);
    }
    let (sign, hours) = (text.sign()?, text.number(2, 2)?);
    if width == 3 {
        text.expect(b':')?;
    }
    let minutes = if width == 1 { 0 } else { text.offset_minutes()? };
    Some(sign * (hours * 60 + minutes) as i32)
}
