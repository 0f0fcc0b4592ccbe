//! Reads an export of the Problem Records object, and picks one run out of it.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::fingerprint::{Fingerprinter, Fingerprints};
use super::{Run, open_result, query_reply};
use crate::check::{Batch, Code, Plan, Visit};
use crate::read::{Input, Progress, Record, Table};
use crate::value::{FieldType, Instant, Value};
use crate::words::{list, quoted};
use crate::{Error, Result};

/// The object's fields. Only the first is needed.
pub const FIELDS: [&str; 6] =
    ["error_code__c", "error_row__c", "error_context__c", "error_timestamp__c", "error_fields__c", "detailed_error__c"];

/// A record's `error_row__c`: each value by lower-case API name. Null is empty.
pub type LoggedRow = BTreeMap<String, String>;

pub struct Export {
    pub batch: Batch,
    places: Places,
    /// [`Code::ALL`] in order, then any others that the export has.
    pub codes: Vec<String>,
    /// The problem records to compare with.
    pub seen: Vec<Seen>,
    pub fingerprinter: Fingerprinter,
    runs: Vec<RunFacts>,
    /// The place in `runs` of the one that is compared.
    run: Option<usize>,
    /// How many of its records are left out, as they come from other files.
    pub foreign: u64,
}

/// A problem record.
pub struct Seen {
    /// Its index in the export.
    pub index: u32,
    /// Its place in [`Export::codes`].
    pub code: usize,
    /// `None` if it holds no row that can be read.
    pub fingerprints: Option<Fingerprints>,
}

#[derive(Default)]
struct RunFacts {
    id: String,
    logged: Option<Instant>,
    /// The indexes of its records, by the name of their source file.
    files: BTreeMap<String, Vec<u32>>,
    /// Every field that its rows have.
    fields: BTreeSet<String>,
}

/// Where each of [`FIELDS`] is.
#[derive(Clone, Copy)]
struct Places([Option<usize>; 6]);

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    data_stream_job_id: Option<String>,
    source_file: Option<String>,
}

impl Places {
    fn cells<'a>(self, record: &Record<'a>) -> [&'a str; 6] {
        self.0.map(|place| place.map_or("", |place| record.cells.get(place).trim()))
    }
}

impl Export {
    /// Reads the run `wanted`, or else the newest that names one of the plan's files, or else the newest.
    pub async fn read(input: &Input, wanted: Option<&str>, plan: &Plan, progress: &dyn Progress) -> Result<Self> {
        let table = open_result(input, &FIELDS).await?;
        if table.layout.is_problem_file {
            let name = &input.name;
            return Err(Error::Refused(format!("{name} is Rowcall's own problem file, not an export from Data 360.")));
        }
        table.require_exported(FIELDS[0])?;
        let places = Places(FIELDS.map(|field| table.exported(field)));
        let (batch, runs) = scan(table, places, progress).await?;
        let run = choose(&runs, wanted, plan)?;

        let none = RunFacts::default();
        let RunFacts { files, fields, .. } = run.map_or(&none, |run| &runs[run]);
        // Unless every file is named, another name may be that of one of them, renamed on its way.
        let all_named = plan.files.iter().all(|file| files.contains_key(&file.name));
        let is_own = |name: &String| !all_named || name.is_empty() || plan.files.iter().any(|file| file.name == *name);
        let mut rows: Vec<u32> =
            files.iter().filter(|(name, _)| is_own(name)).flat_map(|(_, rows)| rows).copied().collect();
        rows.sort_unstable();
        let foreign = (files.values().map(Vec::len).sum::<usize>() - rows.len()) as u64;

        let (fingerprinter, mut seen) = (Fingerprinter::new(plan, fields), Vec::with_capacity(rows.len()));
        let mut codes = Vec::from(Code::ALL.map(|code| code.name().to_owned()));
        let mut known: HashMap<String, usize> = codes.iter().cloned().zip(0..).collect();
        let mut keep = |Visit { index, record, .. }: Visit| {
            let [code, row, ..] = places.cells(record);
            let code = *known.entry(code.to_uppercase()).or_insert_with_key(|code| {
                codes.push(code.clone());
                codes.len() - 1
            });
            seen.push(Seen { index, code, fingerprints: fingerprinter.of_logged(plan, &logged_row(row)) });
            Ok(())
        };
        batch.visit(&rows, progress, &mut keep).await?;
        Ok(Self { batch, places, codes, seen, fingerprinter, runs, run, foreign })
    }

    /// When the compared run logged its first problem record.
    pub fn logged(&self) -> Option<Instant> {
        self.runs[self.run?].logged
    }

    pub fn runs(&self) -> Vec<Run> {
        let describe = |(place, run): (usize, &RunFacts)| Run {
            id: run.id.clone(),
            logged: run.logged.map(|at| Value::Datetime(at).to_string()),
            files: run.files.keys().filter(|name| !name.is_empty()).cloned().collect(),
            records: run.files.values().map(|rows| rows.len() as u64).sum(),
            compared: self.run == Some(place),
        };
        self.runs.iter().enumerate().map(describe).collect()
    }

    /// A record's row, and Data 360's reason for it.
    pub fn details(&self, record: &Record) -> (LoggedRow, String) {
        let [_, row, _, _, fields, detail] = self.places.cells(record);
        let json: serde_json::Value = serde_json::from_str(detail).unwrap_or_default();
        let errors = json["additionalInfo"]["transformationErrors"].as_array().into_iter().flatten();
        let messages: Vec<&str> = errors.filter_map(|error| error["errorMessage"].as_str()).collect();
        let message = if messages.is_empty() {
            json["errorMessage"].as_str().unwrap_or(detail).to_owned()
        } else {
            messages.join(" ")
        };
        let parts: Vec<&str> = [fields, &message].into_iter().filter(|part| !part.is_empty()).collect();
        (logged_row(row), parts.join(": "))
    }
}

/// Sorts the records into runs, newest first.
async fn scan(table: Table, places: Places, progress: &dyn Progress) -> Result<(Batch, Vec<RunFacts>)> {
    let mut runs: BTreeMap<String, RunFacts> = BTreeMap::new();
    let mut sort = |Visit { index, record, .. }: Visit| {
        table.require_well_formed(record)?;
        let [code, row, context, timestamp, ..] = places.cells(record);
        if code.is_empty() {
            return Err(table.unusable(record, "it has no error code"));
        }
        let context: Context = serde_json::from_str(context).unwrap_or_default();
        let run = runs.entry(context.data_stream_job_id.unwrap_or_default()).or_default();
        let path = context.source_file.unwrap_or_default();
        run.files.entry(path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()).or_default().push(index);
        run.fields.extend(logged_row(row).into_keys());
        if let Ok(Value::Datetime(at)) = Value::exported(FieldType::Datetime, timestamp) {
            run.logged = Some(run.logged.map_or(at, |first| first.min(at)));
        }
        Ok(())
    };
    let batch = Batch::scan(vec![table.clone()], progress, &mut |records| records.visit_all(&mut sort)).await?;
    let mut runs: Vec<RunFacts> = runs.into_iter().map(|(id, run)| RunFacts { id, ..run }).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.logged));
    Ok((batch, runs))
}

fn choose(runs: &[RunFacts], wanted: Option<&str>, plan: &Plan) -> Result<Option<usize>> {
    let ids = |runs: &[&RunFacts]| list(runs.iter().map(|run| quoted(&run.id)));
    let all: Vec<&RunFacts> = runs.iter().collect();
    let names_a_file = |run: &&RunFacts| plan.files.iter().any(|file| run.files.contains_key(&file.name));
    let own: Vec<&RunFacts> = runs.iter().filter(names_a_file).collect();
    let candidates = if own.is_empty() { &all } else { &own };
    let message = match wanted {
        Some(id) if runs.iter().any(|run| run.id == id) => return Ok(runs.iter().position(|run| run.id == id)),
        Some(id) if runs.is_empty() => format!("The export has no run {}: it has no rows.", quoted(id)),
        Some(id) => format!("The export has no run {}. It has {}.", quoted(id), ids(&all)),
        None if candidates.len() > 1 && candidates.iter().any(|run| run.logged.is_none()) => format!(
            "The export holds the runs {}, and no times that say which is the newest. Export it again with {}.",
            ids(candidates),
            FIELDS[3]
        ),
        None => return Ok(candidates.first().and_then(|newest| runs.iter().position(|run| run.id == newest.id))),
    };
    Err(Error::Refused(message))
}

/// Empty if `json` is not an object.
fn logged_row(json: &str) -> LoggedRow {
    let raw: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
    raw.into_iter().map(|(name, value)| (name.to_lowercase(), query_reply::text(value))).collect()
}
