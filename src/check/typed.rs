//! What a batch of Parquet or JSON files settles about a stream, and what it cannot take.

use super::{CheckResult, Plan};
use crate::read::{FileFormat, Table};
use crate::stream::{Action, Rewrite, Stream};
use crate::value::FieldType;
use crate::{Error, Result};

/// The one format of a batch. A problem file is CSV whatever it was made from, and does not count.
pub(super) fn format_of(tables: &[Table]) -> Result<FileFormat> {
    let mut inputs = tables.iter().filter(|table| !table.layout.is_problem_file).map(|table| &table.input);
    let Some(first) = inputs.next() else { return Ok(FileFormat::Csv) };
    let format = first.packing.format();
    match inputs.find(|other| other.packing.format() != format) {
        None => Ok(format),
        Some(other) => Err(Error::Refused(format!(
            "{} is {} and {} is {}. Rowcall checks one format at a time, so check them apart.",
            first.name,
            format.name(),
            other.name,
            other.packing.format().name()
        ))),
    }
}

/// The type that the files themselves give a column, if they agree. `columns` has each file's column at each place.
pub(super) fn stored_type(tables: &[Table], columns: &[Vec<usize>], column: usize) -> Option<FieldType> {
    let mut types = tables.iter().zip(columns).filter_map(|(table, columns)| {
        let typed = table.input.packing.typed.as_ref()?;
        typed.types.get(columns.iter().position(|&other| other == column)?).copied()
    });
    let first = types.next()??;
    types.all(|other| other == Some(first)).then_some(first)
}

/// The first rewrite that files of this format cannot take. The ready file of a Parquet batch is made of the files' own
/// records, so a rewrite can only leave some out.
fn unfit_rewrite(stream: &Stream, format: FileFormat) -> Option<&Rewrite> {
    let changes_records =
        |action: Action| action.changes_values() || matches!(action, Action::Rename | Action::MatchHeaders);
    stream.rewrites.iter().find(|rewrite| format == FileFormat::Parquet && changes_records(rewrite.action))
}

impl Plan {
    /// Refuses a rewrite that no ready file would have.
    pub(super) fn refuse_unfit_rewrite(&self) -> Result<()> {
        let Some(rewrite) = unfit_rewrite(&self.stream, self.format).filter(|_| self.fixed) else { return Ok(()) };
        Err(Error::setup(format!(
            "Rowcall does not change the values or names in a Parquet file, so it cannot apply the rewrite “{}”. Remove \
             that from the stream, and use a formula field or correct the source.",
            rewrite.describe()
        )))
    }
}

impl CheckResult {
    /// The format of the files, and so of the ready file.
    pub fn format(&self) -> FileFormat {
        self.plan.format
    }

    /// Whether the files can take all the rewrites of `stream`.
    pub fn takes_rewrites_of(&self, stream: &Stream) -> bool {
        unfit_rewrite(stream, self.format()).is_none()
    }
}
