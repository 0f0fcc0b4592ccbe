//! Points out where a formula treats a column as the file's text, though it gets the converted value.

use serde::Serialize;

use crate::formula::Scope;
use crate::formula::tree::{BinaryOp, Expr, ExprKind};
use crate::stream::{Field, Stream};
use crate::value::{Converter, FieldType};
use crate::words::quoted;

/// Functions that change text a little, and are usually wrapped around a column before it is compared or parsed.
const TIDYING: [&str; 4] = ["TRIM", "UPPER", "LOWER", "PROPER"];
/// Functions that look inside the text of their first argument.
const CUTTING: [&str; 8] = ["LEFT", "RIGHT", "SUBSTRING", "LEN", "REPLACE", "SUBSTITUTE", "SELECT", "EXTRACT"];

/// A column that the formula would read as it means to only if the column were text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TypeNote {
    /// The column.
    pub column: String,
    /// What the formula gets, and what follows from that.
    pub message: String,
}

/// One note for each such column, in the order of the formula.
pub(super) fn find(root: &Expr, scope: &Scope, stream: &Stream) -> Vec<TypeNote> {
    let column = |expr: &Expr| typed_column(expr, scope, stream);
    let note = |expr: &Expr| -> Option<(&Field, String)> {
        match &expr.kind {
            ExprKind::Call(function, arguments) => {
                let field = column(arguments.first()?)?;
                Some((field, in_call(field, function.name())?))
            }
            ExprKind::Binary(BinaryOp::Equal | BinaryOp::NotEqual, sides) => {
                [(&sides[0], &sides[1]), (&sides[1], &sides[0])].into_iter().find_map(|(one, other)| {
                    let (field, ExprKind::Text(text)) = (column(one)?, &other.kind) else { return None };
                    Some((field, in_comparison(field, text)?))
                })
            }
            _ => None,
        }
    };
    let mut notes: Vec<TypeNote> = Vec::new();
    for (field, message) in root.walk().filter_map(note) {
        if notes.iter().all(|note| note.column != field.name) {
            notes.push(TypeNote { column: field.name.clone(), message });
        }
    }
    notes
}

/// The column that `expr` is, perhaps tidied, unless it is text.
fn typed_column<'a>(expr: &Expr, scope: &Scope, stream: &'a Stream) -> Option<&'a Field> {
    match &expr.kind {
        ExprKind::Call(function, arguments) if TIDYING.contains(&function.name()) => {
            typed_column(arguments.first()?, scope, stream)
        }
        ExprKind::Field(reference) => {
            let field = stream.field(scope.slots[scope.resolve(reference, expr.span).ok()?].name)?;
            (field.formula.is_none() && !field.kind.is_text()).then_some(field)
        }
        _ => None,
    }
}

fn in_call(field: &Field, function: &str) -> Option<String> {
    let (name, kind, converted) = (quoted(&field.name), field.kind, converted(field.kind));
    // A number such as 20260131 prints as it was written, so it parses well enough.
    let applies = function == "PARSEDATE" && !kind.is_numeric() || CUTTING.contains(&function);
    applies.then(|| format!("{name} is a {kind} field, so {function} gets {converted}, and not the text in the file."))
}

fn in_comparison(field: &Field, text: &str) -> Option<String> {
    // Text beside a number, date or boolean is read as one, with no pattern.
    let can_match = !text.is_empty() && Converter::new(field.kind, None, false).ok()?.check(text).is_ok();
    let (name, kind, converted, text) = (quoted(&field.name), field.kind, converted(field.kind), quoted(text));
    (!can_match).then(|| {
        format!("{name} is a {kind} field, so the formula gets {converted}. That never equals {text}, whatever the file says.")
    })
}

/// What a formula gets for a cell of this type.
fn converted(kind: FieldType) -> &'static str {
    match kind {
        FieldType::Boolean => "true, false or null",
        FieldType::Date => "the converted day, written like 2026-01-31",
        FieldType::Datetime => "the converted time, written like 2026-01-31T09:30:00Z",
        _ => "the converted number, with no leading zeros",
    }
}
