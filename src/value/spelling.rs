//! Tells which texts are spellings of one value.

use super::{FieldType, heuristics};
use crate::names::without_accent;

/// Appends what all spellings of `text` share: the text without case, accents, spaces and punctuation.
/// Numbers and Salesforce ids lose only their padding, and a `kind` that is not text gives nothing.
pub fn fold(text: &str, kind: FieldType, out: &mut String) {
    let text = text.trim();
    let is_number = || !text.contains(char::is_alphabetic) && heuristics::like_amount(text);
    match kind {
        FieldType::Email => out.extend(text.chars().flat_map(char::to_lowercase)),
        FieldType::Phone => out.extend(text.chars().filter(|&c| c == '+' || c.is_alphanumeric())),
        FieldType::Url => out.push_str(text.trim_end_matches('/')),
        FieldType::Text if heuristics::like_salesforce_id(text) || is_number() => out.push_str(text),
        FieldType::Text => fold_words(text, out),
        _ => {}
    }
}

/// Folds any text as words. It keeps the marks that tell `C#` from `C`, `A-` from `A`, and `1-23` from `12-3`.
pub fn fold_words(text: &str, out: &mut String) {
    let (mut after_digit, mut after_gap) = (false, false);
    for c in text.chars().filter_map(without_accent) {
        let is_punctuation =
            !c.is_ascii_alphanumeric() && (c.is_whitespace() || ".,;:!?'\"`´-_/\\()[]‘’“”–—・。、".contains(c));
        if !is_punctuation {
            out.extend((after_digit && after_gap && c.is_ascii_digit()).then_some(' '));
            out.extend(c.to_lowercase());
            after_digit = c.is_ascii_digit();
        }
        after_gap = is_punctuation;
    }
    if text.ends_with('-') && !out.is_empty() {
        out.push('-');
    }
}

/// The habits that an email, a phone number or a URL shows, as a number: its capitals, its punctuation or its scheme.
pub fn style(text: &str, kind: FieldType) -> u8 {
    match kind {
        FieldType::Email => u8::from(text.bytes().any(|byte| byte.is_ascii_uppercase())),
        FieldType::Phone => {
            let marks = text.trim().bytes().filter_map(|byte| b"+(-. /".iter().position(|&mark| mark == byte));
            marks.fold(0, |style, mark| style | 1 << mark)
        }
        _ => u8::from(text.contains("://")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike(a: &str, b: &str, kind: FieldType) -> bool {
        let [a, b] = [a, b].map(|text| {
            let mut folded = String::new();
            fold(text, kind, &mut folded);
            folded
        });
        a == b
    }

    #[test]
    fn spellings_of_one_value() {
        for (a, b) in
            [("São Paulo", "SAO-PAULO "), ("U.S.A.", "usa"), ("Łódź", "Lodz"), ("Zoe\u{308}", "Zoë"), ("7 ", "7")]
        {
            assert!(are_alike(a, b, FieldType::Text), "{a}");
        }
        assert!(are_alike("(555) 010-0199", "555.010.0199", FieldType::Phone));
        assert!(are_alike("Ann@Example.org", "ann@example.org", FieldType::Email));
    }

    #[test]
    fn different_values() {
        for (a, b) in
            [("1.5", "15"), ("-5", "5"), ("C#", "C"), ("A-", "A"), ("A+", "A"), ("B1-23", "B12-3"), ("<5", ">5")]
        {
            assert!(!are_alike(a, b, FieldType::Text), "{a}");
        }
        assert!(!are_alike("a.b@example.org", "ab@example.org", FieldType::Email));
    }
}
