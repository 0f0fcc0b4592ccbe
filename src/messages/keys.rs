//! The sentences of [`rules::keys`](crate::rules::keys).

use super::{CauseFacts, Help, plural};
use crate::rules::RootCause;
use crate::rules::keys::{Decided, KeyArgs, KeyRule, NullReason, SharedKey};
use crate::stream::KeyPolicy;
use crate::words::{count, number, quoted};

pub(super) fn help(rule: KeyRule) -> Help {
    match rule {
        KeyRule::NullKey => Help {
            title: "No key",
            what: "The key is what identifies a row. A row whose key is empty is reported to be rejected, wherever \
                   keys are enforced. Rowcall assumes the same of a key that is only spaces, or that cannot be read \
                   or worked out.",
            fix: "Fill the key in at the source, or build one from other columns with a formula field.",
        },
        KeyRule::NullRequired => Help {
            title: "Required value missing",
            what: "A row with nothing in a required field is reported to be rejected. Rowcall assumes the same of \
                   an Engagement stream's event time. Under direct access, which enforces nothing, the row loads.",
            fix: "Fill the value in at the source, or supply a default with a formula field.",
        },
        KeyRule::DuplicateKey => Help {
            title: "Key used by another row",
            what: "Wherever keys are enforced, one row is reported to stay for each key. Salesforce has not \
                   published which: Rowcall keeps the one with the newest Record Modified in an upsert, and \
                   otherwise follows the assumption about duplicates. Capitals count in a text key, and 007 equals \
                   7 in a number.",
            fix: "If the rows are copies, remove all but one. If they are different things, add a column to the \
                  key with a formula field.",
        },
        KeyRule::ContestedKey => Help {
            title: "Survivor of a shared key",
            what: "Rowcall expects this row to win over others with its key. A live load is reported to have kept one \
                   row for each key, but Data 360 may keep another than this.",
            fix: "Leave only one row with this key, so that nothing is left to chance.",
        },
        KeyRule::PartialKey => Help {
            title: "Key has an empty part",
            what: "The key is joined from several values, and one of them is empty. Salesforce has not published \
                   what that gives, so Rowcall follows the assumption about joining an empty value.",
            fix: "Fill the empty value in. Rows that lack it may otherwise end up with the same key.",
        },
        KeyRule::AmbiguousKey => Help {
            title: "Different parts make one key",
            what: "The key's formula gives one key for rows whose parts differ, as a-b with c and a with b-c do \
                   when joined by a dash.",
            fix: "Join the parts with a separator that no value holds. The key finder writes such a formula.",
        },
        KeyRule::PlaceholderKey => Help {
            title: "Key is a placeholder",
            what: "A word such as NULL or N/A is reported to pass as a key, so all the rows that have it merge into \
                   one.",
            fix: "Give the row a real key.",
        },
        KeyRule::ExponentId => Help {
            title: "Id shortened by a spreadsheet",
            what: "A spreadsheet has written a long id as 1.0002E+17. Its last digits are gone, so it matches \
                   nothing and may collide with others.",
            fix: "Export again from the source, and do not save the file from a spreadsheet, or import the column \
                  there as text.",
        },
        KeyRule::FloatId => Help {
            title: "Id written as a decimal",
            what: "A tool has taken a column of ids for decimal numbers, and written 1001 as 1001.0. As text that is \
                   another id, which matches nothing.",
            fix: "Export the column as text or as whole numbers.",
        },
        KeyRule::NearDuplicateKey => Help {
            title: "Keys differ only in capitals or spaces",
            what: "Salesforce documents that capitals count in a key, and Rowcall assumes that spaces do. Such keys load \
                   as separate rows, though they probably mean one thing. Salesforce ids that differ in case are left alone.",
            fix: "Spell the key one way at the source, or make the key a formula with TRIM and LOWER.",
        },
        KeyRule::NoKey => Help {
            title: "No primary key",
            what: "Without a key, Rowcall cannot look for blank or repeated keys.",
            fix: "Choose the key (--key), or let the key finder propose one (rowcall keys).",
        },
        KeyRule::UnstableKey => Help {
            title: "Key changes on every load",
            what: "A key made with NOW, TODAY or UUID never matches a stored row, so every upsert adds its rows \
                   again. A full refresh is not affected.",
            fix: "Build the key from the row's own values.",
        },
    }
}

pub(super) fn sentence(args: &KeyArgs) -> String {
    match *args {
        KeyArgs::NullKey { reason, enforced } => {
            let what = match reason {
                NullReason::Empty => "The key is empty.",
                NullReason::EmptyRow => "The row has no values at all, so it has no key.",
                NullReason::Spaces => "The key is only spaces.",
                NullReason::Failed => "The key is empty, since its value could not be read or worked out.",
                NullReason::FormulaResult => "The key's formula gives an empty result.",
            };
            if enforced { what.into() } else { format!("{what} The row loads, since direct access enforces no key.") }
        }
        KeyArgs::NullRequired { is_event_time: true, enforced: false } => {
            "The event time is empty. The row loads, since direct access enforces nothing.".into()
        }
        KeyArgs::NullRequired { is_event_time: false, enforced: false } => {
            "This required value is empty. The row loads, since direct access enforces nothing.".into()
        }
        KeyArgs::NullRequired { is_event_time: true, .. } => {
            "The event time is empty, and every Engagement row needs one.".into()
        }
        KeyArgs::NullRequired { is_event_time: false, .. } => "This value is required, and it is empty.".into(),
        KeyArgs::DuplicateKey { shared } | KeyArgs::ContestedKey { shared } => collision(shared),
        KeyArgs::PartialKey { key, empty: Some(part) } => {
            format!("{} is empty, so the key is just {}.", quoted(part), quoted(key))
        }
        KeyArgs::PartialKey { key, empty: None } => format!("The key {} has an empty part.", quoted(key)),
        KeyArgs::AmbiguousKey { key } => format!("Another row gets the key {} from different parts.", quoted(key)),
        KeyArgs::PlaceholderKey { key } => {
            format!("{} is a placeholder. It passes as a key, shared by every row that has it.", quoted(key))
        }
        KeyArgs::ExponentId { value } => {
            format!("{} looks like a long id whose last digits a spreadsheet destroyed.", quoted(value))
        }
        KeyArgs::FloatId { value } => {
            format!(
                "{} is an id written as a decimal. It will not match {}.",
                quoted(value),
                quoted(value.trim_end_matches('0').trim_end_matches('.'))
            )
        }
        KeyArgs::NearDuplicateKey { key, other } => {
            format!("{} differs from the key of {other} only in capitals or spaces.", quoted(key))
        }
        KeyArgs::NoKey {} => {
            "No key is chosen, so blank and repeated keys are unchecked. Which columns identify a row?".into()
        }
        KeyArgs::UnstableKey { field } => {
            format!(
                "The key depends on NOW, TODAY or UUID in {}, so in an upsert every load will add its rows again.",
                quoted(field)
            )
        }
    }
}

fn collision(SharedKey { key, rows, identical, survivor, decided }: SharedKey) -> String {
    let (rows, key) = (number(rows), quoted(key));
    let shared = match identical {
        true => format!("{rows} identical rows have the key {key}."),
        false => format!("{rows} conflicting rows have the key {key}."),
    };
    let survivor = survivor.map_or("this one".into(), |row| row.to_string());
    let outcome = match decided {
        Decided::AllLoad => "All load, since direct access enforces no key.".into(),
        Decided::NoneSurvives => "Rowcall assumes that none of them survives.".into(),
        Decided::ByRecordModified => {
            format!("Rowcall assumes that {survivor} survives, as it has the newest Record Modified.")
        }
        Decided::AlreadyReady => {
            format!("Rowcall assumes that {survivor} survives, as the others come from a problem file.")
        }
        Decided::Corrected => format!("Rowcall assumes that {survivor} survives, as it is a corrected partial row."),
        Decided::ComesFirst => format!("Rowcall assumes that {survivor} survives, as it comes first."),
        Decided::ComesLast => format!("Rowcall assumes that {survivor} survives, as it comes last."),
    };
    format!("{shared} {outcome}")
}

pub(super) fn cause(rule: KeyRule, facts: &CauseFacts) -> Option<String> {
    let (n, rows, shared) = (facts.count, facts.rows(), count(facts.groups, "key"));
    let (keys, values) = (facts.with_example("key"), facts.with_example("value"));
    Some(match rule {
        KeyRule::NullKey if facts.root_cause == Some(RootCause::EmptyRow) => {
            plural!(
                n,
                "{rows} is wholly empty, and counts as a row with no key",
                "{rows} are wholly empty, and count as rows with no key"
            )
        }
        KeyRule::NullKey if facts.keys == KeyPolicy::Ignore => plural!(n, "{rows} has no key", "{rows} have no key"),
        KeyRule::NullKey => {
            plural!(n, "{rows} has no key, so it would be lost", "{rows} have no key, so they would be lost")
        }
        KeyRule::NullRequired if facts.keys == KeyPolicy::Ignore => {
            plural!(n, "{rows} lacks this required value", "{rows} lack this required value")
        }
        KeyRule::NullRequired => plural!(
            n,
            "{rows} lacks this required value, so it would be lost",
            "{rows} lack this required value, so they would be lost",
        ),
        KeyRule::DuplicateKey => {
            let (all, lost) = (count(n + facts.survivors, "row"), number(n));
            match facts.keys {
                KeyPolicy::Ignore => format!("{all} share {shared}, and all would load"),
                _ if facts.survivors == 0 => {
                    format!("{all} share {shared}, and Rowcall assumes that all would be lost")
                }
                _ if facts.survivors < facts.groups => format!("{all} share {shared}, and {lost} would be lost"),
                KeyPolicy::Drop | KeyPolicy::Reject => {
                    format!("{all} share {shared}. One row stays for each, so {lost} would be lost")
                }
            }
        }
        KeyRule::ContestedKey => plural!(
            n,
            "{rows} is expected to win its key from other rows",
            "{rows} are expected to win their keys from other rows",
        ),
        KeyRule::PartialKey => match (facts.subjects, facts.example.map(quoted)) {
            (&[part], Some(key)) => {
                let part = quoted(part);
                plural!(
                    n,
                    "{rows} has no {part}, so its key is just {key}",
                    "{rows} have no {part}, so their keys are like {key}"
                )
            }
            _ => plural!(n, "{keys} has an empty part", "{keys} have an empty part"),
        },
        KeyRule::AmbiguousKey => format!("{rows} get one key from different parts"),
        KeyRule::PlaceholderKey => {
            plural!(n, "{values} is a placeholder, not a key", "{values} are placeholders, not keys")
        }
        KeyRule::ExponentId => {
            plural!(n, "{values} has lost digits in a spreadsheet", "{values} have lost digits in a spreadsheet")
        }
        KeyRule::FloatId => {
            plural!(n, "{values} is an id written as a decimal", "{values} are ids written as decimals")
        }
        KeyRule::NearDuplicateKey => plural!(
            n,
            "{rows} has a key that differs from another only in capitals or spaces",
            "{rows} have keys that differ from another only in capitals or spaces",
        ),
        KeyRule::NoKey | KeyRule::UnstableKey => return None,
    })
}
