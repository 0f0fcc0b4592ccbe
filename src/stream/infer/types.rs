//! Guesses a column's type. A few values that do not fit never turn a column into text: they are the faults to report.

use super::dates;
use crate::names::{Purpose, words};
use crate::value::{FieldType, heuristics};

/// How many values each type is first tried on. One that fits none of them is not tried on the rest.
const FIRST: usize = 24;
/// An integer with this many digits is an id or a timestamp, not a quantity.
const ID_DIGITS: usize = 11;

/// The type, and the pattern of a date, for the column `name` that holds `values`, none of them blank.
#[inline(never)]
pub(super) fn guess(name: &str, values: &[&str]) -> (FieldType, Option<String>) {
    let purpose = Purpose::of(name);
    let named = |list: &[&str]| words(name).iter().any(|word| list.contains(&word.as_str()));
    let count = |test: &dyn Fn(&str) -> bool| {
        let spread = values.iter().step_by(values.len().div_ceil(FIRST).max(1));
        if spread.copied().any(test) { values.iter().filter(|value| test(value)).count() } else { 0 }
    };
    let mostly = |test: &dyn Fn(&str) -> bool| !values.is_empty() && 3 * count(test) >= 2 * values.len();
    let digits = |value: &str| value.bytes().all(|byte| byte.is_ascii_digit());

    // Eight digits may read as a day by chance, so only a name that speaks of dates makes them one.
    let compact_dates = named(&["date", "day", "dt", "dob", "time", "timestamp", "at", "on"]);
    if (compact_dates || !mostly(&digits))
        && let Some((kind, pattern)) = dates::guess(values)
    {
        return (kind, Some(pattern));
    }
    // As numbers these would load, and be no dates.
    if named(&["date", "dob"]) && mostly(&heuristics::like_day_serial) {
        return (FieldType::Date, Some("yyyy-MM-dd".into()));
    }
    let kind = if mostly(&|value| value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false")) {
        FieldType::Boolean
    } else if mostly(&heuristics::like_email) {
        FieldType::Email
    } else if mostly(&|value| value.starts_with("http") && heuristics::like_url(value)) {
        FieldType::Url
    } else if purpose == Purpose::Detail
        && named(&["phone", "mobile", "fax", "tel", "telephone"])
        && mostly(&heuristics::like_phone)
    {
        FieldType::Phone
    } else if purpose.identifies() || purpose == Purpose::Detail || !mostly(&heuristics::like_amount) {
        FieldType::Text
    } else {
        let has_fractions =
            count(&|value| value.contains(['.', ',']) && !heuristics::like_exponent_id(value)) * 10 > values.len();
        let padded = values.iter().any(|value| digits(value) && heuristics::zero_padded(value));
        let long = count(&|value| digits(value) && value.len() >= ID_DIGITS || heuristics::like_exponent_id(value));
        match () {
            () if !has_fractions && purpose != Purpose::Measure && (padded || 2 * long >= values.len()) => {
                FieldType::Text
            }
            () if mostly(&|value| value.ends_with('%')) => FieldType::Percent,
            () if mostly(&|value| value.contains(heuristics::CURRENCY_SIGNS)) => FieldType::Currency,
            () => FieldType::Number,
        }
    };
    (kind, None)
}
