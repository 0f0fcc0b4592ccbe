//! What a value should have been, for a reader who can change the source and not the stream.

use crate::check::{PlannedField, Rule};
use crate::rules::keys::KeyRule;
use crate::rules::user::UserRule;
use crate::rules::values::ValueRule;
use crate::stream::Expect;
use crate::value::{FieldType, Instant};
use crate::words::{list, quoted};

/// `None` where the rule's own advice says it best. `column` is the finding's column, unless it is in a formula field.
pub(super) fn expected(rule: Rule, column: Option<&PlannedField>, expect: Option<&Expect>) -> Option<String> {
    match rule {
        Rule::Key(rule) => of_key(rule).map(String::from),
        Rule::Value(rule) => Some(of_value(rule, column)),
        Rule::User(UserRule::UnexpectedValue) => expect.map(of_expect),
        Rule::User(UserRule::FailedCheck) => Some("Values that pass the check.".into()),
        _ => None,
    }
}

fn of_key(rule: KeyRule) -> Option<&'static str> {
    Some(match rule {
        KeyRule::NullKey | KeyRule::NullRequired | KeyRule::PartialKey => "A value in every row.",
        KeyRule::DuplicateKey | KeyRule::ContestedKey | KeyRule::AmbiguousKey => "One row for each key.",
        KeyRule::PlaceholderKey => "The row's real id.",
        KeyRule::ExponentId => "The id with all its digits, exported as text.",
        KeyRule::FloatId => "The id with no decimal point.",
        KeyRule::NearDuplicateKey => "Each key spelled one way.",
        KeyRule::NoKey | KeyRule::UnstableKey => return None,
    })
}

fn of_value(rule: ValueRule, column: Option<&PlannedField>) -> String {
    match rule {
        ValueRule::BadDate | ValueRule::OffPatternDate | ValueRule::OddYear => return of_date(column),
        ValueRule::BadNumber => "Digits with a decimal point, and no thousands separator or unit, such as 1234.5.",
        ValueRule::BadBoolean => "The word true or false.",
        ValueRule::FormulaError => "Values of the same form as in the rows that load.",
        ValueRule::PaddedValue => "No spaces before or after the value.",
        ValueRule::LostZeros => "A number with no leading zeros. If it is a code, the column should be loaded as text.",
        ValueRule::OddEmail => "An address such as name@example.com.",
        ValueRule::OddPhone => "A phone number of 7 to 15 digits, best with its country code.",
        ValueRule::OddUrl => "An address such as https://example.com.",
        ValueRule::StrayQuote => "The whole value in quotes, with each quote inside it written twice.",
    }
    .into()
}

/// An example in the column's own pattern says more than the pattern's letters do.
fn of_date(column: Option<&PlannedField>) -> String {
    /// 2026-01-31T14:30:00Z, whose day cannot be taken for a month.
    const EXAMPLE_MILLIS: i64 = 1_769_869_800_000;
    let Some(column) = column else { return "A real date, written like the others in its column.".into() };
    let mut example = String::new();
    match column.converter.pattern() {
        Some(pattern) => {
            pattern.format(Instant::from_millis(EXAMPLE_MILLIS), &mut example).expect("a string takes any text")
        }
        None if column.kind == FieldType::Date => example += "2026-01-31",
        None => example += "2026-01-31T14:30:00Z",
    }
    format!("A real date, written like {example}.")
}

fn of_expect(Expect { one_of, filled, pattern, min, max }: &Expect) -> String {
    let sentences = [
        filled.then(|| "A value in every row.".into()),
        (!one_of.is_empty()).then(|| format!("One of {}.", list(one_of.iter().map(|value| quoted(value))))),
        pattern.as_ref().map(|pattern| format!("A value that matches the pattern {pattern}.")),
        min.as_ref().map(|min| format!("At least {min}.")),
        max.as_ref().map(|max| format!("At most {max}.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
