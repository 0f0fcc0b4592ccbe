//! A project's verdict for the summary of a CI job, which many more people can read than can read the files.

use super::{LinkReport, ProjectReport, StreamReport, UNCHECKED, UnionReport};
use crate::messages::help;
use crate::report::Status;
use crate::report::html::Text;
use crate::words::{count, visible};

impl ProjectReport {
    /// The verdict as Markdown. It holds names and counts, and no cell of the files.
    ///
    /// It is one block of HTML with no empty line, so that no name is read as Markdown.
    pub fn summary(&self) -> String {
        let streams = self.streams.iter().map(|stream| self.stream_row(stream));
        let links = self.links.iter().map(|link| self.link_row(link));
        let rows: String = streams.chain(links).chain(self.unions.iter().map(union_row)).collect();
        let remarks: String = self.remarks.iter().map(|remark| format!("<p>{}</p>\n", text(remark))).collect();
        let (name, headline) = (text(self.name.as_deref().unwrap_or("Rowcall")), text(&self.headline));
        format!("<h2>{name}: {headline}</h2>\n<table>\n{rows}</table>\n{remarks}")
    }

    fn stream_row(&self, stream: &StreamReport) -> String {
        let hides_names = self.may_lack_header(&stream.name);
        let headline = if hides_names && stream.summary.is_none() { UNCHECKED } else { &stream.headline };
        let missing = stream.worst.clone().filter(|_| !stream.missing.is_empty());
        let notices = stream.notices.iter().map(|notice| help(notice.rule).title.to_owned());
        let causes = stream.causes.iter().map(|cause| {
            let field = cause.field.as_ref().filter(|_| !hides_names).map(|field| format!("{field}: "));
            format!("{}{} ({})", field.unwrap_or_default(), help(cause.rule).title, count(cause.count, "row"))
        });
        row(stream.status, stream.passes, &stream.name, headline, missing.into_iter().chain(notices).chain(causes))
    }

    fn link_row(&self, link: &LinkReport) -> String {
        let LinkReport { from, to, status, passes, .. } = link;
        if self.may_lack_header(&from.stream) || self.may_lack_header(&to.stream) {
            let headline = if link.counts.is_some() { &link.headline } else { UNCHECKED };
            return row(*status, *passes, &format!("{} → {}", from.stream, to.stream), headline, []);
        }
        let notes = link.notes.iter().map(|note| note.message.clone());
        row(*status, *passes, &format!("{from} → {to}"), &link.headline, notes)
    }
}

fn union_row(union: &UnionReport) -> String {
    row(union.status, union.passes, &union.streams.join(" + "), &union.headline, [])
}

fn row(status: Status, passes: bool, name: &str, headline: &str, details: impl IntoIterator<Item = String>) -> String {
    let verdict = match status {
        Status::Clean => "Passes",
        _ if passes => "Needs a look",
        _ => "<b>Fails</b>",
    };
    let details: String = details.into_iter().map(|detail| format!("<br>{}", text(&detail))).collect();
    format!("<tr><td>{verdict}</td><td><code>{}</code></td><td>{}{details}</td></tr>\n", text(name), text(headline))
}

/// Text on one line that stays text.
fn text(text: &str) -> String {
    Text(&visible(text)).to_string()
}
