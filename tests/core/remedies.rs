//! Each cause offers its remedy, and the remedy does what it says.

use rowcall::advise::{EffectExample, EffectKind, How, Remedies, Remedy, rewrite_effects};
use rowcall::check::Rule;
use rowcall::read::NoProgress;
use rowcall::report::{Report, Status};
use rowcall::stream::{Rewrite, Stream};

use crate::support::*;

pub fn remedies(file: &str, stream: &Stream, rule: Rule, field: Option<&str>) -> Vec<Remedy> {
    block_on(Remedies::new(&check(file, stream)).find(rule, field, &NoProgress)).unwrap()
}

/// The count of a remedy's effect of this kind.
pub fn counted(remedy: &Remedy, kind: EffectKind) -> u64 {
    remedy.effects.iter().filter(|effect| effect.kind == kind).map(|effect| effect.count).sum()
}

/// `before → after` for each value that a remedy shows.
pub fn examples(remedy: &Remedy) -> Vec<String> {
    let value = |example: &EffectExample| match example {
        EffectExample::Value { before, after, .. } => Some(format!("{before} → {after}")),
        EffectExample::Row { .. } => None,
    };
    remedy.effects.iter().flat_map(|effect| &effect.examples).filter_map(value).collect()
}

fn afters(remedy: &Remedy) -> Vec<String> {
    examples(remedy).iter().map(|example| example.split_once(" → ").unwrap().1.to_owned()).collect()
}

/// The first two remedies must be a formula and a rewrite that agree. Gives what they make of the failing values.
#[track_caller]
fn repaired(values: &[&str], stream: &Stream, rule: Rule) -> Vec<String> {
    let file = column(values);
    let offered = remedies(&file, stream, rule, Some("v"));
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
    assert_eq!(repaired(&["1.231,50-", "-0,125", "(3,5)"], &number, Rule::BadNumber), ["-1231.5", "-0.125", "-3.5"]);
}

#[test]
fn a_number_that_reads_two_ways_is_offered_both_ways() {
    let offered = remedies(&column(&["1,234"]), &typed("number", None), Rule::BadNumber, Some("v"));
    let readings: Vec<String> = offered.iter().flat_map(afters).collect();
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

#[test]
fn midnight_is_left_alone_where_the_pattern_has_no_day_to_move() {
    let (file, mut stream) = (column(&["24:00", "10:30"]), typed("datetime", Some("HH:mm")));
    assert!(remedies(&file, &stream, Rule::BadDate, Some("v")).is_empty());
    stream.rewrites = serde_json::from_value(json!([{ "do": "midnight", "field": "v" }])).unwrap();
    assert_eq!(findings(&check(&file, &stream)), ["2 partial bad-date"]);
}

#[test]
fn no_rewrite_makes_the_year_26() {
    let mut stream = typed("date", Some("yyyy-MM-dd"));
    stream.rewrites =
        serde_json::from_value(json!([{ "do": "date-pattern", "field": "v", "from": "dd/MM/yyyy" }])).unwrap();
    assert_eq!(findings(&check(column(&["31/01/2026", "05/01/26"]), &stream)), ["3 partial bad-date"]);
}

#[test]
fn a_rewrite_that_would_read_minutes_for_months_is_refused() {
    let mut stream = typed("date", None);
    stream.rewrites =
        serde_json::from_value(json!([{ "do": "date-pattern", "field": "v", "from": "dd/mm/yyyy" }])).unwrap();
    assert_says(&refusal(column(&["31/03/2026"]), &stream), &["dd/MM/yyyy"]);
}

#[test]
fn a_doubtful_guess_offers_the_other_reading_with_its_counts() {
    let id = |n: usize| if n % 6 == 5 { String::new() } else { format!("C{n}") };
    let amount = |n: usize| if n % 5 < 3 { format!("ask {}", n % 2) } else { format!("{}.50", n % 4) };
    let file = table("customer_id,email,amount", 30, |n| format!("{},u{n}@example.com,{}", id(n), amount(n)));
    let guessed = Stream { primary_key: Some("email".into()), ..infer(&file) };

    let key = remedies(&file, &guessed, Rule::DoubtfulKey, Some("email")).remove(0);
    assert_eq!((key.stream.primary_key.as_deref(), counted(&key, EffectKind::Broken)), (Some("customer_id"), 5));
    let typed = remedies(&file, &guessed, Rule::MixedColumn, Some("amount")).remove(0);
    assert_eq!([EffectKind::Retyped, EffectKind::Broken].map(|kind| counted(&typed, kind)), [12, 18]);
}

#[test]
fn values_that_mean_empty() {
    let date = typed("date", Some("yyyyMMdd"));
    let title =
        |values: &[&str], stream: &Stream, rule| remedies(&column(values), stream, rule, Some("v")).remove(0).title;
    assert_eq!(title(&["NULL", "0", "20260105", "soon"], &date, Rule::BadDate), "Write “0” and “NULL” in “v” as empty");
    assert_eq!(title(&["#N/A", "0", "few"], &typed("number", None), Rule::BadNumber), "Write “#N/A” in “v” as empty");
    assert_eq!(title(&["NULL", "NA", "Null"], &typed("text", None), Rule::NullWord), "Write “NULL” in “v” as empty");

    let file = "id,v,w\n1,NULL,a\n2,20260105,NULL\n";
    let throughout = remedies(file, &date, Rule::NullWord, Some("w")).remove(0);
    assert_eq!(ready(&check(file, &throughout.stream)), "id,v,w\n1,,a\n2,20260105,\n");
}

#[test]
fn a_map_replaces_whole_values_once_and_counts_them() {
    let file = column(&["US", "USA", "USA ", "U.S."]);
    let values = [("USA", "US"), ("U.S.", "USA")].map(|(from, to)| (from.to_owned(), to.to_owned()));
    let stream = Stream { rewrites: vec![Rewrite::map("v", values.into())], ..stream(json!({})) };
    let groups = block_on(rewrite_effects(&batch(&[input("in.csv", &file)], &stream), &NoProgress)).unwrap();
    assert_eq!((groups[0].effects[0].kind, groups[0].effects[0].count), (EffectKind::Changed, 2));
    assert_eq!(ready(&check(&file, &stream)), column(&["US", "US", "USA ", "USA"]));
}

#[test]
fn marks_that_other_tools_leave() {
    for (rows, rule, field, fixed) in [
        ("1001.0,a\n1002.5,b\n", Rule::FloatId, "id", "1001,a\n1002.5,b\n"),
        ("1,a\0b\u{b}c\td\n", Rule::ControlCharacter, "v", "1,ab c\td\n"),
        ("1,'-5\n2,'tis\n", Rule::GuardApostrophe, "v", "1,-5\n2,'tis\n"),
    ] {
        let file = format!("id,v\n{rows}");
        let remedy = remedies(&file, &stream(json!({})), rule, Some(field)).pop().unwrap();
        assert_eq!(ready(&check(&file, &remedy.stream)), format!("id,v\n{fixed}"));
    }
}

#[test]
fn a_delimiter_is_dropped_only_where_it_ends_the_rows_of_a_file() {
    let file = "id,a,b\n1,x,y,\n2,x,,\n3,x,y,\n4,Smith, Jr,,\n";
    let remedy = remedies(file, &stream(json!({})), Rule::FieldCount, None).remove(0);
    assert_eq!(remedy.repairs, (3, 4));
    assert_eq!(ready(&check(file, &remedy.stream)), "id,a,b\n1,x,y\n2,x,\n3,x,y\n");
    assert!(remedies("id,a\n1,x,\n2,\"x\ny\",\n3,x,\n4,x,\n", &stream(json!({})), Rule::FieldCount, None).is_empty());
    // In the next file, the one extra value comes from an unquoted comma.
    assert_eq!(findings(&check("id,a,b\n1,x,y\n2,Smith, Jr,\n", &remedy.stream)), ["3 rejected field-count"]);
}

#[test]
fn obvious_rules_are_suggested_with_the_rows_that_break_them() {
    let names = ["Birthdate", "start_date", "end_date", "trial_start", "valid_to"];
    let fields =
        names.map(|name| json!({ "name": name, "type": if name == "start_date" { "datetime" } else { "date" } }));
    let file = format!(
        "id,{}\n1,2099-01-01,2026-01-05T10:00:00Z,2026-01-05,,\n2,1990-01-01,2026-01-05T10:00:00Z,2026-01-04,,\n3,,,2026-01-04,,\n",
        names.join(",")
    );
    let suggest = |stream: &Stream| block_on(Remedies::new(&check(&file, stream)).suggest_rules(&NoProgress)).unwrap();
    let offered = suggest(&stream(json!({ "fields": fields })));
    assert_eq!(
        offered.iter().map(|rule| (rule.title.as_str(), counted(rule, EffectKind::Warned))).collect::<Vec<_>>(),
        [("“Birthdate” should not be in the future", 1), ("“end_date” should not be before “start_date”", 1)]
    );
    assert!(offered.iter().all(|rule| suggest(&rule.stream).len() == 1));
}

#[test]
fn another_spelling_of_an_expected_value_is_mapped_to_it() {
    let stream = stream(json!({ "fields": [{ "name": "v", "expect": { "oneOf": ["US", "DE"] } }] }));
    let remedy =
        remedies(&column(&["US", "u.s.", "de ", "France"]), &stream, Rule::UnexpectedValue, Some("v")).remove(0);
    assert_eq!((remedy.repairs, examples(&remedy)), ((2, 3), vec!["u.s. → US".to_owned(), "de  → DE".to_owned()]));
}

#[test]
fn a_row_that_a_fix_loses_is_not_repaired() {
    let remedy = remedies("id\na\nA\n", &stream(json!({})), Rule::NearDuplicateKey, Some("id")).remove(0);
    assert_eq!(remedy.repairs, (1, 2));
    assert_eq!([EffectKind::Repaired, EffectKind::Broken].map(|kind| counted(&remedy, kind)), [0, 1]);
}

#[test]
fn a_weak_key_is_offered_the_key_finders_best() {
    let file = table("order_id,line_no,placed", 28, |n| format!("SO-{},{},2026-01-{:02}", n / 2, n % 2, n + 1));
    let guessed = Stream { primary_key: Some("placed".into()), key_guessed: true, ..infer(&file) };
    let offered = remedies(&file, &guessed, Rule::DoubtfulKey, Some("placed"));
    let titles: Vec<&str> = offered.iter().map(|remedy| remedy.title.as_str()).collect();
    assert_eq!(
        titles,
        ["Make “order_id” the key", "Make “order_id” and “line_no” the key", "Keep “placed” as the key"]
    );
}

#[test]
fn a_remedy_that_adds_warnings_says_so_and_comes_last() {
    let values = [["2026-01-05"; 28].as_slice(), &["2026/01/06"; 2]].concat();
    let offered = remedies(&column(&values), &typed("date", Some("yyyy-MM-dd")), Rule::OffPatternDate, Some("v"));
    let warnings: Vec<_> = offered.iter().map(|remedy| (remedy.how, counted(remedy, EffectKind::Warned))).collect();
    assert_eq!(warnings, [(How::Rewrite, 0), (How::Setting, 28)]);
    let EffectExample::Row { place, text } = &offered[1].effects.last().unwrap().examples[0] else { panic!() };
    assert_says(&format!("{place} {text}"), &["row 2", "“2026-01-05”"]);
}

#[test]
fn another_date_order_counts_the_days_that_it_moves() {
    let file = column(&["01/02/2026", "03/03/2026", "12/28/2025"]);
    let offered = remedies(&file, &typed("date", Some("dd/MM/yyyy")), Rule::WrongDateOrder, Some("v"));
    assert_eq!(examples(&offered[0]), ["12/28/2025 → 2025-12-28", "2026-02-01 → 2026-01-02"]);
    assert_eq!(counted(&offered[0], EffectKind::Changed), 1);
}

#[test]
fn each_rewrite_of_a_stream_has_its_own_counts() {
    let file = "id,v\n1,1.250\n2,\"2,5\"\n3 ,4\n3,5\n,\n4,6\n4,6\nGrand Total,9\n";
    let rewrites = json!([
        { "do": "decimal-comma", "field": "v" }, { "do": "trim", "field": "id" }, { "do": "drop-copies" },
        { "do": "drop-blank-rows" }, { "do": "drop-totals" },
    ]);
    let stream = stream(json!({ "fields": [{ "name": "v", "type": "number" }], "rewrites": rewrites }));
    let groups = block_on(rewrite_effects(&batch(&[input("in.csv", file)], &stream), &NoProgress)).unwrap();
    let messages =
        |group: usize| groups[group].effects.iter().map(|effect| effect.message.as_str()).collect::<Vec<_>>();
    let changes_one = "Changes what is stored for 1 value that already loads";
    assert_eq!(messages(0), ["Repairs 1 value", changes_one]);
    assert_eq!(messages(1), [changes_one, "Adds 1 problem row", "Adds 1 warning"]);
    for (group, row) in [(2, "row 7"), (3, "row 6"), (4, "row 9")] {
        assert_eq!(messages(group), ["Leaves 1 row to the problem file"]);
        assert!(matches!(&groups[group].effects[0].examples[..], [EffectExample::Row { place, .. }] if place == row));
    }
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
    let summary: Vec<_> = offered
        .iter()
        .map(|remedy| (remedy.how, remedy.paste.as_deref(), remedy.repairs, counted(remedy, EffectKind::Broken)))
        .collect();
    assert_eq!(summary, [(How::Rewrite, None, (2, 2), 0), (How::Setting, Some("dd.MM.yyyy"), (2, 2), 1)]);
    assert_eq!(ready(&check(&file, &offered[0].stream)), column(&["25/01/2026", "26/01/2026", "27/01/2026"]));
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
