/** The page beside its peers, on each workload. */

import { deepStrictEqual } from "node:assert";
import type { Browser } from "@playwright/test";
import { createServer } from "vite";
import { inTurns, type Run, table, times, whole } from "./measure.ts";
import type { Peer } from "./peers/peers.ts";
import { dropOnNewPage } from "./rowcall-page.ts";
import { COMPARED, FAILING, type Generated, generate, ORDERS } from "./workloads.ts";

export async function inPage(browser: Browser, url: string): Promise<void> {
  const server = await createServer({
    configFile: false,
    root: "bench/peers",
    logLevel: "error",
    server: { host: "127.0.0.1" },
  });
  await server.listen();
  const peers = await browser.newPage();
  await peers.goto(server.resolvedUrls?.local[0] ?? "");
  await peers.waitForFunction("globalThis.runPeer", undefined, { timeout: 120_000 });

  const row = table(
    "In the page, in ms",
    "Workload",
    "Rowcall",
    "DuckDB-Wasm",
    "PapaParse",
    "Bare read",
    "DuckDB-Wasm ÷ Rowcall",
  );
  for (const workload of COMPARED) {
    const files = generate(workload);
    await peers.locator("input").setInputFiles(files.csv);
    const peer = (name: Peer) => () =>
      peers.evaluate(([name, shape]) => runPeer(name, shape), [name, workload] as const);
    const rowcall = () => dropOnNewPage(browser, url, files);
    const ms = await inTurns(
      { rowcall, duckdb: peer("duckdb"), papaparse: peer("papaparse"), read: peer("read") },
      files.planted,
    );
    row(workload.title, ...[ms.rowcall, ms.duckdb, ms.papaparse, ms.read].map(whole), times(ms.duckdb / ms.rowcall));
  }
  await peers.close();
  await server.close();
}

/** The failing file beside the clean one, in turns of their own, since a machine's speed drifts between workloads. */
export async function failing(browser: Browser, url: string): Promise<void> {
  const side = (files: Generated) => async (): Promise<Run> => {
    const { ms, counts } = await dropOnNewPage(browser, url, files);
    deepStrictEqual(counts, files.planted);
    return { ms };
  };
  const [clean, faulty] = [generate(ORDERS), generate(FAILING)];
  const ms = await inTurns({ clean: side(clean), faulty: side(faulty) }, clean.planted);
  console.log(`\nEvery row failing takes ${times(ms.faulty / ms.clean)} the time of the orders.`);
}
