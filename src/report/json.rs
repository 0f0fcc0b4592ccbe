//! The JSON report, written a row at a time.

use std::io::Write;

use serde::Serialize;

use super::{Overview, Report, Row};
use crate::Result;
use crate::check::{Change, Check, CheckResult, RowSet};
use crate::read::{EditedValue, Progress};

#[derive(Serialize)]
struct Head<'a> {
    #[serde(flatten)]
    original: Overview,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<Overview>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<Edit<'a>>,
}

/// A value that was edited by hand.
#[derive(Serialize)]
struct Edit<'a> {
    file: &'a str,
    row: u64,
    #[serde(flatten)]
    value: &'a EditedValue,
}

/// Writes the report on the files as they are, with every row that has a finding.
pub async fn write_json(check: &Check, out: &mut dyn Write, progress: &dyn Progress) -> Result<()> {
    let inputs = check.original.inputs();
    let rows = inputs.iter().flat_map(|input| input.edits().iter().map(|edit| (input.name.as_str(), edit)));
    let edits = rows
        .flat_map(|(file, edit)| edit.changes.iter().map(move |value| Edit { file, row: edit.row, value }))
        .collect();
    let head = Head {
        edits,
        original: Report::new(&check.original).overview(),
        fixed: check.fixed.as_ref().map(|fixed| Report::new(fixed).overview()),
    };
    let head = serde_json::to_string(&head).map_err(std::io::Error::from)?;
    out.write_all(head.strip_suffix('}').unwrap_or(&head).as_bytes())?;

    write_rows(&check.original, "rows", &check.original.findings().rows(|_| true), out, progress).await?;
    if let Some(earlier) = check.original.earlier()
        && let Some(changes) = earlier.changes()
    {
        write_rows(earlier, "disappearing", changes.rows(Change::Disappears), out, progress).await?;
    }
    Ok(out.write_all(b"}\n")?)
}

async fn write_rows(
    checked: &CheckResult,
    name: &str,
    rows: &RowSet,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    write!(out, ",\n\"{name}\":[")?;
    let mut separator = "\n";
    let mut write = |row: Row| {
        let json = serde_json::to_string(&row).map_err(std::io::Error::from)?;
        out.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
        Ok(out.write_all(json.as_bytes())?)
    };
    Report { checked, with_args: true }
        .describe(&rows.iter().collect::<Vec<_>>(), progress, &mut |row, _, _| write(row))
        .await?;
    Ok(out.write_all(b"\n]")?)
}
