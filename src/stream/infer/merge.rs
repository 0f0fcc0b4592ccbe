//! Merges new guesses into a stream that a user has edited.

use crate::stream::{Connector, Field, Stream};

impl Stream {
    /// This stream with the columns of `guess`, as when its file is read in another way. A column that both have keeps
    /// its settings, so nothing changes unless the columns do.
    pub fn with_guesses(mut self, guess: Self) -> Self {
        self.respell_garbled(&guess.fields);
        if column_names(&self.fields).eq(column_names(&guess.fields)) {
            return self;
        }
        if self.fields.is_empty() && self.connector == Connector::default() {
            self.connector = guess.connector;
        }
        self.fields = self.fields_over(guess.fields);
        if self.key_guessed || self.primary_key.is_none() {
            (self.primary_key, self.key_guessed) = (guess.primary_key, guess.key_guessed);
        }
        if self.name.is_none() {
            (self.name, self.name_guessed) = (guess.name, guess.name_guessed);
        }
        self
    }

    /// The guessed columns, each as this stream has it if it does, and then this stream's formula fields.
    fn fields_over(&self, guesses: Vec<Field>) -> Vec<Field> {
        let own = self.fields_by_name();
        let settled = |column: Field| own.get(column.name.as_str()).map_or(column, |&field| field.clone());
        let formulas = self.fields.iter().filter(|field| field.formula.is_some()).cloned();
        guesses.into_iter().map(settled).filter(|field| field.formula.is_none()).chain(formulas).collect()
    }

    /// A header that could not be decoded names the same column once the file's encoding has been chosen.
    fn respell_garbled(&mut self, columns: &[Field]) {
        let is_garbled = |name: &str| name.contains(char::REPLACEMENT_CHARACTER);
        let names: Vec<String> = column_names(&self.fields).cloned().collect();
        if names.len() != columns.len() {
            return;
        }
        for (old, new) in names.iter().zip(columns).filter(|(old, new)| is_garbled(old) && !is_garbled(&new.name)) {
            self.rename_field(old, &new.name);
        }
    }
}

fn column_names(fields: &[Field]) -> impl Iterator<Item = &String> {
    fields.iter().filter(|field| field.formula.is_none()).map(|field| &field.name)
}
