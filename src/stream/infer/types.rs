//! Guesses a column's type. A few values that do not fit never turn a column into text: they are the faults to report.

use hashbrown::HashSet;

use super::dates;
use crate::names::{Language, Purpose};
use crate::value::{FieldType, heuristics};

/// A way to read a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Its type.
    pub kind: FieldType,
    /// The pattern of a date or datetime.
    pub format: Option<String>,
}

impl From<FieldType> for Reading {
    fn from(kind: FieldType) -> Self {
        Self { kind, format: None }
    }
}

/// A sampled column.
pub(super) struct Column<'a> {
    name: &'a str,
    purpose: Purpose,
    /// None of them is blank or padded.
    values: Vec<&'a str>,
    /// The language of the file's header.
    language: Language,
}

impl<'a> Column<'a> {
    pub fn new(name: &'a str, values: Vec<&'a str>, language: Language) -> Self {
        Self { name, purpose: Purpose::of(name), values, language }
    }

    /// The likeliest reading.
    #[inline(never)]
    pub fn guess(&self) -> Reading {
        if let Some((reading, _)) = self.as_dates().filter(|&(_, dates)| 2 * dates >= self.values.len()) {
            return reading;
        }
        // As numbers these would load, and be no dates.
        if self.purpose == Purpose::Date && !self.may_be_duration() && self.mostly(heuristics::like_day_serial) {
            return Reading { kind: FieldType::Date, format: Some(FieldType::Date.iso_pattern().into()) };
        }
        Reading::from(if self.mostly(is_boolean) {
            FieldType::Boolean
        } else if self.holds(Purpose::Email, heuristics::like_email) {
            FieldType::Email
        } else if self.mostly(|value| value.starts_with("http") && heuristics::like_url(value)) {
            FieldType::Url
        } else if self.holds_phones() {
            FieldType::Phone
        } else if self.mostly(heuristics::like_amount) && !self.holds_codes() {
            self.numeric_type()
        } else {
            FieldType::Text
        })
    }

    /// For a column that is read as text, the number, date or flag reading that its name or its values speak for.
    pub fn other_reading(&self) -> Option<Reading> {
        let guess = self.guess();
        if guess.kind != FieldType::Text {
            return Some(guess).filter(|guess| !guess.kind.is_text());
        }
        let is_good_share = |fitting: usize, purpose| {
            fitting > 0 && fitting * if self.purpose == purpose { 10 } else { 3 } >= self.values.len()
        };
        if let Some((reading, _)) = self.as_dates().filter(|&(_, dates)| is_good_share(dates, Purpose::Date)) {
            return Some(reading);
        }
        let has_unread_dates = match self.purpose {
            Purpose::Date | Purpose::Modified => self.mostly(dates::like_date),
            Purpose::Unknown => self.mostly(dates::is_plainly_date),
            _ => false,
        };
        if has_unread_dates {
            return Some(
                if self.mostly(|value| value.contains(':')) { FieldType::Datetime } else { FieldType::Date }.into(),
            );
        }
        let (booleans, amounts) = (self.count(is_boolean), self.count(heuristics::like_amount));
        // A column of nothing but Y and N is consistent, and loads as its owner would expect.
        let mixes_flags = booleans + amounts > 0 && self.values.iter().all(|value| heuristics::flag(value).is_some());
        if mixes_flags && !self.purpose.identifies() || booleans > 0 && 3 * booleans >= self.values.len() {
            return Some(FieldType::Boolean.into());
        }
        let says_number = match self.purpose {
            Purpose::Measure => is_good_share(amounts, Purpose::Measure) || self.mostly(has_unit),
            Purpose::Unknown | Purpose::Category | Purpose::Date => {
                is_good_share(amounts, Purpose::Measure) || self.mostly(has_currency_code)
            }
            _ => false,
        };
        (says_number && !self.holds_codes()).then(|| self.numeric_type().into())
    }

    fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        /// A test that none of this many values passes, spread over the column, is not tried on the rest.
        const FIRST: usize = 48;
        let mut spread = self.values.iter().step_by(self.values.len().div_ceil(FIRST).max(1));
        if spread.any(|value| test(value)) { self.values.iter().filter(|value| test(value)).count() } else { 0 }
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.values.is_empty() && 3 * self.count(test) >= 2 * self.values.len()
    }

    /// Whether most values pass `test`, or a third do and the name says `purpose`.
    fn holds(&self, purpose: Purpose, test: impl Fn(&str) -> bool) -> bool {
        let thirds = if self.purpose == purpose { 1 } else { 2 };
        !self.values.is_empty() && 3 * self.count(test) >= thirds * self.values.len()
    }

    /// The best reading as dates, and how many values are dates in some pattern or other.
    fn as_dates(&self) -> Option<(Reading, usize)> {
        /// Eight digits may read as a day by chance, but hardly this many different ones.
        const CONVINCING: usize = 10;
        let (reading, dates) = dates::guess(&self.values, self.language)?;
        let pattern = reading.format.as_deref()?;
        let is_credible = match self.purpose {
            Purpose::Modified => true,
            _ if Purpose::Date.is_mentioned_in(self.name) => true,
            _ if pattern.bytes().all(|byte| byte.is_ascii_alphabetic()) && !pattern.contains("MMM") => {
                self.purpose == Purpose::Unknown
                    && dates == self.values.len()
                    && self.values.iter().collect::<HashSet<_>>().len() >= CONVINCING
            }
            // The sort code `20-11-45` and the version `10.11.12` are no days.
            Purpose::OwnId | Purpose::Id | Purpose::Code | Purpose::Detail => pattern.contains("yyyy"),
            _ => true,
        };
        is_credible.then_some((reading, dates))
    }

    /// Whether the name could as well be that of a count of seconds: `Response Time`.
    fn may_be_duration(&self) -> bool {
        let name = self.name.to_lowercase();
        ["time", "時間", "时间"].iter().any(|word| name.contains(word)) && !name.contains("date")
    }

    fn holds_phones(&self) -> bool {
        let international = |value: &str| value.starts_with('+') && value.len() > 9 && !value.contains('.');
        match self.purpose {
            Purpose::Phone => {
                self.holds(Purpose::Phone, |value| heuristics::like_phone(value) || heuristics::like_exponent_id(value))
            }
            Purpose::Measure => false,
            _ => self.mostly(|value| international(value) && heuristics::like_phone(value)),
        }
    }

    /// Whether the numbers among the values are labels, such as ids, postcodes and sizes, and no quantities.
    fn holds_codes(&self) -> bool {
        /// An integer with this many digits is an id or a timestamp.
        const ID_DIGITS: usize = 11;
        /// So is one with this many, among at least five others of the same length.
        const FIXED_DIGITS: usize = 8;
        if self.purpose.identifies() || self.purpose == Purpose::Detail {
            return true;
        }
        let (numbers, others): (Vec<&str>, Vec<&str>) =
            self.values.iter().partition(|value| heuristics::like_amount(value));
        // Grades and sizes are short numbers among a good many words. A deal's size with a stray word is a quantity.
        let are_classes = self.purpose == Purpose::Category
            && 20 * others.len() >= self.values.len()
            && numbers.iter().all(|number| number.len() <= 4);
        if are_classes || !others.is_empty() && others.iter().all(|value| is_size(value)) {
            return true;
        }
        if Purpose::of_main_noun(self.name) == Purpose::Measure {
            return false;
        }
        let has_fraction = |value: &&&str| value.contains(['.', ',']) && !heuristics::like_exponent_id(value);
        if numbers.iter().filter(has_fraction).count() * 10 > numbers.len() {
            return false;
        }
        if numbers.iter().any(|value| is_digits(value) && heuristics::zero_padded(value)) {
            return true;
        }
        let is_long =
            |value: &&&str| is_digits(value) && value.len() >= ID_DIGITS || heuristics::like_exponent_id(value);
        let is_fixed =
            |value: &&str| is_digits(value) && value.len() >= FIXED_DIGITS && value.len() == numbers[0].len();
        let codes = others.iter().filter(|value| is_code(value) || is_scale_label(value)).count();
        self.purpose != Purpose::Measure
            && (2 * numbers.iter().filter(is_long).count() >= numbers.len().max(1)
                || numbers.len() > 5 && numbers.iter().all(is_fixed)
                || 2 * codes > others.len() && 20 * codes >= self.values.len())
    }

    fn numeric_type(&self) -> FieldType {
        if self.mostly(|value| value.ends_with('%')) {
            FieldType::Percent
        } else if self.mostly(|value| value.contains(heuristics::CURRENCY_SIGNS)) {
            FieldType::Currency
        } else {
            FieldType::Number
        }
    }
}

fn is_boolean(value: &str) -> bool {
    value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false")
}

fn is_digits(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_digit())
}

/// A clothing size: `M`, `XXL`, `3XL`.
fn is_size(value: &str) -> bool {
    let size = value.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(['X', 'x', '-']);
    let is_multiple = size.len() < value.len() && !value.contains(['X', 'x']);
    !is_multiple
        && ["S", "M", "L", "LL", "OS", "One Size", "Small", "Medium", "Large"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(size))
}

/// Digits with capitals or a dash: `12A`, `C536379`, `10-12`.
fn is_code(value: &str) -> bool {
    value.contains(|c: char| c.is_ascii_digit())
        && value.contains(|c: char| c.is_ascii_uppercase() || c == '-')
        && !value.contains(char::is_lowercase)
        && !has_currency_code(value)
}

/// An answer on a scale whose other answers are bare numbers: `4 or more`, `10 - Very likely`, `5+`.
fn is_scale_label(value: &str) -> bool {
    let label = value.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(value.len() - label.len(), 1 | 2) && (label == "+" || label.starts_with(' ') && !has_unit(value))
}

/// What stands before or after the number in `value`, if it is a number with something on one side.
fn affix(value: &str) -> Option<&str> {
    let is_affix = |c: char| c.is_alphabetic() || c == ' ';
    let (after_prefix, before_suffix) = (value.trim_start_matches(is_affix), value.trim_end_matches(is_affix));
    let splits =
        [(&value[..value.len() - after_prefix.len()], after_prefix), (&value[before_suffix.len()..], before_suffix)];
    let (affix, _) = splits.into_iter().find(|(affix, number)| !affix.is_empty() && heuristics::like_amount(number))?;
    Some(affix.trim())
}

/// `12 kg`, `USD 5`.
fn has_unit(value: &str) -> bool {
    affix(value).is_some_and(|unit| unit.chars().count() <= 5)
}

/// `USD 1,200.00`, `12,50 EUR`.
fn has_currency_code(value: &str) -> bool {
    const CODES: [&str; 12] = ["USD", "EUR", "GBP", "JPY", "CNY", "CHF", "CAD", "AUD", "BRL", "MXN", "INR", "SEK"];
    affix(value).is_some_and(|code| CODES.contains(&code))
}
