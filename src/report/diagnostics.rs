//! Diagnostics in words: one row's findings, the notices, and the causes that gather findings by rule and field.

use std::cmp::Reverse;

use super::{Cause, Finding, Notice, Report};
use crate::check::{RowSet, Tally};
use crate::messages::{self, CauseFacts};
use crate::rules::{Code, Diagnostic, RootCause, Rule, Severity};
use crate::sort;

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
            fix: messages::fix(notice.rule(), notice.root_cause).into(),
            file: notice.file.map(|file| self.checked.plan().files[file].name.clone()),
            field: self.field_name(notice.field),
            is_own_rule: matches!(notice.rule(), Rule::User(_)),
            fails: self.checked.plan().rule_settings.fails(notice.rule()),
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
            fix: messages::fix(finding.rule(), finding.root_cause).into(),
            evidence: finding.evidence,
            args: self.with_args.then(|| args(finding)),
        }
    }

    /// Problems first, and then by size. One fault is one cause, so the survivors of collisions are none of their own.
    pub(super) fn causes(&self) -> Vec<Cause> {
        let tallies = self.checked.findings().tallies().filter(|tally| tally.rule != Rule::ContestedKey);
        let mut causes: Vec<Cause> = tallies.map(|tally| self.cause(tally)).filter(|cause| cause.count > 0).collect();
        sort::by_key(&mut causes, |cause| (cause.severity, Reverse(cause.count), cause.rule));
        causes
    }

    /// The rows of a tally's cause. A value that is null because it failed counts under that failure alone, one that
    /// the streaming API refuses under that refusal, and a row that is not data only as that.
    pub(super) fn cause_rows(&self, tally: &Tally) -> RowSet {
        let mut rows = tally.rows.clone();
        if tally.rule.rejects_null() {
            self.tallies_in(tally.field, Rule::is_failure).for_each(|failed| rows.remove_all(&failed.rows));
        }
        if tally.rule.rejects_null() || tally.rule.is_failure() {
            let is_refusal = |rule| matches!(rule, Rule::JsonType | Rule::MissingField);
            self.tallies_in(tally.field, is_refusal).for_each(|refused| rows.remove_all(&refused.rows));
        }
        if !tally.rule.is_non_data() && tally.rule != Rule::NotUtf8 {
            self.tallies_in(None, Rule::is_non_data).for_each(|not_data| rows.remove_all(&not_data.rows));
        }
        rows
    }

    /// The advice for every finding of a row that is not data, since its values need no correction.
    pub(super) fn not_data_fix(&self, row: u32) -> Option<&'static str> {
        self.tallies_in(None, Rule::is_non_data)
            .find(|tally| tally.rows.contains(row))
            .map(|tally| messages::fix(tally.rule, None))
    }

    /// A cause's severity and code. Rows that are not data are a problem if any of them would be logged as one.
    fn effect(&self, tally: &Tally, lost: u64) -> (Severity, Option<Code>) {
        let codes = || tally.rows.iter().filter_map(|row| self.checked.findings().verdict(row).code());
        match tally.rule.is_non_data().then(|| codes().min()).flatten() {
            Some(code) => (Severity::Problem, Some(code)),
            None => self.checked.plan().effect(if lost > 0 { Rule::NullRequired } else { tally.rule }),
        }
    }

    fn root_causes(&self, tally: &Tally) -> Vec<Option<RootCause>> {
        let is_shortened = |ids: &Tally| tally.rule == Rule::DuplicateKey && ids.rows.count_shared(&tally.rows) > 0;
        match self.tallies_in(tally.field, |rule| rule == Rule::ExponentId).any(is_shortened) {
            true => vec![Some(RootCause::ShortenedIds)],
            false => tally.root_causes.clone(),
        }
    }

    fn tallies_in(&self, field: Option<usize>, test: fn(Rule) -> bool) -> impl Iterator<Item = &Tally> {
        Rule::all().filter(move |&rule| test(rule)).filter_map(move |rule| self.checked.findings().tally(rule, field))
    }

    /// How many of a failure's rows are rejected, since their field must not be null.
    fn lost_by(&self, tally: &Tally, rows: &RowSet) -> u64 {
        let rejects = |nulls: &&Tally| self.checked.plan().effect(nulls.rule).1.is_some() && tally.rule.is_failure();
        let nulls = self.tallies_in(tally.field, Rule::rejects_null).filter(rejects);
        nulls.map(|nulls| nulls.rows.count_shared(rows)).sum()
    }

    fn cause(&self, tally: &Tally) -> Cause {
        let (plan, &Tally { rule, evidence, .. }) = (self.checked.plan(), tally);
        let name = |&subject: &usize| match rule {
            Rule::FailedCheck => plan.stream.checks[subject].name.as_str(),
            _ => plan.fields[subject].name.as_str(),
        };
        let subjects: Vec<&str> = tally.subjects.iter().map(name).collect();
        let rows = self.cause_rows(tally);
        let facts = CauseFacts {
            count: rows.count(),
            example: tally.example(&rows),
            pattern: tally
                .field
                .map(|field| &plan.fields[field])
                .and_then(|field| field.format.as_deref().or(field.utc_only.then_some("ISO 8601 in UTC, ending in Z"))),
            groups: self.checked.collisions().groups.len() as u64,
            survivors: self
                .tallies_in(tally.field, |rule| rule == Rule::ContestedKey)
                .map(|survivors| survivors.rows.count())
                .sum(),
            root_cause: if let [only] = tally.root_causes[..] { only } else { None },
            subjects: &subjects,
            lost: self.lost_by(tally, &rows),
            keys: plan.stream.connector.rules().keys,
        };
        let (severity, code) = self.effect(tally, facts.lost);
        let fixes: Vec<&str> =
            self.root_causes(tally).into_iter().map(|root_cause| messages::fix(rule, root_cause)).collect();
        Cause {
            rule,
            field: self.field_name(tally.field),
            severity,
            code,
            count: facts.count,
            message: messages::cause(rule, &facts).unwrap_or_else(|| messages::help(rule).title.into()),
            evidence,
            is_own_rule: matches!(rule, Rule::User(_)),
            fails: plan.rule_settings.fails(rule),
            fix: fixes.join(" "),
        }
    }

    fn field_name(&self, field: Option<usize>) -> Option<String> {
        field.map(|field| self.checked.plan().fields[field].name.clone())
    }
}

fn args(diagnostic: &Diagnostic) -> serde_json::Value {
    serde_json::to_value(&diagnostic.args).expect("arguments are plain data")
}
