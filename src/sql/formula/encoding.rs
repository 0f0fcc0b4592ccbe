//! Hashes, Base64 and ids.

use super::{Translator, placeholder};
use crate::sql::Dialect::*;
use crate::sql::term::{Kind, Term};
use crate::sql::{Exact, inexact};

impl Translator<'_> {
    pub(super) fn md5(&self, text: &str) -> Term {
        self.encoded(match self.steps.dialect {
            BigQuery => format!("TO_HEX(MD5({text}))"),
            Snowflake | Redshift | Spark | DuckDb => format!("MD5({text})"),
        })
    }

    pub(super) fn sha256(&self, text: &str) -> Term {
        self.encoded(match self.steps.dialect {
            BigQuery => format!("TO_HEX(SHA256({text}))"),
            DuckDb => format!("SHA256({text})"),
            Snowflake | Redshift | Spark => format!("SHA2({text}, 256)"),
        })
    }

    pub(super) fn encode_base64(&self, text: &str) -> Term {
        self.encoded(match self.steps.dialect {
            Snowflake => format!("BASE64_ENCODE({text})"),
            BigQuery => format!("TO_BASE64(CAST({text} AS BYTES))"),
            Redshift => format!("FROM_VARBYTE(TO_VARBYTE({text}, 'utf8'), 'base64')"),
            Spark => format!(r"REPLACE(BASE64(CAST({text} AS BINARY)), '\r\n', '')"),
            DuckDb => format!("TO_BASE64(ENCODE({text}))"),
        })
    }

    fn encoded(&self, sql: String) -> Term {
        Term::of(Kind::Text, self.steps.bind("encoded", sql))
    }

    pub(super) fn decode_base64(&self, text: &str) -> Exact<Term> {
        /// Padding may be short, but the bits that a last digit has left over must be zero.
        const FORM: &str = "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/][AQgw]={0,2}|[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=?)?";
        let (steps, sql) = (self.steps, self.steps.dialect);
        let bare =
            steps.bind("encoded", format!("CASE WHEN {} THEN REPLACE({text}, '=', '') END", sql.matches(text, FORM)));
        let padded = steps.bind("padded", format!("{bare} || REPEAT('=', MOD(3 * LENGTH({bare}), 4))"));
        let decoded = match sql {
            Snowflake => format!("TRY_BASE64_DECODE_STRING({padded})"),
            BigQuery => format!("SAFE_CAST(FROM_BASE64({padded}) AS STRING)"),
            Redshift => return inexact("DECODE_BASE64"),
            Spark => format!("TRY_VALIDATE_UTF8(CAST(UNBASE64({padded}) AS STRING))"),
            DuckDb => format!("TRY(DECODE(FROM_BASE64({padded})))"),
        };
        Ok(Term::of(Kind::Text, steps.bind("decoded", decoded)))
    }

    pub(super) fn uuid(&self) -> Term {
        let sql = match self.steps.dialect {
            Snowflake => "UUID_STRING()",
            BigQuery => "GENERATE_UUID()",
            Redshift => return placeholder("UUID", "'uuid'".into()),
            Spark => "UUID()",
            DuckDb => "CAST(UUID() AS VARCHAR)",
        };
        Term::of(Kind::Text, self.steps.keep("uuid", sql))
    }
}
