//! The metadata of an ordinary org, in which a stream is spread over four kinds of file.
//!
//! A `DataStreamDefinition` has the settings and names the next two. A `MktDataTranObject`, the transport object, has
//! the file's columns. The lake object's fields have the key and the other roles. An `ObjectSourceTargetMap` leads
//! from the transport object to the lake object, and holds the formulas.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::definition::{Declared, Definition, label_for, target_key};
use super::terms;
use super::tree::Node;
use crate::stream::{Category, Connector, Field, Refresh};
use crate::words::{list, quoted};

/// The components of one retrieve, by their API names.
#[derive(Default)]
pub(super) struct Org {
    streams: BTreeMap<String, Node>,
    transports: BTreeMap<String, Node>,
    lakes: HashMap<String, Lake>,
    /// By the name of the transport object that they lead from.
    maps: HashMap<String, Vec<Node>>,
}

#[derive(Default)]
struct Lake {
    object: Option<Node>,
    fields: Vec<Node>,
}

/// The lake object of fields that came without their folder.
const UNKNOWN_LAKE: &str = "";

impl Org {
    /// Takes a component of the type `element`, if it is part of a stream.
    pub fn add(&mut self, path: &str, element: &str, node: Node) {
        let name = terms::component_name(path).to_owned();
        match element {
            "DataStreamDefinition" => drop(self.streams.insert(name, node)),
            "MktDataTranObject" => drop(self.transports.insert(name, node)),
            "ObjectSourceTargetMap" if node.text("targetObjectName").is_some_and(terms::is_lake_object) => {
                self.maps.entry(node.text("sourceObjectName").unwrap_or_default().into()).or_default().push(node);
            }
            "CustomObject" if terms::is_lake_object(&name) => {
                let lake = self.lakes.entry(name).or_default();
                // The Metadata API's own format keeps the fields in the object's file.
                lake.fields.extend(node.all("fields").cloned());
                lake.object = Some(node);
            }
            "CustomField" if node.all("mktDataLakeFieldAttributes").next().is_some() => {
                let object = path.rsplit(['/', '\\']).find(|folder| terms::is_lake_object(folder));
                self.lakes.entry(object.unwrap_or(UNKNOWN_LAKE).into()).or_default().fields.push(node);
            }
            _ => {}
        }
    }

    /// A definition for each stream. A retrieve with no `DataStreamDefinition` gives one for each transport object.
    pub fn definitions(&self, notes: &mut Vec<String>) -> Vec<Definition> {
        if self.streams.is_empty() {
            return self.transports.keys().map(|name| self.read(name, Node::NOTHING, name)).collect();
        }
        let (mut definitions, mut used) = (Vec::new(), HashSet::new());
        for (name, stream) in &self.streams {
            let transport = stream.text("mktDataTranObject").unwrap_or(name);
            used.insert(transport);
            definitions.push(self.read(name, stream, transport));
        }
        let unused = list(self.transports.keys().filter(|name| !used.contains(name.as_str())).map(|name| quoted(name)));
        if !unused.is_empty() {
            notes.push(format!("Transport objects that no dataStreamDefinition uses are left out: {unused}."));
        }
        definitions
    }

    fn read(&self, id: &str, stream: &Node, transport_name: &str) -> Definition {
        let transport = self.transports.get(transport_name).unwrap_or(Node::NOTHING);
        let maps = self.maps.get(transport_name).map_or(&[][..], Vec::as_slice);
        let lake_name = stream.text("mktDataLakeObject").or_else(|| maps.first()?.text("targetObjectName"));
        let lake_name = lake_name.map_or_else(|| format!("{transport_name}__dll"), str::to_owned);
        let (object, lake_fields) = self.lake(&lake_name);
        let map = maps.iter().find(|map| map.text("targetObjectName") == Some(&lake_name));

        let label = object.text("label").or(stream.text("masterLabel")).or(transport.text("masterLabel"));
        let mut definition = Definition::new(id, label_for(&lake_name, label));
        let lake_fields: Vec<(&str, &Node)> = lake_fields
            .filter_map(|field| Some((field.text("fullName").filter(|api| !terms::is_system(api))?, field)))
            .collect();
        if let Some(why) = missing_parts(transport, &lake_fields, map) {
            definition.notes.push(why.into());
        }
        add_fields(&mut definition, transport, &lake_fields, map);
        definition.set_roles(lake_fields.iter().map(|&(api, field)| (api, field.get("mktDataLakeFieldAttributes"))));
        if lake_fields.is_empty() {
            definition.set_roles(columns(transport));
        }
        add_settings(&mut definition, stream, transport, object);
        definition.lake_object = Some(lake_name);
        definition
    }

    /// A lake object and its fields. Fields that came without their folder can only be placed if there is one stream.
    fn lake(&self, name: &str) -> (&Node, impl Iterator<Item = &Node>) {
        let lake = self.lakes.get(name);
        let unplaced = self.lakes.get(UNKNOWN_LAKE).filter(|_| self.streams.len().max(self.transports.len()) == 1);
        let object = lake.and_then(|lake| lake.object.as_ref()).unwrap_or(Node::NOTHING);
        (object, lake.into_iter().chain(unplaced).flat_map(|lake| &lake.fields))
    }
}

/// What a partial retrieve leaves unknown.
fn missing_parts(transport: &Node, lake_fields: &[(&str, &Node)], map: Option<&Node>) -> Option<&'static str> {
    match (columns(transport).is_empty(), lake_fields.is_empty(), map.is_none()) {
        (true, true, _) | (false, false, false) => None,
        (true, false, _) => Some(
            "With no mktDataTranObject file, the lake object's names stand in for headers, and date patterns are unknown.",
        ),
        (false, true, true) => Some(
            "With no fields of the lake object and no objectSourceTargetMap file, the key and any formulas are unknown.",
        ),
        (false, true, false) => Some("With no fields of the lake object, the key and the formulas' types are unknown."),
        (false, false, true) => Some("With no objectSourceTargetMap file, any formulas are unknown."),
    }
}

/// A transport object's fields with their API names, in the file's order.
fn columns(transport: &Node) -> Vec<(&str, &Node)> {
    let fields = transport.all("mktDataTranFields");
    let mut columns: Vec<(&str, &Node)> =
        fields.filter_map(|field| Some((field.text("fullName").or(field.text("externalName"))?, field))).collect();
    columns.sort_by_cached_key(|(_, field)| field.text("sequence").and_then(|place| place.trim().parse::<u32>().ok()));
    columns
}

/// The field in `Object.Field__c`.
fn field_name(qualified: &str) -> &str {
    qualified.split_once('.').map_or(qualified, |(_, field)| field)
}

fn add_fields(definition: &mut Definition, transport: &Node, lake_fields: &[(&str, &Node)], map: Option<&Node>) {
    let lake: HashMap<String, &Node> = lake_fields.iter().map(|&(api, field)| (target_key(api), field)).collect();
    let in_lake = |api: &str| lake.get(&target_key(api)).copied().unwrap_or(Node::NOTHING);

    // The fields of the lake object that each column fills, by the column's API name.
    let mut targets: HashMap<String, Vec<String>> = HashMap::new();
    let mut computed = HashSet::new();
    for mapping in map.iter().flat_map(|map| map.all("fieldSourceTargetMaps")) {
        let Some(api) = mapping.text("targetField").map(field_name).filter(|api| !terms::is_system(api)) else {
            continue;
        };
        let formula = mapping.text("sourceFormula");
        if mapping.flag("isSourceFormula") {
            let Some(formula) = formula else { continue };
            let field = definition.field(&label_for(api, in_lake(api).text("label")), in_lake(api).text("type"), None);
            let field = Field { formula: Some(formula.into()), required: in_lake(api).flag("required"), ..field };
            definition.fields.push(Declared { field, targets: vec![api.into()] });
            computed.insert(target_key(api));
        } else if let Some(source) = mapping.text("sourceField").map(field_name).or(formula) {
            // Where `sourceField` is nil, `sourceFormula` holds the column's name.
            targets.entry(target_key(source)).or_default().push(api.into());
        }
    }

    let columns = columns(transport);
    for &(api, column) in &columns {
        let header = column.text("externalName").unwrap_or(api);
        let targets = match targets.remove(&target_key(api)).or_else(|| targets.remove(&target_key(header))) {
            Some(targets) => targets,
            None if terms::is_system(api) => continue,
            None if map.is_some() => Vec::new(),
            None => vec![api.into()],
        };
        let lake_field = targets.first().map_or(Node::NOTHING, |api| in_lake(api));
        let kind = terms::refined_type(column.text("datatype"), lake_field.text("type"));
        let field = definition.field(header, kind, column.text("dateFormat"));
        let required = column.flag("isDataRequired") || lake_field.flag("required");
        definition.fields.push(Declared { field: Field { required, ..field }, targets });
    }
    if columns.is_empty() {
        for &(api, lake_field) in lake_fields.iter().filter(|(api, _)| !computed.contains(&target_key(api))) {
            let header = lake_field.get("mktDataLakeFieldAttributes").text("externalName");
            let field =
                definition.field(&label_for(api, lake_field.text("label").or(header)), lake_field.text("type"), None);
            definition.fields.push(Declared { field, targets: vec![api.into()] });
        }
    }

    let filled = definition.filled();
    let unfilled =
        list(lake_fields.iter().filter(|(api, _)| !filled.contains(&target_key(api))).map(|(api, _)| quoted(api)));
    if !unfilled.is_empty() {
        definition
            .notes
            .push(format!("No column or formula fills the lake object's {unfilled}, so that is not checked."));
    }
}

fn add_settings(definition: &mut Definition, stream: &Node, transport: &Node, object: &Node) {
    let category = object.get("mktDataLakeAttributes").text("objectCategory").or(transport.text("objectCategory"));
    let implied = if definition.event_time.is_some() { Category::Engagement } else { Category::Other };
    definition.stream.category = definition.term("category", category, terms::category).unwrap_or(implied);

    let source = stream.text("dataConnectorType").or(transport.text("connector")).or(transport.text("dataSource"));
    definition.set_connector(None, source.as_slice());
    definition.stream.refresh = if definition.stream.connector == Connector::BulkApi {
        // Its metadata says FULL_REFRESH too, but the Ingestion API never replaces an object's rows.
        Some(Refresh::Upsert)
    } else {
        definition.term("refresh mode", stream.text("dataExtractMethods"), terms::refresh)
    };

    definition.file_pattern = stream.text("fileNameWildcard").map(str::to_owned);
    definition.set_parameters(stream.all("parameters"));
}
