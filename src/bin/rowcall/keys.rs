//! `rowcall keys`.

use rowcall::advise::KeyFinder;
use std::io::Write;

use rowcall::Result;
use rowcall::words::{count, visible};

use crate::progress::TerminalProgress;
use crate::{Exit, Format, Study};

pub async fn run(arguments: Study, out: &mut dyn Write) -> Result<Exit> {
    let progress = TerminalProgress::new();
    let report = KeyFinder::new(arguments.batch.survey(&progress).await?.latest()).find_keys(&progress).await?;
    progress.clear();

    if arguments.format == Format::Json {
        crate::write_json(&report, out)?;
    } else {
        writeln!(out, "{}", report.message)?;
        for candidate in &report.candidates {
            let faults = match (candidate.nulls, candidate.duplicates) {
                (0, 0) => "unique".to_owned(),
                (nulls, duplicates) => format!("{}, {}", count(nulls, "blank"), count(duplicates, "duplicate")),
            };
            writeln!(out, "\n{} ({faults})", visible(&candidate.columns.join(" + ")))?;
            let collisions = candidate.collisions.iter().map(|rows| format!("Colliding: {rows}"));
            for line in [candidate.formula.clone()].into_iter().chain(candidate.caution.clone()).chain(collisions) {
                writeln!(out, "  {}", visible(&line))?;
            }
        }
    }
    let found = report.candidates.first().is_some_and(|best| best.nulls + best.duplicates == 0);
    Ok(if found { Exit::Passed } else { Exit::Failed })
}
