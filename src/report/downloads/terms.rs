//! What to tell the user beside the downloads: what the ready file holds, what it needs, and what it may cost.

use std::io::{self, Write};

use serde::Serialize;

use super::names::Names;
use super::{Downloads, ReadyOptions};
use crate::Result;
use crate::check::{Change, ReadyFacts, ReadyShape, Summary};
use crate::formula::{Formula, Scope, Slot};
use crate::messages::{self, plural};
use crate::read::{Progress, Table};
use crate::rules::{Rule, Severity};
use crate::stream::Refresh;
use crate::value::FieldType;
use crate::words::{count, list, number};

/// What to say beside the download buttons.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReadyTerms {
    /// How many rows the ready file has.
    pub rows: u64,
    /// How many rows it leaves out.
    pub left_out: u64,
    /// How many rows the problem file has. A partial row may be in both files.
    pub problem_rows: u64,
    /// What would still stop the upload of the ready file as it will be written.
    pub blockers: Vec<String>,
    /// What the ready file leaves out, and how it settles contested keys.
    pub notes: Vec<String>,
    /// The choice about partial rows, if there are any.
    pub partial: Option<PartialRows>,
    /// The formula fields that Data 360 must be given for the ready file to load as it was checked.
    pub formulas: Vec<FormulaToAdd>,
    /// What the upload may cost the user, if anything.
    pub caution: Option<String>,
    /// Whether that depends on the refresh mode, which is unknown. Ask for it before the download.
    pub asks_refresh: bool,
    /// Why the ready file cannot be made, if it cannot.
    pub refusal: Option<String>,
    /// A name for the ready file that every connector takes.
    pub ready_name: String,
    /// A name for the problem file.
    pub problems_name: String,
    /// A name for the report, without its extension.
    pub report_name: String,
}

/// The rows that would be stored with a failed field null, and the cost of each choice about them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PartialRows {
    /// How many there are.
    pub rows: u64,
    /// What sending them costs.
    pub if_sent: &'static str,
    /// What holding them back costs.
    pub if_held_back: &'static str,
}

/// A formula field of the stream.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FormulaToAdd {
    /// Its label.
    pub name: String,
    /// Its return type.
    #[serde(rename = "type")]
    pub kind: FieldType,
    /// Its formula, as Data 360 takes it.
    pub formula: String,
    /// Whether it is the primary key.
    pub is_key: bool,
}

impl Downloads<'_> {
    /// What the ready file would hold and cost. It reads the rows only where the file may be too large to upload.
    pub async fn ready_terms(&self, options: ReadyOptions, progress: &dyn Progress) -> Result<ReadyTerms> {
        let (summary, stream, shape) = (self.checked.summary(), self.checked.stream(), ReadyShape::of(self.checked));
        let (rows, refusal) = (self.ready_rows(options).count() as u64, self.refuse_ready(options).err());
        let held_back = if options.include_partial { 0 } else { summary.partial };
        let left_out = summary.rejected + held_back + summary.dropped + summary.removed;

        let mut blockers = Vec::new();
        if refusal.is_none() {
            let bytes = self.size_for_limit(options, &shape, progress).await?;
            let notices = self.checked.ready_notices(&ReadyFacts {
                has: &|row| self.is_ready(row, options),
                records: rows,
                bytes,
            });
            let blocking = notices.iter().filter(|notice| notice.severity == Severity::Blocker);
            let files = &self.checked.plan().files;
            blockers.extend(blocking.map(|notice| match notice.file.filter(|_| files.len() > 1) {
                Some(file) => format!("From {}: {}", files[file].name, messages::sentence(&notice.args)),
                None => messages::sentence(&notice.args),
            }));
        }
        let caution = (left_out > 0).then(|| caution(stream.refresh)).flatten();
        let inputs = || self.checked.batch().tables.iter().map(|table| &table.input);
        let names = Names::new(&self.checked.batch().tables[shape.model].input, inputs());
        Ok(ReadyTerms {
            rows,
            left_out,
            problem_rows: summary.records - summary.loads + summary.removed,
            blockers,
            notes: self.notes(options, &summary, held_back),
            partial: (summary.partial > 0 && !options.repaired_only)
                .then(|| partial_rows(summary.partial, stream.refresh)),
            formulas: self.formulas(),
            asks_refresh: caution.is_some() && stream.refresh.is_none(),
            caution: caution.map(String::from),
            refusal: refusal.map(|error| error.to_string()),
            ready_name: names.ascii(if options.repaired_only { "repaired" } else { "ready" }, "csv"),
            problems_name: names.of("problems", "csv"),
            report_name: names.of("report", "").trim_end_matches('.').to_owned(),
        })
    }

    /// The size of the ready file, or 0 if it is certainly within its connector's limit.
    async fn size_for_limit(
        &self,
        options: ReadyOptions,
        shape: &ReadyShape<'_>,
        progress: &dyn Progress,
    ) -> Result<u64> {
        /// More than any rewrite or quoting adds to a value. The longest is a date under a pattern that spells it out.
        const GROWTH_PER_VALUE: u64 = 64;
        let (batch, plan) = (self.checked.batch(), self.checked.plan());
        let Some((limit, _)) = plan.stream.connector.rules().max_bytes else { return Ok(0) };
        let mut most = shape.columns.iter().map(|(_, header)| 2 * header.len() as u64 + 4).sum::<u64>();
        for (file, table) in batch.tables.iter().enumerate() {
            let (rows, size) = (batch.spans[file].len() as u64, Table::size(table));
            most += if shape.copies[file] { size + 2 } else { 2 * size + rows * 4 * shape.columns.len() as u64 };
            most += rows * GROWTH_PER_VALUE * plan.files[file].rewrites.len() as u64;
        }
        let mut counter = ByteCounter(0);
        if most > limit {
            self.write_ready(options, &mut counter, progress).await?;
        }
        Ok(counter.0)
    }

    fn notes(&self, options: ReadyOptions, summary: &Summary, held_back: u64) -> Vec<String> {
        let mut notes = Vec::from_iter(self.unrepaired_note().filter(|_| options.repaired_only));
        let kinds = [
            (summary.rejected, "rejected"),
            (held_back, "partial"),
            (summary.dropped, "dropped"),
            (summary.removed, "removed"),
        ];
        if let left_out @ 1.. = kinds.iter().map(|(rows, _)| rows).sum::<u64>() {
            let kinds = list(
                kinds.iter().filter(|(rows, _)| *rows > 0).map(|(rows, kind)| format!("{} {kind}", number(*rows))),
            );
            let rows = count(left_out, "row");
            notes.push(plural!(
                left_out,
                "It leaves out {rows}: {kinds}. The problem file has it.",
                "It leaves out {rows}: {kinds}. The problem file has them.",
            ));
        }
        if summary.duplicate_groups > 0 && self.checked.plan().enforces_key() {
            let (keys, assumption) =
                (count(summary.duplicate_groups, "contested key"), self.checked.stream().assume.in_words()[0].1);
            notes.push(format!("It settles {keys} by Rowcall's assumption. {assumption}"));
        }
        let unmatched =
            self.checked.findings().tally(Rule::UnmatchedCorrection, None).map_or(0, |tally| tally.rows.count());
        if unmatched > 0 {
            let rows = count(unmatched, "corrected row");
            notes.push(format!(
                "For {rows}, the row to replace was not found, so the uncorrected one may still be in it."
            ));
        }
        notes
    }

    /// What a user would miss by sending the repaired rows alone.
    fn unrepaired_note(&self) -> Option<String> {
        let changes = self.checked.changes()?;
        let others = |change| changes.rows(change).iter().filter(|&row| changes.of(row) == Some(change)).count() as u64;
        let (new, updated) = (others(Change::New) + others(Change::Doubled), others(Change::Updated));
        let kinds = [(new, "new row"), (updated, "update")].into_iter().filter(|&(rows, _)| rows > 0);
        let others = list(kinds.map(|(rows, noun)| count(rows, noun)));
        (new + updated > 0).then(|| format!("It holds only repaired rows, and leaves out {others}."))
    }

    fn formulas(&self) -> Vec<FormulaToAdd> {
        let (plan, stream) = (self.checked.plan(), self.checked.stream());
        let slots: Vec<Slot> =
            plan.fields.iter().map(|field| Slot { name: &field.name, is_formula: field.program.is_some() }).collect();
        let scope = Scope { slots: &slots, now: plan.now, concat_null: stream.assume.concat_null };
        let formulas = stream.fields.iter().filter_map(|field| {
            let (name, text) = (field.name.clone(), field.formula.as_ref()?);
            let formula = Formula::parse(text)
                .and_then(|formula| formula.for_data360(&scope))
                .map_or(text.clone(), |copied| copied.text);
            Some(FormulaToAdd { is_key: stream.primary_key.as_ref() == Some(&name), name, kind: field.kind, formula })
        });
        formulas.collect()
    }
}

/// What leaving rows out may cost.
fn caution(refresh: Option<Refresh>) -> Option<&'static str> {
    match refresh {
        Some(Refresh::Upsert) => None,
        Some(Refresh::Full) => Some(
            "This is a full refresh: the rows left out are not loaded, and any row stored earlier under their keys \
             vanishes from the lake object.",
        ),
        None => Some(
            "The refresh mode is not set. In a full refresh, the rows left out are not loaded, and any row stored \
             earlier under their keys vanishes from the lake object. An upsert keeps what is stored.",
        ),
    }
}

fn partial_rows(rows: u64, refresh: Option<Refresh>) -> PartialRows {
    let (if_sent, if_held_back) = match refresh {
        Some(Refresh::Full) => (
            "Each is stored with its failed value empty, in place of any value that is stored now.",
            "They are missing until they are corrected: a full refresh erases what is stored under their keys.",
        ),
        Some(Refresh::Upsert) | None => (
            "Each is stored with its failed value empty, in place of any value that is stored now. If the stream has a \
             Record Modified field, a later repair needs a newer one, or it is ignored.",
            "They are missing until they are corrected. An upsert keeps any older version that is stored.",
        ),
    };
    PartialRows { rows, if_sent, if_held_back }
}

struct ByteCounter(u64);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
