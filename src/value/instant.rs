//! Instants, and the Gregorian calendar that names them.

use std::fmt;

const SECOND: i64 = 1_000_000;
const DAY: i64 = 86_400 * SECOND;
/// Days in the calendar's cycle of 400 years.
const ERA: i64 = 146_097;
/// Days from 1 March of the year 0 to 1 January 1970.
const EPOCH: i64 = 719_468;

/// Why text is no date. Each prints as a clause that follows the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum DateError {
    /// It is written some other way.
    #[error("does not fit the date pattern")]
    Mismatch,
    /// The year is 0, or has five digits.
    #[error("has a year outside 1 to 9999")]
    NoSuchYear,
    /// The month is 0 or above 12, as when day and month have changed places.
    #[error("has a month outside 1 to 12")]
    NoSuchMonth,
    /// The month has no such day.
    #[error("is not a real day")]
    NoSuchDay,
    /// Midnight is written as hour 24.
    #[error("has the hour 24, where a day ends at 23:59")]
    Hour24,
    /// The hour, minute, second or offset is out of range, or the hour contradicts AM or PM.
    #[error("is not a real time")]
    NoSuchTime,
    /// The date falls on another day of the week than the one it names.
    #[error("names the wrong day of the week")]
    WrongWeekday,
}

/// Microseconds since 1970 began in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(i64);

impl Instant {
    /// The start of the year 1 and of the year 10000.
    const RANGE: std::ops::Range<i64> = -719_162 * DAY..2_932_897 * DAY;

    /// The instant that a clock gives in milliseconds, held within the years 1 to 9999.
    pub fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(1000).clamp(Self::RANGE.start, Self::RANGE.end - 1))
    }

    /// Midnight UTC of a calendar day.
    pub fn from_day(year: i64, month: i64, day: i64) -> Result<Self, DateError> {
        let narrow = |part: i64| part.clamp(0, 10_000) as u32;
        let civil =
            Civil { year: narrow(year), month: narrow(month).min(13), day: narrow(day).min(32), ..Civil::EPOCH };
        civil.checked().map(Civil::instant)
    }

    /// Reads ISO 8601: a day, then optionally a time and a zone.
    pub fn from_iso(text: &str) -> Result<Self, DateError> {
        super::common_dates::iso(text.as_bytes()).map(Civil::instant)
    }

    /// Microseconds since the epoch.
    pub fn micros(self) -> i64 {
        self.0
    }

    /// The number of the UTC day, counted from the epoch.
    pub fn day(self) -> i64 {
        self.0.div_euclid(DAY)
    }

    /// The year in UTC.
    pub fn year(self) -> i32 {
        self.civil().year as i32
    }

    /// Midnight UTC of the same day.
    pub fn midnight(self) -> Self {
        Self(self.day() * DAY)
    }

    /// So many microseconds later. `None` outside the years 1 to 9999.
    pub fn add_micros(self, micros: i64) -> Option<Self> {
        self.0.checked_add(micros).filter(|sum| Self::RANGE.contains(sum)).map(Self)
    }

    /// So many months later, on the month's last day if it is too short. `None` outside the years 1 to 9999.
    pub fn add_months(self, months: i64) -> Option<Self> {
        let civil = self.civil();
        let index = civil.month_index().checked_add(months).filter(|index| (12..120_000).contains(index))? as u32;
        let (year, month) = (index / 12, index % 12 + 1);
        Some(Civil { year, month, day: civil.day.min(days_in_month(year, month)), ..civil }.instant())
    }

    /// The whole months from here to `end`, negative if that is earlier.
    pub fn months_until(self, end: Self) -> i64 {
        let within_month = |instant: Self| (instant.civil().day, instant.0.rem_euclid(DAY));
        let months = end.civil().month_index() - self.civil().month_index();
        let short = within_month(end).cmp(&within_month(self)) as i64 == -months.signum();
        if short { months - months.signum() } else { months }
    }

    /// The year, month and day that is `days` after 1 January 1970, by Howard Hinnant's `civil_from_days`.
    #[inline]
    pub(crate) fn calendar_day(days: i64) -> (i64, u32, u32) {
        // Years start in March here, which puts the leap day last.
        let days = days + EPOCH;
        let (era, of_era) = (days.div_euclid(ERA), days.rem_euclid(ERA) as u32);
        let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / (ERA as u32 - 1)) / 365;
        let of_year = of_era - (365 * year + year / 4 - year / 100);
        let month = (5 * of_year + 2) / 153;
        (
            era * 400 + i64::from(year + u32::from(month >= 10)),
            (month + 2) % 12 + 1,
            of_year - (153 * month + 2) / 5 + 1,
        )
    }

    /// The calendar's name for this instant in UTC.
    pub(super) fn civil(self) -> Civil {
        let (year, month, day) = Self::calendar_day(self.day());
        let seconds = (self.0.rem_euclid(DAY) / SECOND) as u32;
        Civil {
            year: year as u32,
            month,
            day,
            hour: seconds / 3600,
            minute: seconds / 60 % 60,
            second: seconds % 60,
            micros: self.0.rem_euclid(SECOND) as u32,
            offset: 0,
        }
    }
}

/// ISO 8601 in UTC, with a fraction of a second only where there is one.
impl fmt::Display for Instant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.civil().write(f)
    }
}

/// A date and time as written. Checking one is cheaper than turning it into an [`Instant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Civil {
    pub year: u32,
    pub month: u32,
    pub day: u32,
    pub hour: u32,
    pub minute: u32,
    pub second: u32,
    pub micros: u32,
    /// Minutes east of UTC.
    pub offset: i32,
}

impl Civil {
    /// What a pattern's missing parts default to.
    pub const EPOCH: Self = Self { year: 1970, month: 1, day: 1, hour: 0, minute: 0, second: 0, micros: 0, offset: 0 };

    /// Itself, if the calendar and the clock have such a moment.
    #[inline(always)]
    pub fn checked(self) -> Result<Self, DateError> {
        if self.month > 99 || self.day > 99 {
            // A year stands where the month or day should.
            Err(DateError::Mismatch)
        } else if !(1..=9999).contains(&self.year) {
            Err(DateError::NoSuchYear)
        } else if !(1..=12).contains(&self.month) {
            Err(DateError::NoSuchMonth)
        } else if self.day == 0 || (self.day > 28 && self.day > days_in_month(self.year, self.month)) {
            Err(DateError::NoSuchDay)
        } else if self.hour == 24 {
            Err(DateError::Hour24)
        } else if self.hour > 23 || self.minute > 59 || self.second > 59 || !(-780..=840).contains(&self.offset) {
            // Java's calendar knows offsets from -13:00 to +14:00.
            Err(DateError::NoSuchTime)
        } else {
            Ok(self)
        }
    }

    #[inline]
    pub fn instant(self) -> Instant {
        let minutes = i64::from(self.hour * 60 + self.minute) - i64::from(self.offset);
        Instant(self.day_number() * DAY + (minutes * 60 + i64::from(self.second)) * SECOND + i64::from(self.micros))
    }

    /// Days since the epoch, by Howard Hinnant's `days_from_civil`.
    #[inline]
    fn day_number(self) -> i64 {
        // Dividing 64 bits is slow in WebAssembly.
        let year = self.year as i32 - i32::from(self.month <= 2);
        let of_year = i64::from((153 * ((self.month + 9) % 12) + 2) / 5 + self.day - 1);
        i64::from(year) * 365 + i64::from(year / 4 - year / 100 + year / 400) + of_year - EPOCH
    }

    /// 0 for Monday.
    pub fn weekday(self) -> usize {
        (self.day_number() + 3).rem_euclid(7) as usize
    }

    fn month_index(self) -> i64 {
        i64::from(self.year * 12 + self.month - 1)
    }

    pub fn write_day(self, out: &mut impl fmt::Write) -> fmt::Result {
        // An offset can carry the last hours of 9999 over.
        if self.year > 9999 {
            out.write_char('1')?;
        }
        write_pairs(out, &[(None, self.year / 100), (None, self.year), (Some('-'), self.month), (Some('-'), self.day)])
    }

    /// ISO 8601 for a time in UTC, with a fraction of a second only where there is one.
    pub fn write(self, out: &mut impl fmt::Write) -> fmt::Result {
        self.write_day(out)?;
        write_pairs(out, &[(Some('T'), self.hour), (Some(':'), self.minute), (Some(':'), self.second)])?;
        match self.micros {
            0 => out.write_char('Z'),
            micros if micros % 1000 == 0 => write!(out, ".{:03}Z", micros / 1000),
            micros => write!(out, ".{micros:06}Z"),
        }
    }
}

/// The last two digits of each number, after its separator. `write!` would take several times as long.
fn write_pairs(out: &mut impl fmt::Write, pairs: &[(Option<char>, u32)]) -> fmt::Result {
    pairs.iter().try_for_each(|&(separator, number)| {
        separator.map_or(Ok(()), |separator| out.write_char(separator))?;
        out.write_char(char::from(b'0' + (number / 10 % 10) as u8))?;
        out.write_char(char::from(b'0' + (number % 10) as u8))
    })
}

#[inline]
fn days_in_month(year: u32, month: u32) -> u32 {
    match month {
        2 => 28 + u32::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The year that two digits stand for. Java's window moves with the clock; a verdict must not.
#[inline]
pub(super) fn full_year(two_digits: u32) -> u32 {
    two_digits + if two_digits < 50 { 2000 } else { 1900 }
}
