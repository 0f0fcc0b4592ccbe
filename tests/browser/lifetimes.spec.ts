/** What stays and what goes when the file, the stream or the page changes. */

import { deflateSync } from "node:zlib";
import { type App, csv, expect, SAMPLE, test } from "./support.ts";

const STORES = {
  version: 1,
  name: "Stores",
  primaryKey: "store_id",
  fields: [{ name: "store_id" }, { name: "city" }, { name: "staff", type: "number", guessed: true }],
};

const western = (...lines: string[]) => Buffer.from(csv(...lines), "latin1");

function paste(app: App, text: string): Promise<void> {
  return app.page.evaluate((rows) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", rows);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function saveAs(app: App, name: string): Promise<void> {
  await app.button("My streams").click();
  await app.dialog.getByLabel("Save the open stream as").fill(name);
  await app.page.keyboard.press("Enter");
  await expect(app.dialog.getByRole("listitem").filter({ hasText: name })).toContainText("1 check");
  await app.page.keyboard.press("Escape");
}

test("a link's rules stand when the encoding is fixed", async ({ app, page }) => {
  await page.goto(`./#stream=1.${deflateSync(JSON.stringify(STORES)).toString("base64url")}`);
  await expect(app.button("Download a blank template")).toBeVisible();
  await app.check(app.file("stores.csv", western("store_id,city,people", "S1,Malmö,3", "S2,Lyon,4")));
  await app.fix("not-utf8", /Windows-1252/);
  await expect(app.grid).toContainText("Malmö");
  await app.expectStatus("blocked");
  await expect(page.getByText("from a link")).toBeVisible();
});

test("a type that the user set stands when the delimiter is confirmed", async ({ app }) => {
  await app.check(app.file("days.csv", csv("id,batch", "A,20260314", "B,20260315", "C,20260316")));
  await app.setting("Type of batch").selectOption("Number");
  await app.done();
  await app.setting("Type of batch").selectOption("Date");
  await expect(app.setting("Pattern of batch")).toBeVisible();
  await app.panel.getByText("Reading", { exact: false }).first().click();
  await app.button("Confirm the guess at the delimiter").click();
  await app.done();
  await expect(app.setting("Type of batch")).toHaveValue("date");

  await app.setting("Delimiter").selectOption("Semicolon");
  await expect(app.setting("Type of batch")).toBeHidden();
  await app.setting("Delimiter").selectOption(",");
  await expect(app.setting("Type of batch")).toHaveValue("date");
});

test("an encoding stays with its file", async ({ app }) => {
  await app.check(app.file("old.csv", western("id,city", "A,Malmö", "B,Lyon")));
  await app.setting("Refresh mode").selectOption("Upsert");
  await app.fix("not-utf8", /Windows-1252/);
  expect(JSON.parse((await app.save("Save the stream file")).text).file).toEqual({ encoding: "windows-1252" });

  await app.choose("Add files to this batch", app.file("added.csv", csv("id,city", "C,Łódź")));
  await expect(app.grid).toContainText(/Malmö.*Łódź/);
  await app.check(app.file("next.csv", csv("id,city", "D,Zürich")));
  await expect(app.grid).toContainText("Zürich");
  await expect(app.setting("Refresh mode")).toHaveValue("upsert");
});

test("a saved stream reads the next file as it would in a new tab", async ({ app }) => {
  await app.check(app.file("march.csv", western("id,city", "A,Malmö", "B,Lyon")));
  await app.fix("not-utf8", /Windows-1252/);
  await saveAs(app, "Stores");
  await app.check(app.file("april.csv", western("id,city", "C,Zürich")));
  await expect(app.grid).toContainText("Zürich");
});

test("pasted rows are read as they are, whatever the stream expects of its files", async ({ app }) => {
  const file = { encoding: "windows-1252", delimiter: ";", headerRow: 2 };
  await app.pick(app.file("s.json", { ...STORES, file }));
  await expect(app.setting("Name")).toHaveValue("Stores");
  await paste(app, "store_id\tcity\tstaff\nS1\tZürich\t3\n");
  await app.expectCounts(1, 0);
  await expect(app.grid).toContainText("Zürich");
});

test("another table's file is not judged, and three ways on are offered", async ({ app, page }) => {
  const stores = app.file("stores.csv", csv("store_id,city,staff", "S1,Graz,3", "S2,Linz,4"));
  await app.check(SAMPLE);
  await saveAs(app, "Orders");
  await app.check(
    app.file("s.json", { ...STORES, primaryKey: "K", fields: [...STORES.fields, { name: "K", formula: "'k'" }] }),
    stores,
  );
  await saveAs(app, "Stores");

  await app.pick(SAMPLE);
  await expect(app.alert).toContainText(/another table.*sample-orders\.csv has none of the columns of Stores/);
  await expect(app.summary).toHaveCount(0);
  await expect(app.button("Check with it: Orders")).toBeVisible();
  await app.expectAccessible();
  await app.button("Go on with this stream").click();
  await expect(page.getByText("not added to its history, because its columns are another table's")).toBeVisible();
  await expect(app.button("History of 1 check")).toBeVisible();

  await app.pick(SAMPLE);
  await app.button("Check with it: Orders").click();
  await app.expectCounts(406, 35);
  await app.pick(stores);
  await app.button("Guess the stream from this file").click();
  await app.expectCounts(2, 0);
});

test("a reload restores the set-up and the file's reading, and stores no row", async ({ app, page }) => {
  const file = app.file("stores.csv", western("id,city,staff", "A,Malmö,3", "B,Wakefield,4"));
  await app.check(file);
  await app.fix("not-utf8", /Windows-1252/);
  await app.setting("Type of staff").selectOption("Text");
  await app.done();
  await page.reload();
  await expect(page.getByText("drop stores.csv again")).toBeVisible();
  await expect(app.setting("Type of staff")).toHaveValue("text");
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toMatch(/Malm|Wakefield/);
  await app.expectAccessible();
  await app.check(file);
  await expect(app.grid).toContainText("Malmö");

  await page.reload();
  await app.button("Start afresh").click();
  await page.reload();
  await expect(app.button("Try the sample")).toBeVisible();
  await expect(app.panel).toBeHidden();
});

test("a stream that is named by a file's values is not stored", async ({ app, page }) => {
  await app.check(app.file("bare.csv", csv("K1,ada@example.com", "K2,bo@example.com", "K3,cy@example.com")));
  await app.setting("Refresh mode").selectOption("Upsert");
  await app.done();
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("example.com");
});

test("an earlier load goes with its stream or its files, and stays for a corrected file", async ({ app }) => {
  const rows = csv("store_id,city,staff", "S1,Graz,3");
  const [file, stream] = [app.file("new.csv", rows), app.file("s.json", STORES)];
  const chip = app.button("Close the earlier load");
  for (const replacement of [stream, app.file("next.csv", rows)]) {
    await app.check(file, stream);
    await app.button("Check against an earlier load").click();
    await app.choose("Choose the earlier load", app.file("old.csv", `${rows}S2,Linz,4\n`));
    await app.check(file);
    await expect(chip).toBeVisible();
    await app.pick(replacement);
    await expect(chip).toBeHidden();
  }
  await app.button("Check against it again").click();
  await expect(chip).toBeVisible();

  await app.page.reload();
  await app.check(file);
  await expect(app.page.getByText("You were checking against the earlier load old.csv")).toBeVisible();
  await expect(app.button("Choose it again")).toBeVisible();
});

test("a history keeps only the source's files, at their first time, and says when it stops", async ({ app, page }) => {
  const stores = (name: string, rows: number) =>
    app.file(name, csv("store_id,city", ...Array.from({ length: rows }, (_, row) => `S${row},Graz`)));
  const history = () =>
    page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.includes(":check:"))
        .sort(),
    );
  await app.check(stores("march.csv", 5));
  await saveAs(app, "Stores");
  await app.check(stores("april.csv", 6));
  await expect(app.button("History of 2 checks")).toBeEnabled();
  const recorded = await history();

  await app.check(stores("march.csv", 5));
  await expect(app.button("History of 2 checks")).toBeEnabled();
  await app.button("Check against an earlier load").click();
  await app.choose("Choose the earlier load", stores("february.csv", 4));
  await expect(page.getByText("because it is against an earlier load")).toBeVisible();
  await app.check(stores("may-ready (1).csv", 7));
  await expect(page.getByText("because it is of a file that Rowcall wrote")).toBeVisible();
  expect(await history()).toEqual(recorded);

  await app.setting("Refresh mode").selectOption("Upsert");
  await app.check(stores("june.csv", 8));
  await expect(page.getByText("checks are not added to its history")).toBeVisible();
  await app.button("Save the changes").click();
  await app.button("History of 3 checks").click();
  await app
    .button(/^Remove the check of/)
    .first()
    .click();
  await expect(app.dialog.getByRole("row")).toHaveCount(1 + 2);
  await page.keyboard.press("Escape");
  await app.setting("Type of city").selectOption("URL");
  await app.button("Undo").click();
  await app.done();
  await expect(app.button("History of 2 checks")).toBeEnabled();
  expect(await history()).toEqual(recorded);
});

test("a stray paste can be taken back, and the keyboard undoes a setting", async ({ app, page }) => {
  await app.check(SAMPLE);
  await paste(app, "Dear all,\nsee below\n");
  await expect(app.alert).toContainText("replaced sample-orders.csv");
  await app.expectAccessible();
  await app.button("Take it back").click();
  await app.expectCounts(406, 35);

  await app.setting("Type of amount").selectOption("Text");
  await app.setting("Name").fill("Web");
  await page.keyboard.press("Enter");
  await expect(app.headline).toContainText("PR_Web");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.setting("Name")).not.toHaveValue("Web");
  await page.keyboard.press("ControlOrMeta+z");
  await app.expectCounts(406, 35);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await app.expectCounts(406, 22);
});

test("the first click on Copy takes what was just typed", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await app.check(SAMPLE);
  await app.button("Share").click();
  await expect(app.dialog.getByLabel("Link")).toHaveValue(/#stream/);
  await app.dialog.getByLabel("Name").fill("Web orders");
  await app.button("Copy the link").click({ delay: 300 });
  await expect(app.button("Copied")).toBeVisible();
  await expect(app.dialog.getByRole("definition").first()).toHaveText("Web orders");
  await expect(app.dialog.getByLabel("Link")).toHaveValue(await clipboard());
  await page.keyboard.press("Escape");

  await app.panel.getByText("Warehouse table").click();
  await app.button("Write the checks as SQL").click();
  await expect(app.dialog).toContainText("MY_TABLE");
  await app.dialog.getByLabel("Table").fill("sales.web_orders");
  await app.button("Copy").click({ delay: 300 });
  await expect.poll(clipboard).toContain("WEB_ORDERS");
});
