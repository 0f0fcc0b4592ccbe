//! `rowcall project`, run as a user runs it.

use std::fs;
use std::process::Command;

use crate::support::*;

const CUSTOMERS: &str = "customer_id,city\nC1,Oslo\nC2,Rome\n";
const ORDERS: &str = "order_id,customer_id\nO1,C1\nO2,C1\nO3,C2\n";

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs `rowcall project` with arguments that hold no spaces. Gives its standard output, and its standard error.
    #[track_caller]
    fn run(&self, arguments: &str, exit: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rowcall"));
        let output = command.arg("project").args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(exit), "{out}{err}");
        (out, err)
    }

    #[track_caller]
    fn report(&self, arguments: &str, exit: i32) -> Value {
        serde_json::from_str(&self.run(&format!("check {arguments} --format json"), exit).0).unwrap()
    }
}

fn with_files(files: &[&[&str]]) -> String {
    let stream = |(n, files)| json!({ "files": files, "stream": entry(&format!("S{n}"), json!({}))["stream"] });
    project_file(json!({ "streams": Vec::from_iter(files.iter().enumerate().map(stream)) })).to_string()
}

#[test]
fn an_inferred_project_checks_this_months_folder_and_never_last_months() {
    let folder = Folder::with(&[
        ("jan/customers.csv", CUSTOMERS),
        ("jan/orders.csv", ORDERS),
        ("jan/README.md", "Hello"),
        ("feb/customers.csv", CUSTOMERS),
        ("feb/orders.csv", &ORDERS.to_lowercase()),
        ("mar/customers.csv", CUSTOMERS),
    ]);
    for source in ["jan".to_owned(), folder.0.path().join("jan").display().to_string()] {
        let (project, notes) = folder.run(&format!("infer {source}"), 0);
        assert_says(notes, &["README.md"]);
        folder.write("p.json", project);
        assert_says(
            folder.run("check p.json", 0).0,
            &["Orders.customer_id → Customers.customer_id (guessed): All 3 rows match"],
        );
        assert_says(
            folder.run("check p.json --data feb", 1).0,
            &["but for letter case", "UPPER(sourceField['customer_id'])"],
        );
        assert_says(folder.run("check p.json --data mar", 1).0, &["No file matches", "Customers: 2 rows"]);
    }
    assert_says(folder.run("check p.json --data apr", 2).1, &["apr"]);
}

#[test]
fn the_json_report_has_the_documented_shape() {
    let folder = Folder::with(&[("p/customers.csv", "id\nA\n"), ("p/orders.csv", "id,customer\n1,A\n2,a\n3,\n")]);
    folder.write(
        "p/p.json",
        edit(&shop(json!({}), json!({})), json!({ "do": "add-union", "streams": ["Customers", "Orders"] })).to_json(),
    );
    let report = folder.report("p/p.json", 1);
    let found =
        ["/status", "/streams/1/name", "/streams/1/summary/records", "/unions/0/sharedKeys", "/links/0/nearMiss"];
    let expected = json!(["problems", "Orders", 3, 0, { "cause": "case", "matched": 1 }]);
    assert_eq!(json!(found.map(|path| report.pointer(path))), expected);
    assert_eq!(
        ["rows", "matched", "blank", "parentLost", "orphans"].map(|count| &report["links"][0][count]),
        [3, 1, 1, 0, 1]
    );
}

#[test]
fn patterns_find_files_in_folders_and_zips() {
    let one = "id\n1\n";
    let folder =
        Folder::with(&[("a1.csv", one), ("a2.csv", one), (".a3.csv", one), ("x/a4.csv", one), ("x/y/a5.csv", one)]);
    folder.write("z.zip", zip(&[("in/a6.csv", one), ("b.csv", one)]));
    folder.write(
        "p.json",
        with_files(&[&["*a?.csv", "a1.csv"], &["*/a*.csv"], &["x/**/*.csv"], &["*.zip/in/*"], &["z.zip"]]),
    );
    let report = folder.report("p.json", 1);
    let files = Vec::from_iter(report["streams"].as_array().unwrap().iter().map(|stream| &stream["files"]));
    assert_eq!(
        json!(files),
        json!([["a1.csv", "a2.csv"], ["x/a4.csv"], ["x/a4.csv", "x/y/a5.csv"], ["z.zip/in/a6.csv"], ["z.zip"]])
    );
}

#[test]
fn in_a_given_folder_a_stream_does_not_take_anothers_file() {
    let folder = Folder::with(&[("d/people.csv", "id\n1\n")]);
    folder.write("p.json", with_files(&[&["people.csv"], &["web/people.csv"], &["shop/*.csv"]]));
    let report = folder.report("p.json --data d", 1);
    assert_eq!([0, 1, 2].map(|stream| &report["streams"][stream]["passes"]), [true, false, false]);
}

#[test]
fn an_unreadable_file_fails_its_stream_and_a_wrong_setting_the_command() {
    let folder = Folder::with(&[("a.csv", "id\n1\n"), ("empty.csv", ""), ("other.csv", "code\n1\n")]);
    folder.write("p.json", with_files(&[&["empty.csv"], &["a.csv"]]));
    assert_says(folder.run("check p.json", 1).0, &["empty.csv is empty", "S1: 1 row"]);
    folder.write("p.json", with_files(&[&["other.csv"], &["a.csv"]]));
    let (out, err) = folder.run("check p.json", 2);
    assert_says(out, &["S1: 1 row"]);
    assert_says(err, &["S0", "“id”"]);
}

#[test]
fn a_projects_paths_are_only_read() {
    let stream = entry("A", json!({}))["stream"].to_string();
    let project = project_file(json!({ "streams": [{ "files": ["*.csv"], "stream": "s.json" }] })).to_string();
    let files = [("a.csv", "id\n1\n"), ("s.json", &stream), ("p.json", &project)];
    let folder = Folder::with(&files);
    for (name, text) in files {
        for option in ["--html", "--zip"] {
            assert_says(folder.run(&format!("check p.json {option} {name}"), 2).1, &["will not write over it"]);
        }
        assert_eq!(folder.read(name), text);
    }
    folder.run("check p.json --html r.html --zip r.zip", 0);
    assert_says(folder.read("r.html"), &["Every row of 1 stream loads"]);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 5);
}

#[test]
fn a_stream_file_must_be_an_ordinary_file() {
    let project = project_file(json!({ "streams": [{ "files": ["a.csv"], "stream": "folder" }] })).to_string();
    let folder = Folder::with(&[("folder/a", ""), ("p.json", &project)]);
    assert_says(folder.run("check p.json", 2).1, &["folder is not an ordinary file"]);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let project = project_file(json!({ "streams": [entry("A\u{1b}c\nok", json!({}))] })).to_string();
    assert_says(Folder::with(&[("p.json", &project)]).run("check p.json", 1).0, &["A\\u{1b}c\\nok"]);
}

#[test]
fn every_object_of_a_definition_becomes_a_stream() {
    let schema = "openapi: 3.0.3\ncomponents:\n  schemas:\n    people:\n      type: object\n      properties:\n        \
                  id: {type: string}\n    visits:\n      type: object\n      properties:\n        id: {type: string}\n";
    let folder = Folder::with(&[("defs/api.yaml", schema), ("defs/other.xml", "<Layout/>"), ("people.csv", "id\n1\n")]);
    folder.write("p.json", folder.run("import defs", 0).0);
    let report = folder.report("p.json", 1);
    assert_eq!(report["streams"][0]["summary"]["records"], 1);
    assert_eq!(report["streams"][1]["missing"], json!(["visits.csv"]));
}

#[test]
fn a_second_part_that_no_stream_takes_is_named() {
    let folder = Folder::with(&[("d/orders.csv", "id,v\n1,a\n"), ("d/other.csv", "x,y\n1,2\n")]);
    folder.write("p.json", with_files(&[&["orders.csv"]]));
    assert_eq!(folder.report("p.json --data d", 0)["status"], "clean");
    folder.write("d/orders_2.csv", "id,v\n2,a\n");
    let report = folder.report("p.json --data d", 0);
    assert_eq!(report["status"], "warnings");
    assert_says(&report["remarks"][0], &["orders_2.csv", "not checked"]);
}
