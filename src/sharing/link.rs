//! What a link may hold, and how to tell its sender and its reader what that is.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::for_keeping;
use crate::stream::{Assumptions, Category, Field, RuleSetting, Stream};
use crate::value::FieldType;
use crate::words::{count, number, visible};
use crate::{Error, Result};

/// The most fields in a link. The page lists them all, so a stranger must not be able to make the list endless.
const MAX_FIELDS: usize = 2_000;
/// The longest name of a stream in a link, in characters. It is the page's heading.
const MAX_NAME: usize = 200;

/// A stream as a link carries it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    /// The stream, which is all that the link holds.
    pub stream: Stream,
    /// The same, for people to read.
    pub contents: Contents,
    /// A CSV file with the stream's header and no rows.
    pub template: String,
}

/// Everything in a stream, with characters that cannot be seen spelt out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contents {
    /// Its name.
    pub name: Option<String>,
    /// Its settings, as labels and values.
    pub settings: Vec<(String, String)>,
    /// The columns that it expects of a file.
    pub columns: Vec<ExpectedColumn>,
    /// Each formula field's label and formula.
    pub formulas: Vec<(String, String)>,
    /// What each rewrite does to the download.
    pub rewrites: Vec<String>,
    /// The assumptions that are not Rowcall's defaults.
    pub assumptions: Vec<String>,
    /// Its note for stewards.
    pub note: Option<String>,
    /// Its own rules: expectations, checks, limits, and the warnings that it hides or fails on.
    pub rules: Vec<String>,
    /// For each column, every value that its rewrites and its expectation name. They may have come from a file.
    pub values: Vec<(String, Vec<String>)>,
}

/// A column that a file should have.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ExpectedColumn {
    /// Its header.
    pub name: String,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// The pattern of a date or datetime, unless it is ISO 8601.
    pub format: Option<String>,
    /// Whether a row needs a value in it.
    pub required: bool,
    /// Whether it is the key.
    pub is_key: bool,
    /// Whether the key is a formula that reads it.
    pub is_key_part: bool,
    /// Whether it is the event time, or that is a formula that reads it.
    pub is_event_time: bool,
}

impl Link {
    /// A link to `stream`, less what only came from the sender's file: a guessed name, a sheet and a zip's members.
    pub fn to(mut stream: Stream) -> Result<Self> {
        if std::mem::take(&mut stream.name_guessed) {
            stream.name = None;
        }
        (stream.file.sheet, stream.file.members) = Default::default();
        Self::read(&for_keeping(&stream)?)
    }

    /// Reads the stream file that a link held.
    pub fn read(json: &str) -> Result<Self> {
        let stream = Stream::from_json(json)?;
        let formulas = stream.fields.iter().filter(|field| field.formula.is_some()).count();
        let name = stream.name.as_ref().map_or(0, |name| name.chars().count());
        for (what, count, most) in
            [("fields", stream.column_names().len() + formulas, MAX_FIELDS), ("characters in its name", name, MAX_NAME)]
        {
            if count > most {
                let (count, most) = (number(count as u64), number(most as u64));
                return Err(Error::Refused(format!(
                    "The stream has {count} {what}, and a link holds at most {most}. A stream file can hold it."
                )));
            }
        }
        Ok(Self { contents: Contents::of(&stream), template: stream.template(), stream })
    }
}

impl Contents {
    pub(crate) fn of(stream: &Stream) -> Self {
        let names: Vec<String> = stream.columns().into_iter().map(|column| column.name).collect();
        let sources = |role: Option<&String>| role.map_or(Vec::new(), |field| stream.source_columns(field, &names));
        let key_sources = sources(stream.primary_key.as_ref());
        let time_sources = sources(stream.event_time.as_ref().filter(|_| stream.category == Category::Engagement));
        let column = |field: Field| {
            let (feeds_key, is_event_time) = (key_sources.contains(&&field.name), time_sources.contains(&&field.name));
            let is_key = stream.primary_key.as_ref() == Some(&field.name);
            ExpectedColumn {
                name: visible(&field.name),
                kind: field.kind,
                format: field.format.as_deref().map(visible),
                required: field.required || feeds_key || is_event_time,
                is_key,
                is_key_part: feeds_key && !is_key,
                is_event_time,
            }
        };
        let formula = |field: &Field| {
            let lines: Vec<String> = field.formula.as_ref()?.lines().map(visible).collect();
            Some((visible(&field.name), lines.join("\n")))
        };
        let answers = stream.assume.in_words().into_iter().zip(Assumptions::default().in_words());
        Self {
            name: stream.name.as_deref().map(visible),
            settings: settings(stream),
            columns: stream.columns().into_iter().map(column).collect(),
            formulas: stream.fields.iter().filter_map(formula).collect(),
            rewrites: stream.rewrites.iter().map(|rewrite| visible(&rewrite.describe())).collect(),
            assumptions: answers.filter(|(set, usual)| set != usual).map(|((_, words), _)| words.into()).collect(),
            note: stream.note.as_ref().map(|note| note.lines().map(visible).collect::<Vec<_>>().join("\n")),
            rules: own_rules(stream).iter().map(|rule| visible(rule)).collect(),
            values: named_values(stream),
        }
    }
}

fn settings(stream: &Stream) -> Vec<(String, String)> {
    let bare = Stream {
        name: None,
        note: None,
        checks: Vec::new(),
        fields: Vec::new(),
        rewrites: Vec::new(),
        ..stream.clone()
    };
    let reading = [
        ("Delimiter", stream.file.delimiter.map(|delimiter| delimiter.as_str().replace('\t', "tab"))),
        ("Header row", stream.file.header_row.map(|row| row.to_string())),
        ("Sheet", stream.file.sheet.clone()),
    ];
    let reading = reading.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)));
    bare.in_words().into_iter().chain(reading).map(|(label, value)| (label, visible(&value))).collect()
}

fn own_rules(stream: &Stream) -> Vec<String> {
    let expectations = stream.expectations_in_words().into_iter().map(|(field, words)| format!("{field}: {words}"));
    let checks = stream.checks.iter().map(|check| format!("{}: {}", check.name, check.formula));
    let warnings = stream.rules.iter().map(|(id, setting)| match setting {
        RuleSetting::Off => format!("The warning {id} is hidden"),
        RuleSetting::Fail => format!("The warning {id} fails the check"),
    });
    let limits = [
        stream.limits.max_problems.map(|most| format!("Up to {most} of the rows may have problems")),
        stream.limits.max_erased.map(|most| format!("A full refresh may erase up to {most} of the stored rows")),
        stream.limits.min_rows.map(|least| format!("A file needs at least {}", count(least.into(), "row"))),
    ];
    expectations.chain(checks).chain(warnings).chain(limits.into_iter().flatten()).collect()
}

fn named_values(stream: &Stream) -> Vec<(String, Vec<String>)> {
    let expected = stream.fields.iter().filter_map(|field| Some((&field.name, &field.expect.as_ref()?.one_of)));
    let expected = expected.flat_map(|(field, values)| values.iter().map(move |value| (field, value.as_str())));
    let rewritten =
        stream.rewrites.iter().filter_map(|it| Some((it.field.as_ref()?, it.values.as_ref()?.replacements())));
    let rewritten =
        rewritten.flat_map(|(field, pairs)| pairs.into_iter().flat_map(move |(a, b)| [(field, a), (field, b)]));
    let mut by_field: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (field, value) in expected.chain(rewritten).filter(|(_, value)| !value.is_empty()) {
        by_field.entry(visible(field)).or_default().insert(visible(value));
    }
    by_field.into_iter().map(|(field, values)| (field, values.into_iter().collect())).collect()
}
