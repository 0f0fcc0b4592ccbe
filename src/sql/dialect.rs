//! How each engine spells the few operations that queries are made of.

use std::ops::RangeInclusive;

use serde::Deserialize;

/// An engine's SQL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// Snowflake.
    Snowflake,
    /// BigQuery's GoogleSQL.
    BigQuery,
    /// Amazon Redshift.
    Redshift,
    /// Spark SQL and Databricks.
    Spark,
    /// DuckDB.
    DuckDb,
}

use Dialect::*;

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 5] = [Snowflake, BigQuery, Redshift, Spark, DuckDb];

    /// The engine's name. In small letters, it is the name that the command line takes.
    pub fn label(self) -> &'static str {
        match self {
            Snowflake => "Snowflake",
            BigQuery => "BigQuery",
            Redshift => "Redshift",
            Spark => "Spark",
            DuckDb => "DuckDB",
        }
    }

    /// A column of any type as text, without its collation.
    pub(super) fn cell(self, column: &str) -> String {
        match self {
            Snowflake => format!("COLLATE(CAST({column} AS VARCHAR), '')"),
            BigQuery => format!("COLLATE(CAST({column} AS STRING), '')"),
            Redshift => format!("COLLATE(CAST({column} AS VARCHAR(MAX)), 'case_sensitive')"),
            // Spark 3 has no COLLATE.
            Spark => format!("CAST(CAST(CAST({column} AS STRING) AS BINARY) AS STRING)"),
            DuckDb => format!("CAST({column} AS VARCHAR) COLLATE \"binary\""),
        }
    }

    /// The digits of an integer.
    pub(super) fn digits(self, integer: &str) -> String {
        format!("CAST({integer} AS {})", if matches!(self, BigQuery | Spark) { "STRING" } else { "VARCHAR" })
    }

    /// As an integer of up to 38 digits.
    pub(super) fn wide(self, value: &str) -> String {
        format!("CAST({value} AS {})", if self == BigQuery { "BIGNUMERIC" } else { "DECIMAL(38, 0)" })
    }

    /// Integer division, toward zero.
    pub(super) fn div(self, dividend: &str, divisor: i64) -> String {
        match self {
            // Its `/` rounds to six places, which can carry into the whole part.
            Snowflake => format!("CAST((({dividend}) - MOD({dividend}, {divisor})) / {divisor} AS BIGINT)"),
            BigQuery => format!("DIV({dividend}, {divisor})"),
            Redshift | Spark | DuckDb => {
                let dividend = if dividend.contains(' ') { format!("({dividend})") } else { dividend.to_owned() };
                let operator = match self {
                    Spark => "DIV",
                    DuckDb => "//",
                    _ => "/",
                };
                format!("({dividend} {operator} {divisor})")
            }
        }
    }

    /// Text in a form where trailing spaces count in a comparison. Redshift ignores them.
    pub(super) fn comparable(self, text: &str) -> String {
        if self == Redshift { format!("({text} || '.')") } else { text.to_owned() }
    }

    /// Null in place of empty text.
    pub(super) fn filled(self, text: &str) -> String {
        match self {
            Redshift => format!("CASE WHEN LENGTH({text}) > 0 THEN {text} END"),
            _ => format!("NULLIF({text}, '')"),
        }
    }

    /// `text` from its character at `start` on, counting from 1.
    pub(super) fn substring_from(self, text: &str, start: &str) -> String {
        match self {
            // With commas, its manual asks for a length too.
            Redshift => format!("SUBSTRING({text} FROM {start})"),
            Snowflake | BigQuery | Spark | DuckDb => format!("SUBSTRING({text}, {start})"),
        }
    }

    /// The most columns that a `SELECT` may have, where a stream could reach that.
    pub(super) fn max_columns(self) -> Option<usize> {
        match self {
            Redshift => Some(1_600),
            BigQuery => Some(10_000),
            Snowflake | Spark | DuckDb => None,
        }
    }

    /// Where `needle` first occurs, from 1, or 0.
    pub(super) fn position(self, needle: &str, text: &str) -> String {
        match self {
            Snowflake => format!("CHARINDEX({needle}, {text})"),
            Spark => format!("INSTR({text}, {needle})"),
            BigQuery | Redshift | DuckDb => format!("STRPOS({text}, {needle})"),
        }
    }

    /// `text` without these characters at its ends.
    pub(super) fn trim(self, text: &str, set: &[RangeInclusive<char>]) -> String {
        // Redshift cannot write a NUL.
        let each = || set.iter().cloned().flatten().filter(|&c| c != '\0' || self != Redshift).collect::<String>();
        match self {
            Snowflake => format!("TRIM({text}, {})", self.literal(&each())),
            Redshift => format!("BTRIM({text}, {})", self.literal(&each())),
            BigQuery | Spark | DuckDb => {
                let class = self.class(set);
                self.replace(text, &format!("{}{class}+|{class}+{}", self.start(), self.end()), "")
            }
        }
    }

    /// Whether `text` is null or has only these characters.
    pub(super) fn has_only(self, text: &str, set: &[RangeInclusive<char>]) -> String {
        match self {
            Snowflake | Redshift => format!("COALESCE(LENGTH({}), 0) = 0", self.trim(text, set)),
            _ => format!("{text} IS NULL OR {}", self.matches(text, &format!("{}*", self.class(set)))),
        }
    }

    /// Microseconds from 1970 to the start of the query.
    pub(super) fn now(self) -> &'static str {
        match self {
            Snowflake => "DATE_PART(EPOCH_MICROSECOND, CURRENT_TIMESTAMP())",
            BigQuery | Spark => "UNIX_MICROS(CURRENT_TIMESTAMP())",
            Redshift => {
                "DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), TIMEZONE('UTC', CAST(SYSDATE AS TIMESTAMPTZ)))"
            }
            DuckDb => "EPOCH_US(CURRENT_TIMESTAMP)",
        }
    }
}

/// Regexes are written in what the five flavours share, and group with `(?:`.
impl Dialect {
    /// The anchor for the start of the text.
    pub(super) fn start(self) -> &'static str {
        if self == Redshift { r"\A" } else { "^" }
    }

    /// The anchor for the very end. In Java and PCRE, `$` also matches before a last line break.
    pub(super) fn end(self) -> &'static str {
        if matches!(self, Redshift | Spark) { r"\z" } else { "$" }
    }

    /// A character that stands for itself, in or out of a class.
    pub(super) fn escape(self, c: char) -> String {
        match c {
            _ if r"\.+*?()|[]{}^$".contains(c) => format!(r"\{c}"),
            ' '..='~' => c.into(),
            _ if self == Snowflake || self == Redshift && !c.is_ascii() || c.is_alphanumeric() => c.into(),
            '\t' | '\n' | '\r' => c.escape_default().to_string(),
            _ => format!(r"\x{{{:X}}}", u32::from(c)),
        }
    }

    /// A class of characters.
    pub(super) fn class(self, set: &[RangeInclusive<char>]) -> String {
        let member = |c: char| if c == '-' { r"\-".to_owned() } else { self.escape(c) };
        let range = |range: &RangeInclusive<char>| match (*range.start(), *range.end()) {
            (first, last) if first == last => member(first),
            (first, last) => format!("{}-{}", member(first), member(last)),
        };
        format!("[{}]", set.iter().map(range).collect::<String>())
    }

    pub(super) fn regex(self, regex: &str) -> String {
        match self {
            // POSIX has only groups that capture.
            Snowflake => self.literal(&regex.replace("(?:", "(")),
            _ => self.literal(regex),
        }
    }

    /// Whether `regex` matches somewhere in `text`.
    pub(super) fn contains(self, text: &str, regex: &str) -> String {
        let regex = self.regex(regex);
        match self {
            Snowflake => format!("(REGEXP_INSTR({text}, {regex}) > 0)"),
            BigQuery => format!("REGEXP_CONTAINS({text}, {regex})"),
            Redshift => format!("(REGEXP_INSTR({text}, {regex}, 1, 1, 0, 'p') > 0)"),
            Spark => format!("REGEXP_LIKE({text}, {regex})"),
            DuckDb => format!("REGEXP_MATCHES({text}, {regex})"),
        }
    }

    /// Whether `regex`, which has no `|` outside a group, matches all of `text`.
    pub(super) fn matches(self, text: &str, regex: &str) -> String {
        match self {
            Snowflake => format!("REGEXP_LIKE({text}, {})", self.regex(regex)),
            DuckDb => format!("REGEXP_FULL_MATCH({text}, {})", self.regex(regex)),
            _ => self.contains(text, &format!("{}{regex}{}", self.start(), self.end())),
        }
    }

    /// The first match. Where there is none it is null or empty, as the engine likes.
    pub(super) fn first_match(self, text: &str, regex: &str) -> String {
        let regex = self.regex(regex);
        match self {
            Snowflake => format!("REGEXP_SUBSTR({text}, {regex})"),
            BigQuery => format!("REGEXP_EXTRACT({text}, {regex})"),
            Redshift => format!("REGEXP_SUBSTR({text}, {regex}, 1, 1, 'p')"),
            Spark | DuckDb => format!("REGEXP_EXTRACT({text}, {regex}, 0)"),
        }
    }

    /// What `piece` matches where it first follows `before`, or null. It must not match mere spaces.
    pub(super) fn extract(self, text: &str, before: &str, piece: &str) -> String {
        let regex = self.regex(&format!("{before}({piece})"));
        match self {
            Snowflake => format!("REGEXP_SUBSTR({text}, {regex}, 1, 1, 'e', {})", 1 + before.matches("(?:").count()),
            BigQuery => format!("REGEXP_EXTRACT({text}, {regex})"),
            Redshift => format!("NULLIF(REGEXP_SUBSTR({text}, {regex}, 1, 1, 'pe'), '')"),
            Spark | DuckDb => format!("NULLIF(REGEXP_EXTRACT({text}, {regex}, 1), '')"),
        }
    }

    /// `text` with every match replaced. `replacement` is in the engine's own syntax.
    pub(super) fn replace(self, text: &str, regex: &str, replacement: &str) -> String {
        let options = match self {
            Redshift => ", 1, 'p'",
            DuckDb => ", 'g'",
            _ => "",
        };
        format!("REGEXP_REPLACE({text}, {}, {}{options})", self.regex(regex), self.literal(replacement))
    }
}
