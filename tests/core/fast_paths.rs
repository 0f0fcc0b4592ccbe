//! Going through runs by column finds exactly what validating each row finds.

use proptest::prelude::*;
use proptest::sample::select;
use rowcall::report::Report;

use rowcall::check::Rule;

use crate::support::*;

/// Each column's name, type and pattern, and its values: an ordinary one, then some that are not or only just are.
const COLUMNS: [(&str, &str, Option<&str>, &[&str]); 8] = [
    ("id", "text", None, &["K#", "k1", "K1", " K2", "", " ", "N/A", "1.5E+17", "É1", "é1", "a-key-of-more-than-16-#"]),
    ("part", "text", None, &["p", "", "1p", "P", "2E+20", "p ", "|p", "\"p\"", " \"p", "p\nq", "\n\n"]),
    ("ref_id", "text", None, &["R#", "", "1.0002E+17", "a+b", "1.00000000000000000000000000000002E+17"]),
    ("n", "number", None, &["#.50", "", "-0.5", "007", "-01", "1.2.3", "-", ".", "5-", "1e3", "123456789012345678901"]),
    ("flag", "boolean", None, &["true", "FALSE", "", "tru", "falsey", "1", "true "]),
    ("day", "date", Some("dd/MM/yyyy"), &["13/01/2026", "29/02/2024", "29/02/2026", "31/04/2026", "01/13/2026", ""]),
    (
        "at",
        "datetime",
        None,
        &["2026-01-05T10:00:00Z", "2026-01-05T24:00:00Z", "0026-01-05T10:00:00.000Z", "2026-01-05"],
    ),
    (
        "mail",
        "email",
        None,
        &["u#@b.co", "U#@b.co", "", "a@b", "a@b..co", " a@b.co", "a-very-long-name@a-long-host.org"],
    ),
];

const KEYS: [&str; 9] = [
    "LOWER(TRIM(sourceField['mail']))",
    "TRIM(UPPER(sourceField['id']))",
    "CONCAT(TRIM(sourceField['part']), '|', LOWER(sourceField['id']))",
    "TRIM(sourceField['part'])",
    "sourceField['id']",
    "CONCAT(sourceField['id'], '|', sourceField['part'])",
    "sourceField['id'] + sourceField['part'] + ''",
    "CONCAT(sourceField['part'], sourceField['id'], sourceField['part'])",
    "CONCAT(sourceField['id'], '::', sourceField['n'])",
];

/// A file whose last column holds `~`.
fn file() -> impl Strategy<Value = String> {
    let rows = prop::collection::vec(prop::collection::vec((0..60_usize, 0..8), COLUMNS.len()), 1..100);
    (rows, select(vec!["\n", "\r\n"])).prop_map(|(rows, ending)| {
        let line = |row: usize| {
            let cells = COLUMNS.iter().zip(&rows[row]).map(|((.., values), &(choice, quoting))| {
                let value = values.get(choice).unwrap_or(&values[0]).replace('#', &(row % 40).to_string());
                if quoting == 0 || value.contains(['"', '\n']) {
                    format!("\"{}\"", value.replace('"', "\"\""))
                } else {
                    value
                }
            });
            cells.collect::<Vec<_>>().join(",") + ",~"
        };
        table(&(COLUMNS.map(|(name, ..)| name).join(",") + ",last"), rows.len(), line).replace('\n', ending)
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    /// A row with a stray quote is read by csv-core, and validated on its own.
    #[test]
    fn the_report_is_the_same_either_way(
        file in file(),
        formula in prop::option::of(select(KEYS.to_vec())),
        (is_key, has_times) in any::<(bool, bool)>(),
        required in 0..16_usize,
        trimmed in prop::sample::subsequence(vec!["id", "part", "flag", "mail"], 0..3),
    ) {
        let column = |(place, (name, kind, format, _))| {
            json!({ "name": name, "type": kind, "format": format, "required": place == required })
        };
        let mut fields: Vec<Value> = COLUMNS.into_iter().enumerate().map(column).collect();
        fields.extend(formula.map(|formula| json!({ "name": "Key", "formula": formula })));
        let rewrites: Vec<Value> = trimmed.iter().map(|field| json!({ "do": "trim", "field": field })).collect();
        let key = if formula.is_some() && is_key { "Key" } else { "id" };
        let mut settings = json!({ "primaryKey": key, "fields": fields, "rewrites": rewrites });
        if has_times {
            let times = json!({ "category": "engagement", "refresh": "upsert", "eventTime": "day", "recordModified": "at" });
            settings.as_object_mut().unwrap().extend(times.as_object().unwrap().clone());
        }
        let stream = stream(settings);

        let report = |last| {
            let checked = check(file.replace('~', last), &stream);
            let (mut causes, mut rows) = (Report::new(&checked).overview().causes, rows(&checked));
            causes.retain(|cause| cause.rule != Rule::StrayQuote);
            rows.iter_mut().for_each(|row| row.findings.retain(|finding| finding.rule != Rule::StrayQuote));
            json!({ "causes": causes, "rows": rows })
        };
        prop_assert_eq!(report("5 inch"), report("5\""));
    }
}
