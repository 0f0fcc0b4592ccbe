//! The ready file: the header and the rows that Data 360 would store, byte for byte except for the chosen fixes.

use std::io::Write;

use super::{Downloads, ReadyOptions};
use crate::bits::{ones, ranges_of_ones};
use crate::check::{Copies, ReadyShape, RecordBatch, RowValidator, Visit};
use crate::messages::downloads::{Refusal, refusal};
use crate::read::{CsvLine, FileFormat, Progress, split_ending};
use crate::rules::Rule;
use crate::stream::Refresh;
use crate::{Error, Result};

impl Downloads<'_> {
    /// Fails if a ready file would lose or spoil data.
    pub(super) fn refuse_ready(&self, options: ReadyOptions) -> Result<()> {
        self.refuse_damaged()?;
        self.refusal(options).map_or(Ok(()), |why| Err(Error::Refused(refusal(why))))
    }

    fn refusal(&self, options: ReadyOptions) -> Option<Refusal<'_>> {
        let (checked, repaired_only) = (self.checked, options.repaired_only);
        let has_second_table =
            checked.findings().tally(Rule::SecondTable, None).is_some_and(|tally| tally.rows.count() > 0);
        let is_empty = self.ready_rows(options).next().is_none();
        let refusals = [
            checked.plan().key.is_none().then_some(Refusal::NoKey),
            checked.plan().has_only_problem_files().then_some(Refusal::OnlyProblemFiles),
            self.parquet_refusal(),
            has_second_table.then_some(Refusal::SecondTable),
            checked.mapped_twice().map(Refusal::ChainedMap),
            (repaired_only && checked.changes().is_none_or(|changes| changes.is_export))
                .then_some(Refusal::RepairsUnknown),
            (repaired_only && checked.stream().refresh != Some(Refresh::Upsert)).then_some(Refusal::RepairsNeedUpsert),
            is_empty.then_some(if repaired_only { Refusal::NothingRepaired } else { Refusal::NoRows }),
        ];
        refusals.into_iter().flatten().next()
    }

    /// Writes the ready file of delimited text. `unpack::write_ready` writes that of any format.
    pub async fn write_ready(&self, options: ReadyOptions, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        self.refuse_ready(options)?;
        if self.checked.format() != FileFormat::Csv {
            return Err(Error::Refused(refusal(Refusal::NotText)));
        }
        let ReadyShape { model, layout, columns, delimiter, copies: keeps_bytes } = ReadyShape::of(self.checked);
        let (raw_header, ending) = split_ending(&layout.raw_header);
        let ending = if ending.is_empty() { b"\n" } else { ending };

        let mut line = CsvLine::new(delimiter);
        out.write_all(if layout.bom { "\u{feff}" } else { "" }.as_bytes())?;
        if keeps_bytes[model] && columns.iter().map(|(_, header)| header).eq(&layout.headers) {
            line.push_raw(raw_header);
        } else {
            columns.iter().for_each(|(_, header)| line.push(header, false));
        }
        line.finish(ending, out)?;

        let (plan, batch) = (self.checked.plan(), self.checked.batch());
        let last = (0..batch.records()).rfind(|&row| self.is_ready(row, options));
        let mut validator = RowValidator::new(plan);
        let mut write_row = |visit: Visit, out: &mut dyn Write| {
            let (cells, (raw, own_ending)) = (validator.columns(visit), split_ending(visit.record.raw));
            if !keeps_bytes[visit.file] {
                columns.iter().for_each(|&(column, _)| line.push(cells.get(column), false));
                return line.finish(ending, out);
            }
            if plan.files[visit.file].rewrites.is_empty() {
                line.push_raw(raw);
            } else {
                line.push_changed(visit.record, cells.cells.iter());
            }
            let more_follow = own_ending.is_empty() && last != Some(visit.index);
            line.finish(if more_follow { ending } else { own_ending }, out)
        };
        // The problem file usually comes next. Its rows are copied as they go by, so that it needs no read of its own.
        let needed = self.rows_for_problems();
        let (mut problem_rows, mut needed) = (Copies::for_rows(batch, needed.len()), needed.into_iter().peekable());
        let mut write = |records @ RecordBatch { file, first, run }: RecordBatch| {
            if let Some(problem_rows) = &mut problem_rows {
                while let Some(index) = needed.next_if(|index| index - first < run.grid.rows as u32) {
                    records.visit((index - first) as usize, |visit| problem_rows.push(visit));
                }
            }
            let is_ready = |row: usize| u64::from(self.is_ready(first + row as u32, options)) << row;
            let ready = (0..run.grid.rows).map(is_ready).sum();
            let is_unchanged =
                keeps_bytes[file] && plan.files[file].rewrites.is_empty() && !split_ending(run.raw).1.is_empty();
            Ok(match is_unchanged {
                true => ranges_of_ones(ready).try_for_each(|rows| out.write_all(run.bytes(rows))),
                false => ones(ready).try_for_each(|row| records.visit(row, |visit| write_row(visit, out))),
            }?)
        };
        batch.visit_record_batches(progress, &mut write).await?;
        batch.keep(problem_rows.unwrap_or_default());
        Ok(())
    }
}
