"""A project's links and unions in each engine, against `rowcall project check` on the same rows."""

import json
import unittest
from random import Random

import sqlglot
from harness import FOLDER, Table, engines, rowcall

COUNTS = {"row_count": "rows", "matched": "matched", "blank": "blank", "parent_lost": "parentLost", "orphans": "orphans"}


def tables(seed):
    random = Random(seed)

    def column(size, most, *odd):
        return [random.choice(odd) if random.random() < 0.2 else str(random.randrange(most)) for _ in range(size)]

    return {
        "Customers": Table(
            {
                "id": column(150, 120, "", " ", "007", "a"),
                "code": column(150, 400, "", "A", "a "),
                "score": column(150, 9, "", "x"),
                "boss": column(150, 150, "", "A"),
            }
        ),
        "Web": Table({"id": column(60, 200, "", "7.0", "x")}),
        "Orders": Table(
            {
                "order": column(400, 900, ""),
                "customer": column(400, 150, "", " ", "007", "A", "a"),
                "number": column(400, 220, "", "07", "1e1", "x"),
            }
        ),
    }


def project(settings, required):
    fields = {
        "Customers": [{"name": "score", "type": "number", "required": required}],
        "Web": [{"name": "id", "type": "number"}],
        "Orders": [
            {"name": "number", "type": "number"},
            {"name": "Next", "type": "number", "formula": "NUMBER(sourceField['customer']) + 1"},
        ],
    }
    keys = {"Customers": "id", "Web": "id", "Orders": "order"}
    common = {"version": 1, "file": {"delimiter": ",", "headerRow": 1}, **settings}
    links = [
        ("Orders", "customer", "Customers", "id"),
        ("Orders", "customer", "Customers", "code"),
        ("Orders", "number", "Customers", "id"),
        ("Orders", "number", "Web", "id"),
        ("Orders", "Next", "Web", "id"),
        ("Customers", "boss", "Customers", "id"),
    ]
    return {
        "kind": "project",
        "version": 1,
        "streams": [
            {"files": [f"{name}.csv"], "stream": {**common, "name": name, "primaryKey": key, "fields": fields[name]}}
            for name, key in keys.items()
        ],
        "links": [{"from": {"stream": a, "field": x}, "to": {"stream": b, "field": y}} for a, x, b, y in links],
        "unions": [{"streams": ["Customers", "Web"]}, {"streams": ["Customers", "Web", "Orders"]}],
    }


class Relations(unittest.TestCase):
    def compare(self, seed, settings, required=False):
        """Gives the report, once each engine has agreed with it."""
        data, path = tables(seed), FOLDER / "project.json"
        path.write_text(json.dumps(project(settings, required)))
        for name, table in data.items():
            table.csv().replace(FOLDER / f"{name}.csv")
        report = json.loads(rowcall("project", "check", path, "--format", "json", statuses=(0, 1)))
        wanted = [{column: link[key] for column, key in COUNTS.items()} for link in report["links"]]
        wanted += [{"shared_keys": union["sharedKeys"]} for union in report["unions"]]

        def query(dialect):
            options = ["--table", "Web=web_customers", *(f"--order-by={name}=n" for name in data)]
            return rowcall("sql", "--project", path, "--dialect", dialect, *options)

        for engine in engines():
            for name, table in data.items():
                engine.load(table, "web_customers" if name == "Web" else name)
            rows = engine.run(query(engine.dialect))
            found = [{key: row[key] for key in [*COUNTS, "shared_keys"] if row[key] is not None} for row in rows]
            self.assertEqual(found, wanted, engine.dialect)
        for dialect in ("snowflake", "bigquery", "redshift"):
            (parsed,) = sqlglot.parse(query(dialect), dialect)
            self.assertIsInstance(parsed, sqlglot.exp.Union)
        return report

    def test_every_count_has_rows(self):
        report = self.compare(1, {}, required=True)
        self.assertTrue(all(report["links"][0][key] > 0 for key in COUNTS.values()), report["links"][0])
        self.assertGreater(report["unions"][0]["sharedKeys"], 0)

    def test_rows_that_the_assumptions_reject(self):
        self.compare(2, {"assume": {"duplicates": "reject-all", "failedConversion": "reject-row"}})

    def test_zero_copy(self):
        self.compare(3, {"connector": "accelerated", "assume": {"duplicates": "keep-first"}})
        self.compare(4, {"connector": "direct-access"})
