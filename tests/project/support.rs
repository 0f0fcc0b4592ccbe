//! A project on files in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::rc::Rc;

pub use pollster::block_on;
use rowcall::project::{
    Assignment, Files, LinkCounts, LinkRowKind, LinkRowsQuery, Project, ProjectCheck, ProjectEdit, Session, Storage,
};
use rowcall::read::{self, Input, Memory, NoProgress, Source, needs_unpacking};
use rowcall::stream::FileOptions;
use rowcall::unpack::{Limits, unpack};
use rowcall::value::Instant;
pub use serde_json::{Value, json};

/// The paths of the files that have been read from, since that was last asked.
type Reads = Rc<RefCell<Vec<String>>>;

struct InMemory {
    files: BTreeMap<String, Vec<u8>>,
    reads: Reads,
}

struct Watched {
    path: String,
    bytes: Memory,
    reads: Reads,
}

impl Source for Watched {
    fn size(&self) -> u64 {
        self.bytes.size()
    }

    fn cursor(&self, offset: u64) -> Box<dyn read::Cursor + '_> {
        self.reads.borrow_mut().push(self.path.clone());
        self.bytes.cursor(offset)
    }
}

impl Storage for InMemory {
    fn open(&self, path: &str, options: &FileOptions) -> rowcall::Result<Vec<Input>> {
        let (name, bytes) = (path.rsplit('/').next().unwrap(), &self.files[path]);
        let source = |bytes: &[u8]| Watched { path: path.into(), bytes: Memory::new(bytes), reads: self.reads.clone() };
        if !needs_unpacking(bytes, options.encoding.as_deref()) {
            return Ok(vec![Input::plain(name, source(bytes))]);
        }
        let texts = unpack(name, Cursor::new(bytes), options, &Limits::default(), || Ok(Vec::new()))?;
        Ok(texts
            .into_iter()
            .map(|text| Input { packing: text.packing, ..Input::plain(text.name, source(&text.text)) })
            .collect())
    }
}

/// Files, and a session on them.
pub struct Dropped {
    pub session: Session,
    paths: Vec<String>,
    reads: Reads,
}

impl Dropped {
    pub fn new(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let (paths, reads) = (files.iter().map(|(path, _)| (*path).to_owned()).collect(), Reads::default());
        let files = files.iter().map(|(path, bytes)| ((*path).to_owned(), bytes.as_ref().to_vec())).collect();
        let files = Files::new(InMemory { files, reads: reads.clone() });
        Self { session: Session::new(files, Instant::from_millis(1_800_000_000_000)), paths, reads }
    }

    pub fn assign(&self, project: &Project) -> Assignment {
        block_on(self.session.files.assign(project, &self.paths)).unwrap()
    }

    pub fn adopt(&self, project: Project) -> Project {
        let assignment = self.assign(&project);
        block_on(self.session.adopt(project, assignment, &NoProgress)).unwrap().0
    }

    pub fn guess(&self) -> Project {
        self.adopt(Project::default())
    }

    pub fn check(&self, project: &Project) -> ProjectCheck {
        block_on(self.session.check(project, &self.assign(project), &NoProgress)).unwrap()
    }

    /// The files that have been read from since the last call, each once.
    pub fn files_read(&self) -> Vec<String> {
        let mut paths = self.reads.take();
        paths.sort();
        paths.dedup();
        paths
    }
}

pub fn read(file: &Value) -> rowcall::Result<Project> {
    Project::from_json(&file.to_string(), &|path| panic!("{path} should not be read"))
}

fn merged(mut base: Value, top: Value) -> Value {
    base.as_object_mut().unwrap().extend(top.as_object().unwrap().clone());
    base
}

/// A project file with `parts` in it.
pub fn project_file(parts: Value) -> Value {
    merged(json!({ "kind": "project", "version": 1, "streams": [] }), parts)
}

pub fn project(parts: Value) -> Project {
    read(&project_file(parts)).unwrap()
}

/// The stream `name`, keyed on `id`, with `settings` on top. Its file is `name.csv` in small letters.
pub fn entry(name: &str, settings: Value) -> Value {
    let stream = json!({ "version": 1, "name": name, "primaryKey": "id" });
    json!({ "files": [format!("{}.csv", name.to_lowercase())], "stream": merged(stream, settings) })
}

/// The link between two ends that are written `Stream.field`.
pub fn link(from: &str, to: &str) -> Value {
    let end = |end: &str| end.split_once('.').map(|(stream, field)| json!({ "stream": stream, "field": field }));
    json!({ "from": end(from), "to": end(to) })
}

/// Customers and Orders with these settings, and a link from `Orders.customer` to `Customers.id`.
pub fn shop(customers: Value, orders: Value) -> Project {
    let streams = [entry("Customers", customers), entry("Orders", orders)];
    project(json!({ "streams": streams, "links": [link("Orders.customer", "Customers.id")] }))
}

/// Files for [`shop`]: a customer for each of `ids`, and an order for each of `references`.
pub fn shop_files(ids: &[&str], references: &[&str]) -> Dropped {
    let customers = table("id,name", ids.len(), |row| format!("\"{}\",x", ids[row]));
    let orders = table("id,customer", references.len(), |row| format!("{row},\"{}\"", references[row]));
    Dropped::new(&[("customers.csv", customers), ("orders.csv", orders)])
}

pub fn typed(field: &str, kind: &str) -> Value {
    json!({ "fields": [{ "name": field, "type": kind }] })
}

pub fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    format!("{header}\n{}", (0..rows).map(|n| row(n) + "\n").collect::<String>())
}

pub fn edit(project: &Project, edit: Value) -> Project {
    try_edit(project, edit).unwrap()
}

pub fn try_edit(project: &Project, edit: Value) -> rowcall::Result<Project> {
    project.clone().edited(ProjectEdit::from_json(&edit.to_string())?)
}

/// `[matched, blank, parent_lost, orphans]`, which must add up.
pub fn four(counts: &LinkCounts) -> [u64; 4] {
    let four = [counts.matched, counts.blank, counts.parent_lost, counts.orphans];
    assert_eq!(counts.rows, four.iter().sum::<u64>());
    four
}

/// The counts of a link, as the files are.
pub fn counts(check: &ProjectCheck, link: usize) -> [u64; 4] {
    let link = check.report().links.swap_remove(link);
    four(&link.counts.unwrap_or_else(|| panic!("{}", link.headline)))
}

/// The spreadsheet numbers of the rows in one of the first link's lists.
pub fn listed(check: &ProjectCheck, kind: LinkRowKind) -> Vec<u64> {
    let page = block_on(check.link_rows(LinkRowsQuery { link: 0, kind, fixed: false }, 0..usize::MAX)).unwrap();
    assert_eq!(page.listed, page.rows.len());
    page.rows.iter().map(|row| row.verdict.row).collect()
}

pub fn links(project: &Project) -> Vec<String> {
    project.links.iter().map(ToString::to_string).collect()
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook with a sheet of text for each name and CSV.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut related, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, (name, csv)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{}" r:id="r{n}"/>"#, n + 1);
        related +=
            &format!(r#"<Relationship Id="r{n}" Type="{RELATIONSHIPS}/worksheet" Target="worksheets/{n}.xml"/>"#);
        let cell = |cell| format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#);
        let rows = csv.lines().map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()));
        let sheet = format!("<worksheet><sheetData>{}</sheetData></worksheet>", rows.collect::<String>());
        parts.push((format!("xl/worksheets/{n}.xml"), sheet));
    }
    let main = format!(r#"<Relationship Id="r" Type="{RELATIONSHIPS}/officeDocument" Target="xl/workbook.xml"/>"#);
    parts.extend([
        ("[Content_Types].xml".into(), "<Types/>".into()),
        ("_rels/.rels".into(), format!("<Relationships>{main}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")),
    ]);
    zip(&Vec::from_iter(parts.iter().map(|(name, text)| (name.as_str(), text.as_str()))))
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    assert!(words.iter().all(|word| text.contains(word)), "{text:?} should say {words:?}");
}
