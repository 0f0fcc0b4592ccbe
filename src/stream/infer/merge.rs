//! Puts new guesses into a stream that a user has begun to settle.

use crate::formula::source_field;
use crate::stream::{Field, Stream};

impl Stream {
    /// This stream with `guess` in place of its own guesses, as when its file is read in another way.
    /// What a user settled stands, except for columns that the file turns out not to have.
    pub fn with_guesses(mut self, guess: Self) -> Self {
        self.respell_garbled(&guess.fields);
        self.fields = self.fields_over(guess.fields);
        if self.key_guessed || self.primary_key.is_none() {
            (self.primary_key, self.key_guessed) = (guess.primary_key, guess.key_guessed);
        }
        if self.name.is_none() {
            (self.name, self.name_guessed) = (guess.name, guess.name_guessed);
        }
        self
    }

    /// The guessed columns, each as the user settled it if they did, and then this stream's formula fields.
    fn fields_over(&self, guesses: Vec<Field>) -> Vec<Field> {
        let own = self.fields_by_name();
        let settled = |column: Field| match own.get(column.name.as_str()) {
            Some(&field) if !field.guessed => field.clone(),
            listed => Field { required: listed.is_some_and(|field| field.required), ..column },
        };
        let formulas = self.fields.iter().filter(|field| field.formula.is_some()).cloned();
        guesses.into_iter().map(settled).filter(|field| field.formula.is_none()).chain(formulas).collect()
    }

    /// A header that could not be decoded names the same column once the file's encoding has been chosen.
    fn respell_garbled(&mut self, columns: &[Field]) {
        let is_garbled = |name: &str| name.contains(char::REPLACEMENT_CHARACTER);
        let own = self.fields.iter().filter(|field| field.formula.is_none());
        let names: Vec<String> = own.map(|field| field.name.clone()).collect();
        if names.len() != columns.len() {
            return;
        }
        for (old, new) in names.iter().zip(columns).filter(|(old, new)| is_garbled(old) && !is_garbled(&new.name)) {
            self.rename_column(old, &new.name);
        }
    }

    fn rename_column(&mut self, old: &str, new: &str) {
        for formula in self.fields.iter_mut().filter_map(|field| field.formula.as_mut()) {
            *formula = formula.replace(&source_field(old), &source_field(new));
        }
        let roles = [&mut self.primary_key, &mut self.event_time, &mut self.record_modified];
        let mentions = roles.into_iter().chain(self.rewrites.iter_mut().map(|rewrite| &mut rewrite.field)).flatten();
        let names = mentions.chain(self.fields.iter_mut().map(|field| &mut field.name));
        names.filter(|name| *name == old).for_each(|name| *name = new.into());
    }
}
