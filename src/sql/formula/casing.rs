//! `UPPER` and `LOWER`, by Unicode's full rules: `ß` becomes `SS`, and a `Σ` that ends a word becomes `ς`.
//!
//! Spark, Snowflake and BigQuery follow them. DuckDB and Redshift change one character for one.

use super::Translator;
use crate::sql::Dialect;
use crate::sql::term::{Kind, Term};

/// The letters that have a case, and the marks that may stand between them within a word.
const CASED: &str = r"\p{Lu}\p{Ll}\p{Lt}ªºⅠ-ⅿⒶ-ⓩ🄰-🅉🅐-🅩🅰-🆉";
const IGNORED: &str = concat!(
    r"\p{Mn}\p{Me}\p{Cf}\p{Lm}\p{Sk}'.:\x{B7}\x{387}\x{55F}\x{5F4}‘’\x{2024}\x{2027}",
    r"\x{FE13}\x{FE52}\x{FE55}\x{FF07}\x{FF0E}\x{FF1A}"
);

/// The characters whose capital is several.
fn expanding() -> impl Iterator<Item = char> {
    ('\u{80}'..='\u{ffff}').filter(|c| c.to_uppercase().len() > 1)
}

#[derive(Clone, Copy)]
pub(super) enum Case {
    Upper,
    Lower,
}

impl Translator<'_> {
    pub(super) fn recase(&self, case: Case, text: &str) -> Term {
        let (steps, sql) = (self.steps, self.steps.dialect);
        let name = match case {
            Case::Upper => "UPPER",
            Case::Lower => "LOWER",
        };
        let prepared = match (case, sql) {
            (Case::Upper, Dialect::DuckDb) => {
                let pairs: Vec<String> = expanding().map(|c| format!("{c}{}", c.to_uppercase())).collect();
                let each = format!("STRING_SPLIT('{}', ' ')", pairs.join(" "));
                let expanded = format!("LIST_REDUCE({each}, LAMBDA s, pair: REPLACE(s, pair[1], pair[2:]), {text})");
                steps.bind(
                    "expanded",
                    format!("CASE WHEN STRLEN({text}) > LENGTH({text}) THEN {expanded} ELSE {text} END"),
                )
            }
            (Case::Lower, Dialect::DuckDb) => {
                let last_sigma = format!("([{CASED}][{IGNORED}]*)Σ([{IGNORED}]*(?:[^{CASED}{IGNORED}]|$))");
                let dotted = format!("REPLACE({text}, 'İ', 'i' || CHR(775))");
                steps.bind("expanded", sql.replace(&dotted, &last_sigma, r"\1ς\2"))
            }
            (Case::Upper, Dialect::Redshift) => self.fail_on(
                &steps.bind("expanded", format!("REPLACE({text}, 'ß', 'SS')")),
                name,
                &expanding().collect::<String>(),
            ),
            (Case::Lower, Dialect::Redshift) => self.fail_on(text, name, "İΣ"),
            (_, Dialect::Snowflake | Dialect::BigQuery | Dialect::Spark) => text.to_owned(),
        };
        Term::of(Kind::Text, steps.bind("recased", format!("{name}({prepared})")))
    }

    /// `text`, unless it has one of `letters`. Then the query fails, by casting its reason to a number.
    fn fail_on(&self, text: &str, name: &str, letters: &str) -> String {
        let reason = format!("'Rowcall cannot translate {name} exactly for: ' || {text}");
        let found = format!("LENGTH(TRANSLATE({text}, '{letters}', '')) < LENGTH({text})");
        let zero = format!("CAST(CASE WHEN {found} THEN {reason} ELSE '0' END AS INT)");
        self.steps.bind("guarded", self.steps.dialect.substring_from(text, &format!("1 + {zero}")))
    }
}
