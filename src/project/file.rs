//! Reads and writes the project file, and refuses a project that is wrong whatever files it is used on.

use hashbrown::HashSet;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::files::{Pattern, subject};
use super::{Project, ProjectKind, ProjectStream, StreamLink, Union};
use crate::stream::Stream;
use crate::words::{number, quoted, suggestion, visible};
use crate::{Error, Result};

/// The newest version of the project file that this release reads, and the one that it writes.
pub const VERSION: u32 = 1;
/// The largest project file.
pub const MAX_PROJECT_BYTES: usize = 16 << 20;
/// The most streams in a project.
pub const MAX_STREAMS: usize = 500;
/// The most links in a project.
pub const MAX_LINKS: usize = 2_000;
/// The most unions in a project.
pub const MAX_UNIONS: usize = 250;
/// The most streams in one union.
pub const MAX_UNION_STREAMS: usize = 100;
/// The most file patterns in a project, and the most files that it is given at once.
pub const MAX_FILES: usize = 5_000;
/// The longest name of a project or of a stream in it, in characters.
pub const MAX_NAME: usize = 200;

/// What is read first, since a newer file or one of another kind may hold any keys.
#[derive(Deserialize)]
#[serde(expecting = "an object that starts with {")]
struct Header {
    kind: Option<String>,
    version: Option<u32>,
}

/// A project as its file has it: lists may be left out, and a stream may be the path of a stream file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<'a> {
    kind: ProjectKind,
    version: u32,
    name: Option<String>,
    #[serde(borrow)]
    streams: Vec<WrittenStream<'a>>,
    #[serde(default)]
    links: Vec<StreamLink>,
    #[serde(default)]
    unions: Vec<Union>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object with “files” and “stream”")]
struct WrittenStream<'a> {
    #[serde(default)]
    files: Vec<String>,
    #[serde(default)]
    earlier: Vec<String>,
    #[serde(default)]
    earlier_is_source: bool,
    #[serde(default)]
    category_guessed: bool,
    #[serde(borrow)]
    stream: &'a RawValue,
}

impl Project {
    /// Whether `text` says that it is a project file.
    pub fn is_project_file(text: &str) -> bool {
        parse::<Header>(without_mark(text)).is_ok_and(|header| header.kind.as_deref() == Some("project"))
    }

    /// Reads a project file. `read_stream` gives the stream file at a path that the project names.
    pub fn from_json(text: &str, read_stream: &dyn Fn(&str) -> Result<Stream>) -> Result<Self> {
        if text.len() > MAX_PROJECT_BYTES {
            return Err(Error::setup(format!("A project file is at most {} MB.", MAX_PROJECT_BYTES >> 20)));
        }
        let text = without_mark(text);
        let header: Header = parse(text)?;
        if header.kind.as_deref() != Some("project") {
            return Err(Error::setup("This is not a Rowcall project file: it lacks \"kind\": \"project\"."));
        }
        header.version.map(check_version).transpose()?;
        let Written { kind, version, name, streams, links, unions } = parse(text)?;
        check_count("streams", streams.len(), MAX_STREAMS)?;
        let read = |(written, place): (WrittenStream, usize)| {
            let in_stream = |error| Error::setup(format!("Stream {place} of the project: {error}"));
            written.resolve(text, read_stream).map_err(in_stream)
        };
        let streams = streams.into_iter().zip(1..).map(read).collect::<Result<_>>()?;
        let project = Self { kind, version, name, streams, links, unions };
        project.validate()?;
        Ok(project)
    }

    /// Reads a project that is still being set up, whose streams may contradict themselves.
    pub fn draft_from_json(text: &str) -> Result<Self> {
        let project: Self = parse(text)?;
        project.validate().map(|()| project)
    }

    /// Writes the project file, with every stream in it.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a project holds nothing that JSON cannot") + "\n"
    }

    /// Refuses a project that is past a limit, or whose names do not agree. Its streams' settings are not looked at.
    pub fn validate(&self) -> Result<()> {
        check_version(self.version)?;
        let patterns = || self.streams.iter().flat_map(|entry| entry.files.iter().chain(&entry.earlier));
        check_count("streams", self.streams.len(), MAX_STREAMS)?;
        check_count("links", self.links.len(), MAX_LINKS)?;
        check_count("unions", self.unions.len(), MAX_UNIONS)?;
        check_count("file patterns", patterns().count(), MAX_FILES)?;
        patterns().try_for_each(|pattern| Pattern::validate(pattern))?;
        self.validate_names()?;
        self.validate_links()?;
        self.unions.iter().try_for_each(|union| self.validate_union(union))
    }

    fn validate_names(&self) -> Result<()> {
        let mut names = self.streams.iter().map(ProjectStream::name).chain(self.name.as_deref());
        if let Some(name) = names.find(|name| name.chars().count() > MAX_NAME) {
            return Err(Error::setup(format!("The name {} is longer than {MAX_NAME} characters.", quoted(name))));
        }
        let mut seen = HashSet::new();
        for (name, place) in self.streams.iter().map(ProjectStream::name).zip(1..) {
            if name.trim().is_empty() {
                return Err(Error::setup(format!("Stream {place} of the project has no “name”. Give it one.")));
            }
            if !seen.insert(name) {
                return Err(Error::setup(format!("Two streams are named {}. Rename one of them.", quoted(name))));
            }
        }
        Ok(())
    }

    fn validate_links(&self) -> Result<()> {
        let mut seen = HashSet::new();
        for link in &self.links {
            let refuse = |why: &str| Error::setup(format!("The link {} {why}", visible(&link.to_string())));
            for end in [&link.from, &link.to] {
                self.position(&end.stream).map_err(|error| refuse(&format!("cannot be used. {error}")))?;
            }
            if link.from == link.to {
                return Err(refuse("joins a field to itself."));
            }
            if !seen.insert((&link.from, &link.to)) {
                return Err(refuse("is in the project twice."));
            }
        }
        Ok(())
    }

    fn validate_union(&self, union: &Union) -> Result<()> {
        if union.streams.len() < 2 {
            return Err(Error::setup("A union needs at least two streams."));
        }
        check_count("streams in one union", union.streams.len(), MAX_UNION_STREAMS)?;
        let mut seen = HashSet::new();
        for name in &union.streams {
            self.position(name).map_err(|error| Error::setup(format!("A union cannot be used. {error}")))?;
            if !seen.insert(name) {
                return Err(Error::setup(format!("A union names the stream {} twice.", quoted(name))));
            }
        }
        Ok(())
    }
}

impl WrittenStream<'_> {
    /// `text` is the whole project file.
    fn resolve(self, text: &str, read_stream: &dyn Fn(&str) -> Result<Stream>) -> Result<ProjectStream> {
        let Self { files, earlier, earlier_is_source, category_guessed, stream } = self;
        let path: Option<String> = serde_json::from_str(stream.get()).ok();
        let mut stream = match &path {
            Some(path) => read_stream(path)?,
            None => inline_stream(stream.get(), text)?,
        };
        if stream.name.is_none() {
            stream.name = path.as_ref().or(files.first()).map(|path| subject(path));
        }
        Ok(ProjectStream { files, earlier, earlier_is_source, category_guessed, stream })
    }
}

/// Reads the stream that `json`, a part of `text`, holds. It may have no key, which its check then reports.
fn inline_stream(json: &str, text: &str) -> Result<Stream> {
    let stream = Stream::draft_from_json(json).or_else(|_| {
        // Read again below as many lines as precede it, so that the error gives a line of the project file.
        let before = &text[..json.as_ptr().addr() - text.as_ptr().addr()];
        Stream::draft_from_json(&("\n".repeat(before.matches('\n').count()) + json))
    })?;
    stream.validate().map(|()| stream)
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Refuses more than `most` of something.
pub(super) fn check_count(what: &str, count: usize, most: usize) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    let (count, most) = (number(count as u64), number(most as u64));
    Err(Error::Refused(format!("The project has {count} {what}, and Rowcall takes at most {most}. Split it in two.")))
}

fn check_version(version: u32) -> Result<()> {
    match version {
        VERSION => Ok(()),
        0 => Err(Error::setup(format!("The project's “version” is 0. It should be {VERSION}."))),
        _ => Err(Error::setup(format!(
            "The project's “version” is {version}, and this Rowcall reads up to {VERSION}. Open it with a newer Rowcall."
        ))),
    }
}

/// Parses JSON, and says where a fault is and what was probably meant.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    crate::stream::parse_json(text, explain)
}

fn explain(path: &str, error: &serde_json::Error) -> Error {
    let detail = visible(&error.to_string());
    // serde puts the wrong word, and then each right one, between backticks.
    let words: Vec<&str> = detail.split('`').skip(1).step_by(2).collect();
    Error::setup(match words.split_first() {
        _ if !error.is_data() => format!("The project file is not valid JSON: {detail}."),
        Some((wrong, right)) if detail.starts_with("unknown field") => {
            let choices: Vec<String> = right.iter().map(|word| quoted(word)).collect();
            let (nearest, line, choices) = (suggestion(wrong, right.iter().copied()), error.line(), choices.join(", "));
            format!(
                "{} (line {line}) is no setting of a project file.{nearest} The choices are {choices}.",
                quoted(wrong)
            )
        }
        _ if path == "." => format!("This is not a Rowcall project file: {detail}."),
        _ => format!("The project file has a wrong value at {}: {detail}.", quoted(path)),
    })
}
