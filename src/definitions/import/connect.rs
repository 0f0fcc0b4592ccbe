//! A data stream of the Connect API, as a request that creates one or as a reply that lists some.
//!
//! `sourceFields` are the file's columns, the lake object has the key, and `mappings` lead from the one to the other.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use super::definition::{Declared, Definition, label_for, target_key};
use super::terms;
use super::tree::Node;
use crate::formula::source_field;
use crate::names::api_name;
use crate::stream::Field;
use crate::words::{list, quoted};

const FORMULA: [&str; 2] = ["transformationFormula", "formula"];
const LAKE_FIELDS: [&str; 3] = ["fields", "dataLakeFieldInputRepresentations", "dataLakeFieldInfoRepresentation"];

pub(super) fn read(file: &str, root: &Node) -> Vec<Definition> {
    // The Salesforce CLI wraps a reply in `result`.
    let replies = || root.items().iter().flat_map(|node| std::iter::once(node).chain(node.all("result")));
    let schemas = replies().flat_map(|node| node.all("schemas")).filter(|node| node.all("fields").next().is_some());
    let streams = replies().flat_map(|node| std::iter::once(node).chain(node.all("dataStreams")));
    let is_stream = |node: &&Node| node.all("sourceFields").chain(node.all("dataLakeObjectInfo")).next().is_some();
    streams
        .filter(is_stream)
        .map(|stream| read_stream(file, stream))
        .chain(schemas.map(|schema| read_schema(file, schema)))
        .collect()
}

/// An Ingestion API schema, as the Connect API takes and gives one.
fn read_schema(file: &str, schema: &Node) -> Definition {
    let name = text(schema, &["name", "label"]).unwrap_or(terms::component_name(file).into());
    let fields: Vec<(Cow<str>, &Node)> =
        schema.all("fields").filter_map(|field| Some((text(field, &["name"])?, field))).collect();
    let mut definition = Definition::of_schema(&name, &fields.iter().map(|(name, _)| &**name).collect::<Vec<_>>());
    for (header, field) in fields {
        let field = definition.field(&header, field.text("dataType"), None);
        definition.fields.push(Declared { field, targets: Vec::new() });
    }
    definition
}

/// The text under the first of `keys` that has any. Replies escape it as HTML; a bare `&` shows that it was not.
fn text<'a>(node: &'a Node, keys: &[&str]) -> Option<Cow<'a, str>> {
    let raw = keys.iter().find_map(|key| node.text(key))?;
    Some(quick_xml::escape::unescape(raw).unwrap_or(raw.into()))
}

fn read_stream(file: &str, stream: &Node) -> Definition {
    let lake = stream.get("dataLakeObjectInfo");
    let id = text(stream, &["name", "label"])
        .or(text(lake, &["name", "label"]))
        .unwrap_or(terms::component_name(file).into());
    let label = text(lake, &["label"]).or(text(stream, &["label"]));
    let mut definition = Definition::new(&id, label_for(lake.text("name").unwrap_or(&id), label.as_deref()));
    if stream.all("dataLakeObjectInfo").nth(1).is_some() {
        definition.notes.push("The stream fills several lake objects. Only the first is imported.".into());
    }

    let mut lake_fields: Vec<&Node> = LAKE_FIELDS.iter().flat_map(|key| lake.all(key)).collect();
    let keys = lake_fields.iter().filter(|field| field.flag("isPrimaryKey"));
    definition.key = keys.filter_map(|field| text(field, &["name"])).map(Cow::into_owned).collect();
    // A reply may list the same fields under two of those names.
    let mut seen = HashSet::new();
    lake_fields.retain(|field| seen.insert(field.text("name")));
    definition.event_time = text(lake, &["eventDateTimeFieldName"]).map(Cow::into_owned);
    definition.record_modified = text(lake, &["recordModifiedFieldName"]).map(Cow::into_owned);
    add_settings(&mut definition, stream, lake);
    if let Some(name) =
        text(stream, &["problemRecordDataLakeObjectName"]).or(text(lake, &["problemRecordDataLakeObjectName"]))
    {
        definition.set_problem_object(&name);
    }
    add_fields(&mut definition, stream, &lake_fields);
    definition
}

fn add_settings(definition: &mut Definition, stream: &Node, lake: &Node) {
    let (refresh, connector) = (stream.get("refreshConfig"), stream.get("connectorInfo"));
    definition.stream.category =
        definition.term("category", lake.text("category"), terms::category).unwrap_or_default();
    definition.stream.refresh = definition.term("refresh mode", refresh.text("refreshMode"), terms::refresh);

    let accelerated = refresh.flag("isAccelerationEnabled") || stream.flag("isAccelerationEnabled");
    let zero_copy = stream.text("dataAccessMode").and_then(|mode| terms::zero_copy(mode, accelerated));
    let details = connector.get("connectorDetails");
    let sources = [
        connector.text("connectorType").filter(|kind| terms::plain(kind) != "dataconnector"),
        details.text("type"),
        stream.text("dataSource"),
        details.text("name"),
        stream.text("dataStreamType"),
    ];
    definition.set_connector(zero_copy, &sources.into_iter().flatten().collect::<Vec<_>>());

    for (name, value) in stream.get("advancedAttributes").entries() {
        definition.set_file_option(name, value);
    }
}

fn add_fields(definition: &mut Definition, stream: &Node, lake_fields: &[&Node]) {
    let mut lake: HashMap<String, &Node> =
        lake_fields.iter().filter_map(|&field| Some((target_key(&text(field, &["name"])?), field))).collect();
    // A field of the lake object is filled from one place only.
    let mut in_lake = |api: &str| lake.remove(&target_key(api)).unwrap_or(Node::NOTHING);
    let mut targets: HashMap<Cow<str>, Vec<String>> = HashMap::new();
    let mut mapped = HashSet::new();

    for mapping in stream.all("mappings") {
        let Some(api) = text(mapping, &["targetFieldName"]) else {
            definition.notes.push("A mapping has no target field, and is left out.".into());
            continue;
        };
        let source = text(mapping, &["sourceFieldLabel", "sourceFieldName"]);
        let copies = |formula: &str| source.as_ref().is_some_and(|source| formula.trim() == source_field(source));
        let is_formula = text(mapping, &FORMULA).is_some_and(|formula| !copies(&formula));
        mapped.insert(target_key(&api));
        match source {
            _ if terms::is_system(&api) => {}
            _ if is_formula => add_formula(definition, &api, mapping, in_lake(&api)),
            Some(source) => targets.entry(source).or_default().push(api.into_owned()),
            None => {}
        }
    }

    // A reply often has no mappings. A column then fills the field that has its label, or the API name made from it.
    let mut labelled: HashMap<Cow<str>, Cow<str>> =
        lake_fields.iter().filter_map(|field| text(field, &["label"]).zip(text(field, &["name"]))).collect();
    let mut columns: Vec<(&Node, &[&str])> = stream.all("sourceFields").map(|column| (column, &["name"][..])).collect();
    if columns.is_empty() {
        definition.notes.push("There are no “sourceFields”, so the lake object's labels stand in for headers.".into());
        let unmapped = |field: &Node| field.text("name").is_some_and(|api| !mapped.contains(&target_key(api)));
        let plain = lake_fields.iter().filter(|field| unmapped(field) && text(field, &FORMULA).is_none());
        let plain = plain.filter(|field| !field.text("name").is_some_and(terms::is_system));
        columns = plain.map(|&field| (field, &["label", "name"][..])).collect();
    }
    for (column, keys) in columns {
        let Some(header) = text(column, keys) else {
            definition.notes.push("A source field has no name, and is left out.".into());
            continue;
        };
        let implied = labelled.remove(&header).map_or_else(|| api_name(&header), Cow::into_owned);
        match targets.remove(&header) {
            Some(targets) => add_column(definition, &header, column, in_lake(&targets[0]), targets),
            None if terms::is_system(&header) => {}
            None if mapped.contains(&target_key(&implied)) => {
                add_column(definition, &header, column, Node::NOTHING, vec![])
            }
            None => add_column(definition, &header, column, in_lake(&implied), vec![implied]),
        }
    }
    let mut unlisted: Vec<_> = targets.into_iter().collect();
    unlisted.sort();
    for (header, targets) in unlisted {
        add_column(definition, &header, Node::NOTHING, in_lake(&targets[0]), targets);
    }
    add_unmapped_fields(definition, lake_fields);
}

fn add_column(definition: &mut Definition, header: &str, column: &Node, lake_field: &Node, targets: Vec<String>) {
    let pattern = text(column, &["format"]);
    let field = definition.field(
        header,
        terms::refined_type(column.text("dataType"), lake_field.text("dataType")),
        pattern.as_deref(),
    );
    definition.fields.push(Declared { field, targets });
}

fn add_formula(definition: &mut Definition, api: &str, holder: &Node, lake_field: &Node) {
    let name = label_for(api, text(lake_field, &["label"]).as_deref());
    let field = definition.field(
        &name,
        terms::refined_type(holder.text("targetFieldReturntype"), lake_field.text("dataType")),
        None,
    );
    // The parser knows whether a formula was escaped as a whole, or only has an entity in one of its texts.
    let formula = FORMULA.iter().find_map(|key| holder.text(key)).map(str::to_owned);
    definition.fields.push(Declared { field: Field { formula, ..field }, targets: vec![api.into()] });
}

/// A field of the lake object that nothing fills so far is a formula field if it holds a formula, and is noted if not.
fn add_unmapped_fields(definition: &mut Definition, lake_fields: &[&Node]) {
    let mut filled = definition.filled();
    let mut unfilled = Vec::new();
    for field in lake_fields {
        match text(field, &["name"]).filter(|api| !terms::is_system(api) && filled.insert(target_key(api))) {
            Some(api) if text(field, &FORMULA).is_some() => add_formula(definition, &api, field, field),
            Some(api) => unfilled.push(quoted(&api)),
            None => {}
        }
    }
    if !unfilled.is_empty() {
        definition.notes.push(format!(
            "No column or formula fills the lake object's {}, so that is not checked. A reply holds its formulas only \
             if it was asked for with includeMappings=true.",
            list(unfilled)
        ));
    }
}
