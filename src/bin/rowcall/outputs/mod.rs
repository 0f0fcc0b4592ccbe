//! Writes files whole or not at all, and never over an input.

mod stdout;
mod temporary;

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rowcall::{Error, Result};

use stdout::RawStdout;
pub use stdout::{Stdout, print_exactly};
use temporary::Temporary;

/// How many symbolic links in a row are followed, as in Linux.
const MAX_LINKS: usize = 40;

/// A download. A file is written beside its destination, and moved there by [`Output::finish`].
/// A pipe, a device or `-` for standard output is written directly.
pub struct Output {
    pub file: BufWriter<Destination>,
}

/// A writer whose errors name its path.
pub struct Destination {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Stdout(RawStdout),
    Direct(File),
    Replacing { temporary: Temporary, target: PathBuf },
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let sink = open(path).map_err(|error| with_path(path, error))?;
        Ok(Self { file: BufWriter::with_capacity(256 << 10, Destination { path: path.to_owned(), sink }) })
    }

    pub fn finish(self) -> Result<()> {
        let Destination { path, sink } = self.file.into_inner().map_err(io::Error::from)?;
        match sink {
            Sink::Stdout(_) | Sink::Direct(_) => Ok(()),
            Sink::Replacing { temporary, target } => {
                Ok(temporary.persist(&target).map_err(|error| with_path(&path, error))?)
            }
        }
    }
}

/// Keeps standard output for any of `paths` that names it, even if that download is then refused.
pub fn reserve_stdout<'a>(mut paths: impl Iterator<Item = &'a PathBuf>) {
    if paths.any(|path| stdout::is_stdout(path)) {
        RawStdout::take();
    }
}

fn open(path: &Path) -> io::Result<Sink> {
    if stdout::is_stdout(path) {
        return Ok(Sink::Stdout(RawStdout::take()));
    }
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return File::options().write(true).open(path).map(Sink::Direct);
    }
    let target = follow_links(path)?;
    Ok(Sink::Replacing { temporary: Temporary::create(folder(&target), existing.as_ref())?, target })
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.write(bytes),
            Sink::Direct(file) => file.write(bytes),
            Sink::Replacing { temporary, .. } => temporary.file().write(bytes),
        };
        written.map_err(|error| with_path(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The error, with the path that could not be written in front.
pub fn with_path(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of symbolic links ends. Unlike `canonicalize`, this works before that file exists.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder(&path).join(path.read_link()?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The one path that all the names of a file lead to, whether or not it exists.
fn canonical(path: &Path) -> Option<PathBuf> {
    let target = follow_links(path).ok()?;
    target.canonicalize().ok().or_else(|| Some(folder(&target).canonicalize().ok()?.join(target.file_name()?)))
}

/// Whether it is a terminal or a sink such as `/dev/null`, which holds nothing that could be overwritten.
fn is_character_device(metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::FileTypeExt::is_char_device(&metadata.file_type());
    #[cfg(not(unix))]
    return !metadata.is_file() && !metadata.is_dir();
}

/// Whether a standard stream is the file or pipe at `path`.
#[cfg(unix)]
fn is_redirected_to(stream: impl std::os::fd::AsFd, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let stream = stream.as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    let (Ok(stream), Ok(named)) = (stream, path.metadata()) else { return false };
    (stream.dev(), stream.ino()) == (named.dev(), named.ino()) && !is_character_device(&named)
}

/// Refuses an output that is an input, another output or a folder, by whatever path.
pub fn refuse_overwrites<'a>(
    inputs: impl Iterator<Item = &'a PathBuf>,
    outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let (standard, inputs): (Vec<&PathBuf>, Vec<&PathBuf>) = inputs.partition(|input| input.as_os_str() == "-");
    let inputs = inputs.into_iter().filter_map(|input| canonical(input));
    let mut taken: Vec<(PathBuf, &str)> = inputs.map(|input| (input, "an input")).collect();
    for output in outputs.filter(|output| !output.metadata().is_ok_and(|metadata| is_character_device(&metadata))) {
        let file = canonical(output).filter(|_| output.as_os_str() != "-");
        let names: Vec<PathBuf> = file.into_iter().chain(stdout::is_stdout(output).then(|| "-".into())).collect();
        let role = taken.iter().find(|(other, _)| names.contains(other)).map(|(_, role)| *role);
        #[cfg(unix)]
        let role = role.or((!standard.is_empty() && is_redirected_to(io::stdin(), output)).then_some("an input"));
        if let Some(role) = role.or(output.is_dir().then_some("a folder")) {
            let output = output.display();
            return Err(Error::Refused(format!(
                "{output} is {role}, and Rowcall will not write over it. Choose another name."
            )));
        }
        taken.extend(names.into_iter().map(|name| (name, "another output")));
    }
    Ok(())
}
