//! The shape that YAML, XML and JSON have in common.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// A value. Numbers and booleans stay text, and a map keeps its order and its repeated keys, as XML needs.
#[derive(Clone, Debug)]
pub(super) enum Node {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    /// A null, or what is not there.
    pub const NOTHING: &'static Self = &Self::List(Vec::new());

    /// The keys and values of a map.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// The items of a list. Anything else stands for a list of itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// Every value under `key`, with lists opened. Case is ignored: Salesforce writes both `dataType` and `datatype`.
    pub fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Self> {
        self.entries().iter().filter(move |(name, _)| name.eq_ignore_ascii_case(key)).flat_map(|(_, node)| node.items())
    }

    /// The first value under `key`.
    pub fn get(&self, key: &str) -> &Self {
        self.all(key).next().unwrap_or(Self::NOTHING)
    }

    /// Its own text, unless that is blank.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text.as_str()).filter(|text| !text.trim().is_empty()) } else { None }
    }

    /// The text under `key`.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key).as_text()
    }

    /// Whether `key` is true.
    pub fn flag(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| text.trim().eq_ignore_ascii_case("true"))
    }

    /// The number of values in it, itself included, and the bytes of their text.
    pub fn size(&self) -> (usize, usize) {
        let add = |(values, bytes), (more_values, more_bytes)| (values + more_values, bytes + more_bytes);
        match self {
            Self::Text(text) => (1, text.len()),
            Self::List(items) => items.iter().map(Self::size).fold((1, 0), add),
            Self::Map(entries) => entries.iter().map(|(key, node)| add(node.size(), (0, key.len()))).fold((1, 0), add),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! visit_as_text {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E>(self, value: $kind) -> Result<Node, E> {
            Ok(Node::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit_as_text!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64);

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Text(format!("{value:?}")))
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::NOTHING.clone())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Map)
    }
}
