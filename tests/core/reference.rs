//! A slow, obvious checker that shares no code with the real one. It knows the columns `id`, `n`, `d` and `m`.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub connector: &'static str,
    pub duplicates: &'static str,
    pub logs_duplicates: bool,
    pub reject_row: bool,
    pub numeric_key: bool,
    pub n_required: bool,
    pub record_modified: bool,
    pub full_refresh: bool,
}

const WIDTH: usize = 4;

/// `row:line outcome code` for each record of a file whose first line is the header.
pub fn verdicts(file: &str, settings: Settings) -> Vec<String> {
    let text = file.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut records, mut line, mut row) = (Vec::new(), 1, 2);
    while line < lines.len() {
        let (cells, length) = if lines[line].is_empty() { (None, 1) } else { read_record(&lines[line..]) };
        if !lines[line].is_empty() {
            records.push((row, line + 1, cells));
        }
        (line, row) = (line + length, row + 1);
    }

    let mut results: Vec<(&str, &str)> = Vec::new();
    let mut holders: BTreeMap<String, Vec<(Option<i64>, usize)>> = BTreeMap::new();
    for (index, (_, _, cells)) in records.iter().enumerate() {
        let Some([id, n, d, m]) = cells.as_deref() else {
            results.push(("rejected", "UNHANDLED_ERROR"));
            continue;
        };
        let number = |cell: &str| cell.trim_matches(' ').parse::<i64>().ok();
        let key = if settings.numeric_key {
            number(id).map(|id| id.to_string())
        } else {
            Some(id.clone()).filter(|id| !id.trim().is_empty())
        };
        let numbers = [n, m].into_iter().chain(settings.numeric_key.then_some(id));
        let failed =
            numbers.into_iter().any(|cell| !cell.is_empty() && number(cell).is_none()) || !d.is_empty() && !is_day(d);
        if settings.connector != "direct-access" && (key.is_none() || settings.n_required && number(n).is_none()) {
            results.push(("rejected", "NOT_NULL_CONSTRAINT_VIOLATION"));
            continue;
        }
        results.push(match (failed, settings.reject_row) {
            (false, _) => ("loads", ""),
            (true, false) => ("partial", "TRANSFORM_EVALUATION_ERROR"),
            (true, true) => ("rejected", "TRANSFORM_EVALUATION_ERROR"),
        });
        if let Some(key) = key.filter(|_| settings.connector != "direct-access") {
            holders
                .entry(key)
                .or_default()
                .push((number(m).filter(|_| settings.record_modified && !settings.full_refresh), index));
        }
    }

    for rivals in holders.values() {
        let newest = rivals.iter().map(|(stamp, _)| *stamp).max().unwrap();
        let tied: Vec<usize> = rivals.iter().filter(|(stamp, _)| *stamp == newest).map(|(_, index)| *index).collect();
        let survivor = match settings.duplicates {
            "keep-first" => tied.first(),
            "reject-all" if tied.len() > 1 && settings.connector != "accelerated" => None,
            _ => tied.last(),
        };
        for (_, index) in rivals.iter().filter(|(_, index)| Some(index) != survivor) {
            results[*index] = if settings.connector == "accelerated" || !settings.logs_duplicates {
                ("dropped", "")
            } else {
                ("rejected", "DUPLICATE_ROW")
            };
        }
    }
    records
        .iter()
        .zip(results)
        .map(|((row, line, _), (outcome, code))| format!("{row}:{line} {outcome} {code}"))
        .collect()
}

/// The cells of the record that starts `lines`, if it is well formed, and how many lines it takes.
fn read_record(lines: &[&str]) -> (Option<Vec<String>>, usize) {
    let text = lines.join("\n") + "\n";
    let mut chars = text.chars().peekable();
    let (mut cells, mut line) = (Vec::new(), 1);
    loop {
        let (mut cell, opened) = (String::new(), line);
        if chars.next_if_eq(&'"').is_some() {
            loop {
                match chars.next() {
                    None => return (None, opened),
                    Some('"') if chars.next_if_eq(&'"').is_none() => break,
                    Some(c) => {
                        line += usize::from(c == '\n');
                        cell.push(c);
                    }
                }
            }
        } else {
            cell.extend(std::iter::from_fn(|| chars.next_if(|&c| c != ',' && c != '\n')));
        }
        cells.push(cell);
        match chars.next() {
            Some(',') if line > 1 && cells.len() >= WIDTH => return (None, 1),
            Some(',') => {}
            Some('\n') if cells.len() == WIDTH => return (Some(cells), line),
            Some('\n') => return (None, 1),
            _ => return (None, opened),
        }
    }
}

fn is_day(text: &str) -> bool {
    let parts: Vec<Option<u32>> = text.split('-').map(|part| part.parse().ok()).collect();
    let [Some(year), Some(month @ 1..=12), Some(day)] = parts[..] else { return false };
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    (1..=[31, 28 + u32::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize - 1]).contains(&day)
}
