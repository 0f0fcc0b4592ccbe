//! The rows behind the counts of a link or a union, a page at a time.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::ProjectCheck;
use super::digest::Digest;
use super::join::Match;
use super::stream::Side;
use crate::project::definition::item;
use crate::report::{Column, GridRow};
use crate::{Error, Result};

/// Which rows of a link to list.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LinkRowsQuery {
    /// The link's place in the project.
    pub link: usize,
    /// The count that they are in.
    pub kind: LinkRowKind,
    /// Whether they are the rows after rewrites.
    pub fixed: bool,
}

/// One of the counts of a link.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum LinkRowKind {
    /// The `from` rows that match.
    Matched,
    /// The `from` rows that are empty in the field.
    Blank,
    /// The `from` rows whose match does not load.
    ParentLost,
    /// The `from` rows that have no match.
    Orphans,
    /// The last two together.
    Unmatched,
    /// The `to` rows that do not load and are missed.
    LostParents,
}

/// Some rows of a link's list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LinkRows {
    /// The stream that they are from.
    pub stream: String,
    /// What their cells are.
    pub columns: Vec<Column>,
    /// The place among `columns` of the link's field.
    pub field: usize,
    /// How many rows the whole list has.
    pub listed: usize,
    /// The rows that were asked for.
    pub rows: Vec<GridRow>,
}

/// Some of the keys that a union's streams share.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SharedKeys {
    /// The columns of each stream, in the union's order.
    pub columns: Vec<Vec<Column>>,
    /// How many keys are shared.
    pub listed: usize,
    /// The keys that were asked for.
    pub keys: Vec<SharedKey>,
}

/// A key, and the row that has it in each stream.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SharedKey {
    /// The key, as the first of its rows has it.
    pub key: String,
    /// In the union's order, with none for a stream that lacks the key.
    pub rows: Vec<Option<GridRow>>,
}

impl ProjectCheck {
    /// The rows at `places` in one of a link's lists.
    pub async fn link_rows(&self, query: LinkRowsQuery, places: Range<usize>) -> Result<LinkRows> {
        let join = self.join(query.link)?.version(query.fixed);
        let list = || match query.kind {
            LinkRowKind::Matched => join.rows(&[Match::Matched]),
            LinkRowKind::Blank => join.rows(&[Match::Blank]),
            LinkRowKind::ParentLost => join.rows(&[Match::ParentLost]),
            LinkRowKind::Orphans => join.rows(&[Match::Orphan]),
            LinkRowKind::Unmatched => join.rows(&[Match::ParentLost, Match::Orphan]),
            LinkRowKind::LostParents => join.lost_parents.clone(),
        };
        let known = self.listing.take().filter(|(of, _)| *of == query);
        let listed = known.map_or_else(|| list().into(), |(_, listed)| listed);
        self.listing.replace(Some((query, Rc::clone(&listed))));

        let link = &self.project.links[query.link];
        let (end, side) = match query.kind {
            LinkRowKind::LostParents => (&link.to, &join.sides.to),
            _ => (&link.from, &join.sides.from),
        };
        let columns = side.batch.overview.columns.clone();
        Ok(LinkRows {
            stream: end.stream.clone(),
            field: columns.iter().position(|column| column.name == end.field).unwrap_or_default(),
            columns,
            listed: listed.len(),
            rows: side.batch.grid_rows(page(&listed, places)).await?,
        })
    }

    /// The keys at `places` among those that the union at `union` shares, after rewrites if `fixed`.
    pub async fn shared_keys(&self, union: usize, fixed: bool, places: Range<usize>) -> Result<SharedKeys> {
        let overlap =
            item(&self.unions, union, "union")?.as_ref().map_err(|why| Error::Refused(why.message.clone()))?;
        let overlap = overlap.version(fixed);
        let wanted = page(&overlap.shared, places);
        let mut keys = vec![SharedKey { key: String::new(), rows: Vec::new() }; wanted.len()];
        let mut columns = Vec::new();
        for side in &overlap.sides {
            let indexes = loaded_rows(side, wanted);
            let mut rows = side.batch.grid_rows(&Vec::from_iter(indexes.iter().flatten().copied())).await?.into_iter();
            let key_column = side.batch.overview.columns.iter().position(|column| column.is_key).unwrap_or_default();
            for (key, index) in keys.iter_mut().zip(indexes) {
                let row = index.and_then(|_| rows.next());
                if let Some(row) = row.as_ref().filter(|_| key.key.is_empty()) {
                    key.key.clone_from(&row.cells[key_column]);
                }
                key.rows.push(row);
            }
            columns.push(side.batch.overview.columns.clone());
        }
        Ok(SharedKeys { columns, listed: overlap.shared.len(), keys })
    }
}

fn page<T>(items: &[T], places: Range<usize>) -> &[T] {
    items.get(places.start..places.end.min(items.len())).unwrap_or_default()
}

/// For each of `keys`, the first row with it that reaches the lake object.
fn loaded_rows(side: &Side, keys: &[Digest]) -> Vec<Option<u32>> {
    let code = |(place, &key): (usize, &Digest)| Some((side.values.code(key)?, place));
    let mut waiting: HashMap<_, _> = keys.iter().enumerate().filter_map(code).collect();
    let mut found = vec![None; keys.len()];
    for (row, code) in side.values.loaded_rows() {
        if waiting.is_empty() {
            break;
        }
        if let Some(place) = waiting.remove(&code) {
            found[place] = Some(row);
        }
    }
    found
}
