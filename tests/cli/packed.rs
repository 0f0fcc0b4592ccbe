//! Files that must be unpacked, and the commands that turn definitions into streams and streams into other forms.

use super::Folder;

#[test]
fn a_problem_file_comes_back_with_its_ready_file_whatever_the_encoding() {
    let folder = Folder::with(&[("in.csv", b"id,name\n\xe9,Zo\xeb\n,Bo\n")]);
    folder
        .run("check in.csv --key id --encoding latin1 --ready ready.csv --problems problems.csv")
        .expect(1, "windows-1252");
    assert_eq!(folder.read("ready.csv"), "id,name\né,Zoë\n");

    folder.run("check ready.csv problems.csv --key id --encoding latin1 --ready again.csv");
    assert_eq!(folder.read("again.csv"), "id,name\né,Zoë\n");
}

#[test]
fn bytes_that_do_not_decode_stop_the_ready_file() {
    let folder = Folder::with(&[("in.csv", b"id,name\n1,\x96\xbc\n2,\x96\n")]);
    let ran = folder.run("check in.csv --key id --encoding shift_jis --ready ready.csv");
    assert_eq!((ran.exit, folder.names()), (2, vec!["in.csv".to_owned()]), "{}", ran.err);
}

#[test]
fn import_asks_and_export_gives_the_columns_back() {
    let schema = b"components: {schemas: {bins: {properties: {row: {type: string}, bay: {type: number}}}}}";
    let folder = Folder::with(&[("bins.yaml", schema)]);
    let asked = folder.run("import bins.yaml");
    assert_eq!((asked.exit, &asked.out[..]), (2, ""));
    assert!(asked.err.contains("--key, once for each column. The choices are “row”, “bay”."), "{}", asked.err);

    std::fs::write(folder.path("s.json"), folder.run("import bins.yaml --key row --key bay --format json").out)
        .unwrap();
    assert_eq!(folder.run("export --stream s.json template").out, "row,bay\r\n");
    assert!(
        folder.run("export --stream s.json sheet").out.contains("CONCAT(sourceField['row'], '|', sourceField['bay'])")
    );
    assert!(folder.run("export --stream s.json schema").out.ends_with("bay:\n          type: number\n"));
}

#[test]
fn import_takes_the_folder_of_a_retrieve() {
    let folder = Folder::with(&[]);
    let column = "<mktDataTranFields><fullName>id</fullName><datatype>S</datatype></mktDataTranFields>";
    let key = "<mktDataLakeFieldAttributes><primaryIndexOrder>1</primaryIndexOrder></mktDataLakeFieldAttributes>";
    for (path, text) in [
        (
            "org/mktDataTranObjects/Bins.mktDataTranObject-meta.xml",
            format!("<MktDataTranObject>{column}</MktDataTranObject>"),
        ),
        (
            "org/objects/Bins__dll/fields/id__c.field-meta.xml",
            format!("<CustomField><fullName>id__c</fullName>{key}</CustomField>"),
        ),
        ("org/classes/Bins.cls", "public class Bins {}".into()),
        ("org/node_modules/a/broken.json", "{".into()),
    ] {
        std::fs::create_dir_all(folder.path(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path(path), text).unwrap();
    }
    let ran = folder.run("import org").expect(0, "");
    assert_eq!((&ran.json()["name"], &ran.json()["primaryKey"]), (&"Bins".into(), &"id".into()));
    assert!(!ran.err.contains("broken"), "{}", ran.err);
    folder.run("import org/classes").expect(2, "No file defines a stream");
}

#[test]
fn sql_for_a_project_takes_a_table_for_each_stream() {
    let stream = |name| serde_json::json!({"files": [], "stream": {"version": 1, "name": name, "primaryKey": "id"}});
    let project = serde_json::json!({
        "kind": "project", "version": 1, "streams": [stream("Shop"), stream("Web")], "unions": [{"streams": ["Shop", "Web"]}]
    });
    let folder = Folder::with(&[("p.json", project.to_string().as_bytes())]);
    let sql = |options: &str| folder.run(&format!("sql --project p.json --dialect spark {options}"));
    sql("--table Web=crm.web --order-by Shop=at")
        .expect(0, "FROM `crm`.`web`")
        .expect(0, "FROM `Shop`")
        .expect(0, "t.`at`");
    sql("--table crm.web").expect(2, "STREAM=NAME");
    sql("--table Webb=crm.web").expect(2, "Did you mean “Web”?");
}
