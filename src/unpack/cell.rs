//! A cell of a workbook as text: its value, in the spelling that Data 360 reads, and not the way that it is shown.
//!
//! The exception is a format that pads with zeros, such as `00000`. Those zeros are part of a code.

use std::borrow::Cow;

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};

use super::number_format::NumberFormat;

const DAY_MILLIS: u64 = 86_400_000;

/// The text of a value that has this format.
pub(super) fn text<'a>(value: &'a DataRef, format: &NumberFormat, is_1904: bool) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Bool(flag) => flag.to_string().into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Int(whole) => format.pad(*whole as f64, whole.to_string()).into(),
        DataRef::Float(value) => format.pad(*value, number(*value)).into(),
        DataRef::DateTime(serial) => {
            date_time(serial, format, is_1904).unwrap_or_else(|| number(serial.as_f64())).into()
        }
    }
}

/// A date, a time or both in ISO 8601, with no zone, since a workbook has none. `None` if it is out of range.
fn date_time(serial: &ExcelDateTime, format: &NumberFormat, is_1904: bool) -> Option<String> {
    let after_9999 = if is_1904 { 2_957_004 } else { 2_958_466 };
    let millis = (serial.as_f64() >= 0.0).then(|| (serial.as_f64() * DAY_MILLIS as f64).round() as u64)?;
    let (days, of_day) = (millis / DAY_MILLIS, millis % DAY_MILLIS);
    if serial.is_duration() || days == 0 && format.shows_time && !format.shows_day {
        return Some(time(millis, format));
    }
    if days >= after_9999 || days == 0 && !is_1904 {
        return None;
    }
    let midnight = ExcelDateTime::new(days as f64, ExcelDateTimeType::DateTime, is_1904);
    let (year, month, day, ..) = midnight.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    Some(if format.shows_time || of_day > 0 { format!("{date}T{}", time(of_day, format)) } else { date })
}

fn time(millis: u64, format: &NumberFormat) -> String {
    let (seconds, fraction) = (millis / 1000, millis % 1000);
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if format.shows_millis || fraction > 0 { format!("{time}.{fraction:03}") } else { time }
}

/// A number in plain digits. A spreadsheet keeps 15 of them, so in a fraction any more are binary noise.
fn number(value: f64) -> String {
    // Where digits past the 15th are lost, zeros would be made up. The exponent lets `exponent-id` see the loss.
    if value.abs() >= 2_f64.powi(53) || value.abs() >= 1e15 && value % 10.0 == 0.0 {
        return format!("{value:E}").replace('E', "E+");
    }
    let value = if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) };
    // Adding zero turns −0 into 0.
    (value + 0.0).to_string()
}
