//! Comparisons, arithmetic and the `+` that may join text.

use super::Translator;
use crate::formula::ConcatNull;
use crate::formula::tree::BinaryOp;
use crate::sql::term::{Kind, Term};
use crate::sql::{Dialect, Exact, Inexact, inexact};
use crate::value::Decimal;

impl Translator<'_> {
    pub(super) fn binary(&self, op: BinaryOp, left: &Term, right: &Term) -> Exact<Term> {
        use BinaryOp::*;
        let condition = match op {
            Add => return self.plus(left, right),
            Subtract | Multiply | Divide | Remainder => return self.arithmetic(op, left, right),
            Equal => self.equal(left, right)?,
            NotEqual => format!("NOT {}", self.equal(left, right)?),
            And | Or => return self.logical(&[left.clone(), right.clone()], op == Or),
            Less | LessOrEqual | Greater | GreaterOrEqual => {
                self.compare(op.symbol(), left, right)?.unwrap_or("FALSE".into())
            }
        };
        Ok(self.flag(condition, self.any_fails(&[left.clone(), right.clone()])))
    }

    fn equal(&self, left: &Term, right: &Term) -> Exact<String> {
        let both_null = (left.constant.is_none() && right.constant.is_none())
            .then(|| format!("NOT ({} OR {})", self.steps.is_present(left), self.steps.is_present(right)));
        let conditions = self.compare("=", left, right)?.into_iter().chain(both_null);
        Ok(self.steps.any("holds", conditions).unwrap_or("FALSE".into()))
    }

    /// Whether two values have an order and it is this one, unless they never have one.
    fn compare(&self, operator: &str, left: &Term, right: &Term) -> Exact<Option<String>> {
        let steps = self.steps;
        let mut comparisons = Vec::new();
        for (a, x) in &left.cases {
            for (b, y) in &right.cases {
                let sides = [left.exact()?.only(|kind| kind == *a), right.exact()?.only(|kind| kind == *b)];
                // Text beside another type is read as that type.
                let are = |test: fn(Kind) -> bool| [*a, *b].into_iter().all(|kind| kind == Kind::Text || test(kind));
                let [x, y] = match (a, b) {
                    (Kind::Text, Kind::Text) if steps.dialect == Dialect::Redshift && operator != "=" => {
                        return inexact(format!("“{operator}” between texts"));
                    }
                    (Kind::Text, Kind::Text) => [x, y].map(|text| steps.dialect.comparable(text)),
                    (Kind::Integer, Kind::Integer) => [x.clone(), y.clone()],
                    _ if are(Kind::is_numeric) => sides.map(|side| steps.number(&side)),
                    _ if are(Kind::is_temporal) => sides.map(|side| steps.instant(&side)),
                    _ if are(|kind| kind == Kind::Boolean) => [(a, x), (b, y)].map(|(kind, sql)| {
                        if *kind == Kind::Text { steps.read_boolean(sql).value } else { sql.clone() }
                    }),
                    _ => continue,
                };
                comparisons.push(format!("COALESCE({x} {operator} {y}, FALSE)"));
            }
        }
        Ok(steps.any("holds", comparisons))
    }

    /// It joins where either side is text, which a null is not, and adds elsewhere.
    fn plus(&self, left: &Term, right: &Term) -> Exact<Term> {
        let operands = [left.clone(), right.clone()];
        let texts: Vec<&str> = operands.iter().filter_map(|term| term.case(Kind::Text)).collect();
        let is_sure = |term: &Term| term.constant.is_some() && term.case(Kind::Text).is_some();
        if operands.iter().any(is_sure) {
            return Ok(self.concat(&operands));
        }
        let [left, right] = [left, right].map(|term| term.only(|kind| kind != Kind::Text));
        let sum = self.arithmetic(BinaryOp::Add, &left, &right)?;
        let Some(joins) = self.steps.any("joins", texts.iter().map(|text| format!("{text} IS NOT NULL"))) else {
            return Ok(sum);
        };
        let mut term = Term { fails: sum.fails, ..self.concat(&operands) };
        if self.scope.concat_null != ConcatNull::Null {
            for (_, text) in &mut term.cases {
                *text = self.steps.bind("joined", format!("CASE WHEN {joins} THEN {text} END"));
            }
        }
        term.cases.extend(sum.cases);
        Ok(term)
    }

    pub(super) fn arithmetic(&self, op: BinaryOp, left: &Term, right: &Term) -> Exact<Term> {
        let (steps, operands) = (self.steps, [left.clone(), right.clone()]);
        if operands.iter().any(|term| term.cases.is_empty()) {
            return Ok(self.strict(&operands, Term::default(), false));
        }
        if let (BinaryOp::Add | BinaryOp::Subtract, [(Kind::Integer, a)], [(Kind::Integer, b)]) =
            (op, &left.exact()?.cases[..], &right.exact()?.cases[..])
        {
            let result = Term::of(Kind::Integer, steps.bind("integer", format!("{a} {} {b}", op.symbol())));
            return Ok(self.strict(&operands, result, false));
        }
        let (a, b) = (steps.number(left), steps.number(right));
        let number = |sql| Term::of(Kind::Number, sql);
        let result = match (op, right.constant_number().and_then(exact_reciprocal)) {
            (BinaryOp::Add, _) => number(steps.add(&a, &b)),
            (BinaryOp::Subtract, _) => number(steps.add(&a, &steps.bind("negated", format!("{b} * -1")))),
            (BinaryOp::Multiply, _) => number(steps.multiply(&a, &b)),
            (BinaryOp::Divide, Some(reciprocal)) => number(steps.multiply(&a, &steps.number_literal(reciprocal))),
            (BinaryOp::Divide, None) => Term {
                inexact: Some(Inexact(
                    "the result of “/”, unless it divides by a constant such as 2, 100 or 0.25".into(),
                )),
                ..number(steps.division_works(&a, &b))
            },
            _ => number(steps.remainder(&a, &b)),
        };
        Ok(self.strict(&operands, result, true))
    }
}

/// `1 / divisor`, if 18 places hold all of it.
fn exact_reciprocal(divisor: Decimal) -> Option<Decimal> {
    let one = Decimal::from(1);
    one.scaled().pow(2).checked_rem(divisor.scaled()).filter(|&left| left == 0).and_then(|_| one.checked_div(divisor))
}
