//! Opens the files named on the command line, and works out the stream for them.

use rowcall::advise::KeyFinder;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rowcall::check::{Check, Job, Threads};
use rowcall::read::{Delimiter, FileFormat, Input, Progress, Source, Unreadable, json, needs_unpacking, problem_file};
use rowcall::stream::{self, FileOptions, MAX_STREAM_BYTES, Stream};
use rowcall::unpack::{Limits, Unpacked, unpack};
use rowcall::{Error, Result};

use crate::on_disk::OnDisk;

/// The path that stands for standard input.
const STANDARD_INPUT: &str = "-";

/// What to read, and as which stream.
#[derive(clap::Args)]
pub struct Batch {
    /// The files: delimited text, gzip, zip, xlsx, Parquet or JSON. - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The stream file. Without one, the stream is guessed
    #[arg(long, value_name = "S.json")]
    pub stream: Option<PathBuf>,
    /// The key column. Give several to join them with CONCAT
    #[arg(long, value_name = "HEADER")]
    key: Vec<String>,
    /// The encoding, such as windows-1252 or shift_jis
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The delimiter: one of , ; | ^ ¦ U+0001 and a tab, or the word tab
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<Delimiter>,
    /// The header's row, as a spreadsheet numbers it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    header_row: Option<u32>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// A member of a zip to read. Without any, all that may be tables
    #[arg(long, value_name = "NAME")]
    member: Vec<String>,
    /// How many threads check rows. Otherwise one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

fn delimiter(text: &str) -> Result<Delimiter, &'static str> {
    let text = if matches!(text, "tab" | "\\t") { "\t" } else { text };
    Delimiter::ALL.into_iter().find(|delimiter| delimiter.as_str() == text).ok_or("Data 360 has no such delimiter")
}

impl Batch {
    /// The files, and the stream with the command line's choices on top. It may have no key.
    pub async fn open(&self, progress: &dyn Progress) -> Result<(Vec<Input>, Stream)> {
        let given = self.stream.as_deref().map(read_stream).transpose()?;
        let stated = given.as_ref().map(|stream| stream.file.clone()).unwrap_or_default();
        let file = FileOptions {
            delimiter: self.delimiter.or(stated.delimiter),
            encoding: self.encoding.clone().or(stated.encoding),
            header_row: self.header_row.or(stated.header_row),
            sheet: self.sheet.clone().or(stated.sheet),
            members: if self.member.is_empty() { stated.members } else { self.member.clone() },
        };
        let inputs = open(&self.files, &file)?;
        let mut stream = match given {
            Some(stream) => Stream { file, ..stream },
            None => stream::infer(&inputs, &file, progress).await?,
        };
        match &self.key[..] {
            [] => {}
            [only] => stream.set_key(only),
            several => {
                let keyless = self.check(&inputs, &Stream { primary_key: None, ..stream }, &[], progress).await?;
                stream = KeyFinder::new(keyless.latest())
                    .with_key(&several.iter().map(String::as_str).collect::<Vec<_>>(), progress)
                    .await?;
            }
        }
        Ok((inputs, stream))
    }

    /// Checks the batch with no regard for its key, for the commands that study its columns.
    pub async fn survey(&self, progress: &dyn Progress) -> Result<Check> {
        let (inputs, stream) = self.open(progress).await?;
        self.check(&inputs, &Stream { primary_key: None, ..stream }, &[], progress).await
    }

    /// Checks the opened files, on as many threads as were asked for.
    pub async fn check(
        &self,
        inputs: &[Input],
        stream: &Stream,
        earlier: &[Input],
        progress: &dyn Progress,
    ) -> Result<Check> {
        let asked = self.threads.and_then(|count| NonZero::new(count.into()));
        let threads =
            Threads::new(asked.or(std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN));
        rowcall::check::check_on(threads, Job { inputs, stream, earlier, now: crate::now() }, progress).await
    }
}

/// The error for a stream that was guessed and has no key.
pub fn no_key() -> Error {
    Error::setup(
        "No column looks like a key. Name it with --key, once for each column, or let `rowcall keys` propose one.",
    )
}

/// Reads a stream file.
pub fn read_stream(path: &Path) -> Result<Stream> {
    let text = read_text(path, MAX_STREAM_BYTES)?;
    Stream::from_json(&text).map_err(|error| Error::setup(format!("{}: {error}", path.display())))
}

/// A small file's text. Of one that has more than `most` bytes, only enough is read to show that.
pub fn read_text(path: &Path, most: usize) -> Result<String> {
    let mut text = String::new();
    let read = reader(path).and_then(|file| file.take(most as u64 + 1).read_to_string(&mut text));
    read.map_err(|error| unreadable(path, &error))?;
    Ok(text)
}

/// Opens files as plain text. What has to be unpacked first goes to temporary files.
pub fn open(paths: &[PathBuf], options: &FileOptions) -> Result<Vec<Input>> {
    let (files, heads): (Vec<File>, Vec<Vec<u8>>) =
        paths.iter().map(|path| peek(path).map_err(|error| unreadable(path, &error))).collect::<Result<_>>()?;
    let may_be_downloads = problem_file::is_among(&heads);

    let mut inputs = Vec::new();
    for ((path, file), head) in paths.iter().zip(files).zip(&heads) {
        let mut texts = as_text(path, &file, head, options)?;
        if may_be_downloads && texts.iter().any(|text| text.packing.misdecoded_utf8) {
            texts = as_text(path, &file, head, &FileOptions { encoding: None, ..options.clone() })?;
        }
        inputs.extend(texts);
    }
    Ok(inputs)
}

/// Opens the results of queries that were run in Data 360. A reply of the Query API stays as it is.
pub fn open_results(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let mut results = Vec::new();
    for path in paths {
        let failed = |error| unreadable(path, &error);
        let (file, head) = peek(path).map_err(failed)?;
        match rowcall::compare::is_reply(&head) {
            true => results.push(Input::plain(name_of(path), OnDisk::new(file).map_err(failed)?)),
            false => results.extend(as_text(path, &file, &head, &FileOptions::default())?),
        }
    }
    Ok(results)
}

/// A file, and its first bytes.
fn peek(path: &Path) -> io::Result<(File, Vec<u8>)> {
    let (file, mut head) = (seekable(path)?, Vec::new());
    (&file).take(problem_file::HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok((file, head))
}

/// The texts in a file that starts with `head`.
fn as_text(path: &Path, file: &File, head: &[u8], options: &FileOptions) -> Result<Vec<Input>> {
    let (name, failed) = (name_of(path), |error| unreadable(path, &error));
    let name = if path == Path::new(STANDARD_INPUT) && json::starts(head) { "input.json".into() } else { name };
    let on_disk = || file.try_clone().and_then(OnDisk::new).map_err(failed);
    if !needs_unpacking(head, options.encoding.as_deref()) {
        return Ok(vec![Input::plain(name, on_disk()?)]);
    }
    let original: Rc<dyn Source> = Rc::new(on_disk()?);
    let create = || tempfile::tempfile().map(BufWriter::new);
    let input = |Unpacked::<BufWriter<File>> { name, text, packing }| {
        let text = text.into_inner().map_err(io::Error::from).and_then(OnDisk::new).map_err(failed)?;
        let original = (packing.format() == FileFormat::Parquet).then(|| original.clone());
        Ok(Input { packing, original, ..Input::plain(name, text) })
    };
    unpack(&name, file, options, &Limits::default(), create)?
        .into_iter()
        .map(|text| input(text.at_path(&path.to_string_lossy())))
        .collect()
}

/// A load that the lake object already holds.
#[derive(clap::Args)]
pub struct Earlier {
    /// A load that the lake object already holds: the file as it was sent, or an export of the object
    #[arg(long, value_name = "FILE")]
    earlier: Vec<PathBuf>,
    /// The source of the ready file that was sent: the stream's file settings and rewrites apply to it
    #[arg(long, value_name = "FILE", conflicts_with = "earlier")]
    earlier_source: Vec<PathBuf>,
}

impl Earlier {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.earlier.iter().chain(&self.earlier_source)
    }

    pub fn open(&self, stream: &Stream) -> Result<Vec<Input>> {
        let sources =
            open(&self.earlier_source, &stream.file)?.into_iter().map(|input| Input { is_source: true, ..input });
        Ok(open(&self.earlier, &FileOptions::default())?.into_iter().chain(sources).collect())
    }
}

/// A file's name, without its folder.
pub fn name_of(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        return "input.csv".into();
    }
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn reader(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new(STANDARD_INPUT) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The file at `path`. Rows are read more than once, so a pipe is first copied to a temporary file.
fn seekable(path: &Path) -> io::Result<File> {
    if path != Path::new(STANDARD_INPUT) && path.metadata()?.is_file() {
        return File::open(path);
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut reader(path)?, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::File { name: path.display().to_string(), why: Unreadable::Io(error.to_string()) }
}
