//! Rows that load but look wrong, and silence on those that do not.

use rowcall::report::Report;
use rowcall::report::Status;

use crate::support::*;

fn keys(keys: &[&str]) -> Vec<String> {
    findings(&check(column(keys).replace("id,v", "n,id"), &stream(json!({}))))
}

fn values(kind: &str, values: &[&str]) -> Vec<String> {
    findings(&check(column(values), &typed(kind, None)))
}

#[test]
fn keys_that_look_wrong() {
    assert_eq!(
        keys(&["NULL", "#N/A", "NA", "1.0002E+17", "1E5"]),
        ["2 loads placeholder-key", "3 loads placeholder-key", "5 loads exponent-id"]
    );
    assert_eq!(
        keys(&["Été", "éTÉ ", "other"]),
        ["2 loads near-duplicate-key", "3 loads near-duplicate-key padded-value"]
    );
    assert!(keys(&["001Ab000003xLCV", "001Ab000003xLCv"]).is_empty());
}

#[test]
fn keys_of_every_length_are_told_apart_by_any_byte() {
    for length in 1..=20 {
        let key = "Ab-".repeat(7)[..length].to_owned();
        let mut all: Vec<String> = (0..length).map(|at| format!("{}#{}", &key[..at], &key[at + 1..])).collect();
        all.extend([format!("{key}-"), format!("{} ", key.to_uppercase()), key.to_lowercase(), key]);
        let near = keys(&all.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(
            near.len() == 3 && near.iter().all(|row| row.contains("loads near-duplicate-key")),
            "{length}: {near:?}"
        );
    }
}

#[test]
fn an_id_column_that_is_not_the_key_is_watched_too() {
    assert_eq!(
        findings(&check("id,account_id,mass\n1,\"1,2E+15\",1.2E+15\n", &stream(json!({})))),
        ["2 loads exponent-id"]
    );
}

#[test]
fn numbers_and_years() {
    assert_eq!(
        values("number", &["00501", "0", "0.5", "-0.5", "10", " 007", "-007"]),
        ["2 loads lost-zeros", "7 loads lost-zeros", "8 loads lost-zeros"]
    );
    assert_eq!(
        findings(&check(column(&["25/01/26", "25/01/2026"]), &typed("date", Some("dd/MM/yyyy")))),
        ["2 loads odd-year"]
    );
}

#[test]
fn contact_details_that_are_malformed_but_not_those_that_are_empty_or_spelt_unusually() {
    assert_eq!(
        values("email", &["a@b.co", "", "nobody", "c@d.co ", "e@f.co", "G@H.CO"]),
        ["4 loads odd-email", "5 loads padded-value"]
    );
    assert_eq!(values("phone", &["555-010-0101", "555-010-0102", "(555) 010 0103", "call me"]), ["5 loads odd-phone"]);
    assert_eq!(values("url", &["https://example.org", "not a url"]), ["3 loads odd-url"]);
}

#[test]
fn a_date_order_is_not_asked_where_dots_or_another_column_tell_it() {
    for file in
        ["id,day\n1,01.02.2026\n2,03.04.2026\n", "id,start,end\n1,01/02/2026,25/02/2026\n2,03/04/2026,26/04/2026\n"]
    {
        assert!(notices(&check(file, &infer(file))).is_empty(), "{file}");
    }
}

#[test]
fn a_date_order_that_the_file_cannot_settle_is_asked_until_it_is_confirmed() {
    let file = column(&["01/02/2026", "03/03/2026"]);
    let guessed = check(&file, &infer(&file));
    assert_eq!(notices(&guessed), ["ambiguous-dates"]);
    assert_says(&Report::new(&guessed).overview().notices[0].message, &["2 January 2026", "1 February 2026"]);
    assert_eq!(Report::new(&check(&file, &typed("date", Some("dd/MM/yyyy")))).overview().status, Status::Clean);
}

#[test]
fn a_wrong_date_order_counts_the_rows_that_would_be_swapped() {
    let day_first = typed("date", Some("dd/MM/yyyy"));
    let checked = check(column(&["01/02/2026", "03/03/2026", "04/05/2026", "12/28/2025", "soon"]), &day_first);
    assert_says(
        &Report::new(&checked).overview().notices[0].message,
        &["“12/28/2025”", "2 rows that pass would be silently swapped"],
    );
    assert!(notices(&check(column(&["28/12/2025", "12/28/2025"]), &day_first)).is_empty());
}

#[test]
fn times_with_no_zone() {
    let times = |format, value| notices(&check(column(&[value]), &typed("datetime", format)));
    assert_eq!(
        [times(None, "2026-01-05T10:00:00"), times(Some("yyyy-MM-dd HH:mm"), "2026-01-05 10:00")],
        [["zoneless-times"]; 2]
    );
    assert!(
        ["2026-01-05T10:00:00Z", "2026-01-05T10:00:00-05:00", ""].iter().all(|value| times(None, value).is_empty())
    );
}

#[test]
fn formula_keys_that_cannot_be_trusted() {
    let keyed = |formula| {
        check(
            "a,b\na-b,c\na,b-c\nx,y\nx,y\n",
            &stream(json!({ "primaryKey": "K", "fields": [{ "name": "K", "formula": formula }] })),
        )
    };
    let ambiguous = [
        "2 rejected duplicate-key ambiguous-key",
        "3 loads contested-key ambiguous-key",
        "4 rejected duplicate-key",
        "5 loads contested-key",
    ];
    assert_eq!(findings(&keyed("CONCAT(a, '-', b)")), ambiguous);
    assert_eq!(notices(&keyed("UUID()")), ["unstable-key"]);
}

#[test]
fn words_for_no_value_in_text_but_not_names_that_look_like_them() {
    assert_eq!(values("text", &["NULL", "null", "#N/A", "nan", "\\N"]).len(), 5);
    assert_eq!(values("email", &["NULL"]), ["2 loads null-word"]);
    assert!(values("text", &["NA", "Null", "Nan", "none", "nullable", "N"]).is_empty());
}

#[test]
fn ids_that_went_through_a_float_but_not_versions_or_amounts() {
    assert_eq!(keys(&["1001.0", "1001", "1.0", "10.05", "A1.0"]), ["2 loads float-id"]);
    assert!(values("text", &["1001.0"]).is_empty());
}

#[test]
fn control_characters_but_not_tabs_or_a_delimiter() {
    assert_eq!(
        values("text", &["a\0b", "a\tb", "a long value, of more than sixteen bytes \u{1a}"]),
        ["2 loads control-character", "4 loads control-character"]
    );
    assert!(
        findings(&check("id\u{1}v\n1\u{1}a long value, of more than sixteen bytes\n", &stream(json!({})))).is_empty()
    );
}

#[test]
fn contact_details_that_identity_resolution_would_match() {
    assert_eq!(values("email", &["<a@b.co>", "\"c@d.co\"", "<nobody>", "Ann <a@b.co>"]).len(), 2);
    let phones = ["(+49) 30 123456", "555*010*0101", "555–010–0101", "[555] 010 0101 #12", "555\u{a0}010\u{a0}0101"];
    assert_eq!(values("phone", &phones), [""; 0]);
    assert_eq!(values("phone", &["(12) 34", "1.55501001E+10", "555-0101, 555-0102"]).len(), 3);
}

#[test]
fn very_long_text_by_its_characters() {
    let (most, wide) = ("a".repeat(31_072), "é".repeat(31_072));
    assert_eq!(values("text", &[&most, &wide, &format!("{wide}a")]), ["4 loads long-text"]);
    assert_eq!(findings(&check(format!("id\n{most}a\n"), &stream(json!({})))), ["2 loads long-text"]);
}

#[test]
fn text_that_an_earlier_decoding_garbled() {
    let checked = check(column(&["Hélène", "HÃ©lÃ¨ne", "SÃO PAULO", "Gruß…"]), &stream(json!({})));
    assert_eq!(findings(&checked), ["3 loads garbled-text"]);
    assert_says(&rows(&checked)[1].findings[0].message, &["looks like “Hélène”"]);
}

#[test]
fn a_zone_abbreviation_fails_even_under_a_pattern_that_could_read_it() {
    let times = ["CST", "pdt", "-0600", "UTC", "GMT"].map(|zone| format!("2026-01-05 10:00 {zone}"));
    let checked = check(column(&times.each_ref().map(String::as_str)), &typed("datetime", Some("yyyy-MM-dd HH:mm Z")));
    assert_eq!(findings(&checked), ["2 partial bad-date", "3 partial bad-date"]);
    let finding = &rows(&checked)[0].findings[0];
    assert_says(&format!("{} {}", finding.message, finding.evidence), &["CST", "abbreviation", "reported"]);
}

#[test]
fn a_rewrite_still_reads_a_zone_abbreviation() {
    let format = "yyyy-MM-dd HH:mm Z";
    let stream = stream(json!({
        "fields": [{ "name": "v", "type": "datetime", "format": format }],
        "rewrites": [{ "do": "date-pattern", "field": "v", "from": format }],
    }));
    assert_says(&ready(&check(column(&["2026-01-05 10:00 CST"]), &stream)), &["2026-01-05 16:00 +0000"]);
}

#[test]
fn a_key_that_changes_harms_no_full_refresh() {
    let under = |refresh| {
        let fields = json!([{ "name": "K", "formula": "UUID()" }]);
        notices(&check("v\na\n", &stream(json!({ "primaryKey": "K", "refresh": refresh, "fields": fields }))))
    };
    assert_eq!([under("upsert"), under("full")], [vec!["unstable-key"], vec![]]);
}

#[test]
fn that_case_counts_in_a_key_is_documented_and_padding_assumed() {
    let evidence = |file| {
        let checked = check(file, &stream(json!({})));
        let causes = rowcall::report::Report::new(&checked).overview().causes;
        let cause = causes.iter().find(|cause| cause.rule == rowcall::check::Rule::NearDuplicateKey).unwrap();
        format!("{} {}", cause.evidence, rows(&checked)[0].findings[0].evidence)
    };
    assert_eq!([evidence("id\nab\nAB\n"), evidence("id\nab\nab \n")], ["documented documented", "assumed assumed"]);
}

#[test]
fn a_colon_or_a_letter_beyond_ascii_in_a_formula_gets_a_note_and_no_warning() {
    for (formula, notes) in [("'a:b'", 1), ("'é'", 1), ("'a-b'", 0)] {
        let stream = stream(json!({ "fields": [{ "name": "F", "formula": formula }] }));
        let overview = rowcall::report::Report::new(&check("id\n1\n", &stream)).overview();
        let advice = rowcall::advise::evaluate(formula, &[], None, &stream, now()).unwrap().advice;
        assert_eq!((overview.remarks.len(), advice.len(), overview.has_warnings()), (notes, notes, false), "{formula}");
    }
}

#[test]
fn functions_that_salesforce_names_are_not_said_to_be_missing() {
    let help = json!(Vec::from_iter(rowcall::formula::functions()));
    let is_doubted = |name| {
        let function = help.as_array().unwrap().iter().find(|function| function["name"] == name).unwrap();
        function.to_string().contains("may not have it")
    };
    assert_eq!(["UUID", "DATEDIFF", "TODAY"].map(is_doubted), [false, false, true]);
}

#[test]
fn the_html_report_keeps_the_streams_own_rules_apart() {
    let fields = json!([{ "name": "v", "expect": { "oneOf": ["a"] } }]);
    let stream = stream(json!({ "fields": fields, "limits": { "minRows": 9 } }));
    let html = block_on(rowcall::report::html(&batch(&[input("in.csv", "id,v\n1,b\n,a\n")], &stream), true)).unwrap();
    let (platform, own) = html.split_once("Your rules, which Data 360 does not apply").unwrap();
    let own = own.split_once("<h2>").unwrap().0;
    assert_eq!([platform, own].map(|part| part.matches("<section").count()), [1, 2]);
    assert!(platform.contains("has no key") && !own.contains("assumed"), "{own}");
}
