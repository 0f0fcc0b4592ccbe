//! What a problem file says of the row that each of its rows came from.

use std::fmt;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Plan;
use crate::names::fold;
use crate::read::json::Annotation;
use crate::read::{Cells, problem_file};

/// The value of `rowcall_fingerprint`. Each part is written as a letter and a hash, so a spreadsheet keeps it as text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fingerprint {
    /// The row as it was in the source.
    pub source: u64,
    /// A partial row as the ready file has it.
    pub partial: Option<Partial>,
    /// The source hash of an identical stored row, which this row must not replace.
    pub twin: Option<u64>,
    /// The row of an earlier problem file that it came from, as [`Self::identify`] gives it.
    pub previous: Option<u64>,
}

/// A partial row, which has a place in the ready file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Partial {
    /// The row after the stream's rewrites.
    pub ready: u64,
    /// Whether it was held back from the ready file, so that nothing is wrong if it matches no row.
    pub held_back: bool,
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s{:016x}", self.source)?;
        if let Some(Partial { ready, held_back }) = self.partial {
            write!(f, "-{}{ready:016x}", if held_back { 'h' } else { 'r' })?;
        }
        self.twin.map_or(Ok(()), |twin| write!(f, "-t{twin:016x}"))?;
        self.previous.map_or(Ok(()), |previous| write!(f, "-p{previous:016x}"))
    }
}

impl Fingerprint {
    /// Tells a row of a problem file that has this fingerprint, and whose `values` hash so, from those of other rounds.
    pub fn identify(&self, values: u64) -> u64 {
        xxh3_64_with_seed(self.to_string().as_bytes(), values)
    }

    /// `None` if the cell is empty or was damaged.
    pub fn parse(text: &str) -> Option<Self> {
        let mut fingerprint = Self::default();
        for (place, part) in text.trim().split('-').enumerate() {
            let (letter, hash) = part.split_at_checked(1).filter(|(_, hash)| hash.len() == 16)?;
            let hash = u64::from_str_radix(hash, 16).ok()?;
            match (place, letter) {
                (0, "s") => fingerprint.source = hash,
                (1, "r" | "h") => fingerprint.partial = Some(Partial { ready: hash, held_back: letter == "h" }),
                (1.., "t") => fingerprint.twin = Some(hash),
                (1.., "p") => fingerprint.previous = Some(hash),
                _ => return None,
            }
        }
        Some(fingerprint)
    }
}

/// Hashes rows by their values and the names of their columns. Quoting, delimiters, the order of the columns and
/// columns that are empty make no difference, since a batch's ready file may differ from its sources in those.
pub struct RowHasher {
    /// For each file, a seed for each of its columns.
    seeds: Vec<Vec<u64>>,
    /// For each file, whether its records end in an annotation.
    is_json: Vec<bool>,
}

impl RowHasher {
    pub fn new(plan: &Plan) -> Self {
        let seed = |&column: &usize| xxh3_64(fold(&plan.fields[column].name).as_bytes());
        Self {
            is_json: plan.files.iter().map(|file| file.json.is_some()).collect(),
            seeds: plan.files.iter().map(|file| file.columns.iter().map(seed).collect()).collect(),
        }
    }

    /// The hash of a record of one of the user's files.
    pub fn whole(&self, file: usize, cells: Cells) -> u64 {
        if !self.is_json[file] {
            return self.values(file, cells.iter());
        }
        // A record that cannot be read has nothing but its annotation to tell it from another.
        let columns = self.seeds[file].len();
        let is_broken = !Annotation::parse(cells.get(columns)).error.is_empty();
        self.values(file, cells.iter().take(columns + usize::from(is_broken)))
    }

    /// The hash of the data in a record of a problem file, which has so many `columns` before Rowcall's own.
    pub fn returned(&self, file: usize, cells: Cells, columns: usize) -> u64 {
        self.values(file, cells.iter().take(columns).map(problem_file::unguard))
    }

    /// The hash of `values`, which stand under a file's headers.
    pub fn values<'a>(&self, file: usize, values: impl Iterator<Item = &'a str>) -> u64 {
        let seeds = self.seeds[file].iter().copied().chain(0..);
        let filled = values.zip(seeds).filter(|(value, _)| !value.is_empty());
        filled.fold(0, |sum, (value, seed)| sum.wrapping_add(xxh3_64_with_seed(value.as_bytes(), seed)))
    }
}
