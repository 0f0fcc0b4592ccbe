//! Files as people really save them get the verdicts of their clean twin, and a notice that names the cause.

use rowcall::read::Delimiter;
use rowcall::report::Report;

use crate::support::*;

const CLEAN: &str = "id,name,v\n1,Zoë,5\n,Bo,6\n3,Cy,x\n";

/// The outcomes and notices of a file, with a stream that knows its names and with one that is guessed.
#[track_caller]
fn assert_reads(file: &str, expected: &[&str]) {
    let outcomes = |checked: &_| rows(checked).iter().map(|row| row.outcome.name()).collect::<Vec<_>>();
    let known = check(file, &typed("number", None));
    assert_eq!(
        (outcomes(&known), notices(&known)),
        (vec!["loads", "rejected", "partial"], expected.to_vec()),
        "{file:?}"
    );
    assert_eq!(outcomes(&check(file, &infer(file))), outcomes(&known), "guessed, {file:?}");
}

#[test]
fn every_delimiter_and_line_ending() {
    for (delimiter, ending) in Delimiter::ALL
        .into_iter()
        .flat_map(|delimiter| ["\n", "\r\n", "\r", "\r\r\n"].map(|ending| (delimiter, ending)))
    {
        let file = CLEAN.replace(',', delimiter.as_str()).replace('\n', ending);
        assert_reads(&file, &[]);
        assert_reads(&format!("\u{feff}{}", file.trim_end()), &[]);
    }
}

#[test]
fn a_delimiter_inside_values_is_not_taken_for_the_files() {
    assert_reads("id;name;v\n1;Zoë, A, B, C;5\n;Bo, D, E, F;6\n3;Cy, G, H, I;x\n", &[]);
    assert_reads("id,name,v\n1,a|b|c|d,5\n,a|b|c|d,6\n3,a|b|c|d,x\n", &[]);
    assert_reads("id\tname, first, last\tv\n1\tZoë\t5\n\tBo\t6\n3\tCy\tx\n", &[]);
}

#[test]
fn titles_of_every_shape() {
    for title in [
        "Sales\n",
        "Sales,,\n",
        "Sales,,\n,,\n",
        "\"Sales, Q1\"\n\n",
        "Sales, Q1\nRun on 2026-01-05\n\n",
        "Report:,Sales,\nOwner:,Ops,\n,,\n",
        "sep=,\n",
        "# exported\n",
        ",,\n",
        "\"Open quote\n",
    ] {
        assert_reads(&format!("{title}{CLEAN}"), &["title-rows"]);
    }
    assert_reads(&format!("sep=;\n{}", CLEAN.replace(',', ";")), &["title-rows"]);
    assert_reads(&format!("\n\n{CLEAN}"), &[]);
}

#[test]
fn a_header_is_not_taken_for_a_title() {
    for file in [
        "id,v\n1,a,\n2,b,\n3,c,\n",
        "id,v\n1,a,b,c\n2,a,b,c\n3,a,b,c\n",
        "id,v\na,b,c,d\ne,f,g,h\ni,j,k,l\n",
        ",id\n0,a\n1,b\n",
        "id\nSmith, J\nJones\nLee\n",
        "id,,\n1,a,b\n2,c,d\n",
    ] {
        assert_eq!(infer(file).fields.iter().filter(|field| field.name == "id").count(), 1, "{file:?}");
    }
}

#[test]
fn headers_that_differ_from_the_streams() {
    assert_reads(&CLEAN.replace("id,name,v", " ID ,name,V"), &["header-mismatch", "header-mismatch"]);
    assert_reads(&CLEAN.replace('\n', ",\n"), &["unnamed-column"]);
    assert_reads(&CLEAN.replace('\n', ",z\n").replacen(",z", ",Name", 1), &["duplicate-header"]);

    let renamed = check("id,name,value,extra\n1,a,2,b\n", &infer("id,name,valve\n1,a,2\n"));
    assert_eq!(notices(&renamed), ["missing-column", "new-column", "new-column"]);
    assert_says(&Report::new(&renamed).overview().notices[0].message, &["“valve”", "renamed to “value”"]);
}

fn guessed_notices(file: &str) -> Vec<&'static str> {
    notices(&check(file, &infer(file)))
}

#[test]
fn a_file_with_no_header_is_pointed_out() {
    for file in [
        "1001,2026-01-05,4.5\n1002,2026-01-06,3\n1003,2026-01-07,8\n",
        "13.03.2024;Shop;-13,87;EUR\n14.03.2024;Rent;-1.023,87;EUR\n",
        "A1,Ann,Rome\nA2,Bob,Oslo\nA3,Cy,Bern\n",
        "Ann,Rome,IT\nBob,Oslo,NO\nCy,Milan,IT\n",
        "001Dn00000AbCdE,Acme\n001Dn00000Zx9Yw,Globex\n",
        "ann@example.org\n",
    ] {
        assert!(guessed_notices(file).contains(&"no-header"), "{file:?}");
    }
    for file in [
        "id,2025,2026\na,1,2\nb,3,4\n",
        "Product,2026-01,2026-02\nTea,1,2\nJam,3,4\n",
        "Account,Jan-26,Feb-26\nTea,1234.5,200.25\nJam,3000.5,400.75\n",
        "sku,Q1,Q2\nA1,B1,B2\nA2,B3,B4\n",
        "id,1,2\n7,5,4\n8,3,4\n",
        "Name,Address1\nAnn,12 Elm St\nBo,3 Oak Rd\n",
        "who,where\nAnn,Rome\nwho,where\nBob,Oslo\n",
    ] {
        assert!(!guessed_notices(file).contains(&"no-header"), "{file:?}");
    }
}

#[test]
fn a_table_split_at_another_character_is_a_blocker() {
    for file in [
        "CODE~AREA~SIZE\n600~South~4\n601~North~5\n",
        "CODE~AREA~SIZE\nA~South, East~x\nB~North, West~y\nC~Far, Away~z\n",
        "Stock report\nCODE~AREA~SIZE\n600~South~4\n601~North~5\n",
        "ID#NAME\n1#Ann\n2#Bo\n",
        "ID Name\n-- -------\n1  Ann Lee\n\n(1 row affected)\n",
        "id name\n1 Ann\n2 Bo\n",
        "name age city\nAnn 31 Oslo\nBo 42 Rome\n",
        "Name      City\nAnn Lee   Oslo\nBo Sato   New York\n",
        "编号，姓名\n1，甲\n2，乙\n",
        "\"id,name\"\n\"1,Ann\"\n\"2,Bo\"\n",
    ] {
        assert!(guessed_notices(file).contains(&"other-delimiter"), "{file:?}");
    }
    for file in [
        "Full Name\nAnn Lee\nBo Sato\n",
        "Customer Full Name\nAnn B Lee\nBo C Sato\n",
        "Billing Street Address\n12 Elm St\n3 Oak Rd\n",
        "Order Date\n2026-01-05 10:00\n2026-01-06 11:00\n",
        "Date of Birth\n5 Jan 1990\n6 Feb 1991\n",
        "Order #\n#1001\n#1002\n",
        "hh:mm\n10:30\n11:45\n",
        "path\na~b\nc~d\n",
    ] {
        assert!(!guessed_notices(file).contains(&"other-delimiter"), "{file:?}");
    }
    assert_eq!(notices(&check("a~b\n1~2\n", &stream(json!({ "primaryKey": "a~b" })))), [""; 0]);
    assert_says(&refusal("\"id\"~\"v\"\n\"1\"~\"a\"\n", &stream(json!({}))), &["separated by “~”"]);
}

fn header_of(file: &str) -> String {
    infer(file).column_names().join(",")
}

#[test]
fn where_two_exports_were_joined_the_first_header_wins() {
    let later = "3,Cy,Rome\n4,Di,Oslo\n5,Ed,Bern\n6,Flo,Kyiv\n7,Gus,Riga\n8,Hal,Lima\n";
    let joined = format!("id,name\n1,Ann\n2,Bob\nid,name,city\n{later}");
    assert_eq!(header_of(&joined), "id,name");
    assert_eq!(header_of(&format!("sku,qty\nA1,5\nA2,6\n\nid,name,city\n{later}")), "sku,qty");
    assert_eq!(header_of(&format!("Name,Town size\nAnn,big\nBo,small\nid,who,city\n{later}")), "Name,Town size");
    let wider = stream(json!({ "fields": [{ "name": "name" }, { "name": "city" }, { "name": "zip" }] }));
    assert_eq!(check(&joined, &wider).summary().records, 9);

    for preamble in
        ["Account,Current\nFrom,2026-01-01\nTo,2026-01-31\nBalance,5.00\n\n", "Account,Balance\n12345,5.00\n\n"]
    {
        assert_eq!(header_of(&format!("{preamble}id,name,city\n{later}{later}")), "id,name,city");
    }
}

#[test]
fn a_decimal_comma_is_no_delimiter() {
    assert_eq!(header_of("1001;4,50\n1002;0,25\n"), "1001,4,50");
    assert_eq!(infer("Kunde;Betrag, EUR\nAnn Lee;0,25\nBo;1,50\n").column_names(), ["Kunde", "Betrag, EUR"]);
    assert_eq!(infer("id,tags\n1,2;3\n2,4;5\n").column_names(), ["id", "tags"]);
}

#[test]
fn titles_as_full_as_a_row() {
    assert_eq!(header_of("Report:,Daily\nOwner:,Ops\n\nDate,Clicks\n2026-01-05,7\n"), "Date,Clicks");
    assert_eq!(header_of("EXTF;700;21\nUmsatz;Konto;Kurs;Text\n5,50;1200;;\n6,50;1200;;\n"), "Umsatz,Konto,Kurs,Text");
    assert_eq!(header_of("Sum,Labels,,\nRow,2025,2026,Total\nTea,1,2,3\nJam,4,5,9\n"), "Row,2025,2026,Total");
}

#[test]
fn made_up_names_above_the_real_header_are_a_title() {
    assert_reads(&format!("Column1,Column2,Column3\n{CLEAN}"), &["title-rows"]);
    assert_eq!(header_of("Spalte1;Spalte2\nName;Ort\nAnn;Rom\n"), "Name,Ort");
    assert_eq!(header_of("Column1,Column2\n1,Ann\n2,Bo\n"), "Column1,Column2");
    assert_eq!(header_of("Column1,Column2\nAnn,Rome\nBo,Oslo\n"), "Column1,Column2");
}

#[test]
fn the_streams_choices_override_what_is_found() {
    let file = "a;b\nid|v\n1|2\n";
    let chosen = |file_options| stream(json!({ "file": file_options }));
    assert_eq!(check(file, &chosen(json!({ "delimiter": "|", "headerRow": 2 }))).summary().loads, 1);
    assert_says(&refusal(file, &chosen(json!({ "delimiter": ";" }))), &["“id”", "semicolons"]);
    assert_says(&refusal(file, &chosen(json!({ "headerRow": 9 }))), &["no header on row 9"]);
}

#[test]
fn a_stream_reads_its_own_ready_file() {
    let titled = stream(json!({ "file": { "headerRow": 3 }, "fields": [{ "name": "v", "type": "number" }] }));
    for rows in ["1;5\n", "1;5\n2;6\n3;7\n"] {
        let source = check(format!("Orders\nRun today\nid;v\n{rows}"), &titled);
        let again = check(ready(&source), &titled);
        assert_eq!((again.summary(), notices(&again)), (source.summary(), vec![]));
    }
    let semicolons = |rewrites| stream(json!({ "file": { "delimiter": ";" }, "rewrites": rewrites }));
    let with_commas = semicolons(json!([{ "do": "commas" }]));
    let commas = ready(&check("id;v\n1;5\n", &with_commas));
    assert_eq!(check(&commas, &with_commas).summary().loads, 1);
    assert_says(&refusal(&commas, &semicolons(json!([]))), &["semicolons"]);
    // Row 1 must hold most of the stream's names, and more of them than the stated row.
    assert_says(&refusal("id;x\n1;2\n3;4\n", &titled), &["“id”", "Row 3"]);
    assert_eq!(notices(&check("v;id\nKey;Value\nid;v\n1;5\n", &titled)), ["title-rows"]);
    assert_eq!(check("id;v\n1;5\nid;v\n2;6\n", &titled).summary().records, 3);
}

#[test]
fn markup_and_json_are_refused_by_name() {
    let long_page = format!("<div>\n{}", "<p>Ann, Bo</p>\n".repeat(9000));
    let long_list = format!("[{}", "{\"id\": 1},\n".repeat(9000));
    for (file, format) in [
        ("\u{feff}\n<!DOCTYPE html>\n<title>Sign in</title>\n", "is HTML"),
        ("<TABLE border=1>\n<tr><td>1,5</td></tr>\n</TABLE>\n", "is HTML"),
        ("<table>\n<tr><td>1<td>Ann\n", "is HTML"),
        ("<!-- saved -->\n<html><body>a</body></html>", "is HTML"),
        (&long_page, "is HTML"),
        ("<?xml version=\"1.0\"?>\n<Error/>\n", "is XML"),
        ("<Error><Code>AccessDenied</Code></Error>", "is XML"),
        ("{\n  \"error\": \"invalid_session\"\n}\n", "is JSON"),
        ("{\"id\":1,\"v\":2}\n{\"id\":2,\"v\":3}\n", "is JSON"),
        (&long_list, "is JSON"),
    ] {
        assert_says(&refusal(file, &stream(json!({}))), &[format]);
    }
}

#[test]
fn a_header_may_start_with_a_bracket() {
    for (file, columns) in [
        ("<TICKER>,<DATE>\nA,<b>x</b>\n", 2),
        ("<b>Id</b>;<b>Name</b>\n1;<i>Ann</i>\n", 2),
        ("<5 years,<10 years\n1,2\n", 2),
        ("<email>\n<ann@example.org>\n", 1),
        ("[id],[name]\n1,Ann\n", 2),
        ("[1],[2]\na,b\n", 2),
        ("[Email]\nann@example.org\n", 1),
        ("{id}\t{name}\n1\tAnn\n", 2),
    ] {
        assert_eq!(infer(file).fields.len(), columns, "{file:?}");
    }
}

#[test]
fn a_pattern_with_minutes_for_the_month_opens_and_checks_nothing() {
    let refused = refusal(column(&["25/12/2025"]), &typed("date", Some("dd/mm/yyyy")));
    assert_says(&refused, &["minutes", "Use “dd/MM/yyyy”"]);
}

#[test]
fn bytes_that_are_not_utf8_are_located_and_never_merge_keys() {
    let checked = check(b"id,v\nok,1\nZo\xeb,2\nZo\xe9,3\n", &stream(json!({})));
    assert_eq!(findings(&checked), ["3 loads not-utf8", "4 loads not-utf8"]);
    assert_says(&Report::new(&checked).overview().notices[0].message, &["row 3", "“id”"]);
}

#[test]
fn a_fault_that_is_hard_to_see_is_named() {
    let message = |file: &str, kind| rows(&check(file, &typed(kind, None)))[0].findings[0].message.clone();
    assert_says(&message("id,v\n  \n", "text"), &["only white space"]);
    assert_says(&message("id,v\n1, true\n", "boolean"), &["spaces around it"]);
    assert_says(&message("id,v\n1,46047\n", "date"), &["spreadsheet's day number"]);
}

#[test]
fn what_is_no_table_is_refused_by_name() {
    let keyed = stream(json!({}));
    let noise: Vec<u8> = (0..2000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (bytes, words) in [
        (&b""[..], "is empty"),
        (b"\xef\xbb\xbf\r\n \n", "is empty"),
        (b"%PDF-1.7\n", "a PDF"),
        (&noise, "binary"),
        (b"i\0d\0\n\x001\0", "UTF-16"),
        (b"id,\"v\n1,2\n", "broken quote in its header"),
    ] {
        assert_says(&refusal(bytes, &keyed), &["in.csv", words]);
    }
    assert_says(&refusal("idd,v\n1,2\n", &keyed), &["“id”", "Did you mean “idd”"]);
}
