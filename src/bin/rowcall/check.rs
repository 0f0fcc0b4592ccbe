//! `rowcall check`.

use rowcall::report::Downloads;
use rowcall::report::Report;
use std::io::Write;
use std::path::PathBuf;

use rowcall::Result;
use rowcall::check::{Check, Job};
use rowcall::read::{NoProgress, Progress};
use rowcall::report::{self, Overview, ReadyOptions, Status};
use rowcall::stream::Allowance;

use crate::outputs::{Output, refuse_overwrites};
use crate::progress::TerminalProgress;
use crate::{Exit, Format, inputs, text};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    batch: inputs::Batch,
    /// The report's format. JSON lists every row that has a finding
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the rows that load, with the stream's rewrites
    #[arg(long, value_name = "OUT.csv")]
    ready: Option<PathBuf>,
    /// Write every other row, with its reasons
    #[arg(long, value_name = "OUT.csv")]
    problems: Option<PathBuf>,
    /// Put partial rows in the ready file, not the problem file
    #[arg(long)]
    include_partial: bool,
    /// Write a one-page report to send on
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    /// Leave all cell values out of that report
    #[arg(long, requires = "html")]
    no_values: bool,
    /// A load that the lake object already holds: its file, or an export of the object
    #[arg(long, value_name = "FILE")]
    earlier: Vec<PathBuf>,
    /// Write only the rows that were problems in the earlier file and now load
    #[arg(long, value_name = "OUT.csv", requires = "earlier")]
    repaired: Option<PathBuf>,
    /// How many problem or dropped rows still exit 0
    #[arg(long, value_name = "N|P%", default_value = "0")]
    max_problems: Allowance,
    /// Exit 1 on warnings too
    #[arg(long)]
    strict: bool,
}

pub async fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    let Arguments { batch, earlier, ready, problems, html, repaired, .. } = &arguments;
    refuse_overwrites(
        batch.files.iter().chain(&batch.stream).chain(earlier),
        [ready, problems, html, repaired].into_iter().flatten(),
    )?;

    let progress = TerminalProgress::new();
    let (inputs, stream) = batch.open(&progress).await?;
    if stream.primary_key.is_none() {
        return Err(inputs::no_key());
    }
    let earlier = inputs::open_earlier(earlier, &inputs, &stream).await?;
    let check = rowcall::check::check(
        Job { inputs: &inputs, stream: &stream, earlier: &earlier, now: crate::now() },
        &progress,
    )
    .await?;
    let downloaded = download(&arguments, &check, &progress).await;
    progress.clear();

    match arguments.format {
        Format::Text => text::report(&check, out).await?,
        Format::Json => report::write_json(&check, out, &NoProgress).await?,
    }
    out.flush()?;
    downloaded?.iter().for_each(|note| crate::complain(note));
    Ok(exit(&arguments, &Report::new(&check.original).overview()))
}

/// Writes every download that was asked for, or none. Gives what the user should know of the ready file.
async fn download(arguments: &Arguments, check: &Check, progress: &dyn Progress) -> Result<Vec<String>> {
    let (checked, options) =
        (check.latest(), ReadyOptions { include_partial: arguments.include_partial, repaired_only: false });
    let (mut outputs, mut notes) = (Vec::new(), Vec::new());
    let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();

    for (path, repaired_only) in [(&arguments.ready, false), (&arguments.repaired, true)] {
        let Some(path) = path else { continue };
        let (mut output, options) = (Output::create(path)?, ReadyOptions { repaired_only, ..options });
        Downloads::new(checked).write_ready(options, &mut output.file, progress).await?;
        let terms = Downloads::new(checked).ready_terms(options);
        notes.extend(terms.notes.into_iter().chain(terms.caution).map(|note| format!("{}: {note}", path.display())));
        outputs.push(output);
    }
    if let Some(mut output) = create(&arguments.problems)? {
        Downloads::new(checked).write_problems(options, &mut output.file, progress).await?;
        outputs.push(output);
    }
    if let Some(mut output) = create(&arguments.html)? {
        output.file.write_all(report::html(check, !arguments.no_values).await?.as_bytes())?;
        outputs.push(output);
    }
    outputs.iter_mut().try_for_each(|output| output.file.flush())?;
    outputs.into_iter().try_for_each(Output::finish)?;
    Ok(notes)
}

/// The status speaks of the files as they are, whatever rewrites would make of them: they are what a job would upload.
fn exit(arguments: &Arguments, overview: &Overview) -> Exit {
    let summary = &overview.summary;
    let too_many = !arguments.max_problems.covers(summary.records - summary.loads, summary.records);
    let failed = overview.status == Status::Blocked || too_many || arguments.strict && overview.has_warnings();
    if failed { Exit::Failed } else { Exit::Passed }
}
