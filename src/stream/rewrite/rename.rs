//! Columns that a source has renamed.

use super::{Action, Rewrite};
use crate::names::{fold, nearest};
use crate::stream::Stream;

impl Stream {
    /// Whether a rewrite says that `header` is the column `name`.
    pub fn renames(&self, header: &str, name: &str) -> bool {
        self.renamed_columns().any(|(from, field)| field == name && fold(from) == fold(header))
    }

    /// The header and the column of each `rename` rewrite.
    pub(crate) fn renamed_columns(&self) -> impl Iterator<Item = (&str, &str)> {
        let renames = self.rewrites.iter().filter(|rewrite| rewrite.action == Action::Rename);
        renames.filter_map(|rewrite| Some((rewrite.from.as_deref()?, rewrite.field.as_deref()?)))
    }

    /// The rewrite that would give a file its key back, if its `headers` lack the key and have a likely new name for
    /// it: an unknown header that stands in the key's place among known ones, or whose name is close.
    pub fn key_rename(&self, headers: &[String]) -> Option<Rewrite> {
        let key = self.primary_key.as_deref()?;
        let (known, folded) = (self.column_names(), fold(key));
        let is_key = |header: &String| fold(header) == folded || self.renames(header, key);
        if !known.iter().any(|name| name == key) || headers.iter().any(is_key) {
            return None;
        }
        let known: hashbrown::HashSet<String> = known.iter().map(|name| fold(name)).collect();
        let is_new = |header: &&String| !header.trim().is_empty() && !known.contains(&fold(header));

        let listed: Vec<String> =
            self.fields.iter().filter(|field| field.formula.is_none()).map(|field| fold(&field.name)).collect();
        let unmoved = listed.iter().zip(headers).filter(|(name, header)| **name == fold(header)).count();
        let place = listed.iter().position(|name| *name == folded).filter(|_| 2 * unmoved >= listed.len());
        let in_place = place.and_then(|place| headers.get(place)).filter(is_new).map(String::as_str);
        let header = in_place.or_else(|| nearest(key, headers.iter().filter(is_new).map(String::as_str)))?;
        Some(Rewrite::rename(header, key))
    }
}
