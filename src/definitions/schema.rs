//! The Ingestion API schema of a stream.

use hashbrown::HashSet;

use crate::messages::name_fault;
use crate::names::api_name;
use crate::rules::files::MAX_SCHEMA_FIELDS;
use crate::rules::schema::NameFault;
use crate::stream::{Field, Stream};
use crate::value::FieldType;
use crate::words::{count, list, number, quoted};
use crate::{Error, Result};

/// Each of the platform's rules that an object with these fields breaks, as a sentence.
pub(super) fn naming_faults(object: &str, fields: &[&str]) -> Vec<String> {
    let of_fault = |fault: NameFault| {
        let object = matches!(fault, NameFault::Characters | NameFault::TooLong).then_some(&object);
        let names = list(object.into_iter().chain(fields).filter(|name| fault.is_in(name)).map(|name| quoted(name)));
        (!names.is_empty()).then(|| name_fault(fault, &names))
    };
    let mut faults: Vec<String> = NameFault::ALL.into_iter().filter_map(of_fault).collect();

    let mut seen = HashSet::new();
    let twins = list(fields.iter().filter(|name| !seen.insert(name.to_lowercase())).map(|name| quoted(name)));
    if !twins.is_empty() {
        faults.push(format!("The Ingestion API takes no two fields whose names differ only in case: {twins}."));
    }
    if !(1..=MAX_SCHEMA_FIELDS).contains(&(fields.len() as u64)) {
        let (most, has) = (number(MAX_SCHEMA_FIELDS), number(fields.len() as u64));
        faults.push(format!("The Ingestion API takes from 1 to {most} fields, and {} has {has}.", quoted(object)));
    }
    faults
}

impl Stream {
    /// The OpenAPI file that an Ingestion API connector asks for. What it cannot hold is said in comments at its top.
    ///
    /// A header that breaks the naming rules is refused and not respelt, since a file's headers must match exactly.
    pub fn schema(&self) -> Result<String> {
        let columns = self.columns();
        let object = self.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or("Rows");
        let is_valid = naming_faults(object, &["id"]).is_empty();
        let object = if is_valid { object.to_owned() } else { api_name(object).trim_end_matches("__c").to_owned() };
        let faults = naming_faults(&object, &columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>());
        if !faults.is_empty() {
            let advice = "Change the names in the file and in the stream, then try again.";
            return Err(Error::Refused(format!("No schema was written. {} {advice}", faults.join(" "))));
        }

        let mut lines: Vec<String> = self.left_out(&columns).iter().map(|note| format!("# {note}")).collect();
        lines.push(format!("openapi: 3.0.3\ncomponents:\n  schemas:\n    {}:\n      type: object", scalar(&object)));
        if columns.iter().any(|column| column.required) {
            lines.push("      required:".into());
            lines.extend(columns.iter().filter(|c| c.required).map(|c| format!("        - {}", scalar(&c.name))));
        }
        lines.push("      properties:".into());
        for column in &columns {
            let (kind, format) = open_api_type(column.kind);
            lines.push(format!("        {}:\n          type: {kind}", scalar(&column.name)));
            lines.extend(format.map(|format| format!("          format: {format}")));
        }
        Ok(lines.join("\n") + "\n")
    }

    /// Only the columns' names appear here, which are known to hold nothing that could end a comment.
    fn left_out(&self, columns: &[Field]) -> Vec<String> {
        let mut notes = vec!["Set the key, the category and the refresh mode in the new-stream wizard.".to_owned()];
        let formulas = self.fields.iter().filter(|field| field.formula.is_some()).count() as u64;
        notes.extend(
            (formulas > 0).then(|| format!("Add the stream's {} there too.", count(formulas, "formula field"))),
        );
        for Field { name, kind, format, .. } in columns {
            if *kind == FieldType::Currency {
                notes.push(format!("{name} is a number here, as a schema has no currency type."));
            } else if format.as_ref().is_some_and(|pattern| pattern != kind.iso_pattern()) {
                notes.push(format!("{name} must be sent as {}, not in the stream's pattern.", kind.iso_pattern()));
            }
        }
        notes
    }
}

fn open_api_type(kind: FieldType) -> (&'static str, Option<&'static str>) {
    match kind {
        FieldType::Text => ("string", None),
        FieldType::Number | FieldType::Currency => ("number", None),
        FieldType::Boolean => ("boolean", None),
        FieldType::Datetime => ("string", Some("date-time")),
        FieldType::Date | FieldType::Email | FieldType::Phone | FieldType::Url | FieldType::Percent => {
            ("string", Some(kind.name()))
        }
    }
}

/// A valid name, in quotes where YAML would read it as something other than text.
fn scalar(name: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_plain =
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && !WORDS.contains(&name.to_lowercase().as_str());
    if is_plain { name.into() } else { format!("\"{name}\"") }
}
