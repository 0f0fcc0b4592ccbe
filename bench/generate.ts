/** Writes a workload's seeded files, and counts the faults that it plants in them. */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { toParquet } from "./query.ts";
import { DATA, pad, type Random, seeded, writeRows } from "./rows.ts";
import type { Counts, Kind, Workload } from "./workloads.ts";

const NOTES = ["Gift, wrap", "Door, left", "Rush", "Fragile, top"];

/** As people type them: one in ten has a capital, and one in a hundred a space after it. */
function typedEmail(random: Random): string {
  const habit = random(100);
  return `${habit < 10 ? "U" : "u"}${random(200_000)}@example.org${habit === 99 ? " " : ""}`;
}

/** The cell of order number `order`. The parts of a key depend on that number alone, so a repeat repeats them all. */
function cell(workload: Workload, name: string, kind: Kind, order: number, random: Random): string {
  const pick = (choices: string[], n = random(choices.length)): string => choices[n % choices.length] ?? "";
  const day = (): string => `202${3 + random(4)}-${pad(1 + random(12))}-${pad(1 + random(28))}`;
  if (name === "order_id") return `ORD-${pad(order, 8)}`;
  if (name === "region") return pick(["EU", "US", "APAC", "UK"], order);
  if (name === "sku") return `SKU-${pad((order * 7919) % 5000, 4)}`;
  if (name === "customer_id") return `C${pad(random(200_000), 6)}`;
  if (name === "quantity") return String(1 + random(20));
  if (name === "note") return pick(workload.notes ?? NOTES);
  switch (kind) {
    case "email":
      return workload.engagement ? typedEmail(random) : `u${random(200_000)}@example.org`;
    case "number":
      return `${random(name === "discount" ? 1 : 900)}.${pad(random(100))}`;
    case "date":
      return day();
    case "datetime":
      return `${day()}T${pad(random(24))}:${pad(random(60))}:${pad(random(60))}Z`;
    case "boolean":
      return pick(["true", "false"]);
    case "text":
      return pick(["open", "sent", "held", "done"]);
  }
}

function writeCsv(workload: Workload, path: string): Counts {
  const { columns, rows, quoted, failing, key, engagement, savedAs } = workload;
  const random = seeded(360);
  const counts = { records: rows, nullKeys: 0, duplicates: 0, failed: 0 };
  const placeOf = (kind: Kind): number => columns.findIndex((column) => column[1] === kind);
  // A row without its event time would be rejected, and counted with the null keys.
  const dayPlace = placeOf(engagement ? "datetime" : "date");
  const line = (cells: string[]): string =>
    cells.map((value, place) => (quoted || columns[place]?.[0] === "note" ? `"${value}"` : value)).join(",");

  const wellFormed: number[] = [];
  writeRows(path, line(columns.map(([name]) => name)), rows, (row) => {
    // One row in a hundred has a fault, of four kinds. A blank part leaves a joined key standing, so it gets none.
    const fault = failing ? 2 : random(400);
    const repeats = fault === 1 && wellFormed.length > 0;
    const order = repeats ? (wellFormed[random(wellFormed.length)] ?? row) : row;
    const cells = columns.map(([name, kind]) => cell(workload, name, kind, order, random));
    if (fault === 0 && key.length === 1) {
      cells[0] = "";
      counts.nullKeys++;
    } else if (repeats) {
      counts.duplicates++;
    } else if ((fault === 2 || fault === 3) && savedAs !== "parquet") {
      if (fault === 2) cells[dayPlace] = `2026-02-30${cells[dayPlace]?.slice(10)}`;
      else cells[placeOf("number")] = "n/a";
      counts.failed++;
    } else {
      wellFormed.push(row);
    }
    return line(cells);
  });
  return counts;
}

/** Of the characters in the workloads, only the euro sign is elsewhere in windows-1252 than in Latin-1. */
function writeWindows1252(csv: string, path: string): void {
  writeFileSync(path, readFileSync(csv, "utf8").replaceAll("€", "\x80"), "latin1");
}

async function writeParquet(workload: Workload, csv: string, path: string): Promise<void> {
  await (await (await DuckDBInstance.create()).connect()).run(toParquet(workload, csv, path));
}

function streamFile({ columns, key, engagement, savedAs }: Workload): string {
  const patterns = { date: "yyyy-MM-dd", datetime: "yyyy-MM-dd'T'HH:mm:ss'Z'" };
  const formats: Partial<Record<Kind, string>> = savedAs === "parquet" ? {} : patterns;
  const fields = columns.map(([name, type]) => ({ name, type, format: formats[type] }));
  const formula = `CONCAT(${key.map((name) => `sourceField['${name}']`).join(", '|', ")})`;
  const joined = key.length > 1 ? [{ name: "Key", type: "text", formula }] : [];
  const email = engagement ? [{ name: "Email Key", type: "text", formula: "LOWER(TRIM(sourceField['email']))" }] : [];
  return JSON.stringify({
    version: 1,
    refresh: "upsert",
    primaryKey: joined[0]?.name ?? key[0],
    fields: [...fields, ...joined, ...email],
    ...(engagement && { category: "engagement", eventTime: "order_date", recordModified: "updated_at" }),
    ...(savedAs === "windows-1252" && { file: { encoding: savedAs } }),
    ...(savedAs === "parquet" && { connector: "cloud-storage" }),
  });
}

export interface Generated {
  /** The file that Rowcall checks. */
  file: string;
  /** The same rows as CSV in UTF-8. */
  csv: string;
  stream: string | undefined;
  planted: Counts;
}

/** Writes a workload's files, unless they are there from an earlier run. */
export async function generate(workload: Workload): Promise<Generated> {
  const { id, savedAs, guessed } = workload;
  const path = (ending: string): string => join(DATA, `${id}.${ending}`);
  const csv = path("csv");
  const file = savedAs ? path(savedAs === "parquet" ? savedAs : `${savedAs}.csv`) : csv;
  mkdirSync(DATA, { recursive: true });
  if (!existsSync(path("counts"))) {
    const counts = writeCsv(workload, csv);
    if (savedAs === "windows-1252") writeWindows1252(csv, file);
    if (savedAs === "parquet") await writeParquet(workload, csv, file);
    writeFileSync(path("counts"), JSON.stringify(counts));
  }
  writeFileSync(path("json"), streamFile(workload));
  const planted: Counts = JSON.parse(readFileSync(path("counts"), "utf8"));
  return { file, csv, stream: guessed ? undefined : path("json"), planted };
}
