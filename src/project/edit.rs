//! Every change that the page makes to a project, as a value.

use serde::Deserialize;

use super::definition::item;
use super::transform::{expression, sole_source, unless_blank};
use super::{LinkEnd, Pattern, Project, StreamLink, Union};
use crate::formula::quote;
use crate::names::words;
use crate::stream::{Allowance, Connector, Refresh, Stream};
use crate::value::FieldType;
use crate::words::{count, quoted};
use crate::{Error, Result};

/// A change to a project. Streams are known by name; links and unions by their place, from 0.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum ProjectEdit {
    /// Names the project.
    Rename {
        /// The name. An empty one takes it away.
        name: String,
    },
    /// Replaces a stream's settings. Links follow a new name, a renamed formula field, and a key that is now made
    /// another way from the same column.
    SetStream {
        /// Its name until now.
        stream: String,
        /// Its new settings.
        to: Box<Stream>,
    },
    /// Removes a stream, with its links.
    RemoveStream {
        /// Its name.
        stream: String,
    },
    /// Gives a stream these files and no others, each as an [`Assignment`](super::Assignment) prints it.
    #[serde(rename_all = "camelCase")]
    UseFiles {
        /// Its name.
        stream: String,
        /// Its batch.
        files: Vec<String>,
        /// Its earlier load.
        earlier: Vec<String>,
        /// Whether that is the source of the ready file that was sent.
        #[serde(default)]
        earlier_is_source: bool,
    },
    /// Accepts a guessed category.
    ConfirmCategory {
        /// The stream's name.
        stream: String,
    },
    /// Sets every stream's refresh mode.
    SetAllRefresh {
        /// The mode.
        refresh: Refresh,
    },
    /// Sets every stream's connector.
    SetAllConnectors {
        /// The connector.
        connector: Connector,
    },
    /// Adds a link.
    AddLink {
        /// The field that holds the references.
        from: LinkEnd,
        /// The field that they refer to.
        to: LinkEnd,
    },
    /// Accepts a guessed link.
    ConfirmLink {
        /// Its place.
        link: usize,
    },
    /// Accepts every guessed link.
    ConfirmAllLinks,
    /// Sets how many unmatched rows a link allows.
    AllowUnmatched {
        /// Its place.
        link: usize,
        /// Such as `10` or `0.5%`. Empty text allows none.
        most: String,
    },
    /// Removes a link.
    RemoveLink {
        /// Its place.
        link: usize,
    },
    /// Adds a union.
    AddUnion {
        /// The names of its streams.
        streams: Vec<String>,
    },
    /// Removes a union.
    RemoveUnion {
        /// Its place.
        union: usize,
    },
    /// Gives each stream of a union a key with a prefix of its own, and every link to those keys the same prefix.
    PrefixKeys {
        /// The union's place.
        union: usize,
        /// In the order of its streams. An empty one leaves that stream as it is.
        prefixes: Vec<String>,
    },
}

impl ProjectEdit {
    /// Reads an edit, as strictly as a project file.
    pub fn from_json(text: &str) -> Result<Self> {
        super::file::parse(text)
    }
}

impl Project {
    /// The project with `edit` made, unless that would leave it invalid.
    pub fn edited(mut self, edit: ProjectEdit) -> Result<Self> {
        use ProjectEdit::*;
        if let ConfirmLink { link } | AllowUnmatched { link, .. } | RemoveLink { link } = edit {
            item(&self.links, link, "link")?;
        }
        match edit {
            Rename { name } => self.name = Some(name).filter(|name| !name.trim().is_empty()),
            SetStream { stream, to } => self.set_stream(&stream, *to)?,
            RemoveStream { stream } => self.position(&stream).map(|_| self.remove_stream(&stream))?,
            UseFiles { stream, files, earlier, earlier_is_source } => {
                let place = self.position(&stream)?;
                let entry = &mut self.streams[place];
                [entry.files, entry.earlier] =
                    [files, earlier].map(|paths| paths.iter().map(|path| Pattern::escape(path)).collect());
                entry.earlier_is_source = earlier_is_source;
            }
            ConfirmCategory { stream } => {
                self.position(&stream).map(|place| self.streams[place].category_guessed = false)?
            }
            SetAllRefresh { refresh } => self.streams.iter_mut().for_each(|entry| entry.stream.refresh = Some(refresh)),
            SetAllConnectors { connector } => {
                self.streams.iter_mut().for_each(|entry| entry.stream.connector = connector)
            }
            AddLink { from, to } => {
                self.links.push(StreamLink::new(from, to));
                self.agree_types();
            }
            ConfirmLink { link } => self.links[link].guessed = false,
            ConfirmAllLinks => self.links.iter_mut().for_each(|link| link.guessed = false),
            AllowUnmatched { link, most } => self.links[link].max_unmatched = allowance(&most)?,
            RemoveLink { link } => _ = self.links.remove(link),
            AddUnion { streams } => self.unions.push(Union { streams }),
            RemoveUnion { union } => {
                item(&self.unions, union, "union").map(drop).map(|()| _ = self.unions.remove(union))?
            }
            PrefixKeys { union, prefixes } => self.prefix_keys(union, &prefixes)?,
        }
        self.validate().map(|()| self)
    }

    pub(super) fn remove_stream(&mut self, name: &str) {
        self.streams.retain(|entry| entry.name() != name);
        self.links.retain(|link| link.from.stream != name && link.to.stream != name);
        self.unions.iter_mut().for_each(|union| union.streams.retain(|other| other != name));
        self.unions.retain(|union| union.streams.len() > 1);
    }

    fn set_stream(&mut self, name: &str, mut new: Stream) -> Result<()> {
        let place = self.position(name)?;
        let new_name = new.name.get_or_insert_with(|| name.to_owned()).clone();
        let old = std::mem::replace(&mut self.streams[place].stream, new.clone());
        self.streams[place].category_guessed &= old.category == new.category;

        let same_source = |(before, after): &(&String, &String)| {
            sole_source(&old, before).is_some_and(|source| sole_source(&new, after) == Some(source))
        };
        if let Some((before, after)) = old.primary_key.as_ref().zip(new.primary_key.as_ref()).filter(same_source) {
            let to_key = self.links.iter_mut().filter(|link| link.to.stream == name && link.to.field == *before);
            to_key.for_each(|link| link.to.field.clone_from(after));
        }
        for end in self.link_ends_mut().filter(|end| end.stream == name) {
            end.stream.clone_from(&new_name);
            if let Some(successor) = successor(&old, &new, &end.field) {
                end.field = successor;
            }
        }
        let in_unions = self.unions.iter_mut().flat_map(|union| &mut union.streams);
        in_unions.filter(|other| *other == name).for_each(|other| other.clone_from(&new_name));

        let mut seen = hashbrown::HashSet::new();
        self.links.retain(|link| link.from != link.to && seen.insert((link.from.clone(), link.to.clone())));
        Ok(())
    }

    /// Adds a text formula field to the stream of `end`, or finds one that is the same. Gives the end that is it.
    pub(super) fn derive_field(&mut self, end: &LinkEnd, label: &str, formula: String) -> Result<LinkEnd> {
        let taken: Vec<String> =
            self.link_ends_mut().filter(|other| other.stream == end.stream).map(|other| other.field.clone()).collect();
        let stream = self.stream_mut(&end.stream)?;
        let same = stream.fields.iter().find(|field| field.kind.is_text() && field.formula.as_ref() == Some(&formula));
        let field = match same {
            Some(field) => field.name.clone(),
            None => stream.add_formula(label, FieldType::Text, formula, &[taken, stream.column_names()].concat()),
        };
        Ok(LinkEnd { stream: end.stream.clone(), field })
    }

    /// A prefix for each stream of a union, made from its name. None is the start of another.
    pub(super) fn suggest_prefixes(union: &Union) -> Vec<String> {
        let names: Vec<Vec<String>> = union.streams.iter().map(|name| words(name)).collect();
        let mut prefixes: Vec<String> = Vec::new();
        for own in &names {
            let telling: Vec<&String> =
                own.iter().filter(|word| !names.iter().all(|name| name.contains(word))).collect();
            let stem: String = if telling.is_empty() { own.concat() } else { telling.into_iter().cloned().collect() };
            let stem: String = stem.chars().take(12).flat_map(char::to_uppercase).collect();
            let stem = if stem.is_empty() { "SOURCE".to_owned() } else { stem };
            let numbered = (2..).map(|number| format!("{stem}{number}_"));
            let free = [format!("{stem}_")].into_iter().chain(numbered).find(|prefix| !prefixes.contains(prefix));
            prefixes.extend(free);
        }
        prefixes
    }

    fn prefix_keys(&mut self, union: usize, prefixes: &[String]) -> Result<()> {
        let names = item(&self.unions, union, "union")?.streams.clone();
        if prefixes.len() != names.len() {
            return Err(Error::setup(format!(
                "Give a prefix for each of the {}.",
                count(names.len() as u64, "stream")
            )));
        }
        let given = || prefixes.iter().enumerate().filter(|(_, prefix)| !prefix.is_empty());
        for (place, prefix) in given() {
            if let Some((_, other)) = given().find(|&(at, other)| at != place && other.starts_with(prefix)) {
                let (other, prefix) = (quoted(other), quoted(prefix));
                return Err(Error::setup(format!(
                    "The prefix {other} starts with {prefix}, so keys could still meet."
                )));
            }
        }
        given().try_for_each(|(place, prefix)| self.prefix_key(&names[place], prefix))
    }

    fn prefix_key(&mut self, name: &str, prefix: &str) -> Result<()> {
        let no_key = || Error::setup(format!("The stream {} has no key to put a prefix on.", quoted(name)));
        let old_key = LinkEnd::new(name, self.stream(name)?.primary_key.as_ref().ok_or_else(no_key)?);
        let prefixed = |project: &mut Self, end: &LinkEnd| {
            let id = expression(project.stream(&end.stream)?, &end.field);
            let formula = unless_blank(&id, &format!("CONCAT({}, {id})", quote(prefix)));
            project.derive_field(end, &format!("{} Prefixed", end.field), formula)
        };
        let new_key = prefixed(self, &old_key)?;
        self.stream_mut(name)?.set_key(&new_key.field);
        for place in 0..self.links.len() {
            let StreamLink { from, to, .. } = self.links[place].clone();
            if to == old_key {
                (self.links[place].from, self.links[place].to) = (prefixed(self, &from)?, new_key.clone());
            }
        }
        Ok(())
    }
}

fn allowance(text: &str) -> Result<Option<Allowance>> {
    let parsed = Some(text).filter(|text| !text.trim().is_empty()).map(str::parse).transpose();
    parsed.map_err(|why| Error::setup(format!("{} cannot be used: {why}.", quoted(text))))
}

/// What takes the place of a formula field that `old` had and `new` lacks: itself under another label, or the one
/// column that it read.
fn successor(old: &Stream, new: &Stream, name: &str) -> Option<String> {
    let formula = old.field(name)?.formula.as_ref().filter(|_| new.field(name).is_none())?;
    let added = || new.fields.iter().filter(|field| field.formula.is_some() && old.field(&field.name).is_none());
    let source = sole_source(old, name);
    let renamed = added().find(|field| field.formula.as_ref() == Some(formula));
    let rewritten = || added().find(|field| source.is_some() && sole_source(new, &field.name) == source);
    renamed.or_else(rewritten).map(|field| field.name.clone()).or(source)
}
