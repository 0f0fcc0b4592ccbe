//! A one-page report to send on. It holds no script and loads nothing.

use std::fmt::{self, Display, Write};

use super::{Cause, Example, Notice, Overview, Report};
use crate::Result;
use crate::check::Check;
use crate::evidence::{DISCLAIMER, Evidence};
use crate::messages::help;
use crate::read::Input;
use crate::rules::Rule;
use crate::stream::Stream;
use crate::value::{Instant, Value};
use crate::words::{count, number};

/// The style sheet of every HTML report.
pub(crate) const STYLE: &str = include_str!("html.css");

/// How many rows illustrate each cause, and how many causes are illustrated.
const EXAMPLES: usize = 3;
const ILLUSTRATED: usize = 50;

/// The report as HTML. With `values` off it holds no cell of the file: only names, counts and row numbers.
pub async fn html(check: &Check, values: bool) -> Result<String> {
    let overview = Report::new(&check.original).overview();
    let examples = Report::new(&check.original)
        .examples(&overview.causes[..overview.causes.len().min(ILLUSTRATED)], EXAMPLES)
        .await?;
    let fixed = check.fixed.as_ref().map(|fixed| Report::new(fixed).overview());
    Ok(Page {
        inputs: check.original.inputs(),
        overview,
        fixed,
        examples,
        stream: check.original.stream(),
        now: check.original.plan().now,
        values,
    }
    .to_string())
}

/// Text that stays text.
pub(crate) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .chars()
            .try_for_each(|c| if "<>&\"'".contains(c) { write!(f, "&#{};", u32::from(c)) } else { f.write_char(c) })
    }
}

/// What stands after a finding's heading. The stream's own rules have no evidence.
fn marks(label: &str, fails: bool, evidence: Option<Evidence>) -> String {
    let label = if fails { "fails the check" } else { label };
    evidence.map_or(label.into(), |evidence| format!("{label} · {evidence}"))
}

struct Page<'a> {
    inputs: Vec<Input>,
    overview: Overview,
    fixed: Option<Overview>,
    examples: Vec<Vec<Example>>,
    stream: &'a Stream,
    now: Instant,
    values: bool,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<&str> = self.overview.files.iter().map(|file| file.name.as_str()).collect();
        let files = files.join(", ");
        write!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>Rowcall report: {files}</title>\n<style>{}</style>\n<main>\n<p class=\"quiet\">Rowcall report · {files} · {}</p>\n",
            STYLE,
            Value::Date(self.now),
            files = Text(&files),
        )?;
        self.counts(f)?;
        self.findings(f)?;
        self.own_rules(f)?;
        self.edits(f)?;
        self.settings(f)?;
        let key = "Evidence: <b>documented</b>, Salesforce says so; <b>reported</b>, a third party saw it; <b>assumed</b>, Rowcall's own choice.";
        writeln!(f, "<p class=\"quiet\">{key} {DISCLAIMER}</p>\n</main>\n</html>")
    }
}

impl Page<'_> {
    /// Whether the names of the columns are cells, as they are in a file that has no header, and must be left out.
    fn hides_names(&self) -> bool {
        !self.values && self.overview.notices.iter().any(|notice| notice.rule == Rule::NoHeader)
    }

    /// A field's name, or its position if names are left out.
    fn name(&self, field: &str) -> String {
        let position = self.overview.columns.iter().position(|column| column.name == field);
        if self.hides_names() { format!("Column {}", position.map_or(0, |place| place + 1)) } else { field.to_owned() }
    }

    fn counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = &self.overview.summary;
        write!(
            f,
            "<h1>{}</h1>\n<p>{}</p>\n<div class=\"bar\">",
            Text(&self.overview.decision),
            Text(&self.overview.headline)
        )?;
        for (class, rows) in [
            ("loads", summary.loads),
            ("partial", summary.partial),
            ("rejected", summary.rejected),
            ("dropped", summary.dropped),
        ] {
            if rows > 0 {
                write!(f, "<i class=\"{class}\" style=\"flex:{rows}\"></i>")?;
            }
        }
        writeln!(f, "</div>\n<dl class=\"counts\">")?;
        let totals = match self.overview.ingests {
            true => [
                ("Processed", summary.records),
                ("Added", summary.added),
                ("Problem records", summary.problem_records),
                ("Dropped", summary.dropped),
            ],
            false => [
                ("Rows", summary.records),
                ("Load", summary.loads),
                ("Partial", summary.partial),
                ("Rejected", summary.rejected),
            ],
        };
        for (label, rows) in totals.into_iter().chain(summary.codes.iter().map(|(code, &rows)| (code.name(), rows))) {
            writeln!(f, "<div><dt>{label}</dt><dd>{}</dd></div>", number(rows))?;
        }
        writeln!(f, "</dl>")?;
        for remark in self.overview.remarks.iter().filter(|_| !self.hides_names()) {
            writeln!(f, "<p>{} <small>{}</small></p>", Text(&remark.message), remark.evidence)?;
        }
        self.fixed
            .iter()
            .try_for_each(|fixed| writeln!(f, "<p><b>After the rewrites:</b> {}.</p>", Text(&fixed.headline)))
    }

    /// What is wrong by Data 360's rules.
    fn findings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.overview.notices.iter().any(|notice| !notice.is_own_rule) {
            writeln!(f, "<h2>About the file</h2>")?;
        }
        self.notices(f, false)?;
        if self.overview.causes.iter().any(|cause| !cause.is_own_rule) {
            writeln!(f, "<h2>Causes</h2>")?;
        }
        self.causes(f, false)
    }

    fn own_rules(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Overview { notices, causes, .. } = &self.overview;
        if notices.iter().any(|notice| notice.is_own_rule) || causes.iter().any(|cause| cause.is_own_rule) {
            writeln!(f, "<h2>Your rules, which Data 360 does not apply</h2>")?;
        }
        self.notices(f, true)?;
        self.causes(f, true)
    }

    fn notices(&self, f: &mut fmt::Formatter<'_>, own: bool) -> fmt::Result {
        let notices = self.overview.notices.iter();
        notices.filter(|notice| notice.is_own_rule == own).try_for_each(|notice| self.notice(f, notice))
    }

    fn causes(&self, f: &mut fmt::Formatter<'_>, own: bool) -> fmt::Result {
        let mut causes = self.overview.causes.iter().enumerate().filter(|(_, cause)| cause.is_own_rule == own);
        causes.try_for_each(|(place, cause)| self.cause(f, cause, self.examples.get(place).map_or(&[], Vec::as_slice)))
    }

    fn notice(&self, f: &mut fmt::Formatter<'_>, notice: &Notice) -> fmt::Result {
        let about: Vec<String> =
            notice.file.iter().cloned().chain(notice.field.iter().map(|field| self.name(field))).collect();
        let message = match (self.values, help(notice.rule).title) {
            (true, _) => notice.message.clone(),
            (false, title) if about.is_empty() => title.into(),
            (false, title) => format!("{title}: {}", about.join(", ")),
        };
        let (severity, message, fix) = (notice.severity.name(), Text(&message), Text(&notice.fix));
        let marks = marks(severity, notice.fails, (!notice.is_own_rule).then_some(notice.evidence));
        writeln!(f, "<section class=\"{severity}\"><h3>{message} <small>{marks}</small></h3><p>{fix}</p></section>")
    }

    fn cause(&self, f: &mut fmt::Formatter<'_>, cause: &Cause, examples: &[Example]) -> fmt::Result {
        let field = cause.field.as_ref().map(|field| format!("{}: ", self.name(field))).unwrap_or_default();
        let message = if self.values {
            cause.message.clone()
        } else {
            format!("{} ({})", help(cause.rule).title, count(cause.count, "row"))
        };
        let severity = cause.severity.name();
        let label = cause.code.map_or(severity, |code| code.name());
        let marks = marks(label, cause.fails, (!cause.is_own_rule).then_some(cause.evidence));
        write!(
            f,
            "<section class=\"{severity}\"><h3>{}{} <small>{marks}</small></h3><ul>",
            Text(&field),
            Text(&message)
        )?;
        for example in examples {
            write!(
                f,
                "<li><span class=\"quiet\">{}</span> {}</li>",
                Text(
                    &example
                        .key
                        .as_ref()
                        .filter(|_| self.values)
                        .map_or(example.place.clone(), |key| format!("{key} ({})", example.place))
                ),
                Text(if self.values { &example.message } else { "" })
            )?;
        }
        writeln!(f, "</ul><p>{}</p></section>", Text(&cause.fix))
    }

    fn edits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edits: Vec<_> =
            self.inputs.iter().flat_map(|input| input.edits().iter().map(|edit| (&input.name, edit))).collect();
        if edits.is_empty() {
            return Ok(());
        }
        writeln!(f, "<h2>Edits by hand</h2>\n<p>They are in the ready file only. The source still needs them.</p>")?;
        if !self.values {
            return writeln!(f, "<p>Edited or left out: {}.</p>", count(edits.len() as u64, "row"));
        }
        writeln!(f, "<table>\n<tr><th>File</th><th>Row</th><th>Column</th><th>Before</th><th>After</th></tr>")?;
        for (file, edit) in edits {
            for change in &edit.changes {
                let (column, after) = (
                    change.column.as_deref().unwrap_or("(whole row)"),
                    change.after.as_deref().unwrap_or("(left out)"),
                );
                let [file, column, before, after] = [file, column, &change.before, after].map(Text);
                writeln!(
                    f,
                    "<tr><td>{file}</td><td>{}</td><td>{column}</td><td>{before}</td><td>{after}</td></tr>",
                    number(edit.row)
                )?;
            }
        }
        writeln!(f, "</table>")
    }

    fn settings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<h2>Assumptions</h2>\n<ul>")?;
        self.stream.assumptions_in_force().try_for_each(|words| writeln!(f, "<li>{}</li>", Text(words)))?;
        if self.hides_names() {
            return writeln!(
                f,
                "</ul>\n<p>The settings are left out: the file seems to have no header, so they would show its first row.</p>"
            );
        }
        writeln!(f, "</ul>\n<h2>Settings</h2>\n<table>")?;
        let settings = if self.values { self.stream.in_words() } else { self.stream.in_words_without_values() };
        settings.iter().try_for_each(|(label, value)| {
            writeln!(f, "<tr><th scope=\"row\">{}</th><td>{}</td></tr>", Text(label), Text(value))
        })?;
        writeln!(f, "</table>")
    }
}
