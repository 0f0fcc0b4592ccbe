//! The sentences of [`rules::guesses`](crate::rules::guesses).

use super::{Help, plural};
use crate::read::Delimiter;
use crate::rules::guesses::{GuessArgs, GuessRule, LikelierKey, OtherReading, Weakness};
use crate::stream::infer::FEW_ROWS;
use crate::words::{count, list, number, quoted};

pub(super) fn help(rule: GuessRule) -> Help {
    match rule {
        GuessRule::OtherDelimiter => Help {
            title: "Read as one column",
            what: "The file reads as one column, but another character splits its lines evenly. Data 360 detects only \
                   commas, tabs, |, ;, ^, ¦ and U+0001, so each line would load as a single value.",
            fix: "Export the file again with commas between its values. If it really has one column, choose that \
                  column as the key.",
        },
        GuessRule::NoHeader => Help {
            title: "Header looks like data",
            what: "The first row holds values like those under it. If the file has no header, that row is lost.",
            fix: "Add a row of column names.",
        },
        GuessRule::DoubtfulKey => Help {
            title: "Is this the key?",
            what: "The key is Rowcall's guess, and either a likelier column has blank or repeated values, or the key \
                   holds something that rows may share, such as names or days. With another key, other rows may be lost.",
            fix: "Choose the key that the stream has in Data 360, or confirm this one. On the command line, use --key. \
                  In a stream file, remove “keyGuessed”.",
        },
        GuessRule::MixedColumn => Help {
            title: "Is this column text?",
            what: "The column was guessed as text, though its name or a good share of its values say number, date or \
                   flag. Any value loads as text, so bad ones go unnoticed.",
            fix: "Choose the type that the field has in Data 360, or confirm Text. In a stream file, remove “guessed” \
                  from the field.",
        },
    }
}

pub(super) fn sentence(args: &GuessArgs) -> String {
    match *args {
        GuessArgs::OtherDelimiter { separator, header } => other_delimiter(separator, &quoted(header)),
        GuessArgs::NoHeader { headers } => {
            format!("The header looks like a row of data: {}.", list(headers.iter().map(|header| quoted(header))))
        }
        GuessArgs::DoubtfulKey { key, rows, weakness, likelier } => {
            let key = quoted(key);
            let sentences = [
                Some(weakness.map_or_else(|| format!("Rowcall guessed {key} as the key."), |why| weak_key(&key, why))),
                likelier.map(likelier_key),
                (weakness.is_some_and(|why| why != Weakness::Shared) && rows < FEW_ROWS).then(|| {
                    let shown = count(rows, "row");
                    plural!(rows, "{shown} is too few to tell.", "{shown} are too few to tell.")
                }),
            ];
            sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
        GuessArgs::MixedColumn { column, other } => mixed_column(&quoted(column), other),
    }
}

fn other_delimiter(separator: char, header: &str) -> String {
    let separator = separator.to_string();
    match Delimiter::ALL.into_iter().find(|delimiter| delimiter.as_str() == separator) {
        Some(delimiter) => format!(
            "The file reads as one column, {header}, though {} split its lines evenly. Either another delimiter is set, or \
             each line is in quotes.",
            delimiter.plural()
        ),
        None if separator == " " => format!(
            "The file reads as one column, {header}. Its values are separated by spaces, which Data 360 does not split at."
        ),
        None => format!(
            "The file reads as one column, {header}. Its values are separated by {}, which Data 360 does not split at.",
            quoted(&separator)
        ),
    }
}

fn weak_key(key: &str, weakness: Weakness) -> String {
    match weakness {
        Weakness::Shared => format!(
            "Rowcall guessed {key} as the key, but many rows lack it or share it. If they are lines of one record, the key \
             needs a second column: the key finder (`rowcall keys`) proposes one."
        ),
        Weakness::Names => format!("Rowcall guessed {key} as the key, but it holds names, which can repeat or change."),
        Weakness::Times => {
            format!("Rowcall guessed {key} as the key, but it holds days or times, which two rows can share.")
        }
        Weakness::Details => {
            format!("Rowcall guessed {key} as the key, but it is no id, so two rows can share a value.")
        }
    }
}

fn likelier_key(likelier: &LikelierKey) -> String {
    let column = quoted(&likelier.column);
    let (blanks, duplicates) = (count(likelier.blanks, "row"), count(likelier.duplicates, "row"));
    match (likelier.blanks, likelier.duplicates) {
        (0, 0) => format!("{column} is an id too, and with it no row would lack a key or repeat one."),
        (_, 0) => format!("{column} looks likelier, and with it {blanks} would have no key."),
        (0, _) => format!("{column} looks likelier, and with it {duplicates} would repeat another row's key."),
        _ => format!(
            "{column} looks likelier, and with it {blanks} would have no key and {duplicates} would repeat another row's."
        ),
    }
}

fn mixed_column(column: &str, other: &OtherReading) -> String {
    let kind = other.format.as_ref().map_or(other.kind.to_string(), |pattern| format!("{} ({pattern})", other.kind));
    let (failing, values) = (number(other.failing), count(other.values, "value"));
    match other.example.as_deref().map(quoted) {
        None => format!("{column} was guessed as text, but every value in it would convert to a {kind}."),
        Some(example) if other.kind.is_temporal() && other.format.is_none() => format!(
            "{column} was guessed as text, since no date pattern reads values like {example}. As a {kind}, {failing} of \
             its {values} would fail."
        ),
        Some(example) => format!(
            "{column} was guessed as text, so any value loads. As a {kind}, {failing} of its {values} would fail, such as \
             {example}."
        ),
    }
}
