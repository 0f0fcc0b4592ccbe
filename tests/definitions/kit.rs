use rowcall::read::Delimiter;
use rowcall::stream::{Category, Connector, Refresh};

use super::*;

const OBJECT: &str = "Visits2.dataSourceObject-meta.xml";
const TEMPLATE: &str = "Visits_9.dataStreamTemplate-meta.xml";

fn object(fields: &[&str]) -> String {
    let fields: String =
        fields.iter().map(|f| format!("<dataSourceFields>{}</dataSourceFields>", elements(f))).collect();
    let rest = elements("dataSource=AwsS3_Clinic; masterLabel=Clinic Visits; sourceObject=Clinic_Visits__dll");
    format!("<?xml version=\"1.0\"?>\n<DataSourceObject xmlns=\"urn:x\">{fields}{rest}</DataSourceObject>")
}

fn template(settings: &str) -> String {
    let delimiter = elements("paramName=delimiter; value=\t");
    let parameters = format!("<dataConnectionSourceParameters>{delimiter}</dataConnectionSourceParameters>");
    format!("<DataStreamTemplate>{parameters}{}</DataStreamTemplate>", elements(settings))
}

const ID: &str = "fullName=Visit_No; externalName=Visit No.; datatype=S; primaryIndexOrder=1";

#[test]
fn an_object_with_its_template() {
    let object = object(&[
        "fullName=Key; masterLabel=Key; datatype=S; isFormula=true; primaryIndexOrder=1; \
         fieldFormula=CONCAT(&apos;V&apos;,sourceField[&apos;R&amp;D&apos;])",
        "fullName=R_D; externalName=R&amp;D; datatype=N; isFormula=false; isDataRequired=true; fieldFormula=x",
        "fullName=Seen; externalName=Seen; datatype=F; dateFormat=<![CDATA[d/M/yyyy HH:mm]]>; isEventDate=true",
        "fullName=Edited; externalName=edited at; datatype=D; isRecordModified=true; primaryIndexOrder=0",
        "fullName=DataSource; datatype=S; isFormula=true; fieldFormula=Clinic",
        "fullName=KQ_Key; datatype=S",
        "fullName=cdp_sys_PartitionDate; datatype=F; isFormula=true",
    ]);
    let template = template("dataSourceObject=Visits2; objectCategory=Model_1.Engagement; refreshMode=FULL_REFRESH");
    let (stream, notes) = done(&[(TEMPLATE, &template), (OBJECT, &object)], &Answers::default());
    let key = "Key: text = CONCAT('V',sourceField['R&D'])";
    assert_eq!(fields(&stream), ["R&D: number!", "Seen: datetime d/M/yyyy HH:mm", "edited at: date", key]);
    let roles = [stream.name, stream.primary_key, stream.event_time, stream.record_modified];
    assert_eq!(roles.map(Option::unwrap), ["Clinic Visits", "Key", "Seen", "edited at"]);
    assert_eq!((stream.connector, stream.category), (Connector::CloudStorage, Category::Engagement));
    assert_eq!((stream.refresh, stream.file.delimiter, &notes[..]), (Some(Refresh::Full), Some(Delimiter::Tab), ""));
}

#[test]
fn every_type_letter() {
    let typed = "SEHUNPCBDF".chars().map(|letter| format!("fullName={letter}; datatype={letter}")).collect::<Vec<_>>();
    let object = object(&typed.iter().map(String::as_str).collect::<Vec<_>>());
    let (stream, _) = done(&[(OBJECT, &object)], &keyed(&["S"]));
    assert_eq!(stream.fields.iter().map(|field| field.kind).collect::<Vec<_>>(), rowcall::value::FieldType::ALL);
}

#[test]
fn a_template_goes_only_with_its_own_object() {
    let (object, none) = (object(&[ID]), Answers::default());
    let own = template("dataSourceObject=Visits2; masterLabel=Clinic Visits; refreshMode=UPSERT");
    assert_eq!(done(&[("renamed.xml", &object), (TEMPLATE, &own)], &none).0.refresh, Some(Refresh::Upsert));

    let other = template("dataSourceObject=Wards1; masterLabel=Wards; refreshMode=UPSERT");
    let (stream, notes) = done(&[(OBJECT, &object), (TEMPLATE, &other)], &none);
    assert_eq!(stream.refresh, None);
    assert_says(&notes, &["its object “Wards1” is missing", "refresh mode is unknown"]);
    assert_says(&try_import(&[(TEMPLATE, &own)], &none).unwrap_err(), &["“Visits2”", "Add the .dataSourceObject"]);
}

#[test]
fn an_engagement_stream_asks_for_its_event_time() {
    let template = template("dataSourceObject=Visits2; objectCategory=Engagement");
    let dated = object(&[ID, "fullName=Seen; datatype=F"]);
    let (topic, choices, _) = asked(&[(OBJECT, &dated), (TEMPLATE, &template)], &Answers::default());
    assert_eq!((topic, &choices[..]), (Topic::EventTime, "Seen"));
    let error = try_import(&[(OBJECT, &object(&[ID])), (TEMPLATE, &template)], &Answers::default()).unwrap_err();
    assert_says(&error, &["No field has a suitable type"]);
}

#[test]
fn a_key_in_parts_keeps_their_order() {
    let object = object(&["fullName=Ward; datatype=S; primaryIndexOrder=2", ID]);
    let (stream, notes) = done(&[(OBJECT, &object)], &Answers::default());
    assert_eq!(fields(&stream)[2], "Key: text = CONCAT(sourceField['Visit No.'], '|', sourceField['Ward'])");
    assert_says(&notes, &["The key is made of"]);
}

#[test]
fn nothing_is_dropped_in_silence() {
    let object = object(&[
        ID,
        "fullName=Sound; datatype=S; isFormula=true; fieldFormula=SOUNDEX(sourceField['Visit No.'])",
        "fullName=Hollow; datatype=S; isFormula=true",
        "fullName=Week; datatype=D; dateFormat=YYYY-ww",
        "fullName=Place; datatype=G; isRecordModified=true",
    ]);
    let template = template("dataSourceObject=Visits2; objectCategory=Content; refreshMode=PARTIAL_UPDATE");
    let (stream, notes) = done(&[(OBJECT, &object), (TEMPLATE, &template)], &Answers::default());
    assert_eq!(
        fields(&stream)[1..],
        ["Week: date?", "Place: text?", "Sound: text = SOUNDEX(sourceField['Visit No.'])"]
    );
    assert_says(&notes, &["cannot preview the formula of “Sound”", "“Hollow” has no formula", "“YYYY-ww”", "type “G”"]);
    assert_says(&notes, &["category “Content”", "refresh mode “PARTIAL_UPDATE”", "Record Modified field is “Place”"]);
}
