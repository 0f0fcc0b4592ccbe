//! The stream: what Data 360's new-stream wizard asks, as the file that users save and share.

mod connector;
mod edit;
mod file;
mod fit;
mod headerless;
pub(crate) mod infer;
mod limits;
pub mod rewrite;
mod settings;
mod template;
mod user_rules;

use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

pub use connector::{Connector, ConnectorRules, KeyPolicy};
pub use edit::{Edit, Edited};
#[cfg(feature = "extras")]
pub(crate) use file::parse_json;
pub use file::{MAX_STREAM_BYTES, VERSION};
pub use fit::Mismatch;
pub use infer::{guess_pattern, infer};
pub use limits::{Allowance, StreamLimits};
pub use rewrite::{Action, Rewrite};
pub use settings::{Assumptions, Category, DateFallback, DuplicateLog, Duplicates, FailedConversion, Refresh};
pub use user_rules::{Expect, RowCheck, RuleSetting};

use crate::formula::{Formula, Slot};
use crate::read::{Delimiter, Hints, Input, Table};
use crate::value::FieldType;
use crate::words::{list, quoted};
use crate::{Result, names};

/// A data stream's set-up. `docs/stream-file.md` describes it for users.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Stream {
    /// The format's version: [`VERSION`].
    pub version: u32,
    /// The stream's name, which names its lake object too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether Rowcall took the name from a file's and nobody has confirmed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name_guessed: bool,
    /// What the steward should do, and whom to ask.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// How the rows reach Data 360.
    #[serde(default)]
    pub connector: Connector,
    /// What kind of data it is.
    #[serde(default)]
    pub category: Category,
    /// How a load treats stored rows. When it is unknown, rows are judged as for an upsert.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refresh: Option<Refresh>,
    /// The field that identifies a row. A stream file must have one; a stream that is being set up may not yet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub primary_key: Option<String>,
    /// Whether Rowcall picked the key and nobody has confirmed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key_guessed: bool,
    /// The field that says when an Engagement row happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event_time: Option<String>,
    /// The field that says which of two rows is newer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record_modified: Option<String>,
    /// Columns and formula fields. A column that is not listed is text.
    #[serde(default)]
    pub fields: Vec<Field>,
    /// How to read the file, where that is not to be detected.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: FileOptions,
    /// Answers to what Salesforce has not published.
    #[serde(default)]
    pub assume: Assumptions,
    /// Changes that Rowcall makes to the download, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rewrites: Vec<Rewrite>,
    /// The user's own conditions on each row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<RowCheck>,
    /// The warnings that are off or that fail the check, by their rule's id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<Rule, RuleSetting>>"))]
    pub rules: BTreeMap<String, RuleSetting>,
    /// How much may go wrong before a check fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limits: StreamLimits,
}

/// A column, or a formula field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Field {
    /// A column's header, or a formula field's label.
    pub name: String,
    /// Its data type.
    #[serde(default, rename = "type")]
    pub kind: FieldType,
    /// The pattern of a date or datetime. Without one it is ISO 8601.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// Whether a null rejects the row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
    /// What makes it a formula field.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    /// What its values should be, by the user's own rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// The column whose type and roles this formula field took over. Removing the field gives them back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
    /// Whether Rowcall picked the type and pattern and nobody has confirmed them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guessed: bool,
}

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FileOptions {
    /// Detected when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delimiter: Option<Delimiter>,
    /// A WHATWG label such as `windows-1252`. UTF-8 when left out, unless a byte-order mark says otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The header's row as a spreadsheet numbers it. Detected when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub header_row: Option<u32>,
    /// The sheet of a workbook. The first with data when left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// The members of a zip to read. When left out, all but those that are plainly no table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The first of `label`, `label 2` and so on that is not taken.
pub(crate) fn free_label(label: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = label.to_owned();
    for number in 2.. {
        if !is_taken(&name) {
            break;
        }
        name = format!("{label} {number}");
    }
    name
}

impl Default for Stream {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: None,
            name_guessed: false,
            note: None,
            connector: Connector::default(),
            category: Category::default(),
            refresh: None,
            primary_key: None,
            key_guessed: false,
            event_time: None,
            record_modified: None,
            fields: Vec::new(),
            file: FileOptions::default(),
            assume: Assumptions::default(),
            rewrites: Vec::new(),
            checks: Vec::new(),
            rules: BTreeMap::new(),
            limits: StreamLimits::default(),
        }
    }
}

impl Field {
    /// An optional column.
    pub fn new(name: impl Into<String>, kind: FieldType) -> Self {
        Self { name: name.into(), kind, ..Self::default() }
    }

    /// The field as a formula sees it.
    pub fn slot(&self) -> Slot<'_> {
        Slot { name: &self.name, is_formula: self.formula.is_some() }
    }

    fn is_plain_text(&self) -> bool {
        self.kind == FieldType::Text && !self.required && self.formula.is_none() && self.expect.is_none()
    }
}

impl Stream {
    /// The listed field of this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The listed fields, for looking many up.
    pub(crate) fn fields_by_name(&self) -> HashMap<&str, &Field> {
        self.fields.iter().map(|field| (field.name.as_str(), field)).collect()
    }

    /// The field of this name, which is first listed as a text column if it was not listed.
    pub fn field_mut(&mut self, name: &str) -> &mut Field {
        let index = self.fields.iter().position(|field| field.name == name).unwrap_or_else(|| {
            self.fields.push(Field::new(name, FieldType::Text));
            self.fields.len() - 1
        });
        &mut self.fields[index]
    }

    /// Adds a formula field labelled `label`, or `label 2` and so on if that is taken here or in `taken`.
    /// Gives the label that it got.
    pub fn add_formula(&mut self, label: &str, kind: FieldType, formula: String, taken: &[String]) -> String {
        let used: Vec<String> =
            self.fields.iter().map(|field| &field.name).chain(taken).map(|name| names::fold(name)).collect();
        let name = free_label(label, |name| used.contains(&names::fold(name)));
        self.fields.push(Field { formula: Some(formula), ..Field::new(&name, kind) });
        name
    }

    /// Makes `name` the key, as the user's own choice.
    pub fn set_key(&mut self, name: impl Into<String>) {
        (self.primary_key, self.key_guessed) = (Some(name.into()), false);
    }

    /// Whether `fields` is meant to list every column. A plain text column is listed for no other reason.
    pub fn lists_every_column(&self) -> bool {
        self.fields.iter().any(Field::is_plain_text)
    }

    /// Whether rows are judged as for an upsert.
    pub fn upserts(&self) -> bool {
        self.refresh != Some(Refresh::Full)
    }

    /// What becomes of null and repeated keys, by the connector and the assumptions.
    #[inline]
    pub fn key_policy(&self) -> KeyPolicy {
        match self.connector.rules().keys {
            KeyPolicy::Reject if self.assume.duplicate_log == DuplicateLog::Silent => KeyPolicy::Drop,
            policy => policy,
        }
    }

    /// Whether no row of a collision survives where Record Modified does not decide it.
    pub fn rejects_ties(&self) -> bool {
        // That an accelerated stream keeps one row is documented, so no assumption overrides it.
        self.assume.duplicates == Duplicates::RejectAll && self.connector.rules().keys == KeyPolicy::Reject
    }

    /// The assumptions in plain words, without those about repeated keys that the connector overrides.
    pub fn assumptions_in_force(&self) -> impl Iterator<Item = &'static str> {
        let overridden: &[&str] = match self.connector.rules().keys {
            KeyPolicy::Reject => &[],
            KeyPolicy::Drop => &["duplicateLog"],
            KeyPolicy::Ignore => &["duplicates", "duplicateLog"],
        };
        self.assume.in_words().into_iter().filter(|(name, _)| !overridden.contains(name)).map(|(_, words)| words)
    }

    /// A column in which a `map` gives a value that it, or a rewrite before it, replaces in turn.
    pub fn chained_map(&self) -> Option<&str> {
        let mut replaced = hashbrown::HashSet::new();
        self.rewrites.iter().find_map(|rewrite| {
            let (field, mut pairs) = (rewrite.field.as_deref()?, rewrite.values.as_ref()?.replacements());
            pairs.retain(|(from, to)| from != to);
            replaced.extend(pairs.iter().map(|&(from, _)| (field, from)));
            pairs.iter().any(|&(_, to)| replaced.contains(&(field, to))).then_some(field)
        })
    }

    /// Whether a rewrite of this kind is on.
    pub fn rewrites_with(&self, action: Action) -> bool {
        self.rewrites.iter().any(|rewrite| rewrite.action == action)
    }

    /// The API name of the lake object, if the stream's name gives one that an object can have: it starts with a
    /// letter, and has at most 40 letters, digits and underscores (documented).
    pub fn object_name(&self) -> Option<String> {
        let api = names::api_name(self.name.as_deref()?.trim_end_matches("__dll"));
        let name = api.trim_end_matches("__c");
        let is_valid = name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.is_ascii() && name.len() <= 40;
        is_valid.then(|| name.to_owned())
    }

    /// The name of the Problem Records object, if it has one and that is known.
    pub fn problem_object(&self) -> Option<String> {
        self.object_name().filter(|_| self.connector.rules().ingests).map(|name| format!("PR_{name}"))
    }

    /// The settings as labels and values, for people to read. Plain text columns are left out.
    pub fn in_words(&self) -> Vec<(String, String)> {
        let guess = |guessed: bool| if guessed { " (guessed)" } else { "" };
        let refresh = self.refresh.map_or("not set; judged as an upsert", |mode| {
            if mode == Refresh::Full { "full refresh" } else { "upsert" }
        });
        let settings = [
            ("Stream", self.name.clone()),
            ("Note", self.note.clone()),
            ("Connector", Some(self.connector.rules().label.into())),
            ("Category", Some(format!("{:?}", self.category))),
            ("Refresh mode", self.connector.rules().ingests.then(|| refresh.into())),
            ("Primary key", self.primary_key.as_ref().map(|key| format!("{key}{}", guess(self.key_guessed)))),
            ("Event time", self.event_time.clone()),
            ("Record Modified", self.record_modified.clone()),
            ("Encoding", self.file.encoding.clone()),
        ];
        let settings = settings.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?)));
        let fields = self.fields.iter().filter(|field| !field.is_plain_text()).map(|field| {
            let parts = [
                Some(field.kind.name()),
                field.format.as_deref(),
                field.required.then_some("required"),
                field.formula.as_deref(),
            ];
            (field.name.clone(), parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + guess(field.guessed))
        });
        settings
            .chain(fields)
            .chain(self.rewrites.iter().map(|rewrite| ("Rewrite".into(), rewrite.describe())))
            .chain(self.checks.iter().map(|check| (format!("Check: {}", check.name), check.formula.clone())))
            .collect()
    }

    /// [`Self::in_words`], without the rewrites that list values of cells.
    pub fn in_words_without_values(&self) -> Vec<(String, String)> {
        let mut stream = self.clone();
        stream.rewrites.retain(|rewrite| rewrite.values.is_none());
        stream.in_words()
    }

    /// Each field that has an expectation, and what that is: `only “US” and “DE”; never empty`.
    pub fn expectations_in_words(&self) -> Vec<(String, String)> {
        let words = |Expect { one_of, filled, pattern, min, max }: &Expect| {
            let parts = [
                (!one_of.is_empty()).then(|| format!("only {}", list(one_of.iter().map(|value| quoted(value))))),
                filled.then(|| "never empty".to_owned()),
                pattern.as_ref().map(|pattern| format!("matches {}", quoted(pattern))),
                min.as_ref().map(|min| format!("at least {}", quoted(min))),
                max.as_ref().map(|max| format!("at most {}", quoted(max))),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
        };
        self.fields.iter().filter_map(|field| Some((field.name.clone(), words(field.expect.as_ref()?)))).collect()
    }

    /// Every name that the stream expects of a header: its listed columns first, then those only mentioned.
    pub fn column_names(&self) -> Vec<String> {
        let (formulas, columns): (Vec<&Field>, Vec<&Field>) =
            self.fields.iter().partition(|field| field.formula.is_some());
        let roles = [&self.primary_key, &self.event_time, &self.record_modified].into_iter().flatten().cloned();
        let rewritten = self.rewrites.iter().filter_map(|rewrite| rewrite.field.clone());
        let texts = formulas
            .iter()
            .filter_map(|field| field.formula.as_ref())
            .chain(self.checks.iter().map(|check| &check.formula));
        let read = texts.filter_map(|text| Formula::parse(text).ok()).flat_map(|formula| formula.names());
        let mut seen: hashbrown::HashSet<String> = formulas.iter().map(|field| field.name.clone()).collect();
        let names = columns.iter().map(|field| field.name.clone()).chain(roles).chain(rewritten).chain(read);
        names.filter(|name| seen.insert(name.clone())).collect()
    }

    /// Finds the layout of each file, as far as the stream does not give it.
    pub async fn open(&self, inputs: &[Input]) -> Result<Vec<Table>> {
        let names = self.column_names();
        let mut tables = Vec::new();
        for input in inputs {
            // The CSV of a sheet is Rowcall's own, so its delimiter is known.
            let delimiter = input.packing.sheet.as_ref().map(|_| Delimiter::Comma).or(self.file.delimiter);
            let (header_row, ready_has_commas) = (self.file.header_row, self.rewrites_with(Action::Commas));
            tables.push(Table::open(input, &Hints { delimiter, header_row, names: &names, ready_has_commas }).await);
        }
        tables.into_iter().collect()
    }
}
