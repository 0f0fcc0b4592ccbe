//! Counts a union: the keys that more than one of its streams takes to a lake object.

use super::digest::Digest;
use super::stream::Side;

/// A union, counted on one version of its streams.
pub struct Overlap {
    /// The key of each stream.
    pub sides: Vec<Side>,
    /// The shared keys, in the order that they first appear.
    pub shared: Vec<Digest>,
}

impl Overlap {
    #[inline(never)]
    pub fn new(sides: Vec<Side>) -> Self {
        let keys = || sides.iter().flat_map(|side| side.values.loaded_values()).map(|(_, digest)| digest);
        let mut sorted: Vec<Digest> = keys().collect();
        sorted.sort_unstable();
        let repeats = sorted.chunk_by(Digest::eq).filter(|equal| equal.len() > 1);
        let mut unlisted: hashbrown::HashSet<Digest> = repeats.map(|equal| equal[0]).collect();
        Self { shared: keys().filter(|key| unlisted.remove(key)).collect(), sides }
    }
}
