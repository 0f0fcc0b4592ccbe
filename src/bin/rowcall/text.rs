//! The report for a terminal.

use std::io::Write;

use rowcall::Result;
use rowcall::advise::{EffectExample, RewriteEffects, rewrite_effects};
use rowcall::check::{Check, CheckResult, Rule, Severity};
use rowcall::evidence::Evidence;
use rowcall::read::NoProgress;
use rowcall::report::{Overview, Report};
use rowcall::words::{count, number, quoted, visible};

/// How many rows illustrate each cause.
const EXAMPLES: usize = 3;

const EVIDENCE: &str = "In brackets, who says that Data 360 acts so: Salesforce (documented), its users (reported), or \
                        only Rowcall (assumed).";

/// Text in which only line breaks can act on a terminal.
pub fn printable(text: &str) -> String {
    text.split('\n').map(visible).collect::<Vec<_>>().join("\n")
}

/// The report of a check, given the `overview` of its files as they are.
pub async fn report(check: &Check, overview: &Overview, out: &mut dyn Write) -> Result<()> {
    let (mut lines, mut cites_evidence) = (counts(overview), has_evidence(overview));
    lines.extend(findings(&check.original, overview).await?);
    if overview.causes.iter().any(|cause| cause.count > EXAMPLES as u64) {
        lines.extend([String::new(), "--format json lists every row, and --problems writes them to a file.".into()]);
    }
    if let Some(fixed) = &check.fixed {
        lines.extend([String::new(), "With the stream's rewrites, which only the ready file has:".into()]);
        lines.extend(rewrite_effects(check, &NoProgress).await?.iter().flat_map(rewrite_lines));
        let overview = Report::new(fixed).overview();
        lines.push(String::new());
        lines.extend(counts(&overview));
        lines.extend(findings(fixed, &overview).await?);
        cites_evidence |= has_evidence(&overview);
    }
    if cites_evidence {
        lines.extend([String::new(), EVIDENCE.into()]);
    }
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{}", visible(line)))?)
}

fn has_evidence(Overview { remarks, notices, causes, .. }: &Overview) -> bool {
    !remarks.is_empty()
        || notices.iter().any(|notice| !notice.is_own_rule)
        || causes.iter().any(|cause| !cause.is_own_rule)
}

/// The rule's id, and its evidence unless it is the stream's own rule.
fn source(rule: Rule, evidence: Evidence, is_own_rule: bool) -> String {
    let id = rule.info().id;
    if is_own_rule { format!("[{id}]") } else { format!("[{id}, {evidence}]") }
}

fn rewrite_lines(group: &RewriteEffects) -> Vec<String> {
    let mut lines: Vec<String> = group.rewrites.iter().map(|rewrite| format!("  - {}", rewrite.describe())).collect();
    for effect in &group.effects {
        lines.push(format!("      {}", effect.message));
        lines.extend(effect.examples.iter().take(EXAMPLES).map(|example| match example {
            EffectExample::Value { place, before, after, .. } => {
                let after = if after.is_empty() { "empty".into() } else { quoted(after) };
                format!("        {place}: {} becomes {after}", quoted(before))
            }
            EffectExample::Row { place, text } => format!("        {place}: {text}"),
        }));
    }
    lines
}

fn counts(overview: &Overview) -> Vec<String> {
    let summary = &overview.summary;
    let (processed, added) = (number(summary.records), number(summary.added));
    let problems = count(summary.problem_records, "problem record");
    let history = format!("  Refresh History: {processed} processed, {added} added, {problems}");
    let mut lines = vec![overview.decision.clone(), format!("  {}", overview.headline)];
    lines.extend(overview.ingests.then_some(history));
    lines.extend(summary.codes.iter().map(|(code, &rows)| format!("  {}: {}", code.name(), number(rows))));
    lines.extend(overview.earlier.iter().map(|against| {
        let [stored, new, updated, stale, doubled, repaired, gone] =
            [against.stored, against.new, against.updated, against.stale, against.doubled, against.repaired, against.disappearing].map(number);
        format!("  Against {stored} stored: {new} new, {updated} updated, {stale} ignored, {doubled} doubled, {gone} erased; {repaired} repaired")
    }));
    lines.extend(overview.remarks.iter().map(|remark| format!("  {} [{}]", remark.message, remark.evidence)));
    lines
}

async fn findings(checked: &CheckResult, overview: &Overview) -> Result<Vec<String>> {
    let warning = |fails: bool| if fails { "FAILED" } else { "Warning" };
    let mut lines = Vec::new();
    for notice in &overview.notices {
        let file = notice
            .file
            .as_ref()
            .filter(|_| overview.files.len() > 1)
            .map(|file| format!("{file}: "))
            .unwrap_or_default();
        let label = if notice.severity == Severity::Blocker { "BLOCKER" } else { warning(notice.fails) };
        lines.push(String::new());
        lines.push(format!(
            "{label}  {file}{} {}",
            notice.message,
            source(notice.rule, notice.evidence, notice.is_own_rule)
        ));
        lines.push(format!("  Fix: {}", notice.fix));
    }
    for (cause, examples) in
        overview.causes.iter().zip(Report::new(checked).examples(&overview.causes, EXAMPLES).await?)
    {
        let label = cause
            .code
            .map_or(if cause.severity == Severity::Problem { "DROPPED" } else { warning(cause.fails) }, |code| {
                code.name()
            });
        let field = cause.field.as_ref().map(|field| format!("{field}: ")).unwrap_or_default();
        lines.push(String::new());
        lines.push(format!(
            "{label}  {field}{} {}",
            cause.message,
            source(cause.rule, cause.evidence, cause.is_own_rule)
        ));
        lines.extend(examples.iter().map(|example| match &example.key {
            Some(key) => format!("  {}, key {}: {}", example.place, quoted(key), example.message),
            None => format!("  {}: {}", example.place, example.message),
        }));
        if let more @ 1.. = cause.count - examples.len() as u64 {
            lines.push(format!("  and {} more", number(more)));
        }
        lines.push(format!("  Fix: {}", cause.fix));
    }
    Ok(lines)
}
