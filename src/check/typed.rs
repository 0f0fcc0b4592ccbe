//! What a batch of Parquet or JSON files settles about a stream, and what it cannot take.

use super::{CheckResult, Plan};
use crate::read::{FileFormat, Input, Table};
use crate::stream::{Action, Field, Rewrite, Stream};
use crate::value::FieldType;
use crate::words::quoted;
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
/// Fails where the field's pattern would be held against the typed dates of some of them.
pub(super) fn stored_type(
    tables: &[Table],
    columns: &[Vec<usize>],
    column: usize,
    field: &Field,
) -> Result<Option<FieldType>> {
    let mut types = tables.iter().zip(columns).filter_map(|(table, columns)| {
        let typed = table.input.packing.typed.as_ref()?;
        Some((&table.input.name, *typed.types.get(columns.iter().position(|&other| other == column)?)?))
    });
    let Some((first, kind)) = types.next() else { return Ok(None) };
    let is_date = |kind: Option<FieldType>| kind.is_some_and(FieldType::is_temporal);
    let mut agree = true;
    for (name, other) in types {
        if field.format.is_some() && is_date(kind) != is_date(other) {
            return Err(Error::in_field(
                &field.name,
                format!(
                    "{} holds typed dates in only one of {first} and {name}, so its pattern cannot apply to both. Export them with one schema.",
                    quoted(&field.name)
                ),
            ));
        }
        agree &= other == kind || is_date(kind) && is_date(other);
    }
    Ok(kind.filter(|_| agree))
}

/// Whether Parquet rows may have values that are not checked: in nested columns, or in the names of partitions.
pub(super) fn has_unread_values(tables: &[Table]) -> bool {
    let mut inputs =
        tables.iter().map(|table| &table.input).filter(|input| input.packing.format() == FileFormat::Parquet);
    let is_nested = |input: &Input| input.packing.typed.as_ref().is_some_and(|typed| !typed.nested.is_empty());
    inputs.next().is_some_and(|first| is_nested(first) || inputs.any(|other| !first.joins(other)))
}

impl Plan {
    /// The first rewrite that the files cannot take. The ready file of a Parquet batch is made of the files' own
    /// records, so a rewrite can only leave some out, and only by all their values.
    fn unfit_rewrite<'a>(&self, stream: &'a Stream) -> Option<&'a Rewrite> {
        let is_unfit = |action: Action| match action {
            Action::Rename | Action::MatchHeaders => true,
            Action::DropCopies | Action::DropBlankRows => self.has_unread_values,
            _ => action.changes_values(),
        };
        stream.rewrites.iter().find(|rewrite| self.format == FileFormat::Parquet && is_unfit(rewrite.action))
    }

    /// Refuses a rewrite that no ready file would have.
    pub(super) fn refuse_unfit_rewrite(&self) -> Result<()> {
        let Some(rewrite) = self.unfit_rewrite(&self.stream).filter(|_| self.fixed) else { return Ok(()) };
        let why = match rewrite.action {
            Action::DropCopies | Action::DropBlankRows => "read the nested columns or partitions of",
            _ => "change the values or names in",
        };
        Err(Error::setup(format!(
            "Rowcall does not {why} a Parquet file, so it cannot apply the rewrite “{}”. Remove that from the stream, and \
             use a formula field or correct the source.",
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
        self.plan.unfit_rewrite(stream).is_none()
    }
}
