//! The sentences beside the downloads.

use super::plural;
use crate::stream::Refresh;
use crate::words::{count, list, number, quoted};

/// Why there is no ready file.
#[derive(Clone, Copy, Debug)]
pub enum Refusal<'a> {
    /// The stream has no key.
    NoKey,
    /// The batch is only problem files.
    OnlyProblemFiles,
    /// A problem file is among Parquet files.
    ParquetCorrections,
    /// These two Parquet files cannot be joined.
    OtherSchemas([&'a str; 2]),
    /// Delimited text was asked for, and the files are Parquet.
    NotText,
    /// A second table is in a file.
    SecondTable,
    /// The `map` of this column might run on its own results.
    ChainedMap(&'a str),
    /// Repaired rows were asked for against an export, or against nothing.
    RepairsUnknown,
    /// Repaired rows were asked for of a stream that may be a full refresh.
    RepairsNeedUpsert,
    /// Repaired rows were asked for, and there are none.
    NothingRepaired,
    /// No row would be in it.
    NoRows,
}

/// Something to know of a ready file.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each has its sentence below")]
pub enum Note<'a> {
    LeftOut {
        rejected: u64,
        partial: u64,
        dropped: u64,
        removed: u64,
    },
    LeftOutByHand {
        rows: u64,
    },
    FailingRules {
        rows: u64,
    },
    Contested {
        keys: u64,
        assumption: &'a str,
    },
    Unmatched {
        rows: u64,
    },
    RequestALine,
    NoRequest,
    OnlyRepaired {
        new: u64,
        updated: u64,
    },
    /// A blocker that one of several files brings with it.
    FromFile {
        file: &'a str,
        sentence: &'a str,
    },
}

/// The advice that follows the notice about undecoded bytes.
pub const CHOOSE_ENCODING: &str = "Choose its encoding first, so that no character is lost.";

/// The reason that a problem file gives for a row that is `removed`.
pub const REMOVED_ROW: &str = "The row is left out on purpose. To put it back, clear its rowcall_outcome cell.";

/// The cause of a refusal, and the way on.
pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::NoKey => "Choose the key first: until then, blank and repeated keys are unchecked.".into(),
        Refusal::OnlyProblemFiles => {
            "A problem file alone makes no ready file: its former duplicates would overwrite their \
             survivors, and a full refresh would erase every other row. Check it together with the ready file."
                .into()
        }
        Refusal::ParquetCorrections => {
            "The rows of a problem file cannot be written back into a Parquet file. Correct them at the source, or check \
             the file without its problem file.".into()
        }
        Refusal::OtherSchemas([first, other]) => format!(
            "{first} and {other} are in different partitions, or differ in the order, types or units of their columns, so \
             they cannot be joined in one ready file. Export them as one. Checking them apart misses keys that they share."
        ),
        Refusal::NotText => "The ready file has the format of its source, and cannot be written as CSV.".into(),
        Refusal::SecondTable => {
            "A second table starts further down, and its rows would stand under the wrong headers. Leave \
             it out first, with the rewrite drop-second-table."
                .into()
        }
        Refusal::ChainedMap(column) => format!(
            "The map of {} gives values that it also replaces, so it would change a ready file a second time. Check the \
             problem file with the original file.",
            quoted(column)
        ),
        Refusal::RepairsUnknown => {
            "Repaired rows are known only against the earlier file itself. The lake object does not \
             hold its problem rows."
                .into()
        }
        Refusal::RepairsNeedUpsert => {
            "The repaired rows alone are safe only for a stream that is known to be an upsert. A \
             full refresh would erase the rest."
                .into()
        }
        Refusal::NothingRepaired => "No row has been repaired, so there is nothing to send.".into(),
        Refusal::NoRows => {
            "The ready file would have no rows, so it is not made: a full refresh with it would empty the lake object."
                .into()
        }
    }
}

/// A note's sentence.
pub fn note(note: Note) -> String {
    match note {
        Note::LeftOut { rejected, partial, dropped, removed } => {
            let all = rejected + partial + dropped + removed;
            let kinds = [(rejected, "rejected"), (partial, "partial"), (dropped, "dropped"), (removed, "removed")];
            let kinds = list(
                kinds.iter().filter(|(rows, _)| *rows > 0).map(|(rows, kind)| format!("{} {kind}", number(*rows))),
            );
            let rows = count(all, "row");
            plural!(
                all,
                "It leaves out {rows}: {kinds}. The problem file has it.",
                "It leaves out {rows}: {kinds}. The problem file has them."
            )
        }
        Note::LeftOutByHand { rows } => format!("It lacks {} that you left out by hand.", count(rows, "row")),
        Note::FailingRules { rows } => {
            format!("It holds {} with a warning that the stream sets to fail the check.", count(rows, "row"))
        }
        Note::Contested { keys, assumption } => {
            format!("It settles {} by Rowcall's assumption. {assumption}", count(keys, "contested key"))
        }
        Note::RequestALine => {
            "Each line of it is one request that fits the limit. Send the lines one at a time.".into()
        }
        Note::NoRequest => "It holds records, and is no request yet. Send them under “data”, 200 KB at a time.".into(),
        Note::Unmatched { rows } => format!(
            "For {}, the row to replace was not found, so the uncorrected one may still be in it.",
            count(rows, "corrected row")
        ),
        Note::OnlyRepaired { new, updated } => {
            let kinds = [(new, "new row"), (updated, "update")].into_iter().filter(|&(rows, _)| rows > 0);
            format!(
                "It holds only repaired rows, and leaves out {}.",
                list(kinds.map(|(rows, noun)| count(rows, noun)))
            )
        }
        Note::FromFile { file, sentence } => format!("From {file}: {sentence}"),
    }
}

/// What leaving rows out may cost.
pub fn caution(refresh: Option<Refresh>) -> Option<&'static str> {
    match refresh {
        Some(Refresh::Upsert) => None,
        Some(Refresh::Full) => Some(
            "This is a full refresh: the rows left out are not loaded, and any row stored earlier under their keys \
             vanishes from the lake object.",
        ),
        None => Some(
            "The refresh mode is not set. In a full refresh, the rows left out are not loaded, and any row stored \
             earlier under their keys vanishes from the lake object. An upsert keeps what is stored.",
        ),
    }
}

/// What sending the partial rows costs, and what holding them back does.
pub fn partial_costs(refresh: Option<Refresh>) -> (&'static str, &'static str) {
    match refresh {
        Some(Refresh::Full) => (
            "Each is stored with its failed value empty, in place of any value that is stored now.",
            "They are missing until they are corrected: a full refresh erases what is stored under their keys.",
        ),
        Some(Refresh::Upsert) | None => (
            "Each is stored with its failed value empty, in place of any value that is stored now. If the stream has a \
             Record Modified field, a later repair needs a newer one, or it is ignored.",
            "They are missing until they are corrected. An upsert keeps any older version that is stored.",
        ),
    }
}

/// The same for a direct-access stream, which stores nothing.
pub const PARTIAL_WITHOUT_LOADS: (&str, &str) =
    ("The failed value stays in the file as it is.", "They are only in the problem file.");
