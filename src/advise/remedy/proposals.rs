//! Proposes remedies. What Data 360 can do as it ingests comes first, as a setting or a formula. The same change is
//! offered as a rewrite too, since a deployed stream may have no way to take a new formula.

use super::{How, formulas, numbers};
use crate::check::{CheckResult, NumberSurvey, PlannedField, REMOVALS, RowSet, Rule, ValueRewrite};
use crate::formula::source_field;
use crate::report::Downloads;
use crate::rules::guesses::GuessArgs;
use crate::rules::headers::HeaderArgs;
use crate::rules::{Args, Diagnostic};
use crate::stream::rewrite::DecimalMark;
use crate::stream::{Action, Connector, Rewrite, Stream, guess_pattern};
use crate::value::{DatePattern, FieldType};
use crate::words::{list, quoted};

/// A remedy before it has been measured.
pub(super) struct Proposal {
    pub title: String,
    pub how: How,
    pub paste: Option<String>,
    pub stream: Stream,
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
    /// Empty unless the rule is about numbers.
    pub numbers: NumberSurvey,
}

impl Subject<'_> {
    pub fn proposals(&self) -> Vec<Proposal> {
        let (plan, findings) = (self.checked.plan(), self.checked.findings());
        let of_file = |action| self.rewrite([Rewrite::of_file(action)]);
        let mut proposals = vec![match self.rule {
            Rule::DuplicateKey => of_file(Action::DropCopies),
            Rule::NullKey | Rule::FieldCount => of_file(Action::DropBlankRows),
            Rule::TitleRows => of_file(Action::DropTitles),
            Rule::HeaderMismatch => of_file(Action::MatchHeaders),
            Rule::ConnectorLimit | Rule::StrayQuote if plan.stream.connector == Connector::BulkApi => {
                of_file(Action::Commas)
            }
            Rule::MultilineValue => {
                let tallies = findings.tallies().filter(|tally| {
                    tally.rule == self.rule && self.column.is_none_or(|column| tally.field == Some(column))
                });
                self.rewrite(
                    tallies.filter_map(|tally| {
                        Some(Rewrite::of_field(Action::JoinLines, &plan.fields[tally.field?].name))
                    }),
                )
            }
            Rule::NotUtf8 if plan.stream.file.encoding.is_none() && Downloads::new(self.checked).has_undecoded() => {
                let title = "Read the file as Windows-1252, which Excel saves in Western languages".into();
                let proposal = self.setting(title, None, |stream| stream.file.encoding = Some("windows-1252".into()));
                Some(Proposal { how: How::Reading, ..proposal })
            }
            _ => None,
        }];
        // Rows that are not data break many rules, and leaving them out is the remedy for each.
        for (rule, action) in REMOVALS {
            let explains_some =
                findings.tally(rule, None).is_some_and(|tally| tally.rows.iter().any(|row| self.rows.contains(row)));
            proposals.push(of_file(action).filter(|_| explains_some));
        }
        proposals.extend(self.checked.notices().iter().map(|notice| self.for_notice(notice)));
        if let Some(field) = self.column.and_then(|column| plan.columns().get(column)) {
            proposals.extend(self.for_column(field));
        }
        proposals.into_iter().flatten().collect()
    }

    fn for_column(&self, field: &PlannedField) -> Vec<Option<Proposal>> {
        let (name, cell) = (&field.name, source_field(&field.name));
        let both = |action, what: &str, formula| {
            self.formula_and_rewrite(field, Rewrite::of_field(action, name), what, formula)
        };
        let as_text = vec![Some(self.setting(format!("Make {} a text field", quoted(name)), None, |stream| {
            let field = stream.field_mut(name);
            (field.kind, field.format, field.guessed) = (FieldType::Text, None, false);
        }))];
        let own = field.format.as_deref();
        let swapped = own.and_then(DatePattern::swap_day_and_month);

        let groups = match self.rule {
            Rule::BadBoolean => vec![both(Action::Flags, "true or false", Some(formulas::flag(&cell))), as_text],
            Rule::BadNumber => vec![self.for_failing_numbers(field), as_text],
            Rule::AmbiguousNumber => vec![self.for_ambiguous_numbers(field)],
            Rule::LostZeros => vec![as_text],
            Rule::MixedColumn => {
                let title = format!("Keep {} as text", quoted(name));
                vec![vec![Some(self.setting(title, None, |stream| stream.field_mut(name).guessed = false))]]
            }
            Rule::DoubtfulKey => {
                let title = format!("Keep {} as the key", quoted(name));
                vec![vec![Some(self.setting(title, None, |stream| stream.set_key(name)))]]
            }
            Rule::PaddedValue => {
                vec![both(Action::Trim, "a value with no spaces around it", Some(formulas::trim(&cell)))]
            }
            Rule::NearDuplicateKey => vec![vec![self.formula(
                field,
                "a key in lower case with no spaces around it",
                format!("LOWER({})", formulas::trim(&cell)),
            )]],
            Rule::BadDate | Rule::OffPatternDate => {
                let other = guess_pattern(&self.values.iter().map(|value| value.trim()).collect::<Vec<_>>())
                    .filter(|other| Some(other.as_str()) != own);
                // Converting only the values that fail would leave the ones that pass silently swapped.
                let convertible = other.clone().filter(|other| Some(other) != swapped.as_ref());
                let convert = convertible.and_then(|from| {
                    self.rewrite([Rewrite { from: Some(from), ..Rewrite::of_field(Action::DatePattern, name) }])
                });
                vec![
                    both(
                        Action::Midnight,
                        "a time, reading 24:00 as 00:00 of the next day",
                        own.and_then(|own| formulas::midnight(&cell, own)),
                    ),
                    vec![other.map(|other| self.pattern(name, other)), convert],
                    both(Action::Trim, "a date", None),
                ]
            }
            Rule::OddYear => vec![vec![own.map(|own| self.pattern(name, own.replace("yyyy", "yy")))]],
            Rule::WrongDateOrder => vec![vec![swapped.map(|swapped| self.pattern(name, swapped))]],
            Rule::AmbiguousDates => {
                vec![[own.map(String::from), swapped].map(|pattern| Some(self.pattern(name, pattern?))).into()]
            }
            Rule::NewColumn => {
                vec![vec![Some(self.setting(format!("Add {} to the stream as text", quoted(name)), None, |stream| {
                    _ = stream.field_mut(name)
                }))]]
            }
            Rule::MissingColumn => {
                vec![vec![field.slot.is_none().then(|| {
                    self.setting(format!("Remove {} from the stream", quoted(name)), None, |stream| {
                        stream.fields.retain(|field| field.name != *name);
                        stream.rewrites.retain(|rewrite| rewrite.field.as_ref() != Some(name));
                    })
                })]]
            }
            _ => Vec::new(),
        };
        groups.into_iter().flatten().collect()
    }

    /// The other reading that a notice names, if the notice is the subject.
    fn for_notice(&self, notice: &Diagnostic) -> Option<Proposal> {
        let is_subject = (notice.rule(), notice.field) == (self.rule, self.column);
        let subject_name = self.column.map(|column| self.checked.plan().fields[column].name.as_str());
        match notice.args {
            Args::Header(HeaderArgs::MissingColumn { column, renamed_to: Some(header), .. })
                if is_subject || self.rule == Rule::NewColumn && subject_name == Some(header) =>
            {
                self.rewrite([Rewrite::rename(header, column)])
            }
            Args::Guess(GuessArgs::DoubtfulKey { likelier: Some(likelier), .. }) if is_subject => {
                let title = format!("Make {} the key", quoted(&likelier.column));
                Some(self.setting(title, None, |stream| stream.set_key(&likelier.column)))
            }
            Args::Guess(GuessArgs::MixedColumn { column, other }) if is_subject => {
                let title = format!("Make {} a {} field", quoted(column), other.kind);
                Some(self.setting(title, other.format.clone(), |stream| {
                    let field = stream.field_mut(column);
                    (field.kind, field.format, field.guessed) = (other.kind, other.format.clone(), false);
                }))
            }
            _ => None,
        }
    }

    fn for_failing_numbers(&self, field: &PlannedField) -> Vec<Option<Proposal>> {
        let (plan, survey) = (self.checked.plan(), &self.numbers);
        let own = survey.columns.iter().find(|own| Some(own.column) == self.column);
        let mut proposals = Vec::new();
        for rewrite in own.map(|own| numbers::for_column(survey, plan, own)).unwrap_or_default() {
            let Some(mark) = rewrite.action.decimal_mark() else { continue };
            proposals.push(self.whole_batch(mark, &rewrite));
            proposals.extend(self.for_numbers(field, mark, rewrite));
        }
        proposals
    }

    /// Reads the doubtful mark as grouping, unless the column also has it as a decimal mark.
    fn for_ambiguous_numbers(&self, field: &PlannedField) -> Vec<Option<Proposal>> {
        let own = self.numbers.columns.iter().find(|own| Some(own.column) == self.column);
        let is_grouping = |mark: &DecimalMark| {
            own.is_some_and(|own| {
                own.has_ambiguous(*mark) && !own.proves(*mark) && !own.is_repaired(self.checked.plan())
            }) && self.numbers.proof(mark.other()).is_some()
        };
        let propose = |mark: DecimalMark| {
            let rewrite = Rewrite::of_numbers(mark, &field.name);
            self.whole_batch(mark, &rewrite)
                .map_or_else(|| self.for_numbers(field, mark, rewrite), |whole| vec![Some(whole)])
        };
        DecimalMark::BOTH.into_iter().filter(is_grouping).map(DecimalMark::other).flat_map(propose).collect()
    }

    fn for_numbers(&self, field: &PlannedField, mark: DecimalMark, rewrite: Rewrite) -> Vec<Option<Proposal>> {
        let formula = formulas::number(&source_field(&field.name), mark, rewrite.only.is_some());
        let limit = if rewrite.only.is_some() { ", but only where it fails" } else { "" };
        let what = format!("a number, reading {} as 1234.50{limit}", mark.example());
        vec![self.formula(field, &what, formula), self.rewrite([rewrite])]
    }

    /// One remedy for the numbers of every column, if `rewrite` is part of it and not all of it.
    fn whole_batch(&self, mark: DecimalMark, rewrite: &Rewrite) -> Option<Proposal> {
        let rewrites = numbers::for_batch(&self.numbers, self.checked.plan(), mark);
        if rewrites.len() < 2 || !rewrites.contains(rewrite) {
            return None;
        }
        let columns = list(rewrites.iter().filter_map(|rewrite| rewrite.field.as_deref().map(quoted)));
        let title =
            format!("Write the whole file's numbers plainly, reading {} as 1234.50, in {columns}", mark.example());
        Some(Proposal { title, ..self.rewrite(rewrites)? })
    }

    /// A formula and the rewrite that does the same, if that would change any of the values at hand.
    fn formula_and_rewrite(
        &self,
        field: &PlannedField,
        rewrite: Rewrite,
        what: &str,
        formula: Option<String>,
    ) -> Vec<Option<Proposal>> {
        let changes = |rewrite: &ValueRewrite, value: &String| {
            let mut rewritten = String::new();
            rewrite.apply(value, &mut rewritten).is_some() && rewritten != *value
        };
        match ValueRewrite::new(&rewrite, field) {
            Some(compiled) if self.values.iter().any(|value| changes(&compiled, value)) => {
                vec![formula.and_then(|formula| self.formula(field, what, formula)), self.rewrite([rewrite])]
            }
            _ => Vec::new(),
        }
    }

    fn setting(&self, title: String, paste: Option<String>, change: impl FnOnce(&mut Stream)) -> Proposal {
        let mut stream = self.checked.stream().clone();
        change(&mut stream);
        Proposal { title, how: How::Setting, paste, stream }
    }

    fn pattern(&self, name: &str, pattern: String) -> Proposal {
        let order = DatePattern::new(&pattern).ok().and_then(|pattern| pattern.day_first());
        let order = order.map_or("", |day_first| if day_first { ", day first" } else { ", month first" });
        self.setting(format!("Read {} as {pattern}{order}", quoted(name)), Some(pattern.clone()), |stream| {
            let field = stream.field_mut(name);
            (field.format, field.guessed) = (Some(pattern), false);
        })
    }

    /// Adds those of `rewrites` that the stream lacks, if it lacks any.
    fn rewrite(&self, rewrites: impl IntoIterator<Item = Rewrite>) -> Option<Proposal> {
        let new: Vec<Rewrite> =
            rewrites.into_iter().filter(|rewrite| !self.checked.stream().rewrites.contains(rewrite)).collect();
        let title =
            Some(new.iter().map(Rewrite::describe).collect::<Vec<_>>().join("; ")).filter(|title| !title.is_empty())?;
        Some(Proposal { how: How::Rewrite, ..self.setting(title, None, |stream| stream.rewrites.extend(new)) })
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
        Some(Proposal { title, how: How::Formula, paste: Some(formula), stream })
    }
}
