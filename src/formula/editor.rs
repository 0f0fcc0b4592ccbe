//! What an editor needs to know about text that may be half typed.

use serde::Serialize;

use super::lex::{Lexeme, lex};
use super::parse_errors::PREFIXES;
use super::tree::BinaryOp;
use super::{Function, Span, limits};

/// How to colour a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TokenKind {
    /// A name before `(`.
    Function,
    /// `sourceField`, `formulaField`, `env`, `if`, `else`, `true`, `false` or `null`.
    Keyword,
    /// A bare name, or a quoted one in `sourceField[…]`.
    Field,
    /// A text literal.
    Text,
    /// A number.
    Number,
    /// An operator.
    Operator,
    /// A bracket, comma or semicolon.
    Punctuation,
    /// What no formula may hold.
    Invalid,
}

/// A part of a formula that has one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Token {
    /// Its first UTF-16 unit.
    pub from: usize,
    /// One past its last.
    pub to: usize,
    /// What it is.
    pub kind: TokenKind,
}

/// The call that the cursor is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CallSite {
    /// The function's name.
    pub function: &'static str,
    /// Which argument, from 0. It may be past the last parameter.
    pub argument: usize,
}

/// The lexemes of as much of `text` as a formula may hold.
fn lexemes(text: &str) -> Vec<(Lexeme, Span)> {
    lex(text.char_indices().nth(limits::LENGTH).map_or(text, |(end, _)| &text[..end]))
}

/// The tokens of `text`, in order.
pub fn highlight(text: &str) -> Vec<Token> {
    let lexemes = lexemes(text);
    let is_symbol = |index: usize, symbol| lexemes[index].0 == Lexeme::Symbol(symbol);
    let is_prefix = |index: usize| matches!(&lexemes[index].0, Lexeme::Word(word) if PREFIXES.contains(&&**word));
    let token = |(index, (lexeme, span)): (usize, &(Lexeme, Span))| {
        let is_name = index >= 2 && is_prefix(index - 2) && is_symbol(index - 1, "[");
        let kind = match lexeme {
            Lexeme::End => return None,
            Lexeme::Word(word) if matches!(&**word, "if" | "else" | "true" | "false" | "null") => TokenKind::Keyword,
            Lexeme::Word(_) if is_prefix(index) => TokenKind::Keyword,
            Lexeme::Word(_) if is_symbol(index + 1, "(") => TokenKind::Function,
            Lexeme::Word(_) => TokenKind::Field,
            Lexeme::Text(_) | Lexeme::OpenText if is_name => TokenKind::Field,
            Lexeme::Text(_) | Lexeme::OpenText => TokenKind::Text,
            Lexeme::Number(_) => TokenKind::Number,
            Lexeme::Symbol("(" | ")" | "[" | "]" | "{" | "}" | "," | ";") => TokenKind::Punctuation,
            Lexeme::Symbol(symbol) if *symbol == "!" || BinaryOp::from_symbol(symbol).is_some() => TokenKind::Operator,
            Lexeme::Symbol(_) | Lexeme::CurlyText(_) | Lexeme::Stray(_) => TokenKind::Invalid,
        };
        Some(Token { from: span.from, to: span.to, kind })
    };
    lexemes.iter().enumerate().filter_map(token).collect()
}

/// The innermost call of a known function that is open at `offset`, in UTF-16 units.
pub fn call_at(text: &str, offset: usize) -> Option<CallSite> {
    // One entry for each open bracket, so that a comma counts only for the bracket that it is directly in.
    let mut open: Vec<Option<CallSite>> = Vec::new();
    let mut named = None;
    for (lexeme, _) in lexemes(text).iter().take_while(|(_, span)| span.to <= offset) {
        match (lexeme, open.last_mut()) {
            (Lexeme::Symbol("("), _) => open.push(named.map(|function| CallSite { function, argument: 0 })),
            (Lexeme::Symbol("[" | "{"), _) => open.push(None),
            (Lexeme::Symbol(")" | "]" | "}"), _) => _ = open.pop(),
            (Lexeme::Symbol(","), Some(Some(site))) => site.argument += 1,
            _ => {}
        }
        named = if let Lexeme::Word(word) = lexeme { Function::named(word).map(Function::name) } else { None };
    }
    open.into_iter().flatten().next_back()
}
