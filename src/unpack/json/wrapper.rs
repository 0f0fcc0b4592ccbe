//! Reads the object around a request's records, which may be far too long to parse whole.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::read::json::string;

/// The key that a request's records are under.
pub(super) const DATA: &str = "data";

/// What follows `token` at the start of `text`, white space aside.
fn after(text: &str, token: char) -> Option<&str> {
    text.trim_start_matches(super::WHITE_SPACE).strip_prefix(token)
}

/// The value that `text` starts with, and what follows it.
fn value(text: &str) -> Option<(&str, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let value = values.next()?.ok()?;
    Some((value.get(), &text[values.byte_offset()..]))
}

/// The key that `text` starts with, and what follows its colon.
fn key(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let (key, rest) = after(text, '"').and_then(|_| value(text))?;
    Some((string(key)?, after(rest, ':')?))
}

/// In the object that `text` starts with, the first array that is `wanted`, given its key and the text after its
/// bracket. Gives that key, and where that text starts.
fn find_array(text: &str, wanted: impl Fn(&str, &str) -> bool) -> Option<(Cow<'_, str>, usize)> {
    let mut rest = after(text, '{')?;
    loop {
        let (name, member) = key(rest)?;
        if let Some(items) = after(member, '[').filter(|items| wanted(&name, items)) {
            return Some((name, text.len() - items.len()));
        }
        rest = after(value(member)?.1, ',')?;
    }
}

/// Where the records start, if `text` starts with a request.
pub(super) fn records_start(text: &str) -> Option<usize> {
    find_array(text, |name, _| name == DATA).map(|(_, start)| start)
}

/// The key of the first array of objects in the object that `text` starts with.
pub(super) fn other_key(text: &str) -> Option<Cow<'_, str>> {
    find_array(text, |_, items| after(items, '{').is_some()).map(|(name, _)| name)
}

/// Where a request ends, given the `text` after its array. `None` if that is malformed, or has more records.
pub(super) fn end(text: &str) -> Option<usize> {
    let mut rest = text;
    while let Some(member) = after(rest, ',') {
        rest = value(key(member).filter(|(name, _)| name != DATA)?.1)?.1;
    }
    after(rest, '}').map(|rest| text.len() - rest.len())
}
