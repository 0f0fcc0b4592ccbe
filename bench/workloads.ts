/** The files to measure on, and what each must reach. */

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
  /** Whether it is an Engagement upsert, where the newest `updated_at` wins a key and a formula tidies the email. */
  engagement?: boolean;
}

export interface Workload extends Shape {
  /** The name of its files. */
  id: string;
  title: string;
  rows: number;
  /** What DuckDB-Wasm's time over Rowcall's must reach. */
  target?: number;
  /** Whether Rowcall gets no stream file, so that its time includes guessing one. */
  guessed?: boolean;
  quoted?: boolean;
  /** The values of the `note` column, where they are not the usual ones. */
  notes?: string[];
  /** Whether every row has a date that does not exist. */
  failing?: boolean;
  /** How Rowcall's file is saved, where it is not the CSV in UTF-8. Parquet holds no value that fails to convert. */
  savedAs?: "windows-1252" | "parquet";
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

export const TIDY: Workload = { ...orders, id: "orders", title: "Tidy, with a stream", target: 4 };
export const LINE_BREAKS: Workload = {
  ...orders,
  id: "line-breaks",
  title: "A line break in a third of the rows",
  notes: ["Called.\nRing back", "Door, left", "Rush"],
  target: 3,
};

/** Files as people have them. */
export const COMMON: Workload[] = [
  TIDY,
  LINE_BREAKS,
  { ...orders, id: "engagement", title: "An Engagement upsert with a formula", engagement: true, target: 3 },
  {
    ...orders,
    id: "accents",
    title: "Saved as windows-1252",
    notes: ["Für Jörg, Köln", "Café, à côté", "Rush", "Frágil, 5 €"],
    savedAs: "windows-1252",
    target: 3,
  },
];

export const GUESSED: Workload = { ...TIDY, title: "Tidy, guessing the stream", guessed: true, target: 3 };
export const FAILING: Workload = { ...orders, id: "failing", title: "Every row failing", failing: true, target: 2 };

/** Files that each strain one part of the check. */
export const STRAINING: Workload[] = [
  GUESSED,
  { ...orders, id: "quoted", title: "Every value quoted", quoted: true, guessed: true, target: 2 },
  { ...orders, id: "formula", title: "Three-part formula key", key: ["order_id", "region", "sku"], target: 2 },
  FAILING,
  { id: "wide", title: "1,000 columns", columns: WIDE, key: ["order_id"], rows: 20_000, guessed: true, target: 2 },
];

export const PARQUET: Workload = { ...orders, id: "typed", title: "A million orders as Parquet", savedAs: "parquet" };
export const TEN_MILLION: Workload = { ...GUESSED, id: "ten-million", title: "Ten million orders", rows: 10_000_000 };
export const TWO_GB: Workload = { ...GUESSED, id: "two-gb", title: "2 GB of orders", rows: 15_530_000 };
