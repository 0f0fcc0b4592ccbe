//! Applies the stream's rewrites to values. A value that a rewrite does not recognise is left exactly as it is.

use super::PlannedField;
use super::file_plan::FilePlan;
use crate::read::{Cells, Grid, Record, Splice, SpliceBuffer, problem_file};
use crate::stream::{Action, Rewrite};
use crate::value::{ConvertError, Converter, DateError, DatePattern, FieldType, Instant, Value, heuristics};

/// A rewrite of one column's values, ready to run.
pub enum ValueRewrite {
    Trim,
    JoinLines,
    Flags,
    /// With this decimal mark.
    Number(char),
    Midnight(Dates),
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
        let dates = || {
            let iso = field.kind.iso_pattern();
            let reader = Converter::new(FieldType::Datetime, field.format.as_deref(), false).ok()?;
            let writer = DatePattern::new(field.format.as_deref().unwrap_or(iso)).ok()?;
            field.kind.is_temporal().then_some(Dates { reader, writer })
        };
        Some(match rewrite.action {
            Action::Trim => Self::Trim,
            Action::JoinLines => Self::JoinLines,
            Action::Flags => Self::Flags,
            Action::DecimalPoint => Self::Number('.'),
            Action::DecimalComma => Self::Number(','),
            Action::Midnight => Self::Midnight(dates()?),
            Action::DatePattern => Self::DatePattern(dates()?, DatePattern::new(rewrite.from.as_ref()?).ok()?),
            _ => return None,
        })
    }

    /// Appends the rewritten `value` to `out`, or appends nothing and gives `None`.
    pub fn apply(&self, value: &str, out: &mut String) -> Option<()> {
        match self {
            Self::Trim => out.push_str(value.trim()),
            Self::JoinLines => {
                let lines = value.split(['\r', '\n']).filter(|line| !line.is_empty());
                out.extend(lines.enumerate().flat_map(|(place, line)| [if place == 0 { "" } else { " " }, line]));
            }
            Self::Flags => out.push_str(if heuristics::flag(value)? { "true" } else { "false" }),
            Self::Number(decimal) => {
                let start = out.len();
                heuristics::plain_number(value, *decimal, out).then_some(())?;
                // 1,234 gives 1.234, which this would read as a thousand if the fixed file came back. 1.2340 is safe.
                if *decimal == ',' && out[start..].split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) {
                    out.push('0');
                }
            }
            Self::Midnight(dates) => dates.writer.format(dates.next_midnight(value)?, out).ok()?,
            Self::DatePattern(dates, from) => {
                let own =
                    dates.reader.check(value).is_ok() && (dates.reader.pattern().is_some() || value.ends_with('Z'));
                let instant = from.parse(value).ok().filter(|_| !own)?;
                // The field's pattern may have no room for a time, a fraction or a century. Nothing may be lost.
                let start = out.len();
                dates.writer.format(instant, out).ok()?;
                if dates.writer.parse(&out[start..]) != Ok(instant) {
                    out.truncate(start);
                    return None;
                }
            }
        }
        Some(())
    }
}

impl Dates {
    /// The instant that `value` means, if all that is wrong with it is the hour 24.
    fn next_midnight(&self, value: &str) -> Option<Instant> {
        const DAY_MICROS: i64 = 86_400_000_000;
        if self.reader.check(value) != Err(ConvertError::Date(DateError::Hour24)) {
            return None;
        }
        let hours =
            value.char_indices().filter(|&(at, _)| value[at..].starts_with("2400") || value[at..].starts_with("24:00"));
        hours.map(|(at, _)| format!("{}00{}", &value[..at], &value[at + 2..])).find_map(|start_of_day| {
            match self.reader.convert(&start_of_day) {
                Ok((Value::Datetime(instant), _)) => instant.add_micros(DAY_MICROS),
                _ => None,
            }
        })
    }
}

/// Gives the cells of records as they are to be judged.
#[derive(Default)]
pub struct Rewriter {
    room: SpliceBuffer,
    value: String,
    next: String,
}

impl Rewriter {
    #[inline]
    pub fn cells<'a>(&'a mut self, file: &FilePlan, record: &Record<'a>) -> Cells<'a> {
        // The values of a malformed row may stand under the wrong headers.
        let sound = record.broken.is_none() && record.cells.count() == file.width;
        self.rewrite(file, if sound { &file.rewrites } else { &[] }, record.cells.grid()).row(0)
    }

    /// For records that are well formed.
    #[inline]
    pub fn grid<'a>(&'a mut self, file: &FilePlan, grid: Grid<'a>) -> Grid<'a> {
        self.rewrite(file, &file.rewrites, grid)
    }

    #[inline]
    fn rewrite<'a>(&'a mut self, file: &FilePlan, rewrites: &[(usize, ValueRewrite)], grid: Grid<'a>) -> Grid<'a> {
        if rewrites.is_empty() && !file.is_problem_file {
            grid
        } else {
            self.splice(file.is_problem_file, rewrites, grid)
        }
    }

    fn splice<'a>(&'a mut self, guarded: bool, rewrites: &[(usize, ValueRewrite)], grid: Grid<'a>) -> Grid<'a> {
        let mut rewritten = Splice::new(grid, &mut self.room);
        for row in 0..grid.rows {
            let mut rewrites = rewrites.iter().peekable();
            for place in 0..grid.width {
                if !guarded && rewrites.peek().is_none_or(|(at, _)| *at != place) {
                    continue;
                }
                let cell = grid.get(row, place);
                self.value.clear();
                self.value.push_str(if guarded { problem_file::unguard(cell) } else { cell });
                while let Some((_, rewrite)) = rewrites.next_if(|(at, _)| *at == place) {
                    self.next.clear();
                    if rewrite.apply(&self.value, &mut self.next).is_some() {
                        std::mem::swap(&mut self.value, &mut self.next);
                    }
                }
                if self.value != cell {
                    rewritten.set(row, place, &self.value);
                }
            }
        }
        rewritten.finish()
    }
}
