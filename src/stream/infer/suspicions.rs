//! Looks again at a stream's unconfirmed guesses, for evidence of faults that they step around.

use super::{KeyDoubt, Reading, Sample, key, stream_name, types};
use crate::Result;
use crate::names::Language;
use crate::read::Table;
use crate::stream::Field;
use crate::value::FieldType;

/// What a sample casts doubt on. It holds no counts: those must come from every row.
#[derive(Default)]
pub(crate) struct Suspicions {
    pub key: Option<KeyDoubt>,
    /// The place of each column that was guessed as text and may be something else, with that other reading.
    pub columns: Vec<(usize, Reading)>,
}

impl Suspicions {
    /// Samples `table`, whose columns are `fields`. `guessed_key` is the key's place, if the key is a guess.
    pub async fn find(table: &Table, fields: &[Field], guessed_key: Option<usize>) -> Result<Self> {
        let is_guessed_text = |field: &Field| field.guessed && field.kind == FieldType::Text;
        if guessed_key.is_none() && !fields.iter().any(is_guessed_text) {
            return Ok(Self::default());
        }
        let sample = Sample::take(table).await?;
        let language = Language::of(table.layout.headers.iter().map(String::as_str));
        let other_reading = |(place, field): (usize, &Field)| {
            Some((place, types::Column::new(&field.name, sample.filled(place), language).other_reading()?))
        };
        let texts = fields.iter().enumerate().filter(|(_, field)| is_guessed_text(field));
        Ok(Self {
            key: guessed_key.and_then(|key| key::doubt(key, fields, &sample, &stream_name(&table.input.name))),
            columns: texts.filter_map(other_reading).collect(),
        })
    }
}
