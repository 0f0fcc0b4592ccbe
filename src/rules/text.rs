//! Characters that Data 360 may not take. Each rule marks its rows, and is a notice about the file as well.

use serde::Serialize;

use super::files::FileFacts;
use super::table::family;
use super::{Diagnostic, RowRef};
use crate::evidence::Evidence;
use crate::stream::ConnectorRules;

family! {
    Text(TextRule, TextArgs<'a>):
    MultilineValue "multiline-value", Blocker, Documented { #[serde(flatten)] breaks: LineBreaks<'a> }
    NotUtf8 "not-utf8", Blocker, Assumed { #[serde(flatten)] fault: EncodingFault<'a> }
}

/// Line breaks inside values.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the names say it")]
pub enum LineBreaks<'a> {
    InValue { value: &'a str },
    InBatch { rows: u64, first: RowRef<'a> },
}

/// How text differs from UTF-8.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names of the fields say it")]
pub enum EncodingFault<'a> {
    /// A value has bytes that could not be decoded.
    UndecodedValue { value: &'a str },
    /// A file has such bytes.
    UndecodedFile { encoding: &'a str, first: BytePlace<'a> },
    /// A file was decoded from another encoding.
    OtherEncoding { encoding: &'a str },
}

/// Where a file first has bytes that could not be decoded.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "in", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum BytePlace<'a> {
    Titles,
    Header { row: u64 },
    Row { row: u64, column: Option<&'a str> },
}

/// Who says that a connector takes only UTF-8.
#[inline]
pub fn utf8_evidence(connector: &ConnectorRules) -> Evidence {
    if connector.needs_rfc_4180 { Evidence::Documented } else { Evidence::Assumed }
}

/// The notice about a file's encoding, if it deserves one.
pub fn detect<'a>(file: &FileFacts<'a>, connector: &ConnectorRules) -> Option<Diagnostic<'a>> {
    let encoding = file.packing.and_then(|packing| packing.encoding.as_deref());
    let fault = match file.undecoded {
        Some(first) => EncodingFault::UndecodedFile { encoding: encoding.unwrap_or("UTF-8"), first },
        None => EncodingFault::OtherEncoding { encoding: encoding.filter(|_| connector.takes_files)? },
    };
    Some(Diagnostic::new(TextArgs::NotUtf8 { fault }).with_evidence(utf8_evidence(connector)))
}
