/** Ten million rows and 2 GB in the page: time, memory, how quickly it answers, and that nothing is lost. */

import { deepStrictEqual } from "node:assert";
import { createReadStream, openAsBlob, readFileSync, statSync } from "node:fs";
import { finished } from "node:stream/promises";
import type { Browser, Page } from "@playwright/test";
import { Engine, initSync } from "../pkg/engine/engine.js";
import { bothDownloads } from "./downloads.ts";
import { type Generated, generate } from "./generate.ts";
import { median, ROUNDS, table, times, whole } from "./measure.ts";
import { DONE, drop, dropOnNewPage, openPage, timeAction } from "./rowcall-page.ts";
import { GUESSED, TEN_MILLION, TWO_GB } from "./workloads.ts";

/** The page's own module, run in Node, where its memory can be read. That memory never shrinks, so this is the peak. */
async function megabytes({ csv }: Generated): Promise<number> {
  const { memory } = initSync({ module: readFileSync("pkg/engine/engine_bg.wasm") });
  const [engine, files] = [new Engine(), [{ name: "orders.csv", text: await openAsBlob(csv) }]];
  await engine.check(files, await engine.infer(files));
  return memory.buffer.byteLength / 1e6;
}

/** From Enter in "Go to row" until that row's values are in the grid. */
async function goTo(page: Page, row: number): Promise<number> {
  const box = page.getByLabel("Go to row");
  await box.fill(`${row}`);
  return timeAction(page, "keydown", `[role=row][aria-rowindex="${row}"][aria-selected=true]`, () =>
    box.press("Enter"),
  );
}

/** From a choice of filter, with nothing else going on, until the grid has that list. */
async function filterBy(page: Page, scope: string): Promise<number> {
  await page.waitForTimeout(500);
  const before = await page.getByRole("grid").getAttribute("aria-rowcount");
  return timeAction(page, "change", `[role=grid]:not([aria-rowcount="${before}"])`, async () => {
    await page.getByLabel("Filter by outcome").selectOption(scope);
  });
}

/** From Cancel, half-way through a check, until the page says so and has finished checking a one-row file instead. */
async function cancel(page: Page, { csv }: Generated, after: number): Promise<number> {
  await page.getByTestId("file").setInputFiles(csv);
  await page.waitForTimeout(after);
  const tiny = { name: "tiny.csv", mimeType: "text/csv", buffer: Buffer.from("id\n1\n") };
  const told = await timeAction(page, "click", "body:not(:has([data-state=checking]))", () =>
    page.getByRole("button", { name: "Cancel" }).click(),
  );
  return (
    told +
    (await timeAction(page, "change", `${DONE}[data-records="1"]`, () => page.getByTestId("file").setInputFiles(tiny)))
  );
}

/** How many times as long as the check the key finder takes, from its button to its answer. */
async function findKeys(browser: Browser, url: string, files: Generated): Promise<number> {
  const page = await openPage(browser, url);
  const { ms } = await drop(page, files);
  const button = page.getByRole("button", { name: "Find a key" });
  const finding = await timeAction(page, "click", "dialog .remedies", () => button.click());
  await page.close();
  return finding / ms;
}

export async function scale(browser: Browser, url: string): Promise<void> {
  const row = table("At scale, in the page", "What", "Result");
  const [million, tenMillion, twoGb] = [await generate(GUESSED), await generate(TEN_MILLION), await generate(TWO_GB)];

  const [small, large, finding]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [files, runs] of [
      [million, small],
      [tenMillion, large],
    ] as const) {
      const { ms, counts } = await dropOnNewPage(browser, url, files);
      deepStrictEqual(counts, files.planted);
      runs.push(ms);
    }
    finding.push(await findKeys(browser, url, million));
  }
  row("Finding a key in a million rows", `${times(median(finding))} the time of their check`);
  row(
    "Ten million rows",
    `${whole(median(large))} ms, ${times(median(large) / median(small))} the time of one million`,
  );
  row("WebAssembly memory for them", `${whole(await megabytes(tenMillion))} MB`);

  const page = await openPage(browser, url);
  row("Cancel, until the next file is checked", `${whole(await cancel(page, tenMillion, median(large) / 2))} ms`);
  await page.reload({ waitUntil: "networkidle" });
  // A first read from the disk would make the check slow, and so flatter the downloads.
  await finished(createReadStream(twoGb.csv).resume());
  const { ms, counts } = await drop(page, twoGb);
  const { records } = twoGb.planted;
  deepStrictEqual(counts, twoGb.planted);
  row(`${whole(statSync(twoGb.csv).size / 1e6)} MB, ${whole(records)} rows`, `${whole(ms)} ms`);
  const longest = await page.evaluate(() => longestTask);
  row("Longest main-thread task meanwhile", longest > 0 ? `${whole(longest)} ms` : "under 50 ms");

  const slowest = (runs: number[]): string => `${whole(Math.max(...runs))} ms at the slowest of ${runs.length}`;
  const filtered = [];
  for (const scope of ["partial", "rejected", "problems", "all"]) filtered.push(await filterBy(page, scope));
  row("The first page under another filter", slowest(filtered));
  const jumps = [];
  for (const share of [1, 0.1, 0.9, 0.3, 0.7, 0.5]) jumps.push(await goTo(page, Math.round(records * share) + 1));
  row("A page of all its rows, the last among them", slowest(jumps));

  await page.getByLabel("Refresh mode", { exact: true }).selectOption("upsert");
  const writing = await bothDownloads(page, twoGb.planted);
  row("Both downloads", `${whole(writing)} ms, ${times(writing / ms)} the time of the check`);
  await page.close();
}
