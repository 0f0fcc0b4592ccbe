//! Guesses a stream from a file, so that a drop needs no set-up. Guesses may use a sample; verdicts never do.

mod dates;
mod key;
mod merge;
mod sample;
mod types;

pub use dates::guess_pattern;
pub(crate) use sample::Sample;

use super::{Field, FileOptions, Stream};
use crate::read::{Input, Progress};
use crate::{Error, Result};

/// Guesses the stream for a batch, read as `file` says. The key is left out when no column can be one.
pub async fn infer(inputs: &[Input], file: &FileOptions, progress: &dyn Progress) -> Result<Stream> {
    let mut stream = Stream { file: file.clone(), ..Stream::default() };
    let tables = stream.open(inputs).await?;
    // A problem file holds the least typical rows there are.
    let table = tables.iter().min_by_key(|table| table.layout.is_problem_file);
    let table = table.ok_or_else(|| Error::Refused("There is no file to read.".into()))?;

    let sample = Sample::take(table).await?;
    for (column, name) in table.layout.column_names().into_iter().enumerate() {
        let (kind, format) = types::guess(&name, &sample.filled(column));
        stream.fields.push(Field { format, guessed: true, ..Field::new(name, kind) });
    }
    dates::settle_order(&mut stream.fields, &sample, table, progress).await?;

    let name = stream_name(&table.input.name);
    stream.primary_key = key::guess(&stream.fields, &sample, &name);
    stream.key_guessed = stream.primary_key.is_some();
    stream.name = Some(name).filter(|name| !name.is_empty());
    stream.name_guessed = stream.name.is_some();
    Ok(stream)
}

/// `runways.csv.gz` gives `Runways`.
fn stream_name(file_name: &str) -> String {
    let mut stem = file_name.split('.').next().unwrap_or_default().trim().chars();
    stem.next().into_iter().flat_map(char::to_uppercase).chain(stem).collect()
}
