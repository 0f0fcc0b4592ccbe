/** Seeded files for the project benchmark, with the faults that were planted in them. */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA, pad, seeded, writeRows } from "./rows.ts";

const FOLDER = join(DATA, "project");
const CUSTOMERS = 1_000_000;
const ORDERS = 10_000_000;
const STREAMS = 20;
const ROWS_A_STREAM = 200_000;

/** What every side must find of the link. */
export interface LinkCounts {
  rows: number;
  matched: number;
  parentLost: number;
  orphans: number;
}

const day = (n: number): string => `202${n % 7}-${pad(1 + (n % 12))}-${pad(1 + (n % 28))}`;

const customerId = (n: number): string => `C${pad(n, 8)}`;
/** One customer in a thousand lacks its required name. */
const isLost = (customer: number): boolean => customer % 1000 === 999;

function writeShop(customers: string, orders: string): LinkCounts {
  writeRows(customers, "customer_id,name,email,country,joined,points,active", CUSTOMERS, (n) =>
    [customerId(n), isLost(n) ? "" : `Customer ${n}`, `u${n}@example.org`, "DE", day(n), n % 900, "true"].join(),
  );
  const random = seeded(360);
  const counts = { rows: 0, matched: 0, parentLost: 0, orphans: 0 };
  writeRows(orders, "order_id,customer_id,sku,quantity,price,total,order_date,updated_at,paid,status", ORDERS, (n) => {
    // Of a thousand orders, one has no key, one the first order's, one a date that does not exist, and two no customer.
    // The first two kinds share one customer, so that it does not matter which of them loads.
    const fault = n === 0 ? 1 : random(1000);
    const customer = fault < 2 ? 0 : random(CUSTOMERS);
    const reference =
      fault === 3 ? customerId(customer).toLowerCase() : customerId(customer + (fault === 4 ? CUSTOMERS : 0));
    if (fault > 1 || n === 0) {
      counts.rows++;
      counts[fault === 3 || fault === 4 ? "orphans" : isLost(customer) ? "parentLost" : "matched"]++;
    }
    const key = fault === 0 ? "" : `ORD-${pad(fault === 1 ? 0 : n, 8)}`;
    const amounts = [1 + random(20), `${random(900)}.${pad(random(100))}`, `${random(9000)}.${pad(random(100))}`];
    const dates = [fault === 2 ? "2026-02-30" : day(n), `${day(n + 1)}T${pad(random(24))}:${pad(random(60))}:00Z`];
    return [key, reference, `SKU-${pad(random(5000), 4)}`, ...amounts, ...dates, "true", "sent"].join();
  });
  return counts;
}

const date = (name: string) => ({ name, type: "date", format: "yyyy-MM-dd" });
const typed = (type: string, ...names: string[]) => names.map((name) => ({ name, type }));

const CUSTOMER_STREAM = {
  version: 1,
  name: "Customers",
  connector: "cloud-storage",
  primaryKey: "customer_id",
  fields: [
    { name: "name", type: "text", required: true },
    ...typed("email", "email"),
    date("joined"),
    ...typed("number", "points"),
    ...typed("boolean", "active"),
  ],
};
const ORDER_STREAM = {
  ...CUSTOMER_STREAM,
  name: "Orders",
  primaryKey: "order_id",
  fields: [
    ...typed("number", "quantity", "price", "total"),
    date("order_date"),
    { name: "updated_at", type: "datetime", format: "yyyy-MM-dd'T'HH:mm:ss'Z'" },
    ...typed("boolean", "paid"),
  ],
};

function writeJson(name: string, value: unknown): string {
  writeFileSync(join(FOLDER, name), JSON.stringify(value));
  return join(FOLDER, name);
}

/** A million customers and ten million orders. They are written unless they are there from an earlier run. */
export function shop() {
  mkdirSync(FOLDER, { recursive: true });
  const [customers, orders, counts] = [
    join(FOLDER, "customers.csv"),
    join(FOLDER, "orders.csv"),
    join(FOLDER, "counts"),
  ];
  if (!existsSync(counts)) writeJson("counts", writeShop(customers, orders));
  const planted: LinkCounts = JSON.parse(readFileSync(counts, "utf8"));
  const project = writeJson("project.json", {
    kind: "project",
    version: 1,
    streams: [
      { files: ["customers.csv"], stream: CUSTOMER_STREAM },
      { files: ["orders.csv"], stream: ORDER_STREAM },
    ],
    links: [{ from: { stream: "Orders", field: "customer_id" }, to: { stream: "Customers", field: "customer_id" } }],
  });
  const streams = {
    customers: writeJson("customers.json", CUSTOMER_STREAM),
    orders: writeJson("orders.json", ORDER_STREAM),
  };
  return { customers, orders, project, streams, planted };
}

const THINGS = `regions stores brands products vendors warehouses accounts contacts campaigns coupons
  carriers routes drivers parcels claims tickets agents contracts assets plans`.split(/\s+/);

/** Twenty tables, each but the first referring to the one before it: by a number, or by a code. */
export function twentyStreams(): { paths: string[]; project: string; links: number; matched: number } {
  mkdirSync(FOLDER, { recursive: true });
  const idColumn = (table: number): string => `${THINGS[table]?.slice(0, -1) ?? "area"}_id`;
  const id = (table: number, n: number): string => (table % 2 ? `${n + 1}` : `${THINGS[table]?.slice(0, 3)}-${n + 1}`);
  const paths = THINGS.slice(0, STREAMS).map((name, table) => {
    const [path, random] = [join(FOLDER, `${name}.csv`), seeded(table)];
    const header = `${idColumn(table)},${idColumn(table - 1)},label,quantity,amount,created,active`;
    writeRows(path, header, ROWS_A_STREAM, (n) =>
      [
        id(table, n),
        id(table - 1, random(ROWS_A_STREAM / 4)),
        `Item ${n}`,
        random(20),
        `${random(900)}.50`,
        day(n),
        "true",
      ].join(),
    );
    return path;
  });
  const fields = [...typed("number", "quantity", "amount"), date("created"), ...typed("boolean", "active")];
  const end = (table: number, column: number) => ({ stream: THINGS[table], field: idColumn(column) });
  const project = writeJson("twenty.json", {
    kind: "project",
    version: 1,
    streams: THINGS.map((name, table) => ({
      files: [`${name}.csv`],
      stream: { version: 1, name, primaryKey: idColumn(table), fields },
    })),
    links: THINGS.slice(1).map((_, table) => ({ from: end(table + 1, table), to: end(table, table) })),
  });
  return { paths, project, links: STREAMS - 1, matched: (STREAMS - 1) * ROWS_A_STREAM };
}
