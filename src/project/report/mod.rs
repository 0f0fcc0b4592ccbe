//! What a project's check found, put into words.

mod html;
mod messages;
mod summary;
mod view;

pub(super) use messages::{link_headline, no_file};
pub use view::*;

use super::check::{Attempt, BatchOverview, Join, Overlap, StreamCheck, Versions};
use super::files::subject;
use super::{LinkSamples, Project, ProjectCheck, ProjectStream, StreamFiles, StreamLink, Union};
use crate::check::Severity;
use crate::report::Status;
use crate::rules::Rule;
use crate::stream::Allowance;

/// Stands for a reason that may quote a cell.
const UNCHECKED: &str = "It could not be checked.";

impl ProjectCheck {
    /// Everything about the check but its rows.
    pub fn report(&self) -> ProjectReport {
        let Project { name, streams, links, unions, .. } = &self.project;
        let streams: Vec<_> = (streams.iter().zip(&self.assignment.streams).zip(&self.streams))
            .map(|((entry, files), checked)| stream_report(entry, files, checked))
            .collect();
        let links: Vec<_> = links.iter().zip(&self.links).map(|(link, joins)| link_report(link, joins)).collect();
        let unions: Vec<_> = unions.iter().zip(&self.unions).map(|(union, found)| union_report(union, found)).collect();

        let verdicts = (streams.iter().map(|stream| (stream.status, stream.passes)))
            .chain(links.iter().map(|link| (link.status, link.passes)))
            .chain(unions.iter().map(|union| (union.status, union.passes)));
        // A project with no streams has checked nothing, which is no all-clear.
        let (status, passes) = verdicts.reduce(|a, b| (a.0.max(b.0), a.1 && b.1)).unwrap_or((Status::Blocked, false));
        let left_out = self.assignment.unassigned.iter().filter(|other| other.unusable.is_none());
        let left_out = Vec::from_iter(left_out.map(|other| other.file.to_string()));
        let status = if left_out.is_empty() { status } else { status.max(Status::Warnings) };
        let merged = self.project.streams.iter().zip(&self.assignment.streams).filter_map(|(entry, found)| {
            let mut subjects = found.files.iter().map(|file| subject(&file.to_string()).to_lowercase());
            let first = subjects.next()?;
            (entry.stream.name_guessed && subjects.any(|other| other != first)).then(|| messages::merged(entry, found))
        });
        let (headline, remarks) = Default::default();
        let report = ProjectReport { name: name.clone(), status, passes, headline, remarks, streams, links, unions };
        let remarks =
            messages::left_out(&left_out).into_iter().chain(merged).chain(messages::remarks(&report)).collect();
        ProjectReport { headline: messages::project_headline(&report, left_out.len() as u64), remarks, ..report }
    }
}

impl ProjectReport {
    /// Whether a stream's column names may be cells, as in a file with no header.
    fn may_lack_header(&self, stream: &str) -> bool {
        self.streams.iter().filter(|found| found.name == stream).any(|found| {
            found.summary.is_none() && !found.files.is_empty()
                || found.notices.iter().any(|notice| notice.rule == Rule::NoHeader)
        })
    }
}

fn stream_report(
    entry: &ProjectStream,
    files: &StreamFiles,
    checked: &Attempt<std::rc::Rc<StreamCheck>>,
) -> StreamReport {
    let unchecked = StreamReport {
        name: entry.name().to_owned(),
        status: Status::Blocked,
        passes: false,
        headline: String::new(),
        worst: None,
        summary: None,
        files: files.files.clone(),
        missing: files.missing.clone(),
        category: entry.stream.category,
        category_guessed: entry.category_guessed,
        key_guessed: entry.stream.key_guessed,
        edited_rows: 0,
        notices: Vec::new(),
        causes: Vec::new(),
        columns: Vec::new(),
        fixed: None,
    };
    let checked = match checked {
        Ok(checked) => checked,
        Err(why) => return StreamReport { headline: why.message.clone(), ..unchecked },
    };
    let (overview, is_whole) = (checked.original.overview.clone(), files.missing.is_empty());
    let fixed = checked.fixed.as_ref().map(|fixed| {
        let BatchOverview { status, headline, summary, .. } = &fixed.overview;
        FixedStream { status: *status, headline: headline.clone(), summary: summary.clone() }
    });
    StreamReport {
        status: if is_whole { overview.status } else { Status::Blocked },
        passes: is_whole && overview.passes,
        worst: if is_whole { worst(&overview) } else { Some(no_file(&files.missing)) },
        headline: overview.headline,
        summary: Some(overview.summary),
        edited_rows: overview.edited_rows,
        notices: overview.notices,
        causes: overview.causes,
        columns: overview.columns,
        fixed,
        ..unchecked
    }
}

/// The first blocker, or else the largest cause, or else the first warning about a file.
fn worst(BatchOverview { notices, causes, .. }: &BatchOverview) -> Option<String> {
    let blocker =
        notices.iter().find(|notice| notice.severity == Severity::Blocker).map(|notice| notice.message.clone());
    let cause = causes.first().map(|cause| match &cause.field {
        Some(field) => format!("{field}: {}", cause.message),
        None => cause.message.clone(),
    });
    blocker.or(cause).or_else(|| notices.first().map(|notice| notice.message.clone()))
}

fn link_report(link: &StreamLink, joins: &Attempt<Versions<Join>>) -> LinkReport {
    let unchecked = LinkReport {
        from: link.from.clone(),
        to: link.to.clone(),
        guessed: link.guessed,
        status: Status::Blocked,
        passes: false,
        headline: String::new(),
        rate: None,
        counts: None,
        notes: Vec::new(),
        samples: LinkSamples::default(),
        fixed: None,
    };
    match joins {
        Err(why) => LinkReport { headline: why.message.clone(), ..unchecked },
        Ok(Versions { original, fixed }) => {
            let FixedLink { status, headline, rate, counts, notes, samples } = describe_join(link, original);
            let (passes, fixed) = (status <= Status::Warnings, fixed.as_ref().map(|join| describe_join(link, join)));
            LinkReport { status, passes, headline, rate, counts: Some(counts), notes, samples, fixed, ..unchecked }
        }
    }
}

fn describe_join(link: &StreamLink, join: &Join) -> FixedLink {
    let (counts, notes) = (join.counts.clone(), messages::link_notes(link, join));
    let status = match () {
        () if !link.max_unmatched.unwrap_or(Allowance::Rows(0)).covers(counts.unmatched(), counts.rows) => {
            Status::Problems
        }
        () if notes.is_empty() => Status::Clean,
        () => Status::Warnings,
    };
    let (headline, rate) = (link_headline(&counts), messages::rate(&counts));
    FixedLink { status, headline, rate, counts, notes, samples: join.samples.clone() }
}

fn union_report(union: &Union, overlaps: &Attempt<Versions<Overlap>>) -> UnionReport {
    let describe = |overlap: &Overlap| {
        let shared_keys = overlap.shared.len() as u64;
        FixedUnion { headline: messages::union_headline(shared_keys), shared_keys }
    };
    let (status, headline, shared_keys, fixed) = match overlaps {
        Err(why) => (Status::Blocked, why.message.clone(), None, None),
        Ok(Versions { original, fixed }) => {
            let FixedUnion { headline, shared_keys } = describe(original);
            let status = if shared_keys == 0 { Status::Clean } else { Status::Problems };
            (status, headline, Some(shared_keys), fixed.as_deref().map(describe))
        }
    };
    let (streams, prefixes) = (union.streams.clone(), Project::suggest_prefixes(union));
    UnionReport { streams, status, passes: status == Status::Clean, headline, shared_keys, prefixes, fixed }
}
