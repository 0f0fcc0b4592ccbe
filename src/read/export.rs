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

    /// The place of a column that is headed by `name` or its API name, in any case. An exact header comes first.
    pub(crate) fn exported(&self, name: &str) -> Option<usize> {
        self.exported_places(name).first().copied()
    }

    /// The places that fit `name` in the strictest way that any does.
    fn exported_places(&self, name: &str) -> Vec<usize> {
        let (label, api) = (fold(name), fold(&api_name(name)));
        let tests: [&dyn Fn(&str) -> bool; 4] =
            [&|header| header == name, &|header| fold(header) == api, &|header| fold(header) == label, &|header| {
                api_name(&fold(header)) == api
            }];
        let places = |test: &dyn Fn(&str) -> bool| {
            self.layout
                .headers
                .iter()
                .zip(0..)
                .filter(|(header, _)| test(header))
                .map(|(_, place)| place)
                .collect::<Vec<_>>()
        };
        tests.into_iter().map(places).find(|places| !places.is_empty()).unwrap_or_default()
    }

    /// The place of one of a stream's `fields`. Several can share an API name, and Rowcall never chooses between them.
    pub(crate) fn require_exported_field(&self, name: &str, fields: &[&str]) -> Result<usize> {
        let place = self.require_exported(name)?;
        let (file, header) = (&self.input.name, &self.layout.headers[place]);
        let api = fold(&api_name(name));
        let rival = fields
            .iter()
            .find(|&&other| other != name && fold(&api_name(other)) == api && self.exported(other) == Some(place));
        let rename = format!("Change its header to exactly {}.", quoted(name));
        match (&self.exported_places(name)[..], rival) {
            ([_, _, ..], _) => Err(Error::Refused(format!(
                "Several columns of the export {file} could be {}, and Rowcall cannot tell which one is. {rename}",
                quoted(name)
            ))),
            (_, Some(rival)) if header != name => Err(Error::Refused(format!(
                "The column {} of the export {file} could be {} or {}, since they share an API name. Find the one that is \
                 the first of these. {rename}",
                quoted(header),
                quoted(name),
                quoted(rival)
            ))),
            _ => Ok(place),
        }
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
