//! What a project's report says, as data. The JSON, text and HTML reports and the page all show these.

use serde::Serialize;

use crate::check::Summary;
use crate::project::{DataFile, LinkCounts, LinkEnd, LinkSamples};
use crate::report::{Cause, Column, Notice, Status};
use crate::stream::Category;

/// Everything about a project's check but its rows. The lists keep the project's order.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProjectReport {
    /// The project's name.
    pub name: Option<String>,
    /// The worst status of its streams, links and unions.
    pub status: Status,
    /// Whether all of them pass.
    pub passes: bool,
    /// The verdict as one sentence.
    pub headline: String,
    /// What the verdict rests on, and what it leaves out.
    pub remarks: Vec<String>,
    /// Its streams.
    pub streams: Vec<StreamReport>,
    /// Its links.
    pub links: Vec<LinkReport>,
    /// Its unions.
    pub unions: Vec<UnionReport>,
}

/// One stream, as its files are.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StreamReport {
    /// Its name.
    pub name: String,
    /// `blocked` also where a file is missing or it could not be checked.
    pub status: Status,
    /// Whether it has all its files, and `rowcall check` would exit 0 on them.
    pub passes: bool,
    /// Its counts as a sentence, or why it was not checked.
    pub headline: String,
    /// The gravest thing that is wrong with it, if it was checked.
    pub worst: Option<String>,
    /// Its counts, unless it was not checked.
    pub summary: Option<Summary>,
    /// Its files.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[]"))]
    pub files: Vec<DataFile>,
    /// Its patterns that match no file.
    pub missing: Vec<String>,
    /// What kind of data it holds.
    pub category: Category,
    /// Whether that is a guess.
    pub category_guessed: bool,
    /// Whether its key is a guess.
    pub key_guessed: bool,
    /// How many rows were edited by hand. The counts are of the rows as edited.
    pub edited_rows: u64,
    /// What is wrong with a whole file or column.
    pub notices: Vec<Notice>,
    /// What is wrong with rows.
    pub causes: Vec<Cause>,
    /// The fields that a link may use.
    pub columns: Vec<Column>,
    /// The stream after its rewrites, if it has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed: Option<FixedStream>,
}

/// A stream after its rewrites.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FixedStream {
    /// Whether anything still needs a look.
    pub status: Status,
    /// Its counts as a sentence.
    pub headline: String,
    /// Its counts.
    pub summary: Summary,
}

/// One link, as the files are.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LinkReport {
    /// The field that holds the references.
    pub from: LinkEnd,
    /// The field that they refer to.
    pub to: LinkEnd,
    /// Whether the link is Rowcall's guess.
    pub guessed: bool,
    /// `blocked` where it could not be checked.
    pub status: Status,
    /// Whether it was checked, and has no more unmatched rows than it allows.
    pub passes: bool,
    /// Its counts as a sentence, or why it was not checked.
    pub headline: String,
    /// The share of its rows with a value that match, such as `99.9%`. Never `100%` unless all do.
    pub rate: Option<String>,
    /// Its counts, unless it was not checked.
    #[serde(flatten)]
    pub counts: Option<LinkCounts>,
    /// What is wrong with it, the gravest first.
    pub notes: Vec<LinkNote>,
    /// Values from both sides, if it has orphans.
    pub samples: LinkSamples,
    /// The link after rewrites, if either stream has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed: Option<FixedLink>,
}

/// A link after rewrites.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FixedLink {
    /// Whether anything still needs a look.
    pub status: Status,
    /// Its counts as a sentence.
    pub headline: String,
    /// The share of its rows with a value that match.
    pub rate: Option<String>,
    /// Its counts.
    #[serde(flatten)]
    pub counts: LinkCounts,
    /// What is still wrong with it.
    pub notes: Vec<LinkNote>,
    /// Values from both sides, if it still has orphans.
    pub samples: LinkSamples,
}

/// A sentence about a link. It quotes no cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LinkNote {
    /// What it is about.
    pub kind: LinkNoteKind,
    /// The sentence.
    pub message: String,
}

/// What a [`LinkNote`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum LinkNoteKind {
    /// Rows whose value is in no `to` row.
    Orphans,
    /// The difference in spelling that explains the most of those.
    NearMiss,
    /// Rows whose `to` row does not load.
    ParentLost,
    /// The two fields hold different kinds of value.
    TypeMismatch,
    /// Every row is empty in the field, so nothing was compared.
    AllBlank,
    /// The `to` stream is an upsert with no earlier load, so parents that are stored already are not seen.
    NoEarlierLoad,
}

/// One union, as the files are.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct UnionReport {
    /// The names of its streams.
    pub streams: Vec<String>,
    /// `blocked` where it could not be checked.
    pub status: Status,
    /// Whether it was checked, and no key is shared.
    pub passes: bool,
    /// Its count as a sentence, or why it was not checked.
    pub headline: String,
    /// How many keys two or more of its streams take to their lake objects, unless it was not checked.
    pub shared_keys: Option<u64>,
    /// A source prefix to offer for each stream.
    pub prefixes: Vec<String>,
    /// The union after rewrites, if any of its streams has some.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed: Option<FixedUnion>,
}

/// A union after rewrites.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FixedUnion {
    /// Its count as a sentence.
    pub headline: String,
    /// How many keys are still shared.
    pub shared_keys: u64,
}
