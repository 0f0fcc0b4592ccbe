//! Both sides of each limit.

use rowcall::formula::limits::{DEPTH, LENGTH, REGEX_DEPTH, REGEX_LENGTH, REGEX_SIZE, TEXT, TEXT_PER_ROW};
use rowcall::value::{DatePattern, Value};

use crate::support::{run, run_with};

const REFUSED: &str = "error: Rowcall cannot preview";
const GAVE_UP: &str = "limit: Rowcall cannot preview";

fn on(formula: &str, text: &str) -> String {
    run_with(formula, &[("t", Value::Text(text))])
}

#[track_caller]
fn starts(result: String, wanted: &str) {
    assert!(result.starts_with(wanted), "{}", result.chars().take(200).collect::<String>());
}

#[test]
fn length() {
    let formula = |length: usize| format!("LEN('{}')", "é".repeat(length - 7));
    assert_eq!(run(&formula(LENGTH)), (LENGTH - 7).to_string());
    starts(run(&formula(LENGTH + 1)), REFUSED);
}

#[test]
fn depth_fits_the_stack_of_webassembly() {
    let shapes = [("(", ")"), ("ABS(", ")"), ("CONCAT(", ")"), ("- ", ""), ("", " * 1"), ("if (0) { 0 } else ", "")];
    let check = move || {
        for (before, after) in shapes {
            let (core, levels) = if before.starts_with("if") { ("if (t) { t }", 1) } else { ("t", 0) };
            let nested = |depth: usize| before.repeat(depth - levels) + core + &after.repeat(depth - levels);
            assert_eq!(on(&nested(DEPTH), "1").trim_matches('\''), "1", "{before}t{after}");
            starts(on(&nested(DEPTH + 1), "1"), REFUSED);
            starts(on(&nested((LENGTH - core.len()) / (before.len() + after.len())), "1"), REFUSED);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn one_text() {
    let half = "a".repeat(TEXT / 2);
    assert_eq!(on("LEN(t + t)", &half), TEXT.to_string());
    for formula in ["t + t + 'a'", "SUBSTITUTE(t, 'a', t)", "REPLACE(t, 'a', t)", "ENCODE_BASE64(t + t)"] {
        starts(on(formula, &half), GAVE_UP);
    }
}

#[test]
fn all_the_text_of_a_row() {
    let nested = |depth| format!("LEN({}t{})", "UPPER(".repeat(depth), ")".repeat(depth));
    let text = "a".repeat(TEXT);
    assert_eq!(on(&nested(TEXT_PER_ROW / TEXT), &text), TEXT.to_string());
    starts(on(&nested(TEXT_PER_ROW / TEXT + 1), &text), GAVE_UP);
}

#[test]
fn constants_that_outgrow_a_limit_are_a_set_up_error() {
    let grown = (0..30).fold("'a'".to_owned(), |inner, _| format!("SUBSTITUTE({inner}, 'a', '{}')", "a".repeat(200)));
    starts(run(&grown), REFUSED);
}

#[test]
fn regexes() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + "a" + &close.repeat(depth);
    for (within, past) in [
        ("a".repeat(REGEX_LENGTH), "a".repeat(REGEX_LENGTH + 1)),
        (nested("(", ")", REGEX_DEPTH), nested("(", ")", REGEX_DEPTH + 1)),
        (nested("[", "]", REGEX_DEPTH), nested("[", "]", REGEX_DEPTH + 1)),
        (format!("(?:a){{{}}}", REGEX_SIZE / 2 - 1), format!("(?:a){{{}}}", REGEX_SIZE / 2)),
        ("a{2000000000}".into(), "((a{9}){999}){999}".into()),
    ] {
        assert_eq!(on("SELECT('', t)", &within), "null");
        starts(on("SELECT('', t)", &past), GAVE_UP);
        starts(run(&format!("SELECT('', '{past}')")), REFUSED);
    }
}

#[test]
fn ordinary_regexes_read_long_text() {
    let (word, prose) = ("a".repeat(20_000), "some words, ".repeat(2_000));
    assert_eq!(on(r"SELECT(t, '\w+@\w+')", &"a".repeat(TEXT)), "null");
    for regex in [r"[\w.]+@(\w+\.)+\w+", ".*?x", r"(.*)-(.*)", r"\w++@", r"\w+(?=@)", r"(?=.*\d)a"] {
        assert_eq!(on(&format!("SELECT(t, '{regex}')"), &word), "null", "{regex}");
    }
    assert_eq!(on(r"LEN(SELECT(t, '^(\w|\s|,)+$'))", &prose), prose.len().to_string());
    assert_eq!(on(r"LEN(REPLACE(t, '(\w+),?\s+', '$1'))", &prose), "18000");
    assert_eq!(on(r"SELECT(t, '\b(\w+) \1\b')", &prose), "null");
    assert_eq!(on(r"EXTRACT(t, '\s*;\s*', 1)", &(" ".repeat(20_000) + "a; b")), "'b'");
}

#[test]
fn catastrophic_regexes_end() {
    let text = "a".repeat(3_000);
    for regex in ["(a+)+b", "(a|aa)+b", ".*.*.*.*b", r"(\w+\s?)+!"] {
        assert_eq!(on(&format!("SELECT(t, '{regex}')"), &text), "null", "{regex}");
    }
    starts(on(r"SELECT(t, '(a+)+\1b')", &text), GAVE_UP);
    starts(on("SELECT(t, '((((((a|b))))))+c')", &"a".repeat(TEXT)), GAVE_UP);
}

#[test]
fn date_patterns() {
    let format = |length| on("LEN(FORMATDATE(TODAY(), t))", &"-".repeat(length));
    assert_eq!(format(DatePattern::MAX_LENGTH), DatePattern::MAX_LENGTH.to_string());
    starts(format(DatePattern::MAX_LENGTH + 1), "limit:");
}
