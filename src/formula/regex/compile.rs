//! A parsed regex to the instructions that the matcher runs.

use super::RegexError::{self, Unsupported};
use super::tree::{Anchor, Count, Greed, Single, Tree, UNBOUNDED};
use crate::formula::limits;

/// Each group has three registers: where its text starts, where it ends, and where it was last entered.
pub const PER_GROUP: usize = 3;

/// One instruction. Unless it says otherwise, the next one follows.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    One(Single),
    Run(Single, Count),
    Anchor(Anchor),
    Reference {
        group: usize,
        any_case: bool,
    },
    /// Goes on at `first`, and at `second` if that fails.
    Fork {
        first: usize,
        second: usize,
    },
    Jump(usize),
    /// Notes the position in a register.
    Mark(usize),
    /// Captures all since the group was entered.
    Close(usize),
    /// Leaves a loop whose last round matched nothing.
    LeaveIfEmpty {
        register: usize,
        exit: usize,
    },
    /// Matches the instructions that follow, to their `Done`, on their own, and goes on at `next`.
    Inner {
        kind: Inner,
        negated: bool,
        next: usize,
    },
    Done,
}

#[derive(Clone, Copy, Debug)]
pub enum Inner {
    Atomic,
    Ahead,
    /// Starts between so many characters back.
    Behind {
        min: u32,
        max: u32,
    },
}

/// The instructions of a regex with so many groups, and how many registers they use.
pub fn compile(root: &Tree, groups: usize) -> Result<(Vec<Instruction>, usize), RegexError> {
    let mut compiler = Compiler { program: Vec::new(), registers: groups * PER_GROUP, visited: 0 };
    compiler.tree(root, Within::default())?;
    compiler.program.push(Instruction::Done);
    Ok((compiler.program, compiler.registers))
}

type Compiled = Result<(), RegexError>;

/// What encloses a part of the regex.
#[derive(Clone, Copy, Default)]
struct Within {
    a_loop: bool,
    a_look_behind: bool,
}

struct Compiler {
    program: Vec<Instruction>,
    registers: usize,
    visited: usize,
}

impl Compiler {
    /// Leaves room for an instruction whose target is not yet known.
    fn reserve(&mut self) -> usize {
        self.program.push(Instruction::Done);
        self.program.len() - 1
    }

    fn tree(&mut self, tree: &Tree, within: Within) -> Compiled {
        self.visited += 1;
        if self.visited > limits::REGEX_SIZE {
            return Err(Unsupported("groups that repeat more often than Rowcall's limit"));
        }
        match *tree {
            Tree::Single(single) => self.program.push(Instruction::One(single)),
            Tree::Anchor(anchor) => self.program.push(Instruction::Anchor(anchor)),
            Tree::Reference { group, any_case } => self.program.push(Instruction::Reference { group, any_case }),
            Tree::Sequence(ref parts) => parts.iter().try_for_each(|part| self.tree(part, within))?,
            Tree::Choice(ref options) => self.choice(options, within)?,
            Tree::Capture(group, ref body) => self.capture(group, |this| this.tree(body, within))?,
            Tree::Atomic(ref body) => self.atomic(|this| this.tree(body, within))?,
            Tree::Look { behind, negated, ref body } => {
                let (min, max) = body.length();
                if behind && max > limits::REGEX_SIZE as u32 {
                    return Err(Unsupported("a look-behind with no small bound on its length"));
                }
                let kind = if behind { Inner::Behind { min, max } } else { Inner::Ahead };
                self.inner(kind, negated, |this| this.tree(body, Within { a_look_behind: behind, ..within }))?;
            }
            Tree::Repeat(ref body, count) => self.repeat(body, count, within)?,
        }
        Ok(())
    }

    fn capture(&mut self, group: usize, body: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        self.program.push(Instruction::Mark(group * PER_GROUP + 2));
        body(self)?;
        self.program.push(Instruction::Close(group));
        Ok(())
    }

    fn inner(&mut self, kind: Inner, negated: bool, body: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        let start = self.reserve();
        body(self)?;
        self.program.push(Instruction::Done);
        self.program[start] = Instruction::Inner { kind, negated, next: self.program.len() };
        Ok(())
    }

    fn atomic(&mut self, body: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        self.inner(Inner::Atomic, false, body)
    }

    fn choice(&mut self, options: &[Tree], within: Within) -> Compiled {
        let Some((last, others)) = options.split_last() else { return Ok(()) };
        let mut jumps = Vec::new();
        for option in others {
            let fork = self.reserve();
            self.tree(option, within)?;
            jumps.push(self.reserve());
            self.program[fork] = Instruction::Fork { first: fork + 1, second: self.program.len() };
        }
        self.tree(last, within)?;
        for jump in jumps {
            self.program[jump] = Instruction::Jump(self.program.len());
        }
        Ok(())
    }

    fn repeat(&mut self, body: &Tree, count: Count, within: Within) -> Compiled {
        let is_optional = (count.min, count.max) == (0, 1);
        let inside = Within { a_loop: within.a_loop || !is_optional, ..within };
        let may_be_empty = body.length().0 == 0;
        match body {
            Tree::Single(single) => {
                self.program.push(Instruction::Run(*single, count));
                Ok(())
            }
            _ if is_optional && count.greed != Greed::Possessive => {
                self.rounds(count, false, &|this| this.tree(body, inside))
            }
            _ if within.a_look_behind && !is_optional && !body.is_rigid() => {
                Err(Unsupported("a repeated group of varying length in a look-behind"))
            }
            // Java has four kinds of loop, and each treats a round that matches nothing in its own way.
            _ if may_be_empty
                && !is_optional
                && (body.is_rigid() || matches!(body, Tree::Atomic(_)) || count.greed == Greed::Possessive) =>
            {
                Err(Unsupported("a repeat of something that may match nothing"))
            }
            _ if count.greed == Greed::Possessive => {
                self.atomic(|this| this.rounds(count, false, &|this| this.atomic(|this| this.tree(body, inside))))
            }
            // Java would report the text of the outer loop's first round, and not its last.
            Tree::Capture(..) if body.is_rigid() && within.a_loop && count.min < count.max => {
                Err(Unsupported("a repeated capturing group inside another repeat"))
            }
            // Java does not undo the captures within a rigid group when it gives a round back.
            Tree::Capture(group, inner) if body.is_rigid() => self.rounds(count, false, &|this| {
                this.capture(*group, |this| this.atomic(|this| this.tree(inner, inside)))
            }),
            _ if body.is_rigid() => self.rounds(count, false, &|this| this.atomic(|this| this.tree(body, inside))),
            _ => self.rounds(count, may_be_empty, &|this| this.tree(body, inside)),
        }
    }

    /// Writes `body` out once for each round that has to match, and then for those that may.
    fn rounds(&mut self, count: Count, may_be_empty: bool, body: &dyn Fn(&mut Self) -> Compiled) -> Compiled {
        let register = self.registers;
        self.registers += usize::from(may_be_empty);
        let (mut forks, mut checks) = (Vec::new(), Vec::new());
        for round in 0..if count.max == UNBOUNDED { count.min + 1 } else { count.max } {
            if round >= count.min {
                forks.push(self.reserve());
            }
            self.program.extend(may_be_empty.then_some(Instruction::Mark(register)));
            body(self)?;
            checks.extend(may_be_empty.then(|| self.reserve()));
        }
        self.program.extend(forks.last().filter(|_| count.max == UNBOUNDED).map(|&fork| Instruction::Jump(fork)));
        let exit = self.program.len();
        for fork in forks {
            let (first, second) = if count.greed == Greed::Lazy { (exit, fork + 1) } else { (fork + 1, exit) };
            self.program[fork] = Instruction::Fork { first, second };
        }
        for check in checks {
            self.program[check] = Instruction::LeaveIfEmpty { register, exit };
        }
        Ok(())
    }
}
