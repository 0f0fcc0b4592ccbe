//! A tree to a program: all the work that need not be done again for each row.

use bumpalo::Bump;
use hashbrown::HashMap;

use super::call::Prepared;
use super::failure::{Cause, Failure};
use super::program::{Node, Run, Spent};
use super::tree::{BinaryOp, Expr, ExprKind, FieldForm, FieldRef};
use super::{Diagnostic, Function, Program, RowInputs, Scope, Span, quote};
use crate::value::{DatePattern, Value};

pub(super) fn bind(root: &Expr, scope: &Scope) -> Result<Program, Diagnostic> {
    let program = Program::empty(scope);
    let mut binder = Binder { scope, program, slots: HashMap::new(), sites: 0, spent: Spent::default() };
    let root = binder.node(root).map_err(|error| *error)?;
    Ok(Program { root, ..binder.program })
}

type Bound = Result<Node, Box<Diagnostic>>;

struct Binder<'a> {
    scope: &'a Scope<'a>,
    program: Program,
    /// The names resolved so far, since resolving one may look at every field.
    slots: HashMap<&'a FieldRef, usize>,
    /// The calls of `UUID` so far.
    sites: u64,
    /// All the folding of one formula has the allowance of one row.
    spent: Spent,
}

impl<'a> Binder<'a> {
    fn node(&mut self, expr: &'a Expr) -> Bound {
        let mut children = Vec::with_capacity(expr.children().len());
        for child in expr.children() {
            children.push(self.node(child)?);
        }
        self.assemble(expr, children)
    }

    /// Kept out of [`Self::node`], whose frame is on the stack once for each level of the tree.
    #[inline(never)]
    fn assemble(&mut self, expr: &'a Expr, mut children: Vec<Node>) -> Bound {
        let mut foldable = children.iter().all(|child| child.constant().is_some());
        let node = match &expr.kind {
            ExprKind::Null => return Ok(Node::of(Value::Null)),
            ExprKind::Boolean(flag) => return Ok(Node::of(Value::Boolean(*flag))),
            ExprKind::Number(number) => return Ok(Node::of(Value::Number(*number))),
            ExprKind::Text(text) => return Ok(Node::of(Value::Text(text))),
            ExprKind::Filename => return Ok(Node::Filename),
            ExprKind::Field(field) => return self.input(field, expr.span),
            ExprKind::Unary(op, _) => Node::Unary(*op, Box::new(children.remove(0))),
            ExprKind::Binary(op, operands) => {
                self.advise_on_comparison(*op, operands, expr.span);
                Node::binary(*op, children.remove(0), children.remove(0))
            }
            ExprKind::Call(function, arguments) => {
                self.program.unstable |= function.is_unstable();
                foldable &= !function.varies_by_row();
                let prepared = self.prepare(function, arguments, &children)?;
                Node::Call(function, children, Box::new(prepared))
            }
        };
        if foldable { self.fold(node, expr.span) } else { Ok(node) }
    }

    fn input(&mut self, field: &'a FieldRef, span: Span) -> Bound {
        let slot = match self.slots.get(field) {
            Some(&slot) => slot,
            None => self.scope.resolve(field, span)?,
        };
        self.slots.insert(field, slot);
        if field.form == FieldForm::Bare {
            let reference = self.scope.slots[slot].reference();
            let message = format!("Rowcall reads this bare name, but Data 360's editor wants {reference}.");
            self.program.advice.push(Diagnostic::new(span, message).change_to(&reference));
        }
        let reads = &mut self.program.reads;
        Ok(Node::Input(reads.iter().position(|&read| read == slot).unwrap_or_else(|| {
            reads.push(slot);
            reads.len() - 1
        })))
    }

    fn advise_on_comparison(&mut self, op: BinaryOp, [left, right]: &[Expr; 2], span: Span) {
        if let (BinaryOp::Equal | BinaryOp::NotEqual, ExprKind::Field(_), ExprKind::Text(text)) =
            (op, &left.kind, &right.kind)
            && text.is_empty()
        {
            let message = "Rowcall assumes that an empty cell is null, which is not equal to ''. ISEMPTY covers both.";
            self.program.advice.push(Diagnostic::new(span, message));
        }
    }

    fn prepare(&mut self, function: &Function, written: &[Expr], bound: &[Node]) -> Result<Prepared, Diagnostic> {
        if function.varies_by_row() {
            self.sites += 1;
            return Ok(Prepared::Site(self.sites));
        }
        let mut prepared = Prepared::Nothing;
        for ((parameter, written), bound) in function.parameters().iter().zip(written).zip(bound) {
            let Some(value) = bound.constant().filter(|value| !value.is_null()) else { continue };
            let text = value.to_string();
            prepared = prepared.with(function, parameter, &text).map_err(|cause| {
                let meant = matches!(cause, Cause::Pattern(_)).then(|| DatePattern::suggestion(&text)).flatten();
                let error =
                    Diagnostic::new(written.span, Failure { origin: function.name(), value, cause }.to_string());
                error.suggest(meant.map(|meant| quote(&meant)))
            })?;
        }
        Ok(prepared)
    }

    /// The value of `node`, all of whose operands are constant.
    fn fold(&mut self, node: Node, span: Span) -> Bound {
        let arena = Bump::new();
        let row = RowInputs { inputs: &[], filename: "", number: 0, arena: &arena };
        let run = Run::new(&self.program, &row, self.spent.clone());
        let result = run.eval(&node);
        self.spent = run.spent.clone();
        match result {
            // Each row has to report that it joined a null.
            Ok(_) if run.joined_null.get() => Ok(node),
            Ok(value) => Ok(Node::of(value)),
            Err(failure) if failure.is_limit() => Err(Diagnostic::new(span, failure.to_string()).into()),
            // It may lie in a branch that no row takes.
            Err(failure) => {
                let advice = Diagnostic::new(span, format!("This fails for every row that reaches it. {failure}"));
                self.program.advice.push(advice);
                Ok(node)
            }
        }
    }
}
