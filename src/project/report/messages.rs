//! The sentences of a project's report.

use super::{LinkNote, LinkNoteKind, ProjectReport};
use crate::project::check::Join;
use crate::project::files::file_name;
use crate::project::{LinkCounts, NearMiss, NearMissCause, ProjectStream, StreamFiles, StreamLink};
use crate::report::Status;
use crate::value::FieldType;
use crate::words::{agree, count, list, number, quoted};

/// Why a stream lacks some or all of its files.
pub fn no_file(patterns: &[String]) -> String {
    match patterns {
        [] => "The project names no file for this stream.".into(),
        _ => format!("No file matches {}.", list(patterns.iter().map(|pattern| quoted(pattern)))),
    }
}

/// Names the tables that no stream took, if there are any.
pub fn left_out(files: &[String]) -> Option<String> {
    let (count, files) = (files.len(), list(files.iter().map(|file| quoted(file_name(file)))));
    match count {
        0 => None,
        1 => {
            Some(format!("{files} belongs to no stream, and was not checked. Add it to one if it is part of the load."))
        }
        _ => Some(format!("{files} belong to no stream, and were not checked. Add those that are part of the load.")),
    }
}

/// Points out a guessed stream whose files are named differently.
pub fn merged(entry: &ProjectStream, found: &StreamFiles) -> String {
    let files = list(found.files.iter().map(|file| quoted(file_name(&file.to_string()))));
    format!(
        "{files} have like columns, so they are one stream, {}. Part them if they are different tables.",
        entry.name()
    )
}

/// The verdict on a project, from which `left_out` tables belong to no stream.
pub fn project_headline(report: &ProjectReport, left_out: u64) -> String {
    let ProjectReport { streams, links, unions, .. } = report;
    let failing = [
        (streams.iter().filter(|stream| !stream.passes).count(), streams.len(), "stream"),
        (links.iter().filter(|link| !link.passes).count(), links.len(), "link"),
        (unions.iter().filter(|union| !union.passes).count(), unions.len(), "union"),
    ];
    let total: usize = failing.iter().map(|(failing, ..)| failing).sum();
    let parts = failing.into_iter().filter(|&(failing, ..)| failing > 0).map(|(failing, all, noun)| match all {
        1 => format!("the {noun}"),
        _ => format!("{} of {}", number(failing as u64), count(all as u64, noun)),
    });
    let (streams, links) = (count(streams.len() as u64, "stream"), count(links.len() as u64, "link"));
    match report.status {
        _ if report.streams.is_empty() => "The project has no streams".into(),
        _ if total > 0 => format!("Not ready: {} {} attention", list(parts), agree(total as u64, "needs", "need")),
        _ if left_out > 0 => {
            format!("Not finished: {} {} not checked", count(left_out, "file"), agree(left_out, "was", "were"))
        }
        Status::Clean if report.links.is_empty() => format!("Every row of {streams} loads. No links were checked"),
        Status::Clean => {
            format!("Every row of {streams} loads, and {links} {}", agree(report.links.len() as u64, "holds", "hold"))
        }
        _ => "The project passes, but some things need a look first".into(),
    }
}

pub fn remarks(report: &ProjectReport) -> Vec<String> {
    let guessed = report.links.iter().filter(|link| link.guessed).count() as u64;
    let guesses = match guessed {
        0 => None,
        1 => Some("1 link is Rowcall's guess. Confirm it or remove it.".to_owned()),
        _ => Some(format!("{} links are Rowcall's guesses. Confirm or remove each.", number(guessed))),
    };
    let guessed: Vec<String> =
        report.streams.iter().filter(|stream| stream.key_guessed).map(|stream| stream.name.clone()).collect();
    let keys = match guessed.len() {
        0 => None,
        1 => Some(format!("The key of {} is Rowcall's guess. Another key gives other results.", list(guessed))),
        _ => Some(format!("The keys of {} are Rowcall's guesses. Other keys give other results.", list(guessed))),
    };
    let edits = match report.streams.iter().map(|stream| stream.edited_rows).sum() {
        0 => None,
        rows => Some(format!(
            "The counts include edits by hand to {}. Only the ready files have them: the sources still need them.",
            count(rows, "row")
        )),
    };
    let scope = "Values are compared exactly, and letter case counts (reported). Rowcall models neither key qualifiers \
                 nor identity resolution.";
    [edits, keys, guesses]
        .into_iter()
        .flatten()
        .chain((report.links.len() + report.unions.len() > 0).then(|| scope.to_owned()))
        .collect()
}

/// The share of rows with a value that match. It is rounded away from both ends, so only all or none reads as such.
pub fn rate(counts: &LinkCounts) -> Option<String> {
    let tenths = (1000 * counts.matched).checked_div(counts.rows - counts.blank)?;
    Some(match (tenths / 10, tenths % 10) {
        (0, 0) if counts.matched > 0 => "<0.1%".into(),
        (whole, 0) => format!("{whole}%"),
        (whole, tenth) => format!("{whole}.{tenth}%"),
    })
}

pub fn link_headline(counts: &LinkCounts) -> String {
    let (filled, blank) = (counts.rows - counts.blank, counts.blank);
    let matching = match rate(counts) {
        None if blank == 0 => return "No rows to match".into(),
        None => return format!("No rows to match: {} {} blank", number(blank), agree(blank, "is", "are")),
        Some(_) if counts.matched == filled && filled == 1 => "1 row matches".to_owned(),
        Some(_) if counts.matched == filled => format!("All {} match", count(filled, "row")),
        Some(rate) => {
            format!(
                "{} of {} {} ({rate})",
                number(counts.matched),
                count(filled, "row"),
                agree(counts.matched, "matches", "match")
            )
        }
    };
    match blank {
        0 => matching,
        _ => format!("{matching}, and {} more {} blank", number(blank), agree(blank, "is", "are")),
    }
}

pub fn link_notes(StreamLink { from, to, .. }: &StreamLink, join: &Join) -> Vec<LinkNote> {
    let (&LinkCounts { rows, blank, orphans, parent_lost, lost_parents, .. }, sides) = (&join.counts, &join.sides);
    let (children, parents) = (&from.stream, &to.stream);
    let mut notes = Vec::new();
    let mut note = |kind, message| notes.push(LinkNote { kind, message });
    if orphans > 0 {
        let (rows, refer) = (count(orphans, "row"), agree(orphans, "refers", "refer"));
        note(LinkNoteKind::Orphans, format!("{rows} of {children} {refer} to nothing in {parents}."));
    }
    if let Some(near_miss) = &join.counts.near_miss {
        note(LinkNoteKind::NearMiss, near_miss_sentence(near_miss, orphans));
    }
    if parent_lost > 0 {
        let (rows, lose) = (count(parent_lost, "row"), agree(parent_lost, "loses its", "lose their"));
        let lost = count(lost_parents, "row");
        note(
            LinkNoteKind::ParentLost,
            format!("{rows} of {children} {lose} match, because {lost} of {parents} would not load."),
        );
    }
    let (from_kind, to_kind) = (sides.from.kind, sides.to.kind);
    let is_number_and_text = |a: FieldType, b: FieldType| a.is_numeric() && b.is_text();
    if is_number_and_text(from_kind, to_kind) || is_number_and_text(to_kind, from_kind) {
        let message = format!(
            "{from} is a {from_kind} field and {to} is a {to_kind} field. Rowcall compares the number's plain digits, but \
             Data 360 may not join them (assumed). Give both the same type."
        );
        note(LinkNoteKind::TypeMismatch, message);
    } else if from_kind != to_kind
        && !(from_kind.is_text() && to_kind.is_text() || from_kind.is_numeric() && to_kind.is_numeric())
    {
        let message =
            format!("{from} has the type {from_kind} and {to} has the type {to_kind}. Give both the same type.");
        note(LinkNoteKind::TypeMismatch, message);
    }
    if rows > 0 && blank == rows {
        note(LinkNoteKind::AllBlank, format!("{from} is empty in every row, so nothing was compared."));
    }
    let explained = join.counts.near_miss.as_ref().map_or(0, |near_miss| near_miss.matched);
    if join.counts.unmatched() > explained && sides.stored.is_none() && sides.to.batch.stream.upserts() {
        let message = format!(
            "If the file of {parents} holds only changes, it lacks the parents that are stored already. Give the \
             stream its earlier load to count them."
        );
        note(LinkNoteKind::NoEarlierLoad, message);
    }
    notes
}

fn near_miss_sentence(&NearMiss { cause, matched }: &NearMiss, orphans: u64) -> String {
    let which = match orphans {
        1 => "It".to_owned(),
        _ if matched == orphans => "All of them".to_owned(),
        _ => format!("{} of them", number(matched)),
    };
    match cause {
        NearMissCause::Case => format!("{which} would match but for letter case."),
        NearMissCause::Padding => format!("{which} would match but for spaces around the value."),
        NearMissCause::LeadingZeros => format!("{which} would match but for leading zeros."),
        NearMissCause::SalesforceId => {
            format!("{which} would match, but one side has Salesforce ids of 15 characters and the other of 18.")
        }
        NearMissCause::Punctuation => format!("{which} would match but for punctuation."),
        NearMissCause::Prefix => format!("{which} would match but for a prefix on one side."),
        NearMissCause::Suffix => format!("{which} would match but for a suffix on one side."),
    }
}

pub fn union_headline(shared: u64) -> String {
    match shared {
        0 => "No key is in more than one stream".into(),
        1 => "1 key is in more than one stream, so its rows could be taken for one".into(),
        _ => format!("{} keys are in more than one stream, so different rows could be taken for one", number(shared)),
    }
}
