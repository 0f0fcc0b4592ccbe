//! Guesses a stream's category from its name and its columns.

use super::names::{is_one_of, stream_nouns};
use crate::Result;
use crate::names::{Purpose, words};
use crate::read::Input;
use crate::stream::infer::Sample;
use crate::stream::{Category, Field, Stream};
use crate::value::{Converter, FieldType};

#[rustfmt::skip]
const PEOPLE_AND_ACCOUNTS: &[&str] = &[
    "account", "client", "contact", "cust", "customer", "donor", "employee", "guest", "individual", "lead", "member",
    "patient", "people", "person", "profile", "prospect", "student", "subscriber", "user",
];
#[rustfmt::skip]
const EVENTS: &[&str] = &[
    "activity", "booking", "click", "donation", "engagement", "event", "interaction", "order", "pageview", "payment",
    "purchase", "sale", "session", "transaction", "visit",
];
const PERSONAL_DETAILS: &[&str] = &["first", "firstname", "surname", "lastname", "birth", "birthdate", "dob"];

/// Sets the category, and for an Engagement stream the event time.
pub async fn guess(stream: &mut Stream, inputs: &[Input]) -> Result<()> {
    let nouns = stream_nouns(stream.name.as_deref().unwrap_or_default());
    let is_named = |list| nouns.iter().any(|noun| is_one_of(noun, list));
    let is_personal = |field: &Field| words(&field.name).iter().any(|word| PERSONAL_DETAILS.contains(&word.as_str()));
    let has_email = stream.fields.iter().any(|field| field.kind == FieldType::Email);
    if is_named(EVENTS) {
        if let Some(field) = event_time(stream, inputs).await? {
            (stream.category, stream.event_time) = (Category::Engagement, Some(field));
        }
    } else if is_named(PEOPLE_AND_ACCOUNTS) || has_email && stream.fields.iter().any(is_personal) {
        stream.category = Category::Profile;
    }
    Ok(())
}

/// The first date that every sampled row has. A row with no event time is rejected, which a guess should not cause.
async fn event_time(stream: &Stream, inputs: &[Input]) -> Result<Option<String>> {
    let is_candidate = |field: &&Field| field.kind.is_temporal() && Purpose::of(&field.name) != Purpose::Modified;
    let mut candidates: Vec<&Field> = stream.fields.iter().filter(is_candidate).collect();
    for table in stream.open(inputs).await? {
        let (sample, names) = (Sample::take(&table).await?, table.layout.column_names());
        candidates.retain(|field| {
            let converter = Converter::new(field.kind, field.format.as_deref(), false).ok();
            names.iter().position(|name| *name == field.name).zip(converter).is_some_and(|(column, converter)| {
                sample.column(column).all(|(_, cell)| !cell.is_empty() && converter.check(cell).is_ok())
            })
        });
    }
    Ok(candidates.first().map(|field| field.name.clone()))
}
