//! Edits to a file's rows, laid over its bytes. The file itself is never changed.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Cursor, Pending, Source, Unreadable, split_ending};
use crate::sort;

/// One row, as it was and as it is to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowEdit {
    /// The row's number in a spreadsheet, which no edit changes.
    pub row: u64,
    /// Where the row starts in the unedited text.
    pub offset: u64,
    /// The row as it is in the file, with its line ending.
    pub before: String,
    /// What stands in its place. A row that is left out becomes an empty line, so that later rows keep their numbers.
    pub after: String,
    /// The difference, for people to read.
    pub changes: Vec<EditedValue>,
}

/// A value before and after an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EditedValue {
    /// The column's header. Without one, this is the whole line.
    pub column: Option<String>,
    /// As it is in the file.
    pub before: String,
    /// As it is now, unless the row is left out.
    pub after: Option<String>,
}

impl RowEdit {
    /// Whether the row is left out.
    pub fn leaves_out(&self) -> bool {
        split_ending(self.after.as_bytes()).0.is_empty()
    }

    /// Where the row ends in the unedited text.
    fn end(&self) -> u64 {
        self.offset + self.before.len() as u64
    }
}

/// A text with some of its rows replaced.
pub struct Overlay {
    base: Rc<dyn Source>,
    /// In order, and apart from each other.
    edits: Vec<RowEdit>,
    /// Where each edit starts in the edited text.
    starts: Vec<u64>,
}

impl Overlay {
    /// `None` if the edits overlap or lie past the end, as they may if they were made on another text.
    pub fn new(base: Rc<dyn Source>, mut edits: Vec<RowEdit>) -> Option<Self> {
        sort::by_key(&mut edits, |edit| edit.offset);
        let (mut starts, mut read, mut written) = (Vec::new(), 0, 0);
        for edit in &edits {
            written += edit.offset.checked_sub(read).filter(|_| edit.offset <= base.size())?;
            starts.push(written);
            (read, written) = (edit.end(), written + edit.after.len() as u64);
        }
        (read <= base.size()).then_some(Self { base, edits, starts })
    }

    /// Its edits, in order.
    pub fn edits(&self) -> &[RowEdit] {
        &self.edits
    }

    /// The text that they are laid over.
    pub fn base(&self) -> &Rc<dyn Source> {
        &self.base
    }

    /// Where the edit at `place` ends in the edited text.
    fn end_of(&self, place: usize) -> u64 {
        self.starts[place] + self.edits[place].after.len() as u64
    }

    /// How many edits end at or before `offset` of the edited text.
    fn passed(&self, offset: u64) -> usize {
        let started = self.starts.partition_point(|&start| start <= offset);
        started - usize::from(started > 0 && self.end_of(started - 1) > offset)
    }

    /// The place in the unedited text of the row that starts at `offset` of the edited one.
    pub fn unedited(&self, offset: u64) -> u64 {
        self.passed(offset).checked_sub(1).map_or(offset, |last| self.edits[last].end() + (offset - self.end_of(last)))
    }

    /// The place in the edited text of the row that starts at `offset` of the unedited one.
    pub fn edited(&self, offset: u64) -> u64 {
        let last = self.edits.partition_point(|edit| edit.end() <= offset).checked_sub(1);
        last.map_or(offset, |last| self.end_of(last) + (offset - self.edits[last].end()))
    }
}

impl Source for Overlay {
    fn size(&self) -> u64 {
        self.edited(self.base.size())
    }

    fn cursor(&self, offset: u64) -> Box<dyn Cursor + '_> {
        // A read that starts inside an edit starts with that edit, and drops its first bytes.
        let next = self.passed(offset);
        let start = self.starts.get(next).map_or(offset, |&start| start.min(offset));
        let (at, skip) = (self.unedited(start), (offset - start) as usize);
        Box::new(OverlayCursor { base: self.base.cursor(at), edits: &self.edits[next..], at, skip, piece: Vec::new() })
    }
}

/// Reads straight through the unedited text, so that many edits cost no more reads than none.
struct OverlayCursor<'a> {
    base: Box<dyn Cursor + 'a>,
    /// Those that have not been read to their end.
    edits: &'a [RowEdit],
    /// How far the unedited text has been read.
    at: u64,
    /// How much of the first edit's text is not to be given.
    skip: usize,
    piece: Vec<u8>,
}

impl OverlayCursor<'_> {
    /// Appends the edited form of the piece that was just read.
    fn splice(&mut self, buffer: &mut Vec<u8>) {
        let (start, end) = (self.at, self.at + self.piece.len() as u64);
        let within = |offset: u64| (offset.clamp(start, end) - start) as usize;
        let mut copied = 0;
        while let Some(edit) = self.edits.first().filter(|edit| edit.offset < end) {
            buffer.extend_from_slice(&self.piece[copied..within(edit.offset)]);
            copied = within(edit.end());
            if edit.end() > end {
                break;
            }
            buffer.extend_from_slice(&edit.after.as_bytes()[std::mem::take(&mut self.skip)..]);
            self.edits = &self.edits[1..];
        }
        buffer.extend_from_slice(&self.piece[copied..]);
        self.at = end;
    }
}

impl Cursor for OverlayCursor<'_> {
    fn read<'a>(&'a mut self, buffer: &'a mut Vec<u8>, want: usize) -> Pending<'a, Result<usize, Unreadable>> {
        Box::pin(async move {
            let length = buffer.len();
            while buffer.len() == length {
                self.piece.clear();
                if self.base.read(&mut self.piece, want).await? == 0 {
                    break;
                }
                self.splice(buffer);
            }
            Ok(buffer.len() - length)
        })
    }

    fn expect(&mut self, bytes: u64) {
        self.base.expect(bytes);
    }
}
