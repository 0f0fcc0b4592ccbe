//! Finds the rows of a batch that were problem rows in the earlier file.
//!
//! Most are known by their key. One whose key was blank, or was changed to end a collision, comes back as a new row.

use hashbrown::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Change, Changes, StoredLoad};
use crate::Result;
use crate::check::keys::Keys;
use crate::check::{CheckResult, Outcome, RowSet, RowValidator, Severity, Verdict, Visit};
use crate::read::Progress;

/// The rows that load whole now and did not then.
pub async fn find(
    checked: &CheckResult,
    keys: &Keys,
    changes: &Changes,
    lake: &StoredLoad,
    progress: &dyn Progress,
) -> Result<RowSet> {
    let (mut repaired, mut open) = (RowSet::default(), problems(&lake.checked));
    let mut settled = RowSet::default();
    for row in (0..checked.batch.records()).filter(|&row| checked.outcome(row) == Outcome::Loads) {
        let Some(key) = keys.get(row) else { continue };
        // The rows that lost to a stored one are not mended while the key is still fought over.
        let contested = checked.collisions.of(row).is_some();
        let rewritten = |&before: &u32| {
            open.contains(before) && !(contested && lake.checked.findings.verdict(before) == Verdict::Duplicate)
        };
        for before in lake.rows_under(key).filter(rewritten) {
            repaired.insert(row);
            // A loser may also have come back under a key of its own.
            if lake.checked.findings.verdict(before) != Verdict::Duplicate {
                settled.insert(before);
            }
        }
    }
    open.remove_all(&settled);

    let is_new = |&row: &u32| checked.outcome(row) == Outcome::Loads && !repaired.contains(row);
    let mut new: RowSet = changes.rows(Change::New).iter().filter(is_new).collect();
    let unmended = problems(checked);
    let alike = by_content(checked, [&unmended, &new], &lake.checked, &open, progress).await?;
    new.remove_all(&alike);
    repaired.add_all(&alike);

    // Malformed rows have no content to go by. A file that repeats every stored key, and has no more new keys than
    // problem rows have gone, is a corrected extract.
    if changes.absent == 0 && new.count() + alike.count() + unmended.count() <= open.count() {
        repaired.add_all(&new);
    }
    Ok(repaired)
}

fn problems(checked: &CheckResult) -> RowSet {
    (0..checked.batch.records()).filter(|&row| checked.findings.verdict(row).code().is_some()).collect()
}

/// The `new` rows that equal one of the `open` problem rows in every column that had no fault.
async fn by_content(
    checked: &CheckResult,
    [unmended, new]: [&RowSet; 2],
    earlier: &CheckResult,
    open: &RowSet,
    progress: &dyn Progress,
) -> Result<RowSet> {
    let faults = earlier.findings.tallies().filter(|tally| tally.rule.info().severity == Severity::Problem);
    let faulty = earlier.plan.sources(faults.filter_map(|tally| tally.field).chain(earlier.plan.key));
    let places: HashMap<&String, usize> = checked.plan.columns().iter().map(|column| &column.name).zip(0..).collect();
    let sound = earlier.plan.columns().iter().enumerate().filter(|(column, _)| faulty.binary_search(column).is_err());
    let (then, now): (Vec<usize>, Vec<usize>) =
        sound.filter_map(|(column, field)| Some((column, *places.get(&field.name)?))).unzip();
    let mut alike = RowSet::default();
    if then.is_empty() || new.count() == 0 || open.count() == 0 {
        return Ok(alike);
    }

    let mut unclaimed: HashMap<u64, u32> = HashMap::new();
    prints(earlier, open, &then, progress, &mut |_, print| *unclaimed.entry(print).or_default() += 1).await?;
    let mut claim = |print| unclaimed.get_mut(&print).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    // A problem row that is still there has not come back as another row.
    prints(checked, unmended, &now, progress, &mut |_, print| _ = claim(print)).await?;
    let mut keep = |row, print| {
        if claim(print) {
            alike.insert(row);
        }
    };
    prints(checked, new, &now, progress, &mut keep).await?;
    Ok(alike)
}

/// Tells `each` the hash of `columns` in each of `rows`.
async fn prints(
    checked: &CheckResult,
    rows: &RowSet,
    columns: &[usize],
    progress: &dyn Progress,
    each: &mut dyn FnMut(u32, u64),
) -> Result<()> {
    let mut validator = RowValidator::new(&checked.plan);
    let mut print = |visit: Visit| {
        let cells = validator.columns(visit);
        each(
            visit.index,
            columns.iter().fold(0, |seed, &column| xxh3_64_with_seed(cells.get(column).as_bytes(), seed)),
        );
        Ok(())
    };
    checked.batch.visit(&rows.iter().collect::<Vec<_>>(), progress, &mut print).await
}
