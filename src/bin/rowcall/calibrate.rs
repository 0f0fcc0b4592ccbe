//! `rowcall calibrate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rowcall::Result;
use rowcall::calibrate::{self, Calibration, Standing};
use rowcall::stream::Stream;

use crate::outputs::{Output, refuse_overwrites, with_path};
use crate::{Exit, Format, inputs};

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Writes the kit: two small CSVs, their stream, and what to do with them
    Kit {
        /// The folder to write it in
        folder: PathBuf,
    },
    /// Reads the exports of a loaded kit, and says which assumptions held
    #[command(
        after_help = "Exit status: 0, all that was shown held or can be switched; 1, not so; 2, nothing was read."
    )]
    Read {
        /// The rows of the kit's lake object and of its PR_ object: tables, the Query API's JSON replies, or rows
        /// copied with tabs
        #[arg(required = true, value_name = "EXPORT")]
        exports: Vec<PathBuf>,
        /// Set the assumptions in this stream file to the org's answers
        #[arg(long, value_name = "S.json")]
        set: Vec<PathBuf>,
        /// Write a summary that holds no business data
        #[arg(long, value_name = "OUT.md")]
        summary: Option<PathBuf>,
        /// The report's format
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
}

pub async fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    match arguments {
        Arguments::Kit { folder } => write_kit(&folder, out),
        Arguments::Read { exports, set, summary, format } => {
            refuse_overwrites(exports.iter(), set.iter().chain(&summary))?;
            let calibration = calibrate::calibrate(&inputs::open_results(&exports)?).await?;
            let mut files = Vec::from_iter(summary.map(|path| (path, calibration.summary.clone())));
            for path in set {
                let stream = inputs::read_stream(&path)?;
                files.push((path, Stream { assume: calibration.apply(stream.assume), ..stream }.to_json()));
            }
            write_all(&files)?;
            match format {
                Format::Text => text(&calibration, out)?,
                Format::Json => crate::write_json(&calibration, out)?,
            }
            let differs = calibration.readings.iter().any(|reading| reading.standing == Standing::Differs);
            Ok(if differs { Exit::Failed } else { Exit::Passed })
        }
    }
}

fn write_kit(folder: &Path, out: &mut dyn Write) -> Result<Exit> {
    std::fs::create_dir_all(folder).map_err(|error| with_path(folder, error))?;
    let files: Vec<(PathBuf, String)> =
        calibrate::kit().files.into_iter().map(|file| (folder.join(file.name), file.text)).collect();
    refuse_overwrites([].iter(), files.iter().map(|(path, _)| path))?;
    write_all(&files)?;
    files.iter().try_for_each(|(path, _)| writeln!(out, "{}", path.display()))?;
    writeln!(out, "The last of these says what to do next.")?;
    Ok(Exit::Passed)
}

/// Writes every file, or none.
fn write_all(files: &[(PathBuf, String)]) -> Result<()> {
    let mut outputs = Vec::new();
    for (path, text) in files {
        let mut output = Output::create(path)?;
        output.file.write_all(text.as_bytes()).and_then(|()| output.file.flush())?;
        outputs.push(output);
    }
    outputs.into_iter().try_for_each(Output::finish)
}

fn text(calibration: &Calibration, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", calibration.headline)?;
    calibration.notes.iter().try_for_each(|note| writeln!(out, "  {note}"))?;
    writeln!(out, "\nThe org's answers, for \"assume\" in a stream file")?;
    for switch in &calibration.switches {
        writeln!(out, "  \"{}\": \"{}\"  {}", switch.name, switch.value, switch.words)?;
    }
    writeln!(out)?;
    for reading in &calibration.readings {
        writeln!(out, "{:<13} {}", reading.standing.name(), reading.claim)?;
        if matches!(reading.standing, Standing::Switched | Standing::Differs) {
            writeln!(out, "{:<15} expected: {}\n{:<15} seen: {}", "", reading.expected, "", reading.seen)?;
        }
    }
    Ok(())
}
