/** What the page says differently for each connector. */

import { csv, expect, test } from "./support.ts";

const STREAM = { version: 1, name: "Orders", primaryKey: "id", fields: [{ name: "n", type: "number" }] };

test("direct access is shown no problem records, Refresh History or loads", async ({ app, page }) => {
  await app.check(app.file("in.csv", csv("id,n", "a,1", "b,x", "c,1,2", ",4")), app.file("s.json", STREAM));
  const ofLoads = /PR_|Refresh History|problem record|earlier load|really happened/i;
  await expect(page.getByRole("main")).toContainText(ofLoads);

  await app.setting("Connector").selectOption("direct-access");
  await app.expectCounts(4, 0);
  await expect(app.headline).toContainText("2 have faults that nothing logs");
  for (const fix of await page.getByRole("button", { name: /^Fix/ }).all()) await fix.click();
  await app.rows.first().click();
  await expect(app.detail).toBeVisible();
  expect(await page.getByRole("main").innerHTML()).not.toMatch(ofLoads);
  await app.button("Download").click();
  await expect(app.dialog).toContainText("ready");
  await expect(app.dialog).not.toContainText(ofLoads);
  await expect(app.dialog).not.toContainText(/refresh|upload/i);
});

test("duplicates can be assumed to vanish", async ({ app }) => {
  await app.check(app.file("in.csv", csv("id,n", "a,1", "a,2")), app.file("s.json", STREAM));
  await app.panel.getByText("Assumptions").click();
  await expect(app.setting("Duplicate log")).toHaveValue("logged");
  await app.setting("Duplicate log").selectOption("silent");
  await app.expectCounts(2, 0);
  await expect(app.headline).toContainText("1 vanishes without a trace");
  await expect(app.panel).toContainText("1 changed");
});

test("a line break is one cause, which lists its rows and has a fix", async ({ app }) => {
  await app.check(app.file("in.csv", csv("id,n,v", 'a,1,"x\ny"', "b,x,z")), app.file("s.json", STREAM));
  await expect(app.cause("multiline-value")).toHaveCount(1);
  await app.cause("multiline-value").getByTitle("Show these rows").click();
  await expect(app.rows).toHaveText([/holds a line break/]);
  await app.fix("multiline-value", /./);
  await app.expectStatus("problems");
});

test("an edit does not make a fault of the user's file one of the ready file", async ({ app, page }) => {
  await app.check(app.file("in.csv", csv("Orders", "", "id,n", "a,1", "b,x")), app.file("s.json", STREAM));
  await app.grid.getByRole("gridcell", { name: "x", exact: true }).dblclick();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("2");
  await page.keyboard.press("Enter");
  await expect(app.summary).toContainText("This includes your edits");
  await expect(app.headline).toContainText("Remove the rows above the header first");
  await expect(app.summary).not.toContainText("true of the ready file");
});
