//! Metadata API files: a `DataSourceObject` has the fields, and a `DataStreamTemplate` the settings.

use super::definition::{Declared, Definition, label_for};
use super::terms;
use super::tree::Node;
use crate::stream::{Category, Field};
use crate::words::quoted;

/// The objects and templates of one import, each with its file's name.
#[derive(Default)]
pub(super) struct Kit {
    objects: Vec<(String, Node)>,
    templates: Vec<(String, Node)>,
}

impl Kit {
    /// Takes the file if it is an object or a template, and says whether it was.
    pub fn add(&mut self, file: &str, root: &Node) -> bool {
        let (found, node) = match root.entries() {
            [(element, node)] if element == "DataSourceObject" => (&mut self.objects, node),
            [(element, node)] if element == "DataStreamTemplate" => (&mut self.templates, node),
            _ => return false,
        };
        found.push((file.into(), node.clone()));
        true
    }

    /// A definition for each object. A template that belongs to none is noted.
    pub fn definitions(mut self, notes: &mut Vec<String>) -> Vec<Definition> {
        let ids: Vec<&str> = self.objects.iter().map(|(file, _)| file.split('.').next().unwrap_or(file)).collect();
        let mut take = |key: &str, value: Option<&str>| {
            let place = self.templates.iter().position(|(_, template)| value.is_some() && template.text(key) == value);
            place.map(|place| self.templates.remove(place).1)
        };
        // A template names its object's file. Only where that was renamed does the label have to do.
        let by_name: Vec<Option<Node>> = ids.iter().map(|id| take("dataSourceObject", Some(id))).collect();
        let mut definitions = Vec::new();
        for ((id, (_, object)), template) in ids.iter().zip(&self.objects).zip(by_name) {
            let template = template.or_else(|| take("masterLabel", object.text("masterLabel")));
            definitions.push(read(id, object, template.as_ref()));
        }
        notes.extend(self.templates.iter().map(|(file, template)| {
            let object = quoted(template.text("dataSourceObject").unwrap_or_default());
            format!("The template {file} is not used: its object {object} is missing, or has a template already.")
        }));
        definitions
    }
}

fn read(id: &str, object: &Node, template: Option<&Node>) -> Definition {
    let label = object.text("masterLabel");
    let name = object.text("sourceObject").map_or(label.unwrap_or(id).into(), |api| label_for(api, label));
    let mut definition = Definition::new(id, name);
    let mut key = Vec::new();
    for node in object.all("dataSourceFields") {
        let Some(api) = node.text("fullName").or(node.text("externalName")) else {
            definition.notes.push("A field has no name, and is left out.".into());
            continue;
        };
        // A nil element or 0 marks a field that is no part of the key.
        let order = node.text("primaryIndexOrder").and_then(|order| order.trim().parse::<f64>().ok());
        key.extend(order.filter(|&order| order > 0.0).map(|order| (order as u32, api.to_owned())));
        if node.flag("isEventDate") {
            definition.event_time = Some(api.into());
        }
        if node.flag("isRecordModified") {
            definition.record_modified = Some(api.into());
        }
        if !terms::is_system(api) {
            add_field(&mut definition, api, node);
        }
    }
    key.sort();
    definition.key = key.into_iter().map(|(_, api)| api).collect();
    add_settings(&mut definition, object, template.unwrap_or(Node::NOTHING));
    if template.is_none() {
        let note = "With no dataStreamTemplate file, the refresh mode is unknown and the category is a guess.";
        definition.notes.push(note.into());
    }
    definition
}

fn add_field(definition: &mut Definition, api: &str, node: &Node) {
    // A plain column has a `fieldFormula` too.
    let (name, formula) = match (node.flag("isFormula"), node.text("fieldFormula")) {
        (false, _) => (node.text("externalName").unwrap_or(api).to_owned(), None),
        (true, Some(formula)) => (label_for(api, node.text("masterLabel")), Some(formula.to_owned())),
        (true, None) => {
            return definition
                .notes
                .push(format!("The formula field {} has no formula, and is left out.", quoted(api)));
        }
    };
    let field = definition.field(&name, node.text("datatype"), node.text("dateFormat"));
    let field = Field { formula, required: node.flag("isDataRequired"), ..field };
    definition.fields.push(Declared { field, targets: vec![api.into()] });
}

fn add_settings(definition: &mut Definition, object: &Node, template: &Node) {
    let implied = if definition.event_time.is_some() { Category::Engagement } else { Category::Other };
    definition.stream.category =
        definition.term("category", template.text("objectCategory"), terms::category).unwrap_or(implied);
    definition.stream.refresh = definition.term("refresh mode", template.text("refreshMode"), terms::refresh);

    let zero_copy = template.text("streamType").and_then(|mode| terms::zero_copy(mode, false));
    let sources: Vec<&str> = object.text("dataSource").into_iter().collect();
    definition.set_connector(zero_copy, &sources);

    for parameter in template.all("dataConnectionSourceParameters") {
        if let Some(name) = parameter.text("paramName").or(parameter.text("fullName")) {
            definition.set_file_option(name, parameter.get("value"));
        }
    }
}
