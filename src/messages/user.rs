//! The sentences of [`rules::user`](crate::rules::user).

use super::{CauseFacts, Help, plural};
use crate::rules::user::{Expected, UserArgs, UserRule};
use crate::words::{count, list, number, quoted};

pub(super) fn help(rule: UserRule) -> Help {
    match rule {
        UserRule::TooFewRows => Help {
            title: "Fewer rows than expected",
            what: "The batch has fewer rows than the stream's limits.minRows. This is the stream's own rule: Data 360 \
                   would take the file.",
            fix: "Check that the export ran to its end, and had no filter on.",
        },
        UserRule::UnexpectedValue => Help {
            title: "Value that the stream does not expect",
            what: "A value breaks its field's expect. This is the stream's own rule: Data 360 would load the value.",
            fix: "Correct the value, or change the rule if the value is right.",
        },
        UserRule::FailedCheck => Help {
            title: "Row fails one of the stream's checks",
            what: "One of the stream's checks gives false or an error for the row. This is the stream's own rule: Data \
                   360 would load the row.",
            fix: "Correct the row, or change the check if the row is right.",
        },
    }
}

pub(super) fn sentence(args: &UserArgs) -> String {
    match *args {
        UserArgs::TooFewRows { rows, least } => {
            format!("The stream expects at least {}, and this load has {}.", count(least, "row"), number(rows))
        }
        UserArgs::UnexpectedValue { value, expected } => {
            let value = quoted(value);
            match expected {
                Expected::Filled(_) => "The value is empty, and the stream expects one in every row.".into(),
                Expected::OneOf(values) => {
                    format!(
                        "{value} is not among the expected values: {}.",
                        list(values.iter().map(|value| quoted(value)))
                    )
                }
                Expected::Pattern(pattern) => {
                    format!("{value} does not match the expected pattern {}.", quoted(pattern))
                }
                Expected::Min(least) => format!("{value} is below the least that is expected: {least}."),
                Expected::Max(most) => format!("{value} is above the most that is expected: {most}."),
            }
        }
        UserArgs::FailedCheck { check, error: None } => format!("The row fails the check {}.", quoted(check)),
        UserArgs::FailedCheck { check, error: Some(error) } => {
            format!("The check {} cannot be worked out. {error}", quoted(check))
        }
    }
}

pub(super) fn cause(rule: UserRule, facts: &CauseFacts) -> Option<String> {
    let (n, rows, values) = (facts.count, facts.rows(), facts.with_example("value"));
    let checks = list(facts.subjects.iter().map(|name| quoted(name)));
    Some(match rule {
        UserRule::TooFewRows => return None,
        UserRule::UnexpectedValue if facts.example.is_none() => {
            plural!(
                n,
                "{rows} is empty where the stream expects a value",
                "{rows} are empty where the stream expects a value"
            )
        }
        UserRule::UnexpectedValue => {
            plural!(n, "{values} is not what the stream expects", "{values} are not what the stream expects")
        }
        UserRule::FailedCheck if facts.subjects.len() > 1 => {
            plural!(n, "{rows} fails the checks {checks}", "{rows} fail one or more of the checks {checks}")
        }
        UserRule::FailedCheck => plural!(n, "{rows} fails the check {checks}", "{rows} fail the check {checks}"),
    })
}
