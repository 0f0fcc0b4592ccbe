//! A finding or a notice, as data.

use std::fmt::Display;

use serde::{Deserialize, Serialize, Serializer};

use super::{Args, Rule, Severity};
use crate::evidence::Evidence;

/// One breach of a rule. It borrows its text, so making one in the row loop allocates nothing.
#[derive(Clone, Debug)]
pub struct Diagnostic<'a> {
    /// The facts that its sentence is made from.
    pub args: Args<'a>,
    /// Its severity as a notice. For a row, see [`Rule::effect_on_row`].
    pub severity: Severity,
    /// How sure the rule is in this case.
    pub evidence: Evidence,
    /// The place in the batch of the file that a notice is about.
    pub file: Option<usize>,
    /// The place of the field that it is about.
    pub field: Option<usize>,
    /// The text at fault.
    pub value: &'a str,
    /// Why it happened, where that calls for other advice than the rule's own.
    pub root_cause: Option<RootCause>,
    /// The index of the failed check, or of the empty part of a key.
    pub subject: Option<usize>,
}

impl<'a> Diagnostic<'a> {
    /// With its rule's usual severity and evidence, and no place.
    #[inline]
    pub fn new(args: impl Into<Args<'a>>) -> Self {
        let args = args.into();
        let spec = args.rule().info();
        Self {
            args,
            severity: spec.severity,
            evidence: spec.evidence,
            file: None,
            field: None,
            value: "",
            root_cause: None,
            subject: None,
        }
    }

    /// The rule that is broken.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.args.rule()
    }

    /// About a file.
    pub fn in_file(self, file: usize) -> Self {
        Self { file: Some(file), ..self }
    }

    /// About a field.
    #[inline]
    pub fn in_field(self, field: usize) -> Self {
        Self { field: Some(field), ..self }
    }

    /// About a cell, which has no field if it stands past the header's last column.
    #[inline]
    pub fn in_cell(self, field: impl Into<Option<usize>>, value: &'a str) -> Self {
        Self { field: field.into(), value, ..self }
    }

    /// More or less sure than its rule.
    #[inline]
    pub fn with_evidence(self, evidence: Evidence) -> Self {
        Self { evidence, ..self }
    }

    /// With a known reason.
    #[inline]
    pub fn caused_by(self, root_cause: impl Into<Option<RootCause>>) -> Self {
        Self { root_cause: root_cause.into(), ..self }
    }
}

/// A known reason for a fault, which has advice of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RootCause {
    /// A problem file is checked together with the rest of its load.
    ReturnedProblemFile,
    /// The same, where the rest is Parquet and can take no corrections.
    ProblemFileBesideParquet,
    /// A file in UTF-8 is declared to be in another encoding.
    AlreadyUtf8,
    /// A typed column holds a word for no value.
    NullWord,
    /// The connector takes dates in one form, whatever the field's pattern.
    FixedPattern,
    /// A time in UTC ends in `+00:00`, where the connector asks for `Z`.
    ZeroOffset,
    /// A time names its zone, as in `CST`.
    ZoneAbbreviation,
    /// A value would convert without its padding.
    Padding,
    /// A date is a spreadsheet's day number.
    DaySerial,
    /// A date fits its pattern, but there is no such day or time.
    ImpossibleDate,
    /// A numeric column holds words.
    WordsForNumber,
    /// A number has a decimal comma.
    DecimalComma,
    /// A row has no values at all.
    EmptyRow,
    /// Keys are equal because a spreadsheet shortened them.
    ShortenedIds,
    /// The file is read well, and only the way that it is saved is at fault.
    SavedOtherwise,
    /// The connector does not take the file's format.
    OtherFormat,
    /// The stream has more fields than Data 360 takes.
    TooManyFields,
    /// A line of text stands among the rows.
    LineOfText,
    /// A row has too few values.
    MissingValues,
    /// Rows end with a delimiter, and the header does not.
    RowEndsWithDelimiter,
    /// The header ends with a delimiter, and rows do not.
    HeaderEndsWithDelimiter,
    /// A carriage return on its own splits a row in two.
    CarriageReturn,
    /// Quotes or delimiters are escaped with a backslash.
    Backslash,
    /// A problem file's row is still marked as malformed.
    StillMarked,
    /// Times end in an offset that the pattern skips as text.
    LiteralOffset,
}

/// A row, as users are told of it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RowRef<'a> {
    /// Its file's name, if the batch has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    /// Its number in a spreadsheet.
    pub row: u64,
}

/// Writes an argument as the text that it prints as.
pub(super) fn as_text<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
