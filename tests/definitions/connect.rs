use rowcall::stream::{Category, Connector, Refresh};
use serde_json::{Value, json};

use super::*;

fn request() -> Value {
    json!({
        "name": "Parcels",
        "connectorInfo": { "connectorType": "DataConnector", "connectorDetails": { "name": "UploadedFiles" } },
        "sourceFields": [
            { "name": "Parcel #", "dataType": "Number" },
            { "name": "Sent", "dataType": "DateTime", "format": "dd.MM.yyyy'T'HH:mm" },
            { "name": "P&P", "dataType": "Number" },
            { "name": "Contact", "dataType": "Text" }
        ],
        "mappings": [
            { "sourceFieldLabel": "Parcel #", "targetFieldName": "number" },
            { "sourceFieldLabel": "Sent", "targetFieldName": "sent_at", "transformationFormula": "sourceField['Sent']" },
            { "sourceFieldLabel": "P&P", "targetFieldName": "postage" },
            { "sourceFieldLabel": "Contact", "targetFieldName": "contact" },
            { "transformationFormula": "'<' + sourceField['Parcel #']", "targetFieldName": "Parcel_Key", "targetFieldReturntype": "TEXT" }
        ],
        "dataLakeObjectInfo": {
            "name": "Parcels_In__dll", "label": "Parcels In", "category": "Engagement",
            "eventDateTimeFieldName": "sent_at", "recordModifiedFieldName": "sent_at__c",
            "fields": [
                { "name": "Parcel_Key", "label": "Parcel Key", "dataType": "Text", "isPrimaryKey": true },
                { "name": "number", "label": "Parcel #", "dataType": "Number", "isPrimaryKey": false },
                { "name": "sent_at", "label": "Sent", "dataType": "DateTime" },
                { "name": "postage", "label": "P&P", "dataType": "Currency" },
                { "name": "contact", "dataType": "Email" },
                { "name": "DataSource__c", "dataType": "Text" }
            ]
        },
        "refreshConfig": { "refreshMode": "TOTAL_REPLACE", "isAccelerationEnabled": true }
    })
}

fn stream_of(json: &str) -> (Stream, String) {
    done(&[("parcels.json", json)], &Answers::default())
}

#[test]
fn a_request() {
    let (stream, notes) = stream_of(&request().to_string());
    let key = "Parcel Key: text = '<' + sourceField['Parcel #']";
    let wanted = ["Parcel #: number", "Sent: datetime dd.MM.yyyy'T'HH:mm", "P&P: currency", "Contact: email", key];
    assert_eq!(fields(&stream), wanted);
    let roles = [stream.name, stream.primary_key, stream.event_time, stream.record_modified];
    assert_eq!(roles.map(Option::unwrap), ["Parcels In", "Parcel Key", "Sent", "Sent"]);
    let settings = (stream.connector, stream.category, stream.refresh, &notes[..]);
    assert_eq!(settings, (Connector::FileUpload, Category::Engagement, Some(Refresh::Full), ""));
}

#[test]
fn every_spelling_gives_the_same_stream() {
    let mut listed = request();
    listed["dataLakeObjectInfo"] = json!([listed["dataLakeObjectInfo"]]);
    let plain = request().to_string();
    let reply = [("&", "&amp;"), ("'", "&#39;"), ("<", "&lt;"), ("dataType", "datatype"), ("Engagement", "ENGAGEMENT")]
        .into_iter()
        .chain([
            ("sourceFieldLabel", "sourceFieldName"),
            ("transformationFormula", "formula"),
            ("DateTime\"", "DATE_TIME\""),
        ])
        .fold(plain.replace("\"fields", "\"dataLakeFieldInfoRepresentation"), |text, (from, to)| {
            text.replace(from, to)
        });
    for variant in [
        listed.to_string(),
        plain.replace("\"fields", "\"dataLakeFieldInputRepresentations"),
        format!("[{plain}]"),
        format!(r#"{{"dataStreams": [{reply}], "nextPageUrl": null}}"#),
        format!(r#"{{"status": 0, "result": {reply}}}"#),
    ] {
        assert_eq!(stream_of(&variant), stream_of(&plain), "{variant}");
    }
}

#[test]
fn a_reply_without_mappings_says_what_it_lost() {
    let mut reply = request();
    reply["mappings"] = json!([]);
    let files = [("parcels.json", &reply.to_string()[..])];
    let (topic, choices, notes) = asked(&files, &Answers::default());
    assert_eq!((topic, &choices[..]), (Topic::Key, "Parcel #, Sent, Contact"));
    assert_says(&notes, &["fills the lake object's “Parcel_Key”, so", "includeMappings=true", "key is “Parcel_Key”"]);
    let (stream, _) = done(&files, &keyed(&["Parcel #"]));
    assert_eq!((stream.event_time.as_deref(), &fields(&stream)[3][..]), (Some("Sent"), "Contact: email"));
}

#[test]
fn a_lake_object_alone() {
    let fields_only = json!({ "dataLakeObjectInfo": { "name": "Bins__dll", "fields": [
        { "name": "Bin_Id__c", "label": "Bin Id", "dataType": "Text", "isPrimaryKey": true },
        { "name": "Loud__c", "dataType": "Text", "formula": "UPPER(Bin_Id__c)" },
        { "name": "KQ_Bin_Id__c", "dataType": "Text" }
    ]}});
    let (stream, notes) = stream_of(&fields_only.to_string());
    assert_eq!(fields(&stream), ["Bin Id: text", "Loud: text = UPPER(sourceField['Bin Id'])"]);
    assert_says(&notes, &["labels stand in for headers"]);
}

#[test]
fn a_formula_may_fill_the_field_that_a_column_is_named_after() {
    let trimmed = json!({
        "sourceFields": [{ "name": "id", "dataType": "Text" }],
        "mappings": [{ "sourceFieldLabel": "id", "formula": "TRIM(sourceField['id'])", "targetFieldName": "id" }],
        "dataLakeObjectInfo": { "fields": [{ "name": "id", "dataType": "Text", "isPrimaryKey": true }] }
    });
    let (stream, _) = stream_of(&trimmed.to_string());
    assert_eq!(fields(&stream), ["id: text", "id 2: text = TRIM(sourceField['id'])"]);
    assert_eq!(stream.primary_key.as_deref(), Some("id 2"));
}

#[test]
fn connectors() {
    for (source, mode, accelerated, wanted, is_noted) in [
        ("AwsS3", "INGEST", true, Connector::CloudStorage, false),
        ("AzureBlob", "INGEST", false, Connector::CloudStorage, false),
        ("SFTP", "INGEST", false, Connector::CloudStorage, false),
        ("IngestApi", "INGEST", false, Connector::BulkApi, false),
        ("Snowflake", "Direct_Access", true, Connector::Accelerated, false),
        ("Snowflake", "DIRECT_ACCESS", false, Connector::DirectAccess, false),
        ("SalesforceDotCom", "INGEST", false, Connector::FileUpload, true),
    ] {
        let mut json = request();
        (json["connectorInfo"], json["dataAccessMode"]) = (json!({ "connectorType": source }), json!(mode));
        json["refreshConfig"]["isAccelerationEnabled"] = json!(accelerated);
        let (stream, notes) = stream_of(&json.to_string());
        assert_eq!((stream.connector, notes.contains(source)), (wanted, is_noted), "{source}");
    }
}

#[test]
fn fields_that_are_listed_twice_count_once() {
    let mut reply = request();
    reply["dataLakeObjectInfo"]["dataLakeFieldInfoRepresentation"] = reply["dataLakeObjectInfo"]["fields"].clone();
    assert_eq!(stream_of(&reply.to_string()), stream_of(&request().to_string()));

    let listed = json!([{ "name": "id", "dataType": "Number", "isPrimaryKey": true }]);
    let bare = json!({ "dataLakeObjectInfo": { "fields": listed, "dataLakeFieldInfoRepresentation": listed } });
    let (stream, notes) = stream_of(&bare.to_string());
    assert_eq!((fields(&stream), stream.primary_key), (vec!["id: number".into()], Some("id".into())));
    assert!(!notes.contains("twice"), "{notes}");
}

#[test]
fn a_bare_currency_code_is_no_field_name() {
    let with_code = |kind: &str| {
        let mut request = request();
        let mapping =
            json!({ "transformationFormula": "EUR", "targetFieldName": "unit", "targetFieldReturntype": kind });
        request["mappings"].as_array_mut().unwrap().push(mapping);
        stream_of(&request.to_string())
    };
    let (stream, notes) = with_code("Currency");
    assert_eq!(stream, stream_of(&request().to_string()).0);
    assert_says(&notes, &["“unit” holds only the currency code EUR"]);
    assert_eq!(fields(&with_code("Text").0).last().unwrap(), "unit: text = 'EUR'");
}

#[test]
fn a_zero_copy_date_has_no_pattern() {
    let mut request = request();
    request["dataAccessMode"] = "Direct_Access".into();
    assert_eq!(fields(&stream_of(&request.to_string()).0)[1], "Sent: datetime");
}

#[test]
fn a_schema() {
    let listed = json!([{ "name": "id", "dataType": "Text" }, { "name": "version", "dataType": "Number" }]);
    let schemas = json!({ "schemas": [{ "name": "Parcels", "schemaType": "IngestApi", "fields": listed }] });
    let (stream, notes) = done(&[("schema.json", &schemas.to_string())], &keyed(&["id"]));
    assert_eq!(
        (fields(&stream), stream.connector),
        (vec!["id: text".into(), "version: number".into()], Connector::BulkApi)
    );
    assert_says(&notes, &["no category", "“version”"]);
}

#[test]
fn files_with_no_header_are_noted() {
    let notes = |on: bool| {
        let mut request = request();
        request["advancedAttributes"] = json!({ "headerlessRetrievalEnabled": on });
        stream_of(&request.to_string()).1
    };
    assert_says(&notes(true), &["files that have no header"]);
    assert_eq!(notes(false), "");
}

#[test]
fn the_orgs_own_problem_object_is_used() {
    let with = |name: &str| {
        let mut reply = request();
        reply["problemRecordDataLakeObjectName"] = name.into();
        let (stream, notes) = stream_of(&reply.to_string());
        (stream.problem_object().unwrap(), notes)
    };
    assert_eq!(with("PR_Parcels_In__dll"), ("PR_Parcels_In".into(), "".into()));
    assert_eq!(with("PR_Parcels_17__dll").0, "PR_Parcels_17");
    assert_says(&with("Errors__dll").1, &["logs problem records in “Errors__dll”"]);
}
