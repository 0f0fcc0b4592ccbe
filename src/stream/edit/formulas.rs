//! Adding, changing and removing formula fields.

use super::references::References;
use crate::formula::Slot;
use crate::stream::{Field, Stream};
use crate::value::FieldType;
use crate::words::quoted;
use crate::{Error, Result};

/// The label that a formula field gets when it is made only to be the key.
const KEY_LABEL: &str = "Key";

impl Stream {
    /// Loads `column` as text, and adds a formula field that takes over its type, pattern, expectation and roles. Gives the new
    /// field's label, which is none of `taken`.
    pub fn replace_with_formula(&mut self, column: &str, formula: String, taken: &[String]) -> String {
        let lists_every_column = self.lists_every_column();
        let listed = self.field_mut(column);
        let (kind, format) = (std::mem::take(&mut listed.kind), listed.format.take());
        let (required, expect) = (std::mem::take(&mut listed.required), listed.expect.take());
        listed.guessed = false;
        if !lists_every_column {
            self.fields.retain(|field| field.name != column || !field.is_plain_text());
        }
        let label = self.add_formula(&format!("{} clean", column.trim()), kind, formula, taken);
        let added = self.field_mut(&label);
        (added.format, added.required, added.replaces) = (format, required, Some(column.to_owned()));
        added.expect = expect;
        self.move_roles(column, &label);
        label
    }

    /// Adds `field`, or puts it in the place of the formula field `previous`. Gives its label.
    pub(super) fn set_formula(&mut self, previous: Option<&str>, field: Field, columns: &[String]) -> Result<String> {
        let label = field.name.trim().to_owned();
        if field.formula.is_none() {
            return Err(Error::in_field(&label, format!("{} has no formula.", quoted(&label))));
        }
        let mut others = self.fields.iter().map(|field| &field.name).filter(|name| Some(name.as_str()) != previous);
        if others.any(|name| *name == label) || columns.contains(&label) {
            return Err(Error::in_field(&label, format!("Another field has the label {}.", quoted(&label))));
        }
        let field = Field { name: previous.unwrap_or(&label).to_owned(), ..field.without_unused_pattern() };
        match previous {
            None => self.fields.push(field),
            Some(previous) => {
                let index = self.formula_index(previous)?;
                self.fields[index] = field;
                if previous != label {
                    self.redirect(previous, Slot { name: &label, is_formula: true }, columns);
                    self.fields[index].name.clone_from(&label);
                }
            }
        }
        Ok(label)
    }

    /// Removes a formula field, and says what else that changes.
    pub(super) fn remove_formula(&mut self, label: &str, columns: &[String]) -> Result<Vec<String>> {
        let removed = self.fields[self.formula_index(label)?].clone();
        let is_column = |name: &&String| self.field(name).is_none_or(|field| field.formula.is_none());
        if let Some(column) = removed.replaces.as_ref().filter(is_column) {
            self.redirect(label, Slot { name: column, is_formula: false }, columns);
            self.fields.retain(|field| field.name != label);
            let restored = self.field_mut(column);
            // A type that the user has given the column since then stands.
            if restored.kind == FieldType::Text {
                (restored.kind, restored.format) = (removed.kind, removed.format);
                restored.expect = restored.expect.take().or(removed.expect);
            }
            restored.required |= removed.required;
            return Ok(Vec::new());
        }

        let dependents = References::of(self, columns).dependents(label);
        let mut labels: Vec<String> =
            dependents.into_iter().filter(|&other| other != label).map(String::from).collect();
        let needs = |other: &String| format!("{} needs {}, so it is removed too.", quoted(other), quoted(label));
        let mut side_effects: Vec<String> = labels.iter().map(needs).collect();
        labels.push(label.to_owned());
        let checks = References::of(self, columns).checks_reading(&labels);
        side_effects.extend(checks.iter().map(needs));
        self.checks.retain(|check| !checks.contains(&check.name));
        self.fields.retain(|field| !labels.contains(&field.name));
        for (role, field) in self.roles_mut() {
            if let Some(name) = field.take_if(|name| labels.contains(name)) {
                side_effects.push(format!("{} is the {role}, so the stream is left without one.", quoted(&name)));
            }
        }
        Ok(side_effects)
    }

    /// After a change of key, removes the formula field that was made only to be the key `before`, and gives the new
    /// key the label that this frees. Says so if it removed a field.
    pub(super) fn drop_replaced_key(&mut self, before: &Self, columns: &[String]) -> Option<String> {
        let (old, new) = (before.primary_key.as_deref()?, self.primary_key.clone()?);
        let is_made_for_key = |name: &str| has_key_label(name) && self.formula_index(name).is_ok();
        let has_role =
            [&self.primary_key, &self.event_time, &self.record_modified].map(Option::as_deref).contains(&Some(old));
        if has_role || !is_made_for_key(old) {
            return None;
        }
        let references = References::of(self, columns);
        if !references.dependents(old).is_empty() || !references.checks_reading(&[old.to_owned()]).is_empty() {
            return None;
        }
        let takes_its_label = is_made_for_key(&new) && before.field(&new).is_none();
        self.fields.retain(|field| field.name != old);
        if takes_its_label {
            self.rename_field(&new, old);
            return None;
        }
        Some(format!("The formula field {} was only the key, so it is removed.", quoted(old)))
    }

    fn formula_index(&self, label: &str) -> Result<usize> {
        let index = self.fields.iter().position(|field| field.name == label && field.formula.is_some());
        index.ok_or_else(|| Error::setup(format!("No formula field has the label {}.", quoted(label))))
    }
}

/// Whether this is `Key`, `Key 2` or the like.
fn has_key_label(label: &str) -> bool {
    let number = label.strip_prefix(KEY_LABEL);
    number.is_some_and(|rest| rest.is_empty() || rest.strip_prefix(' ').is_some_and(|n| n.parse::<u32>().is_ok()))
}
