//! Puts the families' tables together as one [`Rule`] and one [`Args`].

use serde::{Deserialize, Serialize};

use super::{
    Code, baseline, date_columns, files, guesses, headers, json, keys, non_data, numbers, records, returned, text,
    typed, user, values,
};
use crate::evidence::Evidence;
use crate::stream::KeyPolicy;

/// What breaking a rule does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The file must change before upload.
    Blocker,
    /// The row does not load whole.
    Problem,
    /// It changes no outcome, but deserves a look.
    Warning,
}

impl Severity {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocker => "blocker",
            Self::Problem => "problem",
            Self::Warning => "warning",
        }
    }
}

/// One row of the table.
#[derive(Clone, Copy, Debug)]
pub struct RuleSpec {
    /// The id that reports use.
    pub id: &'static str,
    /// What breaking it usually does.
    pub severity: Severity,
    /// The error code that it gives in the Problem Records object.
    pub code: Option<Code>,
    /// How sure the rule is. A single diagnostic may be less or more sure.
    pub evidence: Evidence,
}

/// Declares a family: an enum of its rules, an enum of their arguments, and a constant on [`Rule`] for each.
macro_rules! family {
    (
        $family:ident($rules:ident, $args:ident $(<$life:lifetime>)?):
        $($rule:ident $id:literal, $severity:ident $(($code:ident))?, $evidence:ident { $($fields:tt)* })*
    ) => {
        /// The rules of this family.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub enum $rules {
            $(#[doc = $id] #[serde(rename = $id)] $rule,)*
        }

        /// The facts that each rule's sentence is made from. They are the `args` of the JSON report.
        #[derive(Clone, Debug, serde::Serialize)]
        #[serde(untagged, rename_all_fields = "camelCase")]
        #[allow(missing_docs)]
        pub enum $args $(<$life>)? {
            $($rule { $($fields)* },)*
        }

        impl $rules {
            pub(super) const ALL: &[Self] = &[$(Self::$rule,)*];
            pub(super) const TABLE: &[super::RuleSpec] = &[$(super::RuleSpec {
                id: $id,
                severity: super::Severity::$severity,
                code: family!(@code $($code)?),
                evidence: crate::evidence::Evidence::$evidence,
            },)*];
        }

        impl $(<$life>)? $args $(<$life>)? {
            #[inline]
            pub(super) fn rule(&self) -> $rules {
                match self {
                    $(Self::$rule { .. } => $rules::$rule,)*
                }
            }
        }

        #[allow(non_upper_case_globals, reason = "they are used as the variants of one flat enum would be")]
        impl super::Rule {
            $(#[doc = $id] pub const $rule: Self = Self::$family($rules::$rule);)*
        }
    };
    (@code) => { None };
    (@code $code:ident) => { Some(super::Code::$code) };
}
pub(super) use family;

macro_rules! families {
    ($($family:ident($module:ident::$rules:ident, $args:ty),)*) => {
        /// A rule that a row, a column or a file can break. Findings of one severity are listed in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(untagged)]
        #[allow(missing_docs)]
        pub enum Rule {
            $($family($module::$rules),)*
        }

        /// The typed arguments of a [`Diagnostic`](super::Diagnostic), which also tell its rule.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[allow(missing_docs)]
        pub enum Args<'a> {
            $($family($args),)*
        }

        $(impl<'a> From<$args> for Args<'a> {
            #[inline]
            fn from(args: $args) -> Self {
                Self::$family(args)
            }
        })*

        impl Args<'_> {
            /// The rule that these are arguments of.
            #[inline]
            pub fn rule(&self) -> Rule {
                match self {
                    $(Self::$family(args) => Rule::$family(args.rule()),)*
                }
            }
        }

        impl Rule {
            /// How many rules there are.
            pub const COUNT: usize = 0 $(+ $module::$rules::ALL.len())*;

            /// Every rule, in order.
            pub fn all() -> impl Iterator<Item = Self> {
                std::iter::empty()$(.chain($module::$rules::ALL.iter().copied().map(Self::$family)))*
            }

            /// The rule's place in that order.
            #[inline]
            pub fn index(self) -> usize {
                let mut before = 0;
                $(match self {
                    Self::$family(rule) => return before + rule as usize,
                    _ => before += $module::$rules::ALL.len(),
                })*
                before
            }

            /// The rule's row of the table.
            #[inline]
            pub fn info(self) -> &'static RuleSpec {
                match self {
                    $(Self::$family(rule) => &$module::$rules::TABLE[rule as usize],)*
                }
            }
        }
    };
}

families! {
    Record(records::RecordRule, records::RecordArgs<'a>),
    Json(json::JsonRule, json::JsonArgs<'a>),
    Key(keys::KeyRule, keys::KeyArgs<'a>),
    Value(values::ValueRule, values::ValueArgs<'a>),
    Number(numbers::NumberRule, numbers::NumberArgs<'a>),
    NonData(non_data::NonDataRule, non_data::NonDataArgs<'a>),
    Baseline(baseline::BaselineRule, baseline::BaselineArgs<'a>),
    Returned(returned::ReturnedRule, returned::ReturnedArgs<'a>),
    Text(text::TextRule, text::TextArgs<'a>),
    File(files::FileRule, files::FileArgs<'a>),
    Header(headers::HeaderRule, headers::HeaderArgs<'a>),
    Typed(typed::TypedRule, typed::TypedArgs<'a>),
    Column(date_columns::ColumnRule, date_columns::ColumnArgs<'a>),
    Guess(guesses::GuessRule, guesses::GuessArgs<'a>),
    User(user::UserRule, user::UserArgs<'a>),
}

impl Rule {
    /// Whether breaking it leaves a field null, because a conversion or a formula failed.
    pub fn is_failure(self) -> bool {
        self.info().code == Some(Code::Transform)
    }

    /// Whether it rejects a row for a field that is null.
    pub fn rejects_null(self) -> bool {
        self.info().code == Some(Code::NotNull)
    }

    /// Whether it says that a whole row is not data.
    pub fn is_non_data(self) -> bool {
        matches!(self, Self::NonData(_))
    }

    /// Whether breaking it is a problem for a row or only a warning, and the code that it gives.
    pub fn effect_on_row(self, keys: KeyPolicy) -> (Severity, Option<Code>) {
        match (self, keys) {
            (Self::NullKey | Self::NullRequired | Self::DuplicateKey, KeyPolicy::Ignore) => (Severity::Warning, None),
            (Self::DuplicateKey, KeyPolicy::Drop) => (Severity::Problem, None),
            _ if self.info().severity == Severity::Problem => (Severity::Problem, self.info().code),
            _ => (Severity::Warning, None),
        }
    }
}
