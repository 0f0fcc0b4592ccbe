//! What a remedy or a rewrite does to the whole batch, for good and ill.

use serde::Serialize;

use super::comparison::{Comparison, Scope};
use crate::Result;
use crate::check::{Check, CheckResult, Outcome, REMOVALS, RowSet, Visit};
use crate::read::Progress;
use crate::stream::{Action, Rewrite};

/// One kind of difference that a change makes, counted over every row.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Effect {
    /// What is counted.
    pub kind: EffectKind,
    /// How many there are. It is never zero.
    pub count: u64,
    /// The count as a sentence.
    pub message: String,
    /// The first few.
    pub examples: Vec<EffectExample>,
}

/// What an [`Effect`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum EffectKind {
    /// Values that failed or had a warning, and no longer do. One that loaded as another value is `Changed`.
    Repaired,
    /// Rows that a rewrite leaves to the problem file.
    LeftOut,
    /// Values that already loaded, and would be stored as another value of their type, or not at all.
    Changed,
    /// Values that would be stored as another type.
    Retyped,
    /// Rows that would stop loading, or stop loading whole.
    Broken,
    /// New warnings on rows.
    Warned,
    /// A new blocker.
    Blocker,
    /// A new warning about a file or column.
    Notice,
}

/// One of the values or rows that an [`Effect`] counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum EffectExample {
    /// A value before and after.
    Value {
        /// `row 12`, with its file's name if there are several.
        place: String,
        /// Its field.
        field: String,
        /// What is stored now, for a [`EffectKind::Changed`] value. Otherwise the cell.
        before: String,
        /// What would be stored. It is empty for null.
        after: String,
    },
    /// A row.
    Row {
        /// `row 12`, with its file's name if there are several.
        place: String,
        /// Its new finding or, if it is left out, its cells.
        text: String,
    },
}

/// How much harm `effects` do, to compare remedies by: blockers, then spoiled data, then warnings.
pub(super) fn harm(effects: &[Effect]) -> [u64; 3] {
    use EffectKind::*;
    [&[Blocker][..], &[Changed, Retyped, Broken], &[Warned, Notice]]
        .map(|kinds| effects.iter().filter(|effect| kinds.contains(&effect.kind)).map(|effect| effect.count).sum())
}

/// Some of a stream's rewrites, and what they do.
#[derive(Clone, Debug)]
pub struct RewriteEffects {
    /// One rewrite of rows, or all the rewrites of one column, since each works on the result of the last.
    pub rewrites: Vec<Rewrite>,
    /// What they do to the files as they are.
    pub effects: Vec<Effect>,
}

/// What each of the stream's rewrites does, in the stream's order. It takes one pass, however many there are.
pub async fn rewrite_effects(check: &Check, progress: &dyn Progress) -> Result<Vec<RewriteEffects>> {
    let Some(fixed) = &check.fixed else { return Ok(Vec::new()) };
    let comparison = Comparison::new(&check.original, fixed, progress).await?;
    let left_out = left_out_by(&check.original, fixed, progress).await?;

    let mut groups: Vec<RewriteEffects> = Vec::new();
    for rewrite in &fixed.stream().rewrites {
        let belongs = |first: &Rewrite| first == rewrite || first.field.is_some() && first.field == rewrite.field;
        if let Some(group) = groups.iter_mut().find(|group| belongs(&group.rewrites[0])) {
            group.rewrites.push(rewrite.clone());
            continue;
        }
        let column = rewrite.field.as_ref().and_then(|name| fixed.plan().column_named(name));
        let rows = left_out.iter().find(|(action, _)| *action == rewrite.action);
        let effects = match column.map(Scope::Column).or(rows.map(|(_, rows)| Scope::LeftOut(rows))) {
            Some(scope) => comparison.effects(scope, progress).await?,
            None => Vec::new(),
        };
        groups.push(RewriteEffects { rewrites: vec![rewrite.clone()], effects });
    }
    Ok(groups)
}

/// The rows that each kind of rewrite leaves out. Every removed row is in exactly one set.
async fn left_out_by(
    original: &CheckResult,
    fixed: &CheckResult,
    progress: &dyn Progress,
) -> Result<Vec<(Action, RowSet)>> {
    let mut rest: RowSet = (0..fixed.batch().records()).filter(|&row| fixed.outcome(row) == Outcome::Removed).collect();
    let mut sets = Vec::new();
    for (rule, action) in REMOVALS {
        if let Some(tally) = original.findings().tally(rule, None).filter(|_| fixed.stream().rewrites_with(action)) {
            sets.push((action, tally.rows.iter().filter(|&row| rest.contains(row)).collect()));
            rest.remove_all(&tally.rows);
        }
    }
    if fixed.stream().rewrites_with(Action::DropBlankRows) {
        let mut blank = RowSet::default();
        let mut keep = |visit: Visit| {
            if fixed.plan().files[visit.file].drops(visit.record.cells) {
                blank.insert(visit.index);
            }
            Ok(())
        };
        fixed.batch().visit(&rest.iter().collect::<Vec<_>>(), progress, &mut keep).await?;
        rest.remove_all(&blank);
        sets.push((Action::DropBlankRows, blank));
    }
    sets.push((Action::DropCopies, rest));
    Ok(sets)
}
