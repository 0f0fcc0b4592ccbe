//! The changes that a user can make to a stream. An edit keeps the stream consistent, or is refused.

mod formulas;
mod references;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::{
    Allowance, Assumptions, Category, Connector, Expect, Field, FileOptions, Refresh, RowCheck, RuleSetting, Stream,
};
use crate::formula::Slot;
use crate::value::DatePattern;
use crate::words::quoted;
use crate::{Error, Result};
use references::References;

/// One change to a stream. In JSON it is an object with one key, such as `{"refresh": "full"}`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    /// Names the stream. A blank name removes it.
    Name(String),
    /// Sets the connector.
    Connector(Connector),
    /// Sets the category. Engagement needs an event time, so a stream that has none takes [`Edit::Engagement`].
    Category(Category),
    /// Makes it an Engagement stream with this event time.
    Engagement(String),
    /// Sets or clears the refresh mode.
    Refresh(Option<Refresh>),
    /// Sets, confirms or clears the primary key.
    PrimaryKey(Option<String>),
    /// Sets or clears the event time.
    EventTime(Option<String>),
    /// Sets or clears Record Modified.
    RecordModified(Option<String>),
    /// Sets all the assumptions.
    Assume(Assumptions),
    /// Sets or clears how many stored rows a full refresh may erase: a count, or a share such as `10%`.
    MaxErased(Option<String>),
    /// Sets or clears how many rows may fail to load whole: a count, or a share.
    MaxProblems(Option<String>),
    /// Sets or clears how many rows a batch must have.
    MinRows(Option<String>),
    /// Sets the note for stewards. A blank one removes it.
    Note(String),
    /// Sets what a field's values should be. An empty expectation removes it.
    Expect {
        /// A column, or a formula field.
        field: String,
        /// All that is expected of it.
        expect: Expect,
    },
    /// Adds or changes a check.
    Check {
        /// The index of the check to change. Without one, the check is new.
        #[serde(default)]
        index: Option<usize>,
        /// The check as it is to be.
        check: RowCheck,
    },
    /// Removes the check at this index.
    RemoveCheck(usize),
    /// Turns a warning off, makes it fail the check, or with no setting makes it an ordinary warning again.
    Rule {
        /// The rule's id.
        id: String,
        /// What the stream makes of it.
        #[serde(default)]
        setting: Option<RuleSetting>,
    },
    /// Sets how the stream expects its files to be saved.
    File(FileOptions),
    /// Sets a column's type, pattern and whether it is required.
    Column(Field),
    /// Adds or changes a formula field. Other formulas and the roles follow a change of its label.
    Formula {
        /// The present label of the field to change. Without one, the field is new.
        #[serde(default)]
        previous: Option<String>,
        /// The field as it is to be.
        field: Field,
        /// Whether it becomes the primary key.
        #[serde(default, rename = "asKey")]
        as_key: bool,
    },
    /// Removes a formula field, and those that read it. One that replaced a column gives that column its place back.
    RemoveFormula(String),
    /// Removes the rewrite at this index.
    RemoveRewrite(usize),
    /// Takes a stream that was derived from this one, such as a remedy's or the key finder's.
    Replace(Box<Stream>),
}

/// The result of an edit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Edited {
    /// The new stream.
    pub stream: Stream,
    /// What the edit does beyond what was asked, in whole sentences, for the user to read.
    pub side_effects: Vec<String>,
}

impl Edit {
    /// Reads an edit, as strictly as a stream file.
    pub fn from_json(text: &str) -> Result<Self> {
        super::file::parse(text)
    }
}

impl Stream {
    /// This stream after `edit`. `columns` are the headers of the open files, and are empty if there are none.
    ///
    /// The edit is refused if it adds a fault that would stop a check or a save. The stream may still lack a key, and
    /// one that came with a fault can be edited until that is gone.
    pub fn edited(&self, edit: Edit, columns: &[String]) -> Result<Edited> {
        let mut stream = self.clone();
        let mut side_effects = stream.apply(edit, columns)?;
        side_effects.extend(stream.drop_replaced_key(self, columns));
        if let Err(fault) = stream.validate()
            && self.validate().is_ok()
        {
            return Err(fault);
        }
        References::of(&stream, columns).refuse_new_faults(&References::of(self, columns))?;
        Ok(Edited { stream, side_effects })
    }

    fn apply(&mut self, edit: Edit, columns: &[String]) -> Result<Vec<String>> {
        match edit {
            Edit::Name(name) => {
                self.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
                self.name_guessed = false;
            }
            Edit::Connector(connector) => self.connector = connector,
            Edit::Category(category) => self.category = category,
            Edit::Engagement(field) => (self.category, self.event_time) = (Category::Engagement, Some(field)),
            Edit::Refresh(refresh) => self.refresh = refresh,
            Edit::PrimaryKey(field) => (self.primary_key, self.key_guessed) = (field, false),
            Edit::EventTime(field) => self.event_time = field,
            Edit::RecordModified(field) => self.record_modified = field,
            Edit::Assume(assume) => self.assume = assume,
            Edit::MaxErased(text) => self.limits.max_erased = text.as_deref().map(allowance).transpose()?,
            Edit::MaxProblems(text) => self.limits.max_problems = text.as_deref().map(allowance).transpose()?,
            Edit::MinRows(text) => self.limits.min_rows = text.as_deref().map(row_count).transpose()?,
            Edit::Note(note) => self.note = Some(note.trim().to_owned()).filter(|note| !note.is_empty()),
            Edit::Expect { field, expect } => self.set_expect(&field, expect),
            Edit::Check { index, check } => self.set_check(index, check)?,
            Edit::RemoveCheck(index) => remove_at(&mut self.checks, index, "check")?,
            Edit::Rule { id, setting: Some(setting) } => drop(self.rules.insert(id, setting)),
            Edit::Rule { id, setting: None } => drop(self.rules.remove(&id)),
            Edit::File(file) => self.file = file,
            Edit::Column(field) => self.set_column(field)?,
            Edit::Formula { previous, field, as_key } => {
                let label = self.set_formula(previous.as_deref(), field, columns)?;
                if as_key {
                    self.set_key(label);
                }
            }
            Edit::RemoveFormula(label) => return self.remove_formula(&label, columns),
            Edit::RemoveRewrite(index) => remove_at(&mut self.rewrites, index, "rewrite")?,
            Edit::Replace(stream) => *self = *stream,
        }
        Ok(Vec::new())
    }

    fn set_column(&mut self, field: Field) -> Result<()> {
        let listed = self.field_mut(&field.name);
        if listed.formula.is_some() || field.formula.is_some() {
            let message = format!("{} is a formula field, not a column.", quoted(&field.name));
            return Err(Error::in_field(&field.name, message));
        }
        let field = field.without_unused_pattern();
        if let Some(pattern) = field.format.as_deref().filter(|_| field.format != listed.format)
            && let Err(why) = DatePattern::for_reading(pattern)
        {
            let message = format!("The pattern {} of {} cannot be used. {why}", quoted(pattern), quoted(&field.name));
            return Err(Error::in_field(&field.name, message));
        }
        *listed = field;
        Ok(())
    }

    fn set_expect(&mut self, name: &str, expect: Expect) {
        let lists_every_column = self.lists_every_column();
        self.field_mut(name).expect = Some(expect).filter(|expect| *expect != Expect::default());
        // A plain text column in the list would make it the list of all columns.
        self.fields.retain(|field| lists_every_column || field.name != name || !field.is_plain_text());
    }

    fn set_check(&mut self, index: Option<usize>, mut check: RowCheck) -> Result<()> {
        check.name = check.name.trim().to_owned();
        if check.name.is_empty() {
            return Err(Error::setup("A check needs a name that says what should hold."));
        }
        if self.checks.iter().enumerate().any(|(at, other)| Some(at) != index && other.name == check.name) {
            return Err(Error::setup(format!("Another check has the name {}.", quoted(&check.name))));
        }
        if let Some(index) = index {
            remove_at(&mut self.checks, index, "check")?;
        }
        self.checks.insert(index.unwrap_or(self.checks.len()), check);
        Ok(())
    }

    /// Renames a column or a formula field, along with every role, rewrite and formula that names it.
    pub fn rename_field(&mut self, old: &str, new: &str) {
        let is_formula = self.field(old).is_some_and(|field| field.formula.is_some());
        self.redirect(old, Slot { name: new, is_formula }, &[old.to_owned()]);
        let mentions = self.rewrites.iter_mut().filter_map(|rewrite| rewrite.field.as_mut());
        let fields =
            self.fields.iter_mut().flat_map(|field| std::iter::once(&mut field.name).chain(&mut field.replaces));
        mentions.chain(fields).filter(|name| *name == old).for_each(|name| *name = new.into());
    }

    /// Each role's name and its field.
    fn roles_mut(&mut self) -> [(&'static str, &mut Option<String>); 3] {
        [
            ("primary key", &mut self.primary_key),
            ("event time", &mut self.event_time),
            ("Record Modified", &mut self.record_modified),
        ]
    }

    fn move_roles(&mut self, from: &str, to: &str) {
        for (_, field) in self.roles_mut().into_iter().filter(|(_, field)| field.as_deref() == Some(from)) {
            *field = Some(to.to_owned());
        }
    }
}

impl Field {
    fn without_unused_pattern(mut self) -> Self {
        self.format = self.format.filter(|format| self.kind.is_temporal() && !format.is_empty());
        self
    }
}

fn allowance(text: &str) -> Result<Allowance> {
    text.parse().map_err(|hint| Error::setup(format!("{} is not a valid limit: {hint}.", quoted(text))))
}

fn row_count(text: &str) -> Result<u32> {
    text.trim()
        .parse()
        .map_err(|_| Error::setup(format!("{} is not a number of rows: give digits only.", quoted(text))))
}

fn remove_at<T>(items: &mut Vec<T>, index: usize, noun: &str) -> Result<()> {
    if index >= items.len() {
        return Err(Error::setup(format!("The stream has no such {noun}.")));
    }
    items.remove(index);
    Ok(())
}
