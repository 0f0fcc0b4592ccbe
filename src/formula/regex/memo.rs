//! The states that a search has already visited, so that backtracking tries none twice.
//!
//! A state is an instruction that makes a choice, at a position in the text. Whether the rest of the regex matches from
//! there does not depend on how it was reached, so a second visit can fail at once. That makes `\w+@` linear in the
//! text where it would be quadratic, and `(a+)+b` where it would be exponential.

use std::ops::{Range, RangeInclusive};

use super::compile::{Inner, Instruction};

/// The most states that are remembered, at a bit each.
const MAX_STATES: usize = 256 << 20;

/// Which instructions are memoized. Each of those has a slot, in the order of the instructions.
#[derive(Clone, Debug)]
pub struct Slots {
    /// How many slots belong to the instructions before each one, and last how many there are in all.
    before: Vec<usize>,
}

impl Slots {
    pub fn new(program: &[Instruction]) -> Self {
        let mut memoized: Vec<bool> = program.iter().map(makes_a_choice).collect();
        for (at, instruction) in program.iter().enumerate() {
            match *instruction {
                // What follows depends on what was captured.
                Instruction::Reference { .. } => memoized.fill(false),
                // Java keeps these captures when it backtracks, so a path that fails still has an effect.
                Instruction::Inner { next, .. } if program[at..next].iter().any(is_capture) => memoized.fill(false),
                // It must end where it was entered.
                Instruction::Inner { kind: Inner::Behind { .. }, next, .. } => memoized[at..next].fill(false),
                // What follows depends on where the round of the loop began.
                Instruction::LeaveIfEmpty { register, .. } => {
                    let is_start =
                        |earlier: &Instruction| matches!(*earlier, Instruction::Mark(mark) if mark == register);
                    memoized[program[..at].iter().rposition(is_start).unwrap_or(0)..at].fill(false);
                }
                _ => {}
            }
        }
        let mut before = vec![0];
        for memoized in memoized {
            before.push(before[before.len() - 1] + usize::from(memoized));
        }
        Self { before }
    }

    /// The slots of some instructions.
    fn of(&self, instructions: Range<usize>) -> Range<usize> {
        self.before[instructions.start]..self.before[instructions.end]
    }
}

fn makes_a_choice(instruction: &Instruction) -> bool {
    match instruction {
        Instruction::Fork { .. } => true,
        Instruction::Run(_, count) => count.min < count.max,
        _ => false,
    }
}

fn is_capture(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Close(_))
}

/// One bit for each slot at each position.
pub struct Memo<'a> {
    slots: &'a Slots,
    positions: usize,
    bits: Vec<u64>,
}

impl<'a> Memo<'a> {
    /// An empty memo for a text of so many bytes, unless it would be too large.
    pub fn new(slots: &'a Slots, bytes: usize) -> Option<Self> {
        let positions = bytes + 1;
        let states = positions.checked_mul(*slots.before.last()?).filter(|&states| states <= MAX_STATES)?;
        Some(Self { slots, positions, bits: vec![0; states.div_ceil(64)] })
    }

    /// Records a visit, and says whether there was one before.
    pub fn revisits(&mut self, instruction: usize, at: usize) -> bool {
        self.slots.of(instruction..instruction + 1).any(|slot| {
            let (word, mask) = self.bit(slot, at);
            std::mem::replace(word, *word | mask) & mask != 0
        })
    }

    /// Forgets the states that a match may have passed through, since those did not fail. Gives their number.
    pub fn forget(&mut self, instructions: Range<usize>, positions: RangeInclusive<usize>) -> usize {
        let mut states = 0;
        for slot in self.slots.of(instructions) {
            for at in positions.clone() {
                let (word, mask) = self.bit(slot, at);
                *word &= !mask;
                states += 1;
            }
        }
        states
    }

    fn bit(&mut self, slot: usize, at: usize) -> (&mut u64, u64) {
        let state = slot * self.positions + at;
        (&mut self.bits[state / 64], 1 << (state % 64))
    }
}
