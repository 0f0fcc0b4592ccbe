//! The calibration kit: rows that put Rowcall's assumptions to a real org, and the reading of what became of them.
//!
//! No probe states its expected result. That comes from checking the kit, so it cannot drift from the checker.

mod kit;
mod probe_outcomes;
mod probes;
mod summary;

use serde::Serialize;

pub use kit::{Kit, KitFile, kit};

use crate::Result;
use crate::compare::Switch;
use crate::read::Input;
use crate::stream::Assumptions;
use kit::KitRow;
use probe_outcomes::{Observed, ProbeOutcomes};
use probes::{PROBES, Probe};

/// What the exports of a loaded kit show. It holds nothing of theirs but what became of the kit's own rows.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Calibration {
    /// The counts as one sentence.
    pub headline: String,
    /// What qualifies it.
    pub notes: Vec<String>,
    /// The answers that the org gave. An assumption whose rows fit no answer is left out.
    pub switches: Vec<Switch>,
    /// Every probe, in the kit's order.
    pub readings: Vec<ProbeReading>,
    /// All of this as Markdown, to keep or share.
    pub summary: String,
}

/// What became of one assumption.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProbeReading {
    /// The probe's name.
    pub id: &'static str,
    /// What Rowcall assumes by default.
    pub claim: &'static str,
    /// Whether the org agrees.
    pub standing: Standing,
    /// What Rowcall expects of each of its rows.
    pub expected: String,
    /// What became of them. Empty if that is not shown.
    pub seen: String,
}

/// Whether an assumption held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// The org did as Rowcall assumes.
    Held,
    /// It did otherwise, and a switch makes Rowcall do the same.
    Switched,
    /// It did something that no switch gives.
    Differs,
    /// The exports cannot tell.
    NotShown,
}

impl Calibration {
    /// `own` with the answers that the org gave.
    pub fn apply(&self, own: Assumptions) -> Assumptions {
        let given = |own: Switch| self.switches.iter().find(|switch| switch.name == own.name).cloned().unwrap_or(own);
        let wanted = own.answers().map(given);
        Assumptions::every().find(|assume| assume.answers() == wanted).unwrap_or(own)
    }
}

/// Reads the exports of the kit's lake object and, if the org made one, of its PR_ object, in either order.
pub async fn calibrate(exports: &[Input]) -> Result<Calibration> {
    let rows = kit::rows();
    let observed = Observed::read(exports, &rows).await?;
    let (mut assume, mut switches, mut readings) = (Assumptions::default(), Vec::new(), Vec::new());
    let mut expected = ProbeOutcomes::predict(assume, &rows).await?;

    // The switches come first in the table, so every other probe is evaluated under the org's own answers.
    for probe in PROBES {
        let mut reading = observed.reading(probe, &rows, &expected);
        if reading.standing == Standing::Differs
            && let Some(fit) = switch_for(probe, assume, &rows, &observed).await?
        {
            ((assume, expected), reading.standing) = (fit, Standing::Switched);
        }
        if matches!(reading.standing, Standing::Held | Standing::Switched) {
            switches.extend(assume.answers().into_iter().filter(|answer| answer.name == probe.id));
        }
        readings.push(reading);
    }
    let (headline, notes) = (summary::headline(&readings), summary::notes(&observed, &rows));
    let summary = summary::markdown(&headline, &notes, &switches, &readings);
    Ok(Calibration { headline, notes, switches, readings, summary })
}

/// The other answer to the assumption that `probe` is named after, if there is one, under which its rows fare as seen.
async fn switch_for(
    probe: &Probe,
    assume: Assumptions,
    rows: &[KitRow],
    observed: &Observed,
) -> Result<Option<(Assumptions, ProbeOutcomes)>> {
    let switches_it = |other: &Assumptions| matches!(&other.switches_from(assume)[..], [only] if only.name == probe.id);
    for other in Assumptions::every().filter(switches_it) {
        let expected = ProbeOutcomes::predict(other, rows).await?;
        if observed.reading(probe, rows, &expected).standing == Standing::Held {
            return Ok(Some((other, expected)));
        }
    }
    Ok(None)
}
