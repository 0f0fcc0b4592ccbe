//! `rowcall keys`.

use std::io::Write;

use rowcall::Result;
use rowcall::advise::KeyFinder;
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
            let fixes = candidate.rewrites.iter().map(|rewrite| {
                let json = serde_json::to_string(rewrite).expect("a rewrite holds nothing that JSON cannot");
                format!("Needs a fix: {}. Add {json} to the stream's “rewrites”.", rewrite.describe())
            });
            let notes = fixes.chain(candidate.caution.clone()).chain(collisions);
            for line in std::iter::once(candidate.formula.clone()).chain(notes) {
                writeln!(out, "  {}", visible(&line))?;
            }
        }
    }
    let found = report.candidates.first().is_some_and(|best| best.nulls + best.duplicates == 0);
    Ok(if found { Exit::Passed } else { Exit::Failed })
}
