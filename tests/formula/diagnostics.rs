//! What a wrong formula is told, and where.

use rowcall::formula::{ConcatNull, Diagnostic};
use rowcall::value::Value;

use crate::support::{Cells, bind};

const CELLS: &Cells = &[("Order Id", Value::Null), ("email", Value::Null)];

fn error(formula: &str) -> Diagnostic {
    bind(formula, CELLS, ConcatNull::Empty).expect_err(formula)
}

fn apply(diagnostic: &Diagnostic, formula: &str) -> String {
    let mut fixed = formula.to_owned();
    fixed.replace_range(diagnostic.span.bytes(formula), &diagnostic.fix.as_ref().expect(formula).replacement);
    fixed
}

#[test]
fn a_fix_gives_a_formula_that_runs() {
    for (wrong, right) in [
        ("'😀' + upper(email)", "'😀' + UPPER(email)"),
        ("UPER(email)", "UPPER(email)"),
        ("ISBLANK(email)", "ISEMPTY(email)"),
        ("if(email, 1, 2)", "IF(email, 1, 2)"),
        ("email = 'a'", "email == 'a'"),
        ("email <> 'a'", "email != 'a'"),
        ("email & 'a'", "email + 'a'"),
        ("email and (email)", "email && (email)"),
        ("1 &lt;&gt; 2", "1 != 2"),
        ("LEN(“it's”)", r"LEN('it\'s')"),
        ("sourceField[‘email’]", "sourceField['email']"),
        ("sourcefield['email']", "sourceField['email']"),
        ("sourceField['order id']", "sourceField['Order Id']"),
        ("sourceField['Order_Id__c']", "sourceField['Order Id']"),
        ("emial__c", "sourceField['email']"),
        ("env['fileName']", "env['filename']"),
        ("COALESCE(email, 'x')", "COALESCE([email, 'x'])"),
        ("IF(TRUE, 1, 2)", "IF(true, 1, 2)"),
        ("CONCAT(Wholesale, email)", "CONCAT('Wholesale', email)"),
        ("LEN(email ", "LEN(email) "),
        ("LEN(email))", "LEN(email)"),
        ("LEN(\u{200b}email)", "LEN(email)"),
    ] {
        assert_eq!(apply(&error(wrong), wrong), right);
        assert!(bind(right, CELLS, ConcatNull::Empty).is_ok(), "{right}");
    }
}

#[test]
fn an_error_underlines_its_cause() {
    for (formula, underlined, says) in [
        (" ", "", "is empty"),
        ("1 +", "", "It needs a value"),
        ("'a' 'b'", "'b'", "needs an operator"),
        ("LEN('abc)", "'abc)", "no closing quote"),
        ("IF(1,, 2)", ",", "needs a value"),
        ("1 + ROUND(1, 2, 3)", "ROUND(1, 2, 3)", "takes 1 or 2 arguments, but has 3. Write ROUND(number, places?)"),
        ("CONCAT()", "CONCAT()", "1 or more"),
        ("1.2.3", "1.2.3", "not a plain number"),
        ("1e20", "1e20", "more than 20 digits"),
        ("NOW", "NOW", "needs brackets"),
        ("sourceField.email", "sourceField", "square brackets"),
        ("sourceField[email]", "email", "a name in quotes"),
        ("REPLACE(email, '(' + 'a', '')", "'(' + 'a'", "never closes"),
        ("REPLACE(email, '(a)', '$2')", "'$2'", "a group that the regex does not have"),
        ("REPLACE(email, 'USD', '$')", "'$'", r"write \$"),
        ("PARSEDATE(email, 'yyyy-MM-ddTHH')", "'yyyy-MM-ddTHH'", "put it in single quotes: 'T'"),
    ] {
        let error = error(formula);
        assert_eq!(&formula[error.span.bytes(formula)], underlined, "{formula}");
        assert!(error.message.contains(says), "{formula}: {error}");
    }
}

#[test]
fn what_rowcall_lacks_is_not_blamed_on_the_formula() {
    for formula in [
        "LEVENSHTEIN(email, 'a')",
        "email ? 1 : 2",
        "email.trim()",
        "1; 2",
        "LEN([1, 2])",
        "env['jobId']",
        "DATEADD('ww', 1, email)",
        "FORMATDATE(email, 'YYYY')",
        r"SELECT(email, '\p{IsGreek}')",
        r"SELECT(email, '(?iu)é')",
        r"SELECT(email, '\c\Q)')",
        r"SELECT(email, '(?<=a+)b')",
        r"SELECT(email, '(?:(\w)+,)+')",
        r"SELECT(email, '[\uD800-\uDFFF]')",
        r"IF(true, 1, SELECT('', '\R'))",
    ] {
        assert!(error(formula).message.contains("Rowcall cannot preview"), "{formula}: {}", error(formula));
    }
}

#[test]
fn advice_leaves_the_formula_running() {
    let advice = |formula| bind(formula, CELLS, ConcatNull::Empty).unwrap().advice().to_vec();
    assert_eq!(apply(&advice("1 + Order_Id__c")[0], "1 + Order_Id__c"), "1 + sourceField['Order Id']");
    assert!(advice("sourceField['email'] == ''")[0].message.contains("ISEMPTY"));
    assert!(advice("IF(sourceField['email'], 1, 1 / 0)")[0].message.contains("divided by zero"));
    assert_eq!(advice("LOWER(sourceField['email']) == 'a'"), []);
}

#[test]
fn the_terminal_gets_carets_and_the_page_utf16_offsets() {
    let formula = "CONCAT('😀',\n\t'é' <> 1)";
    let error = error(formula);
    assert_eq!(error.render(formula), "“<>” is not an operator here. Write !=.\n   'é' <> 1)\n       ^^");
    assert_eq!(serde_json::to_value(&error).unwrap()["span"], serde_json::json!({ "from": 18, "to": 20 }));
}

#[test]
fn a_long_line_is_cut_around_the_carets() {
    let formula = format!("{0} = {0}1", "1 + ".repeat(40) + "1");
    let rendered = error(&formula).render(&formula);
    let [_, line, carets] = rendered.lines().collect::<Vec<_>>()[..] else { panic!("{rendered}") };
    assert!(line.starts_with("  …") && line.ends_with('…'), "{line}");
    assert_eq!(line.chars().position(|c| c == '='), carets.find('^'));
}

#[test]
fn a_pattern_that_would_read_every_date_as_january_is_refused() {
    let wrong = "PARSEDATE(email, 'dd/mm/yyyy')";
    assert_eq!(apply(&error(wrong), wrong), "PARSEDATE(email, 'dd/MM/yyyy')");
    assert_eq!(crate::support::run("FORMATDATE(DATE(2026, 3, 13), 'dd/mm/yyyy')"), "'13/00/2026'");
}
