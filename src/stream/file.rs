//! Reads and writes the stream file, and refuses a stream that is wrong whatever file it is used on.

use serde::Deserialize;

use super::rewrite::Values;
use super::{Action, Category, Field, Stream};
use crate::read::MAX_COLUMNS;
use crate::value::{DatePattern, FieldType, UnusablePattern};
use crate::words::{number, quoted, suggestion};
use crate::{Error, Result};

/// The newest version of the stream file that this release reads, and the one that it writes.
pub const VERSION: u32 = 1;
/// The largest stream file.
pub const MAX_STREAM_BYTES: usize = 4 << 20;
/// The most formula fields, and the most rewrites. Each is run on every row.
const MAX_STEPS: usize = 1_000;

impl Stream {
    /// Reads a stream file.
    pub fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object that starts with {")]
        struct Versioned {
            version: u32,
        }

        if text.len() > MAX_STREAM_BYTES {
            return Err(Error::setup(format!("A stream file is at most {} MB.", MAX_STREAM_BYTES >> 20)));
        }
        let text = text.trim_start_matches('\u{feff}');
        // A newer file may well hold keys that this release lacks, so its version is the better complaint.
        check_version(parse::<Versioned>(text)?.version)?;
        let stream: Self = parse(text)?;
        if stream.primary_key.is_none() {
            return Err(Error::setup(
                "The stream file has no “primaryKey”. Name the column or formula field that identifies a row.",
            ));
        }
        stream.validate()?;
        Ok(stream)
    }

    /// Reads a stream that is still being set up, and so may lack a key or contradict itself.
    pub fn draft_from_json(text: &str) -> Result<Self> {
        parse(text)
    }

    /// Writes the stream file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a stream holds nothing that JSON cannot") + "\n"
    }

    /// Refuses settings that contradict each other or that Data 360 would not take.
    pub fn validate(&self) -> Result<()> {
        check_version(self.version)?;
        let formulas = self.fields.iter().filter(|field| field.formula.is_some()).count();
        for (what, count, most) in [
            ("columns", self.fields.len() - formulas, MAX_COLUMNS),
            ("formula fields", formulas, MAX_STEPS),
            ("rewrites", self.rewrites.len(), MAX_STEPS),
            ("checks", self.checks.len(), MAX_STEPS),
        ] {
            if count > most {
                let (count, most) = (number(count as u64), number(most as u64));
                return Err(Error::setup(format!("The stream has {count} {what}, and Rowcall takes at most {most}.")));
            }
        }
        if self.file.header_row == Some(0) {
            return Err(Error::setup("“headerRow” is 0, but rows count from 1."));
        }
        let mut names = hashbrown::HashSet::new();
        for field in &self.fields {
            if !names.insert(&field.name) {
                return Err(Error::in_field(&field.name, format!("Two fields are named {}.", quoted(&field.name))));
            }
            validate_field(field)?;
        }
        self.validate_roles()?;
        self.validate_rewrites()
    }

    fn validate_roles(&self) -> Result<()> {
        if self.category == Category::Engagement && self.event_time.is_none() {
            return Err(Error::setup(
                "An Engagement stream needs an event time (“eventTime”): the date field that says when each row happened.",
            ));
        }
        let require = |name: &Option<String>, allowed: fn(FieldType) -> bool, rule: &str| {
            let Some(name) = name else { return Ok(()) };
            let kind = self.field(name).map(|field| field.kind);
            if allowed(kind.unwrap_or_default()) {
                return Ok(());
            }
            let listed = self.fields.iter().map(|field| field.name.as_str());
            let misspelt = if kind.is_none() { suggestion(name, listed) } else { String::new() };
            Err(Error::in_field(
                name,
                format!("{} has the type {}. {rule}{misspelt}", quoted(name), kind.unwrap_or_default()),
            ))
        };
        let keyable = |kind| !matches!(kind, FieldType::Boolean | FieldType::Currency);
        require(&self.primary_key, keyable, "Data 360 takes no boolean or currency field as the primary key.")?;
        require(&self.record_modified, keyable, "Data 360 takes no boolean or currency field as Record Modified.")?;
        let ordered = |kind: FieldType| !kind.is_text();
        require(
            &self.record_modified,
            ordered,
            "Rowcall can order Record Modified only as a datetime, date or number.",
        )?;
        require(&self.event_time, FieldType::is_temporal, "The event time must be a datetime or a date.")
    }

    fn validate_rewrites(&self) -> Result<()> {
        for rewrite in &self.rewrites {
            let refuse = |why: &str| Err(Error::setup(format!("The rewrite “{}” {why}.", rewrite.describe())));
            let field = rewrite.field.as_deref().and_then(|name| self.field(name));
            match (rewrite.action, &rewrite.values) {
                (Action::Blank, Some(Values::List(_))) | (Action::Map, Some(Values::Map(_))) => {}
                (Action::Blank, _) => return refuse(r#"needs a list in “values”, such as ["NULL"]"#),
                (Action::Map, _) => return refuse(r#"needs an object in “values”, such as {"USA": "US"}"#),
                (_, Some(_)) => return refuse("takes no “values”"),
                (_, None) => {}
            }
            match (rewrite.action, &rewrite.field, &rewrite.from) {
                (action, None, _) if action.needs_field() => return refuse("needs a “field”"),
                (action, Some(_), _) if !action.needs_field() => return refuse("takes no “field”"),
                _ if field.is_some_and(|field| field.formula.is_some()) => {
                    return refuse("needs a column, not a formula field");
                }
                (action, ..) if rewrite.only.is_some() && action.decimal_mark().is_none() => {
                    return refuse("takes no “only”");
                }
                (Action::DatePattern, _, None) => return refuse("needs a pattern in “from”"),
                (Action::DatePattern, _, Some(from)) => {
                    compile(from)
                        .map_err(|error| Error::setup(format!("A rewrite's “from” cannot be used. {error}")))?;
                }
                (Action::Rename, _, None) => return refuse("needs the file's header in “from”"),
                (Action::Rename, _, Some(_)) => {}
                (_, _, Some(_)) => return refuse("takes no “from”"),
                _ => {}
            }
        }
        Ok(())
    }
}

fn validate_field(field: &Field) -> Result<()> {
    let name = quoted(&field.name);
    let message = match &field.format {
        _ if field.name.trim().is_empty() => "A field has no name.".to_owned(),
        Some(_) if !field.kind.is_temporal() => {
            format!("{name} has a “format”, but its type is {}. Only a date or datetime takes one.", field.kind)
        }
        Some(pattern) => match compile(pattern) {
            Ok(_) => return Ok(()),
            Err(error) => format!("The pattern {} of {name} cannot be used. {error}", quoted(pattern)),
        },
        None => return Ok(()),
    };
    Err(Error::in_field(&field.name, message))
}

/// Compiles a date pattern, or says what was probably meant.
fn compile(pattern: &str) -> Result<DatePattern, UnusablePattern> {
    DatePattern::new(pattern).map_err(|why| UnusablePattern { why, suggestion: DatePattern::suggestion(pattern) })
}

fn check_version(version: u32) -> Result<()> {
    match version {
        VERSION => Ok(()),
        0 => Err(Error::setup(format!("The stream's “version” is 0. It should be {VERSION}."))),
        _ => Err(Error::setup(format!(
            "The stream's “version” is {version}, and this Rowcall reads up to {VERSION}. Open it with a newer Rowcall."
        ))),
    }
}

/// Parses JSON, and says where a fault is and what was probably meant.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    parse_json(text, explain)
}

/// Parses JSON. `explain` words a fault, given the path to it.
pub(crate) fn parse_json<'a, T: Deserialize<'a>>(
    text: &'a str,
    explain: fn(&str, &serde_json::Error) -> Error,
) -> Result<T> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| explain(&error.path().to_string(), error.inner()))?;
    json.end().map_err(|error| explain("", &error))?;
    Ok(value)
}

fn explain(path: &str, error: &serde_json::Error) -> Error {
    let detail = crate::words::visible(&error.to_string());
    if !error.is_data() {
        return Error::setup(format!("The stream file is not valid JSON: {detail}."));
    }
    // serde puts the wrong word, and then each right one, between backticks.
    let words: Vec<&str> = detail.split('`').skip(1).step_by(2).collect();
    Error::setup(match words.split_first() {
        Some((wrong, right)) if detail.starts_with("unknown") => {
            let complaint = if detail.starts_with("unknown field") {
                "is no setting of a stream file".into()
            } else {
                format!("is no choice for “{path}”")
            };
            let choices: Vec<String> = right.iter().map(|word| format!("“{word}”")).collect();
            let nearest = suggestion(wrong, right.iter().copied());
            format!(
                "{} (line {}) {complaint}.{nearest} The choices are {}.",
                quoted(wrong),
                error.line(),
                choices.join(", ")
            )
        }
        _ if path == "." => format!("This is not a Rowcall stream file: {detail}."),
        _ => format!("The stream file has a wrong value at “{path}”: {detail}."),
    })
}
