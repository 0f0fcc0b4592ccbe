//! Chooses which readings of numbers to offer, by how every number in the batch is spelt.

use super::{Proposal, Subject};
use crate::Result;
use crate::advise::remedy::formulas;
use crate::check::{ColumnSpellings, NumberSurvey, Plan, PlannedField, Rule};
use crate::formula::source_field;
use crate::read::Progress;
use crate::stream::Rewrite;
use crate::stream::rewrite::DecimalMark::{self, Comma, Point};
use crate::words::{list, quoted};

impl Subject<'_> {
    pub(super) async fn for_numbers(&self, field: &PlannedField, progress: &dyn Progress) -> Result<Vec<Proposal>> {
        if !matches!(self.rule, Rule::BadNumber | Rule::AmbiguousNumber) {
            return Ok(Vec::new());
        }
        let (plan, survey) = (self.checked.plan(), NumberSurvey::scan(self.checked, progress).await?);
        let Some(own) = survey.columns.iter().find(|own| Some(own.column) == self.column) else {
            return Ok(Vec::new());
        };
        let is_failing = self.rule == Rule::BadNumber;

        let mut proposals = Vec::new();
        for rewrite in if is_failing { readings(&survey, plan, own) } else { as_grouping(&survey, plan, own) } {
            let Some(mark) = rewrite.action.decimal_mark() else { continue };
            let whole_batch = self.whole_batch(mark, batch_readings(&survey, plan, mark), &rewrite);
            // The doubt comes from other columns, so it is settled together with them where it can be.
            let is_enough = !is_failing && whole_batch.is_some();
            // Where nothing speaks against the mark, repairing one column would leave 1.200 to load as 1.2 in another.
            let is_unopposed =
                survey.proof(mark.other()).is_none() && (own.groups(mark) || !own.has_ambiguous(mark.other()));
            proposals.extend(whole_batch.map(|proposal| Proposal { leads: is_unopposed, ..proposal }));
            if !is_enough {
                let formula = formulas::number(&source_field(&field.name), mark, rewrite.only.is_some());
                let limit = if rewrite.only.is_some() { ", but only where it fails" } else { "" };
                let what = format!("a number, reading {} as 1234.50{limit}", mark.example());
                proposals.extend(self.formula(field, &what, formula).into_iter().chain(self.rewrite([rewrite])));
            }
        }
        Ok(proposals)
    }

    /// One remedy for the numbers of every column, if `own` is one of its `rewrites` and not the only one.
    fn whole_batch(&self, mark: DecimalMark, rewrites: Vec<Rewrite>, own: &Rewrite) -> Option<Proposal> {
        if rewrites.len() < 2 || !rewrites.contains(own) {
            return None;
        }
        let columns = list(rewrites.iter().filter_map(|rewrite| rewrite.field.as_deref().map(quoted)));
        let title =
            format!("Write the whole file's numbers plainly, reading {} as 1234.50, in {columns}", mark.example());
        Some(Proposal { title, ..self.rewrite(rewrites)? })
    }
}

/// The rewrites that read a column's ambiguous mark as grouping, unless the column also has it as a decimal mark.
fn as_grouping(survey: &NumberSurvey, plan: &Plan, own: &ColumnSpellings) -> Vec<Rewrite> {
    let groups =
        |&mark: &DecimalMark| own.has_ambiguous(mark) && !own.proves(mark) && survey.clue(mark.other()).is_some();
    let marks = DecimalMark::BOTH.into_iter().filter(groups).filter(|_| !own.is_repaired(plan));
    marks.map(|mark| Rewrite::of_numbers(mark.other(), &plan.fields[own.column].name)).collect()
}

/// The rewrites that could repair the failing numbers of a column. A reading that the batch rules out is not among
/// them, nor one that would change good values where the column has both decimal marks.
fn readings(survey: &NumberSurvey, plan: &Plan, own: &ColumnSpellings) -> Vec<Rewrite> {
    let name = &plan.fields[own.column].name;
    let proven = |mark: DecimalMark| own.proves(mark) || !own.proves(mark.other()) && survey.proof(mark).is_some();
    let plausible = |mark: DecimalMark| proven(mark) || !proven(mark.other());

    let mut rewrites =
        Vec::from_iter((own.fails_with_point && plausible(Point)).then(|| Rewrite::of_numbers(Point, name)));
    if own.proves(Comma) || plausible(Comma) && (own.has_ambiguous(Comma) || rewrites.is_empty()) {
        let is_mixed = has_decimal_points(plan, own);
        if is_mixed || own.has_ambiguous(Point) && !own.groups(Comma) {
            rewrites.push(Rewrite::of_numbers(Comma, name).only_failing());
        }
        rewrites.extend((!is_mixed).then(|| Rewrite::of_numbers(Comma, name)));
    }
    rewrites
}

/// The rewrites that read the whole batch with this decimal mark, in the columns that have no fix yet. Where the batch
/// has both marks, only the columns that prove this one get it.
fn batch_readings(survey: &NumberSurvey, plan: &Plan, mark: DecimalMark) -> Vec<Rewrite> {
    let rewrite = |own: &ColumnSpellings| {
        let follows = own.proves(mark) || survey.proof(mark).is_some() && survey.proof(mark.other()).is_none();
        let needs_it = own.fails_with_point || mark == Comma && (own.proves(Comma) || own.has_ambiguous(Point));
        let rewrite = Rewrite::of_numbers(mark, &plan.fields[own.column].name);
        let rewrite = if mark == Comma && own.proves(Point) { rewrite.only_failing() } else { rewrite };
        (follows && needs_it && !own.is_repaired(plan)).then_some(rewrite)
    };
    survey.columns.iter().filter_map(rewrite).collect()
}

/// Whether some of a column's dots are decimal points, in the file or after a fix.
fn has_decimal_points(plan: &Plan, own: &ColumnSpellings) -> bool {
    own.proves(Point) || own.is_repaired(plan)
}
