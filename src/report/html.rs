//! A one-page report to send on. It holds no script and loads nothing.

use std::fmt::{self, Display, Write};

use super::{Cause, Example, Overview, Report};
use crate::Result;
use crate::check::Check;
use crate::evidence::DISCLAIMER;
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
        let totals = [
            ("Processed", summary.records),
            ("Added", summary.added),
            ("Problem records", summary.problem_records),
            ("Dropped", summary.dropped),
        ];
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

    fn findings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Overview { notices, causes, .. } = &self.overview;
        if !notices.is_empty() {
            writeln!(f, "<h2>About the file</h2>")?;
        }
        for notice in notices {
            let about: Vec<String> =
                notice.file.iter().cloned().chain(notice.field.iter().map(|field| self.name(field))).collect();
            let message = if self.values {
                notice.message.clone()
            } else {
                format!("{}: {}", help(notice.rule).title, about.join(", "))
            };
            let (severity, evidence, fix) = (notice.severity.name(), notice.evidence, Text(notice.fix));
            writeln!(
                f,
                "<section class=\"{severity}\"><h3>{} <small>{severity} · {evidence}</small></h3><p>{fix}</p></section>",
                Text(&message)
            )?;
        }
        if !causes.is_empty() {
            writeln!(f, "<h2>Causes</h2>")?;
        }
        for (place, cause) in causes.iter().enumerate() {
            self.cause(f, cause, self.examples.get(place).map_or(&[], Vec::as_slice))?;
        }
        Ok(())
    }

    fn cause(&self, f: &mut fmt::Formatter<'_>, cause: &Cause, examples: &[Example]) -> fmt::Result {
        let field = cause.field.as_ref().map(|field| format!("{}: ", self.name(field))).unwrap_or_default();
        let message = if self.values {
            cause.message.clone()
        } else {
            format!("{} ({})", help(cause.rule).title, count(cause.count, "row"))
        };
        let (severity, label) = (cause.severity.name(), cause.code.map_or(cause.severity.name(), |code| code.name()));
        write!(
            f,
            "<section class=\"{severity}\"><h3>{}{} <small>{label} · {}</small></h3><ul>",
            Text(&field),
            Text(&message),
            cause.evidence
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
        self.stream.assume.in_words().iter().try_for_each(|(_, words)| writeln!(f, "<li>{}</li>", Text(words)))?;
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
