//! Dates, regexes and decimals against the answers that `tests/jdk/Answers.java` got from the JDK.

use std::path::PathBuf;

use rowcall::formula::quote;
use rowcall::value::{DatePattern, Decimal, Instant, Value};
use serde::de::DeserializeOwned;

use crate::support::{run_with, show};

/// Fails with the rows of a table on which `agrees` does not hold.
fn check<RowInputs: DeserializeOwned>(table: &str, mut agrees: impl FnMut(RowInputs) -> bool) {
    let directory = PathBuf::from(std::env::var("JDK_TABLES").unwrap_or("tests/jdk".into()));
    let rows = std::fs::read_to_string(directory.join(table).with_extension("jsonl")).unwrap();
    assert!(!rows.is_empty());
    let mut wrong: Vec<&str> = rows.lines().filter(|row| !agrees(serde_json::from_str(row).unwrap())).collect();
    wrong.sort_by_key(|row| row.len());
    assert!(wrong.is_empty(), "{} rows differ, among them:\n{}", wrong.len(), wrong[..wrong.len().min(20)].join("\n"));
}

#[test]
fn dates_read() {
    check("dates-read", |(pattern, text, millis): (String, String, Option<i64>)| {
        DatePattern::new(&pattern).unwrap().parse(&text).ok().map(Instant::micros) == millis.map(|millis| millis * 1000)
    });
}

#[test]
fn dates_written() {
    check("dates-written", |(pattern, text, millis): (String, String, i64)| {
        let mut written = String::new();
        DatePattern::new(&pattern).unwrap().format(Instant::from_millis(millis), &mut written).unwrap();
        written == text
    });
}

/// A regex and a text; and unless Java refuses the regex, a replacement, its result, the first match and the pieces.
type RegexRow = (String, String, Option<(String, String, Option<String>, Vec<String>)>);

/// Whether Rowcall answers as Java does, or `None` if it declines to preview the regex.
fn regex_agrees((regex, text, answers): RegexRow) -> Option<bool> {
    let run = |formula: &str| run_with(formula, &[("regex", Value::Text(&regex)), ("text", Value::Text(&text))]);
    let selected = run("SELECT(text, regex)");
    if selected.starts_with("limit:") {
        return None;
    }
    let Some((replacement, replaced, first, pieces)) = answers else { return Some(selected.starts_with("fails:")) };
    let shown = |text: Option<&String>| show(text.map_or(Value::Null, |text| Value::Text(text)));
    Some(
        selected == shown(first.as_ref())
            && run(&format!("REPLACE(text, {}, '{replacement}')", quote(&regex))) == quote(&replaced)
            && (0..=pieces.len()).all(|nth| run(&format!("EXTRACT(text, regex, {nth})")) == shown(pieces.get(nth))),
    )
}

#[test]
fn chosen_regexes_all_agree() {
    check("regexes-chosen", |row| regex_agrees(row) == Some(true));
}

#[test]
fn generated_regexes_agree_or_are_declined() {
    let (mut all, mut declined) = (0, 0);
    check("regexes-generated", |row| {
        let verdict = regex_agrees(row);
        (all, declined) = (all + 1, declined + usize::from(verdict.is_none()));
        verdict != Some(false)
    });
    assert!(declined * 3 < all, "{declined} of {all} were declined");
}

#[test]
fn decimals() {
    check("decimals", |(left, right, answers): (String, String, Vec<Option<String>>)| {
        let mut ours = vec![left.parse::<Decimal>().ok(), right.parse().ok()];
        if let [Some(a), Some(b)] = ours[..]
            && b != Decimal::ZERO
        {
            ours.extend([a.checked_add(b), a.checked_mul(b), a.checked_div(b), a.checked_rem(b)]);
        }
        ours.into_iter().map(|number| number.map(|number| number.to_string())).eq(answers)
    });
}
