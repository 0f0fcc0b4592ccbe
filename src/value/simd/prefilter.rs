//! Passes ordinary cells sixteen at a time, so that only the unusual ones are really converted.
//!
//! The prefilter never fails a cell. It says either "this converts, and no warning applies" or "validate it".

use super::transpose::{Lanes, Transposed, every};
use crate::value::{Converter, DatePattern, FieldType};

/// What an ordinary cell of a field looks like.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Prefilter {
    /// Every cell must be validated.
    Never,
    /// A minus, digits and a point, with no leading zero.
    Number,
    /// `true` or `false`, in any case.
    Boolean,
    /// An address of the plainest kind.
    Email,
    /// A date with every digit in its place, in UTC, from the year 1000 on, and not on 29 February.
    Date(Vec<DateShape>),
}

/// The range of each byte of a date, and where the parts lie that need more than that.
#[derive(Clone, Debug)]
pub struct DateShape {
    pub(in crate::value) length: usize,
    /// The least byte in each place, and how far above it the greatest is.
    pub(in crate::value) least: [u8; 32],
    pub(in crate::value) spread: [u8; 32],
    pub(in crate::value) month: usize,
    pub(in crate::value) day: usize,
    pub(in crate::value) hour: Option<usize>,
}

impl Prefilter {
    /// The prefilter for a field that `converter` converts. Plain text has none, since it always converts.
    pub fn of(converter: &Converter) -> Option<Self> {
        let iso = |patterns: &[&str]| {
            Self::Date(patterns.iter().filter_map(|pattern| DatePattern::new(pattern).ok()?.shape()).collect())
        };
        Some(match (converter.kind(), converter.pattern()) {
            (FieldType::Text, _) => return None,
            (FieldType::Email, _) => Self::Email,
            (FieldType::Phone | FieldType::Url, _) => Self::Never,
            (FieldType::Number | FieldType::Percent | FieldType::Currency, _) => Self::Number,
            (FieldType::Boolean, _) => Self::Boolean,
            (_, Some(pattern)) => Self::Date(pattern.shape().into_iter().collect()),
            (FieldType::Date, None) => iso(&["yyyy-MM-dd"]),
            // A day alone is left to the validator in a datetime field, since the bulk API would refuse it there.
            (FieldType::Datetime, None) => iso(&["yyyy-MM-dd'T'HH:mm:ss'Z'", "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'"]),
        })
    }

    /// Whether each cell is certainly ordinary. An empty one is if it `may_be_empty`.
    pub fn passes(&self, cells: &Transposed, may_be_empty: bool) -> Lanes {
        let filled = match self {
            Self::Never => Lanes::ZERO,
            Self::Number => is_number(cells),
            Self::Boolean => spells(cells, b"true") | spells(cells, b"false"),
            Self::Email => is_email(cells),
            Self::Date(shapes) => shapes.iter().fold(Lanes::ZERO, |fits, shape| fits | shape.fits(cells)),
        };
        let empty = if may_be_empty { Lanes::MAX } else { Lanes::ZERO };
        cells.lengths().simd_eq(0).select(empty, filled & cells.is_whole())
    }
}

fn spells(cells: &Transposed, word: &[u8]) -> Lanes {
    let mut spelled = cells.lengths().simd_eq(word.len() as u8);
    for (place, &letter) in word.iter().enumerate() {
        spelled &= (cells.at(place) | 0x20).simd_eq(letter);
    }
    spelled
}

fn is_number(cells: &Transposed) -> Lanes {
    /// More digits than this might be too many.
    const LONGEST: u8 = 16;
    let (digits, full_stop) = (Range::new(b'0', b'9'), every(b'.'));
    let signed = cells.at(0).simd_eq(b'-');
    let (first, second) = (signed.select(cells.at(1), cells.at(0)), signed.select(cells.at(2), cells.at(1)));
    // A yes is -1, so adding it takes the sign off the length.
    let zero_padded = first.simd_eq(b'0') & digits.holds(second) & (cells.lengths() + signed).simd_gt(1);

    let (mut ordinary, mut sign, mut has_digit, mut has_point) = (!zero_padded, signed, Lanes::ZERO, Lanes::ZERO);
    for (bytes, ended) in cells.places() {
        let (digit, point) = (digits.holds(bytes) & !ended, bytes.simd_eq(full_stop));
        ordinary &= ended | sign | digit | point & !has_point;
        (sign, has_digit, has_point) = (Lanes::ZERO, has_digit | digit, has_point | point);
    }
    ordinary & has_digit & cells.lengths().simd_le(LONGEST)
}

/// One `@`, a dot somewhere after it, and neither mark at an end or beside another.
fn is_email(cells: &Transposed) -> Lanes {
    let (letters, others) = (Range::new(b'?', b'z'), Range::new(b'*', b'9'));
    let (comma, at_sign, full_stop) = (every(b','), every(b'@'), every(b'.'));
    let (mut ordinary, mut after_mark, mut has_at, mut has_domain) = (Lanes::MAX, Lanes::MAX, Lanes::ZERO, Lanes::ZERO);
    for (bytes, ended) in cells.places() {
        let plain = letters.holds(bytes) | others.holds(bytes) & !bytes.simd_eq(comma);
        let (at, dot) = (bytes.simd_eq(at_sign), bytes.simd_eq(full_stop));
        ordinary &= ended | plain & !(after_mark & (at | dot) | at & has_at);
        after_mark = ended.select(after_mark, at | dot);
        (has_at, has_domain) = (has_at | at, has_domain | has_at & dot & !ended);
    }
    ordinary & has_domain & !after_mark
}

impl DateShape {
    fn fits(&self, cells: &Transposed) -> Lanes {
        const DAYS: Lanes = Lanes::from_array([0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0, 0, 0]);
        let mut fits = cells.lengths().simd_eq(self.length as u8);
        if fits.none() {
            return fits;
        }
        for (place, (&least, &spread)) in self.least.iter().zip(&self.spread).enumerate().take(self.length) {
            fits &= Range { least: Lanes::splat(least), spread: Lanes::splat(spread) }.holds(cells.at(place));
        }
        let pair = |place: usize| (cells.at(place) & 0xf) * 10 + (cells.at(place + 1) & 0xf);
        fits &= (pair(self.day) - 1).simd_lt(DAYS.shuffle_zeroing(pair(self.month)));
        self.hour.map_or(fits, |place| fits & pair(place).simd_lt(24))
    }
}

/// Some bytes in a row.
struct Range {
    least: Lanes,
    spread: Lanes,
}

impl Range {
    #[inline(always)]
    fn new(least: u8, greatest: u8) -> Self {
        Self { least: every(least), spread: every(greatest - least) }
    }

    #[inline(always)]
    fn holds(&self, bytes: Lanes) -> Lanes {
        (bytes - self.least).simd_le(self.spread)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::value::{Fit, Value, heuristics};

    const ORDINARY: [(FieldType, Option<&str>, &str); 11] = [
        (FieldType::Number, None, "-10.50"),
        (FieldType::Number, None, "0.5"),
        (FieldType::Number, None, "1234567890123456"),
        (FieldType::Boolean, None, "TRUE"),
        (FieldType::Boolean, None, "false"),
        (FieldType::Email, None, "a.b+c@d.co"),
        (FieldType::Email, None, "Long_name-1@mail.an-example.org"),
        (FieldType::Date, Some("dd/MM/yy"), "28/02/26"),
        (FieldType::Date, None, "1026-11-30"),
        (FieldType::Datetime, None, "2026-12-31T23:59:59.999Z"),
        (FieldType::Datetime, Some("yyyy-MM-dd HHmmZ"), "2026-01-05 2000+0000"),
    ];

    /// Puts `cell` in every lane but one, which has a longer cell, and gives the answer that they must agree on.
    fn ask(cell: &str, after: u8, quoted: bool, question: impl Fn(&Transposed) -> Lanes) -> bool {
        let text = if quoted { format!("\"{cell}\"") } else { cell.to_owned() };
        let (mut row, mut starts) = (vec![b'1'; 32], vec![0, 32]);
        for _ in 1..Transposed::CELLS {
            starts.extend([row.len(), row.len() + text.len() + 1].map(|start| start as u32));
            row.extend(text.bytes().chain([after; Transposed::REACH]));
        }
        let mut cells = Transposed::default();
        cells.fill(&row, &starts, 2, true);
        match question(&cells).to_bitmask() >> 1 {
            0 => false,
            0x7fff => true,
            mixed => panic!("{mixed:b}"),
        }
    }

    fn passes(converter: &Converter, cell: &str, after: u8, quoted: bool) -> bool {
        ask(cell, after, quoted, |cells| Prefilter::of(converter).unwrap().passes(cells, false))
    }

    #[test]
    fn ordinary_cells_pass() {
        for (kind, format, cell) in ORDINARY {
            let converter = Converter::new(kind, format, false).unwrap();
            assert!(passes(&converter, cell, b'0', false) && passes(&converter, cell, b'0', true), "{cell}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_validator_finds_nothing_in_a_cell_that_passes(
            (kind, format, cell) in select(ORDINARY.to_vec()),
            edits in prop::collection::vec((0..32_usize, 0..2_usize, select(vec!["", "0", "1", "2", "3", "4", "6", "9", ".", "-", "+", "@", " ", ",", "e", "\u{5}", "é"])), 1..3),
            after in select(b"0.@,e+".to_vec()),
            quoted: bool,
        ) {
            let mut chars: Vec<char> = cell.chars().collect();
            for (at, replaced, with) in edits {
                let at = at % chars.len();
                chars.splice(at..at + replaced, with.chars());
            }
            let (cell, converter) = (String::from_iter(chars), Converter::new(kind, format, false).unwrap());
            if passes(&converter, &cell, after, quoted) {
                let (value, fit) = converter.convert(&cell).unwrap();
                prop_assert!(fit == Fit::Exact && !heuristics::like_exponent_id(&cell));
                match value {
                    Value::Number(_) => prop_assert!(!heuristics::zero_padded(&cell)),
                    Value::Date(at) | Value::Datetime(at) => prop_assert!(at.year() >= 1000),
                    _ => prop_assert!(kind != FieldType::Email || heuristics::like_email(&cell)),
                }
            }
        }
    }
}
