//! `rowcall compare`.

use std::io::Write;
use std::path::PathBuf;

use clap::ArgGroup;
use rowcall::Result;
use rowcall::check::Job;
use rowcall::compare::{self, Actual, Comparison, Counts, Entry, Explanation, Side};
use rowcall::read::NoProgress;
use rowcall::value::Instant;
use rowcall::words::{count, number, quoted, visible};

use crate::progress::TerminalProgress;
use crate::{Exit, Format, inputs};

/// How many rows illustrate each difference.
const EXAMPLES: usize = 5;

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("known").args(["actual", "processed", "added", "problem_records", "queries"]).required(true).multiple(true),
    after_help = "Exit status: 0, the load agrees with the prediction; 1, it differs; 2, nothing could be compared."
)]
pub struct Arguments {
    #[command(flatten)]
    batch: inputs::Batch,
    /// The rows of the PR_ object: a table, the Query API's JSON reply, or rows copied with tabs. - is standard input
    #[arg(long, value_name = "PR.csv")]
    actual: Option<PathBuf>,
    /// The job id of the export's run to compare with. Without it, the files' newest
    #[arg(long, value_name = "ID", requires = "actual")]
    run: Option<String>,
    /// Records Processed, from Refresh History
    #[arg(long, value_name = "N")]
    processed: Option<u64>,
    /// Records Added, from Refresh History
    #[arg(long, value_name = "N")]
    added: Option<u64>,
    /// Problem Records, from Refresh History
    #[arg(long, value_name = "N")]
    problem_records: Option<u64>,
    /// The day of the load, if no export says so
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = Instant::from_iso)]
    loaded: Option<Instant>,
    #[command(flatten)]
    earlier: inputs::Earlier,
    /// Only print the queries that make the export
    #[arg(long, conflicts_with_all = ["actual", "processed", "added", "problem_records", "format"])]
    queries: bool,
    /// The report's format. JSON lists every problem record
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub async fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit> {
    let progress = TerminalProgress::new();
    let (inputs, stream) = arguments.batch.open(&progress).await?;
    if arguments.queries {
        progress.clear();
        for query in compare::queries(&stream)? {
            writeln!(out, "-- {}\n{};\n", query.purpose, crate::text::printable(&query.sql))?;
        }
        return Ok(Exit::Passed);
    }
    if stream.primary_key.is_none() {
        return Err(inputs::no_key());
    }
    let Arguments { processed, added, problem_records, loaded, .. } = arguments;
    let earlier = arguments.earlier.open(&stream)?;
    let exports = inputs::open_results(arguments.actual.as_slice())?;
    let counts = Counts { processed, added, problem_records };
    let actual = Actual { counts, exports: &exports, run: arguments.run.as_deref(), loaded };
    let job = Job { inputs: &inputs, stream: &stream, earlier: &earlier, now: crate::now() };
    let comparison = compare::compare(job, actual, &progress).await?;
    progress.clear();

    match arguments.format {
        Format::Text => text(&comparison).await?.iter().try_for_each(|line| writeln!(out, "{}", visible(line)))?,
        Format::Json => comparison.write_json(out, &NoProgress).await?,
    }
    Ok(if comparison.report.agrees { Exit::Passed } else { Exit::Failed })
}

async fn text(comparison: &Comparison) -> Result<Vec<String>> {
    let report = &comparison.report;
    let mut lines = vec![report.headline.clone()];
    for count in &report.counts {
        lines.push(format!("  {}: {} predicted, {} seen", count.name, number(count.predicted), number(count.seen)));
    }
    for code in &report.codes {
        let [both, predicted, seen] = [code.both, code.predicted_only, code.seen_only].map(number);
        lines.push(format!("  {}: {both} predicted and seen, {predicted} predicted only, {seen} seen only", code.code));
    }
    lines.extend(report.notes.iter().map(|note| format!("  {} [{}]", note.message, note.evidence)));
    lines.push(format!("  {} [documented]", report.retention.message));

    let totals = report.codes.iter().fold([0, 0], |[a, b], code| [a + code.predicted_only, b + code.seen_only]);
    for ((side, title), total) in
        [(Side::PredictedOnly, "Predicted only"), (Side::SeenOnly, "Seen only")].into_iter().zip(totals)
    {
        lines.extend((total > 0).then(|| [String::new(), title.into()]).into_iter().flatten());
        lines.extend(comparison.entries(side, None, 0..EXAMPLES).await?.iter().map(entry));
        if let more @ 1.. = total.saturating_sub(EXAMPLES as u64) {
            lines.push(format!("  and {} more, which --format json lists", number(more)));
        }
    }
    lines.extend(report.explanations.iter().flat_map(explanation));
    if report.runs.len() > 1 {
        lines.extend([String::new(), "Runs in the export, for --run".into()]);
        lines.extend(report.runs.iter().map(|run| {
            let (logged, mark) =
                (run.logged.as_deref().unwrap_or("no time"), if run.compared { " (compared)" } else { "" });
            format!("  {}  {logged}  {}{mark}", run.id, count(run.records, "record"))
        }));
    }
    Ok(lines)
}

fn entry(entry: &Entry) -> String {
    let row = entry.row.zip(entry.file.as_ref()).map(|(row, file)| format!("row {} of {file}", number(row)));
    let places = row.into_iter().chain(entry.export_row.map(|row| format!("export row {}", number(row))));
    let key = (!entry.key.is_empty()).then(|| format!("key {}", quoted(&entry.key)));
    let place = places.chain(key).collect::<Vec<_>>().join(", ");
    format!("  {}  {place}. {}", entry.code, entry.message).trim_end().to_owned()
}

fn explanation(explanation: &Explanation) -> Vec<String> {
    let effect = match explanation.remaining {
        0 => "no difference is left".to_owned(),
        left => format!("the differences fall to {}", number(left)),
    };
    let switches = explanation
        .switches
        .iter()
        .map(|switch| format!("  \"{}\": \"{}\"  {}", switch.name, switch.value, switch.words));
    [String::new(), format!("With this under \"assume\" in the stream file, {effect}")]
        .into_iter()
        .chain(switches)
        .collect()
}
