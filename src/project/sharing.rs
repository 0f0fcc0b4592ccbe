//! A project that outlives its files: sent as a link, or saved in the browser with a history of its checks.

use serde::{Deserialize, Serialize};

use super::{Project, ProjectCheck, ProjectStream};
use crate::sharing::{self, Contents, PastCheck};
use crate::stream::Stream;
use crate::words::{number, quoted, visible};
use crate::{Error, Result};

/// The most fields in all the streams of a link. The page lists them, so a stranger must not make the list endless.
const MAX_SHARED_FIELDS: usize = 20_000;

/// A project as a link carries it, with everything in it spelt out for its sender and its reader.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SharedProject {
    /// The project, which is all that the link holds.
    pub project: Project,
    /// Each stream.
    pub streams: Vec<Contents>,
    /// The patterns of each stream's files.
    pub files: Vec<Vec<String>>,
    /// Each link.
    pub links: Vec<String>,
    /// Each union.
    pub unions: Vec<String>,
}

impl SharedProject {
    /// What a link to `project` would hold.
    pub fn of(project: &Project) -> Result<Self> {
        Self::read(&project.for_keeping()?)
    }

    /// Reads the project file that a link held. It can name no other file to be read.
    pub fn read(json: &str) -> Result<Self> {
        let refuse =
            |path: &str| Err(Error::Refused(format!("A link cannot refer to the stream file {}.", quoted(path))));
        let project = Project::from_json(json, &refuse)?;
        let fields: usize = project.streams.iter().map(|entry| field_count(&entry.stream)).sum();
        if fields > MAX_SHARED_FIELDS {
            let (fields, most) = (number(fields as u64), number(MAX_SHARED_FIELDS as u64));
            return Err(Error::Refused(format!(
                "The project has {fields} fields, and a link holds at most {most}. A project file can hold it."
            )));
        }
        let patterns =
            |entry: &ProjectStream| entry.files.iter().chain(&entry.earlier).map(|path| visible(path)).collect();
        Ok(Self {
            streams: project.streams.iter().map(|entry| Contents::of(&entry.stream)).collect(),
            files: project.streams.iter().map(patterns).collect(),
            links: project.links.iter().map(|link| visible(&link.to_string())).collect(),
            unions: project.unions.iter().map(|union| visible(&union.to_string())).collect(),
            project,
        })
    }
}

impl Project {
    /// The project file to keep in the browser or in a link, unless it could not be read back or would keep cells of
    /// the user's files. A stream may lack a key.
    pub fn for_keeping(&self) -> Result<String> {
        self.validate()?;
        for entry @ ProjectStream { stream, .. } in &self.streams {
            let refuse = |why: String| Error::Refused(format!("{}: {why}", visible(entry.name())));
            stream.validate().map_err(|error| refuse(error.to_string()))?;
            if let Some(name) = stream.column_named_by_a_value() {
                return Err(refuse(format!(
                    "The column name {} looks like a value, so the file may have no header row, and Rowcall keeps no \
                     values. Add a header row to the file or, if this is the header, confirm the column's guessed type.",
                    quoted(name)
                )));
            }
        }
        Ok(self.to_json())
    }
}

/// How many columns a stream lists or mentions, and how many formula fields it has.
fn field_count(stream: &Stream) -> usize {
    stream.column_names().len() + stream.fields.iter().filter(|field| field.formula.is_some()).count()
}

/// All that is kept of one check of a project: names and counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PastProjectCheck {
    /// When it was made, in milliseconds since 1970.
    pub time: f64,
    /// The [`fingerprint`](sharing::fingerprint) of all its files.
    pub fingerprint: String,
    /// Whether it passed.
    pub passes: bool,
    /// The streams that were checked.
    pub streams: Vec<PastStream>,
    /// The links that were checked.
    pub links: Vec<PastLink>,
}

/// The counts of a stream in a past check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PastStream {
    /// Its name.
    pub name: String,
    /// Its counts.
    pub check: PastCheck,
}

/// The counts of a link in a past check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PastLink {
    /// `Orders.customer_id → Customers.id`.
    pub name: String,
    /// How many `from` rows reached the lake object.
    pub rows: u64,
    /// How many of those found no match.
    pub unmatched: u64,
}

impl ProjectCheck {
    /// What a saved project's history keeps of this check.
    pub fn for_history(&self, time: f64, fingerprint: String) -> PastProjectCheck {
        let report = self.report();
        let streams = report.streams.into_iter().filter_map(|stream| {
            let summary = stream.summary?;
            let check = PastCheck {
                time,
                records: summary.records,
                codes: summary.codes,
                dropped: summary.dropped,
                ..PastCheck::default()
            };
            Some(PastStream { name: stream.name, check })
        });
        let links = self.project.links.iter().zip(report.links).filter_map(|(link, found)| {
            found.counts.map(|counts| PastLink {
                name: link.to_string(),
                rows: counts.rows,
                unmatched: counts.unmatched(),
            })
        });
        PastProjectCheck {
            time,
            fingerprint,
            passes: report.passes,
            streams: streams.collect(),
            links: links.collect(),
        }
    }
}

/// A sentence for each way in which the last of `checks`, oldest first, is worse than those before it.
pub fn project_alerts(checks: &[PastProjectCheck]) -> Vec<String> {
    /// A rise needs this many rows more than the earlier rate would give, so that one stray row is not one.
    const MIN_EXTRA_ROWS: f64 = 5.0;
    let Some((latest, earlier)) = checks.split_last() else { return Vec::new() };
    let mut alerts = Vec::new();
    for PastStream { name, .. } in &latest.streams {
        let own = checks.iter().flat_map(|check| &check.streams).filter(|stream| stream.name == *name);
        let history: Vec<PastCheck> = own.map(|stream| stream.check.clone()).collect();
        alerts.extend(sharing::alerts(&history).into_iter().map(|alert| format!("{name}: {alert}")));
    }
    for now in &latest.links {
        let before = earlier.iter().rev().flat_map(|check| &check.links).find(|link| link.name == now.name);
        let Some(before) = before else { continue };
        let expected = before.unmatched as f64 / before.rows.max(1) as f64 * now.rows as f64;
        let extra = now.unmatched as f64 - expected;
        if extra >= MIN_EXTRA_ROWS && extra >= expected.min(now.rows as f64 / 20.0) {
            let [unmatched, rows, was, of] = [now.unmatched, now.rows, before.unmatched, before.rows].map(number);
            alerts.push(format!(
                "{}: unmatched rows rose to {unmatched} of {rows}, from {was} of {of} in the check before.",
                now.name
            ));
        }
    }
    alerts
}
