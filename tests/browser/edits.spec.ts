/** Edits keep the stream usable: they carry through, ask first, or are refused. */

import { type App, csv, expect, SAMPLE, test } from "./support.ts";

const FIELDS: object[] = [
  { name: "paid", type: "boolean" },
  { name: "day", type: "date" },
  { name: "Loud", formula: "UPPER(sourceField['id'])" },
  { name: "Code", formula: "CONCAT('x', formulaField['Loud__c'])" },
];

async function openOrders(app: App, fields = FIELDS): Promise<void> {
  const rows = csv("id,paid,day", "a,true,14/03/2026", "b,false,15/03/2026");
  await app.pick(app.file("orders.csv", rows), app.file("s.json", { version: 1, primaryKey: "Code", fields }));
}

const formulas = (app: App) => app.panel.getByTitle("Edit and test");

test("a new label reaches the formulas that read the field, and removing it asks first", async ({ app }) => {
  await openOrders(app);
  await formulas(app).first().click();
  await app.dialog.getByLabel("Field label").fill("Upper id");
  await app.button("Save field").click();
  await expect(formulas(app).last()).toContainText("formulaField['Upper_id__c']");
  await app.expectCounts(2, 2);

  await app.button("Remove Upper id").click();
  await expect(app.dialog).toContainText(/“Code” needs “Upper id”.*“Code” is the primary key/);
  await app.expectAccessible();
  await app.button("Keep it").click();
  await expect(formulas(app)).toHaveCount(2);
  await app.button("Remove Upper id").click();
  await app.button("Remove it").click();
  await expect(app.cause("no-key")).toBeVisible();
});

test("a Boolean key and a cycle are refused, and the result stays", async ({ app, page }) => {
  await openOrders(app);
  await app.done();
  await app.setting("Primary key").selectOption("paid");
  await expect(app.alert).toContainText("no boolean or currency field as the primary key");
  await expect(app.setting("Primary key")).toHaveValue("Code");

  await formulas(app).first().click();
  await app.pasteFormula("LOWER(formulaField['Code__c'])");
  await app.button("Save field").click();
  await expect(app.dialog).toContainText(/own result|cycle/);
  await page.keyboard.press("Escape");
  await app.button("Discard it").click();
  await app.expectCounts(2, 2);
});

test("Escape does not discard a typed formula", async ({ app, page }) => {
  await app.button("Test a formula").click();
  await app.pasteFormula("UPPER('kept')");
  for (const _ of [1, 2, 3]) await page.keyboard.press("Escape");
  await expect(app.dialog).toContainText("not saved yet");
  await expect(app.dialog.getByRole("textbox", { name: "Formula" })).toHaveText("UPPER('kept')");
  await app.button("Close", app.dialog).click();
  await app.button("Reopen it").click();
  await expect(app.dialog.getByRole("textbox", { name: "Formula" })).toHaveText("UPPER('kept')");
  await page.keyboard.press("Escape");
  await app.button("Discard it").click();
  await expect(app.dialog).toBeHidden();
  await expect(app.alert).toBeHidden();
});

test("trying keys leaves one key field", async ({ app }) => {
  await app.check(SAMPLE);
  for (const column of ["store", "amount", "order_id"]) {
    await app.button("Use a formula", app.panel).click();
    await app.pasteFormula(`CONCAT('k', sourceField['${column}'])`);
    await app.button("Use as primary key").click();
    await expect(formulas(app)).toHaveText([new RegExp(`^KeyText.*${column}`)]);
  }
});

test("removing a fix's formula gives the column its type back", async ({ app }) => {
  await app.check(SAMPLE);
  await app.fix("bad-boolean", /formula field/);
  await expect(app.setting("Type of gift_wrap")).toHaveValue("text");
  await app.button("Remove gift_wrap clean").click();
  await expect(app.setting("Type of gift_wrap")).toHaveValue("boolean");
  await app.expectCounts(406, 35);
});

test("a pattern with minutes for months is corrected in one click, typed or loaded", async ({ app }) => {
  await openOrders(app);
  await app.setting("Pattern of day").fill("dd/mm/yyyy");
  await app.setting("Pattern of day").press("Enter");
  await app.button("Use dd/MM/yyyy").click();
  await app.expectCounts(2, 0);

  await openOrders(app, FIELDS.with(1, { name: "day", type: "date", format: "dd/mm/yyyy" }));
  await expect(app.alert).toContainText("The stream needs a change");
  await app.button("Use dd/MM/yyyy").click();
  await app.expectCounts(2, 0);
});

test("where no column can be the key, the best combination is proposed unasked", async ({ app }) => {
  const lines = Array.from({ length: 60 }, (_, row) => `O${Math.floor(row / 3)},P${row % 3},1`);
  await app.check(app.file("lines.csv", csv("order_id,product_id,quantity", ...lines)));
  await app.button("Use as key: order_id + product_id", app.cause("no-key")).click();
  await expect(app.setting("Primary key")).toHaveValue("Key");
  await app.expectCounts(60, 0);
});
