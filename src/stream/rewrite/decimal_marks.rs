//! What the spelling of numbers says about their decimal mark.

use crate::value::{Decimal, heuristics};

/// The character between a number's whole part and its fraction. The other one groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in `1,234.50`.
    Point,
    /// As in `1.234,50`.
    Comma,
}

impl DecimalMark {
    /// Both marks.
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    /// The mark itself.
    pub fn as_char(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    /// The number 1234.50, spelt with this mark.
    pub fn example(self) -> &'static str {
        match self {
            Self::Point => "1,234.50",
            Self::Comma => "1.234,50",
        }
    }

    /// The mark that groups thousands beside this one.
    pub fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    /// The number that `text` spells with this decimal mark. `scratch` is a buffer to reuse.
    pub fn read(self, text: &str, scratch: &mut String) -> Option<Decimal> {
        scratch.clear();
        heuristics::plain_number(text, self.as_char(), scratch).then(|| scratch.parse().ok())?
    }
}

/// Which decimal marks a number can be read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// It has neither mark, so both readings agree: `950`, `$5`.
    Neutral,
    /// Only one reading is possible: `3.5`, `1.014,50`.
    Proves(DecimalMark),
    /// It has this mark once, before three digits, and the readings differ by a factor of 1,000: `1.200`.
    Ambiguous(DecimalMark),
}

impl Spelling {
    /// `None` if `text` is no number in either reading. `scratch` is a buffer to reuse.
    pub fn of(text: &str, scratch: &mut String) -> Option<Self> {
        let reads = DecimalMark::BOTH.map(|mark| {
            scratch.clear();
            heuristics::plain_number(text, mark.as_char(), scratch)
        });
        let held = DecimalMark::BOTH.into_iter().find(|mark| text.contains(mark.as_char()));
        match (reads, held) {
            ([false, false], _) => None,
            (_, None) => Some(Self::Neutral),
            ([true, true], Some(mark)) => Some(Self::Ambiguous(mark)),
            ([true, false], _) => Some(Self::Proves(DecimalMark::Point)),
            ([false, true], _) => Some(Self::Proves(DecimalMark::Comma)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::*;
    use super::Spelling::*;
    use super::*;

    #[test]
    fn spellings() {
        for (texts, spelling) in [
            (&["950", "$5", "1 200"][..], Some(Neutral)),
            (&["3.5", "0.750", "1234.567", "1,234.50", "1,234,567"], Some(Proves(Point))),
            (&["2,5", "-0,125", "1.014,50 €", "1.234.567"], Some(Proves(Comma))),
            (&["1.200", "-12.000"], Some(Ambiguous(Point))),
            (&["1,200", "$1,200"], Some(Ambiguous(Comma))),
            (&["", "1.2.3", "n/a"], None),
        ] {
            texts.iter().for_each(|text| assert_eq!(Spelling::of(text, &mut String::new()), spelling, "{text}"));
        }
    }
}
