//! Rules that a user would obviously want, going by the names of date fields, and remedies for the user's own rules.

use std::collections::BTreeMap;

use super::{How, Proposal, Subject};
use crate::check::{PlannedField, Rule};
use crate::formula::source_field;
use crate::names::words;
use crate::stream::{Field, Rewrite, RowCheck, Stream};
use crate::value::FieldType;
use crate::words::quoted;

/// The most rules that are suggested at once. Each takes a check to measure.
const MOST_SUGGESTIONS: usize = 6;

/// Parts of a name that say birth.
const BIRTH: [&str; 8] = ["birth", "geburt", "naissance", "nacimiento", "nascimento", "nascita", "生年月日", "出生"];

/// Words for a start, and for the end that follows it. Two names pair up if they differ in only these.
#[rustfmt::skip]
const SPANS: [(&[&str], &[&str]); 7] = [
    (&["start", "started", "starts", "begin", "from"], &["end", "ended", "ends", "finish", "finished", "stop", "to", "until"]),
    (&["created", "opened", "open"], &["closed", "resolved", "modified", "updated"]),
    (&["order", "ordered", "placed"], &["ship", "shipped", "delivery", "delivered"]),
    (&["in", "checkin", "hire", "hired"], &["out", "checkout", "termination", "terminated"]),
    (&["beginn", "von", "ab", "startdatum"], &["ende", "bis", "enddatum"]),
    (&["début", "debut", "inicio", "início", "inizio"], &["fin", "fim", "fine"]),
    (&["開始日", "开始日期"], &["終了日", "结束日期"]),
];

/// Each obvious rule that the stream lacks, as the stream with that rule.
pub fn suggest(stream: &Stream) -> Vec<Proposal> {
    let dates: Vec<(&Field, Vec<String>)> = (stream.fields.iter())
        .filter(|field| field.kind.is_temporal() && field.formula.is_none())
        .map(|field| (field, words(&field.name)))
        .collect();
    let births =
        dates.iter().filter(|(_, words)| is_birth(words)).filter_map(|(field, _)| not_in_future(stream, field));
    let pairs = dates.iter().flat_map(|start| dates.iter().map(move |end| (start, end)));
    let spans = pairs
        .filter(|(start, end)| is_span(&start.1, &end.1))
        .filter_map(|(start, end)| in_order(stream, start.0, end.0));
    births.chain(spans).take(MOST_SUGGESTIONS).collect()
}

fn is_birth(words: &[String]) -> bool {
    words.iter().any(|word| ["dob", "born"].contains(&word.as_str()) || BIRTH.iter().any(|part| word.contains(part)))
}

fn is_span(start: &[String], end: &[String]) -> bool {
    let mut differing = start.iter().zip(end).filter(|(start, end)| start != end);
    let (Some((first, last)), None) = (differing.next(), differing.next()) else { return false };
    start.len() == end.len()
        && SPANS.iter().any(|(starts, ends)| starts.contains(&first.as_str()) && ends.contains(&last.as_str()))
}

fn not_in_future(stream: &Stream, field: &Field) -> Option<Proposal> {
    let mut stream = stream.clone();
    let max = &mut stream.field_mut(&field.name).expect.get_or_insert_default().max;
    max.is_none().then(|| *max = Some("today".into()))?;
    let title = format!("{} should not be in the future", quoted(&field.name));
    Some(Proposal { title, how: How::Rule, paste: None, stream, leads: false })
}

fn in_order(stream: &Stream, start: &Field, end: &Field) -> Option<Proposal> {
    let (from, to) = (source_field(&start.name), source_field(&end.name));
    if stream.checks.iter().any(|check| check.formula.contains(&from) && check.formula.contains(&to)) {
        return None;
    }
    // A day that holds no time is not before a time on that day.
    let from = if (start.kind, end.kind) == (FieldType::Datetime, FieldType::Date) {
        format!("DAYPRECISION({from})")
    } else {
        from
    };
    let (title, mut stream) =
        (format!("{} should not be before {}", quoted(&end.name), quoted(&start.name)), stream.clone());
    stream.checks.push(RowCheck {
        name: format!("{} is not before {}", end.name, start.name),
        formula: format!("{to} >= {from}"),
    });
    Some(Proposal { title, how: How::Rule, paste: None, stream, leads: false })
}

impl Subject<'_> {
    /// Maps the values that differ from exactly one expected value in only case, spaces or punctuation.
    pub(super) fn for_unexpected(&self, field: &PlannedField) -> Option<Proposal> {
        let expect = self.checked.stream().field(&field.name)?.expect.as_ref()?;
        if self.rule != Rule::UnexpectedValue || !field.kind.is_text() {
            return None;
        }
        let bare = |text: &str| {
            // Among digits, a point or a comma means something.
            let marks = if text.contains(|c: char| c.is_ascii_digit()) { "" } else { ".,_'" };
            text.to_lowercase().replace(|c: char| c.is_whitespace() || marks.contains(c), "")
        };
        let respelling = |value: &String| {
            let mut alike = expect.one_of.iter().filter(|expected| bare(expected) == bare(value));
            let expected = alike.next().filter(|&expected| expected != value && alike.next().is_none())?;
            Some((value.clone(), expected.clone()))
        };
        let values: BTreeMap<String, String> = self.values.iter().filter_map(respelling).collect();
        if values.is_empty() { None } else { self.rewrite([Rewrite::map(&field.name, values)]) }
    }
}
