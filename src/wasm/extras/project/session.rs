//! The one project that a worker is kept for: its files, and its last check. These calls pause, and may overlap.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::from_js;
use super::pool::{Pool, StreamPool};
use super::storage::Dropped;
use crate::project::{
    ArchivePlan, Assignment, BrokenLink, FileGroups, Files, LinkFix, LinkRows, LinkRowsQuery, PastProjectCheck,
    Project, ProjectCheck, ProjectReport, Session, SharedKeys,
};
use crate::read::RowEdit;
use crate::report::ReadyOptions;
use crate::wasm::ToJs;
use crate::wasm::extras::Extras;
use crate::wasm::job::{Job, Pacer};
use crate::wasm::sink::BlobSink;
use crate::wasm::{all_to_js, now};
use crate::{Error, Result};

/// A file as it was dropped.
#[derive(Deserialize, Tsify)]
pub struct DroppedFile {
    /// Its path in the folder that was dropped, with `/` between the parts, or its name.
    path: String,
    /// Its content, which may be packed.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Blob")]
    file: Blob,
}

/// A finished check of a project.
#[derive(Serialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct CheckedProject {
    /// What it found.
    report: ProjectReport,
    /// Which files it read.
    assignment: Assignment,
    /// The links that are worse than in the check before it, on the same files.
    broken: Vec<BrokenLink>,
}

/// The edits by hand of each text of a file.
#[derive(Deserialize, Tsify)]
pub struct FileEdits(Vec<Vec<RowEdit>>);

struct State {
    dropped: Rc<Dropped>,
    pool: Rc<Pool>,
    session: Session,
    /// The last finished check, unless the files have changed since.
    finished: RefCell<Option<Rc<ProjectCheck>>>,
    /// Counts checks and changes of files. Only a check that started after the last of them may finish.
    turn: Cell<u32>,
}

thread_local! {
    static STATE: Rc<State> = {
        let dropped = Rc::<Dropped>::default();
        let pool = Rc::new(Pool::new(Rc::clone(&dropped)));
        let session = Session::with_workers(Files::new(Rc::clone(&dropped)), now(), Rc::clone(&pool));
        Rc::new(State { dropped, pool, session, finished: RefCell::default(), turn: Cell::default() })
    };
}

fn state() -> Rc<State> {
    STATE.with(Rc::clone)
}

fn finished() -> Result<Rc<ProjectCheck>> {
    state().finished.borrow().clone().ok_or_else(|| Error::Refused("No check of the project has finished.".into()))
}

impl State {
    fn paths(&self) -> Vec<String> {
        self.dropped.files.borrow().keys().cloned().collect()
    }

    async fn assigned(&self, project: &Ts<Project>) -> Result<(Project, Assignment)> {
        let project = from_js(project)?;
        let assignment = self.session.files.assign(&project, &self.paths()).await?;
        Ok((project, assignment))
    }

    fn set_file(&self, path: String, file: Option<Blob>) {
        self.session.files.forget(&path);
        let mut files = self.dropped.files.borrow_mut();
        match file {
            Some(file) => files.insert(path, file),
            None => files.remove(&path),
        };
        self.finished.take();
        self.next_turn();
    }

    fn next_turn(&self) -> u32 {
        self.turn.set(self.turn.get() + 1);
        self.turn.get()
    }
}

#[wasm_bindgen]
impl Extras {
    /// Gives the project the workers that check its streams. It needs them before its first check, and keeps them.
    #[wasm_bindgen(js_name = useStreamPool)]
    pub fn use_stream_pool(&self, pool: StreamPool) {
        state().pool.connect(pool);
    }

    /// Adds files. One at a path that is taken replaces the old one.
    #[wasm_bindgen(js_name = addProjectFiles)]
    pub fn add_project_files(&self, files: Vec<Ts<DroppedFile>>) -> Result<()> {
        files.iter().try_for_each(|file| Ok(file.to_rust().map(|file| state().set_file(file.path, Some(file.file)))?))
    }

    /// Removes the files that were added at these paths.
    #[wasm_bindgen(js_name = removeProjectFiles)]
    pub fn remove_project_files(&self, paths: Vec<String>) {
        paths.into_iter().for_each(|path| state().set_file(path, None));
    }

    /// Which files each stream gets, by name and then by columns; which are missing; and which are left over.
    #[wasm_bindgen(js_name = assignFiles)]
    pub async fn assign_files(&self, project: Ts<Project>) -> Result<Ts<Assignment>> {
        state().assigned(&project).await?.1.to_js()
    }

    /// How `adoptFiles` would group the files of an empty project, from their headers alone.
    #[wasm_bindgen(js_name = groupFiles)]
    pub async fn group_files(&self) -> Result<Ts<FileGroups>> {
        let state = state();
        state.session.group_files(&state.paths()).await?.to_js()
    }

    /// The project with a stream for every table that is left over, and links to and from the new streams.
    #[wasm_bindgen(js_name = adoptFiles)]
    pub async fn adopt_files(&self, project: Ts<Project>, job: Option<Job>) -> Result<Ts<Project>> {
        let state = state();
        let (project, assignment) = state.assigned(&project).await?;
        state.session.adopt(project, assignment, &Pacer::for_check(job)).await?.0.to_js()
    }

    /// The project with a guessed link for each column that has none and seems to refer to another.
    #[wasm_bindgen(js_name = proposeLinks)]
    pub async fn propose_links(&self, project: Ts<Project>, job: Option<Job>) -> Result<Ts<Project>> {
        let state = state();
        let (project, assignment) = state.assigned(&project).await?;
        state.session.propose_links(project, &assignment, &Pacer::for_check(job)).await?.to_js()
    }

    /// The project with a file of an `Assignment` moved to the stream named `to`, or to a new one.
    #[wasm_bindgen(js_name = moveFile)]
    pub async fn move_file(
        &self,
        project: Ts<Project>,
        file: String,
        to: Option<String>,
        job: Option<Job>,
    ) -> Result<Ts<Project>> {
        let state = state();
        let (project, assignment) = state.assigned(&project).await?;
        state.session.move_file(project, assignment, &file, to.as_deref(), &Pacer::for_check(job)).await?.to_js()
    }

    /// Checks the streams, links and unions that have changed since the last check, and reports on all.
    #[wasm_bindgen(js_name = checkProject)]
    pub async fn check_project(&self, project: Ts<Project>, job: Option<Job>) -> Result<Ts<CheckedProject>> {
        let state = state();
        let turn = state.next_turn();
        let (project, assignment) = state.assigned(&project).await?;
        let check = Rc::new(state.session.check(&project, &assignment, &Pacer::for_check(job)).await?);
        if turn != state.turn.get() {
            return Err(Error::Cancelled);
        }
        let broken = state.finished.replace(Some(Rc::clone(&check))).map(|before| check.broken_since(&before));
        state.dropped.prune();
        CheckedProject { report: check.report(), assignment, broken: broken.unwrap_or_default() }.to_js()
    }

    /// The links that a changed project would break, compared with the last check, which stays as it is.
    #[wasm_bindgen(js_name = previewProject)]
    pub async fn preview_project(&self, project: Ts<Project>, job: Option<Job>) -> Result<Vec<Ts<BrokenLink>>> {
        let (state, before) = (state(), finished()?);
        let (project, assignment) = state.assigned(&project).await?;
        all_to_js(&state.session.trial(&project, &assignment, &Pacer::from(job)).await?.broken_since(&before))
    }

    /// Sets the edits by hand of a file of an `Assignment`. The checks and downloads that follow have them.
    #[wasm_bindgen(js_name = setProjectEdits)]
    pub fn set_project_edits(&self, file: &str, edits: Ts<FileEdits>) -> Result<()> {
        state().session.files.set_edits(file, edits.to_rust()?.0);
        Ok(())
    }

    /// Up to `count` rows of one of a link's lists, from place `start`.
    #[wasm_bindgen(js_name = linkRows)]
    pub async fn link_rows(&self, query: Ts<LinkRowsQuery>, start: usize, count: usize) -> Result<Ts<LinkRows>> {
        finished()?.link_rows(query.to_rust()?, start..start.saturating_add(count)).await?.to_js()
    }

    /// Up to `count` of the keys that a union's streams share, from place `start`, with each stream's row.
    #[wasm_bindgen(js_name = sharedKeys)]
    pub async fn shared_keys(&self, union: usize, fixed: bool, start: usize, count: usize) -> Result<Ts<SharedKeys>> {
        finished()?.shared_keys(union, fixed, start..start.saturating_add(count)).await?.to_js()
    }

    /// The fixes for a link of the last check, the best first. Each has been tried on every row.
    #[wasm_bindgen(js_name = linkFixes)]
    pub async fn link_fixes(&self, link: usize, job: Option<Job>) -> Result<Vec<Ts<LinkFix>>> {
        all_to_js(&state().session.fixes(&*finished()?, link, &Pacer::from(job)).await?)
    }

    /// The report that `rowcall project check --format json` prints.
    #[wasm_bindgen(js_name = projectJson)]
    pub fn project_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(&finished()?.report()).map_err(std::io::Error::from)? + "\n")
    }

    /// One report to send on. Without `values` it holds no cell of the files.
    #[wasm_bindgen(js_name = projectHtml)]
    pub fn project_html(&self, values: bool) -> Result<String> {
        Ok(finished()?.html(values))
    }

    /// What the zip would hold, with each refusal and caution.
    #[wasm_bindgen(js_name = archivePlan)]
    pub async fn archive_plan(&self, options: Ts<ReadyOptions>, job: Option<Job>) -> Result<Ts<ArchivePlan>> {
        finished()?.archive_plan(options.to_rust()?, &Pacer::from(job)).await?.to_js()
    }

    /// One zip of all ready files, problem files and set-up sheets.
    #[wasm_bindgen(js_name = projectArchive)]
    pub async fn project_archive(&self, options: Ts<ReadyOptions>, job: Option<Job>) -> Result<Blob> {
        let mut out = BlobSink::default();
        finished()?.write_archive(options.to_rust()?, &mut out, &Pacer::from(job)).await?;
        Ok(out.finish()?)
    }

    /// What a saved project's history keeps of the last check.
    #[wasm_bindgen(js_name = projectHistoryEntry)]
    pub fn project_history_entry(&self, time: f64, fingerprint: String) -> Result<Ts<PastProjectCheck>> {
        finished()?.for_history(time, fingerprint).to_js()
    }
}
