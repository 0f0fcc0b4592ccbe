//! One zip of every stream's ready file, problem file and set-up sheet.

use std::io::{self, Write};

use serde::Serialize;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::check::{BatchOverview, StreamCheck};
use super::{Download, ProjectCheck};
use crate::Result;
use crate::read::Progress;
use crate::report::ReadyOptions;
use crate::stream::free_label;
use crate::value::{Instant, Value};
use crate::words::visible;

/// What a project's zip holds, and what it lacks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ArchivePlan {
    /// A name for the zip.
    pub name: String,
    /// One for each stream, in the project's order.
    pub streams: Vec<ArchiveEntry>,
}

/// One stream's part of the zip.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ArchiveEntry {
    /// The stream's name.
    pub stream: String,
    /// The path of its ready file, unless that is refused.
    pub ready: Option<String>,
    /// How many rows that has.
    pub ready_rows: u64,
    /// The path of its problem file, if it has problem rows.
    pub problems: Option<String>,
    /// The path of its set-up sheet.
    pub setup: String,
    /// Why there is no ready file, if there is none.
    pub refusal: Option<String>,
    /// What would still stop the upload of the ready file.
    pub blockers: Vec<String>,
    /// What uploading the ready file may cost.
    pub caution: Option<String>,
    /// Whether that depends on the refresh mode, which is unknown.
    pub asks_refresh: bool,
    /// What else to know of the ready file.
    pub notes: Vec<String>,
}

impl ArchiveEntry {
    /// Its refusal, blockers, caution and notes as sentences.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let refusal = self.refusal.iter().map(|why| format!("It has no ready file. {why}"));
        let blockers = self.blockers.iter().map(|why| format!("Do not upload it yet. {why}"));
        refusal.chain(blockers).chain(self.caution.iter().chain(&self.notes).cloned())
    }
}

impl ProjectCheck {
    /// What [`Self::write_archive`] would write.
    pub async fn archive_plan(&self, options: ReadyOptions, progress: &dyn Progress) -> Result<ArchivePlan> {
        let mut stems: Vec<String> = Vec::new();
        let mut streams = Vec::new();
        for ((entry, files), checked) in self.project.streams.iter().zip(&self.assignment.streams).zip(&self.streams) {
            // Many file systems take no notice of case.
            let is_taken = |name: &str| stems.iter().any(|stem| stem.eq_ignore_ascii_case(&name.replace(' ', "-")));
            let stem = free_label(&file_stem(entry.name(), "stream"), is_taken).replace(' ', "-");
            let bare = ArchiveEntry {
                stream: entry.name().to_owned(),
                setup: format!("setup/{stem}-setup.txt"),
                ..Default::default()
            };
            streams.push(match checked {
                Err(why) => ArchiveEntry { refusal: Some(why.message.clone()), ..bare },
                Ok(checked) => {
                    let terms = checked.version(true).terms(options, progress).await?;
                    // Under a full refresh, a part of the batch would erase the rest.
                    let incomplete = (!files.missing.is_empty()).then(|| super::report::no_file(&files.missing));
                    let refusal = terms.refusal.or(incomplete);
                    ArchiveEntry {
                        ready: refusal.is_none().then(|| format!("ready/{stem}-ready.{}", terms.format.extension())),
                        ready_rows: if refusal.is_none() { terms.rows } else { 0 },
                        problems: (terms.problem_rows > 0).then(|| format!("problems/{stem}-problems.csv")),
                        refusal,
                        caution: terms.caution,
                        asks_refresh: terms.asks_refresh,
                        blockers: terms.blockers,
                        notes: terms.notes,
                        ..bare
                    }
                }
            });
            stems.push(stem);
        }
        Ok(ArchivePlan {
            name: file_stem(self.project.name.as_deref().unwrap_or_default(), "project") + ".zip",
            streams,
        })
    }

    /// Writes the zip, and gives what it holds. Its `README.txt` says the same, with every refusal.
    pub async fn write_archive(
        &self,
        options: ReadyOptions,
        out: &mut dyn Write,
        progress: &dyn Progress,
    ) -> Result<ArchivePlan> {
        let (mut plan, mut zip) = (self.archive_plan(options, progress).await?, ZipWriter::new_stream(out));
        let small = SimpleFileOptions::default()
            .last_modified_time(zip_time(self.now).unwrap_or_default())
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1));
        for ((entry, planned), checked) in self.project.streams.iter().zip(&mut plan.streams).zip(&self.streams) {
            zip.start_file(&planned.setup, small).map_err(io::Error::from)?;
            write!(zip, "{}", entry.stream.setup_sheet())?;
            let Ok(checked) = checked else { continue };
            let (batch, data) = (checked.version(true), small.large_file(may_pass_4_gb(checked)));
            if let Some(path) = &planned.ready {
                zip.start_file(path, data).map_err(io::Error::from)?;
                batch.write(Download::Ready(options), &mut zip, progress).await?;
            }
            // An entry cannot be taken back once it is started.
            if let Some(path) = planned.problems.take() {
                match batch.problem_file_refusal(options, progress).await? {
                    Some(why) => planned.notes.push(format!("It has no problem file. {why}")),
                    None => {
                        zip.start_file(&path, data).map_err(io::Error::from)?;
                        batch.write(Download::Problems(options), &mut zip, progress).await?;
                        planned.problems = Some(path);
                    }
                }
            }
        }
        for (name, text) in [("project.json", self.project.to_json()), ("README.txt", self.readme(&plan))] {
            zip.start_file(name, small).map_err(io::Error::from)?;
            zip.write_all(text.as_bytes())?;
        }
        zip.finish().map_err(io::Error::from)?;
        Ok(plan)
    }

    fn readme(&self, plan: &ArchivePlan) -> String {
        let report = self.report();
        let mut lines = vec![format!("The files as they were checked: {}.", report.headline)];
        for entry in &plan.streams {
            lines.extend([String::new(), entry.stream.clone()]);
            let paths = entry.ready.iter().chain(&entry.problems).chain([&entry.setup]).cloned();
            lines.extend(paths.chain(entry.remarks()).map(|line| format!("  {line}")));
        }
        if !report.links.is_empty() {
            lines.extend([String::new(), "Links, after any rewrites".into()]);
        }
        for link in &report.links {
            let headline = link.fixed.as_ref().map_or(&link.headline, |fixed| &fixed.headline);
            lines.push(format!("  {} → {}: {headline}", link.from, link.to));
        }
        lines.iter().map(|line| visible(line) + "\r\n").collect()
    }
}

/// An instant as a zip entry's time, in UTC. A job that picks up only new files would pass over the default, 1980.
fn zip_time(now: Instant) -> Option<DateTime> {
    let text = Value::Datetime(now).to_string();
    let part = |at: usize| text.get(at..at + 2)?.parse().ok();
    DateTime::from_date_and_time(text.get(..4)?.parse().ok()?, part(5)?, part(8)?, part(11)?, part(14)?, part(17)?).ok()
}

/// Whether a download could need the zip format's 64-bit sizes, which some older tools cannot read.
fn may_pass_4_gb(checked: &StreamCheck) -> bool {
    /// More than a problem file adds to a row for each of its fields.
    const REASON_BYTES: u64 = 400;
    let BatchOverview { summary, columns, .. } = &checked.version(true).overview;
    let reasons = (summary.records + summary.removed - summary.loads) * columns.len() as u64 * REASON_BYTES;
    4 * checked.bytes() + reasons > u64::from(u32::MAX)
}

/// A name as a file's: ASCII letters and digits with `-` between them, so that it cannot name another folder.
fn file_stem(name: &str, otherwise: &str) -> String {
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { otherwise.to_owned() } else { words.join("-") }
}
