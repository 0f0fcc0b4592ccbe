//! `rowcall sql`.

use std::io::Write;
use std::path::PathBuf;

use rowcall::Result;
use rowcall::sql::{self, Dialect, Listing, SqlRequest};

use crate::{Exit, Format, inputs, outputs};

#[derive(clap::Args)]
pub struct Arguments {
    /// The stream file
    #[arg(long, value_name = "S.json")]
    stream: PathBuf,
    /// The engine: snowflake, bigquery, redshift, spark (also for Databricks) or duckdb
    #[arg(long, value_name = "NAME", value_parser = dialect)]
    dialect: Dialect,
    /// The table or view, such as sales.orders
    #[arg(long, value_name = "NAME")]
    table: String,
    /// The column that puts the rows in order, which decides the survivor of a duplicate key
    #[arg(long, value_name = "COLUMN")]
    order_by: Option<String>,
    /// List the problem rows, and not their counts
    #[arg(long)]
    rows: bool,
    /// List the keys that several rows have
    #[arg(long, conflicts_with = "rows")]
    duplicates: bool,
    /// Changes nothing: the output is SQL
    #[arg(long = "format", value_enum, value_name = "FORMAT", hide = true)]
    _format: Option<Format>,
}

fn dialect(name: &str) -> Result<Dialect, String> {
    Dialect::ALL.into_iter().find(|dialect| dialect.label().eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("the dialects are {}", rowcall::words::list(Dialect::ALL.map(|dialect| dialect.label().to_lowercase())))
    })
}

pub fn run(arguments: Arguments, _: &mut dyn Write) -> Result<Exit> {
    let Arguments { stream, dialect, table, order_by, rows, duplicates, .. } = arguments;
    let listing = match (rows, duplicates) {
        (true, _) => Listing::Rows,
        (_, true) => Listing::Duplicates,
        _ => Listing::Counts,
    };
    let query = sql::write(&inputs::read_stream(&stream)?, &SqlRequest { dialect, table, order_by, listing })?;
    outputs::print_exactly(&query)?;
    Ok(Exit::Passed)
}
