"""Conversions and formulas, value by value.

Every field under test is joined into the key, and every row comes twice and is rejected. So both `rowcall check` and
the query print each value, and name each field that fails.
"""

import re
import sys
import unicodedata
import unittest
from random import Random

import values
from harness import Refused, Table, check, engines, listed_rows, parse_others, reported_rows, sql

SIZE = 400
PATTERNS = [
    *["dd/MM/yyyy", "M/d/yy h:mm a", "yyyyMMdd", "yyyyMMdd HH", "yyMMddHHmmssSSS", "ddMMMyyyy", "MMMM yyyy", "HH:mm"],
    *["yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", "yyyy-MM-dd HH:mm:ss.SSSSSSXXX", "yyyy/MM/dd HH:mm:ssZ", "yyyy-MM-dd HHX"],
    *["EEE MMM dd HH:mm:ss Z yyyy", "yyyy年M月d日 (H.mm) aXX"],
]
TEXT = [
    *[
        "UPPER(a)",
        "LOWER(a)",
        "TRIM(a)",
        "LEN(a)",
        "LEFT(a, 2)",
        "RIGHT(a, 0)",
        "RIGHT(a, x)",
        "LEFT(x, b)",
        "SUBSTRING(a, 1, 3)",
    ],
    *[
        "SUBSTRING(a, x, LEN(a) - 1)",
        "LEFT(a, FIND('@', a))",
        "FIND(a, b)",
        "FIND('', a)",
        "SUBSTITUTE(a, '-', b)",
        "SUBSTITUTE(a, b, '+')",
    ],
    *[
        "MD5(a)",
        "SHA256(CONCAT(a, x))",
        "ENCODE_BASE64(a)",
        "DECODE_BASE64(a)",
        "UPPER(null)",
        "LEN(UUID())",
        "TODAY() <= NOW()",
    ],
]
REGEXES = [
    *[r"REPLACE(a, '\D', '')", r"REPLACE(a, '^0*', '')", r"REPLACE(a, '\.0$', '')", r"REPLACE(a, '\s+', '\\\\\$')"],
    *[r"REPLACE(a, '(\w+)-(\w+)', '$2:$1:$0')", r"REPLACE(a, '(?i)[a-c&&[^b]]|ß', '_')", r"REPLACE(a, '^.', '')"],
    *[
        r"SELECT(a, '[^@]+\z')",
        r"SELECT(a, '\d*')",
        r"SELECT(a, '\h.*?[a-z]{1,2}')",
        r"SELECT(a, '[a0]$')",
        r"SELECT(a, '\p{Punct}+')",
    ],
    *[
        "EXTRACT(a, '-', 0)",
        "EXTRACT(a, '-', 2)",
        "EXTRACT(a, '--', 1)",
        "EXTRACT(a, '[-@ ]+', 1)",
        r"EXTRACT(a, '\.', -1)",
    ],
]
LOGIC = [
    *[
        "a + b",
        "a + x",
        "x + y + a",
        "f + x",
        "'k' + x + d",
        "CONCAT(a, null, f)",
        "IF(a, x, b)",
        "IF(x, d, t)",
        "IF(f, 'y',)",
    ],
    *[
        "IF(a == b, NUMBER(a), 0)",
        "COALESCE([a, NUMBER(b), d])",
        "IF(f, 1, 'a') + 1",
        "a && NUMBER(b)",
        "OR(f, x, 1 % 0)",
    ],
    *[
        "!a",
        "ISEMPTY(TRIM(a))",
        "a == null",
        "a != 'a'",
        "a < b",
        "a >= x",
        "x == y",
        "f == a",
        "f < true",
        "d <= a",
        "d == x",
    ],
    *["ISEMPTY(PROPER(a))", "ISEMPTY(x / y)", "ISEMPTY(MD5(COMPRESS(a)))", "ISEMPTY(env['filename'])"],
]
ARITHMETIC = ["x + y", "x - a", "-x", "x * y", "x * 1.5", "x / 8", "x / -0.01", "x % y", "ABS(a)", "LEN(a) * -2"]
ARITHMETIC += ["ROUND(x)", "ROUND(x, 2)", "ROUND(x, -19)", "ROUND(x, -20)", "ROUND(x, -30)", "ROUND(a, 30)"]
DATES = [
    *[
        "FORMATDATE(t, 'y yy yyyy MMM MMMM d E EEEE h:mm:ss a S SSSS Z X')",
        "FORMATDATE(a, 'yyyyMMdd')",
        "DAYPRECISION(t)",
    ],
    *["PARSEDATE(a, 'yyyy-MM-dd')", "DATE(2028, LEN(a), x)", "DATEADD('m', LEN(a) - 3, d)", "DATEADD('yyyy', x, t)"],
    *["DATEADD('h', x, d)", "DATEADD('d', 1, a)", "DATEDIFF('m', d, t)", "DATEDIFF('s', t, d)", "DAYSBETWEEN(a, t)"],
]
# What the engines that are only parsed cannot do. Anything else that they refuse is a fault.
REFUSED = {
    "snowflake": {REGEXES[5], REGEXES[9], REGEXES[15]},
    "bigquery": {REGEXES[15]},
    "redshift": {*(REGEXES[index] for index in (3, 4, 5, 9, 15)), "DECODE_BASE64(a)", "LEN(UUID())", "a < b"},
}


def mixed(seed):
    random = Random(seed)
    texts = {name: values.column(random, SIZE, values.TEXTS) for name in "ab"}
    numbers = {name: values.column(random, SIZE, values.NUMBERS, values.number) for name in "xy"}
    dates = {
        name: values.column(random, SIZE, values.COMMON_DATES, lambda r: values.date(r, "yyyy-MM-dd HH:mmX"))
        for name in "dt"
    }
    return {**texts, **numbers, **dates, "f": values.column(random, SIZE, values.FLAGS)}


def printing(fields, **settings):
    """A stream whose key prints each of `fields`."""
    parts = "".join(f", '¦', IF(ISEMPTY({field['name']}), '∅', {field['name']})" for field in fields)
    assume = {"duplicates": "reject-all", **settings.pop("assume", {})}
    return {
        "primaryKey": "Key",
        "fields": [*fields, {"name": "Key", "formula": f"CONCAT('#'{parts})"}],
        "assume": assume,
        **settings,
    }


def with_formulas(formulas, **settings):
    """The formulas, each a text field unless it is a pair with its settings, and the columns that they read."""
    pairs = [formula if isinstance(formula, tuple) else (formula, {}) for formula in formulas]
    stream = printing(
        [{"name": f"F{n}", "formula": formula, **more} for n, (formula, more) in enumerate(pairs)], **settings
    )
    read = set(re.findall(r"\b\w\b", re.sub("'[^']*'", "", " ".join(formula for formula, _ in pairs))))
    kinds = {"x": "number", "y": "percent", "f": "boolean", "d": "date", "t": "datetime"}
    stream["fields"] += [{"name": name, "type": kind} for name, kind in kinds.items() if name in read]
    return stream


class Values(unittest.TestCase):
    def agree(self, columns, stream, dialects=("duckdb", "spark")):
        table = Table({name: cells * 2 for name, cells in columns.items()})
        expected = reported_rows(check(table.csv(), stream))
        self.assertEqual(len(expected), len(table.rows))
        for engine in (engine for engine in engines() if engine.dialect in dialects):
            engine.load(table)
            listed = listed_rows(engine, stream)
            self.assertEqual(listed.keys(), expected.keys())
            for n, (*verdict, key) in expected.items():
                where = f"in {engine.dialect}, for {dict(zip(table.names, table.rows[n - 2]))}"
                for field, *pair in zip(stream["fields"], listed[n][3].split("¦")[1:], key.split("¦")[1:]):
                    self.assertEqual(*pair, f"{field} {where}")
                self.assertEqual(listed[n], (*verdict, key), where)

    def test_numbers_and_flags(self):
        random = Random(1)
        numbers = values.column(
            random, 3000, values.NUMBERS, lambda r: r.choice([str, lambda n: values.mutate(r, n)])(values.number(r))
        )
        stream = printing([{"name": "x", "type": "number"}, {"name": "f", "type": "boolean"}])
        self.agree({"x": numbers, "f": values.column(random, 3000, values.FLAGS)}, stream)

    def test_date_patterns(self):
        random = Random(2)
        columns = {
            f"p{n}": [values.date(random, pattern) for _ in range(2 * SIZE)] for n, pattern in enumerate(PATTERNS)
        }
        fields = [{"name": name, "type": "datetime", "format": pattern} for name, pattern in zip(columns, PATTERNS)]
        stream = printing(fields, assume={"dateFallback": "none"})
        self.agree(columns, stream)
        self.assertEqual(parse_others(stream), [])

    def test_common_dates(self):
        random = Random(3)
        forms = ["yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "yyyy-M-d", "yyyy/M/d H:mmXX", "M/d/yyyy h:mm:ss a", "dd.MM.yyyy"]
        fields = [
            {"name": "iso", "type": "datetime"},
            {"name": "dmy", "type": "date", "format": "dd.MM.yyyy"},
            {"name": "ymd", "type": "datetime", "format": "yyyy-MM-dd"},
        ]
        cells = values.column(random, 3 * SIZE, values.COMMON_DATES, lambda r: values.date(r, r.choice(forms)))
        for settings in [{}, {"assume": {"dateFallback": "none"}}, {"connector": "bulk-api"}]:
            self.agree({field["name"]: cells for field in fields}, printing(fields, **settings))

    def test_zone_abbreviations_fail_in_a_field(self):
        cells = [f"2026-01-05 10:00 {zone}" for zone in ["CST", "pdt", "CET", "UTC", "GMT", "GMT+1:00", "-0600"]]
        self.agree({"at": cells}, printing([{"name": "at", "type": "datetime", "format": "yyyy-MM-dd HH:mm Z"}]))

    def test_formulas(self):
        for seed, formulas in enumerate([TEXT, REGEXES, LOGIC, ARITHMETIC, DATES]):
            with self.subTest(formulas=formulas):
                self.agree(mixed(seed), with_formulas(formulas))
                taken = [formula for formula in formulas if not any(formula in refused for refused in REFUSED.values())]
                self.assertEqual(parse_others(with_formulas(taken)), [])

    def test_the_parsed_dialects_refuse_what_they_cannot_do(self):
        for formula in set().union(*REFUSED.values()):
            self.assertEqual(
                parse_others(with_formulas([formula])), [name for name in REFUSED if formula in REFUSED[name]]
            )

    def test_joining_a_null(self):
        for rule in ("null", "word"):
            self.agree(mixed(5), with_formulas(LOGIC[:6], assume={"concatNull": rule}))

    def test_results_convert_to_their_fields_type(self):
        results = [
            ("IF(f, a, x)", "number"),
            ("a", "boolean"),
            ("x > 1", "boolean"),
            ("LEN(a)", "currency"),
            ("t", "date"),
        ]
        formulas = [(formula, {"type": kind}) for formula, kind in results]
        formulas += [("IF(f, d, a)", {"type": "datetime", "format": "yyyy-dd-MM"}), "formulaField['F0__c'] + 1", "F4"]
        self.agree(mixed(6), with_formulas(formulas))

    def test_spark_without_ansi_mode(self):
        for engine in (engine for engine in engines() if engine.dialect == "spark"):
            engine.run("SET spark.sql.ansi.enabled = false")
            self.addCleanup(engine.run, "SET spark.sql.ansi.enabled = true")
        self.agree(mixed(8), with_formulas(["x + y", "x % y", "LEFT(a, x)", "DATEADD('h', x, d)"]), dialects=["spark"])

    def test_only_spark_takes_all_of_javas_regexes(self):
        stream = with_formulas(["SELECT(a, '(?<=@).+')", r"REPLACE(a, '\P{L}*+', '-')", r"EXTRACT(a, '(.)\1', 1)"])
        self.agree(mixed(7), stream, dialects=["spark"])
        self.assertRaises(Refused, sql, stream, "duckdb")

    def test_every_letter_changes_case_alike(self):
        """Every letter of Unicode 3.2, alone and beside a sigma. Later ones depend on the engine's release."""
        known = [
            c
            for c in map(chr, range(sys.maxunicode))
            if unicodedata.ucd_3_2_0.category(c) not in ("Cn", "Cs", "Co", "Lo")
        ]
        recent = "ƛɤʕ"  # Unicode 16 gave the first two a capital, and 17 took the case from the third.
        samples = [f"{c} ΑΣ{c} {c}Σ ΑΣ{c}Α" for c in known if c not in "¦\0" + recent]
        cells = [" ".join(samples[at : at + 5]) for at in range(0, len(samples), 5)]
        self.agree({"a": cells}, with_formulas(["UPPER(a)", "LOWER(a)"]))
