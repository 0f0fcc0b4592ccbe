//! Java's regular expressions, on a memoized backtracking machine that counts its steps.
//!
//! The crates that have look-around and back-references follow other flavours. Syntax that this module cannot match
//! exactly as Java does is refused.

mod budget;
mod class;
mod compile;
mod escape;
mod matcher;
mod memo;
pub(crate) mod parse;
mod replacement;
pub(crate) mod tree;

pub(super) use budget::StepBudget;
pub(super) use matcher::Matcher;
pub(crate) use replacement::{Piece, Replacement};

use class::Class;
use compile::{Inner, Instruction};
use memo::Slots;
use tree::UNBOUNDED;

/// Why a regex cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegexError {
    /// Java refuses it too, for the reason in this clause.
    Invalid(&'static str),
    /// Java may take it, but it has the thing named here, which Rowcall lacks.
    Unsupported(&'static str),
}

/// A compiled regex.
#[derive(Clone, Debug)]
pub(crate) struct Regex {
    program: Vec<Instruction>,
    classes: Vec<Class>,
    /// The name of each group, if it has one. Group 0 is the whole match.
    groups: Vec<Option<String>>,
    registers: usize,
    slots: Slots,
    /// More steps than a search takes for each byte, unless it reads the text over and over.
    steps_per_byte: usize,
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Self, RegexError> {
        let parse::Parsed { root, classes, groups } = parse::parse(pattern)?;
        let (program, registers) = compile::compile(&root, groups.len())?;
        let (slots, steps_per_byte) = (Slots::new(&program), steps_per_byte(&program, &classes));
        Ok(Self { program, classes, groups, registers, slots, steps_per_byte })
    }

    /// Roughly the steps that compiling it took.
    pub fn size(&self) -> usize {
        self.program.len() + 128 * self.classes.iter().map(Class::size).sum::<usize>()
    }
}

fn steps_per_byte(program: &[Instruction], classes: &[Class]) -> usize {
    let repeats = |instruction: &Instruction| match *instruction {
        Instruction::Run(_, count) if count.max == UNBOUNDED => count.min,
        Instruction::Run(_, count) => count.max,
        Instruction::Inner { kind: Inner::Behind { max, .. }, .. } => max,
        _ => 0,
    };
    let work = program.iter().map(|instruction| (repeats(instruction) as usize).saturating_add(1));
    work.chain(classes.iter().map(Class::size)).fold(8, usize::saturating_add).saturating_mul(4)
}
