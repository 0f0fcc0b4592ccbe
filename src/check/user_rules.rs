//! The stream's `expect` and `checks`, bound to a batch's fields and run on each row.

use hashbrown::HashSet;

use super::{Plan, PlannedField, Visit};
use crate::formula::{self, Failure, Formula, Program, RowInputs, Scope, Slot};
use crate::rules::Diagnostic;
use crate::rules::user::{Expected, UserArgs};
use crate::stream::{Expect, RowCheck};
use crate::value::{FieldType, Instant, Value};
use crate::words::{number, quoted};
use crate::{Error, Result};

const DAY_MICROS: i128 = 86_400_000_000;

/// The user's own rules, ready to run.
#[derive(Default)]
pub struct UserRules {
    expectations: Vec<Expectation>,
    checks: Vec<BoundCheck>,
}

struct Expectation {
    field: usize,
    written: Expect,
    /// Each allowed value as it prints, so that `1.0` allows the number 1.
    one_of: HashSet<String>,
    /// Gives null unless its one input matches.
    pattern: Option<Program>,
    /// The ordinals that are allowed.
    range: [Option<i128>; 2],
}

/// A row fails only if the check is false under both orderings of null.
struct BoundCheck {
    name: String,
    programs: [Program; 2],
}

/// A validated row, as these rules see it.
pub struct RowValues<'a, 'r> {
    pub plan: &'a Plan,
    pub visit: Visit<'r>,
    pub arena: &'a bumpalo::Bump,
    /// By slot.
    pub values: &'r [Value<'a>],
    /// A column's cell, or `None` for a formula field.
    pub cell: &'r dyn Fn(usize) -> Option<&'a str>,
}

impl UserRules {
    /// `scope` has the plan's fields, in order.
    pub fn new(plan: &Plan, scope: &Scope) -> Result<Self> {
        let expecting = plan
            .stream
            .fields
            .iter()
            .filter_map(|field| Some((plan.field_named(&field.name)?, field.expect.as_ref()?)));
        let expectations = expecting.map(|(field, expect)| Expectation::new(field, &plan.fields[field], expect, scope));
        let checks = plan.stream.checks.iter().map(|check| BoundCheck::new(check, scope));
        Ok(Self { expectations: expectations.collect::<Result<_>>()?, checks: checks.collect::<Result<_>>()? })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.expectations.is_empty() && self.checks.is_empty()
    }

    /// The formulas of the checks.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.checks.iter().map(|check| &check.programs[0])
    }

    /// The fields whose values they need.
    pub fn reads(&self) -> impl Iterator<Item = usize> {
        let checked = self.programs().flat_map(Program::reads).copied();
        self.expectations.iter().map(|expectation| expectation.field).chain(checked)
    }

    /// Tells `found` of each rule that a row breaks. It fails only past one of Rowcall's limits on a formula.
    #[inline(never)]
    pub fn run<'a>(&'a self, row: &RowValues<'a, '_>, found: &mut dyn FnMut(Diagnostic)) -> Result<()> {
        for expectation in &self.expectations {
            let (value, text) = (row.value(expectation.field), row.text(expectation.field));
            if let Some(expected) = expectation.broken_by(value, text, row)? {
                found(
                    Diagnostic::new(UserArgs::UnexpectedValue { value: text, expected })
                        .in_cell(expectation.field, text),
                );
            }
        }
        for (place, check) in self.checks.iter().enumerate() {
            let reads = check.programs[0].reads();
            let inputs = row.arena.alloc_slice_fill_iter(reads.iter().map(|&field| row.value(field)));
            let holds = |program| row.eval(program, inputs).map(|value| value.is_null() || formula::is_true(value));
            let error = match holds(&check.programs[0]).and_then(|first| Ok(first || holds(&check.programs[1])?)) {
                Ok(true) => continue,
                Ok(false) => None,
                Err(failure) if failure.is_limit() => return Err(row.past_limit(&check.name, &failure)),
                Err(failure) => Some(failure.to_string()),
            };
            let (field, args) =
                (reads.first().copied(), UserArgs::FailedCheck { check: &check.name, error: error.as_deref() });
            let finding = Diagnostic::new(args).in_cell(field, field.map_or("", |field| row.text(field)));
            found(Diagnostic { subject: Some(place), ..finding });
        }
        Ok(())
    }
}

impl BoundCheck {
    fn new(RowCheck { name, formula }: &RowCheck, scope: &Scope) -> Result<Self> {
        let program = Formula::parse(formula).and_then(|formula| formula.bind(scope));
        let program =
            program.map_err(|error| Error::setup(format!("The check {} cannot be used. {error}", quoted(name))))?;
        Ok(Self { name: name.clone(), programs: [program.with_null_ordered(), program] })
    }
}

impl Expectation {
    fn new(place: usize, field: &PlannedField, expect: &Expect, scope: &Scope) -> Result<Self> {
        let refuse = |why: String| {
            Error::in_field(&field.name, format!("The “expect” of {} cannot be used. {why}", quoted(&field.name)))
        };
        let unreadable = |text: &str| refuse(format!("{} is not a value of the type {}.", quoted(text), field.kind));
        let allowed = |text: &String| read(field, text).map(|value| value.to_string()).ok_or_else(|| unreadable(text));
        let bound = |text: &String, is_max| match field.kind {
            kind if kind.is_numeric() || kind.is_temporal() => {
                bound(field, text, is_max, scope.now).ok_or_else(|| unreadable(text))
            }
            kind => Err(refuse(format!(
                "Only numbers and dates have a least and a greatest value, and it has the type {kind}."
            ))),
        };
        let [min, max] = [(&expect.min, false), (&expect.max, true)]
            .map(|(text, is_max)| text.as_ref().map(|text| bound(text, is_max)));
        Ok(Self {
            field: place,
            written: expect.clone(),
            one_of: expect.one_of.iter().map(allowed).collect::<Result<_>>()?,
            pattern: expect
                .pattern
                .as_ref()
                .map(|pattern| whole_match(pattern, scope))
                .transpose()
                .map_err(|error| refuse(error.message))?,
            range: [min.transpose()?, max.transpose()?],
        })
    }

    /// The first part that does not hold. A cell that does not convert has a finding already, and passes.
    fn broken_by<'a>(
        &'a self,
        value: Value<'a>,
        text: &'a str,
        row: &RowValues<'a, '_>,
    ) -> Result<Option<Expected<'a>>> {
        let Expect { one_of, filled, pattern, min, max } = &self.written;
        if value.is_null() || *filled && text.trim().is_empty() {
            return Ok((*filled && text.trim().is_empty()).then_some(Expected::Filled(true)));
        }
        if !one_of.is_empty() && !self.one_of.contains(value.to_text(row.arena)) {
            return Ok(Some(Expected::OneOf(one_of)));
        }
        if let Some((program, pattern)) = self.pattern.as_ref().zip(pattern.as_ref()) {
            let matched = row.eval(program, row.arena.alloc([Value::Text(text)]));
            if matched.map_err(|failure| row.past_limit(pattern, &failure))?.is_null() {
                return Ok(Some(Expected::Pattern(pattern)));
            }
        }
        let (ordinal, [least, greatest]) = (value.ordinal(), self.range);
        let below = min.as_deref().filter(|_| ordinal < least).map(Expected::Min);
        Ok(below.or(max.as_deref().filter(|_| ordinal > greatest).map(Expected::Max)))
    }
}

/// A value of the stream file: a date in ISO 8601 or in the field's own pattern.
fn read<'a>(field: &PlannedField, text: &'a str) -> Option<Value<'a>> {
    Value::exported(field.kind, text).ok().or_else(|| Some(field.converter.convert(text).ok()?.0))
}

/// The ordinal of an inclusive bound. As the greatest datetime, a day stands for its end.
fn bound(field: &PlannedField, text: &str, is_max: bool, now: Instant) -> Option<i128> {
    let is_today = field.kind.is_temporal() && text.eq_ignore_ascii_case("today");
    let ordinal = if is_today { Value::Date(now.midnight()) } else { read(field, text)? }.ordinal()?;
    let is_whole_day = field.kind == FieldType::Datetime && !text.contains(':') && ordinal % DAY_MICROS == 0;
    Some(if is_max && is_whole_day { ordinal + DAY_MICROS - 1 } else { ordinal })
}

/// A program that gives its input if all of it matches `pattern`.
fn whole_match(pattern: &str, scope: &Scope) -> Result<Program, formula::Diagnostic> {
    let scope = Scope { slots: &[Slot { name: "value", is_formula: false }], ..*scope };
    let select = |regex: &str| Formula::parse(&format!("SELECT(value, {})", formula::quote(regex)))?.bind(&scope);
    // The pattern is compiled alone first, so that an unbalanced bracket cannot pair with the wrapper's.
    select(pattern).and_then(|_| select(&format!(r"\A(?:{pattern})\z")))
}

impl<'a> RowValues<'a, '_> {
    fn value(&self, field: usize) -> Value<'a> {
        self.plan.fields[field].slot.map_or(Value::Null, |slot| self.values[slot])
    }

    fn text(&self, field: usize) -> &'a str {
        (self.cell)(field).unwrap_or_else(|| self.value(field).to_text(self.arena))
    }

    fn eval(&self, program: &'a Program, inputs: &'a [Value<'a>]) -> Result<Value<'a>, Failure<'a>> {
        let filename = &self.plan.files[self.visit.file].name;
        Ok(program.eval(&RowInputs { inputs, filename, number: self.visit.index.into(), arena: self.arena })?.value)
    }

    fn past_limit(&self, rule: &str, failure: &Failure) -> Error {
        let (row, file) = (number(self.visit.record.at.row), &self.plan.files[self.visit.file].name);
        Error::setup(format!("Rowcall cannot work out {} for row {row} of {file}. {failure}", quoted(rule)))
    }
}
