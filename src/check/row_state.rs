//! Validates each part of a row: its cells, its formulas and its key. Every finding of a single row is made here.

use bumpalo::Bump;

use super::file_plan::FilePlan;
use super::{Plan, PlannedField, Verdict, Visit};
use crate::evidence::Evidence;
use crate::formula;
use crate::read::{Cells, FileFormat, Mark, Record};
use crate::rules::keys::{KeyArgs, NullReason};
use crate::rules::records;
use crate::rules::text::{self, EncodingFault, LineBreaks, TextArgs};
use crate::rules::values::{Contact, FormulaFault, Unconverted, ValueArgs};
use crate::rules::{Args, Diagnostic, RootCause};
use crate::stream::Action;
use crate::value::{ConvertError, DateError, FieldType, Fit, Value, heuristics};
use crate::words::{number, quoted};
use crate::{Error, Result};

/// What is known so far of the row being validated.
pub(super) struct RowState<'a, 'f> {
    pub plan: &'a Plan,
    pub arena: &'a Bump,
    pub found: &'f mut dyn FnMut(Diagnostic),
    pub verdict: Verdict,
    key_failed: bool,
    key_joined_null: bool,
}

impl<'a, 'f> RowState<'a, 'f> {
    #[inline]
    pub fn new(plan: &'a Plan, arena: &'a Bump, found: &'f mut dyn FnMut(Diagnostic), verdict: Verdict) -> Self {
        Self { plan, arena, found, verdict, key_failed: false, key_joined_null: false }
    }

    #[inline]
    fn warn<'d>(&mut self, field: usize, value: &'d str, args: impl Into<Args<'d>>) {
        (self.found)(Diagnostic::new(args).in_cell(field, value));
    }

    /// Reports a finding that leaves its field null.
    #[inline]
    fn fail(&mut self, finding: Diagnostic) {
        self.verdict = self.verdict.max(Verdict::Failed);
        self.key_failed |= self.plan.key == finding.field;
        (self.found)(finding);
    }

    /// Reports what the reader noticed of single cells.
    pub fn marks(&mut self, file: &FilePlan, record: &Record, cells: Cells) {
        for &(place, mark) in record.marks {
            let (field, value) = (file.columns.get(place).copied(), cells.get(place));
            let finding = match mark {
                Mark::Undecoded => {
                    Diagnostic::new(TextArgs::NotUtf8 { fault: EncodingFault::UndecodedValue { value } })
                        .with_evidence(text::utf8_evidence(self.plan.stream.connector.rules()))
                }
                // A line break splits no record of a typed file.
                Mark::LineBreak if self.plan.format != FileFormat::Csv => continue,
                Mark::LineBreak if field.is_some() && memchr::memchr2(b'\r', b'\n', value.as_bytes()).is_some() => {
                    Diagnostic::new(TextArgs::MultilineValue { breaks: LineBreaks::InValue { value } })
                }
                // A value that is written anew is quoted properly.
                Mark::StrayQuote if value == record.cells.get(place) && !self.plan.rewrites_with(Action::Commas) => {
                    Diagnostic::new(ValueArgs::StrayQuote { value })
                }
                Mark::LineBreak | Mark::StrayQuote => continue,
            };
            (self.found)(finding.in_cell(field, value));
        }
    }

    /// Reports the control characters and garbled text in a well-formed record.
    pub fn odd_characters(&mut self, file: &FilePlan, record: &Record, cells: Cells) {
        if text::has_odd_characters(record.raw, file.delimiter) {
            for (cell, &column) in cells.iter().zip(&file.columns) {
                text::odd_characters(cell).for_each(|args| self.warn(column, cell, args));
            }
        }
    }

    pub fn malformed(&mut self, file: &FilePlan, record: &Record) {
        records::diagnose(record, &file.columns, file.shape, self.found);
    }

    #[inline(never)]
    pub fn cell(&mut self, column: usize, cell: &'a str, values: &mut [Value<'a>]) {
        let field = &self.plan.fields[column];
        if cell.is_empty() {
            return self.null(column, field);
        }
        let warning = match field.kind.is_text() {
            true => text::cell_warning(cell, field.text),
            false => (field.text.is_id && heuristics::like_exponent_id(cell))
                .then(|| KeyArgs::ExponentId { value: cell }.into()),
        };
        let is_explained = warning.is_some();
        if let Some(args) = warning {
            self.warn(column, cell, args);
        }
        let converted = match field.kind {
            FieldType::Text => Ok(Value::Text(cell)),
            kind if kind.is_contact() && is_explained => Ok(Value::Text(cell)),
            kind if kind.is_contact() => Ok(self.contact(column, kind, cell)),
            FieldType::Date | FieldType::Datetime => self.date(column, field, cell),
            _ if field.slot.is_some() => field.converter.convert(cell).map(|(value, _)| value),
            _ => field.converter.check(cell).map(|_| Value::Null),
        };
        match converted {
            Ok(value) => {
                if field.kind.is_numeric() && heuristics::zero_padded(cell) {
                    self.warn(column, cell, ValueArgs::LostZeros { value: cell });
                }
                if let Some(slot) = field.slot {
                    values[slot] = value;
                }
            }
            Err(error) => {
                self.unconverted(column, cell, error);
                self.null(column, field);
            }
        }
    }

    #[inline]
    fn unconverted(&mut self, column: usize, value: &str, error: ConvertError) {
        let PlannedField { converter, format, utc_only, overridden, .. } = &self.plan.fields[column];
        let has_fixed_pattern = self.plan.stream.connector.rules().needs_iso_dates;
        let cell = Unconverted {
            has_fixed_pattern,
            value,
            error,
            converter,
            pattern: format.as_deref(),
            utc_only: *utc_only,
            overridden: overridden.as_deref(),
        };
        self.fail(cell.diagnostic().in_cell(column, value));
    }

    #[inline]
    fn null(&mut self, index: usize, field: &PlannedField) {
        if let Some(evidence) = field.required {
            let enforced = self.plan.enforces_key();
            let args = KeyArgs::NullRequired { is_event_time: self.plan.event_time == Some(index), enforced };
            let evidence = if enforced { evidence } else { Evidence::Assumed };
            (self.found)(Diagnostic::new(args).in_field(index).with_evidence(evidence));
            self.verdict = if enforced { Verdict::Null } else { self.verdict };
        }
    }

    #[inline]
    fn contact(&mut self, column: usize, kind: FieldType, cell: &'a str) -> Value<'a> {
        let padded = heuristics::padded(cell);
        let bare = if padded { cell.trim() } else { cell };
        if let Some(contact) = Contact::of(kind).filter(|contact| !contact.is_well_formed(bare)) {
            self.warn(column, cell, contact.odd(cell));
        } else if padded && self.plan.key != Some(column) {
            self.warn(column, cell, ValueArgs::PaddedValue { value: cell });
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
            self.off_pattern(column, cell, value);
        }
        if matches!(value, Value::Date(at) | Value::Datetime(at) if at.micros() < FIRST_LIKELY_MICROS) {
            self.warn(column, cell, ValueArgs::OddYear { value: cell, loads_as: value });
        }
        Ok(value)
    }

    fn off_pattern(&mut self, field: usize, value: &str, loads_as: Value) {
        let pattern = self.plan.fields[field].format.as_deref();
        self.warn(field, value, ValueArgs::OffPatternDate { value, pattern, loads_as });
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
                            self.off_pattern(index, result.value.to_text(arena), value);
                        }
                        values[slot] = value;
                    }
                    Err(error) => {
                        let result = result.value.to_text(arena);
                        let fault = FormulaFault::WrongType { result, reason: error.into() };
                        self.fail(Diagnostic::new(ValueArgs::FormulaError { fault }).in_cell(index, result));
                    }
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
                let args = ValueArgs::FormulaError { fault: FormulaFault::Fails { failure: &failure } };
                self.fail(
                    Diagnostic::new(args).in_cell(index, inputs.first().map_or("", |input| input.to_text(arena))),
                );
            }
        }
        if values[slot].is_null() && field.required.is_some() {
            self.null(index, field);
        }
        Ok(())
    }

    #[inline]
    pub fn key(&mut self, key: usize, values: &[Value<'a>], cells: Cells) -> Option<Value<'a>> {
        let field = &self.plan.fields[key];
        let value = values[field.slot?];
        let text = if let Value::Text(text) = value { text } else { "" };
        let padded = heuristics::padded(text);
        let null = match value {
            Value::Null if cells.iter().all(str::is_empty) && !self.plan.has_unread_values => {
                Some(NullReason::EmptyRow)
            }
            Value::Null if self.key_failed => Some(NullReason::Failed),
            Value::Null if field.program.is_some() => Some(NullReason::FormulaResult),
            Value::Null => Some(NullReason::Empty),
            _ => (padded && text.trim().is_empty()).then_some(NullReason::Spaces),
        };
        if let Some(reason) = null {
            let enforced = self.plan.enforces_key();
            let evidence = match reason {
                _ if !enforced => Evidence::Documented,
                NullReason::Empty | NullReason::FormulaResult => Evidence::Reported,
                NullReason::EmptyRow | NullReason::Spaces | NullReason::Failed => Evidence::Assumed,
            };
            let finding =
                Diagnostic::new(KeyArgs::NullKey { reason, enforced }).in_cell(key, text).with_evidence(evidence);
            (self.found)(finding.caused_by(matches!(reason, NullReason::EmptyRow).then_some(RootCause::EmptyRow)));
            self.verdict = if enforced { Verdict::Null } else { self.verdict };
            return None;
        }
        if padded {
            self.warn(key, text, ValueArgs::PaddedValue { value: text });
        }
        if heuristics::like_placeholder(if padded { text.trim() } else { text }) {
            self.warn(key, text, KeyArgs::PlaceholderKey { key: text });
        }
        if self.key_joined_null {
            let text = value.to_text(self.arena);
            let is_empty = |&&part: &&usize| self.plan.fields[part].slot.is_some_and(|slot| values[slot].is_null());
            let subject = field.reads().iter().find(is_empty).copied();
            let args =
                KeyArgs::PartialKey { key: text, empty: subject.map(|part| self.plan.fields[part].name.as_str()) };
            (self.found)(Diagnostic { subject, ..Diagnostic::new(args).in_cell(key, text) });
        }
        Some(value)
    }
}
