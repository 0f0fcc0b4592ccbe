//! Tables that came out of Data 360. A verdict rests on every row of one, so a row that cannot be read is an error.

use super::{Hints, Input, Record, Table};
use crate::names::{api_name, fold};
use crate::words::{list, number, quoted};
use crate::{Error, Result};

impl Table {
    /// Opens an export that should have a column for each of the fields `names`.
    pub(crate) async fn open_export(input: &Input, names: &[&str]) -> Result<Self> {
        let names: Vec<String> = names.iter().map(|name| api_name(name)).collect();
        Self::open(input, &Hints { names: &names, ..Hints::default() }).await
    }

    /// The place of a field's column, which is headed by its API name or its label, in any case.
    pub(crate) fn exported(&self, name: &str) -> Option<usize> {
        let (wanted, headers) = (fold(&api_name(name)), || self.layout.headers.iter().map(|header| fold(header)));
        headers().position(|header| header == wanted).or(headers().position(|header| api_name(&header) == wanted))
    }

    /// The place of a column that the job cannot do without.
    pub(crate) fn require_exported(&self, name: &str) -> Result<usize> {
        self.exported(name).ok_or_else(|| {
            let (name, found) =
                (quoted(&api_name(name)), list(self.layout.headers.iter().map(|header| quoted(header))));
            Error::Refused(format!("The export {} has no column {name}. It has {found}.", self.input.name))
        })
    }

    /// Refuses a record whose values may stand under the wrong headers.
    pub(crate) fn require_well_formed(&self, record: &Record) -> Result<()> {
        if record.broken.is_none() && record.cells.count() == self.layout.width {
            return Ok(());
        }
        Err(self.unusable(record, "it has a broken quote or the wrong number of values"))
    }

    /// The error for a record that cannot be used, because of `why`.
    pub(crate) fn unusable(&self, record: &Record, why: &str) -> Error {
        Error::Refused(format!(
            "Row {} of the export {} cannot be read: {why}. Export it again, and do not save it from a spreadsheet.",
            number(record.at.row),
            self.input.name
        ))
    }
}
