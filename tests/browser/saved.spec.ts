/** Streams that are saved in the browser, and their histories. */

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test } from "./host.ts";
import { type App, csv, expect, SAMPLE } from "./support.ts";

const VERSION_1: Record<string, object> = JSON.parse(readFileSync("tests/fixtures/saved-v1.json", "utf8"));

/** A file of stores, of which the first few have a staff count that is no number. */
function stores(app: App, rows: number, bad = 0): string {
  const lines = Array.from({ length: rows }, (_, row) => `S${row},Wakefield,${row < bad ? "plenty" : row}`);
  return app.file(`extract-${rows}-${bad}.csv`, csv("store_id,city,staff", ...lines));
}

const storage = (app: App) => app.page.evaluate(() => ({ ...localStorage }) as Record<string, string>);

async function seed(app: App, records: Record<string, object | string>): Promise<void> {
  await app.page.evaluate((all) => {
    for (const [key, value] of all)
      localStorage.setItem(key, typeof value === "string" ? value : JSON.stringify(value));
  }, Object.entries(records));
  await app.page.reload();
}

async function saveAs(app: App, name: string, button = "Save"): Promise<void> {
  await app.button("My streams").click();
  await app.dialog.getByLabel("Save the open stream as").fill(name);
  await app.button(button, app.dialog).click();
}

const listed = (app: App) => app.dialog.getByRole("listitem").locator("strong");

test("a saved stream is offered for its files, exported and deleted, and holds no value", async ({ visit, host }) => {
  const app = await visit(host.url);
  await expect(app.button("Try the sample")).toBeVisible();
  await expect(app.page.getByRole("banner").getByRole("button")).toHaveCount(0);
  await app.check(stores(app, 100, 1));
  await app.setting("Refresh mode").selectOption("Upsert");
  await saveAs(app, "Stores");
  await expect(app.dialog).toContainText("1 check");
  await app.expectAccessible();

  await app.page.reload();
  await app.button("Start afresh").click();
  await app.check(stores(app, 120));
  await app.button("Check with it: Stores").click();
  await expect(app.setting("Refresh mode")).toHaveValue("upsert");
  await expect(app.button("History of 2 checks")).toBeEnabled();
  expect(JSON.stringify(await storage(app))).not.toMatch(/Wakefield|plenty|extract/i);

  await app.button("My streams").click();
  expect(JSON.parse((await app.save("Export Stores")).text)).toMatchObject({ name: "Stores", refresh: "upsert" });
  await app.button("Delete Stores").click();
  await app.button("Yes, delete Stores").click();
  await expect(listed(app)).toHaveCount(0);
  expect(await storage(app)).toEqual({});
});

test("the state of version 1 opens, and its history points out a rise and a fall", async ({ visit, host }) => {
  const app = await visit(host.url);
  await seed(app, VERSION_1);
  await app.check(stores(app, 400, 40));
  await app.button("Check with it: Stores").click();
  await expect(app.alert).toContainText("fell to 400 rows, from 1,000");
  await expect(app.alert).toContainText("TRANSFORM_EVALUATION_ERROR rose to 10.0% of rows, from 0.20%");

  await app.button("History of 4 checks").click();
  const plot = app.dialog.getByRole("img", { name: "TRANSFORM_EVALUATION_ERROR: 0.2% at first, 10.0% at most" });
  await expect(plot.locator("rect")).toHaveCount(4);
  await expect(app.dialog.getByRole("row")).toHaveCount(1 + 4);
  await app.expectAccessible();
});

test("a history keeps the last 50 files, each once", async ({ visit, host }) => {
  const app = await visit(host.url);
  const check = (time: number) => ({ version: 1, time, fingerprint: `f${time}`, records: 9, codes: {}, dropped: 0 });
  const old = Array.from({ length: 47 }, (_, time) => [`rowcall:check:7-11:f${time}`, check(time)]);
  await seed(app, { ...VERSION_1, ...Object.fromEntries(old) });
  const oldest = async () => Object.keys(await storage(app)).filter((key) => /:f[01]$/.test(key));
  await app.button("My streams").click();
  await app.button("Use Stores").click();
  await expect(app.setting("Name")).toHaveValue("Stores");
  for (const _ of ["first", "again"]) {
    await app.check(stores(app, 1_000));
    await expect(app.button("History of 50 checks")).toBeEnabled();
    await expect.poll(oldest).toEqual(["rowcall:check:7-11:f1"]);
  }
});

test("two tabs keep each other's streams, and a link replaces none", async ({ visit, host }) => {
  const first = await visit(host.url);
  const second = await visit(host.url, { beside: first.page });
  await first.check(stores(first, 10));
  await second.check(SAMPLE);
  await Promise.all([saveAs(first, "Stores"), saveAs(second, "Orders")]);
  for (const tab of [first, second]) {
    await expect(tab.dialog.getByRole("listitem")).toHaveText([/Orders.*1 check/, /Stores.*1 check/]);
  }

  const before = await storage(first);
  const namesake = deflateSync(JSON.stringify({ version: 1, name: "Stores", primaryKey: "city" }));
  await second.page.goto(`${host.url}#stream=1.${namesake.toString("base64url")}`);
  await expect(second.button("Download a blank template")).toBeVisible();
  await second.button("My streams").click();
  await expect(second.dialog).toContainText("A saved stream has this name");
  expect(await storage(first)).toEqual(before);

  await second.button("Replace").click();
  await expect(second.dialog).toContainText("Saved.");
  await expect(second.dialog.getByRole("listitem")).toHaveText([/Orders/, /Stores.*1 check/]);
  expect(JSON.stringify(await storage(second))).not.toContain("store_id");
});

test("what a newer release saved, or is damaged, is left untouched", async ({ visit, host }) => {
  const app = await visit(host.url);
  const foreign = {
    "rowcall:stream:new": JSON.stringify({ version: 2, savedAt: 1, stream: { version: 1, name: "Later" } }),
    "rowcall:stream:cut": '{"version":1,"sav',
    "rowcall:check:7-11:new": JSON.stringify({ version: 2 }),
  };
  await seed(app, { ...VERSION_1, ...foreign });
  await app.button("My streams").click();
  await expect(listed(app)).toHaveText(["Stores"]);
  await expect(app.dialog).toContainText("2 streams that this Rowcall cannot read");
  await app.button("Delete Stores").click();
  await app.button("Yes, delete Stores").click();
  expect(await storage(app)).toEqual(foreign);
});

test("full storage loses nothing, and says what was not saved", async ({ visit, host }) => {
  const app = await visit(host.url);
  await seed(app, VERSION_1);
  await app.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await app.check(stores(app, 10));
  await app.button("Check with it: Stores").click();
  await expect(app.alert).toContainText("not added to the history. This browser's storage is full");
  await saveAs(app, "Another");
  await expect(app.dialog.getByRole("alert")).toContainText("storage is full");
  await expect(app.dialog.getByRole("listitem")).toHaveText([/Stores.*3 checks/]);
});

test("blocked storage breaks nothing", async ({ visit, host }) => {
  const block = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    });
  const app = await visit(host.url, { prepare: block });
  await app.check(SAMPLE);
  await saveAs(app, "Orders");
  await expect(app.dialog.getByRole("alert")).toContainText("does not let Rowcall store anything");
  await app.page.keyboard.press("Escape");
  await app.expectCounts(406, 35);
});
