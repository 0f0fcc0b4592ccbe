/** A project's streams are checked in a few workers at once. */

import { spawnSync } from "node:child_process";
import type { Page, Worker } from "@playwright/test";
import type { ProjectReport } from "../../www/src/project/types.ts";
import { customers, orders, shopProject, test } from "./projects.ts";
import { csv, expect } from "./support.ts";

const NAMES = ["a", "b", "c", "d", "e", "f"];

const id = (n: number) => `a-long-identifier-${n}`;
const ROWS = Array.from({ length: 50 }, (_, n) => `${id(n)},${n === 7 ? id(n).toUpperCase() : id(n)}`);
const PROJECT = {
  kind: "project",
  version: 1,
  streams: NAMES.map((name) => ({ files: [`${name}.csv`], stream: { version: 1, name, primaryKey: "id" } })),
  links: NAMES.slice(1).map((stream, before) => ({
    from: { stream, field: "parent" },
    to: { stream: NAMES[before], field: "id" },
  })),
};

/** Streams that each refer to the one before, by ids too long to be kept whole. Each has one orphan in capitals. */
const CHAIN = {
  ...Object.fromEntries(NAMES.map((name) => [`${name}.csv`, csv("id,parent", ...ROWS)])),
  "chain.json": PROJECT,
};

/**
 * Gives the page so many cores, and holds back each check on its way to a worker until `letGo` is called.
 * `started` lists the streams that have been sent, in order.
 */
async function watchChecks(page: Page, cores: number) {
  await page.evaluate((cores) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });
    const started: string[] = [];
    const open = new Promise((letGo) => Object.assign(self, { started, letGo }));
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      const send = () => Reflect.apply(post, this, message);
      if (message[0].path?.[0] !== "checkStream") return send();
      started.push(JSON.parse(message[0].argumentList[1].value.stream).name);
      open.then(send);
    };
  }, cores);
  return {
    started: () => page.evaluate<string[]>("started"),
    letGo: () => page.evaluate("letGo()"),
  };
}

for (const [cores, atOnce] of [
  [1, 1],
  [3, 3],
  [16, 4],
] as const) {
  test(`with ${cores} cores, ${atOnce} at once give the command's report`, async ({ app, overview, page }) => {
    const checks = await watchChecks(page, cores);
    await overview.pick(CHAIN);
    await expect.poll(checks.started).toHaveLength(atOnce);
    await checks.letGo();
    await overview.done();
    expect((await checks.started()).toSorted()).toEqual(NAMES);
    // Beside them are the engine's worker and the one that counts the links.
    await expect.poll(() => page.workers().length).toBe(atOnce + 2);

    const report = (await app.report()) as ProjectReport;
    const command = ["project", "check", app.file("chain.json", PROJECT), "--format", "json"];
    const expected: ProjectReport = JSON.parse(spawnSync("target/debug/rowcall", command, { encoding: "utf8" }).stdout);
    expect(report.links).toEqual(expected.links);
    expect(report.links[0]).toMatchObject({ nearMiss: { cause: "case", matched: 1 } });
    const withoutPaths = ({ files: _files, ...stream }: { files: unknown }) => stream;
    expect(report.streams.map(withoutPaths)).toEqual(expected.streams.map(withoutPaths));
  });
}

test("a cancel drops the checks that wait, and a changed file is the only one checked again", async ({
  app,
  overview,
  page,
}) => {
  const checks = await watchChecks(page, 2);
  await overview.pick(CHAIN);
  await expect.poll(checks.started).toHaveLength(2);
  await app.button("Cancel").click();
  await checks.letGo();
  await app.button("Check again").click();
  await overview.expectStreams(Object.fromEntries(NAMES.map((name) => [name, 50])));

  const before = (await checks.started()).length;
  await overview.pick({ "c.csv": "id,parent\n1,2\n" });
  await overview.expectStreams(Object.fromEntries(NAMES.map((name) => [name, name === "c" ? 1 : 50])));
  expect((await checks.started()).slice(before)).toEqual(["c"]);
});

test("a worker that dies leaves a message, and the next check starts afresh", { tag: "@expects-errors" }, async ({
  app,
  overview,
  page,
}) => {
  const checks = await watchChecks(page, 2);
  const workers: Worker[] = [];
  page.on("worker", (worker) => workers.push(worker));
  await overview.pick({ "customers.csv": customers(), "orders.csv": orders(), "shop.json": shopProject() });
  await expect.poll(checks.started).toHaveLength(2);
  await expect.poll(() => page.workers().length).toBe(4);
  await workers.at(-1)?.evaluate("setTimeout(() => { throw new Error('out of memory') })");
  await expect(page.getByText("The check stopped unexpectedly")).toBeVisible();
  await checks.letGo();
  await app.button("Check again").click();
  await overview.expectMatched(60);
});
