//! The shape of Rowcall's problem file, which a steward corrects in a spreadsheet and drops back in.

use crate::value::{Decimal, NumberError};

/// The columns that follow the original ones.
pub const COLUMNS: [&str; 8] = [
    "rowcall_file",
    "rowcall_row",
    OUTCOME,
    "error_code__c",
    "error_fields__c",
    "detailed_error__c",
    RAW_LINE,
    FINGERPRINT,
];

/// Holds the row's outcome. A returned row stays out of the ready file if this says `removed`.
pub const OUTCOME: &str = "rowcall_outcome";

/// Identifies the row that each came from, so that it can take that row's place when it is returned.
pub const FINGERPRINT: &str = "rowcall_fingerprint";

/// Holds the whole line of a malformed row, whose values may stand under the wrong headers.
/// The row stays malformed until this cell is cleared.
pub const RAW_LINE: &str = "rowcall_malformed_line";

/// The places of the columns that Rowcall reads back. A steward may have deleted any of them.
#[derive(Clone, Copy, Debug)]
pub struct OwnColumns {
    /// How many original columns come before Rowcall's own.
    pub first: usize,
    /// The place of [`OUTCOME`].
    pub outcome: Option<usize>,
    /// The place of [`RAW_LINE`].
    pub malformed_line: Option<usize>,
    /// The place of [`FINGERPRINT`].
    pub fingerprint: Option<usize>,
}

impl OwnColumns {
    /// `None` unless the header is a problem file's.
    pub(super) fn find(headers: &[String]) -> Option<Self> {
        let is_own = |header: &String| COLUMNS.contains(&header.as_str());
        let marker = headers.iter().position(|header| is_own(header) && header.starts_with("rowcall_"))?;
        // The fields of the Problem Records object may have been moved forward. The data may have such columns too.
        let is_only = |header: &String| headers.iter().filter(|other| *other == header).count() == 1;
        let first =
            marker - headers[..marker].iter().rev().take_while(|header| is_own(header) && is_only(header)).count();
        let place = |name| headers.iter().position(|header| header == name);
        let (outcome, malformed_line, fingerprint) = (place(OUTCOME), place(RAW_LINE), place(FINGERPRINT));
        (first > 0).then_some(Self { first, outcome, malformed_line, fingerprint })
    }
}

/// How much of each file [`is_among`] needs.
pub const HEAD_BYTES: usize = 256 << 10;

/// Whether a batch has a problem file, given the first bytes of its files.
///
/// Such a batch may hold the ready file too, which Rowcall wrote as UTF-8 whatever encoding the stream declares.
pub fn is_among(heads: &[Vec<u8>]) -> bool {
    let has = |head: &[u8], name: &str| memchr::memmem::find(head, name.as_bytes()).is_some();
    heads.iter().any(|head| has(head, OUTCOME) || has(head, FINGERPRINT))
}

/// Whether a value needs an apostrophe in front, lest a spreadsheet run it as a formula or drop some of its digits.
/// A value that [`unguard`] would shorten gets one more, so that it comes back exact.
pub fn needs_guard(value: &str) -> bool {
    let bare = value.trim_start_matches('\'');
    let formula = bare.starts_with(['\t', '\r', '\n'])
        || bare.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let code =
        bare.bytes().all(|byte| byte.is_ascii_digit()) && (bare.len() > 11 || bare.len() > 1 && bare.starts_with('0'));
    formula || code || bare.len() < value.len() && is_restyled(bare)
}

/// Whether a value needs an apostrophe if it is text, whose spelling counts.
pub fn may_be_guarded(value: &str) -> bool {
    needs_guard(value) || is_restyled(value)
}

/// Whether a spreadsheet may read text as a number, a date or a time, and write it back another way: `1.20`, `1E5`,
/// `3-4`, `MAR1`.
fn is_restyled(value: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    const LONGEST: usize = 32;
    let is_mark = |c: char| c.is_ascii_digit() || " .,-/:%$€£()".contains(c);
    if value.len() > LONGEST
        || !value.contains(|c: char| c.is_ascii_digit())
        || value.bytes().all(|byte| byte.is_ascii_digit())
    {
        return false;
    }
    value.to_lowercase().split(is_mark).filter(|word| !word.is_empty()).all(|word| {
        let is_exponent = word == "e" && matches!(value.parse::<Decimal>(), Ok(_) | Err(NumberError::TooLarge));
        is_exponent
            || matches!(word, "am" | "pm")
            || word.len() > 2 && MONTHS.iter().any(|month| month.starts_with(word))
    })
}

/// The value that a cell of a problem file stands for.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|value| may_be_guarded(value)).unwrap_or(cell)
}
