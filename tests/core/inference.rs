//! What Rowcall guesses of a file that comes with no stream.

use rowcall::formula::source_field;
use rowcall::report::Report;
use rowcall::rules::Rule;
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
        ("v", &["1", "NA", "NA", " --"], "number"),
        ("v", &["1.231,50-", "234,50-", "12,00"], "number"),
        ("v", &["R$ 1.234,50"], "currency"),
        ("v", &["38", "40", "42", "44", "M"], "text"),
        ("v", &["536365", "536366", "536367", "C536379"], "text"),
        ("v", &["38", "40", "42", "44", "lots"], "number"),
        ("v", &["+4930901820", "+15550100101"], "phone"),
        ("v", &["+12", "+1500"], "number"),
        ("Size", &["38", "40", "Petite"], "text"),
        ("Guests", &["1", "2", "3", "4 or more"], "text"),
        ("Deal Size", &["120000", "45000", "tbc"], "number"),
        ("Mobile Users", &["120", "45"], "number"),
        ("Sort Code", &["20-11-45", "09-01-28"], "text"),
        ("Size", &["1024", "2048"], "number"),
        ("Customer_Phone1", &["5550100001", "5550100002", "555-010-0007"], "phone"),
        ("Téléphone", &["0612345678", "inconnu", "à venir"], "phone"),
        ("Email", &["a@b.co", "unknown", "a at b"], "email"),
        ("CostCenter", &["00042", "00107"], "text"),
        ("Tax Office", &["00042", "00107"], "text"),
        ("Net Amount", &["00042", "00107"], "number"),
        ("Kundennummer", &["1001", "1002"], "text"),
        ("Código postal", &["28001", "41001"], "text"),
        ("顧客番号", &["1001", "1002"], "text"),
        ("Number of Employees", &["12", "300"], "number"),
        ("Response Time", &["31000", "45210"], "number"),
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
        ("Mar  3 2024  1:05PM", "datetime MMM d yyyy h:mma"),
        ("Mar 13 2024  1:05:07:250PM", "datetime MMM d yyyy h:mm:ss:SSSa"),
        ("Mar 13, 2024 at 1:05\u{202f}PM", "datetime MMM d, yyyy 'at' h:mm\u{202f}a"),
        ("Wed Mar 13 13:05:00 +0000 2024", "datetime EEE MMM d HH:mm:ss Z yyyy"),
        ("13-MAR-24 01.05.00.000000 PM", "datetime d-MMM-yy h.mm.ss.SSSSSS a"),
        ("13MAR2024:13:05:00", "datetime ddMMMyyyy:HH:mm:ss"),
        ("13.03.2024 13:05 Uhr", "datetime dd.MM.yyyy HH:mm 'Uhr'"),
        ("13/03/2024 à 13h05", "datetime dd/MM/yyyy 'à' HH'h'mm"),
        ("2024/03/13 13:05:00 GMT+09:00", "datetime yyyy/MM/dd HH:mm:ss 'GMT'XXX"),
        ("2024-03-13 13:05:00 +0000 UTC", "datetime yyyy-MM-dd HH:mm:ss Z 'UTC'"),
        ("2024年3月13日", "date yyyy年M月d日"),
        ("2024年03月13日 13時05分", "datetime yyyy年M月d日 H時m分"),
        ("2024년 3월 13일", "date yyyy년 M월 d일"),
        ("13032024", "date ddMMyyyy"),
        ("20240313-0001", "text"),
    ] {
        assert_eq!(guess("date", &[value]), guessed);
    }
}

#[test]
fn an_order_that_no_value_decides_follows_other_columns_and_then_the_language() {
    assert_eq!(guess("Date", &["05/03/2024"]), "date MM/dd/yyyy");
    assert_eq!(guess("Fecha", &["05/03/2024"]), "date dd/MM/yyyy");
    assert_eq!(guess("取引日", &["24/03/13"]), "date yy/MM/dd");
    assert_eq!(infer("id,due,paid\n1,05/03/2024,25/03/2024\n").fields[1].format.as_deref(), Some("dd/MM/yyyy"));
}

/// The sentences of the doubts about a guessed stream.
fn doubts(file: &str) -> Vec<String> {
    doubts_of(file, &infer(file))
}

fn doubts_of(file: &str, stream: &Stream) -> Vec<String> {
    let notices = Report::new(&check(file, stream)).overview().notices;
    let is_doubt = |rule| matches!(rule, Rule::DoubtfulKey | Rule::MixedColumn);
    notices.into_iter().filter(|notice| is_doubt(notice.rule)).map(|notice| notice.message).collect()
}

#[test]
fn a_likelier_key_is_named_with_its_faults_in_every_row() {
    let customer = |n: usize| if n.is_multiple_of(5) { String::new() } else { format!("C{n}") };
    let file = table("customer_id,ticket_ref,city", 60_000, |n| format!("{},T{n},Oslo", customer(n)));
    assert_says(
        &doubts(&file).concat(),
        &["“ticket_ref”", "“customer_id” looks likelier", "12,000 rows would have no key"],
    );

    let file = table("order_id,email", 30, |n| format!("A{},p{n}@example.org", n / 3));
    assert_says(&doubts(&file).concat(), &["“order_id” looks likelier", "20 rows would repeat"]);
}

#[test]
fn a_key_that_loses_rows_is_doubted_where_another_might_lose_none() {
    let lines = table("Belegnummer,Position", 30, |n| format!("{},{}", n / 2, n % 2));
    assert_says(&doubts(&lines).concat(), &["“Belegnummer”", "second column"]);
    let orders = table("customer_id,order_id", 30, |n| format!("C{},A{n}", n.min(27)));
    assert_says(&doubts(&orders).concat(), &["“order_id” is an id too"]);
    assert_eq!(doubts(&orders.replace("customer_id", "id")), [""; 0]);
    let unread = table("Asiakas,CPF", 30, |n| format!("C{},A{n}", n.min(28)));
    assert_says(&doubts(&unread).concat(), &["“Asiakas” looks likelier", "1 row would repeat"]);
}

#[test]
fn a_reference_to_another_table_casts_no_doubt() {
    for file in [
        table("store_id,sale_id", 30, |n| format!("{},{n}", n / 2)),
        table("customer_id,invoice_no", 30, |n| format!("{},{n}", n / 5)),
        table("id,parent_id", 30, |n| format!("{n},{}", if n < 9 { "" } else { "1" })),
        table("email,Referrer ID", 30, |n| format!("p{n}@example.org,{}", if n < 28 { "" } else { "7" })),
        "id,name\n1,Ann\n2,Bo\n".into(),
        "currency_code,rate\nUSD,1.1\nGBP,0.9\n".into(),
    ] {
        assert_eq!(doubts(&file), [""; 0], "{file}");
    }
}

#[test]
fn a_name_or_a_day_is_the_key_only_for_want_of_better_and_is_doubted() {
    let accounts = table("Account Owner,Account Name,Type", 30, |n| format!("Ann Lee,Firm {n} Ltd,Prospect"));
    assert_eq!(
        doubts(&accounts),
        ["Rowcall guessed “Account Name” as the key, but it holds names, which can repeat or change."]
    );
    let days = "date,clicks\n2026-01-05,7\n2026-01-06,9\n";
    assert_says(&doubts(days).concat(), &["“date”", "days or times", "2 rows are too few"]);

    assert_eq!(key("交易时间,交易单号\n2024-03-13 10:00:00,A1\n2024-03-14 11:00:00,A2\n").unwrap(), "交易单号");
    assert_eq!(key("date,amount\n2026-01-05,7\n2026-01-06,9\n2026-01-06,8\n"), None);
    let optional = |n: usize| if n.is_multiple_of(3) { "5,".into() } else { format!("5,R{n}") };
    assert_eq!(key(&table("Betrag,Kundenreferenz", 30, optional)), None);
    assert_eq!(key("Status,Amount\nOpen,7\nWon,9\n"), None);
}

#[test]
fn a_column_too_faulty_for_its_type_is_named_with_what_the_type_would_give() {
    let file = table("id,amount", 100_000, |n| if n % 5 < 2 { format!("{n},tbc") } else { format!("{n},{n}.5") });
    assert_says(
        &doubts(&file).concat(),
        &["“amount”", "As a number, 40,000 of its 100,000 values would fail", "“tbc”"],
    );
    for (name, values, reading) in [
        ("v", &["1.5", "2.5", "call", "later"][..], "number, 2 of"),
        ("Betrag", &["12,50 EUR", "3,00 EUR"], "number, 2 of"),
        ("order_date", &["2026-01-05", "soon", "week 3", "tbc", "later"], "date (yyyy-MM-dd), 4 of"),
        ("Date de livraison", &["13 mars 2024", "2 avril 2024"], "no date pattern"),
        ("v", &["13. März 2024", "2. Dezember 2024"], "no date pattern"),
        ("v", &["2024-03-13 10:00:00 PST"], "no date pattern"),
        ("v", &["true", "false", "Y", "N"], "boolean, 2 of"),
    ] {
        assert_says(&doubts(&column(values).replacen(",v", &format!(",{name}"), 1)).concat(), &[reading]);
    }
}

#[test]
fn honest_text_casts_no_doubt() {
    for (name, values) in [
        ("v", &["38", "40", "M", "XL"][..]),
        ("v", &["12", "12A", "14B", "15"]),
        ("v", &["00042", "00107"]),
        ("v", &["Y", "N"]),
        ("v", &["INV-2024-001", "Batch 12 of 2024"]),
        ("Postal Code", &["10115", "SW1A 1AA"]),
        ("Price Book Name", &["Standard", "2026"]),
        ("Age", &["18 - 24", "25 - 34", "Unknown"]),
        ("Day", &["Monday", "Tuesday"]),
        ("Date Range", &["2026-01-01 to 2026-01-31"]),
        ("Comment", &["10", "Great stay"]),
    ] {
        assert_eq!(doubts(&column(values).replacen(",v", &format!(",{name}"), 1)), [""; 0], "{name}: {values:?}");
    }
}

#[test]
fn doubts_outlast_saving_and_end_when_the_guess_is_confirmed() {
    let file = "name,amount\nAnn Lee,5\nBo Sato,tbc\n";
    let mut saved = Stream::from_json(&infer(file).to_json()).unwrap();
    assert_eq!(doubts_of(file, &saved).len(), 2);
    saved.set_key("name");
    assert_eq!(doubts_of(file, &saved).len(), 1);
    saved.fields[1].guessed = false;
    assert_eq!(doubts_of(file, &saved).len(), 0);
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
fn serial_numbers_are_a_key_and_row_numbers_a_doubtful_one() {
    assert_eq!(key(&table("team,ticket", 30, |n| format!("Support,{}", 7000 + n))).unwrap(), "ticket");
    assert_eq!(key("Sales Order,Sales\nSO1,5\nSO2,6\n").unwrap(), "Sales Order");
    assert_eq!(key(&table("team,points", 30, |n| format!("Support,{}", 7000 + 13 * n))), None);
    assert_says(&doubts(&table("index,v", 30, |n| format!("{n},a"))).concat(), &["“index”", "no id"]);
}

#[test]
fn a_delimiter_after_every_row_does_not_blind_the_guesses() {
    let guessed = infer("Check No,Order No,Amount\n,A1,5.5,\n,A2,6.5,\n");
    assert_eq!((guessed.primary_key.unwrap().as_str(), guessed.fields[2].kind), ("Order No", FieldType::Number));
}

#[test]
fn totals_and_a_second_table_play_no_part_in_the_guesses() {
    let totals =
        "State,Campaign,Clicks\nOn,Spring,10\nOn,Summer,20\nTotal: Account,,30\nTotal: Video,,10\nTotal: Search,,20\n";
    assert_eq!(key(totals).unwrap(), "Campaign");
    let tables = "Day,Views\n2026-01-05,5\n2026-01-06,6\n\nEvent,Count\nopen,40\nclose,30\nscroll,20\n";
    assert_eq!(infer(tables).fields[0].kind, FieldType::Date);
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
