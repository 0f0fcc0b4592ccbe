//! Tells JSON objects from delimited text by their first bytes.

/// Whether `head` is the start of JSON objects, which may be broken. The headers `[id],[name]` and `{id},{name}` are not.
pub fn starts(head: &[u8]) -> bool {
    let text = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    if let Some(items) = after(text, "[") {
        return opens_object(items) || after(items, "]").is_some_and(<[u8]>::is_empty);
    }
    // The first line of a log may be a comment, or cut short at either end.
    let (first, rest) = text.split_at(memchr::memchr(b'\n', text).unwrap_or(text.len()));
    let is_fragment = matches!(first.trim_ascii_end(), [b'{' | b'#' | b'/', ..] | [.., b'}']);
    opens_object(text) || is_fragment && opens_object(rest)
}

/// What follows `token` at the start of `text`, white space aside.
pub(crate) fn after<'a>(text: &'a [u8], token: &str) -> Option<&'a [u8]> {
    text.trim_ascii_start().strip_prefix(token.as_bytes()).map(<[u8]>::trim_ascii_start)
}

/// Whether `text` starts with a brace, a key in either kind of quotes and a colon, or with an empty object.
fn opens_object(text: &[u8]) -> bool {
    match after(text, "{") {
        Some([quote @ (b'"' | b'\''), key @ ..]) => {
            let is_end = |&at: &usize| key[at] == *quote && (at == 0 || key[at - 1] != b'\\');
            (0..key.len()).find(is_end).is_some_and(|end| after(&key[end + 1..], ":").is_some())
        }
        Some([b'}', rest @ ..]) => after(rest, ",").is_none_or(|next| next.starts_with(b"{\"")),
        _ => false,
    }
}
