//! Diagnostics in words: one row's findings, the notices, and the causes that gather findings by rule and field.

use std::cmp::Reverse;

use super::{Cause, Finding, Notice, Report};
use crate::check::Tally;
use crate::messages::{self, CauseFacts};
use crate::rules::Diagnostic;

impl Report<'_> {
    /// What is wrong with whole files and columns, blockers first.
    pub fn notices(&self) -> Vec<Notice> {
        self.checked.notices().iter().map(|notice| self.notice(notice)).collect()
    }

    pub(super) fn notice(&self, notice: &Diagnostic) -> Notice {
        Notice {
            rule: notice.rule(),
            severity: notice.severity,
            message: messages::sentence(&notice.args),
            evidence: notice.evidence,
            fix: messages::fix(notice.rule(), notice.root_cause),
            file: notice.file.map(|file| self.checked.plan().files[file].name.clone()),
            field: self.field_name(notice.field),
            args: args(notice),
        }
    }

    pub(super) fn finding(&self, finding: &Diagnostic) -> Finding {
        Finding {
            rule: finding.rule(),
            severity: self.checked.plan().effect(finding.rule()).0,
            field: self.field_name(finding.field),
            value: finding.field.map(|_| finding.value.to_owned()),
            message: messages::sentence(&finding.args),
            fix: messages::fix(finding.rule(), finding.root_cause),
            evidence: finding.evidence,
            args: self.with_args.then(|| args(finding)),
        }
    }

    /// Problems first, and then by size.
    pub(super) fn causes(&self) -> Vec<Cause> {
        let tallies = self.checked.findings().tallies().filter(|tally| tally.rows.count() > 0);
        let mut causes: Vec<Cause> = tallies.map(|tally| self.cause(tally)).collect();
        causes.sort_by_key(|cause| (cause.severity, Reverse(cause.count), cause.rule));
        causes
    }

    fn cause(&self, tally: &Tally) -> Cause {
        let (plan, &Tally { rule, evidence, .. }) = (self.checked.plan(), tally);
        let (severity, code) = plan.effect(rule);
        let facts = CauseFacts {
            count: tally.rows.count(),
            example: tally.example.as_deref(),
            pattern: tally.field.and_then(|field| plan.fields[field].format.as_deref()),
            groups: self.checked.collisions().groups.len() as u64,
            root_cause: if let [only] = tally.root_causes[..] { only } else { None },
        };
        let message = messages::cause(rule, &facts).unwrap_or_else(|| messages::help(rule).title.into());
        let fixes: Vec<&str> = tally.root_causes.iter().map(|&root_cause| messages::fix(rule, root_cause)).collect();
        let field = self.field_name(tally.field);
        Cause { rule, field, severity, code, count: facts.count, message, evidence, fix: fixes.join(" ") }
    }

    fn field_name(&self, field: Option<usize>) -> Option<String> {
        field.map(|field| self.checked.plan().fields[field].name.clone())
    }
}

fn args(diagnostic: &Diagnostic) -> serde_json::Value {
    serde_json::to_value(&diagnostic.args).expect("arguments are plain data")
}
