/** How soon the page answers an edit to one cell of a million rows. */

import { strictEqual } from "node:assert";
import type { Browser } from "@playwright/test";
import { generate } from "./generate.ts";
import { median, ROUNDS, table, whole } from "./measure.ts";
import { DONE, drop, openPage, timeAction } from "./rowcall-page.ts";
import { FAILING } from "./workloads.ts";

/** Every row of the file has a date that does not exist. Each round corrects the next one. */
export async function edits(browser: Browser, url: string): Promise<void> {
  const page = await openPage(browser, url);
  const { counts } = await drop(page, await generate(FAILING));
  const [verdicts, totals] = [[] as number[], [] as number[]];
  await page.getByRole("grid").focus();
  for (let round = 1; round <= ROUNDS; round++) {
    await page.getByRole("grid").locator(".active[data-tone]").waitFor();
    await page.keyboard.type("2026-03-14");
    const settled = `${DONE}[data-problem-records="${(counts?.records ?? 0) - round}"]`;
    await page.evaluate(`globalThis.settled = timeUntil("keydown", ${JSON.stringify(settled)}); 0`);
    const rowShown = `#last-edit[data-row="${round + 1}"]`;
    verdicts.push(await timeAction(page, "keydown", rowShown, () => page.keyboard.press("Enter")));
    totals.push(await page.evaluate<number>("settled"));
    strictEqual(await page.locator("#last-edit").innerText(), `Row ${round + 1}: its values are fine now.`);
    await page.locator(`[role=row][aria-rowindex="2"] .row-number:text-is("${round + 2}")`).waitFor();
  }
  await page.close();
  const row = table("An edit to one cell of a million rows, in ms", "The row's verdict", "The totals");
  row(whole(median(verdicts)), whole(median(totals)));
}
