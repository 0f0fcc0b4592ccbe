/** Correcting rows in the page. */

import { type App, csv, expect, test } from "./support.ts";

const STREAM = {
  version: 1,
  name: "Stock",
  primaryKey: "id",
  refresh: "upsert",
  fields: [{ name: "size", type: "number" }],
};
const ROWS = ["id,size,city", 'A,1,"Graz"', "B,big,Linz", "C,n/a,Wels", "D,n/a,Enns", "E,5,Ried"];

async function open(app: App, rows = ROWS, stream: object = STREAM): Promise<void> {
  await app.check(app.file("stock.csv", csv(...rows)), app.file("s.json", stream));
  await expect(app.rows.first()).toBeVisible();
}

async function readyFile(app: App): Promise<string> {
  await app.button("Download").click();
  const { text } = await app.save("Download the ready file");
  await app.page.keyboard.press("Escape");
  return text;
}

function paste(app: App, text: string): Promise<void> {
  return app.page.evaluate((values) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", values);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

const cell = (app: App, name: string) => app.grid.getByRole("gridcell", { name, exact: true }).first();

test("cells are corrected from the keyboard, one after another, and no other byte changes", async ({ app, page }) => {
  await open(app);
  await app.grid.focus();
  for (const value of ["20", "30", "40"]) {
    await page.keyboard.type(value);
    await page.keyboard.press("Enter");
  }
  await app.expectCounts(5, 0);
  await expect(app.headline).toContainText("Ready to upload");
  await expect(app.summary).toContainText("which only the ready file has");
  await expect(app.grid).toBeFocused();
  expect(await readyFile(app)).toBe(
    csv("id,size,city", 'A,1,"Graz"', "B,20,Linz", "C,30,Wels", "D,40,Enns", "E,5,Ried"),
  );

  await page.keyboard.press("ControlOrMeta+z");
  await app.expectCounts(5, 1);
  await app.button("2 rows edited").click();
  await expect(app.dialog.locator("tbody tr")).toHaveText(["3sizebig20", "4sizen/a30"]);
  await app.expectAccessible();
  await app.button("Take back row 3").click();
  await app.expectCounts(5, 2);
});

test("the active cell stays with its row when a corrected one leaves the list", async ({ app, page }) => {
  await open(app);
  await cell(app, "big").dblclick();
  await expect(page.getByRole("textbox", { name: "size in row 3" })).toHaveValue("big");
  await app.expectAccessible();
  await page.keyboard.type("2");
  await page.keyboard.press("Enter");
  await expect(app.rows).toHaveText([/^4Partial/, /^5Partial/]);
  await expect(page.getByText("Row 3: its values are fine now")).toBeVisible();
  await page.keyboard.press("F2");
  await expect(page.getByRole("textbox", { name: "size in row 4" })).toBeFocused();
  await page.keyboard.type("9");
  await page.keyboard.press("Escape");
  await app.expectCounts(5, 2);
});

test("a column is pasted into the listed rows, all of it or none", async ({ app }) => {
  await open(app);
  await app.grid.focus();
  for (const [text, reason] of [
    ["1\n2\n3\n4\n", "only 3 rows"],
    ["1\ta\n2\tb\n", "one column at a time"],
  ] as const) {
    await paste(app, text);
    await expect(app.alert).toContainText(reason);
  }
  await paste(app, "7\r\n\r\n9\r\n");
  await app.expectCounts(5, 0);
  expect(await readyFile(app)).toContain("B,7,Linz\nC,,Wels\nD,9,Enns");
});

test("beside duplicates, a paste asks first, typing finds the fault, and Download applies an open edit", async ({
  app,
  page,
}) => {
  await open(app, ["id,size,city", "A,big,Graz", "B,1,Linz", "B,2,Wels"]);
  await app.grid.focus();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "size in row 2" })).toBeFocused();
  await page.keyboard.press("Escape");
  await paste(app, "7\n8\n");
  await expect(app.alert).toContainText("Row 4 loads, and is listed only because it shares a key");
  await app.expectCounts(3, 2);

  await page.keyboard.type("5");
  await app.button("Download").click({ delay: 100 });
  expect((await app.save("Download the ready file")).text).toBe(csv("id,size,city", "A,5,Graz", "B,2,Wels"));
});

test("one value is replaced in every row of its cause, and a row is left out", async ({ app, page }) => {
  await open(app);
  await cell(app, "n/a").click();
  await app.button("Replace this value in every row").click();
  await page.keyboard.type("0");
  await page.keyboard.press("Enter");
  await app.expectCounts(5, 1);
  await expect(app.detail).toContainText("Row 3");
  await app.button("Leave this row out").click();
  await app.expectCounts(4, 0);
  expect(await readyFile(app)).toBe(csv("id,size,city", 'A,1,"Graz"', "C,0,Wels", "D,0,Enns", "E,5,Ried"));
});

test("the duplicate that stays is chosen, and a malformed line is repaired as text", async ({ app, page }) => {
  await open(app, ["id,size,city", "A,1,Graz", "A,2,Linz", "B,3,Wels, Austria"]);
  await cell(app, "Graz").click();
  await app.button("Only this one: row 2").click();
  await app.expectCounts(2, 1);
  await cell(app, "Wels").dblclick();
  await expect(app.dialog.getByLabel("The line")).toHaveValue("B,3,Wels, Austria");
  await app.dialog.getByLabel("The line").fill('B,3,"Wels, Austria"');
  await app.button("Apply", app.dialog).click();
  await app.expectCounts(2, 0);
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await readyFile(app)).toBe(csv("id,size,city", "A,1,Graz", 'B,3,"Wels, Austria"'));
});

test("edits survive a change of the stream, are never stored, and are discarded only when asked", async ({
  app,
  page,
}) => {
  await open(app);
  await app.grid.focus();
  await page.keyboard.type("4711");
  await page.keyboard.press("Enter");
  await app.expectCounts(5, 2);
  await app.setting("Connector").selectOption("cloud-storage");
  await app.expectCounts(5, 2);
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain("4711");
  const asksToLeave = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await asksToLeave()).toBe(true);

  await app.button("Close stock.csv").click();
  await app.button("Keep the edits").click();
  await app.expectCounts(5, 2);
  await readyFile(app);
  expect(await asksToLeave()).toBe(false);

  await app.panel.getByText("Comma · UTF-8").click();
  await app.setting("Encoding").selectOption("windows-1252");
  await expect(app.dialog).toContainText("Discard your edits to 1 row?");
  await app.button("Discard the edits").click();
  await app.expectCounts(5, 3);
});

test("the stream's own rules are set in the panel, shown apart, and listed in a link", async ({ app, page }) => {
  const fields = [...STREAM.fields, { name: "city", expect: { oneOf: ["Graz", "Linz"] } }];
  await open(app, ["id,size,city", "A,1,Graz", "B,70,Wels"], { ...STREAM, fields });
  await app.panel.getByText("Your rules").click();
  await app.button("New check on each row").click();
  await app.dialog.getByLabel(/What should hold/).fill("Fits the shelf");
  await app.pasteFormula("sourceField['size'] < 50");
  await app.button("Save check").click();
  const own = page.getByRole("region", { name: "Your rules" });
  await expect(own.locator(".cause")).toHaveCount(2);
  await expect(own.locator(".evidence")).toHaveCount(0);
  await app.expectAccessible();

  await app.cause("failed-check").getByRole("button", { name: /^Fix/ }).click();
  await own.getByLabel("This kind of warning").selectOption("Fail the check");
  await expect(app.headline).toContainText("breaks a rule of this stream");
  await app.setting("Fewest rows").fill("many");
  await page.keyboard.press("Enter");
  await expect(app.alert).toContainText("not a number of rows");
  await app.setting("Type of city").selectOption("Number");
  await expect(app.alert).toContainText("“Graz” is not a value of the type number");

  await app.panel.getByText("Note for stewards").click();
  await app.setting("What to do, and whom to ask").fill("Ask the data team.");
  await app.button("Share").click();
  await expect(app.dialog).toContainText(/Ask the data team.*city: “Graz”, “Linz”.*Fits the shelf/);
  await page.goto(await app.dialog.getByLabel("Link", { exact: true }).inputValue());
  await expect(page.locator(".link-start")).toContainText("Ask the data team.");
});

test("rows at fault are in view on a laptop, and a phone reaches the settings and any row", async ({ app, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await app.button("Try the sample").click();
  await expect(app.rows.nth(2).getByRole("gridcell").first()).toBeInViewport({ ratio: 1 });

  // The page must not scroll between two slow clicks.
  const box = await cell(app, "30/02/2026").boundingBox();
  await page.mouse.dblclick((box?.x ?? 0) + 20, (box?.y ?? 0) + 10, { delay: 150 });
  await expect(page.getByRole("textbox", { name: "order_date in row 8" })).toBeFocused();
  await page.keyboard.press("Escape");

  await page.setViewportSize({ width: 390, height: 700 });
  await page.getByLabel("Go to row").fill("300");
  await app.button("Go").click();
  await expect(app.grid.locator("[aria-selected=true]")).toContainText(/^300/);
  await expect(app.grid.locator("[aria-selected=true]")).toBeInViewport();
  await app.button("Go to the settings").click();
  await expect(app.setting("Primary key")).toBeInViewport();
  await app.button("Back to the top").click();
  await expect(app.headline).toBeInViewport();
});

test("a windows-1252 file that comes with its stream is read to its end, and its last row can be fixed", async ({
  app,
  page,
}) => {
  // The text is over twice as long as the file, and its one fault lies in the last row.
  const rows = Array.from({ length: 40_000 }, (_, n) => `K${n},1,${"€".repeat(20)}é`);
  const saved = (...last: string[]) => csv("id,size,city", ...rows, ...last);
  const bytes = Buffer.from(saved("Z,big,Köln").replaceAll("€", "\x80"), "latin1");
  await app.check(app.file("stock.csv", bytes), app.file("s.json", { ...STREAM, file: { encoding: "windows-1252" } }));
  await app.expectCounts(40_001, 1);
  await expect(app.grid).toContainText("Köln");

  await page.getByRole("tab", { name: "Columns" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("40,001");
  await page.getByRole("tab", { name: "Rows" }).click();
  await cell(app, "big").click();
  await page.keyboard.type("7");
  await page.keyboard.press("Enter");
  await app.expectCounts(40_001, 0);
  expect((await readyFile(app)) === saved("Z,7,Köln")).toBe(true);
});
