//! How much work a formula's regexes may do for one row.

use std::cell::Cell;

use crate::formula::limits;

/// The steps that a row has taken, against an allowance that grows with the text that is searched.
#[derive(Clone, Default)]
pub struct StepBudget {
    spent: Cell<usize>,
    /// What searches have added to [`limits::REGEX_STEPS`].
    granted: Cell<usize>,
}

impl StepBudget {
    pub fn spend(&self, steps: usize) {
        self.spent.update(|spent| spent.saturating_add(steps));
    }

    pub(super) fn grant(&self, steps: usize) {
        self.granted.update(|granted| granted.saturating_add(steps));
    }

    pub(super) fn left(&self) -> usize {
        let allowance = limits::REGEX_STEPS.saturating_add(self.granted.get()).min(limits::REGEX_STEPS_LONG_TEXT);
        allowance.saturating_sub(self.spent.get())
    }
}
