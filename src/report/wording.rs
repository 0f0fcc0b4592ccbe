//! Puts each finding into a plain sentence.

use super::Finding;
use super::Report;
use super::notices::day;
use crate::check::{Blank, Collision, Decided, Fault, Rule, Tally, Why};
use crate::evidence::Evidence;
use crate::read::{Mark, QuoteFault, problem_file};
use crate::stream::{Connector, Duplicates};
use crate::value::{ConvertError, DateError, FieldType, Value, heuristics};
use crate::words::{count, number, quoted};

impl Report<'_> {
    fn finding(&self, rule: Rule, field: Option<usize>, value: &str, message: String, evidence: Evidence) -> Finding {
        let (severity, name) =
            (self.checked.plan().effect(rule).0, field.map(|field| self.checked.plan().fields[field].name.clone()));
        Finding {
            rule,
            severity,
            value: field.map(|_| value.to_owned()),
            field: name,
            message,
            fix: rule.info().fix,
            evidence,
        }
    }

    /// A finding of the judge.
    pub(super) fn word_fault(&self, fault: Fault) -> Finding {
        let field = fault.field.map(|field| &self.checked.plan().fields[field]);
        let value = quoted(fault.value);
        let pattern = match field {
            Some(field) if field.utc_only => "ISO 8601 in UTC, ending in Z, which is all that the bulk API takes",
            _ => field.and_then(|field| field.format.as_deref()).unwrap_or("ISO 8601"),
        };
        let loads_as =
            |read: Value| if let Value::Date(at) | Value::Datetime(at) = read { day(at) } else { read.to_string() };
        let message = match fault.why {
            Why::OnlySpaces => {
                "The line holds only white space, so it is a row with one value and not an empty line.".into()
            }
            Why::FieldCount { found, expected } => {
                format!("The row has {}, and the header has {}.", count(found as u64, "value"), number(expected as u64))
            }
            Why::RunsOn => {
                "Read together with the lines after it, the row would have the wrong number of values.".into()
            }
            Why::Unmended => format!(
                "The row was malformed. Once each value stands under its header, clear its {} cell.",
                problem_file::RAW_LINE
            ),
            Why::Quote(quote) => {
                let what = if quote.fault == QuoteFault::TextFollows {
                    "closes before the value ends"
                } else {
                    "does not close on that line"
                };
                format!("The quote that opens value {} on line {} {what}.", quote.cell + 1, number(quote.line))
            }
            Why::Marked(Mark::StrayQuote) => format!("{value} has a quote inside it, and is not in quotes itself."),
            Why::Marked(Mark::LineBreak) => format!("{value} holds a line break."),
            Why::Marked(Mark::Undecoded) => {
                format!("{value} holds bytes that are not UTF-8, shown as � and their number.")
            }
            Why::Unconverted(_)
                if field.is_some_and(|field| field.converter.check(fault.value.trim()).is_ok())
                    && heuristics::padded(fault.value) =>
            {
                format!("{value} does not convert because of its white space.")
            }
            Why::Unconverted(ConvertError::Date(_)) if heuristics::like_day_serial(fault.value) => {
                format!(
                    "{value} does not fit the pattern {pattern}. It looks like a spreadsheet's day number: format the column as dates and save again."
                )
            }
            Why::Unconverted(ConvertError::Date(DateError::Mismatch)) => {
                format!("{value} does not fit the pattern {pattern}.")
            }
            Why::Unconverted(error @ ConvertError::Date(_)) => format!("{value} {error}, read as {pattern}."),
            Why::Unconverted(error) => format!("{value} {error}."),
            Why::Formula(failure) => failure.to_string(),
            Why::Misfit(error) => format!("The formula gives {value}, which {error}."),
            Why::NullKey(blank) => {
                let what = match blank {
                    Blank::Empty => "The key is empty.",
                    Blank::Spaces => "The key is only white space.",
                    Blank::Failed => "The key is null, since it could not be worked out.",
                    Blank::Result => "The key's formula gives null.",
                };
                format!(
                    "{what}{}",
                    if self.checked.plan().enforces_key() {
                        ""
                    } else {
                        " The row loads, since direct access enforces no key."
                    }
                )
            }
            Why::NullRequired(_) if fault.field == self.checked.plan().event_time => "The event time is null.".into(),
            Why::NullRequired(_) => "The field is required, and it is null.".into(),
            Why::PartialKey => format!("The key {value} was joined from a blank part."),
            Why::PlaceholderKey => {
                format!("{value} is a placeholder. It passes as a key, shared by every row that has it.")
            }
            Why::ExponentId => format!("{value} looks like a long id whose last digits a spreadsheet destroyed."),
            Why::Padded => format!("{value} has spaces around it."),
            Why::LostZeros => format!("{value} loses its leading zeros as a number."),
            Why::OffPattern(read) => {
                let caveat = "though one live load of such dates failed whole";
                format!("{value} misses the pattern {pattern}. It may load as {}, {caveat}.", loads_as(read))
            }
            Why::OddYear(read) => format!("{value} loads as {}.", loads_as(read)),
            Why::OddContact(kind) if fault.value.is_empty() => format!("The {} is missing.", contact(kind)),
            Why::OddContact(kind) => format!("{value} is not a well-formed {}.", contact(kind)),
        };
        self.finding(fault.why.rule(), fault.field, fault.value, message, fault.why.evidence(self.checked.plan()))
    }

    /// A finding that took other rows to make.
    pub(super) fn word_in_context(&self, row: u32, tally: &Tally, text: &str) -> Finding {
        let value = quoted(text);
        let mut evidence = tally.evidence;
        let message = match (tally.rule, self.checked.collisions().of(row)) {
            (Rule::DuplicateKey | Rule::ContestedKey, Some((group, _))) => {
                if group.has_survivor()
                    && tally.rule == Rule::DuplicateKey
                    && self.checked.stream().connector != Connector::Accelerated
                {
                    evidence = Evidence::Reported;
                }
                self.word_collision(row, group, &value)
            }
            (Rule::AmbiguousKey, _) => format!("Another row gets the key {value} from different parts."),
            (Rule::NearDuplicateKey, _) => {
                let other = self
                    .checked
                    .collisions()
                    .near(row)
                    .map_or("another row".into(), |other| self.checked.batch().name_row(other));
                format!("{value} differs from the key of {other} only in case or padding.")
            }
            (Rule::TotalRow, _) => "The row looks like a total or a report's footer, not like data.".into(),
            (Rule::StaleUpdate, _) => {
                format!("{value} is no newer than the stored row's Record Modified, so the row is ignored.")
            }
            (Rule::UndatedUpdate, _) => {
                "This row or the stored one has no Record Modified, so Rowcall assumes that it overwrites.".into()
            }
            (Rule::SecondEventRow, _) => {
                format!("The key is stored with an event on another UTC day than {value}, so this adds a second row.")
            }
            _ => format!("{value} is written unlike the rest of its column."),
        };
        self.finding(tally.rule, tally.field, text, message, evidence)
    }

    fn word_collision(&self, row: u32, group: &Collision, key: &str) -> String {
        let members = self.checked.collisions().members(group);
        let agreement = if group.identical.get() == Some(true) { "identical" } else { "conflicting" };
        let shared = format!("{} {agreement} rows have the key {key}.", number(members.len() as u64));
        let reason = match group.decided {
            Decided::AllLoad => return shared + " All load, since direct access enforces no key.",
            Decided::NoneSurvives => return shared + " Rowcall assumes that none of them survives.",
            Decided::ByRecordModified => "it has the newest Record Modified",
            Decided::AlreadyReady => "the others come from a problem file",
            Decided::ByOrder if self.checked.stream().assume.duplicates == Duplicates::KeepFirst => "it comes first",
            Decided::ByOrder => "it comes last",
        };
        let survivor = if members[0] == row { "this one".into() } else { self.checked.batch().name_row(members[0]) };
        format!("{shared} Rowcall assumes that {survivor} survives, as {reason}.")
    }
}

fn contact(kind: FieldType) -> &'static str {
    match kind {
        FieldType::Email => "email",
        FieldType::Phone => "phone number",
        _ => "URL",
    }
}
