//! Guesses a project from files, so that a dropped folder needs no set-up. Guesses may use a sample; verdicts never do.

mod category;
mod links;
mod names;
mod spelling;

use serde::Serialize;

use super::file::{MAX_STREAMS, check_count};
use super::files::{Columns, subject, title};
use super::{
    Assignment, DataFile, MAX_NAME, Pattern, Project, ProjectStream, Session, StreamFiles, StreamLink, Unassigned,
};
use crate::advise::KeyFinder;
use crate::check::{CheckResult, Job};
use crate::read::{Input, Progress};
use crate::stream::{self, FileOptions, Stream, free_label};
use crate::value::FieldType;
use crate::{Error, Result};

/// Files as they would form streams.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FileGroups {
    /// The files of each stream.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[][]"))]
    pub groups: Vec<Vec<DataFile>>,
    /// The files that are no tables, or cannot be read.
    pub unusable: Vec<Unassigned>,
}

/// Files with like columns.
struct Group {
    columns: Columns,
    subject: String,
    /// The stream that the project already has for such files.
    stream: Option<usize>,
    files: Vec<DataFile>,
}

impl Session {
    /// How [`Self::adopt`] would group the files at `paths` for an empty project. Only their headers are read.
    pub async fn group_files(&self, paths: &[String]) -> Result<FileGroups> {
        let mut assignment = self.files.assign(&Project::default(), paths).await?;
        let groups = self.group(&Project::default(), &mut assignment).await;
        Ok(FileGroups {
            groups: groups.into_iter().map(|group| group.files).collect(),
            unusable: assignment.unassigned,
        })
    }

    /// `project` with every unassigned table in a stream: one whose files have like columns, or else a new, guessed
    /// one. Links are proposed to and from the new streams. An empty project is guessed whole.
    pub async fn adopt(
        &self,
        mut project: Project,
        mut assignment: Assignment,
        progress: &dyn Progress,
    ) -> Result<(Project, Assignment)> {
        let (groups, known) = (self.group(&project, &mut assignment).await, project.streams.len());
        check_count("streams", known + groups.iter().filter(|group| group.stream.is_none()).count(), MAX_STREAMS)?;
        for Group { stream, files, .. } in groups.into_iter().filter(|group| !group.files.is_empty()) {
            if let Some(place) = stream {
                assignment.streams[place].files.extend(files);
                name_files(&mut project.streams[place], &assignment.streams[place].files);
                continue;
            }
            match self.guess_stream(&project, &files, progress).await {
                Ok(entry) => {
                    project.streams.push(entry);
                    assignment.streams.push(StreamFiles { files, ..StreamFiles::default() });
                }
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => {
                    let unusable = |file| Unassigned { file, unusable: Some(error.to_string()) };
                    assignment.unassigned.extend(files.into_iter().map(unusable));
                }
            }
        }
        self.add_links(&mut project, &assignment, known, progress).await?;
        Ok((project, assignment))
    }

    /// Those of the files at `paths`, which no stream took, whose columns are like those of a stream's files.
    pub async fn overlooked(&self, project: &Project, assignment: &Assignment, paths: Vec<String>) -> Vec<Unassigned> {
        let usable = |file| Unassigned { file, unusable: None };
        let unassigned = paths.into_iter().map(DataFile::new).map(usable).collect();
        let groups = self.group(project, &mut Assignment { streams: assignment.streams.clone(), unassigned }).await;
        groups.into_iter().filter(|group| group.stream.is_some()).flat_map(|group| group.files).map(usable).collect()
    }

    /// `project` with a guessed link for each column that has none and seems to refer to another.
    pub async fn propose_links(
        &self,
        mut project: Project,
        assignment: &Assignment,
        progress: &dyn Progress,
    ) -> Result<Project> {
        self.add_links(&mut project, assignment, 0, progress).await.map(|()| project)
    }

    /// `project` with the file that prints as `path` moved to the stream named `to`, or to a new, guessed one.
    /// A stream that this leaves with no file is removed, with its links.
    pub async fn move_file(
        &self,
        mut project: Project,
        mut assignment: Assignment,
        path: &str,
        to: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Project> {
        let all = assignment.streams.iter().flat_map(|stream| &stream.files);
        let file =
            all.chain(assignment.unassigned.iter().map(|other| &other.file)).find(|file| file.to_string() == path);
        let file = file.cloned().ok_or_else(|| Error::Refused(format!("There is no file {path}.")))?;
        let (target, known) = (to.map(|name| project.position(name)).transpose()?, project.streams.len());

        let mut emptied = Vec::new();
        for (place, (entry, found)) in project.streams.iter_mut().zip(&mut assignment.streams).enumerate() {
            if found.files.contains(&file) == (Some(place) == target) {
                continue;
            }
            if Some(place) == target {
                found.files.push(file.clone())
            } else {
                found.files.retain(|other| *other != file)
            }
            name_files(entry, &found.files);
            emptied.extend(found.files.is_empty().then(|| entry.name().to_owned()));
        }
        if target.is_none() {
            project.streams.push(self.guess_stream(&project, std::slice::from_ref(&file), progress).await?);
            assignment.streams.push(StreamFiles { files: vec![file], ..StreamFiles::default() });
            self.add_links(&mut project, &assignment, known, progress).await?;
        }
        emptied.iter().for_each(|name| project.remove_stream(name));
        project.validate().map(|()| project)
    }

    /// Takes the usable files out of `assignment.unassigned`, and groups them with each other and with those assigned.
    async fn group(&self, project: &Project, assignment: &mut Assignment) -> Vec<Group> {
        let mut groups = Vec::new();
        for (place, (entry, found)) in project.streams.iter().zip(&assignment.streams).enumerate() {
            if let Some(first) = found.files.first()
                && let Ok(table) = self.files.table(first, &entry.stream).await
            {
                let (columns, subject) = (Columns::of_table(&table), subject(&first.to_string()));
                groups.push(Group { columns, subject, stream: Some(place), files: Vec::new() });
            }
        }
        for Unassigned { file, unusable } in std::mem::take(&mut assignment.unassigned) {
            let columns = match unusable {
                Some(why) => Err(why),
                None => self.files.columns_of_table(&file).await.map_err(|error| error.to_string()),
            };
            let columns = match columns {
                Ok(columns) => columns,
                Err(why) => {
                    assignment.unassigned.push(Unassigned { file, unusable: Some(why) });
                    continue;
                }
            };
            let subject = subject(&file.to_string());
            let named_alike = |group: &Group| group.subject.eq_ignore_ascii_case(&subject);
            let alike = groups.iter_mut().filter(|group| {
                // Customers and products can both be just `id,name`.
                let is_other_list = columns.count() <= 4 && names::are_different_things(&group.subject, &subject);
                group.columns.is_like(&columns, named_alike(group)) && !is_other_list
            });
            match alike.min_by_key(|group| !named_alike(group)) {
                Some(group) => group.files.push(file),
                None => groups.push(Group { columns, subject, stream: None, files: vec![file] }),
            }
        }
        groups
    }

    async fn guess_stream(
        &self,
        project: &Project,
        files: &[DataFile],
        progress: &dyn Progress,
    ) -> Result<ProjectStream> {
        let inputs = self.files.open(files, &FileOptions::default())?;
        let mut stream = stream::infer(&inputs, &FileOptions::default(), progress).await?;
        if stream.primary_key.is_none() {
            stream = self.with_joined_key(stream, &inputs, progress).await?;
        }
        (stream.name, stream.name_guessed) = (Some(free_name(project, &files[0].to_string())), true);
        category::guess(&mut stream, &inputs).await?;

        let mut entry = ProjectStream { category_guessed: true, ..ProjectStream::new(stream, Vec::new()) };
        name_files(&mut entry, files);
        Ok(entry)
    }

    /// A stream with no key of one column, such as order lines, keyed by the best set of columns if there is one.
    async fn with_joined_key(&self, stream: Stream, inputs: &[Input], progress: &dyn Progress) -> Result<Stream> {
        let job = Job { inputs, stream: &stream, earlier: &[], now: self.now() };
        let checked = CheckResult::new(job, false, progress).await?;
        let finder = KeyFinder::new(&checked);
        let found = finder.find_keys(progress).await?.candidates.into_iter().next();
        let Some(key) = found.filter(|key| key.nulls + key.duplicates == 0 && key.caution.is_none()) else {
            return Ok(stream);
        };
        let keyed = finder.keyed_by(&Vec::from_iter(key.columns.iter().map(String::as_str)), &key.formula);
        Ok(Stream { key_guessed: true, ..keyed })
    }

    /// Adds the links that touch a stream at the place `first_new` or later.
    async fn add_links(
        &self,
        project: &mut Project,
        assignment: &Assignment,
        first_new: usize,
        progress: &dyn Progress,
    ) -> Result<()> {
        if first_new == project.streams.len() {
            return Ok(());
        }
        let mut links = links::guess(self, project, assignment, progress).await?;
        let is_new = |name: &str| project.position(name).is_ok_and(|place| place >= first_new);
        links.retain(|link| {
            let is_linked =
                |known: &StreamLink| known.from == link.from || known.from == link.to && known.to == link.from;
            (is_new(&link.from.stream) || is_new(&link.to.stream)) && !project.links.iter().any(is_linked)
        });
        project.links.extend(links);
        project.agree_types();
        project.validate()
    }
}

/// A name for the stream of the file at `path`, which no stream of `project` has.
fn free_name(project: &Project, path: &str) -> String {
    let is_taken = |name: &str| project.streams.iter().any(|entry| entry.name().eq_ignore_ascii_case(name));
    let name = Some(subject(path)).filter(|subject| !is_taken(subject)).unwrap_or_else(|| title(path));
    // Room is left for a number that tells it from another stream.
    let name: String = name.chars().take(MAX_NAME - 4).collect();
    free_label(if name.trim().is_empty() { "Stream" } else { &name }, is_taken)
}

/// Makes a stream's patterns name these files and no others.
fn name_files(entry: &mut ProjectStream, files: &[DataFile]) {
    entry.files = files.iter().map(|file| Pattern::escape(&file.to_string())).collect();
}

impl Project {
    /// Changes guessed types so that no link joins a number to text. A type that the user settled decides; between two
    /// guesses text does, since it keeps every value as it is written.
    pub(super) fn agree_types(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for StreamLink { from, to, .. } in self.links.clone() {
                for (end, other) in [(&from, &to), (&to, &from)] {
                    let other = self.stream(&other.stream).ok().and_then(|stream| stream.field(&other.field));
                    let (kind, is_settled) =
                        other.map_or((FieldType::Text, true), |field| (field.kind, !field.guessed));
                    let Ok(stream) = self.stream_mut(&end.stream) else { continue };
                    let is_ordered = stream.record_modified.as_ref() == Some(&end.field);
                    let guessed = stream.fields.iter_mut().find(|field| field.name == end.field && field.guessed);
                    match guessed {
                        Some(field) if field.kind.is_numeric() && kind.is_text() && !is_ordered => {
                            (field.kind, changed) = (FieldType::Text, true);
                        }
                        // It is no longer a guess, which also keeps a third field from turning it back.
                        Some(field) if field.kind == FieldType::Text && kind == FieldType::Number && is_settled => {
                            (field.kind, field.guessed, changed) = (kind, false, true);
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}
