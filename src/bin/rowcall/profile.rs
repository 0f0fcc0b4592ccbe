//! `rowcall profile`.

use std::io::Write;

use rowcall::Result;
use rowcall::advise::{Profiler, ValueCount};
use rowcall::words::{count, number, quoted, visible};

use crate::progress::TerminalProgress;
use crate::{Exit, Format, Study};

/// How many cells share a pass, at 16 bytes each. A wide file with few rows is thus read once.
const CELLS_A_PASS: u64 = 1 << 23;
/// How many columns share a pass however long they are.
const FEWEST_A_PASS: u64 = 16;

pub async fn run(arguments: Study, out: &mut dyn Write) -> Result<Exit> {
    let progress = TerminalProgress::new();
    let check = arguments.batch.survey(&progress).await?;
    let (checked, mut profiles) = (check.latest(), Vec::new());
    let columns_a_pass = (CELLS_A_PASS / check.original.summary().records.max(1)).max(FEWEST_A_PASS);
    for names in checked.column_names().chunks(columns_a_pass as usize) {
        profiles.extend(Profiler::new(checked).profile(names, &progress).await?);
    }
    progress.clear();

    if arguments.format == Format::Json {
        crate::write_json(&serde_json::json!({ "columns": profiles }), out)?;
        return Ok(Exit::Passed);
    }
    let counted = |values: &[ValueCount]| {
        values
            .iter()
            .take(5)
            .map(|top| format!("{} × {}", quoted(&top.value), number(top.count)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    if let Some(malformed) = profiles.first().map(|profile| profile.malformed).filter(|&rows| rows > 0) {
        writeln!(out, "This leaves out {}.", count(malformed, "malformed row"))?;
    }
    for profile in profiles {
        let (distinct, failed) = (number(profile.distinct), number(profile.failed));
        writeln!(
            out,
            "{}: {distinct} distinct, {}, {failed} not converting",
            visible(&profile.name),
            count(profile.nulls, "null")
        )?;
        if let Some((least, greatest)) = &profile.range {
            writeln!(out, "  From {} to {}", quoted(least), quoted(greatest))?;
        }
        if !profile.top.is_empty() {
            writeln!(out, "  Commonest: {}", counted(&profile.top))?;
        }
        if profile.odd_spellings > 0 {
            writeln!(out, "  Oddly spelt: {}", count(profile.odd_spellings, "row"))?;
        }
        profile
            .spellings
            .iter()
            .take(3)
            .try_for_each(|spellings| writeln!(out, "  Spelt several ways: {}", counted(spellings)))?;
    }
    Ok(Exit::Passed)
}
