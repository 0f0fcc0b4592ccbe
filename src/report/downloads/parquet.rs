//! What the ready file of a Parquet batch holds. `unpack::write_ready` writes it, from the files as they were saved.

use super::Downloads;
use crate::messages::downloads::Refusal;
use crate::read::FileFormat;
#[cfg(feature = "extras")]
use crate::read::{Input, Unreadable};

/// The records of one Parquet file that go in the ready file.
#[cfg(feature = "extras")]
pub struct KeptRows {
    /// The file as it was saved: its `text` is those bytes.
    pub input: Input,
    /// Its rows, in order, counted from 0.
    pub rows: Vec<u32>,
}

impl Downloads<'_> {
    /// Why the files of a Parquet batch cannot be joined in one, if they cannot.
    pub(super) fn parquet_refusal(&self) -> Option<Refusal<'_>> {
        if self.checked.format() != FileFormat::Parquet {
            return None;
        }
        let mut inputs = self.checked.batch().tables.iter().map(|table| &table.input);
        if inputs.clone().any(|input| input.packing.typed.is_none()) {
            return Some(Refusal::ParquetCorrections);
        }
        let first = inputs.next()?;
        inputs.find(|other| !first.joins(other)).map(|other| Refusal::OtherSchemas([&first.name, &other.name]))
    }

    /// The ready file's rows in each file of a Parquet batch. Fails if there may be no ready file.
    #[cfg(feature = "extras")]
    pub fn kept_rows(&self, options: super::ReadyOptions) -> crate::Result<Vec<KeptRows>> {
        self.refuse_ready(options)?;
        let batch = self.checked.batch();
        let files = batch.tables.iter().zip(&batch.spans).map(|(table, span)| {
            let text = table.input.original.clone().ok_or_else(|| table.input.error(Unreadable::Changed))?;
            // A row that is left out by hand has no index, and keeps its number.
            let rows =
                span.clone().filter(|&row| self.is_ready(row, options)).map(|row| batch.row_number(row) as u32 - 1);
            Ok(KeptRows { input: Input { text, overlay: None, ..table.input.clone() }, rows: rows.collect() })
        });
        files.collect()
    }
}
