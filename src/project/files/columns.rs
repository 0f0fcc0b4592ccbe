//! Compares a file's columns with another file's, or with a stream's.

use hashbrown::HashSet;

use crate::names::fold;
use crate::read::Table;
use crate::stream::Stream;

/// Column names, without their case and padding.
pub struct Columns {
    names: HashSet<String>,
}

impl Columns {
    pub fn of_table(table: &Table) -> Self {
        Self { names: table.layout.column_names().iter().map(|name| fold(name)).collect() }
    }

    pub fn of_stream(stream: &Stream) -> Self {
        Self { names: stream.columns().iter().map(|column| fold(&column.name)).collect() }
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    fn shared(&self, other: &Self) -> usize {
        self.names.intersection(&other.names).count()
    }

    /// Whether two files belong in one batch. Different tables can share most of their columns, as customers and
    /// suppliers do, so files that are not `named_alike` may differ only by a few added columns.
    pub fn is_like(&self, other: &Self, named_alike: bool) -> bool {
        let shared = self.shared(other);
        let (fewer, more) = (self.count().min(other.count()), self.count().max(other.count()));
        if named_alike { 3 * shared >= 2 * more } else { shared == fewer && 10 * shared >= 9 * more }
    }

    /// In how many columns a file with these differs from `stream`, unless it cannot be one of that stream's files.
    pub fn distance(&self, stream: &Stream, expected: &Self) -> Option<usize> {
        let key = stream.primary_key.as_deref().map(fold).filter(|key| expected.names.contains(key));
        let shared = self.shared(expected);
        let fits = if stream.lists_every_column() {
            3 * shared >= 2 * expected.count().max(self.count())
        } else {
            // Any file may have an `id`, so a stream that names only some columns must name enough of them.
            shared == expected.count() && (shared >= 3 || 2 * shared >= self.count())
        };
        (fits && key.is_none_or(|key| self.names.contains(&key))).then(|| expected.count() + self.count() - 2 * shared)
    }
}
