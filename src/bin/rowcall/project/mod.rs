//! `rowcall project`.

mod disk;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use rowcall::project::{Files, MAX_PROJECT_BYTES, Project, ProjectCheck, Session};
use rowcall::read::Progress;
use rowcall::report::ReadyOptions;
use rowcall::{Error, Result};

use crate::outputs::{Output, refuse_overwrites};
use crate::progress::TerminalProgress;
use crate::{Exit, Format, inputs};
use disk::{DataFolder, Disk};

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Prints a project, with its streams and links, guessed from files and folders
    Infer(Sources),
    /// Prints a project made from Salesforce's definitions: files, or the folder of a retrieve
    Import(Sources),
    /// Checks every stream, link and union of a project
    Check(CheckArguments),
}

#[derive(clap::Args)]
pub struct Sources {
    /// Files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A project file is JSON either way
    #[arg(long = "format", value_enum, value_name = "FORMAT", hide = true)]
    _format: Option<Format>,
}

#[derive(clap::Args)]
pub struct CheckArguments {
    /// The project file
    #[arg(value_name = "P.json")]
    project: PathBuf,
    /// The folder that the project's paths are relative to. Without it, the project file's own
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The report's format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write a one-page report to send on
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    /// Leave all cell values out of that report
    #[arg(long, requires = "html")]
    no_values: bool,
    /// Write the verdict as Markdown, with no cell values, for the summary of a CI job
    #[arg(long, value_name = "OUT.md")]
    summary: Option<PathBuf>,
    /// Write every stream's ready file, problem file and set-up sheet
    #[arg(long, value_name = "OUT.zip")]
    zip: Option<PathBuf>,
}

pub async fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    match arguments {
        Arguments::Infer(sources) => infer(&sources.paths, out).await,
        Arguments::Import(sources) => import(&sources.paths, out),
        Arguments::Check(arguments) => check(&arguments, out).await,
    }
}

async fn infer(paths: &[PathBuf], out: &mut dyn Write) -> Result<Exit> {
    let (session, progress) = (Session::new(Files::new(Disk), crate::now()), TerminalProgress::new());
    let assignment = session.files.assign(&Project::default(), &disk::list(paths)?).await?;
    let (project, assignment) = session.adopt(Project::default(), assignment, &progress).await?;
    progress.clear();

    for left_out in &assignment.unassigned {
        crate::complain(&format!("Left out: {}", left_out.unusable.as_deref().unwrap_or_default()));
    }
    if project.streams.is_empty() {
        return Err(Error::Refused("There is no table to make a project of.".into()));
    }
    for entry in project.streams.iter().filter(|entry| entry.stream.primary_key.is_none()) {
        crate::complain(&format!("{} has no key. `rowcall keys` shows which columns come nearest.", entry.name()));
    }
    out.write_all(project.to_json().as_bytes())?;
    Ok(Exit::Passed)
}

fn import(paths: &[PathBuf], out: &mut dyn Write) -> Result<Exit> {
    let imported = Project::import(&crate::import::read_definitions(paths)?)?;
    imported.notes.iter().for_each(|note| crate::complain(note));
    if imported.project.streams.is_empty() {
        return Err(Error::Refused("There is no stream to make a project of.".into()));
    }
    out.write_all(imported.project.to_json().as_bytes())?;
    Ok(Exit::Passed)
}

/// Reads a project file, and the stream files that it names. Gives the paths of those too.
/// They are looked for under `data` first, and then beside the project file.
pub fn read(path: &Path, data: Option<&Path>) -> Result<(Project, Vec<PathBuf>)> {
    let stream_files = std::cell::RefCell::new(Vec::new());
    let read_stream = |name: &str| {
        let in_data = data.map(|data| data.join(name)).filter(|path| path.exists());
        let path = in_data.unwrap_or_else(|| folder_of(path).join(name));
        // A stranger's project could name a pipe or a terminal, which would wait for ever.
        if !path.metadata().map_err(|error| inputs::unreadable(&path, &error))?.is_file() {
            return Err(Error::Refused(format!("{} is not an ordinary file.", path.display())));
        }
        stream_files.borrow_mut().push(path.clone());
        inputs::read_stream(&path)
    };
    let project = Project::from_json(&inputs::read_text(path, MAX_PROJECT_BYTES)?, &read_stream);
    Ok((project.map_err(|error| Error::setup(format!("{}: {error}", path.display())))?, stream_files.into_inner()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

async fn check(arguments: &CheckArguments, out: &mut dyn Write) -> Result<Exit> {
    let CheckArguments { project: path, data, html, summary, zip, .. } = arguments;
    let (project, mut read_paths) = read(path, data.as_deref())?;
    let session = Session::new(Files::new(Disk), crate::now());
    let folder = data.as_deref().map_or_else(|| Ok(DataFolder::beside(folder_of(path))), DataFolder::given)?;
    let mut assignment = folder.assign(&project, &session.files)?;
    assignment.unassigned = session.overlooked(&project, &assignment, folder.untaken(&assignment)?).await;

    let data_files = assignment.streams.iter().flat_map(|stream| stream.files.iter().chain(&stream.earlier));
    read_paths.extend(data_files.map(|file| PathBuf::from(file.path())));
    refuse_overwrites(read_paths.iter().chain([path]), [html, summary, zip].into_iter().flatten())?;

    let progress = TerminalProgress::new();
    let check = session.check(&project, &assignment, &progress).await?;
    let report = check.report();
    let mut fixes = Vec::new();
    for (place, link) in report.links.iter().enumerate() {
        let wanted =
            arguments.format == Format::Text && link.counts.as_ref().is_some_and(|counts| counts.near_miss.is_some());
        fixes.push(if wanted { session.fixes(&check, place, &progress).await?.into_iter().next() } else { None });
    }
    let downloaded = download(arguments, &check, &progress).await;
    progress.clear();

    match arguments.format {
        Format::Text => text::report(&report, &fixes, out)?,
        Format::Json => crate::write_json(&report, out)?,
    }
    out.flush()?;
    downloaded?.iter().for_each(|note| crate::complain(note));
    match &check.setup_errors()[..] {
        [] => Ok(if report.passes { Exit::Passed } else { Exit::Failed }),
        errors => Err(Error::setup(errors.join("\n"))),
    }
}

/// Writes every download that was asked for, or none. Gives what the user should know of the ready files.
async fn download(arguments: &CheckArguments, check: &ProjectCheck, progress: &dyn Progress) -> Result<Vec<String>> {
    let (mut outputs, mut notes) = (Vec::new(), Vec::new());
    if let Some(path) = &arguments.html {
        let mut output = Output::create(path)?;
        output.file.write_all(check.html(!arguments.no_values).as_bytes())?;
        outputs.push(output);
    }
    if let Some(path) = &arguments.summary {
        let mut output = Output::create(path)?;
        output.file.write_all(check.report().summary().as_bytes())?;
        outputs.push(output);
    }
    if let Some(path) = &arguments.zip {
        let mut output = Output::create(path)?;
        for entry in check.write_archive(ReadyOptions::default(), &mut output.file, progress).await?.streams {
            notes.extend(entry.remarks().map(|remark| format!("{}, {}: {remark}", path.display(), entry.stream)));
        }
        outputs.push(output);
    }
    outputs.iter_mut().try_for_each(|output| output.file.flush())?;
    outputs.into_iter().try_for_each(Output::finish)?;
    Ok(notes)
}
