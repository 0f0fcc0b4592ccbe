//! Doubts about what Rowcall guessed.

use super::Diagnostic;
use super::table::family;
use crate::value::{Converter, heuristics};

family! {
    Guess(GuessRule, GuessArgs<'a>):
    NoHeader "no-header", Warning, Assumed { headers: &'a [String] }
}

/// Whether a header looks like a row of data, given the converter of each of its columns.
pub fn no_header<'a>(headers: &'a [String], converters: &[&Converter]) -> Option<Diagnostic<'a>> {
    let mut typed = headers.iter().zip(converters).filter(|(_, converter)| !converter.kind().is_text()).peekable();
    let fits = typed.peek().is_some()
        && typed.all(|(header, converter)| !header.is_empty() && converter.check(header).is_ok());
    let is_name = |header: &String| {
        header.len() == 4 && header.starts_with("20") || !header.starts_with(|c: char| c.is_ascii_digit())
    };
    let is_data = fits && !headers.iter().all(is_name) || headers.iter().any(|header| heuristics::like_email(header));
    is_data.then(|| Diagnostic::new(GuessArgs::NoHeader { headers }))
}
