//! Finds each dropped file's stream: by its name, and then by its columns.

use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use super::{Columns, DataFile, Files, Pattern, subject};
use crate::project::file::{MAX_FILES, check_count};
use crate::project::{Project, ProjectStream};
use crate::read::Input;
use crate::read::json::JsonForm;
use crate::stream::{FileOptions, Stream};
use crate::{Error, Result};

/// Which files each stream of a project has.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Assignment {
    /// In the project's order.
    pub streams: Vec<StreamFiles>,
    /// The files that belong to no stream.
    pub unassigned: Vec<Unassigned>,
}

/// The files of one stream.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct StreamFiles {
    /// Its batch.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[]"))]
    pub files: Vec<DataFile>,
    /// Its earlier load.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string[]"))]
    pub earlier: Vec<DataFile>,
    /// Its patterns that match no file.
    pub missing: Vec<String>,
    /// Whether its batch was recognised by its columns, since no name matched.
    pub by_columns: bool,
}

/// A file that belongs to no stream.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Unassigned {
    /// The file.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub file: DataFile,
    /// Why it cannot be a stream's file. `None` for a table that could be one.
    pub unusable: Option<String>,
}

impl StreamFiles {
    /// The files that `find` gives for each of a stream's patterns. `find` is told whether it is one of `earlier`.
    pub fn by_name(entry: &ProjectStream, mut find: impl FnMut(&str, bool) -> Result<Vec<DataFile>>) -> Result<Self> {
        let mut found = Self::default();
        for pattern in &entry.earlier {
            let files = find(pattern, true)?;
            found.missing.extend(files.is_empty().then(|| pattern.clone()));
            found.earlier.extend(files);
        }
        for pattern in &entry.files {
            let mut files = find(pattern, false)?;
            // `orders-*.csv` also matches last month's file, which is no part of this month's batch.
            files.retain(|file| Pattern::is_plain(pattern) || !found.earlier.contains(file));
            found.missing.extend(files.is_empty().then(|| pattern.clone()));
            found.files.extend(files);
        }
        for files in [&mut found.files, &mut found.earlier] {
            let mut seen = HashSet::new();
            files.retain(|file| seen.insert(file.clone()));
        }
        Ok(found)
    }

    /// The texts of the batch, and of the earlier load. Unless that is a source, it is UTF-8 whatever the stream says.
    pub fn open(&self, files: &Files, entry: &ProjectStream) -> Result<(Vec<Input>, Vec<Input>)> {
        let (options, is_source) = (&entry.stream.file, entry.earlier_is_source);
        let earlier = files.open(&self.earlier, &if is_source { options.clone() } else { FileOptions::default() })?;
        let earlier = earlier.into_iter().map(|input| Input { is_source, ..input });
        Ok((files.open(&self.files, options)?, earlier.collect()))
    }
}

/// A file or part that a pattern may name.
struct Candidate {
    file: DataFile,
    path: String,
    /// Whether it is one table to find a stream for: not a zip or workbook of several, nor the only part of one.
    stands_alone: bool,
    unreadable: Option<String>,
}

impl Files {
    /// Assigns the files at `paths` to the streams of `project`.
    pub async fn assign(&self, project: &Project, paths: &[String]) -> Result<Assignment> {
        check_count("files", paths.len(), MAX_FILES)?;
        let candidates: Vec<Candidate> = paths.iter().flat_map(|path| self.candidates(path)).collect();
        let matches = match_names(project, &candidates)?;
        let mut assignment = Assignment::default();
        for entry in &project.streams {
            let find = |pattern: &str, _| Ok(matches.get(pattern).cloned().unwrap_or_default());
            assignment.streams.push(StreamFiles::by_name(entry, find)?);
        }

        let named: HashSet<&DataFile> = matches.values().flatten().collect();
        let opened: HashSet<&str> = named.iter().map(|file| file.path()).collect();
        let is_free = |Candidate { file, stands_alone, .. }: &Candidate| match file.part() {
            None => *stands_alone && !opened.contains(file.path()),
            Some(_) => *stands_alone && !named.contains(file) && !named.contains(&DataFile::new(file.path())),
        };
        let waiting: Vec<(usize, Columns)> = (project.streams.iter().zip(&assignment.streams).enumerate())
            .filter(|(_, (_, found))| found.files.is_empty())
            .map(|(place, (entry, _))| (place, Columns::of_stream(&entry.stream)))
            .collect();
        for Candidate { file, unreadable, .. } in candidates.into_iter().filter(is_free) {
            let fitting = match unreadable {
                Some(why) => Err(Error::Refused(why)),
                None => self.match_columns(&file, project, &waiting).await,
            };
            match fitting {
                Ok(Some(place)) => {
                    let found = &mut assignment.streams[place];
                    found.missing.retain(|pattern| !project.streams[place].files.contains(pattern));
                    found.files.push(file);
                    found.by_columns = true;
                }
                other => {
                    assignment.unassigned.push(Unassigned { file, unusable: other.err().map(|why| why.to_string()) })
                }
            }
        }
        Ok(assignment)
    }

    fn candidates(&self, path: &str) -> Vec<Candidate> {
        let candidate =
            |file: DataFile, stands_alone| Candidate { path: file.to_string(), file, stands_alone, unreadable: None };
        let whole = DataFile::new(path);
        match if whole.may_be_table() { self.parts(path) } else { Ok(Vec::new()) } {
            Err(error) => vec![Candidate { unreadable: Some(error.to_string()), ..candidate(whole, true) }],
            Ok(parts) => {
                let several = parts.len() > 1;
                [candidate(whole, !several)]
                    .into_iter()
                    .chain(parts.into_iter().map(|part| candidate(part, several)))
                    .collect()
            }
        }
    }

    /// The one stream among `waiting` that fits a file's columns best, if there is one.
    async fn match_columns(
        &self,
        file: &DataFile,
        project: &Project,
        waiting: &[(usize, Columns)],
    ) -> Result<Option<usize>> {
        let plain = self.columns_of_table(file).await;
        let (named, mut fitting) = (subject(&file.to_string()).to_lowercase(), Vec::new());
        for (place, expected) in waiting {
            let entry @ ProjectStream { stream, .. } = &project.streams[*place];
            let mut distance = plain.as_ref().ok().and_then(|columns| columns.distance(stream, expected));
            if distance.is_none() && stream.file != FileOptions::default() && file.may_be_table() {
                let table = self.table(file, stream).await.ok();
                distance = table.and_then(|table| Columns::of_table(&table).distance(stream, expected));
            }
            let mut names = entry.files.iter().map(|pattern| subject(pattern)).chain([entry.name().to_owned()]);
            let named_alike = names.any(|name| name.to_lowercase() == named);
            fitting.extend(distance.map(|distance| ((!named_alike, distance), *place)));
        }
        fitting.sort_unstable();
        match fitting[..] {
            [] => plain.map(|_| None),
            [(best, _), (second, _), ..] if best == second => Ok(None),
            [(_, place), ..] => Ok(Some(place)),
        }
    }

    /// The columns of a file as it reads with no settings, unless it is no table.
    pub(in crate::project) async fn columns_of_table(&self, file: &DataFile) -> Result<Columns> {
        if !file.may_be_table() {
            return Err(Error::Refused(format!("{file} is not named like a table.")));
        }
        let table = self.table(file, &Stream::default()).await?;
        let packing = &table.input.packing;
        if file.path().to_lowercase().ends_with(".json")
            && packing.json().is_none_or(|json| json.form == JsonForm::Object)
        {
            return Err(Error::Refused(format!("{file} holds no list of records.")));
        }
        Ok(Columns::of_table(&table))
    }
}

/// The files that each pattern of the project names.
///
/// This month's folder has a name of its own, so a pattern that matches no whole path is compared with the ends of
/// paths, ever shorter, down to the file's name. A file that two shortened patterns match goes to neither.
fn match_names<'p>(project: &'p Project, candidates: &[Candidate]) -> Result<HashMap<&'p str, Vec<DataFile>>> {
    let patterns = project.streams.iter().flat_map(|entry| entry.files.iter().chain(&entry.earlier));
    let mut waiting: HashSet<&str> = patterns.map(String::as_str).collect();
    let deepest = candidates.iter().map(|candidate| depth(&candidate.path)).max().unwrap_or(0);
    let (mut free, mut matches) = (Vec::from_iter(candidates), HashMap::<_, Vec<_>>::new());

    for parts in [usize::MAX].into_iter().chain((1..=deepest).rev()) {
        if free.is_empty() {
            break;
        }
        let mut tails = Vec::new();
        for &pattern in waiting.iter().filter(|pattern| parts == usize::MAX || depth(pattern) >= parts) {
            let end = Some(tail(pattern, parts)).filter(|&end| end == pattern || Pattern::is_telling(end));
            // The end of `{a/b,c}.csv` is no pattern, and matches nothing.
            tails.extend(end.and_then(|end| Some((pattern, Pattern::new(end).ok()?))));
        }
        free.retain(|candidate| {
            let path = tail(&candidate.path, parts);
            let claims: Vec<&str> =
                tails.iter().filter(|(_, tail)| tail.matches(path)).map(|(whole, _)| *whole).collect();
            let is_ambiguous = claims.len() > 1 && claims.iter().any(|pattern| depth(pattern) > parts);
            for &pattern in claims.iter().filter(|_| !is_ambiguous) {
                matches.entry(pattern).or_default().push(candidate.file.clone());
            }
            claims.is_empty() || is_ambiguous
        });
        waiting.retain(|pattern| !matches.contains_key(pattern));
    }
    Ok(matches)
}

fn depth(path: &str) -> usize {
    path.split('/').count()
}

/// The last `parts` parts of a path.
fn tail(path: &str, parts: usize) -> &str {
    path.rmatch_indices('/').nth(parts - 1).map_or(path, |(at, _)| &path[at + 1..])
}
