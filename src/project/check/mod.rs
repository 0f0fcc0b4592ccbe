//! Checks a project: each stream, then each link and union. A session does again only what a change touches.

mod cache;
mod collector;
mod digest;
mod held;
mod join;
mod near_miss;
mod overlap;
mod reader;
mod rows;
mod stream;
mod values;
mod workers;

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::try_join_all;

pub(super) use held::BatchOverview;
pub use held::{Download, FieldRef, HeldCheck, Question};
pub(super) use join::Join;
pub use join::{LinkCounts, LinkSamples};
pub use near_miss::{NearMiss, NearMissCause};
pub(super) use overlap::Overlap;
pub(super) use reader::{FieldReader, Reading, RowCells};
pub use rows::{LinkRowKind, LinkRows, LinkRowsQuery, SharedKey, SharedKeys};
pub(super) use stream::StreamCheck;
pub use workers::{CheckHandle, Workers};

use super::{Assignment, Files, Project, ProjectStream, StreamFiles, StreamLink, Union};
use crate::check::Job;
use crate::read::Progress;
use crate::value::Instant;
use crate::words::quoted;
use crate::{Error, Result};
use cache::Cache;
use join::JoinSides;
use stream::CheckedBatch;
use workers::InTurn;

/// A project's files, and the results of its last check. Its calls may overlap.
pub struct Session {
    /// The files.
    pub files: Files,
    now: Instant,
    workers: Box<dyn Workers>,
    streams: Cache<StreamCheck>,
    joins: Cache<Join>,
    overlaps: Cache<Overlap>,
}

/// A project, checked. [`Self::report`] puts it into words.
pub struct ProjectCheck {
    pub(super) project: Project,
    pub(super) assignment: Assignment,
    pub(super) now: Instant,
    pub(super) streams: Vec<Attempt<Rc<StreamCheck>>>,
    pub(super) links: Vec<Attempt<Versions<Join>>>,
    pub(super) unions: Vec<Attempt<Versions<Overlap>>>,
    /// The list of rows that was last paged through.
    listing: RefCell<Option<(LinkRowsQuery, Rc<[u32]>)>>,
}

/// One part of a project that cannot be checked costs only itself, and the links and unions that need it.
pub(super) type Attempt<T> = Result<T, Unchecked>;

/// Why a stream, link or union was not checked.
#[derive(Clone)]
pub(super) struct Unchecked {
    pub message: String,
    /// Whether the project's settings are at fault, and not its files.
    pub is_setup: bool,
}

/// A result on the files as they are, and after rewrites if any of its streams has some.
pub(super) struct Versions<T> {
    pub original: Rc<T>,
    pub fixed: Option<Rc<T>>,
}

impl<T> Versions<T> {
    pub fn version(&self, fixed: bool) -> &Rc<T> {
        self.fixed.as_ref().filter(|_| fixed).unwrap_or(&self.original)
    }

    fn iter(&self) -> impl Iterator<Item = Rc<T>> {
        [&self.original].into_iter().chain(&self.fixed).cloned()
    }
}

/// Keeps any error but a cancel as the outcome of one part.
fn attempt<T>(result: Result<T>) -> Result<Attempt<T>> {
    match result {
        Err(Error::Cancelled) => Err(Error::Cancelled),
        other => Ok(other
            .map_err(|error| Unchecked { is_setup: matches!(error, Error::Setup { .. }), message: error.to_string() })),
    }
}

impl Session {
    /// A session that has checked nothing. `now` is what `NOW()` gives in all its checks.
    pub fn new(files: Files, now: Instant) -> Self {
        Self::with_workers(files, now, InTurn)
    }

    /// As [`Self::new`], with `workers` to check the streams.
    pub fn with_workers(files: Files, now: Instant, workers: impl Workers + 'static) -> Self {
        let (streams, joins, overlaps) = Default::default();
        Self { files, now, workers: Box::new(workers), streams, joins, overlaps }
    }

    pub(super) fn now(&self) -> Instant {
        self.now
    }

    /// Checks every row of every stream, link and union, and then forgets the results that the project no longer uses.
    pub async fn check(
        &self,
        project: &Project,
        assignment: &Assignment,
        progress: &dyn Progress,
    ) -> Result<ProjectCheck> {
        let check = self.run(project, assignment, progress).await?;
        self.streams.keep_only(check.streams.iter().flatten().cloned());
        self.joins.keep_only(check.links.iter().flatten().flat_map(Versions::iter));
        self.overlaps.keep_only(check.unions.iter().flatten().flat_map(Versions::iter));
        check.streams.iter().flatten().flat_map(|stream| stream.versions()).for_each(|batch| batch.forget_unused());
        Ok(check)
    }

    /// Checks a change that the user may or may not make. The results of the last [`Self::check`] stay, and those of
    /// the trial before this one go.
    pub async fn trial(
        &self,
        project: &Project,
        assignment: &Assignment,
        progress: &dyn Progress,
    ) -> Result<ProjectCheck> {
        self.forget_trials();
        self.run(project, assignment, progress).await
    }

    pub(super) fn forget_trials(&self) {
        self.streams.forget_recent();
        self.joins.forget_recent();
        self.overlaps.forget_recent();
    }

    /// Checks what is not known yet, and forgets nothing.
    pub(super) async fn run(
        &self,
        project: &Project,
        assignment: &Assignment,
        progress: &dyn Progress,
    ) -> Result<ProjectCheck> {
        project.validate()?;
        if assignment.streams.len() != project.streams.len() {
            return Err(Error::Refused("The files were assigned to the streams of another project.".into()));
        }
        let streams = project.streams.iter().zip(&assignment.streams).map(async |(entry, files)| {
            attempt(self.stream(entry, files, &joined_fields(project, entry), progress).await)
        });
        let mut check = ProjectCheck {
            project: project.clone(),
            assignment: assignment.clone(),
            now: self.now,
            streams: try_join_all(streams).await?,
            links: Vec::new(),
            unions: Vec::new(),
            listing: RefCell::default(),
        };
        for link in &project.links {
            check.links.push(attempt(self.link(&check, link, progress).await)?);
        }
        for union in &project.unions {
            check.unions.push(attempt(self.union(&check, union, progress).await)?);
        }
        Ok(check)
    }

    async fn stream(
        &self,
        entry: &ProjectStream,
        files: &StreamFiles,
        fields: &[&str],
        progress: &dyn Progress,
    ) -> Result<Rc<StreamCheck>> {
        if files.files.is_empty() {
            return Err(Error::Refused(super::report::no_file(&files.missing)));
        }
        let stream = &entry.stream;
        let (inputs, earlier) = files.open(&self.files, entry)?;
        let job = Job { inputs: &inputs, stream, earlier: &earlier, now: self.now };

        if let Some(known) = self.streams.find(|known| known.answers(job)) {
            for batch in known.versions() {
                batch.gather(fields, progress).await?;
            }
            return Ok(known);
        }
        Ok(self.streams.add(StreamCheck::new(&*self.workers, job, fields, progress).await?))
    }

    async fn link(&self, check: &ProjectCheck, link: &StreamLink, progress: &dyn Progress) -> Result<Versions<Join>> {
        let (from, to) = (check.checked(&link.from.stream)?, check.checked(&link.to.stream)?);
        let join = async |fixed| {
            let (from, to) = (from.version(fixed), to.version(fixed));
            let sides = JoinSides {
                from: from.side(&link.from.field, progress).await?,
                to: to.side(&link.to.field, progress).await?,
                stored: to.stored_side(&link.to.field, progress).await?,
            };
            match self.joins.find(|join| join.sides == sides) {
                Some(known) => Ok(known),
                None => Join::new(sides, progress).await.map(|join| self.joins.add(join)),
            }
        };
        let original = join(false).await?;
        let fixed = if from.fixed.is_some() || to.fixed.is_some() { Some(join(true).await?) } else { None };
        Ok(Versions { original, fixed })
    }

    async fn union(&self, check: &ProjectCheck, union: &Union, progress: &dyn Progress) -> Result<Versions<Overlap>> {
        let streams = union.streams.iter().map(|name| check.checked(name)).collect::<Result<Vec<_>>>()?;
        let overlap = async |fixed| {
            let mut sides = Vec::new();
            for batch in streams.iter().map(|stream| stream.version(fixed)) {
                sides.push(batch.side(key_of(batch)?, progress).await?);
            }
            let known = self.overlaps.find(|overlap| overlap.sides == sides);
            Result::<_>::Ok(known.unwrap_or_else(|| self.overlaps.add(Overlap::new(sides))))
        };
        let original = overlap(false).await?;
        let fixed = if streams.iter().any(|stream| stream.fixed.is_some()) { Some(overlap(true).await?) } else { None };
        Ok(Versions { original, fixed })
    }
}

impl ProjectCheck {
    /// The project that was checked.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The files that it was checked on.
    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// What is wrong with the project's own settings, such as a link to a field that is not there.
    pub fn setup_errors(&self) -> Vec<String> {
        fn errors<T>(names: impl Iterator<Item = String>, parts: &[Attempt<T>]) -> impl Iterator<Item = String> {
            names.zip(parts).filter_map(|(name, part)| {
                part.as_ref().err().filter(|why| why.is_setup).map(|why| format!("{name}: {}", why.message))
            })
        }
        let Project { streams, links, unions, .. } = &self.project;
        errors(streams.iter().map(|entry| entry.name().to_owned()), &self.streams)
            .chain(errors(links.iter().map(StreamLink::to_string), &self.links))
            .chain(errors(unions.iter().map(Union::to_string), &self.unions))
            .collect()
    }

    fn checked(&self, name: &str) -> Result<&StreamCheck> {
        let stream = self.streams[self.project.position(name)?].as_deref();
        stream.map_err(|_| Error::Refused(format!("The stream {} was not checked.", quoted(name))))
    }

    /// The link at this place, unless it was not checked.
    pub(super) fn join(&self, link: usize) -> Result<&Versions<Join>> {
        super::definition::item(&self.links, link, "link")?.as_ref().map_err(|why| Error::Refused(why.message.clone()))
    }
}

fn key_of(batch: &CheckedBatch) -> Result<&str> {
    let stream = &batch.stream;
    let name = quoted(stream.name.as_deref().unwrap_or_default());
    stream.primary_key.as_deref().ok_or_else(|| Error::Refused(format!("The stream {name} has no key.")))
}

/// The fields of a stream that the project's links and unions use, each once.
fn joined_fields<'a>(project: &'a Project, entry: &'a ProjectStream) -> Vec<&'a str> {
    let ends = project.links.iter().flat_map(|link| [&link.from, &link.to]).filter(|end| end.stream == entry.name());
    let in_union = project.unions.iter().flat_map(|union| &union.streams).any(|name| name == entry.name());
    let key = entry.stream.primary_key.as_deref().filter(|_| in_union);
    let mut fields: Vec<&str> = ends.map(|end| end.field.as_str()).chain(key).collect();
    fields.sort_unstable();
    fields.dedup();
    fields
}
