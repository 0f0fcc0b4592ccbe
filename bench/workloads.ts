/** Seeded files to measure on, each with the faults that were planted in it. */

import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";

export const DATA = join("target", "bench");

/** What every side must find. No row has more than one fault. */
export interface Counts {
  records: number;
  nullKeys: number;
  duplicates: number;
  failed: number;
}

export type Kind = "text" | "email" | "number" | "date" | "datetime" | "boolean";

/** What a peer needs to know to do the same work. */
export interface Shape {
  columns: [name: string, kind: Kind][];
  key: string[];
}

export interface Workload extends Shape {
  id: string;
  title: string;
  rows: number;
  quoted?: boolean;
  /** Whether every row has a date that does not exist. */
  failing?: boolean;
  /** Whether Rowcall needs a stream file. Otherwise its time includes guessing one. */
  needsStream?: boolean;
}

const ORDER: Shape["columns"] = [
  ["order_id", "text"],
  ["customer_id", "text"],
  ["email", "email"],
  ["region", "text"],
  ["sku", "text"],
  ["quantity", "number"],
  ["price", "number"],
  ["discount", "number"],
  ["total", "number"],
  ["order_date", "date"],
  ["updated_at", "datetime"],
  ["paid", "boolean"],
  ["status", "text"],
  ["note", "text"],
];

const KINDS: Kind[] = ["number", "text", "date", "number", "boolean"];
const WIDE: Shape["columns"] = [
  ["order_id", "text"],
  ...Array.from({ length: 999 }, (_, n): [string, Kind] => [`c${n}`, KINDS[n % KINDS.length] ?? "text"]),
];

const orders = { columns: ORDER, key: ["order_id"], rows: 1_000_000 };

export const ORDERS: Workload = { ...orders, id: "orders", title: "A million orders" };
export const FAILING: Workload = {
  ...orders,
  id: "failing",
  title: "Every row failing",
  failing: true,
  needsStream: true,
};
export const TEN_MILLION: Workload = { ...orders, id: "ten-million", title: "Ten million orders", rows: 10_000_000 };
export const TWO_GB: Workload = { ...orders, id: "two-gb", title: "2 GB of orders", rows: 15_530_000 };
export const COMPARED: Workload[] = [
  ORDERS,
  { ...orders, id: "quoted", title: "Every value quoted", quoted: true },
  { ...orders, id: "formula", title: "Three-part formula key", key: ["order_id", "region", "sku"], needsStream: true },
  FAILING,
  { id: "wide", title: "1,000 columns", columns: WIDE, key: ["order_id"], rows: 20_000 },
];

/** A linear congruential generator that gives whole numbers below `n`, from its high bits. */
function seeded(seed: number): (n: number) => number {
  let state = seed;
  return (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * n);
  };
}

const pad = (n: number, width = 2): string => String(n).padStart(width, "0");

/** The cell of order number `order`. The parts of a key depend on that number alone, so a repeat repeats them all. */
function cell(name: string, kind: Kind, order: number, random: (n: number) => number): string {
  const pick = (choices: string[], n = random(choices.length)): string => choices[n % choices.length] ?? "";
  const day = (): string => `202${3 + random(4)}-${pad(1 + random(12))}-${pad(1 + random(28))}`;
  if (name === "order_id") return `ORD-${pad(order, 8)}`;
  if (name === "region") return pick(["EU", "US", "APAC", "UK"], order);
  if (name === "sku") return `SKU-${pad((order * 7919) % 5000, 4)}`;
  if (name === "customer_id") return `C${pad(random(200_000), 6)}`;
  if (name === "quantity") return String(1 + random(20));
  if (name === "note") return pick(["Gift, wrap", "Door, left", "Rush", "Fragile, top"]);
  switch (kind) {
    case "email":
      return `u${random(200_000)}@example.org`;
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

function write(workload: Workload, path: string): Counts {
  const { columns, rows, quoted, failing, key } = workload;
  const random = seeded(360);
  const counts = { records: rows, nullKeys: 0, duplicates: 0, failed: 0 };
  const placeOf = (kind: Kind): number => columns.findIndex((column) => column[1] === kind);
  const line = (cells: string[]): string =>
    `${cells.map((value, place) => (quoted || columns[place]?.[0] === "note" ? `"${value}"` : value)).join(",")}\n`;

  const file = openSync(path, "w");
  let pending = line(columns.map(([name]) => name));
  const sound: number[] = [];
  for (let row = 0; row < rows; row++) {
    // One row in a hundred has a fault, of four kinds. A blank part leaves a joined key standing, so it gets none.
    const fault = failing ? 2 : random(400);
    const repeats = fault === 1 && sound.length > 0;
    const order = repeats ? (sound[random(sound.length)] ?? row) : row;
    const cells = columns.map(([name, kind]) => cell(name, kind, order, random));
    if (fault === 0 && key.length === 1) {
      cells[0] = "";
      counts.nullKeys++;
    } else if (repeats) {
      counts.duplicates++;
    } else if (fault === 2 || fault === 3) {
      cells[placeOf(fault === 2 ? "date" : "number")] = fault === 2 ? "2026-02-30" : "n/a";
      counts.failed++;
    } else {
      sound.push(row);
    }
    pending += line(cells);
    if (pending.length > 1 << 20 || row === rows - 1) {
      writeSync(file, pending);
      pending = "";
    }
  }
  closeSync(file);
  return counts;
}

function streamFile({ columns, key }: Shape): string {
  const formats: Partial<Record<Kind, string>> = { date: "yyyy-MM-dd", datetime: "yyyy-MM-dd'T'HH:mm:ss'Z'" };
  const fields = columns.map(([name, type]) => ({ name, type, format: formats[type] }));
  const formula = `CONCAT(${key.map((name) => `sourceField['${name}']`).join(", '|', ")})`;
  const joined = key.length > 1 ? [{ name: "Key", type: "text", formula }] : [];
  return JSON.stringify({ version: 1, primaryKey: joined[0]?.name ?? key[0], fields: [...fields, ...joined] });
}

export interface Generated {
  csv: string;
  stream: string | undefined;
  planted: Counts;
}

/** Writes a workload's files, unless they are there from an earlier run. */
export function generate(workload: Workload): Generated {
  mkdirSync(DATA, { recursive: true });
  const path = (ending: string): string => join(DATA, `${workload.id}.${ending}`);
  if (!existsSync(path("counts"))) writeFileSync(path("counts"), JSON.stringify(write(workload, path("csv"))));
  writeFileSync(path("json"), streamFile(workload));
  const planted: Counts = JSON.parse(readFileSync(path("counts"), "utf8"));
  return { csv: path("csv"), stream: workload.needsStream ? path("json") : undefined, planted };
}
