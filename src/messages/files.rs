//! The sentences of [`rules::files`](crate::rules::files).

use super::{Help, plural};
use crate::read::FileFormat;
use crate::rules::files::{FileArgs, FileRule, Limit};
use crate::words::{count, list, number, quoted};

const KB: u64 = 1_000;
const MB: u64 = 1_000_000;

pub(super) fn help(rule: FileRule) -> Help {
    match rule {
        FileRule::TitleRows => Help {
            title: "Rows above the header",
            what: "Rowcall assumes that Data 360 takes the first row as the header, be it a title or Excel's sep= \
                   line.",
            fix: "Remove those rows, or upload the ready file, which has none.",
        },
        FileRule::NoRecords => Help {
            title: "No rows",
            what: "The file has a header and nothing else. Such a load may be reported as a success, and a full \
                   refresh would empty the lake object.",
            fix: "Check the export that made the file.",
        },
        FileRule::ConnectorLimit => Help {
            title: "Past the connector's limits",
            what: "Each connector limits a file's format, size, delimiter, container or name, and every stream has a \
                   limit on its fields.",
            fix: "Split, rename or save the file as the message says, or use another connector.",
        },
        FileRule::OtherSheets => Help {
            title: "Other sheets not checked",
            what: "The workbook has other sheets with data, and none was chosen. Only the first is checked, and only it \
                   is in the ready file.",
            fix: "Choose the sheet, and check the others in turn. On the command line, that is --sheet.",
        },
        FileRule::MergedCells => Help {
            title: "Merged cells become blanks",
            what: "A merged range has its value in its first cell only. The rest of its cells are empty in a CSV file.",
            fix: "Unmerge the cells, and fill the value into each.",
        },
        FileRule::SkippedMembers => Help {
            title: "Files in the zip left out",
            what: "Members of the archive that are plainly no table are not checked. A .csv or .tsv file is never left out.",
            fix: "If one of them holds rows, choose the members. On the command line, that is --member.",
        },
        FileRule::ProblemFile => Help {
            title: "A problem file",
            what: "This is one of Rowcall's problem files. Sent alone, its former duplicates would overwrite their \
                   survivors, and a full refresh would erase every other row.",
            fix: "Check it together with the ready file, and upload the ready file that this gives.",
        },
    }
}

pub(super) fn sentence(args: &FileArgs) -> String {
    match *args {
        FileArgs::TitleRows { header_row, rows, first } => {
            format!(
                "The header is on row {header_row}, under {}, starting with {}.",
                count(rows, "other row"),
                quoted(first)
            )
        }
        FileArgs::OtherSheets { sheet, others } => {
            let (sheet, names) = (quoted(sheet), list(others.iter().map(|name| quoted(name))));
            plural!(
                others.len(),
                "Only the sheet {sheet} was checked. {names} has data too.",
                "Only the sheet {sheet} was checked. {names} have data too.",
            )
        }
        FileArgs::MergedCells { ranges, first } => {
            let count = number(ranges);
            plural!(
                ranges,
                "The cells {first} are merged, so all but the first of them are read as empty.",
                "{count} ranges are merged, starting with {first}. All but the first cell of each are read as empty.",
            )
        }
        FileArgs::SkippedMembers { members } => {
            let names = list(members.iter().map(|name| quoted(name)));
            plural!(
                members.len(),
                "{names} is no table, and was left out.",
                "{names} are no tables, and were left out."
            )
        }
        FileArgs::NoRecords {} => "The file has a header and no rows.".into(),
        FileArgs::ConnectorLimit { connector, limit } => past_limit(connector.rules().label, limit),
        FileArgs::ProblemFile { alone: true } => {
            "This is a Rowcall problem file, which holds only part of a load.".into()
        }
        FileArgs::ProblemFile { alone: false } => {
            "This is a Rowcall problem file. Its rows are checked with the rest; do not upload it as it is.".into()
        }
    }
}

fn past_limit(connector: &str, limit: Limit) -> String {
    match limit {
        Limit::Bytes { found, most } => {
            let most =
                if most >= 1_000 * MB { format!("{} GB", most / (1_000 * MB)) } else { format!("{} MB", most / MB) };
            format!("{connector} takes at most {most} a file, and this one has {} MB.", number(found.div_ceil(MB)))
        }
        Limit::RequestBytes { found, most } => {
            let (most, found) = (most / KB, number(found.div_ceil(KB)));
            format!("{connector} takes at most {most} KB a request, and the largest in this file has {found} KB.")
        }
        Limit::Files { found, most } => {
            format!("{connector} takes at most {most} files a job, and this batch has {}.", number(found))
        }
        Limit::Columns { found, most } => {
            let (most, found) = (number(most), number(found));
            format!("A stream can have at most {most} fields, formula fields included, and this one has {found}.")
        }
        Limit::SchemaFields { found, most } => {
            format!("{connector} takes at most {} columns, and this stream has {}.", number(most), number(found))
        }
        Limit::FieldsOfType { found, most, r#type } => {
            let (kind, found) = (r#type.name(), number(found));
            format!("A stream can have at most {most} fields of one type, and this one has {found} {kind} fields.")
        }
        Limit::Format { found } => {
            let (format, taker) = (
                found.name(),
                match found {
                    FileFormat::Csv => "File Upload, cloud storage and the bulk API do",
                    FileFormat::Parquet => "Cloud storage does",
                    FileFormat::Json => "The streaming API does",
                },
            );
            format!("{connector} does not take {format}. {taker}.")
        }
        Limit::Rows { found, most } => {
            format!(
                "{connector} takes at most {} million rows a file, and this one has {}.",
                most / 1_000_000,
                number(found)
            )
        }
        Limit::Delimiter { found } => {
            format!("{connector} takes only commas, and this file is separated by {}.", found.plural())
        }
        Limit::Quoting => {
            format!("{connector} takes only RFC 4180 quoting, and this file has a quote inside an unquoted value.")
        }
        Limit::FileName => format!("{connector} takes only file names in ASCII, with no colon or apostrophe."),
        Limit::Compressed => {
            format!("{connector} takes a plain file, not a compressed one. The ready file is plain.")
        }
        Limit::Workbook => format!("{connector} takes a CSV file, not a workbook. The ready file is the sheet as CSV."),
    }
}
