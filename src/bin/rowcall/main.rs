//! The `rowcall` command: the only code that knows files, arguments and terminals.

mod calibrate;
mod check;
mod compare;
mod eval;
mod export;
mod import;
mod infer;
mod inputs;
mod keys;
mod on_disk;
mod outputs;
mod profile;
mod progress;
mod project;
mod sql;
mod text;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::{Parser, Subcommand, ValueEnum};
use rowcall::value::Instant;
use rowcall::{Error, Result};

/// Shows which rows of a CSV Salesforce Data 360 would set aside, before the upload.
#[derive(Parser)]
#[command(version, after_help = format!("{EXIT_STATUS}\n\n{}", rowcall::evidence::DISCLAIMER))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str =
    "Exit status: 0, every row loads; 1, some row does not, or the file must change; 2, nothing could be checked.";

// The arguments of the commands that study a batch's columns.
#[derive(clap::Args)]
struct Study {
    #[command(flatten)]
    batch: inputs::Batch,
    /// The report's format
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    /// Checks files as one batch
    Check(check::Arguments),
    /// Checks several streams together, with the links between them
    #[command(subcommand)]
    Project(project::Arguments),
    /// Prints the stream file that Rowcall would guess
    Infer(infer::Arguments),
    /// Prints a stream file made from Salesforce's own definitions
    Import(import::Arguments),
    /// Prints a schema, a set-up sheet or a blank template for a stream
    Export(export::Arguments),
    /// Runs a formula on values that you give
    Eval(eval::Arguments),
    /// Finds columns that could be the key
    Keys(Study),
    /// Shows what each column holds
    Profile(Study),
    /// Compares the prediction with what a real load did
    Compare(compare::Arguments),
    /// Tests Rowcall's assumptions in a sandbox of yours
    #[command(subcommand)]
    Calibrate(calibrate::Arguments),
    /// Writes the checks as SQL, to run in a warehouse
    Sql(sql::Arguments),
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// How a command that could do its job ends.
#[derive(Clone, Copy)]
enum Exit {
    Passed = 0,
    Failed = 1,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = BufWriter::new(outputs::Stdout::default());
    let result = pollster::block_on(run(command, &mut out));
    match out.flush().map_err(Error::from).and(result) {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(error) => {
            complain(&error.to_string());
            ExitCode::from(2)
        }
    }
}

async fn run(command: Command, out: &mut dyn Write) -> Result<Exit> {
    match command {
        Command::Check(arguments) => check::run(arguments, out).await,
        Command::Project(arguments) => project::run(arguments, out).await,
        Command::Infer(arguments) => infer::run(arguments, out).await,
        Command::Import(arguments) => import::run(arguments, out),
        Command::Export(arguments) => export::run(arguments, out),
        Command::Eval(arguments) => eval::run(arguments, out),
        Command::Keys(arguments) => keys::run(arguments, out).await,
        Command::Profile(arguments) => profile::run(arguments, out).await,
        Command::Compare(arguments) => compare::run(arguments, out).await,
        Command::Calibrate(arguments) => calibrate::run(arguments, out).await,
        Command::Sql(arguments) => sql::run(arguments, out),
    }
}

/// Tells the user something on standard error.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "rowcall: {}", text::printable(message));
}

fn now() -> Instant {
    Instant::from_millis(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64))
}

fn write_json(value: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}
