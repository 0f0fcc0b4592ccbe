//! One field of every row, dictionary-encoded: four bytes a row, and a digest for each different value.

use bumpalo::Bump;
use hashbrown::HashTable;

use super::digest::Digest;
use super::reader::{FieldReader, Reading, RowCells};
use crate::Result;
use crate::check::{CheckResult, Outcome, Plan, RecordBatch, Rewriter, Visit};
use crate::read::{Grid, Progress};
use crate::repeats::Blocks;

/// A value's number in its field's dictionary. Codes count from 0 in the order that values first appear.
pub type ValueCode = u32;

/// The code of a row that is empty in the field.
pub const BLANK: ValueCode = ValueCode::MAX;
/// The code of a row whose value does not convert.
pub const FAILED: ValueCode = ValueCode::MAX - 1;

/// Whether a row reaches the lake object.
#[inline]
pub fn reaches_lake(checked: &CheckResult, row: u32) -> bool {
    matches!(checked.outcome(row), Outcome::Loads | Outcome::Partial)
}

#[derive(Default)]
struct Dictionary {
    digests: Vec<Digest>,
    codes: HashTable<ValueCode>,
}

impl Dictionary {
    #[inline]
    fn code(&self, digest: Digest) -> Option<ValueCode> {
        self.codes.find(digest.table_hash(), |&code| self.digests[code as usize] == digest).copied()
    }

    #[inline]
    fn intern(&mut self, digest: Digest) -> ValueCode {
        self.code(digest).unwrap_or_else(|| self.insert(digest))
    }

    #[inline(never)]
    fn insert(&mut self, digest: Digest) -> ValueCode {
        let Self { digests, codes } = self;
        let code = digests.len() as ValueCode;
        digests.push(digest);
        codes.insert_unique(digest.table_hash(), code, |&code| digests[code as usize].table_hash());
        code
    }
}

/// The cells of some rows of a file after any rewrites. Those of a malformed row may stand under the wrong headers.
fn rewritten<'a>(plan: &Plan, file: usize, grid: Grid<'a>, rewriter: &'a mut Rewriter) -> Grid<'a> {
    let file = &plan.files[file];
    if grid.width == file.width { rewriter.grid(file, grid) } else { grid }
}

/// Gathers the values of some fields while a batch is read.
#[derive(Default)]
pub struct Collector {
    fields: Vec<(String, FieldValues)>,
    rewriter: Rewriter,
    arena: Bump,
}

impl Collector {
    /// Adds a field, before the first row.
    pub fn add(&mut self, name: &str, reader: FieldReader) {
        let (codes, dictionary, loaded, blank, failed) = Default::default();
        self.fields.push((name.to_owned(), FieldValues { reader, codes, dictionary, loaded, blank, failed }));
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    /// Takes in the next records.
    #[inline(never)]
    pub fn take(&mut self, plan: &Plan, records: RecordBatch) {
        if self.is_empty() {
            return;
        }
        let grid = rewritten(plan, records.file, records.run.grid, &mut self.rewriter);
        for (_, field) in &mut self.fields {
            // Looking the digests up in a loop of their own lets the processor wait on several cache misses at once.
            let digests = &mut [Err(BLANK); Grid::MAX_ROWS][..grid.rows];
            for (row, digest) in digests.iter_mut().enumerate() {
                self.arena.reset();
                let cells = RowCells { file: records.file, index: records.first + row as u32, cells: grid.row(row) };
                *digest = match field.reader.read(plan, cells, &self.arena) {
                    Reading::Text(text) => Ok(Digest::of(text)),
                    Reading::Blank => Err(BLANK),
                    Reading::Failed => Err(FAILED),
                };
            }
            for digest in digests {
                field.codes.push(digest.map_or_else(|code| code, |digest| field.dictionary.intern(digest)));
            }
        }
    }

    /// Each field's name and values, now that every row has its outcome.
    pub fn finish(self, checked: &CheckResult) -> impl Iterator<Item = (String, FieldValues)> {
        self.fields.into_iter().map(|(name, values)| (name, values.counted(checked)))
    }
}

/// The values of one field in every row of a check.
pub struct FieldValues {
    reader: FieldReader,
    /// By row.
    codes: Blocks<ValueCode>,
    dictionary: Dictionary,
    /// By code, how many rows with that value reach the lake object.
    pub loaded: Vec<u32>,
    /// How many rows that reach the lake object are [`BLANK`].
    pub blank: u64,
    /// How many of them are [`FAILED`].
    pub failed: u64,
}

impl FieldValues {
    #[inline(never)]
    fn counted(mut self, checked: &CheckResult) -> Self {
        let (mut loaded, mut blank, mut failed) = (vec![0; self.dictionary.digests.len()], 0, 0);
        for (_, code) in self.rows().filter(|&(row, _)| reaches_lake(checked, row)) {
            match code {
                BLANK => blank += 1,
                FAILED => failed += 1,
                code => loaded[code as usize] += 1,
            }
        }
        self.dictionary.digests.shrink_to_fit();
        Self { loaded, blank, failed, ..self }
    }

    /// Each row's index and code.
    pub fn rows(&self) -> impl Iterator<Item = (u32, ValueCode)> {
        (0..).map_while(|row| Some((row, self.codes.get(row)?)))
    }

    /// The values that some row takes to the lake object, in order of code.
    pub fn loaded_values(&self) -> impl Iterator<Item = (ValueCode, Digest)> {
        (0..).zip(self.dictionary.digests.iter().copied()).filter(|&(code, _)| self.is_loaded(code))
    }

    /// Whether some row takes this value to the lake object.
    #[inline]
    pub fn is_loaded(&self, code: ValueCode) -> bool {
        self.loaded[code as usize] > 0
    }

    /// The code of a value, if any row has it.
    #[inline]
    pub fn code(&self, digest: Digest) -> Option<ValueCode> {
        self.dictionary.code(digest)
    }

    /// Gives `each` the text of `codes`, which are in ascending order. A long value is read again, from its first row.
    pub async fn visit_texts(
        &self,
        checked: &CheckResult,
        codes: impl Iterator<Item = ValueCode>,
        progress: &dyn Progress,
        each: &mut dyn FnMut(ValueCode, &str),
    ) -> Result<()> {
        let is_long = |&code: &ValueCode| !self.dictionary.digests[code as usize].with_text(|text| each(code, text));
        let mut rows = self.rows();
        let first_row = |wanted| rows.find(|&(_, code)| code == wanted).map(|(row, _)| row);
        let first_rows: Vec<u32> = codes.filter(is_long).filter_map(first_row).collect();

        let (plan, mut rewriter, mut arena) = (checked.plan(), Rewriter::default(), Bump::new());
        let mut read = |Visit { file, index, record }: Visit| {
            arena.reset();
            let cells =
                RowCells { file, index, cells: rewritten(plan, file, record.cells.grid(), &mut rewriter).row(0) };
            if let (Some(code), Reading::Text(text)) = (self.codes.get(index), self.reader.read(plan, cells, &arena)) {
                each(code, text);
            }
            Ok(())
        };
        checked.batch().visit(&first_rows, progress, &mut read).await
    }
}
