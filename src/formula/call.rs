//! What a function's body works with: its arguments, and a way to build text within the limits.

use std::borrow::Cow;
use std::fmt;

use super::failure::{Cause, Failure, Outcome};
use super::functions::Unit;
use super::program::{Node, Run};
use super::regex::{Regex, Replacement};
use super::{ConcatNull, Function, FunctionId, limits, operators};
use crate::value::{DatePattern, Decimal, Value};

/// What a call works out once, from its constant arguments.
#[derive(Clone, Debug)]
pub(super) enum Prepared {
    Nothing,
    Regex(Regex),
    Pattern(DatePattern),
    /// Which of the formula's calls of `UUID` this is.
    Site(u64),
}

impl Prepared {
    /// Checks a constant argument, and compiles it, as its parameter's name calls for.
    pub fn with(self, function: &Function, parameter: &str, text: &str) -> Result<Self, Cause> {
        match (parameter, &self) {
            ("regex", _) => return Regex::new(text).map(Self::Regex).map_err(Cause::Regex),
            ("pattern", _) => return compile_pattern(function, text).map(Self::Pattern),
            ("unit", _) => _ = Unit::named(text).ok_or(Cause::Unit)?,
            ("replacement", Self::Regex(regex)) => {
                Replacement::new(regex, text).try_for_each(|piece| piece.map(drop)).map_err(Cause::Value)?;
            }
            _ => {}
        }
        Ok(self)
    }
}

/// A pattern that reads dates must pass a stricter test than one that writes them.
fn compile_pattern(function: &Function, text: &str) -> Result<DatePattern, Cause> {
    match function.id {
        FunctionId::ParseDate => DatePattern::for_reading(text).map_err(|unusable| Cause::Pattern(unusable.why)),
        _ => DatePattern::new(text).map_err(Cause::Pattern),
    }
}

/// One call of a function for one row.
pub(super) struct Call<'r, 'a> {
    pub run: &'r Run<'a>,
    /// The arguments, for a function that evaluates them itself.
    pub nodes: &'a [Node],
    /// The arguments of any other function, none of them null.
    pub values: &'r [Value<'a>],
    pub prepared: &'a Prepared,
    function: &'r Function,
}

impl<'r, 'a> Call<'r, 'a> {
    pub fn evaluate(run: &Run<'a>, function: &Function, nodes: &'a [Node], prepared: &'a Prepared) -> Outcome<'a> {
        if function.sees_nulls() {
            return function.run(&Call { run, nodes, values: &[], prepared, function });
        }
        let values = &mut [Value::Null; 3][..nodes.len()];
        for (value, node) in values.iter_mut().zip(nodes) {
            *value = run.eval(node)?;
        }
        if values.iter().any(Value::is_null) {
            return Ok(Value::Null);
        }
        function.run(&Call { run, nodes, values, prepared, function })
    }

    /// This call's failure on an argument.
    pub fn fail(&self, index: usize, cause: Cause) -> Failure<'a> {
        cause.of(self.function.name(), self.values[index])
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.values[index].to_text(self.run.row.arena)
    }

    pub fn number(&self, index: usize) -> Outcome<'a, Decimal> {
        operators::number(self.function.name(), self.values[index])
    }

    /// An argument without its fraction.
    pub fn whole(&self, index: usize) -> Outcome<'a, i64> {
        self.number(index).map(Decimal::whole)
    }

    /// An argument as a count of characters, which is never below zero.
    pub fn count(&self, index: usize) -> Outcome<'a, usize> {
        self.whole(index).map(|count| usize::try_from(count.max(0)).unwrap_or(usize::MAX))
    }

    /// An argument as a regex. One that comes from a cell is compiled for each row, and charged for.
    pub fn regex(&self, index: usize) -> Outcome<'a, Cow<'a, Regex>> {
        if let Prepared::Regex(regex) = self.prepared {
            return Ok(Cow::Borrowed(regex));
        }
        let regex = Regex::new(self.text(index)).map_err(|why| self.fail(index, Cause::Regex(why)))?;
        self.run.spent.regex_steps.spend(regex.size());
        Ok(Cow::Owned(regex))
    }

    pub fn pattern(&self, index: usize) -> Outcome<'a, Cow<'a, DatePattern>> {
        if let Prepared::Pattern(pattern) = self.prepared {
            return Ok(Cow::Borrowed(pattern));
        }
        compile_pattern(self.function, self.text(index)).map(Cow::Owned).map_err(|cause| self.fail(index, cause))
    }

    pub fn builder(&self) -> Builder<'r, 'a> {
        Builder::new(self.run, self.function.name())
    }

    /// The text that `write` writes.
    pub fn build(&self, write: impl FnOnce(&mut Builder<'r, 'a>) -> fmt::Result) -> Outcome<'a> {
        let mut builder = self.builder();
        write(&mut builder).map_err(|_| builder.too_long())?;
        Ok(builder.finish())
    }
}

/// Text that grows in the row's arena. Writing to it fails only past a limit.
pub(super) struct Builder<'r, 'a> {
    run: &'r Run<'a>,
    origin: &'static str,
    text: bumpalo::collections::String<'a>,
    is_null: bool,
}

impl<'r, 'a> Builder<'r, 'a> {
    #[inline]
    pub fn new(run: &'r Run<'a>, origin: &'static str) -> Self {
        /// Room for most keys and any hash, so that they never move.
        const ROOM: usize = 64;
        Self { run, origin, text: bumpalo::collections::String::with_capacity_in(ROOM, run.row.arena), is_null: false }
    }

    #[inline(always)]
    fn charge(&self, bytes: usize) -> fmt::Result {
        let spent = &self.run.spent.text;
        spent.set(spent.get().saturating_add(bytes));
        if self.text.len() + bytes > limits::TEXT || spent.get() > limits::TEXT_PER_ROW {
            Err(fmt::Error)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_long(&self) -> Failure<'a> {
        let is_row = self.run.spent.text.get() > limits::TEXT_PER_ROW;
        if is_row { Cause::RowTextLimit } else { Cause::TextLimit }.of(self.origin, Value::Null)
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) -> Outcome<'a, ()> {
        fmt::Write::write_str(self, text).map_err(|_| self.too_long())
    }

    /// Adds one part of a `CONCAT` or of a joining `+`.
    #[inline(always)]
    pub fn join(&mut self, part: &Value) -> Outcome<'a, ()> {
        match part {
            Value::Text(text) => self.push(text),
            Value::Null => self.join_null(),
            _ => part.write(self).map_err(|_| self.too_long()),
        }
    }

    /// Evaluates `parts` and joins them.
    pub fn join_all(mut self, parts: &'a [Node]) -> Outcome<'a> {
        for part in parts {
            match part {
                Node::Text(text) => self.push(text),
                Node::Input(index) => self.join(&self.run.row.inputs[*index]),
                _ => self.join(&self.run.eval(part)?),
            }?;
        }
        Ok(self.finish())
    }

    fn join_null(&mut self) -> Outcome<'a, ()> {
        self.run.joined_null.set(true);
        match self.run.program.concat_null {
            ConcatNull::Empty => {}
            ConcatNull::Null => self.is_null = true,
            ConcatNull::Word => self.push("null")?,
        }
        Ok(())
    }

    pub fn as_mut_str(&mut self) -> &mut str {
        &mut self.text
    }

    #[inline]
    pub fn finish(self) -> Value<'a> {
        if self.is_null { Value::Null } else { Value::Text(self.text.into_bump_str()) }
    }
}

impl fmt::Write for Builder<'_, '_> {
    #[inline(always)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.charge(text.len())?;
        append(&mut self.text, text)
    }

    #[inline]
    fn write_char(&mut self, c: char) -> fmt::Result {
        self.charge(c.len_utf8())?;
        self.text.push(c);
        Ok(())
    }
}

/// Adds one part of a join to `out`.
#[inline(always)]
pub(crate) fn append(out: &mut impl fmt::Write, text: &str) -> fmt::Result {
    match *text.as_bytes() {
        // Most separators are one byte, and in WebAssembly a copy of any length is a call into the host.
        [byte] => out.write_char(char::from(byte & 0x7f)),
        _ => out.write_str(text),
    }
}
