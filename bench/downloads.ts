/** The ready file and the problem file, timed in the page and checked for their counts of rows. */

import { strictEqual } from "node:assert";
import { createReadStream } from "node:fs";
import type { Page } from "@playwright/test";
import { DONE, timeAction } from "./rowcall-page.ts";
import type { Counts } from "./workloads.ts";

async function lines(path: string): Promise<number> {
  let count = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) count++;
  }
  return count;
}

/** Rows that load with a value missing are in both files. */
export async function checkDownloads(ready: string, problems: string, planted: Counts): Promise<void> {
  const { records, nullKeys, duplicates, failed } = planted;
  strictEqual((await lines(ready)) - 1, records - nullKeys - duplicates);
  strictEqual((await lines(problems)) - 1, nullKeys + duplicates + failed);
}

const button = (file: string): string => `button[aria-label="Download the ${file} file"]`;

/** From the click until the page has handed the file to the browser, and where the browser then put it. */
async function download(page: Page, file: string): Promise<{ ms: number; path: string }> {
  const saved = `.download:has(${button(file)}:enabled) [role=status]:not(:empty)`;
  const [ms, download] = await Promise.all([
    timeAction(page, "click", saved, () => page.locator(button(file)).click()),
    page.waitForEvent("download"),
  ]);
  return { ms, path: await download.path() };
}

/** The time to open the dialog and to write both files. The browser deletes them when the page closes. */
export async function bothDownloads(page: Page, planted: Counts): Promise<number> {
  const open = page.locator(DONE).getByRole("button", { name: "Download", exact: true });
  const opening = await timeAction(page, "click", `${button("ready")}:enabled`, () => open.click());
  const [ready, problems] = [await download(page, "ready"), await download(page, "problem")];
  await checkDownloads(ready.path, problems.path, planted);
  return opening + ready.ms + problems.ms;
}
