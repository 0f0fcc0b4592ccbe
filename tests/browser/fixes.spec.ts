import { csv, expect, test } from "./support.ts";

const WEIGHTS = csv("id;kg", "A1;1.250", "A2;12.500", "A3;2,5", "A4;3,5");

test("a fix that changes good values says so, and comes after one that does not", async ({ app }) => {
  const stream = { version: 1, primaryKey: "id", fields: [{ name: "kg", type: "number" }] };
  await app.check(app.file("weights.stream.json", stream), app.file("weights.csv", WEIGHTS));
  await app.cause("bad-number").getByRole("button", { name: /^Fix/ }).click();
  const rewrites = app.cause("bad-number").locator("[data-how=rewrite]");
  await expect(rewrites.first()).toContainText("only the failing values");
  await expect(rewrites.first().locator("[data-effect=changed]")).toHaveCount(0);
  await expect(rewrites.last().locator("[data-effect=changed]")).toContainText(
    /2 values that already load.*1\.25\s*1250/,
  );
});

test("a renamed key is one click from a check", async ({ app }) => {
  const stream = { version: 1, primaryKey: "id", fields: [{ name: "id" }, { name: "city" }, { name: "note" }] };
  await app.pick(app.file("orders.stream.json", stream), app.file("orders.csv", csv("order_no,city,note", "1,Oslo,a")));
  await app.button(/^Take the column “order_no” for “id”/).click();
  await app.expectCounts(1, 0);
});

test("the formula panel says why a typed column is not the file's text", async ({ app }) => {
  await app.check(app.file("orders.csv", csv("id,Order Date", "A1,25/01/2026", "A2,26/01/2026")));
  await app.button("Use a formula").click();
  await app.button("Text to date").click();
  await expect(app.dialog).toContainText("PARSEDATE gets the converted day");
  await app.dialog.getByLabel("Order Date", { exact: true }).fill("soon");
  await expect(app.dialog).toContainText("so the formula gets null");
  await app.dialog.getByLabel("Field label").fill("order-date");
  await expect(app.dialog).toContainText("would get the API name");

  await app.button("Read “Order Date” as text").click();
  await expect(app.dialog).not.toContainText("PARSEDATE gets");
  await expect(app.dialog.getByRole("table")).toContainText("2026-01-25");
});
