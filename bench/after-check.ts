/** What a steward does after a check of a million orders, each beside that check: downloading, and changing a type. */

import { strictEqual } from "node:assert";
import type { Browser, Page } from "@playwright/test";
import { bothDownloads } from "./downloads.ts";
import { generate } from "./generate.ts";
import { median, ROUNDS, table, whole } from "./measure.ts";
import { DONE, drop, openPage, timeAction } from "./rowcall-page.ts";
import { TIDY } from "./workloads.ts";

/** From choosing a type for `quantity`, which has values that are no numbers, until the summary has another count. */
async function retype(page: Page, type: string): Promise<number> {
  const before = await page.locator(DONE).getAttribute("data-problem-records");
  return timeAction(page, "change", `${DONE}:not([data-problem-records="${before}"])`, async () => {
    await page.getByLabel("Type of quantity", { exact: true }).selectOption(type);
  });
}

export async function afterCheck(browser: Browser, url: string): Promise<void> {
  const files = await generate(TIDY);
  const { nullKeys, duplicates, failed } = files.planted;
  const rounds: Record<"check" | "toText" | "toNumber" | "downloads", number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await openPage(browser, url);
    const { ms: check } = await drop(page, files);
    const toText = await retype(page, "text");
    const toNumber = await retype(page, "number");
    strictEqual(Number(await page.locator(DONE).getAttribute("data-problem-records")), nullKeys + duplicates + failed);
    rounds.push({ check, toText, toNumber, downloads: await bothDownloads(page, files.planted) });
    await page.close();
  }

  const row = table("After a check of the tidy file, in the page", "What", "ms", "÷ the check", "Target");
  const ms = (step: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[step]));
  for (const [title, step, target] of [
    ["The check", "check", ""],
    ["A column becomes Text", "toText", "under 1×"],
    ["It becomes a Number again", "toNumber", "under 1×"],
    ["Both downloads", "downloads", "at most 2×"],
  ] as const) {
    row(title, whole(ms(step)), `${(ms(step) / ms("check")).toFixed(2)}×`, target);
  }
}
