//! What the lake object holds, worked out from the files that were sent or read from an export of it.

use hashbrown::HashSet;

use crate::check::keys::Keys;
use crate::check::{CheckResult, Job, Plan, PlannedField, RowSet, Rule, Visit, pass};
use crate::names::{api_name, fold};
use crate::read::{Input, Mark, Progress, Record, Table};
use crate::stream::{FileOptions, Stream};
use crate::value::Value;
use crate::words::quoted;
use crate::{Error, Result};

const DAY_MICROS: i64 = 86_400_000_000;

/// An earlier load.
pub struct StoredLoad {
    pub checked: CheckResult,
    pub keys: Keys,
    /// Its rows that are in the lake object.
    pub stored: RowSet,
    pub is_export: bool,
    /// Each of its rows that has a key, stored or not, in order of key.
    by_key: Vec<(u128, u32)>,
}

impl StoredLoad {
    /// Reads `job.earlier`. `plan` is that of the batch that is to follow it.
    pub async fn read(plan: &Plan, job: Job<'_>, progress: &dyn Progress) -> Result<Self> {
        let is_export = is_export(job.earlier, job.inputs, job.stream).await?;
        let (checked, keys) =
            if is_export { exported(plan, job, progress).await? } else { sent(job, progress).await? };
        let rows = 0..checked.batch.records();
        let mut by_key: Vec<(u128, u32)> = rows.clone().filter_map(|row| Some((keys.get(row)?, row))).collect();
        by_key.sort_unstable();
        let stored = rows.filter(|&row| checked.outcome(row).is_stored()).collect();
        Ok(Self { checked, keys, stored, is_export, by_key })
    }

    /// The rows that have this key, whether they were stored or not.
    pub fn rows_under(&self, key: u128) -> impl Iterator<Item = u32> {
        let from = &self.by_key[self.by_key.partition_point(|&(other, _)| other < key)..];
        from.iter().take_while(move |&&(other, _)| other == key).map(|&(_, row)| row)
    }

    /// The stored rows that have this key. An export may have several: one for each day of an event.
    pub fn stored_under(&self, key: u128) -> impl Iterator<Item = u32> {
        self.rows_under(key).filter(|&row| self.stored.contains(row))
    }
}

/// The key, Record Modified and event time, as far as they decide what a row does to a stored one.
fn roles(plan: &Plan) -> [Option<usize>; 3] {
    [plan.key, plan.record_modified, plan.event_time.filter(|_| plan.stream.upserts())]
}

/// Whether an `earlier` load is an export of the lake object, to which the stream's file options do not apply.
///
/// An export is recognised by a header that the `batch` lacks: a system field, or the API name of a role.
async fn is_export(earlier: &[Input], batch: &[Input], stream: &Stream) -> Result<bool> {
    const SYSTEM: [&str; 3] = ["cdpsys", "datasourceobject", "internalorganization"];
    let roles = [&stream.primary_key, &stream.record_modified, &stream.event_time];
    let roles: Vec<&str> = roles.into_iter().flatten().map(String::as_str).collect();
    let Some(first) = earlier.first() else { return Ok(false) };
    // What cannot be opened this way may still open with the stream's options.
    let Ok(table) = Table::open_export(first, &roles).await else { return Ok(false) };
    let headers = |table: &Table| table.layout.headers.iter().map(|header| fold(header)).collect::<Vec<_>>();
    let own: HashSet<String> = stream.open(batch).await?.iter().flat_map(headers).collect();
    Ok(headers(&table).into_iter().filter(|header| !own.contains(header)).any(|header| {
        let bare = header.replace([' ', '_'], "");
        SYSTEM.iter().any(|start| bare.starts_with(start)) || roles.iter().any(|role| fold(&api_name(role)) == header)
    }))
}

/// Checks the files that were sent or, with the stream's `file` settings and rewrites, their sources.
async fn sent(job: Job<'_>, progress: &dyn Progress) -> Result<(CheckResult, Keys)> {
    // A Record Modified of NOW() must not tie with the stored one, nor a key of TODAY() match.
    let now = job.now.add_micros(-DAY_MICROS).unwrap_or(job.now);
    let is_source = job.earlier.iter().all(|input| input.is_source);
    let as_sent = Stream { file: FileOptions::default(), ..job.stream.clone() };
    let stream = if is_source { job.stream } else { &as_sent };
    let (checked, keys) = pass::run(
        Job { inputs: job.earlier, stream, now, ..job },
        is_source,
        progress,
        pass::Reading::InOrder(&mut |_, _| {}),
    )
    .await?;
    refuse_damaged(&checked, is_source)?;

    let plan = &checked.plan;
    let needed = plan.sources(roles(plan).into_iter().flatten());
    for file in &plan.files {
        let name = &file.name;
        let message = match needed.iter().find(|&&column| file.places[column].is_none()) {
            _ if file.is_problem_file => {
                format!("The earlier file {name} is a Rowcall problem file, so it cannot show what is stored.")
            }
            Some(&column) => format!(
                "The earlier file {name} has no column {}, so it cannot show what is stored.",
                quoted(&plan.fields[column].name)
            ),
            None => continue,
        };
        return Err(Error::Refused(message));
    }
    Ok((checked, keys))
}

/// Keys that were decoded wrongly would match nothing, and every row would count as new.
fn refuse_damaged(checked: &CheckResult, is_source: bool) -> Result<()> {
    let Some(file) = checked.damaged_text().and_then(|notice| notice.file) else { return Ok(()) };
    let input = &checked.batch.tables[file].input;
    let needed = checked.plan.sources(roles(&checked.plan).into_iter().flatten());
    let is_undecoded = |&column: &usize| checked.findings.tally(Rule::NotUtf8, Some(column)).is_some();
    let name = &input.name;
    Err(Error::Refused(if input.packing.misdecoded_utf8 {
        format!(
            "The earlier file {name} is UTF-8, and the stream declares another encoding for its source. If it is the \
             file that was sent, give it as that (--earlier)."
        )
    } else if !needed.iter().any(is_undecoded)
        && std::str::from_utf8(&checked.batch.tables[file].layout.raw_header).is_ok()
    {
        return Ok(());
    } else if is_source {
        format!(
            "The earlier file {name} has bytes that are not in the stream's encoding, so its keys cannot be compared."
        )
    } else {
        format!(
            "The earlier file {name} is not UTF-8, so its keys cannot be compared. If it is the source of a ready file \
             that was sent, give it as that (--earlier-source)."
        )
    }))
}

/// Reads an export. Its rows are stored already, so none is validated.
async fn exported(plan: &Plan, job: Job<'_>, progress: &dyn Progress) -> Result<(CheckResult, Keys)> {
    let (checked, mut keys) = pass::run(
        Job { inputs: job.earlier, stream: &Stream::default(), ..job },
        false,
        progress,
        pass::Reading::InOrder(&mut |_, _| {}),
    )
    .await?;
    let roles = roles(plan).map(|role| role.map(|role| &plan.fields[role]));
    let names: Vec<&str> = plan.fields.iter().map(|field| field.name.as_str()).collect();
    let mut places = Vec::new();
    for table in &checked.batch.tables {
        let place = |field: &PlannedField| table.require_exported_field(&field.name, &names);
        let [key, stamp, event] =
            roles.map(|role| role.map(|field| place(field).map(|place| (field, place))).transpose());
        places.push([key?, stamp?, event?]);
    }

    let mut read = |Visit { file, record, .. }: Visit| {
        let (table, [key, stamp, event]) = (&checked.batch.tables[file], places[file]);
        table.require_well_formed(record)?;
        let value =
            |role: Option<_>, required| role.map_or(Ok(Value::Null), |role| value(table, record, role, required));
        keys.push_stored(value(key, true)?, end_of_millisecond(value(stamp, false)?), value(event, true)?);
        Ok(())
    };
    checked.batch.visit_all(progress, &mut read).await?;
    Ok((checked, keys))
}

fn value<'a>(table: &Table, record: &Record<'a>, role: (&PlannedField, usize), required: bool) -> Result<Value<'a>> {
    let (field, place) = role;
    let (header, cell) = (&table.layout.headers[place], record.cells.get(place));
    let why = match Value::exported(field.kind, cell) {
        _ if record.marks.contains(&(place, Mark::Undecoded)) => "is not UTF-8",
        Ok(Value::Null) if required => return Err(table.unusable(record, &format!("{} is empty", quoted(header)))),
        Ok(value) => return Ok(value),
        Err(_) if field.kind.is_temporal() => "is not a date as Data 360 writes one, such as 2026-03-04T05:06:07Z",
        Err(_) => "is not a plain number",
    };
    Err(table.unusable(record, &format!("{} in {} {why}", quoted(cell), quoted(header))))
}

/// Exports stop at milliseconds, so a time that is only finer than the stored one must not pass for a newer one.
fn end_of_millisecond(stamp: Value) -> Value {
    match stamp {
        Value::Datetime(at) if at.micros() % 1000 == 0 => Value::Datetime(at.add_micros(999).unwrap_or(at)),
        _ => stamp,
    }
}
