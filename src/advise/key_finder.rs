//! Proposes keys: which columns to search, how steady each is, and what to say of the result.

use hashbrown::HashSet;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::key_formula::{Held, join};
use super::key_search::{Hashed, MOST_PARTS, Score, Search, Set, members, mix};
use crate::Result;
use crate::check::{CheckResult, PlannedField, RowValidator, Verdict, Visit, WellFormedRows};
use crate::names::Purpose;
use crate::read::{Grid, Progress};
use crate::repeats::{self, Blocks};
use crate::value::FieldType;
use crate::words::{agree, count, list, quoted};

/// The sample is this many runs of rows, spread over the batch.
const SAMPLE: (u32, u32) = (16, 96);
/// The most hashes held at once, at eight bytes each. A huge file has fewer of its columns searched.
const MOST_HASHES: usize = 160_000_000;
/// How many near misses are shown.
const MISSES: usize = 3;

/// What the key finder found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct KeyReport {
    /// The result in a sentence or two.
    pub message: String,
    /// Keys, the steadiest and smallest first; then the nearest misses.
    pub candidates: Vec<KeyCandidate>,
    /// How many rows were weighed: all but the malformed.
    pub rows: u64,
    /// How many of them repeat an earlier row in every column.
    pub exact_copies: u64,
}

/// A key, or a near miss.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct KeyCandidate {
    /// Its columns, in the file's order.
    pub columns: Vec<String>,
    /// The formula that joins them.
    pub formula: String,
    /// Rows with a blank part.
    pub nulls: u64,
    /// Of the other rows, those beyond the first with each key.
    pub duplicates: u64,
    /// The first few groups of rows that collide, in words: `row 7 and row 9`.
    pub collisions: Vec<String>,
    /// Why it may not stay the same from load to load.
    pub caution: Option<String>,
}

/// What the sample shows of a column.
struct Sampled {
    column: usize,
    hashes: Vec<u64>,
    bytes: usize,
    fractions: bool,
}

impl Sampled {
    /// How fit the column is for a key, lower being fitter; and what it holds, if that tends to change.
    fn rank(&self, field: &PlannedField) -> (u32, Option<&'static str>) {
        const PROSE_BYTES: usize = 40;
        match (Purpose::of(&field.name), field.kind) {
            (Purpose::Modified, _) => (12, Some("a modified time")),
            (_, FieldType::Boolean) => (10, Some("a flag")),
            (Purpose::Measure, _) | (_, FieldType::Currency | FieldType::Percent) => (10, Some("an amount")),
            (purpose, _) if purpose.identifies() => (purpose as u32, None),
            (_, FieldType::Number) if self.fractions => (10, Some("an amount")),
            (Purpose::Prose, _) => (11, Some("free text")),
            (_, FieldType::Text) if self.bytes > PROSE_BYTES * self.hashes.len() => (11, Some("free text")),
            (Purpose::Unknown, FieldType::Text | FieldType::Date) => (3, None),
            _ => (5, None),
        }
    }
}

/// Finds keys for a batch, and writes their formulas.
#[derive(Clone, Copy)]
pub struct KeyFinder<'a> {
    pub(super) checked: &'a CheckResult,
}

impl<'a> KeyFinder<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    /// Finds the smallest sets of columns that are unique and never blank over the whole batch, and the nearest misses.
    pub async fn find_keys(&self, progress: &dyn Progress) -> Result<KeyReport> {
        let rows: Vec<u32> = (0..self.checked.batch().records())
            .filter(|&row| self.checked.findings().verdict(row) < Verdict::Malformed)
            .collect();
        let sampled = self.sample_columns(&rows, progress).await?;
        let fields = self.checked.plan().columns();

        let mut held = vec![Held::default(); sampled.len()];
        let mut hashed: Vec<Hashed> = Vec::new();
        for sampled in &sampled {
            let (rank, changeable) = sampled.rank(&fields[sampled.column]);
            hashed.push(Hashed {
                all: Blocks::default(),
                sample: sampled.hashes.clone(),
                blanks: 0,
                rank,
                steady: changeable.is_none(),
            });
        }
        let mut whole_rows = Blocks::default();
        let mut take = |rows: WellFormedRows| {
            let (whole, raw) = (&mut [0; Grid::MAX_ROWS][..rows.count()], &mut [0; Grid::MAX_ROWS][..rows.count()]);
            let has_separators = Held::may_be_in(rows);
            let mut searched = sampled.iter().zip(&mut hashed).zip(&mut held).peekable();
            for (column, field) in fields.iter().enumerate() {
                for ((cell, raw), whole) in rows.column(column).zip(&mut *raw).zip(&mut *whole) {
                    *raw = xxh3_64(cell.as_bytes());
                    *whole = mix(*whole, *raw);
                }
                if let Some(((_, hashed), held)) = searched.next_if(|((sampled, _), _)| sampled.column == column) {
                    for (cell, &raw) in rows.column(column).zip(&*raw) {
                        let hash = hash(field, cell, raw);
                        hashed.all.push(hash);
                        hashed.blanks += u64::from(hash == 0);
                    }
                    if has_separators && field.kind.is_text() {
                        rows.column(column).for_each(|cell| held.add(cell));
                    }
                }
            }
            whole.iter().for_each(|whole| whole_rows.push(whole | 1));
        };
        self.checked.visit_well_formed(progress, &mut take).await?;

        let mut exact_copies = 0;
        repeats::find(&whole_rows, progress, &mut |rows| exact_copies += rows.len() as u64 - 1).await?;
        let is_copy = |a, b| whole_rows.get(a) == whole_rows.get(b);
        let mut scores = Search {
            columns: &hashed,
            rows: rows.len(),
            progress,
            agreeing: Vec::new(),
            is_copy: &is_copy,
            keys: Blocks::default(),
        }
        .run()
        .await?;

        let keys = scores.iter().take_while(|score| score.nulls + score.duplicates == 0).count();
        // Beside a key, a miss is of interest only if it is really near.
        scores.retain(|score| keys == 0 || (score.nulls + score.duplicates) * 10 <= rows.len() as u64);
        scores.truncate(if keys == 0 { 2 * MISSES } else { keys + MISSES });
        let candidate = |score: &Score| {
            let parts = || members(score.set).map(|part| (&sampled[part], &fields[sampled[part].column]));
            let names: Vec<&str> = parts().map(|(_, field)| field.name.as_str()).collect();
            let caution = parts().find_map(|(sampled, field)| {
                let holds = sampled.rank(field).1?;
                Some(format!(
                    "{} looks like {holds}. If it changes, the row gets a new key and is stored twice.",
                    quoted(&field.name)
                ))
            });
            KeyCandidate {
                formula: join(&names, members(score.set).fold(Held::default(), |all, part| all.union(held[part]))),
                columns: names.into_iter().map(String::from).collect(),
                nulls: score.nulls,
                duplicates: score.duplicates,
                collisions: score
                    .collisions
                    .iter()
                    .map(|group| list(group.iter().map(|&row| self.checked.batch().name_row(rows[row as usize]))))
                    .collect(),
                caution,
            }
        };
        let message = verdict(keys, rows.len() as u64, exact_copies, sampled.len(), fields.len());
        Ok(KeyReport {
            message,
            candidates: scores.iter().map(candidate).collect(),
            rows: rows.len() as u64,
            exact_copies,
        })
    }

    /// Samples `rows`, and gives the columns to search, in order.
    async fn sample_columns(&self, rows: &[u32], progress: &dyn Progress) -> Result<Vec<Sampled>> {
        let fields = self.checked.plan().columns();
        let (runs, length) = (SAMPLE.0 as usize, SAMPLE.1 as usize);
        let wanted: Vec<u32> =
            rows.chunks(rows.len().div_ceil(runs).max(1)).flat_map(|run| run.iter().take(length)).copied().collect();
        let mut sampled: Vec<Sampled> = (0..fields.len())
            .map(|column| Sampled { column, hashes: Vec::new(), bytes: 0, fractions: false })
            .collect();
        let (mut validator, mut seen) = (RowValidator::new(self.checked.plan()), HashSet::new());
        let mut take = |visit: Visit| {
            let cells = validator.columns(visit);
            // An exact copy would rule every set out.
            if seen.insert(cells.iter().fold(0, |whole, cell| mix(whole, xxh3_64(cell.as_bytes())))) {
                for ((sampled, field), cell) in sampled.iter_mut().zip(fields).zip(cells.iter()) {
                    sampled.hashes.push(hash(field, cell, xxh3_64(cell.as_bytes())));
                    sampled.bytes += cell.len();
                    sampled.fractions |= cell.contains('.');
                }
            }
            Ok(())
        };
        self.checked.batch().visit(&wanted, progress, &mut take).await?;

        sampled.sort_by_key(|sampled| {
            let distinct = sampled.hashes.iter().filter(|&&hash| hash != 0).collect::<HashSet<_>>().len();
            (distinct < 2, sampled.rank(&fields[sampled.column]).0, std::cmp::Reverse(distinct))
        });
        sampled.truncate(if rows.is_empty() { 0 } else { (MOST_HASHES / rows.len()).clamp(1, Set::BITS as usize) });
        sampled.sort_by_key(|sampled| sampled.column);
        Ok(sampled)
    }
}

/// The hash of a cell as a key would see it, given the hash of its text. Zero if it is blank or does not convert.
#[inline(always)]
fn hash(field: &PlannedField, cell: &str, of_text: u64) -> u64 {
    if field.kind.is_text() {
        let is_blank = !cell.as_bytes().first().is_some_and(u8::is_ascii_graphic) && cell.trim_start().is_empty();
        return if is_blank { 0 } else { of_text | 1 };
    }
    let ordinal = field.converter.convert(cell).ok().and_then(|(value, _)| value.ordinal());
    ordinal.map_or(0, |ordinal| xxh3_64(&ordinal.to_le_bytes()) | 1)
}

fn verdict(keys: usize, rows: u64, copies: u64, searched: usize, columns: usize) -> String {
    let copies_are = format!(
        "{} {}",
        count(copies, "row"),
        agree(copies, "is an exact copy of another", "are exact copies of others")
    );
    let result = match (keys as u64, copies) {
        _ if rows == 0 => return "There are no well-formed rows to find a key in.".into(),
        (0, 0) => {
            format!("No set of up to {MOST_PARTS} columns is unique and never blank. {copies_are}. These come nearest.")
        }
        (0, _) => format!("No key exists: {copies_are}. These come nearest."),
        (keys, _) => format!(
            "Found {} that {} unique and never blank in all {}.",
            count(keys, "key"),
            agree(keys, "is", "are"),
            count(rows, "row")
        ),
    };
    if searched < columns {
        format!("{result} Only the likeliest {searched} of {} were searched.", count(columns as u64, "column"))
    } else {
        result
    }
}
