/** A million customers and ten million orders with one link, and guessing the links of twenty streams. */

import { deepStrictEqual, strictEqual } from "node:assert";
import { availableParallelism } from "node:os";
import type { Browser, Page } from "@playwright/test";
import { inTurns, median, ROUNDS, type Run, table, times, whole } from "./measure.ts";
import { withPeerPage } from "./peer-page.ts";
import { type LinkCounts, shop, twentyStreams } from "./project-files.ts";
import { DONE, openPage, timeAction } from "./rowcall-page.ts";

const PROJECT_DONE = "[data-testid=project-summary][data-state=done]";

type Row = (measure: string, result: string, target: string) => void;

/** From dropping `files` on a new page until `done` matches. `inspect` then sees the page. */
async function drop(
  browser: Browser,
  url: string,
  files: string[],
  done: string,
  inspect?: (page: Page) => Promise<void>,
): Promise<Run> {
  const page = await openPage(browser, url);
  const ms = await timeAction(page, "change", done, () => page.getByTestId("file").setInputFiles(files));
  await inspect?.(page);
  await page.close();
  return { ms };
}

async function shownCounts(page: Page): Promise<LinkCounts> {
  const count = async (name: string) => Number(await page.getByTestId("link").first().getAttribute(`data-${name}`));
  return {
    rows: await count("rows"),
    matched: await count("matched"),
    parentLost: await count("parent-lost"),
    orphans: await count("orphans"),
  };
}

async function oneLink(browser: Browser, url: string, peer: Page, row: Row): Promise<void> {
  const { customers, orders, project, streams, planted } = shop();
  await peer.locator("input").setInputFiles([customers, orders, project]);
  const ms = await inTurns({
    project: () =>
      drop(browser, url, [customers, orders, project], PROJECT_DONE, async (page) =>
        deepStrictEqual(await shownCounts(page), planted, "Rowcall did not find the planted faults"),
      ),
    customers: () => drop(browser, url, [customers, streams.customers], DONE),
    orders: () => drop(browser, url, [orders, streams.orders], DONE),
    async duckdb() {
      const { ms, link } = await peer.evaluate(() => runDuckDb());
      deepStrictEqual(link, planted, "DuckDB did not find the planted faults");
      return { ms };
    },
  });
  const { megabytes } = await peer.evaluate(() => runModule());
  const alone = ms.customers + ms.orders;
  row("Both checks and the link", `${whole(ms.project)} ms`, "");
  row("The two checks alone", `${whole(alone)} ms`, "");
  row("With the link ÷ alone", `${(ms.project / alone).toFixed(2)}×`, "at most 1.5×");
  row("DuckDB-Wasm, the same checks and anti-join", `${whole(ms.duckdb)} ms`, "");
  row("DuckDB-Wasm ÷ Rowcall", times(ms.duckdb / ms.project), "over 1×");
  row("WebAssembly memory at its peak, in three workers", `${whole(megabytes)} MB`, "under 1 GB");
}

async function guessing(peer: Page, row: Row): Promise<void> {
  const { paths, links } = twentyStreams();
  await peer.locator("input").setInputFiles(paths);
  const [guesses, checks]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const { guess } = await peer.evaluate(() => runModule());
    strictEqual(guess?.links, links, "Rowcall did not guess the planted links");
    guesses.push(guess.linksMs);
    checks.push(guess.checksMs);
  }
  row("Guessing the links of 20 streams", `${whole(median(guesses))} ms`, "");
  row("Their checks", `${whole(median(checks))} ms`, "");
  row("Guessing ÷ checks", times(median(guesses) / median(checks)), "at most 2×");
}

/** The same project in a page that is told that it has one core, and in one that uses them all. */
export async function sideBySide(browser: Browser, url: string): Promise<void> {
  const { paths, project, matched } = twentyStreams();
  const side = (cores: number) => async (): Promise<Run> => {
    const page = await openPage(browser, url, { cores });
    const pick = () => page.getByTestId("file").setInputFiles([...paths, project]);
    const ms = await timeAction(page, "change", PROJECT_DONE, pick);
    const links = await page.getByTestId("link").evaluateAll((links) => links.map((link) => link.dataset.matched));
    strictEqual(
      links.reduce((sum, rows) => sum + Number(rows), 0),
      matched,
      "Rowcall did not match every row",
    );
    await page.close();
    return { ms };
  };
  const ms = await inTurns({ one: side(1), all: side(availableParallelism()) });
  const row = table(
    "20 streams of 200,000 rows and 19 links, in the page, in ms",
    "One worker",
    "Side by side",
    "Ratio",
  );
  row(whole(ms.one), whole(ms.all), times(ms.one / ms.all));
}

export function project(browser: Browser, url: string): Promise<void> {
  return withPeerPage(browser, "project-peer", "runModule", async (peer) => {
    const row = table("Projects, in the page", "Measure", "Result", "Target");
    await oneLink(browser, url, peer, row);
    await guessing(peer, row);
  });
}
