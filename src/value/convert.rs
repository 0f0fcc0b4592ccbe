//! A cell's text into its field's type.

use bumpalo::Bump;

use super::instant::Civil;
use super::pattern_read::ZONES;
use super::{
    DateError, DatePattern, FieldType, Instant, NumberError, PatternZone, UnusablePattern, Value, common_dates, numeral,
};
use crate::evidence::Evidence;

/// How a value that converts was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// As its field says.
    Exact,
    /// By the date fallback: it misses the field's own pattern.
    OffPattern,
}

/// Why a value does not convert. Each prints as a clause that follows the value: “30/02/2026” is not a real day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum ConvertError {
    /// In a Number, Percent or Currency field.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// In a Boolean field.
    #[error("is neither true nor false")]
    Boolean,
    /// In a Date or DateTime field.
    #[error(transparent)]
    Date(#[from] DateError),
}

impl ConvertError {
    /// Who says that such a value fails. Salesforce documents [`DateError::NoSuchDay`] for the bulk API alone.
    pub fn evidence(self) -> Evidence {
        match self {
            Self::Date(DateError::Mismatch) => Evidence::Documented,
            Self::Date(DateError::Hour24) | Self::Number(NumberError::NoDigits | NumberError::TooLarge) => {
                Evidence::Reported
            }
            Self::Date(_) | Self::Number(NumberError::NotPlain) | Self::Boolean => Evidence::Assumed,
        }
    }
}

/// Converts the cells of one field. Only an empty cell is null: one of spaces is text, and fails as any other type.
#[derive(Clone, Debug)]
pub struct Converter {
    kind: FieldType,
    /// `None` reads ISO 8601.
    pattern: Option<DatePattern>,
    fallback: bool,
    /// Whether the fallback may read `M/d/yyyy`.
    month_first: bool,
    /// Whether the pattern would read a zone such as `CST`, which Data 360 is reported not to take in a field.
    reads_zone_names: bool,
}

impl Converter {
    /// A converter to `kind`. Dates follow `format`, or ISO 8601 without one; `fallback` lets common forms pass too.
    pub fn new(kind: FieldType, format: Option<&str>, fallback: bool) -> Result<Self, UnusablePattern> {
        let pattern = format.filter(|_| kind.is_temporal()).map(DatePattern::for_reading).transpose()?;
        let month_first = !pattern.as_ref().is_some_and(DatePattern::day_precedes_month);
        let reads_zone_names = pattern.as_ref().is_some_and(|pattern| pattern.zone() == Some(PatternZone::Read));
        Ok(Self { kind, pattern, fallback, month_first, reads_zone_names })
    }

    /// The type that it converts to.
    pub fn kind(&self) -> FieldType {
        self.kind
    }

    /// The field's date pattern, if it has one.
    pub fn pattern(&self) -> Option<&DatePattern> {
        self.pattern.as_ref()
    }

    /// Whether the fallback may read `M/d/yyyy`, if there is a fallback.
    #[cfg(feature = "extras")]
    pub(crate) fn fallback(&self) -> Option<bool> {
        self.fallback.then_some(self.month_first)
    }

    /// Whether a value fails for [`has_zone_abbreviation`], though it may fit the pattern.
    #[cfg(feature = "extras")]
    pub(crate) fn refuses_zone_names(&self) -> bool {
        self.reads_zone_names
    }

    /// The cell's value.
    #[inline]
    pub fn convert<'a>(&self, cell: &'a str) -> Result<(Value<'a>, Fit), ConvertError> {
        let value = match self.kind {
            _ if cell.is_empty() => Value::Null,
            FieldType::Text | FieldType::Email | FieldType::Phone | FieldType::Url => Value::Text(cell),
            FieldType::Number | FieldType::Percent | FieldType::Currency => Value::Number(cell.parse()?),
            FieldType::Boolean => Value::Boolean(boolean(cell)?),
            FieldType::Date | FieldType::Datetime => return Ok(self.convert_date(cell)?),
        };
        Ok((value, Fit::Exact))
    }

    /// The verdict of [`Self::convert`], without the cost of building the value.
    #[inline]
    pub fn check(&self, cell: &str) -> Result<Fit, ConvertError> {
        match self.kind {
            _ if cell.is_empty() => {}
            FieldType::Text | FieldType::Email | FieldType::Phone | FieldType::Url => {}
            FieldType::Number | FieldType::Percent | FieldType::Currency => numeral::check(cell)?,
            FieldType::Boolean => _ = boolean(cell)?,
            FieldType::Date | FieldType::Datetime => return Ok(self.check_date(cell)?),
        }
        Ok(Fit::Exact)
    }

    /// A formula's result in the field's type. One of another type converts as a cell holding its text would.
    #[inline]
    pub fn coerce<'a>(&self, result: Value<'a>, arena: &'a Bump) -> Result<(Value<'a>, Fit), ConvertError> {
        match result {
            Value::Number(_) if self.kind.is_numeric() => Ok((result, Fit::Exact)),
            Value::Date(at) | Value::Datetime(at) if self.kind.is_temporal() => Ok((self.temporal(at), Fit::Exact)),
            _ => self.convert(result.to_text(arena)),
        }
    }

    fn temporal(&self, instant: Instant) -> Value<'static> {
        if self.kind == FieldType::Date { Value::Date(instant.midnight()) } else { Value::Datetime(instant) }
    }

    fn convert_date(&self, cell: &str) -> Result<(Value<'static>, Fit), DateError> {
        self.read_date(cell.as_bytes()).map(|(civil, fit)| (self.temporal(civil.instant()), fit))
    }

    fn check_date(&self, cell: &str) -> Result<Fit, DateError> {
        self.read_date(cell.as_bytes()).map(|(_, fit)| fit)
    }

    #[inline(always)]
    fn read_date(&self, cell: &[u8]) -> Result<(Civil, Fit), DateError> {
        let exact = match &self.pattern {
            Some(_) if self.reads_zone_names && has_zone_abbreviation(cell) => Err(DateError::Mismatch),
            Some(pattern) => pattern.read(cell),
            None => common_dates::iso(cell),
        };
        match exact {
            Ok(civil) => Ok((civil, Fit::Exact)),
            Err(error) if self.fallback => {
                common_dates::fallback(cell, self.month_first).map(|civil| (civil, Fit::OffPattern)).ok_or(error)
            }
            Err(error) => Err(error),
        }
    }
}

impl<'a> Value<'a> {
    /// Reads a value that Data 360 wrote. Its dates are ISO 8601 or, from the query API, `2026-03-04 05:06:07.000 UTC`.
    pub fn exported(kind: FieldType, text: &'a str) -> Result<Self, ConvertError> {
        let text = text.strip_suffix(" UTC").filter(|_| kind.is_temporal()).unwrap_or(text);
        Converter { kind, pattern: None, fallback: false, month_first: false, reads_zone_names: false }
            .convert(text)
            .map(|(value, _)| value)
    }
}

/// Whether a date holds one of the abbreviations, such as `CST`, that a pattern's `Z` can read. `UTC` is not one.
#[inline]
pub(crate) fn has_zone_abbreviation(cell: &[u8]) -> bool {
    let is_zone = |word: &[u8]| ZONES.iter().any(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()));
    cell.windows(3).any(|word| word[2].eq_ignore_ascii_case(&b'T') && word[1].is_ascii_alphabetic() && is_zone(word))
}

#[inline]
fn boolean(cell: &str) -> Result<bool, ConvertError> {
    // Setting bit 5 makes a capital letter small, and makes a small letter of nothing else.
    let is = |head: [u8; 4], word: &[u8; 4]| u32::from_le_bytes(head) | 0x2020_2020 == u32::from_le_bytes(*word);
    match *cell.as_bytes() {
        [a, b, c, d] if is([a, b, c, d], b"true") => Ok(true),
        [a, b, c, d, b'e' | b'E'] if is([a, b, c, d], b"fals") => Ok(false),
        _ => Err(ConvertError::Boolean),
    }
}
