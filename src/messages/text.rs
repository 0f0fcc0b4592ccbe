//! The sentences of [`rules::text`](crate::rules::text).

use std::fmt;

use super::{CauseFacts, Help, plural};
use crate::rules::mojibake;
use crate::rules::text::{BytePlace, EncodingFault, LineBreaks, TextArgs, TextRule};
use crate::words::{count, number, quoted};

pub(super) fn help(rule: TextRule) -> Help {
    match rule {
        TextRule::NullWord => Help {
            title: "Word for no value",
            what: "Other systems write NULL, #N/A, nan or \\N where there is no value. Rowcall assumes that Data 360 stores \
                   the word as text, so the field is not empty and matches other rows that have the word.",
            fix: "Export empty values as empty cells.",
        },
        TextRule::ControlCharacter => Help {
            title: "Invisible control character",
            what: "A value holds a character such as NUL, which no screen shows. Rowcall assumes that it is stored with \
                   the value, and stops it from matching.",
            fix: "Remove the character at the source.",
        },
        TextRule::GarbledText => Help {
            title: "Garbled letters",
            what: "Somewhere on its way, UTF-8 text was read as Windows-1252, so é became Ã©. Rowcall assumes that it \
                   is stored as it stands, and no longer matches the real name.",
            fix: "Export again from the source. If the file passes through a spreadsheet, import it there as UTF-8.",
        },
        TextRule::LongText => Help {
            title: "Very long text",
            what: "Text is reported to have a soft limit, given as 31,072 characters. What becomes of a longer value \
                   is not published: Rowcall assumes that it loads.",
            fix: "Shorten the value at the source, or cut it with LEFT in a formula field.",
        },
        TextRule::MultilineValue => Help {
            title: "Line break in a value",
            what: "Salesforce lists line breaks inside values as unsupported in uploaded and stored files, and does \
                   not say what happens to such a row. Rowcall reads the row whole.",
            fix: "Replace the line breaks with spaces.",
        },
        TextRule::NotUtf8 => Help {
            title: "Not UTF-8",
            what: "The file is not saved as UTF-8, so letters such as é may be garbled. Salesforce documents that \
                   need for the Ingestion API, and Rowcall assumes it everywhere.",
            fix: "Choose the file's real encoding (--encoding) and upload the ready file, or save the file as UTF-8, which \
                  Excel calls CSV UTF-8. Excel uses windows-1252 for Western languages, shift_jis for Japanese and gbk for \
                  Chinese.",
        },
    }
}

pub(super) fn sentence(args: &TextArgs) -> String {
    match *args {
        TextArgs::NullWord { value } => format!("{} means empty in the source, but it loads as text.", quoted(value)),
        TextArgs::ControlCharacter { value, code } => {
            format!("{} holds the control character U+{code:04X}.", quoted(value))
        }
        TextArgs::GarbledText { value } => {
            let original = mojibake::original(value).unwrap_or_default();
            format!("{} looks like {} with its letters garbled.", quoted(value), quoted(&original))
        }
        TextArgs::LongText { characters, most } => {
            format!("The value has {} characters, and the soft limit is {}.", number(characters), number(most))
        }
        TextArgs::MultilineValue { breaks: LineBreaks::InValue { value } } => {
            format!("{} holds a line break.", quoted(value))
        }
        TextArgs::MultilineValue { breaks: LineBreaks::InBatch { rows: n, first, column } } => {
            let rows = count(n, "row");
            let first = column.map_or(first.to_string(), |column| format!("{first}, column {}", quoted(column)));
            plural!(
                n,
                "{rows} has a line break inside a value, first {first}. Data 360 does not support that.",
                "{rows} have a line break inside a value, first {first}. Data 360 does not support that.",
            )
        }
        TextArgs::NotUtf8 { fault } => match fault {
            EncodingFault::UndecodedValue { value } => {
                format!("{} holds bytes that are not UTF-8, shown as � and their number.", quoted(value))
            }
            EncodingFault::UndecodedFile { encoding, first } => {
                format!("The file has bytes that are not {encoding}, first in {first}.")
            }
            EncodingFault::OtherEncoding { encoding } => {
                format!("The file was read as {encoding}, and Data 360 expects UTF-8.")
            }
            EncodingFault::AlreadyUtf8 { encoding } => {
                format!("The file is UTF-8, but it is set to be read as {encoding}, which garbles letters such as é.")
            }
        },
    }
}

pub(super) fn cause(rule: TextRule, facts: &CauseFacts) -> String {
    let (n, values) = (facts.count, facts.with_example("value"));
    match rule {
        TextRule::NullWord => {
            plural!(n, "{values} means empty, but loads as text", "{values} mean empty, but load as text")
        }
        TextRule::ControlCharacter => {
            plural!(n, "{values} holds a control character", "{values} hold a control character")
        }
        TextRule::GarbledText => plural!(n, "{values} has garbled letters", "{values} have garbled letters"),
        TextRule::LongText => {
            plural!(n, "{values} is past the soft limit on text", "{values} are past the soft limit on text")
        }
        TextRule::MultilineValue => plural!(n, "{values} holds a line break", "{values} hold a line break"),
        TextRule::NotUtf8 => {
            plural!(n, "{values} holds bytes that are not UTF-8", "{values} hold bytes that are not UTF-8")
        }
    }
}

impl fmt::Display for BytePlace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Titles => f.write_str("the rows above the header"),
            Self::Header { row } => write!(f, "the header, on row {row}"),
            Self::Row { row, column: Some(column) } => write!(f, "row {}, column {}", number(row), quoted(column)),
            Self::Row { row, column: None } => write!(f, "row {}", number(row)),
        }
    }
}
