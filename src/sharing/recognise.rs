//! Which saved stream a file is for.

use hashbrown::HashSet;
use serde::Serialize;

use crate::names::fold;
use crate::read::Input;
use crate::stream::Stream;

/// More offers than this would be a list to search, not a suggestion.
const MAX_OFFERS: usize = 3;

/// How the saved streams stand to a check.
#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Recognition {
    /// The saved stream that the check was made with. Only then do its counts belong in that stream's history.
    pub in_use: Option<usize>,
    /// The saved streams that fit the file, best first. There are none if the one in use fits it.
    pub offers: Vec<Offer>,
}

/// A saved stream that fits a file's headers.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Offer {
    /// Its place among the saved streams.
    pub index: usize,
    /// How many of its columns the file has.
    pub found: usize,
    /// How many columns it expects.
    pub expected: usize,
}

/// Compares a file, of which the start is enough, and the stream that it was checked with to saved stream files.
/// One that cannot be read is passed over.
pub async fn recognise(file: &Input, current: &Stream, saved: &[String]) -> Recognition {
    let (mut in_use, mut fitting) = (None, Vec::new());
    for (index, json) in saved.iter().enumerate() {
        let Ok(stream) = Stream::from_json(json) else { continue };
        // How one file had to be read does not make it another stream.
        if stream == (Stream { file: stream.file.clone(), ..current.clone() }) {
            in_use = in_use.or(Some(index));
        }
        // Each stream has its own say in where the header is and what splits it.
        let Ok(tables) = stream.open(std::slice::from_ref(file)).await else { continue };
        let headers: HashSet<String> = tables[0].layout.headers.iter().map(|header| fold(header)).collect();
        let columns = stream.columns();
        let found = columns.iter().filter(|column| headers.contains(&fold(&column.name))).count();
        let (expected, present) = (columns.len(), headers.len());
        let fits = if stream.lists_every_column() {
            3 * found >= 2 * expected.max(present)
        } else {
            // Any file may have an `id`, so a stream that names only some columns must name enough of them.
            found == expected && (found >= 3 || 2 * found >= present)
        };
        if fits {
            fitting.push((expected + present - 2 * found.min(present), Offer { index, found, expected }));
        }
    }
    if fitting.iter().any(|(_, offer)| Some(offer.index) == in_use) {
        fitting.clear();
    }
    fitting.sort_by_key(|&(differences, _)| differences);
    Recognition { in_use, offers: fitting.into_iter().take(MAX_OFFERS).map(|(_, offer)| offer).collect() }
}
