//! Reads a file whose rows end with a delimiter that its header lacks.

use std::ops::ControlFlow;

use crate::Result;
use crate::read::{Mark, Progress, QuoteFault, Record, Run, Table};

/// Makes the extra, empty value part of a well-formed record, if that is how the file is written: most records have
/// it, and none has anything in it. Otherwise one more value could as well come from an unquoted delimiter, which
/// puts the values after it under the wrong headers.
///
/// Where a quote runs past the end of its line, the width decides where the record ends. Such a file is left alone, so
/// that it has the same records with the rewrite as without.
pub async fn allow(table: &mut Table, progress: &dyn Progress) -> Result<()> {
    let width = table.layout.width;
    let (mut with, mut without, mut is_unsafe) = (0, 0, false);
    let mut count = |run: &Run| {
        let grid = &run.grid;
        if grid.width == width + 1 {
            with += grid.rows;
            is_unsafe = (0..grid.rows).any(|row| !grid.get(row, width).is_empty());
        } else {
            without += grid.rows;
        }
        let spans_lines = |record: Record| {
            record.broken.is_some_and(|quote| quote.fault == QuoteFault::RunsOn)
                || record.marks.iter().any(|&(_, mark)| mark == Mark::LineBreak)
        };
        is_unsafe |= (!run.is_plain() || run.multiline_rows() != 0) && run.records().any(spans_lines);
        Ok(if is_unsafe { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    table.read_all().runs(progress, 0..table.size(), &mut count).await?;
    if with > without && !is_unsafe {
        table.layout.width += 1;
    }
    Ok(())
}
