//! How far a file may expand, so that a small one cannot fill the disk or the memory.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::refusal;
use crate::Result;
use crate::words::number;

/// The limits on one picked file. The defaults are above what any connector takes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most bytes of text in all.
    pub bytes: u64,
    /// The most bytes of text for each byte read so far. One line repeated over and over reaches 1,000.
    pub ratio: u64,
    /// How much text may come out before `ratio` applies.
    pub grace: u64,
    /// The most files read from a zip archive, and the most sheets in a workbook.
    pub files: usize,
    /// The most bytes in the parts of a workbook that are held in memory: its strings, styles and list of sheets.
    pub workbook_memory: u64,
    /// The most bytes in a row group of a Parquet file, as it is stored. It is held in memory.
    pub row_group: u64,
    /// The most bytes that the pages of one Parquet column may expand to for one batch of rows.
    pub pages: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: 64 << 30,
            ratio: 300,
            grace: 128 << 20,
            files: 1_000,
            workbook_memory: 512 << 20,
            row_group: 1 << 30,
            pages: 512 << 20,
        }
    }
}

/// Compares the bytes that come out of a file with the bytes read from it. The sizes that an archive declares are not trusted.
pub(super) struct Meter<'a> {
    name: &'a str,
    pub limits: &'a Limits,
    /// How many bytes were read from the file, and never more than it has.
    read: Cell<u64>,
    produced: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(name: &'a str, limits: &'a Limits) -> Self {
        Self { name, limits, read: Cell::new(0), produced: Cell::new(0) }
    }

    /// The file, with its reads counted.
    pub fn count<R>(&self, file: R) -> Counted<'_, R> {
        Counted { file, read: &self.read, position: 0, size: 0 }
    }

    /// Accounts for `bytes` more of output, and refuses the file once that is past a limit.
    pub fn add(&self, bytes: usize) -> Result<()> {
        let Limits { bytes: most, ratio, grace, .. } = *self.limits;
        let produced = self.produced.get() + bytes as u64;
        self.produced.set(produced);
        let limit = if produced > most {
            format!("{} MB", number(most >> 20))
        } else if produced > grace && produced > self.read.get().saturating_mul(ratio) {
            format!("{} times its size", number(ratio))
        } else {
            return Ok(());
        };
        let advice = "If you trust it, save it as plain CSV and check that";
        Err(refusal(self.name, format!("expands to more than {limit}, the most that Rowcall unpacks. {advice}")))
    }

    /// Writes text, if the limits allow it.
    pub fn write(&self, text: &[u8], out: &mut impl Write) -> Result<()> {
        self.add(text.len())?;
        Ok(out.write_all(text)?)
    }
}

pub(super) struct Counted<'a, R> {
    file: R,
    read: &'a Cell<u64>,
    position: u64,
    /// The furthest that the file is known to reach.
    size: u64,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.position += read as u64;
        self.size = self.size.max(if read > 0 { self.position } else { 0 });
        // The entries of a zip archive can all point at the same bytes, which must count only once.
        self.read.set(self.size.min(self.read.get() + read as u64));
        Ok(read)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}
