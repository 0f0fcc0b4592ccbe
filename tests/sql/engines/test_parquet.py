"""Parquet as pyarrow, DuckDB and Spark write it. The oracle for each value, and for the ready file, is pyarrow's reader."""

import base64
import csv
import datetime
import decimal
import itertools
import subprocess
import unittest
import uuid
from random import Random

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pyarrow.parquet.encryption as encryption
from harness import FOLDER, ROWCALL, Spark, rowcall, stream_file

ROWS = 2_500
STREAM = {"connector": "cloud-storage", "refresh": "upsert"}
SOURCE, READY, PROBLEMS = (FOLDER / name for name in ["source.parquet", "ready.parquet", "problems.csv"])
decimal.getcontext().prec = 100


def orders():
    """Every flat type, and two nested ones. A fifth of the values are null, and so is every seventh id."""
    random = Random(360)

    def column(kind, value):
        return pa.array([None if random.random() < 0.2 else value() for _ in range(ROWS)], kind)

    def decimals(digits, scale):
        return lambda: decimal.Decimal(random.randrange(1 - 10**digits, 10**digits)).scaleb(-scale)

    return pa.table(
        {
            "id": [None if row % 7 == 0 else f"k{row}" for row in range(ROWS)],
            'odd, "name"\n': column(pa.string(), lambda: "".join(random.choices('aé𝄞,"\n\r ', k=random.randrange(40)))),
            "flag": column(pa.bool_(), lambda: random.random() < 0.5),
            "int8": column(pa.int8(), lambda: random.randrange(-128, 128)),
            "uint32": column(pa.uint32(), lambda: random.getrandbits(32)),
            "int64": column(pa.int64(), lambda: random.getrandbits(64) - 2**63),
            "uint64": column(pa.uint64(), lambda: random.getrandbits(64)),
            "double": column(pa.float64(), lambda: random.uniform(-1, 1) * 10 ** random.randrange(-25, 25)),
            "decimal9": column(pa.decimal128(9, 2), decimals(9, 2)),
            "decimal38": column(pa.decimal128(38, 18), decimals(38, 18)),
            "decimal76": column(pa.decimal256(76, 60), decimals(76, 60)),
            "day": column(pa.date32(), lambda: random.randrange(-719_162, 2_932_897)),
            "millis": column(pa.timestamp("ms", "UTC"), lambda: random.randrange(-(10**13), 10**14)),
            "micros": column(pa.timestamp("us"), lambda: random.randrange(-(10**15), 10**15)),
            "time": column(pa.time64("us"), lambda: random.randrange(86_400 * 10**6)),
            "nothing": pa.nulls(ROWS),
            "tags": column(pa.list_(pa.string()), lambda: random.choices(["a", "b", None], k=random.randrange(4))),
            "place": column(pa.struct({"x": pa.int32(), "y": pa.list_(pa.int8())}), lambda: {"x": 1, "y": [2, 3]}),
        }
    )


def parse(text, like):
    """Rowcall's text as a value of the same type as the oracle's."""
    match like:
        case None:
            return text or None
        case bool():
            return {"true": True, "false": False}[text]
        case datetime.datetime():
            return datetime.datetime.fromisoformat(text)
        case datetime.date() | datetime.time():
            return type(like).fromisoformat(text)
        case str() | int() | float() | decimal.Decimal() | uuid.UUID():
            return type(like)(text)


class Parquet(unittest.TestCase):
    def assert_agrees(self, table=None):
        """Compares every flat value of SOURCE with the oracle's, and then the ready file."""
        table = pq.read_table(SOURCE) if table is None else table
        flat = [field.name for field in table.schema if not pa.types.is_nested(field.type)]

        # A key that is always empty puts every row in the problem file.
        stream = stream_file({**STREAM, "primaryKey": "none", "fields": [{"name": "none", "formula": "''"}]})
        rowcall("check", SOURCE, "--stream", stream, "--problems", PROBLEMS, statuses=(1,))
        with PROBLEMS.open(newline="", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([row["rowcall_row"] for row in rows], [str(row + 1) for row in range(len(table))])
        for name in flat:
            for row, value in zip(rows, table[name].to_pylist()):
                self.assertEqual(parse(row[name].removeprefix("'"), value), value, name)

        rowcall("check", SOURCE, "--stream", stream_file({**STREAM, "primaryKey": "id"}), "--ready", READY, statuses=(1,))
        source, ready = pq.ParquetFile(SOURCE), pq.ParquetFile(READY)
        self.assertTrue(ready.schema.equals(source.schema))
        self.assertEqual(ready.metadata.metadata, source.metadata.metadata)
        self.assertTrue(ready.read().equals(source.read().filter(table["id"].is_valid())))
        ids = duckdb.sql(f"SELECT id FROM '{READY}'").fetchall()
        self.assertEqual([id for (id,) in ids], table["id"].drop_null().to_pylist())

    def assert_refused(self, words):
        result = subprocess.run([ROWCALL, "check", SOURCE], capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 2)
        self.assertIn(words, result.stderr)

    def test_pyarrow_codecs_and_page_versions(self):
        table = orders()
        for codec, pages in itertools.product(["none", "snappy", "gzip", "zstd", "lz4"], ["1.0", "2.0"]):
            with self.subTest(codec=codec, pages=pages):
                pq.write_table(
                    table,
                    SOURCE,
                    compression=codec,
                    data_page_version=pages,
                    row_group_size=1_100,
                    data_page_size=2_000,
                    dictionary_pagesize_limit=2_000,
                    write_batch_size=100,
                    write_page_checksum=True,
                    store_decimal_as_integer=pages == "2.0",
                )
                self.assert_agrees()

    def test_pyarrow_encodings(self):
        encodings = {
            "id": "DELTA_BYTE_ARRAY",
            'odd, "name"\n': "DELTA_LENGTH_BYTE_ARRAY",
            "flag": "RLE",
            "int64": "DELTA_BINARY_PACKED",
            "uint32": "DELTA_BINARY_PACKED",
            "double": "BYTE_STREAM_SPLIT",
            "decimal9": "BYTE_STREAM_SPLIT",
            "decimal38": "DELTA_BYTE_ARRAY",
        }
        nulls = orders().slice(0, 50).set_column(1, 'odd, "name"\n', pa.nulls(50, pa.string()))
        for table in [orders(), nulls.set_column(5, "int64", pa.nulls(50, pa.int64()))]:
            pq.write_table(table, SOURCE, use_dictionary=False, column_encoding=encodings)
            self.assert_agrees()

    def test_duckdb(self):
        # DuckDB has no decimal so wide. In version 2 it writes 33-bit deltas of a uint32, which neither reader takes.
        pq.write_table(orders().drop_columns(["decimal76", "uint32"]), FOLDER / "orders.parquet")
        query = f"SELECT *, uuid() AS uuid, MAP {{'a': int8}} AS map FROM '{FOLDER / 'orders.parquet'}'"
        for options in ["COMPRESSION snappy", "COMPRESSION zstd, PARQUET_VERSION v2", "COMPRESSION lz4_raw"]:
            with self.subTest(options):
                duckdb.sql(f"COPY ({query}) TO '{SOURCE}' ({options})")
                self.assert_agrees()

    def test_spark_with_int96_and_hadoop_lz4(self):
        rows = Spark().spark.sql(
            """SELECT nullif(id, 3) AS id, timestamp_micros(id * 1234567890123) AS at, CAST(id / 7 AS DECIMAL(30, 9)) AS n,
                      array(id, NULL) AS list, repeat('x', id) AS text FROM range(0, 2000, 1, 1)"""
        )
        for codec in ["snappy", "lz4"]:
            with self.subTest(codec):
                rows.write.parquet(str(FOLDER / codec), compression=codec)
                next((FOLDER / codec).glob("*.parquet")).replace(SOURCE)
                self.assertEqual(pq.ParquetFile(SOURCE).schema.column(1).physical_type, "INT96")
                table = pq.read_table(SOURCE)
                self.assert_agrees(table.set_column(1, "at", table["at"].cast(pa.timestamp("us", "UTC"))))

    def test_brotli_is_refused(self):
        pq.write_table(orders(), SOURCE, compression="brotli")
        self.assert_refused("is compressed with Brotli")

    def test_a_failed_checksum_is_refused(self):
        pq.write_table(pa.table({"id": ["abcdef"]}), SOURCE, compression="none", write_page_checksum=True)
        SOURCE.write_bytes(SOURCE.read_bytes().replace(b"abcdef", b"abcdeg"))
        self.assert_refused("is damaged")

    def test_encryption_is_refused(self):
        class Keys(encryption.KmsClient):
            def wrap_key(self, key, _):
                return base64.b64encode(key)

        table = pa.table({"n": [1], "id": ["a"]})
        for plain_footer, column in itertools.product([False, True], table.column_names):
            with self.subTest(plain_footer=plain_footer, column=column):
                settings = encryption.EncryptionConfiguration(
                    footer_key="footer", column_keys={"column": [column]}, plaintext_footer=plain_footer
                )
                factory = encryption.CryptoFactory(lambda _: Keys())
                properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), settings)
                pq.write_table(table, SOURCE, encryption_properties=properties)
                self.assert_refused("is encrypted")
