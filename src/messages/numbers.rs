//! The sentences of [`rules::numbers`](crate::rules::numbers).

use super::{CauseFacts, Help};
use crate::rules::numbers::{Clue, NumberArgs, NumberRule};
use crate::words::quoted;

pub(super) fn help(rule: NumberRule) -> Help {
    match rule {
        NumberRule::AmbiguousNumber => Help {
            title: "Number could mean two things",
            what: "A value such as 1.200 loads as 1.2. It may mean 1200 if other values of the file have decimal commas, or \
                   if none has a decimal point and the file looks as if dots group its thousands. Likewise 1,200 among \
                   decimal points, which does not load at all.",
            fix: "Find out which is meant, and write every number with a decimal point and no grouping.",
        },
    }
}

pub(super) fn sentence(args: &NumberArgs) -> String {
    let NumberArgs::AmbiguousNumber { value, as_fraction: fraction, as_thousands: thousands, clue } = *args;
    let value = quoted(value);
    match clue {
        Clue::DecimalComma(other) => format!(
            "{value} is read as {fraction}, but may mean {thousands}: the file writes numbers like {}.",
            quoted(other)
        ),
        Clue::DecimalPoint(other) => format!(
            "{value} could mean {fraction}, but probably means {thousands}: the file has decimal points, as in {}.",
            quoted(other)
        ),
        Clue::Semicolons => format!(
            "{value} is read as {fraction}, but may mean {thousands}: in files with semicolons, dots often group thousands."
        ),
        Clue::Language => format!(
            "{value} is read as {fraction}, but may mean {thousands}: in the headers' language, dots group thousands."
        ),
        Clue::WholeNumbers => format!(
            "{value} is read as {fraction}, but may mean {thousands}: the numbers beside it are whole, and every dot has \
             three digits after it."
        ),
    }
}

pub(super) fn cause(rule: NumberRule, facts: &CauseFacts) -> String {
    match rule {
        NumberRule::AmbiguousNumber => format!("{} could be either thousands or decimals", facts.with_example("value")),
    }
}
