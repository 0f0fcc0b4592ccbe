//! Gives each problem record a row of its own, in time linear in both files.
//!
//! Each likeness is tried on every row, predicted or not, before a looser one is. Otherwise the record of a survivor
//! that Rowcall picked wrongly would pass for that of the loser. Among rows that are equally alike, nothing tells them
//! apart, so those that were predicted go first.

use hashbrown::{HashMap, HashSet};

use super::export::{Export, Seen};
use super::fingerprint::HASHED;
use super::{Likeness, Side};
use crate::Result;
use crate::check::{CheckResult, Code, RowSet, RowValidator, Visit};
use crate::read::Progress;

/// A problem record on one side or both.
#[derive(Clone, Copy)]
pub struct Pair {
    pub side: Side,
    /// Its place in [`Export::codes`].
    pub code: usize,
    /// Its index in the batch.
    pub row: Option<u32>,
    /// Its index in the export.
    pub record: Option<u32>,
    pub likeness: Option<Likeness>,
}

/// The pairs of predicted rows in file order, then the seen-only ones in the export's.
pub async fn pair(checked: &CheckResult, export: &Export, progress: &dyn Progress) -> Result<Vec<Pair>> {
    let mut claims =
        Claims { checked, seen: &export.seen, found: vec![None; export.seen.len()], taken: RowSet::default() };
    for (likeness, rows) in HASHED.into_iter().zip(candidates(checked, export, progress).await?) {
        let fingerprint = |seen: &Seen| seen.fingerprints?[likeness as usize];
        for preference in [Preference::SameCode, Preference::AnyProblem, Preference::AnyRow] {
            claims.make(likeness, preference, &fingerprint, &mut rows.iter().copied());
            progress.report(1, 1).await?;
        }
    }
    let no_row = |seen: &Seen| (seen.fingerprints.is_none() || seen.code == Code::Unhandled as usize).then_some(0);
    claims.make(Likeness::Code, Preference::SameCode, &no_row, &mut (0..checked.batch().records()).map(|row| (0, row)));
    Ok(claims.pairs())
}

/// For each of [`HASHED`], the rows whose hash some record has, with that hash.
async fn candidates(checked: &CheckResult, export: &Export, progress: &dyn Progress) -> Result<[Vec<(u64, u32)>; 4]> {
    let wanted: [HashSet<u64>; 4] =
        HASHED.map(|likeness| export.seen.iter().filter_map(|seen| seen.fingerprints?[likeness as usize]).collect());
    let (mut validator, mut found) = (RowValidator::new(checked.plan()), [const { Vec::new() }; 4]);
    let mut look = |visit: Visit| {
        let fingerprints = export.fingerprinter.of_row(checked.plan(), &validator.row(visit, &mut |_| {})?);
        for ((fingerprint, wanted), found) in fingerprints.into_iter().zip(&wanted).zip(&mut found) {
            found.extend(
                fingerprint
                    .filter(|fingerprint| wanted.contains(fingerprint))
                    .map(|fingerprint| (fingerprint, visit.index)),
            );
        }
        Ok(())
    };
    checked.batch().visit_all(progress, &mut look).await?;
    Ok(found)
}

/// Which rows a record may take.
#[derive(Clone, Copy, PartialEq)]
enum Preference {
    SameCode,
    AnyProblem,
    AnyRow,
}

struct Claims<'a> {
    checked: &'a CheckResult,
    seen: &'a [Seen],
    /// The row of each of `seen`.
    found: Vec<Option<(u32, Likeness)>>,
    taken: RowSet,
}

impl Claims<'_> {
    fn predicted(&self, row: u32) -> Option<usize> {
        self.checked.findings().verdict(row).code().map(|code| code as usize)
    }

    /// Lets the records that have no row yet take free ones with their `fingerprint`.
    fn make(
        &mut self,
        likeness: Likeness,
        preference: Preference,
        fingerprint: &dyn Fn(&Seen) -> Option<u64>,
        rows: &mut dyn Iterator<Item = (u64, u32)>,
    ) {
        let class = |code: Option<usize>| match preference {
            Preference::SameCode => code,
            Preference::AnyProblem => code.and(Some(0)),
            Preference::AnyRow => None,
        };
        let mut waiting: HashMap<(u64, Option<usize>), Vec<usize>> = HashMap::new();
        for (place, seen) in self.seen.iter().enumerate().rev().filter(|&(place, _)| self.found[place].is_none()) {
            if let Some(fingerprint) = fingerprint(seen) {
                waiting.entry((fingerprint, class(Some(seen.code)))).or_default().push(place);
            }
        }
        for (fingerprint, row) in rows {
            if !self.taken.contains(row)
                && let Some(place) = waiting.get_mut(&(fingerprint, class(self.predicted(row)))).and_then(Vec::pop)
            {
                self.found[place] = Some((row, likeness));
                self.taken.insert(row);
            }
        }
    }

    fn pairs(&self) -> Vec<Pair> {
        let pair_of = |(seen, found): (&Seen, &Option<(u32, Likeness)>)| {
            let (row, likeness) = found.unzip();
            let side =
                if row.and_then(|row| self.predicted(row)) == Some(seen.code) { Side::Both } else { Side::SeenOnly };
            Pair { side, code: seen.code, row, record: Some(seen.index), likeness }
        };
        let seen = || self.seen.iter().zip(&self.found).map(pair_of);
        let by_row: HashMap<u32, Pair> = seen().filter_map(|pair| Some((pair.row?, pair))).collect();
        let predicted = (0..self.checked.batch().records()).filter_map(|row| {
            let (side, code) = (Side::PredictedOnly, self.predicted(row)?);
            Some(match by_row.get(&row) {
                Some(&pair) if pair.side == Side::Both => pair,
                Some(&pair) => Pair { side, code, ..pair },
                None => Pair { side, code, row: Some(row), record: None, likeness: None },
            })
        });
        predicted.chain(seen().filter(|pair| pair.side == Side::SeenOnly)).collect()
    }
}
