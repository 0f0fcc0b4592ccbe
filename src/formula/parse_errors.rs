//! Words for what the parser did not expect, with Data 360's spelling where the habit comes from another language.

use super::failure::Quoted;
use super::lex::Lexeme;
use super::{Diagnostic, Function, Span, functions, limits, quote};
use crate::names::nearest;

/// Operators of SQL, spreadsheets and JavaScript, and what to write for each.
const OPERATORS: [(&str, &str); 8] =
    [("=", "=="), ("===", "=="), ("<>", "!="), ("!==", "!="), ("&", "+"), ("|", "||"), ("AND", "&&"), ("OR", "||")];

/// Functions that other languages name too differently for a spelling match.
const SYNONYMS: [(&str, &str); 9] = [
    ("CONCATENATE", "CONCAT"),
    ("LENGTH", "LEN"),
    ("ISBLANK", "ISEMPTY"),
    ("ISNULL", "ISEMPTY"),
    ("IFNULL", "COALESCE"),
    ("NVL", "COALESCE"),
    ("SUBSTR", "SUBSTRING"),
    ("VALUE", "NUMBER"),
    ("TO_DATE", "PARSEDATE"),
];

/// The words that take a name in square brackets.
pub(super) const PREFIXES: [&str; 3] = ["sourceField", "formulaField", "env"];

/// `found` stands where `expected` should.
pub(super) fn unexpected(found: &Lexeme, span: Span, expected: &str) -> Diagnostic {
    let error = |message: String| Diagnostic::new(span, message);
    let written = match found {
        Lexeme::End => return error(format!("The formula ends too soon. It needs {expected} here.")),
        Lexeme::OpenText => return Diagnostic::new(span, "This text has no closing quote."),
        Lexeme::CurlyText(text) => {
            let message = "These quotes are curly, as a word processor writes them. A formula needs straight ones.";
            return Diagnostic::new(span, message).with_fix("Straighten the quotes", quote(text));
        }
        Lexeme::Stray(c) => {
            let (shown, code) = (c.escape_debug(), u32::from(*c));
            return error(format!("“{shown}” (U+{code:04X}) has no meaning outside quotes.")).with_fix("Remove it", "");
        }
        Lexeme::Symbol("?") => return Diagnostic::new(span, "Rowcall cannot preview “?”. Write IF(condition, a, b)."),
        Lexeme::Symbol(".") => {
            return Diagnostic::new(
                span,
                "Rowcall cannot preview “.” after a value. Write a function such as UPPER(a).",
            );
        }
        Lexeme::Symbol(symbol) => symbol,
        Lexeme::Word(text) | Lexeme::Number(text) | Lexeme::Text(text) => text.as_str(),
    };
    error(format!("The formula needs {expected} here, before {}.", Quoted(written)))
}

/// The error for `found` after a value, if it is another language's operator.
pub(super) fn foreign_operator(found: &Lexeme, span: Span) -> Option<Diagnostic> {
    let written = match found {
        Lexeme::Symbol(symbol) => symbol,
        Lexeme::Word(word) => word.as_str(),
        _ => return None,
    };
    let (_, right) = OPERATORS.iter().find(|(foreign, _)| foreign.eq_ignore_ascii_case(written))?;
    let other = if written == "&" { " to join text, or && for “and”" } else { "" };
    Some(Diagnostic::new(span, format!("“{written}” is not an operator here. Write {right}{other}.")).change_to(right))
}

pub(super) fn unknown_function(name: &str, span: Span) -> Diagnostic {
    let upper = name.to_ascii_uppercase();
    if Function::named(&upper).is_some() {
        return Diagnostic::new(span, format!("Function names are upper case: write {upper}.")).change_to(&upper);
    }
    if name.eq_ignore_ascii_case("sourceField") || name.eq_ignore_ascii_case("formulaField") {
        return Diagnostic::new(span, format!("{name} takes square brackets, as in sourceField['Header']."));
    }
    let synonym = SYNONYMS.iter().find(|(foreign, _)| *foreign == upper).map(|(_, right)| *right);
    let message = format!("Rowcall cannot preview {}: it knows no function of that name.", Quoted(name));
    Diagnostic::new(span, message).suggest(synonym.or_else(|| nearest(name, functions().map(|help| help.name))))
}

pub(super) fn unknown_prefix(word: &str, span: Span) -> Diagnostic {
    let message = format!("{} cannot take a name in square brackets; letter case counts.", Quoted(word));
    Diagnostic::new(span, message).suggest(nearest(word, PREFIXES).or(Some(PREFIXES[0])))
}

pub(super) fn wrong_count(function: &Function, given: usize, span: Span) -> Diagnostic {
    let takes = match function.arity().into_inner() {
        (0, 0) => "no arguments".to_owned(),
        (1, 1) => "1 argument".to_owned(),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} or {most} arguments"),
    };
    Diagnostic::new(
        span,
        format!("{} takes {takes}, but has {given}. Write {}.", function.name(), function.signature()),
    )
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    let message = format!(
        "Rowcall cannot preview more than {} levels of calls, brackets and operators. \
         For a long chain, use CONCAT, AND or OR.",
        limits::DEPTH
    );
    Diagnostic::new(span, message)
}
