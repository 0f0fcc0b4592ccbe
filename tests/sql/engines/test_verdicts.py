"""The generated queries against `rowcall check`, under every connector and assumption."""

import itertools
import unittest
from collections import Counter
from random import Random

import sqlglot
import values
from harness import Table, check, counts, engines, listed_rows, parse_others, reported_rows, sql

CONNECTORS = ["file-upload", "cloud-storage", "bulk-api", "accelerated", "direct-access"]
TRANSFORM = "TRANSFORM_EVALUATION_ERROR"


def orders(seed, size=600):
    random = Random(seed)
    stamps = ["", "bad", "2026-01-31T00:00:00Z", "2026-01-31T01:00:00+01:00", "2026-01-31T00:00:00.000001Z", "2/1/2026"]
    return Table(
        {
            "id": values.column(random, size, values.TEXTS, lambda random: f"k{random.randrange(200)}"),
            "code": values.column(random, size, values.NUMBERS, lambda random: str(random.randrange(300))),
            "region": random.choices(["", "n", "N", "n ", "null"], k=size),
            "day": values.column(
                random, size, values.COMMON_DATES, lambda random: f"{random.randrange(1, 30)}/02/2026"
            ),
            "modified": random.choices(stamps, [3, 1, 4, 4, 4, 4], k=size),
            "paid": random.choices(values.FLAGS, [30, 30, 30, *[1] * 10], k=size),
            "owner": random.choices(["", " ", "x"], [1, 1, 12], k=size),
        }
    )


def streams():
    """Every connector with every rule for duplicates, with and without Record Modified. The rest is drawn."""
    random = Random(1)
    for connector, duplicates, modified in itertools.product(
        CONNECTORS, ["keep-last", "keep-first", "reject-all"], [0, 1, 2]
    ):
        yield {
            "connector": connector,
            "primaryKey": random.choice(["id", "id", "code", "day", "Joined", "Joined"]),
            **[
                {},
                {"recordModified": "modified"},
                {"recordModified": "code", "refresh": random.choice(["upsert", "full"])},
            ][modified],
            **random.choice([{}, {"eventTime": "modified"}, {"eventTime": "modified", "category": "engagement"}]),
            "fields": [
                {"name": "Joined", "formula": "CONCAT(sourceField['region'], formulaField['Next__c'])"},
                {
                    "name": "Next",
                    "type": "number",
                    "formula": "sourceField['code'] + 1",
                    "required": random.random() < 0.2,
                },
                {"name": "code", "type": "number", "required": random.random() < 0.2},
                {"name": "day", "type": "date", "format": "dd/MM/yyyy"},
                {"name": "modified", "type": "datetime"},
                {"name": "paid", "type": "boolean"},
                {"name": "owner", "type": "email", "required": random.random() < 0.5},
            ],
            "assume": {
                "duplicates": duplicates,
                "failedConversion": random.choice(["null-field", "reject-row"]),
                "dateFallback": random.choice(["common", "none"]),
                "concatNull": random.choice(["empty", "null", "word"]),
                "duplicateLog": random.choice(["logged", "silent"]),
            },
        }


class Verdicts(unittest.TestCase):
    def test_counts_and_rows_equal_the_checks(self):
        table, seen = orders(1), set()
        path = table.csv()
        for engine in engines():
            engine.load(table)
        for index, stream in enumerate(streams()):
            report = check(path, stream)
            seen |= set(report["summary"]["codes"])
            # Spark takes seconds to plan a query, so it gets every fourth: still each connector, and each rule.
            for engine in (engine for engine in engines() if engine.dialect == "duckdb" or index % 4 == 0):
                with self.subTest(engine=engine.dialect, stream=stream):
                    self.assertEqual(counts(engine, stream, "--order-by", "n"), report["summary"]["codes"])
                    if engine.dialect == "duckdb" or index % 12 == 0:
                        # The report gives a key as its cell has it, and the query as it converts.
                        listed, reported = (
                            {n: row[:3] for n, row in rows.items()}
                            for rows in (listed_rows(engine, stream), reported_rows(report))
                        )
                        self.assertEqual(listed, reported)
            if index % 4 == 0:
                self.assertEqual(
                    parse_others(stream, *[[], ["--rows", "--order-by", "n"], ["--duplicates"]][index % 3]), []
                )
        self.assertEqual(len(seen), 3)

    def test_without_an_order_only_failed_survivors_are_an_upper_bound(self):
        table = orders(2)
        # In this order, every failed row comes after the valid rows that it ties with.
        paid = table.names.index("paid")
        worst = orders(2)
        worst.rows.sort(key=lambda row: row[paid].lower() not in ("", "true", "false"))
        stream = {"primaryKey": "id", "fields": [{"name": "paid", "type": "boolean"}]}
        actual, most = (check(rows.csv(), stream)["summary"]["codes"] for rows in (table, worst))
        self.assertLess(actual[TRANSFORM], most[TRANSFORM])
        for engine in engines():
            engine.load(table)
            self.assertEqual(counts(engine, stream), most)
            self.assertEqual(most, actual | {TRANSFORM: most[TRANSFORM]})

    def test_duplicate_keys_are_the_checks_groups(self):
        table = orders(3)
        for engine in engines():
            engine.load(table)
            for key, connector in [("id", "direct-access"), ("Twice", "accelerated")]:
                twice = {"name": "Twice", "type": "number", "formula": "sourceField['code'] * 2"}
                stream = {
                    "primaryKey": key,
                    "connector": connector,
                    "fields": [twice, {"name": "owner", "required": True}],
                }
                findings = (finding for row in check(table.csv(), stream)["rows"] for finding in row["findings"])
                groups = Counter(f["value"] for f in findings if f["rule"] in ("duplicate-key", "contested-key"))
                listed = engine.run(sql(stream, engine.dialect, "--duplicates"))
                self.assertGreater(len(groups), 20)
                self.assertEqual({row["duplicate_key"]: row["row_count"] for row in listed}, groups)

    def test_names_and_literals_stay_text(self):
        names = [
            "it's",
            'a"b',
            "a`b",
            "back\\",
            "-- x",
            "/* y",
            "; DROP",
            "a b",
            "select",
            "größe",
            "1st",
            "error_code",
        ]
        literal = 'it\'s \\ "q" ` ${spark.app.name} -- \n\t\u2028 */ \\'
        written = literal.replace("\\", "\\\\").replace("'", "\\'")
        reads = ", ".join("sourceField['" + name.replace("\\", "\\\\").replace("'", "\\'") + "']" for name in names)
        label = "key\nSELECT 1; ${x} \\"
        stream = {
            "name": label,
            "primaryKey": label,
            "fields": [{"name": label, "formula": f"CONCAT('{written}', {reads})"}],
        }
        for engine in engines():
            engine.load(Table({name: ["x", "x"] for name in names}), 'odd "table`')
            listed = engine.run(sql(stream, engine.dialect, "--duplicates", table='odd "table`'))
            self.assertEqual(listed, [{"duplicate_key": literal + "x" * len(names), "row_count": 2}])
        for dialect in ("snowflake", "bigquery", "redshift"):
            (query,) = sqlglot.parse(sql(stream, dialect, "--rows", table='db."a.b".c d'), dialect)
            self.assertEqual(
                {column.name for column in query.find_all(sqlglot.exp.Column) if column.table == "t"}, set(names)
            )

    def test_typed_columns_are_read_as_their_text(self):
        fields = {"id": "number", "amount": "currency", "paid": "boolean", "day": "date", "at": "datetime"}
        stream = {"primaryKey": "id", "fields": [{"name": name, "type": kind} for name, kind in fields.items()]}
        row = "CAST(1e-7 AS DOUBLE), TRUE, DATE '2026-01-31', TIMESTAMP '2026-01-31 10:00:00.5'"
        rows = f"(1, {row}), (1, {row}), (NULL, {row}), (2, {row.replace('1e-7', '1e30')})"
        for engine in engines():
            engine.run(
                f'CREATE OR REPLACE TEMP VIEW typed AS SELECT * FROM (VALUES {rows}) v(id, amount, paid, day, "at")'.replace(
                    '"', "`" if engine.dialect == "spark" else '"'
                )
            )
            expected = {"DUPLICATE_ROW": 1, "NOT_NULL_CONSTRAINT_VIOLATION": 1, TRANSFORM: 1}
            self.assertEqual(counts(engine, stream, table="typed"), expected)

    def agree(self, table, stream):
        report = check(table.csv(), stream)
        self.assertEqual(sum(report["summary"]["codes"].values()), 1)
        for engine in engines():
            engine.load(table)
            self.assertEqual(listed_rows(engine, stream), reported_rows(report))
            self.assertEqual(counts(engine, stream), report["summary"]["codes"])

    def test_a_deep_formula_does_not_swamp_the_optimiser(self):
        """Each level uses the one below it twice. With direct access, no ranking stands in the way of a filter."""
        nested = "sourceField['id']"
        for _ in range(30):
            nested = f"COALESCE([LEFT({nested}, 40), '7'])"
        fields = [{"name": "Key", "type": "number", "formula": nested}]
        self.agree(Table({"id": ["", "7", "a"]}), {"primaryKey": "Key", "connector": "direct-access", "fields": fields})

    def test_a_wide_stream(self):
        flags = {f"flag{index}": ["true", "x" if index == 119 else ""] for index in range(120)}
        fields = [{"name": name, "type": "boolean"} for name in flags]
        self.agree(Table({"id": ["a", "b"], **flags}), {"primaryKey": "id", "fields": fields})
