//! Finds where a record that does not parse ends, so that it spoils no other, and says what is wrong with it.

use memchr::{memchr_iter, memchr2};

use crate::words::{number, quoted};

/// The length of the broken record that `text` starts with, outside any array: its line, and the lines after it that
/// can only be the rest of a pretty-printed object.
pub(super) fn length_at_top(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_pretty = |first: &str| first.trim_ascii_end() == "{";
    let mut end = 0;
    while let Some(at) = memchr2(b'\n', b'\r', &bytes[end..]).map(|at| end + at) {
        let goes_on = match bytes[at..].trim_ascii_start() {
            [b'"' | b'}' | b']', ..] => true,
            next => {
                let is_indented = matches!(bytes[bytes.len() - next.len() - 1], b' ' | b'\t');
                is_indented && (!next.starts_with(b"{") || end > 0 || is_pretty(&text[..at]))
            }
        };
        if !goes_on {
            return at;
        }
        end = bytes.len() - bytes[at..].trim_ascii_start().len();
    }
    text.len()
}

/// The length of the broken record that `text` starts with, in an array. It ends where its brackets balance, or else
/// where the next record or the end of the array shows that they never will.
pub(super) fn length_in_array(text: &str) -> usize {
    let bytes = text.as_bytes();
    let (mut objects, mut arrays, mut in_string, mut is_escaped, mut previous) = (0u32, 0u32, false, false, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\n' | b'\r' if bytes.get(at + 1) == Some(&b'{') => return at,
            b'\n' | b'\r' => in_string = false,
            b'"' if !is_escaped => in_string = !in_string,
            // A missing quote has turned the strings inside out.
            b'}' if in_string && ends_record(&bytes[at + 1..]) => return at + 1,
            _ if in_string || byte.is_ascii_whitespace() => {}
            b'{' if at > 0 && arrays == 0 && (previous != b':' || objects == 0) => return at,
            b']' if at > 0 && arrays == 0 => return at,
            b',' if objects + arrays == 0 => return at,
            b'{' => objects += 1,
            b'[' => arrays += 1,
            b'}' | b']' => {
                let open = if byte == b'}' { &mut objects } else { &mut arrays };
                *open = open.saturating_sub(1);
                if objects == 0 && (arrays == 0 || bytes[0] == b'{') {
                    return at + 1;
                }
            }
            _ => {}
        }
        is_escaped = in_string && byte == b'\\' && !is_escaped;
        previous = if byte.is_ascii_whitespace() { previous } else { byte };
    }
    text.len()
}

/// Whether `rest`, which follows a closing brace, is the start of another record or the end of the array.
fn ends_record(rest: &[u8]) -> bool {
    let next = rest.strip_prefix(b",").map(|next| next.strip_prefix(b" ").unwrap_or(next));
    let end = rest.strip_prefix(b"]").map(|end| end.strip_prefix(b"}").unwrap_or(end));
    next.is_some_and(|next| matches!(next, [b'{', b'"', ..] | [b'\r' | b'\n', ..]))
        || end.is_some_and(|end| matches!(end, [] | [b'\r' | b'\n', ..]))
}

/// How many bytes of `text` the parser read before it met `error`.
pub(super) fn offset(text: &str, error: &serde_json::Error) -> usize {
    let line_break = error.line().checked_sub(2).and_then(|breaks| memchr_iter(b'\n', text.as_bytes()).nth(breaks));
    (line_break.map_or(0, |at| at + 1) + error.column()).min(text.len())
}

/// Why `record`, which starts on `line`, cannot be read. The parser met `error` after `offset` bytes.
pub(super) fn reason(record: &str, line: u64, error: &serde_json::Error, offset: usize) -> String {
    /// How many characters are shown on each side of the error.
    const CONTEXT: usize = 15;
    if !record.starts_with('{') {
        return format!("{} is not an object", quoted(record));
    }
    if error.is_eof() || offset > record.len() {
        return "it ends before its closing brace".into();
    }
    let at = (0..=offset).rev().find(|&at| record.is_char_boundary(at)).unwrap_or(0);
    let start = record[..at].char_indices().rev().take(CONTEXT).last().map_or(0, |(start, _)| start);
    let near: String = record[start..].chars().take(2 * CONTEXT).collect();
    let near = quoted(&Vec::from_iter(near.split_ascii_whitespace()).join(" "));
    let message = error.to_string();
    let what = message.split(" at line ").next().unwrap_or_default();
    match error.line() as u64 {
        0 | 1 => format!("{what}, near {near}"),
        within => format!("{what} on line {}, near {near}", number(line + within - 1)),
    }
}
