//! Numbers.

use super::{Body, DOCUMENTED, Function, FunctionId, NAME_REPORTED};
use crate::formula::failure::Cause;
use crate::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        id: FunctionId::Number,
        name: "NUMBER",
        parameters: &["text"],
        basis: NAME_REPORTED,
        help: "The number that the text stands for. It fails on text that a Number field would not take.",
        examples: &[("NUMBER('040') + NUMBER('2.50')", "42.5"), ("NUMBER('1e3')", "1000")],
        body: Body::Strict(|call| call.number(0).map(Value::Number)),
    },
    Function {
        id: FunctionId::Abs,
        name: "ABS",
        parameters: &["number"],
        basis: DOCUMENTED,
        help: "The number without its sign.",
        examples: &[("ABS(-19.99)", "19.99")],
        body: Body::Strict(|call| Ok(Value::Number(call.number(0)?.abs()))),
    },
    Function {
        id: FunctionId::Round,
        name: "ROUND",
        parameters: &["number", "places?"],
        basis: NAME_REPORTED,
        help: "The number rounded to so many places, or to none. A half rounds away from zero.",
        examples: &[("ROUND(1.005, 2)", "1.01"), ("ROUND(-0.5)", "-1"), ("ROUND(1250, -2)", "1300")],
        body: Body::Strict(|call| {
            let (number, places) = (call.number(0)?, if call.values.len() > 1 { call.whole(1)? } else { 0 });
            number.round(places).map(Value::Number).ok_or(call.fail(0, Cause::NumberOverflow))
        }),
    },
];
