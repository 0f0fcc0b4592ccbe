//! The user's own rules: a field's `expect`, the stream's `checks`, and its `limits`.

use serde::Serialize;

use super::table::family;
use super::{Diagnostic, Rule, Severity};
use crate::stream::{RuleSetting, Stream};
use crate::words::{quoted, suggestion};
use crate::{Error, Result};

family! {
    User(UserRule, UserArgs<'a>):
    TooFewRows "too-few-rows", Blocker, Assumed { rows: u64, least: u64 }
    UnexpectedValue "unexpected-value", Warning, Assumed { value: &'a str, #[serde(flatten)] expected: Expected<'a> }
    FailedCheck "failed-check", Warning, Assumed { check: &'a str, error: Option<&'a str> }
}

/// The part of a field's `expect` that does not hold.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "they are named as in the stream file")]
pub enum Expected<'a> {
    Filled(bool),
    OneOf(&'a [String]),
    Pattern(&'a str),
    Min(&'a str),
    Max(&'a str),
}

/// The notice about a batch with fewer rows than the stream expects.
pub fn too_few_rows(rows: u64, least: u32) -> Option<Diagnostic<'static>> {
    (rows < u64::from(least)).then(|| Diagnostic::new(UserArgs::TooFewRows { rows, least: least.into() }))
}

/// The warnings that a stream turns off or makes fail.
pub struct RuleSettings(Vec<(Rule, RuleSetting)>);

impl RuleSettings {
    /// Fails if the stream names anything but a warning.
    pub fn of(stream: &Stream) -> Result<Self> {
        let warning = |id: &str| match Rule::all().find(|rule| rule.info().id == id) {
            Some(rule) if rule.info().severity == Severity::Warning => Ok(rule),
            Some(rule) => Err(Error::setup(format!(
                "“rules” takes warnings only, and {} is a {}.",
                quoted(id),
                rule.info().severity.name()
            ))),
            None => {
                let nearest = suggestion(id, Rule::all().map(|rule| rule.info().id));
                Err(Error::setup(format!("“rules” names {}, which is no rule.{nearest}", quoted(id))))
            }
        };
        stream.rules.iter().map(|(id, &setting)| Ok((warning(id)?, setting))).collect::<Result<_>>().map(Self)
    }

    /// Whether a rule is not reported.
    pub fn is_off(&self, rule: Rule) -> bool {
        self.0.contains(&(rule, RuleSetting::Off))
    }

    /// Whether a rule fails the check.
    pub fn fails(&self, rule: Rule) -> bool {
        self.0.contains(&(rule, RuleSetting::Fail))
    }
}
