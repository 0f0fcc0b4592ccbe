//! Guesses the key. The name counts for more than uniqueness: a column that is meant to be the key and has faults
//! must not be passed over in silence for one that happens to have none.

use hashbrown::HashMap;

use super::{KeyRank, Sample, ValueShapes};
use crate::stream::Field;

/// The name of the likeliest key, if any column can be one.
#[inline(never)]
pub(super) fn guess(fields: &[Field], sample: &Sample, subject: &str) -> Option<String> {
    let candidates = candidates(fields, sample, subject);
    let preferred = candidates.iter().filter_map(|candidate| Some((candidate.preference()?, candidate.place)));
    preferred.min().map(|(_, place)| fields[place].name.clone())
}

/// Why a guessed key may be the wrong one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyDoubt {
    /// What the key holds.
    pub rank: KeyRank,
    /// Whether it is blank or repeated so often that it may identify groups of rows, such as an order's lines.
    pub is_shared: bool,
    pub rival: Option<Rival>,
}

/// The place of another column that may be the key.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rival {
    /// It is likelier, and has blank or repeated values.
    Faulty(usize),
    /// It is another id, and has no faults where the key has some.
    Faultless(usize),
}

/// The doubt about the column at `key` as the key, if there is any.
pub(super) fn doubt(key: usize, fields: &[Field], sample: &Sample, subject: &str) -> Option<KeyDoubt> {
    let candidates = candidates(fields, sample, subject);
    let best = |test: &dyn Fn(&Candidate) -> bool| {
        candidates.iter().filter(|other| test(other)).min_by_key(|other| other.order()).map(|other| other.place)
    };
    let key = &candidates[key];
    let uniqueness = key.counts.uniqueness();
    let is_shared = uniqueness > Uniqueness::Nearly;
    let may_be_reference = uniqueness != Uniqueness::Full && (is_shared || key.rank > KeyRank::SubjectId);
    let is_faultless_id = |other: &Candidate| other.rank.is_named_id() && other.counts.uniqueness() == Uniqueness::Full;
    let rival = (best(&|other| other.is_faulty_rival_of(key)).map(Rival::Faulty))
        .or_else(|| best(&is_faultless_id).filter(|_| may_be_reference).map(Rival::Faultless));
    (rival.is_some() || is_shared || key.rank.is_weak()).then_some(KeyDoubt { rank: key.rank, is_shared, rival })
}

fn candidates(fields: &[Field], sample: &Sample, subject: &str) -> Vec<Candidate> {
    let candidate = |(place, field): (usize, &Field)| {
        let mut shapes = ValueShapes::default();
        sample.filled(place).into_iter().for_each(|value| shapes.add(value));
        let rank = KeyRank::of(&field.name, field.kind, place, subject, &shapes);
        let counts = if rank <= KeyRank::Category { Counts::of(place, sample) } else { Counts::default() };
        Candidate { place, rank, counts }
    };
    fields.iter().enumerate().map(candidate).collect()
}

/// A column as the sample shows it.
struct Candidate {
    place: usize,
    rank: KeyRank,
    counts: Counts,
}

impl Candidate {
    /// Lower is likelier to be meant as the key, whatever its faults.
    fn order(&self) -> (KeyRank, usize) {
        (self.rank, self.place)
    }

    /// Lower is a better guess. `None` if it is no guess at all.
    fn preference(&self) -> Option<(u8, KeyRank, bool)> {
        use {KeyRank::*, Uniqueness::*};
        let (uniqueness, is_first) = (self.counts.uniqueness(), self.place == 0);
        let tier = match (self.rank, uniqueness) {
            (_, Blank) => return None,
            (OwnId, _) => 0,
            (SubjectId | LeadingId | Id | Code, Full | Nearly) => 1,
            (SubjectId | LeadingId, Half) => 2,
            (Token, Full | Nearly) => 3,
            (Name, Full) => 4,
            (Name, Nearly) if is_first => 4,
            (Id, Half) => 5,
            // A code that many rows lack is an optional reference.
            (Code, Half) if 10 * self.counts.blanks <= self.counts.rows => 5,
            (Time | Detail | Category, Full) if is_first => 6,
            _ => return None,
        };
        // Of two ids with nothing else to tell them apart, the one that repeats refers to another table.
        Some((tier, self.rank, matches!(self.rank, Id | Code) && uniqueness != Full))
    }

    /// Whether it is likelier than `key`, with blanks and repeats that look like faults in a key, and not like those of
    /// a reference to another table.
    fn is_faulty_rival_of(&self, key: &Self) -> bool {
        let Counts { rows, blanks, distinct, .. } = self.counts;
        // Under a name that Rowcall cannot read, a first column of nearly unique codes may well be the row's id.
        if self.place == 0 && key.place > 0 && self.rank == KeyRank::Token && key.rank >= KeyRank::Code {
            return distinct < rows
                && self.counts.uniqueness()
                    <= if key.rank == KeyRank::Code { Uniqueness::Nearly } else { Uniqueness::Half };
        }
        if distinct == rows || self.order() >= key.order() {
            return false;
        }
        let unique_where_filled = blanks > 0 && 10 * distinct >= 9 * (rows - blanks);
        let half_unique = self.counts.uniqueness() <= Uniqueness::Half;
        let third_unique = distinct > 1 && 3 * distinct >= rows && !self.counts.repeats_widely;
        let varied = distinct > 1 && 10 * distinct >= rows;
        match self.rank {
            KeyRank::OwnId => true,
            KeyRank::SubjectId => unique_where_filled || varied && key.rank > KeyRank::Id,
            KeyRank::LeadingId => {
                unique_where_filled || third_unique && key.rank > KeyRank::Id || varied && !key.rank.is_named_id()
            }
            KeyRank::Id | KeyRank::Code => half_unique && (unique_where_filled || !key.rank.is_named_id()),
            KeyRank::Token => half_unique && unique_where_filled && key.rank.is_weak(),
            _ => false,
        }
    }
}

/// How close a column comes to having a value of its own in every row.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Uniqueness {
    Full,
    /// All but a few rows do.
    Nearly,
    /// At least half do.
    Half,
    Low,
    Blank,
}

/// Counts of a column's values in the sample.
#[derive(Clone, Copy, Default)]
struct Counts {
    rows: usize,
    blanks: usize,
    distinct: usize,
    /// Whether values repeat so far apart that the file must hold many more repeats than the sample.
    repeats_widely: bool,
}

impl Counts {
    fn of(column: usize, sample: &Sample) -> Self {
        // For each value, the window where it was first seen, and whether it came again in another.
        let mut seen: HashMap<&str, (u64, bool)> = HashMap::new();
        let (mut rows, mut blanks) = (0, 0);
        for (window, value) in sample.column(column) {
            rows += 1;
            if value.trim().is_empty() {
                blanks += 1;
            } else {
                let (first, again) = seen.entry(value).or_insert((window, false));
                *again |= *first != window;
            }
        }
        // A reference to another table can look unique in a sample. But two far-apart rows are both sampled only
        // with chance share², so a handful of such repeats stands for a great many in the file.
        let scattered = seen.values().filter(|(_, again)| *again).count();
        let repeats_widely = scattered >= 3 && scattered as f64 / sample.share > rows as f64 / 2.0;
        Self { rows, blanks, distinct: seen.len(), repeats_widely }
    }

    fn uniqueness(self) -> Uniqueness {
        match self.rows - self.distinct {
            0 => Uniqueness::Full,
            _ if self.distinct == 0 => Uniqueness::Blank,
            faults if self.repeats_widely || faults * 2 > self.rows => Uniqueness::Low,
            faults if faults * 10 <= self.rows || faults <= 2 && faults * 2 < self.rows => Uniqueness::Nearly,
            _ => Uniqueness::Half,
        }
    }
}
