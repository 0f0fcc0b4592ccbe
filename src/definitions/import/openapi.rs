//! An Ingestion API schema: OpenAPI, with a flat object under `components.schemas` for each stream.

use hashbrown::HashSet;

use super::definition::{Declared, Definition};
use super::terms;
use super::tree::Node;
use crate::stream::Field;
use crate::words::{list, quoted};

/// The keywords of a field that are understood, or that say nothing about its values.
const PASSED: [&str; 8] = ["type", "format", "description", "title", "example", "examples", "nullable", "deprecated"];
/// The formats that only say how a number is stored.
const WIDTHS: [&str; 5] = ["int32", "int64", "float", "double", "decimal"];

pub(super) fn read(root: &Node) -> Vec<Definition> {
    let schemas = root.items().iter().flat_map(|document| document.get("components").get("schemas").entries());
    schemas.map(|(name, schema)| object(name, schema)).collect()
}

fn object(name: &str, schema: &Node) -> Definition {
    let properties = schema.get("properties").entries();
    let names: Vec<&str> = properties.iter().map(|(name, _)| name.as_str()).collect();
    let mut definition = Definition::of_schema(name, &names);
    for keyword in ["allOf", "anyOf", "oneOf", "$ref"].into_iter().filter(|key| schema.all(key).next().is_some()) {
        definition.notes.push(format!("Rowcall does not follow “{keyword}”, so the fields under it are left out."));
    }
    let required: HashSet<&str> = schema.all("required").filter_map(Node::as_text).collect();
    if !required.is_empty() {
        let note = "Rowcall rejects a row that lacks a field under “required”. Whether Data 360 does is not published.";
        definition.notes.push(note.into());
    }
    for (name, property) in properties.iter().filter(|(name, _)| !name.trim().is_empty()) {
        let field = Field { required: required.contains(name.as_str()), ..field(&mut definition, name, property) };
        definition.fields.push(Declared { field, targets: Vec::new() });
    }
    definition
}

fn field(definition: &mut Definition, name: &str, property: &Node) -> Field {
    let (kind, format) = (property.text("type"), property.text("format"));
    // A format that names a type says more than `string` does.
    let precise = format.filter(|format| terms::field_type(format).is_some());
    let odd_format = format.filter(|format| precise.is_none() && !WIDTHS.contains(format));
    let keywords = property.entries().iter().map(|(keyword, _)| keyword.as_str());
    let unchecked: Vec<String> = keywords
        .filter(|keyword| !PASSED.contains(keyword) && !keyword.starts_with("x-"))
        .map(quoted)
        .chain(odd_format.map(|format| format!("the format {}", quoted(format))))
        .collect();
    if !unchecked.is_empty() {
        definition.notes.push(format!("{} has {}, which Rowcall does not check.", quoted(name), list(unchecked)));
    }
    definition.field(name, precise.or(kind), None)
}
