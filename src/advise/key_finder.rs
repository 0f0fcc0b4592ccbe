//! Proposes keys: which columns to search, how steady each is, and what to say of the result.

use hashbrown::HashSet;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::key_formula::{Held, join};
use super::key_search::{Hashed, MOST_PARTS, Score, Search, Set, members, mix};
use crate::Result;
use crate::check::{CheckResult, PlannedField, RowValidator, Verdict, Visit, WellFormedRows};
use crate::read::{FileFormat, Grid, Progress};
use crate::repeats::{self, Blocks};
use crate::rules::Rule;
use crate::stream::infer::{FEW_ROWS, KeyRank, ValueShapes, stream_name};
use crate::stream::rewrite::{DecimalMark, Spelling};
use crate::stream::{Action, Rewrite};
use crate::value::{FieldType, Value, heuristics};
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
    /// The rewrites that it needs: fixes for parts that would fail and be null, and the removal of totals. The counts assume them.
    pub rewrites: Vec<Rewrite>,
}

/// What the sample shows of a column.
struct Sampled {
    column: usize,
    hashes: Vec<u64>,
    rank: KeyRank,
    /// The decimal mark with which the number fix reads values of the column that fail, if there are such.
    fix: Option<DecimalMark>,
}

/// Gathers a [`Sampled`].
#[derive(Default)]
struct Sampler {
    shapes: ValueShapes,
    hashes: Vec<u64>,
    /// The numbers that fail, each with its place among the hashes.
    failing: Vec<(usize, String)>,
}

impl Sampler {
    fn add(&mut self, field: &PlannedField, cell: &str) {
        let hash = hash(field, None, cell, xxh3_64(cell.as_bytes()));
        if hash == 0 && field.kind.is_numeric() && heuristics::like_amount(cell) {
            self.failing.push((self.hashes.len(), cell.to_owned()));
        }
        self.hashes.push(hash);
        self.shapes.add(cell);
    }

    /// How many of the failing numbers can only be read with `mark`.
    fn proofs(&self, mark: DecimalMark) -> usize {
        let proves = |cell: &str| Spelling::of(cell, &mut String::new()) == Some(Spelling::Proves(mark));
        self.failing.iter().filter(|(_, cell)| proves(cell)).count()
    }

    /// `usual` is the file's decimal mark, which settles a column of values like `1,200`.
    fn finish(mut self, column: usize, field: &PlannedField, subject: &str, usual: DecimalMark) -> Sampled {
        let mark = if self.proofs(usual.other()) > self.proofs(usual) { usual.other() } else { usual };
        let fix = (!self.failing.is_empty()).then_some(mark);
        for (place, cell) in &self.failing {
            self.hashes[*place] = hash(field, fix, cell, 0);
        }
        let rank = KeyRank::of(&field.name, field.kind, column, subject, &self.shapes);
        Sampled { column, hashes: self.hashes, rank, fix }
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
    /// Totals and footers are left out, and each candidate then names the rewrite that removes them.
    pub async fn find_keys(&self, progress: &dyn Progress) -> Result<KeyReport> {
        let totals = self.checked.findings().rows(|tally| tally.rule == Rule::TotalRow).count();
        if totals == 0 {
            return self.search(progress).await;
        }
        let (mut stream, drop_totals) = (self.checked.stream().clone(), Rewrite::of_file(Action::DropTotals));
        stream.rewrites.push(drop_totals.clone());
        let mut report = KeyFinder::new(&self.checked.recheck(&stream, &[], progress).await?).search(progress).await?;
        report.candidates.iter_mut().for_each(|candidate| candidate.rewrites.push(drop_totals.clone()));
        report.message += &format!(" This leaves out {} of totals or footers.", count(totals, "row"));
        Ok(report)
    }

    async fn search(&self, progress: &dyn Progress) -> Result<KeyReport> {
        let rows: Vec<u32> = (0..self.checked.batch().records())
            .filter(|&row| self.checked.findings().verdict(row) < Verdict::Malformed)
            .collect();
        let sampled = self.sample_columns(&rows, progress).await?;
        let fields = self.checked.plan().columns();

        let mut held = vec![Held::default(); sampled.len()];
        let mut hashed: Vec<Hashed> = Vec::new();
        for sampled in &sampled {
            hashed.push(Hashed {
                all: Blocks::default(),
                sample: sampled.hashes.clone(),
                blanks: 0,
                rank: sampled.rank as u32,
                steady: sampled.rank.is_steady(),
                stands_alone: !matches!(fields[sampled.column].kind, FieldType::Boolean | FieldType::Currency),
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
                if let Some(((sampled, hashed), held)) = searched.next_if(|((sampled, _), _)| sampled.column == column)
                {
                    for (cell, &raw) in rows.column(column).zip(&*raw) {
                        let hash = hash(field, sampled.fix, cell, raw);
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
            let alone = score.set.count_ones() == 1;
            let rewrite = |(sampled, field): (&Sampled, &PlannedField)| Some(number_fix(&field.name, sampled.fix?));
            KeyCandidate {
                formula: join(&names, members(score.set).fold(Held::default(), |all, part| all.union(held[part]))),
                columns: names.into_iter().map(String::from).collect(),
                nulls: score.nulls,
                duplicates: score.duplicates,
                collisions: score
                    .collisions
                    .iter()
                    .map(|group| {
                        list(group.iter().map(|&row| self.checked.batch().row_ref(rows[row as usize]).to_string()))
                    })
                    .collect(),
                caution: parts().find_map(|(sampled, field)| caution(&field.name, sampled.rank, alone)),
                rewrites: parts().filter_map(rewrite).collect(),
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
        let mut samplers: Vec<Sampler> = fields.iter().map(|_| Sampler::default()).collect();
        let (mut validator, mut seen) = (RowValidator::new(self.checked.plan()), HashSet::new());
        let mut take = |visit: Visit| {
            let cells = validator.columns(visit);
            // An exact copy would rule every set out.
            if seen.insert(cells.iter().fold(0, |whole, cell| mix(whole, xxh3_64(cell.as_bytes())))) {
                for ((sampler, field), cell) in samplers.iter_mut().zip(fields).zip(cells.iter()) {
                    sampler.add(field, cell);
                }
            }
            Ok(())
        };
        self.checked.batch().visit(&wanted, progress, &mut take).await?;

        let subject =
            self.checked.batch().tables.first().map(|table| stream_name(&table.input.name)).unwrap_or_default();
        if self.checked.format() == FileFormat::Parquet {
            // Its numbers cannot be fixed.
            samplers.iter_mut().for_each(|sampler| sampler.failing.clear());
        }
        let proofs = |mark| samplers.iter().map(|sampler| sampler.proofs(mark)).sum::<usize>();
        let usual = if proofs(DecimalMark::Comma) > proofs(DecimalMark::Point) {
            DecimalMark::Comma
        } else {
            DecimalMark::Point
        };
        let finish = |(column, sampler): (usize, Sampler)| sampler.finish(column, &fields[column], &subject, usual);
        let mut sampled: Vec<Sampled> = samplers.into_iter().enumerate().map(finish).collect();
        sampled.sort_by_cached_key(|sampled| {
            let distinct = sampled.hashes.iter().filter(|&&hash| hash != 0).collect::<HashSet<_>>().len();
            (distinct < 2, sampled.rank, std::cmp::Reverse(distinct))
        });
        sampled.truncate(if rows.is_empty() { 0 } else { (MOST_HASHES / rows.len()).clamp(1, Set::BITS as usize) });
        sampled.sort_by_key(|sampled| sampled.column);
        Ok(sampled)
    }
}

/// The hash of a cell as a key would see it, given the hash of its text. Zero if it is blank or does not convert,
/// even after the number fix with the decimal mark `fix`.
#[inline(always)]
fn hash(field: &PlannedField, fix: Option<DecimalMark>, cell: &str, of_text: u64) -> u64 {
    if field.kind.is_text() {
        let is_blank = !cell.as_bytes().first().is_some_and(u8::is_ascii_graphic) && cell.trim_start().is_empty();
        return if is_blank { 0 } else { of_text | 1 };
    }
    let ordinal = match field.converter.convert(cell) {
        Ok((value, _)) => value.ordinal(),
        Err(_) => {
            fix.and_then(|mark| mark.read(cell, &mut String::new())).and_then(|number| Value::Number(number).ordinal())
        }
    };
    ordinal.map_or(0, |ordinal| xxh3_64(&ordinal.to_le_bytes()) | 1)
}

/// The rewrite that repairs the failing numbers of a column, and changes no other.
fn number_fix(column: &str, mark: DecimalMark) -> Rewrite {
    Rewrite::of_field(if mark == DecimalMark::Comma { Action::DecimalComma } else { Action::DecimalPoint }, column)
        .only_failing()
}

/// What speaks against the column `name` as a part of a key or, if `alone`, as all of it.
fn caution(name: &str, rank: KeyRank, alone: bool) -> Option<String> {
    let name = quoted(name);
    let changes =
        |what| format!("{name} looks like {what}. If it changes, the row gets a new key and is stored twice.");
    let repeats = |what| format!("{name} looks like {what}. A later row with the same value would replace this one.");
    Some(match rank {
        KeyRank::Modified => changes("a modified time"),
        KeyRank::Prose => changes("free text"),
        KeyRank::Amount => changes("an amount"),
        KeyRank::Flag => changes("a flag"),
        KeyRank::Status => changes("a status"),
        _ if !alone || !rank.is_weak() => return None,
        KeyRank::Name => repeats("a name"),
        KeyRank::Time => repeats("a day or a time"),
        KeyRank::Integer => repeats("a count"),
        _ => repeats("a detail that rows can share"),
    })
}

fn verdict(keys: usize, rows: u64, copies: u64, searched: usize, columns: usize) -> String {
    let copies_are = format!(
        "{} {}",
        count(copies, "row"),
        agree(copies, "is an exact copy of another", "are exact copies of others")
    );
    let result = match (keys as u64, copies) {
        _ if rows == 0 => return "There are no well-formed rows to find a key in. Rows with more or fewer values than the header, as when a \
                    delimiter ends each of them, must be corrected first: the check names the cause.".into(),
        (0, 0) => format!("No set of up to {MOST_PARTS} columns is unique and never blank. These come nearest."),
        (0, _) => format!("No key exists: {copies_are}. These come nearest."),
        (keys, _) => format!(
            "Found {} that {} unique and never blank in all {}.",
            count(keys, "key"),
            agree(keys, "is", "are"),
            count(rows, "row")
        ),
    };
    let few = (keys > 0 && rows < FEW_ROWS).then(|| "With so few rows, a column may be unique by chance.".into());
    let partial = (searched < columns)
        .then(|| format!("Only the likeliest {searched} of {} were searched.", count(columns as u64, "column")));
    [Some(result), few, partial].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
