//! A column that its source has renamed.

use rowcall::check::Rule;
use rowcall::stream::{Rewrite, Stream};

use crate::remedies::remedies;
use crate::support::*;

fn orders() -> Stream {
    stream(json!({ "fields": [{ "name": "id" }, { "name": "amount", "type": "number" }, { "name": "note" }] }))
}

#[test]
fn one_remedy_checks_it_under_the_old_name_and_restores_the_header() {
    let file = "id,order_amount,note\n1,5,a\n2,soon,b\n";
    let stream = remedies(file, &orders(), Rule::MissingColumn, Some("amount")).remove(0).stream;
    assert_eq!(stream.rewrites, [Rewrite::rename("order_amount", "amount")]);

    let checked = batch(&[input("in.csv", file)], &stream);
    assert_eq!((notices(&checked.original), notices(checked.latest())), (vec!["header-mismatch"], vec![]));
    assert_eq!(findings(checked.latest()), ["3 partial bad-number"]);
    assert!(ready(checked.latest()).starts_with("id,amount,note\n1,5,a\n"));
}

#[test]
fn a_file_that_has_the_old_name_is_left_alone() {
    let stream = Stream { rewrites: vec![Rewrite::rename("order_amount", "amount")], ..orders() };
    let file = "id,amount,order_amount,note\n1,5,6,a\n";
    assert_eq!(ready(&check(file, &stream)), file);
}

#[test]
fn a_renamed_key() {
    let rename = |header: &str| orders().key_rename(&header.split(',').map(String::from).collect::<Vec<_>>());
    assert_eq!(["id,amount,note", "ID,amount,note", "sku,price,stock", "amount,note"].map(rename), [const { None }; 4]);

    let file = "order_no,amount,note\n1,5,a\n1,6,b\n";
    let remedy = block_on(rowcall::advise::renamed_key(&orders(), &[input("in.csv", file)])).unwrap().unwrap();
    assert_eq!(ready(&check(file, &remedy.stream)), "id,amount,note\n1,6,b\n");
}
