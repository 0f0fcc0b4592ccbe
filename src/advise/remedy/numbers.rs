//! Chooses which readings of numbers to offer, by how every number in the batch is spelt.

use crate::check::{ColumnSpellings, NumberSurvey, Plan};
use crate::stream::Rewrite;
use crate::stream::rewrite::DecimalMark::{self, Comma, Point};

/// The rewrites that could repair the failing numbers of a column. A reading that the batch rules out is not among
/// them, nor one that would change good values where the column has both decimal marks.
pub(super) fn for_column(survey: &NumberSurvey, plan: &Plan, own: &ColumnSpellings) -> Vec<Rewrite> {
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
pub(super) fn for_batch(survey: &NumberSurvey, plan: &Plan, mark: DecimalMark) -> Vec<Rewrite> {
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
