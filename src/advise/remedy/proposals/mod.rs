//! Proposes remedies. What Data 360 can do as it ingests comes first, as a setting or a formula. The same change is
//! offered as a rewrite too, since a deployed stream may have no way to take a new formula.

mod blanks;
mod columns;
mod files;
mod numbers;
pub(super) mod own_rules;

use super::How;
use crate::Result;
use crate::check::{CheckResult, PlannedField, RowSet, Rule, ValueRewrite};
use crate::read::Progress;
use crate::stream::{Field, Rewrite, Stream};
use crate::words::quoted;

/// A remedy before it has been measured.
pub(super) struct Proposal {
    pub title: String,
    pub how: How,
    pub paste: Option<String>,
    pub stream: Stream,
    /// Whether it comes first whatever its counts, since what it changes or shows is a fault that is hidden now.
    pub leads: bool,
}

impl Proposal {
    /// `stream` with one more rewrite.
    pub fn of_rewrite(stream: &Stream, rewrite: Rewrite) -> Self {
        let (title, mut stream) = (rewrite.describe(), stream.clone());
        stream.rewrites.push(rewrite);
        Self { title, how: How::Rewrite, paste: None, stream, leads: false }
    }
}

/// A cause or notice, with its rows and some of their values.
pub(super) struct Subject<'a> {
    pub checked: &'a CheckResult,
    pub rule: Rule,
    /// The rule that its rows break, which for a notice may be another.
    pub row_rule: Rule,
    pub column: Option<usize>,
    pub rows: RowSet,
    pub values: Vec<String>,
}

impl Subject<'_> {
    /// Every remedy that may fit, the likeliest first.
    pub async fn proposals(&self, progress: &dyn Progress) -> Result<Vec<Proposal>> {
        let mut proposals = self.for_files();
        if self.rule == Rule::DoubtfulKey {
            let found = self.found_key(progress).await?;
            proposals.extend(found.filter(|found| proposals.iter().all(|other| other.stream != found.stream)));
        }
        if let Some(field) = self.column.and_then(|column| self.checked.plan().columns().get(column)) {
            proposals.extend(self.for_numbers(field, progress).await?);
            proposals.extend(self.for_blanks(field, progress).await?);
            proposals.extend(self.for_unexpected(field));
            proposals.extend(self.for_column(field));
        }
        Ok(proposals)
    }

    /// A formula and the rewrite that does the same, if that would change any of the values at hand.
    fn formula_and_rewrite(
        &self,
        field: &PlannedField,
        rewrite: Rewrite,
        what: &str,
        formula: Option<String>,
    ) -> Vec<Proposal> {
        let changes = |rewrite: &ValueRewrite, value: &String| {
            let mut rewritten = String::new();
            rewrite.apply(value, &mut rewritten).is_some() && rewritten != *value
        };
        match ValueRewrite::new(&rewrite, field) {
            Some(compiled) if self.values.iter().any(|value| changes(&compiled, value)) => {
                let formula = formula.and_then(|formula| self.formula(field, what, formula));
                formula.into_iter().chain(self.rewrite([rewrite])).collect()
            }
            _ => Vec::new(),
        }
    }

    fn setting(&self, title: String, change: impl FnOnce(&mut Stream)) -> Proposal {
        let mut stream = self.checked.stream().clone();
        change(&mut stream);
        Proposal { title, how: How::Setting, paste: None, stream, leads: false }
    }

    /// Changes a column's settings, which are then no longer guesses.
    fn column_setting(&self, title: String, name: &str, change: impl FnOnce(&mut Field)) -> Proposal {
        self.setting(title, |stream| {
            let field = stream.field_mut(name);
            change(field);
            field.guessed = false;
        })
    }

    /// Adds those of `rewrites` that the stream lacks, if it lacks any.
    fn rewrite(&self, rewrites: impl IntoIterator<Item = Rewrite>) -> Option<Proposal> {
        let new: Vec<Rewrite> =
            rewrites.into_iter().filter(|rewrite| !self.checked.stream().rewrites.contains(rewrite)).collect();
        let title =
            Some(new.iter().map(Rewrite::describe).collect::<Vec<_>>().join("; ")).filter(|title| !title.is_empty())?;
        Some(Proposal { how: How::Rewrite, ..self.setting(title, |stream| stream.rewrites.extend(new)) })
    }

    /// The column becomes text, and a formula field takes over its type and its roles.
    fn formula(&self, field: &PlannedField, what: &str, formula: String) -> Option<Proposal> {
        // Formulas that read the column would get text where they expect its old type.
        if self.checked.plan().fields.iter().any(|other| other.reads().iter().any(|&read| Some(read) == self.column)) {
            return None;
        }
        let mut stream = self.checked.stream().clone();
        let label = stream.replace_with_formula(&field.name, formula.clone(), &self.checked.column_names());
        let title = format!(
            "Load {} as text, and add the formula field {} to make it {what}",
            quoted(&field.name),
            quoted(&label)
        );
        Some(Proposal { title, how: How::Formula, paste: Some(formula), stream, leads: false })
    }
}
