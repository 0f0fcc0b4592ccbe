//! What a batch does to an earlier load, in counts and words.

use super::Report;
use super::{Against, Remark};
use crate::check::Change;
use crate::evidence::Evidence;
use crate::words::count;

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
}
