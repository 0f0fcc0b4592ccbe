//! Conditions and nulls.

use super::{Basis, Body, Call, DOCUMENTED, Evidence, Function, FunctionId, Outcome, REPORTED};
use crate::formula::operators::is_true;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        id: FunctionId::If,
        name: "IF",
        parameters: &["condition", "then", "otherwise"],
        basis: DOCUMENTED,
        help: "One of two values. The other is not worked out, so it cannot fail.",
        examples: &[("IF(2 > 1, 'more', 'less')", "'more'"), ("IF('', 'filled',)", "null")],
        body: Body::Lazy(|call| call.run.eval(&call.nodes[if holds(call, 0)? { 1 } else { 2 }])),
    },
    Function {
        id: FunctionId::And,
        name: "AND",
        parameters: &["condition", "..."],
        basis: DOCUMENTED,
        help: "Whether every condition holds. It stops at the first that does not.",
        examples: &[("AND(1 < 2, 'a' == 'a')", "true"), ("AND(true, null)", "false")],
        body: Body::Lazy(|call| Ok(Value::Boolean(!any_is(call, false)?))),
    },
    Function {
        id: FunctionId::Or,
        name: "OR",
        parameters: &["condition", "..."],
        basis: DOCUMENTED,
        help: "Whether any condition holds. It stops at the first that does.",
        examples: &[("OR(1 > 2, 'yes')", "true"), ("OR(0, '', 'false')", "false")],
        body: Body::Lazy(|call| Ok(Value::Boolean(any_is(call, true)?))),
    },
    Function {
        id: FunctionId::Not,
        name: "NOT",
        parameters: &["condition"],
        basis: DOCUMENTED,
        help: "Whether the condition does not hold.",
        examples: &[("NOT(1 > 2)", "true"), ("NOT(null)", "true")],
        body: Body::Lazy(|call| Ok(Value::Boolean(!holds(call, 0)?))),
    },
    Function {
        id: FunctionId::IsEmpty,
        name: "ISEMPTY",
        parameters: &["value"],
        basis: REPORTED,
        help: "Whether the value is null or has no characters. A space is a character.",
        examples: &[("ISEMPTY(null)", "true"), ("ISEMPTY(' ')", "false")],
        body: Body::Lazy(|call| Ok(Value::Boolean(is_empty(call.run.eval(&call.nodes[0])?)))),
    },
    Function {
        id: FunctionId::Coalesce,
        name: "COALESCE",
        parameters: &["[value, ...]"],
        basis: Basis(Evidence::Reported, "Others report it; that it skips empty text is assumed."),
        help: "The first value in the list that is not empty, or null.",
        examples: &[("COALESCE([null, '', 'unknown'])", "'unknown'"), ("COALESCE([0, 1])", "0")],
        body: Body::Lazy(|call| {
            let mut values = call.nodes.iter().map(|node| call.run.eval(node));
            values.find(|value| !value.is_ok_and(is_empty)).unwrap_or(Ok(Value::Null))
        }),
    },
];

fn holds<'a>(call: &Call<'_, 'a>, index: usize) -> Outcome<'a, bool> {
    call.run.eval(&call.nodes[index]).map(is_true)
}

fn any_is<'a>(call: &Call<'_, 'a>, wanted: bool) -> Outcome<'a, bool> {
    for index in 0..call.nodes.len() {
        if holds(call, index)? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_empty(value: Value) -> bool {
    matches!(value, Value::Null | Value::Text(""))
}
