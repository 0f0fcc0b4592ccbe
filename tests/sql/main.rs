//! What is written and what is refused. `engines/` runs the queries.
#![cfg(feature = "extras")]

use rowcall::formula::functions;
use rowcall::sql::{Dialect, Listing, SqlRequest};
use rowcall::stream::Stream;
use serde_json::{Value, json};

fn request(dialect: Dialect) -> SqlRequest {
    SqlRequest { dialect, table: "sales.orders".into(), order_by: None, listing: Listing::Counts }
}

fn write(mut stream: Value, request: &SqlRequest) -> Result<String, String> {
    stream["version"] = 1.into();
    let stream: Stream = serde_json::from_value(stream).unwrap();
    rowcall::sql::write(&stream, request).map_err(|error| error.to_string())
}

fn keyed_by(formula: &str, dialect: Dialect) -> Result<String, String> {
    write(json!({"primaryKey": "Key", "fields": [{"name": "Key", "formula": formula}]}), &request(dialect))
}

#[test]
fn each_dialect() {
    let stream = json!({"name": "Orders", "primaryKey": "Order Key", "assume": {"dateFallback": "none"}, "fields": [
        {"name": "Order Key", "formula": "CONCAT(TRIM(sourceField['region']), '-', sourceField['order_id'])"},
        {"name": "ordered", "type": "date", "format": "dd/MM/yyyy", "required": true},
        {"name": "amount", "type": "number"},
    ]});
    for dialect in Dialect::ALL {
        let request = SqlRequest { order_by: Some("loaded_at".into()), ..request(dialect) };
        insta::assert_snapshot!(dialect.label().to_lowercase(), write(stream.clone(), &request).unwrap());
    }
}

#[test]
fn each_listing() {
    let stream =
        json!({"primaryKey": "id", "connector": "accelerated", "fields": [{"name": "paid", "type": "boolean"}]});
    for (name, listing) in [("rows", Listing::Rows), ("duplicates", Listing::Duplicates)] {
        insta::assert_snapshot!(
            name,
            write(stream.clone(), &SqlRequest { listing, ..request(Dialect::DuckDb) }).unwrap()
        );
    }
}

#[test]
fn tables_are_quoted_part_by_part() {
    let from = |dialect, table: &str| {
        let query = write(json!({"primaryKey": "id"}), &SqlRequest { table: table.into(), ..request(dialect) })?;
        Ok::<_, String>(
            query.lines().find_map(|line| line.strip_prefix("  FROM ")?.strip_suffix(" AS t")).unwrap().to_owned(),
        )
    };
    for (dialect, table, written) in [
        (Dialect::Snowflake, "db.\"Sales\".order_lines", r#""DB"."Sales"."ORDER_LINES""#),
        (Dialect::Redshift, "a\"; DROP TABLE b; --", r#""a""; DROP TABLE b; --""#),
        (Dialect::BigQuery, "my-project.sales.a`b\\", r"`my-project`.`sales`.`a\`b\\`"),
        (Dialect::Spark, "`a``b.c`.d", "`a``b.c`.`d`"),
        (Dialect::DuckDb, " \"orders.parquet\" ", r#""orders.parquet""#),
    ] {
        assert_eq!(from(dialect, table).unwrap(), written);
    }
    for table in ["", "a..b", "a.", "\"a", "\"a\"b", "\"\""] {
        assert!(from(Dialect::DuckDb, table).unwrap_err().contains("is not a table's name"), "{table}");
    }
    for table in ["a\nb", "${x}"] {
        assert!(from(Dialect::Spark, table).unwrap_err().contains("cannot be written as a name"), "{table}");
    }
}

#[test]
fn literals_are_escaped() {
    let written = [
        r"'it''s\\\n${x}'",
        r"'it\'s\\\n${x}'",
        r"'it''s\\\n${x}'",
        r"'it\'s\\\n\u0024{x}'",
        r"('it''s\' || CHR(10) || '${x}')",
    ];
    for (dialect, written) in Dialect::ALL.into_iter().zip(written) {
        let query = keyed_by("CONCAT(id, 'it\\'s\\\\\n${x}')", dialect).unwrap();
        assert!(query.contains(written), "{query}");
    }
}

#[test]
fn an_optional_bracket_is_not_taken_for_a_group() {
    let query = keyed_by(r"SELECT(a, '\(?:')", Dialect::Snowflake).unwrap();
    assert!(query.contains(r"'\\({0,1}:'"), "{query}");
}

#[test]
fn a_label_cannot_leave_its_comment() {
    let label = "a\r\nESCAPED\u{2028}ESCAPED\u{1}0\u{1} ${x} \\";
    let stream = json!({"name": label, "primaryKey": label, "fields": [{"name": label, "formula": "LEN(id)"}]});
    for dialect in Dialect::ALL {
        let query = write(stream.clone(), &request(dialect)).unwrap();
        let lines: Vec<&str> = query.split(['\n', '\r', '\u{2028}']).filter(|line| line.contains("ESCAPED")).collect();
        assert!(lines.len() > 1 && !query.contains("${"), "{query}");
        assert!(lines.iter().all(|line| line.trim().starts_with("-- ") && !line.ends_with('\\')), "{query}");
    }
}

#[test]
fn what_is_not_exact_is_refused_by_name() {
    for (formula, dialect, named) in [
        ("PROPER(a)", Dialect::Spark, "PROPER"),
        ("MD5(COMPRESS(a))", Dialect::Spark, "COMPRESS"),
        ("env['filename'] + a", Dialect::Spark, "env['filename']"),
        ("a / 3", Dialect::Spark, "the result of “/”"),
        ("ROUND(a, b)", Dialect::Spark, "ROUND with places"),
        ("PARSEDATE(a, b)", Dialect::Spark, "PARSEDATE with a pattern"),
        ("PARSEDATE(a, 'dd MM dd')", Dialect::Spark, "one part twice"),
        ("PARSEDATE(a, 'EEEMMM')", Dialect::Spark, "runs into the next"),
        ("DATEADD(a, 1, b)", Dialect::Spark, "DATEADD with a unit"),
        ("REPLACE(a, b, '')", Dialect::Spark, "REPLACE with a regex"),
        ("EXTRACT(a, '-', 101)", Dialect::Spark, "EXTRACT with a position"),
        ("SELECT(a, '(?<=@).+')", Dialect::DuckDb, "look-around"),
        (r"SELECT(a, '\bx')", Dialect::DuckDb, "boundary"),
        (r"SELECT(a, '\p{L}')", Dialect::DuckDb, "Unicode category"),
        (r"REPLACE(a, '\s+$', '')", Dialect::BigQuery, "line break"),
        ("REPLACE(a, 'x*', '-')", Dialect::BigQuery, "no characters"),
        ("SELECT(a, 'x|xy')", Dialect::Snowflake, "“|”"),
        ("SELECT(a, 'x?y?x')", Dialect::Snowflake, "overlaps"),
        ("a < b", Dialect::Redshift, "“<” between texts"),
        ("UUID()", Dialect::Redshift, "UUID"),
    ] {
        let refusal = keyed_by(formula, dialect).unwrap_err();
        assert!(refusal.starts_with("“Key” cannot be checked in") && refusal.contains(named), "{formula}: {refusal}");
    }
}

#[test]
fn an_inexact_value_is_refused_only_where_it_decides_something() {
    let with = |kind: &str, more: &str| {
        let name = json!({"name": "Name", "type": kind, "formula": "PROPER(a)", "required": true});
        let fields = json!([name, {"name": "More", "formula": more}]);
        write(json!({"primaryKey": "id", "fields": fields}), &request(Dialect::DuckDb))
    };
    assert!(with("text", "COALESCE([Name, 'none'])").is_ok());
    for (kind, more) in
        [("number", "1"), ("text", "Name == 'A'"), ("text", "LEFT(Name, 1)"), ("text", "IF(Name, 1, 2)")]
    {
        assert!(with(kind, more).unwrap_err().contains("PROPER"), "{more}");
    }
}

#[test]
fn every_function_is_translated_or_named() {
    for function in functions() {
        for (example, dialect) in
            function.examples.iter().flat_map(|example| Dialect::ALL.map(|dialect| (example, dialect)))
        {
            let refused = keyed_by(example.formula, dialect).is_err();
            let expected = matches!(function.name, "PROPER" | "COMPRESS")
                || matches!(function.name, "DECODE_BASE64" | "UUID") && dialect == Dialect::Redshift
                || example.formula.contains("$2") && dialect == Dialect::Redshift
                || example.formula.contains("(?<=") && dialect != Dialect::Spark;
            assert_eq!(refused, expected, "{} in {dialect:?}", example.formula);
        }
    }
}

#[test]
fn a_stream_that_cannot_be_checked_says_why() {
    let error = |stream| write(stream, &request(Dialect::DuckDb)).unwrap_err();
    assert!(error(json!({})).contains("no primary key"));
    assert!(error(json!({"primaryKey": "id", "fields": [{"name": "ID"}]})).contains("cannot tell the columns"));
    assert!(keyed_by("Region__c", Dialect::DuckDb).unwrap_err().contains("No field is named"));
    assert!(keyed_by("formulaField['Key__c']", Dialect::DuckDb).unwrap_err().contains("cycle"));
}

#[test]
fn size_grows_in_step_with_nesting() {
    for wrap in [
        "COALESCE([#, b])",
        "IF(#, b, 1)",
        "(# * 3)",
        "(# + b)",
        "UPPER(#)",
        "DATEADD('m', 1, #)",
        "EXTRACT(#, '-', 2)",
    ] {
        for (dialect, leaf) in Dialect::ALL.into_iter().zip(["a", "'1'"].into_iter().cycle()) {
            let size = |depth| {
                keyed_by(&(0..depth).fold(leaf.to_owned(), |inner, _| wrap.replace('#', &inner)), dialect)
                    .unwrap()
                    .len()
            };
            assert!(size(80) < size(40) * 5 / 2, "{wrap} in {dialect:?}");
        }
    }
}

#[test]
fn the_deepest_formula_fits_the_stack() {
    let depth = rowcall::formula::limits::DEPTH - 1;
    assert!(keyed_by(&format!("{}a{}", "TRIM(".repeat(depth), ")".repeat(depth)), Dialect::Spark).is_ok());
}

#[test]
fn links_and_unions() {
    use rowcall::sql::{Relations, SqlField, SqlLink, SqlTable, write_relations};

    let streams = [
        json!({"version": 1, "name": "Orders", "primaryKey": "id", "fields": [{"name": "Name", "formula": "PROPER(sourceField['id'])"}]}),
        json!({"version": 1, "name": "Unrelated"}),
        json!({"version": 1, "name": "Customers", "primaryKey": "id"}),
    ];
    let streams: Vec<Stream> = streams.into_iter().map(|stream| serde_json::from_value(stream).unwrap()).collect();
    let write = |field: &str, unions| {
        let table =
            |stream| SqlTable { stream, table: format!("sales.{}", stream.name.as_deref().unwrap()), order_by: None };
        let link =
            SqlLink { from: SqlField { table: 0, field: field.into() }, to: SqlField { table: 2, field: "id".into() } };
        let relations = Relations { tables: streams.iter().map(table).collect(), links: vec![link], unions };
        write_relations(&relations, Dialect::DuckDb).map_err(|error| error.to_string())
    };
    insta::assert_snapshot!("relations", write("customer", vec![vec![0, 2]]).unwrap());
    assert!(write("Name", vec![]).unwrap_err().starts_with("In “Orders”: “Name” cannot be checked in DuckDB"));
    assert!(
        write("customer", vec![vec![0, 1]]).unwrap_err().starts_with("In “Unrelated”: The stream has no primary key")
    );
}

#[test]
fn many_dates_fit_redshifts_columns_or_are_refused() {
    let with_dates = |count: usize| {
        let date = |n| json!({"name": format!("d{n}"), "type": "datetime", "format": "dd/MM/yyyy HH:mm:ss"});
        let fields: Vec<Value> = (0..count).map(date).collect();
        write(
            json!({"primaryKey": "id", "fields": fields}),
            &SqlRequest { listing: Listing::Rows, ..request(Dialect::Redshift) },
        )
    };
    assert!(with_dates(300).is_ok());
    let refusal = with_dates(800).unwrap_err();
    assert!(refusal.contains("and Redshift takes 1,600"), "{refusal}");
}

#[test]
fn the_streams_own_rules_are_named_as_left_out() {
    let plain = json!({"primaryKey": "id", "fields": [{"name": "zip"}]});
    let with_rules = json!({
        "primaryKey": "id", "fields": [{"name": "zip", "expect": {"filled": true}}], "limits": {"minRows": 5},
        "checks": [{"name": "In order", "formula": "sourceField['a'] < sourceField['b']"}]
    });
    let [plain, with_rules] = [plain, with_rules].map(|stream| write(stream, &request(Dialect::DuckDb)).unwrap());
    let (notes, rest): (Vec<&str>, Vec<&str>) = with_rules.lines().partition(|line| line.starts_with("-- Left out"));
    assert_eq!(rest, plain.lines().collect::<Vec<_>>());
    assert!(
        notes[0].contains("“zip”") && notes[1].contains("“In order”") && notes[2].contains("“limits”"),
        "{notes:?}"
    );
}

#[test]
fn redshift_gets_only_the_forms_of_mod_and_substring_that_its_manual_lists() {
    let sql = keyed_by("CONCAT(SUBSTRING(sourceField['a'], 2, 4), NUMBER(sourceField['a']) * 1.5)", Dialect::Redshift);
    let sql = sql.unwrap();
    assert!(sql.contains("SUBSTRING(LEFT(a_text, 4) FROM "), "{sql}");
    let divisors = Vec::from_iter(sql.split("MOD(").skip(1).filter_map(|call| call.split_once(", ")));
    assert!(!divisors.is_empty() && divisors.iter().all(|(_, divisor)| divisor.starts_with("CAST(")), "{sql}");
}
