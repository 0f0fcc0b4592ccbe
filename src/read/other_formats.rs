//! Recognises files that are not delimited text, so that they are refused by name.

use memchr::memmem;
use serde::de::IgnoredAny;

use super::{Delimiter, Unreadable};

/// Refuses a file that starts with `head`, after any byte-order mark, if it is in another format.
/// `whole` says that `head` is all of it.
pub(super) fn refuse(head: &[u8], whole: bool) -> Result<(), Unreadable> {
    refuse_binary(head)?;
    let text = head.trim_ascii();
    match text.first() {
        Some(b'<') => markup(&text.to_ascii_lowercase(), whole).map_or(Ok(()), Err),
        // Office's “single file web page”.
        _ if text.starts_with(b"MIME-Version:") && memmem::find(text, b"multipart/related").is_some() => {
            Err(Unreadable::Html)
        }
        Some(b'{' | b'[') if is_json(text) => Err(Unreadable::Json),
        _ => Ok(()),
    }
}

#[inline(never)]
fn refuse_binary(head: &[u8]) -> Result<(), Unreadable> {
    const FORMATS: [(&[u8], &str); 5] = [
        (b"%PDF-", "a PDF"),
        (b"PAR1\x15", "a Parquet file"),
        (b"\xd0\xcf\x11\xe0", "an old-style or password-protected Office file"),
        (b"\x89PNG", "an image"),
        (b"\xff\xd8\xff", "an image"),
    ];
    if let Some((_, format)) = FORMATS.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Unreadable::OtherFormat(format));
    }
    // Text may hold a stray control character or two. Random bytes hold one in ten, and UTF-16 one in two.
    let start = &head[..head.len().min(4096)];
    let controls = start.iter().filter(|&&byte| matches!(byte, 0 | 2..=8 | 14..=25 | 28..=31)).count();
    if controls > 2 && controls * 25 > start.len() { Err(Unreadable::Binary) } else { Ok(()) }
}

/// HTML or XML, if `text`, in lower case, is either. Headers such as `<ticker>,<date>` and `<b>id</b>,name` are not.
fn markup(text: &[u8], whole: bool) -> Option<Unreadable> {
    const HTML_TAGS: [&str; 13] =
        ["html", "head", "body", "meta", "title", "style", "script", "link", "table", "div", "p", "h1", "center"];
    let find = |part: &str| memmem::find(text, part.as_bytes());
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b":_-.".contains(byte) || !byte.is_ascii();
    let name = String::from_utf8_lossy(&text[1..][..text[1..].iter().take_while(in_name).count()]);

    let declared = ["<?xml", "<!doctype", "<html"].iter().any(|start| text.starts_with(start.as_bytes()));
    let ends_a_cell = |end: usize| {
        let rest = &text[end..];
        Delimiter::ALL.iter().any(|delimiter| rest.starts_with(delimiter.as_str().as_bytes()))
    };
    let closing = format!("</{name}>");
    let is_header = find(">").is_some_and(|at| ends_a_cell(at + 1))
        || find(&closing).is_some_and(|at| ends_a_cell(at + closing.len()));
    let is_closed = if whole { text.ends_with(b">") } else { text.iter().rev().take(4096).any(|&byte| byte == b'>') };
    let has_elements = find("</").or(find("/>")).is_some();
    // HTML may leave its elements open.
    let opens_another = find(">").is_some_and(|at| text[at + 1..].trim_ascii_start().starts_with(b"<"));
    let is_html = HTML_TAGS.contains(&&*name);
    if !declared && (is_header || !(is_closed && has_elements || is_html && opens_another)) {
        return None;
    }
    let is_html = is_html || find("<html").or(find("<!doctype html")).is_some();
    Some(if is_html { Unreadable::Html } else { Unreadable::Xml })
}

/// Whether `text` is the start of a JSON document, or of one on each line. The header `[id],[name]` is neither.
fn is_json(text: &[u8]) -> bool {
    let mut documents = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match documents.next() {
        Some(Ok(_)) => matches!(text[documents.byte_offset()..].trim_ascii_start(), [] | [b'{' | b'[', ..]),
        Some(Err(error)) => error.is_eof(),
        None => false,
    }
}
