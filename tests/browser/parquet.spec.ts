import { readFileSync } from "node:fs";
import { expect, nativeReport, test } from "./support.ts";

/** Five orders in two row groups, by pyarrow with zstd. One key is null, one padded and one repeated. `tags` is a list. */
const ORDERS = "tests/fixtures/orders.parquet";

test("a Parquet file gets the command's report, and its ready file is Parquet that loads", async ({ app, page }) => {
  await app.check(ORDERS);
  await app.expectCounts(5, 2);
  await expect(app.cause("nested-column")).toContainText("tags");
  await expect(app.grid).toContainText("2026-01-29");
  expect(await app.report()).toEqual(nativeReport(ORDERS));

  await app.button("Download").click();
  await app.dialog.getByRole("radio", { name: "Upsert" }).check();
  const ready = await app.save("Download the ready file");
  expect(ready.path).toMatch(/orders-ready\.parquet$/);
  expect(ready.text).toMatch(/^PAR1.*PAR1$/s);
  await page.keyboard.press("Escape");

  await app.check(ready.path);
  await app.expectCounts(3, 0);
  await expect(app.cause("nested-column")).toContainText("tags");
});

test("a row of a Parquet file can be left out, and not edited", async ({ app, page }) => {
  await app.check(ORDERS);
  await app.grid.getByText("8.00").click();
  await page.keyboard.press("F2");
  await expect(page.getByRole("complementary", { name: "Your last change" })).toContainText("does not change");
  await expect(app.button("Edit the line as text")).toHaveCount(0);
  await app.button("Leave this row out").click();
  await app.expectCounts(4, 1);

  await app.button("Download").click();
  await app.dialog.getByRole("radio", { name: "Upsert" }).check();
  const ready = await app.save("Download the ready file");
  await page.keyboard.press("Escape");
  await app.check(ready.path);
  await app.expectCounts(3, 0);
  // The earlier A-2 is kept now, so the padded key is third and not second.
  await expect(app.grid).toContainText("3Loads“ A-4”");
});

test("a Parquet file that is cut short is refused by name", async ({ app }) => {
  await app.pick(app.file("cut.parquet", readFileSync(ORDERS).subarray(0, 500)));
  await expect(app.alert).toContainText("cut.parquet is damaged or cut short");
});
