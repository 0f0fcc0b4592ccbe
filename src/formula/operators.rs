//! What the operators do, and the conversions between values that they share with the functions.

use std::cmp::Ordering;

use super::call::Builder;
use super::failure::{Cause, Outcome};
use super::program::{Node, Run};
use super::tree::{BinaryOp, UnaryOp};
use crate::value::{Decimal, Instant, NumberError, Value};

/// Whether `value` holds as a condition.
pub(crate) fn is_true(value: Value) -> bool {
    match value {
        Value::Null => false,
        Value::Text(text) => !text.is_empty() && !text.eq_ignore_ascii_case("false"),
        Value::Number(number) => number != Decimal::ZERO,
        Value::Boolean(flag) => flag,
        Value::Date(_) | Value::Datetime(_) => true,
    }
}

/// `value` as a number, for the function or operator `origin`.
pub(super) fn number<'a>(origin: &'static str, value: Value<'a>) -> Outcome<'a, Decimal> {
    match value {
        Value::Number(number) => Ok(number),
        Value::Text(text) => text.parse(),
        _ => Err(NumberError::NoDigits),
    }
    .map_err(|why| Cause::Number(why).of(origin, value))
}

pub(super) fn unary<'a>(run: &Run<'a>, op: UnaryOp, operand: &'a Node) -> Outcome<'a> {
    Ok(match (op, run.eval(operand)?) {
        (UnaryOp::Not, value) => Value::Boolean(!is_true(value)),
        (UnaryOp::Negate, Value::Null) => Value::Null,
        (UnaryOp::Negate, value) => Value::Number(-number("-", value)?),
    })
}

pub(super) fn binary<'a>(run: &Run<'a>, op: BinaryOp, [left, right]: &'a [Node; 2]) -> Outcome<'a> {
    let left = run.eval(left)?;
    match op {
        BinaryOp::Or if is_true(left) => Ok(Value::Boolean(true)),
        BinaryOp::And if !is_true(left) => Ok(Value::Boolean(false)),
        _ => apply(run, op, left, run.eval(right)?),
    }
}

fn apply<'a>(run: &Run<'a>, op: BinaryOp, left: Value<'a>, right: Value<'a>) -> Outcome<'a> {
    let unordered = || run.program.null_is_ordered && (left.is_null() || right.is_null());
    let ordered = |holds: fn(Ordering) -> bool| Ok(Value::Boolean(compare(left, right).map_or_else(unordered, holds)));
    let equal = || compare(left, right).map_or(left.is_null() && right.is_null(), Ordering::is_eq);
    match op {
        BinaryOp::Or | BinaryOp::And => Ok(Value::Boolean(is_true(right))),
        BinaryOp::Equal => Ok(Value::Boolean(equal())),
        BinaryOp::NotEqual => Ok(Value::Boolean(!equal())),
        BinaryOp::Less => ordered(Ordering::is_lt),
        BinaryOp::LessOrEqual => ordered(Ordering::is_le),
        BinaryOp::Greater => ordered(Ordering::is_gt),
        BinaryOp::GreaterOrEqual => ordered(Ordering::is_ge),
        BinaryOp::Add if matches!(left, Value::Text(_)) || matches!(right, Value::Text(_)) => {
            let mut joined = Builder::new(run, "+");
            joined.join(&left)?;
            joined.join(&right)?;
            Ok(joined.finish())
        }
        BinaryOp::Add => arithmetic(op, left, right, Decimal::checked_add),
        BinaryOp::Subtract => arithmetic(op, left, right, Decimal::checked_sub),
        BinaryOp::Multiply => arithmetic(op, left, right, Decimal::checked_mul),
        BinaryOp::Divide => arithmetic(op, left, right, Decimal::checked_div),
        BinaryOp::Remainder => arithmetic(op, left, right, Decimal::checked_rem),
    }
}

fn arithmetic<'a>(
    op: BinaryOp,
    left: Value<'a>,
    right: Value<'a>,
    work: fn(Decimal, Decimal) -> Option<Decimal>,
) -> Outcome<'a> {
    if left.is_null() || right.is_null() {
        return Ok(Value::Null);
    }
    let (a, b) = (number(op.symbol(), left)?, number(op.symbol(), right)?);
    // Nothing overflows with a zero on the right.
    let cause = if b == Decimal::ZERO { Cause::DivisionByZero } else { Cause::NumberOverflow };
    work(a, b).map(Value::Number).ok_or(cause.of(op.symbol(), left))
}

/// The order of two values. Text beside another type is read as that type; a null or a mismatch has no order.
fn compare(left: Value, right: Value) -> Option<Ordering> {
    use Value::{Boolean, Date, Datetime, Number, Text};
    Some(match (left, right) {
        (Text(a), Text(b)) => a.cmp(b),
        (Text(_), _) => compare(right, left)?.reverse(),
        (Number(a), Number(b)) => a.cmp(&b),
        (Number(a), Text(b)) => a.cmp(&b.parse().ok()?),
        (Boolean(a), Boolean(b)) => a.cmp(&b),
        (Boolean(a), Text(b)) if b.eq_ignore_ascii_case("true") => a.cmp(&true),
        (Boolean(a), Text(b)) if b.eq_ignore_ascii_case("false") => a.cmp(&false),
        (Date(a) | Datetime(a), Date(b) | Datetime(b)) => a.cmp(&b),
        (Date(a) | Datetime(a), Text(b)) => a.cmp(&Instant::from_iso(b).ok()?),
        _ => return None,
    })
}
