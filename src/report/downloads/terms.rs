//! What to tell the user beside the downloads: what the ready file holds, what it needs, and what it may cost.

use serde::Serialize;

use super::names::Names;
use super::{Downloads, ReadyOptions};
use crate::Result;
use crate::check::{Change, ReadyFacts, ReadyShape, Summary};
use crate::formula::{Formula, Scope, Slot};
use crate::messages;
use crate::messages::downloads::{Note, PARTIAL_WITHOUT_LOADS, caution, note, partial_costs};
use crate::read::json::JsonForm;
use crate::read::{FileFormat, Progress};
use crate::rules::{Rule, Severity};
use crate::stream::Connector;
use crate::value::FieldType;

/// What to say beside the download buttons.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReadyTerms {
    /// The ready file's format.
    pub format: FileFormat,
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
        let left_out =
            summary.rejected + held_back + summary.dropped + summary.removed + self.checked.batch().left_out_by_hand();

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
                Some(file) => {
                    note(Note::FromFile { file: &files[file].name, sentence: &messages::sentence(&notice.args) })
                }
                None => messages::sentence(&notice.args),
            }));
            blockers.extend(self.failing_rules(options).map(note));
        }
        let ingests = stream.connector.rules().ingests;
        let caution = (left_out > 0 && ingests).then(|| caution(stream.refresh)).flatten();
        let inputs = || self.checked.batch().tables.iter().map(|table| &table.input);
        let names = Names::new(&self.checked.batch().tables[shape.model].input, inputs());
        let (if_sent, if_held_back) = if ingests { partial_costs(stream.refresh) } else { PARTIAL_WITHOUT_LOADS };
        Ok(ReadyTerms {
            format: self.ready_format(),
            rows,
            left_out,
            problem_rows: summary.records - summary.loads + summary.removed,
            blockers,
            notes: self.notes(options, &summary, held_back),
            partial: (summary.partial > 0 && !options.repaired_only).then_some(PartialRows {
                rows: summary.partial,
                if_sent,
                if_held_back,
            }),
            formulas: self.formulas(),
            asks_refresh: caution.is_some() && stream.refresh.is_none(),
            caution: caution.map(String::from),
            refusal: refusal.map(|error| error.to_string()),
            ready_name: names.ascii(if options.repaired_only { "repaired" } else { "ready" }, self.ready_extension()),
            problems_name: names.of("problems", "csv"),
            report_name: names.of("report", "").trim_end_matches('.').to_owned(),
        })
    }

    /// The form of a JSON ready file, unless a fix makes its one request too large.
    fn json_form(&self) -> Option<JsonForm> {
        let mut files = self.checked.batch().tables.iter().filter_map(|table| table.input.packing.json());
        let (first, most) = (files.next()?, self.checked.stream().connector.rules().max_request_bytes);
        let has_several = files.next().is_some();
        Some(match first.form {
            JsonForm::Request if has_several || most.is_some_and(|most| first.request_bytes > most) => {
                JsonForm::Requests
            }
            JsonForm::Object if has_several => JsonForm::Lines,
            form => form,
        })
    }

    fn ready_extension(&self) -> &'static str {
        match self.json_form() {
            Some(JsonForm::Requests | JsonForm::Lines) => "jsonl",
            _ => self.ready_format().extension(),
        }
    }

    fn notes(&self, options: ReadyOptions, summary: &Summary, partial: u64) -> Vec<String> {
        let &Summary { rejected, dropped, removed, duplicate_groups: keys, .. } = summary;
        let assumption = self.checked.stream().assume.in_words()[0].1;
        let unmatched =
            self.checked.findings().tally(Rule::UnmatchedCorrection, None).map_or(0, |tally| tally.rows.count());
        let by_hand = self.checked.batch().left_out_by_hand();
        let notes = [
            self.unrepaired().filter(|_| options.repaired_only),
            (rejected + partial + dropped + removed > 0).then_some(Note::LeftOut {
                rejected,
                partial,
                dropped,
                removed,
            }),
            (by_hand > 0).then_some(Note::LeftOutByHand { rows: by_hand }),
            (keys > 0 && self.checked.plan().enforces_key()).then_some(Note::Contested { keys, assumption }),
            self.json_form().filter(|_| self.checked.stream().connector == Connector::StreamingApi).and_then(|form| {
                match form {
                    JsonForm::Request => None,
                    JsonForm::Requests => Some(Note::RequestALine),
                    JsonForm::Array | JsonForm::Lines | JsonForm::Object => Some(Note::NoRequest),
                }
            }),
            (unmatched > 0).then_some(Note::Unmatched { rows: unmatched }),
        ];
        notes.into_iter().flatten().map(note).collect()
    }

    /// Says how many of the ready file's rows have a warning that the stream sets to `fail`.
    fn failing_rules(&self, options: ReadyOptions) -> Option<Note<'_>> {
        let failing = self.checked.findings().rows(|tally| self.checked.plan().rule_settings.fails(tally.rule));
        let rows = failing.iter().filter(|&row| self.is_ready(row, options)).count() as u64;
        (rows > 0).then_some(Note::FailingRules { rows })
    }

    /// What a user would miss by sending the repaired rows alone.
    fn unrepaired(&self) -> Option<Note<'_>> {
        let changes = self.checked.changes()?;
        let others = |change| changes.rows(change).iter().filter(|&row| changes.of(row) == Some(change)).count() as u64;
        let (new, updated) = (others(Change::New) + others(Change::Doubled), others(Change::Updated));
        (new + updated > 0).then_some(Note::OnlyRepaired { new, updated })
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
