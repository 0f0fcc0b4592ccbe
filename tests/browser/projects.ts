/** What the tests of projects share: a small shop's files, and the overview as a user sees it. */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Locator } from "@playwright/test";
import { type App, test as base, csv, expect } from "./support.ts";

const rows = (count: number, row: (n: number) => string) => Array.from({ length: count }, (_, n) => row(n));

export const customers = (count = 30) =>
  csv("customer_id,city,tier", ...rows(count, (n) => `C-${100 + n},${n % 2 ? "Lyon" : "Graz"},${n % 3 ? "a" : "b"}`));

/** Sixty orders, two for each of the first thirty customers. */
export const orders = (customer = (n: number) => `C-${100 + (n % 30)}`, first = 5000) =>
  csv("order_id,customer_id,total,channel", ...rows(60, (n) => `SO${first + n},${customer(n)},${10 + (n % 7)}.50,web`));

export const SHOP = { "customers.csv": customers(), "orders.csv": orders() };

/** A project file for the shop. */
export function shopProject(customerStream: object = {}, rest: object = {}) {
  const stream = (name: string, primaryKey: string, columns: string[], more: object = {}) => ({
    files: [`${name.toLowerCase()}.csv`],
    stream: { version: 1, name, primaryKey, refresh: "upsert", fields: columns.map((name) => ({ name })), ...more },
  });
  return {
    kind: "project",
    version: 1,
    name: "Shop",
    streams: [
      stream("Customers", "customer_id", ["customer_id", "city", "tier"], customerStream),
      stream("Orders", "order_id", ["order_id", "customer_id", "total", "channel"]),
    ],
    links: [{ from: { stream: "Orders", field: "customer_id" }, to: { stream: "Customers", field: "customer_id" } }],
    unions: [],
    ...rest,
  };
}

export class Overview {
  readonly summary: Locator;
  readonly headline: Locator;
  readonly streams: Locator;
  readonly links: Locator;

  constructor(
    private readonly app: App,
    private readonly pathOf: (name: string) => string,
  ) {
    this.summary = app.page.getByTestId("project-summary");
    this.headline = this.summary.getByRole("heading");
    this.streams = app.page.getByTestId("stream");
    this.links = app.page.getByTestId("link");
  }

  /** Writes a folder for this test and picks it, without waiting for the result. */
  async pickFolder(name: string, files: Record<string, string | Uint8Array>): Promise<void> {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.pathOf(join(name, path))), { recursive: true });
      writeFileSync(this.pathOf(join(name, path)), content);
    }
    await this.app.page.getByTestId("folder").setInputFiles(this.pathOf(name));
  }

  /** Picks loose files, without waiting for the result. */
  async pick(files: Record<string, string | Uint8Array | object>): Promise<void> {
    await this.app.pick(...Object.entries(files).map(([name, content]) => this.app.file(name, content)));
  }

  async done(): Promise<void> {
    await expect(this.summary).toHaveAttribute("data-state", "done");
  }

  stream(name: string): Locator {
    return this.app.page.locator(`[data-testid=stream][data-stream="${name}"]`);
  }

  /** Waits for a finished check of just these streams, with these numbers of rows. */
  async expectStreams(records: Record<string, number>): Promise<void> {
    const read = (lines: HTMLElement[]) => lines.map(({ dataset }) => [dataset.stream, Number(dataset.records ?? 0)]);
    await expect.poll(async () => Object.fromEntries(await this.streams.evaluateAll(read))).toEqual(records);
    await this.done();
  }

  /** Waits for a finished check in which the one link has this many matched rows. */
  async expectMatched(rows: number): Promise<void> {
    await expect(this.links).toHaveAttribute("data-matched", `${rows}`);
    await this.done();
  }

  async open(name: string): Promise<void> {
    await this.app.button(name, this.stream(name)).click();
    await this.app.done();
  }

  async openLink(): Promise<void> {
    await this.links.getByRole("button").first().click();
  }

  async back(): Promise<void> {
    await this.app.button(/^Back to /).click();
    await this.done();
  }
}

export const test = base.extend<{ overview: Overview }>({
  async overview({ app }, use, testInfo) {
    await use(new Overview(app, (name) => testInfo.outputPath(name)));
  },
});
