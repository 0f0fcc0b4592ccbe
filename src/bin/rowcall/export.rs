//! `rowcall export`.

use std::io::Write;
use std::path::PathBuf;

use rowcall::Result;

use crate::{Exit, inputs, outputs};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to print
    #[arg(value_enum)]
    what: Export,
    /// The stream file
    #[arg(long, value_name = "S.json")]
    stream: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Export {
    /// An Ingestion API schema, in YAML
    Schema,
    /// What to enter in the new-stream wizard
    Sheet,
    /// A CSV file with the header and no rows
    Template,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    let stream = inputs::read_stream(&arguments.stream)?;
    match arguments.what {
        Export::Schema => out.write_all(stream.schema()?.as_bytes())?,
        Export::Sheet => write!(out, "{}", stream.setup_sheet())?,
        Export::Template => outputs::print_exactly(&stream.template())?,
    }
    Ok(Exit::Passed)
}
