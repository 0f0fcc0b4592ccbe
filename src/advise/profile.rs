//! What a column holds: nulls, range, its commonest values, and values that are spelt in several ways.

use std::cmp::Reverse;

use hashbrown::HashMap;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::Result;
use crate::check::{CheckResult, PlannedField, RowValidator, Spans, Visit, WellFormedRows};
use crate::read::Progress;
use crate::repeats::{self, Blocks};
use crate::report::cut;
use crate::value::{Value, heuristics};

/// How many top values, sets of spellings, and spellings in a set are listed.
const LISTED: usize = 10;

/// A column's profile, over every row that is not malformed.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    /// The column's name.
    pub name: String,
    /// How many rows were read.
    pub rows: u64,
    /// Empty cells.
    pub nulls: u64,
    /// Cells that do not convert to the field's type.
    pub failed: u64,
    /// Different values, as they are written.
    pub distinct: u64,
    /// The least and the greatest value, in the order of the field's type.
    pub range: Option<(String, String)>,
    /// The commonest values that occur more than once.
    pub top: Vec<ValueCount>,
    /// How many values are spelt in several ways that differ only in case, spacing or punctuation.
    pub spelt_differently: u64,
    /// The commonest of those, each with its spellings.
    pub spellings: Vec<Vec<ValueCount>>,
}

/// A value, and how many rows have it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ValueCount {
    /// The value.
    pub value: String,
    /// How many rows have it.
    pub count: u64,
}

/// A count, and the place among the sound rows of the first that has the value.
/// The commonest, and then the earliest, sorts first.
type Counted = (Reverse<u64>, u32);

/// A place among the sound rows, and a column.
type Cell = (u32, usize);

/// What is gathered of one column: two hashes a row, and no values but the ends of the range.
#[derive(Default)]
struct Gathered {
    profile: Profile,
    exact: Blocks<u64>,
    folded: Blocks<u64>,
    range: Option<[(i128, String); 2]>,
    scratch: String,
}

impl Gathered {
    fn add(&mut self, field: &PlannedField, cell: &str) {
        self.profile.rows += 1;
        self.profile.nulls += u64::from(cell.is_empty());
        let exact = if cell.is_empty() { 0 } else { xxh3_64(cell.as_bytes()) | 1 };
        self.scratch.clear();
        // 1.5 and 15 are no spellings of one number, and two Salesforce ids that differ in case are two records.
        if field.kind.is_text() && !heuristics::like_salesforce_id(cell) {
            self.scratch.extend(cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
        }
        self.exact.push(exact);
        self.folded.push(if self.scratch.is_empty() { exact } else { xxh3_64(self.scratch.as_bytes()) | 1 });

        let (order, text) = match field.converter.convert(cell) {
            Ok((Value::Null, _)) => return,
            Ok((value @ Value::Text(text), _)) => (value.ordinal(), Some(text)),
            Ok((value, _)) => (value.ordinal(), None),
            Err(_) => return self.profile.failed += 1,
        };
        let order = order.unwrap_or_default();
        let [least, greatest] = self.range.get_or_insert_with(|| [(order, cell.to_owned()), (order, cell.to_owned())]);
        for (end, side) in [(least, std::cmp::Ordering::Less), (greatest, std::cmp::Ordering::Greater)] {
            if text.map_or(order.cmp(&end.0), |text| text.cmp(&end.1)) == side {
                end.0 = order;
                cell.clone_into(&mut end.1);
            }
        }
    }

    /// Counts the values, and gives the top ones followed by each listed set of spellings.
    async fn count(&mut self, progress: &dyn Progress) -> Result<Vec<Vec<Counted>>> {
        let (mut top, mut sets): (Vec<Counted>, Vec<(Counted, Vec<Counted>)>) = (Vec::new(), Vec::new());
        let profile = &mut self.profile;
        profile.distinct = profile.rows - profile.nulls;
        let mut tally = |alike: &mut [u32]| {
            let whole = (Reverse(alike.len() as u64), alike[0]);
            alike.sort_by_key(|&row| self.exact.get(row));
            let same = alike.chunk_by(|&a, &b| self.exact.get(a) == self.exact.get(b));
            let mut spellings: Vec<Counted> = same.map(|rows| (Reverse(rows.len() as u64), rows[0])).collect();
            profile.distinct -= (alike.len() - spellings.len()) as u64;
            spellings
                .iter()
                .filter(|(Reverse(count), _)| *count > 1)
                .for_each(|&spelling| keep_first(&mut top, spelling));
            if spellings.len() > 1 {
                profile.spelt_differently += 1;
                spellings.sort_unstable();
                spellings.truncate(LISTED);
                keep_first(&mut sets, (whole, spellings));
            }
        };
        repeats::find(&self.folded, progress, &mut tally).await?;
        Ok([top].into_iter().chain(sets.into_iter().map(|(_, spellings)| spellings)).collect())
    }
}

/// Keeps the [`LISTED`] least items, in order.
fn keep_first<T: Ord>(list: &mut Vec<T>, item: T) {
    list.insert(list.partition_point(|listed| *listed < item), item);
    list.truncate(LISTED);
}

/// Shows what the columns of a batch hold.
#[derive(Clone, Copy)]
pub struct Profiler<'a> {
    checked: &'a CheckResult,
}

impl<'a> Profiler<'a> {
    /// For a finished check.
    pub fn new(checked: &'a CheckResult) -> Self {
        Self { checked }
    }

    /// Profiles the columns of these names in one pass, at 16 bytes a row for each. Other names are passed over.
    pub async fn profile(&self, names: &[String], progress: &dyn Progress) -> Result<Vec<Profile>> {
        let columns: Vec<usize> = names.iter().filter_map(|name| self.checked.plan().column_named(name)).collect();
        let fields = self.checked.plan().columns();
        let mut gathered: Vec<Gathered> = columns.iter().map(|_| Gathered::default()).collect();
        let mut sound = Spans::default();
        let mut add = |rows: WellFormedRows| {
            sound.push(rows.first, rows.count());
            for (&column, gathered) in columns.iter().zip(&mut gathered) {
                rows.column(column).for_each(|cell| gathered.add(&fields[column], cell));
            }
        };
        self.checked.visit_well_formed(progress, &mut add).await?;

        let (mut counted, mut wanted) = (Vec::new(), Vec::new());
        for (&column, mut gathered) in columns.iter().zip(gathered) {
            let lists = gathered.count(progress).await?;
            wanted.extend(lists.iter().flatten().map(|&(_, place)| (place, column)));
            let range = gathered.range.map(|[least, greatest]| (cut(&least.1), cut(&greatest.1)));
            counted.push((column, lists, Profile { name: fields[column].name.clone(), range, ..gathered.profile }));
        }

        let values = self.cells_at(wanted, &sound, progress).await?;
        let finish = |(column, lists, profile): (usize, Vec<Vec<Counted>>, Profile)| {
            let spell = |(Reverse(count), place)| ValueCount { value: values[&(place, column)].clone(), count };
            let mut lists = lists.into_iter().map(|list| list.into_iter().map(spell).collect());
            Profile { top: lists.next().unwrap_or_default(), spellings: lists.collect(), ..profile }
        };
        Ok(counted.into_iter().map(finish).collect())
    }

    async fn cells_at(
        &self,
        mut wanted: Vec<Cell>,
        sound: &Spans,
        progress: &dyn Progress,
    ) -> Result<HashMap<Cell, String>> {
        wanted.sort_by_key(|&cell| cell);
        let mut rows = wanted.chunk_by(|a, b| a.0 == b.0);
        let places: Vec<u32> = rows.clone().map(|cells| cells[0].0).collect();
        let (mut validator, mut values) = (RowValidator::new(self.checked.plan()), HashMap::new());
        let mut keep = |visit: Visit| {
            let row = validator.columns(visit);
            values.extend(rows.next().into_iter().flatten().map(|&cell| (cell, cut(row.get(cell.1)))));
            Ok(())
        };
        self.checked.batch().visit(&sound.at(&places), progress, &mut keep).await?;
        Ok(values)
    }
}
