//! A bound formula, and its evaluation for one row.

use std::cell::Cell;

use bumpalo::Bump;

use super::call::{Builder, Call, Prepared};
use super::failure::{Failure, Outcome};
use super::regex::StepBudget;
use super::tree::{BinaryOp, UnaryOp};
use super::{ConcatNull, Diagnostic, Function, Scope, operators};
use crate::value::{Instant, Value};

/// What a formula sees of one row.
#[derive(Clone, Copy, Debug)]
pub struct RowInputs<'a> {
    /// The converted values of the fields in [`Program::reads`], in that order.
    pub inputs: &'a [Value<'a>],
    /// What `env['filename']` gives.
    pub filename: &'a str,
    /// Tells the row from the others. `UUID()` is derived from it, so a row that is read again keeps its value.
    pub number: u64,
    /// Holds the text that the formula builds. Reset it between rows.
    pub arena: &'a Bump,
}

/// A formula's result for one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluated<'a> {
    /// The result, not yet converted to the field's type.
    pub value: Value<'a>,
    /// Whether `CONCAT` or a joining `+` met a null.
    pub joined_null: bool,
}

/// A formula that is ready to run.
#[derive(Clone, Debug)]
pub struct Program {
    pub(super) root: Node,
    pub(super) reads: Vec<usize>,
    pub(super) unstable: bool,
    pub(super) advice: Vec<Diagnostic>,
    pub(super) now: Instant,
    pub(super) concat_null: ConcatNull,
    /// What `<`, `<=`, `>` and `>=` give for a null.
    pub(super) null_is_ordered: bool,
}

impl Program {
    pub(super) fn empty(&Scope { now, concat_null, .. }: &Scope) -> Self {
        Self {
            root: Node::of(Value::Null),
            reads: Vec::new(),
            unstable: false,
            advice: Vec::new(),
            now,
            concat_null,
            null_is_ordered: false,
        }
    }

    /// The same program, but `<`, `<=`, `>` and `>=` give true for a null, and not false.
    pub fn with_null_ordered(&self) -> Self {
        Self { null_is_ordered: true, ..self.clone() }
    }

    /// The slots that it reads, each once, in the order that they are first named.
    pub fn reads(&self) -> &[usize] {
        &self.reads
    }

    /// Whether it calls `NOW`, `TODAY` or `UUID`, so that another load may give the same row another result.
    pub fn is_unstable(&self) -> bool {
        self.unstable
    }

    /// Warnings about a formula that runs.
    pub fn advice(&self) -> &[Diagnostic] {
        &self.advice
    }

    /// Runs the formula. Panics if `row.inputs` is shorter than [`Self::reads`].
    pub fn eval<'a>(&'a self, row: &RowInputs<'a>) -> Result<Evaluated<'a>, Failure<'a>> {
        let run = Run::new(self, row, Spent::default());
        let value = run.eval(&self.root)?;
        Ok(Evaluated { value, joined_null: run.joined_null.get() })
    }
}

/// One step of a program.
#[derive(Clone, Debug)]
pub(super) enum Node {
    Text(String),
    /// A constant that is not text.
    Scalar(Value<'static>),
    Input(usize),
    Filename,
    Unary(UnaryOp, Box<Node>),
    Binary(BinaryOp, Box<[Node; 2]>),
    /// A chain of `+` that is sure to join text, which is then built once and not once for each operator.
    Join(Vec<Node>),
    Call(&'static Function, Vec<Node>, Box<Prepared>),
}

impl Node {
    pub fn of(value: Value) -> Self {
        Self::Scalar(match value {
            Value::Text(text) => return Self::Text(text.to_owned()),
            Value::Null => Value::Null,
            Value::Number(number) => Value::Number(number),
            Value::Boolean(flag) => Value::Boolean(flag),
            Value::Date(day) => Value::Date(day),
            Value::Datetime(instant) => Value::Datetime(instant),
        })
    }

    pub fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        match (op, left, right) {
            (BinaryOp::Add, Self::Join(mut parts), right) => {
                parts.push(right);
                Self::Join(parts)
            }
            (BinaryOp::Add, left @ Self::Text(_), right) | (BinaryOp::Add, left, right @ Self::Text(_)) => {
                Self::Join(vec![left, right])
            }
            (op, left, right) => Self::Binary(op, Box::new([left, right])),
        }
    }

    pub fn constant(&self) -> Option<Value<'_>> {
        match self {
            Self::Text(text) => Some(Value::Text(text)),
            Self::Scalar(value) => Some(*value),
            _ => None,
        }
    }
}

/// How much of a row's [limits](super::limits) is used.
#[derive(Clone, Default)]
pub(super) struct Spent {
    pub text: Cell<usize>,
    pub regex_steps: StepBudget,
}

/// One evaluation of a program.
pub(super) struct Run<'a> {
    pub program: &'a Program,
    pub row: RowInputs<'a>,
    pub joined_null: Cell<bool>,
    pub spent: Spent,
}

impl<'a> Run<'a> {
    pub fn new(program: &'a Program, row: &RowInputs<'a>, spent: Spent) -> Self {
        Self { program, row: *row, joined_null: Cell::new(false), spent }
    }

    /// Most nodes are leaves, which this reads without a call.
    #[inline]
    pub fn eval(&self, node: &'a Node) -> Outcome<'a> {
        match node {
            Node::Text(text) => Ok(Value::Text(text)),
            Node::Scalar(value) => Ok(*value),
            Node::Input(index) => Ok(self.row.inputs[*index]),
            Node::Filename => Ok(Value::Text(self.row.filename)),
            Node::Unary(op, operand) => operators::unary(self, *op, operand),
            Node::Binary(op, operands) => operators::binary(self, *op, operands),
            Node::Join(parts) => Builder::new(self, "+").join_all(parts),
            Node::Call(function, arguments, prepared) => Call::evaluate(self, function, arguments, prepared),
        }
    }
}
