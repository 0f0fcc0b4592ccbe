//! Several streams that are loaded together, the links between their fields, and the unions of their keys.
//!
//! A [`Project`] is a value, which a [`ProjectEdit`] changes. [`Files`] finds each stream's files, and guesses streams and
//! links for files that have none. A [`Session`] checks it all and gives a [`ProjectCheck`], which answers for the
//! report, the rows behind each count and the downloads. `docs/projects.md` is the manual.

mod archive;
mod check;
mod definition;
mod edit;
mod file;
mod files;
mod fix;
mod guess;
mod import;
mod report;
mod sharing;
mod sql;
mod transform;

pub use archive::{ArchiveEntry, ArchivePlan};
pub use check::{
    CheckHandle, Download, FieldRef, HeldCheck, LinkCounts, LinkRowKind, LinkRows, LinkRowsQuery, LinkSamples,
    NearMiss, NearMissCause, ProjectCheck, Question, Session, SharedKey, SharedKeys, Workers,
};
pub use definition::{LinkEnd, Project, ProjectKind, ProjectStream, StreamLink, Union};
pub use edit::ProjectEdit;
pub use file::{
    MAX_FILES, MAX_LINKS, MAX_NAME, MAX_PROJECT_BYTES, MAX_STREAMS, MAX_UNION_STREAMS, MAX_UNIONS, VERSION,
};
pub use files::{Assignment, DataFile, Files, Pattern, Storage, StreamFiles, Unassigned};
pub use fix::{AddedFormula, BrokenLink, FixKind, LinkFix};
pub use guess::FileGroups;
pub use import::ImportedProject;
pub use report::{
    FixedLink, FixedStream, FixedUnion, LinkNote, LinkNoteKind, LinkReport, ProjectReport, StreamReport, UnionReport,
};
pub use sharing::{PastLink, PastProjectCheck, PastStream, SharedProject, project_alerts};
