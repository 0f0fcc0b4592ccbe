//! Java's regular expressions, on a backtracking machine that counts its steps.
//!
//! The crates that have look-around and back-references follow other flavours, and each would take most of the
//! page's download on its own. Syntax that this module cannot match exactly as Java does is refused.

mod class;
mod compile;
mod escape;
mod matcher;
pub(crate) mod parse;
mod replacement;
pub(crate) mod tree;

pub(super) use matcher::Matcher;
pub(crate) use replacement::{Piece, Replacement};

use class::Class;
use compile::Instruction;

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
    steps: Vec<Instruction>,
    classes: Vec<Class>,
    /// The name of each group, if it has one. Group 0 is the whole match.
    groups: Vec<Option<String>>,
    registers: usize,
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Self, RegexError> {
        let parse::Parsed { root, classes, groups } = parse::parse(pattern)?;
        let (steps, registers) = compile::compile(&root, groups.len())?;
        Ok(Self { steps, classes, groups, registers })
    }

    /// Roughly the steps that compiling it took.
    pub fn size(&self) -> usize {
        self.steps.len() + 128 * self.classes.iter().map(Class::size).sum::<usize>()
    }
}
