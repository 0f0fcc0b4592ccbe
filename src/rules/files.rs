//! A file as a whole: its shape, and the limits of its connector.

use serde::Serialize;

use super::table::family;
use super::text::BytePlace;
use super::{Diagnostic, RootCause, Severity};
use crate::evidence::Evidence::{self, Assumed, Documented, Reported};
use crate::read::{Archive, Delimiter, FileFormat, Packing};
use crate::stream::Connector;
use crate::value::FieldType;

family! {
    File(FileRule, FileArgs<'a>):
    TitleRows "title-rows", Blocker, Assumed { header_row: u64, rows: u64, first: &'a str }
    NoRecords "no-records", Blocker, Assumed {}
    ConnectorLimit "connector-limit", Blocker, Reported { connector: Connector, #[serde(flatten)] limit: Limit }
    ProblemFile "problem-file", Blocker, Assumed { alone: bool }
    OtherSheets "other-sheets", Warning, Assumed { sheet: &'a str, others: &'a [String] }
    MergedCells "merged-cells", Warning, Assumed { ranges: u64, first: &'a str }
    SkippedMembers "skipped-members", Warning, Assumed { members: &'a [String] }
}

/// The most fields in any stream, formula fields included (reported).
const MAX_FIELDS: u64 = 1_050;
/// The most of them that may have one type (reported).
const MAX_FIELDS_OF_TYPE: u64 = 800;
/// The most fields in an object of an Ingestion API schema (documented).
pub const MAX_SCHEMA_FIELDS: u64 = 1_000;

/// The limit of a connector that a file, a batch or a stream is past.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "limit", rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each has its sentence in `messages`")]
pub enum Limit {
    Bytes { found: u64, most: u64 },
    RequestBytes { found: u64, most: u64 },
    Files { found: u64, most: u64 },
    Columns { found: u64, most: u64 },
    SchemaFields { found: u64, most: u64 },
    FieldsOfType { found: u64, most: u64, r#type: FieldType },
    Rows { found: u64, most: u64 },
    Format { found: FileFormat },
    Delimiter { found: Delimiter },
    Quoting,
    FileName,
    Compressed,
    Workbook,
}

/// What Data 360 would be given: one of the user's files, or one that Rowcall is about to write.
#[derive(Clone, Copy, Default)]
pub struct FileFacts<'a> {
    /// Its name.
    pub name: &'a str,
    /// The size of its text.
    pub bytes: u64,
    /// How many records it has.
    pub records: u64,
    /// How its rows are written.
    pub format: FileFormat,
    /// The size of its largest request, if it holds requests.
    pub request_bytes: u64,
    /// What separates its values.
    pub delimiter: Delimiter,
    /// Its header's row.
    pub header_row: u64,
    /// The rows above its header.
    pub titles: &'a [String],
    /// How it differs from plain UTF-8, if it may.
    pub packing: Option<&'a Packing>,
    /// Where it first has bytes that could not be decoded.
    pub undecoded: Option<BytePlace<'a>>,
    /// Whether an unquoted value has a quote inside it.
    pub stray_quotes: bool,
}

/// The notice about rows above a file's header, if it deserves one.
pub fn titles<'a>(file: &FileFacts<'a>, connector: Connector) -> Option<Diagnostic<'a>> {
    let first = file.titles.first().filter(|_| connector.rules().takes_files)?;
    Some(Diagnostic::new(FileArgs::TitleRows { header_row: file.header_row, rows: file.titles.len() as u64, first }))
}

/// The notices about what a file holds besides the values that were read.
pub fn left_unread(packing: &Packing) -> impl Iterator<Item = Diagnostic<'_>> {
    let Packing { sheet, other_sheets: others, merged_cells, skipped_members: members, .. } = packing;
    let args = [
        sheet.as_deref().filter(|_| !others.is_empty()).map(|sheet| FileArgs::OtherSheets { sheet, others }),
        merged_cells.as_ref().map(|merged| FileArgs::MergedCells { ranges: merged.count, first: &merged.first }),
        (!members.is_empty()).then_some(FileArgs::SkippedMembers { members }),
    ];
    args.into_iter().flatten().map(Diagnostic::new).chain(super::typed::nested_columns(packing))
}

/// The notice about a problem file, which blocks only if it is `alone` in its batch, whose other files have `format`.
pub fn problem_file(alone: bool, format: FileFormat) -> Diagnostic<'static> {
    let notice = Diagnostic::new(FileArgs::ProblemFile { alone });
    if alone {
        notice
    } else {
        let is_parquet = format == FileFormat::Parquet;
        let root_cause = if is_parquet { RootCause::ProblemFileBesideParquet } else { RootCause::ReturnedProblemFile };
        Diagnostic { severity: Severity::Warning, ..notice }.caused_by(root_cause)
    }
}

/// A notice for each of the connector's limits that a file is past.
pub fn limits(file: &FileFacts, connector: Connector) -> Vec<Diagnostic<'static>> {
    breaches(file, connector).into_iter().map(|breach| past_limit(connector, breach)).collect()
}

/// The notice about a batch of more files than one job takes.
pub fn too_many_files(found: u64, connector: Connector) -> Option<Diagnostic<'static>> {
    let most = connector.rules().max_files.filter(|&most| found > most)?;
    Some(past_limit(connector, (Limit::Files { found, most }, Documented)))
}

/// The notice about a stream with too many fields, given the type of each. The first `columns` are no formulas.
pub fn too_many_fields(types: &[FieldType], columns: usize, connector: Connector) -> Option<Diagnostic<'static>> {
    let (found, columns) = (types.len() as u64, columns as u64);
    let breach = if connector.rules().has_schema && columns > MAX_SCHEMA_FIELDS {
        (Limit::SchemaFields { found: columns, most: MAX_SCHEMA_FIELDS }, Documented)
    } else if found > MAX_FIELDS {
        (Limit::Columns { found, most: MAX_FIELDS }, Reported)
    } else {
        let counted = |&kind: &FieldType| (kind, types.iter().filter(|&&other| other == kind).count() as u64);
        let (r#type, found) = FieldType::ALL.iter().map(counted).find(|&(_, found)| found > MAX_FIELDS_OF_TYPE)?;
        (Limit::FieldsOfType { found, most: MAX_FIELDS_OF_TYPE, r#type }, Reported)
    };
    Some(past_limit(connector, breach))
}

fn past_limit(connector: Connector, (limit, evidence): (Limit, Evidence)) -> Diagnostic<'static> {
    let root_cause = match limit {
        Limit::Compressed | Limit::Workbook => Some(RootCause::SavedOtherwise),
        Limit::Format { .. } => Some(RootCause::OtherFormat),
        Limit::Columns { .. } | Limit::SchemaFields { .. } | Limit::FieldsOfType { .. } => {
            Some(RootCause::TooManyFields)
        }
        _ => None,
    };
    Diagnostic::new(FileArgs::ConnectorLimit { connector, limit }).with_evidence(evidence).caused_by(root_cause)
}

fn breaches(file: &FileFacts, connector: Connector) -> Vec<(Limit, Evidence)> {
    let rules = connector.rules();
    if !rules.takes_files {
        return Vec::new();
    }
    if let Some(&(found, evidence)) = rules.refuses.iter().find(|(format, _)| *format == file.format) {
        return vec![(Limit::Format { found }, evidence)];
    }
    let archive = file.packing.and_then(|packing| packing.archive);
    let has_odd_name = !file.name.is_ascii() || file.name.contains([':', '\'']);
    let is_compressed = matches!(archive, Some(Archive::Gzip | Archive::Zip));
    let max_bytes = rules.max_bytes.filter(|&(most, _)| file.bytes > most);
    let max_request = rules.max_request_bytes.filter(|&most| file.request_bytes > most);
    let max_rows = rules.max_rows.filter(|&most| file.records > most);
    let breaches = [
        max_bytes.map(|(most, evidence)| (Limit::Bytes { found: file.bytes, most }, evidence)),
        max_request.map(|most| (Limit::RequestBytes { found: file.request_bytes, most }, Documented)),
        max_rows.map(|most| (Limit::Rows { found: file.records, most }, Reported)),
        (rules.needs_rfc_4180 && file.delimiter != Delimiter::Comma)
            .then_some((Limit::Delimiter { found: file.delimiter }, Documented)),
        (rules.needs_rfc_4180 && file.stray_quotes).then_some((Limit::Quoting, Documented)),
        (rules.needs_plain_name && has_odd_name).then_some((Limit::FileName, Documented)),
        (!rules.takes_compressed && is_compressed).then_some((Limit::Compressed, Assumed)),
        (archive == Some(Archive::Workbook)).then_some((Limit::Workbook, Assumed)),
    ];
    breaches.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_of_each_size_limit() {
        type OfSize = fn(u64) -> FileFacts<'static>;
        let of_bytes: OfSize = |bytes| FileFacts { bytes, ..Default::default() };
        let of_request: OfSize =
            |request_bytes| FileFacts { request_bytes, format: FileFormat::Json, ..Default::default() };
        let limits: [(Connector, OfSize, u64); 5] = [
            (Connector::FileUpload, of_bytes, 2_000_000_000),
            (Connector::StreamingApi, of_request, 200_000),
            (Connector::CloudStorage, of_bytes, 50_000_000_000),
            (Connector::CloudStorage, |records| FileFacts { records, ..Default::default() }, 100_000_000),
            (Connector::BulkApi, of_bytes, 150_000_000),
        ];
        for (connector, file, most) in limits {
            assert_eq!(
                [most, most + 1].map(|n| breaches(&file(n), connector).len()),
                [0, 1],
                "{connector:?} at {most}"
            );
            assert_eq!(breaches(&file(most + 1), Connector::Accelerated), []);
        }
    }

    #[test]
    fn each_format_has_its_connectors() {
        use Connector::*;
        let takers = |format| {
            let all = [FileUpload, CloudStorage, BulkApi, StreamingApi, Accelerated, DirectAccess].into_iter();
            Vec::from_iter(all.filter(|&it| breaches(&FileFacts { format, ..Default::default() }, it).is_empty()))
        };
        assert_eq!(takers(FileFormat::Csv), [FileUpload, CloudStorage, BulkApi, Accelerated, DirectAccess]);
        assert_eq!(takers(FileFormat::Parquet), [CloudStorage, Accelerated, DirectAccess]);
        assert_eq!(takers(FileFormat::Json), [StreamingApi, Accelerated, DirectAccess]);
    }

    #[test]
    fn names_and_containers() {
        let refusers = |file: FileFacts| {
            [Connector::FileUpload, Connector::CloudStorage, Connector::BulkApi]
                .map(|connector| !breaches(&file, connector).is_empty())
        };
        let packed = |archive| {
            let packing = Packing { archive: Some(archive), ..Packing::default() };
            refusers(FileFacts { packing: Some(&packing), ..Default::default() })
        };
        for name in ["März.csv", "10:30.csv", "Q1's.csv"] {
            assert_eq!(refusers(FileFacts { name, ..Default::default() }), [true, true, false]);
        }
        assert_eq!(packed(Archive::Gzip), [true, false, true]);
        assert_eq!(packed(Archive::Workbook), [true, true, true]);
        assert_eq!(refusers(FileFacts { delimiter: Delimiter::Tab, ..Default::default() }), [false, false, true]);
    }
}
