//! A spreadsheet's number format (ECMA-376, 18.8.31), as far as it bears on a cell's value: whether it pads a code
//! with zeros, and which parts of a date it shows. Everything else in a format is only display, and is ignored.

use std::cmp::Ordering;
use std::mem;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// What a number format says about the values under it.
#[derive(Default)]
pub(super) struct NumberFormat {
    /// The first whose condition holds applies.
    sections: Vec<Section>,
    pub shows_day: bool,
    pub shows_time: bool,
    pub shows_millis: bool,
}

/// One of the parts between a format's semicolons.
#[derive(Default)]
struct Section {
    condition: Option<Condition>,
    /// Its digit placeholders and literal text, if it pads a code with zeros.
    code: Vec<Token>,
    /// Its other characters, in lower case, with a `0` for each zero.
    symbols: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// `0`: a digit, or else a zero.
    Zero,
    /// `#` or `?`: a digit, or else nothing.
    Digit,
    Literal(char),
}

/// A test such as `[<=99999]`.
#[derive(Clone, Copy)]
struct Condition {
    accepts: fn(Ordering) -> bool,
    bound: f64,
}

impl NumberFormat {
    pub fn parse(format: &str) -> Self {
        let mut sections = sections(format);
        let symbols = &sections[0].symbols;
        let (shows_day, shows_time, shows_millis) =
            (symbols.contains(['d', 'y']), symbols.contains(['h', 's']), symbols.contains("s.0"));

        // Without conditions of their own, three sections are for positive, negative and zero values.
        sections.retain(|section| !section.symbols.contains('@'));
        if let [positive, negative, _, ..] = &mut sections[..] {
            positive.condition.get_or_insert(Condition { accepts: Ordering::is_gt, bound: 0.0 });
            negative.condition.get_or_insert(Condition { accepts: Ordering::is_lt, bound: 0.0 });
        }
        sections.iter_mut().filter(|section| !section.pads_a_code()).for_each(|section| section.code.clear());
        Self { sections, shows_day, shows_time, shows_millis }
    }

    /// `value` as it is shown if the format pads it with zeros, and otherwise its plain `digits`.
    pub fn pad(&self, value: f64, digits: String) -> String {
        let applies = |section: &&Section| section.condition.is_none_or(|condition| condition.holds(value));
        match self.sections.iter().find(applies) {
            Some(Section { code, .. }) if !code.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                fill(code, &digits)
            }
            _ => digits,
        }
    }
}

/// Splits a format into its sections. There is at least one.
fn sections(format: &str) -> Vec<Section> {
    let (mut sections, mut section, mut chars) = (Vec::new(), Section::default(), format.chars());
    while let Some(c) = chars.next() {
        match c {
            ';' => sections.push(mem::take(&mut section)),
            '"' => section.code.extend(chars.by_ref().take_while(|&c| c != '"').map(Token::Literal)),
            '\\' => section.code.extend(chars.next().map(Token::Literal)),
            // The next character is only spacing.
            '_' | '*' => drop(chars.next()),
            // A condition, a colour or a locale.
            '[' => {
                let inside: String = chars.by_ref().take_while(|&c| c != ']').collect();
                section.condition = Condition::parse(&inside).or(section.condition);
            }
            '-' | ' ' | '\u{a0}' | '(' | ')' => section.code.push(Token::Literal(c)),
            '#' | '?' => section.code.push(Token::Digit),
            _ => {
                section.code.extend((c == '0').then_some(Token::Zero));
                section.symbols.push(c.to_ascii_lowercase());
            }
        }
    }
    sections.push(section);
    sections
}

/// Fills the placeholders from the right. Digits that are left over go in the first one.
fn fill(code: &[Token], digits: &str) -> String {
    let first = code.iter().position(|token| !token.is_literal());
    let (mut digits, mut reversed) = (digits.chars().rev(), String::new());
    for (place, token) in code.iter().enumerate().rev() {
        reversed.extend(match *token {
            Token::Zero => digits.next().or(Some('0')),
            Token::Digit => digits.next(),
            Token::Literal(c) => Some(c),
        });
        if Some(place) == first {
            reversed.extend(digits.by_ref());
        }
    }
    reversed.trim().chars().rev().collect()
}

impl Token {
    fn is_literal(&self) -> bool {
        matches!(self, Self::Literal(_))
    }
}

impl Section {
    /// Whether it shows a whole number with leading zeros, as `00000` and `0#-##` do.
    fn pads_a_code(&self) -> bool {
        let mut before_the_units = self.code.iter().rev().filter(|token| !token.is_literal()).skip(1);
        self.symbols.bytes().all(|symbol| symbol == b'0')
            && before_the_units.any(|token| *token == Token::Zero)
            && !self.groups_thousands()
            && !self.shows_an_amount()
    }

    /// Whether its literals are a unit, a currency or a decimal point, as in `00" kg"`, `"$"00` and `00\.00`.
    fn shows_an_amount(&self) -> bool {
        let literal = |token: &Token| if let Token::Literal(c) = *token { Some(c) } else { None };
        let literals = || self.code.iter().filter_map(literal);
        let mut suffix = self.code.iter().rev().map_while(literal);
        let mut separators = self.code.iter().skip_while(|token| token.is_literal()).filter_map(literal);
        suffix.any(|c| !c.is_whitespace() && c != ')')
            || literals().any(|c| c == '%' || c.general_category() == GeneralCategory::CurrencySymbol)
            || matches!(separators.by_ref().find(|c| !c.is_whitespace()), Some('.' | ','))
                && separators.all(char::is_whitespace)
    }

    /// Whether its literals only stand for a thousands separator, as in `0 000`. `000 000` is a code.
    fn groups_thousands(&self) -> bool {
        let groups: Vec<&[Token]> = self.code.split(Token::is_literal).filter(|group| !group.is_empty()).collect();
        let [first, rest @ ..] = &groups[..] else { return false };
        !rest.is_empty()
            && rest.iter().all(|group| group.len() == 3)
            && (first.len() < 3 || first.contains(&Token::Digit))
            && !self.code.contains(&Token::Literal('-'))
    }
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let (operator, bound) = text.split_at(text.find(|c| !matches!(c, '<' | '=' | '>'))?);
        let accepts = match operator {
            "<" => Ordering::is_lt,
            "<=" => Ordering::is_le,
            "=" => Ordering::is_eq,
            "<>" => Ordering::is_ne,
            ">=" => Ordering::is_ge,
            ">" => Ordering::is_gt,
            _ => return None,
        };
        Some(Self { accepts, bound: bound.trim().parse().ok()? })
    }

    fn holds(self, value: f64) -> bool {
        value.partial_cmp(&self.bound).is_some_and(self.accepts)
    }
}
