//! The metadata of an ordinary org.

use rowcall::definitions::import::{ImportedStreams, import_all, may_hold_definitions};
use rowcall::read::Delimiter;
use rowcall::stream::{Category, Connector, Refresh};

use super::*;

type Files = Vec<(String, String)>;

fn wrap(element: &str, inside: &str) -> String {
    format!("<{element}>{inside}</{element}>")
}

fn each(element: &str, items: &[&str]) -> String {
    items.iter().map(|item| wrap(element, &elements(item))).collect()
}

/// The fields of a lake object, each as its own elements and its attributes.
const LAKE_FIELDS: [(&str, &str); 6] = [
    ("fullName=Loan_Key__c; label=Loan Key; type=Text", "primaryIndexOrder=1"),
    ("fullName=Card__c; label=Card; type=Text", "primaryIndexOrder=0"),
    ("fullName=Lent__c; type=DateTime", "isEventDate=true; isRecordModified=true"),
    ("fullName=Fee__c; type=Currency", "isEventDate=false"),
    ("fullName=lib__KQ_Loan_Key__c; type=Text", "primaryIndexOrder=2"),
    ("fullName=lib__DataSource__c; type=Text", "isEventDate=false"),
];

fn lake_field(element: &str, (own, attributes): (&str, &str)) -> String {
    wrap(element, &(elements(own) + &each("mktDataLakeFieldAttributes", &[attributes])))
}

/// The files that a retrieve has for a stream of loans called `name`.
fn retrieve(name: &str) -> Files {
    let settings = format!(
        "dataConnectorType=SFTP; dataExtractMethods=FULL_REFRESH; mktDataLakeObject={name}__dll; mktDataTranObject={name}"
    );
    let parameters = each("parameters", &["paramName=delimiter; value=|", "paramName=fileName; value=loans-*.csv"]);
    let columns = each(
        "mktDataTranFields",
        &[
            "fullName=Card_No; externalName=Card No.; datatype=S; isDataRequired=true; sequence=1",
            "fullName=Fee; externalName=Fee; datatype=N; sequence=10",
            "fullName=Lent; externalName=Lent; datatype=F; dateFormat=dd.MM.yyyy HH:mm; sequence=0",
        ],
    );
    let mappings = each(
        "fieldSourceTargetMaps",
        &[
            "isSourceFormula=false; sourceField=T.Card_No__c; sourceFormula=Card_No; targetField=L.Card__c",
            "isSourceFormula=false; sourceField=; sourceFormula=Fee; targetField=L.Fee__c",
            "isSourceFormula=false; sourceField=T.Lent__c; targetField=L.Lent__c",
            "isSourceFormula=true; sourceFormula=UPPER(sourceField[&apos;Card No.&apos;]); targetField=L.Loan_Key__c",
            "isSourceFormula=true; sourceFormula=&quot;Library&quot;; targetField=L.lib__DataSource__c",
        ],
    );
    let map = |from: &str, to: &str, mappings: &str| {
        let ends = elements(&format!("sourceObjectName={from}; targetObjectName={to}"));
        wrap("ObjectSourceTargetMap", &format!("{mappings}{ends}"))
    };
    let lake = format!("{name}__dll");
    let mut files = vec![
        (format!("{name}.dataStreamDefinition"), wrap("DataStreamDefinition", &(elements(&settings) + &parameters))),
        (
            format!("{name}.mktDataTranObject"),
            wrap("MktDataTranObject", &(columns + &elements("objectCategory=M.Engagement"))),
        ),
        (format!("{name}.dataSourceObject"), wrap("DataSourceObject", &elements("masterLabel=Loans"))),
        (format!("{name}_1.objectSourceTargetMap"), map(&lake, "Loan__dlm", "")),
        (format!("{name}_2.objectSourceTargetMap"), map(name, &lake, &mappings)),
        ("objects/Account/fields/Fee__c.field".into(), wrap("CustomField", &elements("fullName=Fee__c; type=Text"))),
        ("Admin.profile".into(), wrap("Profile", "")),
    ];
    let fields = LAKE_FIELDS.into_iter().enumerate();
    files.extend(
        fields.map(|(n, field)| (format!("objects/{lake}/fields/{n}.field"), lake_field("CustomField", field))),
    );
    files.into_iter().map(|(path, text)| (format!("app/{path}-meta.xml"), text)).collect()
}

fn without(mut files: Files, part: &str) -> Files {
    files.retain(|(path, _)| !path.contains(part));
    files
}

fn all(files: Files) -> ImportedStreams {
    import_all(&files.into_iter().map(|(name, text)| DefinitionFile { name, text }).collect::<Vec<_>>()).unwrap()
}

fn only(files: Files) -> (Stream, String) {
    let [imported] = all(files).streams.try_into().unwrap();
    (imported.stream, imported.notes.join(" "))
}

#[test]
fn a_stream_is_put_together_from_its_files() {
    let files = retrieve("Loans");
    let borrowed: Vec<(&str, &str)> = files.iter().map(|(path, text)| (&path[..], &text[..])).collect();
    let (stream, notes) = done(&borrowed, &Answers::default());
    let key = "Loan Key: text = UPPER(sourceField['Card No.'])";
    assert_eq!(fields(&stream), ["Lent: datetime dd.MM.yyyy HH:mm", "Card No.: text!", "Fee: currency", key]);
    let imported = all(files).streams.remove(0);
    assert_eq!((&imported.stream, imported.file_pattern.as_deref()), (&stream, Some("loans-*.csv")));

    let roles = [stream.name, stream.primary_key, stream.event_time, stream.record_modified];
    assert_eq!(roles.map(Option::unwrap), ["Loans", "Loan Key", "Lent", "Lent"]);
    assert_eq!((stream.connector, stream.category), (Connector::CloudStorage, Category::Engagement));
    assert_eq!((stream.refresh, stream.file.delimiter, &notes[..]), (Some(Refresh::Full), Some(Delimiter::Pipe), ""));
}

#[test]
fn fields_are_found_inside_their_object_or_without_their_folder() {
    let mut inline = without(retrieve("Loans"), "__dll");
    let fields = LAKE_FIELDS.map(|field| lake_field("fields", field)).concat();
    inline.push(("objects/Loans__dll.object".into(), wrap("CustomObject", &fields)));
    assert_eq!(only(inline), only(retrieve("Loans")));

    let flat = retrieve("Loans").into_iter().map(|(path, text)| (path.rsplit('/').next().unwrap().into(), text));
    assert_eq!(only(flat.collect()), only(retrieve("Loans")));
}

#[test]
fn the_ingestion_api_upserts_whatever_its_extract_method() {
    let files = retrieve("Loans").into_iter().map(|(path, text)| (path, text.replace("SFTP", "IngestApi")));
    let (stream, _) = only(files.collect());
    assert_eq!((stream.connector, stream.refresh), (Connector::BulkApi, Some(Refresh::Upsert)));
}

#[test]
fn a_partial_retrieve_says_what_is_unknown() {
    let lacking = |part| only(without(retrieve("Loans"), part));
    let (stream, notes) = lacking("__dll");
    assert_eq!((stream.primary_key, stream.category), (None, Category::Other));
    assert_says(&notes, &["no fields of the lake object", "no primary key", "no known event time"]);

    let (stream, notes) = lacking("objectSourceTargetMap");
    assert_eq!((stream.primary_key, stream.event_time), (None, Some("Lent".into())));
    assert_says(&notes, &["any formulas are unknown", "fills the lake object's “Loan_Key__c”"]);

    let (stream, notes) = lacking("mktDataTranObject");
    assert_eq!(fields(&stream)[..3], ["Card: text", "Lent: datetime", "Fee: currency"]);
    assert_says(&notes, &["stand in for headers"]);

    let (stream, _) = lacking("dataStreamDefinition");
    assert_eq!((stream.primary_key, stream.refresh), (Some("Loan Key".into()), None));
}

#[test]
fn a_stream_that_cannot_be_read_costs_only_itself() {
    let mut files: Files = (0..64).flat_map(|n| retrieve(&format!("Loans{n}"))).collect();
    files = without(files, "Loans7__dll");
    files.iter_mut().filter(|(path, _)| path.contains("Loans7.mktData")).for_each(|(_, text)| text.truncate(40));
    let ImportedStreams { streams, notes } = all(files);
    assert_eq!(streams.len(), 63);
    assert!(streams.iter().all(|imported| imported.notes.is_empty() && imported.stream.primary_key.is_some()));
    assert_says(&notes.join(" "), &["Loans7.mktDataTranObject-meta.xml is not valid XML", "“Loans7” is left out"]);
}

#[test]
fn a_data_kits_copy_is_used_only_if_the_retrieve_lacks_the_key() {
    let object = each("dataSourceFields", &["fullName=Kit; datatype=S; primaryIndexOrder=1"])
        + &elements("sourceObject=Loans__dll");
    let copy = vec![("Loans1.dataSourceObject-meta.xml".into(), wrap("DataSourceObject", &object))];
    let key = |files: Files| only([files, copy.clone()].concat()).0.primary_key.unwrap();
    assert_eq!([key(retrieve("Loans")), key(without(retrieve("Loans"), "__dll"))], ["Loan Key", "Kit"]);
}

#[test]
fn streams_of_one_name_are_told_apart() {
    let schema = "components: {schemas: {bins: {properties: {id: {type: string}}}}}";
    let streams = all(vec![("a.yaml".into(), schema.into()); 3]).streams;
    let names: Vec<String> = streams.into_iter().flat_map(|imported| imported.stream.name).collect();
    assert_eq!(names, ["bins", "bins 2", "bins 3"]);
}

#[test]
fn only_a_streams_files_are_read_from_a_folder() {
    let passed_over: Files = retrieve("Loans").into_iter().filter(|(path, _)| !may_hold_definitions(path)).collect();
    let paths: Vec<&str> = passed_over.iter().map(|(path, _)| &path[..]).collect();
    assert_eq!(paths, ["app/objects/Account/fields/Fee__c.field-meta.xml", "app/Admin.profile-meta.xml"]);
    assert!(["a/schema.yml", "objects/A__dll.object", "A.dataStreamDefinition"].into_iter().all(may_hold_definitions));
    assert!(![".sf/config.json", "objects/Account.object", "orders.csv"].into_iter().any(may_hold_definitions));
}
