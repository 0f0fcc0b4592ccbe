//! What is wrong with a formula, and where.

use std::ops::Range;

use serde::Serialize;

/// A part of the formula as the user typed it, in the UTF-16 units that an editor counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Span {
    /// The first unit.
    pub from: usize,
    /// One past the last unit.
    pub to: usize,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub(super) fn through(self, last: Self) -> Self {
        Self { from: self.from, to: last.to }
    }

    /// The same span as bytes of `source`.
    pub fn bytes(self, source: &str) -> Range<usize> {
        let byte = |wanted: usize| {
            let mut units = 0;
            let found = source.char_indices().find(|(_, c)| {
                units += c.len_utf16();
                units > wanted
            });
            found.map_or(source.len(), |(at, _)| at)
        };
        byte(self.from)..byte(self.to)
    }
}

/// Text to put in place of a diagnostic's span.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fix {
    /// What a button that applies it says.
    pub label: String,
    /// The new text.
    pub replacement: String,
}

/// An error in a formula, or advice about one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[error("{message}")]
pub struct Diagnostic {
    /// Whole sentences, which name the right spelling if there is one.
    pub message: String,
    /// What to underline.
    pub span: Span,
    /// A correction, where one is likely.
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub(super) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span, fix: None }
    }

    pub(super) fn with_fix(self, label: impl Into<String>, replacement: impl Into<String>) -> Self {
        Self { fix: Some(Fix { label: label.into(), replacement: replacement.into() }), ..self }
    }

    /// Offers `right` in place of the span.
    pub(super) fn change_to(self, right: &str) -> Self {
        self.with_fix(format!("Change to {right}"), right)
    }

    /// Asks whether `right` was meant, if there is such a guess, and offers it.
    pub(super) fn suggest(mut self, right: Option<impl AsRef<str>>) -> Self {
        let Some(right) = right else { return self };
        self.message += &format!(" Did you mean {}?", right.as_ref());
        self.change_to(right.as_ref())
    }

    /// For a terminal: the message, the line of `source` where the span starts, and carets under the span.
    pub fn render(&self, source: &str) -> String {
        /// Characters shown before the span, and from its start on.
        const CONTEXT: usize = 50;
        let span = self.span.bytes(source);
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let line_start = source[..span.start].rsplit('\n').next().unwrap_or_default();
        let hidden = line_start.chars().count().saturating_sub(CONTEXT);
        let before: String = line_start.chars().skip(hidden).map(visible).collect();
        let line_end = source[span.start..].lines().next().unwrap_or_default();
        let after: String = line_end.chars().take(CONTEXT).map(visible).collect();
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let (before, end) = (format!("{}{before}", ellipsis(hidden > 0)), ellipsis(line_end.chars().count() > CONTEXT));
        let indent = " ".repeat(before.chars().count());
        let carets = "^".repeat(source[span].chars().count().min(after.chars().count()).max(1));
        format!("{}\n  {before}{after}{end}\n  {indent}{carets}", self.message)
    }
}
