//! What a batch does to an earlier load, in counts and words.

use super::Report;
use super::{Against, Remark};
use crate::check::Change;
use crate::evidence::Evidence;
use crate::words::{agree, count};

impl Report<'_> {
    pub(super) fn against(&self) -> Option<Against> {
        let changes = self.checked.changes()?;
        let rows = |change| changes.rows(change).count();
        Some(Against {
            stored: changes.stored,
            exported: changes.is_export,
            new: rows(Change::New),
            updated: rows(Change::Updated),
            stale: rows(Change::Stale),
            doubled: rows(Change::Doubled),
            repaired: rows(Change::Repaired),
            disappearing: if self.checked.stream().upserts() { 0 } else { changes.absent },
        })
    }

    pub(super) fn earlier_remarks(&self) -> Vec<Remark> {
        let Some(changes) = self.checked.changes() else { return Vec::new() };
        let mut remarks = Vec::new();
        if changes.is_export {
            let rows = count(changes.stored, "row");
            let message =
                format!("The export's {rows} must be the whole lake object: a key that it lacks counts as new.");
            remarks.push(Remark { message, evidence: Evidence::Assumed });
        }
        if changes.absent > 0 && self.checked.stream().refresh.is_none() {
            let rows = count(changes.absent, "stored row");
            let message = format!("The refresh mode is not set. If it is a full refresh, it erases {rows}.");
            remarks.push(Remark { message, evidence: Evidence::Documented });
        }
        remarks
    }

    /// What a user would miss by sending the repaired rows alone.
    pub(super) fn unrepaired_note(&self) -> Option<String> {
        let changes = self.checked.changes()?;
        let others = |change| changes.rows(change).iter().filter(|&row| changes.of(row) == Some(change)).count() as u64;
        let (new, updated) = (others(Change::New) + others(Change::Doubled), others(Change::Updated));
        (new + updated > 0).then(|| {
            let (new, updated, was) =
                (count(new, "new row"), count(updated, "update"), agree(new + updated, "was", "were"));
            format!("It holds only repaired rows, not the {new} and {updated} that {was} no problem before.")
        })
    }
}
