//! Remedies for one column: its values, its type and its pattern.

use super::{Proposal, Subject};
use crate::advise::remedy::formulas;
use crate::check::{PlannedField, Rule};
use crate::formula::source_field;
use crate::stream::{Action, Rewrite, guess_pattern};
use crate::value::{DatePattern, FieldType};
use crate::words::quoted;

impl Subject<'_> {
    pub(super) fn for_column(&self, field: &PlannedField) -> Vec<Proposal> {
        let mut proposals = self.for_values(field);
        proposals.extend(self.for_pattern(field));
        proposals.extend(self.for_field(field));
        proposals
    }

    fn for_values(&self, field: &PlannedField) -> Vec<Proposal> {
        let cell = source_field(&field.name);
        let offer = |action, what: &str, formula| {
            self.formula_and_rewrite(field, Rewrite::of_field(action, &field.name), what, formula)
        };
        let rewrite_only = |action| offer(action, "", None);
        match self.rule {
            Rule::BadBoolean => offer(Action::Flags, "true or false", Some(formulas::flag(&cell))),
            Rule::PaddedValue => offer(Action::Trim, "a value with no spaces around it", Some(formulas::trim(&cell))),
            Rule::FloatId => offer(Action::WholeIds, "an id with no .0", Some(formulas::whole_id(&cell))),
            Rule::ControlCharacter => rewrite_only(Action::StripControls),
            Rule::GuardApostrophe => rewrite_only(Action::StripGuards),
            Rule::NearDuplicateKey => {
                let formula = format!("LOWER({})", formulas::trim(&cell));
                Vec::from_iter(self.formula(field, "a key in lower case with no spaces around it", formula))
            }
            Rule::BadDate | Rule::OffPatternDate => {
                let formula = field.format.as_deref().and_then(|own| formulas::midnight(&cell, own));
                let midnight = offer(Action::Midnight, "a time, reading 24:00 as 00:00 of the next day", formula);
                midnight.into_iter().chain(rewrite_only(Action::Trim)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn for_pattern(&self, field: &PlannedField) -> Vec<Proposal> {
        let own = field.format.clone();
        let swapped = own.as_deref().and_then(DatePattern::swap_day_and_month);
        let (patterns, convertible) = match self.rule {
            Rule::BadDate | Rule::OffPatternDate => {
                let values: Vec<&str> = self.values.iter().map(|value| value.trim()).collect();
                let other = guess_pattern(&values).filter(|other| Some(other) != own.as_ref());
                // Converting only the values that fail would leave the ones that pass silently swapped.
                ([other.clone(), None], other.filter(|other| Some(other) != swapped.as_ref()))
            }
            Rule::OddYear => ([own.map(|own| own.replace("yyyy", "yy")), None], None),
            Rule::WrongDateOrder => ([swapped, None], None),
            Rule::AmbiguousDates => ([own, swapped], None),
            _ => return Vec::new(),
        };
        let conversion = convertible.and_then(|from| {
            self.rewrite([Rewrite { from: Some(from), ..Rewrite::of_field(Action::DatePattern, &field.name) }])
        });
        patterns.into_iter().flatten().map(|pattern| self.pattern(&field.name, pattern)).chain(conversion).collect()
    }

    fn pattern(&self, name: &str, pattern: String) -> Proposal {
        let order = DatePattern::new(&pattern).ok().and_then(|pattern| pattern.day_first());
        let order = order.map_or("", |day_first| if day_first { ", day first" } else { ", month first" });
        let title = format!("Read {} as {pattern}{order}", quoted(name));
        Proposal {
            paste: Some(pattern.clone()),
            ..self.column_setting(title, name, |field| field.format = Some(pattern))
        }
    }

    fn for_field(&self, field: &PlannedField) -> Option<Proposal> {
        let (name, shown) = (&field.name, quoted(&field.name));
        Some(match self.rule {
            Rule::BadBoolean | Rule::BadNumber | Rule::LostZeros => {
                self.column_setting(format!("Make {shown} a text field"), name, |field| field.kind = FieldType::Text)
            }
            Rule::MixedColumn => self.column_setting(format!("Keep {shown} as text"), name, |_| {}),
            Rule::NewColumn => self.column_setting(format!("Add {shown} to the stream as text"), name, |_| {}),
            Rule::DoubtfulKey => self.setting(format!("Keep {shown} as the key"), |stream| stream.set_key(name)),
            Rule::MissingColumn if field.slot.is_none() => {
                self.setting(format!("Remove {shown} from the stream"), |stream| {
                    stream.fields.retain(|field| field.name != *name);
                    stream.rewrites.retain(|rewrite| rewrite.field.as_ref() != Some(name));
                })
            }
            _ => return None,
        })
    }
}
