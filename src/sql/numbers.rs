//! Numbers, as integers of 38 digits: the value times 10^18. Engines round decimals each in their own way, and
//! integers not at all. Every operation gives null where Rowcall's fails.

use super::steps::Steps;
use super::term::Converted;
use crate::value::Decimal;

const ONE: i64 = 1_000_000_000_000_000_000;
/// A count beyond this does what this does.
const SATURATED: i64 = 1_000_000_000_000;

impl Steps {
    pub fn number_literal(&self, number: Decimal) -> String {
        self.dialect.wide(&format!("'{}'", number.scaled()))
    }

    /// Reads text as a Number field does.
    pub fn read_number(&self, text: &str) -> Converted {
        let sql = self.dialect;
        let blanks = sql.class(&[' ', '\t', '\n', '\r', '\x0c'].map(|c| c..=c));
        let form = format!("{blanks}*[+-]?(?:[0-9]+(?:[.][0-9]*)?|[.][0-9]+)(?:[eE][+-]?[0-9]+)?{blanks}*");
        let numeral = self.bind("numeral", format!("CASE WHEN {} THEN {text} END", sql.matches(text, &form)));
        let digits =
            self.bind("digits", sql.extract(&format!("REPLACE({numeral}, '.', '')"), "^[^1-9eE]*", "[1-9][0-9]*"));
        let places = self.bind("places", format!("COALESCE(LENGTH({}), 0)", sql.extract(&numeral, "[.]", "[0-9]+")));
        let size = sql.extract(&numeral, "[eE][+-]?0*", "[0-9]{1,10}");
        let exponent = self.bind(
            "exponent",
            format!("COALESCE(CAST({size} AS BIGINT), 0) * CASE WHEN LOWER({numeral}) LIKE '%e-%' THEN -1 ELSE 1 END"),
        );
        let whole = self.bind("whole_digits", format!("COALESCE(LENGTH({digits}) - {places} + {exponent}, 0)"));
        // Thirty-eight nines that round up carry into a thirty-ninth digit.
        let carries = sql.contains(&digits, "^9{38}[5-9]");
        let ok = self
            .bind("is_number", format!("{numeral} IS NOT NULL AND ({whole} < 20 OR {whole} = 20 AND NOT {carries})"));

        let zeros = format!("REPEAT('0', CAST(CASE WHEN {whole} BETWEEN -18 AND 20 THEN 20 - {whole} END AS INT))");
        let padded =
            self.bind("padded", format!("CASE WHEN {ok} THEN RPAD(COALESCE({zeros} || {digits}, '0'), 39, '0') END"));
        let value = format!(
            "({} + CASE WHEN RIGHT({padded}, 1) >= '5' THEN 1 ELSE 0 END) * CASE WHEN {} THEN -1 ELSE 1 END",
            sql.wide(&format!("LEFT({padded}, 38)")),
            sql.contains(&numeral, "^[^0-9]*-")
        );
        Converted { ok, value: self.bind("e18ths", value) }
    }

    /// A `BIGINT` as a number.
    pub fn scale(&self, integer: &str) -> String {
        self.bind("e18ths", format!("{} * {ONE}", self.dialect.wide(integer)))
    }

    /// The 38 digits of a number, without its sign.
    fn all_digits(&self, number: &str) -> String {
        self.bind("all_digits", format!("LPAD({}, 38, '0')", self.dialect.digits(&self.size(number))))
    }

    /// What stands before the point, without the sign.
    fn whole_part(&self, number: &str) -> String {
        self.bind("whole_part", self.dialect.wide(&format!("LEFT({}, 20)", self.all_digits(number))))
    }

    fn sign(&self, number: &str) -> String {
        self.bind("sign", format!("CASE WHEN {number} < 0 THEN -1 ELSE 1 END"))
    }

    /// A number without its sign. Spark's `ABS`, like its unary minus, rounds to 34 digits.
    pub fn size(&self, number: &str) -> String {
        self.bind("size", format!("{number} * {}", self.sign(number)))
    }

    /// A number as it prints.
    pub fn write_number(&self, number: &str) -> String {
        let whole = self.dialect.digits(&self.whole_part(number));
        let fraction = self.dialect.extract(&format!("RIGHT({}, 18)", self.all_digits(number)), "", "[0-9]*[1-9]");
        self.bind(
            "printed",
            format!("CASE WHEN {number} < 0 THEN '-' ELSE '' END || {whole} || COALESCE('.' || {fraction}, '')"),
        )
    }

    /// A number without its fraction, as a `BIGINT`.
    pub fn truncate(&self, number: &str) -> String {
        let (whole, sign) = (self.whole_part(number), self.sign(number));
        let held = format!("CASE WHEN {whole} > {SATURATED} THEN {SATURATED} ELSE {whole} END");
        self.bind("integer", format!("CAST({held} AS BIGINT) * {sign}"))
    }

    pub fn add(&self, a: &str, b: &str) -> String {
        let largest = self.dialect.wide(&format!("'{}'", "9".repeat(38)));
        let fits = format!("{} <> {} OR {} <= {largest} - {}", self.sign(a), self.sign(b), self.size(a), self.size(b));
        self.bind("sum", format!("{a} + CASE WHEN {fits} THEN {b} END"))
    }

    /// The full product needs 76 digits. The four products of the halves do not.
    pub fn multiply(&self, x: &str, y: &str) -> String {
        let high = |number: &str| self.whole_part(number);
        // Redshift's MOD takes a decimal only beside another decimal.
        let one = self.dialect.wide(&ONE.to_string());
        let low = |number: &str| self.bind("fraction", format!("MOD({}, {one})", self.size(number)));
        let length = |integer: &str| format!("LENGTH({})", self.dialect.digits(integer));
        let (a, b, c, d) = (high(x), low(x), high(y), low(y));
        let product = |sql: String| self.bind("partial_product", sql);
        let ac = product(format!("{a} * CASE WHEN {} + {} <= 21 THEN {c} END", length(&a), length(&c)));
        let (ad, bc) = (product(format!("{a} * {d}")), product(format!("{b} * {c}")));
        let bd = product(format!("{b} * {d} + {}", ONE / 2));
        let small = product(format!("{} + {} + {}", low(&ad), low(&bc), high(&bd)));
        let whole = product(format!("{ac} + {} + {} + {}", high(&ad), high(&bc), high(&small)));
        let size = format!("CASE WHEN {} <= 20 THEN {whole} END * {ONE} + {}", length(&whole), low(&small));
        self.bind("product", format!("({size}) * {} * {}", self.sign(x), self.sign(y)))
    }

    /// Null where a division fails, and else zero: the quotient itself needs more digits than engines have.
    pub fn division_works(&self, dividend: &str, divisor: &str) -> String {
        let fits = format!(
            "{} < {}",
            self.dialect.wide(&format!("LEFT({}, 18)", self.all_digits(dividend))),
            self.size(divisor)
        );
        self.bind("divides", format!("CASE WHEN {fits} THEN {} END", self.dialect.wide("0")))
    }

    pub fn remainder(&self, dividend: &str, divisor: &str) -> String {
        self.bind("remainder", format!("MOD({dividend}, NULLIF({divisor}, 0))"))
    }

    pub fn round(&self, number: &str, places: i64) -> String {
        let dropped = (18 - places.clamp(-21, 18)) as usize;
        let (sql, zero) = (self.dialect, self.dialect.wide("0"));
        match dropped {
            0 => return number.to_owned(),
            39 => return self.bind("rounded", format!("{number} * {zero}")),
            _ => {}
        }
        let (digits, kept) = (self.all_digits(number), 38 - dropped);
        let up = format!("CASE WHEN SUBSTRING({digits}, {}, 1) >= '5' THEN 1 ELSE 0 END", kept + 1);
        let head = self.bind("kept_digits", format!("{} + {up}", sql.wide(&format!("'0' || LEFT({digits}, {kept})"))));
        let written = format!("{} || '{}'", sql.digits(&head), "0".repeat(dropped));
        let size =
            format!("CASE WHEN {head} = 0 THEN '0' WHEN LENGTH({}) <= {kept} THEN {written} END", sql.digits(&head));
        self.bind("rounded", format!("{} * {}", sql.wide(&size), self.sign(number)))
    }
}
