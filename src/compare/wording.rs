//! The sentences of a comparison.

use super::export::Export;
use super::{CodeCount, Counts, Likeness, Retention, Side, Trial};
use crate::check::Severity;
use crate::evidence::Evidence;
use crate::messages::day;
use crate::report::Remark;
use crate::report::Report;
use crate::value::{Instant, Value};
use crate::words::{agree, count, list, number, quoted};

const DAY_MICROS: i64 = 86_400_000_000;

pub(super) fn headline(trial: &Trial, codes: Option<&[CodeCount]>) -> String {
    let mut parts = Vec::new();
    if let Some(codes) = codes {
        let total = |side: fn(&CodeCount) -> u64| codes.iter().map(side).sum::<u64>();
        parts.push(format!("{} predicted and seen", count(total(|code| code.both), "problem record")));
        for (rows, side) in [(total(|code| code.predicted_only), "predicted"), (total(|code| code.seen_only), "seen")] {
            parts.extend((rows > 0).then(|| format!("{} {side} only", number(rows))));
        }
    }
    let off = trial.counts.iter().filter(|count| count.predicted != count.seen);
    parts.extend(off.map(|off| format!("{} is {} against {}", off.name, number(off.seen), number(off.predicted))));
    if parts.is_empty() {
        parts.push(list(trial.counts.iter().map(|count| format!("{} is {}", count.name, number(count.seen)))));
    }
    let verdict = if trial.differences() == 0 { "agrees with" } else { "differs from" };
    format!("The load {verdict} the prediction: {}", parts.join(", "))
}

pub(super) fn notes(trial: &Trial, export: Option<&Export>, counts: Counts, explained: bool) -> Vec<Remark> {
    let mut notes = export.map(|export| export_notes(trial, export, counts)).unwrap_or_default();
    let blockers =
        Report::new(&trial.checked).notices().into_iter().filter(|notice| notice.severity == Severity::Blocker);
    notes.extend(blockers.map(|notice| format!("The prediction is for a file without this fault: {}", notice.message)));

    let differs = |name| trial.counts.iter().any(|count| count.name == name && count.predicted != count.seen);
    if differs("Records Processed") {
        notes.push(
            "A different number of records was processed. Is this the file that was loaded, and all of it?".into(),
        );
    } else if differs("Records Added") && trial.checked.stream().upserts() {
        notes
            .push("Rowcall counts updates as added. In an upsert, Data 360 may not, and it ignores stale ones.".into());
    }
    if trial.differences() > 0 && !explained {
        notes.push("No switch of an assumption comes closer. Check the stream's key, types and patterns.".into());
    }

    let mut notes: Vec<Remark> =
        notes.into_iter().map(|message| Remark { message, evidence: Evidence::Assumed }).collect();
    let nothing_logged = export.map_or(counts.problem_records == Some(0), |export| export.seen.is_empty());
    if nothing_logged && trial.checked.stream().connector.rules().may_not_log {
        let message = "Some users report that File Upload logs no problem records. Compare Records Added too.".into();
        notes.push(Remark { message, evidence: Evidence::Reported });
    }
    notes
}

fn export_notes(trial: &Trial, export: &Export, counts: Counts) -> Vec<String> {
    let (mut notes, runs, seen) = (Vec::new(), export.runs(), export.seen.len() as u64);
    let Some(run) = runs.iter().find(|run| run.compared) else {
        return vec!["The export has no rows, as it would also have once the 30 days have passed.".into()];
    };
    if runs.len() > 1 {
        let (runs, id) = (count(runs.len() as u64, "run"), quoted(&run.id));
        notes.push(format!(
            "The export holds {runs}, and only {id} is compared. A run with no problems leaves no trace there."
        ));
    }
    if run.id.is_empty() {
        notes.push("The export does not say which run a record is from, so all count as one.".into());
    }
    if !run.files.is_empty() && !trial.checked.plan().files.iter().any(|file| run.files.contains(&file.name)) {
        notes.push(format!("The run names another file: {}.", list(run.files.iter().map(|name| quoted(name)))));
    }
    if export.foreign > 0 {
        let (records, are) = (count(export.foreign, "record"), agree(export.foreign, "is", "are"));
        notes.push(format!("{records} from the run's other files {are} left out."));
    }
    if counts.problem_records.is_some_and(|problems| problems > seen + export.foreign) {
        notes.push("The export has fewer records than Refresh History counts, so it may have been cut short.".into());
    }

    let matched = |test: fn(Likeness) -> bool| {
        trial.pairs.iter().filter(|pair| pair.side == Side::Both && pair.likeness.is_some_and(test)).count() as u64
    };
    let strangers = trial.pairs.iter().filter(|pair| pair.row.is_none()).count() as u64;
    let suspects = [
        (
            matched(|by| by > Likeness::Values && by < Likeness::Code),
            "matched by key or text, with other values differing",
        ),
        (matched(|by| by == Likeness::Code), "matched by code alone, with no row to go by"),
        (strangers, "matched to no row of the file"),
    ];
    for (records, how) in suspects.into_iter().filter(|&(records, _)| records > 0) {
        notes.push(format!("{} {} {how}.", count(records, "record"), agree(records, "was", "were")));
    }
    notes
}

pub(super) fn retention(loaded: Option<Instant>, now: Instant) -> Retention {
    let Some(ends) = loaded.and_then(|at| at.add_micros(30 * DAY_MICROS)) else {
        let message = "Data 360 keeps problem records for 30 days after the load.".into();
        return Retention { ends: None, days_left: None, message };
    };
    let (days, date) = ((ends.micros() - now.micros()).div_euclid(DAY_MICROS), day(ends));
    let message = match days {
        ..0 => format!("The 30 days that Data 360 keeps these problem records ran out on {date} (UTC)."),
        0 => format!("Data 360 keeps these problem records until {date} (UTC): less than a day is left."),
        1.. => format!("Data 360 keeps these problem records until {date} (UTC): {} more.", count(days as u64, "day")),
    };
    Retention { ends: Some(Value::Datetime(ends).to_string()), days_left: Some(days), message }
}
