//! Keeps the generated parts of `docs/formulas.md` true. `UPDATE_DOCS=1` rewrites them.

use rowcall::formula::{functions, limits};
use rowcall::value::DatePattern;

const PATH: &str = "docs/formulas.md";
const MARKER: &str = "<!-- The rest is generated: UPDATE_DOCS=1 cargo test --test formula manual -->\n";

fn limits() -> String {
    let rows = [
        ("Characters in a formula", limits::LENGTH),
        ("Levels of calls, brackets and operators, counting each operator of a chain", limits::DEPTH),
        ("Bytes in one text that a formula builds", limits::TEXT),
        ("Bytes in all the text that it builds for one row", limits::TEXT_PER_ROW),
        ("Characters in a date pattern", DatePattern::MAX_LENGTH),
        ("Characters in a regex", limits::REGEX_LENGTH),
        ("Levels of groups or classes in a regex", limits::REGEX_DEPTH),
        ("Parts of a regex, where a group that repeats `{n}` times counts `n` times", limits::REGEX_SIZE),
        ("Steps of a formula's regexes for one row, besides an allowance for each byte searched", limits::REGEX_STEPS),
        ("Those steps with the allowance", limits::REGEX_STEPS_LONG_TEXT),
        ("Alternatives and captures that one search holds for backtracking", limits::REGEX_FRAMES),
    ];
    let rows = rows.map(|(what, limit)| format!("| {what} | {limit} |\n")).concat();
    format!("\n## Limits\n\nThese are Rowcall's, not Data 360's.\n\n| What | At most |\n|---|--:|\n{rows}")
}

fn reference() -> String {
    let (mut text, mut family) = (String::from("\n## Functions\n"), None);
    for function in functions() {
        if family.replace(function.family) != Some(function.family) {
            text += &format!("\n### {:?}\n", function.family);
        }
        let help = function.help.replace('\\', r"\\").replace('$', r"\$");
        text += &format!("\n#### `{}`\n\n{help}\n\n", function.signature);
        text += &format!("Evidence: **{}**. {}\n\n```text\n", function.evidence, function.basis);
        for example in function.examples {
            text += &format!("{}  →  {}\n", example.formula, example.result);
        }
        text += "```\n";
    }
    text
}

#[test]
fn the_manual_is_up_to_date() {
    let manual = std::fs::read_to_string(PATH).unwrap();
    let (written, _) = manual.split_once(MARKER).unwrap();
    let current = [written, MARKER, &limits(), &reference()].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PATH, current).unwrap();
    } else {
        assert!(manual == current, "{PATH} is stale: run this test with UPDATE_DOCS=1");
    }
}
