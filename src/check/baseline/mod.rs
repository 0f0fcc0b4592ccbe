//! Compares a batch with a load that the lake object already holds.

mod repairs;
mod stored;

use serde::{Deserialize, Serialize};

use super::Explain;
use super::keys::Keys;
use super::{CheckResult, Job, RowSet, Rule, Verdict};
use crate::read::{Input, Progress};
use crate::rules::Diagnostic;
use crate::rules::baseline::BaselineArgs;
use crate::{Error, Result};
use stored::StoredLoad;

/// What a row does to the lake object, given an earlier load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Its key is not stored yet.
    New,
    /// It replaces a stored row.
    Updated,
    /// It is ignored, since its Record Modified is not newer.
    Stale,
    /// It is stored beside the row with its key, since its event is on another day.
    Doubled,
    /// It was a problem row in the earlier file and loads whole now. It is one of the above as well.
    Repaired,
    /// A row of the earlier load that a full refresh would erase.
    Disappears,
}

/// How a batch relates to another load.
#[derive(Default)]
pub struct Changes {
    sets: [RowSet; 6],
    pub earlier: Option<Box<CheckResult>>,
    /// How many rows the earlier load left in the lake object.
    pub stored: u64,
    /// How many of those have a key that the batch does not load.
    pub absent: u64,
    /// Whether the earlier load is an export of the lake object, and not the files that were sent.
    pub is_export: bool,
    /// The files that are byte for byte the same as an earlier one.
    pub same_files: Vec<usize>,
}

impl Changes {
    pub fn rows(&self, change: Change) -> &RowSet {
        &self.sets[change as usize]
    }

    /// The most specific change of a row.
    pub fn of(&self, row: u32) -> Option<Change> {
        use Change::*;
        [Disappears, Repaired, Doubled, Stale, Updated, New].into_iter().find(|&change| self.rows(change).contains(row))
    }

    fn mark(&mut self, row: u32, change: Change) {
        self.sets[change as usize].insert(row);
    }
}

/// Finds what each row of `checked` does to the earlier load, and enters the findings in its index.
pub(super) async fn compare(
    checked: &mut CheckResult,
    keys: &Keys,
    job: Job<'_>,
    progress: &dyn Progress,
) -> Result<Changes> {
    if checked.plan.key.is_none() || !checked.plan.enforces_key() {
        return Err(Error::setup("An earlier load can be compared only by an enforced key, and this stream has none."));
    }
    let baseline = StoredLoad::read(&checked.plan, job, progress).await?;
    let mut changes = Changes { stored: baseline.stored.count(), is_export: baseline.is_export, ..Changes::default() };
    let mut matched = RowSet::default();
    for row in 0..checked.batch.records() {
        if let Some(key) = keys.get(row).filter(|_| checked.outcome(row).is_stored()) {
            baseline.stored_under(key).for_each(|stored| matched.insert(stored));
            changes.mark(row, land(checked, keys, row, key, &baseline));
        }
        if row % (1 << 16) == 0 {
            progress.report(1, 1).await?;
        }
    }

    let mut absent = baseline.stored.clone();
    absent.remove_all(&matched);
    changes.absent = absent.count();
    if !baseline.is_export {
        changes.sets[Change::Repaired as usize] = repairs::find(checked, keys, &changes, &baseline, progress).await?;
    }
    let mut losses = Changes::default();
    if !job.stream.upserts() {
        losses.sets[Change::Disappears as usize] = absent;
    }
    let earlier = Some(Box::new(CheckResult { changes: Some(losses), ..baseline.checked }));
    Ok(Changes { earlier, same_files: same_files(job, progress).await?, ..changes })
}

/// Finds what one row does to the stored rows that have its key.
fn land(checked: &mut CheckResult, keys: &Keys, row: u32, key: u128, baseline: &StoredLoad) -> Change {
    let CheckResult { plan, findings, .. } = checked;
    let mut note = |rule: Rule, field, explain: Explain| {
        _ = findings.note_in_context(row, rule, field, rule.info().evidence, explain)
    };
    if baseline.stored_under(key).next().is_none() {
        return Change::New;
    }
    if !plan.stream.upserts() {
        return Change::Updated;
    }
    let same_day = baseline.stored_under(key).filter(|&stored| baseline.keys.day(stored) == keys.day(row));
    let Some(newest) = same_day.map(|stored| baseline.keys.stamp(stored)).max() else {
        note(Rule::SecondEventRow, plan.event_time, |_, _, value| {
            Diagnostic::new(BaselineArgs::SecondEventRow { value })
        });
        return Change::Doubled;
    };
    match keys.stamp(row).zip(newest) {
        Some((new, old)) if new <= old => {
            note(Rule::StaleUpdate, plan.record_modified, |_, _, value| {
                Diagnostic::new(BaselineArgs::StaleUpdate { value })
            });
            findings.worsen(row, Verdict::Dropped);
            return Change::Stale;
        }
        None if plan.record_modified.is_some() => {
            note(Rule::UndatedUpdate, plan.record_modified, |_, _, _| Diagnostic::new(BaselineArgs::UndatedUpdate {}))
        }
        _ => {}
    }
    Change::Updated
}

async fn same_files(job: Job<'_>, progress: &dyn Progress) -> Result<Vec<usize>> {
    let mut same = Vec::new();
    for (file, input) in job.inputs.iter().enumerate() {
        for other in job.earlier {
            same.extend(same_bytes(input, other, progress).await?.then_some(file));
        }
    }
    Ok(same)
}

async fn same_bytes(a: &Input, b: &Input, progress: &dyn Progress) -> Result<bool> {
    const STEP: usize = 1 << 20;
    if a.text.size() != b.text.size()
        || (a.packing.archive, &a.packing.encoding) != (b.packing.archive, &b.packing.encoding)
    {
        return Ok(false);
    }
    for offset in (0..a.text.size()).step_by(STEP) {
        if a.bytes(offset, STEP).await? != b.bytes(offset, STEP).await? {
            return Ok(false);
        }
        progress.report(offset, a.text.size()).await?;
    }
    Ok(true)
}
