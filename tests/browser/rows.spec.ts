/** The grid of rows. */

import { csv, expect, SAMPLE, test } from "./support.ts";

test("a cause filters the rows, with the faulty cell marked and its reason beside it", async ({ app }) => {
  await app.check(SAMPLE);
  await app
    .cause("bad-date")
    .getByRole("button", { name: /^order_date/ })
    .click();

  await expect(app.rows).toHaveCount(3);
  await expect(app.rows.locator("[role=gridcell][data-tone]")).toHaveText(["30/02/2026", "TBC", "31/04/2026"]);
  await expect(app.rows.first().getByRole("gridcell").first()).toHaveText("8");
  await expect(app.detail).toContainText("TRANSFORM_EVALUATION_ERROR");
  await expect(app.detail).toContainText("Line 8 of sample-orders.csv");
});

test("rows filter by outcome, code and field", async ({ app, page }) => {
  await app.check(SAMPLE);
  await page.getByLabel("Filter by outcome").selectOption("Partial");
  await expect(app.grid).toHaveAttribute("aria-rowcount", "24");
  await page.getByLabel("Filter by field").selectOption("gift_wrap");
  await expect(app.rows).toHaveCount(7);
  await page.getByLabel("Filter by outcome").selectOption("All rows");
  await expect(app.grid).toHaveAttribute("aria-rowcount", "407");
  await page.getByLabel("Filter by code").selectOption("UNHANDLED_ERROR");
  await expect(app.rows).toHaveCount(2);
  await expect(app.detail).toContainText("Values with no column");
});

test("duplicates stand side by side, with their differences marked", async ({ app }) => {
  const file = app.file("stock.csv", csv("sku,store,units", "A,Leeds,1", "B,Lyon,2", "C,Graz,3", "A,Leeds,9"));
  await app.check(file, app.file("stock.json", { version: 1, primaryKey: "sku" }));

  await expect(app.rows).toHaveText([/^5Loads/, /^2Rejected/]);
  await expect(app.rows.locator("mark")).toHaveText(["9", "1"]);
  await expect(app.detail).toContainText("They conflict");
  await expect(app.detail.getByRole("rowheader")).toHaveText(["5", "2"]);
});

test("go to row leaves a filter that hides the row, and says when there is none", async ({ app, page }) => {
  await app.check(SAMPLE);
  const box = page.getByLabel("Go to row");
  await box.fill("300");
  await box.press("Enter");
  await expect(app.detail.getByRole("heading")).toHaveText("Row 300");
  await expect(app.grid.locator("[aria-selected=true]")).toContainText("300");
  await expect(page.getByLabel("Filter by outcome")).toHaveValue("all");

  await box.fill("9000");
  await box.press("Enter");
  await expect(box).toHaveJSProperty("validationMessage", "No record has this row number.");
});

test("the grid takes a spreadsheet's keys", async ({ app, page }) => {
  await app.check(SAMPLE);
  await page.getByLabel("Filter by outcome").selectOption("All rows");
  await expect(app.grid).toHaveAttribute("aria-rowcount", "407");
  const row = app.detail.getByRole("heading");

  await app.grid.press("ArrowDown");
  await expect(row).toHaveText("Row 3");
  await app.grid.press("Control+End");
  await expect(row).toHaveText("Row 407");
  const active = page.locator(`[id="${await app.grid.getAttribute("aria-activedescendant")}"]`);
  await expect(active).toHaveText(/^2026-.*Z$/);
  await app.grid.press("Control+Home");
  await expect(active).toHaveText("2");
});

test("a thousand columns are drawn only as they come into view", async ({ app }) => {
  const line = (cell: (column: number) => string) => Array.from({ length: 1000 }, (_, column) => cell(column)).join();
  const rows = Array.from({ length: 50 }, (_, row) => line((column) => `r${row}c${column}`));
  await app.check(
    app.file(
      "wide.csv",
      csv(
        line((column) => (column === 0 ? "id" : `field_${column}`)),
        ...rows,
      ),
    ),
  );

  await app.grid.press("End");
  await expect(app.rows.first()).toContainText("r0c999");
  expect(await app.rows.first().getByRole("gridcell").count()).toBeLessThan(30);
  await app.panel.getByLabel("Find a field").fill("field_999");
  await expect(app.setting("Type of field_999")).toHaveValue("text");
});
