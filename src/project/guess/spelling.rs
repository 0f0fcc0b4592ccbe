//! Takes an id apart, so that ids which nearly match can be found with one look-up.

use std::ops::Range;

use crate::value::heuristics::like_salesforce_id;

/// How near two ids are, from not at all to equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    #[default]
    Different,
    /// One is a bare number, and the other is that number with letters around it.
    SameNumber,
    /// One has a prefix or a suffix that the other lacks.
    Affixed,
    /// They differ in case, padding, zeros or punctuation.
    Respelt,
    Equal,
}

/// An id's letters and digits, in lower case. Reused from id to id.
#[derive(Clone, Default)]
pub struct Spelling {
    text: String,
    /// What a prefix or suffix would leave alone: from the first digit that is not zero to the last digit.
    /// With no digit, it is all of `text`.
    core: Range<usize>,
    /// For an id such as `CRM_ALFKI`, with no digit, where its last word starts.
    last_word: Option<usize>,
}

impl Spelling {
    pub fn of(id: &str) -> Self {
        let mut spelling = Self::default();
        spelling.set(id);
        spelling
    }

    #[inline]
    pub fn set(&mut self, id: &str) {
        let id = if like_salesforce_id(id) && id.len() == 18 { &id[..15] } else { id.strip_suffix(".0").unwrap_or(id) };
        self.text.clear();
        self.last_word = None;
        for c in id.chars() {
            match c {
                _ if c.is_ascii_alphanumeric() => self.text.push(c.to_ascii_lowercase()),
                '_' | '-' | ':' | '|' => self.last_word = Some(self.text.len()),
                _ if c.is_alphanumeric() => self.text.extend(c.to_lowercase()),
                _ => {}
            }
        }
        let bytes = self.text.as_bytes();
        self.core = match bytes.iter().rposition(u8::is_ascii_digit) {
            Some(last) => {
                self.last_word = None;
                bytes.iter().position(|byte| matches!(byte, b'1'..=b'9')).unwrap_or(last)..last + 1
            }
            None => 0..bytes.len(),
        };
    }

    /// The parts by which it is looked up. Two ids that are near have one of them in common.
    #[inline]
    pub fn cores(&self) -> impl Iterator<Item = &str> {
        let last_word = self.last_word.map(|start| &self.text[start..]);
        [&self.text[self.core.clone()]].into_iter().chain(last_word).filter(|core| !core.is_empty())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it has only digits.
    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// How near it is to an id with which it has a core in common, short of [`Closeness::Equal`].
    pub fn closeness(&self, other: &Self) -> Closeness {
        let ((head, core, tail), (other_head, other_core, other_tail)) = (self.parts(), other.parts());
        let either_ends = |a: &str, b: &str| a.ends_with(b) || b.ends_with(a);
        let is_affixed = match () {
            () if core != other_core => either_ends(core, other_core),
            () if head == other_head && tail == other_tail => return Closeness::Respelt,
            () if head == other_head => tail.starts_with(other_tail) || other_tail.starts_with(tail),
            () => tail == other_tail && either_ends(head, other_head),
        };
        match () {
            () if !is_affixed => Closeness::Different,
            () if self.is_number() || other.is_number() => Closeness::SameNumber,
            () => Closeness::Affixed,
        }
    }

    /// What stands before the core, without zeros; the core; and what stands after it.
    fn parts(&self) -> (&str, &str, &str) {
        (self.text[..self.core.start].trim_end_matches('0'), &self.text[self.core.clone()], &self.text[self.core.end..])
    }
}
