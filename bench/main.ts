/** `npm run bench`: prints the tables of docs/performance.md. Name parts to run only those: `npm run bench -- page`. */

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { ensureBrowser, findBrowser } from "../scripts/browsers.ts";
import { fail } from "../scripts/shell.ts";
import { afterCheck } from "./after-check.ts";
import { edits } from "./edits.ts";
import { handOver } from "./hand-over.ts";
import { besideDuckDb, besidePapaParse, failing, parquet } from "./in-page.ts";
import { ROUNDS } from "./measure.ts";
import { command, native } from "./native.ts";
import { project, sideBySide } from "./project.ts";
import { scale } from "./scale.ts";
import { width } from "./width.ts";
import { COMMON, STRAINING } from "./workloads.ts";

ensureBrowser("chromium");
const site = await preview({ logLevel: "error", preview: { port: 0 } });
const url = site.resolvedUrls?.local[0] ?? fail("The site could not be served.");
const browser = await chromium.launch({ executablePath: findBrowser("chromium") });

const PARTS: Record<string, () => Promise<void>> = {
  page: () => besideDuckDb(browser, url, "Common files", COMMON),
  after: () => afterCheck(browser, url),
  "hand-over": handOver,
  parquet: () => parquet(browser, url),
  workers: () => sideBySide(browser, url),
  command,
  native,
  straining: () => besideDuckDb(browser, url, "Files that strain one part", STRAINING),
  papaparse: () => besidePapaParse(browser, url),
  failing: () => failing(browser, url),
  width,
  scale: () => scale(browser, url),
  edits: () => edits(browser, url),
  project: () => project(browser, url),
};

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Chromium ${browser.version()}, medians of ${ROUNDS}.`);
try {
  const chosen = process.argv.slice(2);
  for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
    await (PARTS[name] ?? fail(`There is no part "${name}". The parts are ${Object.keys(PARTS).join(", ")}.`))();
  }
} finally {
  await browser.close();
  await site.close();
}
