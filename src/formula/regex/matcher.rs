//! Finds the matches of a regex in one text. Its memory is in the row's arena, and its work counts against the row.

use std::cell::Cell;
use std::ops::Range;

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Regex;
use super::class::is_word;
use super::compile::{Inner, Instruction, PER_GROUP};
use super::tree::{Anchor, Count, Greed, Single, is_line_break};
use crate::formula::limits;

/// A register that holds no position.
const UNSET: usize = usize::MAX;

/// What remembering a way back costs, in steps. It lets the limit on steps bound memory too.
const FRAME_COST: usize = 8;

/// The row has used up [`limits::REGEX_STEPS`].
pub struct OutOfSteps;

/// What to try when the path in hand fails.
#[derive(Clone, Copy)]
enum Frame {
    Resume {
        step: usize,
        at: usize,
    },
    /// A greedy run that ended `at` a position gives back a character, but none before `floor`.
    Shorten {
        step: usize,
        at: usize,
        floor: usize,
    },
    /// A lazy run takes one more character, of so many `left`.
    Lengthen {
        step: usize,
        at: usize,
        left: u32,
    },
    Restore {
        register: usize,
        value: usize,
    },
}

/// The search for one regex's successive matches.
pub struct Matcher<'a> {
    regex: &'a Regex,
    text: &'a str,
    /// Where the next search starts. Past the end when there is nothing left to search.
    from: usize,
    registers: &'a mut [usize],
    frames: Vec<'a, Frame>,
    steps: usize,
    row_steps: &'a Cell<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(regex: &'a Regex, text: &'a str, arena: &'a Bump, row_steps: &'a Cell<usize>) -> Self {
        let registers = arena.alloc_slice_fill_copy(regex.registers, UNSET);
        Self { regex, text, from: 0, registers, frames: Vec::new_in(arena), steps: 0, row_steps }
    }

    /// The next match. After an empty one the search moves on by a character.
    pub fn find(&mut self) -> Result<Option<Range<usize>>, OutOfSteps> {
        self.steps = self.row_steps.get() + self.registers.len() / PER_GROUP;
        self.registers.fill(UNSET);
        let found = self.search();
        self.row_steps.set(self.steps);
        found
    }

    /// The text of a group in the last match, if it took part.
    pub fn group(&self, group: usize) -> Option<&'a str> {
        self.text.get(self.registers[group * PER_GROUP]..self.registers[group * PER_GROUP + 1])
    }

    fn search(&mut self) -> Result<Option<Range<usize>>, OutOfSteps> {
        while self.from <= self.text.len() {
            let start = self.from;
            self.from += self.after(start).map_or(1, char::len_utf8);
            if let Some(end) = self.attempt(0, start, None)? {
                self.from = self.from.max(end);
                self.registers[..2].copy_from_slice(&[start, end]);
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    /// Where the steps from `step` to their `Done` end when they start `at` a position, if they match.
    ///
    /// As in Java, a match forgets its ways back, so what a look-around or an atomic group captured is never undone.
    fn attempt(&mut self, mut step: usize, mut at: usize, end: Option<usize>) -> Result<Option<usize>, OutOfSteps> {
        let base = self.frames.len();
        loop {
            self.steps += 1;
            if self.steps > limits::REGEX_STEPS {
                return Err(OutOfSteps);
            }
            let mut next = step + 1;
            let reached = match self.regex.steps[step] {
                Instruction::One(single) => self.one(single, at),
                Instruction::Run(single, count) => self.run(single, count, step, at),
                Instruction::Anchor(anchor) => self.is_at(anchor, at).then_some(at),
                Instruction::Reference { group, any_case } => self.reference(group, any_case, at),
                Instruction::Fork { first, second } => {
                    self.remember(Frame::Resume { step: second, at });
                    next = first;
                    Some(at)
                }
                Instruction::Jump(target) => {
                    next = target;
                    Some(at)
                }
                Instruction::Mark(register) => {
                    self.set(register, at);
                    Some(at)
                }
                Instruction::Close(group) => {
                    self.set(group * PER_GROUP, self.registers[group * PER_GROUP + 2]);
                    self.set(group * PER_GROUP + 1, at);
                    Some(at)
                }
                Instruction::LeaveIfEmpty { register, exit } => {
                    next = if self.registers[register] == at { exit } else { next };
                    Some(at)
                }
                Instruction::Inner { kind, negated, next: after } => {
                    next = after;
                    let reached = self.inner(kind, step + 1, at)?;
                    if negated { reached.xor(Some(at)) } else { reached }
                }
                Instruction::Done if end.is_some_and(|end| end != at) => None,
                Instruction::Done => {
                    self.frames.truncate(base);
                    return Ok(Some(at));
                }
            };
            let Some(place) = reached.map(|at| (next, at)).or_else(|| self.backtrack(base)) else { return Ok(None) };
            (step, at) = place;
        }
    }

    /// The step and position of the latest way back above `base`.
    fn backtrack(&mut self, base: usize) -> Option<(usize, usize)> {
        while self.frames.len() > base {
            match self.frames.pop()? {
                Frame::Resume { step, at } => return Some((step, at)),
                Frame::Restore { register, value } => self.registers[register] = value,
                Frame::Shorten { step, at, floor } => {
                    let at = at - self.before(at)?.len_utf8();
                    if at > floor {
                        self.frames.push(Frame::Shorten { step, at, floor });
                    }
                    return Some((step + 1, at));
                }
                Frame::Lengthen { step, at, left } => {
                    if let Instruction::Run(single, _) = self.regex.steps[step]
                        && left > 0
                        && let Some(at) = self.one(single, at)
                    {
                        self.frames.push(Frame::Lengthen { step, at, left: left - 1 });
                        return Some((step + 1, at));
                    }
                }
            }
        }
        None
    }

    fn remember(&mut self, frame: Frame) {
        self.steps += FRAME_COST;
        self.frames.push(frame);
    }

    fn set(&mut self, register: usize, value: usize) {
        self.remember(Frame::Restore { register, value: self.registers[register] });
        self.registers[register] = value;
    }

    #[inline]
    fn after(&self, at: usize) -> Option<char> {
        self.text.get(at..)?.chars().next()
    }

    fn before(&self, at: usize) -> Option<char> {
        self.text[..at].chars().next_back()
    }

    #[inline]
    fn one(&mut self, single: Single, at: usize) -> Option<usize> {
        let c = self.after(at)?;
        let matches = match single {
            Single::Char(wanted) => c == wanted,
            Single::Class(class) => self.regex.classes[class].contains(c, &mut self.steps),
        };
        matches.then(|| at + c.len_utf8())
    }

    fn run(&mut self, single: Single, Count { min, max, greed }: Count, step: usize, mut at: usize) -> Option<usize> {
        for _ in 0..min {
            at = self.one(single, at)?;
            self.steps += 1;
        }
        if greed == Greed::Lazy {
            self.remember(Frame::Lengthen { step, at, left: max - min });
            return Some(at);
        }
        let floor = at;
        for _ in min..max {
            let Some(further) = self.one(single, at).filter(|_| self.steps <= limits::REGEX_STEPS) else { break };
            at = further;
            self.steps += 1;
        }
        if greed == Greed::Greedy && at > floor {
            self.remember(Frame::Shorten { step, at, floor });
        }
        Some(at)
    }

    fn reference(&mut self, group: usize, any_case: bool, at: usize) -> Option<usize> {
        let wanted = self.group(group)?;
        let found = self.text.get(at..at + wanted.len())?;
        self.steps += wanted.len();
        (found == wanted || any_case && found.eq_ignore_ascii_case(wanted)).then_some(at + wanted.len())
    }

    fn inner(&mut self, kind: Inner, step: usize, at: usize) -> Result<Option<usize>, OutOfSteps> {
        let (min, max) = match kind {
            Inner::Atomic => return self.attempt(step, at, None),
            Inner::Ahead => return Ok(self.attempt(step, at, None)?.and(Some(at))),
            Inner::Behind { min, max } => (min as usize, max as usize),
        };
        self.steps += min;
        let starts = std::iter::once(at).chain(self.text[..at].char_indices().rev().map(|(start, _)| start));
        for start in starts.take(max + 1).skip(min) {
            if self.attempt(step, start, Some(at))?.is_some() {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn is_at(&self, anchor: Anchor, at: usize) -> bool {
        let (before, after) = (self.before(at), self.after(at));
        let within_crlf = (before, after) == (Some('\r'), Some('\n'));
        let ends_line = after.is_none_or(is_line_break) && !within_crlf;
        match anchor {
            Anchor::Start => before.is_none(),
            Anchor::End => after.is_none(),
            Anchor::LineStart => before.is_none_or(is_line_break) && after.is_some() && !within_crlf,
            Anchor::LineEnd => ends_line,
            Anchor::LastLineEnd => {
                ends_line && (&self.text[at..] == "\r\n" || self.text[at..].chars().nth(1).is_none())
            }
            Anchor::WordBoundary => before.is_some_and(is_word) != after.is_some_and(is_word),
            Anchor::NotWordBoundary => before.is_some_and(is_word) == after.is_some_and(is_word),
        }
    }
}
