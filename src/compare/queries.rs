//! The queries that fetch a real load's results from Data 360.

use serde::Serialize;

use super::export::FIELDS;
use crate::Result;
use crate::stream::Stream;

/// A query for the user to run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Query {
    /// What it is for.
    pub purpose: &'static str,
    /// Its text.
    pub sql: String,
}

/// The queries for the stream's problem records, for their count, and for the rows of its lake object.
pub fn queries(stream: &Stream) -> Result<[Query; 3]> {
    super::require_loads(stream)?;
    Ok(queries_of(stream))
}

/// The same, for a stream that is known to have loads.
pub(crate) fn queries_of(stream: &Stream) -> [Query; 3] {
    let name = stream.object_name().unwrap_or_else(|| "Your_Object".into());
    let (problems, lake) = (format!("PR_{name}__dll"), format!("{name}__dll"));
    [
        Query {
            purpose: "The problem records",
            sql: format!(
                "SELECT {},\n  {}\nFROM {problems}\nORDER BY error_timestamp__c DESC",
                FIELDS[..3].join(", "),
                FIELDS[3..].join(", ")
            ),
        },
        Query {
            purpose: "How many there are, to see that the export is whole",
            sql: format!("SELECT error_code__c, COUNT(*) AS problem_count\nFROM {problems}\nGROUP BY error_code__c"),
        },
        Query { purpose: "The rows that were stored", sql: format!("SELECT *\nFROM {lake}") },
    ]
}
