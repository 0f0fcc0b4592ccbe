//! Salesforce's words for the stream's settings. The formats spell them differently, and in any letter case.

use crate::names::words;
use crate::read::Delimiter;
use crate::stream::{Category, Connector, Refresh};
use crate::value::FieldType;

/// A word without its case and punctuation: `DATE_TIME` and `DateTime` are one.
pub(super) fn plain(word: &str) -> String {
    word.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// A type's name, or its letter in metadata.
pub(super) fn field_type(word: &str) -> Option<FieldType> {
    Some(match plain(word).as_str() {
        "s" | "text" | "string" | "textarea" | "longtextarea" => FieldType::Text,
        "e" | "email" => FieldType::Email,
        "h" | "phone" => FieldType::Phone,
        "u" | "url" | "uri" => FieldType::Url,
        "n" | "number" | "integer" => FieldType::Number,
        "p" | "percent" => FieldType::Percent,
        "c" | "currency" => FieldType::Currency,
        "b" | "boolean" | "checkbox" => FieldType::Boolean,
        "d" | "date" | "dateonly" => FieldType::Date,
        "f" | "datetime" => FieldType::Datetime,
        _ => return None,
    })
}

/// A field's type. A source knows five types. The lake object refines them, and text must convert to whatever it has.
pub(super) fn refined_type<'a>(source: Option<&'a str>, lake: Option<&'a str>) -> Option<&'a str> {
    match (source.map(field_type), lake.and_then(field_type)) {
        (None, _) => lake,
        (Some(Some(from)), Some(to)) if from.is_text() || from.is_numeric() && to.is_numeric() => lake,
        _ => source,
    }
}

/// Metadata puts the name of a reference model and a dot in front, and calls Other "Related".
pub(super) fn category(word: &str) -> Option<Category> {
    match plain(word.rsplit('.').next()?).as_str() {
        "profile" => Some(Category::Profile),
        "engagement" => Some(Category::Engagement),
        "other" | "related" => Some(Category::Other),
        _ => None,
    }
}

pub(super) fn refresh(word: &str) -> Option<Refresh> {
    match plain(word).as_str() {
        "upsert" | "incremental" | "nearrealtimeincremental" | "datetimecdc" | "numericcdc" | "binarycdc" => {
            Some(Refresh::Upsert)
        }
        "totalreplace" | "fullrefresh" | "replace" => Some(Refresh::Full),
        _ => None,
    }
}

pub(super) fn delimiter(word: &str) -> Option<Delimiter> {
    match word {
        r"\t" => Some(Delimiter::Tab),
        r"\u0001" => Some(Delimiter::StartOfHeading),
        _ => Delimiter::ALL
            .into_iter()
            .find(|delimiter| delimiter.as_str() == word || plain(&format!("{delimiter:?}")) == plain(word)),
    }
}

/// The connector that a source's name, such as `AwsS3_Orders`, stands for.
pub(super) fn connector(source: &str) -> Option<Connector> {
    words(source).iter().find_map(|word| match word.as_str() {
        "upload" | "uploaded" | "uploadedfiles" | "fileupload" => Some(Connector::FileUpload),
        "ingest" | "ingestapi" | "ingestion" => Some(Connector::BulkApi),
        "s3" | "awss3" | "gcs" | "blob" | "azureblob" | "storage" | "sftp" => Some(Connector::CloudStorage),
        _ => None,
    })
}

/// The zero-copy connector that an access mode stands for. Acceleration alone says nothing: S3 streams have it too.
pub(super) fn zero_copy(mode: &str, accelerated: bool) -> Option<Connector> {
    match plain(mode).as_str() {
        "directaccess" if !accelerated => Some(Connector::DirectAccess),
        "directaccess" | "directaccessaccelerated" => Some(Connector::Accelerated),
        _ => None,
    }
}

/// Whether the platform fills the field of this API name, and not the file. A package puts its namespace in front.
pub(super) fn is_system(name: &str) -> bool {
    let name = name.strip_suffix("__c").unwrap_or(name);
    let without_namespace = name.split_once("__").map(|(_, local)| local);
    std::iter::once(name).chain(without_namespace).any(|name| {
        matches!(name, "DataSource" | "DataSourceObject" | "InternalOrganization")
            || name.starts_with("KQ_")
            || name.starts_with("cdp_sys_")
    })
}

/// Whether this is the API name of a data lake object.
pub(super) fn is_lake_object(name: &str) -> bool {
    name.ends_with("__dll")
}

/// The API name of the metadata component in the file at `path`.
pub(super) fn component_name(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.split('.').next().unwrap_or(file)
}
