//! Each connector's limits on a file's size, columns, delimiter, container and name.

use super::Notice;
use crate::check::{CheckResult, Rule};
use crate::evidence::Evidence::{self, Assumed, Documented, Reported};
use crate::read::{Archive, Delimiter};
use crate::stream::{Action, Connector};
use crate::words::number;

/// Salesforce does not say whether its megabyte is 10⁶ or 2²⁰ bytes. The smaller never calls too large a file ready.
const MB: u64 = 1_000_000;

/// What a connector is asked to take.
#[derive(Clone, Copy)]
struct Upload<'a> {
    name: &'a str,
    bytes: u64,
    records: u64,
    columns: usize,
    delimiter: Delimiter,
    archive: Option<Archive>,
    stray_quotes: bool,
}

pub(super) fn limits(checked: &CheckResult, file: usize, downloaded: bool) -> impl Iterator<Item = Notice> {
    let (table, span, plan) = (&checked.batch().tables[file], &checked.batch().spans[file], checked.plan());
    let original = Upload {
        name: &table.input.name,
        bytes: table.size(),
        records: span.len() as u64,
        columns: table.layout.headers.len(),
        delimiter: if plan.rewrites_with(Action::Commas) { Delimiter::Comma } else { table.layout.delimiter },
        archive: table.input.packing.archive,
        stray_quotes: checked
            .findings()
            .rows(|tally| tally.rule == Rule::StrayQuote)
            .iter()
            .any(|row| span.contains(&row)),
    };
    // A download is plain text under a name of Rowcall's making.
    let upload = if downloaded { Upload { name: "", archive: None, ..original } } else { original };
    let breaches = breaches(plan.stream.connector, upload);
    breaches.into_iter().map(|(evidence, message)| Notice { evidence, ..Notice::new(Rule::ConnectorLimit, message) })
}

fn breaches(connector: Connector, upload: Upload) -> Vec<(Evidence, String)> {
    let mut breaches = Vec::new();
    let mut limit = |breached: bool, evidence, takes: String| {
        breaches.extend(breached.then(|| (evidence, format!("{} takes {takes}.", connector.rules().label))))
    };
    let size = |most| format!("at most {most} a file, and this one has {} MB", number(upload.bytes.div_ceil(MB)));
    let packed = matches!(upload.archive, Some(Archive::Gzip | Archive::Zip));

    match connector {
        Connector::FileUpload => {
            limit(upload.bytes > 2_000 * MB, Reported, size("2 GB"));
            limit(
                upload.columns > 1_050,
                Reported,
                format!("at most 1,050 columns, and this file has {}", number(upload.columns as u64)),
            );
        }
        Connector::CloudStorage => {
            limit(upload.bytes > 50_000 * MB, Reported, size("50 GB"));
            limit(
                upload.records > 100_000_000,
                Reported,
                format!("at most 100 million rows a file, and this one has {}", number(upload.records)),
            );
        }
        Connector::BulkApi => {
            limit(upload.bytes > 150 * MB, Documented, size("150 MB"));
            limit(
                upload.delimiter != Delimiter::Comma,
                Documented,
                format!("only commas, and this file is separated by {}", upload.delimiter.plural()),
            );
            limit(
                upload.stray_quotes,
                Documented,
                "only RFC 4180 quoting, and this file has a quote inside an unquoted value".into(),
            );
        }
        Connector::Accelerated | Connector::DirectAccess => return breaches,
    }
    let odd_name = !upload.name.is_ascii() || upload.name.contains([':', '\'']);
    limit(
        odd_name && connector != Connector::BulkApi,
        Documented,
        "only file names in ASCII, with no colon or apostrophe".into(),
    );
    limit(
        packed && connector != Connector::CloudStorage,
        Assumed,
        "a plain CSV file, not a compressed one. The ready file is plain".into(),
    );
    limit(
        upload.archive == Some(Archive::Workbook),
        Assumed,
        "a CSV file, not a workbook. The ready file is the sheet as CSV".into(),
    );
    breaches
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Upload = Upload {
        name: "a.csv",
        bytes: 1,
        records: 1,
        columns: 1,
        delimiter: Delimiter::Comma,
        archive: None,
        stray_quotes: false,
    };

    #[test]
    fn both_sides_of_each_size_limit() {
        type OfSize = fn(u64) -> Upload<'static>;
        let limits: [(Connector, OfSize, u64); 5] = [
            (Connector::FileUpload, |bytes| Upload { bytes, ..SMALL }, 2_000_000_000),
            (Connector::FileUpload, |columns| Upload { columns: columns as usize, ..SMALL }, 1_050),
            (Connector::CloudStorage, |bytes| Upload { bytes, ..SMALL }, 50_000_000_000),
            (Connector::CloudStorage, |records| Upload { records, ..SMALL }, 100_000_000),
            (Connector::BulkApi, |bytes| Upload { bytes, ..SMALL }, 150_000_000),
        ];
        for (connector, upload, most) in limits {
            assert_eq!(
                [most, most + 1].map(|n| breaches(connector, upload(n)).len()),
                [0, 1],
                "{connector:?} at {most}"
            );
            assert_eq!(breaches(Connector::Accelerated, upload(most + 1)), []);
        }
    }

    #[test]
    fn names_and_containers() {
        let refusers = |upload| {
            [Connector::FileUpload, Connector::CloudStorage, Connector::BulkApi]
                .map(|connector| !breaches(connector, upload).is_empty())
        };
        for name in ["März.csv", "10:30.csv", "Q1's.csv"] {
            assert_eq!(refusers(Upload { name, ..SMALL }), [true, true, false]);
        }
        assert_eq!(refusers(Upload { archive: Some(Archive::Gzip), ..SMALL }), [true, false, true]);
        assert_eq!(refusers(Upload { archive: Some(Archive::Workbook), ..SMALL }), [true, true, true]);
        assert_eq!(refusers(Upload { delimiter: Delimiter::Tab, ..SMALL }), [false, false, true]);
    }
}
