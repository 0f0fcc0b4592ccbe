//! Date patterns in the letters of Java's `SimpleDateFormat`: compiling and printing.

use std::fmt;

use super::instant::{Civil, DateError, Instant};
use super::layout::Layout;
use super::{pattern_read, pattern_spelling};
use crate::words::quoted;

pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub(crate) const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// Why a date pattern cannot be used. Each prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// There is nothing in it.
    #[error("The date pattern is empty.")]
    Empty,
    /// It is longer than [`DatePattern::MAX_LENGTH`].
    #[error("The date pattern is longer than the {} characters that Rowcall can preview.", DatePattern::MAX_LENGTH)]
    TooLong,
    /// A `'` has no partner.
    #[error("A quote in the date pattern never closes.")]
    OpenQuote,
    /// Java has no such letter.
    #[error("“{0}” is not a date pattern letter. To mean the letter itself, put it in single quotes: '{0}'.")]
    UnknownLetter(char),
    /// Java has the letter, but Rowcall does not.
    #[error("Rowcall cannot preview the date pattern letter “{0}”. {advice}", advice = advice(*.0))]
    UnsupportedLetter(char),
    /// There are four or more `X` in a row.
    #[error("A date pattern writes its zone as X, XX or XXX, and no longer.")]
    LongZone,
    /// It has `m` where the month belongs, as spreadsheets write it.
    #[error("In a date pattern “mm” means minutes and “MM” the month, so this one reads every date as January.")]
    MinutesForMonth,
    /// It has `M` where the minutes belong, or `S` where the seconds do.
    #[error("In a date pattern “MM” means the month and “SS” milliseconds, so this one misreads the time of day.")]
    CapitalsInTime,
}

/// Why a pattern cannot be used to read dates, and the pattern that was probably meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}{}", .suggestion.as_ref().map(|pattern| format!(" Use {}.", quoted(pattern))).unwrap_or_default())]
pub struct UnusablePattern {
    /// What is wrong with it.
    pub why: PatternError,
    /// See [`DatePattern::suggestion`].
    pub suggestion: Option<String>,
}

/// How a pattern treats the time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternZone {
    /// It reads each value's zone, with `Z` or `X`.
    Read,
    /// Literal text says UTC, which is how the values are read: `'Z'`, `'UTC'`, `'+00:00'`.
    LiteralUtc,
    /// Literal text gives another offset, such as `'+09:00'`. It is skipped, so the values are still read as UTC.
    LiteralOffset,
}

fn advice(letter: char) -> &'static str {
    match letter {
        'Y' => "It means the year of the week; the calendar year is yyyy.",
        'D' => "It means the day of the year; the day of the month is dd.",
        _ => "It knows y M d H h m s S a E Z X.",
    }
}

/// What a run of one letter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Year,
    Month,
    MonthName,
    Day,
    Weekday,
    Hour,
    Hour12,
    AmPm,
    Minute,
    Second,
    Millis,
    Fraction,
    Zone,
    IsoZone,
}

impl Part {
    fn new(letter: char, width: usize) -> Result<Self, PatternError> {
        Ok(match letter {
            'y' => Self::Year,
            'M' if width <= 2 => Self::Month,
            'M' => Self::MonthName,
            'd' => Self::Day,
            'E' => Self::Weekday,
            'H' => Self::Hour,
            'h' => Self::Hour12,
            'a' => Self::AmPm,
            'm' => Self::Minute,
            's' => Self::Second,
            'S' if width <= 3 => Self::Millis,
            'S' => Self::Fraction,
            'Z' => Self::Zone,
            'X' if width <= 3 => Self::IsoZone,
            'X' => return Err(PatternError::LongZone),
            _ if "GYLwWDFukKz".contains(letter) => return Err(PatternError::UnsupportedLetter(letter)),
            _ => return Err(PatternError::UnknownLetter(letter)),
        })
    }

    pub(crate) fn is_numeric(self) -> bool {
        !matches!(self, Self::MonthName | Self::Weekday | Self::AmPm | Self::Zone | Self::IsoZone)
    }
}

/// One step of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Literal(char),
    /// A field that another number follows at once is `packed`: only its width says where it ends.
    Field {
        part: Part,
        width: usize,
        packed: bool,
    },
}

/// A compiled date pattern such as `dd/MM/yyyy HH:mm`.
#[derive(Clone, Debug)]
pub struct DatePattern {
    items: Vec<Item>,
    layout: Option<Layout>,
}

impl DatePattern {
    /// The most characters that a pattern may have.
    pub const MAX_LENGTH: usize = 200;

    /// Compiles a pattern.
    pub fn new(pattern: &str) -> Result<Self, PatternError> {
        if pattern.chars().nth(Self::MAX_LENGTH).is_some() {
            return Err(PatternError::TooLong);
        }
        let (mut items, mut quoted) = (Vec::new(), false);
        let mut chars = pattern.chars().peekable();
        while let Some(c) = chars.next() {
            if c == '\'' && chars.next_if_eq(&'\'').is_none() {
                quoted = !quoted;
            } else if quoted || !c.is_ascii_alphabetic() {
                items.push(Item::Literal(c));
            } else {
                let width = 1 + std::iter::from_fn(|| chars.next_if_eq(&c)).count();
                let part = Part::new(c, width)?;
                if let Some(Item::Field { packed, .. }) = items.last_mut() {
                    *packed = part.is_numeric();
                }
                items.push(Item::Field { part, width, packed: false });
            }
        }
        if quoted {
            Err(PatternError::OpenQuote)
        } else if items.is_empty() {
            Err(PatternError::Empty)
        } else {
            Ok(Self { layout: Layout::new(&items), items })
        }
    }

    /// Compiles a pattern that is to read dates. Unlike [`Self::new`], it refuses `dd/mm/yyyy`, which is valid and
    /// would read every date wrongly.
    pub fn for_reading(pattern: &str) -> Result<Self, UnusablePattern> {
        let why = match Self::new(pattern) {
            Ok(compiled) => match compiled.wrong_case(pattern) {
                Some(why) => why,
                None => return Ok(compiled),
            },
            Err(why) => why,
        };
        Err(UnusablePattern { why, suggestion: Self::suggestion(pattern) })
    }

    /// The pattern that was probably meant by one in a spreadsheet's or a database's letters: `dd/mm/yyyy` and
    /// `DD/MM/YYYY` both give `dd/MM/yyyy`. `None` if `pattern` can read dates as it is, or makes no sense either way.
    pub fn suggestion(pattern: &str) -> Option<String> {
        match Self::new(pattern) {
            Ok(compiled) if compiled.wrong_case(pattern).is_none() => None,
            Err(PatternError::TooLong) => None,
            _ => Some(pattern_spelling::to_java(pattern)).filter(|respelt| Self::new(respelt).is_ok()),
        }
    }

    /// How a letter in the wrong case makes this pattern, compiled from `source`, misread every value, if one does.
    fn wrong_case(&self, source: &str) -> Option<PatternError> {
        use Part::*;
        let is_miscased = |items: &[Item]| match *items {
            [Item::Field { part: before, .. }, Item::Literal(':'), Item::Field { part, width, .. }] => {
                matches!((before, part, width), (Hour | Hour12, Month, _) | (Minute, Millis, 2))
            }
            _ => false,
        };
        if self.has_minutes_for_month(source) {
            return Some(PatternError::MinutesForMonth);
        }
        self.items.windows(3).any(is_miscased).then_some(PatternError::CapitalsInTime)
    }

    /// Whether it has a day or a year and no month, and would have one if a spreadsheet read its `source`.
    fn has_minutes_for_month(&self, source: &str) -> bool {
        let has_month = |pattern: &Self| pattern.position(&[Part::Month, Part::MonthName]).is_some();
        !has_month(self)
            && self.position(&[Part::Day, Part::Year]).is_some()
            && Self::new(&pattern_spelling::to_java(source)).is_ok_and(|respelt| has_month(&respelt))
    }

    /// Its steps, in order.
    #[cfg(feature = "extras")]
    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    /// Reads the whole of `text`. With no zone it is in UTC.
    pub fn parse(&self, text: &str) -> Result<Instant, DateError> {
        self.read(text.as_bytes()).map(Civil::instant)
    }

    pub(super) fn shape(&self) -> Option<super::simd::prefilter::DateShape> {
        self.layout.as_ref()?.shape()
    }

    #[inline(always)]
    pub(super) fn read(&self, text: &[u8]) -> Result<Civil, DateError> {
        if let Some(layout) = &self.layout
            && let Some(civil) = layout.read(text)
        {
            return civil.checked();
        }
        pattern_read::read(&self.items, text)
    }

    /// Prints `instant` in UTC, with English names.
    pub fn format(&self, instant: Instant, out: &mut impl fmt::Write) -> fmt::Result {
        let civil = instant.civil();
        self.items.iter().try_for_each(|&item| match item {
            Item::Literal(c) => out.write_char(c),
            Item::Field { part, width, .. } => write_field(part, width, civil, out),
        })
    }

    fn position(&self, parts: &[Part]) -> Option<usize> {
        self.items.iter().position(|item| matches!(item, Item::Field { part, .. } if parts.contains(part)))
    }

    /// Whether it has a time of day.
    pub fn has_time(&self) -> bool {
        use Part::*;
        self.position(&[Hour, Hour12, AmPm, Minute, Second, Millis, Fraction]).is_some()
    }

    /// Whether it says what zone its times are in, if only as literal text.
    pub fn has_zone(&self) -> bool {
        self.zone().is_some()
    }

    /// How it says what zone its times are in, if it does.
    pub fn zone(&self) -> Option<PatternZone> {
        if self.position(&[Part::Zone, Part::IsoZone]).is_some() {
            return Some(PatternZone::Read);
        }
        let literal = |item: &Item| if let Item::Literal(c) = *item { c } else { '\0' };
        let text: String = self.items.iter().map(literal).collect();
        let ending = text.rsplit('\0').next().unwrap_or_default();
        let offset = ending.rsplit_once(['+', '-']).map(|(_, offset)| offset.replace(':', "")).filter(|digits| {
            self.has_time() && matches!(digits.len(), 1..=4) && digits.bytes().all(|byte| byte.is_ascii_digit())
        });
        match offset {
            Some(digits) if digits.bytes().any(|digit| digit != b'0') => Some(PatternZone::LiteralOffset),
            Some(_) => Some(PatternZone::LiteralUtc),
            None => ["Z", "UTC", "GMT"].iter().any(|name| text.contains(name)).then_some(PatternZone::LiteralUtc),
        }
    }

    /// Whether the day precedes the month, where the two could be confused: both are numbers, before the year.
    pub fn day_first(&self) -> Option<bool> {
        let (day, month) = (self.position(&[Part::Day])?, self.position(&[Part::Month])?);
        (day.max(month) < self.position(&[Part::Year])?).then_some(day < month)
    }

    /// Whether the day precedes the month in any form, as in `dd-MMM-yyyy`.
    pub(super) fn day_precedes_month(&self) -> bool {
        let month = self.position(&[Part::Month, Part::MonthName]);
        self.position(&[Part::Day]).zip(month).is_some_and(|(day, month)| day < month)
    }

    /// `pattern` with day and month in each other's place, where [`Self::day_first`] says that they could be confused.
    pub fn swap_day_and_month(pattern: &str) -> Option<String> {
        Self::new(pattern).ok()?.day_first()?;
        let mut quoted = false;
        let swap = |c| {
            quoted ^= c == '\'';
            match c {
                'd' if !quoted => 'M',
                'M' if !quoted => 'd',
                _ => c,
            }
        };
        Some(pattern.chars().map(swap).collect())
    }
}

fn write_field(part: Part, width: usize, civil: Civil, out: &mut dyn fmt::Write) -> fmt::Result {
    let name = |name: &'static str| if width >= 4 { name } else { &name[..3] };
    let number = match part {
        Part::Year if width == 2 => civil.year % 100,
        Part::Year => civil.year,
        Part::Month => civil.month,
        Part::Day => civil.day,
        Part::Hour => civil.hour,
        Part::Hour12 => (civil.hour + 11) % 12 + 1,
        Part::Minute => civil.minute,
        Part::Second => civil.second,
        Part::Millis => civil.micros / 1000,
        Part::Fraction if width <= 6 => civil.micros / 10_u32.pow(6 - width as u32),
        Part::Fraction => return write!(out, "{:06}{:02$}", civil.micros, 0, width - 6),
        Part::MonthName => return out.write_str(name(MONTHS[civil.month as usize - 1])),
        Part::Weekday => return out.write_str(name(WEEKDAYS[civil.weekday()])),
        Part::AmPm => return out.write_str(if civil.hour < 12 { "AM" } else { "PM" }),
        Part::Zone => return out.write_str("+0000"),
        Part::IsoZone => return out.write_str("Z"),
    };
    write!(out, "{number:0width$}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_fixed_layout_reads_what_the_general_reader_does(
            pattern in "((yyyy|yy|y|yyy|MM|M|dd|d|ddd|HH|H|mm|ss|SSS|S|SSSSSS)(|-|/|:| |'T'|年|0)){2,7}(Z|X|XXX)?",
            millis in -9_000_000_000_000..9_000_000_000_000_i64,
            edits in prop::collection::vec((0..40_usize, prop::sample::select(b"0123459/: -+Z\xb0".as_slice())), 0..3),
        ) {
            let Ok(pattern) = DatePattern::new(&pattern) else { return Ok(()) };
            let mut text = String::new();
            pattern.format(Instant::from_millis(millis), &mut text)?;
            let mut text = text.into_bytes();
            for (at, byte) in edits {
                let at = at % text.len();
                text[at] = byte;
            }
            prop_assert_eq!(pattern.read(&text), pattern_read::read(&pattern.items, &text));
        }
    }

    #[test]
    fn a_pattern_in_another_tools_letters_is_refused_with_the_right_one() {
        for (written, meant) in [
            ("dd/mm/yyyy", "dd/MM/yyyy"),
            ("mm/yy", "MM/yy"),
            ("d-mmm-yy", "d-MMM-yy"),
            ("yyyymmddhhmmss", "yyyyMMddHHmmss"),
            ("yyyy-mm-dd'T'hh:mm:ss.SSSZ", "yyyy-MM-dd'T'HH:mm:ss.SSSZ"),
            ("hh:mm dd.mm.yyyy", "HH:mm dd.MM.yyyy"),
            ("m/d/yyyy h:mm AM/PM", "M/d/yyyy h:mm a"),
            ("dddd, mmmm d, yyyy", "EEEE, MMMM d, yyyy"),
            ("YYYY-MM-DD HH:MM:SS", "yyyy-MM-dd HH:mm:ss"),
            ("yyyy-MM-dd HH:MM", "yyyy-MM-dd HH:mm"),
            ("yyyy-MM-dd HH:mm:SS", "yyyy-MM-dd HH:mm:ss"),
            ("TT.MM.JJJJ", "dd.MM.yyyy"),
            ("jj/mm/aaaa", "dd/MM/yyyy"),
            ("dd/mm/aaaa", "dd/MM/yyyy"),
        ] {
            let refusal = DatePattern::for_reading(written).unwrap_err();
            assert_eq!(refusal.suggestion.as_deref(), Some(meant), "{written}");
        }
        for pattern in ["dd/MM/yyyy HH:mm", "HH:mm", "mm:ss", "mm", "dd HH:mm", "yyyy", "yyyy 'mm'"] {
            assert!(DatePattern::for_reading(pattern).is_ok(), "{pattern}");
            assert_eq!(DatePattern::suggestion(pattern), None);
        }
    }

    #[test]
    fn zones() {
        use PatternZone::*;
        for (pattern, zone) in [
            ("yyyy-MM-dd HH:mmXXX", Some(Read)),
            ("yyyy-MM-dd HH:mm 'UTC'", Some(LiteralUtc)),
            ("EEE MMM d HH:mm 'GMT' yyyy", Some(LiteralUtc)),
            ("yyyy-MM-dd HH:mm'+00:00'", Some(LiteralUtc)),
            ("yyyy-MM-dd HH:mm+09:00", Some(LiteralOffset)),
            ("yyyy-MM-dd HH:mm 'GMT-5'", Some(LiteralOffset)),
            ("yyyy-MM-dd'T'HH:mm", None),
            ("yyyy-MM-01", None),
        ] {
            assert_eq!(DatePattern::new(pattern).unwrap().zone(), zone, "{pattern}");
        }
    }

    #[test]
    fn everyday_patterns_have_a_fixed_layout() {
        for (pattern, text) in [
            ("dd/MM/yy", "31/01/26"),
            ("yyyyMMdd", "20260131"),
            ("yyyy-MM-dd HH:mmXXX", "2026-01-31 19:00+01:00"),
            ("M/d/yyyy H:mm", "12/31/2026 23:59"),
            ("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", "2026-01-31T19:00:00.250Z"),
        ] {
            let layout = DatePattern::new(pattern).unwrap().layout;
            assert!(layout.and_then(|layout| layout.read(text.as_bytes())).is_some(), "{pattern}");
        }
    }
}
