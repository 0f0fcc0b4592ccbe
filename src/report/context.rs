//! A row's cross-row findings. Validating it again cannot tell, so the index is asked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::check::Tally;

/// Answers for rows in ascending order. A wide file can have thousands of such tallies, so each waits at its next row
/// and costs nothing on the rows before that.
pub(super) struct Context<'a> {
    tallies: Vec<&'a Tally>,
    /// Each tally's next row, and that tally's place.
    waiting: BinaryHeap<Reverse<(u32, usize)>>,
}

impl<'a> Context<'a> {
    pub fn new(tallies: impl Iterator<Item = &'a Tally>) -> Self {
        let tallies: Vec<&Tally> = tallies.filter(|tally| tally.explain.is_some()).collect();
        let first_rows = tallies.iter().zip(0..).filter_map(|(tally, place)| Some((tally.rows.first_from(0)?, place)));
        Self { waiting: first_rows.map(Reverse).collect(), tallies }
    }

    /// The tallies that have `row`, in the order that they were given in.
    pub fn of(&mut self, row: u32) -> Vec<&'a Tally> {
        let mut found = Vec::new();
        while let Some(&Reverse((at, place))) = self.waiting.peek().filter(|Reverse((at, _))| *at <= row) {
            self.waiting.pop();
            let tally = self.tallies[place];
            found.extend((at == row).then_some(tally));
            if let Some(next) = tally.rows.first_from(row.max(at + 1)) {
                self.waiting.push(Reverse((next, place)));
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Explain;
    use crate::evidence::Evidence;
    use crate::rules::keys::KeyArgs;
    use crate::rules::{Diagnostic, Rule};

    #[test]
    fn agrees_with_asking_every_tally_whichever_rows_are_skipped() {
        // The rows straddle two of a row set's containers.
        let rows = |bits: usize| {
            [0, 1, 2, 65_535, 65_536, 70_000]
                .into_iter()
                .zip(0..)
                .filter(move |(_, bit)| bits >> bit & 1 == 1)
                .map(|(row, _)| row)
        };
        let explain: Explain = |_, _, _| Diagnostic::new(KeyArgs::NoKey {});
        let tally = |bits| {
            let mut tally = Tally::new(Rule::NoKey, Some(bits), Evidence::Assumed);
            (tally.rows, tally.explain) = (rows(bits).collect(), Some(explain).filter(|_| bits != 7));
            tally
        };
        let tallies: Vec<Tally> = (0..64).map(tally).collect();
        for asked in 0..64 {
            let mut context = Context::new(tallies.iter());
            for row in rows(asked) {
                let expected = tallies.iter().filter(|tally| tally.explain.is_some() && tally.rows.contains(row));
                assert!(context.of(row).iter().map(|tally| tally.field).eq(expected.map(|tally| tally.field)));
            }
        }
    }
}
