//! The sentences about a check as a whole: the decision, the headline, and the remarks under them.

use super::{help, plural};
use crate::check::Summary;
use crate::evidence::Evidence;
use crate::formula::CHARACTER_ADVICE;
use crate::rules::Rule;
use crate::words::{count, number, quoted};

/// What the decision is made from.
pub struct DecisionFacts<'a> {
    /// The counts.
    pub summary: &'a Summary,
    /// The rule and the sentence of each blocker.
    pub blockers: Vec<(Rule, &'a str)>,
    /// How many causes and notices are warnings.
    pub warnings: u64,
    /// How many of those the stream's `rules` make fail.
    pub failing: u64,
    /// Whether the rows are loaded at all. Under direct access they are read where they are.
    pub ingests: bool,
}

/// What to do: settle one thing first, mind the rows that would be lost, look at the warnings, or upload.
pub fn decision(facts: &DecisionFacts) -> String {
    let (lost, partial) = (facts.summary.rejected + facts.summary.dropped, facts.summary.partial);
    // A missing key may follow from the other blockers, so it comes last. An erasure costs most, so it comes first.
    let first = facts.blockers.iter().min_by_key(|(rule, _)| (*rule != Rule::MassErasure, *rule == Rule::NoKey));
    let things = count(facts.warnings, "thing");
    match (first, lost, partial) {
        (Some(&(rule, sentence)), ..) => settle_first(rule, sentence),
        (None, 1.., _) | (None, _, 1..) if !facts.ingests => {
            format!("{} cannot be read whole", count(lost + partial, "row"))
        }
        (None, 1.., 1..) => {
            format!("{} would be lost, and {} would load with a value missing", count(lost, "row"), number(partial))
        }
        (None, 1.., 0) => format!("{} would be lost", count(lost, "row")),
        (None, 0, 1..) => format!("{} would load with a value missing", count(partial, "row")),
        _ if facts.failing > 0 => "Every row would load, but the file breaks a rule of this stream".into(),
        _ if !facts.ingests && facts.warnings > 0 => format!("Every row can be read, with {things} to look at"),
        _ if !facts.ingests => "Every row can be read".into(),
        _ if facts.warnings > 0 => format!("Ready to upload, with {things} to look at first"),
        _ => "Ready to upload".into(),
    }
}

fn settle_first(rule: Rule, sentence: &str) -> String {
    match rule {
        Rule::MassErasure | Rule::TooFewRows => sentence.trim_end_matches('.'),
        Rule::NoKey => "Choose a key to finish the check",
        Rule::NotUtf8 => "Settle the file's encoding first",
        Rule::TitleRows => "Remove the rows above the header first",
        Rule::HeaderMismatch => "Spell the headers as the stream does first",
        Rule::MissingColumn => "Find the missing column first",
        Rule::DuplicateHeader => "Give each column its own name first",
        Rule::SchemaName => "Give the columns names that the Ingestion API takes first",
        Rule::MultilineValue => "Remove the line breaks inside values first",
        Rule::WrongDateOrder => "Settle the order of day and month first",
        Rule::JsonSyntax => "Correct the JSON first",
        Rule::NoRecords => "There are no rows to upload",
        Rule::ProblemFile => "Add the ready file to finish the check",
        Rule::SecondTable => "Leave out the second table first",
        Rule::OtherDelimiter => "Save the file with another delimiter first",
        Rule::ConnectorLimit => "Data 360 would not take the file as it is saved",
        // A test holds every blocker to a line above.
        _ => return format!("One thing to settle first: {}", help(rule).title),
    }
    .into()
}

/// The counts in one line, given the name of the Problem Records object and how many stored rows would be erased.
pub fn headline(summary: &Summary, problem_object: Option<&str>, erased: u64) -> String {
    let &Summary { records, loads, problem_records, dropped, warned, .. } = summary;
    if records == 0 {
        return "No rows to load".into();
    }
    let object = problem_object.unwrap_or("Problem Records");
    let unlogged = summary.partial + summary.rejected - problem_records;
    let [loading, warning, logged, faulty, vanishing] = [loads, warned, problem_records, unlogged, dropped].map(number);
    let stored = count(erased, "stored row");
    let parts = [
        Some(if loads == records && loads > 1 {
            "all load".into()
        } else {
            plural!(loads, "1 loads", "{loading} load")
        }),
        (loads == records && warned > 0).then(|| format!("{warning} with a warning")),
        (problem_records > 0).then(|| plural!(problem_records, "1 goes to {object}", "{logged} go to {object}")),
        (unlogged > 0)
            .then(|| plural!(unlogged, "1 has a fault that nothing logs", "{faulty} have faults that nothing logs")),
        (dropped > 0).then(|| plural!(dropped, "1 vanishes without a trace", "{vanishing} vanish without a trace")),
        (erased > 0).then(|| format!("and a full refresh would erase {stored}")),
    ];
    format!("{}: {}", count(records, "row"), parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// Something that qualifies the counts.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each has its sentence below")]
pub enum RemarkArgs<'a> {
    GuessedKey(&'a str),
    /// A formula field whose text has a character that Salesforce advises against.
    FormulaCharacter(&'a str, char),
    NotIngested,
    NoRequest,
    WholeRequests,
    GuessedSchema,
    MayNotBeLogged,
    EmptyLines(u64),
    Removed(u64),
    Replaced(u64),
    /// How many rows were changed or left out by hand.
    Edited(u64),
    /// How many rows an export of the lake object has.
    WholeExport(u64),
    /// How many stored rows a full refresh would erase.
    UnknownRefresh(u64),
}

/// A remark's sentence, and how sure it is.
pub fn remark(args: RemarkArgs) -> (String, Evidence) {
    let rows = |rows| count(rows, "row");
    let sentence = match args {
        RemarkArgs::GuessedKey(key) => {
            format!("The key {} is Rowcall's guess. Another key gives other results.", quoted(key))
        }
        RemarkArgs::FormulaCharacter(field, character) => {
            let (field, character) = (quoted(field), quoted(character.encode_utf8(&mut [0; 4])));
            return (format!("The formula of {field} has {character}. {CHARACTER_ADVICE}"), Evidence::Documented);
        }
        RemarkArgs::NoRequest => {
            let sentence = "This is not one request, so it cannot be sent as it is. Each request is {\"data\": [...]}, of \
                            at most 200 KB.";
            return (sentence.into(), Evidence::Documented);
        }
        RemarkArgs::WholeRequests => {
            "A request that fails validation is not processed, so the records beside a refused one may be lost too."
                .into()
        }
        RemarkArgs::GuessedSchema => {
            "The schema is taken to be every key that any record has. If most records lack a key, it may be a stray one."
                .into()
        }
        RemarkArgs::NotIngested => {
            "Direct access reads the table where it is, and logs nothing. A malformed row means that this export of the \
             table is broken."
                .into()
        }
        RemarkArgs::MayNotBeLogged => {
            let sentence =
                "Some users report that File Upload makes no PR_ object, so these rows may be lost with no log at all.";
            return (sentence.into(), Evidence::Reported);
        }
        RemarkArgs::EmptyLines(n) => {
            let lines = count(n, "empty line");
            plural!(n, "{lines} is skipped.", "{lines} are skipped.")
        }
        RemarkArgs::Removed(n) => format!("The ready file leaves out {} on purpose.", rows(n)),
        RemarkArgs::Replaced(n) => format!("The problem file replaces {} of the other files.", rows(n)),
        RemarkArgs::Edited(n) => {
            format!(
                "These counts include your edits to {}, which only the ready file has. Your own file is unchanged.",
                rows(n)
            )
        }
        RemarkArgs::WholeExport(n) => {
            format!("The export's {} must be the whole lake object: a key that it lacks counts as new.", rows(n))
        }
        RemarkArgs::UnknownRefresh(n) => {
            let sentence =
                format!("The refresh mode is not set. If it is a full refresh, it erases {}.", count(n, "stored row"));
            return (sentence, Evidence::Documented);
        }
    };
    (sentence, Evidence::Assumed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Severity;

    #[test]
    fn every_blocker_says_what_to_settle() {
        for rule in Rule::all().filter(|rule| rule.info().severity == Severity::Blocker) {
            assert!(!settle_first(rule, "").starts_with("One thing"), "{rule:?}");
        }
    }
}
