//! Whether the ready file is too large for its connector.

use std::io::{self, Write};

use super::{Downloads, ReadyOptions};
use crate::Result;
use crate::check::ReadyShape;
use crate::read::{FileFormat, Progress};

impl Downloads<'_> {
    /// The size of the ready file, or 0 if it is certainly within its connector's limit.
    pub(super) async fn size_for_limit(
        &self,
        options: ReadyOptions,
        shape: &ReadyShape<'_>,
        progress: &dyn Progress,
    ) -> Result<u64> {
        /// More than any rewrite or quoting adds to a value. The longest is a date under a pattern that spells it out.
        const GROWTH_PER_VALUE: u64 = 64;
        let (batch, plan) = (self.checked.batch(), self.checked.plan());
        let Some((limit, _)) = plan.stream.connector.rules().max_bytes else { return Ok(0) };
        if plan.format != FileFormat::Csv {
            // It holds some of the files' own records, so this is close.
            return Ok(batch.tables.iter().map(|table| table.input.saved_size()).sum());
        }
        let mut most = shape.columns.iter().map(|(_, header)| 2 * header.len() as u64 + 4).sum::<u64>();
        for (file, table) in batch.tables.iter().enumerate() {
            let (rows, size) = (batch.spans[file].len() as u64, table.size());
            most += if shape.copies[file] { size + 2 } else { 2 * size + rows * 4 * shape.columns.len() as u64 };
            most += rows * GROWTH_PER_VALUE * plan.files[file].rewrites.len() as u64;
        }
        let mut counter = ByteCounter(0);
        if most > limit {
            self.write_ready(options, &mut counter, progress).await?;
        }
        Ok(counter.0)
    }
}

struct ByteCounter(u64);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
