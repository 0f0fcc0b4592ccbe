//! Takes in the records of the pass, a run at a time.
//!
//! Most runs are gone through by column, each in a tight loop that only picks out the cells that need a proper look.

use super::keys::Keys;
use super::mend::Mender;
use super::plain_key::PlainKey;
use super::{ColumnFacts, Fault, Judge, Ledger, Plan, Stretch, Verdict, Visit};
use crate::Result;
use crate::bits::ones;
use crate::read::Grid;
use crate::value::abreast::Abreast;

/// What the pass has gathered so far.
pub(super) struct Sweep<'p> {
    plan: &'p Plan,
    judge: Judge<'p>,
    /// By file.
    plain_keys: Vec<Option<PlainKey<'p>>>,
    room: Abreast,
    pub ledger: Ledger,
    pub keys: Keys,
    pub columns: Vec<ColumnFacts>,
}

impl<'p> Sweep<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self {
            plan,
            judge: Judge::new(plan),
            plain_keys: plan.files.iter().map(|file| PlainKey::of(plan, file)).collect(),
            room: Abreast::default(),
            ledger: Ledger::new(plan.fields.len()),
            keys: Keys::default(),
            columns: ColumnFacts::watch(plan),
        }
    }

    /// Takes in the next records. `mender` is room for their cells, once rewritten.
    #[inline(never)]
    pub fn take(&mut self, stretch: Stretch, mender: &mut Mender) -> Result<()> {
        let (file, run) = (&self.plan.files[stretch.file], stretch.run);
        if run.is_plain() && run.grid.width == file.width {
            let grid = mender.grid(file, run.grid);
            if !file.sets_aside_any(&grid) {
                return self.by_column(stretch, &grid);
            }
        }
        stretch.visit_all(|visit| self.by_row(visit))
    }

    fn by_row(&mut self, visit: Visit) -> Result<()> {
        let row = self.judge.row(visit, &mut noting(&mut self.ledger, self.plan, visit.index))?;
        self.ledger.extend(&[row.verdict]);
        self.keys.push(self.plan, &row);
        if row.verdict < Verdict::Malformed {
            self.columns
                .iter_mut()
                .for_each(|facts| facts.observe(self.plan, visit.file, visit.index, &row.columns.cells.grid()));
        }
        Ok(())
    }

    fn by_column(&mut self, stretch: Stretch, grid: &Grid) -> Result<()> {
        let (plan, Stretch { file, first, .. }) = (self.plan, stretch);
        let verdicts = &mut [Verdict::Loads; Grid::MAX_ROWS][..grid.rows];
        for step in &plan.files[file].steps {
            for row in ones(step.doubts(grid, &mut self.room)) {
                let mut note = noting(&mut self.ledger, plan, first + row as u32);
                verdicts[row] = verdicts[row].max(self.judge.step(step, grid.get(row, step.place), &mut note));
            }
        }
        if plan.slots > 0 {
            for (row, verdict) in verdicts.iter_mut().enumerate() {
                let plain_key = self.plain_keys[file].as_mut().filter(|_| *verdict < Verdict::Null);
                match plain_key.and_then(|key| key.ordinary(grid, row)) {
                    Some((key, shape)) => self.keys.push_text(key, shape),
                    None => *verdict = self.rest(stretch, grid, row, *verdict)?,
                }
            }
        }
        self.ledger.extend(verdicts);
        self.columns.iter_mut().for_each(|facts| facts.observe(plan, file, first, grid));
        Ok(())
    }

    /// Works out the values, formulas and key of a row whose other cells have given `verdict`.
    #[inline(never)]
    fn rest(&mut self, stretch: Stretch, grid: &Grid, row: usize, verdict: Verdict) -> Result<Verdict> {
        stretch.visit(row, |visit| {
            let mut note = noting(&mut self.ledger, self.plan, visit.index);
            let row = self.judge.rest(visit, grid.row(row), verdict, &mut note)?;
            self.keys.push(self.plan, &row);
            Ok(row.verdict)
        })
    }
}

/// Enters the faults of a row in the ledger.
#[inline]
fn noting(ledger: &mut Ledger, plan: &Plan, row: u32) -> impl FnMut(Fault) {
    move |fault| _ = ledger.note(row, fault.why.rule(), fault.field, fault.why.evidence(plan), fault.value)
}
