import { execFileSync } from "node:child_process";
import { type App, expect, test } from "./support.ts";

const STREAM = {
  version: 1,
  name: "Orders <b>",
  primaryKey: "Order Key",
  fields: [
    { name: "ordered", type: "date", format: "dd/MM/yyyy" },
    { name: "Order Key", formula: "CONCAT(sourceField['region'], '-', SELECT(sourceField['id'], 'x|xy'))" },
  ],
};

async function openSql(app: App) {
  await app.panel.getByText("Warehouse table").click();
  await app.button("Write the checks as SQL").click();
  return {
    query: app.dialog.getByRole("region", { name: "The query" }),
    option: (name: string) => app.dialog.getByLabel(name, { exact: true }),
  };
}

test("a stream with no file gives the command line's SQL, or its refusal", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const path = app.file("orders.json", STREAM);
  await app.pick(path);
  const { query, option } = await openSql(app);

  await expect(app.alert).toContainText("“Order Key” cannot be checked in Snowflake");
  await expect(query).toHaveCount(0);
  await expect(app.button("Copy")).toHaveCount(0);
  await app.expectAccessible();

  await option("Dialect").selectOption("BigQuery");
  await expect(app.dialog).toContainText("has not been run in BigQuery");
  await option("Dialect").selectOption("DuckDB");
  await option("Query").selectOption("Problem rows");
  await option("Table").fill("sales.orders");
  await option("Order column").fill("loaded at");
  await page.keyboard.press("Enter");
  const options = ["--dialect", "duckdb", "--table", "sales.orders", "--order-by", "loaded at", "--rows"];
  const native = execFileSync("target/debug/rowcall", ["sql", "--stream", path, ...options], { encoding: "utf8" });
  await expect.poll(() => query.textContent()).toBe(native);
  await expect(app.dialog).not.toContainText("has not been run");
  await app.expectAccessible();

  await app.button("Copy").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(native);

  await option("Table").fill("sales..orders");
  await page.keyboard.press("Enter");
  await expect(app.alert).toContainText("is not a table's name");
  await expect(query).toHaveCount(0);
});

test("it loads when asked for, and follows the stream's settings", async ({ app, page }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await app.button("Try the sample").click();
  await app.done();
  expect(requested.filter((url) => /SqlDialog|extras/.test(url))).toEqual([]);

  const { query, option } = await openSql(app);
  await option("Dialect").selectOption("Redshift");
  await expect(query).toContainText(/for Redshift.*THEN 'DUPLICATE_ROW'/s);
  expect(requested.join()).toContain("SqlDialog");

  await page.keyboard.press("Escape");
  await app.setting("Connector").selectOption("direct-access");
  await app.button("Write the checks as SQL").click();
  await expect(query).toContainText(/for Redshift.*repeated keys load/s);
  await expect(query).not.toContainText("DUPLICATE_ROW");
});
