//! The metadata of a data kit: a `DataSourceObject` has the fields, and a `DataStreamTemplate` the settings.

use super::definition::{Declared, Definition, label_for};
use super::terms;
use super::tree::Node;
use crate::stream::{Category, Field};
use crate::words::{quoted, visible};

/// The objects and templates of one import, each with its file's name.
#[derive(Default)]
pub(super) struct Kit {
    objects: Vec<(String, Node)>,
    templates: Vec<(String, Node)>,
    has_bare_objects: bool,
}

impl Kit {
    /// Takes a `DataSourceObject`.
    pub fn add_object(&mut self, file: &str, object: Node) {
        if object.all("dataSourceFields").next().is_some() {
            self.objects.push((file.into(), object));
        } else {
            self.has_bare_objects = true;
        }
    }

    /// Takes a `DataStreamTemplate`.
    pub fn add_template(&mut self, file: &str, template: Node) {
        self.templates.push((file.into(), template));
    }

    /// Whether some object had no fields, as is usual outside a data kit.
    pub fn has_bare_objects(&self) -> bool {
        self.has_bare_objects
    }

    /// A definition for each object. A template that belongs to none is noted.
    pub fn definitions(mut self, notes: &mut Vec<String>) -> Vec<Definition> {
        let ids: Vec<&str> = self.objects.iter().map(|(file, _)| terms::component_name(file)).collect();
        let mut take = |key: &str, value: Option<&str>| {
            let place = self.templates.iter().position(|(_, template)| value.is_some() && template.text(key) == value);
            place.map(|place| self.templates.remove(place).1)
        };
        // A template names its object's file. Only where that was renamed is the label used.
        let by_name: Vec<Option<Node>> = ids.iter().map(|id| take("dataSourceObject", Some(id))).collect();
        let mut definitions = Vec::new();
        for ((id, (_, object)), template) in ids.iter().zip(&self.objects).zip(by_name) {
            let template = template.or_else(|| take("masterLabel", object.text("masterLabel")));
            definitions.push(read(id, object, template.as_ref()));
        }
        notes.extend(self.templates.iter().map(|(file, template)| {
            let object = quoted(template.text("dataSourceObject").unwrap_or_default());
            format!(
                "The template {} is not used: its object {object} is missing, or has a template already. Add the \
                 .dataSourceObject-meta.xml file, which lists the fields.",
                visible(file)
            )
        }));
        definitions
    }
}

fn read(id: &str, object: &Node, template: Option<&Node>) -> Definition {
    let label = object.text("masterLabel");
    let name = object.text("sourceObject").map_or(label.unwrap_or(id).into(), |api| label_for(api, label));
    let mut definition = Definition::new(id, name);
    let mut fields = Vec::new();
    for node in object.all("dataSourceFields") {
        match node.text("fullName").or(node.text("externalName")) {
            Some(api) if terms::is_system(api) => {}
            Some(api) => {
                add_field(&mut definition, api, node);
                fields.push((api, node));
            }
            None => definition.notes.push("A field has no name, and is left out.".into()),
        }
    }
    definition.set_roles(fields);
    definition.lake_object = object.text("sourceObject").map(str::to_owned);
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
    definition.set_parameters(template.all("dataConnectionSourceParameters"));
}
