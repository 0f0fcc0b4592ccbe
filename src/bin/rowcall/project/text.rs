//! A project's report for a terminal.

use std::io::{self, Write};

use rowcall::check::Severity;
use rowcall::project::{FixKind, LinkFix, LinkReport, ProjectReport, StreamReport};
use rowcall::report::Status;
use rowcall::words::{list, number, quoted, visible};

/// How many of a stream's notices and causes are listed.
const FINDINGS: usize = 3;

/// Writes the report. `fixes` has the best fix of each link, if it has one.
pub fn report(report: &ProjectReport, fixes: &[Option<LinkFix>], out: &mut dyn Write) -> io::Result<()> {
    let streams = report.streams.iter().flat_map(stream).collect();
    let links = report.links.iter().zip(fixes).flat_map(|(found, fix)| link(found, fix.as_ref())).collect();
    let unions = report.unions.iter().flat_map(|union| {
        let details = union.fixed.iter().map(|fixed| format!("After rewrites: {}", fixed.headline)).collect();
        item(union.status, union.passes, &union.streams.join(" + "), &union.headline, details)
    });

    let mut lines = vec![report.headline.clone()];
    for (title, items) in [("Streams", streams), ("Links", links), ("Unions", Vec::from_iter(unions))] {
        if !items.is_empty() {
            lines.extend([String::new(), title.to_owned()].into_iter().chain(items));
        }
    }
    lines.extend(report.remarks.first().map(|_| String::new()).into_iter().chain(report.remarks.iter().cloned()));
    lines.iter().try_for_each(|line| writeln!(out, "{}", visible(line)))
}

fn item(status: Status, passes: bool, name: &str, headline: &str, details: Vec<String>) -> Vec<String> {
    let label = match status {
        Status::Clean => "ok",
        _ if passes => "look",
        _ => "FAIL",
    };
    let details = details.into_iter().map(|detail| format!("          {detail}"));
    [format!("  {label:4}  {name}: {headline}")].into_iter().chain(details).collect()
}

fn stream(stream: &StreamReport) -> Vec<String> {
    let (blockers, warnings): (Vec<_>, Vec<_>) =
        stream.notices.iter().partition(|notice| notice.severity == Severity::Blocker);
    let notice = |notice: &rowcall::report::Notice| {
        format!("{} [{}, {}]", notice.message, notice.rule.info().id, notice.evidence)
    };
    let causes = stream.causes.iter().map(|cause| {
        let field = cause.field.as_ref().map(|field| format!("{field}: ")).unwrap_or_default();
        format!("{field}{} [{}, {}]", cause.message, cause.rule.info().id, cause.evidence)
    });
    let mut findings: Vec<String> =
        blockers.into_iter().map(notice).chain(causes).chain(warnings.into_iter().map(notice)).collect();
    if findings.len() > FINDINGS + 1 {
        let more = findings.split_off(FINDINGS).len();
        findings.push(format!("and {} more, which --format json and --html list", number(more as u64)));
    }
    let files =
        (!stream.files.is_empty()).then(|| format!("From {}", list(stream.files.iter().map(ToString::to_string))));
    let missing = stream.worst.clone().filter(|_| !stream.missing.is_empty());
    let fixed = stream.fixed.as_ref().map(|fixed| format!("After rewrites: {}", fixed.headline));
    let details = files.into_iter().chain(missing).chain(findings).chain(fixed).collect();
    item(stream.status, stream.passes, &stream.name, &stream.headline, details)
}

fn link(link: &LinkReport, fix: Option<&LinkFix>) -> Vec<String> {
    let mut details: Vec<String> = link.notes.iter().map(|note| note.message.clone()).collect();
    for (end, samples) in [(&link.from, &link.samples.from), (&link.to, &link.samples.to)] {
        details.extend(
            (!samples.is_empty()).then(|| format!("{end} has {}", list(samples.iter().map(|sample| quoted(sample))))),
        );
    }
    details.extend(link.fixed.iter().map(|fixed| format!("After rewrites: {}", fixed.headline)));
    if let Some(fix) = fix {
        let by = if fix.kind == FixKind::Formula { "a formula field" } else { "a rewrite" };
        details.push(format!("Fix, by {by}: {}. Then: {}", fix.label, fix.headline));
        details
            .extend(fix.formulas.iter().map(|added| format!("  {}.{} = {}", added.stream, added.field, added.formula)));
        details.extend(fix.cautions.iter().map(|caution| format!("  {caution}")));
    }
    let name = format!("{} → {}{}", link.from, link.to, if link.guessed { " (guessed)" } else { "" });
    item(link.status, link.passes, &name, &link.headline, details)
}
