/** The formula test panel and the key finder. */

import type { Route } from "@playwright/test";
import { csv, expect, test } from "./support.ts";

/** Two orders have a second line, so the order's id alone repeats. */
const LINES = csv(
  "order_id,line,amount",
  ...Array.from({ length: 60 }, (_, order) => `SO-${order},1,${order % 7}.50`),
  "SO-3,2,3.50",
  "SO-9,2,n/a",
);

test("a typed formula key makes the duplicates go", async ({ app, page }) => {
  await app.check(app.file("lines.csv", LINES));
  await expect(app.cause("duplicate-key")).toBeVisible();
  await app.button("Use a formula").click();

  const editor = app.dialog.getByRole("textbox", { name: "Formula" });
  await editor.pressSequentially("CONCAT(sourceField['order_id'], '|', sourceField['line'])");
  await expect(app.dialog).toContainText("2 duplicates become 0");
  await expect(editor.locator(".token-function")).toHaveText("CONCAT");
  await app.button("Use as primary key").click();

  await app.expectCounts(62, 1);
  await expect(app.setting("Primary key")).toHaveValue("Key");
  await expect(app.cause("duplicate-key")).toHaveCount(0);
  await expect(page.getByRole("columnheader", { name: "Key" })).toBeVisible();
});

test("headers and functions complete, and a call shows its signature", async ({ app, page }) => {
  await app.check(app.file("lines.csv", LINES));
  await app.button("New formula field").click();
  const editor = app.dialog.getByRole("textbox", { name: "Formula" });

  await editor.pressSequentially("LEF");
  await app.dialog.getByRole("option", { name: /^LEFT/ }).click();
  await editor.pressSequentially("sourceField['ord");
  await app.dialog.getByRole("option", { name: "order_id", exact: true }).click();
  await page.keyboard.type(", ");
  await expect(app.dialog.locator(".signature b")).toHaveText("count");
  await page.keyboard.type("2");
  await expect(editor).toHaveText("LEFT(sourceField['order_id'], 2)");
});

test("an error is underlined, has a one-click fix, and cannot be saved", async ({ app }) => {
  await app.button("Test a formula").click();
  await app.pasteFormula("concat('a', 'b')");
  await expect(app.dialog.locator(".cm-lintRange-error")).toHaveText("concat");
  await expect(app.button("Save field")).toBeDisabled();

  await app.button("Change to CONCAT").click();
  await expect(app.dialog.getByLabel("Result")).toHaveText("ab");
  await expect(app.button("Save field")).toBeEnabled();
});

test("with no file, each field gets a box and the result is live", async ({ app }) => {
  await app.button("Test a formula").click();
  await app.button("A composite key").click();
  await app.dialog.getByLabel("id", { exact: true }).fill("A7");
  await app.dialog.getByLabel("line", { exact: true }).fill("2");
  await expect(app.dialog.getByLabel("Result")).toHaveText(/^A7.2$/);
});

test("a starter that is chosen before the editor has loaded is kept", async ({ app, page }) => {
  const held = new Promise<Route>((resolve) => page.route("**/editor-*.js", resolve));
  await app.button("Test a formula").click();
  await app.button("A composite key").click();
  await (await held).continue();
  await expect(app.dialog.getByRole("textbox", { name: "Formula" })).toContainText("CONCAT(");
});

test("the whole file is tried, with the failing rows first", async ({ app }) => {
  await app.check(app.file("lines.csv", LINES), app.file("lines.json", { version: 1, primaryKey: "order_id" }));
  await app.button("New formula field").click();
  await app.pasteFormula("NUMBER(sourceField['amount'])");

  await expect(app.dialog.getByRole("definition")).toHaveText(["1", "0", "54", "7"]);
  await expect(app.dialog.getByRole("row").nth(1)).toContainText(/row 63.*n\/a/);
});

test("Copy for Data 360 gives the platform's syntax, and names what is assumed", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.check(app.file("lines.csv", LINES));
  await app.button("New formula field").click();
  await app.pasteFormula("PROPER(order_id)");
  await expect(app.dialog).toContainText("Rests on assumptions: PROPER");

  await app.button("Copy for Data 360").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("PROPER(sourceField['order_id'])");
});

test("the key finder proposes a key, which one click applies", async ({ app }) => {
  await app.check(app.file("lines.csv", LINES));
  await app.button("Find a key").click();
  await expect(app.dialog.getByRole("listitem").first()).toContainText("Unique and never blank");
  await app.button("Use as key: order_id + line").click();

  await app.expectCounts(62, 1);
  await expect(app.panel).toContainText("CONCAT(sourceField['order_id']");
});
