//! The commonest formulas, in a form that needs no interpreter: texts that are trimmed, recased and joined.

use super::program::Node;
use super::{FunctionId, Program, append};

/// One of the things that a plain formula joins.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    /// A constant.
    Text(&'a str),
    /// A place in [`RowInputs::inputs`](super::RowInputs::inputs), and what is done to that input first.
    Input(usize, Cleanup),
}

/// At most one `TRIM` and one `LOWER` or `UPPER`, whose order makes no difference.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cleanup {
    trims: bool,
    recase: Option<fn(&mut str)>,
}

impl Cleanup {
    /// Whether it leaves every text as it is.
    #[inline]
    pub fn is_none(self) -> bool {
        !self.trims && self.recase.is_none()
    }

    /// Appends what it makes of `text`. `None` if that takes Unicode's rules for case.
    #[inline(always)]
    pub fn append(self, text: &str, out: &mut String) -> Option<()> {
        let start = out.len();
        append(out, if self.trims { trim(text) } else { text }).ok()?;
        if let Some(recase) = self.recase {
            recase(out.get_mut(start..).filter(|text| text.is_ascii())?);
        }
        Some(())
    }
}

/// What `TRIM` gives.
#[inline]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=u8::MAX, .., b'!'..=u8::MAX] => text,
        _ => text.trim_matches(|c| c <= ' '),
    }
}

impl Program {
    /// What it joins, if all that it does is clean up inputs, each once, and join them with constant texts. Given
    /// texts, such a formula can fail only by passing a [limit](super::limits).
    pub fn pieces(&self) -> Option<Vec<Piece<'_>>> {
        let parts = match &self.root {
            Node::Join(parts) => parts,
            Node::Call(function, parts, _) if function.id == FunctionId::Concat => parts,
            only => std::slice::from_ref(only),
        };
        let mut unused = 0..self.reads.len();
        let pieces = parts.iter().map(|part| match part {
            Node::Text(text) => Some(Piece::Text(text)),
            _ => {
                let (input, cleanup) = cleaned_input(part)?;
                (unused.next() == Some(input)).then_some(Piece::Input(input, cleanup))
            }
        });
        pieces.collect::<Option<_>>().filter(|_| unused.is_empty())
    }
}

fn cleaned_input(node: &Node) -> Option<(usize, Cleanup)> {
    let (function, (input, inner)) = match node {
        &Node::Input(input) => return Some((input, Cleanup::default())),
        Node::Call(function, arguments, _) => (function.id, cleaned_input(arguments.first()?)?),
        _ => return None,
    };
    let cleanup = match function {
        FunctionId::Trim => Cleanup { trims: true, ..inner },
        FunctionId::Lower if inner.recase.is_none() => Cleanup { recase: Some(str::make_ascii_lowercase), ..inner },
        FunctionId::Upper if inner.recase.is_none() => Cleanup { recase: Some(str::make_ascii_uppercase), ..inner },
        _ => return None,
    };
    Some((input, cleanup))
}
