//! What a column holds: nulls, range, histogram, its commonest values, and values that are spelt in several ways.

mod histogram;
mod values;

use std::cmp::{Ordering, Reverse};

use hashbrown::HashMap;
use serde::Serialize;

pub use histogram::Bin;
pub use values::{Merge, ValuePage, ValueQuery};

use crate::Result;
use crate::check::{CheckResult, PlannedField, RowValidator, Spans, Verdict, Visit, WellFormedRows};
use crate::read::Progress;
use crate::report::{SpellingIndex, cut};
use crate::value::Value;
use histogram::Ordinals;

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
    /// How many rows were left out because they are malformed, so that their values may stand under other headers.
    pub malformed: u64,
    /// Empty cells.
    pub nulls: u64,
    /// Cells that do not convert to the field's type.
    pub failed: u64,
    /// Different values, as they are written.
    pub distinct: u64,
    /// The least and the greatest number or date. Text has none.
    pub range: Option<(String, String)>,
    /// How the numbers or dates spread over that range.
    pub histogram: Vec<Bin>,
    /// The commonest values that occur more than once.
    pub top: Vec<ValueCount>,
    /// How many values are spelt in several ways that differ only in case, accents, spacing or punctuation.
    pub spelt_differently: u64,
    /// The commonest of those, each with its spellings.
    pub spellings: Vec<Vec<ValueCount>>,
    /// Rows with a rarer spelling of their value, or an email, phone number or URL that is written unlike most.
    pub odd_spellings: u64,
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

/// A count, and the place among the well-formed rows of the first that has the value.
/// The commonest, and then the earliest, sorts first.
type Counted = (Reverse<u64>, u32);

fn counted(cells: &[u32]) -> Counted {
    (Reverse(cells.len() as u64), cells[0])
}

/// A place among the well-formed rows, and a column.
type Cell = (u32, usize);

/// What is gathered of one column: 16 bytes a row, and no values but the ends of the range.
struct Gathered<'a> {
    field: &'a PlannedField,
    profile: Profile,
    index: SpellingIndex,
    ordinals: Ordinals,
    range: Option<[(i128, String); 2]>,
}

impl<'a> Gathered<'a> {
    fn new(field: &'a PlannedField, malformed: u64) -> Self {
        let profile = Profile { name: field.name.clone(), malformed, ..Profile::default() };
        Self { field, profile, index: SpellingIndex::new(field.kind), ordinals: Ordinals::default(), range: None }
    }

    fn add(&mut self, cell: &str) {
        self.profile.rows += 1;
        self.profile.nulls += u64::from(cell.is_empty());
        self.index.add(cell);
        let ordinal = match self.field.converter.convert(cell) {
            Ok((Value::Boolean(_), _)) => None,
            Ok((value, _)) => value.ordinal(),
            Err(_) => return self.profile.failed += 1,
        };
        let Some(ordinal) = ordinal else { return };
        self.ordinals.add(ordinal, cell);
        let ends = self.range.get_or_insert_with(|| [(ordinal, cell.to_owned()), (ordinal, cell.to_owned())]);
        for (end, side) in ends.iter_mut().zip([Ordering::Less, Ordering::Greater]) {
            if ordinal.cmp(&end.0) == side {
                end.0 = ordinal;
                cell.clone_into(&mut end.1);
            }
        }
    }

    /// The profile without its values, and their places: the top ones, followed by each listed set of spellings.
    async fn finish(self, progress: &dyn Progress) -> Result<(Profile, Vec<Vec<Counted>>)> {
        let (mut top, mut sets): (Vec<Counted>, Vec<(Counted, Vec<Counted>)>) = (Vec::new(), Vec::new());
        let (mut profile, mut odd) = (self.profile, self.index.unusual_styles());
        profile.distinct = profile.rows - profile.nulls;
        let mut tally = |spellings: &[&[u32]]| {
            let rows: usize = spellings.iter().map(|cells| cells.len()).sum();
            profile.distinct -= (rows - spellings.len()) as u64;
            spellings.iter().filter(|cells| cells.len() > 1).for_each(|cells| keep_first(&mut top, counted(cells)));
            if spellings.len() > 1 {
                profile.spelt_differently += 1;
                SpellingIndex::add_rarer(spellings, &mut odd);
                let listed = spellings.iter().copied().take(LISTED).map(counted).collect();
                keep_first(&mut sets, ((Reverse(rows as u64), spellings[0][0]), listed));
            }
        };
        self.index.repeated(progress, &mut tally).await?;
        profile.odd_spellings = odd.count();
        if let Some([least, greatest]) = self.range {
            profile.histogram = self.ordinals.histogram(self.field.kind, least.0, greatest.0);
            profile.range = Some((cut(&least.1), cut(&greatest.1)));
        }
        Ok((profile, [top].into_iter().chain(sets.into_iter().map(|(_, spellings)| spellings)).collect()))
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
        let verdicts = self.checked.findings().verdicts();
        let malformed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Malformed).count() as u64;
        let mut gathered: Vec<_> = columns.iter().map(|&column| Gathered::new(&fields[column], malformed)).collect();
        let mut seen = Spans::default();
        let mut add = |rows: WellFormedRows| {
            seen.push(rows.first, rows.count());
            for (&column, gathered) in columns.iter().zip(&mut gathered) {
                rows.column(column).for_each(|cell| gathered.add(cell));
            }
        };
        self.checked.visit_well_formed(progress, &mut add).await?;

        let (mut counted, mut wanted) = (Vec::new(), Vec::new());
        for (&column, gathered) in columns.iter().zip(gathered) {
            let (profile, lists) = gathered.finish(progress).await?;
            wanted.extend(lists.iter().flatten().map(|&(_, place)| (place, column)));
            counted.push((column, lists, profile));
        }

        let values = self.cells_at(wanted, &seen, progress).await?;
        let finish = |(column, lists, profile): (usize, Vec<Vec<Counted>>, Profile)| {
            let spell = |(Reverse(count), place)| ValueCount { value: values[&(place, column)].clone(), count };
            let mut lists = lists.into_iter().map(|list| list.into_iter().map(spell).collect());
            Profile { top: lists.next().unwrap_or_default(), spellings: lists.collect(), ..profile }
        };
        Ok(counted.into_iter().map(finish).collect())
    }

    /// The text of these cells. `seen` holds the well-formed rows.
    async fn cells_at(
        &self,
        mut wanted: Vec<Cell>,
        seen: &Spans,
        progress: &dyn Progress,
    ) -> Result<HashMap<Cell, String>> {
        wanted.sort_by_key(|&cell| cell);
        let mut rows = wanted.chunk_by(|a, b| a.0 == b.0);
        let places: Vec<u32> = rows.clone().map(|cells| cells[0].0).collect();
        let (mut validator, mut values) = (RowValidator::new(self.checked.plan()), HashMap::new());
        let mut keep = |visit: Visit| {
            let row = validator.columns(visit);
            values.extend(rows.next().into_iter().flatten().map(|&cell| (cell, row.get(cell.1).to_owned())));
            Ok(())
        };
        self.checked.batch().visit(&seen.at(&places), progress, &mut keep).await?;
        Ok(values)
    }
}
