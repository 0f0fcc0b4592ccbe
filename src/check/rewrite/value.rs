//! Rewrites one value. The result never depends on another row, and a value that a rewrite does not recognise is left
//! exactly as it is.

use hashbrown::HashMap;

use crate::check::PlannedField;
use crate::read::problem_file;
use crate::stream::rewrite::{DecimalMark, HourPlace};
use crate::stream::{Action, Rewrite};
use crate::value::{ConvertError, Converter, DateError, DatePattern, Decimal, FieldType, Instant, Value, heuristics};

/// A rewrite of one column's values, ready to run.
pub enum ValueRewrite {
    Trim,
    JoinLines,
    Flags,
    WholeIds,
    StripControls,
    StripGuards,
    Replace(HashMap<String, String>),
    Number { mark: DecimalMark, only_failing: bool },
    Midnight(Dates, HourPlace),
    DatePattern(Dates, DatePattern),
}

/// Reads and writes dates in a field's own pattern.
pub struct Dates {
    reader: Converter,
    writer: DatePattern,
}

impl ValueRewrite {
    /// `None` for a rewrite that does not change this field's values.
    pub fn new(rewrite: &Rewrite, field: &PlannedField) -> Option<Self> {
        Some(match rewrite.action {
            Action::Trim => Self::Trim,
            Action::JoinLines => Self::JoinLines,
            Action::Flags => Self::Flags,
            Action::WholeIds => Self::WholeIds,
            Action::StripControls => Self::StripControls,
            Action::StripGuards => Self::StripGuards,
            Action::Blank | Action::Map => {
                let pairs = rewrite.values.as_ref()?.replacements().into_iter();
                Self::Replace(pairs.map(|(from, to)| (from.to_owned(), to.to_owned())).collect())
            }
            Action::Midnight => {
                let dates = Dates::of(field)?;
                let hour = HourPlace::of(&dates.writer)?;
                Self::Midnight(dates, hour)
            }
            Action::DatePattern => Self::DatePattern(Dates::of(field)?, DatePattern::new(rewrite.from.as_ref()?).ok()?),
            action => Self::Number { mark: action.decimal_mark()?, only_failing: rewrite.only.is_some() },
        })
    }

    /// Writes the rewritten `value` to `out`, which is empty. After `None`, `out` holds nothing of use.
    pub fn apply(&self, value: &str, out: &mut String) -> Option<()> {
        match self {
            Self::Trim => out.push_str(value.trim()),
            Self::JoinLines => {
                let lines = value.split(['\r', '\n']).filter(|line| !line.is_empty());
                out.extend(lines.enumerate().flat_map(|(place, line)| [if place == 0 { "" } else { " " }, line]));
            }
            Self::Flags => out.push_str(if heuristics::flag(value)? { "true" } else { "false" }),
            Self::StripGuards => out.push_str(problem_file::unguard(value)),
            Self::Replace(replacements) => out.push_str(replacements.get(value)?),
            Self::WholeIds => {
                let (id, zeros) = value.split_once('.').filter(|(id, zeros)| !id.is_empty() && !zeros.is_empty())?;
                (id.bytes().all(|byte| byte.is_ascii_digit()) && zeros.bytes().all(|byte| byte == b'0'))
                    .then_some(())?;
                out.push_str(id);
            }
            Self::StripControls => out.extend(value.chars().filter_map(|c| match c {
                '\t' | '\r' | '\n' => Some(c),
                // A vertical tab or a form feed parts two words.
                _ if c < ' ' => c.is_whitespace().then_some(' '),
                _ => Some(c),
            })),
            Self::Number { only_failing: true, .. } if value.parse::<Decimal>().is_ok() => return None,
            Self::Number { mark, .. } => {
                heuristics::plain_number(value, mark.as_char(), out).then_some(())?;
                // 1,234 gives 1.234, which this would read as a thousand if the fixed file came back. 1.2340 is safe.
                if *mark == DecimalMark::Comma && out.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) {
                    out.push('0');
                }
            }
            Self::Midnight(dates, hour) => dates.write(dates.next_midnight(value, hour)?, out)?,
            Self::DatePattern(dates, _) if dates.fits(value) => return None,
            // `yyyy` reads 26 as the year 26, which nobody means.
            Self::DatePattern(dates, from) => {
                dates.write(from.parse(value).ok().filter(|at| at.year() >= 1000)?, out)?
            }
        }
        Some(())
    }
}

impl Dates {
    fn of(field: &PlannedField) -> Option<Self> {
        let reader = Converter::new(FieldType::Datetime, field.format.as_deref(), false).ok()?;
        let writer = DatePattern::new(field.format.as_deref().unwrap_or(field.kind.iso_pattern())).ok()?;
        field.kind.is_temporal().then_some(Self { reader, writer })
    }

    fn fits(&self, value: &str) -> bool {
        self.reader.check(value).is_ok() && (self.reader.pattern().is_some() || value.ends_with('Z'))
    }

    /// Fails if the pattern would lose part of `instant`: its day, its time, a fraction or a century.
    fn write(&self, instant: Instant, out: &mut String) -> Option<()> {
        self.writer.format(instant, out).ok().filter(|()| self.writer.parse(out) == Ok(instant))
    }

    /// The instant that `value` means, if all that is wrong with it is the hour 24.
    fn next_midnight(&self, value: &str, hour: &HourPlace) -> Option<Instant> {
        const DAY_MICROS: i64 = 86_400_000_000;
        if self.reader.check(value) != Err(ConvertError::Date(DateError::Hour24)) {
            return None;
        }
        match self.reader.convert(&hour.with_hour_zero(value)?) {
            Ok((Value::Datetime(day_start), _)) => day_start.add_micros(DAY_MICROS),
            _ => None,
        }
    }
}
