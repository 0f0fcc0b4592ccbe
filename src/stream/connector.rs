//! The table of connectors. All that differs between them is here, for the checker and the SQL to read.

use serde::{Deserialize, Serialize};

use crate::evidence::Evidence::{self, Assumed, Documented, Reported};
use crate::read::FileFormat;

/// How the rows reach Data 360.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Connector {
    /// A file uploaded in the browser.
    #[default]
    FileUpload,
    /// S3, Google Cloud Storage, Azure or SFTP.
    CloudStorage,
    /// A bulk job of the Ingestion API.
    BulkApi,
    /// Requests of JSON records to the Ingestion API.
    StreamingApi,
    /// Zero-copy with caching. One row a key is kept, and the rest vanish.
    Accelerated,
    /// Zero-copy without caching. No key is enforced.
    DirectAccess,
}

/// What a connector does about null and repeated keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPolicy {
    /// The losers of a collision are problem records.
    Reject,
    /// One row a key is kept, and the rest vanish.
    Drop,
    /// Neither the key nor a required value is enforced: every row loads.
    Ignore,
}

/// One row of the table.
#[derive(Clone, Copy, Debug)]
pub struct ConnectorRules {
    /// Its name at the start of a sentence.
    pub label: &'static str,
    /// What to pick in the new-stream wizard.
    pub wizard_choice: &'static str,
    /// Whether Data 360 reads the file itself. A zero-copy stream reads a table, of which the file is an export.
    pub takes_files: bool,
    /// The formats that it does not take, and who says so.
    pub refuses: &'static [(FileFormat, Evidence)],
    /// The most bytes in a file, and who says so.
    pub max_bytes: Option<(u64, Evidence)>,
    /// The most rows in a file (reported).
    pub max_rows: Option<u64>,
    /// The most files in one job (documented).
    pub max_files: Option<u64>,
    /// The most bytes in one request (documented).
    pub max_request_bytes: Option<u64>,
    /// Whether its columns are the fields of an Ingestion API schema, whose names have rules.
    pub has_schema: bool,
    /// Whether it takes gzip and zip files.
    pub takes_compressed: bool,
    /// Whether a file's name must be ASCII, with no colon or apostrophe.
    pub needs_plain_name: bool,
    /// Whether line breaks inside values are listed as unsupported.
    pub refuses_line_breaks: bool,
    /// Whether it is documented to take only UTF-8, commas and RFC 4180 quoting.
    pub needs_rfc_4180: bool,
    /// Whether dates must be `yyyy-MM-dd` and times in UTC ending in `Z`, whatever the field's pattern.
    pub needs_iso_dates: bool,
    /// What becomes of null and repeated keys.
    pub keys: KeyPolicy,
    /// Whether it copies rows into Data 360. If not, it has no Problem Records object and no Refresh History.
    pub ingests: bool,
    /// Whether some users report that it makes no Problem Records object.
    pub may_not_log: bool,
}

/// Salesforce does not say whether its megabyte is 10⁶ or 2²⁰ bytes. The smaller never calls too large a file ready.
const MB: u64 = 1_000_000;

/// A connector with no limits, for each row of the table to start from.
const UNLIMITED: ConnectorRules = ConnectorRules {
    label: "",
    wizard_choice: "",
    takes_files: true,
    refuses: &[],
    max_bytes: None,
    max_rows: None,
    max_files: None,
    max_request_bytes: None,
    has_schema: false,
    takes_compressed: false,
    needs_plain_name: false,
    refuses_line_breaks: false,
    needs_rfc_4180: false,
    needs_iso_dates: false,
    keys: KeyPolicy::Reject,
    ingests: true,
    may_not_log: false,
};

impl Connector {
    /// The connector's row of the table.
    #[inline]
    pub fn rules(self) -> &'static ConnectorRules {
        match self {
            Self::FileUpload => &ConnectorRules {
                label: "File Upload",
                wizard_choice: "File Upload",
                refuses: &[(FileFormat::Parquet, Assumed), (FileFormat::Json, Documented)],
                max_bytes: Some((2_000 * MB, Reported)),
                needs_plain_name: true,
                refuses_line_breaks: true,
                may_not_log: true,
                ..UNLIMITED
            },
            Self::CloudStorage => &ConnectorRules {
                label: "Cloud storage",
                wizard_choice: "Amazon S3, Google Cloud Storage, Azure or SFTP",
                refuses: &[(FileFormat::Json, Documented)],
                max_bytes: Some((50_000 * MB, Reported)),
                max_rows: Some(100_000_000),
                takes_compressed: true,
                needs_plain_name: true,
                refuses_line_breaks: true,
                ..UNLIMITED
            },
            Self::BulkApi => &ConnectorRules {
                label: "The bulk API",
                wizard_choice: "Ingestion API",
                refuses: &[(FileFormat::Parquet, Assumed), (FileFormat::Json, Documented)],
                max_bytes: Some((150 * MB, Documented)),
                max_files: Some(100),
                has_schema: true,
                needs_rfc_4180: true,
                needs_iso_dates: true,
                ..UNLIMITED
            },
            Self::StreamingApi => &ConnectorRules {
                label: "The streaming API",
                wizard_choice: "Ingestion API",
                refuses: &[(FileFormat::Csv, Documented), (FileFormat::Parquet, Assumed)],
                max_request_bytes: Some(200_000),
                has_schema: true,
                needs_iso_dates: true,
                ..UNLIMITED
            },
            Self::Accelerated => &ConnectorRules {
                label: "An accelerated stream",
                wizard_choice: "Zero-copy, with acceleration",
                takes_files: false,
                keys: KeyPolicy::Drop,
                ..UNLIMITED
            },
            Self::DirectAccess => &ConnectorRules {
                label: "A direct-access stream",
                wizard_choice: "Zero-copy, without acceleration",
                takes_files: false,
                keys: KeyPolicy::Ignore,
                ingests: false,
                ..UNLIMITED
            },
        }
    }
}
