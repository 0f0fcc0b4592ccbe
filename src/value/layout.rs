//! The fast path for dates: where a pattern is all numbers, a zero-padded value has every byte in a known place.

use super::cursor::Cursor;
use super::instant::{Civil, full_year};
use super::pattern::{Item, Part};
use super::pattern_read::zone;
use super::simd::prefilter::DateShape;
use super::simd::transpose::Transposed;

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// Eight bytes of the layout, checked at once.
#[derive(Clone, Copy, Debug)]
struct Word {
    at: usize,
    /// Each literal byte, and `0` where a digit belongs. XOR with it leaves 0 for a literal and 0 to 9 for a digit.
    template: u64,
    /// What carries a byte that is larger than that into its high bit.
    headroom: u64,
}

/// Where each part of a date starts in a zero-padded value.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    length: usize,
    words: Vec<Word>,
    century: Option<u8>,
    year: Option<u8>,
    month: Option<u8>,
    day: Option<u8>,
    hour: Option<u8>,
    minute: Option<u8>,
    second: Option<u8>,
    millis: Option<u8>,
    /// A zone that ends the pattern, with its width. Its length varies, so it lies past `length`.
    zone: Option<(Part, usize)>,
}

impl Layout {
    /// The layout of a pattern's zero-padded values, if it has one of at least eight bytes.
    pub fn new(mut items: &[Item]) -> Option<Self> {
        let mut layout = Self::default();
        if let [before @ .., Item::Field { part: part @ (Part::Zone | Part::IsoZone), width, .. }] = items {
            (items, layout.zone) = (before, Some((*part, *width)));
        }
        let (mut template, mut headroom) = (Vec::new(), Vec::new());
        for &item in items {
            match item {
                // The general reader would take such a literal as part of the number before it.
                Item::Literal('0'..='9') => return None,
                Item::Literal(c) => {
                    template.extend(c.encode_utf8(&mut [0; 4]).bytes());
                    headroom.resize(template.len(), 0x7f);
                }
                Item::Field { part, width, packed } => {
                    let digits = layout.place(part, width, u8::try_from(template.len() + 2).ok()? - 2)?;
                    if packed && digits != width {
                        return None;
                    }
                    template.resize(template.len() + digits, b'0');
                    headroom.resize(template.len(), 0x7f - 9);
                }
            }
        }
        layout.length = template.len();
        // The last word overlaps the one before it, so that none reads past the end.
        let last = layout.length.checked_sub(8)?;
        for at in (0..last).step_by(8).chain([last]) {
            layout.words.push(Word { at, template: word(&template, at)?, headroom: word(&headroom, at)? });
        }
        Some(layout)
    }

    /// Notes that `part` starts `at` a byte, and says how many digits it takes.
    fn place(&mut self, part: Part, width: usize, at: u8) -> Option<usize> {
        let (place, at, digits) = match part {
            Part::Year if width == 2 => (&mut self.year, at, 2),
            Part::Year => {
                self.century = Some(at);
                (&mut self.year, at + 2, 4)
            }
            Part::Month => (&mut self.month, at, 2),
            Part::Day => (&mut self.day, at, 2),
            Part::Hour => (&mut self.hour, at, 2),
            Part::Minute => (&mut self.minute, at, 2),
            Part::Second => (&mut self.second, at, 2),
            Part::Millis => (&mut self.millis, at, 3),
            _ => return None,
        };
        place.replace(at).is_none().then_some(digits)
    }

    /// The shape of its values in UTC, if it has a day and a month and is short enough for the prefilter.
    pub fn shape(&self) -> Option<DateShape> {
        let zone = self.zone.map_or("", |(part, _)| if part == Part::IsoZone { "Z" } else { "+0000" });
        let length = Some(self.length + zone.len()).filter(|&length| length <= Transposed::LONGEST.into())?;
        let (mut least, mut spread) = ([0; 32], [u8::MAX; 32]);
        for word in &self.words {
            least[word.at..][..8].copy_from_slice(&word.template.to_le_bytes());
            spread[word.at..][..8].copy_from_slice(&(!HIGH_BITS - word.headroom).to_le_bytes());
        }
        least[self.length..length].copy_from_slice(zone.as_bytes());
        spread[self.length..length].fill(0);
        // The range of the first digit of each part.
        for (part, lowest, highest) in
            [(self.century, 1, 9), (self.month, 0, 1), (self.minute, 0, 5), (self.second, 0, 5)]
        {
            if let Some(at) = part.map(usize::from) {
                (least[at], spread[at]) = (b'0' + lowest, highest - lowest);
            }
        }
        Some(DateShape {
            length,
            least,
            spread,
            month: self.month?.into(),
            day: self.day?.into(),
            hour: self.hour.map(usize::from),
        })
    }

    /// The unchecked parts of `text`, or `None` if it is laid out otherwise and needs the general reader.
    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Option<Civil> {
        let (text, rest) = text.split_at_checked(self.length)?;
        let mut rest = Cursor(rest);
        let offset = self.zone.map_or(Some(0), |(part, width)| zone(&mut rest, part, width))?;
        if !rest.0.is_empty() {
            return None;
        }
        let mut wrong = 0;
        for expected in &self.words {
            let difference = word(text, expected.at)? ^ expected.template;
            wrong |= difference | ((difference & !HIGH_BITS) + expected.headroom);
        }
        if wrong & HIGH_BITS != 0 {
            return None;
        }
        let year = match (pair(text, self.century), pair(text, self.year)) {
            (Some(century), Some(year)) => century * 100 + year,
            (None, Some(year)) => full_year(year),
            (_, None) => Civil::EPOCH.year,
        };
        let millis = self.millis.and_then(|at| Some(pair(text, Some(at))? * 10 + pair(text, Some(at + 1))? % 10));
        Some(Civil {
            year,
            month: pair(text, self.month).unwrap_or(1),
            day: pair(text, self.day).unwrap_or(1),
            hour: pair(text, self.hour).unwrap_or(0),
            minute: pair(text, self.minute).unwrap_or(0),
            second: pair(text, self.second).unwrap_or(0),
            micros: millis.unwrap_or(0) * 1000,
            offset,
        })
    }
}

/// The two digits `at` a place, if the layout has that part.
#[inline(always)]
fn pair(text: &[u8], at: Option<u8>) -> Option<u32> {
    let [tens, units] = *text.get(usize::from(at?)..)?.first_chunk()?;
    Some(u32::from(tens & 0xf) * 10 + u32::from(units & 0xf))
}

#[inline(always)]
fn word(bytes: &[u8], at: usize) -> Option<u64> {
    bytes.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
}
