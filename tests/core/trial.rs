//! Trying a formula on typed values and on a whole file.

use rowcall::advise::FormulaTester;
use rowcall::advise::{Trial, evaluate, label_clash, starters};
use rowcall::read::NoProgress;
use rowcall::stream::Field;
use rowcall::value::FieldType;

use crate::support::*;

const FILE: &str = "id,line\nA,1\nA,2\nB,x\nB,\nC,2\nD\n";

fn trial(kind: FieldType, formula: &str) -> Trial {
    let field = Field { formula: Some(formula.into()), ..Field::new("Key", kind) };
    block_on(FormulaTester::new(&check(FILE, &stream(json!({})))).try_formula(&field, &NoProgress)).unwrap()
}

#[test]
fn every_row_is_counted_once_and_failures_come_first() {
    let trial = trial(FieldType::Number, "NUMBER(sourceField['line'])");
    assert_eq!(
        [trial.rows, trial.skipped, trial.errors, trial.nulls, trial.distinct, trial.duplicates],
        [6, 1, 1, 1, 2, 1]
    );
    let shown: Vec<_> =
        trial.examples.iter().map(|row| (row.inputs[0].as_str(), row.failure.is_some(), row.repeated)).collect();
    assert_eq!(
        shown,
        [("x", true, false), ("", false, false), ("2", false, true), ("2", false, true), ("1", false, false)]
    );
    assert_eq!(trial.as_key, "2 duplicates become 1; rows with no key go from 0 to 2");
}

#[test]
fn a_poor_key_is_warned_of() {
    let joined = trial(FieldType::Text, "CONCAT(sourceField['id'], '|', sourceField['line'])");
    assert_eq!(joined.as_key, "2 duplicates become 0");
    assert_says(&joined.key_warnings[0], &["has no “line”"]);
    assert_says(&trial(FieldType::Text, "UUID()").key_warnings[0], &["every load"]);
    assert_says(&trial(FieldType::Boolean, "true").key_warnings[0], &["no boolean"]);
}

#[test]
fn typed_values_convert_as_the_stream_says() {
    let sum = |stream| evaluate("v + 1", &[("v".into(), "2".into())], None, &stream, now()).unwrap().value.unwrap();
    assert_eq!([sum(typed("text", None)), sum(typed("number", None))], ["21", "3"]);
    let misfit = evaluate("'soon'", &[], Some(FieldType::Date), &Default::default(), now()).unwrap();
    assert_says(&misfit.failure.unwrap(), &["“soon”"]);
}

#[test]
fn every_starter_runs_on_the_file_that_it_was_written_for() {
    let checked = check("it's id,order date,opt in\n1,25/01/2026,Y\n", &Default::default());
    for starter in starters(checked.stream(), &checked.column_names()) {
        let field = Field { formula: Some(starter.formula), ..Field::new(starter.label, starter.kind) };
        assert_eq!(
            block_on(FormulaTester::new(&checked).try_formula(&field, &NoProgress)).unwrap().distinct,
            1,
            "{field:?}"
        );
    }
}

#[test]
fn no_starter_makes_up_a_value() {
    let checked = check("id,line,order date,opt in\n,1,05/01/26,maybe\n ,,05/01/2026,\n", &Default::default());
    let results = |title: &str| {
        let starter =
            starters(checked.stream(), &checked.column_names()).into_iter().find(|starter| starter.title == title);
        let field =
            starter.map(|starter| Field { formula: Some(starter.formula), ..Field::new(starter.label, starter.kind) });
        let trial = block_on(FormulaTester::new(&checked).try_formula(&field.unwrap(), &NoProgress)).unwrap();
        [trial.errors, trial.nulls, trial.distinct]
    };
    assert_eq!(["Source prefix plus id", "A composite key", "A hashed key"].map(results), [[0, 2, 0]; 3]);
    assert_eq!(["Text to date", "Flag to boolean"].map(results), [[0, 0, 1], [1, 1, 0]]);
}

#[test]
fn a_starter_takes_a_column_that_suits_it_or_is_left_out() {
    let fields =
        json!([{ "name": "placed", "type": "date", "format": "dd.MM.yyyy" }, { "name": "gift", "type": "boolean" }]);
    let formulas = |columns: &[&str]| {
        let columns: Vec<String> = columns.iter().map(|&name| name.into()).collect();
        starters(&stream(json!({ "fields": fields })), &columns)
            .into_iter()
            .map(|starter| starter.formula)
            .collect::<Vec<_>>()
    };
    let all = formulas(&["amount", "gift", "placed", "id", "comment"]);
    assert_says(&all[2], &["sourceField['id'], '|', sourceField['placed']"]);
    assert_eq!(all[4], "PARSEDATE(sourceField['placed'], 'dd.MM.yyyy')");
    assert_says(&all[5], &["sourceField['gift']"]);
    assert_eq!([formulas(&["id", "amount", "comment"]).len(), formulas(&[]).len()], [2, 6]);
}

#[test]
fn a_typed_value_is_rewritten_like_a_cell_and_says_when_it_fails() {
    let mut stream = typed("number", None);
    stream.rewrites = serde_json::from_value(json!([{ "do": "decimal-comma", "field": "v" }])).unwrap();
    let run = |text: &str| evaluate("v * 2", &[("v".into(), text.into())], None, &stream, now()).unwrap();
    let (rewritten, failed) = (run("1,5"), run("many"));
    assert_eq!((rewritten.value.as_deref(), rewritten.readings[0].value.as_deref()), (Some("3"), Some("1.5")));
    assert_eq!((failed.value, failed.readings[0].kind), (None, FieldType::Number));
    assert_says(failed.readings[0].failure.as_ref().unwrap(), &["“many” is not a number", "null"]);
}

#[test]
fn a_column_that_is_treated_as_text_and_is_not() {
    let notes = |kind, formula| {
        evaluate(formula, &[("v".into(), String::new())], None, &typed(kind, None), now()).unwrap().type_notes
    };
    for (kind, formula, words) in [
        ("date", "PARSEDATE(TRIM(v), 'dd/MM/yyyy')", "PARSEDATE gets the converted day"),
        ("boolean", "UPPER(v) == 'Y' || 'N' == v", "never equals “Y”"),
        ("number", "LEFT(v, 2)", "no leading zeros"),
    ] {
        let [note] = &notes(kind, formula)[..] else { panic!("{formula}") };
        assert_says(&note.message, &["“v”", words]);
    }
    for (kind, formula) in [
        ("text", "PARSEDATE(v, 'dd/MM/yyyy')"),
        ("number", "PARSEDATE(v, 'yyyyMMdd')"),
        ("boolean", "v == 'true'"),
        ("date", "v == '2026-01-31'"),
        ("number", "CONCAT('x', v)"),
    ] {
        assert!(notes(kind, formula).is_empty(), "{formula}");
    }
}

#[test]
fn a_label_that_would_share_an_api_name() {
    let others = ["Order ID".to_owned()];
    assert_says(&label_clash("order-id", &others).unwrap(), &["order_id__c", "“Order ID”"]);
    assert_eq!(label_clash("Order Key", &others), None);
}
