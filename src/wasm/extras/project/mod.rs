//! Projects. The calls here need no files; those in [`session`] need a worker that is kept for one project.

mod holder;
mod pool;
mod session;
mod storage;

use std::collections::HashMap;

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::File;

use super::Extras;
use super::definitions::read_files;
use crate::project::{ImportedProject, PastProjectCheck, Project, ProjectEdit, SharedProject, project_alerts};
use crate::sql::{self, Dialect};
use crate::stream::Stream;
use crate::wasm::ToJs;
use crate::{Error, Result};

/// A stream file that was dropped with a project file.
#[derive(Deserialize, Tsify)]
pub struct StreamFileText {
    /// Its name or path.
    path: String,
    /// Its content.
    text: String,
}

/// Where a stream's rows are in a warehouse.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StreamTable {
    /// The stream's name.
    stream: String,
    /// The table or view, such as `sales.orders`.
    table: String,
    /// The column that stands for a file's order of rows.
    #[serde(default)]
    order_by: Option<String>,
}

/// A value as JSON, so that a misspelt setting is refused as it is in a file, not passed over.
fn json<T: Tsify>(value: &Ts<T>) -> String {
    js_sys::JSON::stringify(&value.js_value()).ok().and_then(|json| json.as_string()).unwrap_or_default()
}

fn from_js(project: &Ts<Project>) -> Result<Project> {
    Project::draft_from_json(&json(project))
}

#[wasm_bindgen]
impl Extras {
    /// A project with no streams.
    #[wasm_bindgen(js_name = emptyProject)]
    pub fn empty_project(&self) -> Result<Ts<Project>> {
        Project::default().to_js()
    }

    /// Whether a JSON file says that it is a project file.
    #[wasm_bindgen(js_name = isProjectFile)]
    pub fn is_project_file(&self, text: &str) -> bool {
        Project::is_project_file(text)
    }

    /// Reads a project file. A stream file that it names is found among `stream_files` by its name.
    #[wasm_bindgen(js_name = readProject)]
    pub fn read_project(
        &self,
        text: &str,
        #[wasm_bindgen(js_name = streamFiles)] stream_files: Vec<Ts<StreamFileText>>,
    ) -> Result<Ts<Project>> {
        let file = |file: &Ts<StreamFileText>| Ok(file.to_rust().map(|file| (file.path, file.text))?);
        let texts: HashMap<String, String> = stream_files.iter().map(file).collect::<Result<_>>()?;
        let read_stream = |wanted: &str| {
            let shared_parts =
                |path: &str| path.rsplit('/').zip(wanted.rsplit('/')).take_while(|(a, b)| a == b).count();
            let nearest =
                texts.iter().max_by_key(|(path, _)| (shared_parts(path), std::cmp::Reverse((path.len(), *path))));
            match nearest.filter(|(path, _)| shared_parts(path) > 0) {
                Some((_, text)) => Stream::from_json(text),
                None => {
                    Err(Error::Refused(format!("Its stream file {wanted} is missing. Drop it with the project file.")))
                }
            }
        };
        Project::from_json(text, &read_stream)?.to_js()
    }

    /// A project of every stream that definition files give. This needs a worker's `FileReaderSync`.
    #[wasm_bindgen(js_name = importProject)]
    pub fn import_project(&self, files: Vec<File>, paths: Vec<String>) -> Result<Ts<ImportedProject>> {
        Project::import(&read_files(&files, &paths)?)?.to_js()
    }

    /// One query that counts the links and unions. A stream that `tables` leaves out has a table of its own name.
    #[wasm_bindgen(js_name = projectSql)]
    pub fn project_sql(
        &self,
        project: Ts<Project>,
        dialect: Ts<Dialect>,
        tables: Vec<Ts<StreamTable>>,
    ) -> Result<String> {
        let project = from_js(&project)?;
        let mut relations = project.relations()?;
        for given in tables {
            let StreamTable { stream, table, order_by } = given.to_rust()?;
            let entry = &mut relations.tables[project.position(&stream)?];
            (entry.table, entry.order_by) = (table, order_by);
        }
        sql::write_relations(&relations, dialect.to_rust()?)
    }

    /// The project file.
    #[wasm_bindgen(js_name = projectFile)]
    pub fn project_file(&self, project: Ts<Project>) -> Result<String> {
        Ok(from_js(&project)?.to_json())
    }

    /// The project with one change made.
    #[wasm_bindgen(js_name = editProject)]
    pub fn edit_project(&self, project: Ts<Project>, edit: Ts<ProjectEdit>) -> Result<Ts<Project>> {
        from_js(&project)?.edited(ProjectEdit::from_json(&json(&edit))?)?.to_js()
    }

    /// What a link to this project would hold.
    #[wasm_bindgen(js_name = makeProjectLink)]
    pub fn make_project_link(&self, project: Ts<Project>) -> Result<Ts<SharedProject>> {
        SharedProject::of(&from_js(&project)?)?.to_js()
    }

    /// Reads the project file that a link held.
    #[wasm_bindgen(js_name = readProjectLink)]
    pub fn read_project_link(&self, text: &str) -> Result<Ts<SharedProject>> {
        SharedProject::read(text)?.to_js()
    }

    /// The project file to save in the browser.
    #[wasm_bindgen(js_name = projectForKeeping)]
    pub fn project_for_keeping(&self, project: Ts<Project>) -> Result<String> {
        from_js(&project)?.for_keeping()
    }

    /// How the last of a project's checks, oldest first, is worse than those before it.
    #[wasm_bindgen(js_name = projectAlerts)]
    pub fn project_alerts(&self, checks: Vec<Ts<PastProjectCheck>>) -> Result<Vec<String>> {
        Ok(project_alerts(&checks.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?))
    }
}
