//! Compares what two streams would store for each value of the same files.

use super::effects::{EffectExample, EffectKind};
use crate::Result;
use crate::check::{CheckResult, Outcome, Plan, RowSet, RowValidator, Rule, Severity, Verdict, Visit};
use crate::read::Progress;
use crate::report::cut;
use crate::stream::Rewrite;

/// How many examples each effect gets.
pub(super) const EXAMPLES: usize = 4;

/// A field of the changed stream, and how its values differ from those of the field that it succeeds.
pub(super) struct FieldPair {
    pub after: usize,
    pub before: Option<usize>,
    /// The columns that it is, or is worked out from.
    pub sources: Vec<usize>,
    repaired: Counted,
    changed: Counted,
    retyped: Counted,
}

#[derive(Default)]
pub(super) struct Counted {
    pub count: u64,
    pub examples: Vec<EffectExample>,
}

impl FieldPair {
    /// Its values of this kind, if it has any.
    pub fn counted(&self, kind: EffectKind) -> Option<&Counted> {
        let values = match kind {
            EffectKind::Repaired => &self.repaired,
            EffectKind::Changed => &self.changed,
            EffectKind::Retyped => &self.retyped,
            _ => return None,
        };
        (values.count > 0).then_some(values)
    }
}

impl Counted {
    fn add(&mut self, example: impl FnOnce() -> EffectExample) {
        self.count += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(example());
        }
    }
}

/// Pairs each field of `after` with one of `before`, and compares their values in every row.
/// Nothing in the `broken` rows is a repair, and a value that is lost there is not counted, since its row is.
pub(super) async fn pair_fields(
    before: &CheckResult,
    after: &CheckResult,
    broken: &RowSet,
    progress: &dyn Progress,
) -> Result<Vec<FieldPair>> {
    let (old_plan, new_plan) = (before.plan(), after.plan());
    let pair = |(after, before)| {
        let (repaired, changed, retyped) = Default::default();
        FieldPair { after, before, sources: new_plan.sources([after]), repaired, changed, retyped }
    };
    let mut pairs: Vec<FieldPair> = predecessors(old_plan, new_plan).into_iter().enumerate().map(pair).collect();
    let differs: Vec<bool> = pairs
        .iter()
        .map(|pair| pair.before.is_none_or(|old| !read_alike(old_plan, old, new_plan, pair.after)))
        .collect();
    let mut compared: Vec<(&mut FieldPair, usize, RowSet)> = pairs
        .iter_mut()
        .filter(|pair| differs[pair.after] || pair.sources.iter().any(|&column| differs[column]))
        .filter_map(|pair| {
            let (old, new) = (pair.before?, pair.after);
            Some((pair, old, resolved(before, old, after, new)))
        })
        .collect();
    if compared.is_empty() {
        return Ok(pairs);
    }

    let (mut old_validator, mut new_validator) = (RowValidator::new(old_plan), RowValidator::new(new_plan));
    let mut compare = |visit: Visit| {
        let row = visit.index;
        if [before, after].iter().any(|check| check.findings().verdict(row) >= Verdict::Malformed) {
            return Ok(());
        }
        let (old_row, new_row) = (old_validator.row(visit, &mut |_| {})?, new_validator.row(visit, &mut |_| {})?);
        let was_stored = matches!(before.outcome(row), Outcome::Loads | Outcome::Partial);
        for (pair, old_field, resolved) in &mut compared {
            let (old, new) = (old_plan.stored_value(&old_row, *old_field), new_plan.stored_value(&new_row, pair.after));
            let example = |before: String| EffectExample::Value {
                place: after.batch().row_ref(row).to_string(),
                field: old_plan.fields[*old_field].name.clone(),
                before: cut(&before),
                after: cut(&new.to_string()),
            };
            let from_cell = || example(old_row.text(*old_field));
            let keeps_type = stored_type(old_plan, *old_field) == stored_type(new_plan, pair.after);
            let is_lost_with_row = new.is_null() && broken.contains(row);
            if !keeps_type && !new.is_null() {
                pair.retyped.add(from_cell);
            } else if was_stored && !old.is_null() && old != new && !is_lost_with_row {
                pair.changed.add(|| example(old.to_string()));
            } else if !broken.contains(row) && (resolved.contains(row) || old.is_null() && !new.is_null()) {
                pair.repaired.add(from_cell);
            }
        }
        Ok(())
    };
    after.batch().visit_all(progress, &mut compare).await?;
    Ok(pairs)
}

/// For each field of `new`, the field of `old` whose values it stores: the one of its name, unless a new formula
/// field replaces that.
fn predecessors(old: &Plan, new: &Plan) -> Vec<Option<usize>> {
    let mut fields: Vec<Option<usize>> = new.fields.iter().map(|field| old.field_named(&field.name)).collect();
    for field in new.stream.fields.iter().filter(|field| old.field_named(&field.name).is_none()) {
        let column = field.replaces.as_ref().and_then(|name| new.field_named(name));
        if let Some((column, formula)) = column.zip(new.field_named(&field.name)) {
            fields.swap(column, formula);
        }
    }
    fields
}

/// Whether two fields make the same value of the same cells.
fn read_alike(old_plan: &Plan, old: usize, new_plan: &Plan, new: usize) -> bool {
    fn reading(plan: &Plan, index: usize) -> impl PartialEq {
        let field = &plan.fields[index];
        let applies = |rewrite: &&Rewrite| plan.fixed && rewrite.field.as_ref() == Some(&field.name);
        let rewrites: Vec<&Rewrite> = plan.stream.rewrites.iter().filter(applies).collect();
        (&field.name, field.kind, &field.format, rewrites)
    }
    reading(old_plan, old) == reading(new_plan, new)
}

/// The rows where the value of `old` had a finding that the value of `new` has not, and where that converts.
fn resolved(before: &CheckResult, old: usize, after: &CheckResult, new: usize) -> RowSet {
    // These can end through a change to another row.
    let of_rows =
        [Rule::DuplicateKey, Rule::ContestedKey, Rule::NearDuplicateKey, Rule::AmbiguousKey, Rule::StaleUpdate];
    let is_of_value = |rule| !of_rows.contains(&rule);
    let mut rows = RowSet::default();
    for tally in before.findings().tallies().filter(|tally| tally.field == Some(old) && is_of_value(tally.rule)) {
        let mut gone = tally.rows.clone();
        gone.remove_all(&remaining(after, tally.rule, new));
        rows.add_all(&gone);
    }
    rows
}

/// The rows where a field, or the column that it replaces, breaks `rule`, and those where its value fails.
pub(super) fn remaining(checked: &CheckResult, rule: Rule, field: usize) -> RowSet {
    let plan = checked.plan();
    let replaced =
        plan.stream.field(&plan.fields[field].name).and_then(|field| plan.field_named(field.replaces.as_ref()?));
    let fails = |rule: Rule| {
        rule.info().severity == Severity::Problem && !matches!(rule, Rule::DuplicateKey | Rule::StaleUpdate)
    };
    checked.findings().rows(|tally| {
        tally.field.is_some_and(|at| at == field || Some(at) == replaced) && (tally.rule == rule || fails(tally.rule))
    })
}

/// Whether a field stores text, numbers, dates or flags.
fn stored_type(plan: &Plan, field: usize) -> [bool; 3] {
    let kind = plan.fields[field].kind;
    [kind.is_text(), kind.is_numeric(), kind.is_temporal()]
}
