//! The translation of each function. The match is exhaustive, so a new function does not compile without one.

use super::casing::Case;
use super::{Translator, placeholder};
use crate::formula::{Function, FunctionId};
use crate::sql::term::{Kind, Term};
use crate::sql::{Exact, inexact};

impl Translator<'_> {
    pub(super) fn call(&self, function: &Function, arguments: &[Term]) -> Exact<Term> {
        let (steps, name) = (self.steps, function.name());
        let call = StrictCall { translator: self, arguments };
        let text = |index: usize| steps.text(&arguments[index]).unwrap_or_default();
        // An argument that is not a number fails where one is wanted.
        let may_not_be_numbers = |from: usize| arguments[from..].iter().any(|term| !term.is_always(Kind::is_numeric));
        let number = || steps.number(&arguments[0]);
        match function.id {
            FunctionId::If => self.choose(&arguments[0], &arguments[1], &arguments[2]),
            FunctionId::And => self.logical(arguments, false),
            FunctionId::Or => self.logical(arguments, true),
            FunctionId::Not => self.not(&arguments[0]),
            FunctionId::IsEmpty => {
                Ok(self.flag(format!("NOT {}", self.is_filled(&arguments[0])), arguments[0].fails.clone()))
            }
            FunctionId::Coalesce => Ok(self.coalesce(arguments)),
            FunctionId::Concat => Ok(self.concat(arguments)),

            FunctionId::Upper => call.keeping_emptiness(|text| self.recase(Case::Upper, text)),
            FunctionId::Lower => call.keeping_emptiness(|text| self.recase(Case::Lower, text)),
            FunctionId::Proper => call.keeping_emptiness(|text| placeholder(name, text.to_owned())),
            FunctionId::Trim => call.exact(false, || Ok(self.trim(&text(0)))),
            FunctionId::Len => call.exact(false, || Ok(self.length(&text(0)))),
            FunctionId::Left => call.exact(may_not_be_numbers(1), || Ok(self.end("LEFT", &text(0), &arguments[1]))),
            FunctionId::Right => call.exact(may_not_be_numbers(1), || Ok(self.end("RIGHT", &text(0), &arguments[1]))),
            FunctionId::Substring => {
                call.exact(may_not_be_numbers(1), || Ok(self.substring(&text(0), &arguments[1], &arguments[2])))
            }
            FunctionId::Find => call.exact(false, || Ok(self.find(&arguments[0], &arguments[1]))),
            FunctionId::Substitute => call.exact(false, || Ok(self.substitute(&text(0), &arguments[1], &arguments[2]))),

            FunctionId::Replace => call.exact(false, || self.replace_matches(&text(0), &arguments[1], &arguments[2])),
            FunctionId::Select => call.exact(false, || self.select_match(&text(0), &arguments[1])),
            FunctionId::Extract => call.exact(false, || self.extract_piece(&text(0), &arguments[1], &arguments[2])),

            FunctionId::Number => call.exact(may_not_be_numbers(0), || Ok(Term::of(Kind::Number, number()))),
            FunctionId::Abs => call.exact(may_not_be_numbers(0), || Ok(Term::of(Kind::Number, steps.size(&number())))),
            FunctionId::Round => call.exact(true, || match arguments.get(1).map(Term::constant_number) {
                Some(None) => inexact("ROUND with places that are not a constant number"),
                places => {
                    let places = places.flatten().map_or(0, |places| places.whole());
                    Ok(Term::of(Kind::Number, steps.round(&number(), places)))
                }
            }),

            FunctionId::ParseDate => call.exact(true, || self.parse_date(&text(0), &arguments[1])),
            FunctionId::FormatDate => call.exact(true, || self.format_date(&arguments[0], &arguments[1])),
            FunctionId::Date => call.exact(true, || Ok(self.date(arguments))),
            FunctionId::DayPrecision => {
                call.exact(true, || Ok(Term::of(Kind::Datetime, steps.midnight(&steps.instant(&arguments[0])))))
            }
            FunctionId::DateAdd => call.exact(true, || self.date_add(&arguments[0], &arguments[1], &arguments[2])),
            FunctionId::DateDiff => call.exact(true, || self.date_diff(&arguments[0], &arguments[1], &arguments[2])),
            FunctionId::DaysBetween => call.exact(true, || Ok(self.days_between(&arguments[0], &arguments[1]))),
            FunctionId::Now => Ok(Term::of(Kind::Datetime, steps.now())),
            FunctionId::Today => Ok(Term::of(Kind::Date, steps.midnight(&steps.now()))),

            FunctionId::Md5 => call.keeping_emptiness(|text| self.md5(text)),
            FunctionId::Sha256 => call.keeping_emptiness(|text| self.sha256(text)),
            FunctionId::EncodeBase64 => call.keeping_emptiness(|text| self.encode_base64(text)),
            FunctionId::DecodeBase64 => call.exact(true, || self.decode_base64(&text(0))),
            FunctionId::Compress => call
                .keeping_emptiness(|text| placeholder(name, steps.bind("packed", format!("'COMPRESSED~' || {text}")))),
            FunctionId::Uuid => Ok(self.uuid()),
        }
    }
}

/// A call of a function that gives null for a null argument.
struct StrictCall<'a> {
    translator: &'a Translator<'a>,
    arguments: &'a [Term],
}

impl StrictCall<'_> {
    /// For a function that needs its arguments' exact values. If it `can_fail`, a null result from them is a failure.
    fn exact(&self, can_fail: bool, result: impl FnOnce() -> Exact<Term>) -> Exact<Term> {
        self.unless_null(can_fail, || {
            self.arguments.iter().try_for_each(|argument| argument.exact().map(drop))?;
            result()
        })
    }

    /// For a function of one text whose result is empty or not whatever the text's characters are.
    /// It can take an inexact argument, and its result is then inexact too.
    fn keeping_emptiness(&self, result: impl FnOnce(&str) -> Term) -> Exact<Term> {
        self.unless_null(false, || {
            let argument = &self.arguments[0];
            let result = result(&self.translator.steps.text(argument).unwrap_or_default());
            Ok(Term { inexact: argument.inexact.clone().or(result.inexact.clone()), ..result })
        })
    }

    fn unless_null(&self, can_fail: bool, result: impl FnOnce() -> Exact<Term>) -> Exact<Term> {
        if self.arguments.iter().any(|argument| argument.cases.is_empty()) {
            return Ok(self.translator.strict(self.arguments, Term::default(), false));
        }
        Ok(self.translator.strict(self.arguments, result()?, can_fail))
    }
}
