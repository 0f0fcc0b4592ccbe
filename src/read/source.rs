//! Byte sources and progress reporting. The command line and the page each implement these traits.

use std::{future::Future, pin::Pin, rc::Rc, sync::Arc};

use serde::{Deserialize, Serialize};

use super::json::{self, JsonFile};
use super::{FileFormat, Overlay, RowEdit, Typed, Unreadable, is_parquet};
use crate::{Error, Result};

/// A boxed future, so that the traits here can be used as objects. Natively it is always ready.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Bytes that can be read from any offset, any number of times. The file is the storage: no cell is kept.
pub trait Source {
    /// The number of bytes. A text that is decoded as it is read may understate it until it has been read to its end,
    /// but while bytes are left, it counts more than have been read.
    fn size(&self) -> u64;
    /// Starts reading at `offset`. Several cursors may be open at once.
    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_>;
    /// The same bytes for another thread, if several can read them at once.
    fn share(&self) -> Option<Box<dyn Source + Send>> {
        None
    }
}

/// One run of reads through a [`Source`].
pub trait Cursor {
    /// Appends the next bytes to `buffer`, about `want` of them, and says how many. Zero means the end.
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>>;
    /// Says how many bytes will probably be read in all. Where a read is a wait, several cursors can then wait at once.
    fn expect(&mut self, _bytes: u64) {}
}

/// Receives the progress of a long job, and may cancel it.
pub trait Progress {
    /// Called between pieces of work with the bytes done and due in the current pass. A job may make several passes.
    /// The page uses the wait to let other requests in. Return [`Error::Cancelled`] to stop the job.
    fn report(&self, done: u64, total: u64) -> Pending<'_, Result<()>>;
}

/// A [`Progress`] that ignores reports and never cancels.
pub struct NoProgress;

impl Progress for NoProgress {
    fn report(&self, _: u64, _: u64) -> Pending<'_, Result<()>> {
        Box::pin(async { Ok(()) })
    }
}

/// A file that the user picked, as plain text.
#[derive(Clone)]
pub struct Input {
    /// The file's name, without its folder.
    pub name: String,
    /// Its text, as UTF-8 apart from any bytes that could not be decoded.
    pub text: Rc<dyn Source>,
    /// What had to be undone to get that text.
    pub packing: Packing,
    /// For an earlier load: whether this is the source of the ready file that was sent, and not that file itself.
    /// The stream's `file` settings and rewrites then apply to it.
    pub is_source: bool,
    /// The edits that `text` includes, if it has any.
    pub overlay: Option<Rc<Overlay>>,
    /// A Parquet file as it was saved, which its ready file is made from.
    pub original: Option<Rc<dyn Source>>,
}

impl Input {
    /// A file that needed no unpacking.
    pub fn plain(name: impl Into<String>, text: impl Source + 'static) -> Self {
        let (name, text, packing) = (name.into(), Rc::new(text), Packing::default());
        Self { name, text, packing, is_source: false, overlay: None, original: None }
    }

    /// The size that a connector's limit applies to: that of a typed file itself, or else of its text.
    pub fn saved_size(&self) -> u64 {
        self.packing.typed.as_ref().map_or(self.text.size(), |typed| typed.bytes)
    }

    /// Whether the records of two typed files can stand in one. Files of one name come from different partitions.
    pub fn joins(&self, other: &Self) -> bool {
        let typed = self.packing.typed.as_ref().zip(other.packing.typed.as_ref());
        self.name != other.name && typed.is_some_and(|(own, other)| own.schema == other.schema)
    }

    /// This file, which has no edits yet, with these laid over it.
    pub fn with_edits(self, edits: Vec<RowEdit>) -> Result<Self> {
        if edits.is_empty() {
            return Ok(self);
        }
        let overlay = Rc::new(Overlay::new(self.text.clone(), edits).ok_or_else(|| self.error(Unreadable::Changed))?);
        Ok(Self { text: overlay.clone(), overlay: Some(overlay), ..self })
    }

    /// Its edits, in order.
    pub fn edits(&self) -> &[RowEdit] {
        self.overlay.as_ref().map_or(&[], |overlay| overlay.edits())
    }

    /// Up to `want` bytes from `offset` on. The read may start at once.
    pub fn bytes(&self, offset: u64, want: usize) -> impl Future<Output = Result<Vec<u8>>> {
        let due = move || self.text.size().saturating_sub(offset).min(want as u64) as usize;
        let mut cursor = self.text.cursor(offset);
        cursor.expect(due() as u64);
        async move {
            let mut bytes = Vec::with_capacity(due());
            while bytes.len() < due() {
                let missing = due() - bytes.len();
                if cursor.read(&mut bytes, missing).await.map_err(|why| self.error(why))? == 0 {
                    return Err(self.error(Unreadable::Changed));
                }
            }
            bytes.truncate(want);
            Ok(bytes)
        }
    }

    /// An error that names this file.
    pub fn error(&self, why: Unreadable) -> Error {
        Error::File { name: self.name.clone(), why }
    }
}

/// How a file differed from plain UTF-8 text. Rowcall copes with each; Data 360 may not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Packing {
    /// The container that the text came out of.
    pub archive: Option<Archive>,
    /// The encoding that it was decoded from, unless its bytes were the same as UTF-8.
    pub encoding: Option<String>,
    /// Whether a byte-order mark decided the encoding, whatever was declared.
    pub encoding_from_bom: bool,
    /// Whether it was decoded from a declared encoding although its bytes are valid UTF-8, and not all ASCII.
    /// The text is then almost certainly garbled: `Zoë` reads as `ZoÃ«`.
    pub misdecoded_utf8: bool,
    /// The sheet that was read, of a workbook.
    pub sheet: Option<String>,
    /// Every sheet of a workbook, including the empty and hidden ones.
    pub sheets: Vec<String>,
    /// The other visible sheets that hold data. Empty if the sheet was chosen by name.
    pub other_sheets: Vec<String>,
    /// The sheet's merged ranges that leave blank values in rows of data.
    pub merged_cells: Option<MergedCells>,
    /// The path of every file in a zip archive, read or not. Only the first text from an archive has this list.
    pub members: Vec<String>,
    /// The members that were not read because they are plainly no table. Only the first text from an archive has
    /// this list, and it is empty if members were chosen by name.
    pub skipped_members: Vec<String>,
    /// What its text does not show, if it is Parquet or JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed: Option<Typed>,
}

impl Packing {
    /// The format that the file was saved in.
    pub fn format(&self) -> FileFormat {
        self.typed.as_ref().map_or(FileFormat::Csv, |typed| typed.format)
    }

    /// What is known of the file as JSON, if it was.
    pub fn json(&self) -> Option<&JsonFile> {
        self.typed.as_ref()?.json.as_ref()
    }
}

/// Merged ranges of a sheet. Only the first cell of each holds its value, so the others are read as blank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MergedCells {
    /// How many ranges there are.
    pub count: u64,
    /// The first in reading order, such as `A2:A5`.
    pub first: String,
}

/// A container around a file's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Archive {
    /// A `.gz` file.
    Gzip,
    /// A `.zip` file.
    Zip,
    /// An `.xlsx` workbook.
    Workbook,
}

/// Whether a file that starts with `head` must be unpacked before the core can read it.
pub fn needs_unpacking(head: &[u8], encoding: Option<&str>) -> bool {
    let packed =
        matches!(head, [0x1f, 0x8b, ..] | [b'P', b'K', 3 | 5, 4 | 6, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    packed
        || is_parquet(head)
        || json::starts(head)
        || encoding.is_some_and(|label| !label.eq_ignore_ascii_case("utf-8"))
}

/// Bytes in memory, as a [`Source`].
#[derive(Clone)]
pub struct Memory {
    bytes: Arc<Vec<u8>>,
    chunk: usize,
}

impl Memory {
    /// A source that gives as much as is asked for.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self::in_chunks(bytes, usize::MAX)
    }

    /// A source that gives at most `chunk` bytes a read, as a slow pipe would.
    pub fn in_chunks(bytes: impl Into<Vec<u8>>, chunk: usize) -> Self {
        Self { bytes: Arc::new(bytes.into()), chunk }
    }
}

impl Source for Memory {
    fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        Box::new(MemoryCursor { rest: self.bytes.get(offset as usize..).unwrap_or_default(), chunk: self.chunk })
    }

    fn share(&self) -> Option<Box<dyn Source + Send>> {
        Some(Box::new(self.clone()))
    }
}

struct MemoryCursor<'a> {
    rest: &'a [u8],
    chunk: usize,
}

impl Cursor for MemoryCursor<'_> {
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>> {
        let (piece, rest) = self.rest.split_at(want.min(self.chunk).min(self.rest.len()));
        buffer.extend_from_slice(piece);
        self.rest = rest;
        Box::pin(std::future::ready(Ok(piece.len())))
    }
}
