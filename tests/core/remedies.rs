//! Each cause offers its remedy, and the remedy does what it says.

use rowcall::advise::Remedies;
use rowcall::advise::{How, Remedy};
use rowcall::check::Rule;
use rowcall::read::NoProgress;
use rowcall::report::Report;
use rowcall::report::Status;
use rowcall::stream::Stream;

use crate::support::*;

fn remedies(file: &str, stream: &Stream, rule: Rule, field: Option<&str>) -> Vec<Remedy> {
    block_on(Remedies::new(&check(file, stream)).find(rule, field, &NoProgress)).unwrap()
}

/// The first two remedies must be a formula and a rewrite that agree. Gives what they make of the failing values.
#[track_caller]
fn repaired(values: &[&str], stream: &Stream, rule: Rule) -> Vec<String> {
    let file = column(values);
    let offered = remedies(&file, stream, rule, Some("v"));
    let afters =
        |remedy: &Remedy| remedy.preview.iter().map(|preview| preview.after.clone().unwrap()).collect::<Vec<_>>();
    let [formula, rewrite, ..] = &offered[..] else { panic!("{offered:#?}") };
    assert_eq!(
        (formula.how, rewrite.how, formula.repairs, afters(formula)),
        (How::Formula, How::Rewrite, rewrite.repairs, afters(rewrite))
    );
    assert_eq!(formula.paste, formula.stream.fields.last().unwrap().formula);
    for remedy in [formula, rewrite] {
        let after = check(&file, &Stream::from_json(&remedy.stream.to_json()).unwrap()).summary();
        assert_eq!(after.problem_records, remedy.repairs.1 - remedy.repairs.0);
    }
    afters(formula)
}

#[test]
fn flags() {
    let boolean = typed("boolean", None);
    assert_eq!(repaired(&["1.00", "0.00", "true", ""], &boolean, Rule::BadBoolean), ["true", "false"]);
    assert_eq!(repaired(&["Y", "n ", "maybe"], &boolean, Rule::BadBoolean), ["true", "false"]);
}

#[test]
fn numbers() {
    let number = typed("number", None);
    assert_eq!(
        repaired(&["1,234.50", "$5", "-£1,000,000", "7", "", "a few"], &number, Rule::BadNumber),
        ["1234.5", "5", "-1000000"]
    );
    assert_eq!(repaired(&["12,5", "1.234,50 €", "0,125"], &number, Rule::BadNumber), ["12.5", "1234.5", "0.125"]);
}

#[test]
fn a_number_that_reads_two_ways_is_offered_both_ways() {
    let offered = remedies(&column(&["1,234"]), &typed("number", None), Rule::BadNumber, Some("v"));
    let readings: Vec<&str> = offered.iter().map(|remedy| remedy.preview[0].after.as_deref().unwrap()).collect();
    assert_eq!(readings, ["1234", "1234", "1.234", "1.234", "1,234"]);
}

#[test]
fn midnight() {
    assert_eq!(
        repaired(
            &["2026-12-31 2400", "2026-12-24 0024", "2026-01-05 2430"],
            &typed("datetime", Some("yyyy-MM-dd HHmm")),
            Rule::BadDate
        ),
        ["2027-01-01T00:00:00.000Z"].map(iso)
    );
    assert_eq!(
        repaired(
            &["24/02/2026 24:00:00", "24/02/2026 10:24:00"],
            &typed("datetime", Some("dd/MM/yyyy HH:mm:ss")),
            Rule::BadDate
        ),
        ["2026-02-25T00:00:00.000Z"].map(iso)
    );
}

fn iso(text: &str) -> String {
    rowcall::value::Value::Datetime(rowcall::value::Instant::from_iso(text).unwrap()).to_string()
}

#[test]
fn padding() {
    assert_eq!(repaired(&[" a@b.co", "c@d.co"], &typed("email", None), Rule::PaddedValue), ["a@b.co"]);
    let offered = remedies("id\n1 \n2\n", &stream(json!({})), Rule::PaddedValue, Some("id"));
    assert_eq!(offered[0].stream.primary_key.as_deref(), Some("id clean"));
}

#[test]
fn another_date_pattern_says_what_it_would_break() {
    let file = column(&["25.01.2026", "26.01.2026", "27/01/2026"]);
    let offered = remedies(&file, &typed("date", Some("dd/MM/yyyy")), Rule::BadDate, Some("v"));
    let summary: Vec<_> =
        offered.iter().map(|remedy| (remedy.how, remedy.paste.as_deref(), remedy.repairs, remedy.breaks)).collect();
    assert_eq!(summary, [(How::Setting, Some("dd.MM.yyyy"), (2, 2), 1), (How::Rewrite, None, (2, 2), 0)]);
    assert_eq!(ready(&check(&file, &offered[1].stream)), column(&["25/01/2026", "26/01/2026", "27/01/2026"]));
}

#[test]
fn no_rewrite_hides_a_swapped_order_or_cuts_a_time() {
    for failing in ["12/28/2025", "28.12.2025 10:30"] {
        let offered =
            remedies(&column(&["01/02/2026", failing]), &typed("date", Some("dd/MM/yyyy")), Rule::BadDate, Some("v"));
        assert_eq!(offered.iter().map(|remedy| remedy.how).collect::<Vec<_>>(), [How::Setting]);
    }
}

#[test]
fn only_exact_copies_are_dropped() {
    let file = "id,v\n1,a\n1,b\n1,a\n2,c\n2,c\n";
    let offered = remedies(file, &stream(json!({})), Rule::DuplicateKey, Some("id"));
    assert_eq!(offered[0].repairs, (2, 3));
    assert_eq!(findings(&check(file, &offered[0].stream)), ["3 rejected duplicate-key", "4 loads contested-key"]);
    assert!(remedies("id,v\n1,a\n1,b\n", &stream(json!({})), Rule::DuplicateKey, Some("id")).is_empty());
}

#[test]
fn taking_each_first_remedy_leads_from_a_messy_file_to_a_clean_download() {
    let file = "Sales;;;;\n\nID;zip;amount;paid;note\n1;00501;1.200,50;Y;\"two\nlines\"\n2 ;10001;3;N;5\" disk\n3;10002;4;N;\n3;10002;4;N;\n;;;;\nTotal;;1.211,50;;\n";
    let types = [("zip", "number"), ("amount", "number"), ("paid", "boolean")]
        .map(|(name, kind)| json!({ "name": name, "type": kind }));
    let mut stream = stream(json!({ "connector": "bulk-api", "fields": types }));
    for _ in 0..20 {
        let overview = Report::new(&check(file, &stream)).overview();
        let notices = overview.notices.iter().map(|notice| (notice.rule, &notice.field));
        let mut offered = notices
            .chain(overview.causes.iter().map(|cause| (cause.rule, &cause.field)))
            .flat_map(|(rule, field)| remedies(file, &stream, rule, field.as_deref()));
        let Some(remedy) = offered.next() else { break };
        stream = remedy.stream;
    }
    let download = ready(&check(file, &stream));
    assert_eq!(
        download,
        "id,zip,amount,paid,note\n1,00501,\"1.200,50\",Y,two lines\n2 ,10001,3,N,\"5\"\" disk\"\n3,10002,4,N,\n"
    );
    let plain = Report::new(&check(download, &Stream { rewrites: Vec::new(), ..stream })).overview();
    assert_eq!(plain.status, Status::Clean, "{plain:#?}");
}
