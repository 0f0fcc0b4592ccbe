//! Finds the matches of a regex in one text. Its work counts against the row's [`StepBudget`].

use std::ops::Range;

use bumpalo::Bump;

use super::class::is_word;
use super::compile::{Inner, Instruction, PER_GROUP};
use super::memo::Memo;
use super::tree::{Anchor, Count, Greed, Single, UNBOUNDED, is_line_break};
use super::{Regex, StepBudget};
use crate::formula::limits;

/// A register that holds no position.
const UNSET: usize = u32::MAX as usize;

/// A search starts a [`Memo`] once it has taken this many steps for each byte of its text. Most never do.
const STEPS_PER_BYTE_BEFORE_MEMO: usize = 16;

/// The row has used up its [`StepBudget`], or the search holds more than [`limits::REGEX_FRAMES`].
#[derive(Debug)]
pub struct OutOfSteps;

/// What to try when the current path fails. There can be millions, so their fields are narrow.
#[derive(Clone, Copy)]
enum Frame {
    Resume {
        pc: u32,
        at: u32,
    },
    /// A greedy run that ended `at` a position gives back a character, but none before `floor`.
    Shorten {
        pc: u32,
        at: u32,
        floor: u32,
    },
    /// A lazy run takes one more character, of so many `left`.
    Lengthen {
        pc: u32,
        at: u32,
        left: u32,
    },
    Restore {
        register: u32,
        value: u32,
    },
}

/// The search for one regex's successive matches. `pc` is always the index of an instruction, and `at` of a byte.
pub struct Matcher<'a> {
    regex: &'a Regex,
    text: &'a str,
    /// Where the next search starts. Past the end when there is nothing left to search.
    from: usize,
    registers: &'a mut [usize],
    frames: Vec<Frame>,
    memo: Option<Memo<'a>>,
    budget: &'a StepBudget,
    /// The steps taken for all the matches so far.
    steps: usize,
    /// The value of `steps` at which the memo is started.
    memo_from: usize,
    /// The value of `steps` at which the budget runs out.
    limit: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(regex: &'a Regex, text: &'a str, arena: &'a Bump, budget: &'a StepBudget) -> Self {
        budget.grant(text.len().saturating_mul(regex.steps_per_byte));
        let registers = arena.alloc_slice_fill_copy(regex.registers, UNSET);
        let memo_from = text.len().saturating_add(64).saturating_mul(STEPS_PER_BYTE_BEFORE_MEMO);
        Self { regex, text, from: 0, registers, frames: Vec::new(), memo: None, budget, steps: 0, memo_from, limit: 0 }
    }

    /// The next match. After an empty one the search moves on by a character.
    pub fn find(&mut self) -> Result<Option<Range<usize>>, OutOfSteps> {
        let before = self.steps;
        self.limit = before + self.budget.left();
        self.steps += self.registers.len() / PER_GROUP;
        self.registers.fill(UNSET);
        let found = self.search();
        self.budget.spend(self.steps - before);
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
                // The next search starts here, so it cannot meet the earlier states of this match.
                self.forget(0..self.regex.program.len(), end, end);
                self.registers[..2].copy_from_slice(&[start, end]);
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }

    /// Where the instructions from `pc` to their `Done` end when they start `at` a position, if they match.
    ///
    /// As in Java, a match drops its frames, so what a look-around or an atomic group captured is never undone.
    fn attempt(&mut self, mut pc: usize, mut at: usize, end: Option<usize>) -> Result<Option<usize>, OutOfSteps> {
        let base = self.frames.len();
        loop {
            self.steps += 1;
            if self.steps > self.limit || self.frames.len() > limits::REGEX_FRAMES {
                return Err(OutOfSteps);
            }
            if self.steps > self.memo_from {
                (self.memo, self.memo_from) = (Memo::new(&self.regex.slots, self.text.len()), usize::MAX);
            }
            let mut next = pc + 1;
            let reached = match self.regex.program[pc] {
                Instruction::One(single) => self.one(single, at),
                Instruction::Run(single, count) => self.run(single, count, pc, at),
                Instruction::Anchor(anchor) => self.is_at(anchor, at).then_some(at),
                Instruction::Reference { group, any_case } => self.reference(group, any_case, at),
                Instruction::Fork { .. } if self.revisits(pc, at) => None,
                Instruction::Fork { first, second } => {
                    self.frames.push(Frame::Resume { pc: second as u32, at: at as u32 });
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
                    let reached = self.inner(kind, pc + 1..after, at)?;
                    if negated { reached.xor(Some(at)) } else { reached }
                }
                Instruction::Done if end.is_some_and(|end| end != at) => None,
                Instruction::Done => {
                    self.frames.truncate(base);
                    return Ok(Some(at));
                }
            };
            let Some(place) = reached.map(|at| (next, at)).or_else(|| self.backtrack(base)) else { return Ok(None) };
            (pc, at) = place;
        }
    }

    /// The instruction and position of the latest alternative in the frames above `base`.
    fn backtrack(&mut self, base: usize) -> Option<(usize, usize)> {
        while self.frames.len() > base {
            match self.frames.pop()? {
                Frame::Resume { pc, at } => return Some((pc as usize, at as usize)),
                Frame::Restore { register, value } => self.registers[register as usize] = value as usize,
                Frame::Shorten { pc, at, floor } => {
                    let at = at - self.before(at as usize)?.len_utf8() as u32;
                    if at > floor {
                        self.frames.push(Frame::Shorten { pc, at, floor });
                    }
                    return Some((pc as usize + 1, at as usize));
                }
                Frame::Lengthen { pc, at, left } => {
                    if let Instruction::Run(single, count) = self.regex.program[pc as usize]
                        && left > 0
                        && let Some(at) = self.one(single, at as usize)
                        && !(count.max == UNBOUNDED && self.revisits(pc as usize, at))
                    {
                        self.frames.push(Frame::Lengthen { pc, at: at as u32, left: left - 1 });
                        return Some((pc as usize + 1, at));
                    }
                }
            }
        }
        None
    }

    #[inline]
    fn revisits(&mut self, pc: usize, at: usize) -> bool {
        self.memo.as_mut().is_some_and(|memo| memo.revisits(pc, at))
    }

    fn forget(&mut self, instructions: Range<usize>, first: usize, last: usize) {
        self.steps += self.memo.as_mut().map_or(0, |memo| memo.forget(instructions, first..=last));
    }

    fn set(&mut self, register: usize, value: usize) {
        self.frames.push(Frame::Restore { register: register as u32, value: self.registers[register] as u32 });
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

    fn run(&mut self, single: Single, Count { min, max, greed }: Count, pc: usize, mut at: usize) -> Option<usize> {
        for _ in 0..min {
            at = self.one(single, at)?;
            self.steps += 1;
        }
        if self.revisits(pc, at) {
            return None;
        }
        if greed == Greed::Lazy {
            self.frames.push(Frame::Lengthen { pc: pc as u32, at: at as u32, left: max - min });
            return Some(at);
        }
        let floor = at;
        for _ in min..max {
            let Some(further) = self.one(single, at) else { break };
            // A run with no bound is in the same state at a position, wherever it began.
            if max == UNBOUNDED && self.revisits(pc, further) {
                if greed == Greed::Possessive {
                    return None;
                }
                break;
            }
            at = further;
            self.steps += 1;
        }
        if greed == Greed::Greedy && at > floor {
            self.frames.push(Frame::Shorten { pc: pc as u32, at: at as u32, floor: floor as u32 });
        }
        Some(at)
    }

    fn reference(&mut self, group: usize, any_case: bool, at: usize) -> Option<usize> {
        let wanted = self.group(group)?;
        let found = self.text.get(at..at + wanted.len())?;
        self.steps += wanted.len();
        (found == wanted || any_case && found.eq_ignore_ascii_case(wanted)).then_some(at + wanted.len())
    }

    fn inner(&mut self, kind: Inner, body: Range<usize>, at: usize) -> Result<Option<usize>, OutOfSteps> {
        let (min, max) = match kind {
            Inner::Atomic => return self.attempt_alone(body, at),
            Inner::Ahead => return Ok(self.attempt_alone(body, at)?.and(Some(at))),
            Inner::Behind { min, max } => (min as usize, max as usize),
        };
        self.steps += min;
        let starts = std::iter::once(at).chain(self.text[..at].char_indices().rev().map(|(start, _)| start));
        for start in starts.take(max + 1).skip(min) {
            if self.attempt(body.start, start, Some(at))?.is_some() {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn attempt_alone(&mut self, body: Range<usize>, at: usize) -> Result<Option<usize>, OutOfSteps> {
        Ok(self.attempt(body.start, at, None)?.inspect(|&end| self.forget(body, at, end)))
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// The registers of each match.
    fn matches(regex: &Regex, text: &str, memo_from: usize) -> Result<Vec<Vec<usize>>, OutOfSteps> {
        let (arena, budget) = (Bump::new(), StepBudget::default());
        let (mut matcher, mut found) =
            (Matcher { memo_from, ..Matcher::new(regex, text, &arena, &budget) }, Vec::new());
        while matcher.find()?.is_some() {
            found.push(matcher.registers.to_vec());
        }
        Ok(found)
    }

    fn patterns() -> impl Strategy<Value = String> {
        let count =
            || select(&["", "", "", "*", "+", "?", "*?", "+?", "??", "*+", "++", "{0,2}", "{1,3}?", "{2,}"][..]);
        let single =
            (select(&["a", "b", "[ab]", ".", "é"][..]), count()).prop_map(|(one, count)| [one, count].concat());
        let leaf =
            prop_oneof![12 => single, 1 => select(&["^", "$", r"\b", r"\1", "(?<=ab?)"][..]).prop_map(String::from)];
        leaf.prop_recursive(4, 16, 3, move |inner| {
            let open = select(&["(", "(", "(?:", "(?:", "(?>", "(?=", "(?!"][..]);
            prop_oneof![
                2 => proptest::collection::vec(inner.clone(), 2..4).prop_map(|parts| parts.concat()),
                1 => (inner.clone(), inner.clone()).prop_map(|(first, second)| format!("{first}|{second}")),
                2 => (open, inner, count()).prop_map(|(open, body, count)| format!("{open}{body}){count}")),
            ]
        })
    }

    proptest! {
        #![proptest_config(Config { cases: 4_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_memo_changes_no_match(pattern in patterns(), text in "[aab é]{0,10}", later in 0..60_usize) {
            if let Ok(regex) = Regex::new(&pattern)
                && let Ok(plain) = matches(&regex, &text, usize::MAX)
            {
                prop_assert_eq!(&matches(&regex, &text, 0).unwrap(), &plain);
                prop_assert_eq!(&matches(&regex, &text, later).unwrap(), &plain);
            }
        }
    }
}
