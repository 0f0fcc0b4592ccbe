/** The page beside its peers. */

import { deepStrictEqual } from "node:assert";
import type { Browser, Page } from "@playwright/test";
import { type Generated, generate } from "./generate.ts";
import { inTurns, type Run, table, times, whole } from "./measure.ts";
import { withPeerPage } from "./peer-page.ts";
import type { Peer } from "./peers/peers.ts";
import { dropOnNewPage } from "./rowcall-page.ts";
import { FAILING, PARQUET, type Shape, TIDY, type Workload } from "./workloads.ts";

function peerSide(peers: Page, peer: Peer, shape: Shape, file: string): () => Promise<Run> {
  return async () => {
    await peers.locator("input").setInputFiles(file);
    return peers.evaluate(([peer, shape]) => runPeer(peer, shape), [peer, shape] as const);
  };
}

/** Each workload on a page that has warmed up, on one that has only just loaded, and in DuckDB-Wasm. */
export function besideDuckDb(browser: Browser, url: string, title: string, workloads: Workload[]): Promise<void> {
  return withPeerPage(browser, "peers", "runPeer", async (peers) => {
    const headers = ["Rowcall", "At once after loading", "DuckDB-Wasm", "DuckDB-Wasm ÷ Rowcall", "÷ at once", "Target"];
    const row = table(`${title}, in the page, in ms`, "Workload", ...headers);
    for (const workload of workloads) {
      const files = await generate(workload);
      const { warm, atOnce, duckdb } = await inTurns(
        {
          warm: () => dropOnNewPage(browser, url, files),
          atOnce: () => dropOnNewPage(browser, url, files, { atOnce: true }),
          duckdb: peerSide(peers, "duckdb", workload, files.csv),
        },
        files.planted,
      );
      const ratios = [duckdb / warm, duckdb / atOnce].map(times);
      row(workload.title, ...[warm, atOnce, duckdb].map(whole), ...ratios, `${workload.target}×`);
    }
  });
}

/** The tidy file in a parser written in JavaScript, and the floor under every side. */
export function besidePapaParse(browser: Browser, url: string): Promise<void> {
  return withPeerPage(browser, "peers", "runPeer", async (peers) => {
    const files = await generate(TIDY);
    const ms = await inTurns(
      {
        rowcall: () => dropOnNewPage(browser, url, files),
        papaparse: peerSide(peers, "papaparse", TIDY, files.csv),
        read: peerSide(peers, "read", TIDY, files.csv),
      },
      files.planted,
    );
    const row = table("The tidy file, in the page, in ms", "Rowcall", "PapaParse", "Bare read", "PapaParse ÷ Rowcall");
    row(...[ms.rowcall, ms.papaparse, ms.read].map(whole), times(ms.papaparse / ms.rowcall));
  });
}

/** The same rows as Parquet and as CSV, on both sides. */
export function parquet(browser: Browser, url: string): Promise<void> {
  return withPeerPage(browser, "peers", "runPeer", async (peers) => {
    const files = await generate(PARQUET);
    const ms = await inTurns(
      {
        parquet: () => dropOnNewPage(browser, url, files),
        duckParquet: peerSide(peers, "duckdbWithParquet", PARQUET, files.file),
        csv: () => dropOnNewPage(browser, url, { ...files, file: files.csv }),
        duckCsv: peerSide(peers, "duckdb", PARQUET, files.csv),
      },
      files.planted,
    );
    const row = table(`${PARQUET.title}, in the page, in ms`, "Saved as", "Rowcall", "DuckDB-Wasm", "Ratio");
    row("Parquet, DuckDB-Wasm 1.28", whole(ms.parquet), whole(ms.duckParquet), times(ms.duckParquet / ms.parquet));
    row("CSV", whole(ms.csv), whole(ms.duckCsv), times(ms.duckCsv / ms.csv));
    console.log(`\nRowcall takes ${times(ms.parquet / ms.csv)} as long on Parquet as on the CSV.`);
  });
}

/** The failing file beside the clean one, in turns of their own, since a machine's speed drifts between workloads. */
export async function failing(browser: Browser, url: string): Promise<void> {
  const side = (files: Generated) => async (): Promise<Run> => {
    const { ms, counts } = await dropOnNewPage(browser, url, files);
    deepStrictEqual(counts, files.planted);
    return { ms };
  };
  const [clean, faulty] = [await generate(TIDY), await generate(FAILING)];
  const ms = await inTurns({ clean: side(clean), faulty: side(faulty) }, clean.planted);
  console.log(`\nEvery row failing takes ${times(ms.faulty / ms.clean)} the time of the tidy file.`);
}
