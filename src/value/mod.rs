//! Field types, the values that they hold, and how a cell's text becomes one.

mod common_dates;
mod convert;
mod cursor;
mod decimal;
pub mod heuristics;
mod instant;
mod layout;
mod numeral;
mod pattern;
mod pattern_read;
mod pattern_spelling;
pub mod simd;
pub(crate) mod spelling;

use std::fmt;

use bumpalo::Bump;
use serde::{Deserialize, Serialize};

pub(crate) use convert::has_zone_abbreviation;
pub use convert::{ConvertError, Converter, Fit};
pub use decimal::Decimal;
pub use instant::{DateError, Instant};
pub use numeral::NumberError;
pub use pattern::{DatePattern, PatternError, PatternZone, UnusablePattern};
#[cfg(feature = "extras")]
pub(crate) use {
    pattern::{Item, MONTHS, Part, WEEKDAYS},
    pattern_read::ZONES,
};

/// The data types that Data 360 offers for a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum FieldType {
    /// Any text.
    #[default]
    Text,
    /// Any text: the platform does not check its form.
    Email,
    /// Any text: the platform does not check its form.
    Phone,
    /// Any text: the platform does not check its form.
    Url,
    /// A decimal of up to 20 digits before the point and 18 after it.
    Number,
    /// A number, written without `%`.
    Percent,
    /// A number, written without a symbol.
    Currency,
    /// `true` or `false`.
    Boolean,
    /// A day in UTC.
    Date,
    /// An instant.
    Datetime,
}

impl FieldType {
    /// Every type, in the order that a menu lists them.
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Email,
        Self::Phone,
        Self::Url,
        Self::Number,
        Self::Percent,
        Self::Currency,
        Self::Boolean,
        Self::Date,
        Self::Datetime,
    ];

    /// Whether the type takes any text, so that conversion cannot fail.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Email | Self::Phone | Self::Url)
    }

    /// Whether the type is text with a usual form: an email, a phone number or a URL.
    pub fn is_contact(self) -> bool {
        matches!(self, Self::Email | Self::Phone | Self::Url)
    }

    /// Whether the type holds a [`Decimal`].
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Percent | Self::Currency)
    }

    /// Whether the type holds an [`Instant`].
    pub fn is_temporal(self) -> bool {
        matches!(self, Self::Date | Self::Datetime)
    }

    /// The ISO 8601 pattern that Rowcall writes for a date or a datetime.
    pub fn iso_pattern(self) -> &'static str {
        if self == Self::Date { "yyyy-MM-dd" } else { "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'" }
    }

    /// The name that a stream file uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Email => "email",
            Self::Phone => "phone",
            Self::Url => "url",
            Self::Number => "number",
            Self::Percent => "percent",
            Self::Currency => "currency",
            Self::Boolean => "boolean",
            Self::Date => "date",
            Self::Datetime => "datetime",
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A converted cell, or the result of a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value<'a> {
    /// No value: an empty or failed cell.
    #[default]
    Null,
    /// Text, borrowed from the record, the formula or the row's arena.
    Text(&'a str),
    /// An exact decimal.
    Number(Decimal),
    /// True or false.
    Boolean(bool),
    /// Midnight UTC of a day.
    Date(Instant),
    /// An instant.
    Datetime(Instant),
}

impl<'a> Value<'a> {
    /// Whether there is no value.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// `null`, `text`, `number`, `boolean`, `date` or `datetime`.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Text(_) => "text",
            Self::Number(_) => "number",
            Self::Boolean(_) => "boolean",
            Self::Date(_) => "date",
            Self::Datetime(_) => "datetime",
        }
    }

    /// Prints it as [`Display`](fmt::Display) does, but faster.
    pub fn write(&self, out: &mut impl fmt::Write) -> fmt::Result {
        match *self {
            Self::Null => Ok(()),
            Self::Text(text) => out.write_str(text),
            Self::Number(number) => number.write(out),
            Self::Boolean(flag) => out.write_str(if flag { "true" } else { "false" }),
            Self::Date(instant) => instant.civil().write_day(out),
            Self::Datetime(instant) => instant.civil().write(out),
        }
    }

    /// A number that orders and tells apart values of one type. Text and null have none.
    #[inline]
    pub fn ordinal(self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(number.scaled()),
            Self::Date(at) | Self::Datetime(at) => Some(at.micros().into()),
            Self::Boolean(flag) => Some(flag.into()),
            Self::Null | Self::Text(_) => None,
        }
    }

    /// The value as it prints. Text is handed back as it is; anything else is written into `arena`.
    #[inline]
    pub fn to_text(self, arena: &'a Bump) -> &'a str {
        match self {
            Self::Null => "",
            Self::Text(text) => text,
            _ => {
                /// A sign, 38 digits and a point.
                const LONGEST: usize = 40;
                let mut text = bumpalo::collections::String::with_capacity_in(LONGEST, arena);
                let _infallible = self.write(&mut text);
                text.into_bump_str()
            }
        }
    }
}

/// Null prints nothing, numbers have no trailing zeros, and dates are ISO 8601 in UTC.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}
