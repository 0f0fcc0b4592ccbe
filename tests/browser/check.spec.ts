/** From a drop to the verdict and its reasons. */

import { readFileSync } from "node:fs";
import { LATE_FILE } from "../../scripts/late.ts";
import { csv, expect, nativeReport, SAMPLE, test } from "./support.ts";

const CODES = ["UNHANDLED_ERROR", "NOT_NULL_CONSTRAINT_VIOLATION", "DUPLICATE_ROW", "TRANSFORM_EVALUATION_ERROR"];

test("the sample shows every code, and the figures of Refresh History", async ({ app, page }) => {
  await expect(page.getByText("never leaves this computer")).toBeVisible();
  await expect(page.getByText("not affiliated with Salesforce")).toBeVisible();
  await app.button("Try the sample").click();

  await app.expectCounts(406, 35);
  await expect(app.headline).toHaveText(
    "12 rows would be lost, and 23 would load with a value missing 406 rows: 371 load, 35 go to PR_Orders",
  );
  await expect(app.summary.getByRole("definition")).toHaveText(["406", "394", "35"]);
  for (const code of CODES) await expect(page.getByRole("region", { name: "Causes" })).toContainText(code);
  for (const cause of await page.locator(".cause").all()) {
    await expect(cause).toContainText(/documented|reported|assumed/);
  }
});

test("the page gives the same report as the command line", async ({ app }) => {
  await app.check(SAMPLE);
  expect(await app.report()).toEqual(nativeReport(SAMPLE));
});

test("a file that is dropped on the page is checked", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "orders.csv"));
      return transfer;
    },
    readFileSync(SAMPLE, "utf8"),
  );
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await expect(page.getByText("Drop to check")).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await app.expectCounts(406, 35);
  await expect(page.getByText("Drop to check")).toBeHidden();
});

test("only a file in which nothing needs a look is green", async ({ app }) => {
  const green = app.summary.locator("[data-tone=good]");
  await app.check(app.file("stores.csv", csv("store_id,city", "S1,Leeds", "S2,Lyon", "S3,Graz")));
  await app.expectStatus("clean");
  await expect(green).not.toHaveCount(0);

  await app.check(app.file("padded.csv", csv("store_id,city", "S1,Leeds", "S2 ,Lyon", "S3,Graz")));
  await app.expectCounts(3, 0);
  await app.expectStatus("warnings");
  await expect(green).toHaveCount(0);
});

test("a file with no possible key is checked under a blocker that asks for one", async ({ app }) => {
  const rows = ["Leeds", "Lyon", "Graz"].flatMap((store) => ["Lamp", "Rug", "Mug"].map((item) => `${store},${item}`));
  await app.check(app.file("stock.csv", csv("store,product", ...rows)));
  await app.expectStatus("blocked");
  await expect(app.button("Find a key", app.cause("no-key"))).toBeVisible();

  await app.cause("no-key").getByRole("combobox").selectOption("store");
  await app.expectCounts(9, 6);
});

for (const [name, content, cause] of [
  ["empty.csv", "", /empty\.csv is empty/],
  ["noise.csv", Uint8Array.from({ length: 4096 }, (_, index) => (index * 37) % 251), /noise\.csv is not a text file/],
  ["cut.csv.gz", Uint8Array.of(0x1f, 0x8b, 8, 0, 0), /cut\.csv\.gz is damaged/],
] as const) {
  test(`${name} is refused by name, and the settings outlive it`, async ({ app }) => {
    await app.check(SAMPLE);
    await app.setting("Refresh mode").selectOption("Upsert");
    await app.pick(app.file(name, content));
    await expect(app.alert).toContainText(cause);
    await expect(app.summary).toHaveCount(0);

    await app.check(SAMPLE);
    await expect(app.setting("Refresh mode")).toHaveValue("upsert");
  });
}

test("text from the file is never markup", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.check(app.file("notes.csv", csv(`id,<b>note</b>`, `1,${markup}`, `1,${markup}!`, "2,a", "3,b", "4,c")));
  await app.setting("Primary key").selectOption("id");
  await expect(app.grid).toContainText(markup);
  await expect(app.detail).toContainText("<b>note</b>");
  await expect(page.locator("main img, main b, aside b")).toHaveCount(0);
});

test("the page and its worker may not reach another origin", { tag: "@expects-errors" }, async ({
  app,
  page,
  baseURL,
}) => {
  await app.check(SAMPLE);
  // This test's own server, under a name that makes it another origin.
  const elsewhere = baseURL?.replace("127.0.0.1", "localhost") ?? "";
  const blockedBy = (url: string) =>
    new Promise((resolve) => {
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
      fetch(url, { mode: "no-cors" }).then(() => resolve("nothing"), String);
    });
  expect(await page.evaluate(blockedBy, elsewhere)).toBe("connect-src");
  expect(await page.workers()[0]?.evaluate(blockedBy, elsewhere)).toBe("connect-src");
});

test("a plain check loads none of the late files", async ({ app, page }) => {
  await app.check(SAMPLE);
  await expect(app.rows.first()).toBeVisible();
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(loaded.filter((url) => LATE_FILE.test(url))).toEqual([]);
});
