//! `rowcall infer`.

use rowcall::report::Report;
use std::io::Write;

use rowcall::check::Rule;
use rowcall::{Error, Result};

use crate::progress::TerminalProgress;
use crate::{Exit, Format, inputs};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    batch: inputs::Batch,
    /// A stream file is JSON either way
    #[arg(long, value_enum, default_value_t, hide = true)]
    format: Format,
}

pub async fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    let progress = TerminalProgress::new();
    let (inputs, mut stream) = arguments.batch.open(&progress).await?;
    let check = arguments.batch.check(&inputs, &stream, &[], &progress).await?;
    progress.clear();

    let overview = Report::new(&check.original).overview();
    if let [first, ..] = &overview.files[..] {
        stream.file.delimiter = Some(first.delimiter);
        stream.file.header_row = stream.file.header_row.or(u32::try_from(first.header_row).ok().filter(|&row| row > 1));
    }
    out.write_all(stream.to_json().as_bytes())?;
    let casts_doubt = |rule| matches!(rule, Rule::AmbiguousDates | Rule::NotUtf8 | Rule::Guess(_));
    overview
        .notices
        .iter()
        .filter(|notice| casts_doubt(notice.rule))
        .for_each(|notice| crate::complain(&notice.message));
    stream.primary_key.map(|_| Exit::Passed).ok_or_else(|| {
        Error::setup(
            "No column looks like a key. Name it with --key, once for each column, or let `rowcall keys` propose one.",
        )
    })
}
