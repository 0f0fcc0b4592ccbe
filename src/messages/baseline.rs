//! The sentences of [`rules::baseline`](crate::rules::baseline).

use super::{CauseFacts, Help, plural};
use crate::rules::baseline::{BaselineArgs, BaselineRule};
use crate::words::{count, number, quoted};

pub(super) fn help(rule: BaselineRule) -> Help {
    match rule {
        BaselineRule::StaleUpdate => Help {
            title: "Update is not newer",
            what: "In an upsert, a row whose Record Modified is the same as the stored row's or older is reported \
                   to be ignored. No problem record shows it.",
            fix: "If the row has changed, give it a newer Record Modified at the source.",
        },
        BaselineRule::SecondEventRow => Help {
            title: "Event stored on another day",
            what: "An Engagement upsert identifies a row by its key and the UTC day of its event time, so the same \
                   key on another day adds a second row.",
            fix: "Keep the event time fixed for each key, or delete the stored row first.",
        },
        BaselineRule::UndatedUpdate => Help {
            title: "Update with no Record Modified",
            what: "The row or the stored one has an empty Record Modified. Rowcall assumes that the row overwrites.",
            fix: "Fill Record Modified in at the source.",
        },
        BaselineRule::MassErasure => Help {
            title: "Many stored rows would vanish",
            what: "A full refresh is documented to replace everything. This one would erase more stored rows than the \
                   stream allows, which often means that the export was cut short. Unless a limit is set, Rowcall's own \
                   is a tenth of the rows, or ten rows if that is more.",
            fix: "Export the whole table again, or make the stream an upsert. If the erasure is meant, raise the limit on \
                  erased rows: limits.maxErased, or --max-erased.",
        },
        BaselineRule::ErasedRows => Help {
            title: "Stored rows would vanish",
            what: "A full refresh replaces everything, so a stored row whose key does not load this time is gone.",
            fix: "If those rows should stay, add them to the file, or make the stream an upsert.",
        },
        BaselineRule::EmptyEarlier => Help {
            title: "Earlier load stored nothing",
            what: "The earlier load has no row that would have reached the lake object, so every row counts as new \
                   and no ignored update can be found.",
            fix: "Check that it is the right file, or use an export of the lake object.",
        },
        BaselineRule::SameFile => Help {
            title: "Same file as before",
            what: "One source says that a byte-identical file is skipped by its checksum.",
            fix: "Check that this is the new export.",
        },
    }
}

pub(super) fn sentence(args: &BaselineArgs) -> String {
    match *args {
        BaselineArgs::StaleUpdate { value } => {
            format!("{} is no newer than the stored row's Record Modified, so the row is ignored.", quoted(value))
        }
        BaselineArgs::SecondEventRow { value } => {
            format!(
                "The key is stored with an event on another UTC day than {}, so this adds a second row.",
                quoted(value)
            )
        }
        BaselineArgs::UndatedUpdate {} => {
            "This row or the stored one has no Record Modified, so Rowcall assumes that it overwrites.".into()
        }
        BaselineArgs::MassErasure { erased, stored, allowed } => {
            let (erased, stored) = (number(erased), count(stored, "stored row"));
            match allowed {
                Some(allowed) => {
                    format!("A full refresh would erase {erased} of {stored}, and the limit is {allowed}.")
                }
                None => format!("A full refresh would erase {erased} of {stored}."),
            }
        }
        BaselineArgs::ErasedRows { erased } => {
            format!("A full refresh with this file would erase {}.", count(erased, "stored row"))
        }
        BaselineArgs::EmptyEarlier { records: 0 } => "The earlier load has no rows.".into(),
        BaselineArgs::EmptyEarlier { records } => {
            format!("The earlier load has {}, and none would load.", count(records, "row"))
        }
        BaselineArgs::SameFile {} => "The file is byte for byte the same as the earlier one.".into(),
    }
}

pub(super) fn cause(rule: BaselineRule, facts: &CauseFacts) -> Option<String> {
    let (n, rows) = (facts.count, facts.rows());
    Some(match rule {
        BaselineRule::StaleUpdate => {
            plural!(n, "{rows} is no newer than the stored one", "{rows} are no newer than the stored ones")
        }
        BaselineRule::SecondEventRow => plural!(
            n,
            "{rows} is already stored on another day, and will be stored twice",
            "{rows} are already stored on another day, and will be stored twice",
        ),
        BaselineRule::UndatedUpdate => plural!(
            n,
            "{rows} overwrites with no Record Modified to compare",
            "{rows} overwrite with no Record Modified to compare",
        ),
        BaselineRule::MassErasure | BaselineRule::ErasedRows | BaselineRule::EmptyEarlier | BaselineRule::SameFile => {
            return None;
        }
    })
}
