//! A simulated org with the calibration kit's stream. It shares no code with the checker, and is no real org either.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

pub const COLUMNS: [&str; 9] =
    ["probe", "row_key", "amount", "flag", "day_iso", "day_first", "modified", "note", "joined"];
const KEY: usize = 1;
const MODIFIED: usize = 6;

type Row = [Option<String>; 9];

#[derive(Default)]
pub struct Org {
    /// As in a stream file.
    pub assume: Value,
    /// Ways to depart from Rowcall that no switch gives.
    pub quirks: Vec<&'static str>,
    lake: BTreeMap<String, Row>,
    log: Vec<String>,
    runs: u32,
}

/// Every combination of the five assumptions.
pub fn combinations() -> Vec<Value> {
    let mut all = Vec::new();
    for duplicates in ["keep-last", "keep-first", "reject-all"] {
        for failed in ["null-field", "reject-row"] {
            for fallback in ["common", "none"] {
                all.extend(["empty", "null", "word"].map(|joins| {
                    json!({ "duplicates": duplicates, "failedConversion": failed, "dateFallback": fallback, "concatNull": joins })
                }));
            }
        }
    }
    let with_log = |log| {
        all.clone().into_iter().map(move |mut assume| {
            assume["duplicateLog"] = json!(log);
            assume
        })
    };
    with_log("logged").chain(with_log("silent")).collect()
}

pub fn csv_line<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    cells.into_iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect::<Vec<_>>().join(",") + "\r\n"
}

impl Org {
    pub fn new(assume: &Value, quirks: &[&'static str]) -> Self {
        Self { assume: assume.clone(), quirks: quirks.to_vec(), ..Self::default() }
    }

    /// Upserts a file, and gives Refresh History's processed, added and problem records.
    pub fn load(&mut self, name: &str, file: &str) -> [u64; 3] {
        self.runs += 1;
        let (records, logged, mut added) = (self.split(file), self.log.len(), 0);
        let mut rivals: BTreeMap<String, Vec<(Row, bool)>> = BTreeMap::new();
        for record in &records {
            match record.as_ref().map(|cells| self.convert(cells)) {
                Err(_) if self.quirks.contains(&"anonymous") => self.report(name, "UNHANDLED_ERROR", Value::Null),
                Err(line) => self.report(name, "UNHANDLED_ERROR", json!({ "_corrupt_record": line })),
                Ok((row, failed)) => match row[KEY].clone().filter(|key| !key.trim().is_empty()) {
                    None => self.report(name, "NOT_NULL_CONSTRAINT_VIOLATION", logged_row(&row)),
                    Some(key) if self.quirks.contains(&"caseless") => {
                        rivals.entry(key.to_lowercase()).or_default().push((row, failed));
                    }
                    Some(key) => rivals.entry(key).or_default().push((row, failed)),
                },
            }
        }
        for (key, rows) in rivals {
            let newest = rows.iter().map(|(row, _)| &row[MODIFIED]).max().unwrap();
            let tied: Vec<usize> = (0..rows.len()).filter(|&place| rows[place].0[MODIFIED] == *newest).collect();
            let survivor = match self.assume["duplicates"].as_str() {
                Some("keep-first") => tied.first(),
                Some("reject-all") if tied.len() > 1 => None,
                _ => tied.last(),
            };
            for (place, (row, failed)) in rows.iter().enumerate() {
                if Some(&place) != survivor {
                    if self.assume["duplicateLog"] != "silent" {
                        self.report(name, "DUPLICATE_ROW", logged_row(row));
                    }
                    continue;
                }
                if *failed {
                    self.report(name, "TRANSFORM_EVALUATION_ERROR", logged_row(row));
                }
                let stale =
                    row[MODIFIED].is_some() && self.lake.get(&key).is_some_and(|old| old[MODIFIED] >= row[MODIFIED]);
                if !(stale || *failed && self.assume["failedConversion"] == "reject-row") {
                    self.lake.insert(key.clone(), row.clone());
                    added += 1;
                }
            }
        }
        [records.len() as u64, added, (self.log.len() - logged) as u64]
    }

    /// The header, then each stored row.
    pub fn lake_rows(&self) -> Vec<Vec<String>> {
        let header = ["DataSourceObject"].iter().chain(&COLUMNS).map(|name| format!("{name}__c")).collect();
        let cells = |row: &Row| {
            ["s3://acme-secret".into()].into_iter().chain(row.clone().map(Option::unwrap_or_default)).collect()
        };
        [header].into_iter().chain(self.lake.values().map(cells)).collect()
    }

    pub fn lake_export(&self) -> String {
        self.lake_rows().iter().map(|row| csv_line(row.iter().map(String::as_str))).collect()
    }

    pub fn log_export(&self) -> String {
        let rows: String = self.log.iter().rev().map(String::as_str).collect();
        format!("error_context__c,error_code__c,error_timestamp__c,error_row__c\r\n{rows}")
    }

    fn report(&mut self, file: &str, code: &str, row: Value) {
        let context = json!({ "dataStreamJobId": format!("job-{}", self.runs), "sourceFile": format!("s3://acme-secret/{file}") });
        let at = format!("2027-01-0{} 08:00:00.000 UTC", self.runs);
        self.log.push(csv_line([context.to_string().as_str(), code, &at, &row.to_string()]));
    }

    /// Each record's cells, or its line if it is malformed.
    fn split(&self, file: &str) -> Vec<Result<Vec<String>, String>> {
        let (mut rest, mut records) = (file.split_once('\n').unwrap().1, Vec::new());
        while let Some((line, after_line)) = rest.split_once('\n') {
            match cells(rest).filter(|(cells, _)| cells.len() == 8) {
                Some((cells, after)) => {
                    records.push(Ok(cells));
                    rest = after;
                }
                None => {
                    records.push(Err(line.to_owned()));
                    rest = if self.quirks.contains(&"gives-up") { "" } else { after_line };
                }
            }
        }
        records
    }

    fn convert(&self, cells: &[String]) -> (Row, bool) {
        let mut row: Row = Default::default();
        for (place, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            row[place] = match COLUMNS[place] {
                "amount" => cell.trim().parse().ok().filter(|n: &f64| n.is_finite()).map(|n| format!("{n:.18}")),
                "flag" if cell == "yes" && self.quirks.contains(&"yes") => Some("true".into()),
                "flag" => Some(cell.to_lowercase()).filter(|word| word == "true" || word == "false"),
                "day_iso" => self.day(cell, '-', [0, 1, 2]).map(|day| day + " 00:00:00.000 UTC"),
                "day_first" => self.day(cell, '/', [2, 1, 0]).map(|day| day + " 00:00:00.000 UTC"),
                "modified" => cell.split_once(' ').map(|(day, time)| format!("{day} {time:0>8}.000 UTC")),
                _ => Some(cell.clone()),
            };
        }
        row[8] = match (&row[7], self.assume["concatNull"].as_str()) {
            (Some(note), _) => Some(format!("<{note}>")),
            (None, Some("null")) => None,
            (None, Some("word")) => Some("<null>".into()),
            (None, _) => Some("<>".into()),
        };
        let failed = cells.iter().zip(&row).any(|(cell, value)| !cell.is_empty() && value.is_none());
        (row, failed)
    }

    /// `order` gives the places of the year, month and day.
    fn day(&self, cell: &str, separator: char, order: [usize; 3]) -> Option<String> {
        let read = |(separator, order): (char, [usize; 3])| {
            let parts: Vec<u32> = cell.split(separator).map(|part| part.parse().ok()).collect::<Option<_>>()?;
            let [year, month, day] = order.map(|place| parts.get(place).copied().unwrap_or(0));
            let real = (1..=12).contains(&month) && (1..=if month == 2 { 28 } else { 31 }).contains(&day);
            real.then(|| format!("{year:04}-{month:02}-{day:02}"))
        };
        let mut patterns = vec![(separator, order)];
        if self.assume["dateFallback"] != "none" {
            patterns.extend([('-', [0, 1, 2]), ('/', [0, 1, 2])]);
            patterns.extend((order[0] == 0).then_some(('/', [2, 0, 1])));
        }
        patterns.into_iter().find_map(read)
    }
}

fn logged_row(row: &Row) -> Value {
    let fields = COLUMNS.iter().zip(row).map(|(name, value)| (format!("{name}__c"), json!(value)));
    fields.chain([("internalorganization__c".into(), Value::Null)]).collect::<Map<_, _>>().into()
}

/// The cells of the record that starts `text`, and what follows it. The kit doubles no quote.
fn cells(mut text: &str) -> Option<(Vec<String>, &str)> {
    let mut cells = Vec::new();
    loop {
        let (cell, rest) = match text.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => text.split_at(text.find([',', '\n'])?),
        };
        cells.push(cell.to_owned());
        match rest.strip_prefix(',') {
            Some(more) => text = more,
            None => return Some((cells, rest.strip_prefix('\n')?)),
        }
    }
}
