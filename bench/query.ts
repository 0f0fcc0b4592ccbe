/** DuckDB's queries. One counts null keys, repeated keys and failed conversions. */

import type { Counts, Kind, Shape } from "./workloads.ts";

const CASTS: Partial<Record<Kind, string>> = {
  number: "DOUBLE",
  date: "DATE",
  datetime: "TIMESTAMP",
  boolean: "BOOLEAN",
};

/** DuckDB is spared the work of detecting the layout. */
function read({ columns }: Shape, file: string): string {
  if (file.endsWith(".parquet")) return `read_parquet('${file}')`;
  const layout = columns.map(([name]) => `'${name}': 'VARCHAR'`).join(", ");
  return `read_csv('${file}', header = true, auto_detect = false, quote = '"', columns = {${layout}})`;
}

/** DuckDB reads numbers as doubles, its fastest way, and leaves out the text columns that no count needs. */
export function duckQuery(shape: Shape, file: string): string {
  const key = shape.key.join(" || '|' || ");
  const fails = shape.columns
    .flatMap(([name, kind]) =>
      CASTS[kind] ? [`(${name} IS NOT NULL AND TRY_CAST(${name} AS ${CASTS[kind]}) IS NULL)`] : [],
    )
    .join(" OR ");
  if (!shape.engagement) {
    return `
      SELECT count(*)::INT AS records,
             (count(*) - count(k))::INT AS nullKeys,
             (count(k) - count(DISTINCT k))::INT AS duplicates,
             count(CASE WHEN fails THEN 1 END)::INT AS failed
      FROM (SELECT ${key} AS k, ${fails} AS fails FROM ${read(shape, file)})`;
  }
  // It also finds each key's newest row and works out the formula. Both are in the result, or DuckDB would skip them.
  return `
    SELECT sum(copies)::INT AS records,
           (sum(copies) FILTER (k IS NULL))::INT AS nullKeys,
           (sum(copies - 1) FILTER (k IS NOT NULL))::INT AS duplicates,
           sum(failed)::INT AS failed, count(newest)::INT AS dated, sum(emails)::INT AS emails
    FROM (SELECT ${key} AS k, count(*) AS copies, count_if(${fails}) AS failed,
                 max(TRY_CAST(updated_at AS TIMESTAMP)) AS newest, count_if(lower(trim(email)) <> '') AS emails
          FROM ${read(shape, file)} GROUP BY k)`;
}

/** Saves a CSV as Parquet with typed columns, and DuckDB's usual compression and row groups. */
export function toParquet(shape: Shape, csv: string, parquet: string): string {
  const types: typeof CASTS = { ...CASTS, number: "DECIMAL(12, 2)" };
  const typed = shape.columns.map(([name, kind]) => `${name}::${types[kind] ?? "VARCHAR"} AS ${name}`);
  return `COPY (SELECT ${typed.join(", ")} FROM ${read(shape, csv)}) TO '${parquet}'`;
}

export function countsOf(row: Record<string, unknown>): Counts {
  const [records, nullKeys, duplicates, failed] = [row.records, row.nullKeys, row.duplicates, row.failed];
  return {
    records: Number(records),
    nullKeys: Number(nullKeys),
    duplicates: Number(duplicates),
    failed: Number(failed),
  };
}
