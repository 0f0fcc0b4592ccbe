//! The shape of Rowcall's problem file, which a steward corrects in a spreadsheet and drops back in.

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
        // With `rowcall_file` and its neighbours deleted, the fields of the Problem Records object come first.
        let first = marker - headers[..marker].iter().rev().take_while(|header| is_own(header)).count();
        let first = if headers[marker] == COLUMNS[0] { marker } else { first };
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
/// A value that already has apostrophes before such text gets one more, so that [`unguard`] is exact.
pub fn needs_guard(value: &str) -> bool {
    let value = value.trim_start_matches('\'');
    let formula = value.starts_with(['\t', '\r', '\n'])
        || value.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let code = value.bytes().all(|byte| byte.is_ascii_digit())
        && (value.len() > 11 || value.len() > 1 && value.starts_with('0'));
    formula || code
}

/// The value that a cell of a problem file stands for.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|value| needs_guard(value)).unwrap_or(cell)
}
