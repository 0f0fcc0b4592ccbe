//! What holds of every remedy, on generated values.

use proptest::prelude::*;
use rowcall::advise::{EffectKind, How};
use rowcall::check::Rule;
use rowcall::report::{GridRow, Report};
use rowcall::stream::Stream;
use rowcall::value::Converter;

use crate::remedies::{counted, remedies};
use crate::support::*;

const NUMBERS: &str = "[ \u{a0}\t\n$€%]{0,2}(R\\$)?[-+(−]?[ $]?(R\\$)?[0-9]{1,4}([., '\u{202f}][0-9]{2,3}){0,2}([.,][0-9]{0,4})?(e1)?[ €]?[-)−]?(R\\$| |\n)?";
const FLAGS: &str = "[ \u{a0}\n\u{1}]?((?i)y|n|yes|no|t|f|true|false|0|1|1\\.0{1,3}|1x0|maybe|)[ \u{2003}\n]?";
const TIMES: &str = " ?(2026-02-28|2026-2-30|2026-12-31|9999-12-31|2400-01-24|24/02/2026|1/24/2400|20260228)[ T]{0,2}(24|23|024|00)[:.]?(00|24|0)(:00|:30)?";
const TEXTS: &str = "[ \u{a0}\t\u{1}\u{3000}]{0,2}(a@b\\.co|a \n b)?[ \u{a0}\n\u{85}]{0,2}";

/// What is stored for each of `values` in the column `v`, worked out without the code that measures remedies.
fn stored(values: &[String], stream: &Stream) -> Vec<Option<String>> {
    let field = stream.field("v").cloned().unwrap_or_default();
    let converter = Converter::new(field.kind, field.format.as_deref(), true).unwrap();
    let checked = check(file(values), stream);
    let grid = block_on(Report::new(&checked).grid_rows(&(0..values.len() as u32).collect::<Vec<_>>())).unwrap();
    let convert =
        |cell: &str| converter.convert(cell).ok().map(|(value, _)| value.to_string()).filter(|text| !text.is_empty());
    let value = |row: &GridRow| match row.cells.get(2) {
        Some(formula_result) => Some(formula_result.clone()).filter(|text| !text.is_empty()),
        None => convert(&row.cells[1]),
    };
    grid.iter().map(value).collect()
}

fn file(values: &[String]) -> String {
    column(&values.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The remedies are made for `seeds`, and tried on `values`, as they would be on next month's file.
fn assert_formulas_agree(seeds: &[&str], values: &[String], stream: &Stream, rule: Rule) {
    let offered = remedies(&column(seeds), stream, rule, Some("v"));
    let pairs: Vec<_> = offered.windows(2).filter(|pair| pair[0].how == How::Formula).collect();
    assert!(!pairs.is_empty());
    for pair in pairs {
        assert!(pair[0].paste.as_ref().unwrap().is_ascii());
        let [by_formula, by_rewrite] = [0, 1].map(|side| stored(values, &pair[side].stream));
        for ((value, by_formula), by_rewrite) in values.iter().zip(by_formula).zip(by_rewrite) {
            assert_eq!(by_formula, by_rewrite, "{value:?} under {}", pair[1].title);
        }
    }
}

fn assert_changes_are_told(values: &[String], stream: &Stream) {
    let before = stored(values, stream);
    for cause in Report::new(&check(file(values), stream)).overview().causes {
        for remedy in remedies(&file(values), stream, cause.rule, cause.field.as_deref()) {
            let after = stored(values, &remedy.stream);
            let differing =
                before.iter().zip(&after).filter(|(before, after)| before.is_some() && before != after).count() as u64;
            match counted(&remedy, EffectKind::Retyped) {
                0 => assert_eq!(
                    differing,
                    counted(&remedy, EffectKind::Changed) + counted(&remedy, EffectKind::Broken),
                    "{remedy:#?}"
                ),
                retyped => assert_eq!(retyped, after.iter().flatten().count() as u64),
            }
        }
    }
}

fn many(regex: &'static str) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(regex, 150)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn number_formulas_agree_with_their_rewrites(values in many(NUMBERS), plain in many("[ \u{b}]?-?[0-9]{1,3}[.,][0-9]{3}[ \n]?")) {
        for seeds in [&["1,234.50"][..], &["1.250", "2,5"]] {
            assert_formulas_agree(seeds, &[values.clone(), plain[..20].to_vec()].concat(), &typed("number", None), Rule::BadNumber);
        }
    }

    #[test]
    fn flag_and_trim_formulas_agree_with_their_rewrites(flags in many(FLAGS), texts in many(TEXTS)) {
        assert_formulas_agree(&["Y"], &flags, &typed("boolean", None), Rule::BadBoolean);
        assert_formulas_agree(&[" a@b.co"], &texts, &typed("email", None), Rule::PaddedValue);
    }

    #[test]
    fn midnight_formulas_agree_with_their_rewrites(values in many(TIMES)) {
        for (pattern, seed) in [
            ("yyyy-MM-dd HH:mm", "2026-01-05 24:00"),
            ("yyyy-MM-dd'T'HH:mm:ss", "2026-01-05T24:00:00"),
            ("dd/MM/yyyy HH.mm", "05/01/2026 24.00"),
            ("yyyyMMddHHmm", "202601052400"),
        ] {
            assert_formulas_agree(&[seed], &values, &typed("datetime", Some(pattern)), Rule::BadDate);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_remedy_changes_a_stored_value_without_saying_so(
        numbers in prop::collection::vec("-?\\$?[0-9]{1,2}([.,][0-9]{3})?([.,][0-9])?", 1..6),
        days in prop::collection::vec("(01|02|13|28)[/.](01|02|13)[/.](20)?26|2026-01-02", 1..6),
    ) {
        assert_changes_are_told(&numbers, &typed("number", None));
        assert_changes_are_told(&days, &typed("date", Some("dd/MM/yyyy")));
    }
}
