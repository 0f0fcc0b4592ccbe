//! Tells records from the JSON files that describe streams.

use memchr::memmem;
use serde::Serialize;

use crate::read::json::{after, starts};

/// How much of a file [`sniff`] needs.
pub const HEAD_BYTES: usize = 64 << 10;

/// Keys that only Salesforce's definitions have.
const DEFINITION_KEYS: [&str; 4] = ["sourceFields", "dataLakeObjectInfo", "dataStreams", "openapi"];
/// Keys of stream files, project files and schemas. A record may have one too, so they count only in a lone object.
const SETUP_KEYS: [&str; 6] = ["version", "primaryKey", "fields", "streams", "components", "schemas"];

/// What a JSON file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum JsonContent {
    /// A request, an array of objects, or several objects.
    Records,
    /// One object, which may be a record. Among other files it is more likely a manifest.
    Object,
    /// A stream file, a project file or a definition.
    Setup,
}

/// What the file that starts with `head` holds, if it is JSON objects. It may be broken, and it may be UTF-16.
pub fn sniff(head: &[u8]) -> Option<JsonContent> {
    // Without the bytes that only UTF-16 has, its punctuation and keys are ASCII.
    let text = Vec::from_iter(head.iter().copied().filter(|byte| !matches!(byte, 0 | 0xfe | 0xff)));
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).trim_ascii_start();
    let has_any = |keys: &[&str]| keys.iter().any(|key| values_of(key, text).next().is_some());
    let is_request = || values_of("data", text).any(|value| value.starts_with(b"["));
    let opens_request = after(text, "{").is_some_and(|members| members.starts_with(b"\"data\""));
    starts(text).then(|| match text.starts_with(b"[") || is_request() || has_several_objects(text) {
        _ if has_any(&DEFINITION_KEYS) && !opens_request => JsonContent::Setup,
        true => JsonContent::Records,
        false if has_any(&SETUP_KEYS) => JsonContent::Setup,
        false => JsonContent::Object,
    })
}

/// Inside one document, an object follows a comma, a colon or a bracket. A broken first line may end in anything.
fn has_several_objects(text: &[u8]) -> bool {
    let first_line = memchr::memchr(b'\n', text).unwrap_or(text.len());
    let is_next = |at: usize| match text[..at].trim_ascii_end().last() {
        Some(b'}') => text[at + 1..].trim_ascii_start().starts_with(b"\""),
        Some(b'[') | None => false,
        Some(_) => at == first_line + 1,
    };
    memchr::memchr_iter(b'{', text).any(is_next)
}

/// The text after each `"key":`, at any depth.
fn values_of<'a>(key: &'a str, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
    let is_quoted = |&at: &usize| text[..at].ends_with(b"\"");
    let value = move |at: usize| after(text[at + key.len()..].strip_prefix(b"\"")?, ":");
    memmem::find_iter(text, key.as_bytes()).filter(is_quoted).filter_map(value)
}

#[cfg(test)]
mod tests {
    use super::JsonContent::*;
    use super::*;

    #[test]
    fn each_kind_is_known_by_its_content() {
        let cases = [
            (r#"{"data":[{"id":1,"version":2,"openapi":3}]}"#, Some(Records)),
            ("\u{feff} [\r\n {\"primaryKey\": 1}", Some(Records)),
            ("{\"version\":1}\n{\"version\":2}", Some(Records)),
            ("{\n  \"version\": 1\n}\n{\n  \"version\"", Some(Records)),
            ("{\"id\":\n{\"id\":2}", Some(Records)),
            ("d\":1}\n{\"id\":2}", Some(Records)),
            ("[]", Some(Records)),
            (r#"{"id":1}"#, Some(Object)),
            ("{'id': 1}", Some(Object)),
            (r#"{"version":1,"primaryKey":"id","fields":[{"name":"data"}]}"#, Some(Setup)),
            ("{\n\"version\": 1,\n\"fields\": [\n{\"name\": \"a\"},\n{\"name\":", Some(Setup)),
            (r#"{"kind":"project","streams":[]}"#, Some(Setup)),
            (r#"[{"name":"a","sourceFields":[]}]"#, Some(Setup)),
            ("[id],[name]\n1,a", None),
            ("{id},{name}\n1,a", None),
            ("payload\n{\"id\":1}", None),
            ("", None),
        ];
        for (text, content) in cases {
            assert_eq!(sniff(text.as_bytes()), content, "{text}");
            let wide = "\u{feff}".encode_utf16().chain(text.trim_start_matches('\u{feff}').encode_utf16());
            assert_eq!(sniff(&Vec::from_iter(wide.flat_map(u16::to_le_bytes))), content, "{text}");
        }
    }
}
