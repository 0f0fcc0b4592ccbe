//! Remedies for values that mean empty: `NULL`, `#N/A`, or `0` for a date.

use std::collections::BTreeSet;

use super::{Proposal, Subject};
use crate::Result;
use crate::check::{PlannedField, RowValidator, Rule, Visit};
use crate::read::Progress;
use crate::stream::Rewrite;
use crate::stream::rewrite::non_data::is_dashes;
use crate::value::heuristics;
use crate::words::{list, quoted};

/// The rules that such a value breaks.
const RULES: [Rule; 4] = [Rule::NullWord, Rule::BadDate, Rule::BadNumber, Rule::BadBoolean];
/// How many spellings one remedy lists for a column. Any others are offered next.
const MOST_SPELLINGS: usize = 20;

impl Subject<'_> {
    pub(super) async fn for_blanks(&self, field: &PlannedField, progress: &dyn Progress) -> Result<Vec<Proposal>> {
        if !RULES.contains(&self.rule) {
            return Ok(Vec::new());
        }
        let (fields, found) = (&self.checked.plan().fields, self.find_blanks(progress).await?);
        let Some((_, own)) = found.iter().find(|(column, _)| Some(*column) == self.column) else {
            return Ok(Vec::new());
        };

        let columns = list(found.iter().map(|(column, _)| quoted(&fields[*column].name)));
        let spellings: BTreeSet<&String> = found.iter().flat_map(|(_, values)| values).collect();
        let title = format!(
            "Write {} as empty throughout, in {columns}",
            list(spellings.into_iter().map(|value| quoted(value)))
        );
        let rewrites = found.iter().map(|(column, values)| Rewrite::blank(&fields[*column].name, values.clone()));
        let throughout =
            self.rewrite(rewrites).filter(|_| found.len() > 1).map(|proposal| Proposal { title, ..proposal });

        Ok(throughout.into_iter().chain(self.rewrite([Rewrite::blank(&field.name, own.clone())])).collect())
    }

    /// Each column that has a finding on values that mean empty, with their spellings.
    async fn find_blanks(&self, progress: &dyn Progress) -> Result<Vec<(usize, Vec<String>)>> {
        let (plan, findings) = (self.checked.plan(), self.checked.findings());
        let mut spellings = vec![BTreeSet::new(); plan.columns().len()];
        let mut validator = RowValidator::new(plan);
        let mut gather = |visit: Visit| {
            validator.row(visit, &mut |finding| {
                let Some(column) = finding.field.filter(|&field| field < spellings.len()) else { return };
                let is_blank = match finding.rule() {
                    Rule::NullWord => true,
                    rule => RULES.contains(&rule) && means_empty(finding.value, &plan.fields[column]),
                };
                if is_blank && spellings[column].len() < MOST_SPELLINGS {
                    spellings[column].insert(finding.value.to_owned());
                }
            })?;
            Ok(())
        };
        let rows: Vec<u32> = findings.rows(|tally| RULES.contains(&tally.rule)).iter().collect();
        self.checked.batch().visit(&rows, progress, &mut gather).await?;
        let columns = spellings.into_iter().enumerate().filter(|(_, values)| !values.is_empty());
        Ok(columns.map(|(column, values)| (column, values.into_iter().collect())).collect())
    }
}

/// Whether a value that fails in a typed column stands for no value. In such a column `NA` cannot be Namibia.
fn means_empty(value: &str, field: &PlannedField) -> bool {
    let is_zero_date = || field.kind.is_temporal() && value.chars().all(|c| "0-/.: TZ".contains(c));
    let word = value.trim();
    heuristics::like_placeholder(word) || is_dashes(word) || ["NA", "NaT"].contains(&word) || is_zero_date()
}
