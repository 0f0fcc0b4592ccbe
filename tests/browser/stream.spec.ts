/** The stream panel, and the stream file. */

import { csv, expect, nativeReport, SAMPLE, test } from "./support.ts";

test("every change checks again, and can be undone", async ({ app }) => {
  await app.check(SAMPLE);
  await app.setting("Type of amount").selectOption("Text");
  await app.expectCounts(406, 22);
  await app.setting("Type of gift_wrap").selectOption("Text");
  await app.expectCounts(406, 15);

  await app.button("Undo").click();
  await app.expectCounts(406, 22);
  await app.button("Redo").click();
  await app.expectCounts(406, 15);
});

test("the name, connector and assumptions reach the verdict", async ({ app }) => {
  await app.check(SAMPLE);
  await app.setting("Name").fill("Web Orders");
  await app.setting("Name").press("Enter");
  await expect(app.headline).toContainText("PR_Web_Orders");

  await app.panel.getByText("Assumptions").click();
  await app.setting("Failed value").selectOption("Reject the row");
  await expect(app.summary.getByRole("definition")).toHaveText(["406", "371", "35"]);
  await expect(app.panel).toContainText("1 changed");

  await app.setting("Connector").selectOption("accelerated");
  await app.expectCounts(406, 29);
  await expect(app.summary).toContainText("Dropped 6");
});

test("patterns, required fields and Record Modified reach the verdict", async ({ app }) => {
  const file = app.file("visits.csv", csv("id,day,store", "A,2026.03.20,Leeds", "A,2026.03.14,Lyon", "B,2026.03.15,"));
  await app.check(file, app.file("visits.json", { version: 1, primaryKey: "id" }));
  await expect(app.rows).toHaveText([/^3Loads/, /^2Rejected/]);

  await app.setting("Type of day").selectOption("Date");
  await expect(app.setting("Pattern of day")).toHaveValue("yyyy.MM.dd");
  await app.setting("Record Modified").selectOption("day");
  await expect(app.rows).toHaveText([/^2Loads/, /^3Rejected/]);
  await app.setting("store is required").check();
  await app.expectCounts(3, 2);

  await app.setting("Pattern of day").fill("qq");
  await app.setting("Pattern of day").press("Enter");
  await expect(app.alert).toContainText("The pattern “qq” of “day”");
  await expect(app.setting("Pattern of day")).toHaveValue("yyyy.MM.dd");
  await app.expectCounts(3, 2);
});

test("an Engagement stream asks for its event time", async ({ app }) => {
  await app.check(SAMPLE);
  await app.setting("Category").selectOption("Engagement");
  await expect(app.alert).toContainText("needs an event time");
  await app.setting("Event time").selectOption("order_date");
  await expect(app.cause("bad-date")).toContainText(/order_date.*required/);
});

test("a guess is marked until it is changed or confirmed", async ({ app }) => {
  await app.check(SAMPLE);
  const [key, type] = [
    app.button("Confirm the guess at the key"),
    app.button("Confirm the guess at the type of store"),
  ];
  await key.click();
  await expect(key).toHaveCount(0);
  await expect(type).toBeVisible();
  await app.setting("Type of store").selectOption("URL");
  await expect(type).toHaveCount(0);
});

test("a saved stream gives the same report in a new page and on the command line", async ({ app, page }) => {
  await app.check(SAMPLE);
  await app.setting("Type of amount").selectOption("Text");
  await app.setting("Record Modified").selectOption("modified_at");
  const saved = await app.save("Save the stream file");

  await page.reload();
  await app.button("Start afresh").click();
  await app.pick(saved.path);
  await expect(app.setting("Record Modified")).toHaveValue("modified_at");
  await app.check(SAMPLE);
  await app.expectCounts(406, 22);
  expect(await app.report()).toEqual(nativeReport(SAMPLE, "--stream", saved.path));
});

test("a wrong stream file is refused by name, and changes nothing", async ({ app }) => {
  await app.check(SAMPLE);
  await app.pick(app.file("typo.json", { version: 1, primarykey: "store" }));
  await expect(app.alert).toContainText(/typo\.json was not opened.*primaryKey/);
  await app.expectCounts(406, 35);
});

test("a stream whose key the file lacks says so, and can give way to a guess", async ({ app }) => {
  await app.pick(SAMPLE, app.file("other.json", { version: 1, primaryKey: "invoice" }));
  await expect(app.alert).toContainText("invoice");
  await expect(app.setting("Primary key")).toHaveValue("invoice");
  await app.button("Guess the stream from this file").click();
  await app.expectCounts(406, 35);
});
