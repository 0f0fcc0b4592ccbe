//! Why a formula gives no result for a row.

use std::fmt;

use super::limits;
use super::regex::RegexError;
use crate::value::{DateError, NumberError, PatternError, Value};

pub(super) type Outcome<'a, T = Value<'a>> = Result<T, Failure<'a>>;

/// A formula's failure on one row. It prints as a sentence that names the function and the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure<'a> {
    /// The function's name or the operator's symbol.
    pub(super) origin: &'static str,
    pub(super) value: Value<'a>,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Number(NumberError),
    Date(DateError),
    /// What is wrong with the value, as a clause that follows it.
    Value(&'static str),
    DivisionByZero,
    NumberOverflow,
    DateOverflow,
    Pattern(PatternError),
    Regex(RegexError),
    Unit,
    TextLimit,
    RowTextLimit,
    StepLimit,
}

impl Cause {
    /// The failure of the function or operator `origin` on `value`.
    pub fn of<'a>(self, origin: &'static str, value: Value<'a>) -> Failure<'a> {
        Failure { origin, value, cause: self }
    }
}

impl Failure<'_> {
    /// Whether Rowcall could not work the result out, which says nothing about what Data 360 would do with the row.
    pub fn is_limit(&self) -> bool {
        matches!(
            self.cause,
            Cause::Pattern(PatternError::TooLong | PatternError::UnsupportedLetter(_))
                | Cause::Regex(RegexError::Unsupported(_))
                | Cause::Unit
                | Cause::TextLimit
                | Cause::RowTextLimit
                | Cause::StepLimit
        )
    }

    /// The name of the function, or the symbol of the operator, that failed.
    pub fn origin(&self) -> &'static str {
        self.origin
    }
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_operator = !self.origin.starts_with(|c: char| c.is_ascii_alphabetic());
        let origin = format_args!("{}{}", if is_operator { "The operator " } else { "" }, self.origin);
        let (name, value) = (self.origin, Quoted(self.value));
        match self.cause {
            Cause::Number(why) => write!(f, "{origin} fails: {value} {why}."),
            Cause::Date(why) => write!(f, "{origin} fails: {value} {why}."),
            Cause::Value(why) => write!(f, "{origin} fails: {value} {why}."),
            Cause::DivisionByZero => write!(f, "{origin} fails: {value} cannot be divided by zero."),
            Cause::NumberOverflow => {
                write!(f, "{origin} fails on {value}: the result has more than 20 digits before the point.")
            }
            Cause::DateOverflow => write!(f, "{origin} fails on {value}: the result is outside the years 1 to 9999."),
            Cause::Pattern(why) => write!(f, "{origin} cannot use {value}. {why}"),
            Cause::Regex(RegexError::Invalid(why)) => write!(f, "{origin} cannot use the regex {value}: {why}."),
            Cause::Regex(RegexError::Unsupported(what)) => {
                write!(f, "Rowcall cannot preview {name} with the regex {value}: it has {what}.")
            }
            Cause::Unit => write!(f, "Rowcall cannot preview {name} with the unit {value}. It knows yyyy m d h n s."),
            Cause::TextLimit => {
                write!(f, "Rowcall cannot preview {name} here: its result is over {} bytes.", limits::TEXT)
            }
            Cause::RowTextLimit => {
                let limit = limits::TEXT_PER_ROW;
                write!(f, "Rowcall cannot preview {name} here: the formula builds over {limit} bytes for one row.")
            }
            Cause::StepLimit => {
                write!(f, "Rowcall cannot preview {name} on {value}: the regex takes too many steps for that text.")
            }
        }
    }
}

impl std::error::Error for Failure<'_> {}

/// A user's text within a message: in quotes, on one line, and cut short if it is long.
pub(super) struct Quoted<T>(pub T);

impl<T: fmt::Display> fmt::Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 60;
        let text = self.0.to_string();
        let mut chars = text.chars();
        f.write_str("“")?;
        for c in chars.by_ref().take(SHOWN) {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }?;
        }
        f.write_str(if chars.next().is_some() { "…”" } else { "”" })
    }
}
