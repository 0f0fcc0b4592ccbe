//! How fit a column is to be a key, or part of one, however unique it happens to be. The key guess and the key finder
//! both rank by it.

use crate::names::{Purpose, is_cjk, names_subject, words};
use crate::value::FieldType;

/// In fewer rows than this, many a column is unique by chance.
pub(crate) const FEW_ROWS: u64 = 20;

/// What a column holds, from the fittest for a key to the least fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyRank {
    /// Named as the row's own id: `id`.
    OwnId,
    /// Named as an id of what the file is about: `order_id` in `orders.csv`.
    SubjectId,
    /// Named as an id or a code, and the first column.
    LeadingId,
    /// Named as an id of something.
    Id,
    /// Named as a code or serial number.
    Code,
    /// Values that look like codes or addresses, under a name that says nothing.
    Token,
    /// Names or links of people, companies or things.
    Name,
    /// Days or times.
    Time,
    /// Postcodes, phone numbers and other details that rows may share.
    Detail,
    /// One of a few classes.
    Category,
    /// Whole numbers, which may be counts.
    Integer,
    /// A status.
    Status,
    /// True or false.
    Flag,
    /// Amounts.
    Amount,
    /// Free text.
    Prose,
    /// When the row last changed.
    Modified,
}

impl KeyRank {
    /// The rank of the column `name`, which is at `place` in the stream or file called `subject`.
    pub(crate) fn of(name: &str, kind: FieldType, place: usize, subject: &str, values: &ValueShapes) -> Self {
        const PROSE_BYTES: usize = 40;
        match (Purpose::of(name), kind) {
            (Purpose::Modified, _) => Self::Modified,
            (_, FieldType::Boolean) => Self::Flag,
            (_, FieldType::Date | FieldType::Datetime) => Self::Time,
            (_, FieldType::Currency | FieldType::Percent) => Self::Amount,
            // `Sales Order` mentions a measure and is none.
            (Purpose::Measure, _) if Purpose::of_main_noun(name) == Purpose::Measure => Self::Amount,
            (Purpose::Measure, FieldType::Number) if !values.are_serial() => Self::Amount,
            (Purpose::OwnId, _) => Self::OwnId,
            (Purpose::Id | Purpose::Code, _) if names_subject(name, subject) => Self::SubjectId,
            (Purpose::Id | Purpose::Code, _) if place == 0 => Self::LeadingId,
            (Purpose::Id, _) => Self::Id,
            (Purpose::Code, _) => Self::Code,
            (_, FieldType::Email) => Self::Token,
            (_, FieldType::Number) if values.with_fraction > 0 => Self::Amount,
            (Purpose::Prose, _) => Self::Prose,
            (Purpose::Status, _) => Self::Status,
            (Purpose::Category, _) => Self::Category,
            (Purpose::Date, _) => Self::Time,
            (Purpose::Phone | Purpose::Detail, _) | (_, FieldType::Phone) => Self::Detail,
            (_, FieldType::Number) if is_row_number(name) => Self::Detail,
            (_, FieldType::Number) if place == 0 || values.are_serial() => Self::Token,
            (_, FieldType::Number) => Self::Integer,
            (_, FieldType::Url) => Self::Name,
            _ if values.filled > 0 && 10 * values.like_codes >= 9 * values.filled => Self::Token,
            // A column of codes in capitals, such as `USD`, is a key only where it comes first.
            _ if place == 0 && values.filled > 0 && values.capitals == values.filled => Self::Token,
            _ if values.bytes > PROSE_BYTES * values.filled => Self::Prose,
            _ => Self::Name,
        }
    }

    /// Whether its name says that it identifies something.
    pub(crate) fn is_named_id(self) -> bool {
        self <= Self::Code
    }

    /// Whether, as a key by itself, it is likely to be unique only by chance.
    pub(crate) fn is_weak(self) -> bool {
        self > Self::Token
    }

    /// Whether a row is likely to keep its value from one load to the next.
    pub(crate) fn is_steady(self) -> bool {
        self <= Self::Integer
    }
}

/// Whether a column numbers the rows of one export, so that the next gives them other numbers.
fn is_row_number(name: &str) -> bool {
    const WORDS: [&str; 5] = ["index", "row", "rownum", "column", "unnamed"];
    words(name).iter().all(|word| WORDS.contains(&word.as_str()) || word.parse::<u32>().is_ok())
}

/// What some values of a column look like.
#[derive(Default)]
pub(crate) struct ValueShapes {
    filled: usize,
    bytes: usize,
    with_fraction: usize,
    like_codes: usize,
    capitals: usize,
    last_integer: Option<u64>,
    /// How many values are one more or less than the one before.
    steps: usize,
}

impl ValueShapes {
    /// Whether they count up or down from a high start, as ticket numbers do and ranks do not.
    fn are_serial(&self) -> bool {
        self.steps >= 4 && 2 * self.steps > self.filled && self.bytes >= 4 * self.filled
    }

    pub fn add(&mut self, value: &str) {
        const LONGEST_CODE: usize = 64;
        let value = value.trim();
        if value.is_empty() {
            return;
        }
        let is_one_word = value.len() <= LONGEST_CODE && !value.contains(|c| c == ' ' || is_cjk(c));
        let is_clock_time = value.contains(':') && !value.contains(char::is_alphabetic);
        let has_code_mark = value.contains(|c: char| c.is_ascii_digit() || c == '_');
        let (before, integer) = (self.last_integer, value.parse().ok());
        self.steps += usize::from(before.zip(integer).is_some_and(|(before, integer)| before.abs_diff(integer) == 1));
        self.last_integer = integer;
        self.filled += 1;
        self.bytes += value.len();
        self.with_fraction += usize::from(value.contains(['.', ',']));
        self.like_codes += usize::from(is_one_word && has_code_mark && !is_clock_time);
        self.capitals += usize::from(value.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()));
    }
}
