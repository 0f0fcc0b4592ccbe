//! The sentences of [`rules::guesses`](crate::rules::guesses).

use super::Help;
use crate::rules::guesses::{GuessArgs, GuessRule};
use crate::words::{list, quoted};

pub(super) fn help(rule: GuessRule) -> Help {
    match rule {
        GuessRule::NoHeader => Help {
            title: "Header looks like data",
            what: "The first row holds values like those under it. If the file has no header, that row is lost.",
            fix: "Add a row of column names.",
        },
    }
}

pub(super) fn sentence(args: &GuessArgs) -> String {
    match *args {
        GuessArgs::NoHeader { headers } => {
            format!("The header looks like a row of data: {}.", list(headers.iter().map(|header| quoted(header))))
        }
    }
}
