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
    baseline: &StoredLoad,
    progress: &dyn Progress,
) -> Result<RowSet> {
    let (mut repaired, mut open) = (RowSet::default(), problems(&baseline.checked));
    let mut settled = RowSet::default();
    for row in (0..checked.batch.records()).filter(|&row| checked.outcome(row) == Outcome::Loads) {
        let Some(key) = keys.get(row) else { continue };
        // The rows that lost to a stored one are not repaired while several rows still share the key.
        let contested = checked.collisions.of(row).is_some();
        let is_repaired = |&before: &u32| {
            open.contains(before) && !(contested && baseline.checked.findings.verdict(before) == Verdict::Duplicate)
        };
        for before in baseline.rows_under(key).filter(is_repaired) {
            repaired.insert(row);
            // A loser may also have come back under a key of its own.
            if baseline.checked.findings.verdict(before) != Verdict::Duplicate {
                settled.insert(before);
            }
        }
    }
    open.remove_all(&settled);

    let is_new = |&row: &u32| checked.outcome(row) == Outcome::Loads && !repaired.contains(row);
    let mut new: RowSet = changes.rows(Change::New).iter().filter(is_new).collect();
    let still_failing = problems(checked);
    let alike = by_content(checked, [&still_failing, &new], &baseline.checked, &open, progress).await?;
    new.remove_all(&alike);
    repaired.add_all(&alike);

    // Malformed rows have no content to go by. A file that repeats every stored key, and adds no more keys than
    // the number of problem rows that disappeared, is a corrected extract.
    if changes.absent == 0 && new.count() + alike.count() + still_failing.count() <= open.count() {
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
    [still_failing, new]: [&RowSet; 2],
    earlier: &CheckResult,
    open: &RowSet,
    progress: &dyn Progress,
) -> Result<RowSet> {
    let faults = earlier.findings.tallies().filter(|tally| tally.rule.info().severity == Severity::Problem);
    let faulty = earlier.plan.sources(faults.filter_map(|tally| tally.field).chain(earlier.plan.key));
    let places: HashMap<&String, usize> = checked.plan.columns().iter().map(|column| &column.name).zip(0..).collect();
    let faultless =
        earlier.plan.columns().iter().enumerate().filter(|(column, _)| faulty.binary_search(column).is_err());
    let (then, now): (Vec<usize>, Vec<usize>) =
        faultless.filter_map(|(column, field)| Some((column, *places.get(&field.name)?))).unzip();
    let mut alike = RowSet::default();
    if then.is_empty() || new.count() == 0 || open.count() == 0 {
        return Ok(alike);
    }

    let mut unclaimed: HashMap<u64, u32> = HashMap::new();
    visit_hashes(earlier, open, &then, progress, &mut |_, hash| *unclaimed.entry(hash).or_default() += 1).await?;
    let mut claim = |hash| unclaimed.get_mut(&hash).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    // A problem row that is still there has not come back as another row.
    visit_hashes(checked, still_failing, &now, progress, &mut |_, hash| _ = claim(hash)).await?;
    let mut keep = |row, hash| {
        if claim(hash) {
            alike.insert(row);
        }
    };
    visit_hashes(checked, new, &now, progress, &mut keep).await?;
    Ok(alike)
}

/// Tells `each` the hash of `columns` in each of `rows`.
async fn visit_hashes(
    checked: &CheckResult,
    rows: &RowSet,
    columns: &[usize],
    progress: &dyn Progress,
    each: &mut dyn FnMut(u32, u64),
) -> Result<()> {
    let mut validator = RowValidator::new(&checked.plan);
    let mut hash = |visit: Visit| {
        let cells = validator.columns(visit);
        each(
            visit.index,
            columns.iter().fold(0, |seed, &column| xxh3_64_with_seed(cells.get(column).as_bytes(), seed)),
        );
        Ok(())
    };
    checked.batch.visit(&rows.iter().collect::<Vec<_>>(), progress, &mut hash).await
}
