/** Files as people save them, their fixes, and the downloads. */

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { csv, expect, nativeReport, SAMPLE, test } from "./support.ts";
import { workbook, zip } from "./workbook.ts";

/** As a spreadsheet on Windows saves it: a title, semicolons, decimal commas, flags, a copied row and a total. */
const MESSY = Buffer.from(
  [
    "Invoices for March;;;;",
    "",
    "invoice_id;day;store;amount;is_paid",
    ...Array.from(
      { length: 30 },
      (_, n) => `INV-${n};${13 + (n % 15)}/03/2026;Malmö;1.${100 + n},50;${["N", "Y"][n] ?? n % 2 === 1}`,
    ),
    "INV-0;13/03/2026;Malmö;1.100,50;N",
    "Total;;;34.550,50;",
  ].join("\r\n"),
  "latin1",
);

test("a messy file goes through its fixes to a download that checks clean", async ({ app, page }) => {
  await app.check(app.file("invoices.csv", MESSY));
  await app.expectStatus("blocked");
  await app.button("Download").click();
  await expect(app.button("Download the ready file")).toBeDisabled();
  await expect(app.dialog).toContainText("not UTF-8");
  await page.keyboard.press("Escape");

  await app.fix("not-utf8", /Windows-1252/);
  await app.fix("title-rows", /Leave out/);
  await app.fix("total-row", /Leave out/);
  await app.fix("bad-number", /Write “amount”.*1\.234,50/);
  await app.fix("bad-boolean", /Write “is_paid”/);
  await app.fix("duplicate-key", /Keep one/);
  await app.expectCounts(32, 32);
  await expect(app.headline).toContainText("30 rows: all load");

  await app.button("Download").click();
  await expect(app.button("Download the ready file")).toBeDisabled();
  await app.dialog.getByRole("radio", { name: "Upsert" }).check();
  const ready = await app.save("Download the ready file");
  expect(ready.text).toContain("INV-1;14/03/2026;Malmö;1101.50;true\r\n");

  // The stream still says Windows-1252, which is true of the source but not of the download.
  await page.keyboard.press("Escape");
  await app.check(ready.path);
  await expect(app.grid).toContainText("Malmö");

  await page.reload();
  await app.button("Start afresh").click();
  await app.check(ready.path);
  await app.expectCounts(30, 0);
  await app.expectStatus("clean");
});

test("a fix that is made before the encoding is chosen follows its column", async ({ app }) => {
  await app.check(app.file("invoices.csv", Buffer.from(MESSY.toString("latin1").replace("amount", "beløb"), "latin1")));
  await app.fix("bad-number", /Write .*1\.234,50/);
  await app.fix("not-utf8", /Windows-1252/);
  await expect(app.grid).toContainText("beløb");
  await expect(app.cause("bad-number")).toBeHidden();
});

test("a fix shows what it repairs, keeps both counts, and can be taken back", async ({ app }) => {
  await app.check(SAMPLE);
  await app.cause("bad-boolean").getByRole("button", { name: /^Fix/ }).click();
  const formula = app.cause("bad-boolean").locator("[data-how=formula]");
  await expect(formula).toContainText("Repairs 7 of 7");
  await expect(formula.locator("pre")).toContainText("sourceField['gift_wrap']");
  await expect(formula.getByRole("list", { name: "Before and after" })).toContainText(/Y\s*true/);

  await app.fix("bad-boolean", /Write/);
  await app.expectCounts(406, 35);
  await expect(app.headline).toContainText("28 go to");
  await app.summary.getByRole("radio", { name: /Your file as it is/ }).check();
  await expect(app.headline).toContainText("35 go to");
  await expect(app.cause("bad-boolean")).toBeVisible();

  await app.panel.getByRole("button", { name: /^Remove the fix/ }).click();
  await expect(app.summary.getByRole("radio")).toHaveCount(0);
});

test("the report can leave out every cell value", async ({ app }) => {
  await app.check(SAMPLE);
  await app.button("Download").click();
  expect((await app.save("Download the report")).text).toContain("30/02/2026");
  await app.dialog.getByLabel("Leave out all cell values").check();
  const { text } = await app.save("Download the report");
  expect(text).toContain("order_date");
  expect(text).not.toContain("30/02/2026");
});

const TWINS = {
  "orders.csv.gz": (text: string) => gzipSync(text),
  "orders-utf16.csv": (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
};

for (const [name, save] of Object.entries(TWINS)) {
  test(`${name} gets the verdicts of its plain twin, as on the command line`, async ({ app }) => {
    const path = app.file(name, save(readFileSync(SAMPLE, "utf8")));
    await app.check(path);
    await app.expectCounts(406, 35);
    expect(await app.report()).toEqual(nativeReport(path));
  });
}

test("a workbook is read from its first sheet, and another can be chosen", async ({ app }) => {
  const rows = (...lines: string[]) => lines.map((line) => line.split(","));
  const sheets = {
    Stores: rows("id,city", "A,Graz", "B,Linz"),
    Staff: rows("id,role", "X,clerk", "Y,clerk", "X,chef"),
  };
  const path = app.file("company.xlsx", workbook(sheets));
  // Without a stream, sheets of unlike tables open as a project.
  const stream = app.file("s.json", { version: 1, primaryKey: "id" });
  await app.check(path, stream);
  await app.expectCounts(2, 0);
  expect(await app.report()).toEqual(nativeReport(path, "--stream", stream));

  await expect(app.summary).toContainText("Sheet Stores of company.xlsx");
  await app.expectAccessible();
  await app.button("Check the sheet Staff", app.summary).click();
  await app.expectCounts(3, 1);
  await expect(app.setting("Type of role")).toBeVisible();

  await app.panel.getByText("Sheet Staff · header on row 1").click();
  await app.setting("Sheet").selectOption("Stores");
  await app.expectCounts(2, 0);
});

test("a zip says which members were left out, and others can be chosen", async ({ app }) => {
  const members = {
    "README.md": "# Stores\n",
    "north.csv": csv("id,city", "A,Graz"),
    "south.csv": csv("id,city", "B,Rome"),
  };
  await app.check(app.file("stores.zip", zip(members)));
  await app.expectCounts(2, 0);
  await expect(app.summary).toContainText("2 of the 3 files in stores.zip. Left out, as no table: README.md");
  await app.button("Choose files in stores.zip").click();
  await app.dialog.getByLabel("north.csv").uncheck();
  await app.expectAccessible();
  await app.button("Check 1 file").click();
  await app.expectCounts(1, 0);
  await expect(app.grid).toContainText("Rome");
});

test("in a batch, a notice names its file, and an encoding is chosen for that file alone", async ({ app }) => {
  const south = app.file("south.csv", Buffer.from(csv("id,city", "B,Malmö"), "latin1"));
  await app.check(app.file("north.csv", csv("id,city", "A,Łódź")), south);
  await expect(app.cause("not-utf8").first()).toContainText("south.csv");
  await app.fix("not-utf8", /Windows-1252/);
  await expect(app.grid).toContainText(/Łódź.*Malmö/);
});

test("the last of hundreds of columns can be chosen as the key", async ({ app }) => {
  const line = (first: string, rest: (n: number) => string) =>
    [first, ...Array.from({ length: 300 }, (_, n) => rest(n))].join();
  await app.check(
    app.file(
      "wide.csv",
      csv(
        line("id", (n) => `c${n}`),
        line("A", () => "x"),
        line("B", () => "x"),
      ),
    ),
  );
  await app.expectCounts(2, 0);
  await app.setting("Primary key").selectOption("c299");
  await app.expectCounts(2, 1);
});

test("how a file was read is shown, and each choice can be overridden", async ({ app, page }) => {
  const shiftJis = Buffer.concat([Buffer.from("id,a|b,c\n1,x|y,z\n2,"), Buffer.of(0x93, 0x8c), Buffer.from("|v,w\n")]);
  await app.check(app.file("stores.csv", shiftJis));
  await app.panel.getByText("Comma · UTF-8 · header on row 1").click();

  await app.setting("Encoding").selectOption("shift_jis");
  await page.getByLabel("Filter by outcome").selectOption("All rows");
  await expect(app.grid).toContainText("東|v");
  await app.setting("Delimiter").selectOption("Pipe");
  await expect(app.setting("Type of id,a")).toBeVisible();
  await app.setting("Header row").fill("2");
  await app.setting("Header row").press("Enter");
  await expect(app.summary).toHaveAttribute("data-records", "1");
});

test("dates that fit both orders are asked about", async ({ app }) => {
  await app.check(app.file("visits.csv", csv("id,day", "A,03/04/2026", "B,05/06/2026", "C,01/02/2026")));
  await app.expectStatus("warnings");
  await app.fix("ambiguous-dates", /day first/);
  await expect(app.setting("Pattern of day")).toHaveValue("dd/MM/yyyy");
  await app.expectStatus("clean");
});

test("rows pasted from a spreadsheet are checked", async ({ app, page }) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "store_id\tcity\r\nS1\tLeeds\r\nS2\tLyon\r\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await app.expectCounts(2, 0);
  await expect(app.grid).toContainText("Lyon");
});

test("several files are one batch, and each row names its file", async ({ app }) => {
  await app.check(
    app.file("north.csv", csv("id,city", "1,Leeds", "2,Malmö")),
    app.file("south.csv", csv("id,city", "3,Porto", "2,Turin")),
    app.file("stores.json", { version: 1, primaryKey: "id" }),
  );
  await app.expectCounts(4, 1);
  await expect(app.rows).toHaveText([/^south\.csv3Loads/, /^north\.csv3Rejected/]);

  await app.button("Close south.csv").click();
  await app.expectCounts(2, 0);
});
