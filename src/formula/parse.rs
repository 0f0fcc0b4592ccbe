//! Lexemes to a tree, by precedence climbing.

use super::failure::Quoted;
use super::lex::{Lexeme, lex};
use super::parse_errors::{self, PREFIXES};
use super::tree::{BinaryOp, Expr, ExprKind, FieldForm, FieldRef, UnaryOp};
use super::{Diagnostic, Function, Span, limits};

type Parsed<T = Expr> = Result<T, Box<Diagnostic>>;

/// Binds more tightly than any operator with two operands.
const UNARY: u8 = u8::MAX;

pub(super) fn parse(source: &str) -> Result<Expr, Diagnostic> {
    if source.chars().nth(limits::LENGTH).is_some() {
        let from = source.chars().take(limits::LENGTH).map(char::len_utf16).sum();
        let message = format!("Rowcall cannot preview a formula of more than {} characters.", limits::LENGTH);
        return Err(Diagnostic::new(Span { from, to: from + 1 }, message));
    }
    Parser { source, lexemes: lex(source), at: 0, depth: 0 }.formula().map_err(|error| *error)
}

struct Parser<'a> {
    source: &'a str,
    lexemes: Vec<(Lexeme, Span)>,
    at: usize,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self) -> &Lexeme {
        &self.lexemes[self.at].0
    }

    fn span(&self) -> Span {
        self.lexemes[self.at].1
    }

    /// From `start` to the last lexeme taken.
    fn since(&self, start: Span) -> Span {
        start.through(self.lexemes[self.at - 1].1)
    }

    fn sees(&self, wanted: &str) -> bool {
        match self.peek() {
            Lexeme::Symbol(symbol) => *symbol == wanted,
            Lexeme::Word(word) => word == wanted,
            _ => false,
        }
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let seen = self.sees(wanted);
        self.at += usize::from(seen);
        seen
    }

    fn unexpected(&self, expected: &str) -> Box<Diagnostic> {
        parse_errors::unexpected(self.peek(), self.span(), expected).into()
    }

    fn expect(&mut self, symbol: &str, expected: &str) -> Parsed<()> {
        if self.eat(symbol) {
            return Ok(());
        }
        let mut error = self.unexpected(expected);
        if *self.peek() == Lexeme::End && matches!(symbol, ")" | "]" | "}") {
            *error = error.with_fix(format!("Add {symbol}"), symbol);
        }
        Err(error)
    }

    fn node(&self, kind: ExprKind, start: Span) -> Parsed {
        let expr = Expr::new(kind, self.since(start));
        if expr.height > limits::DEPTH { Err(parse_errors::too_deep(expr.span).into()) } else { Ok(expr) }
    }

    fn formula(&mut self) -> Parsed {
        if *self.peek() == Lexeme::End {
            return Err(Diagnostic::new(self.span(), "The formula is empty.").into());
        }
        let root = self.statement()?;
        let (span, after_semicolon) = (self.span(), self.lexemes[self.at - 1].0 == Lexeme::Symbol(";"));
        match self.peek() {
            Lexeme::End => Ok(root),
            Lexeme::Symbol(closer @ (")" | "]" | "}")) => {
                Err(Diagnostic::new(span, format!("This “{closer}” closes nothing.")).with_fix("Remove it", "").into())
            }
            _ if after_semicolon => Err(Diagnostic::new(span, "Rowcall cannot preview a second statement.").into()),
            _ => Err(self.unexpected("an operator such as +")),
        }
    }

    /// An expression, and the `;` that may end any.
    fn statement(&mut self) -> Parsed {
        let expr = self.expression(0)?;
        while self.eat(";") {}
        Ok(expr)
    }

    /// An operand, and every operator after it that binds more tightly than `floor`.
    fn expression(&mut self, floor: u8) -> Parsed {
        if self.depth > limits::DEPTH {
            return Err(parse_errors::too_deep(self.span()).into());
        }
        self.depth += 1;
        let start = self.span();
        let mut left = self.operand()?;
        while let Some(op) = self.operator()?.filter(|op| op.precedence() > floor) {
            self.at += 1;
            let right = self.expression(op.precedence())?;
            left = self.node(ExprKind::Binary(op, Box::new([left, right])), start)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operator(&self) -> Parsed<Option<BinaryOp>> {
        if let Some(error) = parse_errors::foreign_operator(self.peek(), self.span()) {
            return Err(error.into());
        }
        Ok(if let Lexeme::Symbol(symbol) = self.peek() { BinaryOp::from_symbol(symbol) } else { None })
    }

    fn operand(&mut self) -> Parsed {
        let start = self.span();
        let then = self.lexemes.get(self.at + 1).map(|(lexeme, _)| lexeme);
        let kind = match (self.peek(), then) {
            (Lexeme::Symbol("("), _) => return self.enclosed("(", ")"),
            (Lexeme::Symbol("-"), _) => self.unary(UnaryOp::Negate),
            (Lexeme::Symbol("!"), _) => self.unary(UnaryOp::Not),
            (Lexeme::Word(word), Some(Lexeme::Symbol("("))) if word == "if" => self.if_else(),
            (Lexeme::Word(word), Some(Lexeme::Symbol("("))) => match Function::named(word) {
                Some(function) => self.call(function),
                None => Err(parse_errors::unknown_function(word, start).into()),
            },
            (Lexeme::Word(word), Some(Lexeme::Symbol("["))) => self.lookup(&word.clone()),
            _ => self.leaf(),
        };
        self.node(kind?, start)
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Parsed {
        self.expect(open, &format!("“{open}”"))?;
        let inner = self.statement()?;
        self.expect(close, &format!("“{close}”"))?;
        Ok(inner)
    }

    fn unary(&mut self, op: UnaryOp) -> Parsed<ExprKind> {
        self.at += 1;
        Ok(ExprKind::Unary(op, Box::new(self.expression(UNARY)?)))
    }

    fn leaf(&mut self) -> Parsed<ExprKind> {
        let error = |message: String| Box::new(Diagnostic::new(self.span(), message));
        let kind = match self.peek() {
            Lexeme::Text(text) => ExprKind::Text(text.clone()),
            Lexeme::Number(text) => {
                ExprKind::Number(text.parse().map_err(|why| error(format!("{} {why}.", Quoted(text))))?)
            }
            Lexeme::Word(word) => match word.as_str() {
                "null" => ExprKind::Null,
                "true" | "false" => ExprKind::Boolean(word == "true"),
                "sourceField" | "formulaField" => {
                    return Err(error(format!("{word} needs a name in square brackets, as in {word}['Name'].")));
                }
                _ => ExprKind::Field(FieldRef { name: word.clone(), form: FieldForm::Bare }),
            },
            Lexeme::Symbol("[") => return Err(error("Rowcall cannot preview a list outside COALESCE([a, b]).".into())),
            _ => return Err(self.unexpected("a value")),
        };
        self.at += 1;
        Ok(kind)
    }

    /// `prefix['name']`.
    fn lookup(&mut self, prefix: &str) -> Parsed<ExprKind> {
        if !PREFIXES.contains(&prefix) {
            return Err(parse_errors::unknown_prefix(prefix, self.span()).into());
        }
        self.at += 2;
        let (Lexeme::Text(name), span) = self.lexemes[self.at].clone() else {
            return Err(self.unexpected("a name in quotes"));
        };
        self.at += 1;
        self.expect("]", "“]”")?;
        match prefix {
            "sourceField" => Ok(ExprKind::Field(FieldRef { name, form: FieldForm::Source })),
            "formulaField" => Ok(ExprKind::Field(FieldRef { name, form: FieldForm::Formula })),
            _ if name == "filename" => Ok(ExprKind::Filename),
            _ => {
                let error = Diagnostic::new(span, "Rowcall cannot preview any env value but env['filename'].");
                Err(error.change_to("'filename'").into())
            }
        }
    }

    /// `if (c) { a } else { b }`, where `else if` may follow and a missing `else` is null.
    fn if_else(&mut self) -> Parsed<ExprKind> {
        let keyword = self.span();
        self.at += 2;
        let condition = self.statement()?;
        if self.sees(",") {
            return Err(parse_errors::unknown_function("if", keyword).into());
        }
        self.expect(")", "“)”")?;
        let then = self.enclosed("{", "}")?;
        while self.eat(";") {}
        let otherwise = if !self.eat("else") {
            self.null()
        } else if self.sees("if") {
            self.expression(UNARY)?
        } else {
            self.enclosed("{", "}")?
        };
        Ok(ExprKind::Call(Function::conditional(), vec![condition, then, otherwise]))
    }

    /// A null that was left unwritten.
    fn null(&self) -> Expr {
        Expr::new(ExprKind::Null, Span { from: self.span().from, to: self.span().from })
    }

    fn call(&mut self, function: &'static Function) -> Parsed<ExprKind> {
        let start = self.span();
        self.at += 2;
        let (first, listed) = (self.span(), function.takes_list() && self.eat("["));
        let arguments = self.arguments(if listed { "]" } else { ")" })?;
        if listed {
            self.expect(")", "“)”")?;
        } else if function.takes_list() {
            return Err(self.unlisted(function, first));
        }
        if !function.arity().contains(&arguments.len()) {
            return Err(parse_errors::wrong_count(function, arguments.len(), self.since(start)).into());
        }
        Ok(ExprKind::Call(function, arguments))
    }

    /// The error for arguments, starting at `first` and just read, that should have been one list.
    fn unlisted(&self, function: &Function, first: Span) -> Box<Diagnostic> {
        let span = Span { from: first.from, to: self.lexemes[self.at - 1].1.from };
        let message = format!("{} takes one list in square brackets: {}.", function.name(), function.signature());
        let list = format!("[{}]", &self.source[span.bytes(self.source)]);
        Diagnostic::new(span, message).with_fix("Add the square brackets", list).into()
    }

    fn arguments(&mut self, close: &str) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        while !self.sees(close) {
            arguments.push(self.statement()?);
            if !self.eat(",") {
                break;
            }
            if self.sees(close) {
                arguments.push(self.null());
            }
        }
        self.expect(close, &format!("“,” or “{close}”"))?;
        Ok(arguments)
    }
}
