//! The three lists of a comparison. Each reads one file again, in order: the export for seen-only, else the batch.

use std::io::{self, Write};
use std::ops::Range;

use super::export::Export;
use super::pairing::Pair;
use super::{Comparison, Entry, Side};
use crate::Result;
use crate::check::{Severity, ValidatedRow, Visit};
use crate::read::{NoProgress, Progress};
use crate::report::Report;
use crate::report::{Row, cut};

impl Comparison {
    /// The entries at these `places` in one side's list, of one code or of all. Very long values are cut short.
    pub async fn entries(&self, side: Side, code: Option<&str>, places: Range<usize>) -> Result<Vec<Entry>> {
        let pairs: Vec<Pair> = self.list(side, code).take(places.end).skip(places.start).collect();
        let mut entries = Vec::new();
        let mut keep = |entry: Entry| {
            entries.push(Entry { key: cut(&entry.key), message: cut(&entry.message), ..entry });
            Ok(())
        };
        self.describe(&pairs, &NoProgress, &mut keep).await?;
        Ok(entries)
    }

    /// Writes the report with all three lists, whole.
    pub async fn write_json(&self, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
        let head = serde_json::to_string(&self.report).map_err(io::Error::from)?;
        out.write_all(head.strip_suffix('}').unwrap_or(&head).as_bytes())?;
        for (name, side) in [("both", Side::Both), ("predictedOnly", Side::PredictedOnly), ("seenOnly", Side::SeenOnly)]
        {
            write!(out, ",\n\"{name}\":[")?;
            let mut separator = "\n";
            let mut write = |entry: Entry| {
                out.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
                Ok(serde_json::to_writer(&mut *out, &entry).map_err(io::Error::from)?)
            };
            self.describe(&self.list(side, None).collect::<Vec<_>>(), progress, &mut write).await?;
            out.write_all(b"\n]")?;
        }
        Ok(out.write_all(b"}\n")?)
    }

    fn list(&self, side: Side, code: Option<&str>) -> impl Iterator<Item = Pair> {
        let has_code = move |pair: &Pair| {
            code.zip(self.export.as_ref()).is_none_or(|(code, export)| export.codes[pair.code] == code)
        };
        self.trial.pairs.iter().copied().filter(move |pair| pair.side == side && has_code(pair))
    }

    /// Describes `pairs`, which are all of one side.
    async fn describe(
        &self,
        pairs: &[Pair],
        progress: &dyn Progress,
        each: &mut dyn FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        let (Some(export), Some(first), checked) = (&self.export, pairs.first(), &self.trial.checked) else {
            return Ok(());
        };
        let mut rest = pairs.iter();
        let mut emit = |key, message| rest.next().map_or(Ok(()), |pair| each(self.entry(export, pair, key, message)));
        if first.side == Side::SeenOnly {
            let mut read = |visit: Visit| {
                let (row, message) = export.details(visit.record);
                emit(export.fingerprinter.key(checked.plan(), &row).to_owned(), message)
            };
            let records: Vec<u32> = pairs.iter().filter_map(|pair| pair.record).collect();
            return export.batch.visit(&records, progress, &mut read).await;
        }
        let mut read = |row: Row, _: Visit, validated: &ValidatedRow| {
            let problems = row.findings.into_iter().filter(|finding| finding.severity == Severity::Problem);
            let messages: Vec<String> = problems
                .map(|finding| finding.field.map(|field| field + ": ").unwrap_or_default() + &finding.message)
                .collect();
            emit(checked.plan().key.map(|key| validated.text(key)).unwrap_or_default(), messages.join(" "))
        };
        Report::new(checked)
            .describe(&pairs.iter().filter_map(|pair| pair.row).collect::<Vec<_>>(), progress, &mut read)
            .await
    }

    fn entry(&self, export: &Export, pair: &Pair, key: String, message: String) -> Entry {
        let checked = &self.trial.checked;
        Entry {
            code: export.codes[pair.code].clone(),
            file: pair.row.map(|row| checked.plan().files[checked.batch().file_of(row)].name.clone()),
            row: pair.row.map(|row| checked.batch().row_number(row)),
            outcome: pair.row.map(|row| checked.outcome(row)),
            export_row: pair.record.map(|record| export.batch.row_number(record)),
            matched_by: pair.likeness,
            key,
            message,
        }
    }
}
