/** Long files, and things that go wrong part-way. */

import { appendFileSync, copyFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { BAD_EVERY, orders } from "./orders.ts";
import { expect, nativeReport, SAMPLE, test } from "./support.ts";

const MILLION = 1_000_000;

// These share one long file, which must not be replaced while a page has it open.
test.describe.configure({ mode: "default" });

/** Slows a worker's long reads until they are let go, so that a check is certain to be under way. */
async function slowReads(page: Page, nth = 0) {
  await expect.poll(() => page.workers().length).toBe(nth + 1);
  const worker = page.workers()[nth];
  await worker?.evaluate(() => {
    const { read } = ReadableStreamBYOBReader.prototype;
    const state = Object.assign(self, { slow: true, stalled: false, reads: 0 });
    ReadableStreamBYOBReader.prototype.read = async function (this: ReadableStreamBYOBReader, ...args) {
      state.reads++;
      if (state.slow) await new Promise((resolve) => setTimeout(resolve, 300));
      if (state.stalled) for (;;);
      return read.apply(this, args);
    } as typeof read;
  });
  const reads = async () => (await worker?.evaluate(() => Reflect.get(self, "reads") as number)) ?? 0;
  return {
    underWay: () => expect.poll(reads).toBeGreaterThan(1),
    /** From its next read on the worker spins, as it would on a very heavy formula. */
    stall: () => worker?.evaluate(() => Reflect.set(self, "stalled", true)),
    letGo: () => worker?.evaluate(() => Reflect.set(self, "slow", false)),
  };
}

test("a million rows can be scrolled to the last, and row by row", async ({ app, page }) => {
  await app.check(orders(MILLION));
  await app.expectCounts(MILLION, MILLION / BAD_EVERY);
  await page.getByLabel("Filter by outcome").selectOption("All rows");
  await expect(app.grid).toHaveAttribute("aria-rowcount", `${MILLION + 1}`);

  await app.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(app.rows.last()).toContainText(/^1,000,001Partial.*SO-999999/);

  await app.grid.hover();
  await page.mouse.wheel(0, -60);
  await expect(app.rows.last()).toContainText(/^999,999Loads/);

  await page.getByLabel("Go to row").fill("654,321");
  await page.keyboard.press("Enter");
  await expect(app.grid.locator("[aria-selected=true]")).toContainText(/^654,321Loads.*SO-654319/);
});

test("the grid is filled to its foot, however tall the window becomes", async ({ app, page }) => {
  await app.check(orders(MILLION));
  await expect(app.rows.last()).toContainText("SO-");
  await page.setViewportSize({ width: 1440, height: 3840 });
  await expect(app.rows.nth(100)).toContainText("SO-");
  await expect(app.rows.last()).toContainText("SO-");
});

test("a check shows progress, and can be cancelled even if its worker no longer listens", async ({ app, page }) => {
  const slow = await slowReads(page);
  await app.pick(orders(MILLION));
  await expect(page.getByRole("progressbar", { name: "Checking" })).toHaveAttribute("aria-valuenow", /^[1-9]/);
  await expect(app.summary).not.toHaveAttribute("data-records");
  await slow.stall();

  await app.button("Cancel").click();
  await expect(app.alert).toContainText("cancelled");
  await expect(app.summary).toHaveCount(0);
  await app.button("Check again").click();
  await app.expectCounts(MILLION, MILLION / BAD_EVERY);
});

test("a second drop during a check wins", async ({ app, page }) => {
  const slow = await slowReads(page);
  await app.pick(orders(MILLION));
  await slow.underWay();
  await app.check(SAMPLE);
  expect(await app.report()).toEqual(nativeReport(SAMPLE));
  await app.expectCounts(406, 35);
});

test("a result that is out of date is never shown as finished", async ({ app, page }) => {
  await app.check(orders(MILLION));
  const slow = await slowReads(page);
  await app.setting("Type of amount").selectOption("Text");
  await slow.underWay();

  await expect(app.summary).toHaveAttribute("data-state", "checking");
  await expect(app.summary).not.toHaveAttribute("data-problem-records");
  await expect(app.button("Download")).toBeDisabled();
  await slow.letGo();
  await app.expectCounts(MILLION, 0);
});

test("typing a formula does not wait for the trial of the last one", async ({ app, page }) => {
  await app.check(orders(MILLION));
  await app.button("New formula field").click();
  await app.pasteFormula("sourceField['order_id']");
  await expect(app.dialog).toContainText("On all 1,000,000 rows");
  // The engine and the editor each have a worker before the trial's.
  const slow = await slowReads(page, 2);
  await app.pasteFormula("UPPER(sourceField['store'])");
  await slow.underWay();

  await app.pasteFormula("CONCAT('x', sourceField['paid'])");
  await expect(app.dialog.getByLabel("Result")).toHaveText("x");
  await expect(app.dialog.getByRole("progressbar")).toBeVisible();
  await slow.letGo();
  await expect(app.dialog.getByRole("definition")).toHaveText(["0", "0", "999,998", "2"]);
});

const DEATHS = {
  "is ended": () => void setTimeout(() => self.close()),
  "runs out of memory": () => void setTimeout(() => Promise.reject(new WebAssembly.RuntimeError("unreachable"))),
};

for (const [death, die] of Object.entries(DEATHS)) {
  test(`a worker that ${death} leaves a message and the settings`, { tag: "@expects-errors" }, async ({
    app,
    page,
  }) => {
    await app.check(SAMPLE);
    await app.setting("Type of amount").selectOption("Text");
    await app.expectCounts(406, 22);
    await page.workers()[0]?.evaluate(die);

    await expect(app.alert).toContainText("stopped unexpectedly");
    await expect(app.summary).toHaveCount(0);
    await app.button("Check again").click();
    await app.expectCounts(406, 22);
  });
}

test("a worker that dies during a check leaves no partial result", async ({ app, page }) => {
  const slow = await slowReads(page);
  await app.pick(orders(MILLION));
  await slow.underWay();
  await page.workers()[0]?.evaluate(DEATHS["is ended"]);
  await expect(app.alert).toContainText("stopped unexpectedly");
  await expect(app.summary).toHaveCount(0);
});

const NEXT_LOOKS = {
  "rows are read": (page: Page) => page.getByLabel("Filter by outcome").selectOption("All rows"),
  "the user comes back": (page: Page) => page.evaluate(() => dispatchEvent(new Event("focus"))),
};

for (const [when, look] of Object.entries(NEXT_LOOKS)) {
  test(`a file that changed on disk loses its result when ${when}`, async ({ app, page }) => {
    const path = app.file("orders.csv", "");
    copyFileSync(SAMPLE, path);
    await app.check(path);
    await app.setting("Type of amount").selectOption("Text");
    await app.expectCounts(406, 22);
    await expect(app.detail).toContainText("share this key");
    await expect(app.detail.getByRole("row")).toHaveCount(3);

    appendFileSync(path, "SO-1,30/03/2026,Graz,Kettle,1,44.99,true,2026-03-30T10:00:00Z\n");
    await look(page);
    await expect(app.alert).toContainText("orders.csv has changed");
    await expect(app.summary).toHaveCount(0);
    await app.check(path);
    await app.expectCounts(407, 22);
  });
}

test("a browser without reusable stream buffers reads by slices", async ({ app, page }) => {
  await expect.poll(() => page.workers().length).toBe(1);
  await page.workers()[0]?.evaluate(() => Reflect.deleteProperty(self, "ReadableStreamBYOBReader"));
  await app.check(orders(20_000));
  expect(await app.report()).toEqual(nativeReport(orders(20_000)));
});

test.describe("in another time zone and locale", () => {
  test.use({ timezoneId: "Pacific/Kiritimati", locale: "tr-TR" });

  test("the report is the same", async ({ app }) => {
    await app.check(SAMPLE);
    await app.button("Use a formula").click();
    await app.pasteFormula("CONCAT(FORMATDATE(sourceField['modified_at'], 'dd HH'), UPPER(sourceField['store']))");
    await app.button("Use as primary key").click();
    await app.done();
    const stream = await app.save("Save the stream file");
    expect(await app.report()).toEqual(nativeReport(SAMPLE, "--stream", stream.path));
  });
});

test("a file that changed after its ready file was saved gives no problem file", async ({ app }) => {
  const path = app.file("stock.csv", "id,size\nA,1\nB,big\n");
  const stream = { version: 1, primaryKey: "id", refresh: "upsert", fields: [{ name: "size", type: "number" }] };
  await app.check(path, app.file("s.json", stream));
  await app.button("Download").click();
  await app.save("Download the ready file");
  appendFileSync(path, "C,3\n");
  await app.button("Download the problem file").click();
  await expect(app.alert.first()).toContainText("stock.csv has changed");
});
