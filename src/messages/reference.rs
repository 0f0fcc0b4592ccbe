//! The rule reference, `docs/rules.md`, made from the table of rules.

use std::fmt::Write;

use serde::Serialize;

use super::{Help, help};
use crate::evidence::Evidence;
use crate::rules::{Code, Rule, RuleSpec, Severity};

/// A rule's row of the table, with its reference text.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RuleInfo {
    /// The id that reports use.
    pub id: &'static str,
    /// What breaking it usually does.
    pub severity: Severity,
    /// The error code that it gives in the Problem Records object.
    pub code: Option<Code>,
    /// How sure the rule is. A single finding may be less or more sure, and says so.
    pub evidence: Evidence,
    /// A few words that name the fault.
    pub title: &'static str,
    /// What happens, and who says so.
    pub what: &'static str,
    /// How to put it right.
    pub fix: &'static str,
}

impl From<Rule> for RuleInfo {
    fn from(rule: Rule) -> Self {
        let (&RuleSpec { id, severity, code, evidence }, Help { title, what, fix }) = (rule.info(), help(rule));
        Self { id, severity, code, evidence, title, what, fix }
    }
}

/// The whole page, in Markdown.
pub fn rule_reference() -> String {
    let mut page = include_str!("reference.md").to_owned();
    for (severity, heading) in
        [(Severity::Problem, "Problems"), (Severity::Blocker, "Blockers"), (Severity::Warning, "Warnings")]
    {
        let _ = write!(page, "\n## {heading}\n");
        for rule in Rule::all().map(RuleInfo::from).filter(|rule| rule.severity == severity) {
            let code = rule.code.map(|code| format!(" Code `{}`.", code.name())).unwrap_or_default();
            let _ = write!(
                page,
                "\n### `{}`\n\n{}.{code} Evidence: {}.\n\n{}\n\n**Fix:** {}\n",
                rule.id, rule.title, rule.evidence, rule.what, rule.fix
            );
        }
    }
    page
}
