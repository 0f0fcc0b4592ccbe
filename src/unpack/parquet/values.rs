//! What a column's values mean, and the text that each is checked as.

use half::f16;
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::{ByteArray, FixedLenByteArray, Int96};
use parquet::schema::types::ColumnDescriptor;

use super::buffer::Buffer;
use crate::value::{FieldType, Instant};

const DAY_SECONDS: i64 = 86_400;
const SECOND_NANOS: i64 = 1_000_000_000;
/// The most digits after a decimal's point, and the most bytes in one. Any more would be slow to write out.
const MAX_DECIMAL: usize = 1_000;

/// What the physical values of a column stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Boolean,
    Signed,
    Unsigned,
    Float,
    Decimal {
        scale: usize,
    },
    Date,
    /// A time of day.
    Time(TimeUnit),
    Timestamp {
        unit: TimeUnit,
        is_utc: bool,
    },
    Interval,
    Uuid,
    Text,
    Binary,
}

impl Meaning {
    /// By the logical type, or else by the older converted type, or else by the physical type.
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType::*;
        match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            (Some(LogicalType::Timestamp(of)), ..) => {
                Self::Timestamp { unit: of.unit, is_utc: of.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Time(of)), ..) => Self::Time(of.unit),
            (Some(LogicalType::Float16), ..) => Self::Float,
            (Some(LogicalType::Uuid), ..) => Self::Uuid,
            // This type has only nulls.
            (Some(LogicalType::Unknown), ..) | (_, UTF8 | ENUM | JSON, _) => Self::Text,
            (_, DECIMAL, _) if column.type_scale() as usize <= MAX_DECIMAL => {
                Self::Decimal { scale: column.type_scale() as usize }
            }
            (_, DATE, _) => Self::Date,
            (_, TIME_MILLIS, _) => Self::Time(TimeUnit::MILLIS),
            (_, TIME_MICROS, _) => Self::Time(TimeUnit::MICROS),
            (_, TIMESTAMP_MILLIS, _) => Self::Timestamp { unit: TimeUnit::MILLIS, is_utc: true },
            (_, TIMESTAMP_MICROS, _) => Self::Timestamp { unit: TimeUnit::MICROS, is_utc: true },
            (_, UINT_8 | UINT_16 | UINT_32 | UINT_64, _) => Self::Unsigned,
            (_, INTERVAL, _) => Self::Interval,
            (.., Type::BOOLEAN) => Self::Boolean,
            (.., Type::INT32 | Type::INT64) => Self::Signed,
            (.., Type::INT96) => Self::Timestamp { unit: TimeUnit::NANOS, is_utc: true },
            (.., Type::FLOAT | Type::DOUBLE) => Self::Float,
            (.., Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY) => Self::Binary,
        }
    }

    /// The type that Data 360 is reported to give such a column.
    pub fn field_type(self) -> FieldType {
        match self {
            Self::Boolean => FieldType::Boolean,
            Self::Signed | Self::Unsigned | Self::Float | Self::Decimal { .. } => FieldType::Number,
            Self::Date => FieldType::Date,
            Self::Timestamp { .. } => FieldType::Datetime,
            Self::Time(_) | Self::Interval | Self::Uuid | Self::Text | Self::Binary => FieldType::Text,
        }
    }
}

/// A physical value.
pub trait Spell {
    /// Writes its text, unquoted.
    fn spell(&self, meaning: Meaning, out: &mut Buffer);
}

impl Spell for bool {
    #[inline]
    fn spell(&self, _: Meaning, out: &mut Buffer) {
        out.push(if *self { b"true" } else { b"false" });
    }
}

impl Spell for i32 {
    #[inline]
    fn spell(&self, meaning: Meaning, out: &mut Buffer) {
        let wide = if matches!(meaning, Meaning::Unsigned) { self.cast_unsigned().into() } else { i64::from(*self) };
        wide.spell(meaning, out);
    }
}

impl Spell for i64 {
    #[inline]
    fn spell(&self, meaning: Meaning, out: &mut Buffer) {
        match meaning {
            Meaning::Unsigned => integer(self.cast_unsigned(), out),
            Meaning::Decimal { scale } => decimal(itoa::Buffer::new().format(*self), scale, out),
            Meaning::Date => date(*self, out),
            Meaning::Time(unit) => {
                let (seconds, nanos) = split_seconds(*self, unit);
                time(seconds, nanos, out);
            }
            Meaning::Timestamp { unit, is_utc } => {
                let (seconds, nanos) = split_seconds(*self, unit);
                timestamp(seconds, nanos, is_utc, out);
            }
            _ => integer(*self, out),
        }
    }
}

/// The timestamp of Spark, Hive and Impala: nanoseconds of the day, then a Julian day.
impl Spell for Int96 {
    #[inline]
    fn spell(&self, _: Meaning, out: &mut Buffer) {
        const JULIAN_DAY_OF_1970: i64 = 2_440_588;
        let [low, high, day] = [0, 1, 2].map(|word| self.data()[word]);
        let (seconds, nanos) = split_seconds(i64::from(high) << 32 | i64::from(low), TimeUnit::NANOS);
        timestamp((i64::from(day.cast_signed()) - JULIAN_DAY_OF_1970) * DAY_SECONDS + seconds, nanos, true, out);
    }
}

impl Spell for f32 {
    #[inline]
    fn spell(&self, _: Meaning, out: &mut Buffer) {
        float(*self, out);
    }
}

impl Spell for f64 {
    #[inline]
    fn spell(&self, _: Meaning, out: &mut Buffer) {
        float(*self, out);
    }
}

impl Spell for ByteArray {
    #[inline]
    fn spell(&self, meaning: Meaning, out: &mut Buffer) {
        if matches!(meaning, Meaning::Text) { out.push(self.data()) } else { bytes(self.data(), meaning, out) }
    }
}

impl Spell for FixedLenByteArray {
    #[inline]
    fn spell(&self, meaning: Meaning, out: &mut Buffer) {
        bytes(self.data(), meaning, out);
    }
}

fn bytes(value: &[u8], meaning: Meaning, out: &mut Buffer) {
    match (meaning, value.len()) {
        (Meaning::Decimal { scale }, 1..=16) => {
            let sign = i128::from(value[0].cast_signed() >> 7);
            let unscaled = value.iter().fold(sign, |so_far, &byte| so_far << 8 | i128::from(byte));
            match i64::try_from(unscaled) {
                Ok(unscaled) => unscaled.spell(meaning, out),
                Err(_) => decimal(itoa::Buffer::new().format(unscaled), scale, out),
            }
        }
        (Meaning::Decimal { scale }, ..=MAX_DECIMAL) => {
            decimal(&BigInt::from_signed_bytes_be(value).to_string(), scale, out);
        }
        (Meaning::Float, 2) => float(f16::from_le_bytes([value[0], value[1]]).to_f32(), out),
        (Meaning::Uuid, 16) => {
            hexadecimal(&value[..4], out);
            for group in [4..6, 6..8, 8..10, 10..16] {
                out.push(b"-");
                hexadecimal(&value[group], out);
            }
        }
        (Meaning::Interval, 12) => {
            let [months, days, millis] = [0, 1, 2].map(|part| u32::from_le_bytes(value.as_chunks().0[part]));
            out.push(format!("P{months}M{days}DT{}.{:03}S", millis / 1000, millis % 1000).as_bytes());
        }
        // Older writers do not mark their strings as text.
        (Meaning::Binary, _) if simdutf8::basic::from_utf8(value).is_ok() => out.push(value),
        _ => {
            out.push(b"0x");
            hexadecimal(value, out);
        }
    }
}

fn hexadecimal(bytes: &[u8], out: &mut Buffer) {
    for byte in bytes {
        out.push(&[byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
    }
}

#[inline]
fn integer(value: impl itoa::Integer, out: &mut Buffer) {
    out.push(itoa::Buffer::new().format(value).as_bytes());
}

/// The integer `unscaled` with its point moved `scale` places to the left.
#[inline]
fn decimal(unscaled: &str, scale: usize, out: &mut Buffer) {
    let (sign, digits) = unscaled.as_bytes().split_at(usize::from(unscaled.starts_with('-')));
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(scale));
    out.push(sign);
    out.push(if whole.is_empty() { b"0" } else { whole });
    if scale > 0 {
        out.push(b".");
        (fraction.len()..scale).for_each(|_| out.push(b"0"));
        out.push(fraction);
    }
}

/// The fewest digits that read back as the same float, with no exponent where a Number could hold it.
#[inline]
fn float(value: impl zmij::Float + Into<f64> + ToString + Copy, out: &mut Buffer) {
    let (wide, mut digits) = (value.into(), zmij::Buffer::new());
    let shortest = digits.format(value);
    match wide.abs() {
        f64::INFINITY => out.push(if wide < 0.0 { b"-Infinity" } else { b"Infinity" }),
        1e-18..1e-4 | 1e9..1e20 if shortest.contains('e') => out.push(value.to_string().as_bytes()),
        _ => out.push(shortest.strip_suffix(".0").unwrap_or(shortest).as_bytes()),
    }
}

/// Whole seconds, and the nanoseconds after them.
#[inline]
fn split_seconds(ticks: i64, unit: TimeUnit) -> (i64, u32) {
    // Each arm divides by a constant, which is many times quicker.
    #[inline(always)]
    fn split<const PER_SECOND: i64>(ticks: i64) -> (i64, u32) {
        (ticks.div_euclid(PER_SECOND), (ticks.rem_euclid(PER_SECOND) * (SECOND_NANOS / PER_SECOND)) as u32)
    }
    match unit {
        TimeUnit::MILLIS => split::<1_000>(ticks),
        TimeUnit::MICROS => split::<1_000_000>(ticks),
        TimeUnit::NANOS => split::<SECOND_NANOS>(ticks),
    }
}

/// The last two digits of a number.
#[inline(always)]
fn pair(number: u32) -> [u8; 2] {
    [b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8]
}

/// ISO 8601. A year outside 1 to 9999 has a sign, and so does not convert.
#[inline]
fn date(days: i64, out: &mut Buffer) {
    let (year, month, day) = Instant::calendar_day(days);
    if (1..=9999).contains(&year) {
        out.push([pair(year as u32 / 100), pair(year as u32)].as_flattened());
    } else {
        out.push(format!("{year:+06}").as_bytes());
    }
    let ([m1, m2], [d1, d2]) = (pair(month), pair(day));
    out.push(&[b'-', m1, m2, b'-', d1, d2]);
}

/// `09:30:00`, with three, six or nine more digits where it has a fraction.
#[inline]
fn time(seconds: i64, nanos: u32, out: &mut Buffer) {
    match seconds.div_euclid(3600) {
        hours @ 0..100 => out.push(&pair(hours as u32)),
        hours => integer(hours, out),
    }
    let of_hour = seconds.rem_euclid(3600) as u32;
    let ([m1, m2], [s1, s2]) = (pair(of_hour / 60), pair(of_hour % 60));
    out.push(&[b':', m1, m2, b':', s1, s2]);
    if nanos > 0 {
        let digits = if nanos.is_multiple_of(1_000_000) {
            3
        } else if nanos.is_multiple_of(1_000) {
            6
        } else {
            9
        };
        out.push(b".");
        // The leading 1 keeps the zeros that follow it.
        out.push(&itoa::Buffer::new().format(SECOND_NANOS as u32 + nanos).as_bytes()[1..=digits]);
    }
}

#[inline]
fn timestamp(seconds: i64, nanos: u32, is_utc: bool, out: &mut Buffer) {
    date(seconds.div_euclid(DAY_SECONDS), out);
    out.push(b"T");
    time(seconds.rem_euclid(DAY_SECONDS), nanos, out);
    if is_utc {
        out.push(b"Z");
    }
}
