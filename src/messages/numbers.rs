//! The sentences of [`rules::numbers`](crate::rules::numbers).

use super::{CauseFacts, Help};
use crate::rules::numbers::{NumberArgs, NumberRule};
use crate::words::quoted;

pub(super) fn help(rule: NumberRule) -> Help {
    match rule {
        NumberRule::AmbiguousNumber => Help {
            title: "Number could mean two things",
            what: "A value such as 1.200 is read with a decimal point, though other values of the file use decimal \
                   commas.",
            fix: "Write every number with a decimal point and no grouping.",
        },
    }
}

pub(super) fn sentence(args: &NumberArgs) -> String {
    match *args {
        NumberArgs::AmbiguousNumber { value } => format!("{} could mean two different numbers.", quoted(value)),
    }
}

pub(super) fn cause(rule: NumberRule, facts: &CauseFacts) -> String {
    match rule {
        NumberRule::AmbiguousNumber => format!("{} could mean two different numbers", facts.with_example("value")),
    }
}
