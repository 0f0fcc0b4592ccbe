//! Data 360's formula language. `docs/formulas.md` is its manual.
//!
//! Text is parsed to a [`Formula`], bound once to a stream's fields as a [`Program`], and evaluated for each row.
//! Whatever is wrong with the formula itself is a [`Diagnostic`]; only a row's values can cause a [`Failure`].
//!
//! ```
//! use rowcall::formula::{ConcatNull, Formula, RowInputs, Scope, Slot};
//! use rowcall::value::{Instant, Value};
//!
//! let slots = [Slot { name: "id", is_formula: false }];
//! let scope = Scope { slots: &slots, now: Instant::from_millis(0), concat_null: ConcatNull::Empty };
//! let program = Formula::parse("'CRM_' + sourceField['id']")?.bind(&scope)?;
//!
//! let arena = bumpalo::Bump::new();
//! let row = RowInputs { inputs: &[Value::Text("7")], filename: "people.csv", number: 2, arena: &arena };
//! assert_eq!(program.eval(&row).unwrap().value, Value::Text("CRM_7"));
//! # Ok::<(), rowcall::formula::Diagnostic>(())
//! ```

mod bind;
mod call;
mod copy;
mod diagnostic;
mod editor;
mod failure;
mod functions;
mod lex;
pub mod limits;
mod operators;
mod parse;
mod parse_errors;
mod pieces;
mod program;
pub(crate) mod regex;
mod scope;
pub mod tree;

pub(crate) use call::append;
pub use copy::{CHARACTER_ADVICE, Copied, quote, source_field, unadvised_character};
pub use diagnostic::{Diagnostic, Fix, Span};
pub use editor::{CallSite, Token, TokenKind, call_at, highlight};
pub use failure::Failure;
pub(crate) use functions::FunctionId;
#[cfg(feature = "extras")]
pub(crate) use functions::Unit;
pub use functions::{Family, Function, FunctionExample, FunctionHelp, functions};
pub(crate) use operators::is_true;
pub use pieces::{Cleanup, Piece};
pub use program::{Evaluated, Program, RowInputs};
pub use scope::{ConcatNull, Scope, Slot};

use tree::{Expr, ExprKind};

/// A formula that is well formed, though the fields that it names may not exist.
#[derive(Clone, Debug)]
pub struct Formula {
    source: String,
    root: Expr,
}

impl Formula {
    /// Parses `text`, which may be HTML-escaped as a whole, as Salesforce's API returns it.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Ok(Self { root: parse::parse(text)?, source: text.to_owned() })
    }

    /// The parsed tree.
    pub fn root(&self) -> &Expr {
        &self.root
    }

    /// Resolves names, folds constants, and compiles constant regexes and date patterns.
    pub fn bind(&self, scope: &Scope) -> Result<Program, Diagnostic> {
        bind::bind(&self.root, scope)
    }

    /// The fields that it mentions, as written, each once.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for expr in self.root.walk() {
            if let ExprKind::Field(field) = &expr.kind
                && !names.contains(&field.name)
            {
                names.push(field.name.clone());
            }
        }
        names
    }

    /// The formula as Data 360's editor wants it, laid out as the user wrote it.
    pub fn for_data360(&self, scope: &Scope) -> Result<Copied, Diagnostic> {
        self.bind(scope)?;
        copy::for_data360(&self.source, &self.root, scope)
    }
}
