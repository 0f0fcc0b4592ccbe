/** A batch against an earlier load. */

import { type App, csv, expect, nativeReport, test } from "./support.ts";

const FIELDS = [
  { name: "n", type: "number" },
  { name: "m", type: "date" },
];
const STREAM = { version: 1, primaryKey: "id", refresh: "upsert", recordModified: "m", fields: FIELDS };
const OLD = csv("id,n,m", "a,1,2026-03-02", "b,1,2026-03-02", "c,x,2026-03-02", "d,1,2026-03-02");
const NEW = csv("id,n,m", "a,2,2026-03-03", "b,2,2026-03-02", "c,2,2026-03-03", "e,2,2026-03-03");

const card = (app: App) => app.page.getByRole("region", { name: "Against the earlier load" });

async function chooseEarlier(app: App, path: string): Promise<void> {
  await app.button("Check against an earlier load").click();
  await app.choose("Choose the earlier load", path);
}

test("an upsert's ignored rows are found, filtered and reported as the command does", async ({ app }) => {
  const [file, stream, old] = [app.file("new.csv", NEW), app.file("s.json", STREAM), app.file("old.csv", OLD)];
  await app.check(file, stream);
  await app.expectStatus("clean");
  await chooseEarlier(app, old);
  await app.expectStatus("problems");
  await expect(card(app).getByRole("listitem")).toHaveText(["New 1", "Updated 2", "Ignored 1", "Repaired 1"]);
  await app.button("Updated 2").click();
  await expect(app.rows).toHaveCount(2);
  await app.expectAccessible();
  expect(await app.report()).toEqual(nativeReport(file, "--stream", stream, "--earlier", old));

  await app.button("Close the earlier load").click();
  await app.expectStatus("clean");
  await expect(app.rows).toHaveCount(4);
});

test("a drop anywhere near the second zone leaves the batch alone", async ({ app, page }) => {
  await app.check(app.file("new.csv", NEW), app.file("s.json", STREAM));
  await app.button("Check against an earlier load").click();
  const zone = page.getByRole("region", { name: "Drop the earlier load here" });
  await expect(zone).toBeVisible();
  await app.expectAccessible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "again.csv"));
    return transfer;
  }, NEW);
  await app.dialog.dispatchEvent("drop", { dataTransfer });
  await expect(app.cause("same-file")).toBeVisible();
  await expect(app.button("Close new.csv")).toBeVisible();
});

test("the repaired rows wait for the answer that the stream is an upsert", async ({ app }) => {
  await app.check(app.file("new.csv", NEW), app.file("s.json", { ...STREAM, refresh: undefined }));
  await chooseEarlier(app, app.file("old.csv", OLD));
  await app.button("Only the repaired rows").click();
  await expect(app.dialog).toContainText("known to be an upsert");
  await expect(app.button("Download the repaired rows")).toBeDisabled();
  await app.expectAccessible();
  await app.dialog.getByLabel("Upsert").check();
  expect((await app.save("Download the repaired rows")).text).toBe(csv("id,n,m", "c,2,2026-03-03"));
});

test("a full refresh lists every stored row that it would erase", async ({ app }) => {
  const stored = Array.from({ length: 60 }, (_, n) => `gone-${n},crm`);
  await app.check(app.file("new.csv", NEW), app.file("s.json", { ...STREAM, refresh: "full" }));
  await chooseEarlier(app, app.file("export.csv", csv("id__c,DataSource__c", "a,crm", ...stored)));
  await expect(card(app).getByRole("listitem")).toHaveText(["New 3", "Updated 1", "Erased 60"]);
  await app.button("Erased 60").click();
  await expect(app.dialog.locator("tbody tr")).toHaveCount(50);
  await app.expectAccessible();
  await app.button("Next").click();
  await expect(app.dialog.locator("tbody tr").last()).toHaveText("export.csv62gone-59crm");
});

test("an export that cannot be read takes the result down", async ({ app }) => {
  await app.check(app.file("new.csv", NEW), app.file("s.json", STREAM));
  await chooseEarlier(app, app.file("export.csv", csv("id__c,m__c", "b,3/2/2026")));
  await expect(app.alert).toContainText("Row 2 of the export export.csv cannot be read");
  await expect(app.summary).toHaveCount(0);
  await app.button("Close the earlier load").click();
  await app.expectStatus("clean");
});

test("an export is UTF-8 whatever the source is", async ({ app }) => {
  const stream = { version: 1, primaryKey: "id", file: { encoding: "windows-1252" } };
  await app.check(app.file("new.csv", Buffer.from(csv("id", "café"), "latin1")), app.file("s.json", stream));
  await app.button("Check against an earlier load").click();
  await app.dialog.getByRole("radio", { name: /^The very file that was uploaded/ }).check();
  await app.choose("Choose the earlier load", app.file("export.csv", csv("id__c", "café")));
  await expect(card(app).getByRole("listitem")).toHaveText(["New 0", "Updated 1", "Ignored 0"]);
});
