/** The built page, driven as a user drives it and timed by its own clock. */

import type { Browser, Page } from "@playwright/test";
import type { Generated } from "./generate.ts";
import type { Run } from "./measure.ts";

declare global {
  /** The time from the next `event` to the first moment at which `selector` matches. */
  var timeUntil: (event: string, selector: string) => Promise<number>;
  var pending: Promise<number>;
  var longestTask: number;
}

export const DONE = "[data-testid=summary][data-state=done]";

/** Text, not a function: the TypeScript runner would add helpers of its own to a function's source. */
const INSTRUMENTS = `
  globalThis.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
  }).observe({ type: "longtask" });
  globalThis.timeUntil = (event, selector) => new Promise((resolve) => {
    addEventListener(event, () => {
      const start = performance.now();
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    }, { capture: true, once: true });
  });`;

interface Conditions {
  /** Whether the page is used as soon as it has loaded. */
  atOnce?: boolean;
  /** How many cores the page is told that there are. */
  cores?: number;
}

/** A newly loaded page, which has usually been left alone for as long as a person takes to find a file. */
export async function openPage(browser: Browser, url: string, { atOnce, cores }: Conditions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(INSTRUMENTS);
  if (cores) await page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`);
  await page.goto(url, { waitUntil: atOnce ? "load" : "networkidle" });
  if (!atOnce) await page.waitForTimeout(1000);
  return page;
}

/** The time from the `event` that `act` causes until `selector` matches. */
export async function timeAction(
  page: Page,
  event: string,
  selector: string,
  act: () => Promise<void>,
): Promise<number> {
  await page.evaluate(
    `globalThis.pending = timeUntil(${JSON.stringify(event)}, ${JSON.stringify(selector)}); longestTask = 0`,
  );
  await act();
  return page.evaluate(() => pending);
}

/** From the drop to the finished summary. */
export async function drop(page: Page, { file, stream }: Generated): Promise<Run> {
  const ms = await timeAction(page, "change", DONE, () =>
    page.getByTestId("file").setInputFiles(stream ? [file, stream] : [file]),
  );
  const rowsOf = async (rule: string, count: RegExp): Promise<number> => {
    const causes = await page.locator(`.cause[data-rule=${rule}]`).allInnerTexts();
    return causes.reduce((sum, text) => sum + Number(count.exec(text)?.[1]?.replaceAll(",", "")), 0);
  };
  const records = Number(await page.locator(DONE).getAttribute("data-records"));
  const nullKeys = await rowsOf("null-key", /([\d,]+) row/);
  const duplicates = await rowsOf("duplicate-key", /([\d,]+) would be lost/);
  const failed = Number(await page.locator(DONE).getAttribute("data-problem-records")) - nullKeys - duplicates;
  return { ms, counts: { records, nullKeys, duplicates, failed } };
}

export async function dropOnNewPage(
  browser: Browser,
  url: string,
  files: Generated,
  conditions?: Conditions,
): Promise<Run> {
  const page = await openPage(browser, url, conditions);
  const run = await drop(page, files);
  await page.close();
  return run;
}
