//! Turns a JSON reply of Data 360's Query API into a table.
//!
//! Each version of the API gives rows under `data` and names their columns under `metadata`, in a shape of its own.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::words::{count, number};

/// One batch of a query's result.
#[derive(Deserialize)]
struct Reply<'a> {
    #[serde(borrow)]
    data: Vec<&'a RawValue>,
    /// A later batch may have none.
    #[serde(default)]
    metadata: Value,
    /// Version 2: whether this is the last batch.
    done: Option<bool>,
    /// The Connect API: whether the query has finished, and the `rowCount` of its whole result.
    #[serde(default)]
    status: Value,
}

/// The header and the rows of one reply, or of several batches one after another. The error is a clause.
pub(super) fn rows(json: &str) -> Result<Vec<Vec<String>>, String> {
    let replies: Vec<Reply> = (serde_json::Deserializer::from_str(json).into_iter().collect::<Result<_, _>>())
        .map_err(|error| format!("it is not a reply of the Query API ({error})"))?;
    let status = replies.iter().rev().find_map(|reply| reply.status["completionStatus"].as_str());
    if status.map(str::to_lowercase).is_some_and(|status| status.starts_with("running") || status == "unspecified") {
        return Err("its query had not finished. Ask for the rows again once it has".into());
    }
    let header = replies.first().and_then(|reply| column_names(&reply.metadata));
    let header = header.ok_or("it has no “metadata” that names the columns, as a reply of the Query API has")?;

    let mut rows = Vec::new();
    for reply in &replies {
        if column_names(&reply.metadata).is_some_and(|names| names != header) {
            return Err("it holds the replies to different queries".into());
        }
        for row in &reply.data {
            let place = number(rows.len() as u64 + 1);
            rows.push(cells(row, &header).ok_or_else(|| format!("its row {place} does not fit its columns"))?);
        }
    }
    let total = replies.iter().filter_map(|reply| reply.status["rowCount"].as_u64()).max().unwrap_or(0);
    if replies.last().is_some_and(|reply| reply.done == Some(false)) || total > rows.len() as u64 {
        let rows = count(rows.len() as u64, "row");
        return Err(format!("it has only the first {rows} of the result. Put the other batches after it"));
    }
    rows.insert(0, header);
    Ok(rows)
}

/// The columns in order, from a list of them or from version 2's object of names and places.
fn column_names(metadata: &Value) -> Option<Vec<String>> {
    if let Some(columns) = metadata.as_array().or(metadata["columns"].as_array()) {
        return columns.iter().map(|column| Some(column["name"].as_str()?.to_owned())).collect();
    }
    let placed = |(name, column): (&String, &Value)| Some((column["placeInOrder"].as_u64()?, name.clone()));
    let places: BTreeMap<u64, String> = metadata.as_object()?.iter().map(placed).collect::<Option<_>>()?;
    Some(places.into_values().collect())
}

/// A row is a list of values, such a list under `rowData` or `row`, or an object of values by column.
fn cells(row: &RawValue, header: &[String]) -> Option<Vec<String>> {
    if let Ok(values) = serde_json::from_str::<Vec<&RawValue>>(row.get()) {
        return (values.len() == header.len()).then(|| values.into_iter().map(text).collect());
    }
    let values: BTreeMap<String, &RawValue> = serde_json::from_str(row.get()).ok()?;
    if let Some(list) = values.get("rowData").or(values.get("row")) {
        return cells(list, header);
    }
    let fits = values.keys().all(|name| header.contains(name));
    fits.then(|| header.iter().map(|name| values.get(name).copied().map(text).unwrap_or_default()).collect())
}

/// A value as a cell. Null is empty, and numbers keep their digits, which a float would not.
pub(super) fn text(value: &RawValue) -> String {
    serde_json::from_str::<Option<String>>(value.get()).map_or(value.get().to_owned(), Option::unwrap_or_default)
}
