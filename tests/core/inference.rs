//! What Rowcall guesses of a file that comes with no stream.

use rowcall::formula::source_field;
use rowcall::stream::{Action, Field, Rewrite, Stream};
use rowcall::value::FieldType;

use crate::support::*;

fn guess(name: &str, values: &[&str]) -> String {
    let field = infer(column(values).replacen(",v", &format!(",{name}"), 1)).fields.remove(1);
    format!("{} {}", field.kind, field.format.unwrap_or_default()).trim_end().to_owned()
}

fn key(file: &str) -> Option<String> {
    infer(file).primary_key
}

#[test]
fn types() {
    for (name, values, kind) in [
        ("v", &["1", "-2.5", "", "N/A"][..], "number"),
        ("v", &["1,234.50", "12.00"], "number"),
        ("v", &["$5", "$1,200"], "currency"),
        ("v", &["5%", "12.5%"], "percent"),
        ("v", &["true", "FALSE"], "boolean"),
        ("v", &["Y", "N"], "text"),
        ("v", &["a@b.co", "c@d.co", "nobody"], "email"),
        ("v", &["https://example.org/a"], "url"),
        ("Phone", &["555-010-0101"], "phone"),
        ("v", &["10001", "00501", "94105"], "text"),
        ("v", &["4111111111111111", "5500005555555559"], "text"),
        ("zip", &["10001", "94105"], "text"),
        ("store_id", &["7", "8"], "text"),
        ("v", &["1.2.10", "1.3.11"], "text"),
        ("v", &["20260105", "20260106"], "number"),
        ("v", &["", ""], "text"),
    ] {
        assert_eq!(guess(name, values), kind, "{name}: {values:?}");
    }
}

#[test]
fn date_patterns() {
    for (value, guessed) in [
        ("2026-01-25", "date yyyy-MM-dd"),
        ("25/01/2026", "date dd/MM/yyyy"),
        ("1/25/26", "date MM/dd/yy"),
        ("05.01.2026", "date dd.MM.yyyy"),
        ("25-Jan-2026", "date d-MMM-yyyy"),
        ("January 25, 2026", "date MMMM d, yyyy"),
        ("20260125", "date yyyyMMdd"),
        ("46047", "date yyyy-MM-dd"),
        ("1/25/2026 12:00:00 AM", "date MM/dd/yyyy h:mm:ss a"),
        ("2026-01-25 0930", "datetime yyyy-MM-dd HHmm"),
        ("2026-01-25T09:30:00.120Z", "datetime yyyy-MM-dd'T'HH:mm:ss.SSS'Z'"),
        ("2026-01-25T09:30:00.000+0000", "datetime yyyy-MM-dd'T'HH:mm:ss.SSSZ"),
        ("2026-01-25T09:30:00-05:00", "datetime yyyy-MM-dd'T'HH:mm:ssXXX"),
        ("2026-01-25 09:30:00.123456 UTC", "datetime yyyy-MM-dd HH:mm:ss.SSSSSS 'UTC'"),
        ("Sun, 25 Jan 2026 09:30:00 GMT", "datetime EEE, d MMM yyyy HH:mm:ss 'GMT'"),
    ] {
        assert_eq!(guess("date", &[value]), guessed);
    }
}

#[test]
fn a_few_bad_values_are_reported_and_do_not_change_the_type() {
    let file =
        table("id,day,n", 200, |n| if n % 100 == 0 { format!("{n},soon,x") } else { format!("{n},2026-01-05,{n}") });
    assert_eq!(
        findings(&check(&file, &infer(&file))),
        ["2 partial bad-date bad-number", "102 partial bad-date bad-number"]
    );
}

#[test]
fn one_value_outside_the_sample_settles_the_date_order() {
    let file = table("id,day", 50_000, |n| format!("{n},{}/02/2026", if n == 4_000 { 28 } else { 1 + n % 12 }));
    assert_eq!(infer(file).fields[1].format.as_deref(), Some("dd/MM/yyyy"));
}

#[test]
fn a_key_with_faults_is_not_passed_over_for_a_column_that_happens_to_be_unique() {
    let order =
        |n: usize| if n == 3 { String::new() } else { format!("A{}", n - usize::from(n.is_multiple_of(40) && n > 0)) };
    assert_eq!(key(&table("token,order_id,amount", 100, |n| format!("t{n},{},{n}.5", order(n)))).unwrap(), "order_id");
    assert_eq!(key(&table("Order No,email", 100, |n| format!("{},u{n}@example.org", n * 2 / 3))).unwrap(), "Order No");
    assert_eq!(key(&table("order,tracking", 100, |n| format!("{},t{n}", order(n)))).unwrap(), "order");
    assert_eq!(key(&table("id,trace_id", 10, |n| format!("{},t{n}", n / 2))).unwrap(), "id");
}

#[test]
fn a_reference_to_another_table_is_not_the_key() {
    assert_eq!(key(&table("store_id,sale_id", 100, |n| format!("{},{n}", n % 5))).unwrap(), "sale_id");
    let scattered = |n: usize| xxhash_rust::xxh3::xxh3_64(&n.to_le_bytes()) % 30_000;
    assert_eq!(
        key(&table("customer_id,sale_id,note", 100_000, |n| format!("{},{n},{:60}", scattered(n), "x"))).unwrap(),
        "sale_id"
    );
}

#[test]
fn where_no_column_can_be_the_key_there_is_none() {
    assert_eq!(key(&table("store,amount,comment", 50, |n| format!("S{},{n}.25,note number {n}", n % 5))), None);
}

#[test]
fn what_was_settled_on_a_garbled_header_stands_once_the_encoding_is_chosen() {
    let file = |header: &[u8]| [header, b"\nA,2026-01-05T10:00:00Z, 7\nB,2026-01-06T10:00:00Z,8\n"].concat();
    let settle = |mut stream: Stream| {
        let [key, changed, size] = [0, 1, 2].map(|column| stream.fields[column].name.clone());
        let formula = Some(format!("UPPER({})", source_field(&key)));
        stream.fields.push(Field { formula, ..Field::new("Loud", FieldType::Text) });
        stream.fields[2] = Field::new(&size, FieldType::Currency);
        stream.rewrites.push(Rewrite::of_field(Action::Trim, &size));
        stream.set_key(&key);
        Stream { record_modified: Some(changed), ..stream }
    };
    let garbled = settle(infer(file(b"Schl\xfcssel,Ge\xe4ndert,Gr\xf6\xdfe")));
    let decoded = infer(file("Schlüssel,Geändert,Größe".as_bytes()));
    assert_eq!(garbled.clone().with_guesses(decoded.clone()), settle(decoded));

    let other_columns = garbled.clone().with_guesses(infer("a,b\n1,2\n"));
    assert_eq!(other_columns.primary_key, garbled.primary_key);
}
