//! Single values that do not convert, or that load and look wrong.

use serde::Serialize;

use super::diagnostic::as_text;
use super::table::family;
use super::{Diagnostic, RootCause};
use crate::evidence::Evidence;
use crate::formula::Failure;
use crate::value::{ConvertError, Converter, DateError, NumberError, Value, has_zone_abbreviation, heuristics};

family! {
    Value(ValueRule, ValueArgs<'a>):
    BadDate "bad-date", Problem(Transform), Documented { #[serde(flatten)] cell: Unconverted<'a> }
    BadNumber "bad-number", Problem(Transform), Reported { #[serde(flatten)] cell: Unconverted<'a> }
    BadBoolean "bad-boolean", Problem(Transform), Assumed { #[serde(flatten)] cell: Unconverted<'a> }
    FormulaError "formula-error", Problem(Transform), Reported { #[serde(flatten)] fault: FormulaFault<'a> }
    PaddedValue "padded-value", Warning, Assumed { value: &'a str }
    LostZeros "lost-zeros", Warning, Reported { value: &'a str }
    OffPatternDate "off-pattern-date", Warning, Assumed {
        value: &'a str,
        pattern: Option<&'a str>,
        #[serde(serialize_with = "as_text")]
        loads_as: Value<'a>,
    }
    OddYear "odd-year", Warning, Assumed { value: &'a str, #[serde(serialize_with = "as_text")] loads_as: Value<'a> }
    OddEmail "odd-email", Warning, Assumed { value: &'a str }
    OddPhone "odd-phone", Warning, Assumed { value: &'a str }
    OddUrl "odd-url", Warning, Assumed { value: &'a str }
    StrayQuote "stray-quote", Warning, Assumed { value: &'a str }
}

/// A cell that does not convert. The reason is worked out only when it is shown, since every row may have one.
#[derive(Clone, Copy, Debug)]
pub struct Unconverted<'a> {
    /// The cell.
    pub value: &'a str,
    /// Why the converter refused it.
    pub error: ConvertError,
    /// The field's converter.
    pub converter: &'a Converter,
    /// The date pattern in force. Without one it is ISO 8601.
    pub pattern: Option<&'a str>,
    /// Whether the connector takes dates in one form only.
    pub has_fixed_pattern: bool,
    /// Whether a time must be in UTC and end in `Z`.
    pub utc_only: bool,
    /// The stream's own pattern, where the connector puts `pattern` in its place.
    pub overridden: Option<&'a str>,
}

/// Why a value does not convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each has its sentence in `messages`")]
pub enum ConvertReason {
    NullWord,
    WhiteSpace,
    DaySerial,
    PatternMismatch,
    ZeroOffset,
    ZoneAbbreviation,
    NoSuchYear,
    NoSuchMonth,
    NoSuchDay,
    Hour24,
    NoSuchTime,
    WrongWeekday,
    NoDigits,
    NotPlain,
    TooLarge,
    NotBoolean,
}

impl From<ConvertError> for ConvertReason {
    fn from(error: ConvertError) -> Self {
        match error {
            ConvertError::Date(DateError::Mismatch) => Self::PatternMismatch,
            ConvertError::Date(DateError::NoSuchYear) => Self::NoSuchYear,
            ConvertError::Date(DateError::NoSuchMonth) => Self::NoSuchMonth,
            ConvertError::Date(DateError::NoSuchDay) => Self::NoSuchDay,
            ConvertError::Date(DateError::Hour24) => Self::Hour24,
            ConvertError::Date(DateError::NoSuchTime) => Self::NoSuchTime,
            ConvertError::Date(DateError::WrongWeekday) => Self::WrongWeekday,
            ConvertError::Number(NumberError::NoDigits) => Self::NoDigits,
            ConvertError::Number(NumberError::NotPlain) => Self::NotPlain,
            ConvertError::Number(NumberError::TooLarge) => Self::TooLarge,
            ConvertError::Boolean => Self::NotBoolean,
        }
    }
}

impl<'a> Unconverted<'a> {
    /// The finding under the rule for its type, with no place yet.
    #[inline]
    pub fn diagnostic(self) -> Diagnostic<'a> {
        let args = match self.error {
            ConvertError::Date(_) => ValueArgs::BadDate { cell: self },
            ConvertError::Number(_) => ValueArgs::BadNumber { cell: self },
            ConvertError::Boolean => ValueArgs::BadBoolean { cell: self },
        };
        let root_cause = self.root_cause();
        let evidence = match root_cause {
            Some(RootCause::ZeroOffset) => Evidence::Assumed,
            Some(RootCause::ZoneAbbreviation) => Evidence::Reported,
            _ if self.has_fixed_pattern && self.error == DateError::NoSuchDay.into() => Evidence::Documented,
            _ => self.error.evidence(),
        };
        Diagnostic::new(args).with_evidence(evidence).caused_by(root_cause)
    }

    /// Why the rule's own advice would mislead, if it would. Every row may ask, so each test fails fast.
    #[inline]
    fn root_cause(&self) -> Option<RootCause> {
        match self.error {
            _ if means_empty(self.value) => Some(RootCause::NullWord),
            _ if self.fails_for_padding() => Some(RootCause::Padding),
            ConvertError::Date(_) if self.is_day_serial() => Some(RootCause::DaySerial),
            ConvertError::Date(DateError::NoSuchDay | DateError::NoSuchTime) => Some(RootCause::ImpossibleDate),
            ConvertError::Date(_) if self.has_zero_offset() => Some(RootCause::ZeroOffset),
            ConvertError::Date(_) if !self.has_fixed_pattern && has_zone_abbreviation(self.value.as_bytes()) => {
                Some(RootCause::ZoneAbbreviation)
            }
            ConvertError::Date(_) => self.has_fixed_pattern.then_some(RootCause::FixedPattern),
            ConvertError::Number(NumberError::NoDigits) => Some(RootCause::WordsForNumber),
            ConvertError::Number(_) => has_decimal_comma(self.value).then_some(RootCause::DecimalComma),
            ConvertError::Boolean => None,
        }
    }

    #[inline]
    fn fails_for_padding(&self) -> bool {
        heuristics::padded(self.value) && self.converter.check(self.value.trim()).is_ok()
    }

    #[inline]
    fn is_day_serial(&self) -> bool {
        matches!(self.value.as_bytes().get(5), None | Some(b'.')) && heuristics::like_day_serial(self.value)
    }

    /// Whether it is a time in UTC that fails only for not ending in `Z`.
    #[inline]
    fn has_zero_offset(&self) -> bool {
        let is_zero = |(time, offset): (&str, &str)| time.contains(':') && matches!(offset, "00:00" | "0000" | "00");
        self.utc_only
            && self.value.rsplit_once(['+', '-']).is_some_and(is_zero)
            && self.converter.check(self.value).is_ok()
    }

    /// The most telling reason.
    pub fn reason(&self) -> ConvertReason {
        match self.root_cause() {
            Some(RootCause::NullWord) => ConvertReason::NullWord,
            Some(RootCause::Padding) => ConvertReason::WhiteSpace,
            Some(RootCause::DaySerial) => ConvertReason::DaySerial,
            Some(RootCause::ZeroOffset) => ConvertReason::ZeroOffset,
            Some(RootCause::ZoneAbbreviation) => ConvertReason::ZoneAbbreviation,
            _ => self.error.into(),
        }
    }
}

/// Whether a value that does not convert stands for no value: `NULL`, ` --`, `#DIV/0!`, or a date of zeros.
#[inline]
fn means_empty(value: &str) -> bool {
    match value.trim_ascii().as_bytes() {
        [b'0', ..] => value.len() > 7 && !value.contains(|c: char| c.is_alphanumeric() && c != '0'),
        [b'1'..=b'9', ..] => false,
        [b'#', .., b'!' | b'?'] | [b'-', b'-'] | [b'-', b'-', b'-'] => true,
        _ => heuristics::like_placeholder(value.trim_ascii()),
    }
}

/// Whether a number's last comma cannot be a separator of thousands.
#[inline]
fn has_decimal_comma(value: &str) -> bool {
    value.rsplit_once(',').is_some_and(|(whole, fraction)| {
        let digits = fraction.bytes().take_while(u8::is_ascii_digit).count();
        digits > 0 && !fraction.contains('.') && !whole.contains(',') && (digits != 3 || whole.contains('.'))
    })
}

impl Serialize for Unconverted<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Facts<'a> {
            value: &'a str,
            reason: ConvertReason,
            #[serde(skip_serializing_if = "Option::is_none")]
            pattern: Option<&'a str>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            utc_only: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            overridden: Option<&'a str>,
        }
        let &Self { value, pattern, utc_only, overridden, .. } = self;
        Facts { value, reason: self.reason(), pattern, utc_only, overridden }.serialize(serializer)
    }
}

/// Why a formula field has no value.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names say it")]
pub enum FormulaFault<'a> {
    /// A function or an operator fails.
    Fails {
        #[serde(serialize_with = "as_text")]
        failure: &'a Failure<'a>,
    },
    /// The result does not fit the field's type.
    WrongType { result: &'a str, reason: ConvertReason },
}

/// The types of text that have a usual form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Contact {
    Email,
    Phone,
    Url,
}

impl Contact {
    /// The kind of contact that a type holds, if it holds one.
    #[inline]
    pub fn of(kind: crate::value::FieldType) -> Option<Self> {
        use crate::value::FieldType::*;
        match kind {
            Email => Some(Self::Email),
            Phone => Some(Self::Phone),
            Url => Some(Self::Url),
            Text | Number | Percent | Currency | Boolean | Date | Datetime => None,
        }
    }

    /// Whether `text`, which has no padding, has the form of one. Brackets and punctuation that identity resolution
    /// strips are no fault.
    #[inline]
    pub fn is_well_formed(self, text: &str) -> bool {
        match self {
            Self::Email => heuristics::like_email(text) || heuristics::like_email(unwrapped(text)),
            Self::Phone => heuristics::like_phone(text) || heuristics::like_phone(&plain_phone(text)),
            Self::Url => heuristics::like_url(text),
        }
    }

    /// The arguments of its warning.
    #[inline]
    pub fn odd(self, value: &str) -> ValueArgs<'_> {
        match self {
            Self::Email => ValueArgs::OddEmail { value },
            Self::Phone => ValueArgs::OddPhone { value },
            Self::Url => ValueArgs::OddUrl { value },
        }
    }
}

/// An email without the brackets or quotes around it.
#[cold]
fn unwrapped(email: &str) -> &str {
    email.trim_matches(['<', '>', '"', ' '])
}

/// A phone number without its brackets, stars, dashes and spaces, and with `x` before any extension.
#[cold]
fn plain_phone(phone: &str) -> String {
    let is_ornament = |c: char| c.is_whitespace() || "()[]<>\"*‐‑‒–—−".contains(c);
    phone.chars().filter(|&c| !is_ornament(c)).map(|c| if c == '#' { 'x' } else { c }).collect()
}
