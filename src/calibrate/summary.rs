//! A calibration in words.

use super::kit::KitRow;
use super::probe_outcomes::Observed;
use super::{ProbeReading, Standing};
use crate::compare::Switch;
use crate::words::count;

impl Standing {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Held => "held",
            Self::Switched => "switched",
            Self::Differs => "did not hold",
            Self::NotShown => "not shown",
        }
    }
}

pub fn headline(readings: &[ProbeReading]) -> String {
    let counts = [Standing::Held, Standing::Switched, Standing::Differs, Standing::NotShown].map(|standing| {
        let probes = readings.iter().filter(|reading| reading.standing == standing).count();
        (probes > 0).then(|| format!("{probes} {}", standing.name()))
    });
    format!(
        "{}: {}",
        count(readings.len() as u64, "assumption"),
        counts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}

pub fn notes(observed: &Observed, rows: &[KitRow]) -> Vec<String> {
    let notes = [
        (!observed.has_log, "There are no problem records, so only the stored rows were compared, and no code."),
        (!observed.has_formula, "The stored rows have no field joined__c, so what joining a null gives is not shown."),
        (
            !observed.arrived(rows.partition_point(|row| row.file == 0)),
            "The second file's first row is not stored: that file was not loaded, or its run failed whole.",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

pub fn markdown(headline: &str, notes: &[String], switches: &[Switch], readings: &[ProbeReading]) -> String {
    let mut text = format!("# Calibration of Rowcall {}\n\n{headline}.\n\n", env!("CARGO_PKG_VERSION"));
    text.push_str(
        "This holds only what became of the kit's own rows: no business data, file path, job id or org id.\n\n",
    );
    text.extend(notes.iter().map(|note| format!("{note}\n\n")));
    text.extend(switches.iter().map(|switch| format!("- `{}`: `{}`\n", switch.name, switch.value)));
    text.push_str("\n| Probe | Assumption | Result | Expected | Seen |\n|---|---|---|---|---|\n");
    for ProbeReading { id, claim, standing, expected, seen } in readings {
        let [expected, seen] = [expected, seen].map(|outcomes| outcomes.replace('<', "\\<"));
        text.push_str(&format!("| `{id}` | {claim} | {} | {expected} | {seen} |\n", standing.name()));
    }
    text
}
