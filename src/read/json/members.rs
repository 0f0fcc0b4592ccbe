//! Splits a JSON object into its members, each as it is written, so that numbers keep their digits.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::JsonType;

/// A key and its value, as slices of the object's text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member<'a> {
    /// With its quotes.
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Member<'a> {
    /// The key's text. One that escapes half a character stays as it is written.
    pub fn name(&self) -> Cow<'a, str> {
        string(self.key).unwrap_or(Cow::Borrowed(&self.key[1..self.key.len() - 1]))
    }

    pub fn json_type(&self) -> JsonType {
        match self.value.as_bytes() {
            b"null" | b"\"\"" => JsonType::Blank,
            [b'"', ..] => JsonType::String,
            [b't' | b'f', ..] => JsonType::Boolean,
            [b'{' | b'[', ..] => JsonType::Nested,
            _ => JsonType::Number,
        }
    }
}

/// The text of a valid JSON string, unless it escapes half a character.
pub(crate) fn string(written: &str) -> Option<Cow<'_, str>> {
    match memchr::memchr(b'\\', written.as_bytes()) {
        None => Some(Cow::Borrowed(&written[1..written.len() - 1])),
        Some(_) => serde_json::from_str(written).ok().map(Cow::Owned),
    }
}

/// The members of an object, in order and with any repeats.
pub(crate) struct Object<'a>(pub Vec<Member<'a>>);

impl<'a> Object<'a> {
    /// The object that `text` starts with, and where it ends. Values are skipped without recursion, however deep.
    pub fn parse(text: &'a str) -> serde_json::Result<(Self, usize)> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        let object = values.next().unwrap_or_else(|| serde_json::from_str(text))?;
        Ok((object, values.byte_offset()))
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::with_capacity(16)))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push(Member { key: key.get(), value: value.get() });
        }
        Ok(self)
    }
}
