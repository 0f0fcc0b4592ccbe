//! What one object's definition says, whatever its format, and how that becomes a stream's fields.

use hashbrown::{HashMap, HashSet};

use super::tree::Node;
use super::{Answers, Question, roles, terms};
use crate::definitions::schema::naming_faults;
use crate::formula::{Formula, Scope, Slot, quote};
use crate::names::{api_name, fold};
use crate::stream::{Connector, Field, Stream, free_label};
use crate::value::{DatePattern, FieldType, Instant};
use crate::words::{number, quoted};
use crate::{Error, Result};

/// The most fields in the chosen object. File Upload takes 1,050 columns.
const MAX_FIELDS: usize = 2_000;
/// The most bytes in all its formulas.
const MAX_FORMULA_BYTES: usize = 200_000;
/// How many unusable formulas are explained. Finding what each name probably meant is slow.
const EXPLAINED: usize = 20;

/// One object, as its definition has it.
#[derive(Default)]
pub(super) struct Definition {
    /// What tells it from the others.
    pub id: String,
    /// Its settings, with no fields or roles yet.
    pub stream: Stream,
    pub fields: Vec<Declared>,
    /// The roles, by API name.
    pub key: Vec<String>,
    pub event_time: Option<String>,
    pub record_modified: Option<String>,
    /// The lake object's API name, where metadata gives it.
    pub lake_object: Option<String>,
    /// The name of the file that the stream reads, which may hold `*`.
    pub file_pattern: Option<String>,
    pub notes: Vec<String>,
}

/// A field, and the API names of the lake object's fields that it fills.
pub(super) struct Declared {
    pub field: Field,
    pub targets: Vec<String>,
}

/// An API name as it is compared: the formats differ in case and in the `__c`.
pub(super) fn target_key(name: &str) -> String {
    fold(name.strip_suffix("__c").unwrap_or(name))
}

/// Rowcall works out an API name from a label, so the label is used only where that gives the right one.
pub(super) fn label_for(api: &str, label: Option<&str>) -> String {
    let api = api.strip_suffix("__dll").or(api.strip_suffix("__c")).unwrap_or(api);
    label.filter(|label| api_name(label) == api_name(api)).unwrap_or(api).to_owned()
}

impl Definition {
    pub fn new(id: &str, name: String) -> Self {
        Self { id: id.into(), stream: Stream { name: Some(name), ..Stream::default() }, ..Self::default() }
    }

    /// The object of an Ingestion API schema, whose fields have these names.
    pub fn of_schema(name: &str, fields: &[&str]) -> Self {
        let mut definition = Self::new(name, name.into());
        definition.stream.connector = Connector::BulkApi;
        definition.notes.push("A schema has no category, refresh mode or formula fields. Add the stream's own.".into());
        definition.notes.extend(naming_faults(name, fields));
        definition
    }

    /// Names the stream so that reports and queries name the Problem Records object that the org really has.
    pub fn set_problem_object(&mut self, api: &str) {
        let object = api.strip_suffix("__dll").unwrap_or(api);
        if self.stream.problem_object().as_deref() == Some(object) {
            return;
        }
        let renamed = Stream { name: object.strip_prefix("PR_").map(str::to_owned), ..self.stream.clone() };
        let api = quoted(api);
        if renamed.problem_object().as_deref() == Some(object) {
            self.notes.push(format!("The stream is named after its Problem Records object, {api}."));
            self.stream = renamed;
        } else {
            self.notes.push(format!("The org logs problem records in {api}. Use that name in queries of them."));
        }
    }

    /// What `word` means for the setting called `what`. If Rowcall does not know it, that is noted.
    pub fn term<T>(&mut self, what: &str, word: Option<&str>, meaning: fn(&str) -> Option<T>) -> Option<T> {
        let (word, meant) = (word?, meaning(word?));
        if meant.is_none() {
            self.notes.push(format!("Rowcall does not know the {what} {}, and has left it unset.", quoted(word)));
        }
        meant
    }

    /// Sets the connector from the names that the definition has for its source, unless it is zero-copy.
    pub fn set_connector(&mut self, zero_copy: Option<Connector>, sources: &[&str]) {
        let known = zero_copy.or_else(|| sources.iter().find_map(|source| terms::connector(source)));
        if let (None, Some(source)) = (known, sources.first()) {
            let source = quoted(source);
            self.notes.push(format!("Rowcall has no rules for the source {source}, and uses those of File Upload."));
        }
        self.stream.connector = known.unwrap_or_default();
    }

    /// Sets the roles from metadata's fields, each with its API name.
    pub fn set_roles<'a>(&mut self, fields: impl IntoIterator<Item = (&'a str, &'a Node)>) {
        let mut key = Vec::new();
        for (api, field) in fields.into_iter().filter(|(api, _)| !terms::is_system(api)) {
            // A nil element or 0 marks a field that is no part of the key.
            let order = field.text("primaryIndexOrder").and_then(|order| order.trim().parse::<f64>().ok());
            key.extend(order.filter(|&order| order > 0.0).map(|order| (order as u32, api)));
            if field.flag("isEventDate") {
                self.event_time = Some(api.into());
            }
            if field.flag("isRecordModified") {
                self.record_modified = Some(api.into());
            }
        }
        key.sort();
        self.key = key.into_iter().map(|(_, api)| api.into()).collect();
    }

    /// The [`target_key`] of each field of the lake object that a column or formula fills.
    pub fn filled(&self) -> HashSet<String> {
        self.fields.iter().flat_map(|declared| &declared.targets).map(|api| target_key(api)).collect()
    }

    /// Takes the connector's parameters as metadata lists them.
    pub fn set_parameters<'a>(&mut self, parameters: impl Iterator<Item = &'a Node>) {
        for parameter in parameters {
            if let Some(name) = parameter.text("paramName").or(parameter.text("fullName")) {
                self.set_file_option(name, parameter.get("value"));
            }
        }
    }

    /// Takes one of the connector's parameters, if it bears on which file is read, or how.
    pub fn set_file_option(&mut self, name: &str, value: &Node) {
        // A tab is blank, so this cannot go through `as_text`.
        let Node::Text(value) = value else { return };
        match (terms::plain(name).as_str(), terms::plain(value).as_str()) {
            ("delimiter", _) if !value.is_empty() => {
                self.stream.file.delimiter = self.term("delimiter", Some(value), terms::delimiter);
            }
            ("filename", _) if !value.trim().is_empty() => self.file_pattern = Some(value.clone()),
            ("headerlessretrievalenabled", "true") => {
                let note = "The stream reads files that have no header, and Rowcall needs one. Check a copy with the \
                            header of `rowcall export template` on top, and upload it without.";
                self.notes.push(note.into());
            }
            ("filetype", kind) if !matches!(kind, "csv" | "") => {
                self.notes.push(format!("The stream takes {} files, and Rowcall checks only CSV.", quoted(value)));
            }
            _ => {}
        }
    }

    /// A field of the type that the definition calls `kind`. What cannot be used is noted, and marked as a guess.
    pub fn field(&mut self, name: &str, kind: Option<&str>, pattern: Option<&str>) -> Field {
        let known = kind.and_then(terms::field_type);
        let mut field = Field::new(name, known.unwrap_or(FieldType::Text));
        let doubt = match (kind, pattern.filter(|_| field.kind.is_temporal())) {
            (None, _) => "has no type, and is read as text.".to_owned(),
            (Some(kind), _) if known.is_none() => {
                format!("has the type {}, which Rowcall does not know. It is read as text.", quoted(kind))
            }
            (_, None) => return field,
            (_, Some(pattern)) => match DatePattern::new(pattern) {
                Ok(_) => return Field { format: Some(pattern.into()), ..field },
                Err(error) => {
                    format!("is read as ISO 8601, as its pattern {} cannot be used. {error}", quoted(pattern))
                }
            },
        };
        self.notes.push(format!("{} {doubt}", quoted(name)));
        field.guessed = true;
        field
    }

    /// The stream, and a question if it still lacks a role.
    pub fn finish(mut self, answers: &Answers, notes: &mut Vec<String>) -> Result<(Stream, Option<Question>)> {
        self.check_size()?;
        self.resolve_currency_codes();
        if !self.stream.connector.rules().takes_files {
            // A warehouse's columns are typed, and no pattern is applied to them whatever the definition says.
            self.fields.iter_mut().for_each(|declared| declared.field.format = None);
        }
        notes.append(&mut self.notes);
        let targets = self.list_fields(notes);
        if self.stream.fields.iter().all(|field| field.formula.is_some()) && self.lake_object.is_some() {
            let advice = "Retrieve its MktDataTranObject and its lake object too.";
            return Err(Error::setup(format!("The definition of {} lists no columns. {advice}", quoted(&self.id))));
        }
        if self.stream.fields.is_empty() {
            return Err(Error::setup(format!("The definition of {} lists no fields.", quoted(&self.id))));
        }
        tidy_formulas(&mut self.stream, notes);
        roles::assign(self, &targets, answers, notes)
    }

    /// The platform writes a stream's currency as a formula of nothing but its code, such as `USD`.
    /// That fills a text field with the code, and says nothing about the values of any other.
    fn resolve_currency_codes(&mut self) {
        let names: HashSet<String> = self.fields.iter().map(|declared| declared.field.name.clone()).collect();
        self.fields.retain_mut(|Declared { field, .. }| {
            let is_code = |text: &&str| text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase());
            let code = field.formula.as_deref().map(str::trim).filter(is_code);
            let Some(code) = code.filter(|code| *code == field.name || !names.contains(*code)) else { return true };
            if field.kind.is_text() {
                field.formula = Some(quote(code));
            } else {
                self.notes
                    .push(format!("{} holds only the currency code {code}, and is left out.", quoted(&field.name)));
            }
            field.kind.is_text()
        });
    }

    fn check_size(&self) -> Result<()> {
        let formulas = self.fields.iter().filter_map(|declared| declared.field.formula.as_ref());
        let limits = [
            (self.fields.len(), MAX_FIELDS, "fields"),
            (formulas.map(String::len).sum(), MAX_FORMULA_BYTES, "bytes of formulas"),
        ];
        let Some((count, most, what)) = limits.into_iter().find(|(count, most, _)| count > most) else { return Ok(()) };
        let (name, count, most) = (quoted(&self.id), number(count as u64), number(most as u64));
        Err(Error::Refused(format!("{name} has {count} {what}, and Rowcall imports at most {most}.")))
    }

    /// Moves the fields into the stream, columns first, and gives the name of the field behind each API name.
    fn list_fields(&mut self, notes: &mut Vec<String>) -> HashMap<String, String> {
        self.fields.sort_by_key(|declared| declared.field.formula.is_some());
        let (mut names, mut taken) = (HashMap::new(), HashSet::new());
        for Declared { mut field, targets } in self.fields.drain(..) {
            if field.formula.is_some() && taken.contains(&field.name) {
                let label = free_label(&field.name, |label| taken.contains(label));
                let (old, new) = (quoted(&field.name), quoted(&label));
                notes.push(format!("The formula field {old} is called {new} here, as another field has its name."));
                field.name = label;
            }
            names.extend(targets.iter().map(|target| (target_key(target), field.name.clone())));
            if taken.insert(field.name.clone()) {
                self.stream.fields.push(field);
            } else {
                notes.push(format!(
                    "The column {} is defined twice. The first definition is used.",
                    quoted(&field.name)
                ));
            }
        }
        names
    }
}

/// Writes each formula as the platform's editor shows it. One that Rowcall cannot run stays in the stream, where it
/// stops every check, so that rows are never reported as loading without it.
fn tidy_formulas(stream: &mut Stream, notes: &mut Vec<String>) {
    let fields = stream.fields.clone();
    let slots: Vec<Slot> = fields.iter().map(Field::slot).collect();
    let scope = Scope { slots: &slots, now: Instant::from_millis(0), concat_null: stream.assume.concat_null };
    let mut unusable = 0;
    for Field { name, formula, .. } in &mut stream.fields {
        let Some(text) = formula else { continue };
        if unusable == EXPLAINED {
            return notes.push("The remaining formulas are kept as they are, untried.".into());
        }
        match Formula::parse(text).and_then(|formula| formula.for_data360(&scope)) {
            Ok(copied) => *text = copied.text,
            Err(error) => {
                let consequence = "It is kept, and nothing can be checked until it is changed or removed.";
                notes.push(format!("Rowcall cannot preview the formula of {}. {error} {consequence}", quoted(name)));
                unusable += 1;
            }
        }
    }
}
