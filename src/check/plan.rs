//! A stream bound to the headers of a batch. All that can be worked out before the first row is, and fails here.

use hashbrown::HashMap;

use super::file_plan::FilePlan;
use super::headers::match_headers;
use super::user_rules::UserRules;
use super::{Code, Rule, Severity, typed};
use crate::evidence::Evidence;
use crate::formula::{Formula, Program, Scope, Slot};
use crate::names::{Purpose, api_name};
use crate::read::{FileFormat, Table};
use crate::rules::text::TextField;
use crate::rules::user::RuleSettings;
use crate::stream::{Action, Category, DateFallback, Field, KeyPolicy, Stream};
use crate::value::{Converter, FieldType, Instant};
use crate::words::{list, quoted, suggestion};
use crate::{Error, Result};

pub struct Plan {
    pub stream: Stream,
    /// Whether the stream's rewrites apply.
    pub fixed: bool,
    pub now: Instant,
    pub format: FileFormat,
    /// Whether rows that look blank or alike may not be.
    pub has_unread_values: bool,
    /// The columns, then the formula fields.
    pub fields: Vec<PlannedField>,
    pub files: Vec<FilePlan>,
    pub key: Option<usize>,
    /// Only where it decides anything: in an upsert.
    pub record_modified: Option<usize>,
    /// Only in an Engagement stream.
    pub event_time: Option<usize>,
    /// The event time, if the key index is to keep its day. Only a comparison with an earlier load needs that.
    pub event_day: Option<usize>,
    /// The formula fields, each after those that it reads.
    pub formulas: Vec<usize>,
    /// The stream's `expect` and `checks`.
    pub user_rules: UserRules,
    pub rule_settings: RuleSettings,
    /// How many fields have a slot.
    pub slots: usize,
    /// Each field's place, by its name.
    named: HashMap<String, usize>,
}

pub struct PlannedField {
    pub name: String,
    pub kind: FieldType,
    /// The date pattern in force. Without one it is ISO 8601.
    pub format: Option<String>,
    pub converter: Converter,
    /// The type that a typed file gives it, whatever the stream says.
    pub stored_as: Option<FieldType>,
    /// Whether its type and pattern are Rowcall's guess.
    pub guessed: bool,
    /// Who says that a null here rejects the row, if it does. The key has a rule of its own.
    pub required: Option<Evidence>,
    pub program: Option<Program>,
    /// Where its value is kept during a row, if anything needs the value and not just a verdict on it.
    pub slot: Option<usize>,
    /// Whether it is the key, or the key is made from it.
    pub feeds_key: bool,
    /// Whether it is an id or the key, for the warnings about text.
    pub text: TextField,
    /// The stream's own pattern, where the connector puts another in its place.
    pub overridden: Option<String>,
    /// Whether times must be in UTC and end in `Z`.
    pub utc_only: bool,
}

impl Plan {
    pub fn new(stream: &Stream, tables: &[Table], fixed: bool, now: Instant) -> Result<Self> {
        let matched = match_headers(stream, tables)?;
        let listed = stream.fields_by_name();
        let mut fields = Vec::new();
        for (column, name) in matched.names.iter().enumerate() {
            let unlisted = Field::new(name, FieldType::Text);
            let field = listed.get(name.as_str()).copied().unwrap_or(&unlisted);
            if field.formula.is_some() {
                let message =
                    format!("The formula field {} has the name of a column. Give it a label of its own.", quoted(name));
                return Err(Error::in_field(name, message));
            }
            let stored_as = typed::stored_type(tables, &matched.files, column, field)?;
            // A typed date is not written in any pattern.
            let format = field.format.clone().filter(|_| !stored_as.is_some_and(FieldType::is_temporal));
            fields.push(PlannedField { stored_as, ..PlannedField::new(&Field { format, ..field.clone() }, stream)? });
        }
        for field in stream.fields.iter().filter(|field| field.formula.is_some()) {
            fields.push(PlannedField::new(field, stream)?);
        }

        let (key, record_modified, event_time, formulas) = (None, None, None, Vec::new());
        let mut plan = Self {
            stream: stream.clone(),
            fixed,
            now,
            format: typed::format_of(tables)?,
            has_unread_values: typed::has_unread_values(tables),
            named: fields.iter().map(|field| field.name.clone()).zip(0..).collect(),
            fields,
            files: Vec::new(),
            key,
            record_modified,
            event_time,
            event_day: None,
            formulas,
            user_rules: UserRules::default(),
            rule_settings: RuleSettings::of(stream)?,
            slots: 0,
        };
        plan.refuse_unfit_rewrite()?;
        plan.key = plan.role(&stream.primary_key, "The key", tables, &matched.files)?;
        plan.record_modified =
            plan.role(&stream.record_modified, "Record Modified", &[], &[])?.filter(|_| stream.upserts());
        plan.event_time = plan
            .role(&stream.event_time, "The event time", &[], &[])?
            .filter(|_| stream.category == Category::Engagement);
        plan.bind_formulas(matched.names.len())?;
        plan.assign_roles();
        for (table, columns) in tables.iter().zip(matched.files) {
            plan.files.push(FilePlan::new(&plan, table, columns)?);
        }
        Ok(plan)
    }

    /// The fields that are not formulas.
    pub fn columns(&self) -> &[PlannedField] {
        &self.fields[..self.fields.len() - self.formulas.len()]
    }

    pub fn field_named(&self, name: &str) -> Option<usize> {
        self.named.get(name).copied()
    }

    /// The field of this name, unless it is a formula.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        self.field_named(name).filter(|&field| field < self.columns().len())
    }

    /// The columns that `fields` are, or are worked out from, in order.
    pub fn sources(&self, fields: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut used = vec![false; self.fields.len()];
        fields.into_iter().for_each(|field| used[field] = true);
        for &formula in self.formulas.iter().rev() {
            let is_used = used[formula];
            self.fields[formula].reads().iter().for_each(|&read| used[read] |= is_used);
        }
        (0..self.columns().len()).filter(|&column| used[column]).collect()
    }

    /// Whether this version of the batch has a rewrite of this kind.
    pub fn rewrites_with(&self, action: Action) -> bool {
        self.fixed && self.stream.rewrites_with(action)
    }

    pub fn enforces_key(&self) -> bool {
        self.stream.connector.rules().keys != KeyPolicy::Ignore
    }

    pub fn has_only_problem_files(&self) -> bool {
        self.files.iter().all(|file| file.is_problem_file)
    }

    /// Whether a formula or a check calls `NOW`, `TODAY` or `UUID`.
    pub fn is_unstable(&self) -> bool {
        let formulas = self.fields.iter().filter_map(|field| field.program.as_ref());
        formulas.chain(self.user_rules.programs()).any(Program::is_unstable)
    }

    /// Whether a row's result may depend on its number in the batch, as `UUID()` does.
    #[cfg(feature = "cli")]
    pub fn needs_row_numbers(&self) -> bool {
        self.is_unstable() || self.files.iter().any(|file| file.is_problem_file)
    }

    /// Whether breaking `rule` is a problem for the row or only a warning, and the code that it gives.
    pub fn effect(&self, rule: Rule) -> (Severity, Option<Code>) {
        rule.effect_on_row(self.stream.key_policy())
    }

    /// The field that plays a role. If it is a column, each of `tables` must have it.
    fn role(
        &self,
        name: &Option<String>,
        role: &str,
        tables: &[Table],
        columns: &[Vec<usize>],
    ) -> Result<Option<usize>> {
        let Some(name) = name else { return Ok(None) };
        let index = self.field_named(name);
        let is_formula = self.stream.field(name).is_some_and(|field| field.formula.is_some());
        let lacking = tables
            .iter()
            .zip(columns)
            .find(|(_, columns)| !index.is_some_and(|index| is_formula || columns.contains(&index)));
        let message = match lacking {
            None if index.is_some() => return Ok(index),
            None => format!("{role} {} is no column or formula field.", quoted(name)),
            Some((table, _)) => {
                let headers = &table.layout.headers;
                let formulas =
                    self.stream.fields.iter().filter(|field| field.formula.is_some()).map(|field| &field.name);
                let nearest = suggestion(name, headers.iter().chain(formulas).map(String::as_str));
                let file = &table.input.name;
                let place = match table.layout.header_row {
                    0 => "It".to_owned(),
                    row => format!("Row {row}, split at {},", table.layout.delimiter.plural()),
                };
                let found = list(headers.iter().map(|header| quoted(header)));
                let rename = self.stream.key_rename(headers).and_then(|rewrite| serde_json::to_string(&rewrite).ok());
                let renamed = rename
                    .filter(|_| self.format != FileFormat::Parquet)
                    .map(|json| format!(" If the column was renamed, add this to the stream's rewrites: {json}"))
                    .unwrap_or_default();
                let api_name = headers.iter().find(|header| **header == api_name(name));
                let nearest = match api_name.filter(|_| self.stream.connector.rules().has_schema) {
                    Some(header) => {
                        format!(" {} is its API name, and the Ingestion API takes only the schema's.", quoted(header))
                    }
                    None => nearest,
                };
                let undecoded = if found.contains('\u{fffd}') {
                    " The header is not UTF-8: choose the file's encoding."
                } else {
                    ""
                };
                format!(
                    "{role} {} is not a column of {file}.{nearest} {place} has {found}.{undecoded}{renamed}",
                    quoted(name)
                )
            }
        };
        Err(Error::setup(message))
    }

    fn bind_formulas(&mut self, columns: usize) -> Result<()> {
        let slots: Vec<Slot> = self
            .fields
            .iter()
            .enumerate()
            .map(|(index, field)| Slot { name: &field.name, is_formula: index >= columns })
            .collect();
        let scope = Scope { slots: &slots, now: self.now, concat_null: self.stream.assume.concat_null };
        let mut programs = Vec::new();
        for (name, text) in self.stream.fields.iter().filter_map(|field| Some((&field.name, field.formula.as_ref()?))) {
            let program = Formula::parse(text).and_then(|formula| formula.bind(&scope));
            programs.push(program.map_err(|error| {
                Error::in_field(name, format!("The formula of {} cannot be used. {error}", quoted(name)))
            })?);
        }

        self.user_rules = UserRules::new(self, &scope)?;

        let mut placed = vec![true; columns];
        placed.resize(self.fields.len(), false);
        while self.formulas.len() < programs.len() {
            let waiting = || (columns..self.fields.len()).filter(|&field| !placed[field]);
            let ready: Vec<usize> =
                waiting().filter(|field| programs[field - columns].reads().iter().all(|&read| placed[read])).collect();
            if let (None, Some(first)) = (ready.first(), waiting().next()) {
                let names = list(waiting().map(|field| quoted(&self.fields[field].name)));
                let message =
                    format!("These formula fields wait on each other in a cycle, so none can be worked out: {names}.");
                return Err(Error::in_field(&self.fields[first].name, message));
            }
            ready.iter().for_each(|&field| placed[field] = true);
            self.formulas.extend(ready);
        }
        for (field, program) in self.fields[columns..].iter_mut().zip(programs) {
            field.program = Some(program);
        }
        Ok(())
    }

    /// Marks what feeds the key, and gives a slot to each field whose value is needed.
    fn assign_roles(&mut self) {
        if let Some(field) = self.event_time {
            self.fields[field].required.get_or_insert(Evidence::Assumed);
        }
        let mut needed: Vec<usize> = [self.key, self.record_modified, self.event_time].into_iter().flatten().collect();
        if let Some(key) = self.key {
            (self.fields[key].feeds_key, self.fields[key].required) = (true, None);
            self.fields[key].text.is_key = true;
        }
        for &formula in self.formulas.iter().rev() {
            let reads = self.fields[formula].reads().to_vec();
            for &read in &reads {
                self.fields[read].feeds_key |= self.fields[formula].feeds_key;
            }
            needed.extend(reads.into_iter().chain([formula]));
        }
        needed.extend(self.user_rules.reads());
        needed.sort_unstable();
        needed.dedup();
        for (slot, &field) in needed.iter().enumerate() {
            self.fields[field].slot = Some(slot);
        }
        self.slots = needed.len();
        self.fields.iter_mut().for_each(|field| field.text.is_id |= field.feeds_key && field.program.is_none());
    }
}

impl PlannedField {
    pub(crate) fn new(field: &Field, stream: &Stream) -> Result<Self> {
        // The bulk API has one way to write dates, whatever the stream says.
        let bulk = stream.connector.rules().needs_iso_dates && field.formula.is_none();
        let format = match field.kind {
            FieldType::Date if bulk => Some("yyyy-MM-dd".to_owned()),
            FieldType::Datetime if bulk => None,
            _ => field.format.clone(),
        };
        let overridden = field.format.clone().filter(|own| Some(own) != format.as_ref());
        let fallback = !bulk && stream.assume.date_fallback == DateFallback::Common;
        let converter = Converter::new(field.kind, format.as_deref(), fallback).map_err(|error| {
            Error::in_field(&field.name, format!("The pattern of {} cannot be used. {error}", quoted(&field.name)))
        })?;
        Ok(Self {
            name: field.name.clone(),
            kind: field.kind,
            format,
            converter,
            stored_as: None,
            guessed: field.guessed,
            required: field.required.then_some(Evidence::Reported),
            program: None,
            slot: None,
            feeds_key: false,
            text: TextField { is_id: Purpose::of(&field.name).identifies(), is_key: false },
            overridden,
            utc_only: bulk && field.kind == FieldType::Datetime,
        })
    }

    /// The fields that its formula reads.
    pub fn reads(&self) -> &[usize] {
        self.program.as_ref().map_or(&[], Program::reads)
    }
}
