//! Text to a tree, within limits. Each error completes a sentence that starts with the file's name.

use std::fmt::Display;

use hashbrown::HashMap;
use quick_xml::escape::unescape;

use super::tree::Node;
use crate::words::visible;

/// The most levels of nesting. Real definitions have fewer than ten.
const MAX_DEPTH: usize = 64;
/// The most bytes that YAML anchors and aliases may copy.
const MAX_COPIED: usize = 4 << 20;
/// What a copied value counts for, besides its text.
const VALUE_BYTES: usize = 64;

/// Parses XML, JSON or YAML, whichever the first character calls for.
pub(super) fn parse(text: &str) -> Result<Node, String> {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().chars().next() {
        None => Err("is empty".into()),
        Some('<') => xml(text),
        // serde_json limits the depth by itself.
        Some('{' | '[') => serde_json::from_str(text).map_err(|error| invalid("JSON", error)),
        Some(_) => yaml(text),
    }
}

fn invalid(format: &str, error: impl Display) -> String {
    let detail: String = error.to_string().chars().take(200).collect();
    format!("is not valid {format}: {}", visible(&detail))
}

fn check_depth(depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH { Err(format!("is nested more than {MAX_DEPTH} levels deep")) } else { Ok(()) }
}

/// An element with children becomes a map, and any other its text. Attributes say nothing that is needed.
fn xml(text: &str) -> Result<Node, String> {
    use quick_xml::events::Event;

    #[derive(Default)]
    struct Element {
        text: String,
        children: Vec<(String, Node)>,
    }

    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut current, mut parents) = (Element::default(), Vec::new());
    loop {
        let event = reader.read_event();
        let fault = |error: &dyn Display| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            invalid("XML", format!("{error}, on line {}", 1 + before.filter(|&byte| byte == b'\n').count()))
        };
        match event.map_err(|error| fault(&error))? {
            Event::Start(_) => {
                parents.push(std::mem::take(&mut current));
                check_depth(parents.len())?;
            }
            Event::End(tag) => {
                let parent = parents.pop().ok_or_else(|| fault(&"an element closes that never opened"))?;
                let Element { text, children } = std::mem::replace(&mut current, parent);
                let node = if children.is_empty() { Node::Text(text) } else { Node::Map(children) };
                current.children.push((tag.local_name().as_ref().to_owned(), node));
            }
            Event::Text(piece) => current.text += &piece.xml10_content(),
            Event::CData(piece) => current.text += &piece.xml10_content(),
            Event::GeneralRef(name) => {
                current.text += &unescape(&format!("&{};", name.xml10_content())).map_err(|error| fault(&error))?;
            }
            // Entities are declared there, and they can expand without end or name other files.
            Event::DocType(_) => return Err("has a DOCTYPE, which Salesforce's metadata never has".into()),
            Event::Eof if parents.is_empty() => return Ok(Node::Map(current.children)),
            Event::Eof => return Err(fault(&"it ends inside an element")),
            _ => {}
        }
    }
}

/// Several documents become a list.
fn yaml(text: &str) -> Result<Node, String> {
    use saphyr_parser::{Event, Parser};

    let (mut items, mut parents, mut anchors, mut copied) = (Vec::new(), Vec::new(), HashMap::new(), 0);
    let mut copy = |node: &Node| {
        let (values, bytes) = node.size();
        copied += values * VALUE_BYTES + bytes;
        let too_much = || format!("repeats more than {} MB through YAML aliases", MAX_COPIED >> 20);
        (copied <= MAX_COPIED).then(|| node.clone()).ok_or_else(too_much)
    };
    for event in Parser::new_from_str(text) {
        let (node, anchor) = match event.map_err(|error| invalid("YAML", error))?.0 {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                parents.push((std::mem::take(&mut items), anchor));
                check_depth(parents.len())?;
                continue;
            }
            end @ (Event::SequenceEnd | Event::MappingEnd) => {
                let (parent, anchor) = parents.pop().unwrap_or_default();
                let children = std::mem::replace(&mut items, parent);
                (if end == Event::MappingEnd { pairs(children)? } else { Node::List(children) }, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Node::Text(text.into_owned()), anchor),
            Event::Alias(anchor) => (copy(anchors.get(&anchor).ok_or("has a YAML alias that holds itself")?)?, 0),
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&node)?);
        }
        items.push(node);
    }
    Ok(Node::List(items))
}

fn pairs(keys_and_values: Vec<Node>) -> Result<Node, String> {
    let (mut nodes, mut entries) = (keys_and_values.into_iter(), Vec::new());
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        match key {
            Node::Text(key) if key == "<<" => {
                return Err("has a YAML merge key (<<), which Rowcall does not read".into());
            }
            Node::Text(key) => entries.push((key, value)),
            _ => return Err("has a YAML key that is not text".into()),
        }
    }
    Ok(Node::Map(entries))
}
