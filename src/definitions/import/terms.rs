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
        "s" | "text" | "string" => FieldType::Text,
        "e" | "email" => FieldType::Email,
        "h" | "phone" => FieldType::Phone,
        "u" | "url" | "uri" => FieldType::Url,
        "n" | "number" | "integer" => FieldType::Number,
        "p" | "percent" => FieldType::Percent,
        "c" | "currency" => FieldType::Currency,
        "b" | "boolean" => FieldType::Boolean,
        "d" | "date" | "dateonly" => FieldType::Date,
        "f" | "datetime" => FieldType::Datetime,
        _ => return None,
    })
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
        "upsert" | "incremental" | "nearrealtimeincremental" => Some(Refresh::Upsert),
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

/// The connector that a source's name, such as `AwsS3_Orders`, gives away.
pub(super) fn connector(source: &str) -> Option<Connector> {
    words(source).iter().find_map(|word| match word.as_str() {
        "uploaded" | "uploadedfiles" | "fileupload" => Some(Connector::FileUpload),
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

/// Whether the platform fills the field of this API name, and not the file.
pub(super) fn is_system(name: &str) -> bool {
    matches!(name.strip_suffix("__c").unwrap_or(name), "DataSource" | "DataSourceObject" | "InternalOrganization")
        || name.starts_with("KQ_")
        || name.starts_with("cdp_sys_")
}
