//! What to enter in Data 360's new-stream wizard, so that the real stream is the one that was checked.

use std::fmt;

use serde::Serialize;

use crate::evidence::DISCLAIMER;
use crate::formula::{Formula, Scope, Slot};
use crate::stream::{Field, Refresh, Stream};
use crate::value::{FieldType, Instant};
use crate::words::{list, visible};

/// The set-up sheet. It prints as plain text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SetupSheet {
    /// Its parts, in the order that they are needed. None is empty.
    pub steps: Vec<SetupStep>,
}

/// One part of the wizard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SetupStep {
    /// Its heading.
    pub title: &'static str,
    /// What to enter there.
    pub entries: Vec<SetupEntry>,
}

/// One setting or field.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SetupEntry {
    /// The setting, or the field's label.
    pub label: String,
    /// What to choose.
    pub value: String,
    /// A date pattern or a formula, to paste as it is.
    pub paste: Option<String>,
    /// What to look out for, in whole sentences.
    pub notes: Vec<String>,
}

impl SetupEntry {
    fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), ..Self::default() }
    }

    fn note_if(mut self, applies: bool, note: &str) -> Self {
        self.notes.extend(applies.then(|| note.to_owned()));
        self
    }
}

const GUESSED: &str = "Rowcall guessed this.";

impl Stream {
    /// The set-up sheet for this stream.
    pub fn setup_sheet(&self) -> SetupSheet {
        let columns = self.columns();
        let formulas = || self.fields.iter().filter(|field| field.formula.is_some());
        let slots: Vec<Slot> = columns.iter().chain(formulas()).map(Field::slot).collect();
        let scope = Scope { slots: &slots, now: Instant::from_millis(0), concat_null: self.assume.concat_null };
        let steps = [
            ("Source", self.source_entries()),
            ("Columns", columns.iter().map(|column| self.column_entry(column)).collect()),
            ("Formula fields", formulas().map(|field| formula_entry(field, &scope)).collect()),
            ("Properties", self.property_entries()),
        ];
        let steps = steps.into_iter().filter(|(_, entries)| !entries.is_empty());
        SetupSheet { steps: steps.map(|(title, entries)| SetupStep { title, entries }).collect() }
    }

    fn source_entries(&self) -> Vec<SetupEntry> {
        let mut entries = vec![SetupEntry::new("Connector", self.connector.rules().wizard_choice)];
        if let Some(name) = &self.name {
            entries.push(SetupEntry::new("Data lake object label", name));
            entries.push(match self.object_name() {
                Some(name) => SetupEntry::new("API name", &name),
                None => SetupEntry::new("API name", "Not chosen yet")
                    .note_if(true, "It must start with a letter, and have at most 40 letters, digits and underscores."),
            });
        }
        if !self.rewrites.is_empty() {
            let notes = self.rewrites.iter().map(|rewrite| format!("{}.", rewrite.describe())).collect();
            entries.push(SetupEntry {
                notes,
                ..SetupEntry::new("File", "Rowcall's ready file, which has these rewrites")
            });
        }
        entries
    }

    fn column_entry(&self, column: &Field) -> SetupEntry {
        let is_bulk = self.connector.rules().needs_iso_dates;
        let own = column.format.as_deref().filter(|_| !is_bulk);
        let paste = column.kind.is_temporal().then(|| own.unwrap_or(column.kind.iso_pattern()).to_owned());
        let is_loose = paste.is_some() && own.is_none() && !is_bulk;
        SetupEntry { paste, ..field_entry(column) }.note_if(
            is_loose,
            "The stream has no pattern, so Rowcall took any ISO 8601. Check this one against the file.",
        )
    }

    fn property_entries(&self) -> Vec<SetupEntry> {
        let key = SetupEntry::new("Primary key", self.primary_key.as_deref().unwrap_or("Not chosen yet"));
        let mut entries =
            vec![SetupEntry::new("Category", format!("{:?}", self.category)), key.note_if(self.key_guessed, GUESSED)];
        entries.extend(self.event_time.iter().map(|name| SetupEntry::new("Event time field", name)));
        entries.extend(self.record_modified.iter().map(|name| SetupEntry::new("Record modified field", name)));
        let mode = match self.refresh {
            Some(Refresh::Upsert) => "Upsert",
            Some(Refresh::Full) => "Full Refresh",
            None => "Not chosen yet",
        };
        let unknown = "Rowcall judged the rows as an upsert. A full refresh erases every row that a file lacks.";
        let refresh = SetupEntry::new("Refresh mode", mode).note_if(self.refresh.is_none(), unknown);
        entries.extend(self.connector.rules().ingests.then_some(refresh));
        entries
    }
}

fn field_entry(field: &Field) -> SetupEntry {
    let kind = match field.kind {
        FieldType::Datetime => "DateTime".into(),
        FieldType::Url => "URL".into(),
        other => format!("{other:?}"),
    };
    SetupEntry::new(&field.name, if field.required { kind + ", required" } else { kind })
        .note_if(field.guessed, GUESSED)
}

fn formula_entry(field: &Field, scope: &Scope) -> SetupEntry {
    let (written, entry) = (field.formula.clone().unwrap_or_default(), field_entry(field));
    match Formula::parse(&written).and_then(|formula| formula.for_data360(scope)) {
        Ok(copied) => {
            let note =
                format!("Rowcall assumes the behaviour of {}. Test it in the editor.", list(copied.assumed.clone()));
            SetupEntry { paste: Some(copied.text), ..entry }.note_if(!copied.assumed.is_empty(), &note)
        }
        Err(error) => {
            SetupEntry { paste: Some(written), ..entry }.note_if(true, &format!("Rowcall cannot preview this. {error}"))
        }
    }
}

impl fmt::Display for SetupSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "What to enter in Data 360's new-stream wizard")?;
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "\n{number}. {}", step.title)?;
            for entry in &step.entries {
                writeln!(f, "   {}: {}", visible(&entry.label), visible(&entry.value))?;
                // Only the first line is indented: spaces after a line break could land inside a quoted text.
                let lines = entry.paste.iter().flat_map(|text| text.lines());
                for (place, line) in lines.enumerate() {
                    let pieces: Vec<String> = line.split('\t').map(visible).collect();
                    writeln!(f, "{}{}", if place == 0 { "       " } else { "" }, pieces.join("\t"))?;
                }
                entry.notes.iter().try_for_each(|note| writeln!(f, "       Note: {}", visible(note)))?;
            }
        }
        writeln!(f, "\n{DISCLAIMER}")
    }
}
