//! Writing formula text that Data 360's editor takes.

use serde::Serialize;

use super::lex::characters;
use super::tree::{Expr, ExprKind, FieldForm};
use super::{Diagnostic, Scope, Span};
use crate::evidence::Evidence;

/// A formula to paste into Data 360.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Copied {
    /// The text, unescaped and with no bare names.
    pub text: String,
    /// The functions in it whose behaviour Rowcall assumes, and `formulaField` if it reads another formula.
    pub assumed: Vec<String>,
}

/// What Salesforce says of the characters in a formula. Others report that such formulas work, so it stays a note.
pub const CHARACTER_ADVICE: &str =
    "Salesforce advises against colons and characters beyond ASCII in a formula, so try it in Data 360's editor.";

/// The first character of a formula that goes against [`CHARACTER_ADVICE`], and where it is.
pub fn unadvised_character(source: &str) -> Option<(char, Span)> {
    characters(source).into_iter().find(|c| c.value == ':' || !c.value.is_ascii()).map(|c| (c.value, c.span))
}

/// A text literal.
pub fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'"))
}

/// A reference to the column with this header.
pub fn source_field(header: &str) -> String {
    format!("sourceField[{}]", quote(header))
}

pub(super) fn for_data360(source: &str, root: &Expr, scope: &Scope) -> Result<Copied, Diagnostic> {
    let mut rest = characters(source).into_iter().peekable();
    let mut up_to = |end| String::from_iter(std::iter::from_fn(|| rest.next_if(|c| c.span.to <= end)).map(|c| c.value));
    let (mut text, mut assumed) = (String::new(), Vec::new());
    for expr in root.walk() {
        let guess = match &expr.kind {
            ExprKind::Call(function, _) => (function.evidence() == Evidence::Assumed).then(|| function.name()),
            ExprKind::Field(field) if field.form != FieldForm::Source => {
                let slot = scope.slots[scope.resolve(field, expr.span)?];
                text += &up_to(expr.span.from);
                text += &slot.reference();
                up_to(expr.span.to);
                slot.is_formula.then_some("formulaField")
            }
            _ => None,
        };
        assumed.extend(guess.map(String::from).filter(|name| !assumed.contains(name)));
    }
    text += &up_to(usize::MAX);
    Ok(Copied { text: text.trim().to_owned(), assumed })
}
