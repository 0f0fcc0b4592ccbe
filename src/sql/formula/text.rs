//! Measuring, cutting and searching text.

use super::Translator;
use crate::sql::term::{Kind, Term};

impl Translator<'_> {
    pub(super) fn trim(&self, text: &str) -> Term {
        Term::of(Kind::Text, self.steps.bind("trimmed", self.steps.dialect.trim(text, &['\0'..=' '])))
    }

    pub(super) fn length(&self, text: &str) -> Term {
        Term::of(Kind::Integer, self.steps.bind("length", format!("LENGTH({text})")))
    }

    /// So many characters from one end, by the engine's own `LEFT` or `RIGHT`.
    pub(super) fn end(&self, sql_function: &str, text: &str, count: &Term) -> Term {
        Term::of(Kind::Text, self.steps.bind("part", format!("{sql_function}({text}, {})", self.count(count))))
    }

    pub(super) fn substring(&self, text: &str, start: &Term, end: &Term) -> Term {
        let (start, end) = (self.count(start), self.count(end));
        Term::of(
            Kind::Text,
            self.steps.bind(
                "part",
                self.steps.dialect.substring_from(&format!("LEFT({text}, {end})"), &format!("{start} + 1")),
            ),
        )
    }

    pub(super) fn find(&self, needle: &Term, within: &Term) -> Term {
        let [wanted, within] = [needle, within].map(|term| self.steps.text(term).unwrap_or_default());
        let mut position = format!("{} - 1", self.steps.dialect.position(&wanted, &within));
        if may_be_empty(needle) {
            position = format!("CASE WHEN LENGTH({wanted}) = 0 THEN 0 * LENGTH({within}) ELSE {position} END");
        }
        Term::of(Kind::Integer, self.steps.bind("position", position))
    }

    pub(super) fn substitute(&self, text: &str, needle: &Term, new: &Term) -> Term {
        let [old, new] = [needle, new].map(|term| self.steps.text(term).unwrap_or_default());
        let mut replaced = format!("REPLACE({text}, {old}, {new})");
        if may_be_empty(needle) {
            replaced = format!("CASE WHEN LENGTH({old}) = 0 AND {new} IS NOT NULL THEN {text} ELSE {replaced} END");
        }
        Term::of(Kind::Text, self.steps.bind("substituted", replaced))
    }

    /// A count of characters: an `INT` that is never below zero.
    fn count(&self, term: &Term) -> String {
        const MOST: i64 = 1_000_000_000;
        if let Some(count) = term.constant_number() {
            return count.whole().clamp(0, MOST).to_string();
        }
        let count = self.steps.integer(term);
        let clamped = format!("CASE WHEN {count} < 0 THEN 0 WHEN {count} > {MOST} THEN {MOST} ELSE {count} END");
        self.steps.bind("count", format!("CAST({clamped} AS INT)"))
    }
}

fn may_be_empty(term: &Term) -> bool {
    term.constant_text().is_none_or(|text| text.is_empty())
}
