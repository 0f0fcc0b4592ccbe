//! Names for the downloads, which tell one source from another and one round of corrections from the next.

use xxhash_rust::xxh3::xxh3_64;

use crate::read::Input;

/// What a download is, as its name says.
const KINDS: [&str; 3] = ["ready", "problems", "repaired"];
const EXTENSIONS: &[&str] = &[
    "csv", "tsv", "txt", "tab", "psv", "dat", "gz", "zip", "xlsx", "xlsm", "parquet", "snappy", "zstd", "json",
    "jsonl", "ndjson",
];

/// The part that the names of a check's downloads share.
pub struct Names {
    stem: String,
    round: u32,
}

impl Names {
    /// After the `model` file, for the round that follows any download among `inputs`.
    pub fn new<'a>(model: &Input, inputs: impl Iterator<Item = &'a Input>) -> Self {
        let round = inputs.map(|input| split_round(stem(&input.name)).1).max().unwrap_or(0).saturating_add(1);
        let stem = split_round(stem(&model.name)).0;
        let stem = match &model.packing.sheet {
            Some(sheet) if model.packing.sheets.len() > 1 => format!("{stem}-{sheet}"),
            _ => stem.to_owned(),
        };
        let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|'"#.contains(c);
        let stem = stem.replace(is_unsafe, "_").trim_matches(['.', ' ']).to_owned();
        Self { stem: if stem.is_empty() { "rows".into() } else { stem }, round }
    }

    /// `orders-problems.csv`, or in the second round `orders-problems-2.csv`.
    pub fn of(&self, kind: &str, extension: &str) -> String {
        self.with_stem(&self.stem, kind, extension)
    }

    /// The same in ASCII, as connectors need. Where letters are lost, a hash keeps different names apart.
    pub fn ascii(&self, kind: &str, extension: &str) -> String {
        if self.stem.is_ascii() {
            return self.of(kind, extension);
        }
        let kept: Vec<&str> = self.stem.split(|c: char| !c.is_ascii()).filter(|part| !part.is_empty()).collect();
        let kept = if kept.is_empty() { "rows".into() } else { kept.join("_") };
        self.with_stem(&format!("{kept}-{:06x}", xxh3_64(self.stem.as_bytes()) >> 40), kind, extension)
    }

    fn with_stem(&self, stem: &str, kind: &str, extension: &str) -> String {
        match self.round {
            1 => format!("{stem}-{kind}.{extension}"),
            round => format!("{stem}-{kind}-{round}.{extension}"),
        }
    }
}

/// A name without the archive that it is in, and without the extensions that Rowcall knows.
fn stem(name: &str) -> &str {
    let mut stem = name.split_once('/').map_or(name, |(_, member)| member);
    while let Some((rest, _)) = stem.rsplit_once('.').filter(|(_, end)| EXTENSIONS.contains(&&*end.to_lowercase())) {
        stem = rest;
    }
    stem
}

/// `orders-ready-2` gives `orders` and 2. A name that is no download's is of round 0.
fn split_round(stem: &str) -> (&str, u32) {
    // A browser adds ` (1)` to a name that is taken.
    let copy = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).filter(|(_, n)| n.parse::<u32>().is_ok());
    let bare = copy.map_or(stem, |(bare, _)| bare.trim_end());
    let numbered = bare.rsplit_once('-').and_then(|(rest, round)| Some((rest, round.parse::<u8>().ok()?.into())));
    let (rest, round) = numbered.unwrap_or((bare, 1));
    rest.rsplit_once('-').filter(|(_, kind)| KINDS.contains(kind)).map_or((stem, 0), |(source, _)| (source, round))
}
