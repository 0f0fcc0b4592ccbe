//! Compares two checks of the same files, row by row and value by value.

use super::effects::{Effect, EffectExample, EffectKind};
use super::values::{EXAMPLES, FieldPair, pair_fields};
use crate::Result;
use crate::check::{CheckResult, Outcome, RowSet, Severity, Tally, Visit};
use crate::read::Progress;
use crate::report::{Report, Row, cut};
use crate::words::{agree, count};

/// The differences between a check and one with a changed stream.
pub(super) struct Comparison<'a> {
    before: &'a CheckResult,
    after: &'a CheckResult,
    /// One for each field of `after`.
    fields: Vec<FieldPair>,
    /// The rows whose outcome is worse in `after`.
    pub broken: RowSet,
}

/// Which differences to count.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    All,
    /// Those in one column and in the formula fields that read it.
    Column(usize),
    /// Only that these rows are left out.
    LeftOut(&'a RowSet),
}

impl<'a> Comparison<'a> {
    pub async fn new(before: &'a CheckResult, after: &'a CheckResult, progress: &dyn Progress) -> Result<Self> {
        let is_broken = |&row: &u32| {
            matches!(
                (before.outcome(row), after.outcome(row)),
                (Outcome::Loads, Outcome::Partial)
                    | (Outcome::Loads | Outcome::Partial, Outcome::Rejected | Outcome::Dropped)
            )
        };
        let broken = (0..after.batch().records()).filter(is_broken).collect();
        Ok(Self { before, after, fields: pair_fields(before, after, &broken, progress).await?, broken })
    }

    /// The field of the changed stream that stores what `field` did.
    pub fn successor(&self, field: usize) -> Option<usize> {
        self.fields.iter().position(|pair| pair.before == Some(field))
    }

    /// The effects within `scope`, the benefits first.
    pub async fn effects(&self, scope: Scope<'_>, progress: &dyn Progress) -> Result<Vec<Effect>> {
        let covers = |field: Option<usize>| match scope {
            Scope::Column(column) => field.is_some_and(|field| self.fields[field].sources.contains(&column)),
            _ => true,
        };
        let left_out = match scope {
            Scope::LeftOut(rows) => return Ok(Vec::from_iter(self.left_out(rows, progress).await?)),
            Scope::Column(_) => RowSet::default(),
            Scope::All => {
                let is_removed = |check: &CheckResult, row| check.outcome(row) == Outcome::Removed;
                let rows = 0..self.after.batch().records();
                rows.filter(|&row| is_removed(self.after, row) && !is_removed(self.before, row)).collect()
            }
        };
        let pairs: Vec<&FieldPair> = self.fields.iter().filter(|pair| covers(Some(pair.after))).collect();
        let tallies: Vec<&Tally> = self.after.findings().tallies().filter(|tally| covers(tally.field)).collect();

        let effects = [
            self.values(EffectKind::Repaired, &pairs),
            self.left_out(&left_out, progress).await?,
            self.values(EffectKind::Changed, &pairs),
            self.values(EffectKind::Retyped, &pairs),
            self.broken(&tallies, progress).await?,
            self.warned(&tallies, progress).await?,
        ];
        Ok(effects.into_iter().flatten().chain(self.notices(&covers)).collect())
    }

    fn values(&self, kind: EffectKind, pairs: &[&FieldPair]) -> Option<Effect> {
        let counted = || pairs.iter().filter_map(|pair| Some((pair.after, pair.counted(kind)?)));
        let (first, _) = counted().next()?;
        let n = counted().map(|(_, values)| values.count).sum();
        let values = count(n, "value");
        let message = match kind {
            EffectKind::Changed => {
                format!("Changes what is stored for {values} that already {}", agree(n, "loads", "load"))
            }
            EffectKind::Retyped if self.after.plan().fields[first].kind.is_text() => {
                format!("Stores {values} as text, where even a wrong one loads")
            }
            EffectKind::Retyped => format!("Stores {values} as {}", self.after.plan().fields[first].kind),
            _ => format!("Repairs {values}"),
        };
        // Each field's first example, then each field's second, so that no one field fills the list.
        let in_turn = (0..EXAMPLES).flat_map(|turn| counted().filter_map(move |(_, values)| values.examples.get(turn)));
        Some(Effect { kind, count: n, message, examples: in_turn.take(EXAMPLES).cloned().collect() })
    }

    async fn left_out(&self, rows: &RowSet, progress: &dyn Progress) -> Result<Option<Effect>> {
        let (batch, mut examples) = (self.after.batch(), Vec::new());
        let mut keep = |visit: Visit| {
            let shown = visit.record.cells.count() - usize::from(self.after.plan().files[visit.file].json.is_some());
            let text = cut(&visit.record.cells.iter().take(shown).collect::<Vec<_>>().join(", "));
            examples.push(EffectExample::Row { place: batch.row_ref(visit.index).to_string(), text });
            Ok(())
        };
        batch.visit(&rows.iter().take(EXAMPLES).collect::<Vec<_>>(), progress, &mut keep).await?;
        let message = format!("Leaves {} to the problem file", count(rows.count(), "row"));
        Ok(effect(EffectKind::LeftOut, rows.count(), message, examples))
    }

    async fn broken(&self, tallies: &[&Tally], progress: &dyn Progress) -> Result<Option<Effect>> {
        let found = self.new_findings(tallies, Severity::Problem, |row| self.broken.contains(row));
        let n = found.iter().flat_map(|(_, rows)| rows.iter()).collect::<RowSet>().count();
        let message = format!("Adds {}", count(n, "problem row"));
        Ok(effect(EffectKind::Broken, n, message, self.examples(&found, progress).await?))
    }

    async fn warned(&self, tallies: &[&Tally], progress: &dyn Progress) -> Result<Option<Effect>> {
        let found = self.new_findings(tallies, Severity::Warning, |_| true);
        let n = found.iter().map(|(_, rows)| rows.count()).sum();
        let message = format!("Adds {}", count(n, "warning"));
        Ok(effect(EffectKind::Warned, n, message, self.examples(&found, progress).await?))
    }

    /// For each of `tallies` that has this severity, those of its rows that pass `test` and were not in it before.
    fn new_findings<'t>(
        &self,
        tallies: &[&'t Tally],
        severity: Severity,
        test: impl Fn(u32) -> bool,
    ) -> Vec<(&'t Tally, RowSet)> {
        let new_rows = |tally: &'t Tally| {
            // A column that a formula replaces succeeds no field, but keeps the findings on its own text.
            let namesake = |field: usize| self.before.plan().field_named(&self.after.plan().fields[field].name);
            let old = match tally.field {
                None => self.before.findings().tally(tally.rule, None),
                Some(field) => (self.fields[field].before.or_else(|| namesake(field)))
                    .and_then(|field| self.before.findings().tally(tally.rule, Some(field))),
            };
            // A problem counts by its row's outcome, which can worsen under a rule that the row already broke.
            let is_old = |row| severity == Severity::Warning && old.is_some_and(|old| old.rows.contains(row));
            (tally, tally.rows.iter().filter(|&row| test(row) && !is_old(row)).collect())
        };
        tallies
            .iter()
            .copied()
            .filter(|tally| self.after.plan().effect(tally.rule).0 == severity)
            .map(new_rows)
            .collect()
    }

    /// The first few of these findings, in words.
    async fn examples(&self, found: &[(&Tally, RowSet)], progress: &dyn Progress) -> Result<Vec<EffectExample>> {
        let firsts: RowSet = found.iter().flat_map(|(_, rows)| rows.iter().take(EXAMPLES)).collect();
        let (plan, mut examples) = (self.after.plan(), Vec::new());
        let mut keep = |row: Row, index: u32| {
            let finding = row.findings.into_iter().find(|finding| {
                let field = finding.field.as_ref().and_then(|name| plan.field_named(name));
                found
                    .iter()
                    .any(|(tally, rows)| (tally.rule, tally.field) == (finding.rule, field) && rows.contains(index))
            });
            let place = self.after.batch().row_ref(index).to_string();
            examples.extend(finding.map(|finding| EffectExample::Row { place, text: finding.message }));
            Ok(())
        };
        let rows: Vec<u32> = firsts.iter().take(EXAMPLES).collect();
        Report::new(self.after).describe(&rows, progress, &mut |row, visit, _| keep(row, visit.index)).await?;
        Ok(examples)
    }

    fn notices(&self, covers: &dyn Fn(Option<usize>) -> bool) -> Vec<Effect> {
        let [old, mut new] = [self.before, self.after].map(|check| Report::new(check).notices());
        new.retain(|notice| {
            let field = notice.field.as_ref().and_then(|name| self.after.plan().field_named(name));
            covers(field) && old.iter().all(|old| (old.rule, &old.field) != (notice.rule, &notice.field))
        });
        let effects = new.into_iter().map(|notice| {
            let (kind, message) = match notice.severity {
                Severity::Blocker => (EffectKind::Blocker, format!("Adds a blocker: {}", notice.message)),
                _ => (EffectKind::Notice, format!("Adds a warning: {}", notice.message)),
            };
            Effect { kind, count: 1, message, examples: Vec::new() }
        });
        effects.collect()
    }
}

fn effect(kind: EffectKind, count: u64, message: String, examples: Vec<EffectExample>) -> Option<Effect> {
    (count > 0).then_some(Effect { kind, count, message, examples })
}
