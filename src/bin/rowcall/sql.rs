//! `rowcall sql`.

use std::io::Write;
use std::path::{Path, PathBuf};

use rowcall::sql::{self, Dialect, Listing, SqlRequest};
use rowcall::words::quoted;
use rowcall::{Error, Result};

use crate::{Exit, Format, inputs, outputs, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The stream file
    #[arg(long, value_name = "S.json", required_unless_present = "project")]
    stream: Option<PathBuf>,
    /// A project file, to count its links and unions
    #[arg(long, value_name = "P.json", conflicts_with_all = ["stream", "rows", "duplicates"])]
    project: Option<PathBuf>,
    /// The engine: snowflake, bigquery, redshift, spark (also for Databricks) or duckdb
    #[arg(long, value_name = "NAME", value_parser = dialect)]
    dialect: Dialect,
    /// The table or view, such as sales.orders. For a project, STREAM=NAME for each that is not named as its stream
    #[arg(long, value_name = "NAME", required_unless_present = "project")]
    table: Vec<String>,
    /// The column that puts the rows in order, which decides the survivor of a duplicate key. For a project, STREAM=COLUMN
    #[arg(long, value_name = "COLUMN")]
    order_by: Vec<String>,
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
    let query = match (&arguments.project, &arguments.stream) {
        (Some(path), _) => for_project(path, &arguments)?,
        (None, Some(path)) => for_stream(path, &arguments)?,
        (None, None) => unreachable!("clap requires one of them"),
    };
    outputs::print_exactly(&query)?;
    Ok(Exit::Passed)
}

fn for_stream(path: &Path, arguments: &Arguments) -> Result<String> {
    let ([table], order_by @ ([] | [_])) = (&arguments.table[..], &arguments.order_by[..]) else {
        return Err(Error::setup("A stream takes one --table, and at most one --order-by."));
    };
    let listing = match (arguments.rows, arguments.duplicates) {
        (true, _) => Listing::Rows,
        (_, true) => Listing::Duplicates,
        _ => Listing::Counts,
    };
    let request =
        SqlRequest { dialect: arguments.dialect, table: table.clone(), order_by: order_by.first().cloned(), listing };
    sql::write(&inputs::read_stream(path)?, &request)
}

fn for_project(path: &Path, arguments: &Arguments) -> Result<String> {
    let (project, _) = project::read(path, None)?;
    let assignment = |option: &str, text: &str| {
        let wrong = || Error::setup(format!("For a project, write {option} as STREAM=NAME, and not {}.", quoted(text)));
        // A stream's name may hold an equals sign too.
        let mut splits = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let known = splits.clone().find(|(stream, _)| project.position(stream).is_ok());
        let (stream, name) = known.or(splits.next()).ok_or_else(wrong)?;
        Ok::<_, Error>((project.position(stream)?, name.to_owned()))
    };
    let mut relations = project.relations()?;
    for text in &arguments.table {
        let (stream, table) = assignment("--table", text)?;
        relations.tables[stream].table = table;
    }
    for text in &arguments.order_by {
        let (stream, column) = assignment("--order-by", text)?;
        relations.tables[stream].order_by = Some(column);
    }
    sql::write_relations(&relations, arguments.dialect)
}
