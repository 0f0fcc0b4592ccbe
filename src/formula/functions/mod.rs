//! The table of functions. The parser, the evaluator, the page's help, `docs/formulas.md` and the tests all read it.

mod dates;
mod encoding;
mod logic;
mod matching;
mod numbers;
mod text;

use std::ops::RangeInclusive;

use serde::Serialize;

pub(crate) use dates::Unit;

use super::call::Call;
use super::failure::Outcome;
use crate::evidence::Evidence;

const TABLE: [(Family, &[Function]); 6] = [
    (Family::Logic, logic::FUNCTIONS),
    (Family::Text, text::FUNCTIONS),
    (Family::Regex, matching::FUNCTIONS),
    (Family::Number, numbers::FUNCTIONS),
    (Family::Date, dates::FUNCTIONS),
    (Family::Encoding, encoding::FUNCTIONS),
];

/// The groups in which the help lists functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// Conditions and nulls.
    Logic,
    /// Joining, cutting and changing text.
    Text,
    /// Text by regular expression.
    Regex,
    /// Numbers.
    Number,
    /// Dates and times.
    Date,
    /// Hashes, Base64 and ids.
    Encoding,
}

/// How sure a function's behaviour is, and a sentence that says which part of it is known.
#[derive(Clone, Copy, Debug)]
struct Basis(Evidence, &'static str);

const DOCUMENTED: Basis = Basis(Evidence::Documented, "Salesforce documents it.");
const REPORTED: Basis = Basis(Evidence::Reported, "Others report it; its edge cases are assumed.");
const NAME_DOCUMENTED: Basis = Basis(Evidence::Assumed, "Salesforce documents the name; the rest is assumed.");
const NAME_REPORTED: Basis = Basis(Evidence::Assumed, "Others report the name; the rest is assumed.");
const ASSUMED: Basis = Basis(Evidence::Assumed, "Data 360 may not have it.");

/// Which function a row of the table is, for code that must handle every one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FunctionId {
    If,
    And,
    Or,
    Not,
    IsEmpty,
    Coalesce,
    Concat,
    Upper,
    Lower,
    Proper,
    Trim,
    Len,
    Left,
    Right,
    Substring,
    Find,
    Substitute,
    Replace,
    Select,
    Extract,
    Number,
    Abs,
    Round,
    ParseDate,
    FormatDate,
    Date,
    DayPrecision,
    DateAdd,
    DateDiff,
    DaysBetween,
    Now,
    Today,
    Md5,
    Sha256,
    EncodeBase64,
    DecodeBase64,
    Compress,
    Uuid,
}

/// A function of the language.
#[derive(Debug)]
pub struct Function {
    pub(crate) id: FunctionId,
    name: &'static str,
    /// A last one that ends in `?` is optional, and `...` repeats the one before it. A constant `regex`, `pattern`,
    /// `replacement` or `unit` is checked when the formula is bound.
    parameters: &'static [&'static str],
    basis: Basis,
    help: &'static str,
    /// Formulas, each with its result.
    examples: &'static [(&'static str, &'static str)],
    body: Body,
}

type Implementation = for<'r, 'a> fn(&Call<'r, 'a>) -> Outcome<'a>;

#[derive(Clone, Copy, Debug)]
enum Body {
    /// Takes up to three values. If any is null, so is the result.
    Strict(Implementation),
    /// Evaluates the arguments that it needs, and sees their nulls.
    Lazy(Implementation),
    /// Takes nothing, and differs from load to load.
    PerLoad(Implementation),
    /// Takes nothing, and differs from row to row too.
    PerRow(Implementation),
}

impl Function {
    /// The function with exactly this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLE.iter().flat_map(|(_, functions)| *functions).find(|function| function.name == name)
    }

    /// `IF`, for which `if … else` stands.
    pub(super) fn conditional() -> &'static Self {
        &logic::FUNCTIONS[0]
    }

    /// Its name, in upper case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How sure it is that Data 360's function behaves as this one does.
    pub fn evidence(&self) -> Evidence {
        self.basis.0
    }

    pub(super) fn parameters(&self) -> &'static [&'static str] {
        self.parameters
    }

    pub(super) fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    /// How many arguments it takes, or how many items its list does.
    pub(super) fn arity(&self) -> RangeInclusive<usize> {
        let count = self.parameters.len();
        match self.parameters.last() {
            Some(&"...") => count - 1..=usize::MAX,
            Some(last) if last.ends_with('?') => count - 1..=count,
            _ if self.takes_list() => 1..=usize::MAX,
            _ => count..=count,
        }
    }

    pub(super) fn takes_list(&self) -> bool {
        matches!(self.parameters, [only] if only.starts_with('['))
    }

    pub(super) fn sees_nulls(&self) -> bool {
        matches!(self.body, Body::Lazy(_))
    }

    pub(super) fn is_unstable(&self) -> bool {
        matches!(self.body, Body::PerLoad(_) | Body::PerRow(_))
    }

    pub(super) fn varies_by_row(&self) -> bool {
        matches!(self.body, Body::PerRow(_))
    }

    pub(super) fn run<'a>(&self, call: &Call<'_, 'a>) -> Outcome<'a> {
        let (Body::Strict(body) | Body::Lazy(body) | Body::PerLoad(body) | Body::PerRow(body)) = self.body;
        body(call)
    }
}

/// All that the help says about a function.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FunctionHelp {
    /// Its name.
    pub name: &'static str,
    /// Its group.
    pub family: Family,
    /// Such as `LEFT(text, count)`.
    pub signature: String,
    /// The names in the signature. A last one that ends in `?` is optional, and `...` repeats the one before it.
    pub params: Vec<&'static str>,
    /// How sure its behaviour is.
    pub evidence: Evidence,
    /// A sentence on what is known of it.
    pub basis: &'static str,
    /// What it does, in plain text.
    pub help: &'static str,
    /// At least one example.
    pub examples: Vec<FunctionExample>,
}

/// A formula that reads no field, and what it gives.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FunctionExample {
    /// The formula.
    pub formula: &'static str,
    /// Its result as it prints, with text in quotes and null as `null`.
    pub result: &'static str,
}

/// The help for every function, family by family.
pub fn functions() -> impl Iterator<Item = FunctionHelp> {
    TABLE.into_iter().flat_map(|(family, functions)| {
        functions.iter().map(move |function| FunctionHelp {
            name: function.name,
            family,
            signature: function.signature(),
            params: function.parameters.to_vec(),
            evidence: function.basis.0,
            basis: function.basis.1,
            help: function.help,
            examples: function.examples.iter().map(|&(formula, result)| FunctionExample { formula, result }).collect(),
        })
    })
}
