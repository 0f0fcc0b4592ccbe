//! Lists every value of a column, a page at a time, and merges values into one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Counted, Profiler, ValueCount, counted};
use crate::check::{RowSet, Spans, WellFormedRows};
use crate::read::Progress;
use crate::report::SpellingIndex;
use crate::stream::rewrite::Values;
use crate::stream::{Action, Rewrite, Stream};
use crate::value::spelling;
use crate::words::quoted;
use crate::{Error, Result};

/// Which of a column's values to list.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ValueQuery {
    /// The column's name.
    pub column: String,
    /// Text that a value must contain, whatever its case, accents, spaces and punctuation.
    pub search: String,
    /// Only values that are spelt in several ways.
    pub several_spellings: bool,
    /// The place in the list of the first group to give.
    pub start: usize,
    /// The most groups to give.
    pub count: usize,
}

/// Part of the list of a column's values. Spellings of one value stand together as a group.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ValuePage {
    /// How many groups the whole list has.
    pub total_groups: u64,
    /// How many different values those hold.
    pub total_values: u64,
    /// The groups that were asked for, the commonest first, each with its commonest spelling first.
    pub groups: Vec<Vec<ValueCount>>,
}

/// Values that are to become one.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Merge {
    /// The values, as the stream's rewrites leave them.
    pub values: Vec<String>,
    /// What they all become.
    pub into: String,
}

impl Profiler<'_> {
    /// Lists values from every well-formed row. It takes a pass, at up to 24 bytes a row.
    pub async fn values(&self, query: &ValueQuery, progress: &dyn Progress) -> Result<ValuePage> {
        let column = self.column(&query.column)?;
        let (mut index, mut seen) = (SpellingIndex::new(self.checked.plan().columns()[column].kind), Spans::default());
        let mut search = Search::new(&query.search);
        let mut add = |rows: WellFormedRows| {
            seen.push(rows.first, rows.count());
            rows.column(column).for_each(|cell| index.add(if search.finds(cell) { cell } else { "" }));
        };
        self.checked.visit_well_formed(progress, &mut add).await?;

        // Only the groups that could be on the page are kept, so a column of a million values needs no list of them.
        let wanted = query.start.saturating_add(query.count);
        let (mut kept, mut repeated) = (BTreeMap::<Counted, Vec<Counted>>::new(), RowSet::default());
        let mut page = ValuePage { total_groups: 0, total_values: 0, groups: Vec::new() };
        let mut offer = |spellings: &[&[u32]]| {
            if spellings.len() > 1 || !query.several_spellings {
                page.total_groups += 1;
                page.total_values += spellings.len() as u64;
                let rank = (Reverse(spellings.iter().map(|cells| cells.len() as u64).sum()), spellings[0][0]);
                if kept.len() < wanted || kept.last_key_value().is_some_and(|(last, _)| rank < *last) {
                    kept.insert(rank, spellings.iter().copied().map(counted).collect());
                }
                if kept.len() > wanted {
                    kept.pop_last();
                }
            }
        };
        let mut offer_repeated = |spellings: &[&[u32]]| {
            spellings.iter().copied().flatten().for_each(|&cell| repeated.insert(cell));
            offer(spellings);
        };
        index.repeated(progress, &mut offer_repeated).await?;
        index.filled().filter(|&cell| !repeated.contains(cell)).for_each(|cell| offer(&[&[cell]]));

        let groups: Vec<Vec<Counted>> = kept.into_values().skip(query.start).collect();
        let cells = groups.iter().flatten().map(|&(_, place)| (place, column)).collect();
        let mut texts = self.cells_at(cells, &seen, progress).await?;
        let mut spell =
            |(Reverse(count), place)| ValueCount { value: texts.remove(&(place, column)).unwrap_or_default(), count };
        page.groups = groups.into_iter().map(|group| group.into_iter().map(&mut spell).collect()).collect();
        Ok(page)
    }

    /// The stream with a `map` rewrite that makes these merges in `column`. If the column's last rewrite is a map,
    /// they go into that one.
    pub fn merged(&self, column: &str, merges: &[Merge]) -> Result<Stream> {
        self.column(column)?;
        let pairs =
            merges.iter().flat_map(|merge| merge.values.iter().map(|value| (value.clone(), merge.into.clone())));
        let mut map: BTreeMap<String, String> = pairs.collect();
        let mut stream = self.checked.stream().clone();
        let last = stream.rewrites.iter().rposition(|rewrite| rewrite.field.as_deref() == Some(column));
        if let Some(last) = last.filter(|&last| stream.rewrites[last].action == Action::Map)
            && let Some(Values::Map(earlier)) = stream.rewrites.remove(last).values
        {
            // A map replaces a value once, so what the earlier one gives must itself go through the merges.
            let through = |(from, to): (String, String)| (from, map.get(&to).cloned().unwrap_or(to));
            let composed: Vec<_> = earlier.into_iter().map(through).collect();
            map.extend(composed);
        }
        map.retain(|from, to| from != to);
        stream.rewrites.extend((!map.is_empty()).then(|| Rewrite::map(column, map)));
        stream.validate()?;
        Ok(stream)
    }

    fn column(&self, name: &str) -> Result<usize> {
        self.checked.plan().column_named(name).ok_or_else(|| Error::setup(format!("{} is not a column.", quoted(name))))
    }
}

/// Text to look for in values.
struct Search<'a> {
    typed: &'a str,
    folded: String,
    scratch: String,
}

impl<'a> Search<'a> {
    fn new(typed: &'a str) -> Self {
        let mut folded = String::new();
        spelling::fold_words(typed.trim(), &mut folded);
        Self { typed, folded, scratch: String::new() }
    }

    fn finds(&mut self, cell: &str) -> bool {
        if self.folded.is_empty() {
            return cell.contains(self.typed);
        }
        self.scratch.clear();
        spelling::fold_words(cell, &mut self.scratch);
        self.scratch.contains(&self.folded) || cell.contains(self.typed)
    }
}
