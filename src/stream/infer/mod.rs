//! Guesses a stream from a file, so that a drop needs no set-up. Guesses may use a sample; verdicts never do.

mod date_shapes;
mod dates;
mod key;
mod key_rank;
mod merge;
mod sample;
mod suspicions;
mod types;

pub use dates::guess_pattern;
pub(crate) use key::{KeyDoubt, Rival};
pub(crate) use key_rank::{FEW_ROWS, KeyRank, ValueShapes};
pub(crate) use sample::Sample;
pub(crate) use suspicions::Suspicions;
pub use types::Reading;

use super::{Connector, Field, FileOptions, Stream};
use crate::names::Language;
use crate::read::{FileFormat, Input, Progress, Table};
use crate::value::FieldType;
use crate::{Error, Result};

/// Guesses the stream for a batch, read as `file` says. The key is left out when no column can be one.
pub async fn infer(inputs: &[Input], file: &FileOptions, progress: &dyn Progress) -> Result<Stream> {
    let mut stream = Stream { file: file.clone(), ..Stream::default() };
    let tables = stream.open(inputs).await?;
    let table = &tables[typical(&tables).ok_or_else(|| Error::Refused("There is no file to read.".into()))?];

    let sample = Sample::take(table).await?;
    let language = Language::of(table.layout.headers.iter().map(String::as_str));
    for (column, name) in table.layout.column_names().into_iter().enumerate() {
        let typed = table.input.packing.typed.as_ref();
        if let Some(kind) = typed.and_then(|typed| *typed.types.get(column)?) {
            // A JSON column has only the type that most of its values have.
            stream.fields.push(Field { guessed: table.input.packing.json().is_some(), ..Field::new(name, kind) });
            continue;
        }
        let Reading { kind, format } = types::Column::new(&name, sample.filled(column), language).guess();
        // In a typed file a string is no number or flag, whatever it spells.
        let is_string = typed.is_some() && (kind.is_numeric() || kind == FieldType::Boolean);
        stream.fields.push(Field {
            format,
            guessed: true,
            ..Field::new(name, if is_string { FieldType::Text } else { kind })
        });
    }
    stream.connector = match table.input.packing.format() {
        FileFormat::Csv => Connector::default(),
        FileFormat::Parquet => Connector::CloudStorage,
        FileFormat::Json => Connector::StreamingApi,
    };
    dates::settle_order(&mut stream.fields, &sample, table, progress).await?;

    let name = stream_name(&table.input.name);
    stream.primary_key = key::guess(&stream.fields, &sample, &name);
    stream.key_guessed = stream.primary_key.is_some();
    stream.name = Some(name).filter(|name| !name.is_empty());
    stream.name_guessed = stream.name.is_some();
    Ok(stream)
}

/// Which of a batch's files to sample: the first that is no problem file, since those hold the least typical rows.
pub(crate) fn typical(tables: &[Table]) -> Option<usize> {
    (0..tables.len()).min_by_key(|&file| tables[file].layout.is_problem_file)
}

/// `runways.csv.gz` gives `Runways`.
pub(crate) fn stream_name(file_name: &str) -> String {
    let mut stem =
        file_name.split('.').next().and_then(|stem| stem.rsplit('/').next()).unwrap_or_default().trim().chars();
    stem.next().into_iter().flat_map(char::to_uppercase).chain(stem).collect()
}
