/** JSON for the streaming API: dropped, pasted, fixed and downloaded. */

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { expect, nativeReport, test } from "./support.ts";

const REQUEST = `{"data": [
  {"order_id": "A1", "amount": 10.50},
  {"order_id": "A2", "amount": "7"},
  {"order_id": "A3"},
  {"order_id": "A4", "amount": 12345678901234567890.5}
]}`;

const STREAM = {
  version: 1,
  connector: "streaming-api",
  refresh: "upsert",
  primaryKey: "order_id",
  fields: [{ name: "order_id" }, { name: "amount", type: "number" }],
};

function paste(page: Page, text: string): Promise<void> {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("a request and its stream file are told apart, and the fixed request checks clean", async ({ app, page }) => {
  const [request, stream] = [app.file("orders.json", REQUEST), app.file("setup.json", STREAM)];
  await app.check(stream, request);
  await app.expectCounts(4, 2);
  expect(await app.report()).toEqual(nativeReport(request, "--stream", stream));

  await app.fix("json-type", /JSON type/);
  await app.button("Download").click();
  const { path, text } = await app.save("Download the ready file");
  expect(path).toMatch(/orders-ready\.json$/);
  expect(text).toContain('{"order_id": "A2", "amount": 7},\n  {"order_id": "A4", "amount": 12345678901234567890.5}');
  await page.keyboard.press("Escape");
  await app.check(path);
  await app.expectCounts(3, 0);
});

test("a pasted request is checked for the streaming API, alone or in a curl command", async ({ app, page }) => {
  await paste(page, REQUEST.replaceAll("\n", ""));
  await app.expectCounts(4, 2);
  await expect(app.cause("missing-field")).toBeVisible();

  const body = `{"data": [{"order_id": "O'\\''Hare", "amount": 1}]}`;
  await paste(page, `curl 'https://example.org' --header 'Authorization: Bearer x' \\\n  --data-raw '${body}'`);
  await app.expectCounts(1, 0);
  await expect(app.grid).toContainText("O'Hare");

  await paste(page, 'curl https://example.org \\\n  -H "Authorization: Bearer SECRET" \\\n  -d @a.json');
  await expect(app.alert.filter({ hasText: "Paste the JSON alone" })).toBeVisible();
  await expect(page.locator("body")).not.toContainText("Bearer");
});

test("a missing field can be typed in", async ({ app, page }) => {
  await app.check(app.file("orders.json", REQUEST), app.file("setup.json", STREAM));
  await app.rows.filter({ hasText: "A3" }).getByRole("gridcell").last().click();
  await page.keyboard.type("3");
  await page.keyboard.press("Enter");
  await app.expectCounts(4, 1);
});

test("the JSON files of a folder are a project's tables, and a manifest is not", async ({ app, page }) => {
  const folder = `${dirname(app.file("unused", ""))}/export`;
  mkdirSync(folder);
  app.file("export/orders.json", REQUEST);
  app.file("export/stores.jsonl", '{"store_id": "S1", "city": "Leeds"}\n{"store_id": "S2", "city": "Lyon"}\n');
  app.file("export/manifest.json", { exported: "2026-01-05" });
  await page.getByTestId("folder").setInputFiles(folder);
  await expect(page.getByText("2 streams").first()).toBeVisible();
  await expect(page.getByText("manifest.json").first()).toBeVisible();
});
