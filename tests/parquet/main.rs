//! Parquet files that the tests write. `tests/sql/engines/test_parquet.py` has those of pyarrow, DuckDB and Spark.

mod checks;
mod ready;
mod refusals;
mod support;
mod values;
