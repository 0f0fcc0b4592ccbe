//! The sentences of [`rules::files`](crate::rules::files).

use super::Help;
use crate::rules::files::{FileArgs, FileRule, Limit};
use crate::words::{count, number, quoted};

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
            what: "Each connector limits a file's size, columns, delimiter, container or name.",
            fix: "Split, rename or save the file as the message says, or use another connector.",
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
        Limit::Columns { found, most } => {
            format!("{connector} takes at most {} columns, and this file has {}.", number(most), number(found))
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
            format!("{connector} takes a plain CSV file, not a compressed one. The ready file is plain.")
        }
        Limit::Workbook => format!("{connector} takes a CSV file, not a workbook. The ready file is the sheet as CSV."),
    }
}
