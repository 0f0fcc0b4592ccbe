//! What a project is: streams, the files of each, and how they refer to each other.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::stream::{Allowance, Stream};
use crate::words::{quoted, suggestion};
use crate::{Error, Result};

/// Several streams that are loaded together. `docs/projects.md` describes its file for users.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// Tells a project file from a stream file.
    pub kind: ProjectKind,
    /// The format's version: [`VERSION`](super::VERSION).
    pub version: u32,
    /// Its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its streams, each with a name of its own.
    pub streams: Vec<ProjectStream>,
    /// The fields that refer to other fields.
    pub links: Vec<StreamLink>,
    /// The streams whose keys must not meet.
    pub unions: Vec<Union>,
}

/// The one value of a project file's `kind`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum ProjectKind {
    /// `"project"`.
    Project,
}

/// A stream, and where its rows come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProjectStream {
    /// Patterns for the files that make its batch.
    pub files: Vec<String>,
    /// Patterns for a load that the lake object already holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<String>,
    /// Whether `earlier` is the source of the ready file that was sent, and not that file or an export.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub earlier_is_source: bool,
    /// Whether Rowcall picked the stream's category and nobody has confirmed it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub category_guessed: bool,
    /// The stream.
    pub stream: Stream,
}

/// Says that a field refers to a field of another stream, or of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StreamLink {
    /// The field that holds the references.
    pub from: LinkEnd,
    /// The field that they refer to.
    pub to: LinkEnd,
    /// How many rows may find no match. None may when it is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string | number"))]
    pub max_unmatched: Option<Allowance>,
    /// Whether Rowcall proposed it and nobody has confirmed it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guessed: bool,
}

/// A column or formula field of a stream.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct LinkEnd {
    /// The stream's name.
    pub stream: String,
    /// The field's name.
    pub field: String,
}

/// Says that streams will be brought into one object, so that their keys must not meet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Union {
    /// The names of two or more streams.
    pub streams: Vec<String>,
}

impl Default for Project {
    fn default() -> Self {
        let (streams, links, unions) = Default::default();
        Self { kind: ProjectKind::Project, version: super::VERSION, name: None, streams, links, unions }
    }
}

impl Project {
    /// The place of the stream with this name.
    pub fn position(&self, name: &str) -> Result<usize> {
        self.streams.iter().position(|entry| entry.name() == name).ok_or_else(|| {
            let nearest = suggestion(name, self.streams.iter().map(ProjectStream::name));
            Error::setup(format!("The project has no stream named {}.{nearest}", quoted(name)))
        })
    }

    /// The stream with this name.
    pub fn stream(&self, name: &str) -> Result<&Stream> {
        Ok(&self.streams[self.position(name)?].stream)
    }

    pub(super) fn stream_mut(&mut self, name: &str) -> Result<&mut Stream> {
        let position = self.position(name)?;
        Ok(&mut self.streams[position].stream)
    }

    /// Both ends of every link.
    pub(super) fn link_ends_mut(&mut self) -> impl Iterator<Item = &mut LinkEnd> {
        self.links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to])
    }
}

impl ProjectStream {
    /// A stream with these patterns for its files.
    pub fn new(stream: Stream, files: Vec<String>) -> Self {
        Self { files, earlier: Vec::new(), earlier_is_source: false, category_guessed: false, stream }
    }

    /// The name that links and unions know it by.
    pub fn name(&self) -> &str {
        self.stream.name.as_deref().unwrap_or_default()
    }
}

impl StreamLink {
    /// A link that is no guess, and allows no unmatched row.
    pub fn new(from: LinkEnd, to: LinkEnd) -> Self {
        Self { from, to, max_unmatched: None, guessed: false }
    }
}

impl LinkEnd {
    /// The field `field` of the stream `stream`.
    pub fn new(stream: &str, field: &str) -> Self {
        Self { stream: stream.to_owned(), field: field.to_owned() }
    }
}

/// `Orders.customer_id → Customers.id`.
impl fmt::Display for StreamLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} → {}", self.from, self.to)
    }
}

/// `Orders.customer_id`.
impl fmt::Display for LinkEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.stream, self.field)
    }
}

/// `Customers + Web Customers`.
impl fmt::Display for Union {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.streams.join(" + "))
    }
}

/// The item at a place that a caller gave, which may be out of date.
pub(super) fn item<'a, T>(items: &'a [T], place: usize, what: &str) -> Result<&'a T> {
    items.get(place).ok_or_else(|| Error::Refused(format!("The project has no {what} number {}.", place + 1)))
}
