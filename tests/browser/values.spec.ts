/** A column's values: its profile, the list of them all, and merging them. */

import type { Page } from "@playwright/test";
import { csv, expect, test } from "./support.ts";

const SHOPS = csv(
  "id,city,staff",
  "1,Leeds,3",
  "2,Leeds,3",
  "3,LEEDS,9",
  "4,,4",
  "5,Lyon,4",
  "6,Lyons,3",
  "7,too,many,4",
);

async function openProfile(page: Page, column: string) {
  await page.getByRole("tab", { name: "Columns" }).click();
  return page.locator(".profile").filter({ has: page.getByRole("heading", { name: column, exact: true }) });
}

test("each count of a profile shows its rows", async ({ app, page }) => {
  await app.check(app.file("shops.csv", SHOPS));
  const city = await openProfile(page, "city");
  await expect(page.getByText("Leaves out 1 malformed row")).toBeVisible();
  await expect(city.getByRole("term")).toHaveText(["Empty", "Oddly spelt"]);

  await city.getByTitle("Show the rows where city is oddly spelt").click();
  await expect(app.rows).toHaveText([/LEEDS/]);
  await openProfile(page, "city");
  await city.getByRole("button", { name: "Leeds 2" }).click();
  await expect(app.rows).toHaveCount(2);
  await app.button("Remove the filter: city is “Leeds”").click();
  await expect(app.rows).toHaveCount(7);

  const bars = (await openProfile(page, "staff")).getByRole("slider");
  await expect(bars).toHaveAttribute("aria-valuetext", "3: 3 rows");
  await bars.press("End");
  await bars.press("Enter");
  await expect(app.rows).toHaveText([/LEEDS/]);
});

test("spellings and any other values are merged into a map", async ({ app, page }) => {
  await app.check(app.file("shops.csv", SHOPS));
  await (await openProfile(page, "city")).getByRole("button", { name: "Merge spellings" }).click();
  await expect(app.dialog).toContainText("2 spellings of “Leeds”");
  await app.expectAccessible();
  await app.dialog.getByRole("button", { name: "Merge each listed group" }).click();
  await expect(app.dialog).toContainText("No value matches");

  await app.dialog.getByLabel("Spelt in several ways").uncheck();
  await app.dialog.getByLabel("Find a value").fill("lyo");
  await expect(app.dialog.getByRole("listitem")).toHaveCount(2);
  await app.dialog.getByRole("checkbox", { name: "Lyon", exact: true }).check();
  await app.dialog.getByRole("checkbox", { name: "Lyons" }).check();
  await app.dialog.getByLabel("Merge into").fill("Lyon (FR)");
  await app.dialog.getByRole("button", { name: "Change 2 rows" }).click();
  await app.dialog.getByRole("button", { name: "Show 2 rows with Lyon (FR)" }).click();
  await expect(app.rows).toHaveText([/Lyon \(FR\)/, /Lyon \(FR\)/]);
});

test("a column's rules are set from its profile, and from ticked values", async ({ app, page }) => {
  await app.check(app.file("shops.csv", SHOPS));
  await (await openProfile(page, "staff")).getByRole("button", { name: "Add rules" }).click();
  await app.dialog.getByLabel("Greatest").fill("5");
  await app.expectAccessible();
  await page.keyboard.press("Enter");
  await expect(app.cause("unexpected-value")).toContainText("staff");

  await (await openProfile(page, "city")).getByRole("button", { name: "List 4 values" }).click();
  await app.dialog.getByRole("checkbox", { name: "Lyons" }).check();
  await app.dialog.getByRole("button", { name: "Allow only these" }).click();
  await expect(app.dialog.getByLabel("Allowed values")).toHaveValue("Lyons");
  await app.dialog.getByLabel("Pattern").fill("(");
  await app.dialog.getByRole("button", { name: "Set rules" }).click();
  await expect(app.dialog).toContainText("Not changed");
  await app.dialog.getByLabel("Pattern").fill("");
  await app.dialog.getByRole("button", { name: "Set rules" }).click();
  await expect(app.cause("unexpected-value")).toHaveCount(2);
});
