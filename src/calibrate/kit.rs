//! Builds the kit's files from the table of probes.

use serde::Serialize;

use super::probes::{Column, PROBES, Probe, Shape};
use crate::compare::{Query, queries_of};
use crate::stream::{Connector, Field, Refresh, Stream};
use crate::value::FieldType;

/// Starts each row's label, by which it is found in both exports. Three digits follow.
pub(super) const LABEL: &str = "probe-";

const FILES: [&str; 2] = ["rowcall-kit-1.csv", "rowcall-kit-2.csv"];

/// Each [`Column`]'s name, type, pattern and valid value.
pub(super) const FIELDS: [(&str, FieldType, Option<&str>, &str); 9] = [
    ("probe", FieldType::Text, None, ""),
    ("row_key", FieldType::Text, None, ""),
    ("amount", FieldType::Number, None, "1"),
    ("flag", FieldType::Boolean, None, "true"),
    ("day_iso", FieldType::Date, Some("yyyy-MM-dd"), "2026-03-14"),
    ("day_first", FieldType::Date, Some("dd/MM/yyyy"), "14/03/2026"),
    ("modified", FieldType::Datetime, Some("yyyy-MM-dd HH:mm:ss"), "2026-03-04 10:00:00"),
    ("note", FieldType::Text, None, "plain"),
    ("joined", FieldType::Text, None, ""),
];

/// All that an admin needs to run the calibration.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Kit {
    /// The two files to load, the stream file, and the rest of this as a text file.
    pub files: Vec<KitFile>,
    /// What to do, in order.
    pub steps: [&'static str; 5],
    /// The stream's settings as labels and values.
    pub setup: Vec<(String, String)>,
    /// The queries that make the two exports.
    pub queries: [Query; 2],
}

/// One of the kit's files.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KitFile {
    /// Its name.
    pub name: &'static str,
    /// Its content.
    pub text: String,
}

/// A row of the kit. Its place in [`rows`] is the number in its label.
pub(super) struct KitRow {
    pub probe: &'static Probe,
    pub shape: Shape,
    pub file: usize,
}

/// Makes the kit, which is the same every time.
pub fn kit() -> Kit {
    let steps = [
        "In a sandbox, make a data stream from rowcall-kit-1.csv with the set-up below. Cloud storage is best, since \
         File Upload is reported to log no problem records.",
        "Add a text formula field labelled joined, with the formula in the set-up, and run the stream. Only one claim \
         needs that field, so go on without it if the editor refuses it.",
        "Load rowcall-kit-2.csv into the same stream, as an upsert. Some of its rows are malformed on purpose: if the \
         run fails, go on.",
        "Run the two queries below. Keep each result as the Query API's JSON reply, as CSV from a SQL client, or as rows \
         copied from the Query Editor with their header. Do not save them from a spreadsheet.",
        "Give both results to Rowcall. If there is no PR_ object, the stored rows alone will do.",
    ];
    let (stream, rows) = (stream(), rows());
    let [problems, _, lake] = queries_of(&stream);
    let (mut setup, queries) = (stream.in_words(), [lake, problems]);
    setup.push(("Other columns".into(), "text".into()));

    let mut text = String::from("Rowcall's calibration kit\n\n");
    text.extend(steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}\n")));
    text.push_str("   rowcall calibrate read STORED PROBLEM_RECORDS\n\n");
    text.extend(setup.iter().map(|(label, value)| format!("{label}: {value}\n")));
    text.extend(queries.iter().map(|query| format!("\n-- {}\n{};\n", query.purpose, query.sql)));
    let papers =
        [KitFile { name: "rowcall-kit.json", text: stream.to_json() }, KitFile { name: "rowcall-kit.txt", text }];
    Kit { files: [csv(0, &rows), csv(1, &rows)].into_iter().chain(papers).collect(), steps, setup, queries }
}

pub(super) fn stream() -> Stream {
    let name = |column: Column| Some(FIELDS[column as usize].0.to_owned());
    let mut fields =
        FIELDS.map(|(name, kind, format, _)| Field { format: format.map(String::from), ..Field::new(name, kind) });
    fields[Column::Joined as usize].formula = Some("CONCAT('<', sourceField['note'], '>')".into());
    Stream {
        name: Some("Rowcall Kit".into()),
        connector: Connector::CloudStorage,
        refresh: Some(Refresh::Upsert),
        primary_key: name(Column::Key),
        record_modified: name(Column::Modified),
        fields: fields.into(),
        ..Stream::default()
    }
}

/// Every row, those of the first file first.
pub(super) fn rows() -> Vec<KitRow> {
    let of_probe = |probe: &'static Probe| {
        let file = |shape| if matches!(shape, Shape::Stored(_)) { 0 } else { probe.file };
        probe.rows.iter().map(move |&shape| KitRow { probe, shape, file: file(shape) })
    };
    let mut rows: Vec<KitRow> = PROBES.iter().flat_map(of_probe).collect();
    rows.sort_by_key(|row| row.file);
    rows
}

/// The key of the row with this number, unless its probe gives it another.
pub(super) fn usual_key(number: usize) -> String {
    format!("key-{number:03}")
}

pub(super) fn csv(file: usize, rows: &[KitRow]) -> KitFile {
    let columns = &FIELDS[..Column::Joined as usize];
    let mut lines = vec![columns.iter().map(|(name, ..)| *name).collect::<Vec<_>>().join(",")];
    for (number, row) in rows.iter().enumerate().filter(|(_, row)| row.file == file) {
        let (label, key) = (format!("{LABEL}{number:03}"), usual_key(number));
        let mut cells: Vec<&str> = columns.iter().map(|&(.., ordinary)| ordinary).collect();
        (cells[Column::Label as usize], cells[Column::Key as usize]) = (&label, &key);
        match row.shape {
            Shape::Shows(Column::Joined, value) => cells[Column::Note as usize] = value,
            Shape::Shows(column, value) => cells[column as usize] = value,
            Shape::With(values) | Shape::Stored(values) => {
                values.iter().for_each(|&(column, value)| cells[column as usize] = value);
            }
            Shape::Short => _ = cells.pop(),
            Shape::Witness => {}
        }
        lines.push(cells.join(","));
    }
    KitFile { name: FILES[file], text: lines.join("\n") + "\n" }
}
