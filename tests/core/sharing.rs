//! What a link or a saved stream may hold, which saved stream fits a file, and what counts as a change.

use rowcall::check::Code;
use rowcall::sharing::{Link, PastCheck, Recognition, alerts, fingerprint, for_keeping, recognise};
use rowcall::stream::Stream;

use crate::support::*;

fn listing(columns: &str) -> Stream {
    stream(json!({ "fields": columns.split(',').map(|name| json!({ "name": name })).collect::<Vec<_>>() }))
}

fn recognised(file: &str, current: &Stream, saved: &[Stream]) -> Recognition {
    block_on(recognise(&input("in.csv", file), current, &saved.iter().map(Stream::to_json).collect::<Vec<_>>()))
}

fn offered(file: &str, saved: &[Stream]) -> Vec<usize> {
    recognised(file, &Stream::default(), saved).offers.iter().map(|offer| offer.index).collect()
}

/// The alerts for checks with these counts of rows and of duplicates.
fn alerts_for(counts: &[(u64, u64)]) -> Vec<String> {
    let check = |&(records, rows)| PastCheck { records, codes: [(Code::Duplicate, rows)].into(), ..Default::default() };
    alerts(&counts.iter().map(check).collect::<Vec<_>>())
}

#[test]
fn a_link_holds_no_name_that_came_from_a_file() {
    let mut guessed = infer("id,city\n1,Leeds\n2,Lyon\n");
    (guessed.file.sheet, guessed.file.members) = (Some("Layoffs".into()), vec!["layoffs.csv".into()]);
    assert_eq!(guessed.name.as_deref(), Some("In"));
    let link = Link::to(guessed.clone()).unwrap();
    assert_eq!((link.stream.name, link.stream.file), (None, Default::default()));
    assert_eq!(link.template, "id,city\r\n");

    let confirmed = Stream { name_guessed: false, ..guessed.clone() };
    assert_eq!(Link::to(confirmed.with_guesses(guessed.clone())).unwrap().stream.name.as_deref(), Some("In"));
    assert_eq!(Link::to(Stream::default().with_guesses(guessed)).unwrap().stream.name, None);
}

#[test]
fn values_that_were_taken_for_a_header_are_neither_shared_nor_saved() {
    for value in ["1042", "00501", "2026-03-01", "2026-03-01T10:00:00Z", "true", "a@example.com", "+44 20 7946 0000"] {
        let mut guessed = infer(format!("Ada,{value}\nBo,{value}\nCy,{value}\n"));
        guessed.set_key("Ada");
        assert_says(&for_keeping(&guessed).expect_err(value).to_string(), &[value, "no header row"]);
        assert!(Link::to(guessed.clone()).is_err());
        guessed.field_mut(value).guessed = false;
        assert!(Link::to(guessed).is_ok());
    }
    assert!(for_keeping(&infer("id,2025,Q1\n1,7,8\n2,9,3\n")).is_ok());
    assert_says(&for_keeping(&Stream::default()).unwrap_err().to_string(), &["no primary key"]);
}

#[test]
fn a_link_tells_all_that_it_holds() {
    let contents = Link::read(include_str!("../fixtures/stream-v1.json")).unwrap().contents;
    let settings: Vec<String> = contents.settings.iter().map(|(label, value)| format!("{label}: {value}")).collect();
    assert_says(&settings.join("\n"), &["Order Key (guessed)", "Delimiter: ;", "Header row: 3", "Sheet: March"]);
    assert_eq!((contents.formulas.len(), contents.rewrites.len(), contents.assumptions.len()), (1, 13, 4));
    assert!(contents.columns.iter().any(|column| column.name == "order_id"));

    let plain = Link::to(stream(json!({ "name": "a\u{202e}b" }))).unwrap().contents;
    assert_eq!(plain.name.as_deref(), Some("a\\u{202e}b"));
    assert!(plain.assumptions.is_empty() && plain.columns[0].is_key && plain.columns[0].required);
}

#[test]
fn a_link_has_limits() {
    let wide = |columns: usize| listing(&(1..columns).fold("id".to_owned(), |names, n| format!("{names},c{n}")));
    assert!(Link::to(wide(2_000)).is_ok());
    assert_says(&Link::read(&wide(2_001).to_json()).unwrap_err().to_string(), &["2,001 fields", "stream file"]);
    assert!(Link::to(stream(json!({ "name": "é".repeat(200) }))).is_ok());
    assert!(Link::to(stream(json!({ "name": "é".repeat(201) }))).is_err());
}

#[test]
fn the_closest_saved_stream_is_offered_first() {
    let saved = [listing("id,city,phone"), listing("id,sku,price"), listing("id,city,owner")];
    assert_eq!(offered(" ID ,Owner,city\n1,a,b\n", &saved), [2, 0]);
    assert_eq!(offered("id,a,b\n1,a,b\n", &saved), [0; 0]);
    assert_eq!(offered("id,city,owner,a,b\n1,a,b,c,d\n", &saved), [0; 0]);
}

#[test]
fn a_stream_that_names_few_columns_is_not_offered_for_every_file() {
    assert_eq!(offered("id,v,a,b,c\n1,2,3,4,5\n", &[stream(json!({})), typed("number", None)]), [0; 0]);
    assert_eq!(offered("id,v,a\n1,2,3\n", &[stream(json!({})), typed("number", None)]), [1]);
}

#[test]
fn the_stream_in_use_is_known_by_all_its_settings() {
    let (stores, products) = (listing("id,city,owner"), listing("id,sku,price"));
    let saved = [stores.clone(), products.clone()];
    let file = "id,city,owner\n1,a,b\n";
    assert_eq!(recognised(file, &stores, &saved), Recognition { in_use: Some(0), offers: vec![] });
    assert_eq!(recognised(file, &products, &saved).offers[0].index, 0);
    assert_eq!(recognised(file, &Stream { primary_key: Some("city".into()), ..stores }, &saved).in_use, None);

    let unreadable = ["{".to_owned(), r#"{"version":2}"#.to_owned()];
    assert_eq!(block_on(recognise(&input("in.csv", file), &products, &unreadable)), Recognition::default());
}

#[test]
fn a_link_marks_the_parts_of_the_key_and_the_event_time_as_needed() {
    let fields = json!([
        { "name": "order" }, { "name": "line" }, { "name": "at", "type": "date" }, { "name": "remark" },
        { "name": "Line code", "formula": "UPPER(line)" },
        { "name": "Key", "formula": "CONCAT(sourceField['order'], Line_code)" },
    ]);
    let lines = stream(json!({ "primaryKey": "Key", "category": "engagement", "eventTime": "at", "fields": fields }));
    let columns = Link::to(lines).unwrap().contents.columns;
    let marks: Vec<_> = columns.iter().map(|it| (it.required, it.is_key_part, it.is_event_time)).collect();
    assert_eq!(marks, [(true, true, false), (true, true, false), (true, false, true), (false, false, false)]);
}

#[test]
fn a_link_lists_its_own_rules_and_every_value_that_they_name() {
    let allowed: Vec<String> = (10..30).map(|n| format!("C{n}")).collect();
    let contents = Link::to(stream(json!({
        "note": "Upload by 9:00.\nAsk the data team.",
        "fields": [{ "name": "country", "expect": { "oneOf": allowed } }],
        "rewrites": [{ "do": "map", "field": "country", "values": { "USA": "C10" } }, { "do": "blank", "field": "day", "values": ["0"] }],
        "rules": { "odd-phone": "off" },
        "limits": { "maxErased": "100%" },
    })))
    .unwrap()
    .contents;
    assert_eq!(contents.note.as_deref(), Some("Upload by 9:00.\nAsk the data team."));
    assert_says(&contents.rules.join("\n"), &["country: only “C10”", "odd-phone is hidden", "may erase up to 100%"]);
    let countries = [allowed, vec!["USA".into()]].concat();
    assert_eq!(contents.values, [("country".into(), countries), ("day".into(), vec!["0".into()])]);
}

#[test]
fn a_saved_stream_stays_in_use_when_one_file_is_read_another_way() {
    let (saved, mut current) = ([listing("id,city")], listing("id,city"));
    current.file.encoding = Some("windows-1252".into());
    assert_eq!(recognised("id,city\n1,Graz\n", &current, &saved).in_use, Some(0));
}

#[test]
fn another_table_has_both_lost_and_gained_columns_and_most_on_one_side() {
    let found = |stream: &Stream, file: &[u8]| block_on(stream.mismatch(&[input("in.csv", file)])).map(|it| it.found);
    let orders = listing("id,name,placed,amount,größe");
    assert_eq!(found(&orders, b"sku,colour\n1,2\n"), Some(0));
    assert_eq!(found(&orders, b"id,name,city,staff,owner\n1,2,3,4,5\n"), Some(2));
    assert_eq!(found(&orders, b"id,name,description\n1,2,3\n"), Some(2));
    assert_eq!(found(&listing("id,name,description"), b"id,name,email,city,phone\n1,2,3,4,5\n"), Some(2));
    let same_table: [&[u8]; 6] = [
        b"id,nme,plcaed,owner\n1,2,3,4\n",
        b"id,name,placed,total,size\n1,2,3,4,5\n",
        b"id,name\n1,2\n",
        "id,name,placed,amount,größe,a,b,c,d,e,f\n1,2,3,4,5,6,7,8,9,0,1\n".as_bytes(),
        b" ID,Name__c,PLACED,x,y\n1,2,3,4,5\n",
        b"\x8c\xda,\x96\xbc\n1,2\n",
    ];
    for file in same_table {
        assert_eq!(found(&orders, file), None, "{}", String::from_utf8_lossy(file));
    }

    let names_only_its_key = stream(json!({}));
    assert_eq!(found(&names_only_its_key, b"id,a,b,c\n1,2,3,4\n"), None);
    assert_eq!(found(&names_only_its_key, b"sku,a,b,c\n1,2,3,4\n"), Some(0));
}

#[test]
fn a_column_keeps_its_settings_when_the_file_is_read_again() {
    let guessed = infer("id,batch\nA,20260314\nB,20260315\n");
    let mut edited = Stream { primary_key: None, ..guessed.clone() };
    edited.fields[1].kind = rowcall::value::FieldType::Url;
    assert_eq!(edited.clone().with_guesses(guessed), edited);
    let widened = edited.clone().with_guesses(infer("id,batch,size\nA,1,2\nB,3,4\n"));
    assert_eq!((&widened.fields[..2], widened.fields.len()), (&edited.fields[..], 3));
}

#[test]
fn a_rise_is_a_doubling_or_five_points_and_at_least_five_rows() {
    assert_eq!(
        alerts_for(&[(100_000, 12), (100_000, 24)]),
        ["DUPLICATE_ROW rose to 0.024% of rows, from 0.012% in the check before."]
    );
    let rises = |before, now| !alerts_for(&[(1_000, before), (1_000, now)]).is_empty();
    assert_eq!([rises(0, 4), rises(0, 5), rises(20, 39), rises(20, 40)], [false, true, false, true]);
    assert_eq!([rises(600, 649), rises(600, 651), rises(600, 0)], [false, true, false]);

    let vanishing = [0, 50].map(|dropped| PastCheck { records: 100, dropped, ..PastCheck::default() });
    assert_says(&alerts(&vanishing)[0], &["vanishes rose to 50.0% of rows, from 0%"]);
}

#[test]
fn a_sharp_fall_is_to_half_of_the_usual_rows() {
    assert!(alerts_for(&[(1_000, 0), (501, 0)]).is_empty());
    assert_says(&alerts_for(&[(1_000, 0), (500, 0)])[0], &["fell to 500 rows, from 1,000"]);
    assert_says(&alerts_for(&[(1_000, 0), (0, 0)])[0], &["fell to 0 rows"]);
}

#[test]
fn what_is_usual_ignores_one_odd_check_and_old_ones() {
    assert!(alerts_for(&[]).is_empty() && alerts_for(&[(1_000, 900)]).is_empty());
    assert_eq!(alerts_for(&[(1_000, 1), (1_000, 1), (1_000, 500), (1_000, 50)]).len(), 1);
    assert!(alerts_for(&[vec![(9_000, 0); 30], vec![(1_000, 50); 7]].concat()).is_empty());
}

#[test]
fn a_fingerprint_follows_every_byte_and_stays_the_same_in_every_release() {
    let long = vec![b'a'; 200_000];
    assert_ne!(fingerprint([&long[..], b"x"]).unwrap(), fingerprint([&long[..], b"y"]).unwrap());
    assert_eq!(fingerprint([&b""[..]]).unwrap(), "2d06800538d394c2");
}
