//! The sentences of [`rules::values`](crate::rules::values).

use super::{CauseFacts, Help, day_of, plural};
use crate::rules::RootCause;
use crate::rules::values::{ConvertReason, FormulaFault, Unconverted, ValueArgs, ValueRule};
use crate::words::{count, quoted};

const ISO: &str = "yyyy-MM-dd (ISO 8601)";

pub(super) fn help(rule: ValueRule) -> Help {
    match rule {
        ValueRule::BadDate => Help {
            title: "Date cannot be read",
            what: "A date that is not written as the field's pattern says is stored as empty. Rowcall assumes the \
                   same of days and times that do not exist, such as 30 February; 24:00 and zones such as CST are \
                   reported to fail.",
            fix: "Set the field's pattern to the one that the file uses, or correct the value at the source.",
        },
        ValueRule::BadNumber => Help {
            title: "Number cannot be read",
            what: "A number that cannot be read is reported to be stored as empty, and to hold up to 20 digits \
                   before the point and 18 after. Rowcall assumes that a sign, an exponent and spaces around it are \
                   fine, and that thousands separators, decimal commas and currency signs are not.",
            fix: "Write plain digits with a decimal point and any minus sign in front, in the source or with a \
                  formula field. Or make the field text.",
        },
        ValueRule::BadBoolean => Help {
            title: "Neither true nor false",
            what: "Salesforce documents true and false. Rowcall assumes that any letter case passes and that 1, 0, \
                   Y and the like fail.",
            fix: "Turn the flag into true or false with a formula field, or make the field text.",
        },
        ValueRule::FormulaError => Help {
            title: "Formula fails",
            what: "Where a formula fails on a row, or gives a result of the wrong type, its field is reported to be \
                   stored as empty.",
            fix: "Guard the formula with IF, change its return type, or correct the value at the source.",
        },
        ValueRule::PaddedValue => Help {
            title: "Space around a value",
            what: "Rowcall assumes that a space before or after a key, an email or a phone number is stored with it. \
                   Only in a key does it stop a match: identity resolution trims emails and phone numbers.",
            fix: "Strip the spaces at the source or with TRIM.",
        },
        ValueRule::LostZeros => Help {
            title: "Leading zeros are lost",
            what: "A numeric field is reported to keep the number and not its spelling, so 00501 becomes 501.",
            fix: "Make the field text.",
        },
        ValueRule::OffPatternDate => Help {
            title: "Date misses its pattern",
            what: "The value does not fit the field's pattern but reads as ISO 8601, yyyy/M/d or M/d/yyyy. Rowcall \
                   assumes that Data 360 falls back on those, though one live load of such dates is reported to \
                   have failed whole.",
            fix: "Set the field's pattern to the one that the file uses.",
        },
        ValueRule::OddYear => Help {
            title: "Year before 1000",
            what: "Rowcall assumes that yyyy takes a year as it is written, so that 05/01/26 loads as a day in the \
                   year 26.",
            fix: "Use yy in the pattern for two-digit years, or write the year in full.",
        },
        ValueRule::OddEmail => Help {
            title: "Odd email",
            what: "Data 360 is reported not to check an email's form. This one is malformed, so it may not match. \
                   Capitals and brackets are no fault, since identity resolution ignores them.",
            fix: "Correct it at the source.",
        },
        ValueRule::OddPhone => Help {
            title: "Odd phone number",
            what: "Data 360 is reported not to check a phone number's form. This one is malformed, so it may not match.",
            fix: "Correct it at the source, best with its country code.",
        },
        ValueRule::OddUrl => Help {
            title: "Odd URL",
            what: "Data 360 is reported not to check a URL's form. This one is malformed.",
            fix: "Correct it at the source.",
        },
        ValueRule::StrayQuote => Help {
            title: "Quote inside a value",
            what: "A quote inside an unquoted value, as in 5\" disk, is assumed to load as text.",
            fix: "Put the value in quotes, and write the quote inside it twice.",
        },
    }
}

pub(super) fn sentence(args: &ValueArgs) -> String {
    match *args {
        ValueArgs::BadDate { cell } | ValueArgs::BadNumber { cell } | ValueArgs::BadBoolean { cell } => {
            unconverted(cell)
        }
        ValueArgs::FormulaError { fault: FormulaFault::Fails { failure } } => failure.to_string(),
        ValueArgs::FormulaError { fault: FormulaFault::WrongType { result, reason } } => wrong_type(result, reason),
        ValueArgs::PaddedValue { value } => format!("{} has spaces around it.", quoted(value)),
        ValueArgs::LostZeros { value } => format!("{} loses its leading zeros as a number.", quoted(value)),
        ValueArgs::OffPatternDate { value, pattern, loads_as } => format!(
            "{} misses the pattern {}. It may load as {}, though one live load of such dates failed whole.",
            quoted(value),
            pattern.unwrap_or(ISO),
            day_of(loads_as)
        ),
        ValueArgs::OddYear { value, loads_as } => format!("{} loads as {}.", quoted(value), day_of(loads_as)),
        ValueArgs::OddEmail { value } => format!("{} is not a well-formed email.", quoted(value)),
        ValueArgs::OddPhone { value } => format!("{} is not a well-formed phone number.", quoted(value)),
        ValueArgs::OddUrl { value } => format!("{} is not a well-formed URL.", quoted(value)),
        ValueArgs::StrayQuote { value } => {
            format!("{} has a quote inside it, and is not in quotes itself.", quoted(value))
        }
    }
}

fn unconverted(cell: Unconverted) -> String {
    const UTC: &str = "ISO 8601 in UTC, ending in Z, which is all that the Ingestion API takes";
    let (value, pattern) = (quoted(cell.value), if cell.utc_only { UTC } else { cell.pattern.unwrap_or(ISO) });
    let reason = cell.reason();
    let fault = match reason {
        ConvertReason::NullWord => {
            format!("{value} means empty in the source, but Data 360 would try to read it as a value.")
        }
        ConvertReason::WhiteSpace => format!("{value} cannot be read because of the spaces around it."),
        ConvertReason::DaySerial => {
            format!("{value} does not fit the pattern {pattern}. It looks like a spreadsheet's day number.")
        }
        ConvertReason::PatternMismatch => format!("{value} does not fit the pattern {pattern}."),
        ConvertReason::ZeroOffset => format!(
            "{value} is in UTC, but does not end in Z as Salesforce asks. What becomes of it is not published: Rowcall \
             assumes that it fails."
        ),
        ConvertReason::ZoneAbbreviation => {
            format!("{value} names its zone by an abbreviation, which Data 360 is reported not to read.")
        }
        ConvertReason::NoSuchYear => format!("{value} has a year outside 1 to 9999, read as {pattern}."),
        ConvertReason::NoSuchMonth => format!("{value} has a month outside 1 to 12, read as {pattern}."),
        ConvertReason::NoSuchDay => format!("{value} is not a real day, read as {pattern}."),
        ConvertReason::Hour24 => format!("{value} has the hour 24, where a day ends at 23:59, read as {pattern}."),
        ConvertReason::NoSuchTime => format!("{value} is not a real time, read as {pattern}."),
        ConvertReason::WrongWeekday => format!("{value} names the wrong day of the week, read as {pattern}."),
        ConvertReason::NoDigits => format!("{value} is not a number."),
        ConvertReason::NotPlain => format!("{value} is not a plain number."),
        ConvertReason::TooLarge => format!("{value} has more than 20 digits before the point."),
        ConvertReason::NotBoolean => format!("{value} is neither true nor false."),
    };
    match cell.overridden.filter(|_| reason != ConvertReason::NullWord) {
        Some(own) => format!("{fault} Under the Ingestion API, the field's own pattern {own} is overridden."),
        None => fault,
    }
}

fn wrong_type(result: &str, reason: ConvertReason) -> String {
    let value = quoted(result);
    match reason {
        ConvertReason::NullWord => format!("The formula gives {value}, which is a word and not an empty value."),
        ConvertReason::WhiteSpace => format!("The formula gives {value}, which has white space around it."),
        ConvertReason::PatternMismatch
        | ConvertReason::DaySerial
        | ConvertReason::ZeroOffset
        | ConvertReason::ZoneAbbreviation => {
            format!("The formula gives {value}, which does not fit the date pattern.")
        }
        ConvertReason::NoSuchYear => format!("The formula gives {value}, which has a year outside 1 to 9999."),
        ConvertReason::NoSuchMonth => format!("The formula gives {value}, which has a month outside 1 to 12."),
        ConvertReason::NoSuchDay => format!("The formula gives {value}, which is not a real day."),
        ConvertReason::Hour24 => {
            format!("The formula gives {value}, which has the hour 24, where a day ends at 23:59.")
        }
        ConvertReason::NoSuchTime => format!("The formula gives {value}, which is not a real time."),
        ConvertReason::WrongWeekday => format!("The formula gives {value}, which names the wrong day of the week."),
        ConvertReason::NoDigits => format!("The formula gives {value}, which is not a number."),
        ConvertReason::NotPlain => format!("The formula gives {value}, which is not a plain number."),
        ConvertReason::TooLarge => {
            format!("The formula gives {value}, which has more than 20 digits before the point.")
        }
        ConvertReason::NotBoolean => format!("The formula gives {value}, which is neither true nor false."),
    }
}

pub(super) fn cause(rule: ValueRule, facts: &CauseFacts) -> String {
    let (fault, lost) = (fault(rule, facts), count(facts.lost, "row"));
    if facts.lost == 0 { fault } else { format!("{fault}. The value is required, so {lost} would be lost") }
}

fn fault(rule: ValueRule, facts: &CauseFacts) -> String {
    let (n, rows, values, pattern) =
        (facts.count, facts.rows(), facts.with_example("value"), facts.pattern.unwrap_or(ISO));
    match rule {
        ValueRule::BadDate | ValueRule::BadNumber | ValueRule::BadBoolean
            if facts.root_cause == Some(RootCause::NullWord) =>
        {
            plural!(n, "{values} means empty, and cannot be read", "{values} mean empty, and cannot be read")
        }
        ValueRule::BadDate if facts.root_cause == Some(RootCause::ZeroOffset) => {
            plural!(n, "{values} ends in an offset and not in Z", "{values} end in an offset and not in Z")
        }
        ValueRule::BadDate if facts.root_cause == Some(RootCause::ZoneAbbreviation) => plural!(
            n,
            "{values} has a zone abbreviation, and cannot be read",
            "{values} have a zone abbreviation, and cannot be read",
        ),
        ValueRule::BadDate => format!("{values} cannot be read as {pattern}"),
        ValueRule::BadNumber => plural!(n, "{values} is not a plain number", "{values} are not plain numbers"),
        ValueRule::BadBoolean => plural!(n, "{values} is not true or false", "{values} are not true or false"),
        ValueRule::FormulaError => format!("The formula fails on {rows}"),
        ValueRule::PaddedValue => plural!(n, "{values} has spaces around it", "{values} have spaces around them"),
        ValueRule::LostZeros => plural!(n, "{values} loses its leading zeros", "{values} lose their leading zeros"),
        ValueRule::OffPatternDate => plural!(
            n,
            "{values} misses the pattern {pattern}, and may not load",
            "{values} miss the pattern {pattern}, and may not load",
        ),
        ValueRule::OddYear => plural!(n, "{values} falls before the year 1000", "{values} fall before the year 1000"),
        ValueRule::OddEmail => plural!(n, "{values} is not a well-formed email", "{values} are not well-formed emails"),
        ValueRule::OddPhone => {
            plural!(n, "{values} is not a well-formed phone number", "{values} are not well-formed phone numbers")
        }
        ValueRule::OddUrl => plural!(n, "{values} is not a well-formed URL", "{values} are not well-formed URLs"),
        ValueRule::StrayQuote => plural!(n, "{values} has a quote inside it", "{values} have a quote inside them"),
    }
}
