/** DuckDB-Wasm doing the two checks and the anti-join, and Rowcall's module alone, each on the picked files. */

import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger } from "@duckdb/duckdb-wasm";
import duckWorker from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import duckModule from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import type { LinkCounts } from "../project-files.ts";
import type { ModuleRun } from "./module.worker.ts";

declare global {
  var runDuckDb: () => Promise<{ ms: number; link: LinkCounts }>;
  var runModule: () => Promise<ModuleRun>;
}

const picked = (): File[] => [...(document.querySelector("input")?.files ?? [])];

/** DuckDB is told the layout, and reads numbers as doubles, its fastest way. */
function read(file: string, header: string): string {
  const columns = header.split(",").map((name) => `'${name}': 'VARCHAR'`);
  return `read_csv('${file}', header = true, auto_detect = false, columns = {${columns.join(", ")}})`;
}

function fails(casts: Record<string, string>): string {
  const fail = ([name, type]: [string, string]) => `(${name} IS NOT NULL AND TRY_CAST(${name} AS ${type}) IS NULL)`;
  return Object.entries(casts).map(fail).join(" OR ");
}

/** Each file is read once. Repeated orders all have a customer that loads, so DuckDB is spared choosing among them. */
const QUERY = `
  WITH customers AS MATERIALIZED (
    SELECT customer_id, bool_or(name IS NOT NULL) AS loads, count(*) AS copies,
           count_if(${fails({ joined: "DATE", points: "DOUBLE", active: "BOOLEAN" })}) AS failed
    FROM ${read("customers.csv", "customer_id,name,email,country,joined,points,active")} GROUP BY customer_id),
  orders AS (
    SELECT count(DISTINCT order_id)::INT AS rows, count(*)::INT AS records,
           count_if(${fails({ quantity: "DOUBLE", price: "DOUBLE", total: "DOUBLE", order_date: "DATE", updated_at: "TIMESTAMP", paid: "BOOLEAN" })})::INT AS failed,
           count_if(NOT loads)::INT AS parentLost, count_if(loads IS NULL)::INT AS orphans
    FROM ${read("orders.csv", "order_id,customer_id,sku,quantity,price,total,order_date,updated_at,paid,status")}
    LEFT JOIN customers USING (customer_id))
  SELECT * FROM orders, (SELECT sum(copies - 1)::INT AS repeatedCustomers, sum(failed)::INT AS failedCustomers FROM customers)`;

globalThis.runDuckDb = async () => {
  const duck = new AsyncDuckDB(new VoidLogger(), new Worker(duckWorker));
  await duck.instantiate(new URL(duckModule, location.href).href);
  const connection = await duck.connect();
  const start = performance.now();
  for (const file of picked())
    await duck.registerFileHandle(file.name, file, DuckDBDataProtocol.BROWSER_FILEREADER, true);
  const [row] = (await connection.query(QUERY)).toArray();
  const ms = performance.now() - start;
  const { rows, parentLost, orphans }: Omit<LinkCounts, "matched"> = row.toJSON();
  await duck.terminate();
  return { ms, link: { rows, matched: rows - parentLost - orphans, parentLost, orphans } };
};

globalThis.runModule = () => {
  const worker = new Worker(new URL("./module.worker.ts", import.meta.url), { type: "module" });
  return new Promise<ModuleRun>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(picked());
  }).finally(() => worker.terminate());
};
