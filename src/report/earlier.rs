//! What a batch does to an earlier load, in counts.

use super::Against;
use super::Report;
use crate::check::Change;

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
}
