//! Gathers the values of some fields from a batch's rows, for [`FieldValues`](super::values::FieldValues).

use bumpalo::Bump;
use hashbrown::HashTable;

use super::digest::Digest;
use super::reader::{FieldReader, Reading, RowCells};
use super::values::{self, BLANK, FAILED, ValueCode};
use crate::Result;
use crate::check::{CheckResult, Outcome, Plan, RecordBatch, Rewriter, Visit};
use crate::read::{Grid, Progress};
use crate::repeats::Blocks;

#[derive(Default)]
struct Dictionary {
    digests: Vec<Digest>,
    codes: HashTable<ValueCode>,
}

impl Dictionary {
    #[inline]
    fn intern(&mut self, digest: Digest) -> ValueCode {
        let known = self.codes.find(digest.table_hash(), |&code| self.digests[code as usize] == digest).copied();
        known.unwrap_or_else(|| self.insert(digest))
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

struct GatheredField {
    name: String,
    reader: FieldReader,
    /// By row.
    codes: Blocks<ValueCode>,
    dictionary: Dictionary,
}

/// Gathers the values of some fields while a batch is read.
#[derive(Default)]
pub struct Collector {
    fields: Vec<GatheredField>,
    rewriter: Rewriter,
    arena: Bump,
}

impl Collector {
    /// A collector of those of `fields` that the plan has.
    pub fn of<'a>(plan: &Plan, fields: impl Iterator<Item = &'a str>) -> Self {
        let mut collector = Self::default();
        for (field, reader) in fields.filter_map(|field| Some((field, FieldReader::new(plan, field)?))) {
            collector.add(field, reader);
        }
        collector
    }

    /// Adds a field, before the first row.
    pub fn add(&mut self, name: &str, reader: FieldReader) {
        let (codes, dictionary) = Default::default();
        self.fields.push(GatheredField { name: name.to_owned(), reader, codes, dictionary });
    }

    /// Takes in the next records.
    #[inline(never)]
    pub fn take(&mut self, plan: &Plan, records: RecordBatch) {
        if self.fields.is_empty() {
            return;
        }
        let grid = rewritten(plan, records.file, records.run.grid, &mut self.rewriter);
        for field in &mut self.fields {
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

    /// Takes in every record of a finished check, in a pass of its own, and finishes.
    pub async fn read(
        mut self,
        checked: &CheckResult,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = (String, Vec<u8>)>> {
        if !self.fields.is_empty() {
            let mut take = |records: RecordBatch| {
                self.take(checked.plan(), records);
                Ok(())
            };
            checked.batch().visit_record_batches(progress, &mut take).await?;
        }
        Ok(self.finish(checked))
    }

    /// Each field's name and encoded values, now that every row has its outcome.
    pub fn finish(self, checked: &CheckResult) -> impl Iterator<Item = (String, Vec<u8>)> {
        let reaches_lake = |row| matches!(checked.outcome(row), Outcome::Loads | Outcome::Partial);
        self.fields.into_iter().map(move |GatheredField { name, codes, dictionary, .. }| {
            let rows = (0..checked.batch().records()).map(|row| (codes.get(row).unwrap_or(BLANK), reaches_lake(row)));
            (name, values::encode(&dictionary.digests, rows))
        })
    }
}

/// A field's text in each of `rows`, which are in ascending order. A row with no value gives an empty one.
pub async fn texts_at(
    checked: &CheckResult,
    reader: &FieldReader,
    rows: &[u32],
    progress: &dyn Progress,
) -> Result<Vec<String>> {
    let (plan, mut rewriter, mut arena) = (checked.plan(), Rewriter::default(), Bump::new());
    let mut texts = Vec::with_capacity(rows.len());
    let mut read = |Visit { file, index, record }: Visit| {
        arena.reset();
        let cells = RowCells { file, index, cells: rewritten(plan, file, record.cells.grid(), &mut rewriter).row(0) };
        texts.push(match reader.read(plan, cells, &arena) {
            Reading::Text(text) => text.to_owned(),
            Reading::Blank | Reading::Failed => String::new(),
        });
        Ok(())
    };
    checked.batch().visit(rows, progress, &mut read).await?;
    Ok(texts)
}
