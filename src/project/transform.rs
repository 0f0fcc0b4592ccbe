//! Changes to the spelling of an id, as Data 360 formulas. Each leaves a blank id null.

use std::collections::BTreeSet;

use crate::formula::tree::ExprKind;
use crate::formula::{Formula, quote, source_field};
use crate::names::api_name;
use crate::stream::Stream;
use crate::words::{list, quoted};

/// A change to the spelling of an id.
#[derive(Clone, Debug, PartialEq)]
pub enum Transform {
    Upper,
    Lower,
    Trim,
    /// To this many characters.
    PadZeros(usize),
    StripZeros,
    ShortSalesforceId,
    Remove(BTreeSet<char>),
    StripPrefix(String),
    StripSuffix(String),
    AddPrefix {
        text: String,
        unless_present: bool,
    },
    AddSuffix {
        text: String,
        unless_present: bool,
    },
}

impl Transform {
    /// The formula that makes this change to the expression `id`.
    pub fn formula(&self, id: &str) -> String {
        let length = |text: &str| text.chars().count();
        let starts = |text: &str| format!("LEFT({id}, {}) == {}", length(text), quote(text));
        let ends = |text: &str| format!("RIGHT({id}, {}) == {}", length(text), quote(text));
        let changed = match self {
            Self::Upper => return format!("UPPER({id})"),
            Self::Lower => return format!("LOWER({id})"),
            Self::Trim => return format!("TRIM({id})"),
            Self::ShortSalesforceId => format!("IF(LEN({id}) == 18, LEFT({id}, 15), {id})"),
            Self::StripZeros => return format!("REPLACE({id}, '^0+(.)', '$1')"),
            Self::Remove(marks) => {
                let remove = |id, mark: &char| format!("SUBSTITUTE({id}, {}, '')", quote(&mark.to_string()));
                return marks.iter().fold(id.to_owned(), remove);
            }
            Self::PadZeros(width) => {
                format!("IF(LEN({id}) < {width}, RIGHT(CONCAT('{}', {id}), {width}), {id})", "0".repeat(*width))
            }
            Self::StripPrefix(text) => format!("IF({}, RIGHT({id}, LEN({id}) - {}), {id})", starts(text), length(text)),
            Self::StripSuffix(text) => format!("IF({}, LEFT({id}, LEN({id}) - {}), {id})", ends(text), length(text)),
            Self::AddPrefix { text, unless_present: false } => format!("CONCAT({}, {id})", quote(text)),
            Self::AddSuffix { text, unless_present: false } => format!("CONCAT({id}, {})", quote(text)),
            Self::AddPrefix { text, .. } => format!("IF({}, {id}, CONCAT({}, {id}))", starts(text), quote(text)),
            Self::AddSuffix { text, .. } => format!("IF({}, {id}, CONCAT({id}, {}))", ends(text), quote(text)),
        };
        unless_blank(id, &changed)
    }

    /// What it does to `subject`, as a short instruction.
    pub fn describe(&self, subject: &str) -> String {
        match self {
            Self::Upper => format!("Write {subject} in capitals"),
            Self::Lower => format!("Write {subject} in small letters"),
            Self::Trim => format!("Strip the spaces around {subject}"),
            Self::PadZeros(width) => format!("Pad {subject} with zeros to {width} characters"),
            Self::StripZeros => format!("Strip the leading zeros from {subject}"),
            Self::ShortSalesforceId => format!("Use the first 15 characters of {subject}"),
            Self::Remove(marks) => {
                format!("Take {} out of {subject}", list(marks.iter().map(|mark| quoted(&mark.to_string()))))
            }
            Self::StripPrefix(text) => format!("Take the prefix {} off {subject}", quoted(text)),
            Self::StripSuffix(text) => format!("Take the suffix {} off {subject}", quoted(text)),
            Self::AddPrefix { text, .. } => format!("Put {} before {subject}", quoted(text)),
            Self::AddSuffix { text, .. } => format!("Put {} after {subject}", quoted(text)),
        }
    }
}

/// `formula`, or null where `id` is empty or only spaces. Otherwise every blank id would become the same prefix.
pub fn unless_blank(id: &str, formula: &str) -> String {
    let guard = format!("IF(ISEMPTY(TRIM({id})), null, ");
    if formula.starts_with(&guard) { formula.to_owned() } else { format!("{guard}{formula})") }
}

/// An expression for the value of a field. A text formula is written out, since it is not documented that Data 360
/// lets one formula field read another.
pub fn expression(stream: &Stream, name: &str) -> String {
    let Some((field, formula)) = stream.field(name).and_then(|field| Some((field, field.formula.as_ref()?))) else {
        return source_field(name);
    };
    // A formula that is HTML-escaped as a whole cannot be a part of one that is not.
    let is_call = |formula: Formula| matches!(formula.root().kind, ExprKind::Call(..) | ExprKind::Field(_));
    match Formula::parse(formula).ok().filter(|_| field.kind.is_text() && !formula.contains('&')).map(is_call) {
        Some(true) => formula.trim().to_owned(),
        Some(false) => format!("({})", formula.trim()),
        None => format!("formulaField[{}]", quote(&api_name(name))),
    }
}

/// The one column that a field is, or is worked out from.
pub fn sole_source(stream: &Stream, name: &str) -> Option<String> {
    let Some(formula) = stream.field(name).and_then(|field| field.formula.as_ref()) else {
        return Some(name.to_owned());
    };
    let [read] = <[String; 1]>::try_from(Formula::parse(formula).ok()?.names()).ok()?;
    let is_named = |listed: &str| listed == read || api_name(listed) == api_name(&read);
    match stream.field(&read).or_else(|| stream.fields.iter().find(|field| is_named(&field.name))) {
        Some(field) => field.formula.is_none().then(|| field.name.clone()),
        None => Some(read),
    }
}

/// The formula of the field `name`, if it reads one column, with the expression `id` in that column's place.
pub fn mirror(stream: &Stream, name: &str, id: &str) -> Option<String> {
    sole_source(stream, name)?;
    let mut text = stream.field(name)?.formula.clone()?;
    let formula = Formula::parse(&text).ok()?;
    let references = formula.root().walk().filter(|expr| matches!(expr.kind, ExprKind::Field(_)));
    let mut spans: Vec<_> = references.map(|expr| expr.span.bytes(&text)).collect();
    spans.sort_by_key(|span| std::cmp::Reverse(span.start));
    spans.into_iter().for_each(|span| text.replace_range(span, id));
    Some(unless_blank(id, text.trim())).filter(|mirrored| Formula::parse(mirrored).is_ok())
}
