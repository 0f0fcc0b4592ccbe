//! One report on a whole project, to send on. It holds no script and loads nothing.

use std::fmt::{self, Display};

use super::{LinkReport, ProjectReport, StreamReport, UNCHECKED, UnionReport};
use crate::check::Severity;
use crate::evidence::DISCLAIMER;
use crate::messages::help;
use crate::project::{ProjectCheck, ProjectStream};
use crate::report::Status;
use crate::report::html::{STYLE, Text};
use crate::value::Value;
use crate::words::{count, list, number, quoted, visible};

const PROJECT_STYLE: &str = "section.clean{border-color:#3d8f63}section .bar{height:.4rem;margin:.3rem 0}\
                             summary{cursor:pointer;color:var(--quiet)}a{color:inherit}";

impl ProjectCheck {
    /// The report as HTML. With `values` off it holds no cell of the files: only names and counts.
    pub fn html(&self, values: bool) -> String {
        Page { check: self, report: self.report(), values }.to_string()
    }
}

struct Page<'a> {
    check: &'a ProjectCheck,
    report: ProjectReport,
    values: bool,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ProjectReport { name, headline, remarks, streams, links, unions, .. } = &self.report;
        let name = Text(name.as_deref().unwrap_or("Project"));
        writeln!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Rowcall report: {name}</title>\n<style>{STYLE}{PROJECT_STYLE}</style>\n<main>\n\
             <p class=\"quiet\">Rowcall report · {name} · {}</p>\n<h1>{}</h1>",
            Value::Date(self.check.now),
            Text(headline),
        )?;
        remarks.iter().try_for_each(|remark| writeln!(f, "<p>{}</p>", Text(remark)))?;
        heading(f, "Links", links.len())?;
        links.iter().try_for_each(|link| self.link(f, link))?;
        heading(f, "Unions", unions.len())?;
        unions.iter().try_for_each(|found| union(f, found))?;
        heading(f, "Streams", streams.len())?;
        streams
            .iter()
            .zip(&self.check.project.streams)
            .try_for_each(|(stream, entry)| self.stream(f, stream, entry))?;
        let key = "Evidence: <b>documented</b>, Salesforce says so; <b>reported</b>, a third party saw it; <b>assumed</b>, Rowcall's own choice.";
        writeln!(f, "<p class=\"quiet\">{key} {DISCLAIMER}</p>\n</main>\n</html>")
    }
}

impl Page<'_> {
    fn hides_names(&self, stream: &str) -> bool {
        !self.values && self.report.may_lack_header(stream)
    }

    fn link(&self, f: &mut fmt::Formatter<'_>, link: &LinkReport) -> fmt::Result {
        let guessed = if link.guessed { "guessed" } else { "" };
        if self.hides_names(&link.from.stream) || self.hides_names(&link.to.stream) {
            let headline = if link.counts.is_some() { &link.headline } else { UNCHECKED };
            open_section(f, link.status, &format!("{} → {}", link.from.stream, link.to.stream), guessed, headline)?;
            return close_section(f, None);
        }
        open_section(f, link.status, &format!("{} → {}", link.from, link.to), guessed, &link.headline)?;
        if let Some(counts) = &link.counts {
            bar(f, [counts.matched, counts.parent_lost, counts.orphans, 0])?;
        }
        write!(f, "<ul>")?;
        link.notes.iter().try_for_each(|note| write!(f, "<li>{}</li>", Text(&note.message)))?;
        for (end, samples) in [(&link.from, &link.samples.from), (&link.to, &link.samples.to)] {
            if self.values && !samples.is_empty() {
                let samples = list(samples.iter().map(|sample| quoted(sample)));
                write!(f, "<li class=\"quiet\">{}: {}</li>", Text(&end.to_string()), Text(&samples))?;
            }
        }
        write!(f, "</ul>")?;
        close_section(f, link.fixed.as_ref().map(|fixed| &fixed.headline))
    }

    fn stream(&self, f: &mut fmt::Formatter<'_>, stream: &StreamReport, entry: &ProjectStream) -> fmt::Result {
        let files =
            list(stream.files.iter().map(|file| crate::project::files::file_name(&file.to_string()).to_owned()));
        let hides_names = self.hides_names(&stream.name);
        // Why a file could not be read may quote its first row.
        let headline = if hides_names && stream.summary.is_none() { UNCHECKED } else { &stream.headline };
        open_section(f, stream.status, &stream.name, &files, headline)?;
        if let Some(summary) = &stream.summary {
            bar(f, [summary.loads, summary.partial, summary.rejected, summary.dropped])?;
            write!(f, "<ul>")?;
            if !stream.missing.is_empty() {
                write!(f, "<li>{}</li>", Text(&super::no_file(&stream.missing)))?;
            }
            for notice in &stream.notices {
                let message = if self.values { &notice.message } else { help(notice.rule).title };
                finding(f, None, message, notice.severity, notice.evidence, &notice.fix)?;
            }
            for cause in &stream.causes {
                let counted = format!("{} ({})", help(cause.rule).title, count(cause.count, "row"));
                let message = if self.values { &cause.message } else { &counted };
                finding(
                    f,
                    cause.field.as_deref().filter(|_| !hides_names),
                    message,
                    cause.severity,
                    cause.evidence,
                    if self.values { &cause.fix } else { "" },
                )?;
            }
            write!(f, "</ul>")?;
        }
        write!(f, "<details><summary>Settings and assumptions</summary><table>")?;
        let assumptions = entry.stream.assume.in_words().map(|(_, words)| ("Assumed".to_owned(), words.to_owned()));
        let guess = entry.category_guessed.then(|| ("Guessed".to_owned(), "The category.".to_owned()));
        let settings = match () {
            () if hides_names => Vec::new(),
            () if self.values => entry.stream.in_words(),
            () => entry.stream.in_words_without_values(),
        };
        for (label, value) in settings.into_iter().chain(guess).chain(assumptions) {
            write!(f, "<tr><th scope=\"row\">{}</th><td>{}</td></tr>", Text(&label), Text(&value))?;
        }
        write!(f, "</table></details>")?;
        close_section(f, stream.fixed.as_ref().map(|fixed| &fixed.headline))
    }
}

fn union(f: &mut fmt::Formatter<'_>, union: &UnionReport) -> fmt::Result {
    open_section(f, union.status, &union.streams.join(" + "), "", &union.headline)?;
    close_section(f, union.fixed.as_ref().map(|fixed| &fixed.headline))
}

fn heading(f: &mut fmt::Formatter<'_>, title: &str, items: usize) -> fmt::Result {
    if items == 0 { Ok(()) } else { writeln!(f, "<h2>{title} <small>{}</small></h2>", number(items as u64)) }
}

fn open_section(f: &mut fmt::Formatter<'_>, status: Status, title: &str, detail: &str, headline: &str) -> fmt::Result {
    let class = match status {
        Status::Clean => "clean",
        Status::Warnings => "warning",
        Status::Problems | Status::Blocked => "problem",
    };
    let [title, detail] = [title, detail].map(visible);
    write!(
        f,
        "<section class=\"{class}\"><h3>{} <small>{}</small></h3><p>{}</p>",
        Text(&title),
        Text(&detail),
        Text(headline)
    )
}

fn close_section(f: &mut fmt::Formatter<'_>, fixed: Option<&String>) -> fmt::Result {
    fixed.iter().try_for_each(|fixed| write!(f, "<p><b>After the rewrites:</b> {}</p>", Text(fixed)))?;
    writeln!(f, "</section>")
}

fn bar(f: &mut fmt::Formatter<'_>, rows: [u64; 4]) -> fmt::Result {
    write!(f, "<div class=\"bar\">")?;
    let mut parts = ["loads", "partial", "rejected", "dropped"].into_iter().zip(rows).filter(|&(_, rows)| rows > 0);
    parts.try_for_each(|(class, rows)| write!(f, "<i class=\"{class}\" style=\"flex:{rows}\"></i>"))?;
    write!(f, "</div>")
}

fn finding(
    f: &mut fmt::Formatter<'_>,
    field: Option<&str>,
    message: &str,
    severity: Severity,
    evidence: impl Display,
    fix: &str,
) -> fmt::Result {
    let field = field.map(|field| format!("{field}: ")).unwrap_or_default();
    write!(
        f,
        "<li>{}{} <small>{} · {evidence}<br>{}</small></li>",
        Text(&field),
        Text(message),
        severity.name(),
        Text(fix)
    )
}
