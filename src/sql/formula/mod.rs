//! Formulas in SQL. Both sides of a branch are worked out, and a failure counts only on the side that a row takes.

mod casing;
mod dates;
mod encoding;
mod flavour;
mod functions;
mod matching;
mod operators;
mod text;

use super::steps::{Steps, chain};
use super::term::{Constant, Kind, Term};
use super::{Dialect, Exact, Inexact, inexact};
use crate::formula::tree::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::formula::{ConcatNull, Scope};
use crate::value::Decimal;

/// Translates the formulas of one stream.
pub struct Translator<'a> {
    pub steps: &'a Steps,
    pub scope: &'a Scope<'a>,
    /// The value of each slot of the scope.
    pub fields: &'a [Term],
}

impl Translator<'_> {
    pub fn term(&self, expr: &Expr) -> Exact<Term> {
        let mut operands = Vec::new();
        for operand in expr.children() {
            operands.push(self.term(operand)?);
        }
        self.combine(expr, &operands)
    }

    /// Kept out of [`Self::term`], whose frame is on the stack once for each level of the tree.
    #[inline(never)]
    fn combine(&self, expr: &Expr, operands: &[Term]) -> Exact<Term> {
        let steps = self.steps;
        Ok(match &expr.kind {
            ExprKind::Null => Term::default(),
            ExprKind::Boolean(flag) => Term::of(Kind::Boolean, flag.to_string().to_uppercase()),
            ExprKind::Number(number) => self.number(*number),
            ExprKind::Text(text) if steps.dialect == Dialect::Redshift && text.contains('\0') => {
                return inexact("text with a NUL character");
            }
            ExprKind::Text(text) => Term {
                constant: Some(Constant::Text(text.clone())),
                ..Term::of(Kind::Text, steps.dialect.literal(text))
            },
            ExprKind::Filename => placeholder("env['filename']", "'file'".into()),
            ExprKind::Field(field) => match self.scope.resolve(field, expr.span) {
                Ok(slot) => self.fields[slot].clone(),
                Err(error) => return inexact(error.to_string()),
            },
            ExprKind::Unary(UnaryOp::Not, _) => self.not(&operands[0])?,
            ExprKind::Unary(UnaryOp::Negate, _) => match operands[0].constant_number() {
                Some(number) => self.number(-number),
                None => self.arithmetic(BinaryOp::Subtract, &self.number(Decimal::ZERO), &operands[0])?,
            },
            ExprKind::Binary(op, _) => self.binary(*op, &operands[0], &operands[1])?,
            ExprKind::Call(function, _) => self.call(function, operands)?,
        })
    }

    fn number(&self, number: Decimal) -> Term {
        /// So small that all the constants of one formula add up within an `INT`.
        const SMALL: u64 = 100_000;
        let whole = number.whole();
        let term = match whole {
            _ if Decimal::from(whole) != number || whole.unsigned_abs() >= SMALL => {
                Term::of(Kind::Number, self.steps.number_literal(number))
            }
            0.. => Term::of(Kind::Integer, whole.to_string()),
            _ => Term::of(Kind::Integer, format!("({whole})")),
        };
        Term { constant: Some(Constant::Number(number)), ..term }
    }

    fn flag(&self, condition: String, fails: Option<String>) -> Term {
        Term { fails, ..Term::of(Kind::Boolean, self.steps.bind("holds", condition)) }
    }

    fn not(&self, operand: &Term) -> Exact<Term> {
        Ok(self.flag(format!("NOT {}", self.steps.is_true(operand)?), operand.fails.clone()))
    }

    fn is_filled(&self, term: &Term) -> String {
        let filled = |(kind, sql): &(Kind, String)| match kind {
            Kind::Text => format!("COALESCE(LENGTH({sql}), 0) > 0"),
            Kind::Integer | Kind::Number | Kind::Boolean | Kind::Date | Kind::Datetime => format!("{sql} IS NOT NULL"),
        };
        self.steps.any("is_filled", term.cases.iter().map(filled)).unwrap_or("FALSE".into())
    }

    /// Whether any of `terms` fails, when they are worked out in order until one of `stops` holds.
    fn fails_before(&self, terms: &[Term], stops: &[String]) -> Option<String> {
        let last = terms.iter().rposition(|term| term.fails.is_some())?;
        let mut cases = String::new();
        for (term, stop) in terms.iter().zip(stops).take(last) {
            cases.extend(term.fails.iter().map(|fails| format!(" WHEN {fails} THEN TRUE")));
            cases += &format!(" WHEN {stop} THEN FALSE");
        }
        let fails = terms[last].fails.clone()?;
        Some(if last == 0 { fails } else { self.steps.bind("fails", format!("CASE{cases} ELSE {fails} END")) })
    }

    /// `OR` if it stops at a condition that holds, and else `AND`.
    fn logical(&self, operands: &[Term], stops_at: bool) -> Exact<Term> {
        let conditions = operands.iter().map(|operand| self.steps.is_true(operand)).collect::<Exact<Vec<_>>>()?;
        let stops: Vec<String> =
            conditions.iter().map(|holds| format!("{}{holds}", if stops_at { "" } else { "NOT " })).collect();
        Ok(self.flag(chain(&conditions, if stops_at { " OR " } else { " AND " }), self.fails_before(operands, &stops)))
    }

    fn choose(&self, condition: &Term, then: &Term, otherwise: &Term) -> Exact<Term> {
        let holds = self.steps.is_true(condition)?;
        let branch = |a: Option<&str>, b: Option<&str>, neither| {
            format!("CASE WHEN {holds} THEN {} ELSE {} END", a.unwrap_or(neither), b.unwrap_or(neither))
        };
        let mut term = Term { inexact: then.inexact.clone().or(otherwise.inexact.clone()), ..Term::default() };
        for &(kind, _) in then.cases.iter().chain(otherwise.only(|kind| then.case(kind).is_none()).cases.iter()) {
            term.cases.push((kind, self.steps.bind("chosen", branch(then.case(kind), otherwise.case(kind), "NULL"))));
        }
        let in_branch = then.fails.as_ref().or(otherwise.fails.as_ref());
        let in_branch = in_branch.map(|_| branch(then.fails.as_deref(), otherwise.fails.as_deref(), "FALSE"));
        term.fails = self.steps.any("fails", condition.fails.clone().into_iter().chain(in_branch));
        Ok(term)
    }

    fn coalesce(&self, items: &[Term]) -> Term {
        let filled: Vec<String> = items.iter().map(|item| self.is_filled(item)).collect();
        let mut term =
            Term { fails: self.fails_before(items, &filled), inexact: first_inexact(items), ..Term::default() };
        for &(kind, _) in items.iter().flat_map(|item| &item.cases) {
            if term.case(kind).is_none() {
                let case =
                    |(item, filled): (&Term, _)| format!(" WHEN {filled} THEN {}", item.case(kind).unwrap_or("NULL"));
                let cases: String = items.iter().zip(&filled).map(case).collect();
                term.cases.push((kind, self.steps.bind("chosen", format!("CASE{cases} END"))));
            }
        }
        term
    }

    fn concat(&self, parts: &[Term]) -> Term {
        let for_null = match self.scope.concat_null {
            ConcatNull::Empty => Some("''"),
            ConcatNull::Null => None,
            ConcatNull::Word => Some("'null'"),
        };
        let part = |part: &Term| match (self.steps.text(part), for_null) {
            (Some(text), Some(for_null)) if part.constant.is_none() => Some(format!("COALESCE({text}, {for_null})")),
            (text, _) => text.or(for_null.map(String::from)),
        };
        let joined = parts.iter().map(part).collect::<Option<Vec<_>>>();
        Term {
            cases: joined.iter().map(|parts| (Kind::Text, self.steps.bind("joined", chain(parts, " || ")))).collect(),
            fails: self.any_fails(parts),
            inexact: first_inexact(parts),
            constant: None,
        }
    }

    fn any_fails(&self, terms: &[Term]) -> Option<String> {
        self.steps.any("fails", terms.iter().filter_map(|term| term.fails.clone()))
    }

    /// Completes the result of something that gives null for a null operand. If it `can_fail`, any other null is a
    /// failure.
    fn strict(&self, operands: &[Term], result: Term, can_fail: bool) -> Term {
        let own = can_fail.then(|| {
            let given = operands.iter().filter(|term| term.constant.is_none()).map(|term| self.steps.is_present(term));
            let missing = result.cases.iter().map(|(_, sql)| format!("{sql} IS NULL"));
            self.steps.bind("fails", given.chain(missing).collect::<Vec<_>>().join(" AND "))
        });
        Term { fails: self.steps.any("fails", self.any_fails(operands).into_iter().chain(own)), ..result }
    }
}

fn first_inexact(terms: &[Term]) -> Option<Inexact> {
    terms.iter().find_map(|term| term.inexact.clone())
}

/// Text that is null or empty just where the real result of `what` is.
fn placeholder(what: &str, sql: String) -> Term {
    Term { inexact: Some(Inexact(what.into())), ..Term::of(Kind::Text, sql) }
}
