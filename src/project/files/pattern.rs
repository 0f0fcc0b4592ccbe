//! File patterns, such as `orders-*.csv`.

use globset::{Glob, GlobBuilder, GlobSet};

use crate::words::quoted;
use crate::{Error, Result};

/// The longest pattern, in bytes.
const MAX_PATTERN_BYTES: usize = 1_000;
/// The most characters with a special meaning in one pattern. Each adds to the cost of compiling it.
const MAX_WILDCARDS: usize = 32;
const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// A path with `/` between its parts, in which `*`, `?`, `**`, `[a-z]` and `{a,b}` stand for others.
pub struct Pattern {
    text: String,
    /// `None` for a plain path, which most are.
    glob: Option<GlobSet>,
}

impl Pattern {
    /// Compiles a pattern.
    pub fn new(text: &str) -> Result<Self> {
        let compile = |glob| GlobSet::new([glob]).map_err(|error| unusable(text, error.kind()));
        Ok(Self { glob: parse(text)?.map(compile).transpose()?, text: text.to_owned() })
    }

    /// Refuses a pattern that is malformed or past a limit, without the cost of compiling it.
    pub(crate) fn validate(text: &str) -> Result<()> {
        parse(text).map(drop)
    }

    /// The pattern that matches `path` and nothing else.
    pub fn escape(path: &str) -> String {
        if Self::is_plain(path) { path.to_owned() } else { globset::escape(path) }
    }

    /// Whether `text` has no wildcard.
    pub fn is_plain(text: &str) -> bool {
        !text.contains(WILDCARDS)
    }

    /// Whether `text` says more of its files than their kind, as `orders/*` does and `*.csv` does not.
    pub fn is_telling(text: &str) -> bool {
        text.split('/').any(|part| super::subject(part).contains(char::is_alphanumeric))
    }

    /// Whether it stands for `path`. A file that is really named `orders [1].csv` matches that pattern too.
    pub fn matches(&self, path: &str) -> bool {
        self.text == path || self.glob.as_ref().is_some_and(|glob| glob.is_match(path))
    }
}

fn parse(text: &str) -> Result<Option<Glob>> {
    match text {
        "" => Err(unusable(text, "it is empty")),
        _ if text.len() > MAX_PATTERN_BYTES => Err(unusable(text, "it is longer than 1,000 bytes")),
        _ if text.matches(WILDCARDS).count() > MAX_WILDCARDS => Err(unusable(text, "it has more than 32 wildcards")),
        _ if Pattern::is_plain(text) => Ok(None),
        _ => {
            let glob = GlobBuilder::new(text).literal_separator(true).backslash_escape(false).build();
            glob.map(Some).map_err(|error| unusable(text, error.kind()))
        }
    }
}

fn unusable(text: &str, why: impl std::fmt::Display) -> Error {
    Error::setup(format!("The file pattern {} cannot be used: {why}.", quoted(text)))
}
