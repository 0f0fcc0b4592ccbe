//! The ready file: the header and the rows that Data 360 would store, byte for byte except for the chosen fixes.

use std::io::Write;

use super::{Downloads, ReadyOptions};
use crate::check::{ReadyShape, RowValidator, Visit};
use crate::read::{CsvLine, Progress, split_ending};
use crate::rules::Rule;
use crate::stream::Refresh;
use crate::words::quoted;
use crate::{Error, Result};

impl Downloads<'_> {
    /// Fails if a ready file would lose or spoil data.
    pub(super) fn refuse_ready(&self, options: ReadyOptions) -> Result<()> {
        self.refuse_damaged()?;
        if let Some(column) = self.checked.mapped_twice().filter(|_| !self.checked.plan().has_only_problem_files()) {
            return Err(Error::Refused(format!(
                "The map of {} gives values that it also replaces, so it would change a ready file a second time. Check \
                 the problem file with the original file.",
                quoted(column)
            )));
        }
        let plan = self.checked.plan();
        let reason = if plan.key.is_none() {
            "Choose the key first: until then, blank and repeated keys are unchecked."
        } else if plan.has_only_problem_files() {
            "A problem file alone makes no ready file: its former duplicates would overwrite their survivors, and a full \
             refresh would erase every other row. Check it together with the ready file."
        } else if self.checked.findings().tally(Rule::SecondTable, None).is_some_and(|tally| tally.rows.count() > 0) {
            "A second table starts further down, and its rows would stand under the wrong headers. Leave it out first, \
             with the rewrite drop-second-table."
        } else if options.repaired_only && self.checked.changes().is_none_or(|changes| changes.is_export) {
            "Repaired rows are known only against the earlier file itself. The lake object does not hold its problem rows."
        } else if options.repaired_only && plan.stream.refresh != Some(Refresh::Upsert) {
            "The repaired rows alone are safe only for a stream that is known to be an upsert. A full refresh would erase \
             the rest."
        } else if self.ready_rows(options).next().is_some() {
            return Ok(());
        } else if options.repaired_only {
            "No row has been repaired, so there is nothing to send."
        } else {
            "The ready file would have no rows, so it is not made: a full refresh with it would empty the lake object."
        };
        Err(Error::Refused(reason.into()))
    }

    /// Writes the ready file.
    pub async fn write_ready(&self, options: ReadyOptions, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        self.refuse_ready(options)?;
        let ReadyShape { model, layout, columns, delimiter, copies } = ReadyShape::of(self.checked);
        let (raw_header, ending) = split_ending(&layout.raw_header);
        let ending = if ending.is_empty() { b"\n" } else { ending };

        let mut line = CsvLine::new(delimiter);
        out.write_all(if layout.bom { "\u{feff}" } else { "" }.as_bytes())?;
        if copies[model] && columns.iter().map(|(_, header)| header).eq(&layout.headers) {
            line.push_raw(raw_header);
        } else {
            columns.iter().for_each(|(_, header)| line.push(header, false));
        }
        line.finish(ending, out)?;

        let (plan, rows) = (self.checked.plan(), self.ready_rows(options).collect::<Vec<u32>>());
        let mut validator = RowValidator::new(plan);
        let mut write = |visit: Visit| {
            let (cells, (raw, own_ending)) = (validator.columns(visit), split_ending(visit.record.raw));
            if !copies[visit.file] {
                columns.iter().for_each(|&(column, _)| line.push(cells.get(column), false));
                return Ok(line.finish(ending, out)?);
            }
            if plan.files[visit.file].rewrites.is_empty() {
                line.push_raw(raw);
            } else {
                line.push_changed(visit.record, cells.cells.iter());
            }
            let more_follow = own_ending.is_empty() && rows.last() != Some(&visit.index);
            Ok(line.finish(if more_follow { ending } else { own_ending }, out)?)
        };
        self.checked.batch().visit(&rows, progress, &mut write).await
    }
}
