//! Finds a project's files on disk. They are only ever read.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rowcall::project::{Assignment, DataFile, Files, Pattern, Project, Storage, StreamFiles};
use rowcall::read::Input;
use rowcall::stream::FileOptions;
use rowcall::words::number;
use rowcall::{Error, Result};

use crate::inputs;

/// The most entries of folders that are looked at for one path or pattern.
const MAX_ENTRIES: usize = 100_000;

pub struct Disk;

impl Storage for Disk {
    fn open(&self, path: &str, options: &FileOptions) -> Result<Vec<Input>> {
        inputs::open(&[path.into()], options)
    }
}

/// The files that `paths` are or hold, as a project writes them.
pub fn list(paths: &[PathBuf]) -> Result<Vec<String>> {
    let (mut files, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for path in paths {
        if path.metadata().map_err(|error| inputs::unreadable(path, &error))?.is_dir() {
            files.extend(walk(path, usize::MAX, MAX_ENTRIES)?.iter().map(|inner| path.join(inner)));
        } else {
            files.push(path.clone());
        }
    }
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files.iter().map(|file| with_slashes(file.strip_prefix(".").unwrap_or(file))).collect())
}

/// The folder that a project's patterns are relative to.
pub struct DataFolder<'a> {
    path: &'a Path,
    /// Whether the user named it. Its files then stand in for those that the project was made from.
    is_given: bool,
}

impl<'a> DataFolder<'a> {
    pub fn beside(path: &'a Path) -> Self {
        Self { path, is_given: false }
    }

    pub fn given(path: &'a Path) -> Result<Self> {
        path.read_dir().map_err(|error| inputs::unreadable(path, &error))?;
        Ok(Self { path, is_given: true })
    }

    pub fn assign(&self, project: &Project, files: &Files) -> Result<Assignment> {
        let all: Vec<&str> = project.streams.iter().flat_map(|entry| &entry.files).map(String::as_str).collect();
        // An earlier load is never looked for by the end of its path: that would find this month's file.
        let find = |pattern: &str, is_earlier: bool| {
            if self.is_given && !is_earlier {
                self.find_by_end(pattern, &all, files)
            } else {
                self.find_exactly(pattern, files)
            }
        };
        let streams = project.streams.iter().map(|entry| StreamFiles::by_name(entry, find));
        Ok(Assignment { streams: streams.collect::<Result<_>>()?, unassigned: Vec::new() })
    }

    /// In a given folder, the files that lie beside those of the streams and that no stream took.
    pub fn untaken(&self, assignment: &Assignment) -> Result<Vec<String>> {
        let batches = assignment.streams.iter().flat_map(|stream| &stream.files);
        let earlier = assignment.streams.iter().flat_map(|stream| &stream.earlier);
        let taken: BTreeSet<&Path> = batches.clone().chain(earlier).map(|file| Path::new(file.path())).collect();
        let folders: BTreeSet<&Path> = batches.filter_map(|file| Path::new(file.path()).parent()).collect();
        let mut beside = Vec::new();
        for folder in folders.into_iter().filter(|_| self.is_given) {
            beside.extend(walk(folder, 1, MAX_ENTRIES)?.iter().map(|name| folder.join(name)));
        }
        Ok(beside.iter().filter(|path| !taken.contains(path.as_path())).map(|path| with_slashes(path)).collect())
    }

    /// The files that a pattern names, or else the longest end of it that is not also the end of another among `all`.
    /// So `jan/orders.csv` finds `orders.csv`, and an absolute path finds nothing outside the folder.
    fn find_by_end(&self, pattern: &str, all: &[&str], files: &Files) -> Result<Vec<DataFile>> {
        let is_own = |end: &&str| all.iter().all(|other| *other == pattern || !Path::new(other).ends_with(end));
        let ends = pattern.match_indices('/').map(|(at, _)| &pattern[at + 1..]);
        // The end of `{a/b,c}.csv` is no pattern.
        let ends = ends.filter(|end| Pattern::is_telling(end) && Pattern::new(end).is_ok()).filter(is_own);
        for end in [pattern].into_iter().chain(ends).filter(|end| !Path::new(end).has_root()) {
            let found = self.find_exactly(end, files)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    fn find_exactly(&self, pattern: &str, files: &Files) -> Result<Vec<DataFile>> {
        let mut found: Vec<DataFile> = glob(self.path, pattern)?.into_iter().map(DataFile::new).collect();
        let mut splits = pattern.match_indices('/').map(|(at, _)| (&pattern[..at], &pattern[at + 1..]));
        if let Some((outer, inner)) = splits.find(|(outer, inner)| DataFile::may_have_parts(outer) && !inner.is_empty())
        {
            let inner = Pattern::new(inner)?;
            for path in glob(self.path, outer)? {
                match files.parts(&path) {
                    Ok(parts) => found
                        .extend(parts.into_iter().filter(|file| file.part().is_some_and(|part| inner.matches(part)))),
                    // Checking the stream then says why it cannot be read.
                    Err(_) => found.push(DataFile::new(path)),
                }
            }
        }
        Ok(found)
    }
}

/// The ordinary files under `base` that match `pattern`, in order of path.
fn glob(base: &Path, pattern: &str) -> Result<Vec<String>> {
    if base.join(pattern).is_file() {
        return Ok(vec![with_slashes(&base.join(pattern))]);
    }
    let plain = pattern.split_inclusive('/').take_while(|part| Pattern::is_plain(part)).map(str::len).sum();
    let (folder, rest) = pattern.split_at(plain);
    if rest.is_empty() {
        return Ok(Vec::new());
    }
    let (folder, matcher) = (base.join(folder), Pattern::new(rest)?);
    let depth = if rest.contains("**") { usize::MAX } else { rest.split('/').count() };
    let matching = walk(&folder, depth, MAX_ENTRIES)?.into_iter().filter(|inner| matcher.matches(&with_slashes(inner)));
    Ok(matching.map(|inner| with_slashes(&folder.join(inner))).collect())
}

/// The ordinary files down to `depth` levels below `root`, relative to it and in order. Hidden entries are passed over,
/// and so are symbolic links to folders, which could lead round in a circle. At `most` entries are looked at.
fn walk(root: &Path, depth: usize, most: usize) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![(PathBuf::new(), 1)], 0);
    while let Some((inner, level)) = folders.pop() {
        let folder = Path::new(".").join(root).join(&inner);
        let unreadable = |error| inputs::unreadable(&root.join(&inner), &error);
        let entries = match folder.read_dir() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => continue,
            entries => entries.map_err(unreadable)?,
        };
        for entry in entries {
            let entry = entry.map_err(unreadable)?;
            seen += 1;
            if seen > most {
                let (root, most) = (root.display(), number(most as u64));
                return Err(Error::Refused(format!(
                    "{root} holds more than {most} files and folders. Name a smaller folder."
                )));
            }
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX" {
                continue;
            }
            if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.extend((level < depth).then(|| (inner.join(name), level + 1)));
            } else if entry.path().is_file() {
                files.push(inner.join(name));
            }
        }
    }
    files.sort();
    Ok(files)
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_is_refused_past_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("inner")).unwrap();
        std::fs::write(folder.path().join("inner/a.csv"), "").unwrap();
        assert_eq!(walk(folder.path(), 2, 2).unwrap(), [Path::new("inner/a.csv")]);
        assert!(walk(folder.path(), 2, 1).unwrap_err().to_string().contains("more than 1 files"));
    }
}
