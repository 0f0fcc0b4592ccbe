/** The page in which the peers run. */

import type { Browser, Page } from "@playwright/test";
import { createServer } from "vite";

/** Serves a folder of `bench/`, waits until its script has defined `global`, and lends the page to `use`. */
export async function withPeerPage(
  browser: Browser,
  folder: string,
  global: string,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const server = await createServer({
    configFile: false,
    root: `bench/${folder}`,
    logLevel: "error",
    server: { host: "127.0.0.1", fs: { allow: [process.cwd()] } },
  });
  await server.listen();
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.waitForFunction(`globalThis.${global}`, undefined, { timeout: 120_000 });
    await use(page);
    await page.close();
  } finally {
    await server.close();
  }
}
