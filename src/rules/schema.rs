//! The Ingestion API's rules for the names in a schema, which the headers or keys that it is sent must match.

use serde::Serialize;

use super::headers::HeaderArgs;

/// The most characters in a name.
pub const MAX_NAME: usize = 80;

/// How many names with one fault get a notice of their own, before one that sums up the rest.
const NAMED: usize = 7;

const RESERVED: [&str; 8] = [
    "date_id",
    "location_id",
    "dat_account_currency",
    "dat_exchange_rate",
    "pacing_period",
    "pacing_end_date",
    "row_count",
    "version",
];

/// Why no schema can hold a field's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NameFault {
    /// It is empty, or has a character other than A to Z, a digit, `_` and `-`.
    Characters,
    /// It is longer than [`MAX_NAME`].
    TooLong,
    /// It ends in `__c`, as the lake object's name for the field does.
    ApiName,
    /// It has `__` elsewhere.
    DoubleUnderscore,
    /// The platform keeps it for itself.
    Reserved,
}

impl NameFault {
    /// Every fault, in the order that they are reported.
    pub const ALL: [Self; 5] = [Self::Characters, Self::TooLong, Self::ApiName, Self::DoubleUnderscore, Self::Reserved];

    /// Whether `name` has this fault.
    pub fn is_in(self, name: &str) -> bool {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        match self {
            Self::Characters => name.is_empty() || !name.bytes().all(is_allowed),
            Self::TooLong => name.chars().count() > MAX_NAME,
            Self::ApiName => name.ends_with("__c"),
            Self::DoubleUnderscore => name.trim_end_matches("__c").contains("__"),
            Self::Reserved => RESERVED.iter().any(|word| word.eq_ignore_ascii_case(name)),
        }
    }
}

/// The arguments of `schema-name` for each fault in `names`.
pub fn faults<'a>(names: &[&'a str]) -> Vec<HeaderArgs<'a>> {
    let of_fault = |reason: NameFault| {
        let mut names = names.iter().copied().filter(|name| reason.is_in(name));
        let mut notices =
            Vec::from_iter(names.by_ref().take(NAMED).map(|name| HeaderArgs::SchemaName { name, reason, more: 0 }));
        notices.extend(names.next().map(|name| HeaderArgs::SchemaName { name, reason, more: names.count() as u64 }));
        notices
    };
    NameFault::ALL.into_iter().flat_map(of_fault).collect()
}
