//! The proper look at each part of a row: its cells, its formulas and its key. Every fault of a row is found here.

use bumpalo::Bump;

use super::file_plan::FilePlan;
use super::{Blank, Fault, Plan, PlannedField, Verdict, Visit, Why};
use crate::formula;
use crate::read::{Cells, Mark, QuoteFault, Record};
use crate::stream::Action;
use crate::value::{ConvertError, DateError, FieldType, Fit, Value, heuristics};
use crate::words::{number, quoted};
use crate::{Error, Result};

/// What is known so far of the row being judged.
pub(super) struct RowState<'a, 'f> {
    pub plan: &'a Plan,
    pub arena: &'a Bump,
    found: &'f mut dyn FnMut(Fault),
    pub verdict: Verdict,
    key_failed: bool,
    key_joined_null: bool,
}

impl<'a, 'f> RowState<'a, 'f> {
    #[inline]
    pub fn new(plan: &'a Plan, arena: &'a Bump, found: &'f mut dyn FnMut(Fault), verdict: Verdict) -> Self {
        Self { plan, arena, found, verdict, key_failed: false, key_joined_null: false }
    }

    #[inline]
    fn warn(&mut self, field: usize, value: &str, why: Why) {
        (self.found)(Fault { field: Some(field), value, why });
    }

    #[inline]
    fn fail(&mut self, field: usize, value: &str, why: Why) {
        self.warn(field, value, why);
        self.verdict = self.verdict.max(Verdict::Failed);
        self.key_failed |= self.plan.key == Some(field);
    }

    pub fn marks(&mut self, file: &FilePlan, record: &Record, cells: Cells) {
        for &(place, mark) in record.marks {
            let (field, value) = (file.columns.get(place).copied(), cells.get(place));
            let stands = match mark {
                Mark::Undecoded => true,
                Mark::LineBreak => field.is_some() && value.contains(['\r', '\n']),
                // A value that is written anew is quoted properly.
                Mark::StrayQuote => value == record.cells.get(place) && !self.plan.rewrites_with(Action::Commas),
            };
            if stands {
                (self.found)(Fault { field, value, why: Why::Marked(mark) });
            }
        }
    }

    pub fn malformed(&mut self, file: &FilePlan, record: &Record) {
        let mut whole_row = |why| (self.found)(Fault { field: None, value: "", why });
        let Some(quote) = record.broken else {
            let (found, expected) = (record.cells.count(), file.width);
            return whole_row(match found {
                _ if found == expected => Why::Unmended,
                1 if record.raw.trim_ascii().is_empty() => Why::OnlySpaces,
                _ => Why::FieldCount { found, expected },
            });
        };
        if quote.fault == QuoteFault::RunsOn {
            whole_row(Why::RunsOn);
        }
        (self.found)(Fault {
            field: file.columns.get(quote.cell).copied(),
            value: record.cells.get(quote.cell),
            why: Why::Quote(quote),
        });
    }

    #[inline(never)]
    pub fn cell(&mut self, column: usize, cell: &'a str, values: &mut [Value<'a>]) {
        let field = &self.plan.fields[column];
        if cell.is_empty() {
            return self.null(column, field);
        }
        if field.is_id && heuristics::like_exponent_id(cell) {
            self.warn(column, cell, Why::ExponentId);
        }
        let converted = match field.kind {
            FieldType::Text => Ok(Value::Text(cell)),
            FieldType::Email | FieldType::Phone | FieldType::Url => Ok(self.contact(column, field.kind, cell)),
            FieldType::Date | FieldType::Datetime => self.date(column, field, cell),
            _ if field.slot.is_some() => field.converter.convert(cell).map(|(value, _)| value),
            _ => field.converter.check(cell).map(|_| Value::Null),
        };
        match converted {
            Ok(value) => {
                if field.kind.is_numeric() && heuristics::zero_padded(cell) {
                    self.warn(column, cell, Why::LostZeros);
                }
                if let Some(slot) = field.slot {
                    values[slot] = value;
                }
            }
            Err(error) => {
                self.fail(column, cell, Why::Unconverted(error));
                self.null(column, field);
            }
        }
    }

    #[inline]
    fn null(&mut self, index: usize, field: &PlannedField) {
        if let Some(evidence) = field.required {
            self.warn(index, "", Why::NullRequired(evidence));
            self.verdict = Verdict::Null;
        } else if field.kind.is_contact() && self.plan.key != Some(index) {
            self.warn(index, "", Why::OddContact(field.kind));
        }
    }

    #[inline]
    fn contact(&mut self, column: usize, kind: FieldType, cell: &'a str) -> Value<'a> {
        let padded = heuristics::padded(cell);
        let bare = if padded { cell.trim() } else { cell };
        let sound = match kind {
            FieldType::Email => heuristics::like_email(bare),
            FieldType::Phone => heuristics::like_phone(bare),
            _ => heuristics::like_url(bare),
        };
        if !sound {
            self.warn(column, cell, Why::OddContact(kind));
        } else if padded && self.plan.key != Some(column) {
            self.warn(column, cell, Why::Padded);
        }
        Value::Text(cell)
    }

    #[inline(always)]
    fn date(&mut self, column: usize, field: &PlannedField, cell: &'a str) -> Result<Value<'a>, ConvertError> {
        /// Midnight on 1 January 1000.
        const FIRST_LIKELY_MICROS: i64 = -30_610_224_000_000_000;
        let (value, fit) = field.converter.convert(cell)?;
        if field.utc_only && !cell.ends_with('Z') {
            return Err(DateError::Mismatch.into());
        }
        if fit == Fit::OffPattern {
            self.warn(column, cell, Why::OffPattern(value));
        }
        if matches!(value, Value::Date(at) | Value::Datetime(at) if at.micros() < FIRST_LIKELY_MICROS) {
            self.warn(column, cell, Why::OddYear(value));
        }
        Ok(value)
    }

    #[inline]
    pub fn formula(&mut self, index: usize, visit: Visit, values: &mut [Value<'a>]) -> Result<()> {
        let (plan, arena) = (self.plan, self.arena);
        let field = &plan.fields[index];
        let (Some(program), Some(slot)) = (&field.program, field.slot) else { return Ok(()) };
        let input = |&read: &usize| plan.fields[read].slot.map_or(Value::Null, |slot| values[slot]);
        let inputs = arena.alloc_slice_fill_iter(program.reads().iter().map(input));
        let filename = &plan.files[visit.file].name;

        match program.eval(&formula::RowInputs { inputs, filename, number: visit.index.into(), arena }) {
            Ok(result) => {
                self.key_joined_null |= result.joined_null && field.feeds_key;
                match field.converter.coerce(result.value, arena) {
                    Ok((value, fit)) => {
                        if fit == Fit::OffPattern {
                            self.warn(index, result.value.to_text(arena), Why::OffPattern(value));
                        }
                        values[slot] = value;
                    }
                    Err(error) => self.fail(index, result.value.to_text(arena), Why::Misfit(error)),
                }
            }
            Err(failure) if failure.is_limit() => {
                let (name, row) = (quoted(&field.name), number(visit.record.at.row));
                return Err(Error::in_field(
                    &field.name,
                    format!("Rowcall cannot work out {name} for row {row} of {filename}. {failure}"),
                ));
            }
            Err(failure) => {
                self.fail(index, inputs.first().map_or("", |input| input.to_text(arena)), Why::Formula(&failure))
            }
        }
        if values[slot].is_null() && field.required.is_some() {
            self.null(index, field);
        }
        Ok(())
    }

    #[inline]
    pub fn key(&mut self, key: usize, values: &[Value<'a>]) -> Option<Value<'a>> {
        let field = &self.plan.fields[key];
        let value = values[field.slot?];
        let text = if let Value::Text(text) = value { text } else { "" };
        let padded = heuristics::padded(text);
        let blank = match value {
            Value::Null if self.key_failed => Some(Blank::Failed),
            Value::Null if field.program.is_some() => Some(Blank::Result),
            Value::Null => Some(Blank::Empty),
            _ => (padded && text.trim().is_empty()).then_some(Blank::Spaces),
        };
        if let Some(blank) = blank {
            self.warn(key, text, Why::NullKey(blank));
            self.verdict = if self.plan.enforces_key() { Verdict::Null } else { self.verdict };
            return None;
        }
        if padded {
            self.warn(key, text, Why::Padded);
        }
        if heuristics::like_placeholder(if padded { text.trim() } else { text }) {
            self.warn(key, text, Why::PlaceholderKey);
        }
        if self.key_joined_null {
            self.warn(key, value.to_text(self.arena), Why::PartialKey);
        }
        Some(value)
    }
}
