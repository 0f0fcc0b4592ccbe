"""The counts of links and unions against a second opinion: plain joins, on DuckDB's own CSV reader."""

import csv
import itertools
import json
import unittest
from random import Random

import duckdb
from harness import FOLDER, rowcall

# A row loads if it has a key and its required value, and is the last such row with that key.
ROWS = """
CREATE OR REPLACE TABLE {name} AS
WITH file AS (
  SELECT row_number() OVER () AS row, *, trim(id) <> '' AND must IS NOT NULL AS competes
  FROM read_csv($path, header = true, all_varchar = true, delim = ',', parallel = false)
)
SELECT id, ref AS cell, {value} AS value,
       coalesce(competes AND row = max(row) FILTER (competes) OVER (PARTITION BY id), false) AS loads
FROM file
"""
LINK = """
SELECT count(*) AS rows,
       count(*) FILTER (parent.loads) AS matched,
       count(*) FILTER (cell IS NULL) AS blank,
       count(*) FILTER (NOT parent.loads) AS parentLost,
       count(*) FILTER (cell IS NOT NULL AND parent.loads IS NULL) AS orphans
FROM children
LEFT JOIN (SELECT {to} AS value, bool_or(loads) AS loads FROM parents GROUP BY ALL) AS parent USING (value)
WHERE children.loads
"""
UNION = "SELECT count(*) FROM (SELECT id FROM parents WHERE loads INTERSECT SELECT id FROM children WHERE loads)"
# The value of `ref` under each type, as text.
VALUES = {
    "text": "ref",
    "number": "rtrim(rtrim(CAST(try_cast(ref AS DECIMAL(38, 18)) AS VARCHAR), '0'), '.')",
    "date": "strftime(try_strptime(ref, '%d/%m/%Y'), '%Y-%m-%d')",
}
SPELLINGS = [
    "{n}", "{n}", "{n}", "00{n}", "{n}.0", "{n}.50", "{n} ", "c{n}", "C{n}", "Zoë-{n}",
    "an id that is too long to be kept whole {n}", "{day:02}/02/2026", "{day:02}/02/2026", "",
]  # fmt: skip


def write(name, rows, random):
    def cell():
        return random.choice(SPELLINGS).format(n=random.randrange(1, 400), day=random.randrange(1, 32))

    path = FOLDER / f"{name}.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        lines = ([cell(), cell(), "" if random.random() < 0.3 else "x"] for _ in range(rows))
        csv.writer(file).writerows([["id", "ref", "must"], *lines])
    return path


def entry(name, kind):
    ref = {"name": "ref", "type": kind, **({"format": "dd/MM/yyyy"} if kind == "date" else {})}
    fields = [ref, {"name": "must", "required": True}]
    stream = {"version": 1, "name": name, "primaryKey": "id", "fields": fields, "assume": {"dateFallback": "none"}}
    return {"files": [f"{name}.csv"], "stream": stream}


class Projects(unittest.TestCase):
    def test_counts_agree_with_plain_joins(self):
        db, seen = duckdb.connect(), set()
        for seed, kinds in enumerate(itertools.product(VALUES, repeat=2)):
            random, tables = Random(seed), dict(zip(["parents", "children"], kinds))
            for (name, kind), rows in zip(tables.items(), (1_500, 6_000)):
                db.execute(ROWS.format(name=name, value=VALUES[kind]), {"path": str(write(name, rows, random))})
            targets = {"id": "id", "ref": "value"}
            source = {"stream": "children", "field": "ref"}
            project = {
                "kind": "project",
                "version": 1,
                "streams": [entry(name, kind) for name, kind in tables.items()],
                "links": [{"from": source, "to": {"stream": "parents", "field": field}} for field in targets],
                "unions": [{"streams": list(tables)}],
            }
            (FOLDER / "project.json").write_text(json.dumps(project))
            report = json.loads(rowcall("project", "check", FOLDER / "project.json", "--format", "json", statuses=(1,)))

            with self.subTest(kinds=kinds):
                for link, to in zip(report["links"], targets.values(), strict=True):
                    result = db.execute(LINK.format(to=to))
                    expected = dict(zip((column[0] for column in result.description), result.fetchone()))
                    self.assertEqual({count: link[count] for count in expected}, expected, to)
                    seen |= {count for count, rows in expected.items() if rows > 0}
                self.assertEqual(report["unions"][0]["sharedKeys"], db.execute(UNION).fetchone()[0])
        self.assertEqual(seen, {"rows", "matched", "blank", "parentLost", "orphans"})
