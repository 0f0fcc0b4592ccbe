import { csv, expect, SAMPLE, test } from "./support.ts";

test("partial rows are in both downloads, and a problem file alone is not ready", async ({ app, page }) => {
  await app.check(SAMPLE);
  await app.button("Download").click();
  await app.dialog.getByRole("radio", { name: "Full Refresh" }).check();
  await expect(app.dialog).toContainText("vanishes from the lake object");
  await expect(app.dialog).toContainText("394 rows");
  const ready = await app.save("Download the ready file");
  const problems = await app.save("Download the problem file");
  await page.keyboard.press("Escape");
  expect(problems.text).toContain("error_code__c");

  await app.check(problems.path);
  await expect(app.summary).toHaveAttribute("data-records", "35");
  await app.cause("problem-file").getByRole("button", { name: /^Fix/ }).click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Add the ready file").click()]);
  await chooser.setFiles(ready.path);
  await expect(app.summary).toHaveAttribute("data-records", "406");
});

test("partial rows can be held back, and a file that has changed is not said to be saved", async ({ app }) => {
  const fields = [
    { name: "n", type: "number" },
    { name: "Key", formula: "TRIM(id)" },
  ];
  await app.pick(app.file("s.json", { version: 1, primaryKey: "Key", refresh: "upsert", fields }));
  await app.check(app.file("in.csv", csv("id,n", "1,5", "2,x")));
  await app.button("Download").click();
  await expect(app.dialog).toContainText("TRIM(sourceField['id'])");
  expect((await app.save("Download the ready file")).text).toBe(csv("id,n", "1,5", "2,x"));
  await expect(app.dialog).toContainText("Saved as in-ready.csv");

  await app.dialog.getByRole("radio", { name: /^Hold back/ }).check();
  await expect(app.dialog).not.toContainText("Saved as");
  expect((await app.save("Download the ready file")).text).toBe(csv("id,n", "1,5"));

  const problems = await app.save("Download the problem file");
  await app.pick(
    app.file("in.csv", csv("id,n", "1,5", "2,x")),
    app.file("in-problems.csv", problems.text.replace("2,x,", "3,6,")),
  );
  await app.expectCounts(2, 0);
  await expect(app.page.getByText("Saved as")).toHaveCount(0);
  if (!(await app.dialog.isVisible())) await app.button("Download").click();
  expect((await app.save("Download the ready file")).text).toBe(csv("id,n", "1,5", "3,6"));
  await expect(app.dialog).toContainText("Saved as in-ready-2.csv");
});

test("a mass erasure is in the headline and beside the download until it is allowed", async ({ app, page }) => {
  const ids = (rows: number) => csv("id", ...Array.from({ length: rows }, (_, id) => `k${id}`));
  await app.pick(app.file("s.json", { version: 1, primaryKey: "id", refresh: "full" }));
  await app.check(app.file("in.csv", ids(10)));
  await app.button("Check against an earlier load").click();
  await app.choose("Choose the earlier load", app.file("old.csv", ids(995)));
  await expect(app.headline).toContainText("erase 985 of 995");
  await app.button("Download").click();
  await expect(app.dialog).toContainText("Do not upload it yet");
  await expect(app.dialog).not.toContainText("Upload this one");
  await page.keyboard.press("Escape");

  await page.getByLabel("Rows that may be erased").fill("100%");
  await page.keyboard.press("Enter");
  await expect(app.headline).toContainText("Ready to upload");
});

test("with a fix on, the page asks whether the earlier file had it too", async ({ app, page }) => {
  await app.pick(app.file("s.json", { version: 1, primaryKey: "id", rewrites: [{ do: "trim", field: "id" }] }));
  await app.check(app.file("in.csv", csv("id", "a ", "b")));
  await app.button("Check against an earlier load").click();
  await app.dialog.getByRole("radio", { name: /^The very file/ }).check();
  await app.choose("Choose the earlier load", app.file("old.csv", csv("id", "b", "a ")));
  const card = page.getByRole("region", { name: "Against the earlier load" });
  await expect(card).toContainText("New 1");
  await card.getByRole("radio", { name: /^The source/ }).check();
  await expect(card).toContainText("New 0");
});

test("the findings list names records by key, and keeps the faults that were edited by hand", async ({ app, page }) => {
  const stream = { version: 1, primaryKey: "id", fields: [{ name: "size", type: "number" }] };
  await app.check(app.file("stock.csv", csv("id,size", "A,1", "B,big", "C,=1+1")), app.file("s.json", stream));
  await app.grid.getByRole("gridcell", { name: "big", exact: true }).dblclick();
  await page.keyboard.type("2");
  await page.keyboard.press("Enter");
  await app.expectCounts(3, 1);

  await app.button("Download").click();
  const workbook = await app.save("Download the findings list");
  expect([workbook.path.endsWith("-findings.xlsx"), workbook.text.slice(0, 2)]).toEqual([true, "PK"]);
  await app.dialog.getByLabel("Save it as CSV").check();
  const { text } = await app.save("Download the findings list");
  expect(text).toContain("stock.csv,3,B,size,big,");
  expect(text).toContain("stock.csv,4,C,size,'=1+1,");
});
