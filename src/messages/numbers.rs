//! The sentences of [`rules::numbers`](crate::rules::numbers).

use super::{CauseFacts, Help};
use crate::rules::numbers::{NumberArgs, NumberRule};
use crate::words::quoted;

pub(super) fn help(rule: NumberRule) -> Help {
    match rule {
        NumberRule::AmbiguousNumber => Help {
            title: "Number could mean two things",
            what: "A value such as 1.200 loads as 1.2, but other values of the file use decimal commas, so it may mean \
                   1200. Likewise 1,200 among decimal points, which does not load at all.",
            fix: "Find out which is meant, and write every number with a decimal point and no grouping.",
        },
    }
}

pub(super) fn sentence(args: &NumberArgs) -> String {
    let NumberArgs::AmbiguousNumber { value, as_fraction, as_thousands, decimal_mark, evidence } = *args;
    let (value, evidence) = (quoted(value), quoted(evidence));
    match decimal_mark {
        ',' => format!(
            "{value} is read as {as_fraction}, but may mean {as_thousands}: the file has decimal commas, as in {evidence}."
        ),
        _ => format!(
            "{value} could mean {as_fraction}, but probably means {as_thousands}: the file has decimal points, as in \
             {evidence}."
        ),
    }
}

pub(super) fn cause(rule: NumberRule, facts: &CauseFacts) -> String {
    match rule {
        NumberRule::AmbiguousNumber => format!("{} could be either thousands or decimals", facts.with_example("value")),
    }
}
