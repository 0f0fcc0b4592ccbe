//! `rowcall check`.

use rowcall::report::Downloads;
use rowcall::report::Report;
use std::io::Write;
use std::path::PathBuf;

use rowcall::check::Check;
use rowcall::read::{FileFormat, NoProgress, Progress};
use rowcall::report::{self, Overview, ReadyOptions, ReadyTerms};
use rowcall::stream::Allowance;
use rowcall::words::{count, list, quoted};
use rowcall::{Error, Result};

use crate::outputs::{Output, refuse_overwrites, reserve_stdout};
use crate::progress::TerminalProgress;
use crate::{Exit, Format, inputs, text};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    batch: inputs::Batch,
    /// The report's format. JSON lists every row that has a finding
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write the rows that Data 360 would store, with the stream's rewrites, in the format of the files
    #[arg(long, value_name = "OUT")]
    ready: Option<PathBuf>,
    /// Write every row that does not load whole, with its reasons
    #[arg(long, value_name = "OUT.csv")]
    problems: Option<PathBuf>,
    /// Write the list for the source's owner, a line for each finding. A name that ends in .xlsx gives a workbook
    #[arg(long, value_name = "OUT.csv|OUT.xlsx")]
    findings: Option<PathBuf>,
    /// Hold the partial rows back from the ready file
    #[arg(long)]
    exclude_partial: bool,
    /// Keep them in it, which is the default
    #[arg(long, conflicts_with = "exclude_partial")]
    include_partial: bool,
    /// Write a one-page report to send on
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
    /// Leave all cell values out of that report
    #[arg(long, requires = "html")]
    no_values: bool,
    #[command(flatten)]
    earlier: inputs::Earlier,
    /// Write only the rows that were problems in the earlier file and now load
    #[arg(long, value_name = "OUT", requires = "Earlier")]
    repaired: Option<PathBuf>,
    /// How many problem or dropped rows still exit 0. Otherwise the stream's limit, or none
    #[arg(long, value_name = "N|P%")]
    max_problems: Option<Allowance>,
    /// How many stored rows a full refresh may erase. Otherwise the stream's limit, or a tenth of them
    #[arg(long, value_name = "N|P%")]
    max_erased: Option<Allowance>,
    /// Exit 1 on warnings too
    #[arg(long)]
    strict: bool,
}

pub async fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    let Arguments { batch, earlier, ready, problems, findings, html, repaired, .. } = &arguments;
    let outputs = [ready, problems, findings, html, repaired].into_iter().flatten();
    refuse_overwrites(batch.files.iter().chain(&batch.stream).chain(earlier.paths()), outputs.clone())?;
    reserve_stdout(outputs);

    let progress = TerminalProgress::new();
    let (inputs, mut stream) = batch.open(&progress).await?;
    stream.limits.max_erased = arguments.max_erased.or(stream.limits.max_erased);
    stream.limits.max_problems = arguments.max_problems.or(stream.limits.max_problems);
    let earlier = earlier.open(&stream)?;
    let check = batch.check(&inputs, &stream, &earlier, &progress).await?;
    let downloaded = download(&arguments, &check, &progress).await;
    progress.clear();

    let overview = Report::new(&check.original).overview();
    match arguments.format {
        Format::Text => text::report(&check, &overview, out).await?,
        Format::Json => report::write_json(&check, out, &NoProgress).await?,
    }
    out.flush()?;
    let Downloaded { notes, is_blocked } = downloaded?;
    notes.iter().for_each(|note| crate::complain(note));
    Ok(if is_blocked { Exit::Failed } else { exit(&arguments, &overview) })
}

/// What the user should know of the ready files that were written.
#[derive(Default)]
struct Downloaded {
    notes: Vec<String>,
    /// Whether Data 360 would not take one of them.
    is_blocked: bool,
}

/// Writes every download that was asked for, or none. Only a ready file with no rows leaves the others to be written.
async fn download(arguments: &Arguments, check: &Check, progress: &dyn Progress) -> Result<Downloaded> {
    let downloads = Downloads::new(check.latest());
    let options = ReadyOptions { include_partial: !arguments.exclude_partial, repaired_only: false };
    let (mut outputs, mut downloaded, mut empty) = (Vec::new(), Downloaded::default(), None);
    let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();

    for (path, repaired_only) in [(&arguments.ready, false), (&arguments.repaired, true)] {
        let Some(path) = path else { continue };
        let options = ReadyOptions { repaired_only, ..options };
        let terms = downloads.ready_terms(options, progress).await?;
        match terms.refusal.clone().map(Error::Refused) {
            Some(refusal) if terms.rows == 0 => empty = Some(refusal),
            Some(refusal) => return Err(refusal),
            None => {
                let mut output = Output::create(path)?;
                rowcall::unpack::write_ready(check.latest(), options, &mut output.file, progress).await?;
                outputs.push(output);
                if terms.format == FileFormat::Parquet && path.extension().is_some_and(|end| end != "parquet") {
                    downloaded.notes.push(format!("{}: It is Parquet, whatever its name says.", path.display()));
                }
                downloaded.is_blocked |= !terms.blockers.is_empty();
                downloaded.notes.extend(notes(terms, options).map(|note| format!("{}: {note}", path.display())));
            }
        }
    }
    if let Some(mut output) = create(&arguments.problems)? {
        downloads.write_problems(options, &mut output.file, progress).await?;
        outputs.push(output);
    }
    if let Some(path) = &arguments.findings {
        let (mut output, format) = (Output::create(path)?, report::ListFormat::for_name(&path.to_string_lossy()));
        report::FindingsList::new(&check.original).write(format, &mut output.file, progress).await?;
        outputs.push(output);
    }
    if let Some(mut output) = create(&arguments.html)? {
        output.file.write_all(report::html(check, !arguments.no_values).await?.as_bytes())?;
        outputs.push(output);
    }
    outputs.iter_mut().try_for_each(|output| output.file.flush())?;
    outputs.into_iter().try_for_each(Output::finish)?;
    empty.map_or(Ok(downloaded), Err)
}

fn notes(terms: ReadyTerms, options: ReadyOptions) -> impl Iterator<Item = String> {
    let blockers = terms.blockers.into_iter().map(|blocker| format!("Do not upload it yet. {blocker}"));
    let partial = terms.partial.map(|partial| match options.include_partial {
        true => format!(
            "It has {}. {} --exclude-partial holds them back.",
            count(partial.rows, "partial row"),
            partial.if_sent
        ),
        false => format!("It holds back {}. {}", count(partial.rows, "partial row"), partial.if_held_back),
    });
    let formulas = (!terms.formulas.is_empty()).then(|| {
        let names = list(terms.formulas.iter().map(|field| quoted(&field.name)));
        format!("It loads as checked only if the data stream has these formula fields: {names}.")
    });
    blockers.chain(terms.notes).chain(partial).chain(formulas).chain(terms.caution)
}

/// The status speaks of the files as they are, whatever rewrites would make of them: they are what a job would upload.
fn exit(arguments: &Arguments, overview: &Overview) -> Exit {
    let failed = !overview.passes || arguments.strict && overview.has_warnings();
    if failed { Exit::Failed } else { Exit::Passed }
}
